//! The table itself. The defaults are Ikemen GO's.

use super::{ANIM_TYPES, CLSN_TYPES, DefaultRule::*, HIT_TYPES, HitKind::*, HitParameter, TEAMS};
use crate::format::HitFlags;

macro_rules! hit_parameters {
    ($($group:literal { $($name:literal: $kind:expr, [$($slot:ident = $rule:expr),*] $help:literal;)* })*) => {
        /// One number of a HitDef.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Slot {
            $($($($slot,)*)*)*
        }

        impl Slot {
            pub const COUNT: usize = [$($($(Slot::$slot,)*)*)*].len();
        }

        pub static HIT_PARAMETERS: &[HitParameter] = &[$($(HitParameter {
            name: $name,
            kind: $kind,
            slots: &[$((Slot::$slot, $rule)),*],
            group: $group,
            help: $help,
        },)*)*];
    };
}

const MAF: f64 = (HitFlags::MID | HitFlags::AIR | HitFlags::FALLING) as f64;

hit_parameters! {
    "What it hits" {
        "attr": Attr, [Attr = Is(0.0)] "The attack's stance and class, which invulnerability and reversals test.";
        "reversal.attr": Mask, [ReversalAttr = Is(0.0)] "The attacks that a ReversalDef catches.";
        "reversal.guardflag": Letters, [ReversalGuardFlag = Unset] "It catches only attacks with one of these guard flags.";
        "reversal.guardflag.not": Letters, [ReversalGuardFlagNot = Unset] "It catches no attack with one of these guard flags.";
        "hitflag": Letters, [HitFlag = Is(MAF)]
            "Who can be hit: H standing, L crouching, M both, A in the air, F falling, D lying, + only in stun, - only out of it.";
        "guardflag": Letters, [GuardFlag = Is(0.0)]
            "How it can be guarded: H standing, L crouching, M both, A in the air. With none, it is unblockable.";
        "affectteam": Word(TEAMS), [AffectTeam = Is(0.0)] "The side that it can hit.";
        "teamside": Int, [TeamSide = Unset] "The side that the attack counts as coming from.";
        "priority": Priority, [PriorityLevel = Is(4.0), PriorityType = Is(0.0)]
            "When two attacks land on one tick the higher level wins, and the type settles a tie.";
        "id": Int, [Id = Is(0.0)] "The number by which targets and chains refer to this hit.";
        "chainid": Int, [ChainId = Is(-1.0)] "It hits only a defender whose last hit had this id. -1 is any.";
        "nochainid": Int, [NoChainId1 = Is(-1.0), NoChainId2 = Is(-1.0), NoChainId3 = Unset, NoChainId4 = Unset,
            NoChainId5 = Unset, NoChainId6 = Unset, NoChainId7 = Unset, NoChainId8 = Unset]
            "It misses a defender whose last hit from this attacker had one of these ids.";
        "hitonce": Flag, [HitOnce = HitOnce] "It stops after touching one defender.";
        "air.juggle": Int, [AirJuggle = Is(0.0)] "Juggle points that it costs, besides the state's own.";
        "guard.dist": Int, [GuardDistance = Unset, GuardDistanceBack = Unset]
            "How near a defender must be to start guarding. Without it, the character's attack.dist applies.";
        "p2clsncheck": Word(CLSN_TYPES), [ClsnCheck = ClsnCheck] "The defender's boxes that it must touch.";
        "p2clsnrequire": Word(CLSN_TYPES), [ClsnRequire = Is(0.0)] "Boxes that the defender must have.";
        "missonoverride": Flag, [MissOnOverride = Unset] "Whether it misses a defender whose HitOverride would take it.";
        "ignorereversaldef": Flag, [IgnoreReversalDef = Is(0.0)] "No ReversalDef can catch it.";
    }
    "Damage and power" {
        "damage": Int, [Damage = Is(0.0), GuardDamage = Is(0.0)] "Life taken on hit and on guard, before attack and defence.";
        "getpower": Int, [GetPower = Power(0), GuardGetPower = Times(Slot::GetPower, 0.5)]
            "Power that the attacker gains on hit and on guard.";
        "givepower": Int, [GivePower = Power(1), GuardGivePower = Times(Slot::GivePower, 0.5)]
            "Power that the defender gains on hit and on guard.";
        "numhits": Int, [NumHits = Is(1.0)] "What it adds to the combo counter.";
        "kill": Flag, [Kill = Is(1.0)] "It can take the last point of life.";
        "guard.kill": Flag, [GuardKill = Is(1.0)] "Its chip damage can take the last point of life.";
    }
    "Pause and stun" {
        "pausetime": Int, [PauseTime = Is(0.0), ShakeTime = Is(0.0)] "Ticks that the attacker and the defender freeze on hit.";
        "guard.pausetime": Int, [GuardPauseTime = Same(Slot::PauseTime), GuardShakeTime = Same(Slot::ShakeTime)]
            "Ticks that the attacker and the defender freeze on guard.";
        "ground.hittime": Int, [GroundHitTime = Is(0.0)] "Ticks of hit stun on the ground.";
        "ground.slidetime": Int, [GroundSlideTime = Is(0.0)] "Ticks that the defender slides before friction starts.";
        "air.hittime": Int, [AirHitTime = Is(20.0)] "Ticks of hit stun in the air.";
        "down.hittime": Int, [DownHitTime = Is(20.0)] "Ticks of hit stun when lying down.";
        "guard.hittime": Int, [GuardHitTime = GuardHitTime] "Ticks of guard stun.";
        "guard.slidetime": Int, [GuardSlideTime = Same(Slot::GuardHitTime)] "Ticks that a guarding defender slides.";
        "guard.ctrltime": Int, [GuardCtrlTime = Same(Slot::GuardSlideTime)] "Ticks until a guarding defender has control.";
        "airguard.ctrltime": Int, [AirGuardCtrlTime = Same(Slot::GuardCtrlTime)]
            "Ticks until a defender who guards in the air has control.";
        "unhittabletime": Int, [AttackerUnhittableTime = Unhittable { after_reversal: false },
            DefenderUnhittableTime = Unhittable { after_reversal: true }]
            "Ticks for which the attacker and the defender cannot be hit afterwards. -1 changes nothing.";
    }
    "Reaction" {
        "animtype": Word(ANIM_TYPES), [AnimType = Is(0.0)] "The defender's animation on the ground.";
        "air.animtype": Word(ANIM_TYPES), [AirAnimType = Same(Slot::AnimType)] "The defender's animation in the air.";
        "fall.animtype": Word(ANIM_TYPES), [FallAnimType = FallAnimType] "The defender's animation when knocked down.";
        "ground.type": Word(HIT_TYPES), [GroundType = Is(1.0)] "Where a grounded defender is struck. Trip sweeps the legs.";
        "air.type": Word(HIT_TYPES), [AirType = Same(Slot::GroundType)] "Where an airborne defender is struck.";
        "p1stateno": Int, [P1StateNo = Is(-1.0)] "The state that the attacker enters on hit. -1 is none.";
        "p2stateno": Int, [P2StateNo = Is(-1.0)] "The state that the defender enters on hit. -1 is the usual one.";
        "p2getp1state": Flag, [P2GetP1State = IfWritten(Slot::P2StateNo)] "That state is the attacker's and not the defender's own.";
        "keepstate": Flag, [KeepState = Is(0.0)] "The defender stays in its state.";
        "p1facing": Int, [P1Facing = Is(0.0)] "-1 turns the attacker round on hit.";
        "p1getp2facing": Int, [P1GetP2Facing = Is(0.0)] "1 faces the attacker the defender's way, and -1 the other way.";
        "p2facing": Int, [P2Facing = Is(0.0)] "1 turns the defender to face the attacker, and -1 away.";
    }
    "Knockback" {
        "ground.velocity": Float, [GroundVelocityX = Is(0.0), GroundVelocityY = Is(0.0)]
            "The speed given to a grounded defender. Negative x is away, and negative y launches.";
        "air.velocity": Float, [AirVelocityX = Is(0.0), AirVelocityY = Is(0.0)] "The speed given to an airborne defender.";
        "down.velocity": Float, [DownVelocityX = Same(Slot::AirVelocityX), DownVelocityY = Same(Slot::AirVelocityY)]
            "The speed given to a lying defender.";
        "guard.velocity": Float, [GuardVelocityX = Same(Slot::GroundVelocityX), GuardVelocityY = Is(0.0)]
            "The speed given to a guarding defender.";
        "airguard.velocity": Float, [AirGuardVelocityX = Times(Slot::AirVelocityX, 1.5),
            AirGuardVelocityY = Times(Slot::AirVelocityY, 0.5)] "The speed given to a defender who guards in the air.";
        "xaccel": Float, [XAccel = Is(0.0)] "The defender's sideways acceleration in the air.";
        "yaccel": Float, [YAccel = Scaled(0.35)] "The defender's gravity.";
        "forcestand": Flag, [ForceStand = IfNonZero(Slot::GroundVelocityY)] "A crouching defender is stood up.";
        "forcecrouch": Flag, [ForceCrouch = Is(0.0)] "A standing defender is made to crouch.";
        "ground.cornerpush.veloff": Float, [GroundCornerPush = CornerPush] "The attacker's recoil from a cornered, grounded defender.";
        "air.cornerpush.veloff": Float, [AirCornerPush = Same(Slot::GroundCornerPush)] "The same, for an airborne defender.";
        "down.cornerpush.veloff": Float, [DownCornerPush = Same(Slot::GroundCornerPush)] "The same, for a lying defender.";
        "guard.cornerpush.veloff": Float, [GuardCornerPush = Same(Slot::GroundCornerPush)] "The same, on guard.";
        "airguard.cornerpush.veloff": Float, [AirGuardCornerPush = Same(Slot::GroundCornerPush)] "The same, on guard in the air.";
        "snap": Float, [SnapX = Unset, SnapY = Unset, SnapZ = Unset, SnapTime = Unset]
            "Moves the defender to this offset from the attacker.";
        "mindist": Float, [MinDistanceX = Same(Slot::SnapX), MinDistanceY = Same(Slot::SnapY)] "Moves a nearer defender out to this offset.";
        "maxdist": Float, [MaxDistanceX = Same(Slot::SnapX), MaxDistanceY = Same(Slot::SnapY)] "Moves a farther defender in to this offset.";
        "stand.friction": Float, [StandFriction = Unset] "The defender's friction while standing in stun.";
        "crouch.friction": Float, [CrouchFriction = Unset] "The defender's friction while crouching in stun.";
    }
    "Knockdown" {
        "fall": Flag, [Fall = Is(0.0)] "It knocks a grounded defender down.";
        "air.fall": Flag, [AirFall = Same(Slot::Fall)] "It knocks an airborne defender down.";
        "forcenofall": Flag, [ForceNoFall = Is(0.0)] "It ends a fall that is under way.";
        "fall.damage": Int, [FallDamage = Is(0.0)] "Life taken on landing.";
        "fall.kill": Flag, [FallKill = Is(1.0)] "The landing can take the last point of life.";
        "fall.xvelocity": Float, [FallVelocityX = Unset] "The sideways speed of the bounce. Without it, the speed is kept.";
        "fall.yvelocity": Float, [FallVelocityY = Scaled(-4.5)] "The upward speed of the bounce. 0 is no bounce.";
        "fall.recover": Flag, [FallRecover = Is(1.0)] "The defender can recover in the air.";
        "fall.recovertime": Int, [FallRecoverTime = Is(4.0)] "Ticks before the defender can recover.";
        "down.bounce": Flag, [DownBounce = Is(0.0)] "A lying defender who is launched bounces once more.";
        "down.recover": Flag, [DownRecover = Is(1.0)] "The defender can get up sooner by pressing buttons.";
        "down.recovertime": Int, [DownRecoverTime = Is(-1.0)] "Ticks spent lying down. -1 is the defender's own time.";
    }
    "Sight and sound" {
        "sparkno": Resource, [] "The spark's animation on hit.";
        "guard.sparkno": Resource, [] "The spark's animation on guard.";
        "sparkxy": Float, [] "Where the spark appears.";
        "sparkangle": Float, [] "The hit spark's rotation.";
        "guard.sparkangle": Float, [] "The guard spark's rotation.";
        "sparkscale": Float, [] "The hit spark's size.";
        "guard.sparkscale": Float, [] "The guard spark's size.";
        "hitsound": Resource, [] "The sound on hit.";
        "guardsound": Resource, [] "The sound on guard.";
        "hitsound.channel": Int, [] "The hit sound's channel.";
        "guardsound.channel": Int, [] "The guard sound's channel.";
        "p1sprpriority": Int, [] "The attacker's drawing order after contact.";
        "sprpriority": Int, [] "An old name for p1sprpriority.";
        "p2sprpriority": Int, [] "The defender's drawing order after contact.";
        "envshake.": Cosmetic, [] "Shakes the screen on hit.";
        "fall.envshake.time": Int, [FallShakeTime = Is(0.0)] "Ticks for which the screen shakes on landing.";
        "fall.envshake.ampl": Int, [FallShakeAmplitude = Is(-4.0)] "How far the screen shakes on landing.";
        "fall.envshake.freq": Float, [FallShakeFrequency = Is(60.0)] "How fast the screen shakes on landing.";
        "fall.envshake.phase": Float, [FallShakePhase = Unset] "Where in its cycle that shake starts.";
        "fall.envshake.": Cosmetic, [] "Shakes the screen on landing.";
        "palfx.": Cosmetic, [] "Tints the defender.";
    }
    "Other systems" {
        "dizzypoints": Int, [] "What it takes from the dizzy gauge.";
        "guardpoints": Int, [] "What it takes from the guard gauge.";
        "redlife": Int, [] "Life that can be regained, on hit and on guard.";
        "score": Float, [] "Points for the attacker and the defender.";
        "attack.depth": Float, [] "Its reach along the z axis.";
        "guard.dist.height": Int, [] "How near in height a defender must be to start guarding.";
        "guard.dist.depth": Int, [] "How near in depth a defender must be to start guarding.";
        "zaccel": Float, [] "The defender's acceleration along the z axis.";
        "fall.zvelocity": Float, [] "The bounce's speed along the z axis.";
        "redirectid": Int, [] "The player who runs this controller.";
    }
}
