//! The `combos` view.

use std::rc::Rc;

use actionscope_model::{
    Answer, Cell, Choice, Column, Diagnostic, Error, Link, OptionKind, Others, Query, Result, Row, Sort, Table, View,
    ViewOption, cells, sort_by_key,
};

use super::{
    bench::{Bench, Doubts, in_sight_first, number_option, short_name, with_scene},
    fight::Fight,
    script::write_cues,
    search::{Combo, Effort, LAPS, Search},
};
use crate::{
    Fighter,
    views::{Needs, ViewDefinition},
};

pub const COMBOS: ViewDefinition =
    ViewDefinition { split, ..ViewDefinition::new("combos", Needs::Moves, describe, answer) };

const DEFAULT_LENGTH: usize = 5;
const MAX_LENGTH: usize = 12;
/// The value, the label, and how many of the strongest combos are listed for each second move.
static EFFORTS: [(&str, &str, usize, Effort); 2] = [
    ("quick", "Quick", 3, Effort { width: 3, tries: 4, stride: 7, work: 3_000_000 }),
    ("thorough", "Thorough", 10, Effort { width: 12, tries: 12, stride: 3, work: 60_000_000 }),
];
/// How many loops are listed for each second move.
const MAX_LOOPS: usize = 2;

fn describe(fighter: &Fighter) -> View {
    let efforts = OptionKind::Choice(EFFORTS.iter().map(|effort| Choice::new(effort.0, effort.1)).collect());
    let view = View::new("combos", "Combos", "Searches cancels and links for true combos from one starter.")
        .following_selection()
        .with(number_option("state", "State", "The move that starts the combo."));
    let view = with_scene(view, fighter, &["vs", "corner", "power"])
        .with(
            number_option("length", "Most moves", "The most attacks in one combo.")
                .defaulting_to(DEFAULT_LENGTH)
                .advanced(),
        )
        .with(ViewOption::new("effort", "Search", efforts, "How many routes are followed.").defaulting_to(EFFORTS[0].1))
        .with(number_option("second", "Second move", "Only combos that go on with one of these states.").advanced());
    View { is_search: true, ..in_sight_first(view) }
}

fn search<'a>(bench: &'a Bench) -> Result<(Search<'a>, Option<Fight>, usize)> {
    let (query, starter) = (bench.query, bench.state()?);
    let effort = EFFORTS.iter().find(|effort| Some(effort.0) == query.text("effort")).unwrap_or(&EFFORTS[0]);
    let length = query.number("length")?.unwrap_or(DEFAULT_LENGTH);
    if !(2..=MAX_LENGTH).contains(&length) {
        return Err(Error::usage(format!("`length` must be from 2 to {MAX_LENGTH}")));
    }
    let opening = Fight::new(bench.start(&bench.scenario(Some(starter))?)).opened();
    Ok((Search { loaded: &bench.loaded, starter, effort: &effort.3, length }, opening, effort.2))
}

/// The two-move combos, grouped by the state that follows the starter.
fn branches(search: &Search, opening: Option<&Fight>, query: &Query) -> Result<Vec<(i32, Vec<Combo>)>> {
    let second = query.numbers("second")?;
    let mut branches: Vec<(i32, Vec<Combo>)> = Vec::new();
    for combo in opening.map(|fight| search.follow_ups(fight, second.as_deref())).unwrap_or_default() {
        let state = combo.fight.cues[0].state;
        match branches.last_mut().filter(|branch| branch.0 == state) {
            Some((_, combos)) => combos.push(combo),
            None => branches.push((state, vec![combo])),
        }
    }
    Ok(branches)
}

fn split(fighter: &Fighter, query: &Query, others: &Others) -> Vec<Query> {
    let parts = || {
        let bench = Bench::new(fighter, query, others)?;
        let (search, opening, _) = search(&bench)?;
        let branches = branches(&search, opening.as_ref(), query)?;
        Ok::<Vec<_>, Error>(branches.iter().map(|(state, _)| query.clone().with("second", state)).collect())
    };
    parts().ok().filter(|parts| parts.len() > 1).unwrap_or_default()
}

fn columns() -> [Column; 8] {
    [
        Column::number("damage", "Damage")
            .with_help("The life that the defender loses. For a loop, in the moves shown."),
        Column::text("combo", "Combo").with_help("Follow it to watch the combo."),
        Column::number("hits", "Hits"),
        Column::number("power", "Power").with_help("The power that it spends."),
        Column::text("ending", "Ending"),
        Column::text("states", "States"),
        Column::text("loop", "Loop")
            .with_help(format!("Its last moves still combo after {LAPS} more rounds."))
            .hidden(),
        Column::text("then", "Timing").with_help("The `then` option with which `sim` replays it.").hidden(),
    ]
}

