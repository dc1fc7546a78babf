use actionscope_model::{Engine, FileSet, Query};
use actionscope_mugen::Mugen;

use crate::support::{open, rows};

const DEF: &str =
    "[Info]\ndisplayname = \"Hero\"\n[Files]\nst = States\\Moves.txt\nanim = hero.air\nstcommon = common1.cns\n";
const STATES: &str = "[Statedef 200]\n";

fn drop_of(files: &[(&str, &str)]) -> FileSet {
    FileSet::from_memory(files.iter().copied())
}

fn names(files: &[(&str, &str)]) -> Vec<String> {
    Mugen.discover(&drop_of(files)).candidates.into_iter().map(|candidate| candidate.name).collect()
}

fn texts(files: &[(&str, &str)]) -> Vec<String> {
    let paths = open(&drop_of(files)).text_files().into_iter().map(|file| file.path().to_string());
    paths.filter(|path| !path.ends_with(".def") && !path.starts_with("built-in")).collect()
}

#[test]
fn a_game_lists_its_characters_and_nothing_else() {
    let game = [
        ("game/chars/hero/hero.def", DEF),
        ("game/chars/hero/intro.def", "[SceneDef]\nspr = intro.sff\n"),
        ("game/chars/hero/old.cns", STATES),
        ("game/stages/dojo.def", "[Info]\nname = \"Dojo\"\n[Camera]\n"),
        ("game/data/system.def", "[Files]\nspr = system.sff\n"),
        ("game/data/common1.cns", STATES),
        ("game/data/fightfx.air", "[Begin Action 0]\n"),
    ];
    assert_eq!(names(&game), ["Hero"]);
    assert_eq!(texts(&game), ["game/data/common1.cns"]);
}

#[test]
fn files_are_found_in_any_case_in_a_flat_pick_and_in_a_later_drop() {
    assert_eq!(texts(&[("h/hero.def", DEF), ("h/states/MOVES.TXT", STATES)]), ["h/states/MOVES.TXT"]);
    assert_eq!(texts(&[("hero.def", DEF), ("moves.txt", STATES)]), ["moves.txt"]);
    assert_eq!(texts(&[("h/hero.def", DEF), ("hero.air", ";")]), ["hero.air"]);
}

#[test]
fn another_characters_files_are_not_borrowed() {
    assert_eq!(
        texts(&[("a/hero.def", DEF), ("b/hero.def", DEF), ("b/common1.cns", STATES), ("b/hero.air", ";")]),
        [""; 0]
    );
}

#[test]
fn missing_and_empty_files_are_named_with_their_line() {
    let problems = open(&drop_of(&[("hero.def", DEF), ("hero.air", "")])).overview().problems;
    let problems: Vec<_> = problems.iter().map(|problem| format!("{} {problem}", problem.severity.name())).collect();
    let expected = [
        "error hero.def:4: `States\\Moves.txt` was not found, so its states are missing",
        "warning hero.def:5: `hero.air` is empty, so there are no animations or boxes",
    ];
    assert_eq!(problems, expected);
}

#[test]
fn loose_files_give_the_views_that_they_can() {
    let air = open(&drop_of(&[("x.air", "[Begin Action 5]\n0,0, 0,0, 7\n")]));
    assert_eq!(air.overview().views[0].name, "anims");
    assert_eq!(rows(&air, &Query::new("anims"), "action ticks"), ["5 | 7"]);
    assert_eq!(open(&drop_of(&[("x.zss", STATES)])).overview().views[0].name, "hitdefs");
    assert_eq!(names(&[("a.air", "[Begin Action 5]"), ("a.cns", STATES), ("b.air", "[Begin Action 5]")]), ["a", "b"]);
    assert_eq!(names(&[("build.cmd", "@echo off"), ("readme.txt", "Hello")]), [""; 0]);
}
