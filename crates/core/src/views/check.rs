//! All of a subject's problems at once.

use std::collections::HashSet;

use actionscope_model::{
    Answer, Cell, Column, Detail, Diagnostic, Field, Location, Row, Section, Severity, Table, View, cells, sort_by,
};

use super::{CHECK_VIEW, source};
use crate::{counted, slot::Opened};

pub(super) fn view() -> View {
    View::new(CHECK_VIEW, "Problems", "What could not be read, and what probably does not work as its author meant.")
}

pub(crate) fn problems(opened: &Opened) -> &[Diagnostic] {
    opened.problems.get_or_init(|| {
        let mut problems = opened.overview.problems.clone();
        problems.extend(opened.subject.check());
        sort_by(&mut problems, |left, right| (left.severity, &left.location).cmp(&(right.severity, &right.location)));
        let mut seen = HashSet::new();
        problems.retain(|problem| seen.insert((problem.location.clone(), problem.message.clone())));
        for problem in problems.iter_mut().filter(|problem| problem.link.is_none()) {
            problem.link = problem.location.as_ref().and_then(|location| source::link(opened, location));
        }
        problems
    })
}

/// Problems as a table, in the order given.
pub fn problems_answer(problems: &[Diagnostic]) -> Answer {
    let mut table = Table::new([
        Column::text("severity", "Severity").with_help(
            "An error cannot be read, or the game would refuse it. A warning loads, but is probably a slip.",
        ),
        Column::text("code", "Code").with_help("A stable name for this kind of problem."),
        Column::text("place", "Place").with_help("The file, and the line or byte."),
        Column::text("message", "Problem").with_help("What is wrong."),
        Column::text("fix", "Fix").with_help("What to do about it."),
    ]);
    table.empty = "No problems were found.".into();
    table.rows = problems.iter().enumerate().map(|(index, problem)| row(index, problem)).collect();
    Answer::of(table).with_headline(headline(problems))
}

fn row(index: usize, problem: &Diagnostic) -> Row {
    let place = |location: &Location| Cell::new(location.to_string()).shown_as(location.short());
    let cells = cells![
        problem.severity.name(),
        problem.code.clone(),
        problem.location.as_ref().map(place).unwrap_or_default(),
        problem.message.clone(),
        problem.fix.clone(),
    ];
    Row { source: problem.location.clone(), link: problem.link.clone().map(Box::new), ..Row::new(index, cells) }
}

fn headline(problems: &[Diagnostic]) -> String {
    let count = |severity: Severity| {
        let count = problems.iter().filter(|problem| problem.severity == severity).count();
        (count > 0).then(|| counted(count, severity.name()))
    };
    let counts: Vec<String> =
        [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(count).collect();
    if counts.is_empty() { "No problems".into() } else { counts.join(", ") }
}

pub(super) fn inspect(opened: &Opened, key: &str) -> Option<Detail> {
    let problem = problems(opened).get(key.parse::<usize>().ok()?)?;
    let fix = problem.fix.clone().map(|fix| Field::new("Fix", fix));
    let fields = std::iter::once(Field::new("Problem", problem.message.clone())).chain(fix).collect();
    Some(Detail {
        title: problem.code.to_string(),
        subtitle: problem.severity.name().into(),
        links: problem.link.iter().map(|link| ("Go to it".into(), link.clone())).collect(),
        sections: vec![Section { title: String::new(), fields }],
        source: problem.location.clone(),
        ..Detail::default()
    })
}
