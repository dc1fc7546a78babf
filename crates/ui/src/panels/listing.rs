use actionscope_model::{Line, LineKind, Segment, Style};
use actionscope_session::Entry;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use super::{rows::Rows, with_shape};
use crate::{
    dom::{list, live, nothing, text, word},
    icon::toggle,
    tasks::{effect, memo},
    viewer::{
        Viewer,
        cell::{Reach, link},
    },
};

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
    let body = rows.body(move |position, entry| match entry {
        Entry::Line(index, line) => listing_line(rows, position, *index, line),
        Entry::Row(_) => nothing(),
    });
    let empty = move || match rows.window.read().as_ref().map(|window| window.total) {
        Some(0) if rows.extent.read().rows == 0 => "Nothing to list.",
        Some(0) => "No line matches the filter.",
        _ => "",
    };
    view! {
        {rows.toolbar("line", controls)}
        <div node_ref=rows.scroller.node class="scroller listing" class:monospace=move || is_monospace.get() role="grid" tabindex="0"
            aria-label=move || viewer.view().map(|view| view.title) aria-rowcount=move || rows.total().to_string()
            aria-activedescendant=move || rows.active_id() on:scroll=move |_| rows.scroller.on_scroll() on:keydown=on_key>
            {body}
        </div>
        {live(move || text("empty", empty()))}
    }
    .into_any()
}

fn listing_line(rows: Rows, position: usize, index: u32, line: &Line) -> AnyView {
    let kind = match line.kind {
        LineKind::Plain => "plain",
        LineKind::Heading => "heading-line",
        LineKind::Condition => "condition",
        LineKind::Action => "action",
        LineKind::Comment => "comment",
    };
    let fold = (line.kind == LineKind::Heading).then(|| {
        let on_click = move |event: MouseEvent| {
            event.stop_propagation();
            toggle_fold(rows, index);
        };
        view! {
            <button type="button" class="fold" tabindex="-1" aria-label="Fold or unfold" on:click=on_click
                aria-expanded=move || word(!rows.arrangement.read().is_folded(index))></button>
        }
    });
    let key = StoredValue::new(line.key.clone());
    let select = move |_| rows.select(position, &Entry::Line(index, Line { key: key.get_value(), ..Line::default() }));
    let class = format!(
        "line {kind}{}{}",
        if line.inactive { " inactive" } else { "" },
        if line.number.is_some() { " numbered" } else { "" }
    );
    view! {
        <div class=class role="row" id=rows.row_id(position) aria-rowindex=(position + 1).to_string() on:click=select
            aria-selected=move || word(rows.is_selected(&key.read_value()))>
            <div class="gutter" role="gridcell">{line.number.map(|number| number.to_string())}</div>
            <div class="code" role="gridcell" style:margin-left=format!("{}px", u32::from(line.depth) * 18)>
                {fold} {list(line.segments.iter().map(|entry| segment(rows.viewer, entry)))}
            </div>
        </div>
    }
    .into_any()
}

fn segment(viewer: Viewer, segment: &Segment) -> AnyView {
    let class = match segment.style {
        Style::Plain => None,
        Style::Keyword => Some("keyword"),
        Style::Name => Some("name"),
        Style::Number => Some("number"),
        Style::String => Some("string"),
        Style::Muted => Some("muted"),
    };
    let content = match &segment.link {
        Some(to) => link(viewer, segment.text.to_string(), to, Reach::Pointer),
        None => segment.text.to_string().into_any(),
    };
    view! { <span class=class>{content}</span> }.into_any()
}

fn toggle_fold(rows: Rows, line: u32) {
    rows.arrangement.update(|arrangement| match arrangement.toggled.iter().position(|&toggled| toggled == line) {
        Some(position) => drop(arrangement.toggled.swap_remove(position)),
        None => arrangement.toggled.push(line),
    });
}
