//! The views that every subject has, whatever its engine.

mod check;
mod source;

use actionscope_model::{Answer, Detail, File, Others, Query, Result, View};

pub(crate) use check::problems;
pub use check::problems_answer;

use crate::slot::Opened;

pub const CHECK_VIEW: &str = "check";
pub const SOURCE_VIEW: &str = "source";

pub(crate) fn declarations(text_files: &[File]) -> impl Iterator<Item = View> {
    [Some(check::view()), source::view(text_files)].into_iter().flatten()
}

pub(crate) fn is_generic(query: &Query) -> bool {
    [CHECK_VIEW, SOURCE_VIEW].contains(&query.view.as_str())
}

pub(crate) fn answer(opened: &Opened, query: &Query, others: &Others) -> Result<Answer> {
    match query.view.as_str() {
        CHECK_VIEW => Ok(problems_answer(problems(opened))),
        SOURCE_VIEW => source::answer(opened, query),
        _ => opened.subject.answer(query, others),
    }
}

pub(crate) fn inspect(opened: &Opened, query: &Query, key: &str) -> Option<Detail> {
    match query.view.as_str() {
        CHECK_VIEW => check::inspect(opened, key),
        _ if is_generic(query) => None,
        _ => opened.subject.inspect(query, key),
    }
}
