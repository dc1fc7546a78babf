//! The files of a character, as written. Nothing here runs a state.

mod animation;
mod attribute;
mod character;
mod command;
mod constants;
pub mod expression;
mod source;
mod state;

pub use animation::*;
pub use attribute::*;
pub use character::*;
pub use command::*;
pub use constants::*;
pub use source::*;
pub use state::*;
