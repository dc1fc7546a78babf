//! Browsers compile each wasm function when it is first called, which would make the first drop several times slower
//! than the next. So the worker runs through the examples while the user is still looking for their files.
//!
//! A hosted page would have to download every engine for that, so it takes only the one that was last used.

use actionscope_session::{Reply, Request, Route, Target};
use leptos::prelude::*;

use super::{Page, header::storage, landing};
use crate::{
    client::{Client, Dropped},
    tasks::effect,
};

const LAST_ENGINE_KEY: &str = "actionscope-last-engine";

pub fn start(page: Page) {
    let is_hosted = page.host.read_value().script_url().starts_with("http");
    let last_used = storage().and_then(|storage| storage.get_item(LAST_ENGINE_KEY).ok()?);
    page.viewer.tasks.spawn(async move {
        for engine in landing::examples().filter(|&engine| !is_hosted || last_used.as_deref() == Some(engine)) {
            rehearse(page, engine).await;
        }
    });
    effect(move || {
        let catalog = page.viewer.catalog.get().unwrap_or_default();
        if let Some((storage, first)) = storage().zip(catalog.subjects.first()) {
            drop(storage.set_item(LAST_ENGINE_KEY, &first.engine));
        }
    });
}

/// It stops after the request in hand once anything is opened.
async fn rehearse(page: Page, engine: &str) -> Option<Reply> {
    let dropped = Dropped { files: Vec::new(), examples: vec![engine.to_owned()] };
    let client = Client::of_files(page.host.get_value(), dropped);
    let ask = async |request| {
        page.viewer.client.read_untracked().is_none().then_some(())?;
        client.ask(request).await.ok()
    };
    let Reply::Catalog(catalog) = ask(Request::Catalog).await? else { return None };
    let subject = catalog.subjects.first()?.id.clone();
    let Reply::Overview(overview) = ask(Request::Overview { subject: subject.clone() }).await? else { return None };
    let target = Target { subject, query: Route::default().query(&overview)? };
    ask(Request::Show(target.clone())).await?;
    ask(Request::Advance { target, part: 1 }).await
}
