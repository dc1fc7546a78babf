//! Every sprite of the SFF file.

use std::collections::{BTreeMap, HashMap};

use actionscope_model::{
    Answer, Cell, Column, Detail, Diagnostic, Error, Field, Location, OptionKind, Origin, Others, Query, Result, Row,
    Section, Table, Value, View, ViewOption, cells,
};

use super::{Needs, ViewDefinition, action_link, chosen_palette, counted, palette_option};
use crate::{
    Fighter,
    format::{
        Character,
        sff::{MAX_SPRITE_PIXELS, Sff, SpriteEntry},
    },
};

pub const VIEW: ViewDefinition =
    ViewDefinition { split, inspect, ..ViewDefinition::new("sprites", Needs::Sprites, describe, answer) };

/// The sprites in one part of a split query.
const PART_SPRITES: usize = 400;
/// One query decodes no more than this for its checksums. Real characters stay far below it.
const MAX_CHECKED_PIXELS: u64 = 2 << 30;
/// Damaged sprites past this many are marked, but get no note of their own.
const MAX_NOTES: usize = 5;

fn describe(_: &Fighter) -> View {
    let range = ViewOption::new(
        "range",
        "Range",
        OptionKind::Text,
        "Only the sprites at these places in the file, such as 0-99.",
    );
    View::new("sprites", "Sprites", "Every sprite, with its size and axis. Select one to see it.")
        .with(palette_option())
        .with(range.advanced())
        .secondary()
}

fn columns() -> [Column; 10] {
    [
        Column::number("group", "Group"),
        Column::number("number", "Number"),
        Column::number("width", "Width"),
        Column::number("height", "Height"),
        Column::number("x", "Axis x").with_help("From the sprite's left edge."),
        Column::number("y", "Axis y").with_help("From the sprite's top edge."),
        Column::text("format", "Format"),
        Column::text("actions", "Actions").with_help("The actions that show it."),
        Column::text("same_as", "Same as").with_help("The sprite whose pixels it shares.").hidden(),
        Column::number("crc32", "Checksum").with_help("CRC-32 of its palette indices, or of its RGBA bytes.").hidden(),
    ]
}

fn split(fighter: &Fighter, query: &Query, _: &Others) -> Vec<Query> {
    let count = fighter.declared().sprites().map_or(0, |sprites| sprites.sff.sprites.len());
    if count <= PART_SPRITES || query.text("range").is_some() {
        return Vec::new();
    }
    let part = |first: usize| query.clone().with("range", format!("{first}-{}", first + PART_SPRITES - 1));
    (0..count).step_by(PART_SPRITES).map(part).collect()
}

fn range(query: &Query) -> Result<(usize, usize)> {
    let Some(text) = query.text("range") else { return Ok((0, usize::MAX)) };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let bounds = first.trim().parse().ok().zip(last.trim().parse().ok());
    bounds.ok_or_else(|| Error::usage(format!("`{text}` is not a range such as 0-99")))
}

/// The actions that show each sprite, by its index.
fn users(character: &Character, sff: &Sff) -> BTreeMap<usize, Vec<i32>> {
    let mut users: BTreeMap<usize, Vec<i32>> = BTreeMap::new();
    for action in character.animations.actions.values() {
        for index in action.frames.iter().filter_map(|frame| sff.find(frame.group, frame.number)) {
            let actions = users.entry(index).or_default();
            actions.extend((actions.last() != Some(&action.number)).then_some(action.number));
        }
    }
    users
}

fn label(sprite: &SpriteEntry) -> String {
    format!("{},{}", sprite.group, sprite.number)
}

