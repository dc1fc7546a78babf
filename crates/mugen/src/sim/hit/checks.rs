//! The 14 checks of Choon_2i's HitDef reference, by their numbers, as Ikemen GO makes them. Then reversal and priority.

use super::{Attack, Stun};
use crate::{
    format::{HitAttr, HitFlags, Slot},
    sim::{Actor, BoxKind, DEFENDER, Flags, Projectile, Stance, World},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    MoveType = 1,
    NoReversal,
    Hittable,
    Active,
    Team,
    ChainId,
    NoChainId,
    FirstTouch,
    Depth,
    Boxes,
    Juggle,
    HitFlag,
    Stance,
    HitBy,
    /// A ReversalDef needs an attack to catch.
    Reversible,
}

impl Rule {
    pub const ALL: [Self; 15] = [
        Self::MoveType,
        Self::NoReversal,
        Self::Hittable,
        Self::Active,
        Self::Team,
        Self::ChainId,
        Self::NoChainId,
        Self::FirstTouch,
        Self::Depth,
        Self::Boxes,
        Self::Juggle,
        Self::HitFlag,
        Self::Stance,
        Self::HitBy,
        Self::Reversible,
    ];

    /// What the defender's own attack must pass to contest the attacker's.
    const CONTESTING: [Self; 8] = [
        Self::Hittable,
        Self::ChainId,
        Self::NoChainId,
        Self::FirstTouch,
        Self::HitFlag,
        Self::HitBy,
        Self::Reversible,
        Self::Boxes,
    ];
}

/// How an attack fares against the defender's own, when both would land on the same tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Uncontested,
    Wins,
    Trades,
    Reversed,
    Outranked,
    /// A tie in which the priority types let it miss.
    Yields,
    /// Two reversals, of which the one tested second lands.
    Second,
    /// Two throws, of which one lands by chance.
    Toss,
}

/// One attack against one defender, on one tick.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub world: &'a World,
    /// For a projectile, its owner.
    pub attacker: &'a Actor,
    pub projectile: Option<&'a Projectile>,
    pub defender: &'a Actor,
}

pub(super) const NO_CHAIN_IDS: [Slot; 8] = [
    Slot::NoChainId1,
    Slot::NoChainId2,
    Slot::NoChainId3,
    Slot::NoChainId4,
    Slot::NoChainId5,
    Slot::NoChainId6,
    Slot::NoChainId7,
    Slot::NoChainId8,
];

