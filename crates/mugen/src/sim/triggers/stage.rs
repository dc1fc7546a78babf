//! Triggers about places, the stage and the round.

use super::{Table, Trigger::*};
use crate::{
    compile::{Probe, SCREEN_WIDTH, Value},
    format::Dialect,
    sim::{
        Actor,
        BoxKind::{self, Attack, Hurt, Size},
        CAMERA_TRAVEL, SCREEN_HEIGHT, SCREEN_MARGIN, Scope, Stance,
        world::{PAUSE, SUPER_PAUSE},
    },
};

const FRONT: f32 = 1.0;
const BACK: f32 = -1.0;
const ROUND_TICKS: i32 = 99 * 60;

/// Of two places on the screen, the one in front of the actor or behind it.
fn toward(scope: &Scope, way: f32, [left, right]: [f32; 2]) -> f32 {
    if scope.actor.facing * way > 0.0 { right } else { left }
}

fn room(scope: &Scope, way: f32, walls: [f32; 2]) -> f32 {
    let actor = scope.actor;
    (toward(scope, way, walls) / actor.scale - actor.position[0]) * actor.facing * way
}

fn edge(scope: &Scope, way: f32) -> Value {
    scope.on_screen(toward(scope, way, [scope.world.camera.left(), scope.world.camera.right()]))
}

fn edge_distance(scope: &Scope, way: f32) -> Value {
    scope.length(room(scope, way, scope.world.camera.walls())).int().into()
}

fn edge_body_distance(scope: &Scope, way: f32) -> Value {
    let actor = scope.actor;
    let slack = match actor.state.stance {
        _ if scope.world.dialect_of(actor) == Dialect::Ikemen => 0.0,
        Stance::Airborne => 0.5,
        Stance::Lying => 1.0,
        _ => 0.0,
    };
    let body = actor.edge[usize::from(way < 0.0)];
    scope.length(room(scope, way, scope.world.camera.walls()) - body - slack / actor.scale).int().into()
}

fn stage_distance(scope: &Scope, way: f32) -> Value {
    let corner = CAMERA_TRAVEL + SCREEN_WIDTH / 2.0 - SCREEN_MARGIN;
    scope.length(room(scope, way, [-corner, corner])).int().into()
}

fn p2<'a>(scope: &Scope<'a>) -> &'a Actor {
    &scope.world.actors[scope.world.p2_of(scope.actor)]
}

fn distance(scope: &Scope, to: Option<usize>, axis: usize) -> Value {
    to.map(|to| scope.world.distance(scope.actor, &scope.world.actors[to], scope.caller)[axis]).into()
}

fn body_distance_x(scope: &Scope) -> Value {
    let (actor, other, unit) = (scope.actor, p2(scope), scope.caller.scale);
    let offset = scope.world.offset_to(actor, other, scope.caller)[0];
    let shows_front = (offset * actor.facing >= 0.0) == (actor.facing != other.facing);
    let near_side = if shows_front { other.size_box().right } else { other.size_box().left };
    let own = actor.size_box().right * actor.facing * (actor.scale / unit);
    let gap = (offset - own + near_side * other.facing * (other.scale / unit)) * actor.facing;
    if scope.world.dialect_of(actor) == Dialect::WinMugen { gap.trunc().into() } else { gap.into() }
}

fn body_distance_y(scope: &Scope) -> Value {
    if scope.world.dialect_of(scope.caller) != Dialect::Ikemen {
        return distance(scope, Some(scope.world.p2_of(scope.actor)), 1);
    }
    let size = |actor| scope.world.boxes(actor, BoxKind::Size).iter().next();
    let gap =
        size(scope.actor).zip(size(p2(scope))).map(|(a, b)| (b.top - a.bottom).max(0.0) + (b.bottom - a.top).min(0.0));
    gap.map(|gap| scope.on_screen(gap)).into()
}

