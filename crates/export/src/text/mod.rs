//! Plain text for a terminal.

mod grid;
mod meter;

use actionscope_draw::printable;
use actionscope_model::{Answer, Diagnostic, Listing, Location, Panel, Shape, Trace};

use crate::{Settings, marks::Marks, tabulate};
use grid::Grid;

/// Deeper lines line up with this depth, so that the output cannot grow with the square of the input.
const MAX_INDENT: u16 = 64;

pub(crate) fn write(answer: &Answer, settings: &Settings) -> String {
    let mut blocks = vec![lines([&answer.headline].into_iter().filter(|headline| !headline.is_empty()))];
    blocks.push(summary(answer, settings));
    for panel in readable_panels(answer) {
        let body = match &panel.shape {
            Shape::Listing(shape) => listing(shape, settings),
            Shape::Trace(shape) => trace(shape, settings),
            Shape::Timeline(shape) => meter::write(shape) + &table(&panel.shape, settings),
            shape => table(shape, settings),
        };
        blocks.push(if panel.title.is_empty() { body } else { format!("== {} ==\n{body}", printable(&panel.title)) });
    }
    blocks.push(lines(answer.notes.iter().map(note)));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// A stage is a picture, and the panels beside it tell the same story.
pub(crate) fn readable_panels(answer: &Answer) -> impl Iterator<Item = &Panel> {
    answer.panels.iter().filter(|panel| answer.panels.len() == 1 || !matches!(panel.shape, Shape::Stage(_)))
}

/// A note as one plain line, still to be escaped.
pub(crate) fn note(note: &Diagnostic) -> String {
    let fix = note.fix.as_ref().map(|fix| format!(" ({fix})")).unwrap_or_default();
    format!("{}: {note}{fix}", note.severity.name())
}

fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| printable(line.as_ref()).into_owned() + "\n").collect()
}

fn summary(answer: &Answer, settings: &Settings) -> String {
    let mut marks = Marks::default();
    let mut grid = Grid::new(vec![false; 2]);
    for fact in tabulate::readable_facts(answer) {
        grid.push(&fact.label, ":");
        grid.push(&fact.cell.text(), marks.of(&fact.cell));
    }
    grid.write(settings.stable) + &lines(marks.legend())
}

fn table(shape: &Shape, settings: &Settings) -> String {
    let table = tabulate::table(shape);
    if table.rows.is_empty() {
        return lines([tabulate::why_empty(&table)]);
    }
    let columns = tabulate::shown_columns(&table, settings.all_columns);
    let mut marks = Marks::default();
    let mut grid = Grid::new(columns.iter().map(|(_, column)| column.numeric).collect());
    columns.iter().for_each(|(_, column)| grid.push(&column.label, ""));
    grid.rule();
    for row in &table.rows {
        for (index, _) in &columns {
            match row.cells.get(*index) {
                Some(cell) => grid.push(&cell.text(), marks.of(cell)),
                None => grid.push("", ""),
            }
        }
    }
    grid.write(settings.stable) + &lines(marks.legend())
}

pub(crate) fn listing(listing: &Listing, settings: &Settings) -> String {
    let numbered = !settings.stable && listing.lines.iter().any(|line| line.number.is_some());
    let mut out = String::new();
    for line in &listing.lines {
        if numbered {
            out += &line.number.map_or_else(|| " ".repeat(7), |number| format!("{number:>5}  "));
        }
        (0..line.depth.min(MAX_INDENT)).for_each(|_| out += "  ");
        line.segments.iter().for_each(|segment| out += &printable(&segment.text));
        end_line(&mut out);
    }
    out
}

fn trace(trace: &Trace, settings: &Settings) -> String {
    let place = |source: &Option<Location>| source.as_ref().map(|at| format!(" ({})", at.short())).unwrap_or_default();
    let mut out = String::new();
    for decision in &trace.decisions {
        let (first, last) = (decision.start, tabulate::last(decision.start, decision.end));
        let when = if first == last { format!(" {first}") } else { format!("s {first}-{last}") };
        out += &lines([format!("{}{when}: {}{}", trace.unit, decision.title, place(&decision.source))]);
        let mut grid = Grid::new(vec![false, true, false, false, false]);
        for check in &decision.checks {
            let number = check.number.map(|number| number.to_string()).unwrap_or_default();
            let values = check.values.clone() + &place(&check.source);
            for text in ["", &number, tabulate::verdict_name(check.verdict), &check.label, &values] {
                grid.push(text, "");
            }
        }
        out += &grid.write(settings.stable);
    }
    out
}

fn end_line(out: &mut String) {
    out.truncate(out.trim_end_matches([' ', '\t']).len());
    out.push('\n');
}
