//! Frame data: each move is run on a whiff, on hit and on guard.

mod measure;
mod record;
mod row;
mod setup;
mod view;

pub use measure::*;
pub use record::*;
pub use row::{columns, protection, row};
pub use setup::*;
pub use view::{VIEW, comparison};
