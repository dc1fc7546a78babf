//! Browsers compile each wasm function when it is first called, which would make the first drop several times slower
//! than the next. So the worker runs through the examples while the user is still looking for their files.

use actionscope_session::{Reply, Request, Route, Target};
use leptos::prelude::*;

use super::{Page, landing};
use crate::client::{Client, Dropped};

/// It stops after the request in hand once anything is opened. A hosted page skips it, as it would download every engine.
pub async fn rehearse(page: Page) -> Option<()> {
    (!page.host.read_value().script_url().starts_with("http")).then_some(())?;
    for example in landing::examples() {
        let dropped = Dropped { files: Vec::new(), examples: vec![example.to_owned()] };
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
        ask(Request::Advance { target, part: 0 }).await?;
    }
    Some(())
}
