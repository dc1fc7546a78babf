//! Collects the nodes of a document as its reader meets them.

use super::Kind;

/// Real files nest about eight deep.
const MAX_DEPTH: usize = 64;
/// The game's text file, the largest that is read, has about a tenth of this.
const MAX_NODES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub kind: Kind,
    pub key: Span,
    pub value: Span,
    /// Where it is in the file.
    pub place: Span,
    /// The index after its last descendant.
    pub after: u32,
}

/// Why reading stopped.
pub(super) struct Fault {
    pub code: &'static str,
    pub at: usize,
    pub message: String,
}

impl Fault {
    pub fn damaged(at: usize, message: impl Into<String>) -> Self {
        Self { code: "file-damaged", at, message: message.into() }
    }

    pub fn cut(at: usize, inside: &str) -> Self {
        Self { code: "file-cut", at, message: format!("the file ends inside {inside}") }
    }

    pub fn limit(at: usize, message: String) -> Self {
        Self { code: "file-too-large", at, message }
    }
}

pub(super) struct Builder<'a> {
    input: &'a [u8],
    /// Text that is not in the input as it stands. Its spans go on from the input's end.
    added: Vec<u8>,
    records: Vec<Record>,
    open: Vec<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        let records = Vec::with_capacity((input.len() / 16).min(MAX_NODES));
        Self { input, added: Vec::new(), records, open: Vec::new() }
    }

    /// Where `text` starts, if it is a slice of the input.
    pub fn offset_of(&self, text: &str) -> Option<usize> {
        self.input.subslice_range(text.as_bytes()).map(|range| range.start)
    }

    /// Borrows `text` from the input where it can, and copies it otherwise.
    pub fn keep(&mut self, text: &str) -> Span {
        let start = self.offset_of(text).unwrap_or_else(|| {
            self.added.extend_from_slice(text.as_bytes());
            self.input.len() + self.added.len() - text.len()
        });
        Span::new(start, start + text.len())
    }

    #[inline]
    pub fn push(&mut self, kind: Kind, key: Span, value: Span, place: Span) -> Result<(), Fault> {
        if self.records.len() >= MAX_NODES {
            return Err(Fault::limit(place.start as usize, format!("more than {MAX_NODES} values is past the limit")));
        }
        self.records.push(Record { kind, key, value, place, after: self.records.len() as u32 + 1 });
        Ok(())
    }

    pub fn open(&mut self, kind: Kind, key: Span, at: usize) -> Result<(), Fault> {
        if self.open.len() >= MAX_DEPTH {
            return Err(Fault::limit(at, format!("nesting deeper than {MAX_DEPTH} levels is past the limit")));
        }
        self.push(kind, key, Span::default(), Span::new(at, at))?;
        self.open.push(self.records.len() - 1);
        Ok(())
    }

    /// The innermost open node.
    pub fn current(&mut self) -> Option<&mut Record> {
        self.records.get_mut(*self.open.last()?)
    }

    pub fn close(&mut self, end: usize) {
        let after = self.records.len() as u32;
        if let Some(record) = self.current() {
            record.after = after;
            record.place.end = record.place.start.max(end as u32);
        }
        self.open.pop();
    }

    /// Forgets the innermost open node and all that it holds.
    pub fn discard(&mut self) {
        if let Some(index) = self.open.pop() {
            self.records.truncate(index);
        }
    }

    /// Closes whatever a fault left open.
    pub fn finish(mut self) -> (Vec<Record>, Vec<u8>) {
        while !self.open.is_empty() {
            self.close(self.input.len());
        }
        (self.records, self.added)
    }
}
