//! The selected thing's fields, their meaning, and its source.

use actionscope_model::{Detail, Edit, Excerpt, Field, Location};
use leptos::{html::Input, prelude::*};

use super::{
    Viewer,
    cell::{cell, link, place},
    excerpt,
};
use crate::{
    dom::{keyed, list, live, nothing, prose, scroll_into_sight, text},
    icon::{self, button, icon_button},
    tasks::effect,
};

pub fn detail(viewer: Viewer) -> AnyView {
    keyed(move || viewer.detail.get(), move |detail| detail.map_or_else(nothing, |detail| content(viewer, &detail)))
}

fn content(viewer: Viewer, detail: &Detail) -> AnyView {
    // The index of the field whose bytes are picked out.
    let picked = RwSignal::new(None);
    let mut indices = 0..;
    let sections = detail.sections.iter().filter(|section| !section.fields.is_empty()).map(|section| {
        let fields = section.fields.iter().zip(&mut indices).map(|(entry, index)| field(viewer, entry, index, picked));
        list([text("section-title", &section.title), view! { <dl class="fields">{list(fields)}</dl> }.into_any()])
    });
    let sections = list(sections);
    let buttons = detail.links.iter().filter(|(_, to)| viewer.can_follow(to)).cloned();
    let buttons = buttons.map(|(label, to)| button("button", label, move || viewer.follow(&to)));
    let image = detail
        .image
        .as_ref()
        .map(|image| view! { <img class="sprite" alt=detail.title.clone() src=image.data_url() /> });
    let source = source(viewer, detail, picked);
    // Bytes are read side by side with their fields, so they stay in sight above them.
    let (above, below) =
        if matches!(detail.excerpt, Some(Excerpt::Bytes { .. })) { (source, nothing()) } else { (nothing(), source) };
    view! {
        <div class="detail">
            <div class="detail-head">
                <h2>{detail.title.clone()}</h2>
                {icon_button(icon::CLOSE, "Close the inspector", move || viewer.clear_focus())}
            </div>
            {text("subtitle", &detail.subtitle)}
            <div class="detail-links">{list(buttons)}</div>
            {image}
            {above}
            <div class="sections" tabindex="0" role="group" aria-label="Fields">{sections}</div>
            {below}
        </div>
    }
    .into_any()
}

fn source(viewer: Viewer, detail: &Detail, picked: RwSignal<Option<usize>>) -> AnyView {
    let body = match &detail.excerpt {
        Some(Excerpt::Text { first_line, lines }) => {
            excerpt::text_lines(*first_line, lines, detail.source.as_ref().and_then(|source| source.line))
        }
        Some(Excerpt::Bytes { offset, bytes, caption }) => {
            let fields = detail.sections.iter().flat_map(|section| &section.fields);
            list([text("muted", caption), excerpt::hex(*offset, bytes, &fields.collect::<Vec<_>>(), picked)])
        }
        None if detail.source.is_none() => return nothing(),
        None => nothing(),
    };
    let title = detail.source.as_ref().map(|location| source_title(viewer, location));
    view! { <div class="source">{title} {body}</div> }.into_any()
}

fn source_title(viewer: Viewer, location: &Location) -> AnyView {
    let name = match viewer.source_link(location) {
        Some(to) => link(viewer, location.short(), &to),
        None => location.short().into_any(),
    };
    view! { <span class="source-title" title=location.to_string()>{name}</span> }.into_any()
}

fn field(viewer: Viewer, field: &Field, index: usize, picked: RwSignal<Option<usize>>) -> AnyView {
    let node = NodeRef::<leptos::html::Div>::new();
    let is_picked = move || picked.get() == Some(index);
    let has_bytes = field.bytes.is_some();
    if has_bytes {
        effect(move || node.get().filter(|_| is_picked()).iter().for_each(|node| scroll_into_sight(node)));
    }
    let swatch = has_bytes.then(|| view! { <span class=format!("swatch {}", excerpt::colour_class(index))></span> });
    let explained = [field.cell.note().unwrap_or_default(), &field.help].into_iter().filter(|help| !help.is_empty());
    let help = list(explained.map(|help| view! { <dd class="help">{prose("words", help)}</dd> }.into_any()));
    view! {
        <div node_ref=node class="field" class:picked=is_picked on:click=move |_| picked.set(has_bytes.then_some(index))>
            <dt>{swatch} {field.name.clone()}</dt>
            <dd>
                {cell(viewer, &field.cell)}
                {field.edit.clone().map(|edit| editor(viewer, field, edit))}
                {place(viewer, &field.name, field.source.as_ref())}
            </dd>
            {help}
        </div>
    }
    .into_any()
}

fn editor(viewer: Viewer, field: &Field, edit: Edit) -> AnyView {
    if !viewer.can_follow(&edit.link) {
        return nothing();
    }
    let is_open = RwSignal::new(false);
    let input = NodeRef::<Input>::new();
    effect(move || input.get().iter().for_each(|input| drop(input.focus().map(|()| input.select()))));
    let (name, value) = (field.name.clone(), field.cell.text().into_owned());
    live(move || {
        if !is_open.get() {
            return icon_button(icon::EDIT, "Try another value", move || is_open.set(true));
        }
        let edit = edit.clone();
        let on_key = move |event: web_sys::KeyboardEvent| {
            if event.key() == "Enter" {
                let mut link = edit.link.clone();
                link.query
                    .options
                    .insert(edit.option.clone(), format!("{}{}", edit.prefix, event_target_value(&event)));
                viewer.follow(&link);
            }
        };
        view! {
            <input node_ref=input type="text" class="editor" aria-label=format!("New {name}") value=value.clone() on:keydown=on_key />
            {text("help", "Enter shows the result. Your files are not changed.")}
        }
        .into_any()
    })
}
