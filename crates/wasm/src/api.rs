//! The JavaScript API. `www/package/api.js` gathers the files and gives these methods their defaults.

use actionscope_core::{Workspace, listed};
use actionscope_export::{Format, IN_TURN, Settings, export, formats_for, wiki_page};
use actionscope_model::{Answer, Error, Library, Options, Query, Result};
use actionscope_session::{Session, Target, make_bundle};
use js_sys::{Array, JSON, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{deferred::DeferredDrop, worker::from_js};

/// Every method throws a plain diagnostic.
type Thrown<T> = Result<T, JsValue>;

#[wasm_bindgen]
pub struct OpenedFiles(Session<DeferredDrop>);

#[wasm_bindgen]
impl OpenedFiles {
    #[wasm_bindgen(constructor)]
    pub fn new(paths: JsValue, contents: Array) -> Thrown<Self> {
        throwing(|| {
            let files = DeferredDrop::new(&from_js::<Vec<String>>(paths)?, Vec::new());
            files.receive(0.., contents.to_vec());
            // With no subject, this is the error that says what is accepted.
            files.workspace().entry("")?;
            Ok(Self(Session::new(files)))
        })
    }

    pub fn catalog(&self) -> JsValue {
        plain(&self.workspace().catalog())
    }

    pub fn views(&self, subject: &str) -> Thrown<JsValue> {
        throwing(|| Ok(plain(&self.workspace().overview_of(&self.id(subject)?)?.views)))
    }

    pub fn outline(&self, subject: &str) -> Thrown<JsValue> {
        throwing(|| Ok(plain(&self.workspace().overview(&self.id(subject)?)?.outline)))
    }

    pub fn problems(&self, subject: &str) -> Thrown<JsValue> {
        throwing(|| Ok(plain(&self.workspace().problems(&self.id(subject)?)?)))
    }

    pub fn formats(&mut self, subject: &str, view: String, options: JsValue) -> Thrown<Array> {
        throwing(|| {
            let formats = formats_for(self.answer(subject, Query { view, options: from_js(options)? })?);
            Ok(formats.into_iter().map(|format| JsValue::from(format.name())).collect())
        })
    }

    /// As on the command line, `options` holds the view's options and the format's settings together.
    pub fn export(&mut self, subject: &str, view: String, format: &str, options: JsValue) -> Thrown<JsValue> {
        throwing(|| {
            let format = format_named(format)?;
            let mut options: Options = from_js(options)?;
            let settings = format
                .options()
                .iter()
                .filter_map(|option| Some((option.name.clone(), options.remove(&option.name)?)))
                .collect();
            let settings = Settings::from_options(&settings)?;
            let bytes = export(self.answer(subject, Query { view, options })?, format, &settings)?;
            Ok(if format.is_text() { str::from_utf8(&bytes).unwrap_or_default().into() } else { file(&bytes) })
        })
    }

    #[wasm_bindgen(js_name = wikiPage)]
    pub fn wiki_page(&self, subject: &str, settings: JsValue) -> Thrown<JsValue> {
        throwing(|| {
            let settings = Settings::from_options(&from_js(settings)?)?;
            Ok(file(&wiki_page(self.workspace(), &self.id(subject)?, &settings, IN_TURN)?))
        })
    }

    pub fn bundle(&self, subject: &str, plan: JsValue) -> Thrown<JsValue> {
        throwing(|| Ok(file(&make_bundle(self.workspace(), &self.id(subject)?, &from_js(plan)?)?)))
    }
}

impl OpenedFiles {
    fn workspace(&self) -> &Workspace {
        self.0.library().workspace()
    }

    /// A blank name will do only where there is no choice.
    fn id(&self, name: &str) -> Result<String> {
        let subjects = if name.is_empty() { self.workspace().catalog().subjects } else { Vec::new() };
        if subjects.len() > 1 {
            let ids = listed(subjects.iter().map(|entry| entry.id.as_str()));
            return Err(Error::usage(format!(
                "there are {} subjects, so name one as `subject`: {ids}",
                subjects.len()
            )));
        }
        Ok(self.workspace().entry(name)?.id.clone())
    }

    fn answer(&mut self, subject: &str, query: Query) -> Result<&Answer> {
        self.0.complete(&Target { subject: self.id(subject)?, query })
    }
}

pub fn format_named(name: &str) -> Result<Format> {
    Format::from_name(name).ok_or_else(|| {
        let names = listed(Format::ALL.iter().map(|format| format.name()));
        Error::usage(format!("there is no format `{name}`; the formats are: {names}"))
    })
}

fn throwing<T>(work: impl FnOnce() -> Result<T>) -> Thrown<T> {
    work().map_err(|error| plain(&error))
}

/// One string crosses over in far less time than a call for each field.
fn plain(value: &impl Serialize) -> JsValue {
    JSON::parse(&serde_json::to_string(value).unwrap_or_default()).unwrap_or_default()
}

fn file(bytes: &[u8]) -> JsValue {
    Uint8Array::new_from_slice(bytes).into()
}
