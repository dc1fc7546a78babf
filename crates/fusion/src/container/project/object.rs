//! One object of a project's frame.

use actionscope_model::Result;
use binrw::BinRead;

use super::{block::Block, reader::Reader};
use crate::application::{FIRST_EXTENSION_TYPE, Object, Variable};

const FLAG_NAMES_CHUNK: u8 = 0x39;
const SUB_APPLICATION_IS_INTERNAL: u32 = 0x4000;

pub struct Stored {
    pub handle: i32,
    pub object: Object,
    pub behaviours: Vec<(String, Block)>,
}

#[derive(BinRead)]
struct Header {
    #[br(pad_after = 2)]
    object_type: i16,
    handle: i32,
}

pub fn read(reader: &mut Reader) -> Result<Stored> {
    let Header { object_type, handle } = reader.record(8)?;
    let mut object = Object { name: reader.name()?, object_type, ..Object::default() };
    reader.skip(28)?;
    while let Some((id, range)) = reader.small_chunk()? {
        if id == FLAG_NAMES_CHUNK {
            object.flags = reader.within(range, read_flags).unwrap_or_default();
        }
    }
    let mut behaviours = Vec::new();
    match object_type {
        0 => reader.skip(48)?,
        1 => reader.skip(12)?,
        _ => {
            behaviours = read_common_part(reader, &mut object)?;
            read_own_part(reader, &mut object)?;
        }
    }
    Ok(Stored { handle, object, behaviours })
}

/// The editor stores its default names too, which say no more than the number does.
fn read_flags(reader: &mut Reader) -> Result<Vec<Variable>> {
    let named = |(index, flag): (usize, Variable)| {
        if flag.name == format!("Flag {index}") { Variable::default() } else { flag }
    };
    Ok(reader.variables()?.into_iter().enumerate().map(named).collect())
}

fn read_common_part(reader: &mut Reader, object: &mut Object) -> Result<Vec<(String, Block)>> {
    reader.skip(12)?;
    object.set_qualifiers(&reader.record::<[i16; 9]>(18)?);
    object.values = reader.variables()?;
    object.strings = reader.variables()?;
    for _movement in 0..reader.count()? {
        reader.skip_texts(2)?;
        reader.skip(4)?;
        reader.skip_array(1)?;
    }
    let mut behaviours = Vec::new();
    for _ in 0..reader.count()? {
        let (name, range) = (reader.name()?, reader.sized()?);
        behaviours.push((name, Block::read_within(reader, range)));
    }
    reader.skip_transitions()?;
    Ok(behaviours)
}

fn read_own_part(reader: &mut Reader, object: &mut Object) -> Result<()> {
    match object.object_type {
        2 => object.animations = read_animations(reader)?,
        3 => object.paragraphs = read_paragraphs(reader, 24)?,
        4 => {
            read_paragraphs(reader, 24)?;
            read_paragraphs(reader, 16)?;
        }
        5 | 6 => skip_around_array(reader, 4, 4, 20)?,
        7 => skip_around_array(reader, 44, 4, 4)?,
        8 => skip_around_array(reader, 16, 1, 0)?,
        9 => {
            reader.skip_texts(1)?;
            let [.., flags]: [u32; 3] = reader.record(12)?;
            reader.skip(if flags & SUB_APPLICATION_IS_INTERNAL != 0 { 8 } else { 4 })?;
        }
        FIRST_EXTENSION_TYPE.. => {
            object.animations = read_animations(reader)?;
            if reader.u32()? == u32::MAX {
                reader.skip_texts(2)?;
                reader.skip(4)?;
                reader.skip_texts(1)?;
            }
            reader.skip_array(1)?;
        }
        other => return Err(reader.damaged(format_args!("an object has the unknown type {other}"))),
    }
    Ok(())
}

fn skip_around_array(reader: &mut Reader, before: u64, entry_size: u64, after: u64) -> Result<()> {
    reader.skip(before)?;
    reader.skip_array(entry_size)?;
    reader.skip(after)
}

fn read_animations(reader: &mut Reader) -> Result<Vec<String>> {
    let count = if reader.u8()? == 0 { 0 } else { reader.count()? };
    let read_one = |_| {
        let name = reader.name()?;
        for _direction in 0..reader.count()? {
            skip_around_array(reader, 20, 4, 0)?;
        }
        Ok(name)
    };
    (0..count).map(read_one).collect()
}

fn read_paragraphs(reader: &mut Reader, header_size: u64) -> Result<Vec<String>> {
    reader.skip(header_size)?;
    (0..reader.count()?).map(|_| reader.name().and_then(|text| reader.skip(4).map(|()| text))).collect()
}
