//! The character's life, size and speeds.

use actionscope_model::{
    Answer, Column, Comparison, Others, Query, Result, Row, Table, Value, View, cells, sort_by_key,
};

use super::{Needs, ViewDefinition, counted, source_link};
use crate::{Fighter, format::Constant};

pub const VIEW: ViewDefinition = ViewDefinition::new("constants", Needs::Constants, describe, answer);

fn describe(_: &Fighter) -> View {
    View::new("constants", "Constants", "Life, size and speeds, as written.").secondary()
}

pub fn comparison() -> Comparison {
    Comparison {
        title: "Constants".into(),
        query: Query::new("constants"),
        identity: vec!["name"],
        label: vec!["name"],
        columns: vec!["value"],
    }
}

fn answer(fighter: &Fighter, _: &Query, _: &Others) -> Result<Answer> {
    let loaded = fighter.declared();
    let mut constants: Vec<_> = loaded.character.constants.entries.iter().collect();
    sort_by_key(&mut constants, |(_, constant)| constant.at);
    let row = |(name, constant): (&String, &Constant)| {
        let value = if let [only] = constant.values[..] { Value::from(only) } else { constant.values.clone().into() };
        let row = Row::new(name, cells![name.clone(), value]);
        row.at(loaded.character.location(constant.at)).with_link(source_link(loaded, constant.at))
    };
    let columns = [Column::text("name", "Name").with_help("Its section and key."), Column::number("value", "Value")];
    let headline = format!("{}.", counted(constants.len(), "constant"));
    let (rows, empty) =
        (constants.into_iter().map(row).collect(), "No constants are written, so the defaults apply.".into());
    Ok(Answer::of(Table { rows, empty, ..Table::new(columns) }).with_headline(headline))
}
