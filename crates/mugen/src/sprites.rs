//! Sprites as pictures, in a chosen palette.

use std::{collections::HashMap, sync::Mutex};

use actionscope_model::{Diagnostic, File, Image, Result, sort};

use crate::format::{
    Character, Dialect,
    sff::{Palette, Pixels, Sff, SpriteEntry, read_act},
};

/// Past this many pictures, the cache starts again.
const MAX_CACHED_PICTURES: usize = 2048;
/// The group of the palettes that a player chooses between.
const PLAYER_PALETTES: u16 = 1;

#[derive(Clone, Debug)]
pub struct Picture {
    /// The sprite's index in its file, which tells two pictures apart.
    pub index: usize,
    pub image: Image,
    pub axis_x: f32,
    pub axis_y: f32,
}

#[derive(Debug)]
pub struct Sprites {
    pub sff: Sff,
    /// The ACT files that apply, by number.
    acts: Vec<(u16, File)>,
    /// The file's palettes that the player's choice replaces.
    shared: Vec<usize>,
    cache: Mutex<HashMap<(usize, Option<u16>), Image>>,
}

impl Sprites {
    pub fn open(character: &Character) -> Result<Self> {
        let missing = || Diagnostic::note("no-sprites", "there is no sprite file").with_fix("Add the character's SFF.");
        let sff = Sff::open(character.sprite_file.as_ref().ok_or_else(missing)?)?;
        let is_v1 = sff.version.0 == 1;
        // M.U.G.E.N keeps a version 2 file's own palettes, whatever the DEF lists.
        let acts =
            if is_v1 || character.dialect == Dialect::Ikemen { character.palette_files.clone() } else { Vec::new() };
        let shared = if is_v1 {
            [0].into_iter().chain(sff.find(0, 0).map(|index| sff.sprites[index].palette)).collect()
        } else {
            sff.palettes.iter().position(|palette| palette.key == Some((PLAYER_PALETTES, 1))).into_iter().collect()
        };
        Ok(Self { sff, acts, shared, cache: Mutex::default() })
    }

    /// The numbers of the palettes that a player can choose, in order.
    pub fn palettes(&self) -> Vec<u16> {
        let stored = self.sff.palettes.iter().filter_map(|palette| palette.key).filter(|key| key.0 == PLAYER_PALETTES);
        let mut numbers: Vec<u16> = stored.map(|key| key.1).chain(self.acts.iter().map(|act| act.0)).collect();
        sort(&mut numbers);
        numbers.dedup();
        numbers
    }

    /// `None` if there is no such sprite or it is damaged. With no palette given, the first applies.
    pub fn picture(&self, group: i32, number: i32, palette: Option<u16>) -> Option<Picture> {
        self.picture_at(self.sff.find(group, number)?, palette).ok()
    }

    /// `index` is one of the file's sprites.
    pub fn picture_at(&self, index: usize, palette: Option<u16>) -> Result<Picture> {
        let sprite = &self.sff.sprites[index];
        let cached = self.cache.lock().ok().and_then(|cache| cache.get(&(index, palette)).cloned());
        let image = match cached {
            Some(image) => image,
            None => encode(&self.sff.pixels(sprite)?, &self.palette_of(sprite, palette)?)?,
        };
        if let Ok(mut cache) = self.cache.lock() {
            if cache.len() >= MAX_CACHED_PICTURES {
                cache.clear();
            }
            cache.insert((index, palette), image.clone());
        }
        Ok(Picture { index, image, axis_x: sprite.axis[0].into(), axis_y: sprite.axis[1].into() })
    }

    fn palette_of(&self, sprite: &SpriteEntry, chosen: Option<u16>) -> Result<Palette> {
        if !self.shared.contains(&sprite.palette) {
            return self.sff.palette(sprite.palette);
        }
        let number = chosen.or_else(|| self.palettes().first().copied()).unwrap_or(1);
        let act = self.acts.iter().find(|act| act.0 == number).and_then(|(_, file)| read_act(file).ok());
        let stored = self.sff.palettes.iter().position(|palette| palette.key == Some((PLAYER_PALETTES, number)));
        act.map_or_else(|| self.sff.palette(stored.unwrap_or(sprite.palette)), Ok)
    }
}

pub(crate) fn encode(pixels: &Pixels, palette: &Palette) -> Result<Image> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width, pixels.height);
    encoder.set_color(if pixels.indexed { png::ColorType::Indexed } else { png::ColorType::Rgba });
    if pixels.indexed {
        let used = &palette[..=usize::from(pixels.bytes.iter().copied().max().unwrap_or(0))];
        encoder.set_palette(used.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
        encoder.set_trns(used.iter().map(|colour| colour[3]).collect::<Vec<_>>());
        encoder.set_filter(png::Filter::NoFilter);
    }
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels.bytes));
    written.map_err(|_| Diagnostic::note("empty-sprite", "this sprite has no pixels"))?;
    Ok(Image::from_png(pixels.width, pixels.height, &file))
}
