//! One row for each event, for comparing, searching and spreadsheets.

use actionscope_model::{Answer, Cell, Column, LineKind, Query, Result, Row, Table, View, cells};

use super::{ViewDefinition, event_lines::event_lines, line_column, sheet_column, sheet_option};
use crate::{
    keys::Place,
    project::Project,
    wording::{Writer, group_title},
};

pub const VIEW: ViewDefinition = ViewDefinition { name: "lines", describe, answer };

fn describe() -> View {
    View::new(VIEW.name, "Event table", "One row for each event, group and comment.").with(sheet_option()).secondary()
}

fn answer(project: &Project, query: &Query) -> Result<Answer> {
    let application = &project.application;
    let mut table = Table::new([
        sheet_column(),
        line_column(),
        Column::text("group", "Group").with_help("The innermost group around it."),
        Column::text("event", "Event").with_help("Its conditions and then its actions, one to a line."),
    ]);
    table.empty = "There are no events.".into();
    for index in project.sheets(query)? {
        let sheet = &application.sheets[index];
        let (mut writer, title) = (Writer::new(application, sheet), application.sheet_title(sheet));
        for (position, event) in sheet.events.events.iter().enumerate() {
            let mut text = String::new();
            event_lines(&mut writer, position, &mut |line| {
                // Patch notes put their own `+` and `-` in front.
                let marker = match line.marker {
                    "* " => "if ",
                    "+ " => "and ",
                    _ if line.kind == LineKind::Action => "    ",
                    other => other,
                };
                text.extend([if text.is_empty() { "" } else { "\n" }, marker, line.sentence.text()]);
            });
            if text.is_empty() {
                continue;
            }
            if event.is_inactive() {
                text += "\n(disabled)";
            }
            let group = event.group.map(|group| group_title(application, sheet, group as usize));
            let place = Place::new(index, position, 0);
            let row = Row::new(place, cells![Cell::new(index).shown_as(&title), position + 1, group, text]);
            table.rows.push(
                row.of_item(index).at(application.location(sheet, event.range())).with_link(place.link(application)),
            );
        }
    }
    Ok(Answer::of(table))
}
