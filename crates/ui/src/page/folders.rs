//! Lists the folders that are dragged onto the page.

use actionscope_model::{Diagnostic, Result};
use futures::future::join_all;
use js_sys::{Array, AsyncIterator, Function, IteratorNext, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, DataTransfer, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

/// More than an extracted game holds.
const MAX_FILES: usize = 500_000;
/// This also ends a folder that links to itself.
const MAX_DEPTH: usize = 64;
const READS_AT_ONCE: usize = 256;

pub type Files = Vec<(String, Blob)>;

// web-sys has the File System Access API only behind its unstable flag.
#[wasm_bindgen]
extern "C" {
    type DraggedItem;

    #[wasm_bindgen(method, catch, js_name = getAsFileSystemHandle)]
    fn handle(this: &DraggedItem) -> Result<Promise, JsValue>;

    type Handle;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Handle) -> String;

    #[wasm_bindgen(method, getter)]
    fn kind(this: &Handle) -> String;

    #[wasm_bindgen(method, js_name = getFile)]
    fn file(this: &Handle) -> Promise;

    #[wasm_bindgen(method)]
    fn values(this: &Handle) -> AsyncIterator;
}

/// Every browser offers entries, but Chromium will not read them for a page that was opened from disk. It does read
/// handles there.
pub struct Dragged {
    entries: Vec<FileSystemEntry>,
    handles: Vec<Promise>,
}

impl Dragged {
    /// `None` if it holds no folder. A transfer can be read only while its event is being handled.
    pub fn from(transfer: &DataTransfer) -> Option<Self> {
        let list = transfer.items();
        let items: Vec<_> =
            (0..list.length()).filter_map(|index| list.get(index)).filter(|item| item.kind() == "file").collect();
        let entries: Vec<_> = items.iter().filter_map(|item| item.webkit_get_as_entry().ok()?).collect();
        entries.iter().find(|entry| entry.is_directory())?;
        let is_from_disk = leptos::prelude::window().location().protocol().is_ok_and(|protocol| protocol == "file:");
        let handles =
            items.iter().filter(|_| is_from_disk).filter_map(|item| item.unchecked_ref::<DraggedItem>().handle().ok());
        Some(Self { entries, handles: handles.collect() })
    }

    /// `report` is told how many files have been found so far.
    pub async fn list(self, report: impl Fn(usize)) -> Result<Files> {
        let handles = join_all(self.handles.into_iter().map(JsFuture::from)).await;
        let mut roots: Vec<Node> =
            handles.into_iter().flatten().filter(JsValue::is_object).map(Node::of_handle).collect();
        if roots.len() != self.entries.len() {
            roots = self.entries.into_iter().map(Node::Entry).collect();
        }
        let mut waiting: Vec<(String, Node)> = roots.into_iter().map(|node| (node.name(), node)).collect();
        let mut files = Files::new();
        while !waiting.is_empty() {
            let batch = waiting.split_off(waiting.len().saturating_sub(READS_AT_ONCE));
            for ((path, _), content) in batch.iter().zip(join_all(batch.iter().map(|(_, node)| node.read())).await) {
                let refuse = |code, cause: &str| Diagnostic::error(code, format!("{path}: {cause}"));
                match content {
                    _ if path.matches('/').count() > MAX_DEPTH => {
                        Err(refuse("drop-too-deep", "folders may be nested 64 deep"))?
                    }
                    _ if files.len() >= MAX_FILES => Err(refuse("drop-too-large", "a drop may hold 500,000 files"))?,
                    Ok(Content::File(blob)) => files.push((path.clone(), blob)),
                    Ok(Content::Folder(nodes)) => {
                        waiting.extend(nodes.into_iter().map(|node| (format!("{path}/{}", node.name()), node)))
                    }
                    Err(_) => {
                        Err(refuse("drop-unreadable", "the browser would not read it")
                            .with_fix("Try the folder button."))?
                    }
                }
            }
            report(files.len());
        }
        Ok(files)
    }
}

enum Node {
    Entry(FileSystemEntry),
    Handle(Handle),
}

enum Content {
    File(Blob),
    Folder(Vec<Node>),
}

impl Node {
    fn of_handle(handle: JsValue) -> Self {
        Self::Handle(handle.unchecked_into())
    }

    fn name(&self) -> String {
        match self {
            Self::Entry(entry) => entry.name(),
            Self::Handle(handle) => handle.name(),
        }
    }

    async fn read(&self) -> Result<Content, JsValue> {
        let file = match self {
            Self::Entry(entry) if entry.is_directory() => {
                return entries_in(entry.unchecked_ref()).await.map(Content::Folder);
            }
            Self::Handle(handle) if handle.kind() == "directory" => {
                return handles_in(handle).await.map(Content::Folder);
            }
            Self::Entry(entry) => callback(|done, fail| {
                entry.unchecked_ref::<FileSystemFileEntry>().file_with_callback_and_callback(done, fail)
            }),
            Self::Handle(handle) => handle.file().into(),
        };
        Ok(Content::File(file.await?.unchecked_into()))
    }
}

async fn entries_in(folder: &FileSystemDirectoryEntry) -> Result<Vec<Node>, JsValue> {
    let reader = folder.create_reader();
    let mut nodes = Vec::new();
    // Each call gives only some of the entries.
    loop {
        let some = callback(|done, fail| drop(reader.read_entries_with_callback_and_callback(done, fail)));
        let some: Array = some.await?.unchecked_into();
        if some.length() == 0 {
            return Ok(nodes);
        }
        nodes.extend(some.into_iter().map(|entry| Node::Entry(entry.unchecked_into())));
    }
}

async fn handles_in(folder: &Handle) -> Result<Vec<Node>, JsValue> {
    let handles = folder.values();
    let mut nodes = Vec::new();
    loop {
        let next: IteratorNext = JsFuture::from(handles.next()?).await?.unchecked_into();
        if next.done() {
            return Ok(nodes);
        }
        nodes.push(Node::of_handle(next.value()));
    }
}

fn callback(start: impl Fn(&Function, &Function)) -> JsFuture {
    Promise::new(&mut |done, fail| start(&done, &fail)).into()
}
