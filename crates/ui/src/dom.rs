//! Small services of the browser.

use std::sync::atomic::{AtomicU32, Ordering};

use actionscope_model::Options;
use futures::channel::oneshot;
use gloo::render::request_animation_frame;
use leptos::{html::Div, prelude::*};
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, KeyboardEvent, ResizeObserver, ResizeObserverEntry, ScrollIntoViewOptions, ScrollLogicalPosition,
    UrlSearchParams,
};

use crate::tasks::{effect, memo};

/// A part of the view that is built again when `key` changes, and only then.
pub fn keyed<K>(key: impl Fn() -> K + Send + Sync + 'static, build: impl Fn(K) -> AnyView + Send + 'static) -> AnyView
where
    K: Clone + PartialEq + Send + Sync + 'static,
{
    let key = memo(key);
    // Leptos would patch the old elements in place, and they would keep their scroll position and focus.
    let generation = AtomicU32::new(0);
    live(move || {
        let key = key.get();
        let built = untrack(|| build(key));
        let is_odd = generation.fetch_add(1, Ordering::Relaxed) % 2 == 1;
        if is_odd { built } else { (built,).into_any() }
    })
}

/// A part of the view that follows the signals it reads. Boxing compiles the machinery once.
pub fn live(render: impl FnMut() -> AnyView + Send + 'static) -> AnyView {
    let mut render: Box<dyn FnMut() -> AnyView + Send> = Box::new(render);
    (move || render()).into_any()
}

pub fn list(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    views.into_iter().collect::<Vec<_>>().into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn text(class: &'static str, text: impl Into<String>) -> AnyView {
    let text = text.into();
    if text.is_empty() { nothing() } else { view! { <span class=class>{text}</span> }.into_any() }
}

/// Like [`text`], with what stands between backticks set as code.
pub fn prose(class: &'static str, sentence: &str) -> AnyView {
    if !sentence.contains('`') || sentence.matches('`').count() % 2 == 1 {
        return text(class, sentence);
    }
    let parts = sentence.split('`').zip(["words", "quoted"].into_iter().cycle()).map(|(part, class)| text(class, part));
    view! { <span class=class>{list(parts)}</span> }.into_any()
}

/// For ARIA states, which are words and not present-or-absent attributes.
pub fn word(flag: bool) -> &'static str {
    if flag { "true" } else { "false" }
}

pub fn unique_id() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("as{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

/// The inner width and height of an element, kept current.
pub fn size_of(node: NodeRef<Div>) -> RwSignal<(f64, f64)> {
    let size = RwSignal::new((0.0, 0.0));
    // Asking the element would lay the page out again after each panel has drawn itself.
    let on_resize = Closure::<dyn Fn(js_sys::Array)>::new(move |entries: js_sys::Array| {
        let content = entries.get(0).unchecked_into::<ResizeObserverEntry>().content_rect();
        set_if_changed(size, (content.width().floor(), content.height().floor()));
    });
    let observer = StoredValue::new_local(ResizeObserver::new(on_resize.into_js_value().unchecked_ref()).ok());
    effect(move || {
        if let (Some(element), Some(observer)) = (node.get(), observer.get_value()) {
            observer.observe(&element);
        }
    });
    on_cleanup(move || observer.try_get_value().flatten().iter().for_each(ResizeObserver::disconnect));
    size
}

/// Waits until the browser is about to paint, and gives that time.
pub async fn next_frame() -> f64 {
    let (sender, receiver) = oneshot::channel();
    let _request = request_animation_frame(move |time| _ = sender.send(time));
    receiver.await.unwrap_or_default()
}

pub fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    signal.maybe_update(|current| {
        *current != value && {
            *current = value;
            true
        }
    });
}

/// The value of `attribute` on the nearest element that has it, from the event's target upward.
pub fn attribute_at(event: &Event, attribute: &str) -> Option<String> {
    element_at(event, &format!("[{attribute}]"))?.get_attribute(attribute)
}

pub fn index_at(event: &Event, attribute: &str) -> Option<usize> {
    attribute_at(event, attribute)?.parse().ok()
}

pub fn element_at(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// The key, unless it is meant for a text field or for the browser.
pub fn plain_key(event: &KeyboardEvent) -> Option<String> {
    let is_typing = element_at(event, "input:not([type=range], [type=checkbox]), select, textarea").is_some();
    let has_modifier = event.ctrl_key() || event.meta_key() || event.alt_key();
    (!is_typing && !has_modifier && !event.default_prevented()).then(|| event.key())
}

/// Marks the one descendant that matches `selector` as selected.
pub fn mark_selected(container: &Element, selector: Option<String>) {
    if let Ok(Some(marked)) = container.query_selector(".selected") {
        drop(marked.class_list().remove_1("selected"));
    }
    if let Some(element) = selector.and_then(|selector| container.query_selector(&selector).ok()?) {
        drop(element.class_list().add_1("selected"));
    }
}

/// `1234567` as `1,234,567`.
pub fn count(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

pub fn describe_js_error(error: &JsValue) -> String {
    error
        .dyn_ref::<js_sys::Error>()
        .map(|error| error.message().into())
        .or_else(|| error.as_string())
        .unwrap_or_default()
}

/// Reads `name=value&...`, as in a URL.
pub fn decode_pairs(text: &str) -> Options {
    let Ok(parameters) = UrlSearchParams::new_with_str(text) else { return Options::new() };
    let pair = |entry: JsValue| {
        let entry: js_sys::Array = entry.unchecked_into();
        entry.get(0).as_string().zip(entry.get(1).as_string())
    };
    parameters.entries().into_iter().filter_map(|entry| pair(entry.ok()?)).collect()
}

pub fn encode_pairs<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let Ok(parameters) = UrlSearchParams::new() else { return String::new() };
    pairs.for_each(|(name, value)| parameters.append(name, value));
    parameters.to_string().into()
}

pub fn scroll_into_sight(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
