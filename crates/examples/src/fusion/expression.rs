//! Expressions, which are stored token by token as they are written.

use super::{
    bytes::Bytes,
    events::Events,
    source::lookup,
    vocabulary::{FUNCTIONS, OPERATORS, PROPERTIES},
};

impl Events<'_> {
    pub fn expression(&mut self, comparison: i32, mut text: &str) -> &mut Bytes {
        self.out.short(comparison);
        while !text.is_empty() {
            let (word, rest) = text.split_at(token_length(text));
            let start = self.out.data.len();
            self.token(word);
            let size = (self.out.data.len() - start) as u16;
            self.out.patch(start + 4, &size.to_le_bytes());
            text = rest.trim_start();
        }
        self.out.long(0)
    }

    fn token(&mut self, word: &str) {
        let (root, out) = (self.game.root, &mut self.out);
        if let Some(text) = word.strip_prefix('"') {
            out.shorts(&[-1, 3, 0]).terminated(text.trim_end_matches('"'));
        } else if let Ok(integer) = word.parse() {
            out.shorts(&[-1, 0, 0]).long(integer);
        } else if let Ok(float) = word.parse::<f64>() {
            let fixed = (float * (1_u64 << 32) as f64) as i64;
            let stored = if self.game.has_fixed_point { fixed.to_le_bytes() } else { float.to_le_bytes() };
            out.shorts(&[-1, 23, 0]).raw(&stored).raw(&(float as f32).to_le_bytes());
        } else if let Some(&(_, object_type, number)) = FUNCTIONS.iter().find(|(name, ..)| *name == word) {
            out.shorts(&[object_type, number, 0]);
        } else if let Some(index) = root.position("value", word) {
            out.shorts(&[-1, 24, 0, 0, 0, index]);
        } else if let Some(index) = root.position("string", word) {
            out.shorts(&[-1, 50, 0, 0, 0, index]);
        } else if let Some((name, property)) = word.trim_end_matches('(').split_once('.') {
            self.object_token(name, property);
        } else {
            out.shorts(&[0, lookup(&OPERATORS, word), 0]);
        }
    }

    fn object_token(&mut self, name: &str, property: &str) {
        let object = self.game.object(name);
        let value = object.node.position("value", property);
        let number = if value.is_some() { 16 } else { lookup(&PROPERTIES, property) };
        let object_info = self.object_info(object);
        self.out.shorts(&[object.object_type, number, 0, object_info, 0]).shorts(value.as_slice());
    }
}

/// A string, a word with the bracket that it opens, or one sign.
fn token_length(text: &str) -> usize {
    if let Some(rest) = text.strip_prefix('"') {
        return rest.find('"').map_or(text.len(), |end| end + 2);
    }
    let word = text.find(|it: char| !(it.is_alphanumeric() || ".$".contains(it))).unwrap_or(text.len());
    (word + usize::from(text[word..].starts_with('('))).max(1)
}
