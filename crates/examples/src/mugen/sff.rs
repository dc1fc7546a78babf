//! Writes sprite files.

const SIGNATURE: &[u8] = b"ElecbyteSpr\0";
const HEADER_BYTES: usize = 512;
pub const RLE8: u8 = 2;

/// Red, green, blue and alpha for each index.
pub type Palette = Vec<[u8; 4]>;

#[derive(Clone, Debug, Default)]
pub struct Sprite {
    pub group: u16,
    pub number: u16,
    pub width: u16,
    pub height: u16,
    pub axis: [i16; 2],
    pub format: u8,
    pub depth: u8,
    /// As stored. With none, the sprite links to the first.
    pub data: Vec<u8>,
}

/// Palette indices as RLE8, after their count.
pub fn rle8(pixels: &[u8]) -> Vec<u8> {
    let mut data = (pixels.len() as u32).to_le_bytes().to_vec();
    for run in pixels.chunk_by(|left, right| left == right).flat_map(|run| run.chunks(0x3f)) {
        if run.len() > 1 || run[0] & 0xc0 == 0x40 {
            data.push(0x40 | run.len() as u8);
        }
        data.push(run[0]);
    }
    data
}

fn shorts(values: &[u16]) -> impl Iterator<Item = u8> {
    values.iter().flat_map(|value| value.to_le_bytes())
}

fn longs(values: &[usize]) -> impl Iterator<Item = u8> {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes())
}

/// Version 2.`minor`. The palettes become 1,1 and onward, and every sprite uses the first.
pub fn write_v2(minor: u8, sprites: &[Sprite], palettes: &[Palette]) -> Vec<u8> {
    let (mut tables, mut data) = (Vec::new(), Vec::new());
    for (palette, number) in palettes.iter().zip(1..) {
        tables.extend(shorts(&[1, number, palette.len() as u16, 0]).chain(longs(&[data.len(), palette.len() * 4])));
        data.extend(palette.as_flattened());
    }
    let sprite_table = HEADER_BYTES + tables.len();
    for sprite in sprites {
        let [x, y] = sprite.axis.map(i16::cast_unsigned);
        tables.extend(shorts(&[sprite.group, sprite.number, sprite.width, sprite.height, x, y, 0]));
        tables.extend([sprite.format, sprite.depth]);
        tables.extend(longs(&[data.len(), sprite.data.len()]).chain(shorts(&[0, 0])));
        data.extend(&sprite.data);
    }
    let (version, data_start) = ([0, minor, 0, 2], HEADER_BYTES + tables.len());
    let mut file = [SIGNATURE, &version, &[0; 8], &version, &[0; 8]].concat();
    file.extend(longs(&[sprite_table, sprites.len(), HEADER_BYTES, palettes.len()]));
    file.extend(longs(&[data_start, data.len(), data_start + data.len(), 0]));
    file.resize(HEADER_BYTES, 0);
    [file, tables, data].concat()
}

/// Version 1, from sprites whose data is plain palette indices. The first holds the palette, and the rest share it.
pub fn write_v1(sprites: &[Sprite], palette: &Palette) -> Vec<u8> {
    let mut file = [SIGNATURE, &[0, 1, 0, 1]].concat();
    file.extend(longs(&[1, sprites.len(), HEADER_BYTES, 32]));
    file.resize(HEADER_BYTES, 0);
    for (index, sprite) in sprites.iter().enumerate() {
        let image = if sprite.data.is_empty() { Vec::new() } else { pcx(sprite, (index == 0).then_some(palette)) };
        let ([x, y], end) = (sprite.axis.map(i16::cast_unsigned), file.len() + 32);
        file.extend(longs(&[end + image.len(), image.len()]).chain(shorts(&[x, y, sprite.group, sprite.number, 0])));
        file.push(u8::from(index > 0));
        file.resize(end, 0);
        file.extend(image);
    }
    file
}

fn pcx(sprite: &Sprite, palette: Option<&Palette>) -> Vec<u8> {
    let row_bytes = sprite.width.next_multiple_of(2);
    let mut image = vec![10, 5, 1, 8];
    image.extend(shorts(&[0, 0, sprite.width - 1, sprite.height - 1]));
    image.resize(65, 0);
    image.push(1);
    image.extend(shorts(&[row_bytes]));
    image.resize(128, 0);
    for row in sprite.data.chunks(sprite.width.into()) {
        let padded = [row, &[0][..usize::from(row_bytes - sprite.width)]].concat();
        let runs = padded.chunk_by(|left, right| left == right).flat_map(|run| run.chunks(0x3f));
        image.extend(runs.flat_map(|run| [0xc0 | run.len() as u8, run[0]]));
    }
    if let Some(palette) = palette {
        image.push(0x0c);
        image.extend(palette.iter().flat_map(|colour| &colour[..3]).chain(std::iter::repeat(&0)).take(768));
    }
    image
}
