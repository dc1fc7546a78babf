//! Searches the whole drop.

use actionscope_model::Found;
use actionscope_session::{Reply, Request};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::Page;
use crate::{
    dom::{list, live, scroll_into_sight, text, word},
    tasks::{effect, on_latest},
};

pub fn find(page: Page) -> AnyView {
    let viewer = page.viewer;
    let typed = RwSignal::new(String::new());
    // With the text that they were found for.
    let results = RwSignal::new((String::new(), Vec::<Found>::new()));
    let current = RwSignal::new(0_usize);
    on_latest(
        move || typed.get(),
        async move |text: String| {
            let subject = viewer.subject.get_untracked().unwrap_or_default();
            let reply = if text.trim().is_empty() {
                None
            } else {
                viewer.ask(Request::Find { subject, text: text.clone() }).await
            };
            results.set((text, if let Some(Reply::Found(found)) = reply { found } else { Vec::new() }));
            current.set(0);
        },
    );
    effect(move || {
        document().get_element_by_id(&format!("found-{}", current.get())).iter().for_each(scroll_into_sight)
    });
    let go = move |index: usize| {
        let Some(found) = results.read().1.get(index).cloned() else { return };
        if viewer.subject.read().as_ref() != Some(&found.subject) {
            viewer.set_subject(found.subject);
        }
        viewer.follow(&found.link);
        page.dialog.set(None);
    };
    let on_key = move |event: KeyboardEvent| {
        let last = results.read().1.len().saturating_sub(1);
        match event.key().as_str() {
            "ArrowDown" => current.set((current.get() + 1).min(last)),
            "ArrowUp" => current.set(current.get().saturating_sub(1)),
            "Enter" => go(current.get()),
            _ => return,
        }
        event.prevent_default();
    };
    let row = move |(index, found): (usize, &Found)| {
        let is_elsewhere = viewer.subject.read().as_ref() != Some(&found.subject);
        let place = if is_elsewhere { format!("{} · {}", found.subject, found.place) } else { found.place.clone() };
        view! {
            <div class="item" role="option" id=format!("found-{index}") aria-selected=move || word(current.get() == index) on:click=move |_| go(index)>
                {text("item-label", &found.text)} {text("badge", place)}
            </div>
        }
        .into_any()
    };
    let has_results = move || !results.read().1.is_empty();
    let status = move || match &*results.read() {
        (_, found) if !found.is_empty() => "",
        (text, _) if *text != *typed.read() => "Searching…",
        (text, _) if text.trim().is_empty() => "Moves, states, actions, events and source text, across the drop.",
        _ => "Nothing found.",
    };
    view! {
        <input type="text" autofocus role="combobox" aria-label="Find" aria-controls="found" placeholder="Find…" spellcheck="false"
            aria-expanded=move || word(has_results()) aria-activedescendant=move || has_results().then(|| format!("found-{}", current.get()))
            on:input=move |event| typed.set(event_target_value(&event)) on:keydown=on_key />
        <div id="found" role="listbox" aria-label="Results" hidden=move || !has_results()>
            {live(move || list(results.read().1.iter().enumerate().map(row)))}
        </div>
        {live(move || text("empty", status()))}
    }
    .into_any()
}
