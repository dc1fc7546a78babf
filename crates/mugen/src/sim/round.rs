//! The start of a round, up to where both players stand idle.

use std::sync::Arc;

use super::{ATTACKER, DEFENDER, Flags, MoveType, World};
use crate::compile::Program;

/// `GameTime` when the round is set up.
const FIRST_GAME_TIME: i32 = 2;
/// The ticks of round state 0, after which the intro is skipped.
const FADE_TICKS: i32 = 6;
/// From the skipped intro to "Fight".
const CALL_TICKS: i32 = 89;
/// Both players must stand idle for this long before a scenario starts.
const SETTLING_TICKS: i32 = 30;
/// A character that has not settled by then is taken as it is.
const MAX_WAIT: i32 = 600;
const START_DISTANCE: f32 = 70.0;

impl World {
    /// Runs the start of a round, so that both have set up their variables and helpers. Clone it for each scenario.
    pub fn warmed_up(programs: [Arc<Program>; 2], mute_ai: Option<bool>) -> Self {
        let (mut muted, mut pinned) = ([mute_ai == Some(true); 2], [None::<u8>; 2]);
        loop {
            let mut world = Self::new(programs.clone(), 1);
            world.muted = muted;
            for (root, index) in world.actors.iter_mut().zip(pinned) {
                index.into_iter().for_each(|index| root.variables.hold_at_zero(index));
            }
            world.open_round();
            let restless = world.wait_for_idle(mute_ai.is_none());
            // Switching it off also ends its choices inside a move, and gives the commands back.
            let mut suspects =
                [ATTACKER, DEFENDER].into_iter().filter(|side| mute_ai == Some(true) || restless == Some(*side));
            let switch = |side: usize| {
                let is_on = |index: &u8| world.actors[side].variables.var(*index) != 0;
                Some((side, programs[side].ai_switches().into_iter().find(is_on).filter(|_| pinned[side].is_none())?))
            };
            match (suspects.find_map(switch), restless) {
                (Some((side, index)), _) => (pinned[side], muted[side]) = (Some(index), true),
                (None, Some(side)) => muted[side] = true,
                (None, None) => return world,
            }
        }
    }

    fn open_round(&mut self) {
        self.clock = FIRST_GAME_TIME;
        self.send_to_marks(5900);
        (0..FADE_TICKS).for_each(|_| self.step());
        self.round_state = 1;
        if self.flags.has(Flags::INTRO) {
            self.actors
                .iter_mut()
                .for_each(|actor| actor.destroyed = actor.helper.is_some_and(|helper| !helper.preserved));
            self.remove_destroyed();
            self.projectiles.clear();
            self.explods = Default::default();
            self.freezes = Default::default();
            self.send_to_marks(0);
        }
        (0..CALL_TICKS).for_each(|_| self.step());
        self.round_state = 2;
        self.run_tick(None, |run| {
            for side in [ATTACKER, DEFENDER] {
                let root = &mut run.world.actors[side];
                root.ctrl = true;
                if root.state.number != 0 && !root.flags.has(Flags::NO_INTRO_RESET) {
                    run.change_state(side, 0, side, None);
                }
            }
        });
    }

    fn send_to_marks(&mut self, state: i32) {
        self.run_tick(None, |run| {
            for (side, facing) in [(ATTACKER, 1.0), (DEFENDER, -1.0)] {
                run.world.put(side, [-facing * START_DISTANCE, 0.0]);
                run.change_state(side, state, side, Some(false));
            }
        });
    }

    pub(super) fn put(&mut self, side: usize, axis: [f32; 2]) {
        let root = &mut self.actors[side];
        root.position = axis.map(|along| along / root.scale);
        (root.velocity, root.facing) = ([0.0; 2], if side == ATTACKER { 1.0 } else { -1.0 });
    }

    /// Gives the side that attacks by itself, if `watches` and it is not yet muted.
    fn wait_for_idle(&mut self, watches: bool) -> Option<usize> {
        let (mut calm, mut busy) = (0, None);
        for _ in 0..MAX_WAIT {
            self.step();
            let suspects = || [ATTACKER, DEFENDER].into_iter().filter(|side| watches && !self.muted[*side]);
            if let Some(side) = suspects().find(|side| self.actors[*side].state.move_type == MoveType::Attacking) {
                return Some(side);
            }
            let is_idle = |side: &usize| self.actors[*side].state.number == 0 && self.actors[*side].ctrl;
            busy = suspects().find(|side| !is_idle(side)).or(busy);
            calm = if [ATTACKER, DEFENDER].iter().all(is_idle) { calm + 1 } else { 0 };
            if calm >= SETTLING_TICKS {
                return None;
            }
        }
        busy
    }
}
