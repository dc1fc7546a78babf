//! The event sheet.

use actionscope_model::{Answer, Diagnostic, Line, LineKind, Listing, Query, Result, Segment, Style, View, sort};

use super::{
    ViewDefinition, counted,
    event_lines::{EventLine, event_lines},
    sheet_option,
};
use crate::{
    analysis::Symbol,
    application::{Application, Format, Sheet, SheetKind, SheetState},
    definitions::Class,
    keys::{Place, references_link, sheet_link},
    project::Project,
    wording::Writer,
};

/// A listing of more events than this is for reading as text, where links would only cost memory.
const MOST_EVENTS_WITH_LINKS: usize = 5000;

pub const VIEW: ViewDefinition = ViewDefinition { name: "events", describe, answer };

fn describe() -> View {
    View::new(VIEW.name, "Events", "The events as the event list editor shows them.")
        .with(sheet_option())
        .following_selection()
}

fn answer(project: &Project, query: &Query) -> Result<Answer> {
    let application = &project.application;
    let sheets = project.sheets(query)?;
    let has_headings = project.selected(query)?.is_none() && application.format != Format::BareActions;
    let events: usize = sheets.iter().map(|&sheet| application.sheets[sheet].events.events.len()).sum();
    let has_links = sheets.len() == 1 || events <= MOST_EVENTS_WITH_LINKS;
    let mut builder = Builder { application, has_links, lines: Vec::new() };
    for &sheet in &sheets {
        if has_headings {
            builder.heading(sheet);
        }
        builder.sheet(sheet, has_headings.into());
    }
    let headline = match sheets[..] {
        [sheet] if !has_headings => headline(application, &application.sheets[sheet]),
        // Counts here would put a change in every textconv diff.
        _ => String::new(),
    };
    let mut answer = Answer::of(Listing { lines: builder.lines, monospace: false }).with_headline(headline);
    answer.notes = notes(application, &sheets);
    Ok(answer)
}

fn headline(application: &Application, sheet: &Sheet) -> String {
    let list = &sheet.events;
    let contents = match sheet.state {
        SheetState::LeftOut => "left out of this build".to_owned(),
        SheetState::Damaged => format!("damaged, with {} that could be read", counted(list.events.len(), "event")),
        SheetState::Whole if list.events.is_empty() => "no events".to_owned(),
        SheetState::Whole => counted(list.events.len(), "event"),
    };
    // Some authors keep all of a frame's logic in behaviours.
    let is_behaviour_here = |other: &&Sheet| other.kind == SheetKind::Behaviour && other.frame == sheet.frame;
    let more: usize = application.sheets.iter().filter(is_behaviour_here).map(|other| other.events.events.len()).sum();
    let has_more = sheet.kind == SheetKind::Frame && more > 0;
    let more = if has_more { format!(", and {more} in its objects' behaviours") } else { String::new() };
    format!("{}: {contents}{more}", application.sheet_title(sheet))
}

/// Says why some things in these sheets have numbers and no names.
fn notes(application: &Application, sheets: &[usize]) -> Vec<Diagnostic> {
    let mut unworded = Vec::new();
    let mut has_lost_titles = false;
    for sheet in sheets.iter().map(|&sheet| &application.sheets[sheet]) {
        let (list, writer) = (&sheet.events, Writer::new(application, sheet));
        let mut groups = (0..list.events.len()).filter_map(|event| list.group(event));
        has_lost_titles |= groups.any(|group| group.title(application.codec).is_none());
        for record in list.events.iter().flat_map(|event| list.records(event)) {
            let is_own = Class::of(&record).extension_number(record.object_type, record.id).is_some();
            if is_own && writer.template(&record).is_none() {
                unworded.push(application.extension_of_type(writer.type_of(&record)).map_or("", |it| it.name()));
            }
        }
    }
    let mut notes = Vec::new();
    if !unworded.is_empty() {
        sort(&mut unworded);
        unworded.dedup();
        unworded.retain(|name| !name.is_empty());
        let names = if unworded.is_empty() { "extensions".to_owned() } else { unworded.join(", ") };
        let note =
            Diagnostic::note("extension-numbers", format!("Fusion stores only numbers for the events of {names}."));
        notes.push(note.with_fix("Add an extension's DarkExt.json to see its wording."));
    }
    if has_lost_titles {
        notes.push(Diagnostic::note(
            "group-titles-lost",
            "This build dropped the titles of groups, so they go by number.",
        ));
    }
    notes
}

struct Builder<'a> {
    application: &'a Application,
    has_links: bool,
    lines: Vec<Line>,
}

impl Builder<'_> {
    fn heading(&mut self, index: usize) {
        let sheet = &self.application.sheets[index];
        let title = self.application.sheet_title(sheet).replace(['\r', '\n'], " ");
        let kind = match sheet.kind {
            SheetKind::Frame => "Frame ",
            SheetKind::Global => "",
            SheetKind::Behaviour => "Behaviour ",
        };
        let mut segments =
            vec![Segment::new(kind, Style::Keyword), Segment::new(title, Style::Name).with_link(sheet_link(index))];
        match sheet.state {
            SheetState::Whole => {}
            SheetState::LeftOut => segments.push(Segment::new(" (left out of this build)", Style::Muted)),
            SheetState::Damaged => segments.push(Segment::new(" (damaged)", Style::Muted)),
        }
        self.lines.push(Line { key: index.to_string(), kind: LineKind::Heading, segments, ..Line::default() });
    }

    fn sheet(&mut self, index: usize, indent: u16) {
        let (application, sheet) = (self.application, &self.application.sheets[index]);
        let mut writer = Writer::new(application, sheet);
        let mut inactive: Vec<bool> = Vec::with_capacity(sheet.events.events.len());
        for (position, event) in sheet.events.events.iter().enumerate() {
            let starts_inactive = sheet.events.group(position).is_some_and(|group| group.starts_inactive);
            inactive
                .push(starts_inactive || event.is_inactive() || event.parent.is_some_and(|it| inactive[it as usize]));
            let mut count = 0;
            event_lines(&mut writer, position, &mut |line| {
                let place = Place::new(index, position, line.record.map_or(0, |(record, _)| record));
                let mut segments = self.segments(index, &line);
                if count == 0 && event.is_inactive() {
                    segments.push(Segment::new(" (disabled)", Style::Muted));
                }
                self.lines.push(Line {
                    key: if count > 0 && place.record == 0 { format!("{place}:{count}") } else { place.to_string() },
                    number: (count == 0).then_some(position as u32 + 1),
                    depth: indent + event.depth + if count > 0 && line.kind == LineKind::Action { 2 } else { 0 },
                    kind: line.kind,
                    inactive: inactive[position],
                    segments,
                    source: Some(application.location(sheet, line.record.map_or(event.range(), |(_, it)| it.range()))),
                });
                count += 1;
            });
        }
    }

    fn segments(&self, sheet: usize, line: &EventLine<'_>) -> Vec<Segment> {
        let marker = (!line.marker.is_empty()).then(|| Segment::new(line.marker, Style::Muted));
        let spans = line.sentence.spans().filter(|(text, ..)| !text.is_empty()).map(|(text, style, mention)| {
            let symbol =
                mention.filter(|_| self.has_links).and_then(|it| Symbol::of(self.application, sheet, &it, text));
            let link = symbol.map(|symbol| Box::new(references_link(&symbol.key)));
            Segment { link, ..Segment::new(text.to_owned(), style) }
        });
        let mut segments = Vec::with_capacity(usize::from(marker.is_some()) + line.sentence.spans().len());
        segments.extend(marker);
        segments.extend(spans);
        segments
    }
}
