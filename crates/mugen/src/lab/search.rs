//! A beam search for true combos.

use std::collections::BTreeMap;

use actionscope_model::sort_by_key;

use super::{
    fight::{Chance, Ending, Fight},
    repertoire::{Input, JUMP},
    script::Cue,
};
use crate::{
    Loaded,
    sim::{DEFENDER, Stance, World},
};

/// A sequence counts as endless once it has been repeated this often.
pub const LAPS: usize = 30;
/// In this many of the last rounds, nothing may be running out. It is a multiple of the periods that are likely.
const STEADY_LAPS: usize = 12;
/// No move is started later, so that every combo can be replayed.
const LAST_TICK: i32 = 600;
/// Following up one hit stops at this many times the work for a whole length.
const MAX_OVERRUN: u64 = 8;
const RUN: i32 = 100;

pub struct Combo {
    pub fight: Fight,
    pub ending: Ending,
    /// How many of its last moves repeat without end.
    pub loop_length: Option<usize>,
}

/// How far a search goes.
pub struct Effort {
    /// How many combos of each length are taken further.
    pub width: usize,
    /// How often one move is tried after one hit, as later timings may juggle or wait for more hits.
    pub tries: u32,
    /// The ticks between two tries.
    pub stride: i32,
    /// The statements that it may run for each length. Past that, only the most promising combo is taken further.
    pub work: u64,
}

pub struct Search<'a> {
    pub loaded: &'a Loaded,
    pub starter: i32,
    pub effort: &'a Effort,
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
    fn admit(&mut self, chance: &Chance, effort: &Effort) -> bool {
        let (fight, has_control) = (chance.fight, chance.fight.world.attacker().ctrl);
        let is_worth = self.last.is_none_or(|(tick, hits, had_control)| {
            let is_juggle = matches!(fight.world.defender().state.stance, Stance::Airborne | Stance::Lying);
            let has_news = fight.hits > hits || !self.has_landed && (is_juggle || has_control);
            let is_due = self.count < effort.tries && fight.world.tick >= tick + effort.stride;
            has_news && is_due || has_control && !had_control && !self.has_landed
        });
        if is_worth {
            (self.count, self.last) = (self.count + 1, Some((fight.world.tick, fight.hits, has_control)));
        }
        is_worth
    }

    fn attempt(&mut self, chance: Chance, effort: &Effort) {
        let Some(fight) = self.admit(&chance, effort).then(|| chance.landed()).flatten() else { return };
        let combo = Combo { ending: fight.ending(), fight, loop_length: None };
        let worth = |combo: &Combo| (combo.ending.is_true, combo.ending.damage);
        self.has_landed |= combo.ending.is_true;
        if self.best.as_ref().is_none_or(|best| worth(&combo) > worth(best)) {
            self.best = Some(combo);
        }
    }
}

/// What a loop could use up: nearness, power and juggle points.
fn reserves(world: &World) -> [f32; 3] {
    let (attacker, defender) = (world.attacker(), world.defender());
    let points = defender.received.juggle_points(attacker.id).unwrap_or_default().max(0);
    [-(attacker.axis()[0] - defender.axis()[0]).abs(), attacker.power as f32, points as f32]
}

/// About how many statements one tick of this fight runs, with an allowance for the rest of each actor's turn.
fn tick_cost(fight: &Fight) -> u64 {
    let world = &fight.world;
    world.steps / u64::from(world.tick.unsigned_abs().max(1)) + 100 * world.actors.len() as u64
}

/// A move that only carries the attacker to the next one.
fn is_bridge(state: i32) -> bool {
    matches!(state, JUMP | RUN)
}

