//! The table of known actions, conditions and expressions. It needs no file.

use actionscope_model::{
    Answer, Choice, Column, OptionKind, Others, Overview, Query, Result, Row, Subject, Table, View, ViewOption, cells,
};

use super::{ViewDefinition, counted};
use crate::definitions::{Class, Piece, object_type_name, pieces};

const CLASSES: [(&str, &str, Class); 3] = [
    ("actions", "Actions", Class::Action),
    ("conditions", "Conditions", Class::Condition),
    ("expressions", "Expressions", Class::Expression),
];

pub const VIEW: ViewDefinition = ViewDefinition { name: "reference", describe, answer: |_, query| Ok(answer(query)) };

pub struct Definitions;

impl Subject for Definitions {
    fn overview(&self) -> Overview {
        Overview { views: vec![View { secondary: false, ..describe() }], ..Overview::default() }
    }

    fn answer(&self, query: &Query, _: &Others) -> Result<Answer> {
        Ok(answer(query))
    }

    fn searches(&self) -> Vec<Query> {
        CLASSES.iter().map(|(kind, ..)| Query::new(VIEW.name).with("kind", kind)).collect()
    }
}

fn describe() -> View {
    let choices = CLASSES.iter().map(|(value, label, _)| Choice::new(value, *label)).collect();
    View::new(VIEW.name, "Definitions", "Every action, condition and expression that is known, by type and id.")
        .with(
            ViewOption::new("kind", "Kind", OptionKind::Choice(choices), "Which table to show.")
                .defaulting_to("actions"),
        )
        .secondary()
}

fn answer(query: &Query) -> Answer {
    let class = CLASSES.iter().find(|(kind, ..)| query.text("kind") == Some(kind)).map_or(Class::Action, |it| it.2);
    let mut table = Table::new([
        Column::text("object", "Object").with_help("The kind of object that it belongs to."),
        Column::number("type", "Type").with_help("The object type. Blank for what all objects share."),
        Column::number("id", "Id").with_help("Its number within that type."),
        Column::text("name", "Name").with_help("Its name in Clickteam's SDK, or for an expression its meaning."),
        Column::text("text", "Wording").with_help("How it reads. Param0 is its first parameter."),
        Column::number("parameters", "Parameters").with_help("How many parameters the wording uses."),
    ]);
    for &(owner, definitions) in class.families() {
        let object = match owner {
            None => "Any object",
            Some(0) => "Operator",
            Some(object_type) => object_type_name(object_type),
        };
        for &(id, name, template) in definitions {
            let (text, parameters) = readable(template, if owner == Some(-7) { "(Player)" } else { "(Object)" });
            let cells = cells![object, owner, id, name, text, (class != Class::Expression).then_some(parameters)];
            table.rows.push(Row::new(format!("{object} {id}"), cells));
        }
    }
    let headline = counted(table.rows.len(), class.name());
    Answer::of(table).with_headline(headline)
}

/// A template with its slots spelt out, and how many parameters it needs.
fn readable(template: &str, owner: &str) -> (String, u32) {
    let (mut text, mut count) = (String::new(), 0);
    for piece in pieces(template) {
        match piece {
            Piece::Text(words) => text += words,
            Piece::Slot("o", _) => text += owner,
            Piece::Slot(head, words) => match head.parse::<u32>() {
                Ok(index) => {
                    text += &format!("(Param{index})");
                    count = count.max(index + 1);
                }
                Err(_) => text += words,
            },
        }
    }
    (text, count)
}
