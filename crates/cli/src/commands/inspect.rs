//! `inspect`: what the page's inspector shows for one row.

use std::ffi::OsString;

use actionscope_core::counted;
use actionscope_model::{
    Answer, Column, Detail, Error, Excerpt, Field, Library, Line, Listing, Location, Result, Row, Section, Segment,
    Shape, Style, Table, cells,
};

use super::show::ViewRequest;
use crate::{
    arguments::{self, FirstReading},
    parallel,
};

const BYTES_IN_A_LINE: usize = 16;

pub fn inspect(words: &[OsString], first_reading: FirstReading) -> Result<()> {
    let ViewRequest { opening, subject, query, output, matches } = ViewRequest::new(words, first_reading)?;
    let workspace = &opening.workspace;
    let mut detail = if let Some(key) = arguments::text(&matches, "key") {
        let missing = || Error::usage(format!("the view `{}` explains nothing with the key `{key}`", query.view));
        workspace.inspect(&subject.id, &query, key).ok_or_else(missing)?
    } else {
        let answer = parallel::answer(workspace, &subject.id, &query)?;
        let (key, plain) = row_at(&answer, arguments::text(&matches, "row").unwrap_or_default())?;
        workspace.inspect(&subject.id, &query, key).unwrap_or(plain)
    };
    if detail.excerpt.is_none() {
        detail.excerpt = detail.source.as_ref().and_then(|source| workspace.excerpt(&subject.id, source));
    }
    output.answer(&detail_answer(detail), &opening.disk)
}

/// The key of a row or line, and its own data for when the engine has nothing to add.
fn row_at<'a>(answer: &'a Answer, position: &str) -> Result<(&'a str, Detail)> {
    let index = position.parse::<usize>().ok().and_then(|position| position.checked_sub(1));
    let missing = |count| Error::usage(format!("there is no row `{position}`; the view has {}", counted(count, "row")));
    if let Some(table) = answer.table() {
        let row = index.and_then(|index| table.rows.get(index)).ok_or_else(|| missing(table.rows.len()))?;
        let field =
            |(column, cell): (&Column, _)| Field::new(&column.label, Clone::clone(cell)).with_help(&column.help);
        let sections =
            vec![Section { title: String::new(), fields: table.columns.iter().zip(&row.cells).map(field).collect() }];
        return Ok((&row.key, Detail { sections, source: row.source.clone(), ..Detail::default() }));
    }
    let lines = answer.panels.iter().find_map(|panel| match &panel.shape {
        Shape::Listing(listing) => Some(&listing.lines[..]),
        _ => None,
    });
    let lines = lines.unwrap_or_default();
    let line = index.and_then(|index| lines.get(index)).ok_or_else(|| missing(lines.len()))?;
    Ok((&line.key, Detail { title: line.text(), source: line.source.clone(), ..Detail::default() }))
}

fn detail_answer(detail: Detail) -> Answer {
    let mut table = Table::new([
        Column::text("section", "Section"),
        Column::text("field", "Field"),
        Column::text("value", "Value"),
        Column::text("help", "Meaning"),
        Column::text("source", "Source").hidden(),
    ]);
    table.columns[0].hidden = detail.sections.len() < 2;
    for Section { title, fields } in detail.sections {
        for Field { name, cell, help, source, .. } in fields {
            let cells = cells![title.clone(), name, cell, help, source.as_ref().map(Location::to_string)];
            table.rows.push(Row::new(table.rows.len(), cells));
        }
    }
    let titles: Vec<String> = [detail.title, detail.subtitle].into_iter().filter(|text| !text.is_empty()).collect();
    let answer = Answer::of(table).with_headline(titles.join(": "));
    let place = detail.source.as_ref().map(Location::to_string).unwrap_or_default();
    match detail.excerpt {
        Some(Excerpt::Text { first_line, lines }) => {
            answer.with_panel(place, listing((first_line..).map(Some).zip(lines)))
        }
        Some(Excerpt::Bytes { offset, bytes, caption }) => {
            let lines = (offset..).step_by(BYTES_IN_A_LINE).zip(bytes.chunks(BYTES_IN_A_LINE)).map(hex_line);
            answer.with_panel(if caption.is_empty() { place } else { caption }, listing(lines.map(|line| (None, line))))
        }
        None => answer,
    }
}

fn hex_line((offset, bytes): (u64, &[u8])) -> String {
    bytes.iter().fold(format!("{offset:08x} "), |line, byte| format!("{line} {byte:02x}"))
}

fn listing(lines: impl Iterator<Item = (Option<u32>, String)>) -> Listing {
    let line = |(number, text)| Line { number, segments: vec![Segment::new(text, Style::Plain)], ..Line::default() };
    Listing { lines: lines.map(line).collect(), monospace: true }
}
