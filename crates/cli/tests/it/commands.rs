use std::io::Cursor;

use actionscope_examples::{
    fusion::{self, SOURCE, Text},
    mugen, relink,
};
use serde_json::json;

use crate::folder::{Folder, Outcome, below, column, zipped};

fn examples() -> Folder {
    let folder = Folder::with([]);
    folder.text("examples .");
    folder
}

#[test]
fn examples_are_listed_and_never_overwritten() {
    let folder = examples();
    assert_eq!(column(&folder.json("list ."), "engine"), ["mugen", "relink", "fusion"]);
    folder.write("mugen/maple/maple.cns", "mine");
    assert!(folder.text("examples .").contains("wrote 0 files"));
    assert_eq!(folder.read("mugen/maple/maple.cns"), b"mine");
}

#[test]
fn every_view_of_every_example_answers_without_options() {
    let folder = examples();
    for subject in folder.json("list .").as_array().unwrap() {
        for view in subject["views"].as_array().unwrap() {
            let words = format!("show {} {}", view.as_str().unwrap(), subject["engine"].as_str().unwrap());
            assert!(!folder.text(&words).trim().is_empty(), "{words}");
        }
    }
}

#[test]
fn a_view_that_one_engine_has_picks_its_subject() {
    let folder = examples();
    assert_eq!(folder.json("show sheets .")[1]["name"], "Title");
    folder.refuses("show actions .", 2, "there are 2 subjects, so choose one with --subject");
    assert_eq!(folder.json("show actions . --subject WREN-pl9900")[0]["id"], 100);
}

#[test]
fn check_prints_as_a_compiler_does_and_fails_on_errors_alone() {
    let folder = examples();
    assert_eq!(folder.text("check mugen"), "No problems\n");
    assert!(folder.text("check fusion").contains(": warning[missing-frame]: "));

    folder.edit("mugen/maple/maple.def", "specials.cns", "lost\u{1b}[2J.cns");
    folder.write("cut.zip", b"PK\x03\x04");
    let Outcome { code, stdout, .. } = folder.run("check .");
    assert_eq!(code, Some(1));
    assert!(stdout.starts_with("cut.zip: error[archive-damaged]: "), "{stdout}");
    assert!(stdout.contains("\nmugen/maple/maple.def:") && stdout.contains("\n  fix: "), "{stdout}");
    assert!(stdout.contains("lost") && !stdout.contains('\u{1b}'));
}

#[test]
fn what_could_be_read_is_shown_and_the_rest_is_reported() {
    let archive = zipped(&mugen::files());
    let folder = Folder::with([("cut.zip".into(), archive[..archive.len() - 2000].into())]);
    let outcome = folder.run("show hitdefs cut.zip");
    assert_eq!(outcome.code, Some(0));
    assert!(outcome.stdout.contains("Jab"));
    assert!(outcome.stderr.starts_with("cut.zip: error[archive-damaged]: "), "{}", outcome.stderr);
}

#[test]
fn damage_that_is_met_only_in_answering_is_reported_once() {
    let folder = Folder::with(relink::files());
    let track = "wren/data/pl/pl9900/pl9900_3000_0_seq_edit_flags.bxm";
    folder.write(track, &folder.read(track)[..30]);
    for format in ["text", "json"] {
        let outcome = folder.run(&format!("show timeline wren --action 100 --format {format}"));
        assert_eq!((outcome.code, outcome.stderr.matches(": error[").count()), (Some(0), 1), "{}", outcome.stderr);
    }
}

#[test]
fn diff_tells_a_fighters_changes() {
    let folder = Folder::with(below("new", mugen::files()));
    folder.write("old.zip", zipped(&mugen::files()));
    assert!(folder.text("diff old.zip new").starts_with("No changes"));
    folder.edit("new/maple/maple.cns", "damage = 25, 0", "damage = 30, 0");
    assert!(folder.text("diff old.zip new").contains("Jab: damage 25 to 30"));
    let rows = folder.json("diff old.zip new");
    let row = rows.as_array().unwrap().iter().find(|row| row["field"] == "damage").unwrap();
    assert_eq!([&row["change"], &row["old"], &row["new"]], [&json!("edited"), &json!(25), &json!(30)]);
}

#[test]
fn diff_warns_when_a_version_is_read_in_part() {
    let folder = Folder::with([below("old", mugen::files()), below("new", mugen::files())].concat());
    std::fs::remove_file(folder.path("new/maple/specials.cns")).unwrap();
    assert!(folder.run("diff old new").stdout.contains("new/maple/maple.def was read with errors"));
}

#[test]
fn diff_tells_a_movesets_changes() {
    let folder = Folder::with([below("old", relink::files()), below("new", relink::files())].concat());
    let actions = include_str!("../../../../www/examples/relink/actions.json").replacen("Slash 2", "Backhand", 1);
    let file = relink::action_file(&actions);
    folder.write("new/wren/data/system/player/data/pl9900/pl9900_action.msg", file.to_msgpack());
    assert!(folder.text("diff old new").contains("Slash 2 to Backhand"));
}

#[test]
fn diff_tells_an_applications_changes() {
    let folder = Folder::with([("old.mfa".into(), fusion::project(SOURCE, Text::Wide))]);
    folder.write("new.mfa", fusion::project(&SOURCE.replacen("shelfs", "shelves", 1), Text::Wide));
    let notes = folder.text("diff old.mfa new.mfa");
    assert!(notes.starts_with("1 change from old.mfa to new.mfa: 1 edited"), "{notes}");
    assert!(notes.lines().any(|line| line.contains("now:") && line.contains("shelves")), "{notes}");
}

#[test]
fn diff_refuses_two_engines() {
    examples().refuses("diff fusion mugen", 2, "fusion holds nothing of M.U.G.E.N");
}

#[test]
fn find_searches_every_engine() {
    let folder = examples();
    for (text, subject) in [("AXE", "maple"), ("slash", "wren"), ("shelfs", "lantern")] {
        let rows = folder.json(&format!("find {text} . --limit 1"));
        assert_eq!(rows.as_array().unwrap().len(), 1);
        assert!(rows[0]["subject"].as_str().unwrap().starts_with(subject), "{rows}");
    }
}

#[test]
fn inspect_shows_a_rows_source() {
    let folder = examples();
    assert!(folder.text("inspect hitdefs mugen").contains("damage = 25, 0"));
    assert!(folder.text("inspect actions fusion --row 1").contains(" 0e 00 ff ff "));
    folder.refuses("inspect hitdefs mugen --row 0", 2, "there is no row `0`");
}

#[test]
fn wiki_writes_a_page_and_its_images() {
    let folder = examples();
    folder.text("wiki relink -o page.zip --theme dark");
    let archive = zip::ZipArchive::new(Cursor::new(folder.read("page.zip"))).unwrap();
    let names: Vec<_> = archive.file_names().flatten().collect();
    assert!(names.iter().any(|name| name.ends_with(".wiki")) && names.iter().any(|name| name.starts_with("images/")));
}

#[test]
fn a_reference_needs_no_path() {
    assert!(Folder::with([]).text("show reference").contains("Next frame"));
}
