//! One worker, from its start until it stops.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use actionscope_model::{Diagnostic, Error, Result};
use actionscope_session::{Reply, WorkerRequest};
use futures::channel::oneshot;
use gloo::events::EventListener;
use js_sys::{Array, Promise};
use leptos::prelude::{ArcRwSignal, Set};
use rustc_hash::FxHashMap;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ErrorEvent, MessageEvent, MessagePort, Worker};

use super::Host;
use crate::dom::describe_js_error;

pub const WORKER_STOPPED: &str = "worker-stopped";

thread_local! {
    /// Why a worker last died. Its answers die with it, even if nothing was being asked.
    pub static LAST_DEATH: ArcRwSignal<Option<Error>> = ArcRwSignal::new(None);
}

pub struct Channel {
    /// Gives a `Worker` or, where workers are blocked, a `MessagePort`. Tasks resume in the order that they wait for
    /// it, which keeps messages in order.
    port: Promise,
    next_id: Cell<u32>,
    waiting: RefCell<FxHashMap<u32, oneshot::Sender<Array>>>,
    listeners: RefCell<Vec<EventListener>>,
    stopped_by: RefCell<Option<Error>>,
    /// The drops that this worker has been given. Each promise settles once its files are open.
    pub opened: RefCell<FxHashMap<u32, Promise>>,
}

impl Channel {
    pub fn start(host: &Host) -> Rc<Self> {
        let channel = Rc::new(Self {
            port: host.connect(),
            next_id: Cell::new(0),
            waiting: RefCell::default(),
            listeners: RefCell::default(),
            stopped_by: RefCell::new(None),
            opened: RefCell::default(),
        });
        let starting = channel.clone();
        spawn_local(async move {
            match JsFuture::from(starting.port.clone()).await {
                Ok(port) => starting.listen(port.unchecked_ref()),
                Err(error) => starting.die(&describe_js_error(&error)),
            }
        });
        channel
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped_by.borrow().is_some()
    }

    pub async fn is_worker(&self) -> bool {
        JsFuture::from(self.port.clone()).await.is_ok_and(|port| port.is_instance_of::<Worker>())
    }

    pub async fn call(&self, drop: u32, request: &WorkerRequest, attachment: &JsValue) -> Result<(Reply, JsValue)> {
        let port: MessagePort = JsFuture::from(self.port.clone()).await.map_err(|_| self.error())?.unchecked_into();
        if self.is_stopped() {
            return Err(self.error());
        }
        let id = self.next_id.replace(self.next_id.get() + 1);
        let request = serde_wasm_bindgen::to_value(request).map_err(|_| self.error())?;
        port.post_message(&Array::of4(&id.into(), &drop.into(), &request, attachment)).map_err(|_| self.error())?;
        let (sender, receiver) = oneshot::channel();
        self.waiting.borrow_mut().insert(id, sender);
        let message = receiver.await.map_err(|_| self.error())?;
        let reply: Result<Reply> = actionscope_js::from_value(message.get(1)).map_err(|_| self.error())?;
        Ok((reply?, message.get(2)))
    }

    /// Fails every call with `reason`. Ending a worker is the only way to interrupt it.
    pub fn stop(&self, reason: Error) {
        self.stopped_by.borrow_mut().get_or_insert(reason);
        self.waiting.take();
        let port = JsFuture::from(self.port.clone());
        spawn_local(async move {
            if let Ok(worker) = port.await.and_then(JsCast::dyn_into::<Worker>) {
                worker.terminate();
            }
        });
    }

    fn die(&self, cause: &str) {
        if !self.is_stopped() {
            self.stop(stopped(cause));
            LAST_DEATH.with(|death| death.set(Some(self.error())));
        }
    }

    fn listen(self: &Rc<Self>, port: &MessagePort) {
        let on = |name: &'static str, handle: fn(&Self, &web_sys::Event)| {
            let channel: Weak<Self> = Rc::downgrade(self);
            EventListener::new(port, name, move |event| {
                channel.upgrade().iter().for_each(|channel| handle(channel, event))
            })
        };
        self.listeners.replace(vec![
            on("message", |channel, event| channel.receive(event.unchecked_ref::<MessageEvent>().data())),
            on("error", |channel, event| {
                channel.die(&event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message).unwrap_or_default());
            }),
        ]);
    }

    fn receive(&self, data: JsValue) {
        if let Some(panic) = data.as_string() {
            return self.die(&panic);
        }
        let message: Array = data.unchecked_into();
        let sender = message.get(0).as_f64().and_then(|id| self.waiting.borrow_mut().remove(&(id as u32)));
        if let Some(sender) = sender {
            drop(sender.send(message));
        }
    }

    fn error(&self) -> Error {
        self.stopped_by.borrow().clone().unwrap_or_else(|| stopped("a message could not be passed on"))
    }
}

fn stopped(cause: &str) -> Error {
    Diagnostic::error(WORKER_STOPPED, format!("The background worker stopped: {cause}"))
        .with_fix("Your files are still open, and a new worker takes over.")
        .into()
}
