//! The way that each edge takes.
//!
//! Nodes are in the even columns. Each edge leaves its left node through a label in the next column. Edges that look
//! alike and share that node share the label and a trunk, from which each turns off to its other node.

use std::collections::BTreeMap;

use actionscope_model::Graph;

use super::{label_size, place::Layout};
use crate::{Path, Step, path::order_by};

/// Edges share this many crossings of columns. One that would need more than its share goes straight to its end.
const CROSSING_BUDGET: usize = 60_000;
const MAX_PORT_GAP: f32 = 8.0;
pub(super) const ARROW: f32 = 7.0;

pub(super) struct Route {
    pub edge: usize,
    /// The left node, the label, each crossing, and the other node.
    pub slots: Vec<usize>,
    /// The arrow is at the left node.
    pub backward: bool,
    /// It is the first route through its label.
    pub owns_label: bool,
}

/// Each node's slot has the node's index.
pub(super) fn routes(graph: &Graph, edges: &[usize], layout: &mut Layout) -> Vec<Route> {
    let share = (CROSSING_BUDGET / edges.len().max(1)).max(2);
    let mut trunks = BTreeMap::new();
    let mut routes = Vec::new();
    for &index in edges {
        let edge = &graph.edges[index];
        let backward = layout.slots[edge.from].column > layout.slots[edge.to].column;
        let (near, far) = if backward { (edge.to, edge.from) } else { (edge.from, edge.to) };
        let (first, last) = (layout.slots[near].column + 1, layout.slots[far].column);
        let turns_back = (last < first).then_some(far);
        let key = (near, backward, turns_back, edge.tone, edge.dashed, edge.label.as_str());
        let trunk: &mut Vec<usize> = trunks.entry(key).or_default();
        let owns_label = trunk.is_empty();
        let length = if last > first && last - first <= share { last - first } else { 1 };
        while trunk.len() < length {
            let size = if trunk.is_empty() { label_size(graph, edge) } else { [0.0; 2] };
            let slot = layout.add(first + trunk.len(), size, if turns_back.is_some() { 6.0 } else { 4.0 });
            layout.join(trunk.last().copied().unwrap_or(near), slot);
            trunk.push(slot);
        }
        match turns_back {
            Some(_) => layout.join(far, trunk[0]),
            None => layout.join(trunk[length - 1], far),
        }
        let slots = [&[near], &trunk[..length], &[far]].concat();
        routes.push(Route { edge: index, slots, backward, owns_label });
    }
    routes
}

/// Where edges meet nodes: spread along each side, in the order in which they arrive.
pub(super) struct Ports(Vec<[f32; 2]>);

impl Ports {
    pub fn new(routes: &[Route], layout: &Layout, nodes: usize) -> Self {
        let mut sides = vec![Vec::new(); nodes * 2];
        for (index, route) in routes.iter().enumerate() {
            let (far, before) = route.far_end();
            sides[route.slots[0] * 2 + 1].push((index, 0, route.slots[1]));
            sides[far * 2 + usize::from(route.turns_back(layout))].push((index, 1, before));
        }
        let mut ports = vec![[0.0; 2]; routes.len()];
        for (side, ends) in sides.iter().enumerate() {
            let node = &layout.slots[side / 2];
            let order = order_by(ends.iter().map(|&(.., slot)| layout.slots[slot].y).collect());
            // Routes on one trunk share a port.
            let mut distinct: Vec<_> = order.iter().map(|&end| (ends[end].1, ends[end].2)).collect();
            distinct.dedup();
            let gap = ((node.height - 8.0) / distinct.len() as f32).min(MAX_PORT_GAP);
            let mut position = 0;
            for (route, end, slot) in order.into_iter().map(|end| ends[end]) {
                position += usize::from(distinct[position] != (end, slot));
                ports[route][end] = node.y + (position as f32 - (distinct.len() - 1) as f32 / 2.0) * gap;
            }
        }
        Self(ports)
    }
}

impl Route {
    /// The other node, and the slot before it.
    fn far_end(&self) -> (usize, usize) {
        (self.slots[self.slots.len() - 1], self.slots[self.slots.len() - 2])
    }

    /// Both nodes are in one column, or are one node.
    pub fn turns_back(&self, layout: &Layout) -> bool {
        layout.slots[self.slots[0]].column == layout.slots[self.far_end().0].column
    }

    /// The line and the arrowhead.
    pub fn paths(&self, index: usize, layout: &Layout, ports: &Ports) -> (Path, Path) {
        let [near_y, far_y] = ports.0[index];
        let (near, far) = (layout.rect(self.slots[0]), layout.rect(self.far_end().0));
        let mut at = [near.right + if self.backward { ARROW } else { 0.0 }, near_y];
        let mut steps = vec![Step::Move(at)];
        let bend = |from: [f32; 2], to: [f32; 2]| {
            let middle = (from[0] + to[0]) / 2.0;
            Step::Curve([[middle, from[1]], [middle, to[1]], to])
        };
        let (tip, way) = if self.turns_back(layout) {
            let label = layout.rect(self.slots[1]);
            let [x, y] = [label.left + 1.0, label.center()[1]];
            let swing = ((far_y - near_y) / 3.0).abs().clamp(6.0, 30.0).copysign(far_y - near_y);
            let middle = (near.right + x) / 2.0 + 4.0;
            steps.push(Step::Curve([[middle, near_y], [x, y - swing], [x, y]]));
            steps.push(Step::Curve([[x, y + swing], [middle + 4.0, far_y], [far.right + ARROW, far_y]]));
            ([far.right, far_y], -1.0)
        } else {
            for rect in self.slots[1..self.slots.len() - 1].iter().map(|&slot| layout.rect(slot)) {
                let y = rect.center()[1];
                steps.extend([bend(at, [rect.left, y]), Step::Line([rect.right, y])]);
                at = [rect.right, y];
            }
            steps.push(bend(at, [far.left - if self.backward { 0.0 } else { ARROW }, far_y]));
            if self.backward { ([near.right, near_y], -1.0) } else { ([far.left, far_y], 1.0) }
        };
        let base = tip[0] - way * ARROW;
        (Path(steps), Path::polygon(&[tip, [base, tip[1] - 3.2], [base, tip[1] + 3.2]]))
    }
}
