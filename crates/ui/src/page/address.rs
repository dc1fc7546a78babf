//! Keeps the URL's hash and the page in step.

use actionscope_model::Options;
use actionscope_session::Route;
use gloo::{events::EventListener, timers::future::TimeoutFuture};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::Page;
use crate::{
    dom::{decode_pairs, encode_pairs, set_if_changed},
    tasks::on_latest,
};

/// Browsers limit how often history may be written, and playback moves the tick 60 times a second.
const WRITE_INTERVAL_MS: u32 = 120;

pub fn keep_in_step(page: Page) {
    // The hash as it was last read or written.
    let known = StoredValue::new(read(page));
    EventListener::new(&window(), "hashchange", move |_| known.set_value(read(page))).forget();
    on_latest(
        move || (page.example.track(), page.viewer.route.track(), page.viewer.tick.track()),
        async move |_| {
            // Back changes the hash a moment before its event comes, and writing in between would undo it.
            if current_pairs() == known.get_value() {
                untrack(|| write(page));
                known.set_value(current_pairs());
            }
            TimeoutFuture::new(WRITE_INTERVAL_MS).await;
        },
    );
}

fn current_pairs() -> Options {
    decode_pairs(window().location().hash().unwrap_or_default().trim_start_matches('#'))
}

fn read(page: Page) -> Options {
    let mut pairs = current_pairs();
    let (example, tick) = (pairs.remove("example"), pairs.remove("tick"));
    if example != page.example.get_untracked() {
        match example {
            Some(engine) => page.open_example(&engine),
            None => page.close(),
        }
    }
    set_if_changed(page.viewer.route, Route::from_pairs(pairs));
    page.viewer.tick.set(tick.and_then(|tick| tick.parse().ok()));
    page.viewer.reveal.notify();
    current_pairs()
}

fn write(page: Page) {
    let (example, route) = (page.example.get(), page.viewer.route.get());
    let tick = page.viewer.tick.get().map(|tick| tick.to_string());
    let pairs = example.iter().map(|engine| ("example", engine.as_str())).chain(route.pairs());
    let hash = encode_pairs(pairs.chain(tick.as_deref().map(|tick| ("tick", tick))));
    let (before, after) = (current_pairs(), decode_pairs(&hash));
    // Back returns to the last view, not to the last row.
    let has_moved = ["example", "subject", "view"].iter().any(|name| before.get(name) != after.get(name));
    if let Some(history) = window().history().ok().filter(|_| before != after) {
        let write =
            if has_moved { web_sys::History::push_state_with_url } else { web_sys::History::replace_state_with_url };
        // A sandboxed frame may refuse.
        drop(write(&history, &JsValue::NULL, "", Some(&format!("#{hash}"))));
    }
}
