//! Controllers that make, bind and destroy helpers.

use super::{Effect, Table, assign, effect};
use crate::{
    compile::{Argument, Constant, Name, Parameters},
    sim::{Actor, CaveatKind, Flags, Helper, MAX_HELPERS, Run, World, actor::Phase},
};

pub const TABLE: Table = &[
    ("helper", |p| {
        let plan = HelperPlan::compile(p);
        effect(move |run| plan.run(run))
    }),
    ("destroyself", |p| {
        let [recursive, explods] = p.each(["recursive", "removeexplods"]);
        effect(move |run| {
            let (recursive, explods) = (run.flag(&recursive) == Some(true), run.flag(&explods) == Some(true));
            run.stopped = run.world.destroy(run.cursor.on, recursive, explods) && run.cursor.on == run.cursor.me;
        })
    }),
    ("bindtoparent", |p| bind(p, |world, actor| world.parent_of(actor))),
    ("bindtoroot", |p| bind(p, |_, actor| actor.helper.is_some().then_some(actor.side))),
];

/// A `postype`.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Own,
    P2,
    /// The edge in front (1) or behind (-1).
    Edge(f32),
    Left,
    Right,
    Stage,
}

impl Anchor {
    pub fn of(p: &Parameters) -> Self {
        match p.letter("postype") {
            _ if p.text("postype").is_some_and(|text| text.get(1..2) == Some("2")) => Self::P2,
            Some(b'F') => Self::Edge(1.0),
            Some(b'B') => Self::Edge(-1.0),
            Some(b'L') => Self::Left,
            Some(b'R') => Self::Right,
            Some(b'N') => Self::Stage,
            _ => Self::Own,
        }
    }

    /// A place in units of `scale`, and the way that counts as forward there.
    pub fn place(self, world: &World, actor: &Actor, [x, y]: [f32; 2], scale: f32) -> ([f32; 2], f32) {
        let beside = |other: &Actor| (other.position.map(|along| along * (other.scale / scale)), other.facing);
        let (left, right) = (world.camera.left() / scale, world.camera.right() / scale);
        let (origin, facing) = match self {
            Self::Own => beside(actor),
            Self::P2 => beside(&world.actors[world.p2_of(actor)]),
            Self::Edge(way) => ([if actor.facing * way > 0.0 { right } else { left }, 0.0], actor.facing),
            Self::Left => ([left, 0.0], 1.0),
            Self::Right => ([right, 0.0], 1.0),
            Self::Stage => ([0.0; 2], 1.0),
        };
        ([origin[0] + x * facing, origin[1] + y], facing)
    }
}

impl Actor {
    /// The units of what it makes. State -2 keeps its own even in a custom state.
    pub(super) fn making_scale(&self) -> f32 {
        if matches!(self.phase, Phase::Standing(-2 | -4)) { self.program.scale } else { self.scale }
    }
}

/// Each parameter of a helper's size, with the constants that its parts replace.
const SIZES: [(&str, &[Constant]); 12] = [
    ("size.xscale", &[Constant::ScaleX]),
    ("size.yscale", &[Constant::ScaleY]),
    ("size.ground.back", &[Constant::GroundBack]),
    ("size.ground.front", &[Constant::GroundFront]),
    ("size.air.back", &[Constant::AirBack]),
    ("size.air.front", &[Constant::AirFront]),
    ("size.height", &[Constant::Height]),
    ("size.proj.doscale", &[Constant::ProjectileScales]),
    ("size.head.pos", &[Constant::HeadX, Constant::HeadY]),
    ("size.mid.pos", &[Constant::MidX, Constant::MidY]),
    ("size.weight", &[Constant::Weight]),
    ("size.pushfactor", &[Constant::PushFactor]),
];

struct HelperPlan {
    name: Name,
    is_player: bool,
    anchor: Anchor,
    position: [Argument; 2],
    keys: [Argument; 4],
    numbers: [Argument; 6],
    switches: [Argument; 8],
    sizes: Vec<(Constant, Argument)>,
    maps: Vec<(Name, Argument)>,
}

impl HelperPlan {
    fn compile(p: &Parameters) -> Self {
        let sizes = SIZES.iter().flat_map(|(name, constants)| constants.iter().copied().zip(p.several::<2>(name)));
        let maps = p.written.iter().filter_map(|(name, _)| {
            let (_, key) = name.split_once('.').filter(|(prefix, _)| prefix.eq_ignore_ascii_case("map"))?;
            Some((Name::of(key), p.one(name)))
        });
        Self {
            name: p.name("name").unwrap_or(p.compiler.program.names.name.and("'s helper")),
            is_player: p.text("helpertype").is_some_and(|kind| kind.eq_ignore_ascii_case("player")),
            anchor: Anchor::of(p),
            position: p.several("pos"),
            keys: p.several("keyctrl"),
            numbers: p.each(["stateno", "id", "facing", "pausemovetime", "supermovetime", "inheritjuggle"]),
            switches: p.each([
                "clsnproxy",
                "extendsmap",
                "immortal",
                "kovelocity",
                "preserve",
                "standby",
                "ownclsnscale",
                "ownprojectile",
            ]),
            sizes: sizes.filter(|(_, argument)| argument.is_given()).collect(),
            maps: maps.collect(),
        }
    }

