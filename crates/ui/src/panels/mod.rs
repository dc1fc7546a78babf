//! One component for each shape.

mod graph;
mod listing;
mod rows;
pub mod scroller;
mod stage;
mod table;
mod timeline;
mod trace;

use actionscope_draw::{Drawing, Styling};
use actionscope_model::Shape;
use actionscope_session::Extent;
use leptos::{html::Div, prelude::*};

use crate::{
    dom::{nothing, size_of},
    tasks::{effect, memo},
    viewer::Viewer,
};

/// The panel's class, and its content.
pub fn panel(viewer: Viewer, index: usize) -> (&'static str, AnyView) {
    type Component = fn(Viewer, usize) -> AnyView;
    let chosen = viewer.with_shape(index, |shape| -> Option<(&str, Component)> {
        Some(match shape {
            Shape::Table(_) => ("table-panel", table::table),
            Shape::Listing(_) => ("listing-panel", listing::listing),
            Shape::Timeline(_) => ("timeline-panel", timeline::timeline),
            Shape::Graph(_) => ("graph-panel", graph::graph),
            Shape::Stage(_) => ("stage-panel", stage::stage),
            Shape::Trace(_) => ("trace-panel", trace::trace),
        })
    });
    chosen.map_or_else(|| ("", nothing()), |(class, component)| (class, component(viewer, index)))
}

/// Reads one kind of shape from the answer on screen.
macro_rules! with_shape {
    ($viewer:expr, $index:expr, $kind:ident($shape:ident) => $read:expr) => {
        $viewer.with_shape($index, |shape| match shape {
            actionscope_model::Shape::$kind($shape) => $read,
            _ => None,
        })
    };
}
use with_shape;

fn extent_of(viewer: Viewer, index: usize) -> Memo<Extent> {
    memo(move || viewer.shown.get().and_then(|shown| shown.extents.get(index).cloned()).unwrap_or_default())
}

/// Puts a drawing into `node`. The drawing's writer escapes all text.
fn show_drawing(node: NodeRef<Div>, drawing: &Drawing) {
    if let Some(node) = node.get() {
        node.set_inner_html(&drawing.to_svg(Styling::Page));
    }
}

/// What the colours of a drawing mean, wrapped to the room there is.
fn legend(strip: impl Fn(f32) -> Option<Drawing> + 'static) -> AnyView {
    let node = NodeRef::new();
    let width = width_of(node);
    effect(move || show_drawing(node, &strip(width.get()).unwrap_or_default()));
    view! { <div node_ref=node class="legend"></div> }.into_any()
}

/// A change of height does not count, as drawing again may cause one.
fn width_of(node: NodeRef<Div>) -> Memo<f32> {
    let size = size_of(node);
    memo(move || size.get().0 as f32)
}
