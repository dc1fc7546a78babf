//! Palettes, from an SFF or an ACT file.

use actionscope_model::{File, Result};

use super::Sff;

/// Red, green, blue and alpha for each index.
pub type Palette = [[u8; 4]; 256];

const RGB_BYTES: usize = 768;
/// The byte before a PCX file's palette.
const PCX_MARKER: u8 = 0x0c;

/// Index 0 is transparent and the rest are opaque.
fn opaque<'a, const BYTES: usize>(colours: impl Iterator<Item = &'a [u8; BYTES]>) -> Palette {
    let mut palette = [[0, 0, 0, 255]; 256];
    palette.iter_mut().zip(colours).for_each(|(entry, colour)| entry[..3].copy_from_slice(&colour[..3]));
    palette[0][3] = 0;
    palette
}

/// An ACT file lists its colours backwards.
pub fn read_act(file: &File) -> Result<Palette> {
    Ok(opaque(file.read(0..RGB_BYTES as u64)?.as_chunks::<3>().0.iter().rev()))
}

impl Sff {
    /// An index with no palette gives greys, so that the sprite can still be seen.
    pub fn palette(&self, index: usize) -> Result<Palette> {
        let Some(entry) = self.palettes.get(index) else {
            return Ok(std::array::from_fn(|index| [index as u8, index as u8, index as u8, 255 * u8::from(index > 0)]));
        };
        if self.version.0 == 1 {
            // Some editors pad the sprite, so the palette is found by its marker.
            let block = self.file.read(entry.data.clone())?;
            let latest = block.len().saturating_sub(RGB_BYTES);
            let start = memchr::memrchr(PCX_MARKER, &block[..latest]).map_or(latest, |marker| marker + 1);
            return Ok(opaque(block[start..].as_chunks::<3>().0.iter()));
        }
        let bytes = self.file.read(entry.data.start..entry.data.end.min(entry.data.start + 1024))?;
        let colours = bytes.as_chunks::<4>().0;
        let mut palette = opaque(colours.iter());
        if self.version.1 != 0 {
            palette.iter_mut().zip(colours).for_each(|(entry, colour)| entry[3] = colour[3]);
        }
        Ok(palette)
    }
}
