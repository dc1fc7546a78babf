//! Fitting text without knowing the reader's font.

use std::borrow::Cow;

pub(crate) const BODY: f32 = 12.0;
pub(crate) const SMALL: f32 = 11.0;
pub(crate) const TINY: f32 = 10.0;

/// Shows the characters that could move a terminal's cursor, reorder a line or break XML as escapes, such as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => safe.push_str("    "),
            _ if is_unsafe(character) => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe.into()
}

/// In ems, and slightly generous for the usual system fonts.
fn advance(character: char) -> f32 {
    match character {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' | '!' => 0.28,
        'f' | 't' | 'r' | 'I' | '(' | ')' | '[' | ']' | '-' | '/' => 0.39,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 0.92,
        'A'..='Z' => 0.68,
        '\u{2190}'.. => 1.0,
        _ => 0.59,
    }
}

pub(crate) fn width(text: &str, size: f32) -> f32 {
    (printable(text).chars().map(advance).sum::<f32>() * size).ceil()
}

/// The text, shortened with an ellipsis if need be. It is empty when too little would be left to read.
pub(crate) fn fit(text: &str, size: f32, room: f32) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let mut left = room / size - advance('…');
    let fits = |character: &char| {
        left -= advance(*character);
        left >= 0.0
    };
    let kept: String = printable(text).chars().take_while(fits).collect();
    if kept.chars().count() < 3 { String::new() } else { format!("{}…", kept.trim_end()) }
}

/// Breaks at spaces. The last line allowed takes the rest, shortened.
pub(crate) fn wrap(text: &str, size: f32, room: f32, max_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let full = lines.len() >= max_lines;
        match lines.last_mut() {
            Some(line) if full || width(line, size) + width(word, size) + advance(' ') * size <= room => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| fit(line, size, room)).collect()
}
