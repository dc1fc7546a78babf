//! What can be set about an export.

use actionscope_model::{OptionKind, Options, Query, Result, ViewOption};

use crate::Format;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub(crate) all_columns: bool,
    pub(crate) stable: bool,
}

impl Settings {
    /// Ignores names that no format declares, so a view's options can be in the same map.
    pub fn from_options(options: &Options) -> Result<Self> {
        let given = Query { view: String::new(), options: options.clone() };
        Ok(Self { all_columns: given.flag("all-columns"), stable: given.flag("stable") })
    }
}

pub(crate) fn options(format: Format) -> Vec<ViewOption> {
    match format {
        Format::Text => vec![
            ViewOption::new("all-columns", "All columns", OptionKind::Flag, "Include the columns that tables hide."),
            ViewOption::new(
                "stable",
                "For comparing",
                OptionKind::Flag,
                "Leave out alignment and line numbers, so that one change alters one line.",
            ),
        ],
        Format::Json => Vec::new(),
    }
}
