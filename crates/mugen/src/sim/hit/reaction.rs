//! What a hit does to the one who takes it.

use super::{LastHit, strike::Strike};
use crate::{
    compile::Constant,
    format::Slot,
    sim::{Actor, Flags, MoveType, Outcome, PartyKind, Run, Stance},
};

const TRIP: i32 = 3;
const HARD: i32 = 2;

impl Strike {
    fn optional(&self, slot: Slot) -> Option<f32> {
        Some(self.values.get(slot) as f32).filter(|value| !value.is_nan())
    }

    fn length(&self, slot: Slot) -> f32 {
        self.optional(slot).unwrap_or_default() * self.ratio
    }

    /// Along the screen.
    fn vector(&self, x: Slot, y: Slot) -> [f32; 2] {
        [self.length(x) * -self.direction, self.length(y)]
    }
}

impl Actor {
    pub(super) fn note_attacker(&mut self, strike: &Strike) {
        let (last, values) = (&mut self.received.last, &strike.values);
        (last.id, last.by, last.side) = (values.int(Slot::Id).max(0), strike.party.id, Some(strike.party.side));
        last.projectile = match strike.party.kind {
            PartyKind::Projectile(id) => Some(id),
            _ => None,
        };
        last.keeps_state = values.flag(Slot::KeepState);
        last.kinds = [values.int(Slot::GroundType), values.int(Slot::AirType)];
        last.kind = last.kinds[usize::from(self.state.stance == Stance::Airborne)];
    }

    fn start_hit(&mut self, strike: &Strike) {
        self.received.last = LastHit { attr: strike.attr, ..LastHit::none(self.scale) };
        self.note_attacker(strike);
        self.received.falling &= !strike.values.flag(Slot::ForceNoFall);
    }

    /// Gives the offset at which `snap` binds it, if it does.
    pub(super) fn take_hit(&mut self, strike: &Strike, in_combo: bool) -> Option<[Option<f32>; 2]> {
        let values = &strike.values;
        let shake_time = strike.either(Slot::ShakeTime, Slot::GuardShakeTime).max(0);
        if values.flag(Slot::KeepState) {
            // It shakes as an attacker does, without leaving its state.
            self.hit_pause = self.hit_pause.max(shake_time.saturating_add(1));
            return None;
        }
        self.start_hit(strike);
        let last = &mut self.received.last;
        (last.shake_time, last.guarded) = (shake_time, strike.meeting.guarded);
        (last.guard_flags, last.priority) = (values.flags(Slot::GuardFlag), values.int(Slot::PriorityLevel));
        last.acceleration = strike.vector(Slot::XAccel, Slot::YAccel);
        last.velocities = [
            strike.vector(Slot::GroundVelocityX, Slot::GroundVelocityY),
            strike.vector(Slot::AirVelocityX, Slot::AirVelocityY),
            strike.vector(Slot::DownVelocityX, Slot::DownVelocityY),
            strike.vector(Slot::GuardVelocityX, Slot::GuardVelocityY),
            strike.vector(Slot::AirGuardVelocityX, Slot::AirGuardVelocityY),
        ];
        last.slide_time = strike.either(Slot::GroundSlideTime, Slot::GuardSlideTime);
        last.reactions = [Slot::AnimType, Slot::AirAnimType, Slot::FallAnimType].map(|slot| values.int(slot));
        if strike.meeting.guarded {
            self.take_guarded_hit(strike);
        } else {
            self.take_clean_hit(strike);
            self.received.hits = if in_combo { self.received.hits.saturating_add(1) } else { 1 };
        }
        self.choose_reaction();
        self.snap(strike)
    }

    fn take_guarded_hit(&mut self, strike: &Strike) {
        let (last, values) = (&mut self.received.last, &strike.values);
        last.hit_time = values.int(Slot::GuardHitTime).max(0);
        (last.ctrl_time, last.velocity) = match self.state.stance {
            Stance::Airborne => {
                (values.int(Slot::AirGuardCtrlTime), strike.vector(Slot::AirGuardVelocityX, Slot::AirGuardVelocityY))
            }
            _ => (values.int(Slot::GuardCtrlTime), strike.vector(Slot::GuardVelocityX, Slot::GuardVelocityY)),
        };
        self.received.falling = false;
        self.received.guards = self.received.guards.saturating_add(1);
    }

