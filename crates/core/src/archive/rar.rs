//! RAR archives.

use std::{
    cell::RefCell,
    io::{self, Read, Seek},
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use actionscope_model::{File, FileReader};
use rars::{Archive, ArchiveMember, ArchiveReadOptions, ArchiveReader, Error, ErrorKind, ExtractionDecision};

use super::{
    MAX_DECODER_BYTES, MAX_ENTRIES, Refusal, buffered,
    entry::{Entry, Listing, Pass, Unpacker},
};

pub(super) fn list(file: &File) -> Result<Listing, Refusal> {
    let last_seek = Arc::new(AtomicU64::new(0));
    let (archive, is_salvaged) = match read_headers(file, file.size(), &last_seek) {
        Ok(archive) => (archive, false),
        // The parser seeks to each header, so what lies before its last seek is a whole archive.
        Err(damage @ Refusal::Damaged(_)) => {
            (read_headers(file, last_seek.load(Ordering::Relaxed), &last_seek).map_err(|_| damage)?, true)
        }
        Err(refusal) => return Err(refusal),
    };
    // The library searches for any of its signatures, and finds this one even inside a damaged archive.
    if archive.as_rar13().is_some() {
        return Err(Refusal::Unsupported("the format of RAR 1.3".into()));
    }
    let is_solid = archive.member_refs().any(|member| member.is_solid())
        || archive.as_rar50().is_some_and(|archive| archive.main.is_solid())
        || archive.as_rar15_40().is_some_and(|archive| archive.main.is_solid());
    let members = archive.members().enumerate();
    let entries: Vec<Entry> = members.map(|(index, member)| entry(member, if is_solid { 0 } else { index })).collect();
    let largest = entries.iter().map(|entry| entry.size).max().unwrap_or_default();
    Ok(Listing { entries, unpacker: Box::new(Rar { archive, is_solid, largest }), is_salvaged })
}

fn read_headers(file: &File, length: u64, last_seek: &Arc<AtomicU64>) -> Result<Archive, Refusal> {
    // Comments, recovery records and the like have headers too.
    let options = ArchiveReadOptions::new().with_max_header_count(2 * MAX_ENTRIES as u64);
    let reader = Watched { reader: buffered(file).take(length), last_seek: last_seek.clone() };
    Ok(ArchiveReader::read_reader_with_options(reader, options)?)
}

/// Remembers where the last read began.
struct Watched {
    reader: io::Take<io::BufReader<FileReader>>,
    last_seek: Arc<AtomicU64>,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl Seek for Watched {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        // The library seeks before every read, and a real seek would empty the buffer.
        let position = self.reader.stream_position()?;
        let position = if to == io::SeekFrom::Start(position) { position } else { self.reader.seek(to)? };
        self.last_seek.store(position, Ordering::Relaxed);
        Ok(position)
    }
}

fn entry(ArchiveMember { meta, .. }: ArchiveMember, block: usize) -> Entry {
    let is_file = !meta.is_directory && !meta.is_redirection;
    let refusal = if meta.is_encrypted {
        Some(Refusal::Encrypted)
    } else {
        (meta.is_split_before || meta.is_split_after).then(|| Refusal::Unsupported("several volumes".into()))
    };
    Entry { name: meta.name, size: meta.unpacked_size, is_file, block, refusal: refusal.filter(|_| is_file) }
}

struct Rar {
    archive: Archive,
    is_solid: bool,
    largest: u64,
}

/// Keeps the first bytes that are written to it. The library takes its writers for good, so the bytes are shared.
#[derive(Clone)]
struct Capture {
    index: usize,
    length: u64,
    bytes: Rc<RefCell<Vec<u8>>>,
}

impl io::Write for Capture {
    fn write(&mut self, written: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.borrow_mut();
        let room = (self.length - bytes.len() as u64).min(written.len() as u64);
        bytes.extend_from_slice(&written[..room as usize]);
        Ok(written.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn deliver(pass: &mut Pass<'_>, capture: Option<Capture>) -> Result<(), Refusal> {
    capture.map_or(Ok(()), |capture| pass.deliver(capture.index, capture.bytes.take(), capture.length))
}

impl Unpacker for Rar {
    fn unpack(&self, pass: &mut Pass<'_>) -> Result<(), Refusal> {
        let options = ArchiveReadOptions::new()
            .with_max_member_output_bytes(self.largest)
            .with_max_reader_workspace_bytes(MAX_DECODER_BYTES);
        let (mut next_index, mut capture, mut outcome) = (0, None, Ok(()));
        self.archive.extract_with_control(options, |member| {
            let index = next_index;
            next_index += 1;
            // Only now is the previous entry known to have passed its checksum.
            outcome = deliver(pass, capture.take());
            if outcome.is_err() || !self.is_solid && index > pass.wanted {
                return Ok(ExtractionDecision::Stop);
            }
            if member.meta.is_directory || member.meta.is_redirection || !self.is_solid && index < pass.wanted {
                return Ok(ExtractionDecision::Skip);
            }
            capture = pass.offer(index).map(|length| Capture { index, length, bytes: Rc::default() });
            Ok(capture
                .clone()
                .map_or(ExtractionDecision::Stop, |capture| ExtractionDecision::Extract(Box::new(capture))))
        })?;
        outcome.and_then(|()| deliver(pass, capture))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match (error.kind(), error.root_cause()) {
            (ErrorKind::PasswordRequired | ErrorKind::BadPassword, _) | (_, Error::FeatureDisabled { .. }) => {
                Self::Encrypted
            }
            (ErrorKind::UnsupportedFormat | ErrorKind::UnsupportedFeature, cause) => {
                Self::Unsupported(cause.to_string())
            }
            (ErrorKind::ResourceLimit, cause) => Self::TooLarge(cause.to_string()),
            (_, cause) => Self::Damaged(cause.to_string()),
        }
    }
}
