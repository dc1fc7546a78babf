//! `wiki`: a whole character's page, with its images.

use actionscope_export::{Settings, has_wiki_page, wiki_page, wiki_page_options};
use actionscope_model::Result;
use clap::ArgMatches;

use crate::{arguments, opening::Opening, output, parallel};

pub fn wiki(matches: &ArgMatches) -> Result<()> {
    let settings = Settings::from_options(&arguments::given(matches, &wiki_page_options()))?;
    let opening = Opening::new(arguments::paths(matches, "PATH"))?;
    let subject = opening.subject(arguments::text(matches, "subject"), has_wiki_page)?;
    opening.report_reading(&subject.id)?;
    let page = wiki_page(&*opening.workspace, &subject.id, &settings, |queries, draw| parallel::map(queries, draw))?;
    output::write_file(&arguments::paths(matches, "output")[0], &page, &opening.disk)
}