impl<'a> Attempt<'a> {
    pub fn attack(&self) -> &'a Attack {
        self.projectile.map_or(&self.attacker.attack, |projectile| &projectile.attack)
    }

    pub fn passes_all(&self) -> bool {
        Rule::ALL.into_iter().all(|rule| self.check(rule) != Some(false))
    }

    /// `None` when the rule does not apply to this attack.
    pub fn check(&self, rule: Rule) -> Option<bool> {
        let (attack, defender) = (self.attack(), self.defender);
        let reversal = attack.is_reversal();
        Some(match rule {
            Rule::MoveType if self.projectile.is_some() || reversal => return None,
            Rule::MoveType => attack.armed,
            // A ReversalDef replaces the HitDef, so the two are never held together.
            Rule::NoReversal if reversal => return None,
            Rule::NoReversal => true,
            Rule::Hittable => defender.unhittable <= 0 && !defender.standby && !self.is_shielded(),
            Rule::Active => (attack.is_live() || reversal) && !attack.spent && self.projectile.is_none_or(is_ready),
            Rule::Team => attack.affects(defender.team),
            Rule::ChainId => {
                let wanted = attack.values.int(Slot::ChainId);
                wanted < 0 || defender.received.last.id == wanted
            }
            Rule::NoChainId => self.barring_id().is_none(),
            Rule::FirstTouch if self.projectile.is_some() => return None,
            Rule::FirstTouch => !(attack.has_hit(defender.id) || reversal && defender.attack.has_hit(self.attacker.id)),
            // The stage has no depth, so everyone is at z = 0.
            Rule::Depth => true,
            Rule::Boxes => self.boxes_touch(),
            Rule::Juggle => self.juggle().is_none_or(|(cost, points)| cost <= points),
            Rule::HitFlag | Rule::Stance | Rule::HitBy if reversal => return None,
            Rule::HitFlag => self.hit_flag_fault().is_none(),
            Rule::Stance => true,
            Rule::HitBy => defender.protection_from(self.tested_attr(), Some(self.source())).is_none(),
            Rule::Reversible if !reversal => return None,
            Rule::Reversible => self.can_reverse(),
        })
    }

    pub(super) fn source(&self) -> (usize, i32) {
        (self.attacker.side, self.attacker.id)
    }

    /// The scenario keeps the defender from being hit.
    pub(super) fn is_shielded(&self) -> bool {
        self.world.scenario.unhittable && self.defender.is_root() && self.defender.side == DEFENDER
    }

    /// The `nochainid` that matches the hit that the defender is still suffering from this attacker.
    pub(super) fn barring_id(&self) -> Option<i32> {
        let received = &self.defender.received;
        let recent = received.holders.last().is_some_and(|last| last.0 == self.attacker.id);
        let applies = (recent || received.last.shake_time > 0) && received.last.by == self.attacker.id;
        let id = received.last.id;
        (applies && id >= 0 && NO_CHAIN_IDS.iter().any(|slot| self.attack().values.get(*slot) == f64::from(id)))
            .then_some(id)
    }

    /// The kind of the defender's boxes that the attack must touch.
    pub(super) fn wanted_boxes(&self) -> Option<BoxKind> {
        BoxKind::numbered(self.attack().values.int(Slot::ClsnCheck))
    }

    fn boxes_touch(&self) -> bool {
        let (world, defender) = (self.world, self.defender);
        let Some(kind) = self.wanted_boxes() else { return false };
        let required = BoxKind::numbered(self.attack().values.int(Slot::ClsnRequire));
        let touching = match self.projectile {
            None => world.touches(self.attacker, [BoxKind::Attack, kind], defender),
            Some(projectile) => world.touches_projectile(defender, [kind, BoxKind::Attack], projectile),
        };
        touching && required.is_none_or(|required| !world.boxes(defender, required).is_empty())
    }

    /// The cost and the points left, unless this attack is exempt.
    pub(super) fn juggle(&self) -> Option<(i32, i32)> {
        let (attacker, defender) = (self.attacker, self.defender);
        let tested = if attacker.program.is_ikemen() {
            defender.received.stun == Stun::Falling
        } else {
            self.projectile.is_some() || attacker.targets.contains(&defender.id)
        };
        let cost = self.projectile.map_or(attacker.juggle_cost, |_| self.attack().values.int(Slot::AirJuggle));
        let points = defender.received.juggle_points(attacker.id).unwrap_or_else(|| attacker.juggle_budget());
        (tested && !attacker.flags.has(Flags::NO_JUGGLE_CHECK)).then_some((cost, points))
    }

    /// What about the defender the `hitflag` rules out.
    pub(super) fn hit_flag_fault(&self) -> Option<&'static str> {
        let (flags, stun) = (self.attack().values.flags(Slot::HitFlag), self.defender.received.stun);
        let (needed, stance) = match self.defender.state.stance {
            Stance::Standing => (HitFlags::HIGH, "standing, which needs H or M"),
            Stance::Crouching => (HitFlags::LOW, "crouching, which needs L or M"),
            Stance::Airborne => (HitFlags::AIR, "in the air, which needs A"),
            Stance::Lying => (HitFlags::DOWN, "lying down, which needs D"),
        };
        let stunned = stun >= Stun::Stunned;
        let hits_falling = flags.has(HitFlags::FALLING) && !self.attacker.flags.has(Flags::NO_FALL_HIT_FLAG);
        let faults = [
            (!flags.has(needed), stance),
            (stun == Stun::Falling && !hits_falling, "falling, which needs F"),
            (flags.has(HitFlags::NOT_IN_STUN) && stunned, "in stun, which - rules out"),
            (
                flags.has(HitFlags::ONLY_IN_STUN) && (!stunned || self.defender.state.is_guard()),
                "not in hit stun, which + needs",
            ),
        ];
        faults.into_iter().find(|(applies, _)| *applies).map(|(_, fault)| fault)
    }

    /// M.U.G.E.N tests invulnerability against the attacker's real stance, and not the written one.
    pub(super) fn tested_attr(&self) -> HitAttr {
        let written = self.attack().attr;
        if self.projectile.is_some() || self.attacker.program.is_ikemen() {
            return written;
        }
        HitAttr(written.0 & HitAttr::CLASSES | self.attacker.state.stance.attr())
    }

    fn can_reverse(&self) -> bool {
        let (values, caught) = (&self.attack().values, &self.defender.attack);
        let flags = |slot| values.is_written(slot).then(|| values.flags(slot));
        let unguardable = self.defender.flags.has(Flags::UNGUARDABLE);
        caught.is_live()
            && caught.armed
            && caught.attr.matches(self.attack().reverses)
            && !caught.values.flag(Slot::IgnoreReversalDef)
            && caught.has_guard_flags(unguardable, flags(Slot::ReversalGuardFlag), flags(Slot::ReversalGuardFlagNot))
    }

    pub fn contest(&self) -> Contest {
        const HIT: i32 = 0;
        const DODGE: i32 = 2;
        let (attacker, defender) = (self.attacker, self.defender);
        let (mine, theirs) = (self.attack(), &defender.attack);
        let threatens = theirs.is_reversal() || theirs.is_live() && defender.state.stance != Stance::Lying;
        let settled = mine.clashed && defender.targets.contains(&attacker.id) || mine.has_hit(defender.id);
        let counter = Attempt { attacker: defender, defender: attacker, ..*self };
        let lands = || Rule::CONTESTING.into_iter().all(|rule| counter.check(rule) != Some(false));
        if self.projectile.is_some() || !theirs.armed || !threatens || settled || !lands() {
            return Contest::Uncontested;
        }
        let [levels, types] =
            [Slot::PriorityLevel, Slot::PriorityType].map(|slot| [mine, theirs].map(|a| a.values.int(slot)));
        let both_grab = theirs.values.int(Slot::AttackerUnhittableTime) > 0 && mine.values.flag(Slot::HitOnce);
        match (mine.is_reversal(), theirs.is_reversal()) {
            (true, true) => Contest::Second,
            (true, false) => Contest::Wins,
            (false, true) => Contest::Reversed,
            _ if levels[0] > levels[1] => Contest::Wins,
            _ if levels[0] < levels[1] => Contest::Outranked,
            _ if types[0] != HIT || types[1] == DODGE => Contest::Yields,
            _ if types[1] != HIT => Contest::Wins,
            _ if both_grab => Contest::Toss,
            _ => Contest::Trades,
        }
    }
}

fn is_ready(projectile: &Projectile) -> bool {
    projectile.hits > 0 && (projectile.hit_pause <= 0 || projectile.touched) && projectile.missing <= 0
}

impl World {
    /// `kinds` are the actor's boxes and the projectile's.
    pub(crate) fn touches_projectile(&self, actor: &Actor, mut kinds: [BoxKind; 2], projectile: &Projectile) -> bool {
        if actor.flags.has(Flags::PROJECTILE_COLLISION) {
            kinds = [BoxKind::Hurt; 2];
        }
        let boxes = self.projectile_boxes(projectile, kinds[1]);
        !actor.standby && !boxes.is_empty() && self.any_boxes(actor, kinds[0], &|own| boxes.overlaps(own))
    }
}
