//! Projects (.mfa). They have no table of contents, so everything before the frames is walked.

mod block;
mod frame;
mod names;
mod object;
mod reader;

use actionscope_model::{File, Result};
use binrw::BinRead;

use self::{block::Block, names::Scope, reader::Reader};
use super::input::Input;
use crate::{
    application::{Application, Format, Sheet, SheetKind},
    codec::Codec,
    extension::Extension,
    limits,
};

pub const WIDE_MAGIC: &[u8; 4] = b"MFU2";
pub const NARROW_MAGIC: &[u8; 4] = b"MMF2";

#[derive(BinRead)]
struct Header {
    magic: [u8; 4],
    format: u16,
    #[br(pad_before = 6)]
    build: u32,
}

pub fn read(file: &File, narrow: Codec) -> Result<Application> {
    let mut input = Input::plain(file);
    let header: Header = input.record(16)?;
    let is_wide = header.magic == *WIDE_MAGIC;
    let mut application = Application::new(file.path(), Format::Project, if is_wide { Codec::WIDE } else { narrow });
    application.build = header.build;

    let reader = &mut Reader::new(input, narrow);
    if header.format >= 5 {
        reader.skip(4)?;
    }
    application.name = reader.name()?;
    reader.skip_texts(2)?;
    reader.skip_array(1)?;
    skip_banks(reader, is_wide)?;
    application.author = read_settings(reader)?;
    reader.part = "the global values";
    application.global_values = reader.variables()?;
    application.global_strings = reader.variables()?;

    reader.part = "the global events";
    let range = reader.sized()?;
    let mut global = (!range.is_empty()).then(|| Block::read_within(reader, range));
    if let Some(block) = &mut global {
        let sheet = Sheet { kind: SheetKind::Global, name: "Global events".into(), ..block.take_sheet() };
        application.sheets.push(sheet);
    }
    let everywhere = read_frames(reader, &mut application, is_wide).unwrap_or_else(|error| {
        application.problems.push(error.into());
        Scope::default()
    });
    if let Some(block) = global {
        block.finish(0, &mut { everywhere }, &mut application);
    }
    if application.sheets.is_empty() && !application.problems.is_empty() {
        return Err(application.problems.swap_remove(0).into());
    }
    Ok(application)
}

fn skip_banks(reader: &mut Reader, is_wide: bool) -> Result<()> {
    reader.part = "the font bank";
    reader.expect(b"ATNF")?;
    reader.skip_array(if is_wide { 108 } else { 76 })?;
    for (tag, part) in [(b"APMS", "the sound bank"), (b"ASUM", "the music bank")] {
        reader.part = part;
        reader.expect(tag)?;
        skip_bank_entries(reader, 12)?;
    }
    for part in ["the icon bank", "the image bank"] {
        reader.part = part;
        reader.expect(b"AGMI")?;
        reader.skip(6)?;
        let colors = reader.u16()?;
        reader.skip(u64::from(colors) * 4)?;
        skip_bank_entries(reader, 20)?;
    }
    Ok(())
}

/// Each entry states its size in its fourth word, and has `fixed` more bytes besides.
fn skip_bank_entries(reader: &mut Reader, fixed: u64) -> Result<()> {
    for _ in 0..reader.count()? {
        let [.., size]: [u32; 4] = reader.record(16)?;
        reader.skip(fixed + u64::from(size))?;
    }
    Ok(())
}

/// Walks the About box, window, binary files, controls and menu, and gives the author.
fn read_settings(reader: &mut Reader) -> Result<String> {
    reader.part = "the application's settings";
    reader.skip_texts(1)?;
    let author = reader.name()?;
    for (texts, bytes) in [(4, 20), (2, 16), (4, 4)] {
        reader.skip_texts(texts)?;
        reader.skip(bytes)?;
    }
    let binary_files = reader.count()?;
    reader.skip_texts(binary_files)?;
    for _ in 0..reader.count()? {
        reader.skip(4)?;
        reader.skip_array(4)?;
    }
    reader.skip_array(1)?;
    reader.skip(4)?;
    reader.skip_array(8)?;
    Ok(author)
}

fn read_extensions(reader: &mut Reader, application: &mut Application, is_wide: bool) -> Result<()> {
    reader.part = "the list of extensions";
    reader.skip(4)?;
    reader.skip_array(4)?;
    for _custom_qualifier in 0..reader.count()? {
        reader.skip_texts(1)?;
        reader.skip(4)?;
    }
    for _ in 0..reader.count()? {
        let handle = reader.u32()?;
        let (file_name, title) = (reader.name()?, reader.name()?);
        reader.skip(4)?;
        reader.skip_texts(1)?;
        reader.skip(if is_wide { 4 } else { 0 })?;
        application.extensions.insert(handle, Extension::new(&file_name, title));
    }
    Ok(())
}

/// Gives the objects of all frames, among which global events find theirs.
fn read_frames(reader: &mut Reader, application: &mut Application, is_wide: bool) -> Result<Scope> {
    read_extensions(reader, application, is_wide)?;
    reader.part = "the frame table";
    let count = reader.count()?;
    if count as usize > limits::FRAMES {
        return Err(reader.too_large(count.into(), limits::FRAMES as u64, "frames"));
    }
    let offsets = (0..=count).map(|_| reader.u32().map(u64::from)).collect::<Result<Vec<_>>>()?;
    let mut everywhere = Scope::default();
    let mut read_up_to = reader.position;
    for pair in offsets.windows(2) {
        // Frames lie back to back. Holding to that keeps a damaged table from having any bytes read twice.
        let is_in_order = (read_up_to..reader.end).contains(&pair[0]) && (pair[0] < pair[1] || pair[1] < read_up_to);
        let start = if is_in_order { pair[0] } else { read_up_to };
        let end = if pair[1] > start { pair[1] } else { reader.end };
        read_up_to = reader.within(start..end, |reader| frame::read(reader, application, &mut everywhere));
    }
    Ok(everywhere)
}
