//! Opens a drop, finds its subjects and routes queries to their engines.
//!
//! [`Workspace`] is the Rust API. It implements [`Library`](actionscope_model::Library), and adds the `check`,
//! `source` and `diff` views to every subject.

mod archive;
mod excerpt;
mod find;
mod naming;
mod options;
mod slot;
mod views;
mod workspace;

use actionscope_model::Engine;

pub use archive::is_archive;
pub use find::{Match, best_matches};
pub use naming::{counted, listed, position};
pub use options::{chosen, option_named, view_named};
pub use views::{CHECK_VIEW, DIFF_VIEW, SOURCE_VIEW, problems_answer};
pub use workspace::Workspace;

/// The engines of this build, in the order in which their subjects are listed.
#[allow(unused_imports)]
pub fn engines() -> &'static [&'static dyn Engine] {
    #[cfg(feature = "fusion")]
    use actionscope_fusion::*;
    #[cfg(feature = "mugen")]
    use actionscope_mugen::*;
    #[cfg(feature = "relink")]
    use actionscope_relink::*;
    &[
        #[cfg(feature = "mugen")]
        &Mugen,
        #[cfg(feature = "relink")]
        &Relink,
        #[cfg(feature = "fusion")]
        &Fusion,
    ]
}

// An engine crate's own struct hides the stand-in of the same name.
#[allow(unused_imports)]
use {Absent as Fusion, Absent as Mugen, Absent as Relink};

#[allow(dead_code)]
struct Absent;

impl Engine for Absent {
    fn id(&self) -> &'static str {
        "absent"
    }

    fn title(&self) -> &'static str {
        "An engine that is not in this build"
    }

    fn accepts(&self) -> &'static str {
        "nothing"
    }

    fn discover(&self, _files: &actionscope_model::FileSet) -> actionscope_model::Discovery {
        actionscope_model::Discovery::default()
    }
}
