//! The part of a graph that is in sight. A browser takes a third of a second to build one of a thousand nodes whole.

use crate::{Drawing, Ink, Item, Path, Rect, Stroke, Target};

/// A graph with no more nodes, edges and labels than this is always whole.
const FEW_GROUPS: usize = 100;
/// More than this many in sight are sketched: edges at any scale, and where no text could be read, labels and any crowd
/// of nodes.
const MANY_GROUPS: usize = 300;
const UNREADABLE_SCALE: f32 = 0.3;

impl Drawing {
    /// What a graph has in `area`, for showing at `scale`.
    pub fn excerpt(&self, area: Rect, scale: f32) -> Vec<Item> {
        let is_wanted = |item: &&Item| self.items.len() <= FEW_GROUPS || item.meets(area);
        let (lines, mut boxes): (Vec<&Item>, Vec<&Item>) =
            self.items.iter().filter(is_wanted).partition(|item| item.edge_line().is_some());
        let is_distant = scale < UNREADABLE_SCALE && lines.len() + boxes.len() > MANY_GROUPS;
        let mut items = Vec::new();
        if is_distant || lines.len() > MANY_GROUPS {
            for (path, stroke) in lines.into_iter().filter_map(Item::edge_line) {
                add_to_sketch(&mut items, path, Stroke { dash: 0.0, ..stroke });
            }
        } else {
            items.extend(lines.into_iter().cloned());
        }
        boxes.retain(|item| !is_distant || item.node().is_some());
        if is_distant && boxes.len() > FEW_GROUPS {
            let nodes = boxes.into_iter().filter_map(Item::node).flat_map(|(_, bounds)| Path::rect(bounds).0);
            items.push(Item::Fill(Path(nodes.collect()), Ink::Muted.faded(0.6)));
        } else {
            items.extend(boxes.into_iter().cloned());
        }
        items
    }

    pub fn node_bounds(&self, node: usize) -> Option<Rect> {
        self.items.iter().filter_map(Item::node).find(|(index, _)| *index == node).map(|(_, bounds)| bounds)
    }
}

/// Lines that look alike become one path.
fn add_to_sketch(sketch: &mut Vec<Item>, line: &Path, stroke: Stroke) {
    match sketch.iter_mut().find(|item| matches!(item, Item::Stroke(_, known) if *known == stroke)) {
        Some(Item::Stroke(path, _)) => path.0.extend_from_slice(&line.0),
        _ => sketch.push(Item::Stroke(line.clone(), stroke)),
    }
}

impl Item {
    /// A group's first path spans the rest of it.
    fn meets(&self, area: Rect) -> bool {
        match self {
            Self::Group { items, .. } => items.first().is_some_and(|first| first.meets(area)),
            Self::Stroke(path, _) => path.stretches().any(|bounds| bounds.meets(area)),
            Self::Fill(path, _) => path.bounds().is_some_and(|bounds| bounds.meets(area)),
            _ => true,
        }
    }

    fn edge_line(&self) -> Option<(&Path, Stroke)> {
        let Self::Group { target: Some((Target::Edge(_), _)), items, .. } = self else { return None };
        if let Some(Self::Stroke(path, stroke)) = items.first() { Some((path, *stroke)) } else { None }
    }

    fn node(&self) -> Option<(usize, Rect)> {
        let Self::Group { target: Some((Target::Node(index), outline)), .. } = self else { return None };
        Some((*index, outline.bounds()?))
    }
}
