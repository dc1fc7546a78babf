//! A graph that has been laid out, of which a front end holds only what is in sight.

use actionscope_draw::{Drawing, Item, Rect};
use actionscope_model::Graph;

use crate::{GraphPart, Picked};

pub struct DrawnGraph<'a> {
    pub graph: &'a Graph,
    pub drawing: &'a Drawing,
}

impl DrawnGraph<'_> {
    pub fn picture(&self, [left, top, right, bottom]: [f32; 4], scale: f32) -> Vec<String> {
        self.drawing.excerpt(Rect { left, top, right, bottom }, scale).iter().map(Item::to_svg).collect()
    }

    pub fn pick(&self, part: &GraphPart) -> Option<Picked> {
        let index = match *part {
            GraphPart::Edge(index) => {
                return Some(Picked { index, link: self.graph.edges.get(index)?.link.clone(), ..Picked::default() });
            }
            GraphPart::Node(index) => index,
            GraphPart::Key(ref key) => self.graph.nodes.iter().position(|node| node.key == *key)?,
        };
        let (node, Rect { left, top, right, bottom }) =
            (self.graph.nodes.get(index)?, self.drawing.node_bounds(index)?);
        Some(Picked { index, key: node.key.clone(), link: node.link.clone(), bounds: [left, top, right, bottom] })
    }
}
