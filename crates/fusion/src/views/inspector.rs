//! A record field by field, beside its bytes.

use actionscope_model::{Cell, Detail, Excerpt, Field, Link, Query, Section};

use super::{
    actions::{HEADER_FIELDS, definition_name, flags_cell, header_cells},
    counted,
    event_lines::event_lines,
};
use crate::{
    analysis::Symbol,
    application::Application,
    definitions::{Class, object_type_name},
    events::{Content, Layout, Parameter, Record, Role, Tokens, names_an_object, parse},
    keys::{Place, references_link},
    wording::{Writer, group_title},
};

pub fn inspect(application: &Application, view: &str, key: &str) -> Option<Detail> {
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
    if view != "events" {
        detail.links.insert(0, ("Show in events".into(), place.link(application)));
    } else if !record.is_condition {
        detail.links.insert(0, ("Show in actions".into(), Link::to(Query::new("actions")).focused(place)));
    }
    detail.sections = vec![meaning(&writer, &record), header(&record)];
    let parameters = (0..).zip(record.parameters());
    detail.sections.extend(parameters.map(|(index, it)| parameter(&mut writer, &record, index, &it)));
    detail.sections.extend((record.layout != Layout::Bare).then(|| context(&writer, place)));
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

/// Fields that lie one after another.
#[derive(Default)]
struct Fields {
    offset: usize,
    list: Vec<Field>,
}

impl Fields {
    fn add(&mut self, size: usize, field: Field) {
        let range = (self.offset as u32, (self.offset + size) as u32);
        self.list.extend((size > 0).then_some(Field { bytes: Some(range), ..field }));
        self.offset += size;
    }
}

fn header(record: &Record<'_>) -> Section {
    let sizes = match record.layout {
        Layout::Compact => [2, 2, 2, if names_an_object(record.object_type) { 2 } else { 0 }, 0, 1, 1, 0],
        _ => [2, 2, 2, 2, 2, 2, 1, 1],
    };
    let mut fields = Fields::default();
    for (((_, label, help), cell), size) in HEADER_FIELDS.into_iter().zip(header_cells(record)).zip(sizes) {
        fields.add(size, Field::new(label, cell).with_help(help));
    }
    if let Some(identifier) = parse::<u16>(&record.bytes[fields.offset..record.header_size]) {
        fields
            .add(2, Field::new("Identifier", identifier).with_help("Tells this condition from others in the editor."));
    }
    Section { title: "Header".into(), fields: fields.list }
}

/// An expression is taken apart token by token.
fn parameter(writer: &mut Writer<'_>, record: &Record<'_>, index: u32, parameter: &Parameter<'_>) -> Section {
    let mut fields = Fields { offset: parameter.offset - record.offset, list: Vec::new() };
    let end = parameter.range().end - record.offset;
    if let Some(code) = parameter.code {
        fields.add(2, Field::new("Size", parameter.range().len()));
        fields.add(2, Field::new("Code", code));
    }
    let mut rest = Field::new("Value", writer.parameter_of(record, parameter).text().to_owned());
    if let Some(operator) = parse::<u16>(parameter.data).filter(|_| parameter.content.has_tokens()) {
        fields.list.push(rest);
        fields.add(2, Field::new("Comparison", operator));
        for token in Tokens::of(parameter.data) {
            let name = format!("Token {}:{}", token.object_type, token.number);
            fields.add(token.size(), Field::new(name, writer.token_alone(&token).text().trim().to_owned()));
        }
        rest = Field::new("End", counted(end - fields.offset, "byte"));
    }
    fields.add(end - fields.offset, rest);
    let kind = parameter.code.map_or("bare operand", |code| Content::of(code).1);
    Section { title: format!("Parameter {index}: {kind}"), fields: fields.list }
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
    fields.push(Field::new("Event flags", flags_cell(event.flags, &event.flag_names())));
    Section { title: "Event".into(), fields }
}
