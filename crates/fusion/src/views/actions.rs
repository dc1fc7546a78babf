//! One row for each stored CAction.

use std::ops::Range;

use actionscope_model::{Answer, Cell, Column, Link, Origin, Query, Result, Row, Table, View, cells};

use super::{ViewDefinition, line_column, sheet_column, sheet_option};
use crate::{
    application::Application,
    definitions::Class,
    events::{Layout, Record},
    keys::{Place, SHEET},
    project::Project,
    wording::Writer,
};

pub const VIEW: ViewDefinition = ViewDefinition { name: "actions", describe, answer };

/// Each part has twice the actions of the last, up to the second figure, so that the first rows come at once.
const ACTIONS_PER_PART: Range<usize> = 2000..16_000;

/// The fields of a record's header: a column's name, its label and its meaning.
pub const HEADER_FIELDS: [(&str, &str, &str); 8] = [
    ("size", "Size", "The record's length in bytes, counting this field."),
    ("type", "Type", "The object type. Below 0 are the system objects, and from 32 the extensions."),
    ("id", "Id", "Which action or condition it is. An extension's own start at 80 and -81."),
    (
        "object_info",
        "Object info",
        "The object, or for type -7 the player. In a project it is a key into the sheet's table.",
    ),
    ("object_info_list", "Object info list", "A slot that the runtime fills. It is 0 on disk."),
    ("flags", "Flags", "A little-endian word. Actions have none set on disk."),
    ("parameter_count", "Parameters", "How many parameters follow the header."),
    ("default_type", "Default type", "It is 0 on disk."),
];

fn describe() -> View {
    View::new(VIEW.name, "Actions", "Every stored CAction, with its header and its bytes.").with(sheet_option())
}

/// One for each of [`HEADER_FIELDS`]. The compact layout lacks two of them.
pub fn header_cells(record: &Record<'_>) -> [Cell; 8] {
    let is_full = record.layout != Layout::Compact;
    let flags = match record.flags {
        _ if !is_full => Cell::new(record.flags).with_origin(Origin::Unsure),
        flags => flags_cell(flags, &record.flag_names()),
    };
    [
        record.bytes.len().into(),
        record.object_type.into(),
        record.id.into(),
        record.object_info.into(),
        is_full.then_some(record.object_info_list).into(),
        flags,
        record.parameter_count.into(),
        is_full.then_some(record.default_type).into(),
    ]
}

pub fn flags_cell(flags: u16, names: &[&str]) -> Cell {
    let cell = Cell::new(flags);
    if flags == 0 { cell } else { cell.shown_as(format!("0x{flags:04X} {}", names.join(", "))) }
}

pub fn definition_name(record: &Record<'_>) -> Option<&'static str> {
    Class::of(record).find(record.object_type, record.id).map(|(_, name, _)| *name)
}

fn columns() -> Vec<Column> {
    let mut columns = vec![
        sheet_column(),
        line_column(),
        Column::text("text", "Action").with_help("What it does, in words."),
        Column::text("name", "Name")
            .with_help("Its internal name, mostly the SDK's. An extension's own actions have none."),
    ];
    columns.extend(HEADER_FIELDS.map(|(name, label, help)| Column {
        hidden: !matches!(name, "type" | "id"),
        ..Column::number(name, label).with_help(help)
    }));
    columns.push(Column::text("flag_names", "Flag names").with_help("The flags that are set.").hidden());
    columns
}

fn answer(project: &Project, query: &Query) -> Result<Answer> {
    let application = &project.application;
    let mut table = Table { empty: "There are no actions.".into(), ..Table::new(columns()) };
    let width = table.columns.len();
    for index in chosen_sheets(project, query)? {
        let sheet = &application.sheets[index];
        let (mut writer, title) = (Writer::new(application, sheet), application.sheet_title(sheet));
        table.rows.reserve(sheet.events.action_count());
        for (line, event) in sheet.events.events.iter().enumerate() {
            for (position, record) in sheet.events.records(event).enumerate().skip(event.conditions.into()) {
                let mut text = Cell::new(writer.record(&record).text().to_owned());
                if record.layout == Layout::Compact {
                    text = text.with_origin(Origin::Unsure).with_note("The layout of this build is unverified.");
                }
                let mut cells = Vec::with_capacity(width);
                cells.append(&mut cells![Cell::new(index).shown_as(&title), line + 1, text, definition_name(&record)]);
                cells.extend(header_cells(&record));
                cells.push(record.flag_names().into());
                let place = Place::new(index, line, position);

                let row = Row::new(place, cells).of_item(index).at(application.location(sheet, record.range()));
                // The row's item already selects the sheet, and naming it again would add a third to the table's size.
                table.rows.push(row.with_link(Link::to(Query::new("events")).focused(place.line(application))));
            }
        }
    }
    Ok(Answer::of(table).with_headline("The actions as they are stored"))
}

/// Besides one sheet, the option may name a run of them by number, such as `3..10`. Frames have names like `1-2`.
fn chosen_sheets(project: &Project, query: &Query) -> Result<Range<usize>> {
    let all = 0..project.application.sheets.len();
    let run = |text: &str| {
        let (first, last) = text.split_once("..")?;
        Some(first.parse().ok()?..last.parse::<usize>().ok().filter(|last| all.contains(last))? + 1)
    };
    match query.text(SHEET).and_then(run) {
        Some(run) => Ok(run),
        None => Ok(project.selected(query)?.map_or(all, |sheet| sheet..sheet + 1)),
    }
}

pub fn split(application: &Application, query: &Query) -> Vec<Query> {
    if query.view != VIEW.name || query.text(SHEET).is_some() {
        return Vec::new();
    }
    let (mut parts, mut first, mut actions, mut size) = (Vec::new(), 0, 0, ACTIONS_PER_PART.start);
    for (index, sheet) in application.sheets.iter().enumerate() {
        actions += sheet.events.action_count();
        if actions >= size || index + 1 == application.sheets.len() {
            parts.push(query.clone().with(SHEET, format!("{first}..{index}")));
            (first, actions, size) = (index + 1, 0, (2 * size).min(ACTIONS_PER_PART.end));
        }
    }
    if parts.len() > 1 { parts } else { Vec::new() }
}
