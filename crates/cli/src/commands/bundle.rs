//! `bundle`: prepared views for a widget.

use std::ffi::OsString;

use actionscope_model::Result;
use actionscope_session::{BundlePlan, make_bundle};

use super::show::ViewRequest;
use crate::arguments::{self, FirstReading};

pub fn bundle(words: &[OsString], first_reading: FirstReading) -> Result<()> {
    let ViewRequest { opening, subject, query, output, matches } = ViewRequest::new(words, first_reading)?;
    let list = |name| arguments::list(&matches, name).map(str::to_owned).collect();
    let plan = BundlePlan { views: list("VIEWS"), items: list("select"), options: query.options };
    output.write(&make_bundle(&*opening.workspace, &subject.id, &plan)?, &opening.disk)
}
