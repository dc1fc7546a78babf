//! Sprite files, versions 1, 2.0 and 2.1. Opening one reads its directory, and pixels are decoded on demand.

mod decode;
mod palette;
mod records;

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use actionscope_model::{Diagnostic, File, Location, Result};

pub use decode::{MAX_SPRITE_PIXELS, Pixels};
pub use palette::{Palette, read_act};
use records::*;

#[derive(Debug)]
pub struct Sff {
    pub file: File,
    /// Major and minor.
    pub version: (u8, u8),
    /// In file order, repeats included.
    pub sprites: Vec<SpriteEntry>,
    pub palettes: Vec<PaletteEntry>,
    /// Why the directory ends early, if it does.
    pub problem: Option<Diagnostic>,
    by_number: HashMap<(u16, u16), usize>,
}

#[derive(Clone, Debug, Default)]
pub struct SpriteEntry {
    pub group: u16,
    pub number: u16,
    pub width: u16,
    pub height: u16,
    pub axis: [i16; 2],
    pub encoding: Encoding,
    /// An index into the file's palettes.
    pub palette: usize,
    /// The earlier sprite whose pixels it shares.
    pub link: Option<usize>,
    pub record: Range<u64>,
    pub data: Range<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// A link to no earlier sprite.
    #[default]
    Empty,
    Pcx {
        row_bytes: u16,
        compressed: bool,
    },
    Raw {
        depth: u8,
    },
    Rle8,
    Rle5,
    Lz5,
    IndexedPng,
    ColourPng,
    Unknown,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Pcx { .. } => "PCX",
            Self::Raw { .. } => "raw",
            Self::Rle8 => "RLE8",
            Self::Rle5 => "RLE5",
            Self::Lz5 => "LZ5",
            Self::IndexedPng => "indexed PNG",
            Self::ColourPng => "true-colour PNG",
            Self::Unknown => "unknown",
        }
    }

    fn of(record: &SpriteV2) -> Self {
        match record.format {
            0 => Self::Raw { depth: record.depth },
            2 => Self::Rle8,
            3 => Self::Rle5,
            4 => Self::Lz5,
            10 => Self::IndexedPng,
            11 | 12 => Self::ColourPng,
            _ => Self::Unknown,
        }
    }
}

#[derive(Clone, Debug)]
pub struct PaletteEntry {
    /// Its group and number. Version 1 has none.
    pub key: Option<(u16, u16)>,
    /// In version 1, the whole of the sprite that it ends.
    pub data: Range<u64>,
}

pub fn is_sff(file: &File) -> bool {
    file.read_head(SIGNATURE.len() as u64).is_ok_and(|head| head == SIGNATURE)
}

impl Sff {
    pub fn open(file: &File) -> Result<Self> {
        let head = file.read_head(HEADER_BYTES)?;
        let bad = |message: String| Diagnostic::error("bad-sff", message).at(Location::file(file.path()));
        let cut = || bad("the file ends inside its header".into());
        let version: Version = parse(&head).ok_or_else(|| bad("it does not start as a sprite file does".into()))?;
        let (sprites, palettes, problem, by_number) = Default::default();
        let version = (version.major, version.minor);
        let mut sff = Self { file: file.clone(), version, sprites, palettes, problem, by_number };
        let outcome = match version.0 {
            1 => sff.read_v1(&parse(&head).ok_or_else(cut)?),
            2 => sff.read_v2(&parse(&head).ok_or_else(cut)?),
            major => return Err(bad(format!("version {major} of the sprite format is not known")).into()),
        };
        sff.problem = outcome.err().map(|error| {
            let message = format!("{}, so only the first {} sprites are listed", error.message, sff.sprites.len());
            Diagnostic { message, ..error.into() }
        });
        Ok(sff)
    }

    /// The index of the first sprite with this group and number.
    pub fn find(&self, group: i32, number: i32) -> Option<usize> {
        // The engine keeps 16 bits of each, and a negative group means no sprite.
        self.by_number.get(&(group as u16, number as u16)).copied().filter(|_| group >= 0)
    }

    fn damaged(&self, bytes: Range<u64>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error("bad-sff", message).at(Location::bytes(self.file.path(), bytes))
    }

    fn push(&mut self, mut sprite: SpriteEntry, link: Option<u16>) {
        if let Some(link) = link.map(usize::from) {
            let source = self.sprites.get(link).cloned().unwrap_or_default();
            let palette = if self.version.0 == 1 { source.palette } else { sprite.palette };
            let SpriteEntry { group, number, axis, record, .. } = sprite;
            let link = (source.encoding != Encoding::Empty).then_some(source.link.unwrap_or(link));
            sprite = SpriteEntry { group, number, axis, record, palette, link, ..source };
        }
        self.by_number.entry((sprite.group, sprite.number)).or_insert(self.sprites.len());
        self.sprites.push(sprite);
    }

