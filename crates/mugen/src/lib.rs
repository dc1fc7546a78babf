//! Reads and simulates M.U.G.E.N and Ikemen GO characters.

pub mod analysis;
mod check;
pub mod compile;
mod engine;
mod fighter;
pub mod format;
pub mod frame_data;
pub mod lab;
pub mod sim;
mod sprites;
pub mod views;

pub use engine::Mugen;
pub use fighter::{Fighter, Loaded};
pub use sprites::{Picture, Sprites};
