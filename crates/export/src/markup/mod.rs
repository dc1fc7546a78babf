//! An answer as a document of paragraphs and tables, in Markdown or wikitext.

mod markdown;
mod wikitext;

use actionscope_model::{Answer, Column, Shape, Table};

use crate::{Settings, marks::Marks, printable, tabulate, text};
pub(crate) use markdown::Markdown;
pub(crate) use wikitext::Wikitext;

/// Each block that it returns ends with a line break.
pub(crate) trait Markup {
    /// Whether the character must be written as an entity, given what is before and after it.
    fn is_special(&self, before: &str, character: char, after: &str) -> bool;

    /// The text is already escaped.
    fn heading(&self, level: usize, text: &str) -> String;

    fn table_start(&self, columns: &[&Column], rows: usize) -> String;

    /// The cells are already escaped.
    fn table_row(&self, cells: &[String]) -> String;

    /// Makes an escaped cell sort by a number that its text does not start with, as in `KD +72`.
    fn sorted_by(&self, _number: f64, cell: String) -> String {
        cell
    }

    fn table_end(&self) -> &'static str;

    /// Lines in a fixed-width font. They hold no control character.
    fn code(&self, lines: &str) -> String;

    fn entity(&self, character: char) -> String {
        entity(character)
    }

    fn escape(&self, text: &str) -> String {
        let text = printable(text);
        let mut out = String::with_capacity(text.len());
        for (index, character) in text.char_indices() {
            if self.is_special(&text[..index], character, &text[index + character.len_utf8()..]) {
                out += &self.entity(character);
            } else {
                out.push(character);
            }
        }
        out
    }

    /// Escapes text that may come to stand at the start of a line, where more characters have a meaning.
    fn line(&self, text: &str) -> String {
        let mut out = self.escape(text.trim());
        let digits = out.bytes().take_while(u8::is_ascii_digit).count();
        let starts_block = match out.as_bytes()[digits..] {
            [b'.' | b')', b' ', ..] | [b'.' | b')'] => digits > 0,
            [b'+' | b'-', b'0'..=b'9', ..] => false,
            [first, ..] => digits == 0 && b"+-*#:;=!/".contains(&first),
            [] => false,
        };
        if starts_block {
            out.replace_range(digits..=digits, &entity(out.as_bytes()[digits].into()));
        }
        out
    }
}

/// Both languages read HTML's entities.
fn entity(character: char) -> String {
    match character {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        _ => format!("&#{};", u32::from(character)),
    }
}

/// A colon that could be part of an address such as `https://` or `mailto:x`, which both languages turn into a link.
fn is_scheme_end(before: &str, after: &str) -> bool {
    before.ends_with(|last: char| last.is_ascii_alphabetic()) && !after.is_empty() && !after.starts_with(' ')
}

pub(crate) fn write(markup: &dyn Markup, answer: &Answer, settings: &Settings) -> String {
    let mut blocks = vec![paragraph(markup, &answer.headline)];
    let summary = tabulate::summary(answer);
    if !summary.columns.is_empty() {
        blocks.push(table(markup, &summary, settings));
    }
    for panel in text::readable_panels(answer) {
        if !panel.title.trim().is_empty() {
            blocks.push(markup.heading(3, &markup.escape(&panel.title)));
        }
        blocks.push(match &panel.shape {
            Shape::Listing(listing) => markup.code(&text::listing(listing, &Settings::default())),
            shape => table(markup, &tabulate::table(shape), settings),
        });
    }
    blocks.push(bullets(markup, answer.notes.iter().map(text::note)));
    join(blocks)
}

pub(crate) fn join(mut blocks: Vec<String>) -> String {
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

pub(crate) fn paragraph(markup: &dyn Markup, text: &str) -> String {
    if text.trim().is_empty() { String::new() } else { markup.line(text) + "\n" }
}

pub(crate) fn bullets(markup: &dyn Markup, items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| format!("* {}\n", markup.line(&item))).collect()
}

pub(crate) fn table(markup: &dyn Markup, table: &Table, settings: &Settings) -> String {
    let (indices, columns): (Vec<_>, Vec<_>) = tabulate::shown_columns(table, settings.all_columns).into_iter().unzip();
    if table.rows.is_empty() || columns.is_empty() {
        return paragraph(markup, tabulate::why_empty(table));
    }
    let mut marks = Marks::default();
    let mut out = markup.table_start(&columns, table.rows.len());
    for row in &table.rows {
        let mut cells = vec![String::new(); columns.len()];
        for (written, &index) in cells.iter_mut().zip(&indices) {
            let Some(cell) = row.cells.get(index) else { continue };
            let text = markup.escape(&(cell.text() + marks.of(cell)));
            let key = cell.value.as_number().filter(|_| table.columns[index].numeric && text.parse::<f64>().is_err());
            *written = match key {
                Some(number) => markup.sorted_by(number, text),
                None => text,
            };
        }
        out += &markup.table_row(&cells);
    }
    out += markup.table_end();
    join([out].into_iter().chain(marks.legend().iter().map(|line| paragraph(markup, line))).collect())
}
