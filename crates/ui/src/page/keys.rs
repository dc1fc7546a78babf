//! Keys that work anywhere on the page, and the list of all keys.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::{Dialog, Page};
use crate::dom::{element_at, list, plain_key};

const KEYS: [(&str, &str); 12] = [
    ("Ctrl K", "Find moves, states, actions, events and source text"),
    ("1 … 9", "Go to a tab"),
    ("/", "Filter the table or listing"),
    ("↑ ↓", "Select in the outline, a table, a listing or a timeline"),
    ("Enter", "Open the selection, or fold a group"),
    ("Esc", "Close the inspector or a dialog"),
    ("Space", "Play or pause"),
    ("← → , .", "Step one tick; in a graph, pan or select a node"),
    ("+ − 0", "Zoom or fit a graph"),
    ("X Y", "Press that button at the cursor, in a Relink simulation"),
    ("Ctrl V", "Open pasted files, or CAction bytes as hex"),
    ("?", "Show this list"),
];

pub fn key_list() -> AnyView {
    let entry = |(keys, action): (&'static str, &'static str)| {
        view! { <div><dt><kbd>{keys}</kbd></dt><dd>{action}</dd></div> }.into_any()
    };
    view! { <dl class="key-list">{list(KEYS.map(entry))}</dl> }.into_any()
}

pub fn listen(page: Page) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "keydown", options, move |event| {
        // Autofill sends a keydown that is no keyboard event.
        if event.dyn_ref().is_some_and(|event| page.dialog.read_untracked().is_none() && handle(page, event)) {
            event.prevent_default();
        }
    })
    .forget();
}

fn handle(page: Page, event: &KeyboardEvent) -> bool {
    let viewer = page.viewer;
    if (event.ctrl_key() || event.meta_key())
        && event.key().eq_ignore_ascii_case("k")
        && viewer.subject.read().is_some()
    {
        page.dialog.set(Some(Dialog::Find));
        return true;
    }
    let element = |selector: &str| document().query_selector(selector).ok()?.map(JsCast::unchecked_into::<HtmlElement>);
    let press = |selector: &str| element(selector).map(|button| button.click()).is_some();
    match plain_key(event).as_deref() {
        Some("?") => page.dialog.set(Some(Dialog::Keys)),
        Some("/") => drop(element(".view input[type=search]").map(|filter| filter.focus())),
        Some(" ") if element_at(event, "button, a, summary, input").is_none() => {
            return press(".player button:nth-of-type(2)");
        }
        Some(",") => return press(".player button:nth-of-type(1)"),
        Some(".") => return press(".player button:nth-of-type(3)"),
        Some("Escape") => {
            page.is_sidebar_open.set(false);
            viewer.clear_focus();
        }
        Some(digit @ ("1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9")) => {
            return press(&format!(".view .tab:nth-child({digit})"));
        }
        _ => return false,
    }
    true
}
