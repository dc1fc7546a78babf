//! Functions of their arguments alone.

use std::f64::consts;

use super::{Table, Trigger::*};
use crate::compile::{Arguments, Value};

/// Undefined if one of its first `count` arguments is. The engine works in double precision and stores single.
fn real(arguments: Arguments, count: usize, function: fn([f64; 3]) -> f64) -> Value {
    let defined = !arguments[..count].contains(&Value::Undefined);
    defined.then(|| function(arguments.map(Value::wide)) as f32).into()
}

fn whole(value: Value, round: fn(f32) -> f32) -> Value {
    if let Value::Float(number) = value { Value::Int(round(number) as i32) } else { value }
}

pub const TABLE: Table = &[
    ("e", Fixed(Value::Float(consts::E as f32))),
    ("pi", Fixed(Value::Float(consts::PI as f32))),
    ("random, randomrange", Random),
    ("cond", Cond),
    ("ifelse", Function(|[condition, then, otherwise]| if condition.is_true() { then } else { otherwise })),
    (
        "abs",
        Function(|[value, ..]| match value {
            Value::Int(number) => number.wrapping_abs().into(),
            _ => value.defined().map(|value| value.float().abs()).into(),
        }),
    ),
    ("floor", Function(|[value, ..]| whole(value, f32::floor))),
    ("ceil", Function(|[value, ..]| whole(value, f32::ceil))),
    ("float", Function(|[value, ..]| value.float().into())),
    (
        "sign",
        Function(|[value, ..]| value.defined().map(|v| i32::from(v.wide() > 0.0) - i32::from(v.wide() < 0.0)).into()),
    ),
    ("exp", Function(|a| real(a, 1, |[x, ..]| x.exp()))),
    ("ln", Function(|a| real(a, 1, |[x, ..]| if x > 0.0 { x.ln() } else { f64::NAN }))),
    ("log", Function(|a| real(a, 2, |[base, x, _]| if base.min(x) > 0.0 { x.ln() / base.ln() } else { f64::NAN }))),
    ("sin", Function(|a| real(a, 1, |[x, ..]| x.sin()))),
    ("cos", Function(|a| real(a, 1, |[x, ..]| x.cos()))),
    ("tan", Function(|a| real(a, 1, |[x, ..]| x.tan()))),
    ("asin", Function(|a| real(a, 1, |[x, ..]| x.asin()))),
    ("acos", Function(|a| real(a, 1, |[x, ..]| x.acos()))),
    ("atan", Function(|a| real(a, 1, |[x, ..]| x.atan()))),
    ("atan2", Function(|a| real(a, 2, |[y, x, _]| y.atan2(x)))),
    ("rad", Function(|a| real(a, 1, |[x, ..]| x.to_radians()))),
    ("deg", Function(|a| real(a, 1, |[x, ..]| x.to_degrees()))),
    ("min", Function(|a| real(a, 2, |[x, y, _]| x.min(y)))),
    ("max", Function(|a| real(a, 2, |[x, y, _]| x.max(y)))),
    ("clamp", Function(|a| real(a, 3, |[x, low, high]| if x <= low { low } else { x.min(high) }))),
    ("lerp", Function(|a| real(a, 3, |[from, to, share]| from + (to - from) * share.clamp(0.0, 1.0)))),
    ("round", Function(|a| real(a, 2, |[x, places, _]| (x * 10_f64.powf(places) + 0.5).floor() / 10_f64.powf(places)))),
];
