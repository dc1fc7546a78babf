//! The subjects of the drop, and the outline of the current one.

use std::sync::Arc;

use actionscope_model::{Item, Outline};
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use super::Page;
use crate::{
    dom::{count, keyed, list, live, nothing, plain_key, text},
    icon::button,
    panels::scroller::{Scroller, Standing},
    tasks::{effect, memo},
    viewer::{Viewer, notes::note_list},
};

#[derive(Clone, PartialEq)]
enum Entry {
    Group(String),
    Item(Item),
}

pub fn sidebar(page: Page) -> AnyView {
    let viewer = page.viewer;
    let subject = move || viewer.overview.read().as_ref().map(|(id, _)| id.clone());
    let outline_of = move |_| viewer.overview().filter(|overview| !overview.outline.items.is_empty());
    view! {
        <nav class="sidebar" class:open=move || page.is_sidebar_open.get() aria-label="Outline">
            {live(move || subject_picker(page))}
            {live(move || drop_problems(viewer))}
            {keyed(subject, move |id| outline_of(id).map_or_else(nothing, |overview| outline(page, &overview.outline)))}
        </nav>
    }
    .into_any()
}

fn subject_picker(page: Page) -> AnyView {
    let viewer = page.viewer;
    let catalog = viewer.catalog.get().unwrap_or_default();
    let current = viewer.subject.get().unwrap_or_default();
    let Some(entry) = catalog.subjects.iter().find(|entry| entry.id == current) else { return nothing() };
    let name = if catalog.subjects.len() == 1 {
        view! { <h2 title=entry.path.clone()>{entry.name.clone()}</h2> }.into_any()
    } else {
        let groups = catalog.subjects.chunk_by(|left, right| left.engine == right.engine).map(|group| {
            let options = group.iter().map(|entry| {
                view! { <option value=entry.id.clone() prop:selected={entry.id == current}>{entry.id.clone()}</option> }.into_any()
            });
            view! { <optgroup label=group[0].engine_title.clone()>{list(options)}</optgroup> }.into_any()
        });
        view! { <select aria-label="Subject" title=entry.path.clone() on:change=move |event| viewer.set_subject(event_target_value(&event))>{list(groups)}</select> }
            .into_any()
    };
    let remark = match (page.example.get(), catalog.subjects.len()) {
        (Some(example), _) if example != "reference" => " · made-up example".to_owned(),
        (_, 2..) => format!(" · one of {}", count(catalog.subjects.len())),
        _ => String::new(),
    };
    view! { <div class="subject">{name} {text("muted", format!("{}{remark}", entry.engine_title))}</div> }.into_any()
}

fn drop_problems(viewer: Viewer) -> AnyView {
    let catalog = viewer.catalog.get().unwrap_or_default();
    if catalog.problems.is_empty() {
        return nothing();
    }
    view! { <div class="notes" role="note" tabindex="0">{note_list(viewer, &catalog.problems)}</div> }.into_any()
}

fn outline(page: Page, outline: &Outline) -> AnyView {
    let viewer = page.viewer;
    let filter = RwSignal::new(String::new());
    let items = outline.items.clone();
    let entries = memo(move || Arc::new(matching_entries(&items, &filter.read())));
    let scroller = Scroller::new(0);
    let selected = memo(move || {
        let key = viewer.selection.get()?;
        entries.read().iter().position(|entry| matches!(entry, Entry::Item(item) if item.key == key))
    });
    effect(move || scroller.node.get().and(selected.get()).into_iter().for_each(|position| scroller.reveal(position)));
    let on_key = move |event: KeyboardEvent| {
        let (Some(key), entries) = (plain_key(&event), entries.get()) else { return };
        if key == "Enter" {
            return open_selection(page);
        }
        let Some(position) = scroller.position_after(&key, selected.get(), entries.len()) else { return };
        event.prevent_default();
        // A heading is stepped over, in the direction of travel.
        let beyond = if key == "ArrowUp" && position > 0 { position - 1 } else { position + 1 };
        if let Some(Entry::Item(item)) = [position, beyond]
            .into_iter()
            .filter_map(|at| entries.get(at))
            .find(|entry| matches!(entry, Entry::Item(_)))
        {
            viewer.select_item(&item.key);
        }
    };
    let item_at = move |event: &MouseEvent| match entries.read().get(Scroller::position_at(event)?)? {
        Entry::Item(item) => Some(item.key.clone()),
        Entry::Group(_) => None,
    };
    let on_click = move |event| {
        if let Some(key) = item_at(&event) {
            viewer.select_item(&key);
            page.is_sidebar_open.set(false);
        }
    };
    let extent = memo(move || scroller.range.get().start.min(entries.read().len())..entries.read().len());
    let rows = move || {
        let entries = entries.get();
        scroller.range.get().filter_map(|position| Some(row(scroller, position, entries.get(position)?))).collect()
    };
    let standing = move |position| if selected.get() == Some(position) { Standing::Selected } else { Standing::Plain };
    let clear = move || {
        if viewer.selection.read().is_some() {
            button("quiet", "Clear", move || viewer.select_item(""))
        } else {
            nothing()
        }
    };
    let active = move || {
        selected
            .get()
            .filter(|position| scroller.range.read().contains(position))
            .map(|position| scroller.row_id(position))
    };
    view! {
        <div class="toolbar">
            <input type="search" placeholder=format!("Filter {}", outline.title.to_lowercase()) aria-label="Filter the outline" spellcheck="false"
                on:input=move |event| { filter.set(event_target_value(&event)); scroller.to_top() } />
            {live(clear)}
        </div>
        <div node_ref=scroller.node class="scroller outline" role="listbox" tabindex="0" aria-label=outline.title.clone()
            aria-activedescendant=active on:scroll=move |_| scroller.on_scroll() on:keydown=on_key
            on:click=on_click on:dblclick=move |event| item_at(&event).into_iter().for_each(|_| open_selection(page))>
            {Scroller::body(extent, Box::new(rows), Box::new(standing))}
        </div>
    }
    .into_any()
}

fn matching_entries(items: &[Item], filter: &str) -> Vec<Entry> {
    let filter = filter.to_lowercase();
    let matches = |item: &&Item| {
        let text = || format!("{} {} {} {}", item.key, item.label, item.badge, item.group).to_lowercase();
        filter.split_whitespace().all(|word| text().contains(word))
    };
    let mut entries = Vec::new();
    let mut group = "";
    for item in items.iter().filter(matches) {
        if item.group != group {
            group = &item.group;
            entries.push(Entry::Group(item.group.clone()));
        }
        entries.push(Entry::Item(item.clone()));
    }
    entries
}

fn row(scroller: Scroller, position: usize, entry: &Entry) -> String {
    let mut row = scroller.open_row(position);
    match entry {
        Entry::Group(title) => row.raw(r#" class="group" aria-hidden="true">"#).text(title),
        Entry::Item(item) => {
            row.raw(r#" class="item" role="option""#).attribute("title", &item.label);
            row.raw(r#"><span class="item-label">"#).text(&item.label).raw("</span>");
            row.raw(r#"<span class="badge">"#).text(&item.badge).raw("</span>")
        }
    };
    row.raw("</div>");
    row.into()
}

/// Goes to the first view that shows one item, unless this is such a view.
fn open_selection(page: Page) {
    let viewer = page.viewer;
    let overview = viewer.overview().filter(|_| viewer.view().is_some_and(|view| !view.follows_selection));
    if let Some(view) = overview.as_ref().and_then(|overview| overview.views.iter().find(|view| view.follows_selection))
    {
        viewer.set_view(&view.name);
    }
}
