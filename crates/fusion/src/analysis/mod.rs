//! What can be learnt by reading all of an application's events together.

mod check;
mod index;
mod symbol;

pub use check::check;
pub use index::*;
pub use symbol::*;