    fn read_v1(&mut self, header: &HeaderV1) -> Result<()> {
        let size = self.file.size();
        let (mut offset, mut palette) = (u64::from(header.first_subheader), 0);
        let mut seen = HashSet::new();
        for _ in 0..u64::from(header.sprite_count).min(size / SUBHEADER_BYTES) {
            let record = offset..offset + SUBHEADER_BYTES;
            if !seen.insert(offset) {
                return Err(self.damaged(record, "the chain of sprites runs in a circle").into());
            }
            let bytes = self.file.read(offset..(record.end + PCX_HEADER_BYTES).min(size).max(record.end))?;
            let cut = || self.damaged(record.clone(), "the file ends inside a sprite's header");
            let stored: Subheader = parse(&bytes).ok_or_else(cut)?;
            let (group, number, axis, next) = (stored.group, stored.number, stored.axis, u64::from(stored.next));
            let mut sprite = SpriteEntry { group, number, axis, record: record.clone(), ..SpriteEntry::default() };
            if stored.length != 0 {
                let pcx: PcxHeader = parse(&bytes[SUBHEADER_BYTES as usize..]).ok_or_else(cut)?;
                // Editors often write a wrong length, so the next header decides where this sprite ends.
                let end = if next > record.end { next } else { record.end + u64::from(stored.length) };
                sprite.data = record.end + PCX_HEADER_BYTES..end.min(size).max(record.end + PCX_HEADER_BYTES);
                [sprite.width, sprite.height] =
                    [0, 1].map(|axis| pcx.last[axis].wrapping_sub(pcx.first[axis]).wrapping_add(1));
                let encoding = Encoding::Pcx { row_bytes: pcx.row_bytes, compressed: pcx.encoding == 1 };
                sprite.encoding = if pcx.depth == 8 { encoding } else { Encoding::Unknown };
                if stored.same_palette == 0 || self.palettes.is_empty() {
                    palette = self.palettes.len();
                    self.palettes.push(PaletteEntry { key: None, data: sprite.data.clone() });
                }
                sprite.palette = palette;
            }
            self.push(sprite, (stored.length == 0).then_some(stored.link));
            if next == 0 || next == size {
                break;
            }
            offset = next;
        }
        Ok(())
    }

    /// Reads as many whole records as the file holds, and says whether that is all of them.
    fn table(&self, offset: u32, count: u32, record_bytes: u64) -> Result<(Vec<u8>, bool)> {
        let start = u64::from(offset).min(self.file.size());
        let present = u64::from(count).min((self.file.size() - start) / record_bytes);
        Ok((self.file.read(start..start + present * record_bytes)?, present == u64::from(count)))
    }

    fn read_v2(&mut self, header: &HeaderV2) -> Result<()> {
        let data = |base: u32, offset: u32, length: u32| {
            let start = u64::from(base) + u64::from(offset);
            start..start + u64::from(length)
        };
        let (palettes, _) = self.table(header.palette_table, header.palette_count, PALETTE_BYTES)?;
        for stored in records::<PaletteV2>(&palettes, PALETTE_BYTES) {
            let linked = self.palettes.get(usize::from(stored.link)).filter(|_| stored.length == 0);
            let own = data(header.literal_data, stored.offset, stored.length);
            let data = linked.map_or(own, |palette| palette.data.clone());
            self.palettes.push(PaletteEntry { key: Some((stored.group, stored.number)), data });
        }
        let (sprites, is_whole) = self.table(header.sprite_table, header.sprite_count, SPRITE_BYTES)?;
        let mut offset = u64::from(header.sprite_table);
        for stored in records::<SpriteV2>(&sprites, SPRITE_BYTES) {
            let base = if stored.flags & 1 == 0 { header.literal_data } else { header.translated_data };
            let sprite = SpriteEntry {
                group: stored.group,
                number: stored.number,
                width: stored.size[0],
                height: stored.size[1],
                axis: stored.axis,
                encoding: Encoding::of(&stored),
                palette: stored.palette.into(),
                link: None,
                record: offset..offset + SPRITE_BYTES,
                data: data(base, stored.offset, stored.length),
            };
            self.push(sprite, (stored.length == 0).then_some(stored.link));
            offset += SPRITE_BYTES;
        }
        match is_whole {
            true => Ok(()),
            false => Err(self.damaged(offset..offset, "the file ends inside its list of sprites").into()),
        }
    }
}
