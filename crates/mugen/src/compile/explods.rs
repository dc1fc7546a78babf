//! Finds which explods a character's triggers can see. The rest are never made.

use crate::format::{Character, expression};

/// The triggers that read explods back. Each takes an id first.
const READERS: [&str; 2] = ["numexplod", "explodvar"];

#[derive(Default)]
pub struct ReadExplods {
    ids: Vec<i32>,
    /// An id is computed, and could be any.
    any_id: bool,
    /// `NumExplod` counts all of an actor's.
    counts_all: bool,
}

impl ReadExplods {
    /// It searches the text, as most states are never compiled. A mention that is no trigger only costs time.
    pub fn of(character: &Character) -> Self {
        let mut read = Self::default();
        for text in character.sources.files.iter().map(|source| source.text.as_str()) {
            for x in memchr::memchr2_iter(b'x', b'X', text.as_bytes()) {
                let Some((before, after)) = READERS.iter().find_map(|reader| around(text, x, reader)) else { continue };
                match written_id(after) {
                    Some(id) => read.ids.push(id),
                    None if is_inert(before) => {}
                    None if after.trim_start().starts_with('(') => read.any_id = true,
                    None => read.counts_all = true,
                }
            }
        }
        read
    }

    /// A negative id stands for all. Explods of the game's shared effects, whose length is a guess, count only by id.
    pub fn include(&self, id: i32, shared: bool) -> bool {
        self.any_id || self.counts_all && !shared || self.ids.contains(&id) || id < 0 && !self.ids.is_empty()
    }
}

/// The text on each side of a word, if the word's first x is at this byte.
fn around<'a>(text: &'a str, x: usize, word: &str) -> Option<(&'a str, &'a str)> {
    let start = x.checked_sub(word.find('x')?)?;
    let end = start + word.len();
    text.get(start..end)?.eq_ignore_ascii_case(word).then(|| (&text[..start], &text[end..]))
}

fn written_id(after: &str) -> Option<i32> {
    const LONGEST: usize = 40;
    let inside = after.trim_start_matches([' ', '\t']).strip_prefix('(')?;
    let end = inside.bytes().take(LONGEST).position(|byte| matches!(byte, b')' | b','))?;
    expression::parse(&inside[..end]).ok()?.constant().map(|id| id as i32).filter(|id| *id >= 0)
}

/// Whether what follows is in a CNS comment, or is only shown on the debug clipboard.
fn is_inert(before: &str) -> bool {
    const LONGEST: usize = 400;
    let Some(length) = before.bytes().rev().take(LONGEST).position(|byte| matches!(byte, b'\n' | b'\r')) else {
        return false;
    };
    let line = before[before.len() - length..].trim_start();
    line.starts_with([';', '#']) || line.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("params"))
}
