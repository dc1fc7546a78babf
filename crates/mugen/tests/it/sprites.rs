use actionscope_examples::mugen::sff::{self, Palette, Sprite};
use actionscope_model::{File, FileSet, Query};
use actionscope_mugen::{
    Sprites,
    format::{Character, sff::Sff},
};

use crate::support::{DEF, open, rows};

fn sprite(format: u8, width: u16, height: u16, data: &[u8]) -> Sprite {
    let size_prefix: &[u8] = if format == 0 { &[] } else { &[0; 4] };
    Sprite { width, height, format, depth: 8, data: [size_prefix, data].concat(), ..Sprite::default() }
}

fn decode(sprite: Sprite) -> Result<Vec<u8>, String> {
    let sff = Sff::open(&File::new("a.sff", sff::write_v2(1, &[sprite], &[]))).unwrap();
    sff.pixels(&sff.sprites[0]).map(|pixels| pixels.bytes).map_err(|error| error.message.clone())
}

fn png(colour: png::ColorType, depth: png::BitDepth, width: u32, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_palette(vec![0; 48]);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

fn palette(red: u8) -> Palette {
    vec![[0, 0, 0, 0], [red, 0, 0, 128]]
}

/// The red and alpha of a picture's first pixel.
fn first_pixel(sprites: &Sprites, number: i32, palette: Option<u16>) -> [u8; 2] {
    let file = sprites.picture(0, number, palette).unwrap().image.png().unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut pixels = [0; 64];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    [pixels[0], pixels[3]]
}

/// The DEF lists one ACT file, as palette 2, whose colour 1 has a red of 77.
fn sprites_of(file: Vec<u8>) -> Sprites {
    let mut act = vec![0; 768];
    act[254 * 3] = 77;
    let files = FileSet::from_memory([("a.def", format!("{DEF}pal2 = a.act").into()), ("a.sff", file), ("a.act", act)]);
    Sprites::open(&Character::load(&files, &files.dropped()[0], None).unwrap()).unwrap()
}

#[test]
fn every_format_decodes() {
    assert_eq!(decode(sprite(0, 2, 1, &[7, 8])).unwrap(), [7, 8]);
    assert_eq!(decode(Sprite { depth: 24, ..sprite(0, 1, 1, &[1, 2, 3]) }).unwrap(), [1, 2, 3, 255]);
    assert_eq!(decode(sprite(2, 4, 1, &[0x43, 0x41, 0x80])).unwrap(), [0x41, 0x41, 0x41, 0x80]);
    assert_eq!(decode(sprite(3, 6, 1, &[1, 0x81, 200, 0b010_00011, 0, 0])).unwrap(), [200, 200, 3, 3, 3, 0]);
    // Two runs, a short copy of three from two back, and a long copy of three from one back.
    assert_eq!(decode(sprite(4, 8, 1, &[0b1100, 0x21, 0x22, 2, 1, 0, 0, 0])).unwrap(), [1, 2, 1, 2, 1, 1, 1, 1]);
    let indexed = png(png::ColorType::Indexed, png::BitDepth::Four, 3, &[0x12, 0xf0]);
    assert_eq!(decode(sprite(10, 3, 1, &indexed)).unwrap(), [1, 2, 15]);
    let colour = png(png::ColorType::Rgb, png::BitDepth::Eight, 1, &[4, 5, 6]);
    assert_eq!(decode(sprite(11, 1, 1, &colour)).unwrap(), [4, 5, 6, 255]);
    let translucent = png(png::ColorType::Rgba, png::BitDepth::Eight, 1, &[4, 5, 6, 7]);
    assert_eq!(decode(sprite(12, 1, 1, &translucent)).unwrap(), [4, 5, 6, 7]);
}

#[test]
fn a_damaged_sprite_says_why() {
    assert_eq!(decode(sprite(2, 4000, 4000, &[1])).unwrap_err(), "sprite 0,0 ends after 1 of its 16000000 pixels");
    assert!(decode(sprite(2, 65535, 65535, &[1])).unwrap_err().contains("past the limit"));
    assert!(decode(sprite(4, 4, 4, &[1, 2, 9])).unwrap_err().contains("ends after 0"));
    assert!(decode(sprite(9, 1, 1, &[1])).unwrap_err().contains("not known"));
}

#[test]
fn an_act_replaces_the_shared_palette_of_version_1() {
    let sprites = [sprite(0, 3, 2, &[1, 1, 0, 0, 200, 1]), Sprite { number: 1, ..Sprite::default() }];
    let sprites = sprites_of(sff::write_v1(&sprites, &palette(10)));
    assert_eq!(sprites.sff.pixels(&sprites.sff.sprites[1]).unwrap().bytes, [1, 1, 0, 0, 200, 1]);
    assert_eq!((first_pixel(&sprites, 1, None), first_pixel(&sprites, 0, Some(1))), ([77, 255], [10, 255]));
}

#[test]
fn version_2_keeps_its_own_palettes_and_only_2_1_has_alpha() {
    let file = |minor| sff::write_v2(minor, &[sprite(0, 1, 1, &[1])], &[palette(10), palette(20)]);
    assert_eq!(first_pixel(&sprites_of(file(0)), 0, Some(2)), [20, 255]);
    assert_eq!(first_pixel(&sprites_of(file(1)), 0, None), [10, 128]);
}

#[test]
fn a_cut_file_lists_what_it_holds() {
    let sprites = [0, 1, 2].map(|number| Sprite { number, ..sprite(0, 1, 1, &[1]) });
    let mut file = sff::write_v1(&sprites, &palette(1));
    file.truncate(file.len() - 100);
    let subject = open(&FileSet::from_memory([("a.sff", file)]));
    assert_eq!(rows(&subject, &Query::new("sprites"), "number"), ["0", "1"]);
    assert!(subject.check()[0].message.ends_with("so only the first 2 sprites are listed"));
}

#[test]
fn a_frame_with_no_sprite_is_reported() {
    let air = "[Begin Action 0]\n0,0, 0,0, 1\n-1,0, 0,0, 1\n0,9, 0,0, 1\n";
    let files = [("a.air", air.into()), ("a.sff", sff::write_v2(0, &[sprite(0, 1, 1, &[1])], &[]))];
    let found: Vec<_> = open(&FileSet::from_memory(files)).check().iter().map(ToString::to_string).collect();
    assert_eq!(found, ["a.air:4: there is no sprite 0,9"]);
}
