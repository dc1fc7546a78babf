//! A tab for each main view, and for the current one.

use actionscope_model::{Severity, View};
use leptos::{html::Div, prelude::*};
use web_sys::Element;

use super::Viewer;
use crate::{
    dom::{count, list, live, next_frame, text},
    tasks::{memo, on_latest},
};

pub fn tabs(viewer: Viewer) -> AnyView {
    let current = memo(move || viewer.view().map(|view| view.name));
    let tab = move |view: &View, errors: usize| {
        let name = view.name.clone();
        let is_current = current.read().as_ref() == Some(&name);
        view! {
            <button type="button" class="tab" aria-current=is_current.then_some("page") title=view.description.clone()
                on:click=move |_| viewer.set_view(&name)>
                {view.title.clone()} {text("error-count", if errors > 0 { count(errors) } else { String::new() })}
            </button>
        }
        .into_any()
    };
    let all = live(move || {
        let overview = viewer.overview().unwrap_or_default();
        let errors = overview.problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        let shown = overview.views.iter().filter(|view| !view.secondary || current.read().as_ref() == Some(&view.name));
        list(shown.map(|view| tab(view, if view.name == "check" { errors } else { 0 })))
    });
    let bar = NodeRef::<Div>::new();
    // Only the bar scrolls, as a widget must not move the page around it.
    on_latest(
        move || (bar.get(), current.track()),
        async move |(bar, ())| {
            // Measuring any sooner would lay the page out an extra time.
            next_frame().await;
            let Some((tab, bar)) = bar.and_then(|bar| Some((bar.query_selector("[aria-current]").ok()??, bar))) else {
                return;
            };
            let middle = |element: &Element| {
                let bounds = element.get_bounding_client_rect();
                bounds.left() + bounds.width() / 2.0
            };
            bar.set_scroll_left(bar.scroll_left() + (middle(&tab) - middle(&bar)) as i32);
        },
    );
    view! { <div node_ref=bar class="tabs" role="group" aria-label="Views">{all}</div> }.into_any()
}
