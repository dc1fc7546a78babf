//! Explods. Only how long they last is modelled, because `NumExplod` lets that steer a state.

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
    pub time: i32,
    /// -1 is never, and -2 at the end of its animation.
    pub remove_time: i32,
    /// `None` if the animation never ends.
    pub animation_end: Option<i32>,
    pub move_time: [i32; 2],
    pub ignores_hit_pause: bool,
    pub ends_on_hit: bool,
    pub ends_with_state: bool,
    /// Its owner has left the state that made it.
    pub outlived: bool,
}

impl Explod {
    /// A negative id matches all of an owner's.
    pub fn matches(&self, owner: i32, id: i32) -> bool {
        self.owner == owner && (id < 0 || self.id == id)
    }
}

impl World {
    pub(crate) fn age_explods(&mut self) {
        let freeze = self.freeze();
        let actors = &self.actors;
        self.explods.retain_mut(|explod| {
            let owner = || actors.iter().find(|actor| actor.id == explod.owner);
            let was_hit = explod.ends_on_hit && owner().is_some_and(|o| o.received.struck && !o.state.is_guard());
            let frozen = freeze.is_some_and(|kind| (0..=explod.time).contains(&explod.move_time[kind]));
            let waiting = !explod.ignores_hit_pause && owner().is_some_and(|owner| !owner.moved && !owner.paused);
            let plays = !frozen && !waiting;
            let played =
                plays && explod.remove_time <= -2 && explod.animation_end.is_some_and(|end| explod.time >= end);
            let over = played || (0..=explod.time).contains(&explod.remove_time);
            explod.time = explod.time.saturating_add(plays.into());
            !(over || was_hit || explod.ends_with_state && explod.outlived)
        });
    }
}
