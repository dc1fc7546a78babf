//! Gives the worker the user's likely next steps while it has nothing else to do.

use std::{rc::Rc, sync::Arc};

use actionscope_model::Overview;
use actionscope_session::{Request, Target};
use leptos::prelude::*;

use super::Page;
use crate::{tasks::on_latest, viewer::Viewer};

/// The worker cannot be interrupted. After a tab that took this long, the rest are left until they are asked for.
const SLOW_MS: f64 = 300.0;
/// In a larger drop one view may read thousands of files.
const MAX_FILES: usize = 256;
/// A larger drop is a whole game, of which little is ever read.
const MAX_FILES_HANDED_OVER: usize = 6000;

pub fn start(page: Page) {
    let viewer = page.viewer;
    on_latest(
        move || viewer.client.track(),
        async move |()| {
            let Some(files) = viewer.files() else { return };
            let is_open = || viewer.files().is_some_and(|open| Rc::ptr_eq(&open, &files));
            if (MAX_FILES + 1..=MAX_FILES_HANDED_OVER).contains(&files.dropped().files.len()) {
                files.hand_over_ahead(async || viewer.rested(&is_open).await).await;
            }
        },
    );
    on_latest(
        move || viewer.overview.get(),
        async move |overview| {
            let is_small = viewer.files().is_some_and(|files| files.dropped().files.len() <= MAX_FILES);
            // A tab may need a part of the engine that has yet to be fetched.
            let has_engine = !page.is_hosted() || window().navigator().on_line();
            if let Some((subject, overview)) = overview.filter(|_| is_small && has_engine) {
                prepare_tabs(viewer, subject, overview).await;
            }
        },
    );
}

async fn prepare_tabs(viewer: Viewer, subject: String, overview: Arc<Overview>) -> Option<()> {
    for view in overview.views.iter().filter(|view| !view.secondary && !view.is_search) {
        viewer.rested(&|| viewer.overview().is_some_and(|current| Arc::ptr_eq(&current, &overview))).await?;
        let mut route = viewer.route.get_untracked();
        route.switch_to(&view.name, &overview);
        let started = js_sys::Date::now();
        viewer.ask(Request::Prepare(Target { subject: subject.clone(), query: route.query(&overview)? })).await;
        (js_sys::Date::now() - started < SLOW_MS).then_some(())?;
    }
    Some(())
}
