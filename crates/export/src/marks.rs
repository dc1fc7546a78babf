//! Marks defaults and unsure values in formats meant for reading, and explains the marks that were used.

use std::collections::BTreeSet;

use actionscope_model::{Cell, Origin};

/// Past this, the reasons would bury the table that they explain.
const MAX_REASONS: usize = 12;

#[derive(Default)]
pub(crate) struct Marks<'a> {
    default: bool,
    unsure: bool,
    reasons: BTreeSet<&'a str>,
}

impl<'a> Marks<'a> {
    /// What follows the cell's text.
    pub fn of(&mut self, cell: &'a Cell) -> &'static str {
        match cell.origin {
            Origin::Default if !cell.text().is_empty() => {
                self.default = true;
                "*"
            }
            Origin::Unsure => {
                self.unsure = true;
                self.reasons.extend(cell.note());
                "?"
            }
            _ => "",
        }
    }

    /// Plain lines, still to be escaped.
    pub fn legend(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.default {
            lines.push("* Not in the file: the engine's default.".to_owned());
        }
        if self.unsure {
            lines.push("? Unsure: it depends on chance or on something not modelled.".to_owned());
        }
        lines.extend(self.reasons.iter().take(MAX_REASONS).map(|reason| format!("? {reason}")));
        if self.reasons.len() > MAX_REASONS {
            lines.push(format!("? {} more reasons are in the JSON export.", self.reasons.len() - MAX_REASONS));
        }
        lines
    }
}
