//! What each action, condition and expression means. These tables drive wording, references, checks and `reference`.
//!
//! A template is text with slots:
//! - `{o}` is the record's object or player, and `{0}` its first parameter.
//! - `{0:set}` adds a tag from [`SLOT_TAGS`], which says what the record does to the thing that the parameter names.
//!   Four more only shape the wording: `jump`, `time`, `value` (a comparison without its operator) and `hidden`.
//! - `{next:Next frame}` is text that stands for a frame: `next`, `previous`, `first`, `same` or `end`.
//! - `{{` is a brace.
//!
//! An expression's template is its name, which ends in `(` if it takes arguments.

mod conditions;
mod expressions;
mod names;
mod object_actions;
mod system_actions;

pub use names::*;

use crate::{
    application::FIRST_EXTENSION_TYPE,
    events::{Content, Record},
    wording::{Access, Kind},
};

/// Objects share the ids below this one. From it up, each type has its own.
pub const FIRST_OWN_ID: i16 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Action,
    Condition,
    Expression,
}

/// An id, a name and a template.
pub type Definition = (i16, &'static str, &'static str);

/// The definitions of one object type, or with `None` those common to all objects. Ids ascend in magnitude.
pub type Family = (Option<i16>, &'static [Definition]);

impl Class {
    pub fn of(record: &Record<'_>) -> Self {
        if record.is_condition { Self::Condition } else { Self::Action }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Action => "action",
            Self::Condition => "condition",
            Self::Expression => "expression",
        }
    }

    pub fn families(self) -> impl Iterator<Item = &'static Family> {
        let tables: [&'static [Family]; 2] = match self {
            Self::Action => [system_actions::ALL, object_actions::ALL],
            Self::Condition => [conditions::ALL, &[]],
            Self::Expression => [expressions::ALL, &[]],
        };
        tables.into_iter().flatten()
    }

    /// The position of an id among its object type's own, counted from 0. `None` for a shared id.
    pub fn own_number(self, id: i16) -> Option<usize> {
        let position = if self == Self::Condition { -i32::from(id) - 1 } else { i32::from(id) };
        usize::try_from(position - i32::from(FIRST_OWN_ID)).ok()
    }

    /// The number that an extension's author gave it, if it is an extension's own.
    pub fn extension_number(self, object_type: i16, id: i16) -> Option<usize> {
        self.own_number(id).filter(|_| object_type >= FIRST_EXTENSION_TYPE)
    }

    pub fn find(self, object_type: i16, id: i16) -> Option<&'static Definition> {
        let is_operator = self == Self::Expression && object_type == 0;
        let is_shared = object_type >= 0 && !is_operator && self.own_number(id).is_none();
        let wanted = (!is_shared).then_some(object_type);
        let (_, definitions) = self.families().find(|(owner, _)| *owner == wanted)?;
        let index = definitions.binary_search_by_key(&id.unsigned_abs(), |(id, ..)| id.unsigned_abs()).ok()?;
        Some(&definitions[index]).filter(|definition| definition.0 == id)
    }
}

/// The template of a record whose parameters differ from those that its definition expects.
pub fn variant(record: &Record<'_>) -> Option<&'static str> {
    let first = || record.parameters().next().map(|parameter| parameter.content);
    Some(match (record.object_type, record.id, record.parameter_count) {
        (0.., 0, 2) => "{o}: Set {0:set-flag} to {1}",
        (0.., 2, 2) => "{o}: Set X position to {0} and Y position to {1}",
        (0.., 3, 2) => "{o}: Set Y position to {0} and X position to {1}",
        (0.., -25, 1) if first() == Some(Content::MergedTests) => "{o}: {0}",
        (-3, 13, 6) => "Clear zone ({1},{2}) to ({3},{4}) in color {5}{0:hidden}",
        _ => return None,
    })
}

/// A tag, the kind of thing that its parameter names when the parameter cannot say, and what is done to it.
pub const SLOT_TAGS: [(&str, Option<Kind>, Access); 19] = [
    ("set", None, Access::Writes),
    ("change", None, Access::Writes),
    ("create", None, Access::Creates),
    ("destroy", None, Access::Destroys),
    ("activate", None, Access::Starts),
    ("deactivate", None, Access::Stops),
    ("play", None, Access::Starts),
    ("stop", None, Access::Stops),
    ("adjust", None, Access::Writes),
    ("flag", Some(Kind::Flag), Access::Reads),
    ("set-flag", Some(Kind::Flag), Access::Writes),
    ("start-loop", Some(Kind::Loop), Access::Starts),
    ("stop-loop", Some(Kind::Loop), Access::Stops),
    ("set-loop", Some(Kind::Loop), Access::Writes),
    ("on-loop", Some(Kind::Loop), Access::Handles),
    ("start-each", Some(Kind::EachLoop), Access::Starts),
    ("on-each", Some(Kind::EachLoop), Access::Handles),
    ("fire", Some(Kind::TimerEvent), Access::Starts),
    ("on-fire", Some(Kind::TimerEvent), Access::Handles),
];

/// A run of text, or what is between a slot's braces split at its colon.
pub enum Piece<'a> {
    Text(&'a str),
    Slot(&'a str, &'a str),
}

pub fn pieces(mut template: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, rest) = match template.as_bytes() {
            [] => return None,
            [b'{', b'{', ..] => (Piece::Text("{"), &template[2..]),
            [b'{', ..] => {
                let (slot, rest) = template[1..].split_once('}')?;
                let (head, tag) = slot.split_once(':').unwrap_or((slot, ""));
                (Piece::Slot(head, tag), rest)
            }
            bytes => {
                let (text, rest) = template.split_at(bytes.iter().position(|&it| it == b'{').unwrap_or(bytes.len()));
                (Piece::Text(text), rest)
            }
        };
        template = rest;
        Some(piece)
    })
}

pub fn parameters_used(template: &str) -> u32 {
    let index = |piece| if let Piece::Slot(head, _) = piece { head.parse::<u32>().ok() } else { None };
    pieces(template).filter_map(index).max().map_or(0, |last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_is_found_and_uses_known_tags() {
        for class in [Class::Action, Class::Condition, Class::Expression] {
            for (owner, definitions) in class.families() {
                for definition in *definitions {
                    assert_eq!(class.find(owner.unwrap_or(2), definition.0), Some(definition));
                    for piece in pieces(definition.2) {
                        if let Piece::Slot(head, tag) = piece {
                            let is_frame = ["next", "previous", "first", "same", "end"].contains(&head);
                            let is_known =
                                ["", "jump", "time", "value"].contains(&tag) || SLOT_TAGS.iter().any(|it| it.0 == tag);
                            assert!(is_frame || is_known, "{definition:?}");
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn there_are_141_system_actions() {
        assert_eq!(system_actions::ALL.iter().map(|(_, definitions)| definitions.len()).sum::<usize>(), 141);
    }
}
