//! Drawing controllers whose results a trigger can read back, or that the stage viewer shows.

use super::{Effect, Table, assign, effect, status::with_value};
use crate::{
    compile::{ActionArgument, Argument, Parameters},
    sim::{MAX_EXPLODS, Run, explod::Explod},
};

/// A guess at how long an action of the game's shared effects lasts. Their file is not part of a character.
const SHARED_ACTION_TICKS: i32 = 20;

pub const TABLE: Table = &[
    ("explod", make_explod),
    ("modifyexplod", |p| {
        let (plan, [id, only]) = (ExplodPlan::compile(p), p.each(["id", "index"]));
        effect(move |run| {
            let (id, only, owner) = (run.int(&id).unwrap_or(-1), run.int(&only).unwrap_or(-1), run.actor().id);
            let mut place = -1;
            for index in 0..run.world.explods.len() {
                let mut explod = run.world.explods[index];
                place += i32::from(explod.matches(owner, id));
                if explod.matches(owner, id) && (only < 0 || only == place) {
                    plan.apply(run, &mut explod);
                    run.world.explods[index] = explod;
                }
            }
        })
    }),
    ("removeexplod", |p| {
        let [id, only] = p.each(["id", "index"]);
        effect(move |run| {
            let (id, only, owner) = (run.int(&id).unwrap_or(-1), run.int(&only).unwrap_or(-1), run.actor().id);
            let mut place = -1;
            run.world.explods.retain(|explod| {
                place += i32::from(explod.matches(owner, id));
                !(explod.matches(owner, id) && (only < 0 || only == place))
            });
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
    fn apply(&self, run: &mut Run, explod: &mut Explod) -> bool {
        let [remove_time, pause, super_pause] = self.times.each_ref().map(|time| run.int(time));
        let [moves, ignores, on_hit, with_state] = self.switches.each_ref().map(|switch| run.flag(switch));
        // A changed time counts from now.
        let from_now =
            |time: Option<i32>| time.map(|time| if time >= 0 { time.saturating_add(explod.time) } else { time });
        assign(&mut explod.remove_time, from_now(remove_time));
        assign(&mut explod.move_time[0], from_now(pause));
        assign(&mut explod.move_time[1], from_now(super_pause).or(moves.map(|moves| -i32::from(moves))));
        assign(&mut explod.ignores_hit_pause, ignores);
        assign(&mut explod.ends_on_hit, on_hit);
        assign(&mut explod.ends_with_state, with_state);
        let Some(action) = run.int(&self.action.number) else { return true };
        let own = || run.world.programs[explod.side].clip(action).map(|clip| clip.length);
        let Some(length) = (if self.action.shared { Some(SHARED_ACTION_TICKS) } else { own() }) else { return false };
        explod.action = action;
        explod.animation_end = (length != -1).then(|| length.max(1).saturating_add(explod.time));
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
            time: 0,
            remove_time: -2,
            animation_end: Some(1),
            move_time: [0; 2],
            ignores_hit_pause: true,
            ends_on_hit: false,
            ends_with_state: false,
            outlived: false,
        };
        let explods = &run.world.explods;
        let full = explods.len() >= MAX_EXPLODS
            && explods.iter().filter(|other| other.side == explod.side).count() >= MAX_EXPLODS;
        if !full && plan.apply(run, &mut explod) {
            run.world.explods.push(explod);
        }
    })
}
