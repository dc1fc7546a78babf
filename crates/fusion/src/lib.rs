//! Reads the events of Clickteam Fusion 2.5 and Multimedia Fusion 2 projects and exports.
//!
//! `container` turns a file into an application, whose `events` stay as they were stored. `wording` puts them into
//! sentences by the tables in `definitions`. `analysis` and `views` work from those sentences.

mod analysis;
mod application;
mod codec;
mod container;
mod definitions;
mod discover;
mod events;
mod extension;
mod keys;
mod limits;
mod project;
mod views;
mod wording;

use std::sync::Arc;

use actionscope_model::{Discovery, Engine, FileSet, Subject};

pub struct Fusion;

impl Engine for Fusion {
    fn id(&self) -> &'static str {
        "fusion"
    }

    fn title(&self) -> &'static str {
        "Clickteam Fusion"
    }

    fn accepts(&self) -> &'static str {
        "a project (.mfa), a game (.exe, .dat, .ccn, .apk, or .cc1 with its other parts), or CAction bytes"
    }

    fn discover(&self, files: &FileSet) -> Discovery {
        discover::discover(files)
    }

    fn reference(&self) -> Option<Arc<dyn Subject>> {
        Some(Arc::new(views::Definitions))
    }
}
