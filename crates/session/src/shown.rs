//! One answer, as it fills up and is looked through.

use actionscope_draw::Drawing;
use actionscope_model::{Answer, Graph, Listing, Panel, Query, Row, Shape, Table, sort};

use crate::{Entry, Extent, PanelView, Position, Shown, Target, Wanted, Window, arrange::Arranger, graph::DrawnGraph};

/// Column widths are judged from about this many rows.
const SAMPLED_ROWS: usize = 400;
/// Enough for most screens.
const FIRST_ROWS: usize = 48;

pub struct KeptAnswer {
    target: Target,
    answer: Answer,
    parts: Vec<Query>,
    /// Parts are joined in order, so that the result does not depend on which worker was quicker.
    joined: usize,
    /// By part.
    early: Vec<Option<Answer>>,
    /// By panel.
    arrangers: Vec<Arranger>,
    /// By panel, and blank for all but graphs. Later parts add only rows, so these stay.
    drawings: Vec<Drawing>,
}

impl KeptAnswer {
    pub fn new(target: Target, answer: Answer, parts: Vec<Query>) -> Self {
        Self {
            target,
            answer,
            joined: 0,
            early: vec![None; parts.len()],
            parts,
            arrangers: Vec::new(),
            drawings: Vec::new(),
        }
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    pub fn waiting_query(&self, part: usize) -> Option<&Query> {
        self.parts.get(part).filter(|_| part >= self.joined && self.early[part].is_none())
    }

    pub fn waiting(&self) -> Vec<(usize, Query)> {
        (0..self.parts.len()).filter_map(|part| Some((part, self.waiting_query(part)?.clone()))).collect()
    }

    pub fn accept(&mut self, part: usize, answer: Answer) {
        if self.waiting_query(part).is_some() {
            self.early[part] = Some(answer);
        }
        while let Some(next) = self.early.get_mut(self.joined).and_then(Option::take) {
            self.answer.append(next);
            self.joined += 1;
            self.arrangers.clear();
        }
    }

    pub fn lay_out(&mut self) {
        for panel in &self.answer.panels[self.drawings.len()..] {
            self.drawings.push(match &panel.shape {
                Shape::Graph(graph) => actionscope_draw::graph(graph),
                _ => Drawing::default(),
            });
        }
    }

    pub fn graph(&self, panel: usize) -> Option<DrawnGraph<'_>> {
        let Shape::Graph(graph) = &self.answer.panels.get(panel)?.shape else { return None };
        Some(DrawnGraph { graph, drawing: self.drawings.get(panel)? })
    }

    pub fn shown(&mut self) -> Shown {
        self.lay_out();
        let Answer { headline, summary, panels, notes } = &self.answer;
        let (panels, extents) = panels.iter().zip(&self.drawings).map(without_rows).unzip();
        Shown {
            target: self.target.clone(),
            answer: Answer { headline: headline.clone(), summary: summary.clone(), panels, notes: notes.clone() },
            extents,
            first_windows: self.answer.panels.iter().map(|panel| first_window(&panel.shape)).collect(),
            parts: self.parts.len(),
            waiting: Vec::new(),
            parts_done: self.joined + self.early.iter().flatten().count(),
        }
    }

    pub fn window(&mut self, panel: &PanelView, start: usize, count: usize) -> Window {
        let Some((shape, order)) = self.arranged(panel) else { return Window::default() };
        let start = start.min(order.len().saturating_sub(count));
        let indices = &order[start..start.saturating_add(count).min(order.len())];
        Window { start, total: order.len(), entries: entries(shape, indices, panel.arrangement.all_columns) }
    }

    pub fn locate(&mut self, panel: &PanelView, wanted: &Wanted) -> Option<Position> {
        let (shape, order) = self.arranged(panel)?;
        let key_if_wanted = |index: usize| match (shape, wanted) {
            (Shape::Table(table), Wanted::Key(key)) => Some(&table.rows[index].key).filter(|found| *found == key),
            (Shape::Listing(listing), Wanted::Key(key)) => {
                Some(&listing.lines[index].key).filter(|found| *found == key)
            }
            (Shape::Table(table), Wanted::Item(item)) => {
                let row = &table.rows[index];
                (row.item.as_ref() == Some(item)).then_some(&row.key)
            }
            _ => None,
        };
        let mut visible = order.iter().enumerate();
        visible
            .find_map(|(position, &index)| Some(Position::At { position, key: key_if_wanted(index as usize)?.clone() }))
            .or_else(|| (0..row_count(shape)).find_map(key_if_wanted).map(|_| Position::Hidden))
    }