    fn take_clean_hit(&mut self, strike: &Strike) {
        let (values, stance, lying_time) = (&strike.values, self.state.stance, self.received.lie_down_time);
        self.prepare_fall(strike);
        let (received, on_floor) = (&mut self.received, self.position[1] == 0.0);
        let last = &mut received.last;
        let (time, [x, y]) = match stance {
            Stance::Airborne => (Slot::AirHitTime, [Slot::AirVelocityX, Slot::AirVelocityY]),
            Stance::Lying if on_floor => (Slot::DownHitTime, [Slot::DownVelocityX, Slot::DownVelocityY]),
            Stance::Lying => (Slot::DownHitTime, [Slot::AirVelocityX, Slot::AirVelocityY]),
            _ => (Slot::GroundHitTime, [Slot::GroundVelocityX, Slot::GroundVelocityY]),
        };
        (last.ctrl_time, last.hit_time, last.velocity) = (values.int(time), values.int(time), strike.vector(x, y));
        match stance {
            Stance::Lying => {
                received.lie_down_time = received.lie_down_time.min(lying_time);
                if on_floor && !values.flag(Slot::DownBounce) && last.velocity[1] != 0.0 {
                    (last.bounce_x, last.bounce_y) = (None, 0.0);
                }
            }
            Stance::Standing | Stance::Crouching if received.falling || last.velocity[1] != 0.0 => {
                // A knockdown leaves the ground even with no upward speed.
                last.velocity[1] = if last.velocity[1] == 0.0 { -0.001 * strike.ratio } else { last.velocity[1] };
                last.hit_time = values.int(Slot::AirHitTime);
            }
            _ => {}
        }
        // Ikemen adds a tick to the stun of M.U.G.E.N characters, because it lets a player guard one tick sooner.
        last.hit_time = last.hit_time.max(0).saturating_add((!strike.ikemen && last.hit_time > 0).into());
        last.attackers_states = values.flag(Slot::P2GetP1State);
        (last.forces_stand, last.forces_crouch) = (values.flag(Slot::ForceStand), values.flag(Slot::ForceCrouch));
    }

    /// What a hit and a reversal have in common.
    fn prepare_fall(&mut self, strike: &Strike) {
        let values = &strike.values;
        if let time @ 0.. = values.int(Slot::DefenderUnhittableTime) {
            self.unhittable = time;
        }
        let usual_time = self.constant(Constant::LieDownTime) as i32;
        let received = &mut self.received;
        received.falling |= values.flag(if self.state.stance == Stance::Airborne { Slot::AirFall } else { Slot::Fall });
        received.fall_time = 0;
        received.lie_down_time =
            Some(values.int(Slot::DownRecoverTime)).filter(|time| *time >= 0).unwrap_or(usual_time);
        let last = &mut received.last;
        last.bounce_x = strike.optional(Slot::FallVelocityX).map(|speed| speed * strike.ratio);
        last.bounce_y = strike.length(Slot::FallVelocityY);
        (last.fall_recover, last.fall_recover_time) =
            (values.flag(Slot::FallRecover), values.int(Slot::FallRecoverTime));
        (last.fall_damage, last.fall_kills) = (values.int(Slot::FallDamage), values.flag(Slot::FallKill));
        let shake = [Slot::FallShakeTime, Slot::FallShakeAmplitude, Slot::FallShakeFrequency, Slot::FallShakePhase];
        last.fall_shake = shake.map(|slot| values.get(slot) as f32);
        last.fall_shake[1] = (last.fall_shake[1] * strike.ratio).trunc();
        last.down_recover = values.flag(Slot::DownRecover);
    }

    fn choose_reaction(&mut self) {
        let last = &mut self.received.last;
        let [ground, air, fall] = last.reactions;
        last.reaction = match self.state.stance {
            _ if self.received.falling => fall,
            Stance::Airborne => air,
            _ if last.velocity[1] == 0.0 => ground.min(HARD),
            _ => ground,
        };
    }

    /// `mindist`, `maxdist` and `snap`.
    fn snap(&mut self, strike: &Strike) -> Option<[Option<f32>; 2]> {
        let slots = [
            (Slot::SnapX, Slot::MinDistanceX, Slot::MaxDistanceX, strike.direction),
            (Slot::SnapY, Slot::MinDistanceY, Slot::MaxDistanceY, 1.0),
        ];
        let axes = if strike.meeting.guarded && self.state.stance != Stance::Airborne { 1 } else { 2 };
        let mut held = [None; 2];
        for (axis, (exact, least, most, direction)) in slots.into_iter().enumerate().take(axes) {
            let [least, most] = [least, most].map(|slot| strike.optional(exact).or(strike.optional(slot)));
            let now = (self.position[axis] / strike.ratio - strike.origin[axis]) * direction;
            if let Some(wanted) = most.filter(|most| now > *most).or(least.filter(|least| now < *least)) {
                self.received.snap[axis] =
                    (strike.origin[axis] + wanted * direction) * strike.ratio - self.position[axis];
                held[axis] = least.map(|least| least * strike.ratio);
            }
        }
        let binds = strike.values.int(Slot::SnapTime) != 0 && self.received.override_slot.is_none();
        if binds {
            self.binding.facing = None;
        }
        binds.then_some(held)
    }

