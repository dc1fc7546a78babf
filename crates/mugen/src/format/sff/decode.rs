//! The compressions of a sprite's pixels. Output grows with the data that is read, and never by a stated size.

use std::io::Cursor;

use actionscope_model::Result;
use png::{ColorType, Transformations};

use super::{Encoding, Sff, SpriteEntry};

/// The largest sprite that is decoded: 4096 by 4096, or any shape of that area.
pub const MAX_SPRITE_PIXELS: usize = 1 << 24;
/// Every compression starts with its unpacked size, which the sprite's own size makes needless.
const SIZE_PREFIX_BYTES: usize = 4;
/// Deflate cannot pack more bytes than this into one.
const MAX_DEFLATE_RATIO: usize = 1032;

/// Row by row from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    /// One palette index for each pixel. Otherwise it is red, green, blue and alpha.
    pub indexed: bool,
    pub bytes: Vec<u8>,
}

impl Sff {
    pub fn pixels(&self, sprite: &SpriteEntry) -> Result<Pixels> {
        let data = self.file.read(sprite.data.clone())?;
        decode(sprite, &data).map_err(|cause| {
            self.damaged(sprite.data.clone(), format!("sprite {},{} {cause}", sprite.group, sprite.number)).into()
        })
    }
}

fn too_large() -> String {
    format!("is past the limit of {MAX_SPRITE_PIXELS} pixels")
}

fn decode(sprite: &SpriteEntry, data: &[u8]) -> Result<Pixels, String> {
    let (width, height) = (usize::from(sprite.width), usize::from(sprite.height));
    let count = width * height;
    if count > MAX_SPRITE_PIXELS {
        return Err(too_large());
    }
    let packed = data.get(SIZE_PREFIX_BYTES..).unwrap_or_default();
    let mut bytes = Vec::new();
    let mut channels = 1;
    // Each decoder stops where the data ends, which the length then shows.
    match sprite.encoding {
        Encoding::Empty => {}
        Encoding::Pcx { row_bytes, compressed: true } => _ = pcx(data, width, row_bytes.into(), count, &mut bytes),
        Encoding::Pcx { row_bytes, compressed: false } => {
            data.chunks_exact(width.max(row_bytes.into()).max(1)).for_each(|row| bytes.extend(&row[..width]));
        }
        Encoding::Raw { depth: 8 } => bytes.extend(data),
        Encoding::Raw { depth: depth @ (24 | 32) } => (bytes, channels) = (rgba(data, usize::from(depth / 8)), 4),
        Encoding::Rle8 => _ = rle8(packed, count, &mut bytes),
        Encoding::Rle5 => _ = rle5(packed, count, &mut bytes),
        Encoding::Lz5 => _ = lz5(packed, count, &mut bytes),
        Encoding::IndexedPng | Encoding::ColourPng => return png(packed, sprite.encoding == Encoding::IndexedPng),
        Encoding::Raw { .. } | Encoding::Unknown => return Err("is in a format that is not known".into()),
    }
    // Some editors leave off part of the last row, which the engine lets pass.
    if bytes.len() + width * channels < count * channels {
        return Err(format!("ends after {} of its {count} pixels", bytes.len() / channels));
    }
    bytes.resize(count * channels, 0);
    Ok(Pixels { width: width as u32, height: height as u32, indexed: channels == 1, bytes })
}

fn repeat(output: &mut Vec<u8>, colour: u8, times: usize) {
    output.resize(output.len() + times, colour);
}

fn pcx(data: &[u8], width: usize, row_bytes: usize, count: usize, output: &mut Vec<u8>) -> Option<()> {
    let mut input = data.iter().copied();
    let (row_bytes, mut column) = (row_bytes.max(1), 0);
    while output.len() < count {
        let first = input.next()?;
        let (run, colour) = if first >= 0xc0 { (usize::from(first & 0x3f), input.next()?) } else { (1, first) };
        // A run ends with its row, and the row's padding is dropped.
        repeat(output, colour, run.min(width.min(row_bytes).saturating_sub(column)));
        column = if column + run >= row_bytes { 0 } else { column + run };
    }
    Some(())
}

