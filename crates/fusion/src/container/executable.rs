//! Windows games: a runtime, then a pack of extensions, then the application.

use actionscope_model::{File, Result};
use binrw::BinRead;

use super::{Signature, compiled, input::Input};

pub const PACK_MAGIC: &[u8; 8] = b"wwww\x49\x87\x47\x12";
const PACK_HEADER_SIZE: u64 = 32;
/// The id of the chunk that follows the runtime of Multimedia Fusion 1.5.
const OLD_FIRST_CHUNK: [u8; 2] = 0x222C_u16.to_le_bytes();

#[derive(BinRead)]
#[br(magic = b"PE\0\0")]
struct ImageHeader {
    #[br(pad_before = 2)]
    sections: u16,
    #[br(pad_before = 12)]
    optional_header_size: u16,
}

#[derive(BinRead)]
struct Section {
    #[br(pad_before = 16)]
    size: u32,
    offset: u32,
}

#[derive(BinRead)]
struct PackHeader {
    #[br(pad_before = 12)]
    size: u32,
}

/// Where the application starts in an .exe or a .dat. `None` for a program that holds none.
pub fn find_application(file: &File, signature: Signature) -> Result<Option<u64>> {
    let mut input = Input::plain(file);
    let start = if signature == Signature::Pack { Ok(0) } else { end_of_image(&mut input) };
    let Some((start, head)) = start.ok().and_then(|start| Some((start, file.read(start..start + 8).ok()?))) else {
        return Ok(None);
    };
    input.position = start;
    match Signature::of(&head) {
        Some(Signature::Compiled) => Ok(Some(start)),
        Some(Signature::Pack) => {
            input.part = "the pack of extensions";
            let PackHeader { size } = input.record(PACK_HEADER_SIZE)?;
            input.skip(u64::from(size).saturating_sub(2 * PACK_HEADER_SIZE))?;
            Ok(Some(input.position))
        }
        _ if head.starts_with(&OLD_FIRST_CHUNK) => Err(compiled::too_old(input.location())),
        _ => Ok(None),
    }
}

fn end_of_image(input: &mut Input) -> Result<u64> {
    input.skip(0x3C)?;
    input.position = input.u32()?.into();
    let header: ImageHeader = input.record(24)?;
    input.skip(header.optional_header_size.into())?;
    (0..header.sections).try_fold(0, |end: u64, _| {
        let Section { size, offset } = input.record(40)?;
        Ok(end.max(u64::from(offset) + u64::from(size)))
    })
}