fn answer(fighter: &Fighter, query: &Query, others: &Others) -> Result<Answer> {
    let bench = Bench::new(fighter, query, others)?;
    let (search, opening, listed) = search(&bench)?;
    let title = bench.loaded.state_title(search.starter);
    let empty = match opening {
        Some(_) => "No move was found that hits before the defender recovers.".into(),
        None => format!("{title} does not hit the defender from here, so it starts no combo."),
    };
    let mut table = Table { empty, ranking: Some(Sort { column: 0, descending: true }), ..Table::new(columns()) };
    let (mut loops, mut doubts) = (Vec::new(), Doubts::default());
    for (_, branch) in branches(&search, opening.as_ref(), query)? {
        let found = search.extend(branch);
        let chosen = worth_listing(&found, listed);
        let rows = chosen.iter().map(|combo| row(&bench, search.starter, combo)).collect();
        table.append(Table { rows, ..Table::default() });
        loops.extend(chosen.iter().find(|combo| combo.loop_length.is_some()).map(|combo| loop_note(combo)));
        chosen.iter().for_each(|combo| doubts.add(Doubts::of(&combo.fight.world)));
    }
    let method = "The defender recovers from falls as soon as it can, and motions and charges take no time. The search \
        is bounded, so there may be better combos.";
    let mut notes = vec![Diagnostic::note("method", method)];
    for note in loops.into_iter().chain(bench.no_input_note()).chain(bench.notes(&doubts)) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    let place = if query.flag("corner") { "in the corner" } else { "mid-screen" };
    let power = query.text("power").unwrap_or("full");
    let headline = format!("True combos from {title}, {place}, with {power} power, strongest first.");
    Ok(Answer { headline, notes, ..Answer::of(table) })
}

/// The strongest, the strongest that costs nothing, the shortest, and the shortest loops.
fn worth_listing(ranked: &[Combo], count: usize) -> Vec<&Combo> {
    let length = |combo: &&Combo| combo.fight.cues.len();
    let mut loops: Vec<&Combo> = ranked.iter().filter(|combo| combo.loop_length.is_some()).collect();
    sort_by_key(&mut loops, length);
    let extras = [ranked.iter().find(|combo| combo.ending.power <= 0), ranked.iter().min_by_key(length)];
    let mut chosen: Vec<&Combo> = Vec::new();
    for combo in loops.into_iter().take(MAX_LOOPS).chain(ranked.iter().take(count)).chain(extras.into_iter().flatten())
    {
        if !chosen.iter().any(|known| std::ptr::eq(*known, combo)) {
            chosen.push(combo);
        }
    }
    chosen
}

fn states(starter: i32, combo: &Combo) -> Vec<i32> {
    [starter].into_iter().chain(combo.fight.cues.iter().map(|cue| cue.state)).collect()
}

/// The inputs after the starter that come once, and those that repeat.
fn lead_and_lap(combo: &Combo) -> (&[Rc<str>], &[Rc<str>]) {
    let inputs = &combo.fight.inputs;
    inputs.split_at(inputs.len() - combo.loop_length.unwrap_or(0))
}

fn replay(bench: &Bench, starter: i32, combo: &Combo) -> Link {
    Link::to(bench.replay(starter).with("then", write_cues(&combo.fight.cues)).with("recover", true))
}

fn row(bench: &Bench, starter: i32, combo: &Combo) -> Row {
    let (states, ending, world) = (states(starter, combo), combo.ending, &combo.fight.world);
    let (lead, lap) = lead_and_lap(combo);
    let lead: String = lead.iter().flat_map(|input| [" > ", input]).collect();
    let repeated = if lap.is_empty() { String::new() } else { format!(" > [{}] × ∞", lap.join(" > ")) };
    let (link, timing) = (replay(bench, starter, combo), write_cues(&combo.fight.cues));
    let text = Cell::new(short_name(&bench.loaded, starter) + &lead + &repeated).with_link(link.clone());
    let names = states.iter().map(|state| bench.loaded.state_title(*state)).collect::<Vec<_>>().join(" > ");
    let damage = Doubts::of(world).mark(ending.damage.into());
    let endings = [(!lap.is_empty(), "Endless loop"), (ending.knocks_out, "KO"), (ending.knocks_down, "Fall")];
    let end = endings.into_iter().find(|ending| ending.0).map(|ending| ending.1);
    let states = Cell::new(states.clone()).with_note(names);
    let cells = cells![damage, text, ending.hits, ending.power, end, states, !lap.is_empty(), timing.clone()];
    Row::new(timing, cells).with_link(link)
}

fn loop_note(combo: &Combo) -> Diagnostic {
    let lap = lead_and_lap(combo).1.join(" > ");
    Diagnostic::warning("endless-loop", format!("An infinite: {lap} still combos after {LAPS} more rounds."))
}
