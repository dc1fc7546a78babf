//! What one page or widget is looking at, and the parts of the screen that both have.

pub mod answer;
pub mod cell;
mod excerpt;
pub mod form;
pub mod inspector;
mod loading;
pub mod notes;
mod parts;
mod player;
pub mod tabs;

use std::{rc::Rc, sync::Arc};

use actionscope_model::{Catalog, Detail, Error, Link, Location, Overview, Query, Shape, View};
use actionscope_session::{Reply, Request, Route, Shown, Target};
use leptos::prelude::*;

use crate::{
    client::{Client, Files},
    dom::set_if_changed,
    tasks::{Tasks, memo},
};

#[derive(Clone, Copy)]
pub struct Viewer {
    pub tasks: Tasks,
    pub client: RwSignal<Option<Client>, LocalStorage>,
    pub route: RwSignal<Route>,
    /// The cursor that stages, timelines and traces share.
    pub tick: RwSignal<Option<i32>>,
    pub catalog: RwSignal<Option<Arc<Catalog>>>,
    /// With the id of its subject.
    pub overview: RwSignal<Option<(String, Arc<Overview>)>>,
    pub shown: RwSignal<Option<Arc<Shown>>>,
    pub detail: RwSignal<Option<Arc<Detail>>>,
    pub failure: RwSignal<Option<Error>>,
    pub subject: Memo<Option<String>>,
    pub target: Memo<Option<Target>>,
    pub selection: Memo<Option<String>>,
    pub focus: Memo<Option<String>>,
    /// Fires when the focus or the selection was moved from outside a table, which should then scroll to it.
    pub reveal: Trigger,
    /// How many slow requests are under way.
    pending: RwSignal<u32>,
    /// It has been busy for long enough to say so. Quick answers cause no flicker, and no painting in between.
    pub is_slow: RwSignal<bool>,
    /// Counts the loads that were started or cancelled, so that an overtaken one can tell.
    generation: StoredValue<u32>,
    pub retry: Trigger,
}

impl Viewer {
    pub fn new(route: Route) -> Self {
        let route = RwSignal::new(route);
        let catalog: RwSignal<Option<Arc<Catalog>>> = RwSignal::new(None);
        let overview: RwSignal<Option<(String, Arc<Overview>)>> = RwSignal::new(None);
        let subject = memo(move || {
            let (catalog, route) = (catalog.get()?, route.read());
            let named = catalog.subjects.iter().find(|entry| entry.id == route.subject);
            let named = named.or_else(|| catalog.subjects.iter().find(|entry| entry.name == route.subject));
            Some(named.or(catalog.subjects.first())?.id.clone())
        });
        let target = memo(move || {
            let (id, overview) = overview.get().filter(|(id, _)| subject.read().as_ref() == Some(id))?;
            Some(Target { subject: id, query: route.read().query(&overview)? })
        });
        let viewer = Self {
            tasks: Tasks::new(),
            client: RwSignal::new_local(None),
            route,
            tick: RwSignal::new(None),
            catalog,
            overview,
            shown: RwSignal::new(None),
            detail: RwSignal::new(None),
            failure: RwSignal::new(None),
            subject,
            target,
            selection: memo(move || route.read().selection(&overview.get()?.1).map(str::to_owned)),
            focus: memo(move || route.read().focus.clone()),
            reveal: Trigger::new(),
            pending: RwSignal::new(0),
            is_slow: RwSignal::new(false),
            generation: StoredValue::new(0),
            retry: Trigger::new(),
        };
        viewer.keep_loaded();
        viewer.watch_pace();
        viewer
    }

    pub fn open(self, client: Option<Client>) {
        self.generation.update_value(|generation| *generation += 1);
        self.catalog.set(None);
        self.overview.set(None);
        self.shown.set(None);
        self.failure.set(None);
        self.client.set(client);
    }

    /// For requests whose failure the view's own request reports.
    pub async fn ask(self, request: Request) -> Option<Reply> {
        self.client.get_untracked()?.ask(request).await.ok()
    }

    /// `None` for a bundle. It is not tracked.
    pub fn files(self) -> Option<Rc<Files>> {
        self.client.read_untracked().as_ref()?.files()
    }

    pub fn overview(self) -> Option<Arc<Overview>> {
        self.overview.get().map(|(_, overview)| overview)
    }

    pub fn view(self) -> Option<View> {
        self.route.read().view_in(&*self.overview()?).cloned()
    }

    /// The target of the answer on screen, which lags behind the route while the next is computed.
    pub fn shown_target(self) -> Option<Target> {
        Some(self.shown.get()?.target.clone())
    }

    pub fn with_shape<T>(self, panel: usize, read: impl FnOnce(&Shape) -> Option<T>) -> Option<T> {
        read(&self.shown.get()?.answer.panels.get(panel)?.shape)
    }

    pub fn is_busy(self) -> bool {
        self.pending.get() > 0
    }

    pub fn set_subject(self, subject: String) {
        self.tick.set(None);
        self.route.update(|route| *route = Route { subject, view: route.view.clone(), ..Route::default() });
    }

    pub fn set_view(self, view: &str) {
        let overview = untrack(|| self.overview()).unwrap_or_default();
        self.route.update(|route| route.switch_to(view, &overview));
    }

    pub fn set_option(self, name: &str, value: String) {
        self.route.update(|route| {
            route.linked.retain(|linked| linked != name);
            form::set_option(&mut route.options, name.to_owned(), value);
        });
    }

    pub fn select_item(self, key: &str) {
        let Some(overview) = untrack(|| self.overview()) else { return };
        self.tick.set(None);
        self.route.update(|route| route.select(key, &overview));
        self.reveal.notify();
    }

    /// Selects a row, line, span or node, and with it the outline item that it belongs to.
    pub fn select_key(self, key: &str, item: Option<&str>) {
        let Some(overview) = untrack(|| self.overview()) else { return };
        let mut route = self.route.get_untracked();
        route.focus = Some(key.to_owned());
        if let Some(item) = item.filter(|_| route.view_in(&overview).is_some_and(|view| !view.follows_selection)) {
            route.options.insert(overview.outline.option.clone(), item.to_owned());
        }
        set_if_changed(self.route, route);
    }

    pub fn clear_focus(self) {
        self.route.update(|route| route.focus = None);
        self.detail.set(None);
    }

    /// A bundle holds only some views.
    pub fn can_follow(self, link: &Link) -> bool {
        untrack(|| self.overview()).is_some_and(|overview| overview.view(&link.query.view).is_some())
    }

    pub fn follow(self, link: &Link) {
        // Find leads into subjects whose overview has yet to come.
        let overview = untrack(|| self.overview()).unwrap_or_default();
        self.tick.set(None);
        self.route.update(|route| route.follow(link, &overview));
        self.reveal.notify();
    }

    /// The way to a line in the `source` view.
    pub fn source_link(self, location: &Location) -> Option<Link> {
        let link = Link::to(Query::new("source").with("file", &location.file)).focused(location.line?);
        self.can_follow(&link).then_some(link)
    }

    /// Shows a place in the inspector without leaving the view.
    pub fn peek(self, title: String, location: Location) {
        self.tasks.spawn(async move {
            let subject = self.subject.get_untracked().unwrap_or_default();
            if let Some(Reply::Excerpt(excerpt)) =
                self.ask(Request::Excerpt { subject, location: location.clone() }).await
            {
                self.detail.set(Some(Arc::new(Detail { title, source: Some(location), excerpt, ..Detail::default() })));
            }
        });
    }
}
