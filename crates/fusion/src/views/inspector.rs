//! A record field by field, beside its bytes.

use std::ops::Range;

use actionscope_model::{Cell, Detail, Excerpt, Field, Link, Query, Section};

use super::{
    actions::{HEADER_FIELDS, definition_name, header_cells},
    counted,
    event_lines::event_lines,
};
use crate::{
    analysis::Symbol,
    application::Application,
    definitions::{Class, object_type_name},
    events::{Content, Layout, Parameter, Record, Role, names_an_object, parse},
    keys::{Place, references_link},
    wording::{Writer, group_title},
};

pub fn inspect(application: &Application, key: &str) -> Option<Detail> {
    let place = Place::parse(key)?;
    let sheet = application.sheets.get(place.sheet as usize)?;
    let event = sheet.events.events.get(place.event as usize)?;
    let record = sheet.events.records(event).nth(place.record as usize)?;
    let mut writer = Writer::new(application, sheet);
    let mut detail = Detail {
        subtitle: format!("{}, line {}", application.sheet_title(sheet), place.event + 1),
        source: Some(application.location(sheet, record.range())),
        ..Detail::default()
    };
    if record.is_condition && matches!(event.role, Role::Comment | Role::GroupStart) {
        // Their bytes are left out: a group's hold its password.
        event_lines(&mut writer, place.event as usize, &mut |line| {
            if detail.title.is_empty() {
                detail.title = line.sentence.text().to_owned();
            }
        });
        detail.links = links(&writer, place);
        detail.sections.push(context(&writer, place));
        detail.source = None;
        return Some(detail);
    }
    detail.title = writer.record(&record).text().to_owned();
    detail.links = links(&writer, place);
    detail.links.insert(0, ("Show in events".into(), place.link(application)));
    if !record.is_condition {
        detail.links.insert(1, ("Show in actions".into(), Link::to(Query::new("actions")).focused(place)));
    }
    let parameters = (0..).zip(record.parameters()).map(|(index, it)| parameter(&mut writer, &record, index, &it));
    let parameters = Section { title: "Parameters".into(), fields: parameters.collect() };
    let sections = [meaning(&writer, &record), parameters, header(&record), context(&writer, place)];
    detail.sections = sections.into_iter().filter(|section| !section.fields.is_empty()).collect();
    let offset = sheet.events.file_offset(record.offset);
    detail.excerpt = Some(Excerpt::Bytes {
        offset: offset.unwrap_or(record.offset as u64),
        bytes: record.bytes.to_vec(),
        caption: if offset.is_some() { "" } else { "Offsets count from the start of this sheet's events." }.into(),
    });
    Some(detail)
}

/// The references of everything that was last worded.
fn links(writer: &Writer<'_>, place: Place) -> Vec<(String, Link)> {
    let mut links = Vec::new();
    for (text, _, mention) in writer.out.spans() {
        if let Some(symbol) = mention.and_then(|it| Symbol::of(writer.application, place.sheet as usize, &it, text)) {
            let link = (format!("Uses of {}", symbol.name), references_link(&symbol.key));
            if !links.contains(&link) {
                links.push(link);
            }
        }
    }
    links
}

fn meaning(writer: &Writer<'_>, record: &Record<'_>) -> Section {
    let class = Class::of(record);
    let mut fields = vec![Field::new("Object type", object_type_name(record.object_type))];
    fields.extend(definition_name(record).map(|name| Field::new("Name", name)));
    if let Some(extension) = writer.application.extension_of_type(writer.type_of(record)) {
        fields.push(Field::new("Extension", extension.name().to_owned()));
        fields.extend((!extension.stem.is_empty()).then(|| Field::new("File", format!("{}.mfx", extension.stem))));
    }
    if let Some(number) = class.extension_number(record.object_type, record.id) {
        fields.push(Field::new("Number", number).with_help("The number that the extension's author gave it."));
    }
    Section { title: if record.is_condition { "Condition" } else { "Action" }.into(), fields }
}

fn spanning(field: Field, range: Range<usize>) -> Field {
    Field { bytes: Some((range.start as u32, range.end as u32)), ..field }
}

fn header(record: &Record<'_>) -> Section {
    let sizes = match record.layout {
        Layout::Compact => [2, 2, 2, if names_an_object(record.object_type) { 2 } else { 0 }, 0, 1, 1, 0],
        _ => [2, 2, 2, 2, 2, 2, 1, 1],
    };
    let (mut fields, mut offset) = (Vec::new(), 0);
    for (((_, label, help), cell), size) in HEADER_FIELDS.into_iter().zip(header_cells(record)).zip(sizes) {
        if size > 0 {
            fields.push(spanning(Field::new(label, cell).with_help(help), offset..offset + size));
        }
        offset += size;
    }
    if let Some(identifier) = parse::<u16>(&record.bytes[offset..record.header_size]) {
        let field = Field::new("Identifier", identifier).with_help("Tells this condition from others in the editor.");
        fields.push(spanning(field, offset..record.header_size));
    }
    Section { title: "Header".into(), fields }
}

fn parameter(writer: &mut Writer<'_>, record: &Record<'_>, index: u32, parameter: &Parameter<'_>) -> Field {
    let text = Cell::new(writer.parameter_of(record, parameter).text().to_owned());
    let size = counted(parameter.data.len(), "byte");
    let (name, help) = match parameter.code {
        Some(code) => (Content::of(code).1, format!("Its size, its code ({code}), then {size} of data.")),
        None => ("operand", format!("{size} with no header.")),
    };
    let range = parameter.range();
    spanning(
        Field::new(format!("{index}: {name}"), text).with_help(help),
        range.start - record.offset..range.end - record.offset,
    )
}

fn context(writer: &Writer<'_>, place: Place) -> Section {
    let event = &writer.sheet.events.events[place.event as usize];
    let link_to = |event: u32| Place { event, record: 0, ..place }.link(writer.application);
    let mut fields = Vec::new();
    if let Some(group) = event.group {
        let title = group_title(writer.application, writer.sheet, group as usize);
        fields.push(Field::new("In group", Cell::new(title).with_link(link_to(group))));
    }
    if let Some(parent) = event.parent.filter(|_| event.parent != event.group) {
        fields.push(Field::new("Child of line", Cell::new(parent + 1).with_link(link_to(parent))));
    }
    if let Some(line) = writer.sheet.events.project_line(event) {
        fields.push(Field::new("Line in the project", line).with_help("Its number in the editor, before the build."));
    }
    if writer.sheet.events.layout != Layout::Bare {
        fields.push(Field::new("Event flags", Cell::new(event.flags).shown_as(format!("0x{:04X}", event.flags))));
    }
    Section { title: "Event".into(), fields }
}
