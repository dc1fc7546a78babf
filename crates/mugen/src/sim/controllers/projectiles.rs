//! The Projectile and ModifyProjectile controllers.

use super::{Effect, Table, assign, attacks::HitPlan, effect, helpers::Anchor};
use crate::{
    compile::{Argument, Constant, Node, Parameters, Value},
    format::{Dialect, Slot},
    sim::{CaveatKind, Ending, MAX_PROJECTILES, Playhead, Projectile, Run},
};

pub const TABLE: Table = &[("projectile", make), ("modifyprojectile", modify)];

/// A parameter, which of its parts, and where that goes.
type Field = (&'static str, usize, Setter);
type Setter = fn(&mut Projectile, Value);

/// An ending's action that is not written takes that of the one before.
const UNSET: i32 = i32::MIN;

/// The tick on which it is made does not count.
fn move_time(ticks: Value) -> i32 {
    ticks.int().saturating_add((ticks.int() >= 0).into())
}

const FIELDS: &[Field] = &[
    ("projid", 0, |p, v| p.id = v.int().max(0)),
    ("projremove", 0, |p, v| p.ends_on_hit = v.is_true()),
    ("projremovetime", 0, |p, v| p.time_left = v.int()),
    ("projmisstime", 0, |p, v| p.miss_time = v.int()),
    ("projhits", 0, |p, v| p.hits = v.int()),
    ("projpriority", 0, |p, v| p.priority = v.int()),
    ("projhitanim", 0, |p, v| p.ending_actions[Ending::Hit as usize] = v.int()),
    ("projremanim", 0, |p, v| p.ending_actions[Ending::Removed as usize] = v.int().max(-2)),
    ("projcancelanim", 0, |p, v| p.ending_actions[Ending::Cancelled as usize] = v.int().max(-1)),
    ("velocity", 0, |p, v| p.velocity[0] = v.float()),
    ("velocity", 1, |p, v| p.velocity[1] = v.float()),
    ("velmul", 0, |p, v| p.drag[0] = v.float()),
    ("velmul", 1, |p, v| p.drag[1] = v.float()),
    ("remvelocity", 0, |p, v| p.ending_velocity[0] = v.float()),
    ("remvelocity", 1, |p, v| p.ending_velocity[1] = v.float()),
    ("accel", 0, |p, v| p.acceleration[0] = v.float()),
    ("accel", 1, |p, v| p.acceleration[1] = v.float()),
    ("projscale", 0, |p, v| p.sprite_scale[0] *= v.float()),
    ("projscale", 1, |p, v| p.sprite_scale[1] *= v.float()),
    ("projclsnscale", 0, |p, v| p.box_scale = [v.float(), 1.0]),
    ("projclsnscale", 1, |p, v| p.box_scale[1] = v.float()),
    ("projstagebound", 0, |p, v| p.stage_bound = v.float().trunc()),
    ("projedgebound", 0, |p, v| p.edge_bound = v.float().trunc()),
    ("projheightbound", 0, |p, v| p.height_bounds[0] = v.float().trunc()),
    ("projheightbound", 1, |p, v| p.height_bounds[1] = v.float().trunc()),
    ("pausemovetime", 0, |p, v| p.move_time[0] = move_time(v)),
    ("supermovetime", 0, |p, v| p.move_time[1] = move_time(v)),
];

struct Fields(Vec<(Argument, Setter)>);

impl Fields {
    fn compile(p: &Parameters) -> Self {
        let read = |name: &str, part: usize| match p.several::<2>(name) {
            // An animation of the game's shared effects has no boxes, and so is as good as none.
            _ if name.ends_with("anim") && p.action(name).shared => Argument(Some(Node::Number(Value::Int(-1)))),
            _ if name.ends_with("anim") => p.action(name).number,
            [first, second] => {
                if part == 0 {
                    first
                } else {
                    second
                }
            }
        };
        Self(FIELDS.iter().map(|(name, part, set)| (read(name, *part), *set)).filter(|row| row.0.is_given()).collect())
    }

    fn apply(&self, run: &mut Run, projectile: &mut Projectile) {
        self.0.iter().for_each(|(argument, set)| set(projectile, run.get(argument).unwrap_or_default()));
    }
}

impl Run<'_> {
    fn blank_projectile(&self) -> Projectile {
        let actor = &self.world.actors[self.cursor.on];
        let (scale, scaled) = (actor.making_scale(), actor.constant(Constant::ProjectileScales) != 0.0);
        let bound = |length: f32| (length / scale).trunc();
        let mut projectile = Projectile {
            side: actor.side,
            owner: if actor.owns_projectiles() { actor.id } else { self.world.actors[actor.side].id },
            facing: actor.facing,
            first_facing: actor.facing,
            scale,
            sprite_scale: [Constant::ScaleX, Constant::ScaleY]
                .map(|axis| if scaled { actor.constant(axis) } else { 1.0 }),
            hits: 1,
            ending_actions: [-1, UNSET, UNSET],
            drag: [1.0; 2],
            box_scale: self.world.base_box_scale(actor),
            ends_on_hit: true,
            time_left: -1,
            priority: 1,
            edge_bound: bound(40.0),
            stage_bound: bound(40.0),
            height_bounds: [bound(-240.0), bound(1.0)],
            attack_factor: actor.attack_factor,
            ..Projectile::default()
        };
        let attack = &mut projectile.attack;
        (attack.at, attack.team, attack.state_owner) = (Some(self.cursor.site), actor.team, self.cursor.site.side);
        attack.guard_distance = [actor.constant(Constant::ProjectileDistance), 0.0];
        projectile
    }

    fn projectile_animation(&mut self, action: i32) -> Option<Playhead> {
        let actor = self.actor();
        let clip = if action == -2 { Default::default() } else { actor.program.clip(action)?.clone() };
        Some(Playhead::new(clip, action, actor.side))
    }
}

