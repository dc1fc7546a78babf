//! The records of an SFF file, as stored.

use std::io::Cursor;

use binrw::{BinRead, binread};

pub const SIGNATURE: &[u8] = b"ElecbyteSpr\0";
pub const HEADER_BYTES: u64 = 64;
pub const SUBHEADER_BYTES: u64 = 32;
pub const PCX_HEADER_BYTES: u64 = 128;
pub const SPRITE_BYTES: u64 = 28;
pub const PALETTE_BYTES: u64 = 16;

/// `None` if the bytes run out or do not match.
pub fn parse<T: for<'a> BinRead<Args<'a> = ()>>(bytes: &[u8]) -> Option<T> {
    T::read_le(&mut Cursor::new(bytes)).ok()
}

/// The whole records of a table, which are `size` bytes apart.
pub fn records<T: for<'a> BinRead<Args<'a> = ()>>(table: &[u8], size: u64) -> impl Iterator<Item = T> {
    table.chunks_exact(size as usize).filter_map(parse)
}

#[binread]
#[br(magic = b"ElecbyteSpr\0")]
pub struct Version {
    #[br(pad_before = 1)]
    pub minor: u8,
    #[br(pad_before = 1)]
    pub major: u8,
}

#[binread]
pub struct HeaderV1 {
    #[br(pad_before = 20)]
    pub sprite_count: u32,
    pub first_subheader: u32,
}

#[binread]
pub struct Subheader {
    pub next: u32,
    pub length: u32,
    pub axis: [i16; 2],
    pub group: u16,
    pub number: u16,
    pub link: u16,
    pub same_palette: u8,
}

#[binread]
pub struct PcxHeader {
    #[br(pad_before = 2)]
    pub encoding: u8,
    pub depth: u8,
    pub first: [u16; 2],
    pub last: [u16; 2],
    #[br(pad_before = 54)]
    pub row_bytes: u16,
}

#[binread]
pub struct HeaderV2 {
    #[br(pad_before = 36)]
    pub sprite_table: u32,
    pub sprite_count: u32,
    pub palette_table: u32,
    pub palette_count: u32,
    pub literal_data: u32,
    #[br(pad_before = 4)]
    pub translated_data: u32,
}

#[binread]
pub struct SpriteV2 {
    pub group: u16,
    pub number: u16,
    pub size: [u16; 2],
    pub axis: [i16; 2],
    pub link: u16,
    pub format: u8,
    pub depth: u8,
    pub offset: u32,
    pub length: u32,
    pub palette: u16,
    pub flags: u16,
}

#[binread]
pub struct PaletteV2 {
    pub group: u16,
    pub number: u16,
    #[br(pad_before = 2)]
    pub link: u16,
    pub offset: u32,
    pub length: u32,
}
