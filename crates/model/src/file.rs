//! A file as a handle with a length and ranged reads, so that only the bytes in use are ever loaded.

use std::{fmt, io, ops::Range, sync::Arc};

use crate::{Diagnostic, Location, Result, into_text, path};

/// The most that one read may load.
pub const MAX_READ_BYTES: u64 = 512 << 20;

/// Where a file's bytes come from: the disk, a browser `File`, an archive entry or memory.
pub trait Source: Send + Sync {
    fn size(&self) -> u64;

    /// Fills `buffer` from `offset`. The caller has checked the range against [`Source::size`].
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl Source for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let rest = usize::try_from(offset).ok().and_then(|start| self.get(start..));
        io::Read::read_exact(&mut rest.unwrap_or_default(), buffer)
    }
}

/// A cheap handle to one file of a drop. Its path identifies it.
#[derive(Clone)]
pub struct File {
    path: Arc<str>,
    source: Arc<dyn Source>,
}

impl File {
    pub fn new(path: &str, source: impl Source + 'static) -> Self {
        Self { path: path::normalize(path).into(), source: Arc::new(source) }
    }

    pub fn path(&self) -> &Arc<str> {
        &self.path
    }

    pub fn name(&self) -> &str {
        path::name(&self.path)
    }

    pub fn folder(&self) -> &str {
        path::folder(&self.path)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        path::has_extension(&self.path, extension)
    }

    pub fn size(&self) -> u64 {
        self.source.size()
    }

    /// Reads exactly `range`, which is checked before anything is allocated.
    pub fn read(&self, range: Range<u64>) -> Result<Vec<u8>> {
        let fail = |code, message| Diagnostic::error(code, message).at(Location::bytes(&self.path, range.clone()));
        if range.start > range.end || range.end > self.size() {
            let message = format!("the file ends at byte {}, before byte {}", self.size(), range.end.max(range.start));
            return Err(fail("file-cut", message).into());
        }
        let length = range.end - range.start;
        if length > MAX_READ_BYTES {
            let message = format!("{length} bytes at once is past the limit of {} MB", MAX_READ_BYTES >> 20);
            return Err(fail("file-too-large", message).into());
        }
        let mut buffer = vec![0; length as usize];
        self.source.read_at(range.start, &mut buffer).map_err(|error| fail("file-unreadable", error.to_string()))?;
        Ok(buffer)
    }

    /// The first `length` bytes, or all of a shorter file.
    pub fn read_head(&self, length: u64) -> Result<Vec<u8>> {
        self.read(0..length.min(self.size()))
    }

    pub fn read_all(&self) -> Result<Vec<u8>> {
        self.read(0..self.size())
    }

    pub fn read_text(&self) -> Result<String> {
        self.read_all().map(into_text)
    }

    /// A stream for libraries that want one. Each read goes to the source, so wrap it in a buffer.
    pub fn reader(&self) -> FileReader {
        FileReader { file: self.clone(), position: 0 }
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "File({:?}, {} bytes)", self.path, self.size())
    }
}

/// [`io::Read`] and [`io::Seek`] over a [`File`].
#[derive(Clone, Debug)]
pub struct FileReader {
    file: File,
    position: u64,
}

impl io::Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.size().saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if length > 0 {
            self.file.source.read_at(self.position, &mut buffer[..length])?;
        }
        self.position += length as u64;
        Ok(length)
    }
}

impl io::Seek for FileReader {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        let position = match to {
            io::SeekFrom::Start(offset) => Some(offset),
            io::SeekFrom::End(offset) => self.file.size().checked_add_signed(offset),
            io::SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_past_the_end_names_the_file_and_allocates_nothing() {
        let error = File::new("a.sff", vec![1, 2, 3]).read(2..u64::MAX).unwrap_err();
        assert!(error.to_string().starts_with("a.sff, byte 2: the file ends at byte 3"), "{error}");
    }
}
