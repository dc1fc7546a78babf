//! Controllers that act on the actors that were hit.

use super::{Effect, Table, effect, status::with_value};
use crate::{
    compile::{Argument, Constant, Parameters},
    sim::{Actor, Run, World, actor::Phase},
};

pub const TABLE: Table = &[
    ("targetbind", |p| {
        let (targets, time, offset) = (Targets::of(p), p.one("time"), p.several("pos"));
        effect(move |run| {
            let (time, offset) = (run.int(&time).unwrap_or(1), run.lengths(&offset));
            targets.each(run, &mut |run, target| run.world.hold_at(target, run.cursor.on, time, offset));
        })
    }),
    ("bindtotarget", bind_to_target),
    ("targetstate", |p| {
        let (targets, value) = (Targets::of(p), p.one("value"));
        effect(move |run| {
            let Some(state @ 0..) = run.int(&value) else { return };
            let actor = run.actor();
            let owner = if matches!(actor.phase, Phase::Standing(-2 | -4)) { actor.side } else { actor.state.owner };
            targets.each(run, &mut |run, target| {
                run.world.actors[target].ctrl = false;
                run.queue_state(target, state, owner);
            });
        })
    }),
    ("targetfacing", |p| {
        let (targets, value) = (Targets::of(p), p.one("value"));
        effect(move |run| {
            let Some(way) = run.int(&value).filter(|way| *way != 0) else { return };
            let facing = run.actor().facing * way.signum() as f32;
            targets.each(run, &mut |run, target| run.world.actors[target].face(facing));
        })
    }),
    ("targetlifeadd", |p| {
        let (targets, [value, kills, absolute]) = (Targets::of(p), p.each(["value", "kill", "absolute"]));
        effect(move |run| {
            let (factor, kills) =
                ((run.flag(&absolute) != Some(true)).then_some(1.0), run.flag(&kills).unwrap_or(true));
            let Some(amount) = run.int(&value).filter(|amount| *amount != 0) else { return };
            targets.each(run, &mut |run, target| {
                let target = &mut run.world.actors[target];
                target.add_life(
                    target.damage_from(amount.saturating_neg(), factor, kills, true).saturating_neg(),
                    true,
                    true,
                );
                target.received.kills = kills;
            });
        })
    }),
    ("targetpoweradd", |p| {
        let (targets, value) = (Targets::of(p), p.one("value"));
        effect(move |run| {
            let power = run.int(&value).unwrap_or_default();
            targets.each(run, &mut |run, target| {
                let (side, gains) = (run.world.actors[target].side, run.world.actors[target].is_player());
                run.world.actors[side].add_power(if gains { power } else { 0 });
            });
        })
    }),
    ("targetvelset", |p| velocity(p, 0.0)),
    ("targetveladd", |p| velocity(p, 1.0)),
    ("targetdrop", drop_targets),
    ("targetadd", |p| {
        let id = p.one("playerid");
        effect(move |run| {
            let target = run.int(&id).and_then(|id| run.world.index_of(id));
            target.into_iter().for_each(|target| run.world.add_target(run.cursor.on, target));
        })
    }),
    ("hitadd", |p| {
        with_value(p, |run, hits| {
            let dealt = &mut run.actor().dealt;
            (dealt.hits, dealt.unique_hits) =
                (dealt.hits.wrapping_add(hits.int()), dealt.unique_hits.wrapping_add(hits.int()));
            let first = run.actor().targets.first().copied();
            if let Some(target) = first.and_then(|id| run.world.actor_mut(id)) {
                target.received.combo_hits = target.received.combo_hits.saturating_add(hits.int());
            }
        })
    }),
];

impl World {
    /// The indices of an actor's targets that were last hit with this id. A negative id is any.
    pub(crate) fn targets_of<'a>(&'a self, actor: &'a Actor, id: i32) -> impl Iterator<Item = usize> + 'a {
        let indices = actor.targets.iter().filter_map(|target| self.index_of(*target));
        indices.filter(move |index| id < 0 || self.actors[*index].received.last.id == id)
    }

