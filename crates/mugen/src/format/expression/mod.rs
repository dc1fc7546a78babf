//! The syntax of expressions. Names are left as written, in the author's letter case, for the compiler to resolve.

mod lexer;
mod parser;
mod query;
mod trigger;

pub(super) use lexer::{name_length, number_length, skip_blanks};
pub use parser::{MAX_DEPTH, MAX_NESTING, parse, parse_case, parse_list};
pub use query::split_prefix;

use super::HitAttr;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr<'a> {
    Int(i32),
    Float(f32),
    /// Without its quotes.
    String(&'a str),
    /// An argument that is a name and not a value: the `x` of `pos x`, the `data.life` of `const(data.life)`.
    Word(&'a str),
    /// A ZSS local, without its `$`.
    Local(&'a str),
    /// A trigger or function: `time`, `var(1)`, `ifelse(a, b, c)`, `pos x`, `const(data.life)`.
    Call(Call<'a>),
    /// A trigger that can only be compared with a name: `command = "x"`, `statetype != A`, `hitdefattr = SC, NA`.
    Is {
        trigger: Call<'a>,
        negated: bool,
        value: Pattern<'a>,
    },
    /// `parent, inner` or `helper(1), inner`. The arguments of both are evaluated without this redirection.
    Redirect {
        to: Call<'a>,
        inner: Box<Expr<'a>>,
    },
    /// `var(1) := value` or `map(name) := value`.
    Assign {
        target: Call<'a>,
        value: Box<Expr<'a>>,
    },
    Unary(UnaryOp, Box<Expr<'a>>),
    Binary(BinaryOp, Box<Expr<'a>>, Box<Expr<'a>>),
    /// `value = [low, high)`, or with `!=` when negated.
    Interval(Box<Interval<'a>>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: Vec<Expr<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern<'a> {
    /// Without its quotes.
    String(&'a str),
    /// Such as `S`, `single` or the flags `MAF`.
    Word(&'a str),
    Attr(HitAttr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Interval<'a> {
    pub value: Expr<'a>,
    pub negated: bool,
    pub low: Expr<'a>,
    pub includes_low: bool,
    pub high: Expr<'a>,
    pub includes_high: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
    BitNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Power,
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Xor,
    Or,
}

/// Why a text is not an expression, as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError(pub String);

/// A comma-separated list, as far as it could be read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List<'a> {
    pub items: Vec<Item<'a>>,
    pub error: Option<SyntaxError>,
    /// A form that was read, but that Ikemen GO refuses.
    pub refused: Option<&'static str>,
    /// A form that the engine reads, but not as its author can have meant.
    pub doubtful: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item<'a> {
    pub expr: Expr<'a>,
    pub text: &'a str,
}
