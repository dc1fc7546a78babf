//! What the engine itself does with a player's keys.

use super::{ATTACKER, Actor, DEFENDER, Flags, Keys, MoveType, Run, Stance, World};
use crate::{compile::Constant, format::Dialect};

impl World {
    pub(super) fn read_keys(&mut self, side: usize) {
        let freeze = self.freeze();
        let root = &self.actors[side];
        let held = freeze.filter(|&kind| root.move_time[kind] == 0).map(|kind| self.freezes[kind]);
        let landed = root.state.number == 52 && (root.animation.remaining() == 0 || root.program.is_ikemen());
        if held.is_none() && (root.ctrl || self.round_state > 2) && (landed || matches!(root.state.number, 0 | 11 | 20))
        {
            self.turn_to_p2(side);
        }
        let root = &self.actors[side];
        if root.flags.has(Flags::NO_INPUT) {
            return self.pads[side].clear();
        }
        let in_hit_pause = root.in_hit_pause() && root.constant(Constant::PauseInput) != 0.0;
        let kept = in_hit_pause || held.is_some_and(|freeze| freeze.time <= freeze.keeps_commands);
        let extra = kept.then_some(1 + i32::from(in_hit_pause && root.program.dialect == Dialect::WinMugen));
        let keys = self.scenario.keys(side, self.tick);
        self.pads[side].update(keys, [&self.programs[ATTACKER].commands, &self.programs[DEFENDER].commands], extra);
    }

    pub(crate) fn can_guard(&self, actor: &Actor) -> bool {
        let state = &actor.state;
        let ready = (actor.ctrl || state.number == 52) && state.move_type == MoveType::Idle || state.is_guard();
        let forbidden = match state.stance {
            Stance::Standing => Flags::NO_STAND_GUARD,
            Stance::Crouching => Flags::NO_CROUCH_GUARD,
            Stance::Airborne => Flags::NO_AIR_GUARD,
            Stance::Lying => return false,
        };
        ready && !actor.flags.has(forbidden)
    }
}

impl Run<'_> {
    /// The engine's own walking, crouching, jumping and guarding.
    pub(super) fn follow_keys(&mut self, index: usize) {
        let actor = &mut self.world.actors[index];
        if !actor.reads_keys() || actor.flags.has(Flags::NO_BUILT_IN_KEYS) {
            return;
        }
        let pad = &self.world.pads[actor.side];
        let [up, down, back, forward] =
            [Keys::UP, Keys::DOWN, Keys::BACK, Keys::FORWARD].map(|key| pad.keys().has(key));
        let (flags, number) = (actor.flags, actor.state.number);
        let allowed = |forbidding: Flags| !flags.has(forbidding);
        let threatened = actor.in_guard_distance && allowed(Flags::NO_STAND_GUARD);
        let may_air_jump = || {
            actor.position[1] <= -actor.constant(Constant::AirJumpHeight)
                && (actor.air_jumps as f32) < actor.constant(Constant::AirJumps)
        };
        let next = match actor.state.stance {
            _ if !actor.has_control() => None,
            _ if actor.guarding && actor.in_guard_distance && back && !actor.state.is_guard() => Some(120),
            Stance::Standing if up && allowed(Flags::NO_JUMP) => Some(40),
            Stance::Airborne if pad.just_pressed(Keys::UP) && allowed(Flags::NO_AIR_JUMP) && may_air_jump() => Some(45),
            Stance::Standing if down && allowed(Flags::NO_CROUCH) => Some(10),
            Stance::Crouching if !down && allowed(Flags::NO_STAND) => Some(12),
            Stance::Standing if forward != (back && !threatened) && allowed(Flags::NO_WALK) => Some(20),
            _ => None,
        };
        if let Some(next) = next.filter(|next| *next != number || number == 45) {
            actor.air_jumps += i32::from(next == 45);
            if next == 10 && number != 100 {
                actor.velocity[0] = 0.0;
            }
            self.go_to(index, next);
        }
        if self.world.actors[index].state.number == 20 && back == forward && allowed(Flags::NO_BRAKE) {
            self.go_to(index, 0);
        }
    }
}
