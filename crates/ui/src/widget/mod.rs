//! What is inside `<action-scope>`. `www/loader/element.js` decides when it is mounted.

mod source;
mod theme;

use std::any::Any;

use actionscope_model::{Diagnostic, Item};
use actionscope_session::Route;
use leptos::prelude::*;
use web_sys::HtmlElement;

use crate::{
    client::Host,
    dom::{decode_pairs, list, live, nothing, set_if_changed, text},
    tasks::{effect, memo, on_latest},
    viewer::{Viewer, answer::answer, form::view_options, inspector, notes::note_list, tabs::tabs},
};

/// Dropping it takes the widget down.
pub struct Widget {
    attributes_changed: ArcTrigger,
    _mounted: Box<dyn Any>,
}

impl Widget {
    pub fn mount(host: Host, element: HtmlElement, container: HtmlElement) -> Self {
        let attributes_changed = ArcTrigger::new();
        let changed = attributes_changed.clone();
        let mounted = leptos::mount::mount_to(container.clone(), move || {
            let element = StoredValue::new_local(element);
            let attribute = |name: &'static str| {
                let changed = changed.clone();
                memo(move || {
                    changed.track();
                    element.read_value().get_attribute(name).unwrap_or_default()
                })
            };
            let viewer = Viewer::new(Route::default());
            theme::follow(container, attribute("theme"));
            follow_source(viewer, host, attribute("src"));
            follow_route(viewer, ["subject", "view", "select", "options"].map(attribute));
            report_state(viewer, element);
            widget_view(viewer)
        });
        Self { attributes_changed, _mounted: Box::new(mounted) }
    }

    pub fn refresh(&self) {
        self.attributes_changed.notify();
    }
}

pub(crate) fn widget_view(viewer: Viewer) -> AnyView {
    let problems = memo(move || problems(viewer));
    let problems = move || match problems.read().as_slice() {
        [] => nothing(),
        problems => view! { <div class="notes" role="alert">{note_list(viewer, problems)}</div> }.into_any(),
    };
    view! {
        <div class="widget" part="frame">
            <div class="tab-bar">{live(move || title(viewer))} {tabs(viewer)} {live(move || item_picker(viewer))}</div>
            {live(problems)}
            {view_options(viewer)}
            {answer(viewer, memo(|| None))}
            {inspector::detail(viewer)}
        </div>
    }
    .into_any()
}

/// Why there is nothing to show, or something other than the attributes ask for.
fn problems(viewer: Viewer) -> Vec<Diagnostic> {
    let (catalog, route) = (viewer.catalog.get().unwrap_or_default(), viewer.route.read());
    let Some(overview) = viewer.overview() else {
        return if catalog.subjects.is_empty() { catalog.problems.clone() } else { Vec::new() };
    };
    let has_subject = catalog.subjects.iter().any(|entry| [&entry.id, &entry.name].contains(&&route.subject));
    let has_view = overview.view(&route.view).is_some();
    let asked = [("subject", &route.subject, has_subject), ("view", &route.view, has_view)];
    let missing = asked.into_iter().filter(|(_, name, exists)| !name.is_empty() && !exists);
    let message = |kind, name| format!("There is no {kind} `{name}` here, so this is the first.");
    missing.map(|(kind, name, _)| Diagnostic::warning("widget-attribute", message(kind, name))).collect()
}

fn follow_source(viewer: Viewer, host: Host, src: Memo<String>) {
    let asked = StoredValue::new(String::new());
    on_latest(
        move || (src.get(), viewer.retry.track()),
        async move |(src, ()): (String, ())| {
            // Trying again fetches again only if it was the fetch that failed.
            if *asked.read_value() == src && viewer.client.read_untracked().is_some() {
                return;
            }
            asked.set_value(src.clone());
            viewer.open(None);
            match source::load(&host, &src).await {
                Ok(client) => viewer.open(Some(client)),
                Err(error) => viewer.failure.set(Some(error)),
            }
        },
    );
}

fn follow_route(viewer: Viewer, [subject, view, select, options]: [Memo<String>; 4]) {
    let outline_option = memo(move || viewer.overview().map(|overview| overview.outline.option.clone()));
    effect(move || {
        let mut options = decode_pairs(&options.get());
        options.extend(outline_option.get().zip(Some(select.get()).filter(|key| !key.is_empty())));
        set_if_changed(viewer.route, Route { subject: subject.get(), view: view.get(), options, ..Route::default() });
    });
}

/// The `state` attribute tells the stylesheet, and the host page, whether the children or the view are shown.
fn report_state(viewer: Viewer, element: StoredValue<HtmlElement, LocalStorage>) {
    let state = Memo::new(move |earlier: Option<&&'static str>| {
        let has_no_subject = viewer.catalog.get().is_some_and(|catalog| catalog.subjects.is_empty());
        let was_ready = earlier == Some(&"ready") && viewer.client.read().is_some();
        match (was_ready || viewer.shown.read().is_some(), has_no_subject || viewer.failure.read().is_some()) {
            (true, _) => "ready",
            (false, true) => "failed",
            (false, false) => "loading",
        }
    });
    effect(move || drop(element.read_value().set_attribute("state", state.get())));
    on_cleanup(move || element.try_get_value().iter().for_each(|element| drop(element.remove_attribute("state"))));
}

fn title(viewer: Viewer) -> AnyView {
    let catalog = viewer.catalog.get().unwrap_or_default();
    let entry = catalog.subjects.iter().find(|entry| viewer.subject.read().as_ref() == Some(&entry.id));
    text("widget-title", entry.map(|entry| entry.name.clone()).unwrap_or_default())
}

fn item_picker(viewer: Viewer) -> AnyView {
    let overview =
        viewer.overview().filter(|_| viewer.view().is_some_and(|view| view.follows_selection)).unwrap_or_default();
    let selection = viewer.selection.get().unwrap_or_default();
    let option = |item: &Item| {
        view! { <option value=item.key.clone() prop:selected={item.key == selection}>{item.label.clone()}</option> }
            .into_any()
    };
    match overview.outline.items.as_slice() {
        [] => nothing(),
        [only] => text("muted", &only.label),
        items => view! {
            <select aria-label=overview.outline.title.clone() on:change=move |event| viewer.select_item(&event_target_value(&event))>
                {list(items.iter().map(option))}
            </select>
        }
        .into_any(),
    }
}
