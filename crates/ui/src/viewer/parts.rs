//! Spreads the parts of a split query over the workers.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, sync::Arc};

use actionscope_model::{Query, Result};
use actionscope_session::{Reply, Request, Target, WorkerRequest};
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::Viewer;
use crate::client::Files;

/// Another worker has to read the subject first, which pays only for a job that lasts.
const HELP_AFTER_MS: u32 = 100;

struct Job {
    viewer: Viewer,
    generation: u32,
    files: Rc<Files>,
    target: Target,
    waiting: RefCell<VecDeque<(usize, Query)>>,
}

impl Viewer {
    pub(super) fn compute_parts(self, target: Target, waiting: Vec<(usize, Query)>, generation: u32) {
        let files = self.client.get_untracked().and_then(|client| client.files());
        let Some(files) = files.filter(|_| !waiting.is_empty()) else { return };
        let job = Rc::new(Job { viewer: self, generation, files, target, waiting: RefCell::new(waiting.into()) });
        self.tasks.spawn(self.while_busy(job.clone().work(0)));
        self.tasks.spawn(async move {
            TimeoutFuture::new(HELP_AFTER_MS).await;
            for worker in 1..job.files.worker_count().await {
                self.tasks.spawn(self.while_busy(job.clone().work(worker)));
            }
        });
    }
}

impl Job {
    async fn work(self: Rc<Self>, worker: usize) {
        while let Some((part, query)) = self.next_part() {
            match self.compute(worker, part, query).await {
                _ if !self.is_wanted() => return,
                Ok(Reply::Shown(shown)) => self.viewer.shown.set(Some(Arc::new(shown))),
                Ok(_) => {}
                Err(error) => {
                    self.waiting.take();
                    self.viewer.failure.set(Some(error));
                }
            }
        }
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
