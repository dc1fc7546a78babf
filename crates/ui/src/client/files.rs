//! Game files, opened in whichever worker is asked about them.

use std::{
    cell::RefCell,
    rc::Rc,
    sync::atomic::{AtomicU32, Ordering},
};

use actionscope_model::{Diagnostic, Error, Result};
use actionscope_session::{Reply, WorkerRequest};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise, spawn_local};
use web_sys::Blob;

use super::{Host, channel::Channel};

pub const CANCELLED: &str = "cancelled";
/// Each holds its own copy of the subject, so more would cost more memory than they save time.
const MAX_WORKERS: usize = 6;
/// Chromium asks the disk about each file that is sent to a worker, and the page waits meanwhile.
const FILES_PER_MESSAGE: usize = 128;
/// For the same reason, a larger drop takes longer to give to another worker than that worker would save.
const MAX_FILES_FOR_POOL: usize = 2000;

thread_local! {
    /// The first holds the answers. The others compute parts of split queries. All widgets share them.
    static WORKERS: RefCell<[Option<Rc<Channel>>; MAX_WORKERS]> = RefCell::default();
}

#[derive(Clone, Default)]
pub struct Dropped {
    pub files: Vec<(String, Blob)>,
    /// By engine.
    pub examples: Vec<String>,
}

pub struct Files {
    id: u32,
    host: Host,
    dropped: Rc<Dropped>,
}

impl Files {
    pub fn new(host: Host, dropped: Dropped) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), host, dropped: Rc::new(dropped) }
    }

    pub fn dropped(&self) -> &Dropped {
        &self.dropped
    }

    pub async fn worker_count(&self) -> usize {
        let cores = leptos::prelude::window().navigator().hardware_concurrency() as usize;
        if self.dropped.files.len() <= MAX_FILES_FOR_POOL && worker(&self.host, 0).is_worker().await {
            cores.clamp(1, MAX_WORKERS)
        } else {
            1
        }
    }

    /// A worker that is new, because it is needed for the first time or the last one stopped, opens the files first.
    pub async fn call(&self, index: usize, request: &WorkerRequest, attachment: &JsValue) -> Result<(Reply, JsValue)> {
        let channel = worker(&self.host, index);
        let open = || future_to_promise(open(channel.clone(), self.id, self.dropped.clone()));
        let opened = channel.opened.borrow_mut().entry(self.id).or_insert_with(open).clone();
        // If opening failed, so does the call, and with the reason.
        drop(JsFuture::from(opened).await);
        channel.call(self.id, request, attachment).await
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        let id = self.id;
        for channel in WORKERS.with_borrow(Clone::clone).into_iter().flatten() {
            if channel.opened.borrow_mut().remove(&id).is_some() {
                spawn_local(async move { drop(channel.call(id, &WorkerRequest::Close, &JsValue::UNDEFINED).await) });
            }
        }
    }
}

/// Starts the first worker ahead of need.
pub fn warm_up(host: &Host) {
    worker(host, 0);
}

/// Interrupts whatever the workers are doing.
pub fn stop_workers() {
    for channel in WORKERS.take().into_iter().flatten() {
        channel.stop(cancelled());
    }
}

pub fn cancelled() -> Error {
    Diagnostic::note(CANCELLED, "Cancelled.").into()
}

fn worker(host: &Host, index: usize) -> Rc<Channel> {
    WORKERS.with_borrow_mut(|workers| {
        workers[index].take_if(|channel| channel.is_stopped());
        workers[index].get_or_insert_with(|| Channel::start(host)).clone()
    })
}

async fn open(channel: Rc<Channel>, id: u32, dropped: Rc<Dropped>) -> Result<JsValue, JsValue> {
    // Only a worker can read a blob a piece at a time without waiting.
    let reads_blobs = channel.is_worker().await;
    for batch in dropped.files.chunks(FILES_PER_MESSAGE) {
        let contents = Array::new();
        for (_, blob) in batch {
            if reads_blobs {
                contents.push(blob);
            } else {
                contents.push(&Uint8Array::new(&JsFuture::from(blob.array_buffer()).await?));
            }
        }
        let is_received = channel.call(id, &WorkerRequest::Receive, &contents).await.is_ok();
        if !is_received || !channel.opened.borrow().contains_key(&id) {
            return Ok(JsValue::UNDEFINED);
        }
    }
    let paths = dropped.files.iter().map(|(path, _)| path.clone()).collect();
    let request = WorkerRequest::Open { paths, examples: dropped.examples.clone() };
    drop(channel.call(id, &request, &JsValue::UNDEFINED).await);
    Ok(JsValue::UNDEFINED)
}
