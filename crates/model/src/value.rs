//! Values, and what is known about where they came from.

use std::{borrow::Cow, cmp::Ordering, fmt};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Link, is_default};

/// The largest whole number that JavaScript holds exactly.
pub const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

/// What JSON export gives. `Null` means that it does not apply.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Cow<'static, str>),
    List(Vec<Value>),
}

impl Value {
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// A total order for sorting: flags, numbers, text, lists, then nulls.
    pub fn order(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match value {
            Self::Bool(_) => 0,
            Self::Int(_) | Self::Float(_) => 1,
            Self::Text(_) => 2,
            Self::List(_) => 3,
            Self::Null => 4,
        };
        let folded = |byte: u8| byte.to_ascii_lowercase();
        match (self, other, self.as_number().zip(other.as_number())) {
            (_, _, Some((left, right))) => left.total_cmp(&right),
            (Self::Bool(left), Self::Bool(right), _) => left.cmp(right),
            (Self::Text(left), Self::Text(right), _) => left.bytes().map(folded).cmp(right.bytes().map(folded)),
            (Self::List(left), Self::List(right), _) => {
                let mut pairs = left.iter().zip(right).map(|(left, right)| left.order(right));
                pairs.find(|order| order.is_ne()).unwrap_or_else(|| left.len().cmp(&right.len()))
            }
            _ => rank(self).cmp(&rank(other)),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Bool(flag) => formatter.write_str(if *flag { "yes" } else { "no" }),
            Self::Int(number) => number.fmt(formatter),
            Self::Float(number) => number.fmt(formatter),
            Self::Text(text) => formatter.write_str(text),
            Self::List(values) => values
                .iter()
                .enumerate()
                .try_for_each(|(index, value)| write!(formatter, "{}{value}", if index == 0 { "" } else { ", " })),
        }
    }
}

macro_rules! value_from {
    ($($source:ty),+ => |$name:ident| $value:expr) => {
        $(impl From<$source> for Value {
            fn from($name: $source) -> Self {
                $value
            }
        })+
    };
}

value_from!(bool => |flag| Self::Bool(flag));
value_from!(i64 => |number| Self::Int(number));
value_from!(i8, i16, i32, u8, u16, u32 => |number| Self::Int(i64::from(number)));
value_from!(u64, usize => |number| i64::try_from(number).map_or_else(|_| number.to_string().into(), Self::Int));
value_from!(f64 => |number| Self::Float(number));
// Going through the shortest decimal keeps 0.35 from becoming 0.3499999940395355.
value_from!(f32 => |number| Self::Float(number.to_string().parse().unwrap_or(f64::NAN)));
value_from!(Cow<'static, str> => |text| Self::Text(text));
value_from!(&'static str, String => |text| Self::Text(Cow::from(text)));

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(values: Vec<T>) -> Self {
        Self::List(values.into_iter().map(Into::into).collect())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Int(number) if number.unsigned_abs() > MAX_SAFE_INTEGER as u64 => serializer.collect_str(number),
            Self::Int(number) => serializer.serialize_i64(*number),
            Self::Float(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(values) => values.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> de::Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("null, a flag, a number, text or a list")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.to_owned().into())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| sequence.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }
}

/// How a value came to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// Read from a file.
    #[default]
    Written,
    /// Not in the file; the engine's default applies.
    Default,
    Simulated,
    /// It depends on chance or on something not modelled. Every output marks it, and the note says why.
    Unsure,
}

/// A value as a view shows it. Anything that converts to a [`Value`] converts to a cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cell {
    #[serde(skip_serializing_if = "is_default")]
    pub value: Value,
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Origin,
    /// Boxed, because large tables hold a million cells and few have any of this.
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<Box<CellExtra>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct CellExtra {
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<Link>,
}

impl Cell {
    pub fn new(value: impl Into<Value>) -> Self {
        Self { value: value.into(), ..Self::default() }
    }

    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// What people read in place of the value, such as `+4` for 4.
    pub fn shown_as(mut self, text: impl Into<String>) -> Self {
        self.extra.get_or_insert_default().text = Some(text.into());
        self
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.extra.get_or_insert_default().note = Some(note.into());
        self
    }

    pub fn with_link(mut self, link: Link) -> Self {
        self.extra.get_or_insert_default().link = Some(link);
        self
    }

    /// What people read.
    pub fn text(&self) -> Cow<'_, str> {
        match (self.shown_text(), &self.value) {
            (Some(text), _) => text.into(),
            (None, Value::Text(text)) => text.as_ref().into(),
            (None, value) => value.to_string().into(),
        }
    }

    /// The text given to [`Cell::shown_as`].
    pub fn shown_text(&self) -> Option<&str> {
        self.extra.as_ref()?.text.as_deref()
    }

    pub fn note(&self) -> Option<&str> {
        self.extra.as_ref()?.note.as_deref()
    }

    pub fn link(&self) -> Option<&Link> {
        self.extra.as_ref()?.link.as_ref()
    }
}

impl<T: Into<Value>> From<T> for Cell {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_survives_json() {
        let cell = Cell::new(vec![vec![4, 5], vec![10, 13]]).shown_as("2(4)4").with_origin(Origin::Simulated);
        assert_eq!(serde_json::from_str::<Cell>(&serde_json::to_string(&cell).unwrap()).unwrap(), cell);
    }

    #[test]
    fn single_precision_reads_as_written() {
        assert_eq!(Value::from(0.35_f32).to_string(), "0.35");
    }

    #[test]
    fn numbers_sort_before_text_and_nulls_last() {
        let mut values = [Value::Null, "B".into(), 10.into(), "a".into(), 9.5.into()];
        values.sort_by(Value::order);
        assert_eq!(values.map(|value| value.to_string()), ["9.5", "10", "a", "B", ""]);
    }
}
