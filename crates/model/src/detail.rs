//! What the inspector shows.

use serde::{Deserialize, Serialize};

use crate::{Cell, Image, Link, Location};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    pub title: String,
    pub subtitle: String,
    /// Labelled buttons that lead to other views.
    pub links: Vec<(String, Link)>,
    pub image: Option<Image>,
    pub sections: Vec<Section>,
    pub source: Option<Location>,
    /// Filled from `source` when left empty. An engine sets it for bytes that it had to unpack.
    pub excerpt: Option<Excerpt>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Section {
    pub title: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Field {
    pub name: String,
    pub cell: Cell,
    /// What the field means.
    pub help: String,
    pub source: Option<Location>,
    /// Its start and end in the excerpt's bytes, counted from the first of them. They are coloured to match.
    pub bytes: Option<(u32, u32)>,
    pub edit: Option<Edit>,
}

impl Field {
    pub fn new(name: impl Into<String>, cell: impl Into<Cell>) -> Self {
        Self { name: name.into(), cell: cell.into(), ..Self::default() }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn at(self, source: Location) -> Self {
        Self { source: Some(source), ..self }
    }
}

/// Lets the user try another value: the link is followed with `option` set to `prefix` and what was typed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edit {
    pub link: Link,
    pub option: String,
    pub prefix: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Excerpt {
    Text {
        first_line: u32,
        lines: Vec<String>,
    },
    Bytes {
        /// The offset printed beside the first byte.
        offset: u64,
        bytes: Vec<u8>,
        /// What the offsets count from, when it is not the file.
        caption: String,
    },
}
