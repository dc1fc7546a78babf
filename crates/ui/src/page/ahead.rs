//! Has the worker answer a subject's other tabs while it has nothing else to do.

use std::sync::Arc;

use actionscope_model::Overview;
use actionscope_session::{Request, Target};
use leptos::prelude::*;

use super::Page;
use crate::{tasks::on_latest, viewer::Viewer};

/// The worker cannot be interrupted. After a tab that took this long, the rest are left until they are asked for.
const SLOW_MS: f64 = 300.0;
/// In a larger drop one view may read thousands of files.
const MAX_FILES: usize = 256;

pub fn start(page: Page) {
    let viewer = page.viewer;
    on_latest(
        move || viewer.overview.get(),
        async move |overview| {
            let files = viewer.client.get_untracked().and_then(|client| client.files());
            let is_small = files.is_some_and(|files| files.dropped().files.len() <= MAX_FILES);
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
