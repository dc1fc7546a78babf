//! Controllers of life, power, strength, flags and pauses.

use super::{Effect, Table, assign, effect};
use crate::{
    compile::{Constant, Name, Parameters, Value},
    format::Dialect,
    sim::{
        Actor, CaveatKind, Flags, Keys, Outcome, Run,
        world::{PAUSE, SUPER_PAUSE},
    },
};

pub const TABLE: Table = &[
    ("lifeadd", |p| {
        let [value, kills, absolute] = p.each(["value", "kill", "absolute"]);
        effect(move |run| {
            let (absolute, kills) = (run.flag(&absolute) == Some(true), run.flag(&kills).unwrap_or(true));
            let amount = run.int(&value).unwrap_or_default();
            // M.U.G.E.N does not scale healing by defence.
            let absolute = absolute || amount > 0 && run.dialect() != Dialect::Ikemen;
            run.actor().add_life(amount, kills, absolute);
            run.actor().received.kills = kills;
        })
    }),
    ("lifeset", |p| with_value(p, |run, life| run.actor().set_life(life.int()))),
    ("poweradd", |p| with_value(p, |run, power| run.root().add_power(power.int()))),
    ("powerset", |p| {
        with_value(p, |run, power| {
            let root = run.root();
            root.add_power(power.int().saturating_sub(root.power));
        })
    }),
    ("attackmulset", |p| {
        let value = p.one("damage").or(p.one("value"));
        effect(move |run| {
            let factor = run.float(&value);
            assign(&mut run.actor().attack_factor, factor);
        })
    }),
    ("defencemulset", |p| {
        let [value, on_hit, kind] = p.each(["value", "onhit", "multype"]);
        effect(move |run| {
            let (value, ikemen) = (run.float(&value).unwrap_or(1.0), run.dialect() == Dialect::Ikemen);
            let (waits, direct) = (run.flag(&on_hit).unwrap_or(!ikemen), run.flag(&kind).unwrap_or(ikemen));
            let defence = &mut run.actor().defence;
            (defence.custom, defence.custom_waits) = (if direct { value } else { 1.0 / value }, waits);
        })
    }),
    ("hitfalldamage", |_| {
        effect(|run| {
            let actor = run.actor();
            if actor.is_being_hit() {
                let damage = std::mem::take(&mut actor.received.last.fall_damage);
                actor.add_life(damage.saturating_neg(), actor.received.last.fall_kills, false);
            }
        })
    }),
    ("hitfallset", |p| {
        let [value, x, y] = p.each(["value", "xvel", "yvel"]);
        effect(move |run| {
            let falls = run.int(&value).filter(|value| *value >= 0).map(|value| value != 0);
            let held = !run.actor().received.holders.is_empty();
            let (x, y) = if held || !value.is_given() { (run.float(&x), run.float(&y)) } else { (None, None) };
            let received = &mut run.actor().received;
            assign(&mut received.falling, falls);
            assign(&mut received.last.bounce_x, x.map(Some));
            assign(&mut received.last.bounce_y, y);
        })
    }),
    ("assertspecial", assert_special),
    ("pause", |p| {
        let [time, move_time, keeps] = p.each(["time", "movetime", "endcmdbuftime"]);
        effect(move |run| {
            let [time, move_time, keeps] = [&time, &move_time, &keeps].map(|part| run.int(part).unwrap_or_default());
            run.freeze(PAUSE, time, move_time, keeps);
        })
    }),
    ("superpause", super_pause),
    ("assertcommand", |p| {
        let command = p.quoted("name").and_then(|name| p.compiler.program.commands.index(name));
        let time = p.one("buffertime");
        effect(move |run| {
            let (time, list, side) = (run.int(&time).unwrap_or(1), run.cursor.site.side, run.actor().side);
            command.into_iter().for_each(|command| run.world.pads[side].activate(list, command, time.max(1)));
        })
    }),
    ("assertinput", assert_input),
    ("modifyplayer", |p| modify(p, PLAYER_FIELDS)),
    ("gethitvarset", |p| modify(p, HIT_FIELDS)),
];

