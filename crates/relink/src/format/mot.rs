//! The header of an animation, which is the only place that gives a motion's length.

use std::io::Cursor;

use actionscope_model::{Diagnostic, File, Location, Result};
use binrw::BinRead;

const HEADER_BYTES: u64 = 12;

#[derive(BinRead)]
#[br(little, magic = b"mot\0")]
struct Header {
    #[br(pad_before = 6)]
    frames: i16,
}

pub fn frame_count(file: &File) -> Result<i32> {
    let head = file.read_head(HEADER_BYTES)?;
    let message = match Header::read(&mut Cursor::new(&head)) {
        Ok(Header { frames: frames @ 1.. }) => return Ok(frames.into()),
        Ok(Header { frames }) => format!("the animation claims {frames} frames"),
        Err(_) if file.size() < HEADER_BYTES => "the file ends inside the animation's header".into(),
        Err(_) => "this is not an animation: it does not start with `mot`".into(),
    };
    let place = Location::bytes(file.path(), 0..head.len() as u64);
    Err(Diagnostic::error("file-damaged", message).at(place).with_fix("Extract the file again.").into())
}
