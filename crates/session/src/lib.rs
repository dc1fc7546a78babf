//! What a front end needs around a [`Library`](actionscope_model::Library), with no DOM in it.
//!
//! A [`Session`] keeps answers beside the data and hands out only the rows and nodes that are on screen. It runs in the worker
//! for game files, and in the widget itself for a [`Bundle`].

mod arrange;
mod bundle;
mod describe;
mod graph;
mod presses;
mod protocol;
mod route;
mod session;
mod shown;

pub use bundle::*;
pub use presses::*;
pub use protocol::*;
pub use route::*;
pub use session::*;
