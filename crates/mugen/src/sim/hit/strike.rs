//! The effects on both sides of an attack that connects.

use super::{Stun, checks::Attempt, meeting::Meeting};
use crate::{
    format::{Dialect, HitAttr, HitValues, Slot},
    sim::{Contact, Flags, MoveType, Outcome, Party, Run, Site, Stance, World},
};

/// An attack that connects, copied out of the world so that both sides can be changed.
pub(super) struct Strike {
    pub attacker: usize,
    pub defender: usize,
    pub projectile: Option<usize>,
    pub party: Party,
    pub meeting: Meeting,
    pub outcome: Outcome,
    pub values: HitValues,
    pub attr: HitAttr,
    pub at: Site,
    pub state_owner: usize,
    pub strength: f32,
    pub ikemen: bool,
    /// Where it comes from, in the attacker's units.
    pub origin: [f32; 2],
    /// The way that it pushes: the attacker's facing once the hit has turned it.
    pub direction: f32,
    /// Converts the attacker's lengths to the defender's.
    pub ratio: f32,
    pub attacker_scale: f32,
}

impl Strike {
    pub fn new(
        attempt: &Attempt,
        meeting: Meeting,
        [attacker, defender]: [usize; 2],
        projectile: Option<usize>,
    ) -> Self {
        let (attack, actor) = (attempt.attack(), attempt.attacker);
        let values = attack.values;
        let direction = match attempt.projectile {
            Some(projectile) => projectile.facing,
            None if meeting.guarded || !meeting.stuns => actor.facing,
            None => match values.int(Slot::P1GetP2Facing) {
                0 if values.int(Slot::P1Facing) < 0 => -actor.facing,
                0 => actor.facing,
                way => attempt.defender.facing * way.signum() as f32,
            },
        };
        Self {
            attacker,
            defender,
            projectile,
            party: attempt.party(),
            meeting,
            outcome: meeting.outcome(attack),
            values,
            attr: attack.attr,
            at: attack.at.unwrap_or_default(),
            state_owner: attack.state_owner,
            strength: attempt.strength(),
            ikemen: actor.program.is_ikemen(),
            origin: attempt.projectile.map_or(actor.position, |projectile| projectile.position),
            direction,
            ratio: 1.0,
            attacker_scale: actor.scale,
        }
    }

    /// One of two slots: that for a hit, or that for a guard.
    pub fn either(&self, on_hit: Slot, on_guard: Slot) -> i32 {
        self.values.int(if self.meeting.guarded { on_guard } else { on_hit })
    }
}

