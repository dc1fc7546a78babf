//! The action file as a table, and as its keys one by one. Neither reads a track.

use std::fmt::Write;

use actionscope_model::{Answer, Cell, Column, Query, Result, Row, Value, cells};

use super::{
    Definition, Needs, caps, options,
    wording::{self, number_column, text_column},
};
use crate::{
    character::{Action, Character},
    definitions::fields::{self, Field, Type},
    names::Role,
};

pub const ACTIONS: Definition = Definition {
    name: "actions",
    title: "Actions",
    description: "Every action, with its motions, branches and damage cap. Hidden columns hold the other fields.",
    needs: Needs::Actions,
    declare: |view, _| view,
    answer: actions,
};

pub const FIELDS: Definition = Definition {
    name: "fields",
    title: "Fields",
    description: "Each key of an action's record as written, with what it means.",
    needs: Needs::Actions,
    declare: |view, _| {
        view.secondary().following_selection().with(options::action_option("One action's id, in place of all."))
    },
    answer: fields,
};

/// The fields that have a visible column of their own.
const LEADING: [Field; 4] = [Field::Id, Field::Name, Field::Control, Field::Motion];

fn trailing() -> impl Iterator<Item = &'static fields::Definition> {
    fields::FIELDS.iter().filter(|definition| !LEADING.contains(&definition.field))
}

/// Branches are compared in their own table.
pub fn compared_columns() -> Vec<&'static str> {
    let fields = trailing().filter(|definition| definition.kind != Type::Target).map(|definition| definition.column);
    ["name", "control_type", "motions", "damage_cap", "unknown_keys"].into_iter().chain(fields).collect()
}

fn actions(character: &Character, _query: &Query) -> Result<Answer> {
    let shown_if = |is_shown: bool, column: Column| Column { hidden: !is_shown, ..column };
    let has_unknown_keys = character.actions.iter().any(|action| action.unknown_keys().next().is_some());
    let spawns = character.actions.iter().any(|action| other_damage(character, action).is_some());
    let leading = [
        number_column("id", "Id", Field::Id.definition().help),
        text_column("name", "Name", Field::Name.definition().help),
        text_column("ability", "Skill", "The skill's name in the game, or its tag when text.msg does not give one."),
        text_column("control_type", "Control", Field::Control.definition().help),
        text_column("motions", "Motions", "The motions in its slots. The control type decides which of them play."),
        text_column("leads_to", "Leads to", "Its branches, and the actions that its control type goes to."),
        number_column("damage_cap", "Cap", "The most damage that one hit can deal, before bonuses."),
        shown_if(
            spawns,
            text_column("not_counted", "Not counted", "Where damage may come from that no attack track shows."),
        ),
        text_column("cap_route", "Cap from", "How the cap was found.").hidden(),
        shown_if(
            has_unknown_keys,
            text_column("unknown_keys", "Unknown keys", "Keys that no known version of the game has."),
        ),
    ];
    let others = trailing().map(|definition| {
        let numeric = matches!(definition.kind, Type::Integer | Type::Number | Type::Target) && definition.count == 1;
        Column { numeric, ..text_column(definition.column, definition.stem, definition.help).hidden() }
    });
    let mut table = wording::table(leading.into_iter().chain(others), wording::without_actions(character, ""));
    table.rows = character.actions.iter().map(|action| row(character, action, table.columns.len())).collect();
    let skills = character.actions.iter().filter(|action| action.is_skill()).count();
    let of_skills = if skills > 0 { format!(", {skills} of them for skills") } else { String::new() };
    let mut answer = Answer::of(table).with_headline(wording::count(character.actions.len(), "action") + &of_skills);
    if !character.actions.is_empty() {
        answer.notes.extend(caps::notes(character));
    }
    if skills > 0 && character.shared.file(Role::Text).is_none() {
        answer.notes.push(character.missing(Role::Text, "the skills' names"));
    }
    Ok(answer)
}

fn row(character: &Character, action: Action, width: usize) -> Row {
    let mut leads_to = String::new();
    for edge in action.edges() {
        let separator = if leads_to.is_empty() { "" } else { ", " };
        let _ = write!(leads_to, "{separator}{} → {}", edge.kind.label(), edge.target);
    }
    let (cap, route) = caps::of_action(character, action);
    let unknown = action.unknown_keys().map(|node| format!("{} = {}", node.key(), node.summary()));
    let mut cells = Vec::with_capacity(width);
    cells.extend([
        Cell::new(action.id()),
        Cell::new(action.text(Field::Name).map(str::to_owned)),
        Cell::new(character.ability_name(action).or(action.text(Field::AbilityTag)).map(str::to_owned)),
        Cell::new(wording::control_name(action)),
        Cell::new(action.motions().map(|(_, id)| id.to_string()).collect::<Vec<_>>()),
        Cell::new(wording::text_or_null(leads_to)),
        cap,
        Cell::new(other_damage(character, action)),
        Cell::new(route),
        Cell::new(wording::text_or_null(wording::joined(unknown, "; "))),
    ]);
    cells.extend(trailing().map(|definition| whole_field(action, definition)));
    Row::new(action.key(), cells)
        .of_item(action.id())
        .at(action.location())
        .with_link(options::link("timeline", action.id()))
}

/// What the action and parameter files alone tell of damage from elsewhere.
fn other_damage(character: &Character, action: Action) -> Option<&'static str> {
    if action.integer(Field::BulletType).is_some_and(|kind| kind > 0) {
        Some("FSM")
    } else if action.motions().any(|(_, id)| character.weapon_animations(id).next().is_some()) {
        Some("weapon")
    } else {
        character.spawns()
    }
}

/// A numbered field is a list, without the zeros at its end, so that versions with more keys compare as equal.
fn whole_field(action: Action, definition: &fields::Definition) -> Cell {
    if definition.count == 1 {
        return action
            .node(definition.field)
            .map(|node| wording::field_cell(action, node, definition.kind))
            .unwrap_or_default();
    }
    let is_set =
        |&number: &usize| action.numbered(definition.field, number).is_some_and(|node| node.number() != Some(0.0));
    let last = (1..=definition.count).rfind(is_set).unwrap_or(0);
    let value = |number| {
        action
            .numbered(definition.field, number)
            .map_or(Value::Null, |node| wording::typed_value(node, definition.kind))
    };
    Cell::new((1..=last).map(value).collect::<Vec<_>>())
}

fn fields(character: &Character, query: &Query) -> Result<Answer> {
    let selected = options::action(character, query)?;
    let columns = [
        Column { hidden: selected.is_some(), ..number_column("action", "Action", "The action's id.") },
        text_column("key", "Key", "The key as the file spells it."),
        text_column("value", "Value", "Its value, with names for hashes and bits."),
        text_column("written", "Written", "The value as the file spells it.").hidden(),
        text_column("meaning", "Meaning", "What is known of it."),
    ];
    let mut table = wording::table(columns, wording::without_actions(character, ""));
    for action in character.actions.iter().filter(|action| selected.is_none_or(|selected| selected.id() == action.id()))
    {
        for node in action.record().into_iter().flat_map(|record| record.children()) {
            let field = super::inspect::action_field(character, action, node);
            let cells = cells![action.id(), field.name, field.cell, node.summary(), field.help];
            table.rows.push(
                Row::new(format!("{}/{}", action.key(), node.index), cells).of_item(action.id()).at(node.location()),
            );
        }
    }
    let headline = wording::count(table.rows.len(), "key");
    Ok(Answer::of(table).with_headline(headline))
}
