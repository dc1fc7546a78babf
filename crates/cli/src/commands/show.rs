//! `show` and `sim`.

use std::{ffi::OsString, path::PathBuf};

use actionscope_core::{option_named, view_named};
use actionscope_model::{Error, Overview, Query, Result, SubjectEntry, View};
use clap::ArgMatches;

use crate::{
    arguments::{self, FirstReading},
    opening::Opening,
    output::Output,
    parallel,
};

pub fn show(words: &[OsString], first_reading: FirstReading) -> Result<()> {
    let ViewRequest { opening, subject, query, output, .. } = ViewRequest::new(words, first_reading)?;
    let answer = parallel::answer(&opening.workspace, &subject.id, &query)?;
    let written = output.answer(&answer, &opening.disk);
    // The process is about to end, which frees all this far sooner.
    std::mem::forget((answer, opening));
    written
}

/// What the words of a command that takes a view come to.
pub struct ViewRequest {
    pub opening: Opening,
    pub subject: SubjectEntry,
    pub query: Query,
    pub output: Output,
    pub matches: ArgMatches,
}

impl ViewRequest {
    pub fn new(words: &[OsString], first_reading: FirstReading) -> Result<Self> {
        let FirstReading { invocation, left_out } = first_reading;
        let mut matches = invocation.matches;
        let names: Vec<String> = match invocation.command.as_str() {
            "bundle" => arguments::list(&matches, "VIEWS").map(str::to_owned).collect(),
            _ => vec![arguments::text(&matches, "VIEW").unwrap_or("sim").to_owned()],
        };
        let sure_paths = arguments::paths(&matches, "PATH");
        let found = find_view_guessing(&matches, &names, &sure_paths, &left_out.undecided);
        if left_out.help && found.is_err() && sure_paths.is_empty() {
            arguments::read(&[words[0].clone(), words[1].clone(), "--help".into()], None);
        }
        let (mut opening, mut subject, mut view) = found?;
        if left_out.help || !left_out.options.is_empty() {
            left_out.options.iter().try_for_each(|name| option_named(&view, name).map(drop))?;
            matches = arguments::read(words, Some(&view)).matches;
            let paths = arguments::paths(&matches, "PATH");
            if paths != opening.paths {
                (opening, subject, view) = find_view(&matches, &names, paths)?;
            }
        }
        let output = Output::new(&matches)?;
        let mut query = Query { view: view.name.clone(), options: arguments::given(&matches, &view.options) };
        opening.report_reading(&subject.id)?;
        opening.resolve_subject_options(&subject, &view, &mut query)?;
        Ok(Self { opening, subject, query, output, matches })
    }
}

/// In `sim --guard hero.def`, the only path stands where an option's value could. So where the sure paths do not give
/// the view, each undecided word that names a file is tried with them.
fn find_view_guessing(
    matches: &ArgMatches,
    names: &[String],
    sure_paths: &[PathBuf],
    undecided: &[PathBuf],
) -> Result<(Opening, SubjectEntry, View)> {
    let existing = || undecided.iter().rev().filter(|word| word.exists());
    let mut guesses = existing().map(|word| [std::slice::from_ref(word), sure_paths].concat());
    let first_guess = if sure_paths.is_empty() { guesses.next().unwrap_or_default() } else { sure_paths.to_vec() };
    find_view(matches, names, first_guess)
        .or_else(|error| guesses.find_map(|paths| find_view(matches, names, paths).ok()).ok_or(error))
}

fn find_view(matches: &ArgMatches, names: &[String], paths: Vec<PathBuf>) -> Result<(Opening, SubjectEntry, View)> {
    let opening = Opening::new(paths)?;
    let found = opening
        .subject(arguments::text(matches, "subject"), |overview| joined_view(overview, names).is_ok())
        .and_then(|subject| {
            let view = joined_view(opening.workspace.overview_of(&subject.id)?, names)?;
            Ok((subject, view))
        });
    match found {
        Ok((subject, view)) => Ok((opening, subject, view)),
        Err(_) if opening.paths.is_empty() => {
            Err(Error::usage(format!("the view `{}` needs a PATH that exists", names.join(","))))
        }
        Err(error) => Err(error),
    }
}

/// The first view that is named, or else the subject's first, with the options of the others added.
fn joined_view(overview: &Overview, names: &[String]) -> Result<View> {
    let mut named = names.iter().map(|name| view_named(overview, name));
    let mut joined = named.next().transpose()?.or(overview.views.first()).cloned().unwrap_or_default();
    for view in named {
        let added = view?.options.iter().filter(|option| joined.option(&option.name).is_none());
        joined.options.extend(added.cloned().collect::<Vec<_>>());
    }
    Ok(joined)
}