type Field = (&'static str, fn(&mut Actor, Value));

const PLAYER_FIELDS: &[Field] = &[
    ("lifemax", |a, v| (a.life_max, a.life) = (v.int().max(1), a.life.min(v.int().max(1)))),
    ("powermax", |a, v| (a.power_max, a.power) = (v.int().max(0), a.power.min(v.int().max(0)))),
    ("helperid", |a, v| a.helper.iter_mut().for_each(|helper| helper.id = v.int().max(0))),
    ("movehit", |a, v| (a.dealt.outcome, a.dealt.time) = (Outcome::Hit, v.int().max(0))),
    ("moveguarded", |a, v| (a.dealt.outcome, a.dealt.time) = (Outcome::Guarded, v.int().max(0))),
    ("movereversed", |a, v| (a.dealt.outcome, a.dealt.time) = (Outcome::Reversed, v.int().max(0))),
    ("movecountered", |a, v| a.dealt.countered = v.is_true()),
    ("hitpausetime", |a, v| a.hit_pause = v.int().max(0)),
    ("pausemovetime", |a, v| a.move_time[PAUSE] = v.int().max(0)),
    ("supermovetime", |a, v| a.move_time[SUPER_PAUSE] = v.int().max(0)),
    ("unhittabletime", |a, v| a.unhittable = v.int().max(0)),
    ("attack", |a, v| a.attack_base = v.float()),
    ("defence", |a, v| a.defence.base = v.float()),
    ("alive", |a, v| (a.alive, a.ctrl) = (v.is_true(), a.ctrl && v.is_true())),
];

const HIT_FIELDS: &[Field] = &[
    ("airtype", |a, v| a.received.last.kinds[1] = v.int()),
    ("groundtype", |a, v| a.received.last.kinds[0] = v.int()),
    ("animtype", |a, v| a.received.last.reaction = v.int()),
    ("chainid", |a, v| a.received.last.id = v.int()),
    ("ctrltime", |a, v| a.received.last.ctrl_time = v.int()),
    ("damage", |a, v| a.received.damage = v.int()),
    ("down.recover", |a, v| a.received.last.down_recover = v.is_true()),
    ("down.recovertime", |a, v| a.received.lie_down_time = v.int()),
    ("fall", |a, v| a.received.falling = v.is_true()),
    ("fall.damage", |a, v| a.received.last.fall_damage = v.int()),
    ("fall.kill", |a, v| a.received.last.fall_kills = v.is_true()),
    ("fall.recover", |a, v| a.received.last.fall_recover = v.is_true()),
    ("fall.recovertime", |a, v| a.received.last.fall_recover_time = v.int()),
    ("fall.xvel", |a, v| a.received.last.bounce_x = Some(v.float())),
    ("fall.yvel", |a, v| a.received.last.bounce_y = v.float()),
    ("fallcount", |a, v| a.received.falls = v.int()),
    ("guardcount", |a, v| a.received.guards = v.int()),
    ("guarded", |a, v| a.received.last.guarded = v.is_true()),
    ("hitcount", |a, v| a.received.hits = v.int()),
    ("hitshaketime", |a, v| a.received.last.shake_time = v.int()),
    ("hittime", |a, v| a.received.last.hit_time = v.int()),
    ("slidetime", |a, v| a.received.last.slide_time = v.int()),
    ("xvel", |a, v| a.received.last.velocity[0] = v.float()),
    ("yvel", |a, v| a.received.last.velocity[1] = v.float()),
    ("xaccel", |a, v| a.received.last.acceleration[0] = v.float()),
    ("yaccel", |a, v| a.received.last.acceleration[1] = v.float()),
];

impl Run<'_> {
    /// That of the actor whose controller this is.
    pub(super) fn dialect(&self) -> Dialect {
        self.world.dialect_of(&self.world.actors[self.cursor.me])
    }

    fn root(&mut self) -> &mut Actor {
        let side = self.actor().side;
        &mut self.world.actors[side]
    }

    fn freeze(&mut self, kind: usize, time: i32, move_time: i32, keeps_commands: i32) {
        let (actor, freeze) = (&mut self.world.actors[self.cursor.on], &mut self.world.freezes[kind]);
        // Of two that the players ask for on one tick, the longer wins.
        let wins =
            freeze.requested.is_none_or(|other| time > other) || freeze.side == actor.side || actor.in_custom_state();
        if wins && time >= 0 {
            (freeze.requested, freeze.side) = (Some(time), actor.side);
            freeze.keeps_commands = if keeps_commands > time { 0 } else { keeps_commands };
        }
        actor.move_time[kind] =
            if move_time > time { 0 } else { move_time.saturating_sub((freeze.time > 0).into()).max(0) };
    }
}

