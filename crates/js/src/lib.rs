//! Reads Rust values from plain JavaScript ones: what `JSON.parse` gives, and what serde-wasm-bindgen writes.
//!
//! That library reads the numbers, strings and maps. Its code for structs, enums and lists is compiled again for each
//! type, which would be a tenth of the widget. Here they share a few functions that know no type.

#![cfg(target_arch = "wasm32")]

mod access;
mod heap;

use serde::de::{DeserializeOwned, Deserializer, Visitor};
pub use serde_wasm_bindgen::Error;
use wasm_bindgen::JsValue;

use crate::access::{Fields, Items, Variant};

pub fn from_value<T: DeserializeOwned>(value: JsValue) -> Result<T, Error> {
    T::deserialize(Plain(value))
}

pub struct Plain(pub JsValue);

macro_rules! leave_to_the_library {
    ($($method:ident)+) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            serde_wasm_bindgen::Deserializer::from(self.0).$method(visitor)
        })+
    };
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Plain {
    type Error = Error;

    leave_to_the_library! {
        deserialize_any deserialize_bool deserialize_char deserialize_str deserialize_string deserialize_identifier
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_f32 deserialize_f64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_bytes deserialize_byte_buf
        deserialize_unit deserialize_map deserialize_ignored_any
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(&mut Items::of(self.0)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(&mut Fields::of(self.0, names)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(Variant::of(self.0, names)?)
    }
}
