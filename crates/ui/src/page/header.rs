//! The bar along the top.

use leptos::prelude::*;

use super::{Dialog, Page, intake};
use crate::{
    dom::{keyed, list, nothing},
    icon::{self, icon, icon_button, labelled_icon_button},
};

const THEME_KEY: &str = "actionscope-theme";

pub fn header(page: Page) -> AnyView {
    apply_stored_theme();
    let has_subject = move || page.viewer.subject.read().is_some();
    let actions = move |is_open: bool| {
        if !is_open {
            return nothing();
        }
        list([
            view! {
                <button type="button" class="button find-button" on:click=move |_| page.dialog.set(Some(Dialog::Find))>
                    {icon(icon::SEARCH)} <span class="label">"Find"</span> <kbd aria-hidden="true">"Ctrl K"</kbd>
                </button>
            }
            .into_any(),
            intake::picker_buttons("Add files", "Add folder"),
            labelled_icon_button(icon::CLOSE, "Close", move || page.close()),
        ])
    };
    let toggle_sidebar = move || page.is_sidebar_open.update(|is_open| *is_open = !*is_open);
    view! {
        <header class="top" class:open=has_subject>
            <span class="sidebar-toggle">{icon_button(icon::MENU, "Outline", toggle_sidebar)}</span>
            <h1>
                <svg class="logo" viewBox="0 0 32 32" aria-hidden="true"><rect width="32" height="32" rx="7" /><path d="M7 10h8M12 16h13M9 22h9" /></svg>
                <span class="wordmark">"Actionscope"</span>
            </h1>
            {intake::pickers(page)}
            {keyed(has_subject, actions)}
            {icon_button(icon::THEME, "Switch between light and dark", switch_theme)}
            {icon_button(icon::HELP, "Keys", move || page.dialog.set(Some(Dialog::Keys)))}
        </header>
    }
    .into_any()
}

pub fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

fn apply_stored_theme() {
    if let Some((root, theme)) =
        document().document_element().zip(storage().and_then(|storage| storage.get_item(THEME_KEY).ok()?))
    {
        drop(root.set_attribute("data-theme", &theme));
    }
}

/// Switching back to the system's theme follows the system again.
fn switch_theme() {
    let Some(root) = document().document_element() else { return };
    let system_is_dark =
        window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches());
    let (system, other) = if system_is_dark { ("dark", "light") } else { ("light", "dark") };
    if root.get_attribute("data-theme").is_none_or(|theme| theme == system) {
        drop(root.set_attribute("data-theme", other));
        drop(storage().map(|storage| storage.set_item(THEME_KEY, other)));
    } else {
        drop(root.remove_attribute("data-theme"));
        drop(storage().map(|storage| storage.remove_item(THEME_KEY)));
    }
}
