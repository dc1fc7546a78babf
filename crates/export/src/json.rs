//! JSON: values and not display text, written without building a tree.

use actionscope_model::{Answer, Cell, Origin, Panel, Result, Shape, Table};
use serde::Serialize;

use crate::tabulate::{line_cells, listing_columns};

const SAMPLED_ITEMS: usize = 256;
const MOST_BYTES_RESERVED: usize = 32 << 20;

pub(crate) fn write(answer: &Answer) -> Result<Vec<u8>> {
    let mut json = Json(Vec::new());
    match answer.table() {
        Some(table) if answer.summary.is_empty() => json.rows(table),
        _ => json.answer(answer),
    }
    .map_err(crate::failed)?;
    json.raw("\n");
    Ok(json.0)
}

struct Json(Vec<u8>);

type Written = serde_json::Result<()>;

impl Json {
    fn raw(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    fn after(&mut self, prefix: &str, value: &(impl Serialize + ?Sized)) -> Written {
        self.raw(prefix);
        serde_json::to_writer(&mut self.0, value)
    }

    /// One item to a line, which suits `grep` and `diff`.
    fn array<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T) -> Written) -> Written {
        self.raw("[");
        let start = self.0.len();
        for (index, item) in items.iter().enumerate() {
            // A buffer that doubles its way to many megabytes is copied again and again, each time into fresh pages.
            if index == SAMPLED_ITEMS {
                let expected = ((self.0.len() - start) / SAMPLED_ITEMS).saturating_mul(items.len());
                drop(self.0.try_reserve(expected.min(MOST_BYTES_RESERVED) / 4 * 5));
            }
            self.raw(if index == 0 { "\n" } else { ",\n" });
            write(self, item)?;
        }
        self.raw(if items.is_empty() { "]" } else { "\n]" });
        Ok(())
    }

    /// `keys` are already quoted, as a table repeats them on every row.
    fn object<'a>(&mut self, keys: &[String], cells: impl Iterator<Item = &'a Cell> + Clone) -> Written {
        self.raw("{");
        let mut values = cells.clone().map(|cell| &cell.value);
        for (index, key) in keys.iter().enumerate() {
            self.raw(if index == 0 { "" } else { "," });
            self.raw(key);
            self.after(":", &values.next())?;
        }
        let mut unsure = keys.iter().zip(cells).filter(|(_, cell)| cell.origin == Origin::Unsure).peekable();
        if unsure.peek().is_some() {
            self.raw(",\"unsure\":{");
            for (index, (key, cell)) in unsure.enumerate() {
                self.raw(if index == 0 { "" } else { "," });
                self.raw(key);
                self.after(":", cell.note().unwrap_or_default())?;
            }
            self.raw("}");
        }
        self.raw("}");
        Ok(())
    }

    fn rows(&mut self, table: &Table) -> Written {
        let keys = quoted(table.columns.iter().map(|column| &column.name))?;
        self.array(&table.rows, |json, row| json.object(&keys, row.cells.iter()))
    }

    fn answer(&mut self, answer: &Answer) -> Written {
        self.after("{\n\"headline\":", &answer.headline)?;
        self.raw(",\n\"summary\":");
        let keys = quoted(answer.summary.iter().map(|fact| &fact.name))?;
        self.object(&keys, answer.summary.iter().map(|fact| &fact.cell))?;
        self.raw(",\n\"panels\":");
        self.array(&answer.panels, Self::panel)?;
        self.raw(",\n\"notes\":");
        self.array(&answer.notes, |json, note| json.after("", note))?;
        self.raw("\n}");
        Ok(())
    }

    fn panel(&mut self, panel: &Panel) -> Written {
        self.after("{\"title\":", &panel.title)?;
        match &panel.shape {
            Shape::Table(table) => {
                self.raw(",\"table\":");
                self.rows(table)
            }
            Shape::Listing(listing) => {
                self.raw(",\"listing\":");
                let keys = quoted(listing_columns().iter().map(|column| &column.name))?;
                self.array(&listing.lines, |json, line| json.object(&keys, line_cells(line).iter()))
            }
            Shape::Timeline(timeline) => self.after(",\"timeline\":", timeline),
            Shape::Graph(graph) => self.after(",\"graph\":", graph),
            Shape::Trace(trace) => self.after(",\"trace\":", trace),
            // The sprites would outweigh everything else.
            Shape::Stage(stage) => {
                self.after(",\"stage\":{\"start\":", &stage.start)?;
                self.after(",\"scenes\":", &stage.scenes)?;
                self.raw("}");
                Ok(())
            }
        }?;
        self.raw("}");
        Ok(())
    }
}

fn quoted<'a>(names: impl Iterator<Item = &'a String>) -> serde_json::Result<Vec<String>> {
    names.map(serde_json::to_string).collect()
}
