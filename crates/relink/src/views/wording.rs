//! How values read, wherever they are shown.

use std::ops::Range;

use actionscope_model::{Answer, Cell, Column, Diagnostic, Link, Origin, Query, Table, Value};

use super::options;
use crate::{
    Frame,
    character::{Action, Character, Motion, NodeId, Script},
    definitions::{
        self,
        controls::{Behaviour, GUESSED_CLASSES},
        fields::{Field, Type},
        flags::Flag,
        tracks::{self, Reading},
    },
    format::Node,
    names::{Model, MotionId, Role, TrackKind},
    sim::Tally,
};

pub fn count(number: usize, noun: &str) -> String {
    let ending = match noun.ends_with(['x', 'h']) {
        _ if number == 1 => "",
        true => "es",
        false => "s",
    };
    format!("{number} {noun}{ending}")
}

pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Empty text does not apply.
pub fn text_or_null(text: String) -> Value {
    if text.is_empty() { Value::Null } else { text.into() }
}

/// Whole numbers stay whole in JSON.
pub fn number(number: f64) -> Value {
    let whole = number as i64;
    if whole as f64 == number { whole.into() } else { number.into() }
}

pub fn rounded(value: f64) -> Value {
    number((value * 1000.0).round() / 1000.0)
}

/// Its first and last frames.
pub fn frames(range: &Range<Frame>) -> String {
    if range.end <= range.start + 1 { range.start.to_string() } else { format!("{}–{}", range.start, range.end - 1) }
}

pub fn text_column(name: &str, label: &str, help: &str) -> Column {
    Column::text(name, label).with_help(help)
}

pub fn number_column(name: &str, label: &str, help: &str) -> Column {
    Column::number(name, label).with_help(help)
}

pub fn table(columns: impl IntoIterator<Item = Column>, empty: impl Into<String>) -> Table {
    Table { empty: empty.into(), ..Table::new(columns) }
}

/// What to say when a table of actions has no rows: `otherwise`, or the file to add.
pub fn without_actions(character: &Character, otherwise: &str) -> String {
    if character.actions.is_empty() {
        character.missing(Role::Actions, "the actions").message
    } else {
        otherwise.into()
    }
}

/// The key by which the inspector finds a node. `part` tells apart the rows or spans of one node.
pub fn node_key(node: NodeId, part: impl std::fmt::Display) -> String {
    format!("n{}.{}.{part}", node.file, node.index)
}

/// The value of the `motion` option.
pub fn motion_key(character: &Character, model: Model, id: MotionId) -> String {
    if model == character.model { id.to_string() } else { format!("{model}_{id}") }
}

pub fn motion_link(character: &Character, motion: &Motion) -> Link {
    let query = Query::new("timeline").with(options::MOTION, motion_key(character, motion.model, motion.id));
    Link::to(if motion.variant == 0 { query } else { query.with("variant", motion.variant) })
}

pub fn model_name(character: &Character, model: Model) -> String {
    character.shared.character_name(model).map_or_else(|| model.to_string(), |name| format!("{name} ({model})"))
}

pub fn control_name(action: Action) -> String {
    let control = action.control();
    match action.node(Field::Control).and_then(Node::bits).filter(|_| control.hash == 0) {
        Some(hash) => definitions::name_in(GUESSED_CLASSES, hash)
            .map_or_else(|| format!("{hash:08X}"), |class| format!("{hash:08X} ({class}?)")),
        None => control.name.into(),
    }
}

/// A value of an action record. One that is not of its type stays as written.
pub fn typed_value(node: Node, kind: Type) -> Value {
    let typed = match kind {
        Type::Integer | Type::Number => node.number().map(number),
        Type::Target => node.integer().map(|id| if id < 0 { Value::Null } else { id.into() }),
        Type::Flag => node.flag().map(Value::from),
        Type::Bits(_) | Type::Control => node.bits().map(Value::from),
        Type::Motion | Type::Text | Type::Effects => None,
    };
    typed.unwrap_or_else(|| if node.is_blank() { Value::Null } else { node.summary().into() })
}

/// The same, with names in place of hashes and bits.
pub fn field_cell(action: Action, node: Node, kind: Type) -> Cell {
    match kind {
        Type::Effects => Cell::new(text_or_null(joined(action.effects().iter().map(|effect| effect.describe()), "; "))),
        Type::Control => Cell::new(control_name(action)),
        Type::Bits(names) => bits_cell(node, |bits| definitions::bit_names(names, bits)),
        _ => Cell::new(typed_value(node, kind)),
    }
}

