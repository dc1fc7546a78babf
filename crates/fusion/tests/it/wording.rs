use actionscope_examples::fusion::{self, Build, Mode, Platform, Text};
use actionscope_model::{FileSet, Query};

use crate::support::{actions, events, example, one_file, open, problems, project, rows, wide};

const OBJECTS: &str = "
value Score = 0
extension kcini = Ini
extension Odd = Odd object
frame A
  object Hero = active
    value Health = 3
    flag Armed
  object Label = string
    paragraph Hello
  object Saves = kcini
  object Gadget = Odd
  events
";

/// Each case is a line of a description and how it should read.
fn assert_reads(word: &str, cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        let lines = if word == "do" { format!("    if always\n      do {line}") } else { format!("    if {line}") };
        let text = events(&project(&format!("{OBJECTS}{lines}")));
        assert_eq!(text.lines().last().unwrap().trim_start_matches([' ', '1', '*']), *expected, "{line}");
    }
}

#[test]
fn the_example_reads_as_its_author_wrote_it() {
    insta::assert_snapshot!(events(&example()));
}

#[test]
fn adding_and_subtracting_name_the_global_last() {
    assert_reads(
        "do",
        &[
            ("add-global Score; 5", "Add 5 to Score"),
            ("subtract-global Score; 5", "Subtract 5 from Score"),
            ("-1:35 49=27; 22=2.0", "Subtract 2.0 from Global Value AB"),
            ("-1:3 52=1; 22=7", "Set Score to 7"),
            ("-1:3 52=Score + 1; 22=7", "Set Global Value(Score + 1) to 7"),
        ],
    );
}

#[test]
fn running_a_program_follows_its_conditional_template() {
    for (flags, ending) in [(0, "()"), (1, "(wait)"), (2, "(hide)"), (3, "(wait,hide)")] {
        let line = format!("-1:22 45=\"a.exe\"; 45=\"-x\"; 60={flags}");
        assert_reads("do", &[(&line, &format!("Execute external program \"a.exe\" \"-x\" {ending}"))]);
    }
}

#[test]
fn parameters_read_by_their_kind() {
    assert_reads(
        "do",
        &[
            ("Hero.23 29=bytes 0 1 0 0", "Hero: Set direction to 8 (up)"),
            ("Hero.23 29=bytes 113 0 0 128", "Hero: Set direction to any of 0 (right), 4-6, 31"),
            ("Hero.2 22=1; 22=2", "Hero: Set X position to 1 and Y position to 2"),
            ("Hero.flag-on Armed", "Hero: Set flag Armed on"),
            ("Hero.flag-on 4", "Hero: Set Flag 4 on"),
            ("Hero.flag-on Score", "Hero: Set Flag(Score) on"),
            ("Hero.83 43=2", "Hero: Add backdrop (platform)"),
            ("Label.84 31=0", "Label: Display paragraph 1 (\"Hello\")"),
            ("Label.83 24=bytes 255 128 0 0", "Label: Set color of text to RGB(255,128,0)"),
            ("-4:0 2=61500", "Set timer to 1 min 1.5 s"),
            ("-3:2 22=1", "Jump to frame 1 \"A\""),
            ("-3:17 14=113", "Pause application and resume when key \"F2\" is pressed"),
            ("-7:4 22=10", "Player 1: Add 10 to Score"),
        ],
    );
    let merged = "Hero.-25 68=bytes 1 0 0 0 3 0 0 0 1 0 0 0 0 0 0 0 5 0 0 0 9 0 0 0 0 0 0 0";
    assert_reads(
        "if",
        &[
            (merged, "Hero: flag Armed is on and Flag 1 is off and Health > 9"),
            ("-1:-31 49=Score; 23== 4", "Score < 4"),
            ("-4:-8 22=Score * 2", "Every Score * 2 ms"),
            ("Hero.-12 3=9", "Hero leaves the play area on the left or the bottom"),
            ("-6:-5 32=bytes 2 1", "User double-clicks with right button"),
            ("-7:-4 17=17", "Player 1 pressed up + fire 1"),
            ("not -1:-40 67=5", "NOT Is running as HTML5"),
        ],
    );
}

