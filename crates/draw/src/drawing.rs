//! What a picture is made of.

use actionscope_model::Image;

use crate::{Ink, LegendEntry, Paint, Path, Rect, printable};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    /// From back to front.
    pub items: Vec<Item>,
    /// It is not among the items. See [`Drawing::legend_strip`].
    pub legend: Vec<LegendEntry>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Fill(Path, Paint),
    Stroke(Path, Stroke),
    Text(Label),
    /// With a matrix in SVG's order, from the image's pixels to the drawing.
    Sprite(Image, [f32; 6]),
    /// Items that share a tooltip, and the outline that shows when they are selected.
    Group {
        title: String,
        target: Option<(Target, Path)>,
        items: Vec<Item>,
    },
    /// Another drawing, cut to its own size, with its top left corner at a point.
    Inset([f32; 2], Drawing),
}

/// What a click selects, by its indices in the shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Span { lane: usize, index: usize },
    Node(usize),
    Edge(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub paint: Paint,
    pub width: f32,
    /// The length of each dash and each gap, or 0.
    pub dash: f32,
}

impl Stroke {
    pub(crate) fn thin(paint: Paint) -> Self {
        Self { paint, width: 1.0, dash: 0.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// It holds no control character.
    pub text: String,
    /// On the baseline.
    pub at: [f32; 2],
    pub size: f32,
    pub ink: Ink,
    pub anchor: Anchor,
    pub bold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Label {
    /// `middle` is the y of the middle of a capital letter.
    pub(crate) fn new(text: &str, [x, middle]: [f32; 2], size: f32, ink: Ink) -> Self {
        let at = [x, (middle + size * 0.36).round()];
        Self { text: printable(text).into_owned(), at, size, ink, anchor: Anchor::Start, bold: false }
    }

    pub(crate) fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub(crate) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

impl Drawing {
    pub(crate) fn sized(width: f32, height: f32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub(crate) fn fill(&mut self, path: Path, paint: Paint) {
        self.items.push(Item::Fill(path, paint));
    }

    pub(crate) fn fill_rect(&mut self, rect: Rect, paint: Paint) {
        self.fill(Path::rect(rect), paint);
    }

    pub(crate) fn stroke(&mut self, path: Path, stroke: Stroke) {
        if !path.0.is_empty() {
            self.items.push(Item::Stroke(path, stroke));
        }
    }

    pub(crate) fn text(&mut self, label: Label) {
        if !label.text.is_empty() {
            self.items.push(Item::Text(label));
        }
    }

    /// Groups the items from index `first` on.
    pub(crate) fn group_from(&mut self, first: usize, title: &[&str], target: Option<(Target, Path)>) {
        let lines: Vec<_> = title.iter().filter(|line| !line.is_empty()).map(|line| printable(line)).collect();
        let items = self.items.split_off(first);
        self.items.push(Item::Group { title: lines.join("\n"), target, items });
    }
}
