//! An event block: the events of one sheet, with its comments and its table of objects.

use std::{mem, ops::Range, sync::Arc};

use actionscope_model::{Diagnostic, Error, Location, Result};
use binrw::BinRead;

use super::{
    names::{Entry, Scope, Subject},
    reader::Reader,
};
use crate::{
    application::{Application, Sheet},
    container::report,
    events::{EventList, Layout},
    limits,
};

#[derive(Default)]
pub struct Block {
    sheet: Sheet,
    entries: Vec<Entry>,
    pub error: Option<Error>,
}

#[derive(BinRead)]
struct EntryHeader {
    key: u32,
    kind: u16,
    object_type: i16,
}

impl Block {
    /// Keeps whatever precedes an error.
    pub fn read(reader: &mut Reader) -> Self {
        let mut block = Self::default();
        reader.part = "the events";
        block.error = block.read_sections(reader).err();
        block
    }

    pub fn read_within(reader: &mut Reader, range: Range<u64>) -> Self {
        if range.is_empty() { Self::default() } else { reader.within(range, Self::read) }
    }

    pub fn take_sheet(&mut self) -> Sheet {
        mem::take(&mut self.sheet)
    }

    /// Names the objects of the sheet that was taken, and reports its damage.
    pub fn finish(self, sheet: usize, scope: &mut Scope, application: &mut Application) {
        let objects = self.entries.into_iter().map(|entry| (entry.key, scope.resolve(entry, application))).collect();
        let (codec, stored) = (application.codec, &mut application.sheets[sheet]);
        stored.objects = Arc::new(objects);
        // Many lines can show one comment, so it is what they show that is limited.
        let shown = stored.events.events.iter().filter_map(|event| stored.comment(event, codec));
        let mut error = self.error;
        if shown.map(|comment| comment.len() as u64).sum::<u64>() > limits::COMMENT_BYTES {
            stored.comments.clear();
            let message = format!("the comments are past the limit of {} bytes", limits::COMMENT_BYTES);
            error = Some(Diagnostic::error("fusion-too-large", message).at(Location::file(&application.path)).into());
        }
        report(application, sheet, error);
    }

    /// There are two dialects, with their own tags for the same sections.
    fn read_sections(&mut self, reader: &mut Reader) -> Result<()> {
        if reader.tag()? == *b"KLBE" {
            reader.skip(12)?;
        }
        loop {
            match &reader.tag()? {
                b"Evts" | b"STVE" => self.read_events(reader)?,
                b"Rems" | b"SMER" => {
                    for _ in 0..reader.count()? {
                        self.sheet.comments.insert(reader.u32()?, reader.text()?);
                    }
                }
                b"EvOb" | b"SJBO" => {
                    for _ in 0..reader.count()? {
                        self.entries.push(read_entry(reader)?);
                    }
                }
                b"SPRG" => reader.skip_array(166)?,
                b"EvEd" => skip_editor_columns(reader)?,
                b"EvTs" => reader.skip(22)?,
                b"EvLs" => reader.skip(18)?,
                b"EvCs" | b"E2Ts" | b"TYAL" => reader.skip_array(1)?,
                b"!DNE" => return Ok(()),
                tag => return Err(reader.damaged(format_args!("the section `{}` is unknown", tag.escape_ascii()))),
            }
        }
    }

    fn read_events(&mut self, reader: &mut Reader) -> Result<()> {
        let size = u64::from(reader.u32()?);
        let (start, present, budget) = (reader.position, size.min(reader.remaining()), reader.event_budget);
        let bytes = reader.take_at_most(present, budget)?.to_vec();
        reader.event_budget -= present;
        self.sheet.events = EventList::new(bytes, &[Layout::Editor], vec![(0, start)]);
        reader.skip(size - present)
    }
}

fn read_entry(reader: &mut Reader) -> Result<Entry> {
    let EntryHeader { key, kind, object_type } = reader.record(8)?;
    let (name, type_name) = (reader.name()?, reader.name()?);
    reader.skip(2)?;
    let subject = match kind {
        1 => Subject::Handle(reader.record(8)?),
        2 => {
            if reader.tag()? == *b"OIC2" {
                reader.skip_array(1)?;
            }
            Subject::Named
        }
        3 => Subject::Qualifier(reader.u16()?),
        _ => return Err(reader.damaged(format_args!("an object's entry has the unknown kind {kind}"))),
    };
    Ok(Entry { key: key as u16, object_type, name, type_name, subject })
}

fn skip_editor_columns(reader: &mut Reader) -> Result<()> {
    let first = reader.u16()?;
    let has_folders = first == u16::MAX;
    let columns = if has_folders { reader.u16()? } else { first };
    reader.skip(u64::from(columns) * 6)?;
    let folders = if has_folders { reader.u16()? } else { 0 };
    reader.skip_texts(folders.into())
}
