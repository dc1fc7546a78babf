//! The result of a scenario in one line.

use actionscope_model::Trace;

use super::{playback::Playback, why::Weight};
use crate::{Loaded, sim::Outcome, views::counted};

/// A longer sequence is given by its state numbers.
const NAMED_MOVES: usize = 3;

/// Such as `200 Jab > 1000 Leaf Toss. `.
pub fn moves(loaded: &Loaded, playback: &Playback, is_one_move: bool) -> String {
    let path = &playback.tally.path;
    let title = |state: &i32| {
        if path.len() > NAMED_MOVES && !is_one_move { state.to_string() } else { loaded.state_title(*state) }
    };
    let titles: Vec<String> = path.iter().take(if is_one_move { 1 } else { usize::MAX }).map(title).collect();
    if titles.is_empty() { "No move starts. ".into() } else { titles.join(" > ") + ". " }
}

/// The result, if it takes more than one decision to tell.
pub fn result(playback: &Playback) -> Option<String> {
    let (record, tally) = (&playback.record, &playback.tally);
    let hits = record.contacts.iter().filter(|(_, contact)| contact.outcome == Outcome::Hit).count();
    let (guarded, damage) = (record.contacts.len() - hits, record.damage);
    let (contact, struck) = (record.contacts.first().map(|first| first.0), tally.attacker_hit_at.first().copied());
    Some(match (contact, struck, tally.dropped_at) {
        (Some(contact), Some(struck), _) if contact == struck => format!("Both hit on tick {contact}."),
        (Some(contact), Some(struck), _) if hits == 0 && contact < struck => {
            format!("Guarded on tick {contact}, then hit by the defender on tick {struck}.")
        }
        (_, Some(struck), _) if contact.is_none_or(|contact| struck < contact) => {
            format!("The defender hits on tick {struck}.")
        }
        _ if record.contacts.len() < 2 => return None,
        _ if hits == 0 => format!("All {guarded} hits are guarded, for {damage}."),
        _ if guarded > 0 => format!("{} and {guarded} guarded, for {damage}.", counted(hits, "hit")),
        (.., Some(tick)) => format!("{hits} hits for {damage}, but no combo: the defender is free by tick {tick}."),
        (.., None) => format!("A true combo of {hits} hits for {damage}."),
    })
}

/// `weight` is that of the trace's decisive decision.
pub fn sentence(result: Option<String>, trace: &Trace, weight: Weight, whiffs: bool) -> String {
    let decisive = trace.decisive.map(|index| trace.decisions[index].title.clone());
    match (weight, decisive, result) {
        (Weight::RefusedCue, Some(decisive), _) => decisive,
        _ if whiffs => "On a whiff.".into(),
        (Weight::Stopped, Some(decisive), Some(result)) => format!("{decisive} {result}"),
        (_, decisive, result) => result.or(decisive).unwrap_or_else(|| "No attack comes out.".into()),
    }
}
