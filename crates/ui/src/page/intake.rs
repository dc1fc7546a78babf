//! Takes files by drop, picker or paste.

use std::collections::BTreeMap;

use actionscope_model::{Diagnostic, path, sort_by};
use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Array, Reflect};
use leptos::{html::Input, prelude::*};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ClipboardEvent, DataTransfer, DragEvent, Event, FileList, HtmlInputElement};

use super::{
    Page,
    folders::{Dragged, Files},
};
use crate::{
    client::{Client, Dropped},
    dom::element_at,
    icon::{self, labelled_icon_button},
};

pub fn drop_target(page: Page) -> AnyView {
    let is_over = RwSignal::new(false);
    let on = |name: &'static str, handle: Box<dyn Fn(&Event)>| {
        EventListener::new_with_options(&window(), name, EventListenerOptions::enable_prevent_default(), handle)
            .forget();
    };
    let carried = |event: &Event| {
        event
            .unchecked_ref::<DragEvent>()
            .data_transfer()
            .filter(|transfer| transfer.types().includes(&"Files".into(), 0))
    };
    on(
        "dragover",
        Box::new(move |event| {
            if carried(event).is_some() {
                event.prevent_default();
                crate::dom::set_if_changed(is_over, true);
            }
        }),
    );
    on(
        "dragleave",
        Box::new(move |event| {
            if event.unchecked_ref::<DragEvent>().related_target().is_none() {
                is_over.set(false);
            }
        }),
    );
    on(
        "drop",
        Box::new(move |event| {
            is_over.set(false);
            if let Some(transfer) = carried(event) {
                event.prevent_default();
                page.take_transfer(&transfer);
            }
        }),
    );
    on("paste", Box::new(move |event| page.take_paste(event.unchecked_ref())));
    view! { <div class="drop-veil" hidden=move || !is_over.get()><p>"Drop to open"</p></div> }.into_any()
}

/// The hidden inputs behind [`picker_buttons`].
pub fn pickers(page: Page) -> AnyView {
    let picked = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        let files = input.files().map(|files| listed_files(&files)).unwrap_or_default();
        // Picking the same files again must count as a change.
        input.set_value("");
        page.viewer.tasks.spawn(page.add(files));
    };
    let folder = NodeRef::<Input>::new();
    crate::tasks::effect(move || folder.get().iter().for_each(|input| input.set_webkitdirectory(true)));
    view! {
        <input id="pick-files" type="file" multiple hidden on:change=picked />
        <input id="pick-folder" node_ref=folder type="file" hidden on:change=picked />
    }
    .into_any()
}

pub fn picker_buttons(files_label: &'static str, folder_label: &'static str) -> AnyView {
    let open = |id: &'static str| {
        move || {
            document().get_element_by_id(id).iter().for_each(|input| input.unchecked_ref::<HtmlInputElement>().click())
        }
    };
    (
        labelled_icon_button(icon::FILE, files_label, open("pick-files")),
        labelled_icon_button(icon::FOLDER, folder_label, open("pick-folder")),
    )
        .into_any()
}

impl Page {
    fn take_transfer(self, transfer: &DataTransfer) {
        let folders = Dragged::from(transfer);
        let flat = transfer.files().map(|files| listed_files(&files)).unwrap_or_default();
        self.viewer.tasks.spawn(async move {
            let Some(folders) = folders else { return self.add(flat).await };
            let listed = folders.list(|files| self.listing.set(Some(files))).await;
            self.listing.set(None);
            match listed {
                Ok(files) => self.add(files).await,
                Err(problem) => self.viewer.failure.set(Some(problem)),
            }
        });
    }

    fn take_paste(self, event: &ClipboardEvent) {
        let Some(transfer) = event.clipboard_data().filter(|_| element_at(event, "input, textarea").is_none()) else {
            return;
        };
        let text = transfer.get_data("text/plain").unwrap_or_default();
        if transfer.files().is_some_and(|files| files.length() > 0) {
            self.take_transfer(&transfer);
        } else if let Some(blob) =
            Blob::new_with_str_sequence(&Array::of1(&text.as_str().into())).ok().filter(|_| !text.trim().is_empty())
        {
            self.viewer.tasks.spawn(self.add(vec![("pasted.txt".to_owned(), blob)]));
        }
    }

    /// Files join those already open, and take the place of an example or a bundle.
    async fn add(self, mut added: Files) {
        let viewer = self.viewer;
        // Subjects are numbered in this order, so it must not depend on the browser.
        sort_by(&mut added, |left, right| left.0.cmp(&right.0));
        if let Some(bundle) = as_bundle(&added).await {
            self.close();
            return match bundle {
                Ok(client) => viewer.open(Some(client)),
                Err(error) => viewer.failure.set(Some(error)),
            };
        }
        if added.is_empty() {
            return viewer.failure.set(Some(Diagnostic::error("drop-empty", "That folder holds no files.").into()));
        }
        if self.example.read_untracked().is_some() {
            self.close();
        }
        let subjects = viewer.catalog.get_untracked().map(|catalog| catalog.subjects.clone()).unwrap_or_default();
        let earlier = viewer.files().filter(|_| !subjects.is_empty());
        let mut files = earlier.map(|earlier| earlier.dropped().files.clone()).unwrap_or_default();
        files.extend(set_apart(added, &files).await);
        self.known_subjects.set_value(subjects.into_iter().map(|entry| entry.id).collect());
        viewer.open(Some(Client::of_files(self.host.get_value(), Dropped { files, examples: Vec::new() })));
    }
}

/// A file that was saved again replaces its earlier self, which the browser then refuses to read. If that one is still
/// there, this is another version, and goes into a folder of its own so that the two can be compared.
async fn set_apart(mut added: Files, earlier: &Files) -> Files {
    let earlier: BTreeMap<&str, &Blob> = earlier.iter().map(|(path, blob)| (path.as_str(), blob)).collect();
    let stamp = |blob: &Blob| (blob.size(), blob.dyn_ref().map(web_sys::File::last_modified));
    let mut changed =
        added.iter().filter_map(|(path, new)| earlier.get(path.as_str()).filter(|old| stamp(old) != stamp(new)));
    let Some(old) = changed.next().and_then(|old| old.slice_with_i32_and_i32(0, 1).ok()) else { return added };
    if JsFuture::from(old.array_buffer()).await.is_ok() {
        let is_free = |folder: &String| !earlier.keys().any(|path| path.starts_with(folder));
        let folder = (2..).map(|number| format!("drop {number}/")).find(is_free).unwrap_or_default();
        added.iter_mut().for_each(|(path, _)| path.insert_str(0, &folder));
    }
    added
}

async fn as_bundle(files: &Files) -> Option<actionscope_model::Result<Client>> {
    let [(name, blob)] = files.as_slice() else { return None };
    if path::has_extension(name, "json") { Client::of_bundle(blob).await } else { None }
}

fn listed_files(files: &FileList) -> Files {
    let named = |file: web_sys::File| {
        let in_folder = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        (in_folder.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), file.into())
    };
    (0..files.length()).filter_map(|index| files.get(index)).map(named).collect()
}
