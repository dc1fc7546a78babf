//! ZIP archives.

use std::{
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::Mutex,
};

use actionscope_model::{File, FileReader, MAX_READ_BYTES};
use zip::{
    CompressionMethod, ZipArchive,
    read::{ZipFileEntry, read_zipfile_from_stream},
    result::ZipError,
};

use super::{
    MAX_ENTRIES, Refusal, buffered,
    cache::locked,
    entry::{Entry, Listing, Pass, Unpacker},
};

const METHODS: [CompressionMethod; 3] =
    [CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::DEFLATE64];

pub(super) fn list(file: &File) -> Result<Listing, Refusal> {
    let archive = match ZipArchive::new(buffered(file)) {
        Ok(archive) => archive,
        Err(error) => return salvage(file, &error.into()),
    };
    let entries = (0..archive.len()).map(|index| Ok(entry(index, &archive.by_index_data(index)?)));
    let entries = entries.collect::<Result<_, Refusal>>()?;
    Ok(Listing { entries, unpacker: Box::new(Whole(Mutex::new(archive))), is_salvaged: false })
}

fn entry(index: usize, entry: &ZipFileEntry<'_>) -> Entry {
    let refusal = if entry.encrypted() {
        Some(Refusal::Encrypted)
    } else {
        (!METHODS.contains(&entry.compression()))
            .then(|| Refusal::Unsupported("a ZIP method other than Deflate".into()))
    };
    // `is_dir` takes a backslash for a separator, though it can be the second byte of a Shift-JIS character.
    let is_folder = entry.is_dir() && entry.size() == 0;
    let is_file = !is_folder && !entry.is_symlink();
    Entry {
        name: entry.name_raw().into(),
        size: entry.size(),
        is_file,
        block: index,
        refusal: refusal.filter(|_| is_file),
    }
}

struct Whole(Mutex<ZipArchive<BufReader<FileReader>>>);

impl Unpacker for Whole {
    fn unpack(&self, pass: &mut Pass<'_>) -> Result<(), Refusal> {
        pass.read(pass.wanted, &mut locked(&self.0).by_index(pass.wanted)?).map(drop)
    }

    /// Smaller entries go the usual way, which checks their checksums.
    fn read_stored(&self, index: usize, offset: u64, buffer: &mut [u8]) -> Option<io::Result<()>> {
        let mut archive = locked(&self.0);
        archive.by_index_data(index).ok().filter(|entry| entry.size() > MAX_READ_BYTES / 8)?;
        let mut entry = archive.by_index_seek(index).ok()?;
        Some(entry.seek(SeekFrom::Start(offset)).and_then(|_| entry.read_exact(buffer)))
    }
}

/// A download that was cut has lost its directory, but each entry before the cut has a header of its own.
fn salvage(file: &File, cause: &Refusal) -> Result<Listing, Refusal> {
    let (mut reader, mut entries, mut offsets) = (buffered(file), Vec::new(), Vec::new());
    while entries.len() <= MAX_ENTRIES {
        let offset = reader.stream_position()?;
        let Ok(Some(found)) = read_zipfile_from_stream(&mut reader) else { break };
        if offset.saturating_add(found.compressed_size()) > file.size() {
            break;
        }
        entries.push(entry(entries.len(), &found.entry()));
        offsets.push(offset);
    }
    if entries.is_empty() {
        return Err(cause.clone());
    }
    Ok(Listing { entries, unpacker: Box::new(Salvaged { file: file.clone(), offsets }), is_salvaged: true })
}

struct Salvaged {
    file: File,
    offsets: Vec<u64>,
}

impl Unpacker for Salvaged {
    fn unpack(&self, pass: &mut Pass<'_>) -> Result<(), Refusal> {
        let mut reader = buffered(&self.file);
        reader.seek(SeekFrom::Start(self.offsets[pass.wanted]))?;
        let mut entry = read_zipfile_from_stream(&mut reader)?.ok_or(ZipError::FileNotFound)?;
        pass.read(pass.wanted, &mut entry).map(drop)
    }
}

impl From<ZipError> for Refusal {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(what) => Self::Unsupported(what.into()),
            ZipError::InvalidArchive(cause) => Self::Damaged(cause.into()),
            other => Self::Damaged(other.to_string()),
        }
    }
}
