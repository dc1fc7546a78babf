//! Applications inside a ZIP: HTML5 exports and Android packages. They are inflated as a stream, never held whole.

use std::{
    io::{self, BufReader, Read, Seek, SeekFrom},
    ops::Range,
    sync::Mutex,
};

use actionscope_model::{Diagnostic, File, FileReader, FileSet, Location, Result, Source, path};
use binrw::BinRead;
use flate2::bufread::DeflateDecoder;
use zip::ZipArchive;

use super::input::Input;
use crate::{events::parse, limits};

const LOCAL_HEADER_SIZE: u64 = 30;
const HTML5_ENTRY: &[u8] = b"Application.ccj";
const ANDROID_ENTRY: &[u8] = b"res/raw/application.ccn";
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

#[derive(BinRead)]
#[br(magic = b"PK\x03\x04")]
struct LocalHeader {
    #[br(pad_before = 4)]
    method: u16,
    #[br(pad_before = 8)]
    packed_size: u32,
    size: u32,
    name_length: u16,
    extra_length: u16,
}

pub fn is_html5(head: &[u8]) -> bool {
    let name = head.get(LOCAL_HEADER_SIZE as usize..).and_then(|rest| rest.get(..HTML5_ENTRY.len()));
    parse::<LocalHeader>(head).is_some() && name.is_some_and(|name| name.eq_ignore_ascii_case(HTML5_ENTRY))
}

/// Joins the parts, and says so if one is missing. The only entry comes first, so a cut export still opens.
pub fn html5(first: &File, files: &FileSet) -> Result<(File, Option<Diagnostic>)> {
    let part_name = |number: usize| format!("{}.cc{number}", path::stem(first.path()));
    let mut input = Input::plain(first);
    let header: LocalHeader = input.record(LOCAL_HEADER_SIZE)?;
    let needed = data_start(&input, &header) + u64::from(header.packed_size);
    let mut joined = Joined { parts: vec![(0, first.clone())], size: first.size() };
    while let Some(part) = files.beside(first, &part_name(joined.parts.len() + 1)) {
        let start = joined.size;
        joined.size += part.size();
        joined.parts.push((start, part));
    }
    let missing = (joined.size < needed).then(|| {
        let next = part_name(joined.parts.len() + 1);
        let message =
            format!("this HTML5 export lacks {} bytes: {next} is missing or a part is cut", needed - joined.size);
        let fix = "Drop all of its parts (.cc1, .cc2 and so on) together.";
        Diagnostic::error("fusion-missing-part", message).with_fix(fix).at(Location::file(first.path()))
    });
    let archive = File::new(first.path(), joined);
    // An entry that was written as a stream has its size only in the directory at the end.
    let stated = || find_entry(&archive, HTML5_ENTRY).map_or(limits::UNPACKED_BYTES, |(_, size)| size);
    let size = if header.size > 0 { header.size.into() } else { stated() };
    Ok((unpack(&archive, 0, size)?, missing))
}

/// The offset of the application's entry and its unpacked size, if the file is a Fusion game.
pub fn android_entry(file: &File) -> Option<(u64, u64)> {
    find_entry(file, ANDROID_ENTRY)
}

pub fn android(file: &File) -> Result<File> {
    let (offset, size) = android_entry(file).ok_or_else(|| Input::plain(file).damaged("it lists no application"))?;
    unpack(file, offset, size)
}

fn find_entry(file: &File, ending: &[u8]) -> Option<(u64, u64)> {
    let mut archive = ZipArchive::new(BufReader::new(file.reader())).ok()?;
    let index = archive.file_names_raw().position(|name| name.ends_with(ending))?;
    let entry = archive.by_index_raw(index).ok()?;
    Some((entry.header_start(), entry.size()))
}

fn data_start(after_header: &Input, header: &LocalHeader) -> u64 {
    after_header.position + u64::from(header.name_length) + u64::from(header.extra_length)
}

fn unpack(archive: &File, offset: u64, size: u64) -> Result<File> {
    let mut input = Input::plain(archive);
    input.part = "the packed application";
    input.skip(offset)?;
    let header: LocalHeader = input.record(LOCAL_HEADER_SIZE)?;
    if size > limits::UNPACKED_BYTES {
        return Err(input.too_large(size, limits::UNPACKED_BYTES, "bytes"));
    }
    let (start, archive) = (data_start(&input, &header), archive.clone());
    let path = archive.path().clone();
    match header.method {
        STORED => Ok(File::new(&path, Stored { range: start..start + size, archive })),
        DEFLATED => Ok(File::new(&path, Deflated { archive, start, size, stream: Mutex::new(None) })),
        method => Err(input.damaged(format_args!("it uses the unknown compression method {method}"))),
    }
}

fn read_from(file: &File, offset: u64) -> io::Result<FileReader> {
    let mut reader = file.reader();
    reader.seek(SeekFrom::Start(offset))?;
    Ok(reader)
}

struct Joined {
    /// Each with the offset at which it starts.
    parts: Vec<(u64, File)>,
    size: u64,
}

impl Source for Joined {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        let first = self.parts.partition_point(|(start, _)| *start <= offset) - 1;
        for (start, part) in &self.parts[first..] {
            if buffer.is_empty() {
                break;
            }
            let length = read_from(part, offset - start)?.read(buffer)?;
            (offset, buffer) = (offset + length as u64, &mut buffer[length..]);
        }
        Ok(())
    }
}

struct Stored {
    archive: File,
    range: Range<u64>,
}

impl Source for Stored {
    fn size(&self) -> u64 {
        self.range.end - self.range.start
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        read_from(&self.archive, self.range.start + offset)?.read_exact(buffer)
    }
}

/// Reading forward is cheap. Reading backward starts again.
struct Deflated {
    archive: File,
    start: u64,
    size: u64,
    stream: Mutex<Option<DeflateDecoder<BufReader<FileReader>>>>,
}

impl Source for Deflated {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut slot = self.stream.lock().map_err(|_| io::ErrorKind::Other)?;
        let stream = match slot.take().filter(|stream| stream.total_out() <= offset) {
            Some(stream) => stream,
            None => DeflateDecoder::new(BufReader::with_capacity(1 << 17, read_from(&self.archive, self.start)?)),
        };
        let stream = slot.insert(stream);
        let skipped = offset - stream.total_out();
        io::copy(&mut BufReader::with_capacity(1 << 16, stream.by_ref().take(skipped)), &mut io::sink())?;
        stream.read_exact(buffer).map_err(|_| io::Error::other("the packed application is cut or damaged here"))
    }
}
