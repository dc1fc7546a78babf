//! A position in a file. It loads a small window at a time, so whatever is skipped is never read.

use std::{ops::Range, sync::Arc};

use actionscope_model::{Diagnostic, Error, File, Location, Result};
use binrw::BinRead;

use crate::{codec::Codec, events::parse, limits};

const WINDOW_BYTES: u64 = 32 << 10;

pub struct Input {
    path: Arc<str>,
    /// `None` when the window holds everything.
    file: Option<File>,
    /// Whether positions are offsets in the dropped file, and not in something unpacked from it.
    is_plain: bool,
    window: Vec<u8>,
    window_start: u64,
    read_ahead: u64,
    pub position: u64,
    pub end: u64,
    /// What is being read, for messages.
    pub part: &'static str,
}

impl Input {
    pub fn plain(file: &File) -> Self {
        Self { is_plain: true, ..Self::unpacked(file) }
    }

    pub fn unpacked(file: &File) -> Self {
        Self { file: Some(file.clone()), end: file.size(), ..Self::memory(file.path(), Vec::new(), None) }
    }

    /// `offset` is where the bytes lie in the file, if they lie there as they are.
    pub fn memory(path: &Arc<str>, window: Vec<u8>, offset: Option<u64>) -> Self {
        let (position, is_plain) = (offset.unwrap_or(0), offset.is_some());
        let end = position + window.len() as u64;
        let part = "the header";
        let (path, window_start, read_ahead) = (path.clone(), position, WINDOW_BYTES);
        Self { path, file: None, is_plain, window, window_start, read_ahead, position, end, part }
    }

    pub fn path(&self) -> &Arc<str> {
        &self.path
    }

    pub fn remaining(&self) -> u64 {
        self.end.saturating_sub(self.position)
    }

    pub fn file_offset(&self) -> Option<u64> {
        self.is_plain.then_some(self.position)
    }

    pub fn location(&self) -> Location {
        self.file_offset().map_or_else(|| Location::file(&self.path), |at| Location::bytes(&self.path, at..at + 1))
    }

    pub fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        self.fail("fusion-damaged", format!("{} could not be read: {cause}", self.part))
    }

    pub fn too_large(&self, size: u64, limit: u64, unit: &str) -> Error {
        self.fail("fusion-too-large", format!("{} would take {size} {unit}, past the limit of {limit}", self.part))
    }

    pub fn fail(&self, code: &'static str, message: String) -> Error {
        Diagnostic::error(code, message).at(self.location()).into()
    }

    pub fn skip(&mut self, length: u64) -> Result<()> {
        if length > self.remaining() {
            let cause = format!("it needs {length} bytes where {} are left", self.remaining());
            return Err(self.damaged(format_args!("{cause}, so the file is cut or damaged")));
        }
        self.position += length;
        Ok(())
    }

    pub fn take(&mut self, length: u64) -> Result<&[u8]> {
        self.skip(length)?;
        let range = self.position - length..self.position;
        let window_end = self.window_start + self.window.len() as u64;
        if range.start < self.window_start || range.end > window_end {
            let Some(file) = &self.file else { return Err(self.damaged("it lies outside its chunk")) };
            // Keeping the overlap means that a stream being inflated is never asked to go back.
            let overlaps = (self.window_start..window_end).contains(&range.start);
            let kept = if overlaps { &self.window[(range.start - self.window_start) as usize..] } else { &[] };
            let end = range.end.max(range.start + self.read_ahead).min(self.end);
            let from = range.start + kept.len() as u64;
            let fresh = match file.read(from..end) {
                Ok(fresh) => fresh,
                // What is left of a cut stream can end before the window does.
                Err(_) if end > range.end => {
                    self.read_ahead = 0;
                    file.read(from..range.end)?
                }
                Err(error) => return Err(error),
            };
            self.window = if kept.is_empty() { fresh } else { [kept, &fresh].concat() };
            self.window_start = range.start;
        }
        Ok(&self.window[(range.start - self.window_start) as usize..][..length as usize])
    }

    /// Like [`Input::take`], for a length that the file states.
    pub fn take_at_most(&mut self, length: u64, limit: u64) -> Result<&[u8]> {
        if length > limit && length <= self.remaining() {
            return Err(self.too_large(length, limit, "bytes"));
        }
        self.take(length)
    }

    /// Reads a record that takes `size` bytes in the file.
    pub fn record<T: for<'a> BinRead<Args<'a> = ()>>(&mut self, size: u64) -> Result<T> {
        let record = parse(self.take(size)?);
        record.ok_or_else(|| self.damaged("a record is malformed"))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.record(1)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.record(2)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.record(4)
    }

    pub fn tag(&mut self) -> Result<[u8; 4]> {
        self.record(4)
    }

    /// The rest of a chunk, as one name.
    pub fn name(&mut self, codec: Codec) -> Result<String> {
        Ok(limits::clip_name(codec.terminated(self.take(self.remaining())?)))
    }

    pub fn expect(&mut self, tag: &[u8; 4]) -> Result<()> {
        if self.tag()? == *tag {
            return Ok(());
        }
        self.position -= 4;
        Err(self.damaged(format_args!("its mark `{}` is missing", tag.escape_ascii())))
    }

    /// Reads the length of a list whose entries take at least a byte each.
    pub fn count(&mut self) -> Result<u32> {
        match self.u32()? {
            count if u64::from(count) > self.remaining() => {
                Err(self.damaged(format_args!("it claims {count} entries in {} bytes", self.remaining())))
            }
            count if count > limits::LIST_ENTRIES => {
                Err(self.too_large(count.into(), limits::LIST_ENTRIES.into(), "entries"))
            }
            count => Ok(count),
        }
    }

    /// Steps over a count and that many entries of one size.
    pub fn skip_array(&mut self, entry_size: u64) -> Result<()> {
        let count = self.u32()?;
        self.skip(u64::from(count) * entry_size)
    }

    /// Steps over a size and that many bytes, and says which they were.
    pub fn sized(&mut self) -> Result<Range<u64>> {
        let start = self.position + 4;
        self.skip_array(1)?;
        Ok(start..self.position)
    }
}
