//! Sorting, filtering and folding.

use std::fmt::Write;

use actionscope_model::{Line, LineKind, Listing, Shape, Table, Value, sort_by};

use crate::Arrangement;

/// Remembers the last order of one panel, and the text that filters search.
#[derive(Default)]
pub struct Arranger {
    arranged: Option<(Arrangement, Vec<u32>)>,
    /// With whether it covers the hidden columns.
    haystack: Option<(bool, Haystack)>,
}

impl Arranger {
    /// The indices of the rows or lines to show.
    pub fn order(&mut self, shape: &Shape, arrangement: &Arrangement) -> &[u32] {
        let current = self.arranged.take().filter(|(last, _)| last == arrangement);
        let arranged = current.unwrap_or_else(|| (arrangement.clone(), self.arrange(shape, arrangement)));
        &self.arranged.insert(arranged).1
    }

    fn arrange(&mut self, shape: &Shape, arrangement: &Arrangement) -> Vec<u32> {
        let filter = lowercase(&arrangement.filter);
        let words: Vec<&str> = filter.split_whitespace().collect();
        let haystack = (!filter.is_empty()).then(|| {
            let all_columns = arrangement.all_columns;
            let current = self.haystack.take().filter(|(covers_all, _)| *covers_all == all_columns);
            &self.haystack.insert(current.unwrap_or_else(|| (all_columns, Haystack::of(shape, all_columns)))).1
        });
        let matches = |rows: std::ops::Range<usize>| {
            haystack.is_none_or(|haystack| words.iter().all(|word| haystack.text(rows.clone()).contains(word)))
        };
        match shape {
            Shape::Table(table) => {
                let kept = (0..table.rows.len()).filter(|&row| matches(row..row + 1));
                let mut order: Vec<u32> = kept.map(|row| row as u32).collect();
                if let Some(sort) = arrangement.sort {
                    sort_by(&mut order, |&left, &right| {
                        sort.compare(&table.rows[left as usize], &table.rows[right as usize])
                    });
                }
                order
            }
            Shape::Listing(listing) if words.is_empty() => unfolded_lines(&listing.lines, arrangement),
            Shape::Listing(listing) => matching_lines(&listing.lines, matches),
            _ => Vec::new(),
        }
    }
}

fn unfolded_lines(lines: &[Line], arrangement: &Arrangement) -> Vec<u32> {
    let mut folded_at_depth = None;
    let shown = (0..).zip(lines).filter(|(index, line)| {
        if folded_at_depth.is_some_and(|depth| line.depth > depth) {
            return false;
        }
        folded_at_depth = (line.kind == LineKind::Heading && arrangement.is_folded(*index)).then_some(line.depth);
        true
    });
    shown.map(|(index, _)| index).collect()
}

/// Keeps whole numbered blocks, and the headings that they stand under.
fn matching_lines(lines: &[Line], matches: impl Fn(std::ops::Range<usize>) -> bool) -> Vec<u32> {
    let is_numbered = lines.iter().any(|line| line.number.is_some());
    let continues = |before: &Line, line: &Line| {
        is_numbered && line.number.is_none() && ![before.kind, line.kind].contains(&LineKind::Heading)
    };
    let mut kept = Vec::new();
    let mut unshown_headings: Vec<usize> = Vec::new();
    let mut start = 0;
    for block in lines.chunk_by(continues) {
        unshown_headings.retain(|&heading| lines[heading].depth < block[0].depth);
        if matches(start..start + block.len()) {
            kept.extend(unshown_headings.drain(..).chain(start..start + block.len()).map(|index| index as u32));
        } else if block[0].kind == LineKind::Heading {
            unshown_headings.push(start);
        }
        start += block.len();
    }
    kept
}

/// Letter by letter, so that a Greek word's start matches the word, whose last letter has a form of its own.
fn lowercase(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).map(|letter| if letter == 'ς' { 'σ' } else { letter }).collect()
}

/// The text of every row in lower case, in one allocation.
struct Haystack {
    text: String,
    starts: Vec<usize>,
}

impl Haystack {
    fn of(shape: &Shape, all_columns: bool) -> Self {
        let mut haystack = Self { text: String::new(), starts: vec![0] };
        match shape {
            Shape::Table(table) => haystack.add_table(table, all_columns),
            Shape::Listing(listing) => haystack.add_listing(listing),
            _ => {}
        }
        haystack
    }

    fn add_table(&mut self, table: &Table, all_columns: bool) {
        for row in &table.rows {
            for (cell, _) in row.cells.iter().zip(&table.columns).filter(|(_, column)| all_columns || !column.hidden) {
                match (cell.shown_text(), &cell.value) {
                    (Some(text), _) => self.text.push_str(text),
                    (None, Value::Text(text)) => self.text.push_str(text),
                    (None, value) => drop(write!(self.text, "{value}")),
                }
                self.text.push(' ');
            }
            self.end_row();
        }
    }

    fn add_listing(&mut self, listing: &Listing) {
        for line in &listing.lines {
            self.text.extend(line.segments.iter().map(|segment| segment.text.as_ref()));
            self.text.push(' ');
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        let start = self.starts[self.starts.len() - 1];
        if self.text[start..].is_ascii() {
            self.text[start..].make_ascii_lowercase();
        } else {
            let lowered = lowercase(&self.text[start..]);
            self.text.replace_range(start.., &lowered);
        }
        self.starts.push(self.text.len());
    }

    fn text(&self, rows: std::ops::Range<usize>) -> &str {
        &self.text[self.starts[rows.start]..self.starts[rows.end]]
    }
}
