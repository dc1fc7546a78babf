//! An answer: its headline, figures, panels and notes.

use std::mem::{Discriminant, discriminant};

use actionscope_model::Shape;
use leptos::prelude::*;

use super::{Viewer, cell::facts, notes, player::Player};
use crate::{
    dom::{keyed, list, live, nothing, prose, text, word},
    panels,
};

/// While this stays the same the panels stay in place, and keep their filter, zoom and playback.
#[derive(Clone, PartialEq)]
struct Layout {
    subject: String,
    view: String,
    shapes: Vec<Discriminant<Shape>>,
    docked: Option<usize>,
}

/// `docked` is a panel that is shown elsewhere.
pub fn answer(viewer: Viewer, docked: Memo<Option<usize>>) -> AnyView {
    let layout = move || {
        let shown = viewer.shown.get()?;
        let shapes = shown.answer.panels.iter().map(|panel| discriminant(&panel.shape)).collect();
        Some(Layout {
            subject: shown.target.subject.clone(),
            view: shown.target.query.view.clone(),
            shapes,
            docked: docked.get(),
        })
    };
    let is_stale = move || viewer.shown_target() != viewer.target.get();
    view! {
        <div class="answer" class:stale=is_stale class:slow=move || viewer.is_slow.get() aria-busy=move || word(viewer.is_busy())>
            {notes::failure(viewer)}
            {live(move || heading(viewer))}
            {keyed(layout, move |layout| layout.map_or_else(nothing, |layout| panel_stack(viewer, &layout)))}
            {notes::answer_notes(viewer)}
            {notes::progress(viewer)}
        </div>
    }
    .into_any()
}

fn heading(viewer: Viewer) -> AnyView {
    let shown = viewer.shown.get().unwrap_or_default();
    view! {
        <div class="heading">
            {prose("headline", &shown.answer.headline)}
            {facts(viewer, "summary", &shown.answer.summary)}
        </div>
    }
    .into_any()
}

fn panel_stack(viewer: Viewer, layout: &Layout) -> AnyView {
    let count = layout.shapes.len();
    let player = Player::new(viewer);
    let is_timed = |index: &usize| {
        viewer.with_shape(*index, |shape| matches!(shape, Shape::Stage(_) | Shape::Timeline(_)).then_some(())).is_some()
    };
    let first_timed = (0..count).find(is_timed);
    let stack = (0..count).filter(|index| Some(*index) != layout.docked).map(|index| {
        let title = move || viewer.shown.get().and_then(|shown| Some(shown.answer.panels.get(index)?.title.clone()));
        let (class, body) = panels::panel(viewer, index);
        view! {
            <div class=format!("panel {class}")>
                {live(move || text("panel-title", title().unwrap_or_default()))}
                {body}
                {(first_timed == Some(index)).then(|| player.controls())}
            </div>
        }
        .into_any()
    });
    view! {
        <div class="panels" class:single={count == 1} on:keydown=move |event| player.key_down(&event)
            on:keyup=move |event| player.key_up(&event)>{list(stack)}</div>
    }
    .into_any()
}