    /// `offset` is in the holder's units.
    fn hold_at(&mut self, target: usize, holder: usize, time: i32, offset: [f32; 2]) {
        let ratio = self.actors[holder].scale / self.actors[target].scale;
        self.bind_to(target, holder, time, offset.map(|length| Some(length * ratio)));
        self.actors[target].binding.facing = None;
    }
}

/// The targets that a controller's `id` and `index` pick.
struct Targets([Argument; 2]);

impl Targets {
    fn of(p: &Parameters) -> Self {
        Self(p.each(["id", "index"]))
    }

    fn each(&self, run: &mut Run, act: &mut dyn FnMut(&mut Run, usize)) {
        let [id, only] = self.0.each_ref().map(|part| run.int(part).unwrap_or(-1));
        let places = usize::try_from(only).map_or(0..usize::MAX, |only| only..only + 1);
        for place in places {
            let Some(target) = run.world.targets_of(&run.world.actors[run.cursor.on], id).nth(place) else { return };
            act(run, target);
        }
    }
}

/// `kept` is the share of the old speed that stays.
fn velocity(p: &Parameters, kept: f32) -> Effect {
    let (targets, axes) = (Targets::of(p), p.each(["x", "y"]));
    effect(move |run| {
        let (speeds, scale) = (axes.each_ref().map(|axis| run.length(axis)), run.actor().scale);
        targets.each(run, &mut |run, target| {
            let target = &mut run.world.actors[target];
            for (old, speed) in target.velocity.iter_mut().zip(speeds) {
                *old = speed.map_or(*old, |speed| *old * kept + speed * (scale / target.scale));
            }
        });
    })
}

fn bind_to_target(p: &Parameters) -> Effect {
    let (targets, time) = (Targets::of(p), p.one("time"));
    let written = p.text("pos").unwrap_or_default();
    let is_point = |word: &str| ["foot", "mid", "head"].iter().any(|point| point.eq_ignore_ascii_case(word.trim()));
    let (numbers, point) = written.rsplit_once(',').filter(|(_, word)| is_point(word)).unwrap_or((written, ""));
    let point = match point.trim().bytes().next().map(|letter| letter.to_ascii_uppercase()) {
        Some(b'H') => Some([Constant::HeadX, Constant::HeadY]),
        Some(b'M') => Some([Constant::MidX, Constant::MidY]),
        _ => None,
    };
    let mut nodes = p.compiler.list(numbers).into_iter();
    let [x, y] = [Argument(nodes.next()), Argument(nodes.next())];
    effect(move |run| {
        let (time, offset) = (run.int(&time).unwrap_or(1), [run.length(&x).or(Some(0.0)), run.length(&y)]);
        let mut first = None;
        targets.each(run, &mut |_, target| first = first.or(Some(target)));
        let Some(Ok([actor, target])) = first.map(|first| run.world.actors.get_disjoint_mut([run.cursor.on, first]))
        else {
            return;
        };
        for (axis, offset) in offset.into_iter().enumerate() {
            let point = point.map_or(0.0, |point| target.constant(point[axis]) * target.program.scale / actor.scale);
            let place =
                offset.map(|offset| target.axis()[axis] / actor.scale + (offset + point) * [target.facing, 1.0][axis]);
            actor.position[axis] = place.unwrap_or(actor.position[axis]);
        }
        // The engine holds the target where it now stands, and not the other way round.
        let apart =
            [0, 1].map(|axis| (target.axis()[axis] / actor.scale - actor.position[axis]) * [actor.facing, 1.0][axis]);
        first.into_iter().for_each(|target| run.world.hold_at(target, run.cursor.on, time, apart));
    })
}

fn drop_targets(p: &Parameters) -> Effect {
    let [spared, keeps_one] = p.each(["excludeid", "keepone"]);
    effect(move |run| {
        let (spared, keeps_one) = (run.int(&spared).unwrap_or(-1), run.flag(&keeps_one).unwrap_or(true));
        let mut room = if keeps_one { 1 } else { usize::MAX };
        run.world.drop_targets(run.cursor.on, &mut |target| {
            let kept = spared >= 0 && target.received.last.id == spared && room > 0;
            room -= usize::from(kept);
            kept
        });
    })
}
