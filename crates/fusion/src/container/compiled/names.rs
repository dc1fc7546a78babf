//! The names that survive a build: objects, extensions, frame handles and sometimes globals.

use std::io::Read;

use actionscope_model::Result;
use binrw::BinRead;
use flate2::bufread::ZlibDecoder;
use rustc_hash::FxHashMap;

use super::{
    Chunks,
    chunk::{self, Unpacker},
    id,
};
use crate::{
    application::{Application, Object, ObjectId, Variable, extension_handle},
    codec::Codec,
    container::input::Input,
    definitions::add_qualifiers,
    events::parse,
    extension::Extension,
    limits,
};

const OBJECT_HEADER: u16 = 0x4444;
const OBJECT_NAME: u16 = 0x4445;
const OBJECT_PROPERTIES: u16 = 0x4446;
const PROPERTIES_SIZE: u64 = 50;
/// Enough of an object's chunk for its name or the start of its properties, which leaves its animations packed.
const OBJECT_CHUNK_BYTES: u32 = 1024;

type Objects = FxHashMap<u16, ObjectId>;

#[derive(BinRead, Default)]
struct ObjectHeader {
    handle: u16,
    object_type: i16,
}

#[derive(BinRead)]
struct Properties {
    #[br(pad_before = 20)]
    qualifiers: [i16; 8],
    #[br(pad_before = 10)]
    identifier: [u8; 4],
}

#[derive(Default)]
struct StoredObject {
    header: ObjectHeader,
    name: String,
    properties: Option<Properties>,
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
    chunks.read(id::EXTENSIONS, "the list of extensions", &mut |input, _| read_extensions(input, application));
    let mut stored = Vec::new();
    for id in [id::OBJECTS, id::OBJECTS_2] {
        chunks.read(id, "the objects", &mut |input, unpacker| {
            (0..input.count()?).try_for_each(|_| read_object(input, unpacker, codec).map(|object| stored.push(object)))
        });
    }
    stored.append(&mut plus_objects(chunks, codec));
    for StoredObject { header: ObjectHeader { handle, object_type }, name, properties } in stored {
        let mut object = Object { name, object_type, ..Object::default() };
        if let Some(Properties { qualifiers, identifier }) = properties.filter(|_| object_type >= 2) {
            object.set_qualifiers(&qualifiers);
            if let Some(handle) = extension_handle(object_type) {
                application.extensions.entry(handle).or_default().identifier = Some(identifier);
            }
        }
        objects.insert(handle, application.add_object(object));
    }

    let positions = chunks.bytes(id::FRAME_HANDLES, "the frame handles");
    let positions =
        positions.as_chunks().0.iter().take(limits::FRAMES).map(|&bytes| usize::from(u16::from_le_bytes(bytes)));
    application.frame_by_handle = (0..).zip(positions).collect();
    application.global_values = variables(&chunks.bytes(id::GLOBAL_VALUE_NAMES, "the global values' names"), codec);
    application.global_strings = variables(&chunks.bytes(id::GLOBAL_STRING_NAMES, "the global strings' names"), codec);
    objects
}

fn read_object(input: &mut Input, unpacker: &mut Unpacker, codec: Codec) -> Result<StoredObject> {
    let mut object = StoredObject::default();
    chunk::walk(input, false, &mut |input, header| {
        let mut open = || {
            let chunk = unpacker.load_start(input, header, OBJECT_CHUNK_BYTES)?;
            unpacker.open(chunk, input, "an object")
        };
        match header.id {
            OBJECT_HEADER => object.header = open()?.record(4)?,
            OBJECT_NAME => object.name = open()?.name(codec)?,
            OBJECT_PROPERTIES => object.properties = open().and_then(|mut it| it.record(PROPERTIES_SIZE)).ok(),
            _ => {}
        }
        Ok(())
    })?;
    Ok(object)
}

/// Fusion 2.5+ keeps headers, names and properties in three lists of the same order.
fn plus_objects(chunks: &mut Chunks, codec: Codec) -> Vec<StoredObject> {
    let names = chunks.bytes(id::OBJECT_NAMES, "the objects' names");
    let mut names = texts(&names, codec);
    let stored = |header| StoredObject { header, name: names.next().unwrap_or_default(), properties: None };
    let headers = chunks.bytes(id::OBJECT_HEADERS, "the objects");
    let headers = headers.as_chunks::<16>().0.iter().take(1 << 16);
    let mut objects: Vec<_> = headers.filter_map(|header| parse(header)).map(stored).collect();
    chunks.read(id::OBJECT_PROPERTIES, "the objects' properties", &mut |input, _| {
        // Events can do without them, so a flaw here is not reported.
        for object in &mut objects {
            let Ok(packed) = input.record::<[u32; 2]>(8).and_then(|[_, size]| input.take(size.into())) else { break };
            let mut start = [0; PROPERTIES_SIZE as usize];
            object.properties = ZlibDecoder::new(packed).read_exact(&mut start).ok().and_then(|()| parse(&start));
        }
        Ok(())
    });
    objects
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
