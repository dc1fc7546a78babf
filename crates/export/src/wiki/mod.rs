//! Exports for fighting game wikis.

mod page;
mod template;

pub use page::{IN_TURN, Pictures, Spread, has_wiki_page, wiki_page, wiki_page_options};
pub(crate) use template::{PRESETS, Preset, holds_moves, templates};
