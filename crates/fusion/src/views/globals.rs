//! The global values and strings that a file declares.

use actionscope_model::{Answer, Column, Query, Result, Row, Table, View, cells};

use super::ViewDefinition;
use crate::{
    analysis::Symbol,
    application::Format,
    keys::references_link,
    project::Project,
    wording::{Access, Kind, Mention, Which},
};

pub const VIEW: ViewDefinition = ViewDefinition { name: "globals", describe, answer };

fn describe() -> View {
    View::new(VIEW.name, "Globals", "The global values and strings, with what they start as.").secondary()
}

fn answer(project: &Project, _: &Query) -> Result<Answer> {
    let application = &project.application;
    let is_project = application.format == Format::Project;
    let mut table = Table::new([
        Column::text("kind", "Kind").with_help("A value or a string."),
        Column::number("index", "Index").with_help("The number that records store, from 0."),
        Column::text("name", "Name").with_help("The name that the author gave it."),
        Column::text("initial", "Initial value").with_help("What it holds when the application starts."),
    ]);
    table.empty = if is_project { "No globals are declared." } else { "Only projects name their globals." }.into();
    let lists = [
        (Kind::GlobalValue, &application.global_values, "0"),
        (Kind::GlobalString, &application.global_strings, "\"\""),
    ];
    for (kind, variables, blank) in lists {
        for (index, variable) in (0..).zip(variables) {
            let mention = Mention::new(kind, Access::Reads, Which::Index(index));
            let Some(Symbol { name, key, .. }) = Symbol::of(application, 0, &mention, "") else { continue };
            let initial = if variable.initial.is_empty() { blank } else { &variable.initial };
            let cells = cells![kind.title(), index, name, is_project.then(|| initial.to_owned())];
            table.rows.push(Row::new(format!("{}-{index}", kind.names().0), cells).with_link(references_link(&key)));
        }
    }
    Ok(Answer::of(table))
}