fn answer(fighter: &Fighter, query: &Query, _: &Others) -> Result<Answer> {
    let loaded = fighter.declared();
    let mut table =
        Table { empty: "There are no sprites. Add the character's SFF file.".into(), ..Table::new(columns()) };
    let sprites = match loaded.sprites() {
        Ok(sprites) => sprites,
        Err(error) if fighter.manifest.sprites.is_none() => return Ok(Answer::of(table).with_note(error.into())),
        Err(error) => return Err(error),
    };
    chosen_palette(loaded, query)?;
    let (sff, (first, last)) = (&sprites.sff, range(query)?);
    let (mut users, mut notes) = (users(&loaded.character, sff), Vec::from_iter(sff.problem.clone()));
    let (mut checksums, mut decoded_pixels) = (HashMap::new(), 0);
    for (index, sprite) in sff.sprites.iter().enumerate().take(last.saturating_add(1)).skip(first) {
        let checksum = checksums.entry(sprite.link.unwrap_or(index)).or_insert_with(|| {
            let pixels = (u64::from(sprite.width) * u64::from(sprite.height)).min(MAX_SPRITE_PIXELS as u64);
            decoded_pixels += pixels + (sprite.data.end - sprite.data.start).min(sff.file.size());
            match (decoded_pixels <= MAX_CHECKED_PIXELS).then(|| sff.pixels(sprite)) {
                Some(Ok(pixels)) => Cell::new(crc32fast::hash(&pixels.bytes)),
                Some(Err(error)) => {
                    let cell = Cell::default().with_origin(Origin::Unsure).with_note("The sprite is damaged.");
                    notes.extend((notes.len() < MAX_NOTES).then(|| Diagnostic::from(error)));
                    cell
                }
                None => {
                    Cell::default().with_origin(Origin::Unsure).with_note("There are too many pixels to check at once.")
                }
            }
        });
        let SpriteEntry { group, number, width, height, axis: [x, y], .. } = *sprite;
        let (actions, same_as) =
            (users.remove(&index).unwrap_or_default(), sprite.link.map(|link| label(&sff.sprites[link])));
        let cells =
            cells![group, number, width, height, x, y, sprite.encoding.name(), actions, same_as, checksum.clone()];
        table.rows.push(Row::new(index, cells).at(Location::bytes(sff.file.path(), sprite.record.clone())));
    }
    let version = if sff.version.0 == 1 { "1".into() } else { format!("{}.{}", sff.version.0, sff.version.1) };
    let palettes = counted(sprites.palettes().len().max(1), "palette");
    let headline = format!("{} and {palettes}, in SFF version {version}.", counted(sff.sprites.len(), "sprite"));
    Ok(Answer { notes, ..Answer::of(table).with_headline(headline) })
}

fn inspect(fighter: &Fighter, query: &Query, key: &str) -> Option<Detail> {
    let loaded = fighter.declared();
    let (sprites, index) = (loaded.sprites().ok()?, key.parse().ok()?);
    let sff = &sprites.sff;
    let sprite: &SpriteEntry = sff.sprites.get(index)?;
    let picture = sprites.picture_at(index, chosen_palette(loaded, query).ok().flatten());
    let mut fields = vec![
        Field::new("size", format!("{} × {}", sprite.width, sprite.height)),
        Field::new("axis", sprite.axis.to_vec())
            .with_help("The point, from the top left, that stands at the character's position."),
        Field::new("format", sprite.encoding.name()),
        Field::new("stored bytes", sprite.data.end - sprite.data.start)
            .at(Location::bytes(sff.file.path(), sprite.data.clone())),
        Field::new("palettes", Value::from(sprites.palettes()))
            .with_help("The numbers that the `palette` option takes."),
    ];
    fields.extend(sprite.link.map(|link| Field::new("same as", label(&sff.sprites[link]))));
    fields.extend(picture.as_ref().err().map(|error| Field::new("problem", error.message.clone())));
    let actions = users(&loaded.character, sff).remove(&index).unwrap_or_default();
    Some(Detail {
        title: format!("Sprite {}", label(sprite)),
        links: actions.into_iter().take(6).map(|action| (format!("Action {action}"), action_link(action))).collect(),
        image: picture.ok().map(|picture| picture.image),
        sections: vec![Section { title: "Sprite".into(), fields }],
        source: Some(Location::bytes(sff.file.path(), sprite.record.clone())),
        ..Detail::default()
    })
}
