//! Lays out timelines, graphs and stages, for the page and the exports alike.
//!
//! Each shape becomes a [`Drawing`]: paths, text and sprites, in inks that a theme turns into colours. The page shows
//! it as SVG, and the exports write the same one as SVG or as pixels.

mod drawing;
mod graph;
mod ink;
mod legend;
mod markup;
mod path;
mod sheet;
mod stage;
mod svg;
mod text;
mod timeline;

pub use drawing::{Anchor, Drawing, Item, Label, Stroke, Target};
pub use graph::{graph, graph_legend};
pub use ink::{Ink, Paint, Theme};
pub use legend::{LegendEntry, Swatch};
pub use markup::Markup;
pub use path::{Path, Rect, Step};
pub use sheet::sheet;
pub use stage::{Camera, StageStyle, legend, stage};
pub use svg::Styling;
pub use text::printable;
pub use timeline::{Axis, squeezed_timeline, timeline};