pub(super) fn with_value(p: &Parameters, apply: fn(&mut Run, Value)) -> Effect {
    let value = p.one("value");
    effect(move |run| run.get(&value).into_iter().for_each(|value| apply(run, value)))
}

fn modify(p: &Parameters, fields: &'static [Field]) -> Effect {
    let changes: Vec<_> = fields.iter().map(|(name, set)| (p.one(name), *set)).filter(|row| row.0.is_given()).collect();
    let known = || fields.iter().map(|field| field.0).chain(["redirectid", "displayname", "lifebarname"]);
    let is_known = |name: &str| known().any(|known| known.eq_ignore_ascii_case(name));
    let unknown = p.written.iter().find(|(name, _)| !is_known(name)).map(|(name, _)| format!("the parameter {name}"));
    effect(move |run| {
        for (argument, set) in &changes {
            run.get(argument).into_iter().for_each(|value| set(run.actor(), value));
        }
        unknown.iter().for_each(|what| run.note(CaveatKind::NotModelled, what));
    })
}

/// The values of `flag`, `flag2` and so on.
fn flag_words<'a>(p: &'a Parameters) -> impl Iterator<Item = &'a str> {
    ["flag", "flag2", "flag3", "flag4", "flag5", "flag6", "flag7", "flag8"].into_iter().filter_map(|name| p.text(name))
}

fn assert_special(p: &Parameters) -> Effect {
    let asserted = flag_words(p).fold(Flags::default(), |all, word| all.with(Flags::named(Name::of(word))));
    let enabled = p.one("enabled");
    effect(move |run| {
        // M.U.G.E.N's NoKO protects everyone.
        let global_no_ko = asserted.has(Flags::NO_KO) && run.dialect() != Dialect::Ikemen;
        let flags = if global_no_ko { asserted.without(Flags::NO_KO).with(Flags::GLOBAL_NO_KO) } else { asserted };
        let change = if run.flag(&enabled).unwrap_or(true) { Flags::with } else { Flags::without };
        run.world.flags = change(run.world.flags, flags.only(Flags::GLOBAL));
        run.actor().flags = change(run.actor().flags, flags.without(Flags::GLOBAL));
    })
}

fn assert_input(p: &Parameters) -> Effect {
    let keys_when = |facing_right: bool| {
        let keys = flag_words(p).filter_map(|word| Keys::from_letter(word.chars().next()?, facing_right));
        keys.fold(Keys::default(), Keys::with)
    };
    let keys = [keys_when(false), keys_when(true)];
    effect(move |run| {
        let (side, keys) = (run.actor().side, keys[usize::from(run.actor().facing > 0.0)]);
        run.world.pads[side].asserted = run.world.pads[side].asserted.with(keys);
    })
}

fn super_pause(p: &Parameters) -> Effect {
    const USUAL_TIME: i32 = 30;
    let [time, move_time, keeps] = p.each(["time", "movetime", "endcmdbuftime"]);
    let [defence, power, unhittable] = p.each(["p2defmul", "poweradd", "unhittable"]);
    effect(move |run| {
        let time = run.int(&time).unwrap_or(USUAL_TIME);
        let [move_time, keeps] = [&move_time, &keeps].map(|part| run.int(part).unwrap_or_default());
        let defence = run.float(&defence).filter(|factor| *factor > 0.0);
        let defence = defence.unwrap_or(run.actor().constant(Constant::SuperDefence));
        let power = run.int(&power).unwrap_or_default();
        run.root().add_power(power);
        run.freeze(SUPER_PAUSE, time, move_time, keeps);
        if run.flag(&unhittable).unwrap_or(true) {
            run.actor().unhittable = time.saturating_add((time > 0).into());
        }
        let side = run.actor().side;
        let enemies = run.world.actors.iter_mut().filter(|actor| actor.side != side);
        enemies.for_each(|enemy| enemy.defence.next_super_pause *= defence);
    })
}
