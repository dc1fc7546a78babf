//! JSON through a streaming visitor, because a map would keep only the last of the repeated keys.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::{
    Kind,
    builder::{Builder, Fault, Span},
};

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), Fault> {
    let mut reader = Reader { builder, position: 0, key: Span::default(), wants_key: false, fault: None };
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let Err(error) = (&mut reader).deserialize(&mut deserializer).and_then(|()| deserializer.end()) else {
        return Ok(());
    };
    if error.is_eof() {
        return Err(Fault::cut(text.len(), "a JSON value"));
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = line_start + error.column().saturating_sub(1);
    let hint = if text.as_bytes().get(at) == Some(&b'/') { "; JSON has no comments" } else { "" };
    Err(reader.fault.unwrap_or_else(|| Fault::damaged(at, format!("invalid JSON: {error}{hint}"))))
}

struct Reader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    /// Where the latest string was. The parser tells no positions, but the strings that it lends do.
    position: usize,
    key: Span,
    wants_key: bool,
    fault: Option<Fault>,
}

impl Reader<'_, '_> {
    fn stop<E: de::Error>(&mut self, fault: Fault) -> E {
        self.fault = Some(fault);
        E::custom("past a limit")
    }

    fn open<E: de::Error>(&mut self, kind: Kind) -> Result<(), E> {
        let key = std::mem::take(&mut self.key);
        self.builder.open(kind, key, self.position).map_err(|fault| self.stop(fault))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.position = self.builder.offset_of(text).unwrap_or(self.position);
        let span = self.builder.keep(text);
        if std::mem::take(&mut self.wants_key) {
            self.key = span;
            return Ok(());
        }
        let (key, place) = (std::mem::take(&mut self.key), Span::new(self.position, self.position));
        self.builder.push(Kind::Scalar, key, span, place).map_err(|fault| self.stop(fault))
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.visit_str("")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<(), E> {
        self.visit_str(if flag { "true" } else { "false" })
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.visit_str(&format!("{number:?}"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.open(Kind::List)?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.builder.close(self.position);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<(), A::Error> {
        self.open(Kind::Map)?;
        loop {
            self.wants_key = true;
            if pairs.next_key_seed(&mut *self)?.is_none() {
                break;
            }
            pairs.next_value_seed(&mut *self)?;
        }
        self.wants_key = false;
        self.builder.close(self.position);
        Ok(())
    }
}
