//! Every command of the CMD file.

use std::collections::HashMap;

use actionscope_model::{Answer, Cell, Column, Comparison, Others, Query, Result, Row, Table, View, cells};

use super::{Needs, ViewDefinition, counted, source_link, state_link};
use crate::{
    Fighter,
    analysis::{Notation, is_humanly_possible},
};

pub const VIEW: ViewDefinition = ViewDefinition::new("commands", Needs::Commands, describe, answer);

fn describe(_: &Fighter) -> View {
    View::new("commands", "Commands", "Every command, in numpad notation, with the states that it starts.").secondary()
}

pub fn comparison() -> Comparison {
    Comparison {
        title: "Commands".into(),
        query: Query::new("commands"),
        identity: vec!["name", "variant"],
        label: vec!["name"],
        columns: vec!["input", "time", "buffer_time"],
    }
}

fn columns() -> [Column; 7] {
    [
        Column::text("name", "Name"),
        Column::number("variant", "Variant").with_help("Its place among the commands of this name, from 1.").hidden(),
        Column::text("input", "Input")
            .with_help("In numpad notation: 2 is down, 6 is forward, and brackets mean held."),
        Column::text("keys", "As written"),
        Column::number("time", "Time").with_help("The ticks allowed for the whole input."),
        Column::number("buffer_time", "Buffer").with_help("The ticks for which it stays true."),
        Column::text("states", "States").with_help("The states that a ChangeState starts when it is entered."),
    ]
}

fn answer(fighter: &Fighter, _: &Query, _: &Others) -> Result<Answer> {
    let loaded = fighter.declared();
    let character = &*loaded.character;
    let mut started: HashMap<&str, Vec<i32>> = HashMap::new();
    for (&state, entry) in loaded.entries() {
        entry.commands.iter().for_each(|name| started.entry(name).or_default().push(state));
    }
    let mut table =
        Table { empty: "There are no commands. Add the character's CMD file.".into(), ..Table::new(columns()) };
    let mut variants: HashMap<&str, usize> = HashMap::new();
    for (index, command) in character.commands.iter().enumerate() {
        let name = character.text(command.name);
        let variant = *variants.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let mut input = Cell::new(Notation::of(command).text(""));
        if !is_humanly_possible(command) {
            input = input.with_note("Nobody can enter it in its time. Such commands detect the computer player.");
        }
        let states = started.get(name).cloned().unwrap_or_default();
        let states = match states[..] {
            [only] => Cell::new(states).with_link(state_link(only)),
            _ => Cell::new(states),
        };
        let keys = character.text(command.written).to_owned();
        let row =
            Row::new(index, cells![name.to_owned(), variant, input, keys, command.time, command.buffer_time, states]);
        table.rows.push(row.at(character.location(command.at)).with_link(source_link(loaded, command.at)));
    }
    let headline = format!("{} under {}.", counted(table.rows.len(), "command"), counted(variants.len(), "name"));
    Ok(Answer::of(table).with_headline(headline))
}
