use actionscope_draw::Markup;
use actionscope_model::{Line, LineKind, Segment, Style};
use actionscope_session::Entry;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use super::{rows::Rows, with_shape};
use crate::{
    dom::{element_at, live, nothing, text, word},
    icon::toggle,
    tasks::{effect, memo},
    viewer::{Viewer, cell::write_linked},
};

/// Deeper lines are indented no further.
const MAX_INDENT: u16 = 40;

pub fn listing(viewer: Viewer, index: usize) -> AnyView {
    let rows = Rows::new(viewer, index, 0);
    let is_monospace =
        memo(move || with_shape!(viewer, index, Listing(listing) => Some(listing.monospace)) == Some(true));
    let all_folded = RwSignal::new(false);
    effect(move || {
        let folded = all_folded.get();
        if folded != rows.arrangement.read_untracked().all_folded {
            rows.rearrange(|arrangement| (arrangement.all_folded, arrangement.toggled) = (folded, Vec::new()));
        }
    });
    effect(move || crate::dom::set_if_changed(all_folded, rows.arrangement.read().all_folded));
    let controls = live(move || if is_monospace.get() { nothing() } else { toggle("Fold all", all_folded) });
    let on_key = move |event: KeyboardEvent| match (event.key().as_str(), rows.focused_in_window()) {
        ("Enter", Some((_, Entry::Line(index, line)))) if line.kind == LineKind::Heading => toggle_fold(rows, index),
        ("Enter", Some((_, Entry::Line(_, line)))) => {
            line.segments.iter().find_map(|segment| segment.link.as_deref()).inspect(|to| viewer.follow(to));
        }
        _ => rows.navigate(&event),
    };
    let on_click = move |event: MouseEvent| match rows.entry_at(&event) {
        Some((_, Entry::Line(index, _))) if element_at(&event, ".fold").is_some() => {
            // The button is about to be replaced, and would take the focus with it.
            rows.scroller.node.get().inspect(|node| drop(node.focus()));
            toggle_fold(rows, index);
        }
        _ => rows.click(&event),
    };
    let body = rows.body(
        0,
        Box::new(move |markup, entry| {
            if let Entry::Line(index, line) = entry {
                write_line(markup, rows, *index, line);
            }
        }),
    );
    let empty = move || match rows.window.read().as_ref().map(|window| window.total) {
        Some(0) if rows.extent.read().rows == 0 => "Nothing to list.",
        Some(0) => "No line matches the filter.",
        _ => "",
    };
    view! {
        {rows.toolbar("line", controls)}
        <div node_ref=rows.scroller.node class="scroller listing" class:monospace=move || is_monospace.get() role="grid" tabindex="0"
            aria-label=move || viewer.view().map(|view| view.title) aria-rowcount=move || rows.total().to_string()
            aria-activedescendant=move || rows.active_id() on:scroll=move |_| rows.scroller.on_scroll() on:keydown=on_key
            on:click=on_click>
            {body}
        </div>
        {live(move || text("empty", empty()))}
    }
    .into_any()
}

fn write_line(markup: &mut Markup, rows: Rows, index: u32, line: &Line) {
    let kind = match line.kind {
        LineKind::Plain => "plain",
        LineKind::Heading => "heading-line",
        LineKind::Condition => "condition",
        LineKind::Action => "action",
        LineKind::Comment => "comment",
    };
    markup.raw(r#" class="line "#).raw(kind).raw(if line.inactive { " inactive" } else { "" });
    markup.raw(if line.number.is_some() { " numbered" } else { "" });
    markup.raw(r#""><div class="gutter" role="gridcell">"#);
    markup.text(&line.number.map(|number| number.to_string()).unwrap_or_default());
    markup.raw(r#"</div><div class="code" role="gridcell">"#);
    // A strict host refuses style attributes.
    for _ in 0..line.depth.min(MAX_INDENT) {
        markup.raw(r#"<span class="indent"></span>"#);
    }
    if line.kind == LineKind::Heading {
        markup.raw(r#"<button type="button" class="fold" tabindex="-1" aria-label="Fold or unfold""#);
        markup.attribute("aria-expanded", word(!rows.arrangement.read().is_folded(index))).raw("></button>");
    }
    for (index, segment) in line.segments.iter().enumerate() {
        write_segment(markup, rows.viewer, segment, index);
    }
    markup.raw("</div>");
}

fn write_segment(markup: &mut Markup, viewer: Viewer, segment: &Segment, index: usize) {
    let class = match segment.style {
        Style::Plain => "words",
        Style::Keyword => "keyword",
        Style::Name => "name",
        Style::Number => "number",
        Style::String => "string",
        Style::Muted => "muted",
    };
    markup.raw("<span").attribute("class", class).raw(">");
    write_linked(markup, viewer, &segment.text, segment.link.as_deref(), index);
    markup.raw("</span>");
}

fn toggle_fold(rows: Rows, line: u32) {
    rows.arrangement.update(|arrangement| match arrangement.toggled.iter().position(|&toggled| toggled == line) {
        Some(position) => drop(arrangement.toggled.swap_remove(position)),
        None => arrangement.toggled.push(line),
    });
}
