//! Every trigger, function and redirection, by name. A word argument follows its trigger's name after a blank.

mod hits;
mod mathematics;
mod player;
mod stage;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Actor, Bank, Flags, Keys, Scope};
use crate::compile::{Arguments, Name, Operand, Probe, Value};

#[derive(Clone, Copy)]
pub enum Trigger {
    /// It has one value in the fight that is simulated: a first round between two human players.
    Fixed(Value),
    /// The same, for one that is compared with a name. `None` equals no name.
    FixedName(Option<&'static str>),
    Probe(Probe),
    Read(fn(&Scope) -> Value),
    ReadWith(fn(&Scope, Arguments) -> Value),
    /// It can only be compared with a name, a letter or an attribute.
    Is(fn(&Scope, Operand) -> bool),
    /// It depends on its arguments alone.
    Function(fn(Arguments) -> Value),
    Variable(Bank),
    /// Another trigger, read from the nearest opponent.
    OfP2(&'static str),
    Command,
    Random,
    Cond,
}

/// Each row has its names, separated by commas.
type Table = &'static [(&'static str, Trigger)];

/// Gives the index of an actor.
type Redirection = fn(&Scope, Arguments) -> Option<usize>;

static TRIGGERS: LazyLock<FxHashMap<Name, Trigger>> = LazyLock::new(|| {
    let rows = [player::TABLE, hits::TABLE, stage::TABLE, mathematics::TABLE].into_iter().flatten();
    rows.flat_map(|(names, trigger)| names.split(", ").map(|name| (Name::of(name), *trigger))).collect()
});

const REDIRECTIONS: &[(&str, Redirection)] = &[
    ("parent", |s, _| s.world.parent_of(s.actor)),
    ("root", |s, _| s.actor.helper.is_some().then_some(s.actor.side)),
    ("helper", |s, [id, index, _]| {
        let mut helpers = s.world.helpers(s.actor.side).filter(|(_, helper)| has_helper_id(helper, id.int()));
        helpers.nth(place(index)?).map(|(index, _)| index)
    }),
    ("target", |s, [id, index, _]| targets(s, id).nth(place(index)?)),
    ("enemy", |s, [index, ..]| (index.int() == 0).then_some(1 - s.actor.side)),
    ("enemynear", |s, [index, ..]| (index.int() == 0).then_some(1 - s.actor.side)),
    ("partner", |_, _| None),
    ("p2", p2),
    ("playerid", |s, [id, ..]| s.world.index_of(id.int())),
    ("player", |_, [number, ..]| matches!(number.int(), 1 | 2).then(|| number.int() as usize - 1)),
    ("playerindex", |s, [index, ..]| place(index).filter(|index| *index < s.world.actors.len())),
    ("helperindex", descendant),
    ("stateowner", |s, _| Some(s.actor.state.owner)),
];

pub fn find(name: Name) -> Option<Trigger> {
    TRIGGERS.get(&name).copied()
}

pub fn redirection(name: &str) -> Option<Redirection> {
    REDIRECTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, find)| *find)
}

pub fn p2(scope: &Scope, _: Arguments) -> Option<usize> {
    Some(scope.world.p2_of(scope.actor))
}

pub fn is_asserted(scope: &Scope, flag: Operand) -> bool {
    scope.actor.flags.with(scope.world.flags).has(Flags::named(flag.name))
}

/// The argument is the key's letter.
pub fn input_time(scope: &Scope, [letter, ..]: Arguments) -> Value {
    let key = Keys::from_letter(char::from(letter.int() as u8), scope.actor.facing > 0.0);
    key.filter(|_| scope.actor.reads_keys()).map(|key| scope.world.pads[scope.actor.side].age(key)).into()
}

/// `IsHelper` with an id that is computed, or with Ikemen's index.
pub fn is_helper(scope: &Scope, [id, index, _]: Arguments) -> Value {
    let any_id = id.int() < 0 && (scope.caller.program.is_ikemen() || index.defined().is_some());
    let matches = |actor: &Actor| actor.helper.is_some_and(|helper| any_id || helper.id == id.int());
    let mut helpers = scope.world.helpers(scope.actor.side).filter(|(_, helper)| matches(helper));
    match index.defined().and_then(place) {
        Some(index) => helpers.nth(index).is_some_and(|(_, helper)| helper.id == scope.actor.id).into(),
        None => matches(scope.actor).into(),
    }
}

fn place(index: Value) -> Option<usize> {
    usize::try_from(index.int()).ok()
}

/// An id of 0 or less is any.
fn has_helper_id(actor: &Actor, id: i32) -> bool {
    id <= 0 || actor.helper.as_ref().is_some_and(|helper| helper.id == id)
}

fn targets<'a>(scope: &'a Scope, id: Value) -> impl Iterator<Item = usize> + 'a {
    scope.world.targets_of(scope.actor, id.int_or(-1))
}

fn descendant(scope: &Scope, [index, ..]: Arguments) -> Option<usize> {
    let (world, ancestor) = (scope.world, scope.world.index_of(scope.actor.id)?);
    let Some(skipped) = place(index).and_then(|index| index.checked_sub(1)) else { return Some(ancestor) };
    let descends = |helper: &Actor| {
        let mut line = std::iter::successors(world.parent_of(helper), |parent| world.parent_of(&world.actors[*parent]));
        scope.actor.is_root() || line.any(|parent| parent == ancestor)
    };
    world.helpers(scope.actor.side).filter(|(_, helper)| descends(helper)).nth(skipped).map(|(index, _)| index)
}
