//! Going through arrays, objects and enums. Fields and variants are handed over by number, so no type compares names.

use std::{cell::RefCell, rc::Rc};

use js_sys::{Array, Object};
use rustc_hash::FxHashMap;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, MapAccess, SeqAccess, VariantAccess, Visitor,
    value::U64Deserializer,
};
use wasm_bindgen::prelude::*;

use crate::{Error, Names, Plain};

#[wasm_bindgen]
extern "C" {
    type Record;

    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &Record, key: &JsValue) -> JsValue;
}

pub struct Items {
    array: Array,
    indices: std::ops::Range<u32>,
}

impl Items {
    #[inline(never)]
    pub fn of(value: JsValue) -> Result<Self, Error> {
        let array: Array = value.dyn_into().map_err(|_| Error::custom("expected a list"))?;
        Ok(Self { indices: 0..array.length(), array })
    }

    #[inline(never)]
    fn take(&mut self) -> Option<Plain> {
        self.indices.next().map(|index| Plain(self.array.get(index)))
    }
}

impl<'de> SeqAccess<'de> for Items {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.take().map(|item| seed.deserialize(item)).transpose()
    }
}

pub struct Fields {
    record: Record,
    keys: Rc<[JsValue]>,
    next: usize,
    value: JsValue,
}

impl Fields {
    #[inline(never)]
    pub fn of(value: JsValue, names: Names) -> Result<Self, Error> {
        if !value.is_object() {
            return Err(Error::custom(format_args!("expected an object with {}", names.join(", "))));
        }
        Ok(Self { record: value.unchecked_into(), keys: keys(names), next: 0, value: JsValue::UNDEFINED })
    }

    /// The number of the next field that is there.
    #[inline(never)]
    fn advance(&mut self) -> Option<usize> {
        loop {
            self.value = self.record.get(self.keys.get(self.next)?);
            self.next += 1;
            if !self.value.is_undefined() {
                return Some(self.next - 1);
            }
        }
    }
}

impl<'de> MapAccess<'de> for Fields {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.advance().map(|number| seed.deserialize(U64Deserializer::new(number as u64))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(Plain(std::mem::take(&mut self.value)))
    }
}

/// `"name"`, or `{ "name": content }`.
pub struct Variant {
    number: usize,
    content: Plain,
}

impl Variant {
    #[inline(never)]
    pub fn of(value: JsValue, names: Names) -> Result<Self, Error> {
        let (name, content) = if value.is_object() {
            let name = Object::keys(value.unchecked_ref::<Object>()).get(0);
            let content = value.unchecked_ref::<Record>().get(&name);
            (name, content)
        } else {
            (value, JsValue::UNDEFINED)
        };
        let number = keys(names).iter().position(|key| *key == name);
        let unknown = || Error::unknown_variant(&name.as_string().unwrap_or_default(), names);
        Ok(Self { number: number.ok_or_else(unknown)?, content: Plain(content) })
    }
}

impl<'de> EnumAccess<'de> for Variant {
    type Error = Error;
    type Variant = Plain;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Plain), Error> {
        Ok((seed.deserialize(U64Deserializer::<Error>::new(self.number as u64))?, self.content))
    }
}

impl<'de> VariantAccess<'de> for Plain {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", names, visitor)
    }
}

/// The names as JavaScript strings, which are slow to make.
fn keys(names: Names) -> Rc<[JsValue]> {
    thread_local! {
        static KEYS: RefCell<FxHashMap<*const [&'static str], Rc<[JsValue]>>> = RefCell::default();
    }
    let converted = || names.iter().copied().map(JsValue::from).collect();
    KEYS.with_borrow_mut(|keys| keys.entry(names).or_insert_with(converted).clone())
}
