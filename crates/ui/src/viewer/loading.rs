//! Keeps the catalog, the overview, the answer and the inspector in step with the route.

use std::{cell::Cell, sync::Arc};

use actionscope_model::Result;
use actionscope_session::{Reply, Request, Target};
use gloo::timers::{callback::Timeout, future::TimeoutFuture};
use leptos::prelude::*;

use super::Viewer;
use crate::{
    client::{LAST_DEATH, cancelled, stop_workers},
    dom::set_if_changed,
    tasks::{effect, memo, on_latest},
};

const SLOW_MS: u32 = 200;
const REST_MS: u32 = 20;

impl Viewer {
    pub(super) fn keep_loaded(self) {
        on_latest(
            move || (self.client.track(), self.retry.track()),
            async move |_| {
                if self.catalog.read_untracked().is_none() {
                    self.load(Request::Catalog).await;
                }
            },
        );
        on_latest(
            move || (self.subject.get(), self.retry.track()),
            async move |(subject, _)| self.load_overview(subject).await,
        );
        on_latest(
            move || {
                self.retry.track();
                let target = self.target.get();
                if target.is_some() {
                    self.generation.update_value(|generation| *generation += 1);
                }
                target
            },
            async move |target| {
                if let Some(target) = target {
                    self.load(Request::Show(target)).await;
                }
            },
        );
        effect(move || {
            let has_files = self.files().is_some();
            if let Some(error) = LAST_DEATH.with(Get::get).filter(|_| has_files) {
                self.failure.set(Some(error));
            }
        });
        let inspected = memo(move || {
            let shown = self.shown.get()?;
            // A row of a split answer may arrive with its last part.
            Some((shown.target.clone(), self.focus.get()?, shown.parts_done == shown.parts))
        });
        on_latest(move || inspected.get(), async move |inspected| self.load_detail(inspected).await);
    }

    pub(super) fn watch_pace(self) {
        let (is_busy, timer) = (memo(move || self.is_busy()), Cell::new(None));
        effect(move || {
            set_if_changed(self.is_slow, false);
            timer.set(is_busy.get().then(|| Timeout::new(SLOW_MS, move || self.is_slow.set(true))));
        });
    }

    /// Waits for a pause in the work. `None` if `is_wanted` stops holding first, or something has failed.
    pub async fn rested(self, is_wanted: &dyn Fn() -> bool) -> Option<()> {
        loop {
            TimeoutFuture::new(REST_MS).await;
            untrack(|| is_wanted() && self.failure.read().is_none()).then_some(())?;
            if self.pending.get_untracked() == 0 {
                return Some(());
            }
        }
    }

    pub fn cancel(self) {
        self.generation.update_value(|generation| *generation += 1);
        self.failure.set(Some(cancelled()));
        // Between parts the worker is free, and still holds the rows so far.
        let is_between_parts = self.shown.get_untracked().is_some_and(|shown| {
            shown.parts_done < shown.parts && Some(&shown.target) == self.target.get_untracked().as_ref()
        });
        if !is_between_parts {
            self.shown.set(None);
            stop_workers();
        }
    }

    pub fn retry(self) {
        self.failure.set(None);
        self.retry.notify();
    }

    /// Shows that something is under way for as long as `work` is.
    /// It counts from this call, and not from the first poll, so that one job can hand over to the next with no gap.
    pub fn while_busy<T>(self, work: impl Future<Output = T>) -> impl Future<Output = T> {
        self.pending.update(|pending| *pending += 1);
        async move {
            let result = work.await;
            self.pending.update(|pending| *pending -= 1);
            result
        }
    }

    async fn load_overview(self, subject: Option<String>) {
        let loaded = self.overview.get_untracked().map(|(id, _)| id);
        if let Some(subject) = subject.filter(|subject| Some(subject) != loaded.as_ref()) {
            self.generation.update_value(|generation| *generation += 1);
            self.overview.set(None);
            self.shown.set(None);
            self.load(Request::Overview { subject }).await;
        }
    }

    async fn load(self, request: Request) {
        let Some(client) = self.client.get_untracked() else { return };
        let generation = self.generation.get_value();
        let reply = self.while_busy(client.ask(request.clone())).await;
        // While a scenario is dragged every answer is a little late, and is still worth showing.
        let is_same_view = matches!((&request, self.target.get_untracked()), (Request::Show(asked), Some(wanted))
            if reply.is_ok() && same_view(asked, &wanted) && self.failure.read_untracked().is_none());
        if generation == self.generation.get_value() || is_same_view {
            self.accept(request, reply, generation);
        }
    }

    fn accept(self, request: Request, reply: Result<Reply>, generation: u32) {
        self.failure.set(reply.as_ref().err().cloned());
        match (request, reply) {
            (_, Ok(Reply::Catalog(catalog))) => self.catalog.set(Some(Arc::new(catalog))),
            (Request::Overview { subject }, Ok(Reply::Overview(overview))) => {
                self.overview.set(Some((subject, Arc::new(overview))));
            }
            (_, Ok(Reply::Shown(mut shown))) => {
                self.compute_parts(shown.target.clone(), std::mem::take(&mut shown.waiting), generation);
                self.shown.set(Some(Arc::new(shown)));
            }
            // Half-typed options are common, and the last good answer stays in sight beside the message.
            (Request::Show(asked), Err(error)) => self.shown.update(|shown| {
                shown.take_if(|shown| !error.is_usage() || !same_view(&shown.target, &asked));
            }),
            _ => {}
        }
    }

    async fn load_detail(self, inspected: Option<(Target, String, bool)>) {
        let reply = match inspected {
            Some((target, key, _)) => self.ask(Request::Inspect { target, key }).await,
            None => None,
        };
        self.detail.set(if let Some(Reply::Detail(Some(detail))) = reply { Some(detail.into()) } else { None });
    }
}

fn same_view(left: &Target, right: &Target) -> bool {
    left.subject == right.subject && left.query.view == right.query.view
}
