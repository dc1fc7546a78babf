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
pub fn engines() -> &'static [&'static dyn Engine] {
    &[
        #[cfg(feature = "mugen")]
        &actionscope_mugen::Mugen,
        #[cfg(feature = "relink")]
        &actionscope_relink::Relink,
        #[cfg(feature = "fusion")]
        &actionscope_fusion::Fusion,
    ]
}
