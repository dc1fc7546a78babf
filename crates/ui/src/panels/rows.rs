//! What tables and listings share: fetching the rows in sight, the filter, selection and the keyboard.

use std::sync::Arc;

use actionscope_draw::Markup;
use actionscope_session::{Arrangement, Entry, Extent, PanelView, Position, Reply, Request, Wanted, Window};
use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::{
    extent_of,
    scroller::{Scroller, Standing},
};
use crate::{
    dom::{count, plain_key},
    tasks::{Tasks, effect, memo, on_latest},
    viewer::{Viewer, cell::clicked_link},
};

/// Goes on from a row's open tag.
type Render = Box<dyn Fn(&mut Markup, &Entry)>;

#[derive(Clone, Copy)]
pub struct Rows {
    pub viewer: Viewer,
    pub arrangement: RwSignal<Arrangement>,
    pub extent: Memo<Extent>,
    pub window: RwSignal<Option<Arc<Window>>>,
    pub scroller: Scroller,
    index: usize,
    tasks: Tasks,
    /// The position of the selected row, as far as it is known.
    current: RwSignal<Option<usize>>,
}

impl Rows {
    pub fn new(viewer: Viewer, index: usize, sticky_rows: usize) -> Self {
        let rows = Self {
            viewer,
            arrangement: RwSignal::default(),
            extent: extent_of(viewer, index),
            window: RwSignal::new(None),
            scroller: Scroller::new(sticky_rows),
            index,
            tasks: Tasks::new(),
            current: RwSignal::new(None),
        };
        let target = memo(move || viewer.shown_target());
        effect(move || {
            target.track();
            rows.current.set(None);
            rows.scroller.to_top();
            if !rows.arrangement.read_untracked().toggled.is_empty() {
                rows.arrangement.write().toggled.clear();
            }
        });
        on_latest(
            move || (rows.panel_view(), rows.scroller.range.get()),
            async move |(panel, range)| {
                if let Some(window) = rows.fetch(panel, range.start, range.len()).await {
                    rows.window.set(Some(Arc::new(window)));
                }
            },
        );
        let is_complete = memo(move || viewer.shown.get().is_some_and(|shown| shown.parts_done == shown.parts));
        on_latest(
            move || (viewer.reveal.track(), target.track(), is_complete.track()),
            async move |_| rows.reveal().await,
        );
        rows
    }

    pub fn total(self) -> usize {
        self.window.read().as_ref().map_or(0, |window| window.total)
    }

    /// The selected row's id, while it is in the DOM.
    pub fn active_id(self) -> Option<String> {
        self.focused_in_window().map(|(position, _)| self.scroller.row_id(position))
    }

    fn is_selected(self, key: &str) -> bool {
        self.viewer.focus.read().as_deref() == Some(key)
    }

    fn select(self, position: usize, entry: &Entry) {
        let item = if let Entry::Row(row) = entry { row.item.as_deref() } else { None };
        self.current.set(Some(position));
        self.viewer.select_key(entry.key(), item);
    }

    pub fn focused_in_window(self) -> Option<(usize, Entry)> {
        let window = self.window.get()?;
        let mut selected = (window.start..).zip(&window.entries).filter(|(_, entry)| self.is_selected(entry.key()));
        // The lines of one block may share a key.
        let first = selected.next()?;
        let (position, entry) = selected.find(|(position, _)| Some(*position) == self.current.get()).unwrap_or(first);
        Some((position, entry.clone()))
    }

    pub fn rearrange(self, change: impl FnOnce(&mut Arrangement)) {
        self.arrangement.update(change);
        self.current.set(None);
        self.scroller.to_top();
    }

    /// `headers` is how many rows stand above the first.
    pub fn body(self, headers: usize, render: Render) -> AnyView {
        let extent = memo(move || self.window.read().as_ref().map_or(0..0, |window| window.start..window.total));
        let row = move |(position, entry): (usize, &Entry)| {
            let mut row = self.scroller.open_row(position);
            render(
                row.attribute("role", "row").attribute("aria-rowindex", &(position + headers + 1).to_string()),
                entry,
            );
            row.raw("</div>");
            row.into()
        };
        let rows = move || {
            let window = self.window.get().unwrap_or_default();
            (window.start..).zip(&window.entries).map(&row).collect()
        };
        let standing = move |position| match self.window.get().unwrap_or_default().entry(position) {
            Some(entry) if self.is_selected(entry.key()) => Standing::Selected,
            Some(Entry::Row(row)) if row.item.is_some() && *self.viewer.selection.read() == row.item => {
                Standing::Related
            }
            _ => Standing::Plain,
        };
        Scroller::body(extent, Box::new(rows), Box::new(standing))
    }

    pub fn entry_at(self, event: &Event) -> Option<(usize, Entry)> {
        let position = Scroller::position_at(event)?;
        Some((position, self.window.get()?.entry(position)?.clone()))
    }

    /// Follows the link that was clicked, or else selects its row.
    pub fn click(self, event: &Event) {
        let Some((position, entry)) = self.entry_at(event) else { return };
        let link = clicked_link(event).and_then(|index| match &entry {
            Entry::Row(row) => row.cells.get(index)?.link(),
            Entry::Line(_, line) => line.segments.get(index)?.link.as_deref(),
        });
        match link {
            Some(link) => self.viewer.follow(link),
            None => self.select(position, &entry),
        }
    }

