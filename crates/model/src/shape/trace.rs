use serde::{Deserialize, Serialize};

use crate::Location;

/// Decisions with their reasons, in time order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    /// `tick` or `frame`.
    pub unit: String,
    pub decisions: Vec<Decision>,
    /// The index of the decision that explains the result. The cursor starts there.
    pub decisive: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decision {
    pub start: i32,
    /// The unit after the last. A decision that repeats unchanged is listed once.
    pub end: i32,
    /// One sentence.
    pub title: String,
    pub verdict: Verdict,
    pub checks: Vec<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Location>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Check {
    /// Its number in the specification, if it has one.
    pub number: Option<u8>,
    pub label: String,
    pub verdict: Verdict,
    /// The values that were compared.
    pub values: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Location>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Pass,
    Fail,
    /// It does not apply, or only informs.
    #[default]
    Skip,
}
