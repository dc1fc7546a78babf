//! Reads and simulates M.U.G.E.N and Ikemen GO characters.

pub mod analysis;
mod check;
mod engine;
mod fighter;
pub mod format;
mod sprites;
pub mod views;

pub use engine::Mugen;
pub use fighter::{Fighter, Loaded};
pub use sprites::{Picture, Sprites};
