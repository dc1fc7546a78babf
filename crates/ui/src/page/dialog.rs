//! The frame that all dialogs share.

use leptos::{html, prelude::*};

use super::{Dialog, Page, embed::embed, export::export, find::find, keys::key_list};
use crate::{
    dom::{keyed, nothing},
    icon::{self, icon_button},
    tasks::effect,
};

pub fn current(page: Page) -> AnyView {
    keyed(
        move || page.dialog.get(),
        move |dialog| match dialog {
            None => nothing(),
            Some(Dialog::Export) => frame(page, "Export", "wide", export(page)),
            Some(Dialog::Embed) => frame(page, "Embed in a web page", "wide", embed(page)),
            Some(Dialog::Find) => frame(page, "Find", "finder", find(page)),
            Some(Dialog::Keys) => frame(page, "Keys", "plain", key_list()),
        },
    )
}

fn frame(page: Page, title: &'static str, class: &'static str, content: AnyView) -> AnyView {
    let node = NodeRef::<html::Dialog>::new();
    effect(move || node.get().iter().for_each(|dialog| drop(dialog.show_modal())));
    // Closing it natively returns the focus to where it was.
    let close = move || node.get_untracked().iter().for_each(|dialog| dialog.close());
    let on_press = move |event: web_sys::PointerEvent| {
        let is_on_backdrop = event.target() == event.current_target();
        if is_on_backdrop {
            close();
        }
    };
    view! {
        <dialog node_ref=node class=class aria-label=title on:close=move |_: web_sys::Event| page.dialog.set(None) on:pointerdown=on_press>
            <div class="dialog-head"><h2>{title}</h2> {icon_button(icon::CLOSE, "Close the dialog", close)}</div>
            <div class="dialog-body">{content}</div>
        </dialog>
    }
    .into_any()
}
