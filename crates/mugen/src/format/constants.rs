//! The numbers of `[Data]`, `[Size]`, `[Velocity]`, `[Movement]` and `[Constants]`.

use std::collections::BTreeMap;

use super::Span;

/// Only what is written. Defaults are the simulator's.
#[derive(Clone, Debug, Default)]
pub struct Constants {
    /// By section and key in lower case, such as `data.life` or `velocity.jump.neu`. The keys of `[Constants]`, and
    /// of a game's `common.const`, come under `constants.`.
    pub entries: BTreeMap<String, Constant>,
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub at: Span,
    /// One for each comma-separated part. A blank part is `None`.
    pub values: Vec<Option<f64>>,
}

impl Constants {
    pub fn get(&self, key: &str, index: usize) -> Option<f64> {
        *self.entries.get(key)?.values.get(index)?
    }
}
