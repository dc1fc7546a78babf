//! Text in aligned columns.

use unicode_width::UnicodeWidthStr;

use super::{end_line, printable};

/// A longer cell pushes the rest of its own row along, and leaves the other rows narrow.
const MAX_WIDTH: usize = 48;

pub(super) struct Grid {
    right_aligned: Vec<bool>,
    /// Every cell's text, end to end.
    text: String,
    /// Each cell's length in bytes and its width in a terminal, row by row.
    cells: Vec<(usize, usize)>,
    ruled: bool,
}

impl Grid {
    pub fn new(right_aligned: Vec<bool>) -> Self {
        Self { right_aligned, text: String::new(), cells: Vec::new(), ruled: false }
    }

    /// Adds the next cell. A row ends when it has one for each column.
    pub fn push(&mut self, text: &str, mark: &str) {
        let start = self.text.len();
        self.text += &printable(text);
        self.text += mark;
        let cell = &self.text[start..];
        self.cells.push((cell.len(), if cell.is_ascii() { cell.len() } else { cell.width() }));
    }

    /// Underlines the first row.
    pub fn rule(&mut self) {
        self.ruled = true;
    }

    /// With `tabbed`, a tab parts the cells, so no row depends on another.
    pub fn write(&self, tabbed: bool) -> String {
        let mut widths = vec![0; self.right_aligned.len()];
        let rows = self.cells.chunks(widths.len().max(1));
        for row in rows.clone().filter(|_| !tabbed) {
            widths.iter_mut().zip(row).for_each(|(widest, &(_, width))| *widest = width.min(MAX_WIDTH).max(*widest));
        }
        let spaces = " ".repeat(MAX_WIDTH);
        let mut out = String::new();
        let mut rest = self.text.as_str();
        for (index, row) in rows.enumerate() {
            for ((&(length, width), widest), right_aligned) in row.iter().zip(&widths).zip(&self.right_aligned) {
                let (text, after) = rest.split_at(length);
                rest = after;
                let padding = &spaces[..widest.saturating_sub(width)];
                out.extend(if *right_aligned { [padding, text] } else { [text, padding] });
                out += if tabbed { "\t" } else { "  " };
            }
            end_line(&mut out);
            if index == 0 && self.ruled && !tabbed {
                widths.iter().for_each(|&width| out += &("-".repeat(width) + "  "));
                end_line(&mut out);
            }
        }
        out
    }
}
