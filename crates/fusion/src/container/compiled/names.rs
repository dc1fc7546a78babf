//! The names that survive a build: objects, extensions, frame handles and sometimes globals.

use actionscope_model::Result;
use binrw::BinRead;
use rustc_hash::FxHashMap;

use super::{
    Chunks,
    chunk::{self, Unpacker},
    id,
};
use crate::{
    application::{Application, Object, ObjectId, Variable},
    codec::Codec,
    container::input::Input,
    definitions::add_qualifiers,
    events::parse,
    extension::Extension,
    limits,
};

const OBJECT_HEADER: u16 = 0x4444;
const OBJECT_NAME: u16 = 0x4445;

type Objects = FxHashMap<u16, ObjectId>;

#[derive(BinRead, Default)]
struct ObjectHeader {
    handle: u16,
    object_type: i16,
}

#[derive(BinRead)]
struct ExtensionHeader {
    #[br(map = i16::unsigned_abs)]
    size: u16,
    handle: u16,
}

/// Gives what each object info stands for, which is the same in every frame.
pub fn read(chunks: &mut Chunks, application: &mut Application) -> Objects {
    let codec = application.codec;
    let mut objects = Objects::default();
    add_qualifiers(application, &mut objects);
    let mut add = |ObjectHeader { handle, object_type }, name| {
        objects.insert(handle, application.add_object(Object { name, object_type, ..Object::default() }));
    };
    for id in [id::OBJECTS, id::OBJECTS_2] {
        chunks.read(id, "the objects", &mut |input, unpacker| {
            (0..input.count()?).try_for_each(|_| read_object(input, unpacker, codec).map(|(it, name)| add(it, name)))
        });
    }
    let names = chunks.bytes(id::OBJECT_NAMES, "the objects' names");
    let mut names = texts(&names, codec);
    for header in chunks.bytes(id::OBJECT_HEADERS, "the objects").chunks_exact(16).take(1 << 16).filter_map(parse) {
        add(header, names.next().unwrap_or_default());
    }

    let positions = chunks.bytes(id::FRAME_HANDLES, "the frame handles");
    let positions = positions.chunks_exact(2).take(limits::FRAMES).filter_map(parse::<u16>).map(usize::from);
    application.frame_by_handle = (0..).zip(positions).collect();
    application.global_values = variables(&chunks.bytes(id::GLOBAL_VALUE_NAMES, "the global values' names"), codec);
    application.global_strings = variables(&chunks.bytes(id::GLOBAL_STRING_NAMES, "the global strings' names"), codec);
    chunks.read(id::EXTENSIONS, "the list of extensions", &mut |input, _| read_extensions(input, application));
    objects
}

fn read_object(input: &mut Input, unpacker: &mut Unpacker, codec: Codec) -> Result<(ObjectHeader, String)> {
    let (mut object, mut name) = (ObjectHeader::default(), String::new());
    chunk::walk(input, &mut |input, header| {
        if matches!(header.id, OBJECT_HEADER | OBJECT_NAME) {
            let chunk = unpacker.load(input, header)?;
            let mut data = unpacker.open(chunk, input, "an object")?;
            match header.id {
                OBJECT_HEADER => object = data.record(4)?,
                _ => name = limits::clip_name(codec.terminated(data.take(data.remaining())?)),
            }
        }
        Ok(())
    })?;
    Ok((object, name))
}

fn read_extensions(input: &mut Input, application: &mut Application) -> Result<()> {
    const HEADER_SIZE: u64 = 16;
    let count: u16 = input.record(4)?;
    for _ in 0..count {
        let ExtensionHeader { size, handle } = input.record(HEADER_SIZE)?;
        let file_name = application.codec.terminated(input.take(u64::from(size).saturating_sub(HEADER_SIZE))?);
        application.extensions.insert(handle.into(), Extension::new(&limits::clip_name(file_name), String::new()));
    }
    Ok(())
}

/// Zero-terminated names, back to back.
fn texts(mut bytes: &[u8], codec: Codec) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let (text, rest) = codec.split(Some(bytes).filter(|bytes| !bytes.is_empty())?);
        bytes = rest;
        Some(limits::clip_name(codec.decode(text)))
    })
}

fn variables(counted_names: &[u8], codec: Codec) -> Vec<Variable> {
    let names = texts(counted_names.get(4..).unwrap_or_default(), codec).take(1 << 16);
    names.map(|name| Variable { name, ..Variable::default() }).collect()
}
