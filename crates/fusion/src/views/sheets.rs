//! The frames, global events and behaviours, with what each holds.

use actionscope_model::{Answer, Column, Query, Result, Row, Table, View, cells};

use super::{ViewDefinition, counted, sheet_column};
use crate::{application::SheetState, keys::sheet_link, project::Project};

pub const VIEW: ViewDefinition = ViewDefinition { name: "sheets", describe, answer };

fn describe() -> View {
    View::new(VIEW.name, "Sheets", "Every frame, the global events and every behaviour, in file order.")
}

fn answer(project: &Project, _: &Query) -> Result<Answer> {
    let application = &project.application;
    let mut table = Table::new([
        sheet_column(),
        Column::text("kind", "Kind").with_help("A frame, the global events, or an object's behaviour."),
        Column::text("name", "Name").with_help("As it is stored.").hidden(),
        Column::text("title", "Name").with_help("For a behaviour, with its frame and object."),
        Column::number("frame", "Frame").with_help("The number of the frame that it runs in."),
        Column::text("object", "Object").with_help("The object that a behaviour belongs to.").hidden(),
        Column::number("events", "Events").with_help("As stored, so comments and the ends of groups count."),
        Column::number("conditions", "Conditions").with_help("As stored, with those that mark comments and groups."),
        Column::number("actions", "Actions").with_help("As stored, with the fillers of comments and groups."),
        Column::text("state", "State").with_help("Whether it is damaged, or was left out of the build."),
    ]);
    table.empty = "This application has no frames.".into();
    for (index, sheet) in application.sheets.iter().enumerate() {
        let state = match sheet.state {
            SheetState::Whole => None,
            SheetState::LeftOut => Some("left out"),
            SheetState::Damaged => Some("damaged"),
        };
        let list = &sheet.events;
        let cells = cells![
            index,
            sheet.kind.name(),
            sheet.name.clone(),
            application.sheet_title(sheet),
            sheet.frame.map(|frame| frame + 1),
            Some(sheet.owner.clone()).filter(|owner| !owner.is_empty()),
            list.events.len(),
            list.condition_count(),
            list.action_count(),
            state,
        ];
        let row = Row::new(index, cells).of_item(index).with_link(sheet_link(index));
        table.rows.push(row.at(application.location(sheet, 0..list.bytes.len())));
    }
    let events = application.sheets.iter().map(|sheet| sheet.events.events.len()).sum();
    let headline = format!("{} in {}", counted(events, "event"), counted(application.sheets.len(), "sheet"));
    Ok(Answer::of(table).with_headline(headline))
}
