//! CAction records with nothing around them, as bytes or as hexadecimal text.

use actionscope_model::{File, Result, decode_text};

use super::report;
use crate::{
    application::{Application, Format, Sheet},
    codec::Codec,
    events::{EventList, Layout, Record, Token, Tokens, owner, parse},
    limits,
};

const HEADER_SIZE: usize = 14;

/// Records have no magic, so every byte of a binary file must fit. Hex need only start like one.
pub fn recognises(file: &File, head: &[u8]) -> bool {
    let is_likely = starts_like_a_record(head) || head.iter().any(u8::is_ascii_digit) && from_hex_prefix(head);
    if !is_likely || file.size() > limits::LOOSE_FILE_BYTES {
        return false;
    }
    load(file).is_ok_and(|list| {
        let is_hex = list.runs.is_empty();
        starts_like_a_record(&list.bytes) && (is_hex || list.fault.is_none() && records(&list).all(is_exact))
    })
}

pub fn read(file: &File, narrow: Codec) -> Result<Application> {
    let events = load(file)?;
    let mut application =
        Application::new(file.path(), Format::BareActions, if is_wide(&events) { Codec::WIDE } else { narrow });
    application.sheets.push(Sheet { name: "Actions".into(), events, ..Sheet::default() });
    report(&mut application, 0, None);
    Ok(application)
}

/// Nothing but the strings themselves says how wide the text is.
fn is_wide(list: &EventList) -> bool {
    let expressions = records(list).flat_map(|it| it.parameters()).filter(|parameter| parameter.content.has_tokens());
    let mut strings = expressions.flat_map(|it| Tokens::of(it.data)).filter(|token| token.is_special(Token::STRING));
    strings.all(|token| token.payload.len() % 2 == 0 && token.payload.ends_with(&[0, 0]))
}

fn load(file: &File) -> Result<EventList> {
    let stored = file.read_all()?;
    let (bytes, runs) = from_hex(&stored).map_or_else(|| (stored, vec![(0, 0)]), |bytes| (bytes, Vec::new()));
    Ok(EventList::new(bytes, &[Layout::Bare], runs))
}

fn records(list: &EventList) -> impl Iterator<Item = Record<'_>> {
    list.events.iter().flat_map(|event| list.records(event))
}

fn starts_like_a_record(bytes: &[u8]) -> bool {
    let Some((size, object_type, id, _, _, _, count, default_type)) =
        parse::<(u16, i16, i16, u16, u16, u16, u8, u8)>(bytes)
    else {
        return false;
    };
    let Some(room) = usize::from(size).checked_sub(HEADER_SIZE) else { return false };
    matches!(object_type, owner::PLAYER..=-1 | 2..=9 | 32..1024)
        && (0..1024).contains(&id)
        && (count == 0) == (room == 0)
        && usize::from(count) <= (room / 4).min(16)
        && default_type == 0
}

fn is_exact(record: Record<'_>) -> bool {
    let end = record.parameters().last().map_or(record.offset + HEADER_SIZE, |last| last.range().end);
    starts_like_a_record(record.bytes) && end == record.range().end
}

/// Whether the start of a file could be that of hexadecimal text, in any encoding.
fn from_hex_prefix(head: &[u8]) -> bool {
    let is_mark = |byte: u8| byte == 0 || byte >= 0xBB;
    head.iter().all(|&byte| byte.is_ascii_hexdigit() || b"xX".contains(&byte) || is_gap(byte.into()) || is_mark(byte))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;:-\\{}[]".contains(character)
}

/// Takes the forms that hex editors copy: `0E 00`, `0e00`, `0x0E, 0x00`, `\x0E\x00` and `0E-00`.
fn from_hex(stored: &[u8]) -> Option<Vec<u8>> {
    let text = decode_text(stored);
    let mut bytes = Vec::new();
    for word in text.split(is_gap) {
        let digits = ["0x", "0X", "x"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
        for pair in digits.as_bytes().chunks(2) {
            let byte = pair.iter().try_fold(0, |byte, &digit| Some(byte * 16 + char::from(digit).to_digit(16)?))?;
            bytes.push(byte as u8);
        }
    }
    Some(bytes)
}
