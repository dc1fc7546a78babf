//! Follows the host page's theme.
//!
//! Hosts mark their theme in many ways, but in all of them dark pages have light text.

use gloo::events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, MutationObserver, MutationObserverInit};

use crate::tasks::effect;

pub fn follow(element: HtmlElement, container: HtmlElement, forced: Memo<String>) {
    let host_changed = ArcTrigger::new();
    watch_host(host_changed.clone());
    effect(move || {
        host_changed.track();
        let scheme = match forced.read().as_str() {
            "light" => "light",
            "dark" => "dark",
            _ if has_light_text(&element) => "dark",
            _ => "light",
        };
        drop(container.style().set_property("color-scheme", scheme));
    });
}

/// Theme switches set an attribute on `<html>` or `<body>`, or follow the system.
fn watch_host(changed: ArcTrigger) {
    let system = window().match_media("(prefers-color-scheme: dark)").ok().flatten().map(|query| {
        let changed = changed.clone();
        EventListener::new(&query, "change", move |_| changed.notify())
    });
    let notify = Closure::<dyn Fn()>::new(move || changed.notify()).into_js_value();
    let Ok(observer) = MutationObserver::new(notify.unchecked_ref()) else { return };
    let options = MutationObserverInit::new();
    options.set_attributes(true);
    for watched in document().document_element().into_iter().chain(document().body().map(Element::from)) {
        drop(observer.observe_with_options(&watched, &options));
    }
    let watchers = StoredValue::new_local((observer, system));
    on_cleanup(move || watchers.try_with_value(|(observer, _)| observer.disconnect()).unwrap_or_default());
}

fn has_light_text(element: &Element) -> bool {
    let style = window().get_computed_style(element).ok().flatten();
    let colour = style.and_then(|style| style.get_property_value("color").ok()).unwrap_or_default();
    let mut numbers =
        colour.split(['(', ',', ' ', ')']).filter_map(|number| number.split('.').next()?.parse::<u32>().ok());
    match colour.split_once('(') {
        Some(("rgb" | "rgba", _)) => numbers.by_ref().take(3).sum::<u32>() > 3 * 128,
        // These start with their lightness, from 0 to 1.
        Some(("oklch" | "oklab", rest)) => rest > "0.6",
        _ => false,
    }
}
