use actionscope_draw::Markup;
use actionscope_model::{Column, Origin, Row, Sort};
use actionscope_session::Entry;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use super::{rows::Rows, with_shape};
use crate::{
    dom::{element_at, list, live, nothing, text},
    icon::toggle,
    tasks::{effect, memo},
    viewer::{Viewer, cell::write_cell},
};

/// In characters. Longer text is cut short, and is whole in the inspector.
const WIDEST_COLUMN: usize = 56;
/// A text column at least this wide gives way when the table is narrow, down to this.
const FLEXIBLE_COLUMN: usize = 13;
/// One at least this wide takes all the room that is left.
const PROSE_COLUMN: usize = 36;

type ShownColumns = Memo<Vec<(usize, Column)>>;

pub fn table(viewer: Viewer, index: usize) -> AnyView {
    let rows = Rows::new(viewer, index, 1);
    let all_columns = RwSignal::new(false);
    effect(move || {
        let wanted = all_columns.get();
        rows.arrangement.maybe_update(|arrangement| std::mem::replace(&mut arrangement.all_columns, wanted) != wanted);
    });
    let declared =
        memo(move || with_shape!(viewer, index, Table(table) => Some(table.columns.clone())).unwrap_or_default());
    let columns: ShownColumns = memo(move || {
        declared.get().into_iter().enumerate().filter(|(_, column)| all_columns.get() || !column.hidden).collect()
    });
    let has_hidden = memo(move || declared.read().iter().any(|column| column.hidden));
    let controls = list([
        live(move || text("muted marks", marks_legend(rows, &columns.read()))),
        live(move || if has_hidden.get() { toggle("All columns", all_columns) } else { nothing() }),
    ]);
    let empty = move || {
        let is_done = viewer.shown.get().is_some_and(|shown| shown.parts_done == shown.parts);
        match (rows.extent.read().rows, rows.window.read().as_ref().map(|window| window.total)) {
            (0, _) if is_done => {
                with_shape!(viewer, index, Table(table) => Some(table.empty.clone()).filter(|text| !text.is_empty()))
                    .unwrap_or_else(|| "Nothing to list.".to_owned())
            }
            (1.., Some(0)) if !rows.arrangement.read().filter.is_empty() => "No row matches the filter.".to_owned(),
            _ => String::new(),
        }
    };
    let on_key = move |event: KeyboardEvent| match rows.focused_in_window() {
        Some((_, Entry::Row(row))) if event.key() == "Enter" && element_at(&event, "button").is_none() => {
            open(viewer, &row)
        }
        _ => rows.navigate(&event),
    };
    let on_double_click = move |event: MouseEvent| {
        if let Some((_, Entry::Row(row))) = rows.entry_at(&event) {
            open(viewer, &row);
        }
    };
    let body = rows.body(
        1,
        Box::new(move |markup, entry| {
            if let Entry::Row(row) = entry {
                write_row(markup, viewer, &columns.read(), row);
            }
        }),
    );
    view! {
        {rows.toolbar("row", controls)}
        <div node_ref=rows.scroller.node class="scroller grid" role="grid" tabindex="0" on:scroll=move |_| rows.scroller.on_scroll()
            aria-label=move || viewer.view().map(|view| view.title) aria-rowcount=move || (rows.total() + 1).to_string()
            aria-activedescendant=move || rows.active_id() on:keydown=on_key
            on:click=move |event| rows.click(&event) on:dblclick=on_double_click
            style=("--columns", move || template(&columns.read(), &rows.extent.read().widths))>
            <div class="row head" role="row" aria-rowindex="1">
                {live(move || list(columns.get().into_iter().map(|(index, column)| header(rows, index, column))))}
            </div>
            {body}
        </div>
        {live(move || text("empty", empty()))}
    }
    .into_any()
}

fn template(columns: &[(usize, Column)], widths: &[u16]) -> String {
    let track = |(index, column): &(usize, Column)| {
        let cells = usize::from(widths.get(*index).copied().unwrap_or_default());
        // A `ch` is the width of a digit, and running text is a little narrower.
        let cells = if column.numeric { cells + 1 } else { cells * 9 / 10 + 2 };
        let width = cells.max(column.label.chars().count() * 7 / 8 + 1).min(WIDEST_COLUMN);
        if column.numeric || width <= FLEXIBLE_COLUMN {
            format!("calc({width}ch + 12px)")
        } else {
            let most = if width >= PROSE_COLUMN { format!("{width}fr") } else { format!("{}ch", width + 8) };
            format!("minmax({}ch, {most})", FLEXIBLE_COLUMN.max(width / 2))
        }
    };
    columns.iter().map(track).collect::<Vec<_>>().join(" ")
}

fn marks_legend(rows: Rows, columns: &[(usize, Column)]) -> String {
    let window = rows.window.get().unwrap_or_default();
    let occurs = |origin: Origin| {
        let has_it =
            |row: &Row| columns.iter().filter_map(|(index, _)| row.cells.get(*index)).any(|cell| cell.origin == origin);
        window.entries.iter().any(|entry| matches!(entry, Entry::Row(row) if has_it(row)))
    };
    let marks = [(Origin::Default, "* default"), (Origin::Unsure, "? not certain")];
    marks.into_iter().filter(|(origin, _)| occurs(*origin)).map(|(_, meaning)| meaning).collect::<Vec<_>>().join("   ")
}

fn header(rows: Rows, index: usize, column: Column) -> AnyView {
    let direction =
        move || rows.arrangement.read().sort.filter(|sort| sort.column == index).map(|sort| sort.descending);
    let cycle = move |_| {
        let next = direction().map_or(Some(false), |descending| (!descending).then_some(true));
        rows.rearrange(|arrangement| arrangement.sort = next.map(|descending| Sort { column: index, descending }));
    };
    view! {
        <div role="columnheader" class:numeric=column.numeric
            aria-sort=move || direction().map(|descending| if descending { "descending" } else { "ascending" })>
            <button type="button" title=column.help on:click=cycle>{column.label}</button>
        </div>
    }
    .into_any()
}

fn write_row(markup: &mut Markup, viewer: Viewer, columns: &[(usize, Column)], row: &Row) {
    markup.raw(r#" class="row">"#);
    for (index, column) in columns {
        markup.raw(if column.numeric {
            r#"<div role="gridcell" class="numeric">"#
        } else {
            r#"<div role="gridcell">"#
        });
        if let Some(cell) = row.cells.get(*index) {
            write_cell(markup, viewer, cell, *index);
        }
        markup.raw("</div>");
    }
}

/// A row with no link of its own leads to its line.
fn open(viewer: Viewer, row: &Row) {
    if let Some(link) = row.link.as_deref().cloned().or_else(|| viewer.source_link(row.source.as_ref()?)) {
        viewer.follow(&link);
    }
}
