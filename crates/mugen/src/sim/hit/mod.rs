//! The hit rules: whether an attack connects, and what it does.

mod checks;
mod collide;
mod explain;
mod meeting;
mod reaction;
mod received;
mod strike;

pub use received::*;

use super::{Actor, Outcome, Site, Stance};
use crate::{
    compile::Constant,
    format::{HitAttr, HitFlags, HitValues, Slot},
};

/// The HitDef or ReversalDef that an actor or projectile holds.
#[derive(Clone, Debug, Default)]
pub struct Attack {
    /// With defaults filled in. They are stale while `at` is `None`.
    pub values: HitValues,
    /// The controller that set it.
    pub at: Option<Site>,
    pub attr: HitAttr,
    /// What a ReversalDef catches.
    pub reverses: HitAttr,
    /// It has landed once and may not again, or was reversed.
    pub spent: bool,
    /// It was active on the last tick: live, armed, and on a frame with an attack box.
    pub out: bool,
    /// It was spent on an earlier tick.
    pub(crate) retired: bool,
    pub(crate) team: usize,
    /// The side whose state set it, and whose states `p1stateno` and `p2stateno` mean.
    pub(crate) state_owner: usize,
    /// In front and behind.
    pub(crate) guard_distance: [f32; 2],
    /// The player ids that it has hit. Those of this tick count from the next.
    pub(crate) victims: Vec<i32>,
    pub(crate) earlier_victims: usize,
    /// Whether it can clash on this tick. It is set once everyone has moved.
    pub(crate) armed: bool,
    /// It met an attack of its own kind on this tick, and that was settled.
    pub(crate) clashed: bool,
    pub(crate) touched: bool,
}

impl Attack {
    /// Whether it holds a HitDef that can still hit.
    pub fn is_live(&self) -> bool {
        !self.retired && self.attr.0 != 0
    }

    /// Whether it holds a ReversalDef that can still catch something.
    pub fn is_reversal(&self) -> bool {
        !self.retired && self.reverses.0 != 0
    }

    pub(crate) fn clear(&mut self) {
        (self.at, self.attr, self.reverses) = (None, HitAttr(0), HitAttr(0));
        (self.spent, self.retired, self.earlier_victims) = (false, false, 0);
        self.victims.clear();
    }

    /// Takes the attributes from `values`.
    pub(crate) fn read_attributes(&mut self) {
        let attr = self.values.attr(Slot::Attr);
        self.attr = if attr.has(HitAttr::CLASSES) { attr } else { HitAttr(0) };
        self.reverses = self.values.attr(Slot::ReversalAttr);
    }

    /// Whether `affectteam` lets it hit a member of this team.
    pub(crate) fn affects(&self, team: usize) -> bool {
        match self.at.map_or(0, |_| self.values.int(Slot::AffectTeam)) {
            0 => team != self.team,
            1 => true,
            _ => team == self.team,
        }
    }

    pub(crate) fn has_hit(&self, id: i32) -> bool {
        self.victims[..self.earlier_victims].contains(&id)
    }

    /// Whether its guard flags have one of `any` and none of `none`, where those are given.
    pub(crate) fn has_guard_flags(&self, unguardable: bool, any: Option<HitFlags>, none: Option<HitFlags>) -> bool {
        let has = |flags: HitFlags| !unguardable && self.values.flags(Slot::GuardFlag).has(flags.0);
        any.is_none_or(has) && !none.is_some_and(has)
    }
}

/// One slot of HitBy or NotHitBy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Protection {
    /// 0 is unused, and negative is for ever.
    pub time: i32,
    /// As written.
    pub mask: Option<HitAttr>,
    /// It is a NotHitBy.
    pub excludes: bool,
    pub at: Site,
    pub(crate) side: Option<usize>,
    pub(crate) id: Option<i32>,
    /// Of the slots that stack, one that allows an attack is enough.
    pub(crate) stacks: bool,
}

impl Protection {
    /// The stances and classes that it lets through.
    pub fn allowed(&self) -> HitAttr {
        self.mask.map_or(HitAttr(0).complement(), |mask| if self.excludes { mask.complement() } else { mask })
    }

    /// `by` is the attacker's side and player id.
    pub(crate) fn allows(&self, attr: HitAttr, by: Option<(usize, i32)>) -> bool {
        let (side, id) = by.unzip();
        let named = [self.side.map(|named| Some(named) == side), self.id.map(|named| Some(named) == id)];
        if self.excludes {
            !(self.mask.is_some_and(|mask| mask.has(attr.0)) || named.contains(&Some(true)))
        } else {
            self.mask.is_none_or(|mask| mask.matches(attr)) && !named.contains(&Some(false))
        }
    }
}

/// One slot of HitOverride.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Redirection {
    pub time: i32,
    pub mask: HitAttr,
    pub state: i32,
    pub forces_air: bool,
    pub forces_guard: bool,
    pub keeps_state: bool,
    pub guard_flags: [Option<HitFlags>; 2],
    pub at: Site,
}

impl Actor {
    /// The stances and classes of attack that can hit it now, whoever they come from.
    pub fn vulnerable_to(&self) -> HitAttr {
        let slots = self.protections.iter().filter(|slot| slot.time != 0 && slot.side.is_none() && slot.id.is_none());
        let start = if self.unhittable > 0 { HitAttr(0) } else { HitAttr(0).complement() };
        slots.fold(start, |allowed, slot| HitAttr(allowed.0 & slot.allowed().0))
    }

    /// The slot of HitBy or NotHitBy that stops an attack.
    pub(crate) fn protection_from(&self, attr: HitAttr, by: Option<(usize, i32)>) -> Option<&Protection> {
        let live = || self.protections.iter().filter(|slot| slot.time != 0);
        let stack_allows = || live().any(|slot| slot.stacks && slot.allows(attr, by));
        live().find(|slot| !(slot.allows(attr, by) || slot.stacks && stack_allows()))
    }

    pub(crate) fn clear_attack(&mut self) {
        self.attack.clear();
        self.attack.team = self.team;
        self.attack.guard_distance = [self.constant(Constant::AttackDistance), 0.0];
    }

    /// At the end of a tick, what its attack did becomes known to its triggers.
    pub(crate) fn record_contact(&mut self) {
        let (attack, dealt) = (&mut self.attack, &mut self.dealt);
        if std::mem::take(&mut attack.touched) && (attack.spent || dealt.ticks_since(Outcome::Reversed) != 0) {
            attack.retired = true;
            attack.attr.0 = attack.attr.0 & HitAttr::CLASSES | Stance::attr(self.state.stance);
        }
        attack.earlier_victims = attack.victims.len();
        if dealt.time < 0 {
            dealt.time = 1;
            let count = attack.values.int(Slot::NumHits);
            match dealt.outcome {
                Outcome::Hit => dealt.hits = dealt.hits.wrapping_add(count),
                Outcome::Guarded => dealt.guards = dealt.guards.wrapping_add(count),
                Outcome::Reversed => {}
            }
        }
    }
}
