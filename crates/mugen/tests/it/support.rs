//! Builds characters from inline text.

use std::sync::Arc;

use actionscope_model::{Engine, FileSet, Others, Query, Subject};
use actionscope_mugen::{Mugen, format::Character};
use proptest::test_runner::{Config, RngSeed};

pub const DEF: &str = "[Info]\nname = \"Test\"\nmugenversion = 1.0\n[Files]\n\
    cns = a.cns\nst = a.cns\nst1 = a.zss\ncmd = a.cmd\nanim = a.air\nsprite = a.sff\n";

/// A complete drop in which the given files replace empty ones.
pub fn drop_with(files: &[(&str, &str)]) -> FileSet {
    let empty = [("a.def", DEF), ("a.cns", ";"), ("a.zss", "#"), ("a.cmd", ";"), ("a.air", ";")];
    FileSet::from_memory(empty.iter().chain(files).copied())
}

pub fn character(files: &[(&str, &str)]) -> Character {
    let files = drop_with(files);
    Character::load(&files, &files.dropped()[0], None).unwrap()
}

pub fn open(files: &FileSet) -> Arc<dyn Subject> {
    (Mugen.discover(files).candidates[0].open)().unwrap()
}

pub fn subject(files: &[(&str, &str)]) -> Arc<dyn Subject> {
    open(&drop_with(files))
}

/// Each row's cells in the named columns, as people read them, joined by ` | `. A default ends in `*`.
pub fn rows(subject: &Arc<dyn Subject>, query: &Query, columns: &str) -> Vec<String> {
    let answer = subject.answer(query, &Others::default()).unwrap();
    let table = answer.table().unwrap();
    let text = |row, column| {
        let cell = table.cell(row, column).unwrap();
        format!("{}{}", cell.text(), if cell.origin == actionscope_model::Origin::Default { "*" } else { "" })
    };
    table
        .rows
        .iter()
        .map(|row| columns.split(' ').map(|column| text(row, column)).collect::<Vec<_>>().join(" | "))
        .collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
