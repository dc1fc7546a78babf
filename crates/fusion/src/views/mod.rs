//! The views of an application.

mod actions;
mod definitions;
mod event_lines;
mod events;
mod flow;
mod globals;
mod inspector;
mod lines;
mod references;
mod sheets;

use actionscope_model::{Answer, Column, OptionKind, Query, Result, View, ViewOption};

pub use self::{actions::split, definitions::Definitions, inspector::inspect};
use crate::{keys::SHEET, project::Project};

pub struct ViewDefinition {
    pub name: &'static str,
    pub describe: fn() -> View,
    pub answer: fn(&Project, &Query) -> Result<Answer>,
}

/// In tab order.
pub const ALL: [ViewDefinition; 8] = [
    events::VIEW,
    references::VIEW,
    flow::VIEW,
    actions::VIEW,
    sheets::VIEW,
    globals::VIEW,
    lines::VIEW,
    definitions::VIEW,
];

fn sheet_option() -> ViewOption {
    let help = "A frame, the global events or a behaviour: its name, or its number in the `sheets` view.";
    ViewOption::new(SHEET, "Sheet", OptionKind::Text, help).defaulting_to("all")
}

fn sheet_column() -> Column {
    Column::text("sheet", "Sheet").with_help("The frame, global events or behaviour, as its row of `sheets` from 0.")
}

fn line_column() -> Column {
    Column::number("line", "Line").with_help("The event's number in its sheet.")
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
