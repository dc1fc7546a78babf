//! The files that stand in for a game's own.

/// The name and text of each file that is read when a character's `stcommon` is not found.
pub const BUILT_IN_STATES: &[(&str, &str)] = &[("common.zss", include_str!("../sim/common.zss"))];
