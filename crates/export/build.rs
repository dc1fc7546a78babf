//! Cuts Noto Sans down to the outlines that pictures need, so that the page carries neither a font file nor its parser.

use std::{env, error::Error, fmt::Write, fs, ops::RangeInclusive, path::PathBuf};

use ttf_parser::{Face, OutlineBuilder};

/// With this origin, every coordinate fits a byte.
const UNITS_PER_EM: f32 = 180.0;
const ORIGIN: f32 = 54.0;
const LATIN: [RangeInclusive<char>; 3] = [' '..='~', '\u{a0}'..='ÿ', '…'..='…'];
const REGULAR_ONLY: [RangeInclusive<char>; 6] =
    ['Ё'..='ї', '–'..='—', '‘'..='•', '‹'..='›', '−'..='−', '\u{fffd}'..='\u{fffd}'];

/// Each step is a letter, as in SVG, and then its coordinates.
struct Outline {
    scale: f32,
    bytes: Vec<u8>,
}

impl Outline {
    fn step(&mut self, letter: u8, coordinates: &[f32]) {
        self.bytes.push(letter);
        self.bytes.extend(coordinates.iter().map(|coordinate| (coordinate * self.scale + ORIGIN).round() as u8));
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step(b'M', &[x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step(b'L', &[x, y]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step(b'Q', &[x1, y1, x, y]);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("TrueType outlines have no cubic curves");
    }

    fn close(&mut self) {
        self.step(b'Z', &[]);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut source = format!("const UNITS_PER_EM: f32 = {UNITS_PER_EM:?};\nconst ORIGIN: f32 = {ORIGIN:?};\n");
    let regular = [&LATIN[..], &REGULAR_ONLY].concat();
    for (name, font, ranges) in [("REGULAR", notosans::REGULAR_TTF, &regular[..]), ("BOLD", notosans::BOLD_TTF, &LATIN)]
    {
        let face = Face::parse(font, 0)?;
        let scale = UNITS_PER_EM / f32::from(face.units_per_em());
        let mut characters: Vec<char> = ranges.iter().cloned().flatten().collect();
        characters.sort_unstable();
        writeln!(source, "static {name}: &[Glyph] = &[")?;
        for character in characters {
            let Some(glyph) = face.glyph_index(character) else { continue };
            let mut outline = Outline { scale, bytes: Vec::new() };
            face.outline_glyph(glyph, &mut outline);
            let advance = (f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * scale).round() as u8;
            writeln!(
                source,
                "Glyph {{ character: {character:?}, advance: {advance}, outline: &{:?} }},",
                outline.bytes
            )?;
        }
        source += "];\n";
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("glyphs.rs"), source)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
