//! Triggers about an actor: its state, animation, life, helpers and keys.

use super::{Table, Trigger::*, descendant, has_helper_id, place};
use crate::{
    compile::{Probe, Value},
    format::{Dialect, Frame},
    sim::{Bank, Scope, explod::Explod},
};

const NONE: super::Trigger = Fixed(Value::Int(0));
const ONE: super::Trigger = Fixed(Value::Int(1));

fn frame(scope: &Scope, read: fn(&Frame) -> Value) -> Value {
    scope.actor.animation.frame().map(read).into()
}

fn explod(scope: &Scope, [id, index, _]: [Value; 3], read: impl Fn(Explod) -> i32) -> Value {
    let explods = &scope.world.explods;
    let found = explods.find(scope.actor.id, id.int(), index.int()).next().filter(|_| index.int() >= 0);
    found.map(|index| read(explods.get(index))).into()
}

fn version((major, minor): (u16, u16)) -> Value {
    let digits = minor.checked_ilog10().unwrap_or(0) + 1;
    (f32::from(major) + f32::from(minor) / 10_f32.powi(digits as i32)).into()
}

fn mugen_version(scope: &Scope) -> Value {
    match scope.actor.program.dialect {
        Dialect::WinMugen => 0.5.into(),
        Dialect::Mugen => version(scope.actor.program.character.info.mugen_version.max((1, 0))),
        Dialect::Ikemen => 1.1.into(),
    }
}

