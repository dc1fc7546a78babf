//! Every shape as a table, for the formats that hold only tables.

use std::borrow::Cow;

use actionscope_model::{
    Answer, Cell, Column, Fact, Graph, Line, LineKind, Listing, Origin, Row, Shape, Stage, Table, Timeline, Tone,
    Trace, Verdict, cells,
};

pub(crate) fn table(shape: &Shape) -> Cow<'_, Table> {
    match shape {
        Shape::Table(table) => Cow::Borrowed(table),
        Shape::Timeline(shape) => Cow::Owned(timeline(shape)),
        Shape::Graph(shape) => Cow::Owned(graph(shape)),
        Shape::Listing(shape) => Cow::Owned(listing(shape)),
        Shape::Stage(shape) => Cow::Owned(stage(shape)),
        Shape::Trace(shape) => Cow::Owned(trace(shape)),
    }
}

/// The columns that a table meant for reading shows, with their indices.
pub(crate) fn shown_columns(table: &Table, all: bool) -> Vec<(usize, &Column)> {
    table.columns.iter().enumerate().filter(|(_, column)| all || !column.hidden).collect()
}

pub(crate) fn why_empty(table: &Table) -> &str {
    if table.empty.is_empty() { "Nothing to show." } else { &table.empty }
}

pub(crate) fn readable_facts(answer: &Answer) -> impl Iterator<Item = &Fact> {
    let says_something = |cell: &Cell| !cell.text().is_empty() || cell.origin == Origin::Unsure;
    answer.summary.iter().filter(move |fact| !fact.label.is_empty() && says_something(&fact.cell))
}

/// The summary as one row.
pub(crate) fn summary(answer: &Answer) -> Table {
    let column = |fact: &Fact| Column::text(&fact.name, &fact.label);
    let (columns, cells) = readable_facts(answer).map(|fact| (column(fact), fact.cell.clone())).unzip();
    with_rows(columns, std::iter::once(cells))
}

/// The last unit of a range, or its start if it is an instant.
pub(crate) fn last(start: i32, end: i32) -> i32 {
    end.saturating_sub(1).max(start)
}

pub(crate) fn meaning(legend: &[(Tone, String)], tone: Tone) -> Option<&str> {
    legend.iter().find(|(listed, _)| *listed == tone).map(|(_, meaning)| meaning.as_str())
}

pub(crate) fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "pass",
        Verdict::Fail => "FAIL",
        Verdict::Skip => "",
    }
}

fn with_rows(columns: Vec<Column>, rows: impl Iterator<Item = Vec<Cell>>) -> Table {
    Table { rows: rows.map(|cells| Row { cells, ..Row::default() }).collect(), ..Table::new(columns) }
}

fn timeline(timeline: &Timeline) -> Table {
    let columns = vec![
        Column::text("lane", "Lane"),
        Column::text("label", "What"),
        Column::number("first", &format!("First {}", timeline.unit)),
        Column::number("last", "Last"),
        Column::number("length", "Length"),
        Column::text("note", "Note").hidden(),
    ];
    let spans = timeline.lanes.iter().flat_map(|lane| lane.spans.iter().map(move |span| (lane, span)));
    let spans = spans.map(|(lane, span)| {
        let named = Some(span.label.as_str()).filter(|label| !label.is_empty());
        let label = named.or_else(|| meaning(&timeline.legend, span.tone)).map(str::to_owned);
        let length = i64::from(span.end) - i64::from(span.start);
        cells![lane.label.clone(), label, span.start, last(span.start, span.end), length, span.note.clone()]
    });
    let markers = timeline.markers.iter().map(|marker| cells!["", marker.label.clone(), marker.at, marker.at, 0, ""]);
    with_rows(columns, spans.chain(markers))
}

fn graph(graph: &Graph) -> Table {
    let columns = vec![
        Column::text("from", "From"),
        Column::text("to", "To"),
        Column::text("label", "When"),
        Column::text("kind", "Kind"),
    ];
    let mut joined = vec![false; graph.nodes.len()];
    let mut name = |index: usize| {
        *joined.get_mut(index)? = true;
        Some(graph.nodes[index].label.clone())
    };
    let edges = graph.edges.iter().map(|edge| {
        let kind = meaning(&graph.legend, edge.tone).into_iter().chain(edge.dashed.then_some("inferred"));
        cells![name(edge.from), name(edge.to), edge.label.clone(), kind.collect::<Vec<_>>().join(", ")]
    });
    let edges: Vec<_> = edges.collect();
    let alone = graph.nodes.iter().zip(joined).filter(|(_, joined)| !joined);
    with_rows(columns, edges.into_iter().chain(alone.map(|(node, _)| cells![node.label.clone(), "", "", ""])))
}

fn listing(listing: &Listing) -> Table {
    with_rows(listing_columns().into(), listing.lines.iter().map(|line| line_cells(line).into()))
}

pub(crate) fn listing_columns() -> [Column; 5] {
    [
        Column::number("number", "Number"),
        Column::number("depth", "Depth"),
        Column::text("kind", "Kind"),
        Column::text("inactive", "Inactive"),
        Column::text("text", "Text"),
    ]
}

pub(crate) fn line_cells(line: &Line) -> [Cell; 5] {
    let kind = match line.kind {
        LineKind::Plain => "plain",
        LineKind::Heading => "heading",
        LineKind::Condition => "condition",
        LineKind::Action => "action",
        LineKind::Comment => "comment",
    };
    [line.number.into(), line.depth.into(), kind.into(), line.inactive.into(), line.text().into()]
}

fn stage(stage: &Stage) -> Table {
    let columns = vec![
        Column::number("tick", "Tick"),
        Column::text("actor", "Who"),
        Column::number("x", "X"),
        Column::number("y", "Y"),
        Column::text("status", "Doing"),
    ];
    let ticks = stage.scenes.iter().zip(i64::from(stage.start)..);
    let rows = ticks.flat_map(|(scene, tick)| {
        scene.actors.iter().map(move |actor| cells![tick, actor.label.clone(), actor.x, actor.y, actor.status.clone()])
    });
    with_rows(columns, rows)
}

fn trace(trace: &Trace) -> Table {
    let columns = vec![
        Column::number("first", &format!("First {}", trace.unit)),
        Column::number("last", "Last"),
        Column::number("check", "Check"),
        Column::text("what", "What"),
        Column::text("verdict", "Result"),
        Column::text("values", "Values"),
    ];
    let rows = trace.decisions.iter().flat_map(|decision| {
        let row = |number: Option<u8>, what: &str, verdict, values: &str| {
            let last = last(decision.start, decision.end);
            cells![decision.start, last, number, what.to_owned(), verdict_name(verdict), values.to_owned()]
        };
        let checks =
            decision.checks.iter().map(move |check| row(check.number, &check.label, check.verdict, &check.values));
        std::iter::once(row(None, &decision.title, decision.verdict, "")).chain(checks)
    });
    with_rows(columns, rows)
}
