//! The page and the `<action-scope>` element. Both know the view shapes and no engine.
//!
//! A `client` talks to the files, a `viewer` holds what is being looked at, and `panels` draw the shapes.

#![cfg(target_arch = "wasm32")]

mod client;
mod dom;
mod icon;
pub mod page;
mod panels;
mod patch;
mod tasks;
mod viewer;
pub mod widget;

pub use client::Host;