    pub(super) fn take_damage(&mut self, strike: &Strike, reacts: bool) {
        let (guarded, strength) = (strike.meeting.guarded, Some(strike.strength));
        let capped = self.overrides.iter().all(|slot| slot.time == 0);
        let immune = self.flags.has(if guarded { Flags::NO_GUARD_DAMAGE } else { Flags::NO_HIT_DAMAGE });
        let amount = if immune { 0 } else { strike.either(Slot::Damage, Slot::GuardDamage) };
        let damage = self.damage_from(amount, strength, self.received.kills, capped);
        let written =
            [Slot::Damage, Slot::GuardDamage].map(|s| self.damage_from(strike.values.int(s), strength, true, false));
        let power = if self.is_player() { strike.either(Slot::GivePower, Slot::GuardGivePower) } else { 0 };
        let received = &mut self.received;
        (received.struck, received.this_tick) = (true, true);
        received.last.friction = [Slot::StandFriction, Slot::CrouchFriction].map(|slot| strike.optional(slot));
        received.damage = received.damage.saturating_add(damage);
        received.written_damage = [0, 1].map(|kind| received.written_damage[kind].saturating_add(written[kind]));
        received.power = received.power.saturating_add(power);
        if !guarded && received.override_slot.is_none() {
            received.combo_hits = received.combo_hits.saturating_add(strike.values.int(Slot::NumHits));
        }
        if reacts && received.damage >= self.life {
            if received.kills || !self.alive {
                self.fly_from_knockout();
            } else {
                received.damage = self.life - 1;
            }
        }
    }

    fn fly_from_knockout(&mut self) {
        if !self.flags.has(Flags::NO_KO_FALL) {
            self.received.falling = true;
            self.choose_reaction();
        }
        let [add_x, add_y, least_y] = match self.state.stance {
            _ if self.flags.has(Flags::NO_KO_VELOCITY) || self.helper.is_some_and(|helper| !helper.ko_velocity) => {
                return;
            }
            Stance::Lying => return,
            Stance::Airborne => [Constant::AirKoAddX, Constant::AirKoAddY, Constant::AirKoMinY],
            _ => [Constant::GroundKoAddX, Constant::GroundKoAddY, Constant::GroundKoMinY],
        }
        .map(|constant| self.constant(constant));
        let before @ [mut x, y] = self.received.last.velocity;
        if self.state.stance != Stance::Airborne && y == 0.0 {
            x *= self.constant(Constant::GroundKoMulX);
        }
        let after =
            [if x == 0.0 { x } else { x - add_x * x.signum() }, if y > 0.0 { y } else { (y + add_y).min(least_y) }];
        self.received.last.velocity = after;
        self.received.last.knockout_boost = [after[0] - before[0], after[1] - before[1]];
    }

    pub(super) fn be_reversed(&mut self, strike: &Strike) {
        self.start_hit(strike);
        self.prepare_fall(strike);
        let last = &mut self.received.last;
        (last.kind, last.kinds, last.reactions[2]) = (0, [0; 2], strike.values.int(Slot::FallAnimType));
        (self.dealt.outcome, self.dealt.time, self.dealt.this_tick) = (Outcome::Reversed, -1, true);
        self.dealt.victim = Some((strike.party.id, strike.party.side));
        (self.attack.spent, self.attack.touched) = (true, true);
        self.attack.values.set(Slot::HitFlag, 0.0);
        self.attack.victims.push(strike.party.id);
    }
}

impl Run<'_> {
    /// Sends whoever was struck on this tick to the state for it.
    pub(crate) fn react_to_hit(&mut self, index: usize) {
        let received = &self.world.actors[index].received;
        if received.override_keeps_state {
            return;
        }
        if received.struck && !received.last.keeps_state {
            self.enter_hit_state(index);
        }
        let actor = &self.world.actors[index];
        if let Some(state @ 0..) = actor.received.override_slot.map(|slot| actor.overrides[slot].state) {
            self.queue_state(index, state, actor.side);
        }
    }

    fn enter_hit_state(&mut self, index: usize) {
        let spared = self.world.flags.has(Flags::GLOBAL_NO_KO);
        let actor = &mut self.world.actors[index];
        actor.state.set_move_type(MoveType::BeingHit);
        (actor.state.keeps_previous_move_type, actor.hit_pause) = (true, 0);
        let last = actor.received.last;
        let survives = |guarded| actor.received.damage < actor.life || spared || actor.is_spared(guarded);
        let (guards, placed) = (last.guarded && survives(true), actor.state.entering);
        let on_floor = actor.state.stance == Stance::Lying && actor.position[1] == 0.0;
        let stance = match actor.state.stance {
            stance if placed || guards || last.kind == TRIP => stance,
            Stance::Crouching if last.forces_stand => Stance::Standing,
            Stance::Standing if last.forces_crouch => Stance::Crouching,
            stance => stance,
        };
        let state = match stance {
            Stance::Standing if guards && !placed => 150,
            Stance::Crouching if guards && !placed => 152,
            _ if guards && !placed => 154,
            _ if on_floor => 5080,
            _ if last.kind == TRIP => 5070,
            Stance::Crouching if placed || survives(false) => 5010,
            Stance::Standing | Stance::Crouching => 5000,
            _ => 5020,
        };
        actor.received.lifted_from_ground |= on_floor && last.velocity[1] != 0.0;
        if placed {
            // A custom state sees the usual one as its previous state.
            actor.state.previous = state;
            return;
        }
        if stance != actor.state.stance {
            actor.state.set_stance(stance);
        }
        let owner = last.side.filter(|_| last.attackers_states && !last.guarded).unwrap_or(actor.side);
        self.change_state(index, state, owner, Some(false));
    }
}
