//! Values, links and places, as every view shows them.

use actionscope_model::{Cell, Fact, Link, Location, Origin};
use leptos::prelude::*;

use super::Viewer;
use crate::dom::{list, nothing};

/// Whether a link is a stop for the Tab key. Those in a table are reached through the inspector.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Keyboard,
    Pointer,
}

pub fn cell(viewer: Viewer, cell: &Cell, reach: Reach) -> AnyView {
    let text = cell.text().into_owned();
    let (class, meaning) = origin_mark(cell.origin);
    let title = cell.note().or(meaning).map(str::to_owned);
    let content = match cell.link() {
        Some(target) => link(viewer, text, target, reach),
        None => text.into_any(),
    };
    // A table has hundreds of cells, and few of them need an element of their own.
    if reach == Reach::Pointer && title.is_none() {
        return content;
    }
    view! { <span class=class title=title>{content}</span> }.into_any()
}

fn origin_mark(origin: Origin) -> (&'static str, Option<&'static str>) {
    match origin {
        Origin::Written | Origin::Simulated => ("value", None),
        Origin::Default => ("value default", Some("Not written; this is the default")),
        Origin::Unsure => ("value unsure", Some("Not certain")),
    }
}

pub fn link(viewer: Viewer, text: String, link: &Link, reach: Reach) -> AnyView {
    if !viewer.can_follow(link) {
        return text.into_any();
    }
    let link = link.clone();
    action_link(text, reach, Box::new(move || viewer.follow(&link)))
}

/// A file and line that opens in the inspector.
pub fn place(viewer: Viewer, title: &str, location: Option<&Location>) -> AnyView {
    let Some(location) = location.cloned() else { return nothing() };
    let title = title.to_owned();
    let shown = if viewer.client.read_untracked().as_ref().is_some_and(|client| client.files().is_some()) {
        action_link(location.short(), Reach::Keyboard, Box::new(move || viewer.peek(title.clone(), location.clone())))
    } else {
        location.short().into_any()
    };
    view! { <span class="place">{shown}</span> }.into_any()
}

fn action_link(text: String, reach: Reach, action: Box<dyn Fn()>) -> AnyView {
    let on_click = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        event.stop_propagation();
        action();
    };
    view! { <a href="#" tabindex=(reach == Reach::Pointer).then_some("-1") on:click=on_click>{text}</a> }.into_any()
}

pub fn facts(viewer: Viewer, class: &'static str, facts: &[Fact]) -> AnyView {
    let shown = facts.iter().filter(|fact| !fact.label.is_empty() && !fact.cell.text().is_empty());
    let entries: Vec<_> = shown
        .map(|fact| {
            view! { <div><dt>{fact.label.clone()}</dt><dd>{cell(viewer, &fact.cell, Reach::Keyboard)}</dd></div> }
                .into_any()
        })
        .collect();
    if entries.is_empty() { nothing() } else { view! { <dl class=class>{list(entries)}</dl> }.into_any() }
}
