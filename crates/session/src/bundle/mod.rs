//! Prepared views in one JSON file, for widgets that need neither game files nor a decoder.
//!
//! Users keep these files, so every later release must open them. `docs/bundles.md` describes the format.

mod limits;
mod make;
mod tidy;

use std::fmt::Display;

use actionscope_model::{Answer, Catalog, Diagnostic, Error, Library, Overview, Query, Result, Shape, SubjectEntry};
use serde::{Deserialize, Deserializer, Serialize};

pub use limits::MAX_BUNDLE_BYTES;
pub use make::{BundlePlan, make_bundle};

/// The value of `format`, as JSON.
const FORMAT: &str = r#""actionscope-bundle""#;
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    subject: SubjectEntry,
    overview: Overview,
    answers: Vec<Prepared>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Prepared {
    view: String,
    /// The outline item that it shows.
    item: Option<String>,
    answer: Answer,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Bundle {
    /// True of a bundle that is cut short too, so that it gets a fitting error.
    pub fn is_in(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains(FORMAT)
    }

    /// The caller parses the JSON, so that the widget can use the browser's parser and carry none.
    pub fn read<'de, J: Clone, D: Deserializer<'de>>(
        text: &str,
        parse: impl FnOnce(&str) -> Result<J, String>,
        deserializer: impl Fn(J) -> D,
    ) -> Result<Self> {
        limits::check_json(text.as_bytes())?;
        let json = parse(text).map_err(|error| damaged(&error))?;
        let Header { version } = Header::deserialize(deserializer(json.clone())).map_err(|error| damaged(&error))?;
        if version != VERSION {
            let message = format!("this bundle has version {version}, and this release reads version {VERSION}");
            return Err(Diagnostic::error("bundle-version", message).with_fix("Use a newer widget.js.").into());
        }
        Self::deserialize(deserializer(json)).map_err(|error| damaged(&error))?.checked()
    }

    /// A bundle cannot run a changed scenario, so it offers no way to change one.
    fn checked(mut self) -> Result<Self> {
        for view in &mut self.overview.views {
            view.options.retain(|option| view.follows_selection && option.name == self.overview.outline.option);
        }
        for panel in self.answers.iter_mut().flat_map(|prepared| &mut prepared.answer.panels) {
            match &mut panel.shape {
                Shape::Timeline(timeline) => timeline.input = None,
                Shape::Stage(stage) => stage.drag = None,
                _ => {}
            }
        }
        limits::check_drawing(&self).map(|()| self)
    }
}

impl Library for Bundle {
    fn catalog(&self) -> Catalog {
        Catalog { subjects: vec![self.subject.clone()], problems: Vec::new() }
    }

    fn overview(&self, _subject: &str) -> Result<Overview> {
        Ok(self.overview.clone())
    }

    fn answer(&self, _subject: &str, query: &Query) -> Result<Answer> {
        let option = &self.overview.outline.option;
        let item = query.text(option);
        let fits = |prepared: &&Prepared| {
            prepared.view == query.view
                && (item.is_none() || prepared.item.is_none() || prepared.item.as_deref() == item)
        };
        let missing = || {
            let of_item = item.map(|item| format!(" of {option} {item}")).unwrap_or_default();
            Error::usage(format!("this bundle holds no `{}` view{of_item}", query.view))
        };
        Ok(self.answers.iter().find(fits).ok_or_else(missing)?.answer.clone())
    }
}

fn damaged(cause: &dyn Display) -> Error {
    Diagnostic::error("bundle-damaged", format!("this bundle is damaged: {cause}")).with_fix("Make it again.").into()
}
