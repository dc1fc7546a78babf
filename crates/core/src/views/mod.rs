//! The views that every subject has, whatever its engine.

mod check;
pub(crate) mod diff;
pub(crate) mod source;

use actionscope_model::{Detail, File, Query, View};

pub(crate) use check::problems;
pub use check::problems_answer;

use crate::slot::Opened;

pub const CHECK_VIEW: &str = "check";
pub const DIFF_VIEW: &str = "diff";
pub const SOURCE_VIEW: &str = "source";

pub(crate) fn declarations(text_files: &[File]) -> impl Iterator<Item = View> {
    [Some(check::view()), source::view(text_files), Some(diff::view())].into_iter().flatten()
}

pub(crate) fn is_generic(query: &Query) -> bool {
    [CHECK_VIEW, SOURCE_VIEW, DIFF_VIEW].contains(&query.view.as_str())
}

pub(crate) fn inspect(opened: &Opened, query: &Query, key: &str) -> Option<Detail> {
    match query.view.as_str() {
        CHECK_VIEW => check::inspect(opened, key),
        _ if is_generic(query) => None,
        _ => opened.subject.inspect(query, key),
    }
}
