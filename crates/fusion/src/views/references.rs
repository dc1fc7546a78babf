//! Everything that events mention, and every event that mentions one thing.

use std::collections::BTreeMap;

use actionscope_model::{Answer, Cell, Column, OptionKind, Query, Result, Row, Table, View, ViewOption, cells};
use rustc_hash::FxHashSet;

use super::{ViewDefinition, counted, event_lines::event_lines, line_column, sheet_column};
use crate::{
    analysis::{Index, Use},
    application::Application,
    keys::references_link,
    project::Project,
    wording::{Access, Kind, Which, Writer},
};

pub const VIEW: ViewDefinition = ViewDefinition { name: "references", describe, answer };

fn describe() -> View {
    let help = "A name, such as `Score` or `Hero.Health`. A kind before it narrows it, as in `loop:spawn`.";
    View::new(VIEW.name, "References", "Every event that reads, writes, starts or handles something.")
        .with(ViewOption::new("of", "Uses of", OptionKind::Text, help).defaulting_to("everything"))
}

fn answer(project: &Project, query: &Query) -> Result<Answer> {
    let index = project.index();
    Ok(query.text("of").map_or_else(|| everything(index), |wanted| uses_of(&project.application, index, wanted)))
}

fn everything(index: &Index) -> Answer {
    let mut counts = vec![[0_u32; 3]; index.symbols.len()];
    for usage in &index.uses {
        let column = match usage.mention.access {
            Access::Reads => 0,
            Access::Handles if usage.mention.kind == Kind::Group => continue,
            Access::Handles => 2,
            _ => 1,
        };
        if let Some(symbol) = usage.symbol {
            counts[symbol as usize][column] += 1;
        }
    }
    let mut table = Table::new([
        Column::text("name", "Name").with_help("Open it to see each use."),
        Column::text("kind", "Kind").with_help("What sort of thing it is."),
        Column::number("reads", "Read").with_help("Uses that read or test it."),
        Column::number("writes", "Changed").with_help("Uses that write, start, stop, play, create or jump to it."),
        Column::number("handlers", "Handled").with_help("Conditions that run on this loop or timer event."),
        Column::text("key", "Key").with_help("The value of `of` that means exactly this.").hidden(),
    ]);
    table.empty = "The events mention nothing by name.".into();
    let order: BTreeMap<_, _> =
        index.symbols.iter().enumerate().map(|(at, it)| ((it.kind, it.name.to_lowercase(), at), it)).collect();
    for ((kind, _, position), symbol) in order {
        let ([reads, writes, handlers], link) = (counts[position], references_link(&symbol.key));
        let name = Cell::new(symbol.name.clone()).with_link(link.clone());
        let cells =
            cells![name, kind.title(), reads, writes, kind.is_routine().then_some(handlers), symbol.key.clone()];
        table.rows.push(Row::new(&symbol.key, cells).with_link(link));
    }
    let headline = format!("The events mention {}", counted(table.rows.len(), "thing"));
    Answer::of(table).with_headline(headline)
}

/// The symbols with this key, or else those that answer to it.
fn matching(index: &Index, wanted: &str) -> Vec<bool> {
    let exact: Vec<bool> = index.symbols.iter().map(|symbol| symbol.key.trim() == wanted).collect();
    if exact.contains(&true) { exact } else { index.symbols.iter().map(|symbol| symbol.answers_to(wanted)).collect() }
}

