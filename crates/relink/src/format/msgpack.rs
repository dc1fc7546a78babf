//! MessagePack, with headers of any width.

use rmp::Marker;

use super::{
    Kind,
    builder::{Builder, Fault, Span},
};

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Fault> {
    let mut reader = Reader { bytes, position: 0, builder };
    reader.value(Span::default(), 0)?;
    match bytes[reader.position..].iter().position(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        Some(_) => {
            Err(Fault::damaged(reader.position, "data follows the last value; the count at the start may be too low"))
        }
        None => Ok(()),
    }
}

enum Token {
    Scalar(Span),
    Container(Kind, u64),
}

struct Reader<'a, 'b> {
    bytes: &'a [u8],
    position: usize,
    builder: &'a mut Builder<'b>,
}

impl Reader<'_, '_> {
    /// `start` is where the value's key begins.
    #[inline(always)]
    fn value(&mut self, key: Span, start: usize) -> Result<(), Fault> {
        match self.token()? {
            Token::Scalar(value) => self.builder.push(Kind::Scalar, key, value, Span::new(start, self.position)),
            Token::Container(kind, count) => {
                self.builder.open(kind, key, start)?;
                self.contents(kind, count)
            }
        }
    }

    /// Only this recurses, so that a scalar costs no call.
    fn contents(&mut self, kind: Kind, count: u64) -> Result<(), Fault> {
        for _ in 0..count {
            let start = self.position;
            if let Some((key, value)) = self.short_pair().filter(|_| kind == Kind::Map) {
                self.position = value.end as usize;
                self.builder.push(Kind::Scalar, key, value, Span::new(start, self.position))?;
                continue;
            }
            let key = if kind == Kind::Map { self.key()? } else { Span::default() };
            self.value(key, start)?;
        }
        self.builder.close(self.position);
        Ok(())
    }

    /// Two short strings, which is what nearly every field of the game's is.
    #[inline(always)]
    fn short_pair(&self) -> Option<(Span, Span)> {
        let string_at = |at: usize| match Marker::from_u8(*self.bytes.get(at)?) {
            Marker::FixStr(length) => Some(Span::new(at + 1, at + 1 + usize::from(length))),
            _ => None,
        };
        let key = string_at(self.position)?;
        string_at(key.end as usize).filter(|value| value.end as usize <= self.bytes.len()).map(|value| (key, value))
    }

    #[inline(always)]
    fn key(&mut self) -> Result<Span, Fault> {
        let start = self.position;
        match self.token()? {
            Token::Scalar(key) => Ok(key),
            Token::Container(..) => Err(Fault::damaged(start, "a map or an array stands where a key should")),
        }
    }

    #[inline(always)]
    fn token(&mut self) -> Result<Token, Fault> {
        let byte = *self.bytes.get(self.position).ok_or_else(|| Fault::cut(self.position, "a map or an array"))?;
        self.position += 1;
        match Marker::from_u8(byte) {
            Marker::FixStr(length) => self.take(length.into()).map(Token::Scalar),
            _ => self.rare_token(Marker::from_u8(byte)),
        }
    }

    #[inline(never)]
    fn rare_token(&mut self, marker: Marker) -> Result<Token, Fault> {
        let text = match marker {
            Marker::FixMap(count) => return Ok(Token::Container(Kind::Map, count.into())),
            Marker::Map16 => return Ok(Token::Container(Kind::Map, self.unsigned(2)?)),
            Marker::Map32 => return Ok(Token::Container(Kind::Map, self.unsigned(4)?)),
            Marker::FixArray(count) => return Ok(Token::Container(Kind::List, count.into())),
            Marker::Array16 => return Ok(Token::Container(Kind::List, self.unsigned(2)?)),
            Marker::Array32 => return Ok(Token::Container(Kind::List, self.unsigned(4)?)),
            Marker::Str8 | Marker::Bin8 => return self.string(1),
            Marker::Str16 | Marker::Bin16 => return self.string(2),
            Marker::Str32 | Marker::Bin32 => return self.string(4),
            Marker::Null => String::new(),
            Marker::True => true.to_string(),
            Marker::False => false.to_string(),
            Marker::FixPos(number) => number.to_string(),
            Marker::FixNeg(number) => number.to_string(),
            Marker::U8 => self.unsigned(1)?.to_string(),
            Marker::U16 => self.unsigned(2)?.to_string(),
            Marker::U32 => self.unsigned(4)?.to_string(),
            Marker::U64 => self.unsigned(8)?.to_string(),
            Marker::I8 => (self.unsigned(1)? as i8).to_string(),
            Marker::I16 => (self.unsigned(2)? as i16).to_string(),
            Marker::I32 => (self.unsigned(4)? as i32).to_string(),
            Marker::I64 => (self.unsigned(8)? as i64).to_string(),
            Marker::F32 => f32::from_bits(self.unsigned(4)? as u32).to_string(),
            Marker::F64 => format!("{:?}", f64::from_bits(self.unsigned(8)?)),
            _ => {
                let message = format!("MessagePack type {:#04x} has no use in game data", marker.to_u8());
                return Err(Fault::damaged(self.position - 1, message));
            }
        };
        Ok(Token::Scalar(self.builder.keep(&text)))
    }

    fn string(&mut self, length_bytes: u64) -> Result<Token, Fault> {
        let length = self.unsigned(length_bytes)?;
        self.take(length).map(Token::Scalar)
    }

    fn unsigned(&mut self, length: u64) -> Result<u64, Fault> {
        let span = self.take(length)?;
        Ok(self.bytes[span.range()].iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    #[inline(always)]
    fn take(&mut self, length: u64) -> Result<Span, Fault> {
        let start = self.position;
        if length > (self.bytes.len() - start) as u64 {
            return Err(Fault::cut(start, "a value"));
        }
        self.position += length as usize;
        Ok(Span::new(start, self.position))
    }
}
