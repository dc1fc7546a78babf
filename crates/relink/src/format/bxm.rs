//! Platinum's binary XML: a table of elements, a table of name and value pairs, and a pool of strings.

use std::io::Cursor;

use actionscope_model::decode_text;
use binrw::BinRead;

use super::{
    Kind,
    builder::{Builder, Fault, Span},
};

const HEADER_BYTES: usize = 16;
const ELEMENT_BYTES: usize = 8;
const PAIR_BYTES: usize = 4;
const ABSENT: u16 = 0xFFFF;
/// Elements share pairs and pairs share strings, so a small file can stand for far more text than it holds.
const MAX_EXPANDED_BYTES: usize = 32 << 20;

#[derive(BinRead)]
#[br(big)]
struct Header {
    #[br(pad_before = 8)]
    elements: u16,
    pairs: u16,
    pool_bytes: u32,
}

#[derive(BinRead)]
#[br(big)]
struct Element {
    children: u16,
    first_child: u16,
    attributes: u16,
    first_pair: u16,
}

#[derive(BinRead)]
#[br(big)]
struct Pair {
    name: u16,
    value: u16,
}

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Fault> {
    let header = Header::read(&mut Cursor::new(bytes)).map_err(|_| Fault::cut(bytes.len(), "the BXM header"))?;
    let pairs_start = HEADER_BYTES + usize::from(header.elements) * ELEMENT_BYTES;
    let pool_start = pairs_start + usize::from(header.pairs) * PAIR_BYTES;
    let pool = bytes.get(pool_start..).ok_or_else(|| Fault::cut(bytes.len(), "the BXM tables"))?;
    let pool = pool.get(..header.pool_bytes as usize).unwrap_or(pool);
    let is_cut = pool.len() < header.pool_bytes as usize;
    let strings = strings(pool, builder);
    let mut reader = Reader { bytes, header, pairs_start, pool_start, is_cut, strings, expanded: 0, builder };
    reader.element(0, 8)?;
    if is_cut { Err(Fault::cut(bytes.len(), "the BXM strings")) } else { Ok(()) }
}

/// The offsets of each complete string in the pool, with its text.
fn strings(pool: &[u8], builder: &mut Builder) -> Vec<(Span, Span)> {
    // The pool is decoded whole, as one short string says too little about its encoding.
    let text = decode_text(pool);
    let complete = pool.split_inclusive(|&byte| byte == 0).filter(|raw| raw.ends_with(&[0]));
    let mut end = 0;
    let placed = complete.zip(text.split('\0')).map(|(raw, text)| {
        end += raw.len();
        (Span::new(end - raw.len(), end), builder.keep(text))
    });
    placed.collect()
}

struct Reader<'a, 'b> {
    bytes: &'a [u8],
    header: Header,
    pairs_start: usize,
    pool_start: usize,
    is_cut: bool,
    strings: Vec<(Span, Span)>,
    expanded: usize,
    builder: &'a mut Builder<'b>,
}

impl Reader<'_, '_> {
    /// `from` is the place that refers to it.
    fn element(&mut self, index: usize, from: usize) -> Result<(), Fault> {
        let at = HEADER_BYTES + index * ELEMENT_BYTES;
        let element = Element::read(&mut Cursor::new(self.bytes.get(at..self.pairs_start).unwrap_or_default()))
            .map_err(|_| Fault::damaged(from, format!("no element {index} among {}", self.header.elements)))?;
        let first_pair = usize::from(element.first_pair);
        let (name, text, _) = self.pair(first_pair, at)?;
        self.builder.open(Kind::Element, name, at)?;
        if let Some(record) = self.builder.current() {
            record.value = text;
        }
        for pair in first_pair + 1..=first_pair + usize::from(element.attributes) {
            let pushed = self
                .pair(pair, at)
                .and_then(|(name, value, place)| self.builder.push(Kind::Scalar, name, value, place));
            pushed.inspect_err(|_| self.builder.discard())?;
        }
        for child in 0..usize::from(element.children) {
            self.element(usize::from(element.first_child) + child, at)?;
        }
        self.builder.close(at + ELEMENT_BYTES);
        Ok(())
    }

    /// Its name, its value, and where the value's bytes are.
    fn pair(&mut self, index: usize, from: usize) -> Result<(Span, Span, Span), Fault> {
        let at = self.pairs_start + index * PAIR_BYTES;
        let pair = Pair::read(&mut Cursor::new(self.bytes.get(at..self.pool_start).unwrap_or_default()))
            .map_err(|_| Fault::damaged(from, format!("no pair {index} among {}", self.header.pairs)))?;
        let ((name, _), (value, place)) = (self.string(pair.name, at)?, self.string(pair.value, at)?);
        self.expanded += 32 + name.range().len() + value.range().len();
        if self.expanded > MAX_EXPANDED_BYTES {
            let message = format!("a tree of more than {} MB is past the limit", MAX_EXPANDED_BYTES >> 20);
            return Err(Fault::limit(from, message));
        }
        Ok((name, value, place))
    }

    /// Its text and its place in the file.
    fn string(&self, offset: u16, from: usize) -> Result<(Span, Span), Fault> {
        if offset == ABSENT {
            return Ok((Span::default(), Span::new(from, from + PAIR_BYTES)));
        }
        let start = u32::from(offset);
        match self.strings.get(self.strings.partition_point(|(raw, _)| raw.end <= start)) {
            Some((raw, text)) => Ok((
                Span { start: text.end.min(text.start + start - raw.start), end: text.end },
                Span::new(self.pool_start + start as usize, self.pool_start + raw.end as usize),
            )),
            None if self.is_cut => Err(Fault::cut(self.bytes.len(), "the BXM strings")),
            None => Err(Fault::damaged(from, format!("no string at offset {offset} of the pool"))),
        }
    }
}
