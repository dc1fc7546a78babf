//! Flags and hitboxes as tables, in frames as authored.

use actionscope_model::{Answer, Cell, Column, Query, Result, Row, Table, cells};

use super::{
    Definition, Needs, options,
    wording::{self, number_column, text_column},
};
use crate::{
    character::{Character, Entry, Motion},
    definitions::{self, flags::Flag, tracks},
    format::{Kind, Node},
    names::{MotionId, Role, TrackKind},
};

pub const FLAGS: Definition = Definition {
    name: "flags",
    title: "Flags",
    description: "Each set bit of each entry in the flags tracks.",
    needs: Needs::Motions,
    declare: |view, character| options::selecting(view, character).secondary(),
    answer: flags,
};

pub const ATTACKS: Definition = Definition {
    name: "attacks",
    title: "Attacks",
    description: "Each hitbox in the attack tracks.",
    needs: Needs::Motions,
    declare: FLAGS.declare,
    answer: attacks,
};

/// The attributes that have a column: its name, its label, the attribute, and whether it is visible.
const ATTACK_COLUMNS: [(&str, &str, &str, bool); 11] = [
    ("rate", "Rate", "AttackRate", true),
    ("stun", "Stun", "BreakRate", true),
    ("sba", "SBA", "SpArtsRate", true),
    ("category", "Category", "AtkCategoryFlag", true),
    ("reaction", "Reaction", "Reaction", false),
    ("element", "Element", "ElementType", false),
    ("flags", "Flags", "AtkFlag", false),
    ("hit_stop", "Hit-stop", "HitStopSec", false),
    ("shape", "Shape", "Shape", false),
    ("offset", "Offset", "Offset", false),
    ("size", "Size", "Size", false),
];

pub fn compared_columns() -> Vec<&'static str> {
    ["start", "end", "ailments", "other"].into_iter().chain(ATTACK_COLUMNS.map(|(name, ..)| name)).collect()
}

fn flags(character: &Character, query: &Query) -> Result<Answer> {
    let columns = vec![
        text_column("flag", "Flag", "The attribute and the bit, counted from 0."),
        text_column("name", "Name", "What the bit is known as. Undocumented bits have no name."),
        text_column("event", "Event", "It fires once, at its start."),
        text_column("meaning", "Meaning", "What the bit does.").hidden(),
    ];
    entries(character, query, TrackKind::FLAGS, columns, |motion, table| {
        let mut seen = [0_usize; 64];
        for entry in &motion.flags {
            for flag in definitions::set_bits(entry.bits).map(Flag) {
                seen[usize::from(flag.0)] += 1;
                let cells = cells![flag.to_string(), flag.name(), entry.is_event, flag.help()];
                table.rows.push(row(character, motion, entry, (flag.0, seen[usize::from(flag.0)]), cells));
            }
        }
    })
}

fn attacks(character: &Character, query: &Query) -> Result<Answer> {
    let column = |(name, label, attribute, is_visible): (&str, &str, &str, bool)| {
        let (reading, help) = tracks::attribute(attribute);
        Column {
            hidden: !is_visible,
            numeric: is_visible && matches!(reading, tracks::Reading::Plain),
            ..text_column(name, label, help)
        }
    };
    let has_curve = character.curves().iter().any(|curve| !curve.points.is_empty());
    let mut columns: Vec<Column> = ATTACK_COLUMNS.map(column).into();
    columns.extend([
        Column {
            hidden: !has_curve,
            ..number_column("curve_cap", "Cap (2.0)", "The cap that the character's curve gives this attack rate.")
        },
        text_column("ailments", "Ailments", "What a hit inflicts."),
        text_column("other", "Other attributes", "Every other attribute.").hidden(),
    ]);
    entries(character, query, TrackKind::ATTACK, columns, |motion, table| {
        for (index, entry) in motion.hitboxes.iter().enumerate() {
            let Some(node) = character.store.node(entry.node) else { continue };
            let mut cells: Vec<Cell> = ATTACK_COLUMNS
                .map(|(_, _, name, _)| node.get(name).map(wording::attribute_cell).unwrap_or_default())
                .into();
            let has_column = |child: &Node| {
                ["StartTime", "EndTime"]
                    .into_iter()
                    .chain(ATTACK_COLUMNS.map(|column| column.2))
                    .any(|name| child.is(name))
            };
            let others = node.children().filter(|child| child.kind() == Kind::Scalar && !has_column(child));
            cells.extend(cells![
                character.curve_cap(entry).map(wording::number),
                wording::text_or_null(wording::joined(node.elements().filter_map(wording::ailment), ", ")),
                wording::joined(
                    others.map(|child| format!("{}={}", child.key(), wording::attribute_cell(child).value)),
                    " "
                ),
            ]);
            table.rows.push(row(character, motion, entry, (0, index + 1), cells));
        }
    })
}

fn entries(
    character: &Character,
    query: &Query,
    kind: TrackKind,
    own_columns: Vec<Column>,
    add_rows: impl Fn(&Motion, &mut Table),
) -> Result<Answer> {
    let (store, variant) = (&character.store, query.number::<u8>("variant")?);
    let action = options::action(character, query)?;
    let ids: Vec<_> = match (options::motion(character, query)?, action) {
        (Some(motion), _) => vec![motion],
        (None, Some(action)) => character.motions_of(action).into_iter().map(|id| (character.model, id)).collect(),
        (None, None) => store.motion_ids().collect(),
    };
    let columns = [
        text_column("motion", "Motion", "The motion's id."),
        number_column("variant", "Variant", "Which version of the motion's tracks it is in."),
        number_column("nth", "Number", "Its place among its kind in the track.").hidden(),
        number_column("start", "Start", "Its first frame, as authored."),
        number_column("end", "End", "The frame after its last, as authored. 1000 stands for the motion's end."),
    ];
    let (model, id) = ids.first().copied().unwrap_or((character.model, MotionId(0)));
    let empty =
        format!("No {} track was dropped. Such a file is {}.", kind.0, Role::Track(id, 0, kind).game_path(model));
    let mut table = wording::table(columns.into_iter().chain(own_columns), empty);
    let mut notes = Vec::new();
    for (model, id) in ids {
        let chosen = variant.and_then(|variant| store.motion(model, id, variant));
        for motion in
            store.every_variant(model, id).filter(|motion| chosen.is_none_or(|chosen| chosen.variant == motion.variant))
        {
            add_rows(motion, &mut table);
            notes.extend(motion.problems.iter().cloned());
        }
    }
    let headline = wording::count(table.rows.len(), if kind == TrackKind::FLAGS { "flag" } else { "hitbox" });
    Ok(Answer { notes, ..Answer::of(table).with_headline(headline) })
}

fn row(character: &Character, motion: &Motion, entry: &Entry, (part, nth): (u8, usize), own_cells: Vec<Cell>) -> Row {
    let mut cells =
        cells![wording::motion_key(character, motion.model, motion.id), motion.variant, nth, entry.start, entry.end];
    cells.extend(own_cells);
    let row = Row::new(wording::node_key(entry.node, part), cells).with_link(wording::motion_link(character, motion));
    Row { source: character.locate(entry.node), ..row }
}
