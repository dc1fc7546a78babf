//! What can be told of an expression without running it.

use super::{BinaryOp, Call, Expr, UnaryOp};

impl<'a> Expr<'a> {
    /// Its value, if it is plain arithmetic on numbers.
    pub fn constant(&self) -> Option<f64> {
        self.fold().map(|(value, _)| value)
    }

    /// The value, and whether it is an integer.
    fn fold(&self) -> Option<(f64, bool)> {
        match self {
            Self::Int(number) => Some((f64::from(*number), true)),
            Self::Float(number) => Some((f64::from(*number), false)),
            Self::Unary(UnaryOp::Negate, inner) => inner.fold().map(|(value, whole)| (-value, whole)),
            Self::Binary(operator, left, right) => {
                let ((left, left_whole), (right, right_whole)) = (left.fold()?, right.fold()?);
                let value = match operator {
                    BinaryOp::Add => left + right,
                    BinaryOp::Subtract => left - right,
                    BinaryOp::Multiply => left * right,
                    BinaryOp::Divide if right != 0.0 => left / right,
                    _ => return None,
                };
                let whole = left_whole && right_whole;
                let value = if whole { value.trunc() } else { f64::from(value as f32) };
                (value.abs() <= f64::from(i32::MAX)).then_some((value, whole))
            }
            _ => None,
        }
    }

    /// Calls `visit` for it and for every expression inside it, outermost first.
    pub fn visit(&self, visit: &mut dyn FnMut(&Expr<'a>)) {
        visit(self);
        let (call, inner) = match self {
            Self::Call(call) | Self::Is { trigger: call, .. } => (Some(call), [None; 3]),
            Self::Redirect { to: call, inner } | Self::Assign { target: call, value: inner } => {
                (Some(call), [Some(&**inner), None, None])
            }
            Self::Unary(_, inner) => (None, [Some(&**inner), None, None]),
            Self::Binary(_, left, right) => (None, [Some(&**left), Some(&**right), None]),
            Self::Interval(interval) => (None, [Some(&interval.value), Some(&interval.low), Some(&interval.high)]),
            _ => return,
        };
        let arguments = call.into_iter().flat_map(|call| &call.arguments);
        arguments.chain(inner.into_iter().flatten()).for_each(|expr| expr.visit(visit));
    }

    /// The call, if it is one of this name.
    pub fn as_call(&self, name: &str) -> Option<&Call<'a>> {
        match self {
            Self::Call(call) if call.is(name) => Some(call),
            _ => None,
        }
    }

    /// Each number that it can give, if it only chooses between numbers by `ifelse` or `cond`.
    pub fn outcomes(&self) -> Option<Vec<f64>> {
        match self.as_call("ifelse").or(self.as_call("cond")).map(|call| call.arguments.as_slice()) {
            Some([_, first, second]) => Some([first.outcomes()?, second.outcomes()?].concat()),
            _ => self.constant().map(|value| vec![value]),
        }
    }
}

impl Call<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// How the triggers that begin with a prefix's letter start. It tells `fvar(1)` from `Fcond(...)`.
const UNPREFIXED: &str = "facing fight first float floor front fvar scale score screen self shader sign sin sound spr \
                          stage standby state sys";

/// Splits the `F` (the game's effects) or `S` (the character's own) off an animation or sound, as in `S100`.
pub fn split_prefix(text: &str) -> (Option<char>, &str) {
    let starts_with = |start: &str| text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    match text.chars().next().map(|letter| letter.to_ascii_uppercase()) {
        Some(prefix @ ('F' | 'S')) if text.len() > 1 && !UNPREFIXED.split(' ').any(starts_with) => {
            (Some(prefix), text[1..].trim_start())
        }
        _ => (None, text),
    }
}
