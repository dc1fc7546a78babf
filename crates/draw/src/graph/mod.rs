//! A directed graph in layers, from left to right. The time taken is close to linear in its size.

mod excerpt;
mod place;
mod rank;
mod route;

use actionscope_model::{Edge, Graph, Node, Tone};

use crate::{Anchor, Drawing, Ink, Label, LegendEntry, Path, Rect, Stroke, Swatch, Target, legend, text};
use place::{Layout, MARGIN};
use route::{Ports, Route};

const MAX_NODE_TEXT: f32 = 200.0;
const MAX_LABEL_TEXT: f32 = 150.0;
const LABEL_LINE: f32 = 13.0;
const SWATCH_ROOM: f32 = 17.0;
const NODE_GAP: f32 = 12.0;

/// An edge that names no node is left out.
pub fn graph(graph: &Graph) -> Drawing {
    let count = graph.nodes.len();
    let edges: Vec<usize> =
        (0..graph.edges.len()).filter(|&index| graph.edges[index].from.max(graph.edges[index].to) < count).collect();
    let ends: Vec<_> = edges.iter().map(|&index| (graph.edges[index].from, graph.edges[index].to)).collect();
    let mut layout = Layout::default();
    for (node, rank) in graph.nodes.iter().zip(rank::ranks(count, &ends)) {
        layout.add(rank * 2, node_size(graph, node), NODE_GAP / 2.0);
    }
    let routes = route::routes(graph, &edges, &mut layout);
    let [width, height] = layout.place();
    let legend = graph_legend(&graph.legend, graph.edges.iter().any(|edge| edge.dashed));
    let mut drawing = Drawing { legend, ..Drawing::sized(width, height) };

    let ports = Ports::new(&routes, &layout, count);
    for (index, route) in routes.iter().enumerate() {
        draw_edge(&mut drawing, graph, route.edge, route.paths(index, &layout, &ports));
    }
    routes.iter().filter(|route| route.owns_label).for_each(|route| draw_label(&mut drawing, graph, route, &layout));
    let (alone, joined): (Vec<_>, Vec<_>) = (0..count).partition(|&node| layout.slots[node].joined == [[], []]);
    joined.into_iter().for_each(|node| draw_node(&mut drawing, graph, node, layout.rect(node)));
    draw_grid(&mut drawing, graph, &alone, &layout);
    Drawing { width: (drawing.width + MARGIN).ceil(), height: (drawing.height + MARGIN).ceil(), ..drawing }
}

pub fn graph_legend(tones: &[(Tone, String)], has_dashes: bool) -> Vec<LegendEntry> {
    let mut entries = legend::of_tones(tones);
    entries.extend(has_dashes.then(|| LegendEntry { swatch: Swatch::Dashes, label: "Inferred".into() }));
    entries
}

/// A tone that the legend explains is shown by its sign as well as its colour.
fn swatch_room(graph: &Graph, tone: Tone) -> f32 {
    let explained = tone != Tone::Neutral && graph.legend.iter().any(|(listed, _)| *listed == tone);
    if explained { SWATCH_ROOM } else { 0.0 }
}

fn node_size(graph: &Graph, node: &Node) -> [f32; 2] {
    let text = text::width(&node.label, text::BODY * 1.06).max(text::width(&node.caption, text::TINY));
    [text.min(MAX_NODE_TEXT) + swatch_room(graph, node.tone) + 20.0, if node.caption.is_empty() { 28.0 } else { 40.0 }]
}

fn label_lines(edge: &Edge) -> Vec<String> {
    text::wrap(&edge.label, text::SMALL, MAX_LABEL_TEXT, 3)
}

fn label_size(graph: &Graph, edge: &Edge) -> [f32; 2] {
    let (lines, swatch) = (label_lines(edge), swatch_room(graph, edge.tone));
    match lines.iter().map(|line| text::width(line, text::SMALL)).reduce(f32::max) {
        Some(text) => [text + swatch + 10.0, (lines.len() as f32 * LABEL_LINE / 2.0).ceil() * 2.0 + 4.0],
        None if swatch > 0.0 => [18.0; 2],
        None => [0.0; 2],
    }
}

fn draw_edge(drawing: &mut Drawing, graph: &Graph, index: usize, (line, arrowhead): (Path, Path)) {
    let (edge, first) = (&graph.edges[index], drawing.items.len());
    let paint = Ink::Tone(edge.tone).solid();
    drawing.stroke(line.clone(), Stroke { paint, width: 1.2, dash: if edge.dashed { 4.0 } else { 0.0 } });
    drawing.fill(arrowhead, paint);
    let ends = format!("{} → {}", graph.nodes[edge.from].label, graph.nodes[edge.to].label);
    drawing.group_from(first, &[&ends, &edge.label, &drawing.meaning(edge.tone)], Some((Target::Edge(index), line)));
}

