//! Worded text that remembers its styles and what it mentions, so that one pass serves every view.

use std::fmt::{self, Write};

use actionscope_model::Style;

use crate::application::ObjectId;

/// The kinds of thing that events refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    GlobalValue,
    GlobalString,
    Value,
    String,
    Flag,
    Loop,
    EachLoop,
    TimerEvent,
    Group,
    Object,
    Sample,
    Frame,
}

impl Kind {
    /// What a symbol's key starts with, and what people read.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::GlobalValue => ("global", "global value"),
            Self::GlobalString => ("global-string", "global string"),
            Self::Value => ("value", "alterable value"),
            Self::String => ("string", "alterable string"),
            Self::Flag => ("flag", "flag"),
            Self::Loop => ("loop", "loop"),
            Self::EachLoop => ("each", "for-each loop"),
            Self::TimerEvent => ("timer", "timer event"),
            Self::Group => ("group", "group"),
            Self::Object => ("object", "object"),
            Self::Sample => ("sample", "sample"),
            Self::Frame => ("frame", "frame"),
        }
    }

    pub fn title(self) -> &'static str {
        self.names().1
    }

    /// Whether events start it and other events handle it, by a name in any letter case.
    pub fn is_routine(self) -> bool {
        matches!(self, Self::Loop | Self::EachLoop | Self::TimerEvent)
    }
}

/// What a record does to the thing that it mentions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Access {
    Reads,
    Writes,
    Starts,
    Stops,
    Handles,
    Creates,
    Destroys,
}

impl Access {
    pub fn verb(self, kind: Kind) -> &'static str {
        match (self, kind) {
            (Self::Starts, Kind::Group) => "activates",
            (Self::Starts, Kind::Sample) => "plays",
            (Self::Starts, Kind::Frame) => "jumps to",
            (Self::Starts, Kind::TimerEvent) => "fires",
            (Self::Stops, Kind::Group) => "deactivates",
            (Self::Writes, Kind::Object | Kind::Sample) => "acts on",
            (Self::Reads, Kind::Group | Kind::Sample) => "tests",
            (Self::Reads, _) => "reads",
            (Self::Writes, _) => "writes",
            (Self::Starts, _) => "starts",
            (Self::Stops, _) => "stops",
            (Self::Handles, _) => "handles",
            (Self::Creates, _) => "creates",
            (Self::Destroys, _) => "destroys",
        }
    }
}

/// Which thing of its kind is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Which {
    /// The number of a variable or frame, or the event that starts a group in the same sheet.
    Index(u32),
    /// The one that the mention's text or object names.
    Named,
    /// It is decided while the game runs.
    Computed,
    /// It has been deleted.
    Missing,
    /// The end of the application, which is where the last frame leads.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mention {
    pub kind: Kind,
    pub access: Access,
    pub which: Which,
    /// The object that is meant, or that owns what is meant.
    pub object: Option<ObjectId>,
}

impl Mention {
    pub fn new(kind: Kind, access: Access, which: Which) -> Self {
        Self { kind, access, which, object: None }
    }
}

#[derive(Clone, Copy)]
struct Span {
    end: usize,
    style: Style,
    mention: Option<Mention>,
}

/// One line of text. Clear it and use it again, to allocate nothing for each record.
#[derive(Default)]
pub struct Sentence {
    text: String,
    spans: Vec<Span>,
}

impl Sentence {
    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn spans(&self) -> impl ExactSizeIterator<Item = (&str, Style, Option<Mention>)> {
        let mut start = 0;
        self.spans
            .iter()
            .map(move |span| (&self.text[std::mem::replace(&mut start, span.end)..span.end], span.style, span.mention))
    }

    pub fn plain(&mut self, text: &str) {
        self.push(text, Style::Plain);
    }

    pub fn push(&mut self, text: &str, style: Style) {
        self.append(text);
        self.close(style, None);
    }

    pub fn show(&mut self, value: impl fmt::Display, style: Style) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{value}");
        self.close(style, None);
    }

    pub fn number(&mut self, number: impl fmt::Display) {
        self.show(number, Style::Number);
    }

    pub fn mention(&mut self, text: &str, style: Style, mention: Option<Mention>) {
        self.append(text);
        self.close(style, mention);
    }

    /// The quotes are not part of the mention.
    pub fn quoted(&mut self, text: &str, style: Style, mention: Option<Mention>) {
        self.push("\"", style);
        self.mention(text, style, mention);
        self.push("\"", style);
    }

    fn append(&mut self, text: &str) {
        if text.bytes().any(|byte| matches!(byte, b'\r' | b'\n')) {
            self.text += &text.replace("\r\n", "\n").replace(['\r', '\n'], "↵");
        } else {
            self.text += text;
        }
    }

    fn close(&mut self, style: Style, mention: Option<Mention>) {
        let end = self.text.len();
        match self.spans.last_mut() {
            Some(last) if last.style == style && last.mention.is_none() && mention.is_none() => last.end = end,
            _ => self.spans.push(Span { end, style, mention }),
        }
    }
}
