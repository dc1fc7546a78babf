use std::assert_matches;

use actionscope_draw::{Item, Rect, Styling, Target, graph};
use actionscope_model::{Edge, Graph, Node};
use proptest::{collection::vec, prelude::*};

use crate::{assert_plain_svg, bounds, config, outline, overlap, points};

fn graph_of(count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    Graph {
        nodes: (0..count).map(|index| Node { label: format!("State {index}"), ..Node::default() }).collect(),
        edges: edges
            .into_iter()
            .map(|(from, to)| Edge { from, to, label: "on hit".into(), ..Edge::default() })
            .collect(),
        ..Graph::default()
    }
}

#[test]
fn a_combo_that_restarts_reads_from_left_to_right() {
    let drawing = graph(&graph_of(5, [(0, 3), (0, 1), (1, 2), (2, 3), (3, 0), (4, 2)]));
    let lefts = [0, 1, 2, 3].map(|node| bounds(&drawing, Target::Node(node)).left);
    assert!(lefts.is_sorted_by(|left, right| left < right), "{lefts:?}");
}

#[test]
fn moves_that_all_cancel_into_each_other_take_two_columns() {
    let drawing = graph(&graph_of(12, (0..144).map(|pair| (pair / 12, pair % 12))));
    let left = |node| bounds(&drawing, Target::Node(node)).left;
    assert!((2..12).all(|node| left(node) == left(1)));
}

#[test]
fn edges_that_fan_out_share_a_label() {
    let svg = graph(&graph_of(9, (1..9).map(|to| (0, to)))).to_svg(Styling::Page);
    assert_eq!(svg.matches(">on hit</text>").count(), 1);
    assert!(svg.contains("data-edge=\"7\"") && svg.contains("data-node=\"8\""));
}

#[test]
fn long_edges_over_a_long_chain_take_bounded_room() {
    let count = 5000;
    let drawing = graph(&graph_of(count, (1..count).flat_map(|to| [(to - 1, to), (0, to)])));
    assert!(outline(&drawing, Target::Edge(2 * count - 3)).0.len() < 20);
}

#[test]
fn a_distant_graph_is_sketched_and_a_small_one_is_whole() {
    let large = graph(&graph_of(400, (1..400).map(|to| (to / 2, to))));
    let sketch = large.excerpt(Rect::sized(0.0, 0.0, large.width, large.height), 0.1);
    assert_matches!(&sketch[..], [Item::Stroke(..), Item::Fill(nodes, _)] if nodes.0.len() == 400 * 5);

    let small = graph(&graph_of(5, [(0, 1), (1, 2)]));
    assert_eq!(small.excerpt(Rect::default(), 0.1), small.items);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_excerpt_has_every_node_and_edge_in_its_area(
        edges in vec((0..120_usize, 0..120_usize), 60..120),
        [x, y] in [0.0..1.0_f32, 0.0..1.0_f32],
    ) {
        let drawing = graph(&graph_of(120, edges.iter().copied()));
        let area = Rect::sized(x * drawing.width, y * drawing.height, 400.0, 300.0);
        let excerpt = actionscope_draw::Drawing { items: drawing.excerpt(area, 1.0), ..Default::default() }.to_svg(Styling::Page);
        let is_inside = |[x, y]: [f32; 2]| (area.left..area.right).contains(&x) && (area.top..area.bottom).contains(&y);
        for node in 0..120 {
            let shared = drawing.node_bounds(node).unwrap().intersection(area);
            let is_drawn = excerpt.contains(&format!("data-node=\"{node}\""));
            prop_assert_eq!(is_drawn, shared.width() >= 0.0 && shared.height() >= 0.0);
        }
        for edge in (0..edges.len()).filter(|&edge| points(outline(&drawing, Target::Edge(edge))).into_iter().any(is_inside)) {
            let mark = format!("data-edge=\"{edge}\"");
            prop_assert!(excerpt.contains(&mark));
        }
    }

    #[test]
    fn nodes_stay_apart_and_edges_join_them(
        labels in vec("(?s).{0,40}", 0..14),
        edges in vec((0..15_usize, 0..15_usize, "(?s)|x|.{0,50}"), 0..40),
    ) {
        let shape = Graph {
            nodes: labels.into_iter().map(|label| Node { label, ..Node::default() }).collect(),
            edges: edges.into_iter().map(|(from, to, label)| Edge { from, to, label, ..Edge::default() }).collect(),
            ..Graph::default()
        };
        let drawing = graph(&shape);
        assert_plain_svg(&drawing);
        let page = Rect::sized(0.0, 0.0, drawing.width, drawing.height);
        let nodes: Vec<_> = (0..shape.nodes.len()).map(|node| bounds(&drawing, Target::Node(node))).collect();
        for (index, &node) in nodes.iter().enumerate() {
            prop_assert_eq!(node.union(page), page);
            prop_assert!(nodes[..index].iter().all(|&other| !overlap(node, other)));
        }
        for (index, edge) in shape.edges.iter().enumerate().filter(|(_, edge)| edge.from.max(edge.to) < nodes.len()) {
            let line = points(outline(&drawing, Target::Edge(index)));
            let touches = |node: Rect, [x, y]: [f32; 2]| overlap(node, Rect::sized(x, y, 0.0, 0.0).grown(8.0, 0.1));
            let joins = |one: usize, other: usize| touches(nodes[one], line[0]) && touches(nodes[other], line[line.len() - 1]);
            prop_assert!(joins(edge.from, edge.to) || joins(edge.to, edge.from));
        }
    }
}