fn draw_label(drawing: &mut Drawing, graph: &Graph, route: &Route, layout: &Layout) {
    let (edge, first) = (&graph.edges[route.edge], drawing.items.len());
    let (column, width) = (layout.rect(route.slots[1]), layout.slots[route.slots[1]].width);
    if width == 0.0 {
        return;
    }
    let left = column.left + if route.turns_back(layout) { 0.0 } else { ((column.width() - width) / 2.0).round() };
    let rect = Rect { left, right: left + width, ..column };
    let outline = Path::rounded(rect, 4.0);
    drawing.fill(outline.clone(), Ink::Background.solid());
    drawing.stroke(outline, Stroke::thin(Ink::Line.solid()));
    let ([x, y], swatch) = (rect.center(), swatch_room(graph, edge.tone));
    if swatch > 0.0 {
        drawing.swatch(Swatch::Tone(edge.tone), [rect.left + 9.0, y]);
    }
    let lines = label_lines(edge);
    for (index, line) in lines.iter().enumerate() {
        let middle = y + (index as f32 - (lines.len() - 1) as f32 / 2.0) * LABEL_LINE - 0.5;
        drawing
            .text(Label::new(line, [x + swatch / 2.0 - 1.0, middle], text::SMALL, Ink::Text).anchored(Anchor::Middle));
    }
    let target = (Target::Edge(route.edge), Path::default());
    drawing.group_from(first, &[&edge.label, &drawing.meaning(edge.tone)], Some(target));
}

fn draw_node(drawing: &mut Drawing, graph: &Graph, index: usize, rect: Rect) {
    let (node, first) = (&graph.nodes[index], drawing.items.len());
    let (ink, outline) = (Ink::Tone(node.tone), Path::rounded(rect, 5.0));
    drawing.fill(outline.clone(), Ink::Panel.solid());
    if !matches!(node.tone, Tone::Neutral | Tone::Muted) {
        drawing.fill(outline.clone(), ink.faded(0.12));
    }
    drawing.stroke(outline.clone(), Stroke::thin(ink.faded(0.85)));
    let (middle, swatch) = (rect.center()[1], swatch_room(graph, node.tone));
    if swatch > 0.0 {
        drawing.swatch(Swatch::Tone(node.tone), [rect.left + 14.0, middle]);
    }
    let (x, lift) = (rect.left + 10.0 + swatch, if node.caption.is_empty() { 0.5 } else { 7.5 });
    let label = text::fit(&node.label, text::BODY * 1.06, MAX_NODE_TEXT);
    let label_ink = if node.tone == Tone::Muted { Ink::Muted } else { Ink::Text };
    drawing.text(Label::new(&label, [x, middle - lift], text::BODY, label_ink).bold());
    let caption = text::fit(&node.caption, text::TINY, MAX_NODE_TEXT);
    drawing.text(Label::new(&caption, [x, middle + 8.0], text::TINY, Ink::Muted));
    let meaning = drawing.meaning(node.tone);
    drawing.group_from(first, &[&node.label, &node.caption, &meaning], Some((Target::Node(index), outline)));
}

/// Nodes with no edge go in rows under the rest.
fn draw_grid(drawing: &mut Drawing, graph: &Graph, nodes: &[usize], layout: &Layout) {
    let slots = nodes.iter().map(|&node| &layout.slots[node]);
    let [width, height] =
        slots.fold([0.0_f32; 2], |[width, height], slot| [width.max(slot.width), height.max(slot.height)]);
    let across = ((drawing.width.max(640.0) / (width + NODE_GAP)) as usize).max((nodes.len() / 4).isqrt()).max(1);
    let top = drawing.height.floor() + if drawing.height > 0.0 { 2.0 * NODE_GAP } else { MARGIN } + 0.5;
    for (position, &node) in nodes.iter().enumerate() {
        let left = MARGIN + 0.5 + (position % across) as f32 * (width + NODE_GAP);
        let rect = Rect::sized(left, top + (position / across) as f32 * (height + NODE_GAP), width, height);
        draw_node(drawing, graph, node, rect);
        (drawing.width, drawing.height) = (drawing.width.max(rect.right), rect.bottom);
    }
}
