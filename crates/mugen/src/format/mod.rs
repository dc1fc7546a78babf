//! The files of a character, as written. Nothing here runs a state.

mod animation;
mod attribute;
mod built_in;
mod character;
mod command;
mod constants;
pub mod expression;
mod hitdef;
mod load;
mod manifest;
mod read;
pub mod sff;
mod source;
mod state;

pub use animation::*;
pub use attribute::*;
pub use built_in::*;
pub use character::*;
pub use command::*;
pub use constants::*;
pub use hitdef::*;
pub use load::*;
pub use manifest::*;
pub use read::{leading_integer, leading_number, quoted, strip_word, zss::MAX_BLOCK_DEPTH};
pub use source::*;
pub use state::*;
