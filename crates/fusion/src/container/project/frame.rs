//! One frame of a project.

use actionscope_model::Result;

use super::{block::Block, names::Scope, object, reader::Reader};
use crate::{
    application::{Application, Sheet, SheetKind},
    limits,
};

const FOLDER: u32 = 0x7000_0004;

#[derive(Default)]
struct Contents {
    name: String,
    scope: Scope,
    /// Their sheets are already in the application.
    behaviours: Vec<(usize, Block)>,
}

/// Adds the frame whatever is wrong with it, so that those after it keep their numbers. Gives how far it read.
pub fn read(reader: &mut Reader, application: &mut Application, everywhere: &mut Scope) -> u64 {
    let mut contents = Contents::default();
    let start = reader.position;
    let (mut block, read_up_to) = match read_contents(reader, application, everywhere, &mut contents) {
        Ok(()) => {
            let block = Block::read(reader);
            // They only matter for finding the next frame when the frame table is damaged.
            while let Ok(Some(_)) = reader.small_chunk() {}
            (block, reader.position)
        }
        Err(error) => {
            reader.position = start;
            let mut block = if seek_events(reader).is_some() { Block::read(reader) } else { Block::default() };
            block.error = Some(error);
            (block, reader.end.max(start))
        }
    };
    application.add_frame(contents.name, block.take_sheet());
    contents.behaviours.push((application.sheets.len() - 1, block));
    for (sheet, block) in contents.behaviours {
        block.finish(sheet, &mut contents.scope, application);
    }
    read_up_to
}

/// Reads everything before the frame's own events.
fn read_contents(
    reader: &mut Reader,
    application: &mut Application,
    everywhere: &mut Scope,
    contents: &mut Contents,
) -> Result<()> {
    let frame = application.frames.len();
    reader.part = "the frame's header";
    application.frame_by_handle.insert(reader.u32()?, frame);
    contents.name = reader.name()?;
    skip_settings(reader)?;

    reader.part = "the frame's objects";
    for _ in 0..reader.count()? {
        let object::Stored { handle, object, behaviours } = object::read(reader)?;
        for (name, mut block) in behaviours {
            let (kind, owner) = (SheetKind::Behaviour, object.name.clone());
            application.sheets.push(Sheet { kind, name, owner, frame: Some(frame), ..block.take_sheet() });
            contents.behaviours.push((application.sheets.len() - 1, block));
        }
        let id = application.add_object(object);
        contents.scope.add(handle, id, application.object(id));
        everywhere.add(handle, id, application.object(id));
    }

    reader.part = "the frame's folders and instances";
    for _ in 0..reader.count()? {
        if reader.u32()? == FOLDER {
            reader.skip_texts(1)?;
            reader.skip_array(4)?;
        } else {
            reader.skip(4)?;
        }
    }
    reader.skip_array(32)
}

/// Walks the size, password, palette, layers and transitions.
fn skip_settings(reader: &mut Reader) -> Result<()> {
    reader.skip(20)?;
    reader.skip_texts(2)?;
    reader.skip(8)?;
    reader.skip_array(4)?;
    reader.skip(8)?;
    for _layer in 0..reader.count()? {
        reader.skip_texts(1)?;
        reader.skip(12)?;
    }
    reader.skip_transitions()
}

/// Finds the events of a frame whose objects cannot be walked. They are its last block of this dialect.
fn seek_events(reader: &mut Reader) -> Option<()> {
    let (start, length) = (reader.position, reader.remaining());
    let bytes = reader.take_at_most(length, limits::EVENT_BYTES).ok()?;
    let found = bytes.windows(8).rposition(|window| matches!(window, [3..=6, 4, _, _, b'E', b'v', b't', b's']))?;
    reader.position = start + found as u64;
    Some(())
}
