//! The numbers that expressions give, and the operators on them.

use crate::format::expression::{BinaryOp, UnaryOp};

/// A failed redirection or a division by zero is undefined, which operators read as the integer 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Value {
    Int(i32),
    Float(f32),
    #[default]
    Undefined,
}

/// A value in one number. WebAssembly returns that in a register, and anything wider through memory.
#[derive(Clone, Copy)]
pub struct Packed(u64);

impl Packed {
    #[inline(always)]
    pub fn unpacked(self) -> Value {
        match (self.0 >> 32, self.0 as u32) {
            (0, bits) => Value::Int(bits.cast_signed()),
            (1, bits) => Value::Float(f32::from_bits(bits)),
            _ => Value::Undefined,
        }
    }

    #[inline(never)]
    fn binary(self, operator: BinaryOp, right: Self) -> Self {
        self.unpacked().binary_inlined(operator, right.unpacked()).packed()
    }
}

impl Value {
    #[inline(always)]
    pub fn packed(self) -> Packed {
        Packed(match self {
            Self::Int(number) => number.cast_unsigned().into(),
            Self::Float(number) => 1 << 32 | u64::from(number.to_bits()),
            Self::Undefined => 2 << 32,
        })
    }

    pub fn int(self) -> i32 {
        match self {
            Self::Int(number) => number,
            Self::Float(number) => number as i32,
            Self::Undefined => 0,
        }
    }

    pub fn float(self) -> f32 {
        match self {
            Self::Int(number) => number as f32,
            Self::Float(number) => number,
            Self::Undefined => 0.0,
        }
    }

    /// Exact for both kinds of number.
    pub fn wide(self) -> f64 {
        match self {
            Self::Int(number) => number.into(),
            _ => self.float().into(),
        }
    }

    pub fn is_true(self) -> bool {
        match self {
            Self::Int(number) => number != 0,
            Self::Float(number) => number != 0.0,
            Self::Undefined => false,
        }
    }

    pub fn defined(self) -> Option<Self> {
        (!matches!(self, Self::Undefined)).then_some(self)
    }

    /// An optional argument, as an integer.
    pub fn int_or(self, default: i32) -> i32 {
        self.defined().map_or(default, Self::int)
    }

    pub fn unary(self, operator: UnaryOp) -> Self {
        match (operator, self) {
            (UnaryOp::Negate, Self::Float(number)) => Self::Float(-number),
            (UnaryOp::Negate, _) => Self::Int(self.int().wrapping_neg()),
            (UnaryOp::Not, _) => (!self.is_true()).into(),
            (UnaryOp::BitNot, _) => Self::Int(!self.int()),
        }
    }

    #[inline(always)]
    pub fn binary(self, operator: BinaryOp, right: Self) -> Self {
        self.packed().binary(operator, right.packed()).unpacked()
    }

    /// For the one place that evaluates most operators.
    #[inline(always)]
    pub fn binary_inlined(self, operator: BinaryOp, right: Self) -> Self {
        match (self, right) {
            (Self::Float(_), _) | (_, Self::Float(_)) => self.real(operator, right),
            _ => whole(self.int(), operator, right.int()),
        }
    }

    #[inline(always)]
    fn real(self, operator: BinaryOp, right: Self) -> Self {
        let (x, y) = (self.float(), right.float());
        match operator {
            BinaryOp::Power => x.powf(y).into(),
            BinaryOp::Multiply => (x * y).into(),
            BinaryOp::Divide => (y != 0.0).then(|| x / y).into(),
            BinaryOp::Add => (x + y).into(),
            BinaryOp::Subtract => (x - y).into(),
            BinaryOp::Less => (x < y).into(),
            BinaryOp::LessOrEqual => (x <= y).into(),
            BinaryOp::Greater => (x > y).into(),
            BinaryOp::GreaterOrEqual => (x >= y).into(),
            BinaryOp::Equal => (x == y).into(),
            BinaryOp::NotEqual => (x != y).into(),
            BinaryOp::And | BinaryOp::Xor | BinaryOp::Or => Self::from(x != 0.0).binary(operator, (y != 0.0).into()),
            BinaryOp::Remainder | BinaryOp::BitAnd | BinaryOp::BitXor | BinaryOp::BitOr => {
                Self::Int(self.int()).binary(operator, right.int().into())
            }
        }
    }

    /// WinMUGEN reads the bits of a whole exponent, below the highest, in reverse.
    pub fn winmugen_power(self, exponent: Self) -> Self {
        let exponent = match (self, exponent) {
            (Self::Int(_), Self::Int(exponent @ 2..)) => {
                let highest = exponent.ilog2();
                Self::Int(
                    1 << highest | (exponent.cast_unsigned().reverse_bits() >> (u32::BITS - highest)).cast_signed(),
                )
            }
            _ => exponent,
        };
        self.binary(BinaryOp::Power, exponent)
    }

    /// Unlike a comparison, an interval is undefined when any part of it is.
    pub fn within(self, [low, high]: [Self; 2], [above, below]: [BinaryOp; 2]) -> Self {
        if [self, low, high].contains(&Self::Undefined) {
            return Self::Undefined;
        }
        (self.binary(above, low).is_true() && self.binary(below, high).is_true()).into()
    }
}

#[inline(always)]
fn whole(a: i32, operator: BinaryOp, b: i32) -> Value {
    match operator {
        BinaryOp::Power if b < 0 => (a as f32).powf(b as f32).into(),
        BinaryOp::Power => a.wrapping_pow(b.unsigned_abs()).into(),
        BinaryOp::Multiply => a.wrapping_mul(b).into(),
        BinaryOp::Divide => (b != 0).then(|| a.wrapping_div(b)).into(),
        BinaryOp::Remainder => (b != 0).then(|| a.wrapping_rem(b)).into(),
        BinaryOp::Add => a.wrapping_add(b).into(),
        BinaryOp::Subtract => a.wrapping_sub(b).into(),
        BinaryOp::Less => (a < b).into(),
        BinaryOp::LessOrEqual => (a <= b).into(),
        BinaryOp::Greater => (a > b).into(),
        BinaryOp::GreaterOrEqual => (a >= b).into(),
        BinaryOp::Equal => (a == b).into(),
        BinaryOp::NotEqual => (a != b).into(),
        BinaryOp::BitAnd => (a & b).into(),
        BinaryOp::BitXor => (a ^ b).into(),
        BinaryOp::BitOr => (a | b).into(),
        BinaryOp::And => (a != 0 && b != 0).into(),
        BinaryOp::Xor => ((a != 0) != (b != 0)).into(),
        BinaryOp::Or => (a != 0 || b != 0).into(),
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Int(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(i32::try_from(count).unwrap_or(i32::MAX))
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        if number.is_nan() { Self::Undefined } else { Self::Float(number) }
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Undefined, Into::into)
    }
}
