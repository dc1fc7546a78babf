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
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::{Host, channel::Channel};

pub const CANCELLED: &str = "cancelled";
/// Each holds its own copy of the subject, so more would cost more memory than they save time.
const MAX_WORKERS: usize = 6;
/// Chromium asks the disk about each file that is sent to a worker, and the page waits meanwhile.
const FILES_PER_MESSAGE: usize = 64;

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
    dropped: Dropped,
}

impl Files {
    pub fn new(host: Host, dropped: Dropped) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), host, dropped }
    }

    pub fn dropped(&self) -> &Dropped {
        &self.dropped
    }

    pub async fn worker_count(&self) -> usize {
        let cores = leptos::prelude::window().navigator().hardware_concurrency() as usize;
        if worker(&self.host, 0).is_worker().await { cores.clamp(1, MAX_WORKERS) } else { 1 }
    }

    /// A worker that is new, because it is needed for the first time or the last one stopped, opens the files first.
    pub async fn call(&self, index: usize, request: &WorkerRequest, attachment: &JsValue) -> Result<(Reply, JsValue)> {
        let channel = worker(&self.host, index);
        if !channel.opened.borrow().contains(&self.id) {
            channel.opened.borrow_mut().push(self.id);
            let paths = self.dropped.files.iter().map(|(path, _)| path.clone()).collect();
            let open = WorkerRequest::Open { paths, examples: self.dropped.examples.clone() };
            // If it fails, so does the request after it.
            drop(channel.call(self.id, &open, &JsValue::UNDEFINED));
        }
        loop {
            match channel.call(self.id, request, attachment).await? {
                (Reply::Wants(wanted), _) => self.hand_over(&channel, &wanted).await?,
                answered => return Ok(answered),
            }
        }
    }

    /// Gives the first worker every file, a few at a time, for as long as `pause` allows.
    pub async fn hand_over_ahead(&self, pause: impl AsyncFn() -> Option<()>) -> Option<()> {
        let channel = worker(&self.host, 0);
        channel.is_worker().await.then_some(())?;
        for batch in Vec::from_iter(0..self.dropped.files.len() as u32).chunks(FILES_PER_MESSAGE) {
            pause().await?;
            self.hand_over(&channel, batch).await.ok()?;
        }
        Some(())
    }

    async fn hand_over(&self, channel: &Channel, wanted: &[u32]) -> Result<()> {
        // Only a worker can read a blob a piece at a time without waiting.
        let reads_blobs = channel.is_worker().await;
        // The worker reads one batch while the next is being sent.
        let mut in_flight = None;
        for batch in wanted.chunks(FILES_PER_MESSAGE) {
            let contents = Array::new();
            for (path, blob) in batch.iter().map(|&index| &self.dropped.files[index as usize]) {
                if reads_blobs {
                    contents.push(blob);
                } else {
                    let unreadable =
                        |_| Diagnostic::error("file-unreadable", format!("the browser cannot read {path}"));
                    contents.push(&Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.map_err(unreadable)?));
                }
            }
            let sent = channel.call(self.id, &WorkerRequest::Receive(batch.to_vec()), &contents);
            if let Some(earlier) = in_flight.replace(sent) {
                earlier.await?;
            }
        }
        if let Some(last) = in_flight {
            last.await?;
        }
        Ok(())
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        for channel in WORKERS.with_borrow(Clone::clone).into_iter().flatten() {
            channel.opened.borrow_mut().retain(|&id| id != self.id);
            drop(channel.call(self.id, &WorkerRequest::Close, &JsValue::UNDEFINED));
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
