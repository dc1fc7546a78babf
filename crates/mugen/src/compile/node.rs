//! Compiled expressions.

use std::sync::Arc;

use actionscope_model::sort_by_key;

use super::{Constant, Value};
use crate::{
    format::expression::{BinaryOp, UnaryOp},
    sim::{Bank, Scope},
};

/// Those not given are undefined.
pub type Arguments = [Value; 3];

/// A name in any letter case, reduced to a number so that nothing compares text at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(u64);

impl Name {
    pub const fn of(text: &str) -> Self {
        Self(0xcbf2_9ce4_8422_2325).and(text)
    }

    /// The name with more text after it. This is FNV-1a.
    pub const fn and(mut self, text: &str) -> Self {
        let mut bytes = text.as_bytes();
        while let [byte, rest @ ..] = bytes {
            self.0 = (self.0 ^ byte.to_ascii_lowercase() as u64).wrapping_mul(0x100_0000_01b3);
            bytes = rest;
        }
        self
    }
}

/// What a trigger such as `Name` or `HitDefAttr` is compared with, in each form that one of them needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Operand {
    pub name: Name,
    /// The first letter, in upper case.
    pub letter: u8,
    /// An attribute mask, or hit flags.
    pub bits: u16,
}

/// The integers that most conditions test. They are never undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Time,
    StateNo,
    PrevStateNo,
    Anim,
    AnimTime,
    Ctrl,
    /// The letter of the state type.
    Stance,
    /// The letter of the move type.
    MoveType,
    RoundState,
    IsHelper,
    /// -1 for a root.
    HelperId,
    MoveContact,
    Var(u8),
}

#[derive(Clone, Debug)]
pub enum Node {
    Number(Value),
    Probe(Probe),
    /// Whether a probe lies in an inclusive range.
    Between(Probe, i32, i32),
    Outside(Probe, i32, i32),
    /// Whether an element's time lies in an inclusive range. A missing element is undefined.
    ElementTime(i32, i32, i32),
    /// An index into the commands of the character whose state this is.
    Command(u32),
    Constant(Constant),
    /// A constant outside the table: its value for the character whose state this is, and its name for the other.
    OtherConstant(f32, Arc<str>),
    Variable(Bank, Box<Node>),
    Map(Name),
    Local(usize),
    Read(fn(&Scope) -> Value),
    ReadWith(fn(&Scope, Arguments) -> Value, Box<[Node]>),
    Is(fn(&Scope, Operand) -> bool, Box<Operand>),
    Function(fn(Arguments) -> Value, Box<[Node]>),
    /// Its inclusive bounds.
    Random(Box<[Node; 2]>),
    Redirect(Box<Redirect>),
    SetVariable(Bank, Box<[Node; 2]>),
    SetMap(Name, Box<Node>),
    Unary(UnaryOp, Box<Node>),
    Binary(BinaryOp, Box<[Node; 2]>),
    /// The value and its bounds, with the comparison for each bound.
    Interval(Box<[Node; 3]>, [BinaryOp; 2]),
    All(Box<[Node]>),
    Any(Box<[Node]>),
    /// `Cond`, which evaluates one branch only.
    Choose(Box<[Node; 3]>),
    /// ZSS's `||`, which gives the first value if that is true.
    OrElse(Box<[Node; 2]>),
    /// It reads as 0, and the run records that it was needed.
    Unmodelled(Arc<str>),
}

#[derive(Clone, Debug)]
pub struct Redirect {
    pub find: fn(&Scope, Arguments) -> Option<usize>,
    pub arguments: Box<[Node]>,
    pub inner: Node,
}

impl Node {
    pub const TRUE: Self = Self::Number(Value::Int(1));
    pub const FALSE: Self = Self::Number(Value::Int(0));

    pub fn number(&self) -> Option<Value> {
        match self {
            Self::Number(value) => Some(*value),
            _ => None,
        }
    }

    fn children(&self) -> impl Iterator<Item = &Node> {
        let (several, last): (&[Node], _) = match self {
            Self::Variable(_, node) | Self::SetMap(_, node) | Self::Unary(_, node) => (&[], Some(&**node)),
            Self::ReadWith(_, nodes) | Self::Function(_, nodes) | Self::All(nodes) | Self::Any(nodes) => (nodes, None),
            Self::Random(pair) | Self::SetVariable(_, pair) | Self::Binary(_, pair) | Self::OrElse(pair) => {
                (&**pair, None)
            }
            Self::Interval(three, _) | Self::Choose(three) => (&**three, None),
            Self::Redirect(redirect) => (&redirect.arguments, Some(&redirect.inner)),
            _ => (&[], None),
        };
        several.iter().chain(last)
    }

