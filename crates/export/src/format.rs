//! The formats, and which answers each can hold.

use actionscope_model::{Answer, ViewOption};

use crate::settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Text,
    Json,
}

impl Format {
    pub const ALL: &'static [Self] = &[Self::Text, Self::Json];

    fn description(self) -> [&'static str; 4] {
        match self {
            Self::Text => ["text", "Plain text", "txt", "text/plain"],
            Self::Json => ["json", "JSON", "json", "application/json"],
        }
    }

    /// As in `--format json`.
    pub fn name(self) -> &'static str {
        self.description()[0]
    }

    pub fn title(self) -> &'static str {
        self.description()[1]
    }

    /// Without the dot.
    pub fn extension(self) -> &'static str {
        self.description()[2]
    }

    pub fn media_type(self) -> &'static str {
        self.description()[3]
    }

    /// The result is UTF-8, so it can be copied or printed.
    pub fn is_text(self) -> bool {
        true
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The settings that this format reads. An option means the same in every format that has it.
    pub fn options(self) -> Vec<ViewOption> {
        settings::options(self)
    }
}

/// The formats that have something to show for this answer.
pub fn formats_for(_answer: &Answer) -> Vec<Format> {
    Format::ALL.to_vec()
}