#[test]
fn what_is_unknown_still_shows_its_numbers_and_parameters() {
    assert_reads(
        "do",
        &[
            ("-1:99 22=1 + 2; 99=bytes 1 171", "Special: unknown action -1:99 (1 + 2, <code 99: 01 AB>)"),
            ("Hero.200 1=Label", "Hero: unknown action 2:200 (Label)"),
            ("Gadget.83 45=\"x\"", "Gadget: Odd object action 3 (\"x\")"),
            ("Hero.24 22=5", "Hero: Destroy (5)"),
            ("Hero.set-x", "Hero: Set X position to ?"),
        ],
    );
}

#[test]
fn brackets_balance_whether_or_not_an_extension_takes_arguments() {
    let cases = [
        ("- Score * (- 1 - Hero.Health)", "-Score * (-1 - Health(\"Hero\"))"),
        ("Gadget.80 - 1", "Expression0(\"Gadget\") - 1"),
        ("Gadget.80(- 1)", "Expression0(\"Gadget\", -1)"),
        ("Max(Gadget.81, Gadget.80(2, 3))", "Max(Expression1(\"Gadget\"), Expression0(\"Gadget\", 2, 3))"),
        ("Hero.13(0) mod 2", "Flag(\"Hero\", Armed) mod 2"),
    ];
    for (written, expected) in cases {
        assert_reads("do", &[(&format!("set-global Score; {written}"), &format!("Set Score to {expected}"))]);
    }
}

#[test]
fn common_extensions_are_worded_unless_their_parameters_disagree() {
    assert_reads(
        "do",
        &[
            ("Saves.86 45=\"a.ini\"", "Saves: Set current file to \"a.ini\""),
            ("Saves.82 22=Saves.83(\"g\", \"i\")", "Saves: Set value to GroupItemValue(\"Saves\", \"g\", \"i\")"),
            ("Saves.88 22=1", "Saves: Ini action 8 (1)"),
        ],
    );
}

#[test]
fn a_description_words_its_extension_however_it_was_saved() {
    let game = fusion::project(&format!("{OBJECTS}    if always\n      do Gadget.80 22=5"), Text::Wide);
    let json =
        "{ // Edif has no languages.\n\"About\": {\"Name\": \"NAME\"}, \"Actions\": [{\"Title\": \"Spin {%0%}\"}]}";
    let named = json.replace("NAME", "Odd Object");
    let forms = [
        ("DarkExt.json", named.clone().into_bytes()),
        ("darkext (1).JSON", wide(&format!("\u{feff}{named}"))),
        ("DarkExt.json", named.replace('\n', "\r").into_bytes()),
        ("odd/Ext.json", json.into()),
    ];
    for (path, bytes) in forms {
        let subject = open(&FileSet::from_memory([("game.mfa", game.clone()), (path, bytes)]));
        assert_eq!(actions(&subject), ["Gadget: Spin {5%}"], "{path}");
    }
    for (bytes, code) in [(json, "fusion-unused-description"), ("{\n\n[", "fusion-bad-description")] {
        let subject = open(&FileSet::from_memory([("game.mfa", game.clone()), ("DarkExt.json", bytes.into())]));
        assert!(problems(&subject)[0].starts_with(code));
    }
}

#[test]
fn a_build_knows_extensions_by_identifier_and_the_members_of_qualifiers() {
    for is_plus in [false, true] {
        let build = Build { platform: Platform::Html5, mode: Mode::Plain, is_plus, ..Build::default() };
        let mut files = fusion::files();
        files[0] = ("game.ccj".into(), fusion::compiled(fusion::SOURCE, build));
        files[1].1 = String::from_utf8_lossy(&files[1].1).replace("Weather object", "Renamed").into_bytes();
        let subject = open(&FileSet::from_memory(files));
        assert!(actions(&subject).contains(&"Sky: Stop the rain".to_owned()));
        let uses = rows(&subject, Query::new("references").with("of", "object:Gull"), &["text"]);
        assert!(uses.contains(&"Group.Enemies: Destroy".to_owned()));
    }
}

#[test]
fn a_line_break_in_a_string_stays_on_its_line() {
    let bytes = fusion::bare_actions(&["-1:20 45=\"a\r\nb\""], Text::Wide);
    assert_eq!(events(&open(&one_file("action.bin", bytes))), "  1 Send \"a↵b\" to clipboard\n");
}
