//! Reads Granblue Fantasy: Relink movesets, joins their files and simulates their branches.
//!
//! `format` turns bytes into trees, `character` joins them into actions and motions, `sim` plays inputs against those,
//! and `views` words the results.

mod character;
mod check;
mod definitions;
mod discover;
mod format;
mod names;
mod sim;
mod views;

use actionscope_model::{Discovery, Engine, FileSet};

/// A sixtieth of a second.
type Frame = i32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Relink;

impl Engine for Relink {
    fn id(&self) -> &'static str {
        "relink"
    }

    fn title(&self) -> &'static str {
        "Granblue Fantasy: Relink"
    }

    fn accepts(&self) -> &'static str {
        "Relink action and parameter files (.msg, .json), motion tracks (.bxm, .xml), or a mod or extracted game folder"
    }

    fn discover(&self, files: &FileSet) -> Discovery {
        discover::discover(files)
    }
}
