//! An event as the lines that an event list shows. The listing and the table of events are both made of these.

use actionscope_model::{LineKind, Style, lines};

use crate::{
    analysis::group_mention,
    events::{Event, Layout, Record, Role},
    wording::{Sentence, Writer, group_title},
};

pub struct EventLine<'a> {
    pub kind: LineKind,
    /// Fusion's own mark: `*` opens an event and `+` adds a condition.
    pub marker: &'static str,
    /// The record's position in its event, and the record.
    pub record: Option<(usize, Record<'a>)>,
    pub sentence: &'a Sentence,
}

/// Calls `visit` for each line of the event. Lines that only close something have none.
pub fn event_lines(writer: &mut Writer<'_>, index: usize, visit: &mut dyn FnMut(EventLine<'_>)) {
    let (application, sheet) = (writer.application, writer.sheet);
    let event = &sheet.events.events[index];
    let record = sheet.events.records(event).next().map(|record| (0, record));
    writer.out.clear();
    match event.role {
        Role::Ordinary => records(writer, event, visit),
        Role::GroupEnd | Role::ChildrenEnd => {}
        Role::GroupStart => {
            writer.out.push("Group ", Style::Keyword);
            writer.out.quoted(&group_title(application, sheet, index), Style::Name, Some(group_mention(index)));
            if sheet.events.group(index).is_some_and(|group| group.starts_inactive) {
                writer.out.push(" (inactive at start)", Style::Muted);
            }
            visit(EventLine { kind: LineKind::Heading, marker: "", record, sentence: &writer.out });
        }
        Role::Comment => {
            let text = sheet
                .comment(event, application.codec)
                .map(str::trim_end)
                .filter(|text| !text.is_empty())
                .unwrap_or(" ");
            for line in lines(text) {
                writer.out.clear();
                writer.out.plain(line.trim_end());
                visit(EventLine { kind: LineKind::Comment, marker: "// ", record, sentence: &writer.out });
            }
        }
        Role::Unreadable => {
            writer.out.push("(this event is damaged)", Style::Muted);
            visit(EventLine { kind: LineKind::Plain, marker: "* ", record, sentence: &writer.out });
        }
    }
}

fn records(writer: &mut Writer<'_>, event: &Event, visit: &mut dyn FnMut(EventLine<'_>)) {
    let list = &writer.sheet.events;

    let mut shown = list.records(event).enumerate().filter(|(_, record)| record.is_listed()).peekable();
    if list.layout != Layout::Bare && shown.peek().is_none_or(|(_, first)| !first.is_condition) {
        writer.out.push("(no condition)", Style::Muted);
        visit(EventLine { kind: LineKind::Condition, marker: "* ", record: None, sentence: &writer.out });
    }
    let mut opens = true;
    for (position, record) in shown {
        let (kind, marker) = match (record.is_condition, record.is_or(), opens) {
            (false, ..) => (LineKind::Action, ""),
            (_, true, _) => (LineKind::Condition, ""),
            (_, _, true) => (LineKind::Condition, "* "),
            (_, _, false) => (LineKind::Condition, "+ "),
        };
        opens = record.is_or();
        visit(EventLine { kind, marker, record: Some((position, record)), sentence: writer.record(&record) });
    }
}
