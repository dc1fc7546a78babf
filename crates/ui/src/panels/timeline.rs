use std::{rc::Rc, sync::Arc};

use actionscope_draw::{Axis, Drawing};
use actionscope_model::{Span, TimelineInput};
use leptos::{html::Div, prelude::*};
use web_sys::{KeyboardEvent, PointerEvent};

use super::{legend, show_drawing, width_of, with_shape};
use crate::{
    dom::{attribute_at, mark_selected, plain_key, set_if_changed},
    tasks::effect,
    viewer::Viewer,
};

#[derive(Clone, PartialEq)]
enum Gesture {
    Scrub,
    /// A press or hold that is being drawn on a button's lane.
    Place {
        button: String,
        lane: usize,
        from: i32,
        to: i32,
    },
}

#[derive(Clone, Copy)]
struct TimelinePanel {
    viewer: Viewer,
    index: usize,
    picture: NodeRef<Div>,
    drawn: RwSignal<Option<Rc<(Drawing, Axis)>>, LocalStorage>,
    gesture: RwSignal<Option<Gesture>>,
}

pub fn timeline(viewer: Viewer, index: usize) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let width = width_of(frame);
    let panel = TimelinePanel {
        viewer,
        index,
        picture: NodeRef::new(),
        drawn: RwSignal::new_local(None),
        gesture: RwSignal::new(None),
    };
    effect(move || {
        let width = Some(width.get()).filter(|&width| width > 0.0);
        if let Some(drawn) =
            with_shape!(viewer, index, Timeline(timeline) => Some(actionscope_draw::timeline(timeline, width?)))
        {
            show_drawing(panel.picture, &drawn.0);
            panel.drawn.set(Some(Rc::new(drawn)));
        }
    });
    effect(move || {
        panel.drawn.track();
        let selector = panel.focused().map(|(lane, span)| format!("[data-span='{lane},{span}']"));
        panel.picture.get().inspect(|picture| mark_selected(picture, selector));
    });
    effect(move || {
        let (Some(frame), Some(drawn)) = (frame.get(), panel.drawn.get()) else { return };
        let Some(x) = viewer.tick.get().map(|_| drawn.1.x(viewer.cursor()) as i32) else { return };
        let is_in_sight = (frame.scroll_left()..frame.scroll_left() + frame.client_width() - 12).contains(&x);
        if !is_in_sight {
            frame.set_scroll_left(x - frame.client_width() / 2);
        }
    });
    let cursor =
        move || panel.drawn.get().map(|drawn| area(&drawn.1, viewer.cursor(), viewer.cursor(), drawn.1.y_range()));
    let placing = move || match (panel.gesture.get()?, panel.drawn.get()?) {
        (Gesture::Place { lane, from, to, .. }, drawn) => {
            Some(area(&drawn.1, from.min(to), from.max(to), drawn.1.lanes.get(lane)?.clone()))
        }
        _ => None,
    };
    view! {
        <div node_ref=frame class="timeline" tabindex="0" role="group" aria-label="Timeline. The up and down arrows select a span."
            on:keydown=move |event| panel.key_down(&event)>
            <div node_ref=panel.picture class="picture" on:pointerdown=move |event| panel.press(&event)
                on:pointermove=move |event| panel.drag(&event) on:pointerup=move |_| panel.release()
                on:pointercancel=move |_| panel.gesture.set(None) on:dblclick=move |_| panel.open()></div>
            {overlay("cursor", Arc::new(cursor))}
            {overlay("placing", Arc::new(placing))}
        </div>
        {legend(move |width| Some(panel.drawn.get()?.0.legend_strip(width)))}
    }
    .into_any()
}

/// Left, top, width and height.
fn area(axis: &Axis, first: i32, last: i32, heights: std::ops::Range<f32>) -> [f32; 4] {
    [
        axis.x(first),
        heights.start,
        (axis.x(last) - axis.x(first) + axis.unit_width).max(2.0),
        heights.end - heights.start,
    ]
}

fn overlay(class: &'static str, area: Arc<dyn Fn() -> Option<[f32; 4]> + Send + Sync>) -> AnyView {
    let side = |index: usize| {
        let area = area.clone();
        move || format!("{}px", area().unwrap_or_default()[index])
    };
    let [left, top, width, height] = [0, 1, 2, 3].map(side);
    view! { <div class=class hidden=move || area().is_none() style:left=left style:top=top style:width=width style:height=height></div> }
        .into_any()
}

