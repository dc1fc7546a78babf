//! Triggers about attacks, given and taken.

use super::{Table, Trigger::*, place, targets};
use crate::{
    compile::{Arguments, Probe, Value},
    format::{HitAttr, Slot},
    sim::{MoveType, Outcome, Physics, Projectile, Scope},
};

/// What M.U.G.E.N gives for a bounce that keeps its speed.
const UNSET_SPEED: f32 = -32760.0;

fn projectiles<'a>(scope: &'a Scope, id: i32) -> impl Iterator<Item = &'a Projectile> {
    let live = scope.world.projectiles.iter().filter(|shot| shot.owner == scope.actor.id && shot.ending.is_none());
    live.filter(move |projectile| id < 0 || projectile.id == id)
}

fn projectile(scope: &Scope, [id, index, _]: Arguments, read: fn(&Scope, &Projectile) -> Value) -> Value {
    place(index).and_then(|index| projectiles(scope, id.int()).nth(index)).map(|found| read(scope, found)).into()
}

/// The ticks since the last projectile contact, if that had this id and one of these outcomes.
fn projectile_time(scope: &Scope, [id, ..]: Arguments, outcomes: &[Outcome]) -> Value {
    let last = scope.actor.dealt.projectile.filter(|last| outcomes.contains(&last.0));
    last.filter(|last| id.int() <= 0 || last.1 == id.int()).map_or(-1, |last| last.2).into()
}

fn written(scope: &Scope, slot: Slot) -> Value {
    scope.actor.attack.at.map_or(0, |_| scope.actor.attack.values.int(slot)).into()
}

fn written_speed(scope: &Scope, slot: Slot) -> Value {
    scope.length(scope.actor.attack.at.map_or(0.0, |_| scope.actor.attack.values.get(slot) as f32))
}

fn written_flags(scope: &Scope, slot: Slot, bits: u16) -> bool {
    scope.actor.attack.at.is_some() && scope.actor.attack.values.flags(slot).has(bits)
}

