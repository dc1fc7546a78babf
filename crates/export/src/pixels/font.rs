//! Text as outlines, from the part of Noto Sans that `build.rs` keeps.

use actionscope_draw::{Anchor, Label};
use zeno::{Command, Point};

struct Glyph {
    character: char,
    advance: u8,
    outline: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/glyphs.rs"));

fn find(character: char, bold: bool) -> Option<&'static Glyph> {
    let within =
        |font: &'static [Glyph]| font.get(font.binary_search_by_key(&character, |glyph| glyph.character).ok()?);
    bold.then(|| within(BOLD)).flatten().or_else(|| within(REGULAR))
}

/// What to write for a character that the font lacks.
fn stand_in(character: char) -> &'static str {
    match character {
        '→' => "›",
        '←' => "‹",
        '≥' => ">=",
        '≤' => "<=",
        '≠' => "!=",
        '\u{3000}' => " ",
        _ => "\u{fffd}",
    }
}

pub(super) fn outline(label: &Label) -> Vec<Command> {
    let mut glyphs = Vec::new();
    for character in label.text.chars() {
        match find(character, label.bold) {
            Some(glyph) => glyphs.push(glyph),
            None => glyphs.extend(stand_in(character).chars().filter_map(|other| find(other, label.bold))),
        }
    }
    let scale = label.size / UNITS_PER_EM;
    let width: f32 = glyphs.iter().map(|glyph| f32::from(glyph.advance) * scale).sum();
    let [mut left, baseline] = label.at;
    left -= match label.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => width / 2.0,
        Anchor::End => width,
    };
    let mut commands = Vec::new();
    for glyph in glyphs {
        let point = |x: u8, y: u8| {
            Point::new(left + (f32::from(x) - ORIGIN) * scale, baseline - (f32::from(y) - ORIGIN) * scale)
        };
        let mut rest = glyph.outline;
        while !rest.is_empty() {
            let (command, length) = match *rest {
                [b'M', x, y, ..] => (Command::MoveTo(point(x, y)), 3),
                [b'L', x, y, ..] => (Command::LineTo(point(x, y)), 3),
                [b'Q', x1, y1, x, y, ..] => (Command::QuadTo(point(x1, y1), point(x, y)), 5),
                _ => (Command::Close, 1),
            };
            commands.push(command);
            rest = &rest[length..];
        }
        left += f32::from(glyph.advance) * scale;
    }
    commands
}
