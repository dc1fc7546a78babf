//! One worker, from its start until it stops.

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::{Rc, Weak},
};

use actionscope_model::{Diagnostic, Error, Result};
use actionscope_session::{Reply, WorkerRequest};
use futures::channel::oneshot;
use gloo::events::EventListener;
use js_sys::{Array, Promise};
use leptos::prelude::{ArcRwSignal, Set};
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
    /// Gives a `Worker` or, where workers are blocked, a `MessagePort`.
    starting: Promise,
    port: OnceCell<MessagePort>,
    /// The messages from before there was a port.
    held: RefCell<Vec<Array>>,
    next_id: Cell<u32>,
    waiting: RefCell<Vec<(u32, oneshot::Sender<Array>)>>,
    listeners: RefCell<Vec<EventListener>>,
    stopped_by: RefCell<Option<Error>>,
    /// The drops that this worker has been told of.
    pub opened: RefCell<Vec<u32>>,
}

impl Channel {
    pub fn start(host: &Host) -> Rc<Self> {
        let channel = Rc::new(Self {
            starting: host.connect(),
            port: OnceCell::new(),
            held: RefCell::default(),
            next_id: Cell::new(0),
            waiting: RefCell::default(),
            listeners: RefCell::default(),
            stopped_by: RefCell::new(None),
            opened: RefCell::default(),
        });
        let started = channel.clone();
        spawn_local(async move {
            match JsFuture::from(started.starting.clone()).await {
                Ok(port) => started.listen(port.unchecked_ref()),
                Err(error) => started.die(&describe_js_error(&error)),
            }
        });
        channel
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped_by.borrow().is_some()
    }

    pub async fn is_worker(&self) -> bool {
        JsFuture::from(self.starting.clone()).await.is_ok_and(|port| port.is_instance_of::<Worker>())
    }

    /// The message leaves at once, so that the worker is busy while the page is being built.
    pub fn call(
        &self,
        drop: u32,
        request: &WorkerRequest,
        attachment: &JsValue,
    ) -> impl Future<Output = Result<(Reply, JsValue)>> + use<'_> {
        let (id, (sender, receiver)) = (self.next_id.replace(self.next_id.get() + 1), oneshot::channel());
        if let Some(request) = serde_wasm_bindgen::to_value(request).ok().filter(|_| !self.is_stopped()) {
            self.waiting.borrow_mut().push((id, sender));
            self.post(Array::of4(&id.into(), &drop.into(), &request, attachment));
        }
        async move {
            let message = receiver.await.map_err(|_| self.error())?;
            let reply: Result<Reply> = actionscope_js::from_value(message.get(1)).map_err(|_| self.error())?;
            Ok((reply?, message.get(2)))
        }
    }

    fn post(&self, message: Array) {
        match self.port.get().map(|port| port.post_message(&message)) {
            None => self.held.borrow_mut().push(message),
            Some(Err(error)) => self.die(&describe_js_error(&error)),
            Some(Ok(())) => {}
        }
    }

    /// Fails every call with `reason`. Ending a worker is the only way to interrupt it.
    pub fn stop(&self, reason: Error) {
        self.stopped_by.borrow_mut().get_or_insert(reason);
        self.waiting.take();
        let port = JsFuture::from(self.starting.clone());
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
        self.port.get_or_init(|| port.clone());
        self.held.take().into_iter().for_each(|message| self.post(message));
    }

    fn receive(&self, data: JsValue) {
        if let Some(panic) = data.as_string() {
            return self.die(&panic);
        }
        let message: Array = data.unchecked_into();
        let answered = self.waiting.borrow().iter().position(|(id, _)| message.get(0) == *id);
        if let Some((_, sender)) = answered.map(|place| self.waiting.borrow_mut().swap_remove(place)) {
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
