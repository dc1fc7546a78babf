//! Changes as patch notes, or as a table.

use actionscope_model::{
    Cell, Column, Line, LineKind, Listing, Origin, Row, Segment, Style, Table, Value, cells, lines,
};

use super::{
    changes::{Change, Kind, Section, ValueChange},
    pairing::changed_stretches,
};

/// A longer value reads better on a line of its own than in "startup 4 to 5".
const MAX_INLINE_CHARS: usize = 32;

pub(super) fn listing(sections: &[Section]) -> Listing {
    let mut lines = Vec::new();
    for section in sections.iter().filter(|section| !section.changes.is_empty()) {
        let title = Segment::new(one_line(&section.title), Style::Plain);
        lines.push(Line { kind: LineKind::Heading, segments: vec![title], ..Line::default() });
        lines.extend(section.changes.iter().flat_map(|change| change_lines(section, change)));
    }
    for (key, line) in lines.iter_mut().enumerate() {
        line.key = key.to_string();
    }
    Listing { lines, monospace: false }
}

fn change_lines(section: &Section, change: &Change) -> Vec<Line> {
    let (inline, quoted): (Vec<&ValueChange>, Vec<&ValueChange>) = match change.kind {
        Kind::Edited => legible(&change.values)
            .into_iter()
            .partition(|value| !section.quotes_rows && is_short(&value.old) && is_short(&value.new)),
        Kind::Added | Kind::Removed if section.quotes_rows => (Vec::new(), change.values.iter().collect()),
        _ => Default::default(),
    };
    let summary = match change.kind {
        Kind::Edited if !inline.is_empty() => inline.into_iter().map(phrase).collect::<Vec<_>>().join(", "),
        Kind::Moved if change.old_label != change.label => format!("moved from {}", change.old_label),
        kind => kind.name().into(),
    };
    let label =
        Segment { link: change.link.clone().map(Box::new), ..Segment::new(one_line(&change.label), Style::Name) };
    let line = |depth, segments| Line { depth, segments, source: change.source.clone(), ..Line::default() };
    let first = line(1, vec![label, Segment::new(format!(": {}", one_line(&summary)), Style::Plain)]);
    std::iter::once(first)
        .chain(
            quoted.into_iter().flat_map(|value| quotes(section, change.kind, value)).map(|segments| line(2, segments)),
        )
        .collect()
}

/// Leaves out values that read the same, such as a run of active ticks that only starts later, if others tell the change.
fn legible(values: &[ValueChange]) -> Vec<&ValueChange> {
    let legible: Vec<_> = values.iter().filter(|value| value.old.text() != value.new.text()).collect();
    if legible.is_empty() { values.iter().collect() } else { legible }
}

fn is_short(cell: &Cell) -> bool {
    let text = cell.text();
    text.chars().count() <= MAX_INLINE_CHARS && !text.contains('\n') && !text.contains(" to ")
}

/// Such as "on guard -3 to -1".
fn phrase(ValueChange { column, old, new }: &ValueChange) -> String {
    let reads_the_same = old.text() == new.text();
    let shown = |cell: &Cell| {
        let text = if reads_the_same { cell.value.to_string() } else { cell.text().into() };
        let mark = if cell.origin == Origin::Unsure { "?" } else { "" };
        match text.as_str() {
            "" => format!("none{mark}"),
            _ if text.contains(", ") => format!("({text}){mark}"),
            _ => text + mark,
        }
    };
    format!("{} {} to {}", in_a_sentence(&column.label), shown(old), shown(new))
}

/// "On guard" loses its capital, but "HitDef" and "X offset" do not.
fn in_a_sentence(label: &str) -> String {
    let first_word = label.split(' ').next().unwrap_or_default();
    let mut rest = first_word.chars().skip(1).peekable();
    if rest.peek().is_some() && rest.all(|c| !c.is_uppercase()) {
        first_word.to_lowercase() + &label[first_word.len()..]
    } else {
        label.into()
    }
}

/// The lines of a long value that went and came.
fn quotes(section: &Section, kind: Kind, ValueChange { column, old, new }: &ValueChange) -> Vec<Vec<Segment>> {
    let reads_the_same = old.text() == new.text();
    let [old_lines, new_lines] = [old, new].map(|cell| value_lines(cell, reads_the_same));
    let quote = |tense: &str, text: &String| {
        let column = section.names_columns.then(|| in_a_sentence(&column.label));
        let lead: Vec<String> = column.into_iter().chain((kind == Kind::Edited).then(|| tense.into())).collect();
        let lead = (!lead.is_empty()).then(|| Segment::new(lead.join(" ") + ": ", Style::Muted));
        lead.into_iter().chain([Segment::new(text.clone(), Style::Plain)]).collect()
    };
    let stretches = changed_stretches(&old_lines, &new_lines).into_iter();
    let quotes = stretches.flat_map(|(gone, come)| {
        old_lines[gone]
            .iter()
            .map(|text| quote("was", text))
            .chain(new_lines[come].iter().map(|text| quote("now", text)))
    });
    quotes.collect()
}

fn value_lines(cell: &Cell, use_value: bool) -> Vec<String> {
    let text = match &cell.value {
        Value::List(items) if items.iter().all(|item| matches!(item, Value::Text(_))) => {
            items.iter().map(|item| format!("{item}\n")).collect()
        }
        value if use_value => value.to_string(),
        _ => cell.text().into(),
    };
    let mark = if cell.origin == Origin::Unsure { "?" } else { "" };
    lines(&text).map(|line| format!("{line}{mark}")).collect()
}

fn one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}

pub(super) fn table(sections: &[Section]) -> Table {
    let mut table = Table::new([
        Column::text("section", "Section").with_help("The table that was compared."),
        Column::text("name", "Name").with_help("What changed."),
        Column::text("change", "Change").with_help("Added, removed, moved or edited."),
        Column::text("field", "Field").with_help("Which of its values."),
        Column::text("old", "Old").with_help("The earlier value, or where a moved row was."),
        Column::text("new", "New").with_help("The later value."),
    ]);
    table.empty = "Nothing changed.".into();
    for section in sections {
        for change in &section.changes {
            for values in value_cells(section, change) {
                let mut cells = cells![section.title.clone(), change.label.clone(), change.kind.name()];
                cells.extend(values);
                let (source, link) = (change.source.clone(), change.link.clone().map(Box::new));
                table.rows.push(Row { source, link, ..Row::new(table.rows.len(), cells) });
            }
        }
    }
    table
}

fn value_cells(section: &Section, change: &Change) -> Vec<Vec<Cell>> {
    let value = |ValueChange { column, old, new }: &ValueChange| {
        cells![Cell::new(column.name.clone()).shown_as(&column.label), old.clone(), new.clone()]
    };
    match change.kind {
        Kind::Moved => vec![cells![Value::Null, change.old_label.clone(), change.label.clone()]],
        kind if !change.values.is_empty() && (kind == Kind::Edited || section.quotes_rows) => {
            change.values.iter().map(value).collect()
        }
        _ => vec![vec![Cell::default(); 3]],
    }
}
