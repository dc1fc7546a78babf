//! Answers messages. A request is `[id, drop, request, attachment]`, and its reply `[id, result, attachment]`.

use actionscope_export::{Format, IN_TURN, Settings, export, formats_for, has_wiki_page, wiki_page, wiki_page_options};
use actionscope_model::{Answer, Diagnostic, Error, File, Library, Result};
use actionscope_session::{ExportFormat, Reply, Session, WorkerRequest, make_bundle};
use js_sys::{Array, Uint8Array};
use rustc_hash::FxHashMap;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, MessagePort};

use crate::{
    api::format_named,
    deferred::DeferredDrop,
    source::{BLOCK_BYTES, read_small_blobs},
};

/// Offered beside the formats, though it covers the whole subject and not one view.
const WIKI_PAGE: &str = "wiki-page";
/// For each file. It covers a Relink character's tracks, of which one view may read a thousand.
const MOST_BYTES_READ_AHEAD: u64 = 16 << 10;

/// Serves `port`, which is a worker's global scope or, where workers are blocked, a `MessagePort`.
#[wasm_bindgen(skip_typescript)]
pub fn serve(port: MessagePort) {
    let panic_port = port.clone();
    // A panic ruins the instance. A bare string tells the other end to start a new one.
    std::panic::set_hook(Box::new(move |panic| drop(panic_port.post_message(&panic.to_string().into()))));

    let mut drops = Drops::default();
    let reply_port = port.clone();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let handled =
            from_js(message.get(2)).and_then(|request| drops.handle(from_js(message.get(1))?, request, message.get(3)));
        let (result, attachment) = match handled {
            Ok((reply, attachment)) => (Ok(reply), attachment),
            Err(error) => (Err(error), JsValue::UNDEFINED),
        };
        let result = to_js(&result).or_else(|error| to_js(&Err::<Reply, _>(error))).unwrap_or_default();
        drop(reply_port.post_message(&Array::of3(&message.get(0), &result, &attachment)));
    });
    port.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}

#[wasm_bindgen]
extern "C" {
    /// From the worker's script in `www/loader/host.js`.
    #[wasm_bindgen(js_name = loadPart)]
    fn load_part(part: u32);
}

/// The stubs that stand in for code that has yet to load call this. See `crates/xtask/src/wasm`.
#[wasm_bindgen(js_name = requirePart, skip_typescript)]
pub fn require_part(part: u32) {
    load_part(part);
}

/// Every widget on a page has its own drop in the one worker.
#[derive(Default)]
struct Drops(FxHashMap<u32, Session<DeferredDrop>>);

impl Drops {
    fn handle(&mut self, id: u32, request: WorkerRequest, attachment: JsValue) -> Result<(Reply, JsValue)> {
        let handled = self.attempt(id, request, attachment);
        match self.0.get_mut(&id).and_then(|session| session.library_mut().take_wanted()) {
            Some(wanted) => Ok((Reply::Wants(wanted), JsValue::UNDEFINED)),
            None => handled,
        }
    }

    fn attempt(&mut self, id: u32, request: WorkerRequest, attachment: JsValue) -> Result<(Reply, JsValue)> {
        let bare = |reply| (reply, JsValue::UNDEFINED);
        let file = |bytes: Vec<u8>| (Reply::Done, Uint8Array::new_from_slice(&bytes).into());
        Ok(match request {
            WorkerRequest::Open { paths, examples } => {
                self.0.insert(id, Session::new(DeferredDrop::new(&paths, example_files(&examples))));
                bare(Reply::Done)
            }
            WorkerRequest::Receive(indices) => {
                let (files, mut contents) =
                    (self.session(id)?.library(), attachment.unchecked_into::<Array>().to_vec());
                // Finding the subjects looks into nearly all the files that it asks for.
                read_small_blobs(&mut contents, if files.is_listed() { MOST_BYTES_READ_AHEAD } else { BLOCK_BYTES });
                files.receive(indices.into_iter().map(|index| index as usize), contents);
                bare(Reply::Done)
            }
            WorkerRequest::Close => {
                self.0.remove(&id);
                bare(Reply::Done)
            }
            WorkerRequest::Session(request) => bare(self.session(id)?.handle(request)?),
            WorkerRequest::ComputePart(target) => {
                (Reply::Done, to_js(&self.session(id)?.library().answer(&target.subject, &target.query)?)?)
            }
            WorkerRequest::AcceptPart { target, part } => {
                bare(Reply::Shown(self.session(id)?.accept_part(&target, part, part_from_js(attachment)?)?))
            }
            WorkerRequest::Formats(target) => {
                let session = self.session(id)?;
                let formats = formats_for(session.complete(&target)?).into_iter().map(describe_format);
                let whole = has_wiki_page(&session.library().overview(&target.subject)?).then(describe_wiki_page);
                (Reply::Done, to_js(&formats.chain(whole).collect::<Vec<_>>())?)
            }
            WorkerRequest::Export { target, format, settings } if format == WIKI_PAGE => {
                let settings = Settings::from_options(&settings)?;
                file(wiki_page(self.session(id)?.library(), &target.subject, &settings, IN_TURN)?)
            }
            WorkerRequest::Export { target, format, settings } => {
                let format = format_named(&format)?;
                file(export(self.session(id)?.complete(&target)?, format, &Settings::from_options(&settings)?)?)
            }
            WorkerRequest::Bundle { subject, plan } => file(make_bundle(self.session(id)?.library(), &subject, &plan)?),
        })
    }

    fn session(&mut self, id: u32) -> Result<&mut Session<DeferredDrop>> {
        self.0.get_mut(&id).ok_or_else(|| Error::usage("these files have been closed"))
    }
}

fn example_files(engines: &[String]) -> Vec<File> {
    let chosen = actionscope_examples::ALL.into_iter().filter(|example| engines.iter().any(|id| id == example.engine));
    chosen.flat_map(|example| (example.files)()).map(|(path, bytes)| File::new(&path, bytes)).collect()
}

fn describe_format(format: Format) -> ExportFormat {
    ExportFormat {
        name: format.name().into(),
        title: format.title().into(),
        extension: format.extension().into(),
        media_type: format.media_type().into(),
        is_text: format.is_text(),
        options: format.options(),
    }
}

fn describe_wiki_page() -> ExportFormat {
    ExportFormat {
        name: WIKI_PAGE.into(),
        title: "Whole wiki page (zip)".into(),
        extension: "zip".into(),
        media_type: "application/zip".into(),
        is_text: false,
        options: wiki_page_options(),
    }
}

fn to_js(value: &impl Serialize) -> Result<JsValue> {
    serde_wasm_bindgen::to_value(value).map_err(bad_message)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    actionscope_js::from_value(value).map_err(bad_message)
}

/// Only a pool needs this code, which a hosted page fetches apart.
#[inline(never)]
fn part_from_js(part: JsValue) -> Result<Answer> {
    from_js(part)
}

fn bad_message(error: serde_wasm_bindgen::Error) -> Error {
    Diagnostic::error("internal", format!("a message could not be passed on: {error}")).into()
}
