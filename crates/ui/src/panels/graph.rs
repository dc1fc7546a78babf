use std::rc::Rc;

use actionscope_draw::Drawing;
use actionscope_model::{Graph, Node};
use leptos::{html::Div, prelude::*};
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::{legend, show_drawing, with_shape};
use crate::{
    dom::{attribute_at, live, mark_selected, plain_key, size_of, text},
    icon::{self, icon_button},
    tasks::{effect, memo},
    viewer::Viewer,
};

const ZOOM_STEP: f64 = 1.25;
const PAN_STEP: f64 = 60.0;
/// A graph opens no smaller than this, at which its labels can still be read.
const READABLE_SCALE: f64 = 0.7;
const MAX_SCALE: f64 = 3.0;
const MIN_SCALE: f64 = 0.02;
/// A pointer that moves less than this between down and up has clicked.
const CLICK_SLACK: f64 = 4.0;

#[derive(Clone, Copy, Default, PartialEq)]
struct Viewport {
    x: f64,
    y: f64,
    scale: f64,
}

#[derive(Clone, Copy)]
struct GraphPanel {
    viewer: Viewer,
    graph: Memo<Graph>,
    frame: NodeRef<Div>,
    size: RwSignal<(f64, f64)>,
    drawing: RwSignal<Rc<Drawing>, LocalStorage>,
    viewport: RwSignal<Viewport>,
    /// Where the pointer went down, and the viewport at that time.
    grabbed: StoredValue<Option<(f64, f64, Viewport)>>,
}

pub fn graph(viewer: Viewer, index: usize) -> AnyView {
    let (frame, picture) = (NodeRef::new(), NodeRef::<Div>::new());
    let panel = GraphPanel {
        viewer,
        graph: memo(move || with_shape!(viewer, index, Graph(graph) => Some(graph.clone())).unwrap_or_default()),
        frame,
        size: size_of(frame),
        drawing: RwSignal::new_local(Rc::default()),
        viewport: RwSignal::default(),
        grabbed: StoredValue::new(None),
    };
    effect(move || {
        let drawing = actionscope_draw::graph(&panel.graph.read());
        show_drawing(picture, &drawing);
        panel.drawing.set(Rc::new(drawing));
    });
    effect(move || panel.fit(READABLE_SCALE));
    effect(move || {
        panel.drawing.track();
        let selector = panel.focused().map(|node| format!("[data-node='{node}']"));
        picture.get().inspect(|picture| mark_selected(picture, selector));
    });
    let transform = move || {
        let Viewport { x, y, scale } = panel.viewport.get();
        format!("translate({x}px, {y}px) scale({scale})")
    };
    view! {
        <div class="canvas-frame" style=("--natural-height", move || format!("{}px", panel.drawing.read().height + 24.0))>
            <div node_ref=frame class="graph" tabindex="0" role="group"
                aria-label="Graph. Arrows pan, plus and minus zoom, comma and period select a node, and Enter opens it."
                on:pointerdown=move |event| panel.grab(&event) on:pointermove=move |event| panel.drag(&event)
                on:pointerup=move |event| panel.release(&event) on:pointercancel=move |_| panel.grabbed.set_value(None)
                on:dblclick=move |_| panel.open() on:wheel=move |event| panel.wheel(&event) on:keydown=move |event| panel.key_down(&event)>
                <div node_ref=picture class="picture" style:transform=transform></div>
                {live(move || text("empty", if panel.graph.read().nodes.is_empty() { "Nothing to draw." } else { "" }))}
            </div>
            <div class="canvas-tools">
                {icon_button(icon::MINUS, "Zoom out", move || panel.zoom_at_centre(1.0 / ZOOM_STEP))}
                {icon_button(icon::PLUS, "Zoom in", move || panel.zoom_at_centre(ZOOM_STEP))}
                {icon_button(icon::FIT, "Fit", move || panel.fit(MIN_SCALE))}
            </div>
        </div>
        {legend(move |width| Some(panel.drawing.read().legend_strip(width)))}
    }
    .into_any()
}

impl GraphPanel {
    fn focused(self) -> Option<usize> {
        let focus = self.viewer.focus.get()?;
        self.graph.read().nodes.iter().position(|node| node.key == focus)
    }

    fn node(self, index: usize) -> Option<Node> {
        self.graph.read().nodes.get(index).cloned()
    }

    fn fit(self, smallest: f64) {
        let (width, height) = self.size.get();
        let drawing = self.drawing.get();
        let (drawn_width, drawn_height) = (f64::from(drawing.width).max(1.0), f64::from(drawing.height).max(1.0));
        let scale = (width / drawn_width).min(height / drawn_height).clamp(smallest, 1.0);
        // Graphs run from the left, so that end stays in sight when all of it cannot.
        let x = ((width - drawn_width * scale) / 2.0).max(0.0);
        self.viewport.set(Viewport { x, y: (height - drawn_height * scale) / 2.0, scale });
    }

