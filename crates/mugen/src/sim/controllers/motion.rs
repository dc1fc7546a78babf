//! Controllers of position, speed and size.

use super::{Effect, Table, assign, effect};
use crate::{
    compile::{Constant, Parameters},
    format::Clsn,
    sim::{Actor, BoxKind, CaveatKind, Run, boxes::BoxEdit},
};

pub const TABLE: Table = &[
    ("velset", |p| each_axis(p, |run, axis, speed| run.actor().velocity[axis] = speed)),
    ("veladd", |p| each_axis(p, |run, axis, speed| run.actor().velocity[axis] += speed)),
    ("velmul", |p| {
        let factors = p.each(["x", "y"]);
        effect(move |run| {
            for (axis, factor) in factors.iter().enumerate() {
                run.actor().velocity[axis] *= run.float(factor).unwrap_or(1.0);
            }
        })
    }),
    ("posset", |p| {
        each_axis(p, |run, axis, place| {
            let camera = run.world.camera.x;
            let actor = run.actor();
            actor.position[axis] = place + [camera / actor.scale, actor.ground_level][axis];
            actor.nudge(axis, actor.position[axis]);
        })
    }),
    ("posadd", |p| {
        each_axis(p, |run, axis, step| {
            let actor = run.actor();
            actor.position[axis] += step * [actor.facing, 1.0][axis];
            actor.nudge(axis, step);
        })
    }),
    ("posfreeze", |p| {
        let value = p.one("value");
        effect(move |run| run.actor().requests.frozen |= run.flag(&value).unwrap_or(true))
    }),
    ("gravity", |_| effect(|run| run.actor().velocity[1] += run.actor().length(Constant::Gravity))),
    ("turn", |_| {
        effect(|run| {
            let actor = run.actor();
            actor.face(-actor.facing);
        })
    }),
    ("hitvelset", |p| {
        let axes = p.each(["x", "y"]);
        effect(move |run| {
            for (axis, wanted) in axes.iter().enumerate() {
                if run.flag(wanted) == Some(true) {
                    let actor = run.actor();
                    actor.velocity[axis] = actor.received.last.velocity[axis] * [actor.facing, 1.0][axis];
                }
            }
        })
    }),
    ("hitfallvel", |_| {
        effect(|run| {
            let actor = run.actor();
            if actor.is_being_hit() {
                actor.velocity =
                    [actor.received.last.bounce_x.unwrap_or(actor.velocity[0]), actor.received.last.bounce_y];
            }
        })
    }),
    ("offset", |p| each_axis(p, |run, axis, offset| run.actor().offset[axis] = offset * run.actor().scale)),
    ("groundleveloffset", |p| {
        let value = p.one("value");
        effect(move |run| run.actor().ground_level = run.length(&value).unwrap_or_default())
    }),
    ("width", width),
    ("height", |p| {
        let value = p.several("value");
        effect(move |run| {
            let [up, down] = run.lengths(&value);
            let actor = run.actor();
            (actor.height, actor.requests.height) = ([actor.length(Constant::Height) + up, down], true);
        })
    }),
    ("playerpush", |p| {
        let [value, priority] = p.each(["value", "priority"]);
        let team = p.letter("affectteam").map(|letter| i32::from(letter == b'E') - i32::from(letter == b'F'));
        effect(move |run| {
            let (pushes, priority) = (run.flag(&value), run.int(&priority));
            let requests = &mut run.actor().requests;
            assign(&mut requests.pushes, pushes);
            assign(&mut requests.push_priority, priority);
            assign(&mut requests.push_team, team);
        })
    }),
    ("screenbound", |p| {
        let ([value, stage], camera) = (p.each(["value", "stagebound"]), p.several::<2>("movecamera"));
        effect(move |run| {
            let bound = run.flag(&value) == Some(true);
            let (camera, stage) = (camera.each_ref().map(|axis| run.flag(axis) == Some(true)), run.flag(&stage));
            let requests = &mut run.actor().requests;
            (requests.screen_bound, requests.moves_camera) = (bound, camera);
            assign(&mut requests.stage_bound, stage);
        })
    }),
    ("transformclsn", transform_boxes),
    ("overrideclsn", override_boxes),
];

impl Actor {
    /// A bound actor that is moved keeps the move as an offset from its anchor, for this tick.
    fn nudge(&mut self, axis: usize, by: f32) {
        if self.binding.to.is_some() {
            self.binding.nudge[axis] = by;
        }
    }
}

/// `x` is applied before `y` is evaluated.
fn each_axis(p: &Parameters, apply: fn(&mut Run, usize, f32)) -> Effect {
    let axes = p.each(["x", "y"]);
    effect(move |run| {
        for (axis, argument) in axes.iter().enumerate() {
            run.length(argument).into_iter().for_each(|length| apply(run, axis, length));
        }
    })
}

fn width(p: &Parameters) -> Effect {
    let separate = p.text("edge").or(p.text("player")).is_some();
    let [edge, player] = if separate { ["edge", "player"] } else { ["value"; 2] }.map(|name| p.several::<2>(name));
    effect(move |run| {
        if edge[0].is_given() {
            let edge = run.lengths(&edge);
            let actor = run.actor();
            (actor.edge, actor.requests.edge) = (edge, true);
        }
        if player[0].is_given() {
            let [front, back] = run.lengths(&player);
            let actor = run.actor();
            let base = actor.base_width();
            (actor.width, actor.requests.width) = ([base[0] + front, base[1] + back], true);
        }
    })
}

fn transform_boxes(p: &Parameters) -> Effect {
    let (scale, angle) = (p.several::<2>("scale"), p.one("angle"));
    effect(move |run| {
        for (axis, factor) in scale.iter().enumerate() {
            run.actor().box_stretch[axis] *= run.float(factor).unwrap_or(1.0);
        }
        run.world.refresh_box_scale(run.cursor.on);
        if run.float(&angle).is_some_and(|angle| angle != 0.0) {
            run.note(CaveatKind::NotModelled, "the rotation of boxes");
        }
    })
}

fn override_boxes(p: &Parameters) -> Effect {
    const MAX_EDITS: usize = 64;
    let named = |name: &str| p.text("group").is_some_and(|group| group.eq_ignore_ascii_case(name));
    let kind = [("clsn1", BoxKind::Attack), ("clsn2", BoxKind::Hurt), ("size", BoxKind::Size)]
        .into_iter()
        .find(|row| named(row.0));
    let (index, corners) = (p.one("index"), p.several::<4>("rect"));
    effect(move |run| {
        let index = usize::try_from(run.int(&index).unwrap_or_default()).ok();
        let corners @ [x1, y1, x2, y2] = corners.each_ref().map(|corner| run.length(corner).unwrap_or_default());
        let clsn = Clsn { left: x1.min(x2), top: y1.min(y2), right: x1.max(x2), bottom: y1.max(y2), line: 0 };
        let edits = &mut run.actor().box_edits;
        match kind {
            Some(_) if edits.len() >= MAX_EDITS => {}
            Some((_, kind)) => edits.push(BoxEdit { kind, index, replacement: (corners != [0.0; 4]).then_some(clsn) }),
            None => edits.clear(),
        }
    })
}