impl Search<'_> {
    /// The best timing for each move that can follow, with or without a jump or a run before it.
    pub fn follow_ups(&self, fight: &Fight, first: Option<&[i32]>) -> Vec<Combo> {
        let (mut tried, mut bridges) = (BTreeMap::<(i32, Option<String>), Tries>::new(), BTreeMap::new());
        let most_work = fight.work.get() + MAX_OVERRUN * self.effort.work / tick_cost(fight);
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
                tried.entry((state, Cue::of(&chance.start).input)).or_default().attempt(chance, self.effort);
            }
            tick < LAST_TICK && fight.work.get() < most_work
        });
        let mut direct: Vec<Combo> = tried.into_values().filter_map(|tries| tries.best).collect();
        let effect = |combo: &mut Combo| {
            (
                combo.fight.cues.last().map(|cue| cue.state),
                combo.ending.damage,
                combo.ending.hits,
                combo.fight.world.tick,
            )
        };
        direct.dedup_by_key(effect);
        direct
            .into_iter()
            .chain(bridges.into_values().flatten().flat_map(|bridge| self.follow_ups(&bridge, None)))
            .collect()
    }

    /// The combos that begin with these, which all have two attacks.
    pub fn extend(&self, mut level: Vec<Combo>) -> Vec<Combo> {
        let mut found = Vec::new();
        for length in 2..=self.length {
            sort_by_key(&mut level, Combo::rank);
            for combo in &mut level {
                combo.loop_length = self.loop_length(&combo.fight);
            }
            let chosen = if length < self.length { self.promising(&level) } else { Vec::new() };
            let (mut next, mut work) = (Vec::new(), 0);
            for Combo { fight, .. } in chosen {
                if work < self.effort.work {
                    let before = fight.work.get();
                    next.extend(self.follow_ups(fight, None));
                    work += (fight.work.get() - before) * tick_cost(fight);
                }
            }
            found.extend(std::mem::replace(&mut level, next).into_iter().filter(|combo| combo.ending.is_true));
        }
        sort_by_key(&mut found, Combo::rank);
        found
    }

    /// Damage alone would favour finishers, so half of the beam goes to combos that cost nothing and keep the
    /// defender standing.
    fn promising<'c>(&self, ranked: &'c [Combo]) -> Vec<&'c Combo> {
        let alive = || ranked.iter().filter(|combo| combo.loop_length.is_none() && !combo.ending.knocks_out);
        let is_open = |combo: &&Combo| !combo.ending.knocks_down && combo.ending.power <= 0;
        let is_cheap = |combo: &&Combo| combo.ending.knocks_down && combo.ending.power <= 0;
        let open = alive().filter(is_open).take(self.effort.width.div_ceil(2));
        let mut chosen: Vec<&Combo> =
            open.chain(alive().filter(is_cheap).take(self.effort.width.div_ceil(4))).collect();
        for combo in alive() {
            if chosen.len() < self.effort.width && !chosen.iter().any(|known| std::ptr::eq(*known, combo)) {
                chosen.push(combo);
            }
        }
        chosen
    }

    /// If the last move was used before, goes round the moves since then again and again.
    fn loop_length(&self, fight: &Fight) -> Option<usize> {
        let (last, earlier) = fight.cues.split_last()?;
        let after_earlier_use = earlier.iter().rposition(|cue| cue.state == last.state).map(|place| place + 1);
        let lap = &fight.cues[after_earlier_use.or((last.state == self.starter).then_some(0))?..];
        let go_round = |mut fight: Fight, laps: usize| {
            for cue in lap.iter().cycle().take(lap.len() * laps) {
                let defender = &mut fight.world.actors[DEFENDER];
                defender.life = defender.life_max;
                (fight.cues, fight.inputs) = Default::default();
                fight = self.earliest(&fight, cue)?;
            }
            Some(fight)
        };
        let settled = go_round(fight.clone(), LAPS - STEADY_LAPS)?;
        let before = reserves(&settled.world);
        let after = reserves(&go_round(settled, STEADY_LAPS)?.world);
        before.into_iter().zip(after).all(|(before, after)| after > before - 1.0).then_some(lap.len())
    }

    fn earliest(&self, fight: &Fight, cue: &Cue) -> Option<Fight> {
        let (mut tries, mut next) = (Tries::default(), None);
        fight.chances(self.loaded.repertoire(), &|input: &Input| input.leads_to(cue.state), &mut |chance| {
            if cue.means(&chance.start) && tries.admit(&chance, self.effort) {
                next = if is_bridge(cue.state) { chance.entered() } else { chance.landed() };
            }
            next.is_none()
        });
        next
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
