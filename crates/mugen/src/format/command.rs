//! The `[Command]` sections of a CMD file.

use super::Span;

#[derive(Clone, Debug)]
pub struct Command {
    /// The header's line.
    pub at: Span,
    /// Without its quotes. Letter case matters, and several commands may share a name.
    pub name: Span,
    /// The keys as written.
    pub written: Span,
    /// With `[Remap]` applied.
    pub steps: Vec<Step>,
    /// The ticks allowed for the whole input, with `[Defaults]` applied.
    pub time: i32,
    /// The ticks for which it stays true.
    pub buffer_time: i32,
}

/// What stands between two commas.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub keys: Vec<KeyUse>,
    /// `>`: nothing else may change since the last step.
    pub strict: bool,
    /// The keys are joined by `|`, so that one is enough.
    pub any: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyUse {
    pub key: Key,
    /// `/`
    pub held: bool,
    /// `~`
    pub released: bool,
    /// `$`: the neighbouring diagonals count too.
    pub four_way: bool,
    /// The ticks for which it must have been held, as in `~30B`.
    pub charge: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// In numpad notation: 6 is forward, 2 is down and 5 is neutral. Ikemen's L and R read as when facing right.
    Direction(u8),
    /// One of `abcxyzsdwm`.
    Button(char),
}