pub const TABLE: Table = &[
    ("time, statetime", Probe(Probe::Time)),
    ("stateno", Probe(Probe::StateNo)),
    ("prevstateno", Probe(Probe::PrevStateNo)),
    ("statetype", Probe(Probe::Stance)),
    ("movetype", Probe(Probe::MoveType)),
    ("ctrl", Probe(Probe::Ctrl)),
    ("physics", Is(|s, is| s.actor.state.physics as u8 == is.letter)),
    ("prevstatetype", Is(|s, is| s.actor.state.previous_stance as u8 == is.letter)),
    ("prevmovetype", Is(|s, is| s.actor.state.previous_move_type as u8 == is.letter)),
    ("incustomstate", Read(|s| s.actor.in_custom_state().into())),
    (
        "selfstatenoexist",
        ReadWith(|s, [n, ..]| n.defined().map(|n| s.actor.program.state_index(n.int()).is_some()).into()),
    ),
    ("p2stateno", OfP2("stateno")),
    ("p2statetype", OfP2("statetype")),
    ("p2movetype", OfP2("movetype")),
    ("p2life", OfP2("life")),
    ("var", Variable(Bank::Var)),
    ("fvar", Variable(Bank::FloatVar)),
    ("sysvar", Variable(Bank::SystemVar)),
    ("sysfvar", Variable(Bank::SystemFloatVar)),
    ("anim", Probe(Probe::Anim)),
    ("animtime", Probe(Probe::AnimTime)),
    ("animelemtime, animelem", ReadWith(|s, [element, ..]| s.actor.animation.time_since(element.int()).into())),
    ("animelemno", ReadWith(|s, [offset, ..]| s.actor.animation.element_at(offset.int()).into())),
    (
        "animexist",
        ReadWith(|s, [n, ..]| {
            n.defined().map(|n| s.world.programs[s.actor.animation.owner].has_action(n.int())).into()
        }),
    ),
    ("selfanimexist", ReadWith(|s, [n, ..]| n.defined().map(|n| s.actor.program.has_action(n.int())).into())),
    ("animlength", Read(|s| s.actor.animation.clip.length.into())),
    ("prevanim", Read(|s| s.actor.previous_action.into())),
    ("incustomanim", Read(|s| (s.actor.animation.owner != s.actor.side).into())),
    ("animplayerno", Read(|s| (s.actor.animation.owner + 1).into())),
    ("animelemvar group, animframe group, spritevar group", Read(|s| frame(s, |f| f.group.into()))),
    ("animelemvar image, animframe image, spritevar image", Read(|s| frame(s, |f| f.number.into()))),
    ("animelemvar time, animframe time", Read(|s| frame(s, |f| f.ticks.into()))),
    ("animelemvar xoffset, animframe xoffset", Read(|s| frame(s, |f| f.x.into()))),
    ("animelemvar yoffset, animframe yoffset", Read(|s| frame(s, |f| f.y.into()))),
    ("animelemvar xscale, animframe xscale", Read(|s| frame(s, |f| f.scale_x.into()))),
    ("animelemvar yscale, animframe yscale", Read(|s| frame(s, |f| f.scale_y.into()))),
    ("animelemvar hflip, animframe hflip", Read(|s| frame(s, |f| f.flip_x.into()))),
    ("animelemvar vflip, animframe vflip", Read(|s| frame(s, |f| f.flip_y.into()))),
    ("animelemvar angle, animframe angle", Read(|s| frame(s, |f| f.angle.into()))),
    ("animelemvar numclsn1, animframe numclsn1", Read(|s| frame(s, |f| f.attack.len().into()))),
    ("animelemvar numclsn2, animframe numclsn2", Read(|s| frame(s, |f| f.hurt.len().into()))),
    ("sprpriority", Read(|s| s.actor.sprite_priority.into())),
    ("angle", Read(|s| s.actor.drawn.map_or(0.0, |_| s.actor.angle).into())),
    ("scale x", Read(|s| s.actor.drawn.map_or(1.0, |drawn| drawn.1[0]).into())),
    ("scale y", Read(|s| s.actor.drawn.map_or(1.0, |drawn| drawn.1[1]).into())),
    ("offset x", Read(|s| s.on_screen(s.actor.offset[0]))),
    ("offset y", Read(|s| s.on_screen(s.actor.offset[1]))),
    ("alive", Read(|s| s.actor.alive.into())),
    ("life, redlife", Read(|s| s.actor.life.into())),
    ("lifemax, dizzypoints, dizzypointsmax, guardpoints, guardpointsmax", Read(|s| s.actor.life_max.into())),
    ("power", Read(|s| s.world.actors[s.actor.side].power.into())),
    ("powermax", Read(|s| s.actor.power_max.into())),
    ("attack", Read(|s| (s.actor.attack_base * s.actor.attack_factor).into())),
    ("attackmul", Read(|s| s.actor.attack_factor.into())),
    ("defence", Read(|s| (((s.actor.defence.divisor * 1e5).round() / 1e3) as f32).into())),
    ("defencemul", Read(|s| (s.actor.defence.divisor as f32 * 100.0 / s.actor.defence.base).into())),
    ("standby", Read(|s| s.actor.standby.into())),
    ("airjumpcount", Read(|s| s.actor.air_jumps.into())),
    ("id", Read(|s| s.actor.id.into())),
    ("index", Read(|s| s.world.index_of(s.actor.id).into())),
    ("teamside, playerno, teamleader, spriteplayerno", Read(|s| (s.actor.side + 1).into())),
    ("ishometeam", Read(|s| (s.actor.side == 0).into())),
    (
        "runorder",
        Read(|s| s.world.order.iter().position(|i| s.world.actors[*i].id == s.actor.id).map(|p| p + 1).into()),
    ),
    ("name, p1name", Is(|s, is| s.actor.program.names.name == is.name)),
    ("p2name", Is(|s, is| s.world.programs[1 - s.actor.side].names.name == is.name)),
    ("p3name, p4name, p5name, p6name, p7name, p8name", FixedName(None)),
    ("authorname", Is(|s, is| s.actor.program.names.author == is.name)),
    ("displayname", Is(|s, is| s.actor.program.names.display_name == is.name)),
    ("mugenversion", Read(mugen_version)),
    ("ikemenversion", Read(|s| version(s.actor.program.character.info.ikemen_version))),
    ("localcoord x", Read(|s| (s.actor.program.character.info.local_coord.0 as i32).into())),
    ("localcoord y", Read(|s| (s.actor.program.character.info.local_coord.1 as i32).into())),
    ("ishelper", Probe(Probe::IsHelper)),
    ("helpername", Is(|s, is| s.actor.helper.is_some_and(|helper| helper.name == is.name))),
    ("helpervar id, helperid", Read(|s| s.actor.helper.map(|helper| helper.id).into())),
    ("helpervar helpertype", Read(|s| s.actor.helper.map(|helper| 1 + i32::from(helper.is_player)).into())),
    ("helpervar keyctrl", Read(|s| s.actor.helper.map(|helper| helper.keys[0]).into())),
    ("helpervar clsnproxy", Read(|s| s.actor.helper.map(|helper| helper.is_proxy).into())),
    ("helpervar ownclsnscale", Read(|s| s.actor.helper.map(|helper| helper.own_box_scale).into())),
    ("helpervar ownprojectile", Read(|s| s.actor.helper.map(|helper| helper.owns_projectiles).into())),
    ("helpervar preserve", Read(|s| s.actor.helper.map(|helper| helper.preserved).into())),
    ("parentexist", Read(|s| s.world.parent_of(s.actor).is_some().into())),
    (
        "numhelper",
        ReadWith(|s, [id, ..]| {
            s.world.helpers(s.actor.side).filter(|(_, h)| has_helper_id(h, id.int())).count().into()
        }),
    ),
    ("helperindexexist", ReadWith(|s, arguments| descendant(s, arguments).is_some().into())),
    ("playeridexist", ReadWith(|s, [id, ..]| id.defined().map(|id| s.world.actor(id.int()).is_some()).into())),
    ("playerindexexist", ReadWith(|s, [index, ..]| place(index).is_some_and(|i| i < s.world.actors.len()).into())),
    ("playernoexist", Function(|[number, ..]| matches!(number.int(), 1 | 2).into())),
    ("numplayer", Read(|s| s.world.actors.iter().filter(|actor| !actor.destroyed).count().into())),
    ("lastplayerid", Read(|s| s.world.last_id.into())),
    ("numexplod", ReadWith(|s, [id, ..]| s.world.explods.find(s.actor.id, id.int_or(-1), -1).len().into())),
    ("explodvar id", ReadWith(|s, arguments| explod(s, arguments, |explod| explod.id))),
    ("explodvar anim", ReadWith(|s, arguments| explod(s, arguments, |explod| explod.action))),
    ("explodvar time", ReadWith(|s, arguments| explod(s, arguments, |explod| explod.time(s.world)))),
    ("explodvar removetime", ReadWith(|s, arguments| explod(s, arguments, |explod| explod.remove_time))),
    ("command, selfcommand", Command),
    ("analog leftx, analog lefty, analog rightx, analog righty, analog lefttrigger, analog righttrigger", NONE),
    ("gameoption input.controllersticksensitivity", Fixed(Value::Float(0.5))),
    ("palno, numenemy, memberno, teamsize, scale z", ONE),
    (
        "ailevel, ailevelf, numpartner, dizzy, guardbreak, ishost, score, scoretotal, layerno, groundangle, numtext",
        NONE,
    ),
];
