//! Runs one move of each character against the other.

use std::collections::BTreeSet;

use super::{
    bench::{Bench, Doubts},
    script::{blows_on, has_summons_out},
};
use crate::{
    Loaded,
    sim::{ATTACKER, DEFENDER, Guard, Keys, Outcome, Scenario, World},
};

/// The longest that two moves are followed for.
const MAX_DUEL_TICKS: i32 = 300;
/// Time enough to crouch.
const CROUCHING_TICKS: i32 = 10;

/// The attacks that the defender can start from standing or crouching with full power, in order.
pub fn openers(bench: &Bench, opponent: &Loaded, scenario: &Scenario) -> Vec<i32> {
    let mut world = bench.start(&Scenario { states: [None; 2], heights: [0.0; 2], ..scenario.clone() });
    let (mut found, moves) = (BTreeSet::new(), opponent.moves());
    for keys in [Keys::default(), Keys::DOWN] {
        world.hold(DEFENDER, keys);
        (0..CROUCHING_TICKS).for_each(|_| world.step());
        found.extend(opponent.repertoire().starts(&world, DEFENDER, &|_| true).iter().map(|start| start.state));
    }
    found.into_iter().filter(|state| *state >= 200 && moves.contains(state)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clash {
    Wins,
    Loses,
    Trades,
    Misses,
}

/// One of the attacker's moves, ready to meet each of the defender's.
pub struct Duel {
    start: World,
    /// The end of the tick on which the defender has control again after guarding it.
    guarded: Option<World>,
    pub on_guard: Option<i32>,
    /// Those of every run so far.
    pub doubts: Doubts,
}

impl Duel {
    pub fn new(bench: &Bench, scenario: &Scenario) -> Self {
        let start = bench.start(scenario);
        let mut world = start.clone();
        world.set_defence(Guard::Auto, false);
        let (mut guarded, mut attacker_free, mut has_touched) = (None::<World>, None, false);
        while world.tick < MAX_DUEL_TICKS && !world.halted {
            world.step();
            if let Some(blow) = blows_on(&world, DEFENDER).last() {
                (guarded, has_touched) = (None, blow.outcome == Outcome::Guarded);
                if !has_touched {
                    break;
                }
            } else if has_touched && guarded.is_none() && world.defender().ctrl {
                guarded = Some(world.clone());
            }
            attacker_free = attacker_free.or(world.attacker().ctrl.then_some(world.tick));
            if attacker_free.is_some() && world.defender().ctrl && !has_summons_out(&world, ATTACKER) {
                break;
            }
        }
        let on_guard = guarded.as_ref().zip(attacker_free).map(|(guarded, free)| guarded.tick - free);
        Self { start, guarded, on_guard, doubts: Doubts::of(&world) }
    }

    /// The ticks after the attacker's start at which the defender's answer to a guarded move starts.
    pub fn punish_offset(&self) -> Option<i32> {
        self.guarded.as_ref().map(|world| world.tick)
    }

    /// If the answer hits before the attacker can guard: how many ticks that takes, and all its damage.
    pub fn punish(&mut self, answer: i32) -> Option<(i32, i32)> {
        let mut world = self.guarded.clone().filter(|world| !world.attacker().ctrl)?;
        let (first_tick, first_life) = (world.tick, world.attacker().life);
        world.force_state(DEFENDER, answer);
        while blows_on(&world, ATTACKER).next().is_none() {
            world.begin_step();
            let is_safe = world.attacker().ctrl || world.can_guard(world.attacker());
            if is_safe || world.tick > first_tick + MAX_DUEL_TICKS || world.halted {
                return None;
            }
            world.finish_step();
        }
        let startup = world.tick - first_tick;
        while !world.attacker().ctrl && world.tick < first_tick + 2 * MAX_DUEL_TICKS && !world.halted {
            world.step();
        }
        self.doubts.add(Doubts::of(&world));
        Some((startup, first_life.saturating_sub(world.attacker().life)))
    }

    /// How the attacker fares when both start on tick 1, and the tick that decides it.
    pub fn clash(&mut self, other: i32) -> (Clash, Option<i32>) {
        let (mut world, mut clash) = (self.start.clone(), Clash::Misses);
        world.force_state(DEFENDER, other);
        while clash == Clash::Misses && world.tick < MAX_DUEL_TICKS && !world.halted {
            world.step();
            clash = match [ATTACKER, DEFENDER].map(|side| is_beaten(&world, side)) {
                [true, true] => Clash::Trades,
                [false, true] => Clash::Wins,
                [true, false] => Clash::Loses,
                [false, false] => Clash::Misses,
            };
            if [ATTACKER, DEFENDER].iter().all(|side| world.actors[*side].ctrl && !has_summons_out(&world, *side)) {
                break;
            }
        }
        self.doubts.add(Doubts::of(&world));
        (clash, (clash != Clash::Misses).then_some(world.tick))
    }
}

/// Whether a side's root was hit on the last tick, or had its attack reversed.
fn is_beaten(world: &World, side: usize) -> bool {
    let mut reversals = world.contacts.iter().filter(|contact| contact.outcome == Outcome::Reversed);
    blows_on(world, side).next().is_some() || reversals.any(|contact| contact.defender == world.actors[side].party())
}
