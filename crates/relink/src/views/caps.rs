//! Damage caps, and the route by which each version of the game finds them.

use actionscope_model::{Answer, Cell, Diagnostic, Query, Result, Row, Table, Value, cells};
use rustc_hash::FxHashMap;

use super::{
    Definition, Needs,
    wording::{self, number_column, text_column},
};
use crate::{
    character::{Action, Character, Version},
    definitions::fields::Field,
    names::Role,
};

pub const CAPS: Definition = Definition {
    name: "caps",
    title: "Damage caps",
    description: "Each damage cap and the actions that use it.",
    needs: Needs::Parameters,
    declare: |view, _| view,
    answer: caps,
};

const UNKNOWN_FIXED_CAP: &str =
    "Before 1.3, nobody has documented which damageLimitType_ picks which of the fixed caps.";

/// An action's cap, and the route that gave it.
pub fn of_action(character: &Character, action: Action) -> (Cell, Option<String>) {
    let Some(parameters) = &character.parameters else { return Default::default() };
    let index = action.integer(Field::CapIndex);
    match (index, index.and_then(|index| parameters.caps.get(&index.into())), action.integer(Field::CapType)) {
        (Some(index), Some(cap), _) => {
            (Cell::new(cap.limit.map(wording::number)), Some(format!("index_ {index} of the parameter file")))
        }
        (_, None, Some(kind)) if parameters.caps.is_empty() && !parameters.fixed_caps.is_empty() => {
            let cell = wording::unsure(Value::Null, UNKNOWN_FIXED_CAP).shown_as(format!("type {kind}"));
            (cell, Some(format!("damageLimitType_ {kind}, one of the fixed caps")))
        }
        (Some(index @ 1..), ..) => (Cell::default(), Some(format!("index_ {index} is not in the parameter file"))),
        _ => Default::default(),
    }
}

pub fn notes(character: &Character) -> Option<Diagnostic> {
    if character.parameters.is_none() {
        return Some(character.missing(Role::Parameters, "the damage caps"));
    }
    (character.version() == Some(Version::From20)).then(|| {
        let curve = match character.shared.file(Role::Curves) {
            Some(_) => "The Attacks view gives that cap for each hitbox.".into(),
            None => character.missing(Role::Curves, "that curve").message,
        };
        let doubt = "Version 2.0 also caps each hit by a curve over its attack rate, and it is not known whether the indexed caps still apply.";
        Diagnostic::note("cap-route", format!("{doubt} {curve}"))
    })
}

fn caps(character: &Character, _query: &Query) -> Result<Answer> {
    let columns = [
        text_column("key", "Entry", "The index_ of an entry in the list, or the key of a fixed cap."),
        number_column("index", "Index", "The number that damageLimitDataIndex_ refers to.").hidden(),
        number_column("cap", "Cap", "The most damage that one hit can deal, before bonuses."),
        text_column("actions", "Used by", "The actions that have this cap."),
    ];
    let mut table = wording::table(columns, "No damage caps were found.");
    let mut users: FxHashMap<i64, Vec<Action>> = FxHashMap::default();
    for action in character.actions.distinct() {
        users.entry(action.integer(Field::CapIndex).map_or(i64::MIN, i64::from)).or_default().push(action);
    }
    if let Some(parameters) = &character.parameters {
        let indexed = parameters.caps.iter().map(|(index, cap)| {
            let users = users.get(index).map_or(&[][..], Vec::as_slice);
            let ids = Cell::new(users.iter().map(|action| action.id()).collect::<Vec<_>>());
            (
                format!("index_ {index}"),
                Some(*index),
                cap,
                ids.shown_as(wording::joined(users.iter().map(|&action| character.label(action)), ", ")),
            )
        });
        let unknown_users =
            if parameters.caps.is_empty() { wording::unsure(Value::Null, UNKNOWN_FIXED_CAP) } else { Cell::default() };
        let fixed = parameters.fixed_caps.iter().map(|(key, cap)| (key.clone(), None, cap, unknown_users.clone()));
        for (key, index, cap, users) in indexed.chain(fixed) {
            let row =
                Row::new(wording::node_key(cap.node, ""), cells![key, index, cap.limit.map(wording::number), users]);
            table.rows.push(Row { source: character.locate(cap.node), ..row });
        }
    }
    let headline = wording::count(table.rows.len(), "damage cap");
    let mut answer = Answer::of(table).with_headline(headline);
    answer.notes.extend(notes(character));
    let curves = curves(character);
    Ok(if curves.rows.is_empty() { answer } else { answer.with_panel("Cap by attack rate (2.0)", curves) })
}

fn curves(character: &Character) -> Table {
    let mut table = Table::new([
        text_column("hits", "Hits", "The hits that this curve is for."),
        number_column("rate", "Attack rate", "Between two rows the cap is interpolated."),
        number_column("cap", "Cap", "The cap at that rate."),
    ]);
    for (hits, curve) in ["ordinary", "SBA"].into_iter().zip(character.curves()) {
        let rows = curve.points.iter().enumerate();
        table.rows.extend(rows.map(|(index, point)| {
            Row::new(format!("{hits} {index}"), cells![hits, point.rate, point.cap]).at(point.source.clone())
        }));
    }
    table
}