fn rle8(data: &[u8], count: usize, output: &mut Vec<u8>) -> Option<()> {
    let mut input = data.iter().copied();
    while output.len() < count {
        match input.next()? {
            run if run & 0xc0 == 0x40 => repeat(output, input.next()?, usize::from(run & 0x3f)),
            colour => output.push(colour),
        }
    }
    Some(())
}

fn rle5(data: &[u8], count: usize, output: &mut Vec<u8>) -> Option<()> {
    let mut input = data.iter().copied();
    while output.len() < count {
        let (run, header) = (input.next()?, input.next()?);
        let colour = if header & 0x80 == 0 { 0 } else { input.next()? };
        repeat(output, colour, usize::from(run) + 1);
        for _ in 0..header & 0x7f {
            let short_run = input.next()?;
            repeat(output, short_run & 0x1f, usize::from(short_run >> 5) + 1);
        }
    }
    Some(())
}

fn lz5(data: &[u8], count: usize, output: &mut Vec<u8>) -> Option<()> {
    let mut input = data.iter().copied().map(usize::from);
    // Four short copies each lend two bits to the distance of the fourth.
    let (mut lent_bits, mut short_copies) = (0, 0);
    loop {
        let control = input.next()?;
        for packet in 0..8 {
            if output.len() >= count {
                return Some(());
            }
            let first = input.next()?;
            if control >> packet & 1 == 0 {
                let run = if first >> 5 == 0 { input.next()? + 8 } else { first >> 5 };
                repeat(output, (first & 0x1f) as u8, run);
                continue;
            }
            let (distance, length) = if first & 0x3f == 0 {
                (first << 2 | input.next()?, input.next()? + 3)
            } else {
                (lent_bits, short_copies) = ((lent_bits << 2 | first >> 6) & 0xff, (short_copies + 1) % 4);
                (if short_copies == 0 { lent_bits } else { input.next()? }, (first & 0x3f) + 1)
            };
            let start = output.len().checked_sub(distance + 1)?;
            (start..start + length).for_each(|index| output.push(output[index]));
        }
    }
}

/// Widens grey, grey and alpha, or RGB.
fn rgba(samples: &[u8], channels: usize) -> Vec<u8> {
    let widen = |pixel: &[u8]| match *pixel {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, 255],
        _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
    };
    samples.chunks_exact(channels).flat_map(widen).collect()
}

fn png(data: &[u8], wants_indices: bool) -> Result<Pixels, String> {
    let describe = |error: png::DecodingError| format!("is a damaged PNG: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(data));
    let header = decoder.read_header_info().map_err(describe)?;
    let (width, height, depth) = (header.width, header.height, header.bit_depth as usize);
    let indexed = wants_indices && header.color_type == ColorType::Indexed;
    if u64::from(width) * u64::from(height) > MAX_SPRITE_PIXELS as u64 {
        return Err(too_large());
    }
    if header.raw_bytes() / MAX_DEFLATE_RATIO > data.len() {
        return Err("ends before its pixels do".into());
    }
    decoder.set_transformations(if indexed {
        Transformations::IDENTITY
    } else {
        Transformations::normalize_to_color8()
    });
    let mut reader = decoder.read_info().map_err(describe)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or_else(too_large)?];
    let frame = reader.next_frame(&mut bytes).map_err(describe)?;
    if !indexed {
        bytes = rgba(&bytes, frame.color_type.samples());
    } else if depth < 8 {
        let index = |row: &[u8], bit: usize| {
            row.get(bit / 8).map_or(0, |byte| byte >> (8 - depth - bit % 8) & ((1 << depth) - 1))
        };
        let rows = bytes.chunks_exact(frame.line_size);
        bytes = rows.flat_map(|row| (0..width as usize).map(move |column| index(row, column * depth))).collect();
    }
    Ok(Pixels { width, height, indexed, bytes })
}
