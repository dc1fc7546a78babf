//! Compiled applications (.ccn), on their own or taken from a wrapper.

mod chunk;
mod frame;
mod names;

use std::sync::Arc;

use actionscope_model::{Diagnostic, Error, Location, Result};
use binrw::BinRead;
use rustc_hash::FxHashMap;

use self::{
    chunk::{Chunk, Unpacker},
    frame::StoredFrame,
};
use super::input::Input;
use crate::{
    application::{Application, Format},
    codec::Codec,
    events::Layout,
    limits,
};

pub const WIDE_MAGIC: &[u8; 4] = b"PAMU";
pub const NARROW_MAGIC: &[u8; 4] = b"PAME";
const MMF2_RUNTIME: u16 = 0x0302;

mod id {
    pub const NAME: u16 = 0x2224;
    pub const AUTHOR: u16 = 0x2225;
    pub const OBJECTS: u16 = 0x2229;
    pub const FRAME_HANDLES: u16 = 0x222B;
    pub const PROJECT_PATH: u16 = 0x222E;
    pub const EXTENSIONS: u16 = 0x2234;
    pub const COPYRIGHT: u16 = 0x223B;
    pub const GLOBAL_VALUE_NAMES: u16 = 0x223C;
    pub const GLOBAL_STRING_NAMES: u16 = 0x223D;
    pub const OBJECTS_2: u16 = 0x223F;
    pub const EXTENDED_HEADER: u16 = 0x2245;
    pub const CODE_PAGE: u16 = 0x2246;
    pub const OBJECT_HEADERS: u16 = 0x2253;
    pub const OBJECT_NAMES: u16 = 0x2254;
    pub const OBJECT_PROPERTIES: u16 = 0x2256;
    pub const FRAME: u16 = 0x3333;

    /// The application's own chunks that events depend on.
    pub const KEPT: [u16; 15] = [
        NAME,
        AUTHOR,
        OBJECTS,
        FRAME_HANDLES,
        PROJECT_PATH,
        EXTENSIONS,
        COPYRIGHT,
        GLOBAL_VALUE_NAMES,
        GLOBAL_STRING_NAMES,
        OBJECTS_2,
        EXTENDED_HEADER,
        CODE_PAGE,
        OBJECT_HEADERS,
        OBJECT_NAMES,
        OBJECT_PROPERTIES,
    ];
}

#[derive(BinRead)]
struct Header {
    magic: [u8; 4],
    runtime: u16,
    #[br(pad_before = 6)]
    build: u32,
}

pub fn too_old(location: Location) -> Error {
    Diagnostic::error("fusion-too-old", "this was made with Multimedia Fusion 1.5 or earlier, which is not supported")
        .with_fix("Import the project into Multimedia Fusion 2 or Clickteam Fusion 2.5, and save it as .mfa.")
        .at(location)
        .into()
}

/// The chunks are gathered in one pass and unpacked afterwards, as the key's parts can come in any order.
struct Chunks {
    input: Input,
    unpacker: Unpacker,
    kept: FxHashMap<u16, Chunk>,
    problems: Vec<Diagnostic>,
}

impl Chunks {
    /// Reads a chunk if the application has it. Its damage costs nothing else.
    fn read(&mut self, id: u16, part: &'static str, read: &mut dyn FnMut(&mut Input, &mut Unpacker) -> Result<()>) {
        let Some(chunk) = self.kept.remove(&id) else { return };
        let opened = self.unpacker.open(chunk, &self.input, part);
        if let Err(error) = opened.and_then(|mut input| read(&mut input, &mut self.unpacker)) {
            self.problems.push(error.into());
        }
    }

    fn bytes(&mut self, id: u16, part: &'static str) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.read(id, part, &mut |input, _| {
            bytes = input.take_at_most(input.remaining(), limits::TEXT_BYTES)?.to_vec();
            Ok(())
        });
        bytes
    }
}

/// `narrow` is the encoding of 8-bit text when the file states none.
pub fn read(mut input: Input, narrow: Codec) -> Result<Application> {
    let start = input.location();
    let header: Header = input.record(16)?;
    if ![WIDE_MAGIC, NARROW_MAGIC].contains(&&header.magic) {
        return Err(Diagnostic::error("fusion-damaged", "no Fusion application starts here").at(start).into());
    }
    if header.runtime < MMF2_RUNTIME {
        return Err(too_old(start));
    }
    let (mut chunks, frames) = gather(input, header.build)?;
    let codec = if header.magic == *WIDE_MAGIC { Codec::WIDE } else { stated_codec(&mut chunks).unwrap_or(narrow) };
    let [name, copyright, path] =
        [(id::NAME, "the name"), (id::COPYRIGHT, "the copyright"), (id::PROJECT_PATH, "the project's path")]
            .map(|(id, part)| chunks.bytes(id, part));
    chunks.unpacker.set_key(&name, &copyright, &path);

    let format = format(&mut chunks);
    let mut application = Application::new(chunks.input.path(), format, codec);
    application.build = header.build;
    application.name = limits::clip_name(codec.terminated(&name));
    application.author = limits::clip_name(codec.terminated(&chunks.bytes(id::AUTHOR, "the author")));
    let objects = Arc::new(names::read(&mut chunks, &mut application));
    application.problems.append(&mut chunks.problems);
    let layouts = layouts(&application);
    for frame in frames {
        frame.add_to(&mut application, &mut chunks, &objects, layouts);
    }
    Ok(application)
}

fn gather(mut input: Input, build: u32) -> Result<(Chunks, Vec<StoredFrame>)> {
    let (mut unpacker, mut kept, mut frames) = (Unpacker::new(build), FxHashMap::default(), Vec::new());
    input.part = "the list of chunks";
    let walked = chunk::walk(&mut input, false, &mut |input, header| {
        if header.id == id::FRAME && frames.len() == limits::FRAMES {
            return Err(input.too_large(frames.len() as u64 + 1, limits::FRAMES as u64, "frames"));
        } else if header.id == id::FRAME {
            frames.push(StoredFrame::gather(input, header, &mut unpacker));
        } else if id::KEPT.contains(&header.id) {
            kept.insert(header.id, unpacker.load(input, header)?);
        }
        Ok(())
    });
    let problems = match walked {
        Err(error) if frames.is_empty() => return Err(error),
        _ => walked.err().into_iter().map(Into::into).collect(),
    };
    Ok((Chunks { input, unpacker, kept, problems }, frames))
}

fn stated_codec(chunks: &mut Chunks) -> Option<Codec> {
    let number = crate::events::parse(&chunks.bytes(id::CODE_PAGE, "the code page"))?;
    codepage::to_encoding(number).filter(|encoding| encoding.is_ascii_compatible()).map(Codec)
}

fn format(chunks: &mut Chunks) -> Format {
    match chunks.bytes(id::EXTENDED_HEADER, "the extended header").get(4) {
        None | Some(0..=2) => Format::Windows,
        Some(12 | 34) => Format::Android,
        Some(27 | 28) => Format::Html5,
        Some(_) => Format::OtherBuild,
    }
}

/// Only one layout ever fits a whole list, so the build number merely decides which is tried first.
fn layouts(application: &Application) -> &'static [Layout] {
    match (application.format, application.build) {
        (Format::Windows, 296..) => &[Layout::Compact, Layout::Runtime],
        (_, 284..) => &[Layout::Runtime, Layout::Editor],
        _ => &[Layout::Editor, Layout::Runtime],
    }
}
