//! The loaded page: outline, view and inspector.

use actionscope_model::{Severity, View};
use leptos::prelude::*;

use super::{Dialog, Page, sidebar::sidebar};
use crate::{
    dom::{count, keyed, list, live, nothing, text},
    icon::{self, button, labelled_icon_button},
    viewer::{Viewer, answer::answer, cell::facts, form::view_options, inspector, tabs::tabs},
};

pub fn workbench(page: Page) -> AnyView {
    let viewer = page.viewer;
    let has_files = viewer.client.read_untracked().as_ref().is_some_and(|client| client.files().is_some());
    let sharing = has_files.then(|| {
        list([
            labelled_icon_button(icon::DOWNLOAD, "Export", move || page.dialog.set(Some(Dialog::Export))),
            labelled_icon_button(icon::CODE, "Embed", move || page.dialog.set(Some(Dialog::Embed))),
        ])
    });
    let is_inspecting = move || viewer.detail.read().is_some();
    view! {
        <div class="workbench">
            {sidebar(page)}
            <main class="view">
                <div class="tab-bar">{tabs(viewer)} {live(move || more_views(viewer))} <div class="sharing">{sharing}</div></div>
                {view_options(viewer)}
                {answer(viewer)}
            </main>
            <aside class="inspector" class:open=is_inspecting aria-label="Inspector">
                {keyed(is_inspecting, move |is_open| if is_open { inspector::detail(viewer) } else { live(move || about(viewer)) })}
            </aside>
        </div>
    }
    .into_any()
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
