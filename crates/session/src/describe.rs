//! The inspector's content for things that their engine does not explain further.

use actionscope_model::{Answer, Detail, Field, Graph, Link, Listing, Section, Shape, Table, Timeline};

pub fn describe(answer: &Answer, key: &str) -> Option<Detail> {
    answer.panels.iter().find_map(|panel| match &panel.shape {
        Shape::Table(table) => describe_row(table, key),
        Shape::Listing(listing) => describe_line(listing, key),
        Shape::Timeline(timeline) => describe_span(timeline, key),
        Shape::Graph(graph) => describe_node(graph, key),
        Shape::Stage(_) | Shape::Trace(_) => None,
    })
}

fn describe_row(table: &Table, key: &str) -> Option<Detail> {
    let row = table.rows.iter().find(|row| row.key == key)?;
    let cells = || table.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.text().is_empty());
    let leading: Vec<_> = cells().filter(|(column, _)| !column.hidden).take(2).map(|(_, cell)| cell.text()).collect();
    let fields = cells().map(|(column, cell)| Field::new(&column.label, cell.clone()).with_help(&column.help));
    Some(Detail { source: row.source.clone(), ..detail(leading.join(" · "), fields.collect(), row.link.as_deref()) })
}

fn describe_line(listing: &Listing, key: &str) -> Option<Detail> {
    let line = listing.lines.iter().find(|line| line.key == key)?;
    let title = line.number.map_or_else(|| "Line".to_owned(), |number| format!("Line {number}"));
    Some(Detail { subtitle: line.text(), source: line.source.clone(), ..detail(title, Vec::new(), None) })
}

fn describe_span(timeline: &Timeline, key: &str) -> Option<Detail> {
    let mut spans = timeline.lanes.iter().flat_map(|lane| lane.spans.iter().map(move |span| (lane, span)));
    let (lane, span) = spans.find(|(_, span)| span.key == key)?;
    let mut fields =
        vec![Field::new("Lane", lane.label.clone()), Field::new(format!("First {}", timeline.unit), span.start)];
    if span.end > span.start {
        fields.push(Field::new(format!("Last {}", timeline.unit), span.end - 1));
        fields.push(Field::new("Length", span.end.abs_diff(span.start)));
    }
    let title = if span.label.is_empty() { &lane.label } else { &span.label };
    let described = detail(title.clone(), fields, span.link.as_ref());
    Some(Detail { subtitle: span.note.clone(), source: span.source.clone(), ..described })
}

fn describe_node(graph: &Graph, key: &str) -> Option<Detail> {
    let (index, node) = graph.nodes.iter().enumerate().find(|(_, node)| node.key == key)?;
    let neighbours = graph.edges.iter().filter_map(|edge| {
        let (direction, other) = match (edge.from == index, edge.to == index) {
            (true, _) => ("To", edge.to),
            (false, true) => ("From", edge.from),
            (false, false) => return None,
        };
        let mut field = Field::new(format!("{direction} {}", graph.nodes.get(other)?.label), edge.label.clone());
        if let Some(link) = &edge.link {
            field.cell =
                field.cell.with_link(link.clone()).shown_as(if edge.label.is_empty() { "Open" } else { &edge.label });
        }
        Some(field)
    });
    Some(Detail {
        subtitle: node.caption.clone(),
        ..detail(node.label.clone(), neighbours.collect(), node.link.as_ref())
    })
}

fn detail(title: String, fields: Vec<Field>, link: Option<&Link>) -> Detail {
    Detail {
        title,
        links: link.map(|link| ("Open".to_owned(), link.clone())).into_iter().collect(),
        sections: vec![Section { title: String::new(), fields }],
        ..Detail::default()
    }
}