/// In the units of the state's owner.
fn screen_size(scope: &Scope, size: f32) -> f32 {
    (size / scope.world.programs[scope.actor.state.owner].scale).round()
}

fn converted(scope: &Scope, [length, ..]: [Value; 3], width: f32) -> Value {
    (screen_size(scope, SCREEN_WIDTH) / width * length.float()).into()
}

fn pause_time(scope: &Scope) -> Value {
    let held = [PAUSE, SUPER_PAUSE].into_iter().filter(|kind| scope.actor.paused || scope.actor.move_time[*kind] == 0);
    held.map(|kind| scope.world.freezes[kind].time).fold(0, i32::max).into()
}

fn boxes_overlap(scope: &Scope, [id, ..]: [Value; 3], kinds: [BoxKind; 2]) -> Value {
    scope.world.actor(id.int()).is_some_and(|other| scope.world.touches(scope.actor, kinds, other)).into()
}

fn has_won(scope: &Scope, side: usize) -> Value {
    (scope.world.actors[side].alive && !scope.world.actors[1 - side].alive).into()
}

pub const TABLE: Table = &[
    ("pos x", Read(|s| (s.length(s.actor.position[0]).float() - s.world.camera.x / s.caller.scale).into())),
    ("pos y", Read(|s| s.length(s.actor.position[1] - s.actor.ground_level))),
    ("vel x", Read(|s| s.length(s.actor.velocity[0]))),
    ("vel y", Read(|s| s.length(s.actor.velocity[1]))),
    ("facing", Read(|s| (s.actor.facing as i32).into())),
    ("screenpos x", Read(|s| s.on_screen(s.actor.axis()[0] - s.world.camera.left()))),
    ("screenpos y", Read(|s| s.on_screen(s.actor.axis()[1] - s.world.camera.top()))),
    ("p2dist x", Read(|s| distance(s, Some(s.world.p2_of(s.actor)), 0))),
    ("p2dist y", Read(|s| distance(s, Some(s.world.p2_of(s.actor)), 1))),
    ("p2bodydist x", Read(body_distance_x)),
    ("p2bodydist y", Read(body_distance_y)),
    ("parentdist x", Read(|s| distance(s, s.world.parent_of(s.actor), 0))),
    ("parentdist y", Read(|s| distance(s, s.world.parent_of(s.actor), 1))),
    ("rootdist x", Read(|s| distance(s, s.actor.helper.map(|_| s.actor.side), 0))),
    ("rootdist y", Read(|s| distance(s, s.actor.helper.map(|_| s.actor.side), 1))),
    ("pos z, vel z, p2dist z, p2bodydist z, parentdist z, rootdist z", Fixed(Value::Float(0.0))),
    ("topbounddist, topboundbodydist, botbounddist, botboundbodydist", Fixed(Value::Float(0.0))),
    ("frontedge", Read(|s| edge(s, FRONT))),
    ("backedge", Read(|s| edge(s, BACK))),
    ("frontedgedist", Read(|s| edge_distance(s, FRONT))),
    ("backedgedist", Read(|s| edge_distance(s, BACK))),
    ("frontedgebodydist", Read(|s| edge_body_distance(s, FRONT))),
    ("backedgebodydist", Read(|s| edge_body_distance(s, BACK))),
    ("stagefrontedgedist, stagefrontedge", Read(|s| stage_distance(s, FRONT))),
    ("stagebackedgedist, stagebackedge", Read(|s| stage_distance(s, BACK))),
    ("leftedge", Read(|s| s.on_screen(s.world.camera.left()))),
    ("rightedge", Read(|s| s.on_screen(s.world.camera.right()))),
    ("topedge", Read(|s| s.on_screen(s.world.camera.top()))),
    ("bottomedge", Read(|s| s.on_screen(s.world.camera.top() + SCREEN_HEIGHT))),
    ("camerapos x", Read(|s| s.on_screen(s.world.camera.x))),
    ("camerapos y", Read(|s| s.on_screen(s.world.camera.y))),
    ("camerazoom", Fixed(Value::Float(1.0))),
    ("gamewidth, screenwidth", Read(|s| screen_size(s, SCREEN_WIDTH).into())),
    ("gameheight, screenheight", Read(|s| screen_size(s, SCREEN_HEIGHT).into())),
    ("const240p", ReadWith(|s, length| converted(s, length, 320.0))),
    ("const480p", ReadWith(|s, length| converted(s, length, 640.0))),
    ("const720p", ReadWith(|s, length| converted(s, length, 1280.0))),
    ("const1080p", ReadWith(|s, length| converted(s, length, 1920.0))),
    ("clsnoverlap clsn1 clsn1", ReadWith(|s, id| boxes_overlap(s, id, [Attack, Attack]))),
    ("clsnoverlap clsn1 clsn2", ReadWith(|s, id| boxes_overlap(s, id, [Attack, Hurt]))),
    ("clsnoverlap clsn1 size", ReadWith(|s, id| boxes_overlap(s, id, [Attack, Size]))),
    ("clsnoverlap clsn2 clsn1", ReadWith(|s, id| boxes_overlap(s, id, [Hurt, Attack]))),
    ("clsnoverlap clsn2 clsn2", ReadWith(|s, id| boxes_overlap(s, id, [Hurt, Hurt]))),
    ("clsnoverlap clsn2 size", ReadWith(|s, id| boxes_overlap(s, id, [Hurt, Size]))),
    ("clsnoverlap size clsn1", ReadWith(|s, id| boxes_overlap(s, id, [Size, Attack]))),
    ("clsnoverlap size clsn2", ReadWith(|s, id| boxes_overlap(s, id, [Size, Hurt]))),
    ("clsnoverlap size size", ReadWith(|s, id| boxes_overlap(s, id, [Size, Size]))),
    ("stagevar info.name, stagevar info.displayname, stagevar info.author, stagevar info.authorname", FixedName(None)),
    ("stagevar camera.boundleft", Read(|s| s.on_screen(-CAMERA_TRAVEL))),
    ("stagevar camera.boundright", Read(|s| s.on_screen(CAMERA_TRAVEL))),
    ("stagevar bound.screenleft, stagevar bound.screenright", Read(|s| s.on_screen(SCREEN_MARGIN))),
    ("stagevar playerinfo.topbound, stagevar playerinfo.botbound, stageconst, numstagebg", Fixed(Value::Int(0))),
    ("roundstate", Probe(Probe::RoundState)),
    ("gametime, fighttime, roundtime, stagetime", Read(|s| s.world.clock.into())),
    ("timeelapsed, timetotal", Read(|s| s.world.fight_ticks.into())),
    ("timeremaining", Read(|s| (ROUND_TICKS - s.world.fight_ticks).max(0).into())),
    ("pausetime", Read(pause_time)),
    ("gamevar pausetime", Read(|s| s.world.freezes[PAUSE].time.into())),
    ("gamevar superpausetime", Read(|s| s.world.freezes[SUPER_PAUSE].time.into())),
    ("win, winko", Read(|s| has_won(s, s.actor.side))),
    ("lose, loseko", Read(|s| has_won(s, 1 - s.actor.side))),
    ("drawgame", Read(|s| (!s.world.attacker().alive && !s.world.defender().alive).into())),
    ("teammode", FixedName(Some("single"))),
    ("gamemode", FixedName(Some("versus"))),
    ("tickspersecond", Fixed(Value::Int(60))),
    ("roundno, matchno", Fixed(Value::Int(1))),
    (
        "roundsexisted, roundswon, matchover, wintime, winperfect, winhyper, winspecial, winclutch, losetime, \
         consecutivewins, decisiveround, firstattack, introstate, outrostate, roundtype",
        Fixed(Value::Int(0)),
    ),
];
