//! Plain sections of `key = value`, as in a DEF.

use super::{Reader, code_lines, leading_number, split_at_byte, strip_word, trim};
use crate::format::{Constant, Constants};

pub struct Section<'a> {
    /// The header's first word, in lower case.
    pub name: String,
    pub line: u32,
    pub header: &'a str,
    pub entries: Vec<Entry<'a>>,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub line: u32,
}

impl<'a> Section<'a> {
    /// The first of a repeated key counts.
    pub fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key)).copied()
    }

    pub fn value(&self, key: &str) -> Option<&'a str> {
        self.get(key).map(|entry| entry.value).filter(|value| !value.is_empty())
    }
}

/// The sections that have one of these names.
pub fn sections<'a>(text: &'a str, names: &[&str]) -> Vec<Section<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    let mut wanted = false;
    // Constants and commands mostly come before a great deal of states, which need not be read twice.
    let starts_wanted =
        |&bracket: &usize| names.iter().any(|name| strip_word(text[bracket + 1..].trim_start(), name).is_some());
    let Some(last_header) = memchr::memrchr_iter(b'[', text.as_bytes()).find(starts_wanted) else { return sections };
    for line in code_lines(text) {
        if !wanted && line.code.as_ptr() > text[last_header..].as_ptr() {
            break;
        }
        if line.code.starts_with('[') {
            let name = line.header().and_then(|header| header.split_whitespace().next()).unwrap_or_default();
            wanted = names.iter().any(|known| known.eq_ignore_ascii_case(name));
            if wanted {
                let name = name.to_ascii_lowercase();
                sections.push(Section { name, line: line.number, header: line.code, entries: Vec::new() });
            }
        } else if wanted
            && let Some(section) = sections.last_mut()
            && let Some((key, value)) = split_at_byte(line.code, b'=')
            && let Some(key) = key.split_whitespace().next()
        {
            section.entries.push(Entry { key, value: trim(value), line: line.number });
        }
    }
    sections
}

/// A value without its quotes, if it has them.
pub fn unquoted(value: &str) -> &str {
    value.strip_prefix('"').map_or(value, |rest| rest.rsplit_once('"').map_or(rest, |(inner, _)| inner))
}

/// Adds a file's constants. Those already there stay, and only the first section of each name counts.
pub fn read_constants(reader: &Reader, constants: &mut Constants) {
    let mut seen = Vec::new();
    for section in sections(reader.text, &["data", "size", "velocity", "movement", "constants", "map"]) {
        if seen.contains(&section.name) {
            continue;
        }
        for entry in &section.entries {
            constants.entries.entry(format!("{}.{}", section.name, entry.key.to_lowercase())).or_insert_with(|| {
                let values = entry.value.split(',').map(leading_number).collect();
                Constant { at: reader.span(entry.line, entry.value), values }
            });
        }
        seen.push(section.name);
    }
}
