//! Files, locations, diagnostics and the view shapes that every engine shares.
//!
//! An [`Engine`] finds [`Subject`]s in a [`FileSet`]. A subject answers a [`Query`] with an [`Answer`] made of plain
//! [`Shape`]s. This crate knows no engine, and touches no disk, DOM or clock.

mod answer;
mod detail;
mod diagnostic;
mod file;
mod file_set;
mod library;
mod location;
mod options;
pub mod path;
mod query;
mod shape;
mod sort;
mod subject;
mod text;
mod value;
mod view;

pub use answer::*;
pub use detail::*;
pub use diagnostic::*;
pub use file::*;
pub use file_set::*;
pub use library::*;
pub use location::*;
pub use options::*;
pub use query::*;
pub use shape::*;
pub use sort::*;
pub use subject::*;
pub use text::*;
pub use value::*;
pub use view::*;

/// Keeps unset fields out of messages and bundles.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