    fn arranged(&mut self, panel: &PanelView) -> Option<(&Shape, &[u32])> {
        let shape = &self.answer.panels.get(panel.index)?.shape;
        self.arrangers.resize_with(self.answer.panels.len(), Arranger::default);
        Some((shape, self.arrangers[panel.index].order(shape, &panel.arrangement)))
    }
}

fn entries(shape: &Shape, indices: &[u32], all_columns: bool) -> Vec<Entry> {
    let entry = |&index: &u32| match shape {
        Shape::Table(table) => Some(Entry::Row(shown_row(table, index, all_columns))),
        Shape::Listing(listing) => Some(Entry::Line(index, listing.lines[index as usize].clone())),
        _ => None,
    };
    indices.iter().filter_map(entry).collect()
}

/// Hidden columns mostly come last, and outnumber the rest.
fn shown_row(table: &Table, index: u32, all_columns: bool) -> Row {
    let width = table.columns.iter().rposition(|column| all_columns || !column.hidden).map_or(0, |last| last + 1);
    let Row { key, cells, item, source, link } = &table.rows[index as usize];
    let cells = cells[..width.min(cells.len())].to_vec();
    Row { key: key.clone(), cells, item: item.clone(), source: source.clone(), link: link.clone() }
}

fn first_window(shape: &Shape) -> Window {
    let total = row_count(shape);
    Window { start: 0, total, entries: entries(shape, &Vec::from_iter(0..total.min(FIRST_ROWS) as u32), false) }
}

fn row_count(shape: &Shape) -> usize {
    match shape {
        Shape::Table(table) => table.rows.len(),
        Shape::Listing(listing) => listing.lines.len(),
        _ => 0,
    }
}

fn without_rows((panel, drawing): (&Panel, &Drawing)) -> (Panel, Extent) {
    let mut extent = Extent { rows: row_count(&panel.shape), ..Extent::default() };
    let shape = match &panel.shape {
        Shape::Table(table) => {
            extent.widths = column_widths(table);
            Table { empty: table.empty.clone(), ranking: table.ranking, ..Table::new(table.columns.clone()) }.into()
        }
        Shape::Listing(listing) => Listing { lines: Vec::new(), monospace: listing.monospace }.into(),
        Shape::Graph(graph) => {
            (extent.rows, extent.size) = (graph.nodes.len(), [drawing.width, drawing.height]);
            extent.has_dashed_edges = graph.edges.iter().any(|edge| edge.dashed);
            Graph { legend: graph.legend.clone(), ..Graph::default() }.into()
        }
        shape => shape.clone(),
    };
    (Panel { title: panel.title.clone(), shape }, extent)
}

/// Wide enough for nearly every cell, so that one long cell does not push the other columns off the screen.
fn column_widths(table: &Table) -> Vec<u16> {
    let sample = || table.rows.iter().step_by(table.rows.len() / SAMPLED_ROWS + 1).chain(table.rows.last());
    let width = |column: usize| {
        let texts = sample().filter_map(|row| row.cells.get(column)).map(|cell| cell.text());
        // Most characters that take three bytes are full-width.
        let lengths = texts.map(|text| text.chars().map(|character| 1 + character.len_utf8() / 3).sum::<usize>());
        let mut lengths: Vec<usize> = lengths.filter(|&length| length > 0).collect();
        sort(&mut lengths);
        let most = lengths.get(lengths.len() * 9 / 10).copied().unwrap_or(0);
        let widest = lengths.last().copied().unwrap_or(0);
        u16::try_from(widest.min(most + 4)).unwrap_or(u16::MAX)
    };
    (0..table.columns.len()).map(width).collect()
}
