//! A list of rows of one height, of which only those in sight exist in the DOM.

use std::ops::Range;

use leptos::{html::Div, prelude::*};

use crate::{dom::size_of, tasks::memo};

/// The stylesheet's `--row` must be the same.
const ROW_HEIGHT: f64 = 26.0;
/// The range moves in steps of this many rows, and reaches that far past each edge.
const MARGIN_ROWS: usize = 8;

#[derive(Clone, Copy)]
pub struct Scroller {
    pub node: NodeRef<Div>,
    /// The rows to render.
    pub range: Memo<Range<usize>>,
    top: RwSignal<f64>,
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
            let in_sight = (size.get().1.max(screen) / ROW_HEIGHT) as usize;
            // A new view is painted sooner with no rows to spare.
            let spare = if top.get() == 0.0 { 1 } else { 2 * MARGIN_ROWS };
            first.saturating_sub(MARGIN_ROWS)..first + in_sight + spare
        });
        Self { node, range, top, sticky_rows }
    }

    pub fn on_scroll(self) {
        if let Some(node) = self.node.get_untracked() {
            self.top.set(node.scroll_top().into());
        }
    }

    /// The space of `total` rows, with `rows` standing from the one numbered `start`.
    pub fn body(total: Signal<usize>, start: Signal<usize>, rows: AnyView) -> AnyView {
        let pixels = |rows: usize| format!("{}px", rows as f64 * ROW_HEIGHT);
        view! {
            <div class="rows" role="presentation" style:height=move || pixels(total.get()) style:padding-top=move || pixels(start.get())>
                {rows}
            </div>
        }
        .into_any()
    }

    /// Scrolls as little as it takes for a neighbouring row, and leaves some context above a distant one.
    pub fn reveal(self, position: usize) {
        let Some(node) = self.node.get_untracked() else { return };
        let (top, row) = (f64::from(node.scroll_top()), position as f64 * ROW_HEIGHT);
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
