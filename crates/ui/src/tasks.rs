//! Asynchronous work that ends with the component that started it.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use leptos::prelude::*;

/// A task is never resumed once its component is gone, so it may use the component's signals after an `await`.
#[derive(Clone, Copy)]
pub struct Tasks(StoredValue<()>);

impl Tasks {
    pub fn new() -> Self {
        Self(StoredValue::new(()))
    }

    pub fn spawn(self, task: impl Future<Output = ()> + 'static) {
        self.spawn_boxed(Box::pin(task));
    }

    /// Runs it up to its first wait, ahead of the effects that are due.
    fn start(self, mut task: Pin<Box<dyn Future<Output = ()>>>) {
        if untrack(|| task.as_mut().poll(&mut Context::from_waker(Waker::noop()))).is_pending() {
            self.spawn_boxed(task);
        }
    }

    fn spawn_boxed(self, mut task: Pin<Box<dyn Future<Output = ()>>>) {
        wasm_bindgen_futures::spawn_local(poll_fn(move |context| {
            if self.0.is_disposed() { Poll::Ready(()) } else { task.as_mut().poll(context) }
        }));
    }
}

/// Runs `task` whenever `source` changes, one run at a time. Values that arrive during a run are skipped, all but the
/// last, so typing or dragging never builds up a queue in the worker.
pub fn on_latest<T: 'static>(source: impl Fn() -> T + 'static, task: impl AsyncFn(T) + 'static) {
    let tasks = Tasks::new();
    let shared = Rc::new((RefCell::new(None), Cell::new(false), task));
    effect(move || {
        let (next, running, _) = &*shared;
        next.replace(Some(source()));
        if !running.replace(true) {
            let shared = shared.clone();
            tasks.start(Box::pin(async move {
                let (next, running, task) = &*shared;
                while let Some(value) = next.take() {
                    task(value).await;
                }
                running.set(false);
            }));
        }
    });
}

/// `Effect::new` is large, and is compiled once this way and not once for each closure.
pub fn effect(run: impl FnMut() + 'static) {
    let mut run: Box<dyn FnMut()> = Box::new(run);
    Effect::new(move |_| run());
}

/// Likewise, `Memo::new` is compiled once for each type this way.
pub fn memo<T: PartialEq + Send + Sync + 'static>(compute: impl Fn() -> T + Send + Sync + 'static) -> Memo<T> {
    fn boxed<T: PartialEq + Send + Sync + 'static>(compute: Box<dyn Fn() -> T + Send + Sync>) -> Memo<T> {
        Memo::new(move |_| compute())
    }
    boxed(Box::new(compute))
}