    fn zoom(self, factor: f64, x: f64, y: f64) {
        self.viewport.update(|viewport| {
            let scale = (viewport.scale * factor).clamp(MIN_SCALE, MAX_SCALE);
            let factor = scale / viewport.scale;
            *viewport = Viewport { x: x - (x - viewport.x) * factor, y: y - (y - viewport.y) * factor, scale };
        });
    }

    fn zoom_at_centre(self, factor: f64) {
        let (width, height) = self.size.get();
        self.zoom(factor, width / 2.0, height / 2.0);
    }

    fn pan(self, x: f64, y: f64) {
        self.viewport.update(|viewport| (viewport.x, viewport.y) = (viewport.x + x, viewport.y + y));
    }

    /// Until the graph is clicked, the wheel scrolls the page around it.
    fn wheel(self, event: &WheelEvent) {
        let Some(frame) = self.frame.get().filter(|frame| event.ctrl_key() || frame.matches(":focus") == Ok(true))
        else {
            return;
        };
        event.prevent_default();
        let bounds = frame.get_bounding_client_rect();
        let (x, y) = pointer(event);
        self.zoom(if event.delta_y() < 0.0 { ZOOM_STEP } else { 1.0 / ZOOM_STEP }, x - bounds.left(), y - bounds.top());
    }

    fn grab(self, event: &PointerEvent) {
        let (x, y) = pointer(event);
        self.grabbed.set_value((event.button() == 0).then(|| (x, y, self.viewport.get())));
    }

    fn drag(self, event: &PointerEvent) {
        let Some((from_x, from_y, start)) = self.grabbed.get_value().filter(|_| event.buttons() != 0) else { return };
        let (x, y) = pointer(event);
        if (x - from_x).abs() + (y - from_y).abs() > CLICK_SLACK {
            // From here on events go to the frame, so letting go over a node does not click it.
            self.frame.get().inspect(|frame| drop(frame.set_pointer_capture(event.pointer_id())));
            self.viewport.set(Viewport { x: start.x + x - from_x, y: start.y + y - from_y, ..start });
        }
    }

    fn release(self, event: &PointerEvent) {
        let was_grabbed = self.grabbed.write_value().take().is_some();
        let clicked = |attribute| attribute_at(event, attribute)?.parse::<usize>().ok().filter(|_| was_grabbed);
        if let Some(node) = clicked("data-node").and_then(|index| self.node(index)) {
            self.viewer.select_key(&node.key, None);
        } else if let Some(link) =
            clicked("data-edge").and_then(|index| self.graph.read().edges.get(index)?.link.clone())
        {
            self.viewer.follow(&link);
        }
    }

    fn open(self) {
        self.focused().and_then(|index| self.node(index)?.link).inspect(|link| self.viewer.follow(link));
    }

    fn step(self, by: isize) {
        let next = self.focused().map_or(0, |current| current.saturating_add_signed(by));
        let (Some(node), Some(frame)) = (self.node(next), self.frame.get()) else { return };
        self.viewer.select_key(&node.key, None);
        if let Ok(Some(element)) = frame.query_selector(&format!("[data-node='{next}']")) {
            let [node, frame] = [element.get_bounding_client_rect(), frame.get_bounding_client_rect()];
            let overflow = |before: f64, after: f64| before.max(0.0) + after.min(0.0);
            self.pan(
                overflow(frame.left() - node.left(), frame.right() - node.right()),
                overflow(frame.top() - node.top(), frame.bottom() - node.bottom()),
            );
        }
    }

    fn key_down(self, event: &KeyboardEvent) {
        match plain_key(event).as_deref() {
            Some("ArrowLeft") => self.pan(PAN_STEP, 0.0),
            Some("ArrowRight") => self.pan(-PAN_STEP, 0.0),
            Some("ArrowUp") => self.pan(0.0, PAN_STEP),
            Some("ArrowDown") => self.pan(0.0, -PAN_STEP),
            Some("+" | "=") => self.zoom_at_centre(ZOOM_STEP),
            Some("-") => self.zoom_at_centre(1.0 / ZOOM_STEP),
            Some("0" | "f") => self.fit(MIN_SCALE),
            Some(",") => self.step(-1),
            Some(".") => self.step(1),
            Some("Enter") => self.open(),
            _ => return,
        }
        event.prevent_default();
    }
}

fn pointer(event: &MouseEvent) -> (f64, f64) {
    (event.client_x().into(), event.client_y().into())
}