    fn run(&self, run: &mut Run) {
        let parent = run.cursor.on;
        let (side, parent_id) = (run.actor().side, run.actor().id);
        if run.world.actors.iter().filter(|actor| actor.side == side).count() > MAX_HELPERS {
            return run.note(CaveatKind::Limit, "it asked for more helpers than the engine allows");
        }
        // It exists while its parameters are evaluated, so NumHelper counts it.
        let index = run.world.add_helper(parent, Helper { parent: parent_id, ..Helper::default() });
        let [state, id, facing, pause, super_pause, inherits_juggle] =
            self.numbers.each_ref().map(|number| run.int(number).unwrap_or_default());
        let [is_proxy, extends_maps, immortal, ko_velocity, preserved, standby, own_box_scale, owns_projectiles] =
            self.switches.each_ref().map(|switch| run.flag(switch) == Some(true));
        let enabled = self.keys.each_ref().map(|key| run.int(key));
        let (offset, scale) = (run.lengths(&self.position), run.actor().making_scale());
        let (position, forward) = self.anchor.place(run.world, &run.world.actors[parent], offset, scale);
        if extends_maps {
            run.world.actors[index].variables.maps = run.actor().variables.maps.clone();
        }
        for (constant, argument) in &self.sizes {
            let size = run.float(argument);
            assign(&mut run.world.actors[index].sizes[*constant as usize], size);
        }
        for (name, argument) in &self.maps {
            let value = run.float(argument).unwrap_or_default();
            run.world.actors[index].variables.set_map(*name, value);
        }
        let actor = &mut run.world.actors[index];
        actor.helper = Some(Helper {
            id: id.max(0),
            parent: parent_id,
            at: run.cursor.site.span,
            at_owner: run.cursor.site.side,
            name: self.name,
            is_player: self.is_player,
            keys: [1, 2, 3].map(|key| enabled.contains(&Some(key))),
            inherits_juggle,
            owns_projectiles,
            own_box_scale,
            is_proxy,
            immortal,
            preserved,
            ko_velocity,
        });
        (actor.position, actor.scale, actor.facing) = (position, scale, if facing < 0 { -forward } else { forward });
        (actor.move_time, actor.standby) = ([pause, super_pause], standby);
        run.world.change_animation(index, 0, side);
        run.enter_state(index, state, side, Some(true));
        run.prepare(index, false);
    }
}

impl World {
    fn add_helper(&mut self, parent: usize, helper: Helper) -> usize {
        self.last_id = self.last_id.wrapping_add(1);
        let parent = &self.actors[parent];
        let mut actor = Actor::new(self.last_id, parent.side, parent.program.clone());
        (actor.helper, actor.sizes, actor.team) = (Some(helper), parent.sizes, parent.team);
        (actor.life, actor.life_max, actor.power_max) = (parent.life_max, parent.life_max, parent.power_max);
        actor.clear_attack();
        self.order.push(self.actors.len());
        self.actors.push(actor);
        self.actors.len() - 1
    }

    /// False for a root, which cannot be destroyed.
    fn destroy(&mut self, index: usize, recursive: bool, explods: bool) -> bool {
        let actor = &mut self.actors[index];
        if actor.is_root() || actor.flags.has(Flags::NO_DESTROY_SELF) {
            return false;
        }
        actor.destroyed = true;
        let id = actor.id;
        if explods {
            self.explods.remove(id, -1, -1);
        }
        for child in index + 1..if recursive { self.actors.len() } else { 0 } {
            if self.actors[child].helper.is_some_and(|helper| helper.parent == id) {
                self.destroy(child, true, explods);
            }
        }
        true
    }
}

fn bind(p: &Parameters, anchor: fn(&World, &Actor) -> Option<usize>) -> Effect {
    let ([time, facing], offset) = (p.each(["time", "facing"]), p.several("pos"));
    effect(move |run| {
        let time = run.int(&time).unwrap_or(1);
        if let Some(way) = run.int(&facing).filter(|way| *way != 0) {
            run.actor().binding.facing = Some(way.signum() as f32);
        }
        let (offset, index) = (run.lengths(&offset).map(Some), run.cursor.on);
        if let Some(anchor) = anchor(run.world, &run.world.actors[index]) {
            run.world.bind_to(index, anchor, time, offset);
        }
    })
}
