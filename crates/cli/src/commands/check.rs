//! `check`: every problem of every subject, for an author's editor or CI.

use std::{collections::HashSet, process::ExitCode};

use actionscope_core::problems_answer;
use actionscope_export::Format;
use actionscope_model::{Diagnostic, Result, Severity};
use clap::ArgMatches;

use crate::{arguments, opening::Opening, output::Output, parallel, report};

pub fn check(matches: &ArgMatches) -> Result<ExitCode> {
    let output = Output::new(matches)?;
    let opening = Opening::new(arguments::paths(matches, "PATH"))?;
    let subjects = opening.subjects(arguments::text(matches, "subject"))?;
    let found = parallel::map(&subjects, |subject| {
        opening.workspace.problems(&subject.id).unwrap_or_else(|error| vec![error.into()])
    });
    // Characters can share a file.
    let mut seen = HashSet::new();
    let problems = opening.catalog.problems.iter().cloned().chain(found.into_iter().flatten());
    let problems: Vec<Diagnostic> = problems.filter(|problem| seen.insert(problem.to_string())).collect();

    let answer = problems_answer(&problems);
    if output.format == Format::Text {
        let text = problems.iter().map(report::compiler_style).collect::<String>() + &answer.headline + "\n";
        output.write(text.as_bytes(), &opening.disk)?;
    } else {
        output.answer(&answer, &opening.disk)?;
    }
    let has_errors = problems.iter().any(|problem| problem.severity == Severity::Error);
    Ok(if has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
