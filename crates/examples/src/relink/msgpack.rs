//! Writes MessagePack as the game ships it: 32-bit headers, repeated keys, and every value as a string.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer};

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text(String),
    Map(Vec<(String, Node)>),
    List(Vec<Node>),
}

impl Node {
    /// Every value in `json` is a string.
    pub fn from_json(json: &str) -> Self {
        serde_json::from_str(json).expect("the source is JSON with quoted values")
    }

    pub fn pairs(&self) -> &[(String, Node)] {
        if let Self::Map(pairs) = self { pairs } else { &[] }
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn to_msgpack(&self) -> Vec<u8> {
        let header = |marker: u8, count: usize| [marker].into_iter().chain((count as u32).to_be_bytes());
        match self {
            Self::Text(text) if text.len() < 32 => [0xA0 | text.len() as u8].into_iter().chain(text.bytes()).collect(),
            Self::Text(text) => header(0xDB, text.len()).chain(text.bytes()).collect(),
            Self::List(items) => header(0xDD, items.len()).chain(items.iter().flat_map(Self::to_msgpack)).collect(),
            Self::Map(pairs) => {
                let pack =
                    |(key, value): &(String, Self)| [Self::Text(key.clone()).to_msgpack(), value.to_msgpack()].concat();
                header(0xDF, pairs.len()).chain(pairs.iter().flat_map(pack)).collect()
            }
        }
    }

    /// One key to a line, as the community's converters write it.
    pub fn to_json(&self) -> String {
        let quote = |text: &String| serde_json::to_string(text).unwrap_or_default();
        match self {
            Self::Text(text) => quote(text),
            Self::List(items) => format!("[{}]", items.iter().map(Self::to_json).collect::<Vec<_>>().join(", ")),
            Self::Map(pairs) => {
                let lines: Vec<_> =
                    pairs.iter().map(|(key, value)| format!("{}: {}", quote(key), value.to_json())).collect();
                format!("{{\n{}\n}}", lines.join(",\n"))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor)
    }
}

struct Visitor;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string, a map or a list")
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut pairs: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Map)
    }
}
