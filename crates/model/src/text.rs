//! The one place where bytes become text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is far slower than the decoder, and has made up its mind long before this many bytes.
const SAMPLE_BYTES: usize = 4096;

/// Decodes text in whichever encoding it was saved. A byte order mark decides, and is dropped.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    Encoding::for_bom(bytes).map_or_else(|| guess_encoding(bytes), |(encoding, _)| encoding).decode(bytes).0
}

/// [`decode_text`], with no copy of bytes that are already the text.
pub(crate) fn into_text(mut bytes: Vec<u8>) -> String {
    let length = match decode_text(&bytes) {
        Cow::Borrowed(text) => text.len(),
        Cow::Owned(text) => return text,
    };
    bytes.drain(..bytes.len() - length);
    String::from_utf8(bytes).unwrap_or_default()
}

/// The encoding of lines that have no byte order mark, for formats whose text comes in many short pieces.
pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, but on a hosted page it is a large download.
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut sampled = 0;
    for line in lines_beyond_ascii(bytes) {
        let sample = &line[..line.len().min(SAMPLE_BYTES)];
        detector.feed(sample, false);
        sampled += sample.len();
        if sampled >= SAMPLE_BYTES {
            break;
        }
    }
    detector.guess(None, Utf8Detection::Allow)
}

/// ASCII says nothing about the encoding, so each line starts just before its first other byte.
fn lines_beyond_ascii(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    const CONTEXT_BYTES: usize = 8;
    std::iter::from_fn(move || {
        let first = Some(Encoding::ascii_valid_up_to(rest)).filter(|&first| first < rest.len())?;
        let length = rest[first..].iter().position(|&byte| matches!(byte, b'\n' | b'\r'));
        let (line, after) = rest.split_at(length.map_or(rest.len(), |length| first + length + 1));
        rest = after;
        Some(&line[first.saturating_sub(CONTEXT_BYTES)..])
    })
}

/// Splits at LF, CRLF or a lone CR. Line numbers everywhere count these lines, from 1.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "[Statedef 200]\n; 立ち弱パンチの表示です\n";
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode_text(text.as_bytes()), text);
        assert_eq!(decode_text(format!("\u{feff}{text}").as_bytes()), text);
        assert_eq!(decode_text(&utf16), text);
        assert_eq!(decode_text(&encoding_rs::SHIFT_JIS.encode(text).0), text);
    }

    #[test]
    fn every_line_end_splits() {
        assert_eq!(lines("a\r\nb\rc\n\nd\r").collect::<Vec<_>>(), ["a", "b", "c", "", "d"]);
    }
}
