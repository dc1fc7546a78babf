use std::{cell::RefCell, rc::Rc};

use actionscope_draw::{Drawing, graph_legend};
use actionscope_session::{Extent, GraphPart, PanelView, Picked, Reply, Request, Target};
use leptos::{html::Div, prelude::*};
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::{extent_of, legend, show_drawing, with_shape};
use crate::{
    dom::{index_at, live, mark_selected, plain_key, size_of, text},
    icon::{self, icon_button},
    patch::Children,
    tasks::{Tasks, effect, memo, on_latest},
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
/// What is drawn reaches past the frame, to a multiple of this many pixels.
const TILE: f64 = 96.0;

#[derive(Clone, Copy, Default, PartialEq)]
struct Viewport {
    x: f64,
    y: f64,
    scale: f64,
}

#[derive(Clone, Copy)]
struct GraphPanel {
    viewer: Viewer,
    index: usize,
    tasks: Tasks,
    extent: Memo<Extent>,
    frame: NodeRef<Div>,
    size: RwSignal<(f64, f64)>,
    /// The index of the selected node.
    current: RwSignal<Option<usize>>,
    /// The key that this panel last selected. Looking it up could undo a later step.
    own_key: StoredValue<String>,
    viewport: RwSignal<Viewport>,
    /// Where the pointer went down, and the viewport at that time.
    grabbed: StoredValue<Option<(f64, f64, Viewport)>>,
}

pub fn graph(viewer: Viewer, index: usize) -> AnyView {
    let (frame, picture) = (NodeRef::new(), NodeRef::<Div>::new());
    let panel = GraphPanel {
        viewer,
        index,
        tasks: Tasks::new(),
        extent: extent_of(viewer, index),
        frame,
        size: size_of(frame),
        current: RwSignal::new(None),
        own_key: StoredValue::default(),
        viewport: RwSignal::default(),
        grabbed: StoredValue::new(None),
    };
    effect(move || panel.fit(READABLE_SCALE));
    let target = memo(move || viewer.shown_target());
    panel.keep_drawn(picture, target);
    on_latest(move || (viewer.focus.get(), target.track()), async move |(focus, ())| panel.mark(focus).await);
    let legend_strip = move |width| {
        let has_dashes = panel.extent.read().has_dashed_edges;
        let legend = with_shape!(viewer, index, Graph(graph) => Some(graph_legend(&graph.legend, has_dashes)))?;
        Some(Drawing { legend, ..Drawing::default() }.legend_strip(width))
    };
    let transform = move || {
        let Viewport { x, y, scale } = panel.viewport.get();
        format!("translate({x}px, {y}px) scale({scale})")
    };
    view! {
        <div class="canvas-frame" style=("--natural-height", move || format!("{}px", panel.extent.read().size[1] + 24.0))>
            <div node_ref=frame class="graph" tabindex="0" role="group"
                aria-label="Graph. Arrows pan, plus and minus zoom, comma and period select a node, and Enter opens it."
                on:pointerdown=move |event| panel.grab(&event) on:pointermove=move |event| panel.drag(&event)
                on:pointerup=move |event| panel.release(&event) on:pointercancel=move |_| panel.grabbed.set_value(None)
                on:dblclick=move |_| panel.open_current() on:wheel=move |event| panel.wheel(&event) on:keydown=move |event| panel.key_down(&event)>
                <div node_ref=picture class="picture" style:transform=transform></div>
                {live(move || text("empty", if panel.extent.read().rows == 0 { "Nothing to draw." } else { "" }))}
            </div>
            <div class="canvas-tools">
                {icon_button(icon::MINUS, "Zoom out", move || panel.zoom_at_centre(1.0 / ZOOM_STEP))}
                {icon_button(icon::PLUS, "Zoom in", move || panel.zoom_at_centre(ZOOM_STEP))}
                {icon_button(icon::FIT, "Fit", move || panel.fit(MIN_SCALE))}
            </div>
        </div>
        {legend(legend_strip)}
    }
    .into_any()
}

impl GraphPanel {
    /// The worker has the layout, and gives what is in sight.
    fn keep_drawn(self, picture: NodeRef<Div>, target: Memo<Option<Target>>) {
        let (children, patched) = (Rc::new(RefCell::new(Children::default())), Trigger::new());
        let emptied = children.clone();
        effect(move || {
            let [width, height] = self.extent.read().size;
            show_drawing(picture, &Drawing { width, height, ..Drawing::default() });
            emptied.take();
        });
        let in_sight = memo(move || self.in_sight());
        on_latest(
            move || (in_sight.get(), target.track(), self.extent.track()),
            async move |(in_sight, ..)| {
                let Some(((area, scale), panel)) = in_sight.zip(self.panel_view()) else { return };
                let reply = self.viewer.ask(Request::Picture { panel, area, scale }).await;
                let svg = picture.get_untracked().and_then(|picture| picture.first_element_child());
                if let (Some(Reply::Picture(Some(elements))), Some(svg)) = (reply, svg) {
                    children.borrow_mut().patch(&svg, elements);
                    patched.notify();
                }
            },
        );
        effect(move || {
            patched.track();
            let selector = self.current.get().map(|node| format!("[data-node='{node}']"));
            picture.get().inspect(|picture| mark_selected(picture, selector));
        });
    }

    async fn mark(self, focus: Option<String>) {
        let own_key = std::mem::take(&mut *self.own_key.write_value());
        let picked = match focus.clone() {
            Some(key) if key == own_key => return,
            Some(key) => self.pick(GraphPart::Key(key)).await,
            None => None,
        };
        if focus == self.viewer.focus.get_untracked() {
            self.current.set(picked.map(|node| node.index));
        }
    }

    /// An area of the drawing and its scale, once the frame has been measured.
    fn in_sight(self) -> Option<([f32; 4], f32)> {
        let (Viewport { x, y, scale }, (width, height)) = (self.viewport.get(), self.size.get());
        let tiles =
            [(-x / TILE).floor(), (-y / TILE).floor(), ((width - x) / TILE).ceil(), ((height - y) / TILE).ceil()];
        (width > 0.0).then(|| (tiles.map(|tiles| (tiles * TILE / scale) as f32), scale as f32))
    }

    fn panel_view(self) -> Option<PanelView> {
        Some(PanelView { target: untrack(|| self.viewer.shown_target())?, index: self.index, ..PanelView::default() })
    }

    async fn pick(self, part: GraphPart) -> Option<Picked> {
        match self.viewer.ask(Request::Pick { panel: self.panel_view()?, part }).await? {
            Reply::Picked(picked) => picked,
            _ => None,
        }
    }

    fn fit(self, smallest: f64) {
        let (width, height) = self.size.get();
        let [drawn_width, drawn_height] = self.extent.read().size.map(|side| f64::from(side).max(1.0));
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
        let clicked = |attribute| index_at(event, attribute).filter(|_| was_grabbed);
        match clicked("data-node") {
            Some(node) => self.select(node, false),
            None => self.open(clicked("data-edge").map(GraphPart::Edge)),
        }
    }

    fn open(self, part: Option<GraphPart>) {
        let Some(part) = part else { return };
        self.tasks.spawn(async move {
            if let Some(link) = self.pick(part).await.and_then(|picked| picked.link) {
                self.viewer.follow(&link);
            }
        });
    }

    fn open_current(self) {
        self.open(self.current.get().map(GraphPart::Node));
    }

    fn step(self, by: isize) {
        let next = self.current.get().map_or(0, |current| current.saturating_add_signed(by));
        if next < self.extent.read().rows {
            self.select(next, true);
        }
    }

    fn select(self, index: usize, pans: bool) {
        self.current.set(Some(index));
        self.tasks.spawn(async move {
            let picked = self.pick(GraphPart::Node(index)).await;
            let Some(node) = picked.filter(|_| self.current.get_untracked() == Some(index)) else { return };
            if self.viewer.focus.read_untracked().as_ref() != Some(&node.key) {
                self.viewer.select_key(&node.key, None);
                self.own_key.set_value(node.key);
            }
            if pans {
                self.pan_to(node.bounds);
            }
        });
    }

    fn pan_to(self, bounds: [f32; 4]) {
        let (Viewport { x, y, scale }, (width, height)) = (self.viewport.get_untracked(), self.size.get_untracked());
        let [left, top, right, bottom] = bounds.map(|side| f64::from(side) * scale);
        let overflow = |before: f64, after: f64| before.max(0.0) + after.min(0.0);
        self.pan(overflow(-x - left, width - x - right), overflow(-y - top, height - y - bottom));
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
            Some("Enter") => self.open_current(),
            _ => return,
        }
        event.prevent_default();
    }
}

fn pointer(event: &MouseEvent) -> (f64, f64) {
    (event.client_x().into(), event.client_y().into())
}
