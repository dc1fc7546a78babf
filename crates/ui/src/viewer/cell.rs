//! Values, links and places, as every view shows them.

use actionscope_draw::Markup;
use actionscope_model::{Cell, Fact, Link, Location, Origin};
use leptos::prelude::*;
use web_sys::Event;

use super::Viewer;
use crate::dom::{index_at, list, nothing};

pub fn cell(viewer: Viewer, cell: &Cell) -> AnyView {
    let text = cell.text().into_owned();
    let (class, title) = appearance(cell);
    let content = match cell.link() {
        Some(target) => link(viewer, text, target),
        None => text.into_any(),
    };
    view! { <span class=class title=title.map(str::to_owned)>{content}</span> }.into_any()
}

/// The same, as the `index`th cell of a table's row.
pub fn write_cell(markup: &mut Markup, viewer: Viewer, cell: &Cell, index: usize) {
    let (class, title) = appearance(cell);
    // A table has hundreds of cells, and few of them need an element of their own.
    if let Some(title) = title {
        markup.raw("<span").attribute("class", class).attribute("title", title).raw(">");
    }
    write_linked(markup, viewer, &cell.text(), cell.link(), index);
    markup.raw(if title.is_some() { "</span>" } else { "" });
}

/// A link in a row is no stop for the Tab key, as it can be reached through the inspector.
pub fn write_linked(markup: &mut Markup, viewer: Viewer, text: &str, link: Option<&Link>, index: usize) {
    if link.is_some_and(|link| viewer.can_follow(link)) {
        markup.raw(r##"<a href="#" tabindex="-1""##).attribute("data-link", &index.to_string());
        markup.raw(">").text(text).raw("</a>");
    } else {
        markup.text(text);
    }
}

/// The index that [`write_linked`] was given. The browser is kept from following it.
pub fn clicked_link(event: &Event) -> Option<usize> {
    index_at(event, "data-link").inspect(|_| event.prevent_default())
}

/// Its class and its tooltip.
fn appearance(cell: &Cell) -> (&'static str, Option<&str>) {
    let (class, meaning) = match cell.origin {
        Origin::Written | Origin::Simulated => ("value", None),
        Origin::Default => ("value default", Some("Not written; this is the default")),
        Origin::Unsure => ("value unsure", Some("Not certain")),
    };
    (class, cell.note().or(meaning))
}

pub fn link(viewer: Viewer, text: String, link: &Link) -> AnyView {
    if !viewer.can_follow(link) {
        return text.into_any();
    }
    let link = link.clone();
    action_link(text, Box::new(move || viewer.follow(&link)))
}

/// A file and line that opens in the inspector.
pub fn place(viewer: Viewer, title: &str, location: Option<&Location>) -> AnyView {
    let Some(location) = location.cloned() else { return nothing() };
    let title = title.to_owned();
    let shown = if viewer.files().is_some() {
        action_link(location.short(), Box::new(move || viewer.peek(title.clone(), location.clone())))
    } else {
        location.short().into_any()
    };
    view! { <span class="place">{shown}</span> }.into_any()
}

fn action_link(text: String, action: Box<dyn Fn()>) -> AnyView {
    let on_click = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        event.stop_propagation();
        action();
    };
    view! { <a href="#" on:click=on_click>{text}</a> }.into_any()
}

pub fn facts(viewer: Viewer, class: &'static str, facts: &[Fact]) -> AnyView {
    let shown = facts.iter().filter(|fact| !fact.label.is_empty() && !fact.cell.text().is_empty());
    let entries: Vec<_> = shown
        .map(|fact| view! { <div><dt>{fact.label.clone()}</dt><dd>{cell(viewer, &fact.cell)}</dd></div> }.into_any())
        .collect();
    if entries.is_empty() { nothing() } else { view! { <dl class=class>{list(entries)}</dl> }.into_any() }
}