    /// Whether evaluating it assigns to something, so that it can be neither skipped nor moved.
    pub fn assigns(&self) -> bool {
        matches!(self, Self::SetVariable(..) | Self::SetMap(..)) || self.children().any(Self::assigns)
    }

    pub fn reads_commands(&self) -> bool {
        matches!(self, Self::Command(_)) || self.children().any(Self::reads_commands)
    }

    /// Cheap conditions are tested first. Chance and gaps come last, so a run records them only when they decide.
    fn cost(&self) -> u32 {
        let own = match self {
            Self::Number(_) => 0,
            Self::Random(_) | Self::Unmodelled(_) => 1000,
            Self::Redirect(_) | Self::ReadWith(..) | Self::Map(_) | Self::OtherConstant(..) => 5,
            Self::Read(_) | Self::Is(..) | Self::Binary(..) => 2,
            _ => 1,
        };
        self.children().fold(own, |sum, child| sum.saturating_add(child.cost()))
    }

    pub fn negated(self) -> Self {
        Self::unary(UnaryOp::Not, self)
    }

    pub fn unary(operator: UnaryOp, operand: Self) -> Self {
        match (operator, operand) {
            (_, Self::Number(value)) => Self::Number(value.unary(operator)),
            (UnaryOp::Not, Self::Probe(probe)) => Self::Between(probe, 0, 0),
            (UnaryOp::Not, Self::Between(probe, low, high)) => Self::Outside(probe, low, high),
            (_, operand) => Self::Unary(operator, Box::new(operand)),
        }
    }

    pub fn binary(operator: BinaryOp, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (Self::Number(left), Self::Number(right)) => return Self::Number(left.binary(operator, *right)),
            (Self::Probe(probe), Self::Number(Value::Int(number))) => {
                if let Some(test) = Self::range_test(operator, *number, |low, high| Self::Between(*probe, low, high)) {
                    return test;
                }
            }
            _ => {}
        }
        match operator {
            // CNS evaluates both sides, which shows only if the second assigns.
            BinaryOp::And if !right.assigns() => Self::all(vec![left, right]),
            BinaryOp::Or if !right.assigns() => Self::any(vec![left, right]),
            _ => Self::Binary(operator, Box::new([left, right])),
        }
    }

    pub fn function(function: fn(Arguments) -> Value, arguments: Vec<Self>) -> Self {
        if arguments.iter().any(|node| node.number().is_none()) {
            return Self::Function(function, arguments.into());
        }
        Self::Number(function(std::array::from_fn(|place| arguments.get(place).and_then(Self::number).into())))
    }

    /// A comparison with a number, as a test of an inclusive range.
    pub fn range_test(operator: BinaryOp, number: i32, test: impl Fn(i32, i32) -> Self) -> Option<Self> {
        Some(match operator {
            BinaryOp::Equal => test(number, number),
            BinaryOp::NotEqual => test(number, number).negated(),
            BinaryOp::Less => test(i32::MIN, number.checked_sub(1)?),
            BinaryOp::LessOrEqual => test(i32::MIN, number),
            BinaryOp::Greater => test(number.checked_add(1)?, i32::MAX),
            BinaryOp::GreaterOrEqual => test(number, i32::MAX),
            _ => return None,
        })
    }

    /// True if all are. It stops at the first that is not.
    pub fn all(conditions: Vec<Self>) -> Self {
        Self::join(conditions, false)
    }

    /// True if one is. It stops there.
    pub fn any(conditions: Vec<Self>) -> Self {
        Self::join(conditions, true)
    }

    fn join(conditions: Vec<Self>, decisive: bool) -> Self {
        let mut kept = Vec::with_capacity(conditions.len());
        for condition in conditions {
            match (condition, decisive) {
                (Self::All(inner), false) | (Self::Any(inner), true) => kept.extend(inner),
                (Self::Number(value), _) if value.is_true() != decisive => {}
                (Self::Number(_), _) if !kept.iter().any(Self::assigns) => return Self::Number(decisive.into()),
                (condition, _) => kept.push(condition),
            }
        }
        if kept.len() > 1 && !kept.iter().any(Self::assigns) {
            sort_by_key(&mut kept, Self::cost);
        }
        match kept.as_slice() {
            [] => Self::Number((!decisive).into()),
            [
                Self::Between(..)
                | Self::Outside(..)
                | Self::ElementTime(..)
                | Self::Command(_)
                | Self::All(_)
                | Self::Any(_),
            ] => kept.swap_remove(0),
            _ if decisive => Self::Any(kept.into()),
            _ => Self::All(kept.into()),
        }
    }
}
