//! `find`: the page's search.

use actionscope_core::best_matches;
use actionscope_model::{Answer, Column, Found, Result, Row, Table, cells};
use clap::ArgMatches;

use crate::{arguments, opening::Opening, output::Output, parallel, report};

pub fn find(matches: &ArgMatches) -> Result<()> {
    let output = Output::new(matches)?;
    let opening = Opening::new(arguments::paths(matches, "PATH"))?;
    let subjects = opening.subjects(arguments::text(matches, "subject"))?;
    let text = arguments::text(matches, "TEXT").unwrap_or_default();
    let limit = matches.get_one("limit").copied().unwrap_or(usize::MAX);
    report::reading(&opening.catalog.problems);
    let mut all = Vec::new();
    for matches in parallel::map(&subjects, |subject| opening.workspace.search(&subject.id, text, limit)) {
        match matches {
            Ok(matches) => all.extend(matches),
            Err(error) if subjects.len() == 1 => return Err(error),
            Err(error) => report::problem(&error),
        }
    }
    let found = best_matches(all, limit);

    let mut table = Table::new([
        Column { hidden: subjects.len() == 1, ..Column::text("subject", "Subject") },
        Column::text("place", "Place"),
        Column::text("text", "Text"),
        Column::text("view", "View").hidden(),
    ]);
    table.empty = "Nothing matches.".into();
    let row = |(index, found): (usize, Found)| {
        Row::new(index, cells![found.subject, found.place, found.text, found.link.query.view])
    };
    table.rows = found.into_iter().enumerate().map(row).collect();
    output.answer(&Answer::of(table), &opening.disk)
}
