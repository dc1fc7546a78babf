//! A list of rows of one height, of which only those in sight exist in the DOM.

use std::ops::Range;

use actionscope_draw::Markup;
use leptos::{html::Div, prelude::*};

use web_sys::Event;

use crate::{
    dom::{index_at, size_of, unique_id, word},
    patch::Children,
    tasks::{effect, memo},
};

/// The stylesheet's `--row` must be the same.
const ROW_HEIGHT: f64 = 26.0;
/// The range moves in steps of this many rows, and reaches that far past each edge.
const MARGIN_ROWS: usize = 8;
/// About as much of the window as is above any list.
const HEADING_HEIGHT: f64 = 150.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Plain,
    /// It belongs to the selected item.
    Related,
    Selected,
}

#[derive(Clone, Copy)]
pub struct Scroller {
    pub node: NodeRef<Div>,
    /// The rows to render.
    pub range: Memo<Range<usize>>,
    top: RwSignal<f64>,
    size: RwSignal<(f64, f64)>,
    id: StoredValue<String>,
    /// The rows that stay at the top and cover those under them.
    sticky_rows: usize,
}

impl Scroller {
    pub fn new(sticky_rows: usize) -> Self {
        let node = NodeRef::new();
        let top = RwSignal::new(0.0);
        let size = size_of(node);
        // Before the first measurement, a screenful saves a second round trip.
        let screen = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
        let range = memo(move || {
            let first = (top.get() / ROW_HEIGHT) as usize / MARGIN_ROWS * MARGIN_ROWS;
            let in_sight = (size.get().1.max(screen - HEADING_HEIGHT) / ROW_HEIGHT) as usize;
            // A new view is painted sooner with no rows to spare.
            let spare = if top.get() == 0.0 { 1 } else { 2 * MARGIN_ROWS };
            first.saturating_sub(MARGIN_ROWS)..first + in_sight + spare
        });
        Self { node, range, top, size, id: StoredValue::new(unique_id()), sticky_rows }
    }

    pub fn on_scroll(self) {
        if let Some(node) = self.node.get_untracked() {
            self.top.set(node.scroll_top().into());
        }
    }

    pub fn row_id(self, position: usize) -> String {
        format!("{}-{position}", self.id.read_value())
    }

    /// A row's tag, left open for more attributes.
    pub fn open_row(self, position: usize) -> Markup {
        let mut row = Markup::default();
        row.raw("<div").attribute("id", &self.row_id(position)).attribute("data-row", &position.to_string());
        row
    }

    pub fn position_at(event: &Event) -> Option<usize> {
        index_at(event, "data-row")
    }

    /// The space of `extent.end` rows, with `rows` standing from `extent.start`. A row whose standing changes is
    /// kept, so that text can be selected in it.
    pub fn body(
        extent: Memo<Range<usize>>,
        rows: Box<dyn Fn() -> Vec<String>>,
        standing: Box<dyn Fn(usize) -> Standing>,
    ) -> AnyView {
        let (node, patched, mut children) = (NodeRef::<Div>::new(), Trigger::new(), Children::default());
        effect(move || {
            node.get().inspect(|node| children.patch(node, rows()));
            patched.notify();
        });
        effect(move || {
            patched.track();
            let first = node.get_untracked().and_then(|node| node.first_element_child());
            for (position, row) in
                (extent.get().start..).zip(std::iter::successors(first, |row| row.next_element_sibling()))
            {
                let standing = standing(position);
                drop(row.set_attribute("aria-selected", word(standing == Standing::Selected)));
                drop(row.class_list().toggle_with_force("related", standing == Standing::Related));
            }
        });
        let pixels = |rows: usize| format!("{}px", rows as f64 * ROW_HEIGHT);
        view! { <div node_ref=node class="rows" role="presentation" style:height=move || pixels(extent.get().end)
        style:padding-top=move || pixels(extent.get().start)></div> }
        .into_any()
    }

    /// Scrolls as little as it takes for a neighbouring row, and leaves some context above a distant one.
    pub fn reveal(self, position: usize) {
        let (top, row) = (self.top.get_untracked(), position as f64 * ROW_HEIGHT);
        // Asking the element would have the page laid out there and then.
        let room = self.size.get_untracked().1 - (self.sticky_rows + 1) as f64 * ROW_HEIGHT;
        let Some(node) = self.node.get_untracked().filter(|_| row != top && !(top..top + room).contains(&row)) else {
            return;
        };
        let height = self.page_rows() as f64 * ROW_HEIGHT;
        let nearest = top.min(row).max(row + ROW_HEIGHT - height);
        let is_near = (nearest - top).abs() <= 2.0 * ROW_HEIGHT;
        node.set_scroll_top(if is_near { nearest } else { row - (height / 4.0).floor() } as i32);
        self.on_scroll();
    }

    pub fn to_top(self) {
        self.reveal(0);
    }

    /// Where a navigation key leads from `current`.
    pub fn position_after(self, key: &str, current: Option<usize>, total: usize) -> Option<usize> {
        let step = |rows: isize| current.map_or(0, |current| current.saturating_add_signed(rows));
        let page = self.page_rows() as isize;
        let position = match key {
            "ArrowDown" => step(1),
            "ArrowUp" => step(-1),
            "PageDown" => step(page),
            "PageUp" => step(-page),
            "Home" => 0,
            "End" => total,
            _ => return None,
        };
        Some(position.min(total.checked_sub(1)?))
    }

    fn page_rows(self) -> usize {
        let height = self.node.get_untracked().map_or(0, |node| node.client_height());
        ((f64::from(height) / ROW_HEIGHT) as usize).saturating_sub(self.sticky_rows).max(1)
    }
}