impl TimelinePanel {
    fn span(self, (lane, span): (usize, usize)) -> Option<Span> {
        with_shape!(self.viewer, self.index, Timeline(timeline) => timeline.lanes.get(lane)?.spans.get(span).cloned())
    }

    /// The lane and index of each span that can be selected, with whether it is.
    fn spans(self) -> Vec<((usize, usize), bool)> {
        let focus = self.viewer.focus.get();
        with_shape!(self.viewer, self.index, Timeline(timeline) => {
            let spans = timeline.lanes.iter().enumerate().flat_map(|(lane, entry)| entry.spans.iter().enumerate().map(move |(at, span)| ((lane, at), span)));
            Some(spans.filter(|(_, span)| !span.key.is_empty()).map(|(place, span)| (place, focus.as_ref() == Some(&span.key))).collect())
        })
        .unwrap_or_default()
    }

    fn focused(self) -> Option<(usize, usize)> {
        self.spans().into_iter().find(|(_, is_focused)| *is_focused).map(|(place, _)| place)
    }

    fn input(self) -> Option<TimelineInput> {
        with_shape!(self.viewer, self.index, Timeline(timeline) => timeline.input.clone())
    }

    /// The unit and the lane under the pointer. The labels at the left are no unit.
    fn locate(self, event: &PointerEvent) -> Option<(i32, Option<usize>)> {
        let (bounds, drawn) = (self.picture.get()?.get_bounding_client_rect(), self.drawn.get()?);
        let (x, y) =
            ((f64::from(event.client_x()) - bounds.left()) as f32, (f64::from(event.client_y()) - bounds.top()) as f32);
        (x >= drawn.1.left).then(|| (drawn.1.unit_at(x), drawn.1.lane_at(y)))
    }

    fn press(self, event: &PointerEvent) {
        let Some((unit, lane)) = self.locate(event).filter(|_| event.button() == 0) else { return };
        let label =
            with_shape!(self.viewer, self.index, Timeline(timeline) => Some(timeline.lanes.get(lane?)?.label.clone()));
        let button = label.filter(|label| self.input().is_some_and(|input| input.buttons.contains(label)));
        let clicked = attribute_at(event, "data-span").and_then(|place| {
            let (lane, span) = place.split_once(',')?;
            self.span((lane.parse().ok()?, span.parse().ok()?))
        });
        self.picture.get().inspect(|picture| drop(picture.set_pointer_capture(event.pointer_id())));
        match (button.zip(lane), clicked) {
            (Some((button, _)), Some(span)) => self.edit(|presses| presses.remove(&button, span.start, span.start)),
            (Some((button, lane)), None) => {
                self.gesture.set(Some(Gesture::Place { button, lane, from: unit, to: unit }))
            }
            (None, clicked) => {
                clicked.filter(|span| !span.key.is_empty()).inspect(|span| self.viewer.select_key(&span.key, None));
                self.gesture.set(Some(Gesture::Scrub));
                self.viewer.tick.set(Some(unit));
            }
        }
    }

    fn drag(self, event: &PointerEvent) {
        match self.gesture.get().zip(self.locate(event)) {
            Some((Gesture::Scrub, (unit, _))) => set_if_changed(self.viewer.tick, Some(unit)),
            Some((Gesture::Place { button, lane, from, .. }, (to, _))) => {
                self.gesture.set(Some(Gesture::Place { button, lane, from, to }))
            }
            None => {}
        }
    }

    fn release(self) {
        if let Some(Gesture::Place { button, from, to, .. }) = self.gesture.get() {
            self.edit(|presses| presses.place(&button, from, to));
        }
        self.gesture.set(None);
    }

    fn edit(self, edit: impl FnOnce(&mut actionscope_session::Presses)) {
        if let Some(input) = self.input() {
            self.viewer.edit_presses(&input, edit);
        }
    }

    fn open(self) {
        self.focused().and_then(|place| self.span(place)?.link).inspect(|link| self.viewer.follow(link));
    }

    fn key_down(self, event: &KeyboardEvent) {
        let spans = self.spans();
        let current = spans.iter().position(|(_, is_focused)| *is_focused);
        let next = match plain_key(event).as_deref() {
            Some("ArrowDown") => current.map_or(0, |current| current + 1),
            Some("ArrowUp") => current.unwrap_or_default().saturating_sub(1),
            Some("Enter") => return self.open(),
            _ => return,
        };
        event.prevent_default();
        if let Some(span) = spans.get(next).and_then(|(place, _)| self.span(*place)) {
            self.viewer.select_key(&span.key, None);
            self.viewer.tick.set(Some(span.start));
        }
    }
}
