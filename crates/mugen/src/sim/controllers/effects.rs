//! Drawing controllers whose results a trigger can read back, or that the stage viewer shows.

use super::{Effect, Table, assign, effect, status::with_value};
use crate::{
    compile::{ActionArgument, Argument, Parameters},
    format::Dialect,
    sim::{Run, explod::Explod},
};

/// A guess at how long an action of the game's shared effects lasts. Their file is not part of a character.
const SHARED_ACTION_TICKS: i32 = 20;

pub const TABLE: Table = &[
    ("explod", make_explod),
    ("modifyexplod", |p| {
        let (plan, [id, only]) = (ExplodPlan::compile(p), p.each(["id", "index"]));
        effect(move |run| {
            let (id, only, owner) = (run.int(&id).unwrap_or(-1), run.int(&only).unwrap_or(-1), run.actor().id);
            for index in run.world.explods.find(owner, id, only) {
                let mut explod = run.world.explods.get(index);
                plan.apply(run, &mut explod, false);
                run.world.explods.replace(index, explod);
                run.world.steps += 1;
            }
        })
    }),
    ("removeexplod", |p| {
        let [id, only] = p.each(["id", "index"]);
        effect(move |run| {
            let (id, only, owner) = (run.int(&id).unwrap_or(-1), run.int(&only).unwrap_or(-1), run.actor().id);
            run.world.explods.remove(owner, id, only);
        })
    }),
    ("fallenvshake", |_| effect(|run| run.actor().received.last.fall_shake[0] = 0.0)),
    ("sprpriority", |p| with_value(p, |run, value| run.actor().sprite_priority = value.int())),
    ("angleset", |p| with_value(p, |run, value| run.actor().angle = value.float())),
    ("angleadd", |p| with_value(p, |run, value| run.actor().angle += value.float())),
    ("anglemul", |p| with_value(p, |run, value| run.actor().angle *= value.float())),
    ("angledraw", |p| {
        let (angle, scale) = (p.one("value"), p.several::<2>("scale"));
        effect(move |run| {
            let (angle, scale) = (run.float(&angle), scale.each_ref().map(|axis| run.float(axis).unwrap_or(1.0)));
            let actor = run.actor();
            assign(&mut actor.angle, angle);
            let [x, y] = actor.drawn.map_or([1.0; 2], |drawn| drawn.1);
            actor.drawn = Some((actor.angle, [x * scale[0], y * scale[1]]));
        })
    }),
];

/// Whether this controller is about explods that no trigger reads.
pub fn is_unseen_explod(name: &str, p: &Parameters) -> bool {
    let Some(kind) =
        ["explod", "modifyexplod", "removeexplod"].iter().position(|known| known.eq_ignore_ascii_case(name))
    else {
        return false;
    };
    let id = match p.one("id").0 {
        None if kind == 0 => 0,
        id => id.and_then(|id| id.number()).map_or(-1, |id| id.int()),
    };
    !p.compiler.program.reads_explods(id, kind == 0 && p.action("anim").shared)
        && p.text("id").is_none_or(|id| !id.contains(":="))
}

struct ExplodPlan {
    action: ActionArgument,
    times: [Argument; 3],
    switches: [Argument; 4],
}

impl ExplodPlan {
    fn compile(p: &Parameters) -> Self {
        Self {
            action: p.action("anim"),
            times: p.each(["removetime", "pausemovetime", "supermovetime"]),
            switches: p.each(["supermove", "ignorehitpause", "removeongethit", "removeonchangestate"]),
        }
    }

    /// False if its action does not exist.
    fn apply(&self, run: &mut Run, explod: &mut Explod, is_new: bool) -> bool {
        let [remove_time, pause, super_pause] = self.times.each_ref().map(|time| run.int(time));
        let [moves, ignores, on_hit, with_state] = self.switches.each_ref().map(|switch| run.flag(switch));
        // In the Ikemen dialect, a changed time counts from now.
        let now = if run.dialect() == Dialect::Ikemen { explod.time(run.world) } else { 0 };
        let from_now = |time: Option<i32>| time.map(|time| if time > 0 { time.saturating_add(now) } else { time });
        assign(&mut explod.remove_time, from_now(remove_time));
        assign(&mut explod.move_time[0], from_now(pause));
        assign(&mut explod.move_time[1], from_now(super_pause).or(moves.map(|moves| -i32::from(moves))));
        assign(&mut explod.ignores_hit_pause, ignores);
        assign(&mut explod.ends_on_hit, on_hit);
        assign(&mut explod.ends_with_state, with_state);
        let action = run.int(&self.action.number).filter(|_| is_new || run.dialect() == Dialect::Ikemen);
        let Some(action) = action.or(is_new.then_some(0)) else { return true };
        let own = || run.world.programs[explod.side].clip(action).map(|clip| clip.length);
        let Some(length) = (if self.action.shared { Some(SHARED_ACTION_TICKS) } else { own() }) else { return false };
        explod.action = action;
        explod.animation_end = (length != -1).then(|| length.max(1).saturating_add(now));
        true
    }
}

fn make_explod(p: &Parameters) -> Effect {
    let (plan, id) = (ExplodPlan::compile(p), p.one("id"));
    effect(move |run| {
        let mut explod = Explod {
            id: run.int(&id).unwrap_or_default().max(0),
            side: run.actor().side,
            owner: run.actor().id,
            action: 0,
            start: run.world.clock,
            remove_time: -2,
            animation_end: None,
            move_time: [0; 2],
            ignores_hit_pause: true,
            ends_on_hit: false,
            ends_with_state: false,
        };
        if plan.apply(run, &mut explod, true) {
            run.world.explods.add(explod);
        }
    })
}
