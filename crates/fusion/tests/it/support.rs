use std::sync::Arc;

use actionscope_examples::fusion::{self, Text};
use actionscope_fusion::Fusion;
use actionscope_model::{Answer, Engine, FileSet, Listing, Others, Query, Result, Shape, Subject};

pub type Opened = Arc<dyn Subject>;

/// The drop's only subject, or the problem that stands in its place.
pub fn try_open(files: &FileSet) -> Option<Result<Opened>> {
    let mut discovery = Fusion.discover(files);
    assert!(discovery.candidates.len() <= 1);
    let opened = discovery.candidates.pop().map(|candidate| (candidate.open)());
    opened.or_else(|| Some(Err(discovery.problems.pop()?.into())))
}

pub fn one_file(name: &str, bytes: impl Into<Vec<u8>>) -> FileSet {
    FileSet::from_memory([(name, bytes)])
}

pub fn open(files: &FileSet) -> Opened {
    try_open(files).expect("the drop is recognised").unwrap()
}

pub fn refusal(files: &FileSet) -> String {
    try_open(files).expect("the drop is recognised").err().expect("the drop is refused").to_string()
}

pub fn example() -> Opened {
    open(&FileSet::from_memory(fusion::files()))
}

pub fn project(source: &str) -> Opened {
    open(&one_file("game.mfa", fusion::project(source, Text::Wide)))
}

pub fn ask(subject: &Opened, query: Query) -> Answer {
    subject.answer(&query, &Others::default()).unwrap()
}

pub fn listing(answer: &Answer) -> &Listing {
    match &answer.panels[0].shape {
        Shape::Listing(listing) => listing,
        other => panic!("not a listing: {other:?}"),
    }
}

/// An only sheet comes without its heading.
pub fn events(subject: &Opened) -> String {
    let is_only = subject.items().len() == 1;
    let answer = ask(subject, Query::new("events").with("sheet", if is_only { "0" } else { "" }));
    let line = |line: &actionscope_model::Line| {
        let number = line.number.map(|number| number.to_string()).unwrap_or_default();
        format!("{number:>3} {}{}\n", "  ".repeat(line.depth.into()), line.text())
    };
    listing(&answer).lines.iter().map(line).collect()
}

/// The chosen columns of each row, joined by ` | `.
pub fn rows(subject: &Opened, query: Query, columns: &[&str]) -> Vec<String> {
    let answer = ask(subject, query);
    let table = answer.table().unwrap();
    let row = |row| columns.iter().map(|name| table.cell(row, name).unwrap().text()).collect::<Vec<_>>().join(" | ");
    table.rows.iter().map(row).collect()
}

pub fn actions(subject: &Opened) -> Vec<String> {
    rows(subject, Query::new("actions"), &["text"])
}

pub fn problems(subject: &Opened) -> Vec<String> {
    subject.overview().problems.iter().map(|problem| format!("{}: {}", problem.code, problem.message)).collect()
}

pub fn position(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).position(|window| window == wanted).expect("the bytes are there")
}

pub fn wide(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}
