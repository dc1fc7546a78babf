//! A text file that a subject was read from.

use actionscope_model::{
    Answer, Choice, Error, File, Line, Link, Listing, Location, OptionKind, Query, Result, Segment, Style, View,
    ViewOption, lines,
};

use super::SOURCE_VIEW;
use crate::{counted, slot::Opened};

const FILE_OPTION: &str = "file";

pub(super) fn view(text_files: &[File]) -> Option<View> {
    let first = text_files.first()?;
    let choice = |file: &File| {
        let below_first = file.path().strip_prefix(first.folder()).and_then(|rest| rest.strip_prefix('/'));
        Choice::new(file.path(), below_first.unwrap_or(file.path()))
    };
    let choices = OptionKind::Choice(text_files.iter().map(choice).collect());
    let file = ViewOption::new(FILE_OPTION, "File", choices, "The file to show.").defaulting_to(first.path());
    Some(View::new(SOURCE_VIEW, "Source", "The text files as they were read.").with(file).secondary())
}

/// Leads to the place, if it is in one of the subject's text files.
pub(crate) fn link(opened: &Opened, location: &Location) -> Option<Link> {
    let file = opened.text_file(&location.file)?;
    let query = Query::new(SOURCE_VIEW).with(FILE_OPTION, file.path());
    Some(Link { query, focus: location.line.map(|line| line.to_string()) })
}

pub(crate) fn answer(opened: &Opened, query: &Query) -> Result<Answer> {
    let file = query.text(FILE_OPTION).map_or(opened.text_files.first(), |path| opened.text_file(path));
    let file = file.ok_or_else(|| Error::usage("this subject has no such text file"))?;
    let text = file.read_text()?;
    let line = |(number, text): (u32, &str)| Line {
        key: number.to_string(),
        number: Some(number),
        segments: vec![Segment::new(text.to_owned(), Style::Plain)],
        source: Some(Location::line(file.path(), number)),
        ..Line::default()
    };
    let lines: Vec<Line> = (1..).zip(lines(&text)).map(line).collect();
    let headline = format!("{}: {}", file.name(), counted(lines.len(), "line"));
    Ok(Answer::of(Listing { lines, monospace: true }).with_headline(headline))
}