fn bits_cell(node: Node, names: impl Fn(u64) -> String) -> Cell {
    match node.bits() {
        Some(0) => Cell::new(0),
        Some(bits) => Cell::new(bits).shown_as(format!("{} ({bits})", names(bits))),
        None => Cell::new(node.text().to_owned()),
    }
}

/// An attribute of a track entry.
pub fn attribute_cell(node: Node) -> Cell {
    let plain = Cell::new(node.number().map_or_else(|| node.text().to_owned().into(), number));
    match (tracks::attribute(node.key()).0, node.number()) {
        (Reading::Seconds, Some(seconds)) => {
            plain.shown_as(format!("{seconds} s, frame {}", crate::character::to_frames(seconds)))
        }
        (Reading::Bits(names), _) => bits_cell(node, |bits| definitions::bit_names(names, bits)),
        (Reading::FlagWord(word), _) => bits_cell(node, |bits| {
            joined(definitions::set_bits(bits & 0xFFFF_FFFF).map(|bit| Flag(32 * word + bit).label()), ", ")
        }),
        (Reading::Named(names), _) => match node.bits().and_then(|value| definitions::name_in(names, value)) {
            Some(name) => plain.shown_as(format!("{name} ({})", node.text())),
            None => plain,
        },
        _ => plain,
    }
}

/// An ailment slot of a hitbox, if it is in use.
pub fn ailment(slot: Node) -> Option<String> {
    slot.get("category")?.bits().filter(|&category| category != tracks::NO_AILMENT)?;
    let hash = slot.get("type")?.bits()?;
    let name =
        definitions::name_in(tracks::AILMENTS, hash).map_or_else(|| format!("ailment {hash:08X}"), str::to_owned);
    let amount = |key| slot.get(key).and_then(Node::number).unwrap_or(0.0);
    Some(format!("{name} ({} s, rate {})", amount("sec"), amount("rate")))
}

pub fn unsure(cell: impl Into<Cell>, why: impl Into<String>) -> Cell {
    cell.into().with_origin(Origin::Unsure).with_note(why)
}

/// A figure that rests on hits. Damage from elsewhere makes it a lower bound, and is never shown as zero.
pub fn damage_cell(tally: &Tally, value: Value) -> Cell {
    match (&tally.uncounted, &tally.doubt) {
        (Some(why), _) if tally.hits == 0 => unsure(Value::Null, why).shown_as("not counted"),
        (Some(why), _) => unsure(value.clone(), why).shown_as(format!("{value}+")),
        (None, Some(why)) => unsure(value, why),
        (None, None) => Cell::new(value).with_origin(Origin::Simulated),
    }
}

pub fn length_cell(frames: Frame, is_known: bool) -> Cell {
    if is_known {
        Cell::new(frames).with_origin(Origin::Simulated)
    } else {
        unsure(frames, "A motion's .mot file is missing, so its length is a guess.")
    }
}

/// Adds what is missing from a script's files, and what had to be assumed to play it.
pub fn add_script_notes(answer: &mut Answer, character: &Character, script: &Script) {
    let mut notes: Vec<Diagnostic> = Vec::new();
    let mut steps = script.steps.clone();
    steps.dedup_by_key(|step| step.id);
    for step in steps {
        let Some(motion) = step.motion else {
            notes.push(
                character
                    .missing(Role::Track(step.id, 0, TrackKind::FLAGS), "its windows, with the motion's other files"),
            );
            continue;
        };
        notes.extend(motion.problems.iter().cloned());
        if motion.frames.is_none() && motion.model != Model::UNKNOWN {
            let path = Role::Animation(step.id).game_path(motion.model);
            notes.push(Diagnostic::note(
                "missing-file",
                format!("Add {path} for the motion's length, which is a guess until then."),
            ));
        }
    }
    if script.is_cut {
        notes.push(Diagnostic::warning(
            "step-limit",
            "A looping motion has too many entries, so its later repeats are left out.",
        ));
    }
    if let Some(action) = script.action {
        let assumption = match action.control().behaviour {
            Behaviour::Undocumented => "is not documented, so only slot 1 is played. The game may play other slots",
            Behaviour::Travel => "repeats its middle motion until it arrives. Here that plays once",
            Behaviour::Counter => "is taken to wait for as many seconds as actionFreeWork01_ says",
            _ if action.control().is_held() => {
                "is taken to count its times in seconds, from the start of each charging motion"
            }
            _ => "",
        };
        let note =
            || Diagnostic::note("assumed-rule", format!("Control type \"{}\" {assumption}.", control_name(action)));
        notes.extend((!assumption.is_empty()).then(note));
    }
    for note in notes {
        if !answer.notes.contains(&note) {
            answer.notes.push(note);
        }
    }
}