    /// The filter, the count, and the panel's own `controls`.
    pub fn toolbar(self, noun: &'static str, controls: AnyView) -> AnyView {
        let counted = move || match (self.total(), self.extent.read().rows) {
            (shown, all) if self.arrangement.read().filter.trim().is_empty() || shown == all => {
                format!("{} {noun}{}", count(all), if all == 1 { "" } else { "s" })
            }
            (shown, all) => format!("{} of {} {noun}s", count(shown), count(all)),
        };
        let on_input = move |event| self.rearrange(|arrangement| arrangement.filter = event_target_value(&event));
        view! {
            <div class="toolbar" class:few={move || self.extent.read().rows < 8}>
                <input type="search" placeholder="Filter" aria-label=format!("Filter {noun}s") spellcheck="false"
                    prop:value=move || self.arrangement.read().filter.clone() on:input=on_input on:focus=move |_| self.prepare_filter() />
                <span class="count muted" role="status">{counted}</span>
                {controls}
            </div>
        }
        .into_any()
    }

    pub fn navigate(self, event: &KeyboardEvent) {
        let current = self.focused_in_window().map(|(position, _)| position);
        let current = self.current.get().or(current);
        let Some(position) = plain_key(event).and_then(|key| self.scroller.position_after(&key, current, self.total()))
        else {
            return;
        };
        event.prevent_default();
        self.current.set(Some(position));
        self.scroller.reveal(position);
        self.tasks.spawn(async move {
            let window = self.fetch(untrack(|| self.panel_view()), position, 1).await.unwrap_or_default();
            if let Some(entry) = window.entries.first().filter(|_| self.current.get_untracked() == Some(position)) {
                self.select(position, entry);
            }
        });
    }

    /// A blank filter has the worker gather the text to search, before the first letter is typed.
    fn prepare_filter(self) {
        let Some(mut panel) = untrack(|| self.panel_view()) else { return };
        panel.arrangement.filter.push(' ');
        self.tasks.spawn(async move { drop(self.fetch(Some(panel), 0, 0).await) });
    }

    fn panel_view(self) -> Option<PanelView> {
        Some(PanelView { target: self.viewer.shown_target()?, index: self.index, arrangement: self.arrangement.get() })
    }

    async fn fetch(self, panel: Option<PanelView>, start: usize, count: usize) -> Option<Window> {
        let panel = panel?;
        if let Some(window) = self.at_hand(&panel, start, count) {
            return Some(window);
        }
        match self.viewer.ask(Request::Window { panel, start, count }).await? {
            Reply::Window(window) => window,
            _ => None,
        }
    }

    /// The rows that came with the answer, if they are those wanted.
    fn at_hand(self, panel: &PanelView, start: usize, count: usize) -> Option<Window> {
        let shown = self.viewer.shown.get_untracked()?;
        let first = shown
            .first_windows
            .get(self.index)
            .filter(|_| start == 0 && panel.arrangement == Arrangement::default())?;
        Some(Window { entries: first.entries.get(..count.min(first.total))?.to_vec(), ..*first })
    }

    /// Scrolls to the focused row or, in a table of all items, to the selected item's first row.
    async fn reveal(self) {
        let viewer = self.viewer;
        let marks_selection = untrack(|| viewer.view()).is_some_and(|view| !view.follows_selection);
        let item = viewer.selection.get_untracked().filter(|_| marks_selection).map(Wanted::Item);
        let Some(wanted) = viewer.focus.get_untracked().map(Wanted::Key).or(item) else { return };
        let mut found = self.locate(&wanted).await;
        if found == Some(Position::Hidden) {
            self.arrangement.update(|kept| {
                *kept = Arrangement { sort: kept.sort, all_columns: kept.all_columns, ..Arrangement::default() }
            });
            found = self.locate(&wanted).await;
        }
        let Some(Position::At { position, key }) = found else { return };
        let is_at_hand = self
            .window
            .get_untracked()
            .is_some_and(|window| window.entry(position).is_some_and(|entry| entry.key() == key));
        // The list has its full height only once a window has come.
        if !is_at_hand
            && let Some(window) = self.fetch(untrack(|| self.panel_view()), position.saturating_sub(30), 80).await
        {
            self.window.set(Some(Arc::new(window)));
            leptos::task::tick().await;
        }
        self.current.set(Some(position));
        self.scroller.reveal(position);
        if viewer.focus.read_untracked().is_none() {
            viewer.select_key(&key, None);
        }
        // Scrolling may have left the range as it was, with the window above in its place.
        if !is_at_hand {
            self.arrangement.notify();
        }
    }

    async fn locate(self, wanted: &Wanted) -> Option<Position> {
        let panel = untrack(|| self.panel_view())
            .filter(|panel| Some(&panel.target) == self.viewer.target.get_untracked().as_ref())?;
        match self.viewer.ask(Request::Locate { panel, wanted: wanted.clone() }).await? {
            Reply::Position(position) => position,
            _ => None,
        }
    }
}
