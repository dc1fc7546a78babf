//! Asking about game files or a bundle, without caring which.

mod channel;
mod files;

use std::{cell::RefCell, rc::Rc};

use actionscope_model::Result;
use actionscope_session::{Bundle, MAX_BUNDLE_BYTES, Reply, Request, Session, WorkerRequest};
use js_sys::{JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::dom::describe_js_error;
pub use channel::{LAST_DEATH, WORKER_STOPPED};
pub use files::{CANCELLED, Dropped, Files, cancelled, stop_workers, warm_up};

pub const FETCH_FAILED: &str = "widget-fetch";

#[wasm_bindgen]
extern "C" {
    /// What `www/loader/host.js` offers.
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method)]
    fn connect(this: &Host) -> Promise;

    /// The address of our script, or nothing in the one-file build.
    #[wasm_bindgen(method, getter, js_name = scriptUrl)]
    pub fn script_url(this: &Host) -> String;
}

#[derive(Clone)]
pub enum Client {
    Files(Rc<Files>),
    Bundle(Rc<RefCell<Session<Bundle>>>),
}

impl Client {
    pub fn of_files(host: Host, dropped: Dropped) -> Self {
        Self::Files(Rc::new(Files::new(host, dropped)))
    }

    /// `None` if the file is not a bundle, and so may be a game file.
    pub async fn of_bundle(file: &Blob) -> Option<Result<Self>> {
        let head = async |bytes: usize| {
            JsFuture::from(file.slice_with_i32_and_i32(0, bytes as i32).ok()?.text()).await.ok()?.as_string()
        };
        head(64).await.filter(|head| head.trim_start().starts_with('{'))?;
        // A little more than the limit, so that a larger file is refused for its size.
        let text = head(MAX_BUNDLE_BYTES + 64).await.filter(|text| Bundle::is_in(text))?;
        let parse = |text: &str| JSON::parse(text).map_err(|error| describe_js_error(&error));
        let bundle = Bundle::read(&text, parse, actionscope_js::Plain);
        Some(bundle.map(|bundle| Self::Bundle(Rc::new(RefCell::new(Session::new(bundle))))))
    }

    pub async fn ask(&self, request: Request) -> Result<Reply> {
        match self {
            Self::Files(files) => Ok(files.call(0, &WorkerRequest::Session(request), &JsValue::UNDEFINED).await?.0),
            Self::Bundle(session) => session.borrow_mut().handle(request),
        }
    }

    pub fn files(&self) -> Option<Rc<Files>> {
        match self {
            Self::Files(files) => Some(files.clone()),
            Self::Bundle(_) => None,
        }
    }
}
