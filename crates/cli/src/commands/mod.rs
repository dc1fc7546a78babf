//! One function for each command.

mod bundle;
mod check;
mod diff;
mod examples;
mod find;
mod inspect;
mod list;
mod show;
mod wiki;

pub use bundle::bundle;
pub use check::check;
pub use diff::diff;
pub use examples::examples;
pub use find::find;
pub use inspect::inspect;
pub use list::list;
pub use show::show;
pub use wiki::wiki;
