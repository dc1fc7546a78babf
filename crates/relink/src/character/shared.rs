//! The files that all characters of a drop share: the game's text and the cap curves.

use std::sync::OnceLock;

use actionscope_model::{Diagnostic, File};
use rustc_hash::FxHashMap;

use super::Source;
use crate::{
    definitions::characters,
    format::{Document, Kind},
    names::{Model, Role},
};

pub struct Shared {
    sources: Vec<Source>,
    texts: OnceLock<Option<Texts>>,
}

/// The names of skills and characters, by their keys without `TXT_`.
pub struct Texts {
    names: FxHashMap<String, String>,
    pub problem: Option<Diagnostic>,
}

impl Shared {
    pub fn new(sources: Vec<Source>) -> Self {
        Self { sources, texts: OnceLock::new() }
    }

    pub fn file(&self, role: Role) -> Option<&File> {
        self.sources.iter().find(|source| source.role == role).map(|source| &source.file)
    }

    pub fn texts(&self) -> Option<&Texts> {
        self.texts.get_or_init(|| self.file(Role::Text).map(Texts::read)).as_ref()
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.texts()?.names.get(key).map(String::as_str)
    }

    /// The text file is read only for a player character that is not one of the game's own.
    pub fn character_name(&self, model: Model) -> Option<&str> {
        let is_numbered_player = model.folder() == "pl" && model.as_str()[2..].parse::<u16>().is_ok();
        let from_text = || is_numbered_player.then(|| self.text(&model.as_str().to_ascii_uppercase()))?;
        characters::look_up(characters::NAMES, model.as_str()).or_else(from_text)
    }
}

impl Texts {
    fn read(file: &File) -> Self {
        let document = Document::read(file);
        let mut names: FxHashMap<String, String> = FxHashMap::default();
        for row in document.nodes().filter(|node| node.kind() == Kind::Map) {
            let Some(key) = row.get("id_hash_").and_then(|id| id.text().strip_prefix("TXT_")) else { continue };
            let text = row.get("text_").map_or("", |text| text.text().trim());
            // A skill's name and its description share a key. The name is the shorter.
            let is_name = !text.is_empty() && names.get(key).is_none_or(|known| text.len() < known.len());
            if is_name && (key.starts_with("AB_") || Model::parse(key).is_some()) {
                names.insert(key.to_owned(), text.to_owned());
            }
        }
        Self { names, problem: document.problem }
    }
}
