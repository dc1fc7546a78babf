//! Controllers that set variables and maps.

use super::{Effect, Table, effect, unmodelled};
use crate::{
    compile::{Argument, Name, Parameters, Value},
    format::expression::{self, BinaryOp, Expr},
    sim::{Bank, MAX_REPEATS, Run},
};

pub const TABLE: Table = &[
    ("varset", |p| variable(p, Whose::Own, false)),
    ("varadd", |p| variable(p, Whose::Own, true)),
    ("parentvarset", |p| variable(p, Whose::Parent, false)),
    ("parentvaradd", |p| variable(p, Whose::Parent, true)),
    ("rootvarset", |p| variable(p, Whose::Root, false)),
    ("rootvaradd", |p| variable(p, Whose::Root, true)),
    ("mapset", |p| map(p, Whose::Own, false)),
    ("mapadd", |p| map(p, Whose::Own, true)),
    ("parentmapset", |p| map(p, Whose::Parent, false)),
    ("parentmapadd", |p| map(p, Whose::Parent, true)),
    ("rootmapset", |p| map(p, Whose::Root, false)),
    ("rootmapadd", |p| map(p, Whose::Root, true)),
    ("teammapset", |p| map(p, Whose::Team, false)),
    ("teammapadd", |p| map(p, Whose::Team, true)),
    ("mapreset", |p| match p.text("exclude") {
        Some(_) => unmodelled("MapReset's exclude".into()),
        None => effect(|run| run.actor().reset_maps()),
    }),
    ("varrandom", |p| {
        let (index, range) = (p.one("v"), p.several::<2>("range"));
        effect(move |run| {
            let index = run.int(&index).unwrap_or_default();
            let (one, other) = (run.int(&range[0]).unwrap_or(1000), run.int(&range[1]).unwrap_or_default());
            let drawn = run.world.random(one, other, run.cursor.site);
            run.actor().variables.set(Bank::Var, index, drawn.into());
        })
    }),
    ("varrangeset", |p| {
        let [first, last, whole, float] = p.each(["first", "last", "value", "fvalue"]);
        let (bank, value) = if whole.is_given() { (Bank::Var, whole) } else { (Bank::FloatVar, float) };
        effect(move |run| {
            let (first, last) = (run.int(&first).unwrap_or(0), run.int(&last).unwrap_or(59));
            let Some(value) = run.get(&value).filter(|_| first >= 0) else { return };
            for index in (first..=last).take(MAX_REPEATS as usize) {
                run.actor().variables.set(bank, index, value);
                run.world.steps += 1;
            }
        })
    }),
];

#[derive(Clone, Copy)]
enum Whose {
    Own,
    Parent,
    Root,
    Team,
}

impl Whose {
    fn find(self, run: &Run) -> Option<usize> {
        let actor = &run.world.actors[run.cursor.on];
        match self {
            Self::Own => Some(run.cursor.on),
            Self::Parent => run.world.parent_of(actor),
            Self::Root => actor.helper.is_some().then_some(actor.side),
            Self::Team => Some(actor.side),
        }
    }
}

/// Each bank, with its name in `v = 1` and in `var(1) = 2`.
const BANKS: [(Bank, &str, &str); 4] = [
    (Bank::Var, "v", "var"),
    (Bank::FloatVar, "fv", "fvar"),
    (Bank::SystemVar, "sysv", "sysvar"),
    (Bank::SystemFloatVar, "sysfv", "sysfvar"),
];

/// The parameters of the form `name(argument) = value`.
fn calls<'a>(p: &'a Parameters) -> impl Iterator<Item = (&'a str, Expr<'a>, Argument)> {
    p.written.iter().filter(|(name, _)| name.ends_with(')')).filter_map(|(name, _)| {
        let Ok(Expr::Call(mut call)) = expression::parse(name) else { return None };
        Some((call.name, call.arguments.pop()?, p.one(name)))
    })
}

fn variable(p: &Parameters, whose: Whose, adds: bool) -> Effect {
    let separate = BANKS.iter().find(|(_, name, _)| p.text(name).and(p.text("value")).is_some());
    let target = separate.map(|(bank, name, _)| (*bank, p.one(name), p.one("value"))).or_else(|| {
        calls(p).find_map(|(name, index, value)| {
            let (bank, ..) = BANKS.iter().find(|(.., known)| known.eq_ignore_ascii_case(name))?;
            Some((*bank, Argument(Some(p.compiler.value(&index))), value))
        })
    });
    let Some((bank, index, value)) = target else { return map(p, whose, adds) };
    effect(move |run| {
        let (index, value) = (run.int(&index).unwrap_or_default(), run.get(&value).unwrap_or_default());
        let Some(owner) = whose.find(run) else { return };
        let variables = &mut run.world.actors[owner].variables;
        let value = match variables.get(bank, index) {
            Value::Int(old) if adds => old.wrapping_add(value.int()).into(),
            old if adds => old.binary(BinaryOp::Add, value),
            _ => value,
        };
        variables.set(bank, index, value);
    })
}

fn map(p: &Parameters, whose: Whose, adds: bool) -> Effect {
    let target = p.name("map").map(|name| (name, p.one("value"))).or_else(|| {
        calls(p).find_map(|call| match call {
            (name, Expr::Word(key), value) if name.eq_ignore_ascii_case("map") => Some((Name::of(key), value)),
            _ => None,
        })
    });
    effect(move |run| {
        let Some((name, value)) = &target else { return };
        let (value, Some(owner)) = (run.float(value).unwrap_or_default(), whose.find(run)) else { return };
        let variables = &mut run.world.actors[owner].variables;
        variables.set_map(*name, if adds { variables.map(*name) + value } else { value });
    })
}
