use actionscope_draw::{Rect, Styling, Target, graph};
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

proptest! {
    #![proptest_config(config())]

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
