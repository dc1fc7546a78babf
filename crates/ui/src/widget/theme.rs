//! Follows the host page's theme.
//!
//! Hosts mark their theme in many ways, but in all of them dark pages have light text.

use gloo::events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, EventTarget, HtmlElement, MutationObserver, MutationObserverInit};

use crate::tasks::effect;

pub fn follow(container: HtmlElement, forced: Memo<String>) {
    let host_changed = ArcTrigger::new();
    watch_host(host_changed.clone());
    effect(move || {
        host_changed.track();
        let scheme = match forced.read().as_str() {
            "light" => "light",
            "dark" => "dark",
            _ if has_light_text(&container) => "dark",
            _ => "light",
        };
        drop(container.style().set_property("color-scheme", scheme));
    });
}

/// Theme switches set an attribute on `<html>` or `<body>`, or follow the system. Some then fade to the new colours.
fn watch_host(changed: ArcTrigger) {
    let listen = |target: &EventTarget, event: &'static str| {
        let changed = changed.clone();
        EventListener::new(target, event, move |_| changed.notify())
    };
    let system = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let listeners = (system.map(|query| listen(&query, "change")), listen(&document(), "transitionend"));
    let notify = Closure::<dyn Fn()>::new(move || changed.notify()).into_js_value();
    let Ok(observer) = MutationObserver::new(notify.unchecked_ref()) else { return };
    let options = MutationObserverInit::new();
    options.set_attributes(true);
    for watched in document().document_element().into_iter().chain(document().body().map(Element::from)) {
        drop(observer.observe_with_options(&watched, &options));
    }
    let watchers = StoredValue::new_local((observer, listeners));
    on_cleanup(move || watchers.try_with_value(|(observer, _)| observer.disconnect()).unwrap_or_default());
}

/// The stylesheet gives the container the host's text colour in Oklab, which starts with its lightness, from 0 to 1.
fn has_light_text(container: &Element) -> bool {
    let lightness = || {
        let colour = window().get_computed_style(container).ok()??.get_property_value("color").ok()?;
        Some(js_sys::parse_float(colour.strip_prefix("oklab(")?))
    };
    lightness().is_some_and(|lightness| lightness > 0.6)
}