pub const TABLE: Table = &[
    ("movecontact", Probe(Probe::MoveContact)),
    ("movehit", Read(|s| s.actor.dealt.ticks_since(Outcome::Hit).into())),
    ("moveguarded", Read(|s| s.actor.dealt.ticks_since(Outcome::Guarded).into())),
    ("movereversed", Read(|s| s.actor.dealt.ticks_since(Outcome::Reversed).into())),
    ("movecountered", Read(|s| (i32::from(s.actor.dealt.countered) * s.actor.dealt.time.saturating_abs()).into())),
    ("hitcount", Read(|s| s.actor.dealt.hits.into())),
    ("guardcount", Read(|s| s.actor.dealt.guards.into())),
    ("uniqhitcount", Read(|s| s.actor.dealt.unique_hits.into())),
    ("hitpausetime", Read(|s| s.actor.hit_pause.into())),
    ("combocount", Read(|s| s.world.actors[1 - s.actor.side].received.combo_hits.into())),
    (
        "hitdefattr",
        Is(|s, is| s.actor.state.move_type == MoveType::Attacking && s.actor.attack.attr.matches(HitAttr(is.bits))),
    ),
    ("reversaldefattr", Is(|s, is| s.actor.attack.reverses.matches(HitAttr(is.bits)))),
    ("hitbyattr", Is(|s, is| s.actor.unhittable <= 0 && s.actor.protection_from(HitAttr(is.bits), None).is_none())),
    ("numtarget", ReadWith(|s, [id, ..]| targets(s, id).count().into())),
    (
        "jugglepoints",
        ReadWith(|s, [id, ..]| {
            let left = s.world.actor(id.int()).and_then(|target| target.received.juggle_points(s.actor.id));
            left.unwrap_or(s.actor.juggle_budget()).into()
        }),
    ),
    ("movehitvar frame", Read(|s| s.actor.dealt.this_tick.into())),
    ("movehitvar overridden", Read(|s| s.actor.dealt.overridden.into())),
    ("movehitvar playerid, movehitvar id", Read(|s| s.actor.dealt.victim.map_or(0, |victim| victim.0).into())),
    ("movehitvar playerno", Read(|s| (s.actor.dealt.victim.map_or(0, |victim| victim.1) + 1).into())),
    ("movehitvar power", Read(|s| s.actor.dealt.power.into())),
    ("movehitvar cornerpush, movehitvar cornerpush.veloff", Read(|s| s.actor.dealt.corner_push.into())),
    ("movehitvar uniqhit", Read(|s| s.actor.attack.earlier_victims.into())),
    ("hitdefvar guardflag", Is(|s, is| written_flags(s, Slot::GuardFlag, is.bits))),
    ("hitdefvar hitflag", Is(|s, is| written_flags(s, Slot::HitFlag, is.bits))),
    ("hitdefvar id", Read(|s| written(s, Slot::Id))),
    ("hitdefvar hitdamage", Read(|s| written(s, Slot::Damage))),
    ("hitdefvar guarddamage", Read(|s| written(s, Slot::GuardDamage))),
    ("hitdefvar p1stateno", Read(|s| written(s, Slot::P1StateNo))),
    ("hitdefvar p2stateno", Read(|s| written(s, Slot::P2StateNo))),
    ("hitdefvar priority", Read(|s| written(s, Slot::PriorityLevel))),
    ("hitdefvar pausetime", Read(|s| written(s, Slot::PauseTime))),
    ("hitdefvar shaketime", Read(|s| written(s, Slot::ShakeTime))),
    ("hitdefvar guard.pausetime", Read(|s| written(s, Slot::GuardPauseTime))),
    ("hitdefvar guard.shaketime", Read(|s| written(s, Slot::GuardShakeTime))),
    ("hitdefvar ground.velocity.x", Read(|s| written_speed(s, Slot::GroundVelocityX))),
    ("hitdefvar ground.velocity.y", Read(|s| written_speed(s, Slot::GroundVelocityY))),
    ("hitdefvar air.velocity.x", Read(|s| written_speed(s, Slot::AirVelocityX))),
    ("hitdefvar air.velocity.y", Read(|s| written_speed(s, Slot::AirVelocityY))),
    ("hitdefvar guard.velocity.x", Read(|s| written_speed(s, Slot::GuardVelocityX))),
    ("numproj", Read(|s| projectiles(s, -1).count().into())),
    ("numprojid", ReadWith(|s, [id, ..]| projectiles(s, id.int().max(0)).count().into())),
    ("projhittime", ReadWith(|s, id| projectile_time(s, id, &[Outcome::Hit]))),
    ("projguardedtime", ReadWith(|s, id| projectile_time(s, id, &[Outcome::Guarded]))),
    ("projcontacttime", ReadWith(|s, id| projectile_time(s, id, &[Outcome::Hit, Outcome::Guarded]))),
    ("projcanceltime", ReadWith(|s, id| projectile_time(s, id, &[Outcome::Reversed]))),
    ("projvar projid", ReadWith(|s, which| projectile(s, which, |_, p| p.id.into()))),
    ("projvar projhits", ReadWith(|s, which| projectile(s, which, |_, p| p.hits.into()))),
    ("projvar time", ReadWith(|s, which| projectile(s, which, |_, p| p.time.into()))),
    ("projvar facing", ReadWith(|s, which| projectile(s, which, |_, p| p.facing.into()))),
    ("projvar projremovetime", ReadWith(|s, which| projectile(s, which, |_, p| p.time_left.into()))),
    ("projvar projpriority", ReadWith(|s, which| projectile(s, which, |_, p| p.priority.into()))),
    (
        "projvar anim, projvar projanim",
        ReadWith(|s, which| projectile(s, which, |_, p| p.animation.as_ref().map(|a| a.action).into())),
    ),
    ("projvar animelem", ReadWith(|s, which| projectile(s, which, |_, p| (p.shown + 1).into()))),
    ("projvar pos x", ReadWith(|s, which| projectile(s, which, |s, p| s.on_screen(p.axis()[0] - s.world.camera.x)))),
    ("projvar pos y", ReadWith(|s, which| projectile(s, which, |s, p| s.on_screen(p.axis()[1])))),
    ("projvar vel x", ReadWith(|s, which| projectile(s, which, |s, p| s.on_screen(p.velocity[0] * p.scale)))),
    ("projvar vel y", ReadWith(|s, which| projectile(s, which, |s, p| s.on_screen(p.velocity[1] * p.scale)))),
    ("inguarddist", Read(|s| s.actor.in_guard_distance.into())),
    ("hitover", Read(|s| (s.actor.received.last.hit_time < 0).into())),
    ("hitshakeover", Read(|s| (s.actor.received.last.shake_time <= 0).into())),
    ("hitoverridden", Read(|s| s.actor.received.override_slot.is_some().into())),
    ("hitfall, gethitvar fall", Read(|s| s.actor.received.falling.into())),
    ("hitvel x", Read(|s| s.length(s.actor.received.last.velocity[0] * s.actor.facing))),
    ("hitvel y, gethitvar yvel", Read(|s| s.length(s.actor.received.last.velocity[1]))),
    ("receivedhits", Read(|s| s.actor.received.combo_hits.into())),
    ("receiveddamage", Read(|s| s.actor.received.combo_damage.into())),
    (
        "canrecover",
        Read(|s| {
            let received = &s.actor.received;
            (received.last.fall_recover && received.fall_time >= received.last.fall_recover_time).into()
        }),
    ),
    ("gethitvar xvel", Read(|s| s.length(s.actor.received.last.velocity[0]))),
    ("gethitvar ground.velocity.x", Read(|s| s.length(s.actor.received.last.velocities[0][0]))),
    ("gethitvar ground.velocity.y", Read(|s| s.length(s.actor.received.last.velocities[0][1]))),
    ("gethitvar air.velocity.x", Read(|s| s.length(s.actor.received.last.velocities[1][0]))),
    ("gethitvar air.velocity.y", Read(|s| s.length(s.actor.received.last.velocities[1][1]))),
    ("gethitvar down.velocity.x", Read(|s| s.length(s.actor.received.last.velocities[2][0]))),
    ("gethitvar down.velocity.y", Read(|s| s.length(s.actor.received.last.velocities[2][1]))),
    ("gethitvar guard.velocity.x", Read(|s| s.length(s.actor.received.last.velocities[3][0]))),
    ("gethitvar guard.velocity.y", Read(|s| s.length(s.actor.received.last.velocities[3][1]))),
    ("gethitvar airguard.velocity.x", Read(|s| s.length(s.actor.received.last.velocities[4][0]))),
    ("gethitvar airguard.velocity.y", Read(|s| s.length(s.actor.received.last.velocities[4][1]))),
    ("gethitvar dizzypoints, gethitvar guardpoints, gethitvar redlife, gethitvar score", Fixed(Value::Int(0))),
    ("gethitvar xveladd", Read(|s| s.length(s.actor.received.last.knockout_boost[0]))),
    ("gethitvar yveladd", Read(|s| s.length(s.actor.received.last.knockout_boost[1]))),
    ("gethitvar xaccel", Read(|s| s.length(s.actor.received.last.acceleration[0]))),
    ("gethitvar yaccel", Read(|s| s.length(s.actor.received.last.acceleration[1]))),
    ("gethitvar xoff", Read(|s| s.length(s.actor.received.snap[0]))),
    ("gethitvar yoff", Read(|s| s.length(s.actor.received.snap[1]))),
    ("gethitvar type", Read(|s| s.actor.received.last.kind.into())),
    ("gethitvar groundtype", Read(|s| s.actor.received.last.kinds[0].into())),
    ("gethitvar airtype", Read(|s| s.actor.received.last.kinds[1].into())),
    ("gethitvar animtype", Read(|s| s.actor.received.last.reaction.into())),
    ("gethitvar ground.animtype", Read(|s| s.actor.received.last.reactions[0].into())),
    ("gethitvar air.animtype", Read(|s| s.actor.received.last.reactions[1].into())),
    ("gethitvar fall.animtype", Read(|s| s.actor.received.last.reactions[2].into())),
    ("gethitvar damage", Read(|s| s.actor.received.damage.into())),
    ("gethitvar hitdamage", Read(|s| s.actor.received.written_damage[0].into())),
    ("gethitvar guarddamage", Read(|s| s.actor.received.written_damage[1].into())),
    ("gethitvar power, gethitvar hitpower, gethitvar guardpower", Read(|s| s.actor.received.power.into())),
    ("gethitvar kill", Read(|s| s.actor.received.kills.into())),
    ("gethitvar hitcount", Read(|s| s.actor.received.hits.into())),
    ("gethitvar guardcount", Read(|s| s.actor.received.guards.into())),
    ("gethitvar fallcount", Read(|s| s.actor.received.falls.into())),
    ("gethitvar hitshaketime", Read(|s| s.actor.received.last.shake_time.into())),
    ("gethitvar hittime", Read(|s| s.actor.received.last.hit_time.into())),
    ("gethitvar slidetime", Read(|s| s.actor.received.last.slide_time.into())),
    ("gethitvar ctrltime", Read(|s| s.actor.received.last.ctrl_time.into())),
    ("gethitvar recovertime, gethitvar down.recovertime", Read(|s| s.actor.received.lie_down_time.into())),
    ("gethitvar down.recover", Read(|s| s.actor.received.last.down_recover.into())),
    ("gethitvar chainid, gethitvar hitid", Read(|s| s.actor.received.last.id.max(0).into())),
    ("gethitvar guarded", Read(|s| s.actor.received.last.guarded.into())),
    ("gethitvar isbound", Read(|s| s.actor.is_held().into())),
    ("gethitvar frame", Read(|s| s.actor.received.this_tick.into())),
    ("gethitvar priority", Read(|s| s.actor.received.last.priority.into())),
    ("gethitvar facing", Read(|s| s.actor.received.last.facing.into())),
    ("gethitvar keepstate", Read(|s| s.actor.received.last.keeps_state.into())),
    ("gethitvar playerid, gethitvar id", Read(|s| s.actor.received.last.by.into())),
    (
        "gethitvar playerno, gethitvar teamside",
        Read(|s| s.actor.received.last.side.map_or(-1, |side| side as i32 + 1).into()),
    ),
    ("gethitvar projid", Read(|s| s.actor.received.last.projectile.unwrap_or(-1).into())),
    ("gethitvar attr", Is(|s, is| s.actor.received.last.attr.matches(HitAttr(is.bits)))),
    ("gethitvar guardflag", Is(|s, is| s.actor.received.last.guard_flags.has(is.bits))),
    ("gethitvar stand.friction", Read(|s| s.actor.friction(Physics::Standing).into())),
    ("gethitvar crouch.friction", Read(|s| s.actor.friction(Physics::Crouching).into())),
    ("gethitvar fall.damage", Read(|s| s.actor.received.last.fall_damage.into())),
    ("gethitvar fall.kill", Read(|s| s.actor.received.last.fall_kills.into())),
    ("gethitvar fall.xvel", Read(|s| s.actor.received.last.bounce_x.map_or(UNSET_SPEED.into(), |x| s.length(x)))),
    ("gethitvar fall.yvel", Read(|s| s.length(s.actor.received.last.bounce_y))),
    ("gethitvar fall.time", Read(|s| s.actor.received.fall_time.into())),
    ("gethitvar fall.recover", Read(|s| s.actor.received.last.fall_recover.into())),
    ("gethitvar fall.recovertime", Read(|s| s.actor.received.last.fall_recover_time.into())),
    ("gethitvar fall.envshake.time", Read(|s| (s.actor.received.last.fall_shake[0] as i32).into())),
    ("gethitvar fall.envshake.ampl", Read(|s| s.length(s.actor.received.last.fall_shake[1]).int().into())),
    ("gethitvar fall.envshake.freq", Read(|s| s.actor.received.last.fall_shake[2].into())),
    ("gethitvar fall.envshake.phase", Read(|s| s.actor.received.last.fall_shake[3].into())),
    (
        "hitvel z, projvar pos z, projvar vel z, gethitvar zvel, gethitvar zoff, gethitvar zaccel",
        Fixed(Value::Float(0.0)),
    ),
];
