//! Explods. Only how long they last is modelled, because `NumExplod` lets that steer a state.

use std::ops::Range;

use super::World;

/// The explods that each side may have, as in Ikemen GO.
pub const MAX_EXPLODS: usize = 512;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Explod {
    pub id: i32,
    pub side: usize,
    /// A player id.
    pub owner: i32,
    pub action: i32,
    /// The world's clock at its time 0. It moves on with each tick that the explod is held for.
    pub start: i32,
    /// -1 is never, and -2 at the end of its animation.
    pub remove_time: i32,
    /// `None` if the animation never ends.
    pub animation_end: Option<i32>,
    pub move_time: [i32; 2],
    pub ignores_hit_pause: bool,
    pub ends_on_hit: bool,
    pub ends_with_state: bool,
}

impl Explod {
    pub fn time(&self, world: &World) -> i32 {
        world.clock.saturating_sub(self.start)
    }

    fn last_time(&self) -> Option<i32> {
        if self.remove_time <= -2 { self.animation_end } else { Some(self.remove_time).filter(|time| *time >= 0) }
    }

    /// The clock at which it must next be looked at, if nothing is frozen.
    fn due(&self) -> i32 {
        let watches_owner = self.ends_on_hit || !self.ignores_hit_pause;
        if watches_owner { i32::MIN } else { self.last_time().map_or(i32::MAX, |time| self.start.saturating_add(time)) }
    }
}

/// Some characters keep hundreds, so they are sorted for look-up and left alone until one is due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Explods {
    /// By owner and id, and then oldest first.
    all: Vec<Explod>,
    due: i32,
}

impl Explods {
    /// A negative id is all of an owner's, and a negative `only` all of those.
    pub fn find(&self, owner: i32, id: i32, only: i32) -> Range<usize> {
        // One number compares with no branch, which a search cannot predict.
        let key = |owner: i32, id: i32| (i64::from(owner) << 32) + i64::from(id);
        let [first, last] = if id < 0 { [i32::MIN, i32::MAX] } else { [id; 2] }.map(|id| key(owner, id));
        let start = self.all.partition_point(|explod| key(explod.owner, explod.id) < first);
        let is_wanted = |explod: &Explod| key(explod.owner, explod.id) <= last;
        // Mostly there is one or none.
        let rest = &self.all[start..];
        let end = start
            + rest
                .iter()
                .take(2)
                .position(|explod| !is_wanted(explod))
                .unwrap_or_else(|| rest.partition_point(is_wanted));
        usize::try_from(only).map_or(start..end, |only| (start + only).min(end)..(start + only + 1).min(end))
    }

    pub fn get(&self, index: usize) -> Explod {
        self.all[index]
    }

    /// Its owner and id must stay the same.
    pub fn replace(&mut self, index: usize, explod: Explod) {
        (self.all[index], self.due) = (explod, self.due.min(explod.due()));
    }

    pub fn add(&mut self, explod: Explod) {
        let of_side = || self.all.iter().filter(|other| other.side == explod.side).count();
        if self.all.len() < MAX_EXPLODS || of_side() < MAX_EXPLODS {
            self.all.insert(self.find(explod.owner, explod.id, -1).end, explod);
            self.due = self.due.min(explod.due());
        }
    }

    pub fn remove(&mut self, owner: i32, id: i32, only: i32) {
        self.all.drain(self.find(owner, id, only));
    }

    /// Those that end with their owner's state go at the end of this tick.
    pub fn leave_state(&mut self, owner: i32) {
        let owned = self.find(owner, -1, -1);
        for explod in self.all[owned].iter_mut().filter(|explod| explod.ends_with_state) {
            (explod.remove_time, self.due) = (0, i32::MIN);
        }
    }
}

impl World {
    pub(crate) fn age_explods(&mut self) {
        let freeze = self.freeze();
        if freeze.is_none() && self.clock < self.explods.due {
            return;
        }
        let (mut all, mut due) = (std::mem::take(&mut self.explods.all), i32::MAX);
        all.retain_mut(|explod| {
            let (time, owner) = (explod.time(self), || self.actor(explod.owner));
            let was_hit =
                explod.ends_on_hit && owner().is_some_and(|owner| owner.received.struck && !owner.state.is_guard());
            let held = freeze.is_some_and(|kind| (0..=time).contains(&explod.move_time[kind]))
                || !explod.ignores_hit_pause && owner().is_some_and(|owner| !owner.moved && !owner.paused);
            if was_hit || explod.last_time().is_some_and(|last| time >= last) && (explod.remove_time >= 0 || !held) {
                return false;
            }
            explod.start += i32::from(held);
            due = due.min(explod.due());
            true
        });
        self.explods = Explods { all, due };
    }
}
