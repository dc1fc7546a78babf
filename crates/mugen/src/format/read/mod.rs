//! The parsers of the text formats. Each gives what it understood, and remarks on what it skipped.

pub(super) mod air;
pub(super) mod cmd;
pub(super) mod cns;
pub(super) mod ini;
pub(super) mod zss;

use std::sync::Arc;

use actionscope_model::{Diagnostic, Location, Result};
use memchr::{memchr2, memchr3};

use super::{Constants, STATE_PLUS_ONE, Sources, Span, expression::number_length};

/// Past this many remarks, a file is not what it was taken for, and more would not help.
const MAX_REMARKS: usize = 20_000;

/// One file being read.
pub(super) struct Reader<'a> {
    pub text: &'a str,
    file: u32,
    path: &'a Arc<str>,
    remarks: &'a mut Vec<Diagnostic>,
}

/// A line without its comment and outer blanks.
#[derive(Clone, Copy)]
pub(super) struct CodeLine<'a> {
    pub number: u32,
    pub code: &'a str,
    /// With its comment.
    pub whole: &'a str,
}

impl<'a> CodeLine<'a> {
    /// What stands between the brackets, if the line is a whole header.
    pub fn header(&self) -> Option<&'a str> {
        let inside = self.code.strip_prefix('[')?;
        // In a damaged Shift-JIS label the bracket can become half of a character. The engine reads bytes, and sees it.
        let is_swallowed = || !inside.contains(']') && inside.ends_with(|last: char| !last.is_ascii());
        inside.strip_suffix(']').or_else(|| is_swallowed().then_some(inside))
    }
}

/// The lines that are not blank or only a comment, numbered as [`actionscope_model::lines`] counts them.
///
/// Loading spends most of its time here, so one search finds both the comment and the line's end.
pub(super) fn code_lines(text: &str) -> impl Iterator<Item = CodeLine<'_>> {
    let (mut rest, mut next_number) = (text, 1);
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let bytes = rest.as_bytes();
            let code_end = memchr3(b'\n', b'\r', b';', bytes).unwrap_or(bytes.len());
            let end = match bytes.get(code_end) {
                Some(b';') => memchr2(b'\n', b'\r', &bytes[code_end..]).map_or(bytes.len(), |length| code_end + length),
                _ => code_end,
            };
            let returns = bytes[end..].iter().take_while(|&&byte| byte == b'\r').count();
            let has_feed = bytes.get(end + returns) == Some(&b'\n');
            let line = CodeLine { number: next_number, code: trim(&rest[..code_end]), whole: &rest[..end] };
            next_number += if has_feed { 1 } else { returns as u32 };
            rest = &rest[end + returns + usize::from(has_feed)..];
            if !line.code.is_empty() {
                return Some(line);
            }
        }
        None
    })
}

/// Splits around the first of an ASCII character. Lines are short, and for those this beats `split_once`.
pub(super) fn split_at_byte(text: &str, separator: u8) -> Option<(&str, &str)> {
    let index = text.bytes().position(|byte| byte == separator)?;
    Some((&text[..index], &text[index + 1..]))
}

/// `str::trim`, which also knows full-width spaces, with a quick path for ASCII.
#[inline]
pub(super) fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    let is_ascii = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii);
    if is_ascii(text.as_bytes().first()) && is_ascii(text.as_bytes().last()) { text } else { text.trim() }
}

impl<'a> Reader<'a> {
    pub fn new(sources: &'a Sources, file: u32, remarks: &'a mut Vec<Diagnostic>) -> Self {
        let source = &sources.files[file as usize];
        Self { text: &source.text, file, path: source.file.path(), remarks }
    }

    /// `part` is a slice of this file's text.
    pub fn span(&self, line: u32, part: &str) -> Span {
        let start = self.offset(part) as u32;
        Span { file: self.file, line, start, end: start + part.len() as u32 }
    }

    pub fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()).min(self.text.len())
    }

    pub fn remark(&mut self, line: u32, remark: Diagnostic) {
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(remark.at(Location::line(self.path, line)));
        }
    }
}

/// The rest of the text, if it starts with this word in any letter case.
#[inline]
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

/// The whole number that the text starts with, or 0, as the engine reads one.
pub fn leading_integer(text: &str) -> i32 {
    split_integer(text).0
}

/// With the text after its digits.
#[inline(always)]
fn split_integer(text: &str) -> (i32, &str) {
    let (sign, digits) = split_sign(text);
    let (mut size, mut length) = (0, 0);
    while let Some(digit @ b'0'..=b'9') = digits.as_bytes().get(length) {
        (size, length) = ((size * 10 + i64::from(digit - b'0')).min(i32::MAX.into()), length + 1);
    }
    (sign * size as i32, &digits[length..])
}

/// The whole numbers that the first comma-separated fields start with, and the fields after them.
pub(super) fn leading_integers<const N: usize>(text: &str) -> Option<([i32; N], &str)> {
    let (mut numbers, mut rest) = ([0; N], Some(text));
    for number in &mut numbers {
        let after;
        (*number, after) = split_integer(rest?);
        rest = split_at_byte(after, b',').map(|(_, rest)| rest);
    }
    Some((numbers, rest.unwrap_or_default()))
}

/// The number that the text starts with.
pub fn leading_number(text: &str) -> Option<f64> {
    let (sign, digits) = split_sign(text);
    digits[..number_length(digits.as_bytes())].parse::<f64>().ok().map(|number| number * f64::from(sign))
}

#[inline(always)]
fn split_sign(text: &str) -> (i32, &str) {
    let text = text.trim_ascii_start();
    let text = if text.as_bytes().first().is_none_or(u8::is_ascii) { text } else { text.trim_start() };
    match text.as_bytes().first() {
        Some(b'-') => (-1, &text[1..]),
        Some(b'+') => (1, &text[1..]),
        _ => (1, text),
    }
}

/// Shortens the author's text for a message.
pub fn quoted(text: &str) -> String {
    const LENGTH: usize = 60;
    let shown: String =
        text.chars().take(LENGTH).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("`{shown}{}`", if text.chars().nth(LENGTH).is_some() { "…" } else { "" })
}

/// Reads what follows `Statedef`: a number, `+1` or `const(name)`. The second part is the text after it.
fn state_number<'a>(text: &'a str, constants: &Constants) -> Result<(i32, &'a str)> {
    let text = text.trim_start();
    if let Some((name, rest)) = strip_word(text, "const").and_then(|rest| rest.split_once(')')) {
        let name = name.trim_start().trim_start_matches('(').trim();
        let number = constants.get(&format!("constants.{}", name.to_lowercase()), 0).ok_or_else(|| {
            Diagnostic::error("unknown-constant", format!("this state is skipped, as {} has no value", quoted(name)))
                .with_fix("Define it under [Constants], or add the game's data folder.")
        })?;
        return Ok((number as i32, rest));
    }
    let rest = split_sign(text).1.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = leading_integer(text);
    Ok((if number == 1 && text.starts_with('+') { STATE_PLUS_ONE } else { number }, rest))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn code_lines_are_numbered_as_everywhere_else(text in "[a; \r\n\u{3000}]{0,40}") {
            let plain = actionscope_model::lines(&text).zip(1..).map(|(line, number)| (number, line.split(';').next().unwrap().trim()));
            let expected: Vec<_> = plain.filter(|(_, code)| !code.is_empty()).collect();
            prop_assert_eq!(code_lines(&text).map(|line| (line.number, line.code)).collect::<Vec<_>>(), expected);
        }
    }
}