/// Direct uses, and uses through a qualifier or its members.
fn related<'a>(application: &Application, index: &'a Index, chosen: &[bool]) -> Vec<&'a Use> {
    let is_direct = |usage: &Use| usage.symbol.is_some_and(|symbol| chosen[symbol as usize]);
    let identity = |usage: &Use| Some((usage.mention.kind, usage.mention.which, usage.mention.object?));
    let direct: FxHashSet<_> = index.uses.iter().filter(|usage| is_direct(usage)).filter_map(identity).collect();
    let all: FxHashSet<_> = index.uses.iter().filter_map(identity).filter(|it| it.1 != Which::Computed).collect();
    let overlaps = |&(kind, which, object): &(Kind, Which, _)| {
        let mut alike = direct.iter().filter(|other| (other.0, other.1) == (kind, which));
        alike.any(|other| application.object(other.2).overlaps(application.object(object)))
    };
    let reached: FxHashSet<_> = all.into_iter().filter(overlaps).collect();
    let is_reached = |usage: &Use| identity(usage).is_some_and(|identity| reached.contains(&identity));
    let mut uses: Vec<&Use> = index.uses.iter().filter(|usage| is_direct(usage) || is_reached(usage)).collect();
    // A record that mentions it twice is one row, under the use that changes it.
    uses.dedup_by(|later, kept| {
        if later.place == kept.place && kept.mention.access == Access::Reads {
            *kept = *later;
        }
        later.place == kept.place
    });
    uses
}

fn uses_of(application: &Application, index: &Index, wanted: &str) -> Answer {
    let chosen = matching(index, wanted);
    let mut table = Table::new([
        sheet_column(),
        line_column(),
        Column::text("use", "Use").with_help("What the event does with it."),
        Column::text("text", "Condition or action").with_help("The record that mentions it."),
        Column::text("when", "Event").with_help("The first condition of its event."),
        Column::text("name", "Name").with_help("What is mentioned, which may be a qualifier or its member.").hidden(),
    ]);
    table.empty = format!("No event mentions \"{wanted}\". Leave the name blank to list everything.");
    let mut verbs: BTreeMap<(Access, &str), usize> = BTreeMap::new();
    for usage in related(application, index, &chosen) {
        let verb = match (usage.mention.access, usage.mention.kind) {
            (Access::Handles, Kind::Group) => "defines",
            (access, kind) => access.verb(kind),
        };
        *verbs.entry((usage.mention.access, verb)).or_default() += 1;
        table.rows.extend(row(application, index, usage, verb));
    }
    let mut symbols = index.symbols.iter().zip(&chosen).filter(|(_, is_chosen)| **is_chosen).map(|(symbol, _)| symbol);
    let subject = match (symbols.next(), symbols.count()) {
        (None, _) => return Answer::of(table),
        (Some(symbol), 0) => format!("The {} \"{}\"", symbol.kind.title(), symbol.name),
        (Some(_), others) => format!("The {} things called \"{wanted}\"", others + 1),
    };
    let verbs: Vec<String> = verbs.into_iter().map(|((_, verb), count)| format!("{verb} {count}")).collect();
    let headline = format!("{subject}: {} ({})", counted(table.rows.len(), "use"), verbs.join(", "));
    Answer::of(table).with_headline(headline)
}

fn row(application: &Application, index: &Index, usage: &Use, verb: &'static str) -> Option<Row> {
    let place = usage.place;
    let sheet = &application.sheets[place.sheet as usize];
    let event = &sheet.events.events[place.event as usize];
    let record = sheet.events.records(event).nth(place.record as usize)?;
    let mut writer = Writer::new(application, sheet);
    let first = sheet.events.first_listed(event)?;
    let when = (first.offset != record.offset).then(|| writer.record(&first).text().to_owned());
    let mut text = writer.record(&record).text().to_owned();
    if sheet.events.group(place.event as usize).is_some() {
        event_lines(&mut writer, place.event as usize, &mut |line| text = line.sentence.text().to_owned());
    }

    let cells = cells![
        Cell::new(place.sheet).shown_as(application.sheet_title(sheet)),
        Cell::new(place.event + 1).with_link(place.link(application)),
        verb,
        text,
        when,
        index.symbol(usage).map(|symbol| symbol.name.clone()),
    ];
    Some(
        Row::new(place, cells)
            .of_item(place.sheet)
            .at(application.location(sheet, record.range()))
            .with_link(place.link(application)),
    )
}
