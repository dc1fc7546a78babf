//! The loaded page: outline, view and inspector.

use actionscope_model::{Severity, Shape, View};
use gloo::events::EventListener;
use leptos::prelude::*;

use super::{Dialog, Page, sidebar::sidebar};
use crate::{
    dom::{count, keyed, list, live, nothing, text},
    icon::{self, button, labelled_icon_button},
    panels,
    tasks::memo,
    viewer::{Viewer, answer::answer, cell::facts, form::view_options, inspector, tabs::tabs},
};

/// As in `page.css`.
const THREE_COLUMNS: &str = "(width >= 1180px)";

pub fn workbench(page: Page) -> AnyView {
    let viewer = page.viewer;
    let has_files = viewer.files().is_some();
    let sharing = has_files.then(|| {
        list([
            labelled_icon_button(icon::DOWNLOAD, "Export", move || page.dialog.set(Some(Dialog::Export))),
            labelled_icon_button(icon::CODE, "Embed", move || page.dialog.set(Some(Dialog::Embed))),
        ])
    });
    let is_inspecting = move || viewer.detail.read().is_some();
    let docked = docked_trace(viewer);
    let selected = move |(is_open, has_trace)| match (is_open, has_trace) {
        (true, _) => inspector::detail(viewer),
        (false, true) => nothing(),
        (false, false) => live(move || about(viewer)),
    };
    view! {
        <div class="workbench">
            {sidebar(page)}
            <main class="view">
                <div class="tab-bar">{tabs(viewer)} {live(move || more_views(viewer))} <div class="sharing">{sharing}</div></div>
                {view_options(viewer)}
                {answer(viewer, docked)}
            </main>
            <aside class="inspector" class:open=is_inspecting aria-label="Inspector">
                {keyed(move || docked.get(), move |index| index.map_or_else(nothing, |index| docked_panel(viewer, index)))}
                {keyed(move || (is_inspecting(), docked.read().is_some()), selected)}
            </aside>
        </div>
    }
    .into_any()
}

/// Under a stage and its meter a trace would be out of sight, so it moves to the inspector where that is a column.
fn docked_trace(viewer: Viewer) -> Memo<Option<usize>> {
    let has_column = RwSignal::new(false);
    if let Ok(Some(query)) = window().match_media(THREE_COLUMNS) {
        has_column.set(query.matches());
        let changed = query.clone();
        StoredValue::new_local(EventListener::new(&query, "change", move |_| has_column.set(changed.matches())));
    }
    memo(move || {
        let shown = viewer.shown.get().filter(|_| has_column.get())?;
        let mut shapes = shown.answer.panels.iter().map(|panel| &panel.shape);
        shapes.clone().find(|shape| matches!(shape, Shape::Stage(_)))?;
        shapes.position(|shape| matches!(shape, Shape::Trace(_)))
    })
}

fn docked_panel(viewer: Viewer, index: usize) -> AnyView {
    let title = move || viewer.shown.get().and_then(|shown| Some(shown.answer.panels.get(index)?.title.clone()));
    view! { <div class="docked"><h2>{title}</h2> {panels::panel(viewer, index).1}</div> }.into_any()
}

fn more_views(viewer: Viewer) -> AnyView {
    let overview = viewer.overview().unwrap_or_default();
    let option = |view: &View| view! { <option value=view.name.clone()>{view.title.clone()}</option> }.into_any();
    let options: Vec<_> = overview.views.iter().filter(|view| view.secondary).map(option).collect();
    if options.is_empty() {
        return nothing();
    }
    let choose = move |event| {
        let menu: web_sys::HtmlSelectElement = event_target(&event);
        viewer.set_view(&menu.value());
        menu.set_selected_index(0);
    };
    view! { <select class="more" aria-label="More views" on:change=choose><option value="" hidden>"More"</option>{list(options)}</select> }.into_any()
}

/// With nothing selected, the inspector introduces the view and the subject.
fn about(viewer: Viewer) -> AnyView {
    let (Some(overview), Some(view)) = (viewer.overview(), viewer.view()) else { return nothing() };
    let tally = |severity: Severity| {
        let found = overview.problems.iter().filter(|problem| problem.severity == severity).count();
        (found > 0).then(|| format!("{} {}{}", count(found), severity.name(), if found == 1 { "" } else { "s" }))
    };
    let tallies: Vec<_> = [Severity::Error, Severity::Warning].into_iter().filter_map(tally).collect();
    let problems = (!tallies.is_empty() && overview.view("check").is_some()).then(|| {
        button("button", format!("{} while reading", tallies.join(" and ")), move || viewer.set_view("check"))
    });
    view! {
        <div class="about">
            <h2>{view.title}</h2>
            <p>{view.description}</p>
            <p class="muted">"Select anything to see its fields and its source here."</p>
            {text("section-title", if overview.facts.is_empty() { "" } else { "About these files" })}
            {facts(viewer, "fields", &overview.facts)}
            {problems}
        </div>
    }
    .into_any()
}
