//! The Export dialog. The formats and their settings are the worker's, which the command line shares.

use actionscope_model::{Options, Result};
use actionscope_session::{ExportFormat, Target, WorkerRequest};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Url};

use super::{
    Page,
    save::{copy_button, download, file_stem, make_file},
};
use crate::{
    dom::{count, keyed, list, live, nothing, text, word},
    icon::button,
    tasks::{Tasks, memo, on_latest},
    viewer::{
        Viewer,
        form::{Values, field},
        notes,
    },
};

const PREVIEW_BYTES: i32 = 20_000;

#[derive(Clone)]
enum Preview {
    Text(String),
    /// An object URL.
    Picture(String),
    None,
}

type Made = Option<Result<(Blob, Preview)>>;

pub fn export(page: Page) -> AnyView {
    let viewer = page.viewer;
    let Some(target) = viewer.shown_target() else { return text("empty", "This view has nothing to export.") };
    let formats = RwSignal::new(Vec::<ExportFormat>::new());
    let chosen = RwSignal::new(0_usize);
    let format = memo(move || formats.read().get(chosen.get()).cloned());
    let settings = RwSignal::new(Options::new());
    let made = RwSignal::new_local(Made::None);
    let target = StoredValue::new(target);
    Tasks::new().spawn(async move {
        let Some(files) = viewer.files() else { return };
        match files.call(0, &WorkerRequest::Formats(target.get_value()), &JsValue::UNDEFINED).await {
            Ok((_, offered)) => formats.set(actionscope_js::from_value(offered).unwrap_or_default()),
            Err(error) => made.set(Some(Err(error))),
        }
    });
    on_latest(
        move || (format.get(), settings.get()),
        async move |(format, settings): (Option<ExportFormat>, Options)| {
            let Some(format) = format else { return };
            release(made.write().take());
            made.set(Some(make(viewer, target.get_value(), &format, settings).await));
        },
    );
    on_cleanup(move || release(made.try_get_untracked().flatten()));
    let file = Signal::derive_local(move || Some(made.get()?.ok()?.0));
    let save = move || {
        if let Some((file, format)) = file.get().zip(format.get()) {
            let Target { subject, query } = target.get_value();
            let item = viewer
                .overview()
                .and_then(|overview| query.options.get(&overview.outline.option).cloned())
                .unwrap_or_default();
            download(&file, &format!("{}.{}", file_stem(&[&subject, &query.view, &item]), format.extension));
        }
    };
    let choice = move |(index, format): (usize, &ExportFormat)| {
        view! {
            <button type="button" class="item" aria-pressed=move || word(chosen.get() == index) on:click=move |_| chosen.set(index)>{format.title.clone()}</button>
        }
        .into_any()
    };
    let values = Values::of(settings);
    let can_copy = move || format.get().is_some_and(|format| format.is_text || format.media_type == "image/png");
    view! {
        <div class="choices" role="group" aria-label="Format">{live(move || list(formats.read().iter().enumerate().map(choice)))}</div>
        <div class="result">
            <div class="options expanded">
                {keyed(move || format.get(), move |format| list(format.unwrap_or_default().options.into_iter().map(|option| field(option, values))))}
            </div>
            <div class="preview" tabindex="0" role="group" aria-label="Preview">{live(move || preview(viewer, made.get()))}</div>
            <fieldset class="buttons" disabled=move || file.read().is_none()>
                {live(move || text("muted", file.get().map(|file| size(&file)).unwrap_or_default()))}
                {keyed(can_copy, move |can_copy| if can_copy { copy_button("Copy", file) } else { nothing() })}
                {button("button primary", "Download", save)}
            </fieldset>
        </div>
    }
    .into_any()
}

async fn make(viewer: Viewer, target: Target, format: &ExportFormat, mut settings: Options) -> Result<(Blob, Preview)> {
    settings.retain(|name| format.options.iter().any(|option| option.name == *name));
    let file =
        make_file(viewer, WorkerRequest::Export { target, format: format.name.clone(), settings }, &format.media_type)
            .await?;
    let preview = if format.media_type.starts_with("image/") {
        Url::create_object_url_with_blob(&file).map_or(Preview::None, Preview::Picture)
    } else if let Some(head) = file.slice_with_i32_and_i32(0, PREVIEW_BYTES).ok().filter(|_| format.is_text) {
        let text = JsFuture::from(head.text()).await.ok().and_then(|text| text.as_string()).unwrap_or_default();
        Preview::Text(if file.size() > head.size() { text + "\n…" } else { text })
    } else {
        Preview::None
    };
    Ok((file, preview))
}

fn release(made: Made) {
    if let Some(Ok((_, Preview::Picture(url)))) = made {
        drop(Url::revoke_object_url(&url));
    }
}

fn preview(viewer: Viewer, made: Made) -> AnyView {
    match made {
        None => list([text("empty", "Preparing…"), notes::progress(viewer)]),
        Some(Err(error)) => notes::note(viewer, &error),
        Some(Ok((_, Preview::Text(text)))) => view! { <pre>{text}</pre> }.into_any(),
        Some(Ok((_, Preview::Picture(url)))) => view! { <img alt="The exported picture" src=url /> }.into_any(),
        Some(Ok((_, Preview::None))) => text("empty", "Ready to download."),
    }
}

pub fn size(file: &Blob) -> String {
    format!("{} KB", count((file.size() / 1000.0).ceil() as usize))
}
