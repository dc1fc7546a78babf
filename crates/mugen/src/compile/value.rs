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

impl Value {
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

    #[inline]
    pub fn binary(self, operator: BinaryOp, right: Self) -> Self {
        let floats = matches!(self, Self::Float(_)) || matches!(right, Self::Float(_));
        let (a, b, x, y) = (self.int(), right.int(), self.float(), right.float());
        let number = |float: f32, int: i32| if floats { float.into() } else { Self::Int(int) };
        let truth = |float: bool, int: bool| Self::from(if floats { float } else { int });
        match operator {
            BinaryOp::Power if floats || b < 0 => x.powf(y).into(),
            BinaryOp::Power => a.wrapping_pow(b.unsigned_abs()).into(),
            BinaryOp::Multiply => number(x * y, a.wrapping_mul(b)),
            BinaryOp::Divide if y == 0.0 => Self::Undefined,
            BinaryOp::Divide if floats => (x / y).into(),
            BinaryOp::Divide => a.wrapping_div(b).into(),
            BinaryOp::Remainder => (b != 0).then(|| a.wrapping_rem(b)).into(),
            BinaryOp::Add => number(x + y, a.wrapping_add(b)),
            BinaryOp::Subtract => number(x - y, a.wrapping_sub(b)),
            BinaryOp::Less => truth(x < y, a < b),
            BinaryOp::LessOrEqual => truth(x <= y, a <= b),
            BinaryOp::Greater => truth(x > y, a > b),
            BinaryOp::GreaterOrEqual => truth(x >= y, a >= b),
            BinaryOp::Equal => truth(x == y, a == b),
            BinaryOp::NotEqual => truth(x != y, a != b),
            BinaryOp::BitAnd => (a & b).into(),
            BinaryOp::BitXor => (a ^ b).into(),
            BinaryOp::BitOr => (a | b).into(),
            BinaryOp::And => (self.is_true() && right.is_true()).into(),
            BinaryOp::Xor => (self.is_true() != right.is_true()).into(),
            BinaryOp::Or => (self.is_true() || right.is_true()).into(),
        }
    }

    /// Unlike a comparison, an interval is undefined when any part of it is.
    pub fn within(self, [low, high]: [Self; 2], [above, below]: [BinaryOp; 2]) -> Self {
        if [self, low, high].contains(&Self::Undefined) {
            return Self::Undefined;
        }
        (self.binary(above, low).is_true() && self.binary(below, high).is_true()).into()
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