fn make(p: &Parameters) -> Effect {
    let (fields, hit, anchor) = (Fields::compile(p), HitPlan::compile(p, false), Anchor::of(p));
    let (offset, action) = (p.several("offset"), p.action("projanim"));
    effect(move |run| {
        let mut projectile = run.blank_projectile();
        if run.world.projectiles.iter().filter(|other| other.side == projectile.side).count() >= MAX_PROJECTILES {
            return run.note(CaveatKind::Limit, "it asked for more projectiles than the engine allows");
        }
        fields.apply(run, &mut projectile);
        for ending in 1..projectile.ending_actions.len() {
            let before = (projectile.ending_actions[ending] == UNSET).then_some(projectile.ending_actions[ending - 1]);
            assign(&mut projectile.ending_actions[ending], before);
        }
        let mut values = hit.evaluate(run);
        if run.dialect() != Dialect::Ikemen {
            [Slot::ChainId, Slot::NoChainId1, Slot::NoChainId2].into_iter().for_each(|slot| values.set(slot, -1.0));
        }
        projectile.attack.load(values);
        let number = if action.shared { -2 } else { run.int(&action.number).filter(|n| *n >= -2).unwrap_or_default() };
        let (offset, current) = (run.lengths(&offset), run.actor().animation.action);
        projectile.animation = run.projectile_animation(number).or_else(|| run.projectile_animation(current));
        projectile.position = anchor.place(run.world, &run.world.actors[run.cursor.on], offset, projectile.scale).0;
        projectile.face_its_way();
        run.world.projectiles.push(projectile);
        run.report_armed();
    })
}

fn modify(p: &Parameters) -> Effect {
    let (fields, hit, action) = (Fields::compile(p), HitPlan::compile(p, false), p.action("projanim").number);
    let which = p.each(["id", "index"]);
    effect(move |run| {
        let ([id, only], owner) = (which.each_ref().map(|part| run.int(part).unwrap_or(-1)), run.actor().id);
        let mut place = -1;
        run.world.steps += run.world.projectiles.len() as u64;
        for index in 0..run.world.projectiles.len() {
            let found = &run.world.projectiles[index];
            let matches = found.owner == owner && found.ending.is_none() && (id < 0 || found.id == id);
            place += i32::from(matches);
            if matches && (only < 0 || only == place) {
                let mut projectile = found.clone();
                fields.apply(run, &mut projectile);
                let mut values = projectile.attack.values;
                hit.write(run, &mut values);
                projectile.attack.load(values);
                let changed =
                    run.int(&action).filter(|new| projectile.animation.as_ref().is_none_or(|old| old.action != *new));
                assign(
                    &mut projectile.animation,
                    changed.and_then(|action| run.projectile_animation(action)).map(Some),
                );
                run.world.projectiles[index] = projectile;
            }
        }
    })
}
