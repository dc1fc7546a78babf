//! The tokens of an expression, which are stored in reading order.

use binrw::BinRead;

use super::{owner, parse};

const HEADER_SIZE: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub object_type: i16,
    pub number: i16,
    pub payload: &'a [u8],
}

impl Token<'_> {
    pub const COMMA: i16 = -3;
    pub const CLOSE: i16 = -2;
    pub const OPEN: i16 = -1;
    pub const INTEGER: i16 = 0;
    pub const STRING: i16 = 3;
    pub const FLOAT: i16 = 23;
    pub const GLOBAL_VALUE: i16 = 24;
    pub const LOOP_INDEX: i16 = 46;
    pub const GLOBAL_STRING: i16 = 50;

    pub fn size(&self) -> usize {
        HEADER_SIZE + self.payload.len()
    }

    pub fn is_special(&self, number: i16) -> bool {
        self.object_type == owner::SPECIAL && self.number == number
    }

    pub fn is_minus(&self) -> bool {
        self.object_type == owner::OPERATOR && self.number == 4
    }

    /// Whether it can only come after a complete value. A minus is taken to.
    pub fn follows_a_value(&self) -> bool {
        self.object_type == owner::OPERATOR || self.is_special(Self::COMMA) || self.is_special(Self::CLOSE)
    }

    pub fn integer(&self) -> Option<i32> {
        self.is_special(Self::INTEGER).then(|| parse(self.payload)).flatten()
    }

    pub fn object_info(&self) -> Option<u16> {
        parse(self.payload)
    }

    /// The index of a global or alterable value or string.
    pub fn index(&self) -> Option<u32> {
        parse::<u16>(self.payload.get(4..)?).map(u32::from)
    }
}

#[derive(BinRead)]
struct Header {
    object_type: i16,
    number: i16,
    size: u16,
}

#[derive(Clone)]
pub struct Tokens<'a>(&'a [u8]);

impl<'a> Tokens<'a> {
    /// `data` is a parameter's, and starts with the comparison operator.
    pub fn of(data: &'a [u8]) -> Self {
        Self(data.get(2..).unwrap_or_default())
    }

    pub fn only(mut self) -> Option<Token<'a>> {
        self.next().filter(|_| self.next().is_none())
    }

    /// Whether what is left is the end mark, and not a token that does not fit.
    pub fn is_at_end(&self) -> bool {
        self.0.starts_with(&[0; 4])
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if self.is_at_end() {
            return None;
        }
        let Header { object_type, number, size } = parse(self.0)?;
        let payload = self.0.get(HEADER_SIZE..size.into())?;
        self.0 = &self.0[size.into()..];
        Some(Token { object_type, number, payload })
    }
}
