//! The table of known actions, conditions and expressions. It needs no file.

use actionscope_model::{
    Answer, Choice, Column, OptionKind, Others, Overview, Query, Result, Row, Subject, Table, View, ViewOption, cells,
};

use super::{ViewDefinition, counted};
use crate::{
    definitions::{Class, FIRST_OWN_ID, Piece, object_type_name, parameters_used, pieces},
    events::owner::{OPERATOR, PLAYER},
    extension::Description,
};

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
        Column::number("type", "Type")
            .with_help("The object type. Blank for what all objects share, and for extensions."),
        Column::number("id", "Id").with_help("Its number within that type."),
        Column::text("name", "Name").with_help("Its internal name, mostly the SDK's. For an expression, its meaning."),
        Column::text("text", "Wording").with_help("How it reads. Param0 is its first parameter."),
        Column::number("parameters", "Parameters").with_help("How many parameters the wording uses."),
    ]);
    let mut add = |object: String, owner: Option<i16>, id: i16, name: Option<&'static str>, template: &str| {
        let text = readable(template, if owner == Some(PLAYER) { "(Player)" } else { "(Object)" });
        let parameters = (class != Class::Expression).then(|| parameters_used(template));
        table.rows.push(Row::new(format!("{object} {id}"), cells![object, owner, id, name, text, parameters]));
    };
    for &(owner, definitions) in class.families() {
        let object = match owner {
            None => "Any object",
            Some(OPERATOR) => "Operator",
            Some(object_type) => object_type_name(object_type),
        };
        definitions.iter().for_each(|&(id, name, template)| add(object.into(), owner, id, Some(name), template));
    }
    for (stem, description) in Description::built_in(&|_, _| true) {
        for (id, template) in (FIRST_OWN_ID..).zip(&description.templates[class as usize]).filter(|it| !it.1.is_empty())
        {
            let id = if class == Class::Condition { -id - 1 } else { id };
            add(format!("{} ({stem}.mfx)", description.title), None, id, None, template);
        }
    }
    let headline = counted(table.rows.len(), class.name());
    Answer::of(table).with_headline(headline)
}

/// A template with its slots spelt out.
fn readable(template: &str, owner: &str) -> String {
    let spelt = |piece| match piece {
        Piece::Slot("o", _) => owner.to_owned(),
        Piece::Slot(head, _) if head.parse::<u32>().is_ok() => format!("(Param{head})"),
        Piece::Text(words) | Piece::Slot(_, words) => words.to_owned(),
    };
    pieces(template).map(spelt).collect()
}
