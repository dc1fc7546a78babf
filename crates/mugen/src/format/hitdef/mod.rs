//! The parameters of HitDef, ReversalDef and Projectile: how each is written, and what applies when it is not.

mod table;
mod values;

use std::sync::LazyLock;

pub use table::*;
pub use values::*;

use super::{
    HitAttr, HitFlags,
    expression::{Item, SyntaxError, parse_list, split_prefix},
    quoted, strip_word,
};

#[derive(Debug)]
pub struct HitParameter {
    /// In lower case. One that ends in a dot stands for every name that starts so.
    pub name: &'static str,
    pub kind: HitKind,
    /// One for each comma-separated part, with its default. A parameter that only shows or sounds has none.
    pub slots: &'static [(Slot, DefaultRule)],
    /// The heading that it comes under.
    pub group: &'static str,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitKind {
    Int,
    Float,
    /// 0 or 1.
    Flag,
    /// An attack's own [`HitAttr`].
    Attr,
    /// A [`HitAttr`] that others are matched against.
    Mask,
    /// [`HitFlags`].
    Letters,
    /// The index of one of these words, of which only the first letter counts.
    Word(&'static [&'static str]),
    /// A level, then one of [`PRIORITY_TYPES`].
    Priority,
    /// Numbers after an optional `F` or `S`.
    Resource,
    /// Text that changes nothing in a fight.
    Cosmetic,
}

pub const ANIM_TYPES: &[&str] = &["Light", "Medium", "Hard", "Back", "Up", "DiagUp"];
pub const HIT_TYPES: &[&str] = &["None", "High", "Low", "Trip"];
pub const TEAMS: &[&str] = &["Enemy", "Both", "Friend"];
pub const PRIORITY_TYPES: &[&str] = &["Hit", "Miss", "Dodge"];
/// These are matched whole, as two start alike.
pub const CLSN_TYPES: &[&str] = &["None", "Clsn1", "Clsn2", "Size"];

/// The value of one slot, as written.
#[derive(Clone, Debug, PartialEq)]
pub enum Component<'a> {
    /// Already cut to a whole number or a flag where the kind asks for one.
    Fixed(f64),
    Computed(Item<'a>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading<'a> {
    pub values: Vec<(Slot, Component<'a>)>,
    /// Why the rest could not be read.
    pub error: Option<SyntaxError>,
}

/// Finds a parameter in any letter case.
pub fn hit_parameter(name: &str) -> Option<&'static HitParameter> {
    let name = if name.eq_ignore_ascii_case("guard.dist.width") { "guard.dist" } else { name };
    let is_family = |known: &str| known.ends_with('.') && strip_word(name, known).is_some();
    static BY_LENGTH: LazyLock<[Vec<&HitParameter>; 32]> = LazyLock::new(|| {
        std::array::from_fn(|length| HIT_PARAMETERS.iter().filter(|parameter| parameter.name.len() == length).collect())
    });
    let exact = BY_LENGTH.get(name.len())?.iter().copied().find(|parameter| parameter.name.eq_ignore_ascii_case(name));
    exact.or_else(|| HIT_PARAMETERS.iter().find(|parameter| is_family(parameter.name)))
}

impl Slot {
    /// The parameter that it is a part of, and its default.
    pub fn definition(self) -> (&'static HitParameter, DefaultRule) {
        static DEFINITIONS: LazyLock<Vec<(&HitParameter, DefaultRule)>> = LazyLock::new(|| {
            let of = |parameter: &'static HitParameter| parameter.slots.iter().map(move |&(_, rule)| (parameter, rule));
            HIT_PARAMETERS.iter().flat_map(of).collect()
        });
        DEFINITIONS[self as usize]
    }
}

impl HitKind {
    /// Cuts a computed number to what the slot holds.
    pub fn convert(self, value: f64) -> f64 {
        match self {
            Self::Float => value,
            Self::Flag => f64::from(value != 0.0),
            _ => f64::from(value as i32),
        }
    }
}

impl HitParameter {
    pub fn read<'a>(&self, text: &'a str) -> Reading<'a> {
        let mut reading = Reading::default();
        match self.kind {
            HitKind::Attr | HitKind::Mask => {
                let (attr, rest) =
                    if self.kind == HitKind::Attr { HitAttr::parse_attack(text) } else { HitAttr::parse(text) };
                self.push_fixed(&mut reading, 0, attr.0.into());
                reading.error = rest.map(|rest| SyntaxError(format!("{} is not part of an attribute", quoted(rest))));
            }
            HitKind::Letters => self.push_fixed(&mut reading, 0, HitFlags::parse(text).0.into()),
            HitKind::Word(words) => self.read_word(&mut reading, 0, words, text),
            HitKind::Priority => {
                let is_word = |(_, word): &(&str, &str)| word.trim().bytes().all(|byte| byte.is_ascii_alphabetic());
                let (level, word) = text.rsplit_once(',').filter(is_word).unwrap_or((text, ""));
                self.read_numbers(&mut reading, level, 1);
                self.read_word(&mut reading, 1, PRIORITY_TYPES, word.trim());
            }
            HitKind::Resource => self.read_numbers(&mut reading, split_prefix(text).1, self.slots.len()),
            HitKind::Int | HitKind::Float | HitKind::Flag => self.read_numbers(&mut reading, text, self.slots.len()),
            HitKind::Cosmetic => {}
        }
        reading
    }

    fn push_fixed(&self, reading: &mut Reading, index: usize, value: f64) {
        reading.values.extend(self.slots.get(index).map(|(slot, _)| (*slot, Component::Fixed(value))));
    }

    fn read_word(&self, reading: &mut Reading, index: usize, words: &[&str], text: &str) {
        let Some(first) = text.bytes().next() else { return };
        let whole = words.iter().position(|word| word.eq_ignore_ascii_case(text));
        match whole.or_else(|| words.iter().position(|word| word.as_bytes()[0].eq_ignore_ascii_case(&first))) {
            Some(word) => self.push_fixed(reading, index, word as f64),
            None => reading.error = Some(SyntaxError(format!("{} is none of {}", quoted(text), words.join(", ")))),
        }
    }

    fn read_numbers<'a>(&self, reading: &mut Reading<'a>, text: &'a str, count: usize) {
        if let (Ok(number), 1..) = (text.parse::<i32>(), count) {
            return self.push_fixed(reading, 0, self.kind.convert(number.into()));
        }
        let list = parse_list(text);
        reading.error = list.error;
        // A velocity of `n` leaves that part as it is.
        let parts = self.slots.iter().take(count).zip(list.items).filter(|(_, item)| item.expr.as_call("n").is_none());
        reading.values.extend(parts.map(|((slot, _), item)| match item.expr.constant() {
            Some(value) => (*slot, Component::Fixed(self.kind.convert(value))),
            None => (*slot, Component::Computed(item)),
        }));
    }
}
