use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Link, Location, is_default};

/// Indented lines of styled text, such as an event sheet or a source file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    pub lines: Vec<Line>,
    /// Indents and spacing carry meaning, so it needs a fixed-width font.
    pub monospace: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    pub key: String,
    /// Shown in the gutter. A filter keeps or drops a numbered line together with the unnumbered lines after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: LineKind,
    /// Switched off, and drawn faint. The text should say so too.
    #[serde(skip_serializing_if = "is_default")]
    pub inactive: bool,
    /// They hold no line break.
    pub segments: Vec<Segment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Location>,
}

impl Line {
    pub fn text(&self) -> String {
        let mut text = String::with_capacity(self.segments.iter().map(|segment| segment.text.len()).sum());
        text.extend(self.segments.iter().map(|segment| segment.text.as_ref()));
        text
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    #[default]
    Plain,
    /// It folds the deeper lines that follow it.
    Heading,
    Condition,
    Action,
    Comment,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Segment {
    pub text: Cow<'static, str>,
    #[serde(skip_serializing_if = "is_default")]
    pub style: Style,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Box<Link>>,
}

impl Segment {
    pub fn new(text: impl Into<Cow<'static, str>>, style: Style) -> Self {
        Self { text: text.into(), style, link: None }
    }

    pub fn with_link(self, link: Link) -> Self {
        Self { link: Some(Box::new(link)), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    Plain,
    Keyword,
    /// Something that the author named: an object, a value, a loop.
    Name,
    Number,
    String,
    Muted,
}
