//! Spreads the parts of a split query over the workers.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
    sync::Arc,
};

use actionscope_model::{Query, Result};
use actionscope_session::{Reply, Request, Target, WorkerRequest};
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::Viewer;
use crate::client::Files;

/// Another worker has to read the subject first, which pays only for a job that lasts.
const HELP_AFTER_MS: u32 = 100;
/// Painting after every part would take longer than computing it.
const PAINT_INTERVAL_MS: f64 = 80.0;

struct Job {
    viewer: Viewer,
    generation: u32,
    files: Rc<Files>,
    target: Target,
    waiting: RefCell<VecDeque<(usize, Query)>>,
    painted_at: Cell<f64>,
}

impl Viewer {
    pub(super) fn compute_parts(self, target: Target, waiting: Vec<(usize, Query)>, generation: u32) {
        let files = self.files();
        let Some(files) = files.filter(|_| !waiting.is_empty()) else { return };
        let job = Rc::new(Job {
            viewer: self,
            generation,
            files,
            target,
            waiting: RefCell::new(waiting.into()),
            painted_at: Cell::new(0.0),
        });
        self.tasks.spawn(self.while_busy(job.clone().work(0)));
        self.tasks.spawn(async move {
            TimeoutFuture::new(HELP_AFTER_MS).await;
            for worker in 1..job.files.worker_count().await {
                self.tasks.spawn(job.clone().help(worker));
            }
        });
    }
}

impl Job {
    /// The worker reads the subject before it takes a part, so that the rows after that part do not wait for it.
    async fn help(self: Rc<Self>, worker: usize) {
        let has_work = || self.is_wanted() && !self.waiting.borrow().is_empty();
        let read = WorkerRequest::Session(Request::Overview { subject: self.target.subject.clone() });
        if has_work() && self.files.call(worker, &read, &JsValue::UNDEFINED).await.is_ok() && has_work() {
            self.viewer.while_busy(self.clone().work(worker)).await;
        }
    }

    async fn work(self: Rc<Self>, worker: usize) {
        while let Some((part, query)) = self.next_part() {
            match self.compute(worker, part, query).await {
                _ if !self.is_wanted() => return,
                Ok(Reply::Shown(shown)) if self.is_time_to_paint() => self.viewer.shown.set(Some(Arc::new(shown))),
                Ok(_) => {}
                Err(error) => {
                    self.waiting.take();
                    self.viewer.failure.set(Some(error));
                }
            }
        }
    }

    fn is_time_to_paint(&self) -> bool {
        let now = js_sys::Date::now();
        let is_time = self.waiting.borrow().is_empty() || now - self.painted_at.get() >= PAINT_INTERVAL_MS;
        if is_time {
            self.painted_at.set(now);
        }
        is_time
    }

    fn is_wanted(&self) -> bool {
        self.viewer.generation.get_value() == self.generation
    }

    fn next_part(&self) -> Option<(usize, Query)> {
        self.waiting.borrow_mut().pop_front().filter(|_| self.is_wanted())
    }

    async fn compute(&self, worker: usize, part: usize, query: Query) -> Result<Reply> {
        let target = self.target.clone();
        if worker == 0 {
            let request = WorkerRequest::Session(Request::Advance { target, part });
            return Ok(self.files.call(0, &request, &JsValue::UNDEFINED).await?.0);
        }
        let request = WorkerRequest::ComputePart(Target { subject: target.subject.clone(), query });
        let (_, answer) = self.files.call(worker, &request, &JsValue::UNDEFINED).await?;
        if !self.is_wanted() {
            return Ok(Reply::Done);
        }
        Ok(self.files.call(0, &WorkerRequest::AcceptPart { target, part }, &answer).await?.0)
    }
}
