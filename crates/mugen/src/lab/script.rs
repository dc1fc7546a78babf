//! Moves that are started on given ticks. The combo search and its replays follow the same rules, which are here.

use std::fmt;

use actionscope_model::{Error, Result};

use super::repertoire::{JUMP, Repertoire, Start};
use crate::{
    Loaded,
    frame_data::MAX_TICKS,
    sim::{ATTACKER, Actor, Contact, DEFENDER, Keys, PartyKind, World},
};

/// The player enters the input of `state` on `tick`. It is written as in `1000@13`, or `1000:236Y@13`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    pub state: i32,
    pub tick: i32,
    /// Which input, where several start the state.
    pub input: Option<String>,
}

impl fmt::Display for Cue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.input {
            Some(input) => write!(formatter, "{}:{input}@{}", self.state, self.tick),
            None => write!(formatter, "{}@{}", self.state, self.tick),
        }
    }
}

impl Cue {
    pub fn of(start: &Start) -> Self {
        Self { state: start.state, tick: start.world.tick, input: start.is_variant.then(|| start.input.text.clone()) }
    }

    /// Whether it names this start, on whatever tick.
    pub fn means(&self, start: &Start) -> bool {
        start.state == self.state
            && self.input.as_ref().is_none_or(|input| input.eq_ignore_ascii_case(&start.input.text))
    }
}

pub fn write_cues(cues: &[Cue]) -> String {
    cues.iter().map(Cue::to_string).collect::<Vec<_>>().join(" ")
}

pub fn read_cues(text: &str) -> Result<Vec<Cue>> {
    let mut cues: Vec<Cue> = Vec::new();
    for word in text.split(' ').map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()) {
        let read = |(what, tick): (&str, &str)| {
            let (state, input) =
                what.split_once(':').map_or((what, None), |(state, input)| (state, Some(input.into())));
            Some(Cue { state: state.parse().ok()?, tick: tick.parse().ok()?, input })
        };
        let wrong = || Error::usage(format!("`{word}` is not a state and a tick, such as 1000@13"));
        let cue = word.split_once('@').and_then(read).ok_or_else(wrong)?;
        let earliest = cues.last().map_or(1, |last| last.tick + 1);
        if !(earliest..=MAX_TICKS).contains(&cue.tick) {
            return Err(Error::usage(format!("the tick of `{word}` must be from {earliest} to {MAX_TICKS}")));
        }
        cues.push(cue);
    }
    Ok(cues)
}

/// Sets the attacker's keys for the next tick, on the way to a cue. False if the cue is due and nothing starts it.
pub fn follow(repertoire: &Repertoire, cue: &Cue, world: &mut World) -> bool {
    if cue.tick > world.tick + 1 {
        wait(world, repertoire.crouches_for(cue.state));
        return true;
    }
    let start = repertoire.starts(world, ATTACKER, &|_| true).into_iter().find(|start| cue.means(start));
    start.map(|start| start.input.press(world, ATTACKER)).is_some()
}

/// A player who waits to do a crouching move holds down once in control.
pub fn wait(world: &mut World, to_crouch: bool) {
    world.hold(ATTACKER, if to_crouch && world.attacker().ctrl { Keys::DOWN } else { Keys::default() });
}

/// After a tick: the attacker lets go, and a falling defender that `recovers` asks to.
pub fn relax(world: &mut World, recovers: bool) {
    world.hold(ATTACKER, Keys::default());
    if recovers && world.defender().received.falling && world.defender().is_being_hit() {
        world.assert_command(DEFENDER, "recovery", 1);
    }
}

/// Between the halves of a tick: whether the defender is out of the combo, so that a hit now would start another.
pub fn has_escaped(world: &World) -> bool {
    let defender = world.defender();
    defender.ctrl || !(defender.is_being_hit() || defender.in_custom_state())
}

/// Whether a player began a move on the last tick, from control or by cancelling another.
pub fn begins_move(loaded: Option<&Loaded>, earlier: &Actor, actor: &Actor) -> bool {
    let state = &actor.state;
    let has_entered = state.number != earlier.state.number || state.time < earlier.state.time;
    let entry = loaded.and_then(|loaded| loaded.entries().get(&state.number));
    let is_cancel = has_entered && (state.number == JUMP || entry.is_some_and(|entry| !entry.commands.is_empty()));
    !actor.ctrl && (earlier.ctrl || is_cancel)
}

/// The hits and guards that a side's root took on the last tick.
pub fn blows_on(world: &World, side: usize) -> impl Iterator<Item = &Contact> {
    let is_root = move |contact: &&Contact| contact.defender.side == side && contact.defender.kind == PartyKind::Root;
    world.contacts.iter().filter(is_root).filter(|contact| contact.stuns)
}

/// Whether a helper or a projectile of this side could hit on the last tick.
pub fn has_summons_out(world: &World, side: usize) -> bool {
    world.actors[2..].iter().any(|helper| helper.side == side && helper.attack.out && helper.attack.is_live())
        || world.projectiles.iter().any(|shot| shot.side == side && shot.hits > 0 && shot.attack.is_live())
}
