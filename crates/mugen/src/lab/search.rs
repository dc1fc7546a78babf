//! A beam search for true combos.

use std::collections::BTreeMap;

use super::{
    fight::{Chance, Ending, Fight, JUGGLE_STRIDE},
    repertoire::{Input, JUMP},
};
use crate::{
    Loaded,
    sim::{DEFENDER, Stance},
};

/// A sequence counts as endless once it has been repeated this often.
pub const LAPS: usize = 30;
/// How often one move is tried after one hit, as later timings may juggle or wait for more hits.
const MAX_TRIES: u32 = 8;
/// No move is started later, so that every combo can be replayed.
const LAST_TICK: i32 = 600;
const RUN: i32 = 100;

pub struct Combo {
    pub fight: Fight,
    pub ending: Ending,
    /// How many of its last moves repeat without end.
    pub loop_length: Option<usize>,
}

pub struct Search<'a> {
    pub loaded: &'a Loaded,
    pub starter: i32,
    /// How many combos of each length are taken further.
    pub width: usize,
    /// The most attacks in a combo.
    pub length: usize,
}

/// What has been tried with one move.
#[derive(Default)]
struct Tries {
    count: u32,
    /// The tick, the hits so far, and whether the attacker had control.
    last: Option<(i32, u32, bool)>,
    has_landed: bool,
    best: Option<Combo>,
}

impl Tries {
    /// Against a defender on the ground, the earliest timing is the best, unless a further hit has come.
    fn is_worth(&self, chance: &Chance) -> bool {
        let Some((tick, hits, had_control)) = self.last else { return true };
        let world = &chance.fight.world;
        let is_juggle = matches!(world.defender().state.stance, Stance::Airborne | Stance::Lying);
        let is_link = world.attacker().ctrl && !had_control;
        let has_news = chance.fight.hits > hits || !self.has_landed && (is_juggle || world.attacker().ctrl);
        is_link && !self.has_landed || self.count < MAX_TRIES && has_news && world.tick >= tick + JUGGLE_STRIDE
    }
}

/// A move that only carries the attacker to the next one.
pub fn is_bridge(state: i32) -> bool {
    matches!(state, JUMP | RUN)
}

impl Search<'_> {
    /// The best timing for each move that can follow, with or without a jump or a run before it.
    pub fn follow_ups(&self, fight: &Fight, first: Option<&[i32]>) -> Vec<Combo> {
        let (mut tried, mut bridges) = (BTreeMap::<i32, Tries>::new(), BTreeMap::new());
        let may_bridge = fight.cues.last().is_none_or(|cue| !is_bridge(cue.state));
        fight.chances(self.loaded.repertoire(), &|_| true, &mut |chance| {
            let (state, world) = (chance.start.state, &chance.fight.world);
            let (tick, is_launched) = (world.tick, world.defender().state.stance == Stance::Airborne);
            if first.is_some_and(|first| !first.contains(&state)) {
                return true;
            }
            if is_bridge(state) && may_bridge && (is_launched || !world.attacker().ctrl) {
                bridges.entry(state).or_insert_with(|| chance.entered());
            } else if state >= 200 {
                try_move(tried.entry(state).or_default(), chance);
            }
            tick < LAST_TICK
        });
        let direct = tried.into_values().filter_map(|tries| tries.best);
        direct.chain(bridges.into_values().flatten().flat_map(|bridge| self.follow_ups(&bridge, None))).collect()
    }

    /// The combos that begin with these, which all have two attacks.
    pub fn extend(&self, mut level: Vec<Combo>) -> Vec<Combo> {
        let mut found = Vec::new();
        for length in 2..=self.length {
            level.sort_unstable_by_key(Combo::rank);
            for combo in &mut level {
                combo.loop_length = self.loop_length(&combo.fight);
            }
            let chosen = if length < self.length { self.promising(&level) } else { Vec::new() };
            let next = chosen.into_iter().flat_map(|combo| self.follow_ups(&combo.fight, None)).collect();
            found.extend(std::mem::replace(&mut level, next).into_iter().filter(|combo| combo.ending.is_true));
        }
        found.sort_unstable_by_key(Combo::rank);
        found
    }

    /// Damage alone would favour finishers, so half of the beam goes to combos that cost nothing and keep the
    /// defender standing.
    fn promising<'c>(&self, ranked: &'c [Combo]) -> Vec<&'c Combo> {
        let alive = || ranked.iter().filter(|combo| combo.loop_length.is_none() && !combo.ending.knocks_out);
        let is_open = |combo: &&Combo| !combo.ending.knocks_down && combo.ending.power <= 0;
        let is_cheap = |combo: &&Combo| combo.ending.knocks_down && combo.ending.power <= 0;
        let open = alive().filter(is_open).take(self.width.div_ceil(2));
        let mut chosen: Vec<&Combo> = open.chain(alive().filter(is_cheap).take(self.width.div_ceil(4))).collect();
        for combo in alive() {
            if chosen.len() < self.width && !chosen.iter().any(|known| std::ptr::eq(*known, combo)) {
                chosen.push(combo);
            }
        }
        chosen
    }

    /// If the last move was used before, goes round the moves since then again and again.
    fn loop_length(&self, fight: &Fight) -> Option<usize> {
        let states: Vec<i32> = [self.starter].into_iter().chain(fight.cues.iter().map(|cue| cue.state)).collect();
        let (last, earlier) = states.split_last()?;
        let lap = &states[earlier.iter().rposition(|state| state == last)? + 1..];
        let mut fight = fight.clone();
        for state in lap.iter().cycle().take(lap.len() * LAPS) {
            let defender = &mut fight.world.actors[DEFENDER];
            defender.life = defender.life_max;
            fight.cues.clear();
            fight = self.earliest(&fight, *state)?;
        }
        Some(lap.len())
    }

    fn earliest(&self, fight: &Fight, state: i32) -> Option<Fight> {
        let (mut tries, mut next) = (Tries::default(), None);
        fight.chances(self.loaded.repertoire(), &|input: &Input| input.leads_to(state), &mut |chance| {
            if chance.start.state == state && tries.admit(&chance) {
                next = if is_bridge(state) { chance.entered() } else { chance.landed() };
            }
            next.is_none()
        });
        next
    }
}

impl Tries {
    fn admit(&mut self, chance: &Chance) -> bool {
        let (is_worth, world) = (self.is_worth(chance), &chance.fight.world);
        if is_worth {
            (self.count, self.last) = (self.count + 1, Some((world.tick, chance.fight.hits, world.attacker().ctrl)));
        }
        is_worth
    }
}

fn try_move(tries: &mut Tries, chance: Chance) {
    if let Some(fight) = tries.admit(&chance).then(|| chance.landed()).flatten() {
        let combo = Combo { ending: fight.ending(), fight, loop_length: None };
        tries.has_landed = combo.ending.is_true;
        let worth = |combo: &Combo| (combo.ending.is_true, combo.ending.damage);
        if tries.best.as_ref().is_none_or(|best| worth(&combo) > worth(best)) {
            tries.best = Some(combo);
        }
    }
}

impl Combo {
    /// The most damage first, then the cheapest and shortest.
    fn rank(&self) -> (i32, i32, usize, i32, Option<(i32, i32)>) {
        let cues = &self.fight.cues;
        let last = cues.last().map(|cue| (cue.tick, cue.state));
        (self.ending.damage.saturating_neg(), self.ending.power, cues.len(), self.fight.world.tick, last)
    }
}
