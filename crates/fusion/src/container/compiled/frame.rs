//! One frame of a compiled application.

use std::sync::Arc;

use actionscope_model::{Error, Result};
use rustc_hash::FxHashMap;

use super::{
    Chunks,
    chunk::{self, Chunk, Header, Unpacker},
};
use crate::{
    application::{Application, Format, ObjectId, Sheet, SheetState},
    container::{input::Input, report},
    events::{EventList, Layout},
};

const HEADER: u16 = 0x3334;
const NAME: u16 = 0x3335;
const EVENTS: u16 = 0x333D;
const LEFT_OUT: u32 = 0x40000;

#[derive(Default)]
pub struct StoredFrame {
    header: Option<Chunk>,
    name: Option<Chunk>,
    events: Option<Chunk>,
    error: Option<Error>,
}

/// The runs of events in one chunk, joined.
#[derive(Default)]
struct Joined {
    bytes: Vec<u8>,
    runs: Vec<(usize, u64)>,
}

impl StoredFrame {
    pub fn gather(input: &mut Input, header: Header, unpacker: &mut Unpacker) -> Self {
        let mut frame = Self::default();
        let outer = (input.end, input.part);
        (input.end, input.part) = (input.end.min(input.position + u64::from(header.size)), "the frame");
        let result = if header.mode == 0 {
            frame.gather_list(input, unpacker)
        } else {
            let opened = unpacker.load(input, header).and_then(|chunk| unpacker.open(chunk, input, "the frame"));
            opened.and_then(|mut list| frame.gather_list(&mut list, unpacker))
        };
        (input.end, input.part) = outer;
        Self { error: result.err(), ..frame }
    }

    fn gather_list(&mut self, input: &mut Input, unpacker: &mut Unpacker) -> Result<()> {
        chunk::walk(input, true, &mut |input, header| {
            let slot = match header.id {
                HEADER => &mut self.header,
                NAME => &mut self.name,
                EVENTS => &mut self.events,
                _ => return Ok(()),
            };
            *slot = Some(unpacker.load(input, header)?);
            Ok(())
        })
    }

    pub fn add_to(
        self,
        application: &mut Application,
        chunks: &mut Chunks,
        objects: &Arc<FxHashMap<u16, ObjectId>>,
        layouts: &[Layout],
    ) {
        let mut open = |chunk: Option<Chunk>, part| chunk.map(|it| chunks.unpacker.open(it, &chunks.input, part));
        let flags = open(self.header, "the frame's header").and_then(|input| input.ok()?.record::<[u32; 4]>(16).ok());
        let name = open(self.name, "the frame's name").and_then(|input| input.ok()?.name(application.codec).ok());
        let mut joined = Joined::default();
        let is_counted = matches!(application.format, Format::Html5 | Format::Android);
        let read = open(self.events, "the events").map(|input| joined.read(&mut input?, is_counted));

        let is_left_out = read.is_none() && flags.is_some_and(|[.., flags]| flags & LEFT_OUT != 0);
        let sheet = Sheet {
            state: if is_left_out { SheetState::LeftOut } else { SheetState::Whole },
            events: EventList::new(joined.bytes, layouts, joined.runs),
            objects: objects.clone(),
            ..Sheet::default()
        };
        application.add_frame(name.unwrap_or_default(), sheet);
        report(application, application.sheets.len() - 1, self.error.or(read.and_then(Result::err)));
    }
}

impl Joined {
    /// Some exports put a count of events after each size, and the chunk shows whether this one does.
    fn read(&mut self, input: &mut Input, mut is_counted: bool) -> Result<()> {
        loop {
            match &input.tag()? {
                b"ER>>" => {
                    input.skip(40)?;
                    let qualifiers = input.u16()?;
                    input.skip(u64::from(qualifiers) * 4)?;
                }
                b"ERop" => input.skip(4)?,
                b"ERes" => {
                    input.skip(4)?;
                    if !matches!(&input.tag()?, [b'E', b'R', b'e', _] | b"ERop" | b"<<ER") {
                        continue;
                    }
                    input.position -= 4;
                }
                b"ERev" => self.read_run(input, &mut is_counted)?,
                b"<<ER" => return Ok(()),
                tag => return Err(input.damaged(format_args!("the section `{}` is unknown", tag.escape_ascii()))),
            }
        }
    }

    fn read_run(&mut self, input: &mut Input, is_counted: &mut bool) -> Result<()> {
        let size = u64::from(input.u32()?);
        // An event starts with a negative size and a number of conditions, which no real count looks like.
        if size > 0 {
            *is_counted = input.u32()? < 0x8000;
            input.position -= 4;
        }
        input.skip(if *is_counted { 4 } else { 0 })?;
        self.runs.extend(input.file_offset().map(|offset| (self.bytes.len(), offset)));
        let present = size.min(input.remaining());
        self.bytes.extend_from_slice(input.take(present)?);
        input.skip(size - present)
    }
}
