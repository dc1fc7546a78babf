//! What decides how an attack that passed its checks lands: clashes of states, guard and HitOverride.

use super::{Attack, checks::Attempt};
use crate::{
    format::{HitAttr, HitFlags, Slot},
    sim::{Actor, DEFENDER, Flags, Guard, Outcome, Party, Stance},
};

/// How the defender meets an attack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    /// After automatic guard has picked high or low.
    pub stance: Stance,
    pub tries_to_guard: bool,
    pub guarded: bool,
    /// It would have guarded, but for fatal chip damage.
    pub guard_broken: bool,
    pub stuns: bool,
    pub kills: bool,
    pub override_slot: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    Clash(&'static str),
    Override(usize),
}

impl Meeting {
    pub fn outcome(&self, attack: &Attack) -> Outcome {
        match self.guarded {
            true => Outcome::Guarded,
            false if attack.is_reversal() => Outcome::Reversed,
            false => Outcome::Hit,
        }
    }
}

impl Attempt<'_> {
    pub(super) fn party(&self) -> Party {
        self.projectile.map_or(self.attacker.party(), |projectile| projectile.party())
    }

    pub(super) fn strength(&self) -> f32 {
        let factor = self.projectile.map_or(self.attacker.attack_factor, |projectile| projectile.attack_factor);
        factor * (self.attacker.attack_base / 100.0)
    }

    /// Two attacks cannot both put an actor in a state on one tick.
    fn clash(&self) -> Option<&'static str> {
        let (attacker, defender, attack) = (self.attacker, self.defender, self.attack());
        let taken = |actor: &Actor| actor.state.entering && actor.state.owner != attack.state_owner;
        let sets = |slot| attack.values.int(slot) >= 0;
        let struck = defender.received.struck;
        let clashes = [
            (
                self.projectile.is_some() && attacker.state.stance == Stance::Lying,
                "the projectile's owner is lying down",
            ),
            (
                taken(defender) && if struck { sets(Slot::P2StateNo) } else { defender.moved },
                "the defender was already sent to another player's state on this tick",
            ),
            (
                sets(Slot::P1StateNo) && (attacker.received.struck || taken(attacker)),
                "it sets p1stateno, and the attacker was itself hit on this tick",
            ),
            (struck && defender.received.last.attr.has(HitAttr::THROW), "the defender was thrown on this tick"),
        ];
        clashes.into_iter().find(|(applies, _)| *applies).map(|(_, why)| why)
    }

    fn guard(&self) -> Meeting {
        let (defender, values) = (self.defender, &self.attack().values);
        let (flags, struck) = (values.flags(Slot::GuardFlag), defender.received.struck);
        let tries_to_guard = defender.guarding && (!struck || defender.received.last.guarded);
        let may_guard = tries_to_guard && !self.attacker.flags.has(Flags::UNGUARDABLE);
        let automatic = defender.flags.has(Flags::AUTO_GUARD)
            || defender.is_root() && defender.side == DEFENDER && self.world.scenario.guard == Guard::Auto;
        let stance = match (defender.state.stance, flags.0 & HitFlags::MID) {
            (stance, _) if !(may_guard && automatic && defender.moved && !struck) => stance,
            (Stance::Standing, HitFlags::LOW) => Stance::Crouching,
            (Stance::Crouching, HitFlags::HIGH) => Stance::Standing,
            (stance, _) => stance,
        };
        // The guard flags H, L and A have the bits of the stances S, C and A.
        let covered = may_guard && flags.has(stance.attr());
        let kills = values.flag(if covered { Slot::GuardKill } else { Slot::Kill });
        let chip = || defender.damage_from(values.int(Slot::GuardDamage), Some(self.strength()), kills, true);
        let guarded = covered
            && (defender.life > chip() || defender.is_spared(true) || self.world.flags.has(Flags::GLOBAL_NO_KO));
        let kind = values.int(if stance == Stance::Airborne { Slot::AirType } else { Slot::GroundType });
        let stuns = kind != 0 && !self.attack().is_reversal();
        Meeting {
            stance,
            tries_to_guard,
            guarded,
            guard_broken: covered && !guarded,
            stuns,
            kills,
            override_slot: None,
        }
    }

    pub(super) fn meet(&self) -> Result<Meeting, Refusal> {
        if let Some(why) = self.clash() {
            return Err(Refusal::Clash(why));
        }
        let (attack, defender, mut meeting) = (self.attack(), self.defender, self.guard());
        let stance = self.projectile.map_or(self.attacker.state.stance.attr(), |_| attack.attr.0 & HitAttr::STANCES);
        let attr = HitAttr(attack.attr.0 & HitAttr::CLASSES | stance);
        let unguardable = self.attacker.flags.has(Flags::UNGUARDABLE);
        let slot = defender.overrides.iter().position(|slot| {
            slot.time != 0
                && slot.mask.matches(attr)
                && attack.has_guard_flags(unguardable, slot.guard_flags[0], slot.guard_flags[1])
        });
        let Some(slot) = slot.filter(|_| !(defender.state.entering && defender.received.struck)) else {
            return Ok(meeting);
        };
        let values = &attack.values;
        let sets_state = self.projectile.is_none() && values.int(Slot::P1StateNo).max(values.int(Slot::P2StateNo)) >= 0;
        let misses =
            if values.is_written(Slot::MissOnOverride) { values.flag(Slot::MissOnOverride) } else { sets_state };
        if misses {
            return Err(Refusal::Override(slot));
        }
        let taking = &defender.overrides[slot];
        if taking.forces_air {
            meeting.stuns = values.int(Slot::AirType) != 0 && (meeting.stuns || values.int(Slot::GroundType) == 0);
            meeting.stance = if meeting.guarded { meeting.stance } else { Stance::Airborne };
        }
        meeting.guarded = if meeting.stuns { taking.forces_guard } else { meeting.guarded };
        Ok(Meeting { override_slot: Some(slot), ..meeting })
    }
}
