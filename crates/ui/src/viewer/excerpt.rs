//! Source text and bytes in the inspector.

use actionscope_model::Field;
use leptos::{html::Div, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::{
    dom::{attribute_at, count, list, text},
    tasks::effect,
};

const BYTES_PER_ROW: usize = 8;
const SHOWN_BYTES: usize = 2048;
const COLOURS: usize = 6;

pub fn text_lines(first_line: u32, lines: &[String], marked: Option<u32>) -> AnyView {
    let node = NodeRef::<Div>::new();
    effect(move || {
        let Some(node) = node.get() else { return };
        if let Ok(Some(line)) = node.query_selector(".marked") {
            let offset = line.get_bounding_client_rect().top() - node.get_bounding_client_rect().top();
            node.set_scroll_top(offset as i32 - node.client_height() / 4);
        }
    });
    let rows = (first_line..).zip(lines).map(|(number, line)| {
        view! { <div class:marked={marked == Some(number)}>{text("gutter", number.to_string())} {line.clone()}</div> }.into_any()
    });
    view! { <div node_ref=node class="excerpt" tabindex="0" role="group" aria-label="Source text">{list(rows)}</div> }
        .into_any()
}

pub fn colour_class(field: usize) -> String {
    format!("colour-{}", field % COLOURS)
}

/// Each byte takes the colour of the narrowest field that covers it, and a click picks that field.
pub fn hex(offset: u64, bytes: &[u8], fields: &[&Field], picked: RwSignal<Option<usize>>) -> AnyView {
    let spans: Vec<_> =
        fields.iter().map(|field| field.bytes.map_or(0..0, |(start, end)| start as usize..end as usize)).collect();
    let shown = &bytes[..bytes.len().min(SHOWN_BYTES)];
    let byte = |index: usize, value: u8| {
        let covering = spans.iter().enumerate().filter(|(_, span)| span.contains(&index));
        let owner = covering.min_by_key(|(_, span)| span.len()).map(|(owner, _)| owner);
        view! {
            <span class=owner.map(colour_class) title=owner.map(|owner| fields[owner].name.clone())
                data-field=owner.map(|owner| owner.to_string()) data-byte=index.to_string()>{format!("{value:02X}")}</span>
        }
        .into_any()
    };
    let rows = (0..).step_by(BYTES_PER_ROW).zip(shown.chunks(BYTES_PER_ROW)).map(|(start, row)| {
        let letters: String =
            row.iter().map(|&value| if value.is_ascii_graphic() { char::from(value) } else { '·' }).collect();
        view! {
            <div>
                {text("gutter", format!("{:06X}", offset.saturating_add(start as u64)))}
                <span class="bytes">{list((start..).zip(row).map(|(index, &value)| byte(index, value)))}</span>
                {text("muted", letters)}
            </div>
        }
        .into_any()
    });
    let rows = list(rows);
    let rest =
        Some(bytes.len() - shown.len()).filter(|&rest| rest > 0).map(|rest| format!("and {} more bytes", count(rest)));
    let node = NodeRef::<Div>::new();
    effect(move || {
        let span = picked.get().and_then(|field| spans.get(field).cloned()).unwrap_or_default();
        node.get().iter().for_each(|node| outline_bytes(node, &span));
    });
    let pick = move |event: web_sys::MouseEvent| {
        picked.set(attribute_at(&event, "data-field").and_then(|field| field.parse().ok()))
    };
    view! {
        <div node_ref=node class="excerpt hex" tabindex="0" role="group" aria-label="Bytes" on:click=pick>
            {rows} {text("muted", rest.unwrap_or_default())}
        </div>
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
