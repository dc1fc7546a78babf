//! `diff`: two versions of a subject, as patch notes.

use actionscope_core::DIFF_VIEW;
use actionscope_export::Format;
use actionscope_model::{Query, Result};
use clap::ArgMatches;

use crate::{arguments, opening::Opening, output::Output, parallel};

pub fn diff(matches: &ArgMatches) -> Result<()> {
    let output = Output::new(matches)?;
    let name = arguments::text(matches, "subject");
    let mut opening = Opening::new(arguments::paths(matches, "NEW"))?;
    let new = opening.subject(name, |_| true)?;
    opening.report_reading(&new.id)?;
    let old_name = arguments::text(matches, "old").or(name);
    let old = opening.add(&arguments::paths(matches, "OLD")[0], &new, old_name)?;
    let is_data = matches!(output.format, Format::Json | Format::Csv);
    let query = Query::new(DIFF_VIEW).with("old", old).with("table", is_data || matches.get_flag("table"));
    output.answer(&parallel::answer(&opening.workspace, &new.id, &query)?, &opening.disk)
}
