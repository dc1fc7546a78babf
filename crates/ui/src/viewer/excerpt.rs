//! Source text and bytes in the inspector.

use actionscope_draw::Markup;
use actionscope_model::Field;
use leptos::{html::Div, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::{
    dom::{count, index_at},
    tasks::effect,
};

const BYTES_PER_ROW: usize = 8;
const SHOWN_BYTES: usize = 2048;
const COLOURS: usize = 6;

pub fn text_lines(first_line: u32, lines: &[String], marked: Option<u32>) -> AnyView {
    let mut rows = Markup::default();
    for (number, line) in (first_line..).zip(lines) {
        rows.raw(if marked == Some(number) { r#"<div class="marked">"# } else { "<div>" });
        rows.raw(r#"<span class="gutter">"#).text(&number.to_string()).raw("</span>").text(line).raw("</div>");
    }
    let (node, rows) = (NodeRef::<Div>::new(), String::from(rows));
    effect(move || {
        let Some(node) = node.get() else { return };
        node.set_inner_html(&rows);
        if let Ok(Some(line)) = node.query_selector(".marked") {
            let offset = line.get_bounding_client_rect().top() - node.get_bounding_client_rect().top();
            node.set_scroll_top(offset as i32 - node.client_height() / 4);
        }
    });
    view! { <div node_ref=node class="excerpt" tabindex="0" role="group" aria-label="Source text"></div> }.into_any()
}

pub fn colour_class(field: usize) -> String {
    format!("colour-{}", field % COLOURS)
}

/// Each byte takes the colour of the narrowest field that covers it, and a click picks that field.
pub fn hex(offset: u64, bytes: &[u8], fields: &[&Field], picked: RwSignal<Option<usize>>) -> AnyView {
    let spans: Vec<_> =
        fields.iter().map(|field| field.bytes.map_or(0..0, |(start, end)| start as usize..end as usize)).collect();
    let shown = &bytes[..bytes.len().min(SHOWN_BYTES)];
    let mut rows = Markup::default();
    for (start, row) in (0..).step_by(BYTES_PER_ROW).zip(shown.chunks(BYTES_PER_ROW)) {
        rows.raw(r#"<div><span class="gutter">"#).text(&format!("{:06X}", offset.saturating_add(start as u64)));
        rows.raw(r#"</span><span class="bytes">"#);
        for (index, value) in (start..).zip(row) {
            rows.raw("<span").attribute("data-byte", &index.to_string());
            let covering = spans.iter().enumerate().filter(|(_, span)| span.contains(&index));
            if let Some((owner, _)) = covering.min_by_key(|(_, span)| span.len()) {
                rows.attribute("class", &colour_class(owner)).attribute("title", &fields[owner].name);
                rows.attribute("data-field", &owner.to_string());
            }
            rows.raw(">").text(&format!("{value:02X}")).raw("</span>");
        }
        let letters: String =
            row.iter().map(|&value| if value.is_ascii_graphic() { char::from(value) } else { '·' }).collect();
        rows.raw(r#"</span><span class="muted">"#).text(&letters).raw("</span></div>");
    }
    if bytes.len() > shown.len() {
        rows.raw(r#"<span class="muted">and "#).text(&count(bytes.len() - shown.len())).raw(" more bytes</span>");
    }
    let (node, rows) = (NodeRef::<Div>::new(), String::from(rows));
    effect(move || node.get().iter().for_each(|node| node.set_inner_html(&rows)));
    effect(move || {
        let span = picked.get().and_then(|field| spans.get(field).cloned()).unwrap_or_default();
        node.get().iter().for_each(|node| outline_bytes(node, &span));
    });
    let pick = move |event: web_sys::MouseEvent| picked.set(index_at(&event, "data-field"));
    view! {
        <div node_ref=node class="excerpt hex" tabindex="0" role="group" aria-label="Bytes" on:click=pick></div>
    }
    .into_any()
}

fn outline_bytes(container: &Element, span: &std::ops::Range<usize>) {
    let Ok(bytes) = container.query_selector_all("[data-byte]") else { return };
    for index in 0..bytes.length() {
        if let Some(byte) = bytes.get(index) {
            drop(
                byte.unchecked_ref::<Element>()
                    .class_list()
                    .toggle_with_force("picked", span.contains(&(index as usize))),
            );
        }
    }
}
