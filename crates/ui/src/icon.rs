//! Line icons on a 16-unit grid, and buttons made of them.

use leptos::prelude::*;

pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
pub const CODE: &str = "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5";
pub const DOWNLOAD: &str = "M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10";
pub const EDIT: &str = "M3 13l.7-3L11 2.7 13.3 5 6 12.3z";
pub const FILE: &str = "M4 2h5l3 3v9H4zM9 2v3h3";
pub const FIT: &str = "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";
pub const FOLDER: &str = "M2 3.5h4.5L8 5.5h6v7H2z";
pub const HELP: &str = "M5.5 5.7a2.5 2.5 0 1 1 3.7 2.2C8.4 8.4 8 8.8 8 9.8M8 12.7v.1";
pub const MENU: &str = "M2.5 4h11M2.5 8h11M2.5 12h11";
pub const MINUS: &str = "M3.5 8h9";
pub const NEXT: &str = "M4 3.5l6 4.5-6 4.5zM12.5 3.5v9";
pub const PAUSE: &str = "M5.5 3.5v9M10.5 3.5v9";
pub const PLAY: &str = "M4.5 3l8 5-8 5z";
pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
pub const PREVIOUS: &str = "M12 3.5L6 8l6 4.5zM3.5 3.5v9";
pub const SEARCH: &str = "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.3 10.3L14 14";
pub const THEME: &str = "M13.5 9.5a5.5 5.5 0 0 1-7-7 5.7 5.7 0 1 0 7 7z";

pub fn icon(path: &'static str) -> AnyView {
    view! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=path /></svg> }.into_any()
}

pub fn icon_button(path: &'static str, label: &'static str, action: impl Fn() + 'static) -> AnyView {
    styled_button("icon-button", Some(path), label.into(), Box::new(action))
}

pub fn button(class: &'static str, label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    styled_button(class, None, label.into(), Box::new(action))
}

pub fn labelled_icon_button(path: &'static str, label: &'static str, action: impl Fn() + 'static) -> AnyView {
    styled_button("button", Some(path), label.into(), Box::new(action))
}

/// Where only the icon shows, the label is still there for screen readers.
fn styled_button(class: &'static str, path: Option<&'static str>, label: String, action: Box<dyn Fn()>) -> AnyView {
    let title = path.map(|_| label.clone());
    view! {
        <button type="button" class=class title=title on:click=move |_| action()>
            {path.map(icon)}
            <span class="label">{label}</span>
        </button>
    }
    .into_any()
}

pub fn toggle(label: &'static str, state: RwSignal<bool>) -> AnyView {
    view! {
        <button type="button" class="button toggle" aria-pressed=move || crate::dom::word(state.get())
            on:click=move |_| state.update(|state| *state = !*state)>{label}</button>
    }
    .into_any()
}
