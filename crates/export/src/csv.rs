//! CSV as in RFC 4180, with no cell that a spreadsheet would run.

use actionscope_model::{Answer, Origin, Panel, Row, Shape};

use crate::{printable, tabulate};

/// Spreadsheets in Japanese take the full-width forms too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Writes one panel: a table if there is one, and a stage only if there is nothing else.
pub(crate) fn write(answer: &Answer, panels: &[&Panel]) -> String {
    let shape = panels.iter().map(|panel| &panel.shape).min_by_key(|shape| match shape {
        Shape::Table(_) => 0,
        Shape::Stage(_) => 2,
        _ => 1,
    });
    let summary = Shape::Table(tabulate::summary(answer));
    let table = tabulate::table(shape.unwrap_or(&summary));
    let unsure_columns = |row: &Row| {
        let unsure = table.columns.iter().zip(&row.cells).filter(|(_, cell)| cell.origin == Origin::Unsure);
        unsure.map(|(column, _)| column.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    let any_unsure = table.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.origin == Origin::Unsure);

    let mut out = String::new();
    record(&mut out, table.columns.iter().map(|column| column.name.as_str()).chain(any_unsure.then_some("unsure")));
    for row in &table.rows {
        let cells =
            (0..table.columns.len()).map(|index| row.cells.get(index).map(|cell| cell.text()).unwrap_or_default());
        record(&mut out, cells.chain(any_unsure.then(|| unsure_columns(row).into())));
    }
    // Without the mark, Excel reads the file in the system's code page.
    if out.is_ascii() { out } else { format!("\u{feff}{out}") }
}

fn record(out: &mut String, fields: impl Iterator<Item = impl AsRef<str>>) {
    for (index, field) in fields.enumerate() {
        *out += if index == 0 { "" } else { "," };
        let field = printable(field.as_ref());
        let quote = if field.contains([',', '"', ';']) { "\"" } else { "" };
        *out += quote;
        // Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
        for part in field.split_inclusive(';') {
            *out += if is_formula(part) && !is_signed_number(&field) { "'" } else { "" };
            part.split_inclusive('"')
                .for_each(|piece| out.extend([piece, if piece.ends_with('"') { "\"" } else { "" }]));
        }
        *out += quote;
    }
    *out += "\r\n";
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches(|character: char| character.is_whitespace() || character == '"').starts_with(FORMULA_STARTS)
}

/// A sign alone counts too, as a spreadsheet shows it as text.
fn is_signed_number(field: &str) -> bool {
    let digits = field.strip_prefix(['+', '-']).map(|number| number.replacen('.', "", 1));
    digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}
