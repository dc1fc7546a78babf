//! The constants that the engine knows, with their defaults.

use super::{Name, Value};
use crate::format::Character;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Count,
    Ratio,
    /// Its default is for a 320-wide screen, and it is converted when read across coordinate spaces.
    Length,
}

macro_rules! constants {
    ($($variant:ident $name:literal $unit:ident $default:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Constant {
            $($variant),+
        }

        const TABLE: &[(Constant, &str, Unit, f32)] = &[$((Constant::$variant, $name, Unit::$unit, $default)),+];
    };
}

// The sizes come first, because each helper has its own copy of them.
constants! {
    ScaleX "size.xscale" Ratio 1.0;
    ScaleY "size.yscale" Ratio 1.0;
    GroundBack "size.ground.back" Length 16.0;
    GroundFront "size.ground.front" Length 16.0;
    AirBack "size.air.back" Length 12.0;
    AirFront "size.air.front" Length 12.0;
    Height "size.height" Length 60.0;
    HeadX "size.head.pos.x" Length -5.0;
    HeadY "size.head.pos.y" Length -90.0;
    MidX "size.mid.pos.x" Length -5.0;
    MidY "size.mid.pos.y" Length -60.0;
    Weight "size.weight" Count 100.0;
    PushFactor "size.pushfactor" Ratio 1.0;
    ProjectileScales "size.proj.doscale" Count 0.0;
    AttackDistance "size.attack.dist" Length 160.0;
    ProjectileDistance "size.proj.attack.dist" Length 90.0;
    ShadowOffset "size.shadowoffset" Length 0.0;
    DrawX "size.draw.offset.x" Length 0.0;
    DrawY "size.draw.offset.y" Length 0.0;
    Life "data.life" Count 1000.0;
    Power "data.power" Count 3000.0;
    Attack "data.attack" Count 100.0;
    Defence "data.defence" Count 100.0;
    FallDefenceUp "data.fall.defence_up" Count 50.0;
    FallDefenceMul "data.fall.defence_mul" Ratio 0.0;
    LieDownTime "data.liedown.time" Count 60.0;
    AirJuggle "data.airjuggle" Count 15.0;
    Spark "data.sparkno" Count 2.0;
    GuardSpark "data.guard.sparkno" Count 40.0;
    KoEcho "data.ko.echo" Count 0.0;
    IntPersist "data.intpersistindex" Count 60.0;
    FloatPersist "data.floatpersistindex" Count 40.0;
    WalkForward "velocity.walk.fwd.x" Length 0.0;
    WalkBack "velocity.walk.back.x" Length 0.0;
    RunForwardX "velocity.run.fwd.x" Length 0.0;
    RunForwardY "velocity.run.fwd.y" Length 0.0;
    RunBackX "velocity.run.back.x" Length 0.0;
    RunBackY "velocity.run.back.y" Length 0.0;
    JumpY "velocity.jump.y" Length 0.0;
    JumpNeutral "velocity.jump.neu.x" Length 0.0;
    JumpBack "velocity.jump.back.x" Length 0.0;
    JumpForward "velocity.jump.fwd.x" Length 0.0;
    RunJumpY "velocity.runjump.y" Length 0.0;
    RunJumpBackX "velocity.runjump.back.x" Length 0.0;
    RunJumpBackY "velocity.runjump.back.y" Length 0.0;
    RunJumpForward "velocity.runjump.fwd.x" Length 0.0;
    AirJumpY "velocity.airjump.y" Length 0.0;
    AirJumpNeutral "velocity.airjump.neu.x" Length 0.0;
    AirJumpBack "velocity.airjump.back.x" Length 0.0;
    AirJumpForward "velocity.airjump.fwd.x" Length 0.0;
    GroundRecoverX "velocity.air.gethit.groundrecover.x" Length -0.15;
    GroundRecoverY "velocity.air.gethit.groundrecover.y" Length -3.5;
    AirRecoverMulX "velocity.air.gethit.airrecover.mul.x" Ratio 0.5;
    AirRecoverMulY "velocity.air.gethit.airrecover.mul.y" Ratio 0.2;
    AirRecoverAddX "velocity.air.gethit.airrecover.add.x" Length 0.0;
    AirRecoverAddY "velocity.air.gethit.airrecover.add.y" Length -4.5;
    AirRecoverBack "velocity.air.gethit.airrecover.back" Length -1.0;
    AirRecoverForward "velocity.air.gethit.airrecover.fwd" Length 0.0;
    AirRecoverUp "velocity.air.gethit.airrecover.up" Length -2.0;
    AirRecoverDown "velocity.air.gethit.airrecover.down" Length 1.5;
    AirKoAddX "velocity.air.gethit.ko.add.x" Length -2.5;
    AirKoAddY "velocity.air.gethit.ko.add.y" Length -2.0;
    AirKoMinY "velocity.air.gethit.ko.ymin" Length -3.0;
    GroundKoMulX "velocity.ground.gethit.ko.xmul" Ratio 0.66;
    GroundKoAddX "velocity.ground.gethit.ko.add.x" Length -2.5;
    GroundKoAddY "velocity.ground.gethit.ko.add.y" Length -2.0;
    GroundKoMinY "velocity.ground.gethit.ko.ymin" Length -6.0;
    AirJumps "movement.airjump.num" Count 0.0;
    AirJumpHeight "movement.airjump.height" Length 0.0;
    Gravity "movement.yaccel" Length 0.44;
    StandFriction "movement.stand.friction" Ratio 0.85;
    CrouchFriction "movement.crouch.friction" Ratio 0.82;
    StandThreshold "movement.stand.friction.threshold" Length 2.0;
    CrouchThreshold "movement.crouch.friction.threshold" Length 0.0;
    FallGroundLevel "movement.air.gethit.groundlevel" Length 25.0;
    GroundRecoverThreshold "movement.air.gethit.groundrecover.ground.threshold" Length -20.0;
    GroundRecoverLevel "movement.air.gethit.groundrecover.groundlevel" Length 10.0;
    AirRecoverThreshold "movement.air.gethit.airrecover.threshold" Length -1.0;
    AirRecoverGravity "movement.air.gethit.airrecover.yaccel" Length 0.35;
    TripGroundLevel "movement.air.gethit.trip.groundlevel" Length 15.0;
    BounceX "movement.down.bounce.offset.x" Length 0.0;
    BounceY "movement.down.bounce.offset.y" Length 20.0;
    BounceGravity "movement.down.bounce.yaccel" Length 0.4;
    BounceGroundLevel "movement.down.bounce.groundlevel" Length 12.0;
    DownHitX "movement.down.gethit.offset.x" Length 0.0;
    DownHitY "movement.down.gethit.offset.y" Length 15.0;
    DownThreshold "movement.down.friction.threshold" Length 0.05;
    SuperDefence "super.targetdefencemul" Ratio 1.5;
    PauseInput "input.pauseonhitpause" Ratio 1.0;
}

/// Constants whose key in the file is not their name: the key, and which of its values.
const WRITTEN_AS: [(Constant, &str, usize); 7] = [
    (Constant::JumpY, "velocity.jump.neu", 1),
    (Constant::RunJumpY, "velocity.runjump.fwd", 1),
    (Constant::AirJumpY, "velocity.airjump.neu", 1),
    (Constant::AttackDistance, "size.attack.dist.width", 0),
    (Constant::ProjectileDistance, "size.proj.attack.dist.width", 0),
    (Constant::SuperDefence, "constants.super.targetdefencemul", 0),
    (Constant::PauseInput, "constants.input.pauseonhitpause", 0),
];

/// Constants that default to an earlier one.
const INHERITED: [(Constant, Constant); 8] = [
    (Constant::RunJumpY, Constant::JumpY),
    (Constant::RunJumpBackX, Constant::JumpBack),
    (Constant::RunJumpBackY, Constant::JumpY),
    (Constant::RunJumpForward, Constant::JumpForward),
    (Constant::AirJumpY, Constant::JumpY),
    (Constant::AirJumpNeutral, Constant::JumpNeutral),
    (Constant::AirJumpBack, Constant::JumpBack),
    (Constant::AirJumpForward, Constant::JumpForward),
];

impl Constant {
    /// How many constants, from the first, a helper can change.
    pub const SIZES: usize = Self::AttackDistance as usize;

    pub fn named(name: &str) -> Option<Self> {
        TABLE.iter().find(|row| row.1.eq_ignore_ascii_case(name)).map(|row| row.0)
    }

    /// As `Const` gives it, where `ratio` converts lengths to the reader's units.
    pub fn value(self, number: f32, ratio: f32) -> Value {
        match TABLE[self as usize].2 {
            Unit::Count => Value::Int(number as i32),
            Unit::Ratio => number.into(),
            Unit::Length => (number * ratio).into(),
        }
    }
}

/// A `Const` name's value in the files. A last part of `x`, `y` or `z` picks among a key's values.
fn written(character: &Character, name: &str) -> Option<f32> {
    let component = || {
        let (key, axis) = name.rsplit_once('.')?;
        character.constants.get(key, ["x", "y", "z"].iter().position(|known| *known == axis)?)
    };
    character.constants.get(name, 0).or_else(component).map(|number| number as f32)
}

/// The names that Ikemen GO gives to the common states, after `State`.
const STATE_NAMES: &str = "stand=0 standtocrouch=10 crouching=11 crouchtostand=12 walk=20 jumpstart=40 airjumpstart=45 \
    jumpup=50 jumpdown=51 jumpland=52 runforward=100 hopbackwards=105 hopbackwards_land=106 runup=110 rundown=115 \
    guard_start=120 standguard_guarding=130 crouchguard_guarding=131 airguard_guarding=132 guard_end=140 \
    standguardhit_shaking=150 standguardhit_knockedback=151 crouchguardhit_shaking=152 crouchguardhit_knockedback=153 \
    airguardhit_shaking=154 airguardhit_knockedaway=155 lose_timeover=170 drawgame_timeover=175 preintro=190 intro=191 \
    standgethit_shaking=5000 standgethit_knockedback=5001 crouchgethit_shaking=5010 crouchgethit_knockedback=5011 \
    airgethit_shaking=5020 airgethit_knockedaway=5030 airgethit_transition=5035 \
    airgethit_recoveringinairnotfalling=5040 airgethit_falling=5050 trippedgethit_shaking=5070 \
    trippedgethit_knockedaway=5071 downedgethit_shaking=5080 downedgethit_knockedback=5081 \
    downedgethit_hitgroundfromfall=5100 downedgethit_bounceoffground=5101 downedgethit_lyingdown=5110 \
    downedgethit_gettingup=5120 downedgethit_lyingdefeated=5150 airgethit_fallrecoveryongroundstillfalling=5200 \
    airgethit_fallrecoveryonground=5201 airgethit_fallrecoveryinair=5210 continuescreenanimation=5500 \
    initialize=5900 dizzy=6565300 guardbreakhit=6565400 guardbreakrecover=6565401";

/// A constant outside the table, by its name in lower case.
pub(super) fn other(character: &Character, name: &str) -> Option<f32> {
    let of_state = || {
        let name = name.strip_prefix("state")?;
        STATE_NAMES.split(' ').find_map(|entry| entry.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
    };
    written(character, name).or_else(|| written(character, &["constants.", name].concat())).or_else(of_state)
}

pub(super) fn first_maps(character: &Character) -> Vec<(Name, f32)> {
    let read = |key: &String| Some((Name::of(key.strip_prefix("map.")?), character.constants.get(key, 0)? as f32));
    character.constants.entries.keys().filter_map(read).collect()
}

/// Every constant of the table, in its order.
pub(super) fn resolve(character: &Character, coordinate_ratio: f32) -> Vec<f32> {
    let mut values: Vec<f32> = Vec::with_capacity(TABLE.len());
    for &(constant, name, unit, default) in TABLE {
        let alias = WRITTEN_AS.iter().find(|row| row.0 == constant);
        let aliased = alias.and_then(|&(_, key, index)| character.constants.get(key, index));
        let inherited = INHERITED.iter().find(|row| row.0 == constant).map(|row| values[row.1 as usize]);
        let default = if unit == Unit::Length { default * coordinate_ratio } else { default };
        let value = aliased.map(|number| number as f32).or(written(character, name)).or(inherited).unwrap_or(default);
        values.push(if unit == Unit::Count { value.trunc() } else { value });
    }
    values[Constant::FallDefenceMul as usize] = 100.0 / (values[Constant::FallDefenceUp as usize] + 100.0);
    values
}
