use std::process::Stdio;

use actionscope_examples::{mugen, relink};
use serde_json::json;

use crate::folder::{Folder, below, column};

#[test]
fn a_views_options_stand_anywhere() {
    let folder = Folder::with(relink::files());
    for words in [
        "sim wren --action 100 --input X@25 --miss",
        "sim --action 100 --input X@25 --miss wren",
        "sim --miss wren --action=100 --input=X@25",
        "show --action 100 sim --input X@25 --miss wren",
    ] {
        let summary = &folder.json(words)["summary"];
        assert_eq!([&summary["path"], &summary["hits"]], [&json!([100, 110]), &json!(0)], "{words}");
    }
}

#[test]
fn a_path_after_a_flag_belongs_to_the_drop() {
    let folder = Folder::with(mugen::files());
    folder.write("data/readme.txt", "Nothing to open.");
    let expected = folder.json("show hitdefs maple data --projectiles");
    assert_eq!(folder.json("show hitdefs --projectiles maple data"), expected);
    assert_eq!(folder.json("show hitdefs maple --projectiles data"), expected);
}

#[test]
fn numbers_may_be_negative_or_have_decimals() {
    let folder = Folder::with(mugen::files());
    let moves = |options| folder.json(&format!("show moves maple --state 200 {options}"));
    assert_eq!(moves("--height -0"), moves("--height 0.0"));
    assert!(folder.json("sim maple --state 200 --gap -5")["summary"].is_object());
}

#[test]
fn an_opponent_is_a_path_or_a_name() {
    let folder = Folder::with([below("a", mugen::files()), below("b", mugen::files())].concat());
    folder.edit("b/maple/maple.cns", "defence = 100", "defence = 500");
    let damage = |words| folder.json(&format!("show moves --state 200 {words}"))[0]["damage"].clone();
    assert_eq!(damage("a/maple/maple.def --vs a/maple/maple.def"), 25);
    assert_eq!(damage("--vs b/maple/maple.def a/maple/maple.def"), 5);
    assert_eq!(damage(". --subject maple-a --vs MAPLE-B"), 5);
    folder.refuses("show moves a --vs c/lost.def", 1, "cannot read c/lost.def");
}

#[test]
fn a_split_query_keeps_its_order() {
    let folder = Folder::with(mugen::files());
    let all = folder.json("show moves maple");
    for (row, state) in all.as_array().unwrap().iter().zip(column(&all, "state")).step_by(4) {
        assert_eq!(folder.json(&format!("show moves maple --state {state}"))[0]["total"], row["total"]);
    }
    assert_eq!(folder.json("show moves maple"), all);
}

#[test]
fn help_lists_the_views_options() {
    let folder = Folder::with(relink::files());
    assert!(folder.text("show sim wren --help").contains("--input"));
    assert!(folder.text("sim --help").contains("Give a PATH as well"));
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_is_valid() {
    let folder = Folder::with(relink::files());
    folder.refuses("show nope wren", 2, "the views are: actions, ");
    folder.refuses("sim wren --nope 1", 2, "its options are: action, ");
    folder.refuses("sim wren --action many", 2, "`action` cannot be `many`");
    folder.refuses("sim wren --action", 2, "a value is required");
    folder.refuses("sim wren --subject nobody", 2, "there are: wren-pl9900");
    folder.refuses("sim wren --format pdf", 2, "possible values");
    folder.refuses("sim wren --theme dark", 2, "--theme does not apply to text");
    folder.refuses("sim", 2, "needs a PATH");
}

#[test]
fn the_output_files_name_picks_the_format() {
    let folder = Folder::with(relink::files());
    assert_eq!(folder.text("show timeline wren -o out.png --theme dark"), "");
    assert!(folder.read("out.png").starts_with(b"\x89PNG"));
    folder.text("show actions wren -o out.png --format csv");
    assert_eq!(folder.read("out.png"), folder.text("show actions wren --format csv").as_bytes());
    folder.refuses("show actions wren -o lost/out.txt", 1, "cannot write lost/out.txt");
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::with(mugen::files());
    std::fs::hard_link(folder.path("maple/maple.cns"), folder.path("alias.txt")).unwrap();
    for path in ["maple", "maple/maple.def"] {
        for output in ["maple/maple.def", "maple/../maple/maple.cns", "maple/maple.sff", "alias.txt"] {
            folder.refuses(&format!("show hitdefs {path} -o {output}"), 2, "is among the input files");
        }
    }
    assert!(mugen::files().iter().all(|(path, bytes)| folder.read(path) == *bytes));
    for _ in 0..2 {
        folder.text("show hitdefs maple/maple.def -o maple/hits.csv");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::with(mugen::files());
    let output = folder.command("show hitdefs maple").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_frame_named_like_a_level_is_not_a_run_of_sheets() {
    use actionscope_examples::fusion::{Text, project};

    let frame = |name| format!("frame {name}\n  events\n    if global Score; > 1\n      do set-global Score; 0\n");
    let source = format!("application Levels\nvalue Score = 0\n{}", ["0-1", "0-2", "0-3"].map(frame).concat());
    let folder = Folder::with([("a.mfa".to_owned(), project(&source, Text::Wide))]);
    let rows = |sheet| folder.json(&format!("show actions a.mfa --sheet {sheet}"));
    assert_eq!(rows("0-1"), rows("0"));
    assert_eq!(rows("0..1").as_array().unwrap().len(), 2 * rows("0").as_array().unwrap().len());
}