impl Run<'_> {
    pub(super) fn strike(&mut self, mut strike: Strike) {
        let Strike { attacker, defender, meeting, .. } = strike;
        let victim = &mut self.world.actors[defender];
        let in_combo = (victim.is_being_hit() || victim.received.struck) && !victim.received.last.guarded;
        let (damage_before, countered) = (victim.received.damage, victim.state.move_type == MoveType::Attacking);
        if victim.state.stance != meeting.stance {
            victim.state.set_stance(meeting.stance);
        }
        victim.received.kills = meeting.kills || victim.received.damage >= victim.life;
        let placed = self.place_victim(&strike);
        let freeze = self.world.freeze();
        let victim = &mut self.world.actors[defender];
        strike.ratio = strike.attacker_scale / victim.scale;
        // One who was already thrown on this tick keeps the reaction to that.
        let reacts = placed || !victim.received.struck || !victim.state.entering;
        if reacts {
            victim.note_attacker(&strike);
        }
        if meeting.stuns {
            if victim.binding.to == Some(strike.party.id) {
                victim.unbind();
            }
            let snap = if reacts { victim.take_hit(&strike, in_combo) } else { None };
            victim.state.entering &= placed || victim.received.struck;
            freeze
                .into_iter()
                .for_each(|kind| victim.move_time[kind] = victim.move_time[kind].max(victim.received.last.shake_time));
            victim.take_damage(&strike, reacts);
            if let Some(offset) = snap {
                let time = strike.values.int(Slot::SnapTime);
                let time = time.saturating_add((time > 0 && !self.world.actors[attacker].paused).into());
                self.world.bind_to(defender, attacker, time, offset);
            }
            let dealt = &mut self.world.actors[attacker].dealt;
            dealt.power = dealt.power.saturating_add(strike.either(Slot::GetPower, Slot::GuardGetPower));
            dealt.countered = if meeting.guarded { dealt.countered } else { countered && !placed };
        }
        if self.world.actors[defender].received.override_slot.is_none() {
            self.take_as_target(&strike);
        }
        if reacts {
            self.turn_and_recoil(&strike);
        }
        match strike.projectile {
            Some(projectile) => self.credit_projectile(&strike, projectile),
            None => self.credit_actor(&strike),
        }
        let victim = &self.world.actors[defender];
        self.world.contacts.push(Contact {
            attacker: strike.party,
            defender: victim.party(),
            outcome: strike.outcome,
            stuns: meeting.stuns,
            overridden: meeting.override_slot.is_some(),
            damage: victim.received.damage.saturating_sub(damage_before),
            attr: strike.attr,
            guard_flags: strike.values.flags(Slot::GuardFlag),
            at: strike.at,
        });
    }

    /// Applies HitOverride or `p2stateno`. True if the defender was sent to a state.
    fn place_victim(&mut self, strike: &Strike) -> bool {
        let (values, slot) = (&strike.values, strike.meeting.override_slot);
        let victim = &mut self.world.actors[strike.defender];
        if victim.state.entering && victim.received.struck {
            return false;
        }
        let state = values.int(Slot::P2StateNo);
        let owner = if values.flag(Slot::P2GetP1State) { strike.state_owner } else { victim.side };
        let placed = slot.is_none() && !strike.meeting.guarded && state >= 0 && !values.flag(Slot::KeepState);
        if let Some(slot) = slot {
            victim.received.override_slot = Some(slot);
            victim.received.override_keeps_state |= victim.overrides[slot].keeps_state;
        } else if placed {
            victim.received.override_slot = None;
            victim.state.set_move_type(MoveType::BeingHit);
            victim.ctrl = false;
            self.queue_state(strike.defender, state, owner);
        }
        self.world.actors[strike.attacker].dealt.overridden = slot.is_some();
        placed
    }

    fn take_as_target(&mut self, strike: &Strike) {
        let world = &mut *self.world;
        let victim = world.actors[strike.defender].id;
        if strike.projectile.is_none() && strike.values.flag(Slot::HitOnce) {
            world.drop_targets(strike.attacker, &mut |target| target.id == victim);
        }
        if let Some(sharer) = world.juggle_sharer(&world.actors[strike.attacker]) {
            let (id, budget) = (world.actors[sharer].id, world.actors[sharer].juggle_budget());
            let cost = world.actors[strike.attacker].juggle_cost;
            let received = &mut world.actors[strike.defender].received;
            let least =
                [id, strike.party.id].iter().filter_map(|id| received.juggle_points(*id)).fold(budget, i32::min);
            received.forget(id);
            received.held_by(id, least.saturating_sub(cost));
            world.add_target(sharer, strike.defender);
        }
        world.add_target(strike.attacker, strike.defender);
    }

    /// Facing, `p1stateno`, juggle points and corner push.
    fn turn_and_recoil(&mut self, strike: &Strike) {
        let (values, meeting, direct) = (&strike.values, strike.meeting, strike.projectile.is_none());
        let Ok([attacker, victim]) = self.world.actors.get_disjoint_mut([strike.attacker, strike.defender]) else {
            return;
        };
        let overridden = victim.received.override_slot.is_some();
        let hit = !meeting.guarded && !overridden;
        victim.turn_to = None;
        if hit {
            if direct && attacker.facing != strike.direction {
                attacker.turn_to = Some(strike.direction);
            }
            let way = values.int(Slot::P2Facing);
            victim.turn_to =
                Some(-strike.direction * way.signum() as f32).filter(|to| way != 0 && *to != victim.facing);
            victim.received.last.facing = way;
            if victim.received.was_falling || victim.received.falling {
                let cost = if direct { std::mem::take(&mut attacker.juggle_cost) } else { values.int(Slot::AirJuggle) };
                let charged =
                    victim.received.holders.last_mut().filter(|_| !attacker.flags.has(Flags::NO_JUGGLE_CHECK));
                charged.into_iter().for_each(|(_, points)| *points = points.saturating_sub(cost));
            }
        }
        if direct && meeting.stuns && !overridden && victim.is_player() {
            let slot = match (meeting.guarded, victim.state.stance) {
                (false, Stance::Airborne) => Slot::AirCornerPush,
                (false, Stance::Lying) => Slot::DownCornerPush,
                (false, _) => Slot::GroundCornerPush,
                (true, Stance::Airborne) => Slot::AirGuardCornerPush,
                (true, _) => Slot::GuardCornerPush,
            };
            attacker.dealt.corner_push = values.get(slot) as f32 * attacker.facing;
        }
        // From behind, a high blow throws the head forward as a low one does.
        if victim.facing == if direct { attacker.turn_to.unwrap_or(attacker.facing) } else { strike.direction } {
            victim
                .received
                .last
                .kinds
                .iter_mut()
                .filter(|kind| matches!(kind, 1 | 2))
                .for_each(|kind| *kind = 3 - *kind);
        }
        if let (true, state @ 0..) = (hit, values.int(Slot::P1StateNo)) {
            attacker.ctrl = false;
            self.queue_state(strike.attacker, state, strike.state_owner);
        }
    }

    fn credit_projectile(&mut self, strike: &Strike, index: usize) {
        let (owner, projectile) = (&mut self.world.actors[strike.attacker], &mut self.world.projectiles[index]);
        let shortened = i32::from(owner.program.dialect == Dialect::WinMugen);
        projectile.hit_pause = strike.either(Slot::PauseTime, Slot::GuardPauseTime).saturating_sub(shortened).max(0);
        projectile.touched = true;
        owner.dealt.projectile = Some((strike.outcome, projectile.id, 0));
    }

    fn credit_actor(&mut self, strike: &Strike) {
        let (values, meeting) = (&strike.values, strike.meeting);
        let Ok([attacker, victim]) = self.world.actors.get_disjoint_mut([strike.attacker, strike.defender]) else {
            return;
        };
        // One tick of it passes before the attacker next runs. WinMUGEN does not make up for that.
        let added = i32::from(attacker.program.dialect != Dialect::WinMugen);
        let pause = |ticks: i32| ticks.saturating_add(added).max(1);
        if !meeting.guarded || meeting.stuns || attacker.attack.is_reversal() {
            attacker.dealt.outcome = if meeting.guarded { Outcome::Guarded } else { Outcome::Hit };
            attacker.dealt.time = -1;
        }
        if strike.outcome == Outcome::Reversed {
            attacker.dealt.power = attacker.dealt.power.saturating_add(values.int(Slot::GetPower));
            victim.be_reversed(strike);
            victim.received.stun =
                if victim.received.stun == Stun::Free { Stun::Reversed } else { victim.received.stun };
            if !victim.received.struck {
                victim.hit_pause = pause(values.int(Slot::ShakeTime));
            }
        }
        let kind = values.int(if victim.state.stance == Stance::Airborne { Slot::AirType } else { Slot::GroundType });
        if !attacker.received.struck && (meeting.guarded || kind != 0) {
            attacker.hit_pause = pause(strike.either(Slot::PauseTime, Slot::GuardPauseTime));
        }
        if let time @ 0.. = values.int(Slot::AttackerUnhittableTime) {
            attacker.unhittable = time;
        }
        attacker.dealt.unique_hits = attacker.dealt.unique_hits.wrapping_add((!meeting.guarded).into());
        (attacker.dealt.this_tick, attacker.dealt.victim) = (true, Some((victim.id, victim.side)));
        attacker.attack.victims.push(victim.id);
        attacker.attack.spent |= values.flag(Slot::HitOnce);
        attacker.attack.touched = true;
    }
}

impl World {
    pub(crate) fn add_target(&mut self, holder: usize, target: usize) {
        let (id, budget) = (self.actors[holder].id, self.actors[holder].juggle_budget());
        self.actors[target].received.held_by(id, budget);
        let target = self.actors[target].id;
        if !self.actors[holder].targets.contains(&target) {
            self.actors[holder].targets.push(target);
        }
    }
}
