//! Getting a file that the worker made to the user.

use actionscope_model::{Error, Result};
use actionscope_session::WorkerRequest;
use gloo::timers::callback::Timeout;
use js_sys::{Array, Object, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

use crate::{dom::live, icon::button, tasks::Tasks, viewer::Viewer};

#[wasm_bindgen]
extern "C" {
    type ClipboardItem;

    #[wasm_bindgen(constructor, catch)]
    fn new(items: &Object) -> Result<ClipboardItem, JsValue>;
}

pub async fn make_file(viewer: Viewer, request: WorkerRequest, media_type: &str) -> Result<Blob> {
    let closed = || Error::usage("No game files are open.");
    let files = viewer.files().ok_or_else(closed)?;
    let (_, bytes) = viewer.while_busy(files.call(0, &request, &JsValue::UNDEFINED)).await?;
    blob(&bytes, media_type).map_err(|_| Error::usage("The browser has no room for a file of this size."))
}

pub fn blob(content: &JsValue, media_type: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_u8_array_sequence_and_options(&Array::of1(content), &options)
}

/// A name that every system accepts and that needs no escaping in a URL or in HTML.
pub fn file_stem(parts: &[&str]) -> String {
    let joined = parts.join(" ").to_lowercase();
    joined
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

pub fn download(file: &Blob, name: &str) {
    let (Ok(url), Ok(anchor)) = (Url::create_object_url_with_blob(file), document().create_element("a")) else {
        return;
    };
    if anchor.set_attribute("href", &url).and(anchor.set_attribute("download", name)).is_ok() {
        anchor.unchecked_ref::<HtmlElement>().click();
    }
    // Nothing tells us when the browser has taken the data.
    Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
}

/// A button that copies text or a PNG, and says how that went.
pub fn copy_button(label: &'static str, content: Signal<Option<Blob>, LocalStorage>) -> AnyView {
    let tasks = Tasks::new();
    let outcome = RwSignal::new(None);
    crate::tasks::effect(move || {
        content.track();
        outcome.set(None);
    });
    let start = move || {
        if let Some(file) = content.get_untracked() {
            tasks.spawn(async move {
                outcome.set(Some(if copy(file).await.is_ok() { "Copied" } else { "The browser refused to copy" }))
            });
        }
    };
    live(move || button("button", outcome.get().unwrap_or(label), start))
}

async fn copy(file: Blob) -> Result<JsValue, JsValue> {
    // Pages served without TLS have no clipboard.
    let clipboard =
        Some(window().navigator().clipboard()).filter(|clipboard| !clipboard.is_undefined()).ok_or(JsValue::NULL)?;
    let media_type = if file.type_() == "image/png" { "image/png" } else { "text/plain" };
    let items = Object::new();
    Reflect::set(&items, &media_type.into(), blob(&file, media_type)?.as_ref())?;
    JsFuture::from(clipboard.write(&Array::of1(ClipboardItem::new(&items)?.as_ref()))).await
}
