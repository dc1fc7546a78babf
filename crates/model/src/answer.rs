//! What a query gives.

use serde::{Deserialize, Serialize};

use crate::{Cell, Diagnostic, Shape, Table};

/// Stages, timelines and traces in one answer share one cursor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    /// The result in one sentence.
    pub headline: String,
    /// The key figures. JSON export gives an answer that has none as the rows of its first table.
    pub summary: Vec<Fact>,
    pub panels: Vec<Panel>,
    /// Shown beside the result: conventions, assumed rules, what was not modelled, and files to add.
    pub notes: Vec<Diagnostic>,
}

impl Answer {
    pub fn of(shape: impl Into<Shape>) -> Self {
        Self::default().with_panel("", shape)
    }

    pub fn with_panel(mut self, title: impl Into<String>, shape: impl Into<Shape>) -> Self {
        self.panels.push(Panel { title: title.into(), shape: shape.into() });
        self
    }

    pub fn with_headline(self, headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..self }
    }

    pub fn with_note(mut self, note: Diagnostic) -> Self {
        self.notes.push(note);
        self
    }

    pub fn table(&self) -> Option<&Table> {
        self.panels.iter().find_map(|panel| match &panel.shape {
            Shape::Table(table) => Some(table),
            _ => None,
        })
    }

    pub fn fact(&self, name: &str) -> Option<&Cell> {
        self.summary.iter().find(|fact| fact.name == name).map(|fact| &fact.cell)
    }

    /// Adds the rows and new notes of the next part of a split query. The rest is the first part's.
    pub fn append(&mut self, part: Answer) {
        if self.panels.is_empty() {
            *self = part;
            return;
        }
        for (panel, added) in self.panels.iter_mut().zip(part.panels) {
            if let (Shape::Table(table), Shape::Table(added)) = (&mut panel.shape, added.shape) {
                table.append(added);
            }
        }
        for note in part.notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    pub shape: Shape,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fact {
    /// The key in JSON, in snake case.
    pub name: String,
    /// With no label, it is for programs only.
    pub label: String,
    pub cell: Cell,
}

impl Fact {
    pub fn new(name: &str, label: &str, cell: impl Into<Cell>) -> Self {
        Self { name: name.into(), label: label.into(), cell: cell.into() }
    }
}
