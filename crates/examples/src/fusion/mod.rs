//! Writes Fusion projects and builds from a readable description. `www/examples/fusion` explains its form.
//!
//! The files hold what a reader of events needs and no pictures, so Fusion itself would not open them.
//! The writers panic on a description that they do not understand.

mod bytes;
mod compiled;
mod events;
mod expression;
mod parameter;
mod project;
mod source;
mod vocabulary;
mod wrappers;

pub use self::{
    bytes::Text,
    compiled::{Build, Mode, Platform, compiled},
    events::bare_actions,
    project::project,
    wrappers::{android, executable, html5, pack},
};
use crate::ExampleFile;

pub const SOURCE: &str = include_str!("../../../../www/examples/fusion/lantern-keeper.txt");
const DESCRIPTION: &str = include_str!("../../../../www/examples/fusion/DarkExt.json");

pub fn files() -> Vec<ExampleFile> {
    vec![("Lantern Keeper.mfa".into(), project(SOURCE, Text::Wide)), ("DarkExt.json".into(), DESCRIPTION.into())]
}
