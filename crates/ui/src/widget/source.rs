//! Fetches what `src` names: a bundle, an archive, or game files with spaces between them.

use actionscope_model::{Diagnostic, Result};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Response, Url};

use crate::{
    client::{Client, Dropped, FETCH_FAILED, Host},
    dom::describe_js_error,
};

/// Names the made-up files that the engines' module carries, as in `example:mugen`.
const EXAMPLE_SCHEME: &str = "example:";

pub async fn load(host: &Host, src: &str) -> Result<Client> {
    let (examples, urls): (Vec<&str>, Vec<&str>) =
        src.split_ascii_whitespace().partition(|url| url.starts_with(EXAMPLE_SCHEME));
    if examples.is_empty() && urls.is_empty() {
        return Err(Diagnostic::error("widget-src", "<action-scope> needs a src attribute.").into());
    }
    let requests: Vec<_> = urls.into_iter().map(|url| (url, JsFuture::from(window().fetch_with_str(url)))).collect();
    let mut files = Vec::new();
    for (url, request) in requests {
        files.push(receive(url, request).await?);
    }
    if let [(_, only)] = files.as_slice()
        && let Some(bundle) = Client::of_bundle(only).await
    {
        return bundle;
    }
    let examples = examples.into_iter().map(|name| name[EXAMPLE_SCHEME.len()..].to_owned()).collect();
    Ok(Client::of_files(host.clone(), Dropped { files, examples }))
}

async fn receive(url: &str, request: JsFuture) -> Result<(String, Blob)> {
    let fetched = async {
        let response: Response = request.await?.unchecked_into();
        if !response.ok() {
            return Err(JsValue::from(format!("the server answered {}", response.status())));
        }
        // A redirect may rename the file, and the names that were written are those that the files know each other by.
        let path = Url::new_with_base(url, "https://localhost/")?.pathname();
        let path = js_sys::decode_uri_component(&path).map_or(path, String::from);
        Ok((path.trim_start_matches('/').to_owned(), JsFuture::from(response.blob()?).await?.unchecked_into()))
    };
    fetched.await.map_err(|error| {
        Diagnostic::error(FETCH_FAILED, format!("{url} could not be loaded: {}.", describe_js_error(&error)))
            .with_fix("Check the address. Another origin must allow CORS, and be in this page's connect-src.")
            .into()
    })
}
