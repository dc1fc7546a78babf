//! `list`: the subjects found, and their views.

use actionscope_core::counted;
use actionscope_model::{Answer, Column, Diagnostic, Result, Row, SubjectEntry, Table, View, cells};
use clap::ArgMatches;

use crate::{arguments, opening::Opening, output::Output, parallel, report};

/// A whole game is listed at once, without reading its characters.
const MAX_SUBJECTS_READ: usize = 32;

pub fn list(matches: &ArgMatches) -> Result<()> {
    let output = Output::new(matches)?;
    let opening = Opening::new(arguments::paths(matches, "PATH"))?;
    let subjects = opening.subjects(arguments::text(matches, "subject"))?;
    let read = if subjects.len() <= MAX_SUBJECTS_READ { &subjects[..] } else { &[] };
    let overviews = parallel::map(read, |subject| opening.workspace.overview_of(&subject.id));
    let own_problems = overviews.iter().flat_map(|overview| match overview {
        Ok(overview) => &overview.problems[..],
        Err(error) if subjects.len() > 1 => std::slice::from_ref::<Diagnostic>(error),
        Err(_) => &[],
    });
    report::reading(opening.catalog.problems.iter().chain(own_problems));

    let views = |index: usize| Some(&overviews.get(index)?.as_ref().ok()?.views[..]);
    let mut table = Table::new([
        Column::text("id", "Subject"),
        Column::text("name", "Name"),
        Column::text("engine", "Engine"),
        Column::text("path", "Path"),
        Column { hidden: overviews.len() < 2, ..Column::text("views", "Views") },
    ]);
    table.rows = subjects.iter().enumerate().map(|(index, subject)| subject_row(subject, views(index))).collect();
    let answer = Answer::of(table).with_headline(counted(subjects.len(), "subject"));
    let answer = match &overviews[..] {
        [] => answer.with_note(Diagnostic::note("views", "Add --subject NAME to see a subject's views.")),
        [only] => answer.with_panel("Views", views_table(&only.clone()?.views)),
        _ => answer,
    };
    output.answer(&answer, &opening.disk)
}

fn subject_row(subject: &SubjectEntry, views: Option<&[View]>) -> Row {
    let views = views.map(|views| views.iter().map(|view| view.name.clone()).collect::<Vec<_>>());
    let SubjectEntry { id, name, engine, path, .. } = subject.clone();
    Row::new(&subject.id, cells![id, name, engine, path, views])
}

fn views_table(views: &[View]) -> Table {
    let mut table = Table::new([Column::text("view", "View"), Column::text("description", "What it shows")]);
    let row = |view: &View| Row::new(&view.name, cells![view.name.clone(), view.description.clone()]);
    table.rows = views.iter().map(row).collect();
    table
}
