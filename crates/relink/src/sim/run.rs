//! What happened in a simulation.

use actionscope_model::{Decision, Verdict};

use crate::{
    Frame,
    character::{Action, Character, Entry, Script},
    definitions::{effects::Effect, flags},
};

/// One stay in one action.
pub struct Visit<'a> {
    pub action: Action<'a>,
    pub script: Script<'a>,
    pub start: Frame,
    pub end: Frame,
    /// What led to it, such as `just X`.
    pub cause: String,
}

pub struct Hit<'a> {
    pub frame: Frame,
    pub visit: usize,
    pub hitbox: &'a Entry,
}

pub struct Buff {
    pub frame: Frame,
    pub effect: Effect,
}

/// A spent charge.
pub struct Cooldown<'a> {
    pub skill: Action<'a>,
    pub spent: Frame,
    /// None for a skill that can be used once.
    pub ready: Option<Frame>,
}

#[derive(Default)]
pub struct Run<'a> {
    pub visits: Vec<Visit<'a>>,
    pub hits: Vec<Hit<'a>>,
    pub buffs: Vec<Buff>,
    pub cooldowns: Vec<Cooldown<'a>>,
    /// The verdict on each of the scenario's presses.
    pub verdicts: Vec<Decision>,
    /// All other decisions, in time order.
    pub events: Vec<Decision>,
    /// A limit stopped it.
    pub is_cut: bool,
    /// Its cost, in frames played and entries looked at.
    pub steps: usize,
}

/// The totals of a run's first visits.
pub struct Tally {
    pub hits: usize,
    pub rate: f64,
    /// Until the last action can be left, once its hits are done.
    pub frames: Frame,
    /// Why damage may be missing from these figures altogether.
    pub uncounted: Option<String>,
    /// Why the hits or the rate may be too low.
    pub doubt: Option<String>,
    pub has_known_length: bool,
}

impl Run<'_> {
    pub fn path(&self) -> Vec<i32> {
        self.visits.iter().map(|visit| visit.action.id()).collect()
    }

    pub fn end(&self) -> Frame {
        self.visits.last().map_or(0, |visit| visit.end)
    }

    pub fn first_failure(&self) -> Option<&Decision> {
        self.verdicts
            .iter()
            .chain(&self.events)
            .filter(|decision| decision.verdict == Verdict::Fail)
            .min_by_key(|decision| decision.start)
    }

    pub fn tally(&self, character: &Character, visits: usize) -> Tally {
        let visits = &self.visits[..visits.min(self.visits.len())];
        let hits: Vec<_> = self.hits.iter().filter(|hit| hit.visit < visits.len()).collect();
        let first_reason = |reason: &dyn Fn(&Visit, Frame) -> Option<String>| {
            visits.iter().find_map(|visit| {
                Some(format!("Action {} {}.", visit.action.id(), reason(visit, visit.end - visit.start)?))
            })
        };
        let unarmed = first_reason(&|visit, played| {
            let is_unarmed = visit.script.unarmed_hitboxes().any(|hitbox| hitbox.start <= played);
            is_unarmed.then(|| "has a hitbox that no Flag0:5 arms. Such a box is said to hit on first use only".into())
        });
        let unrated = hits.iter().any(|hit| hit.hitbox.rate.is_none()).then(|| "A hitbox has no AttackRate.".into());
        let last_hit = hits.last().map_or(0, |hit| hit.frame + 1);
        Tally {
            hits: hits.len(),
            rate: hits.iter().filter_map(|hit| hit.hitbox.rate).fold(0.0, |sum, rate| sum + rate),
            frames: visits.last().map_or(0, |visit| visit.free_from(last_hit)),
            uncounted: first_reason(&|visit, played| visit.script.uncounted(character, played)),
            doubt: unarmed.or(unrated),
            has_known_length: visits.iter().all(|visit| visit.script.has_known_length()),
        }
    }
}

impl Visit<'_> {
    /// The first frame from `earliest` on which the player can walk or attack again.
    fn free_from(&self, earliest: Frame) -> Frame {
        let last_fsm = self.script.with_flag(flags::START_FSM).last().map_or(0, |timed| timed.start + 1);
        let earliest = last_fsm.max(earliest - self.start).max(1);
        let windows = self.script.windows_of(&[flags::WALK, flags::CHAIN]);
        let open = windows.iter().find(|window| window.time.end > earliest);
        open.map_or(self.end, |window| self.end.min(self.start + window.time.start.max(earliest)))
    }
}
