//! The text or bytes around a place.

use actionscope_model::{Excerpt, File, Location, lines};

const LINES_EACH_SIDE: u32 = 12;
const MAX_LINE_CHARS: usize = 1000;
const MAX_BYTES: u64 = 256;

pub(crate) fn around(file: &File, location: &Location) -> Option<Excerpt> {
    match (location.line, location.bytes) {
        (Some(line), _) => text_around(file, line),
        (None, Some((start, end))) => bytes_from(file, start, end),
        (None, None) => None,
    }
}

fn text_around(file: &File, line: u32) -> Option<Excerpt> {
    let text = file.read_text().ok()?;
    let first_line = line.saturating_sub(LINES_EACH_SIDE).max(1);
    let count = line.saturating_add(LINES_EACH_SIDE) - first_line + 1;
    let shown = lines(&text).skip(first_line as usize - 1).take(count as usize);
    let lines: Vec<String> = shown.map(|line| shortened(line, MAX_LINE_CHARS)).collect();
    (!lines.is_empty()).then_some(Excerpt::Text { first_line, lines })
}

/// It starts at the place itself, because a field's bytes are counted from the excerpt's first.
fn bytes_from(file: &File, start: u64, end: u64) -> Option<Excerpt> {
    let length = if end > start { (end - start).min(MAX_BYTES) } else { MAX_BYTES };
    let bytes = file.read(start..start.saturating_add(length).min(file.size())).ok()?;
    (!bytes.is_empty()).then_some(Excerpt::Bytes { offset: start, bytes, caption: String::new() })
}

pub(crate) fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
