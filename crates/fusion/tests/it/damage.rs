use actionscope_examples::fusion::{self, Build, Mode, Platform, SOURCE, Text};
use actionscope_model::{FileSet, Others, Query};
use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};

use crate::support::{
    Opened, ask, events, listing, one_file, open, position, problems, project, refusal, rows, try_open, wide,
};

fn states(subject: &Opened) -> Vec<String> {
    let frames = rows(subject, Query::new("sheets"), &["kind", "title", "events", "state"]);
    frames
        .iter()
        .filter_map(|row| Some(row.strip_prefix("frame | ")?.trim_end_matches([' ', '|']).to_owned()))
        .collect()
}

#[test]
fn a_frame_whose_objects_are_damaged_keeps_its_events_and_costs_no_other() {
    let mut bytes = fusion::project(SOURCE, Text::Wide);
    let lighthouse = position(&bytes, &wide("Lighthouse"));
    let keeper = lighthouse + position(&bytes[lighthouse..], &wide("Keeper"));
    bytes[keeper - 12] = 20;
    let subject = open(&one_file("game.mfa", bytes));
    assert_eq!(
        states(&subject),
        ["Title | 4", "Lighthouse | 41 | damaged", "Dawn | 2", "Game over | 2", "Workshop | 7"]
    );
    let expected =
        "fusion-damaged: in \"Lighthouse\", the frame's objects could not be read: an object has the unknown type 20";
    assert_eq!(problems(&subject), [expected]);
    assert_eq!(subject.check(), []);
}

#[test]
fn a_wrong_offset_in_the_frame_table_costs_nothing() {
    let whole = fusion::project(SOURCE, Text::Wide);
    let second_offset = position(&whole, &[5, 0, 0, 0x80, b'T', 0, b'i', 0, b't']) - 4 - 5 * 4;
    for wrong in [0, whole.len() as u32 - 50, u32::MAX] {
        let mut bytes = whole.clone();
        bytes[second_offset..second_offset + 4].copy_from_slice(&wrong.to_le_bytes());
        assert_eq!(events(&open(&one_file("game.mfa", bytes))), events(&project(SOURCE)), "{wrong}");
    }
}

#[test]
fn comments_past_the_limit_are_dropped() {
    let subject = project(&format!("frame A\n events\n  comment {}\n  if always", "x".repeat(5 << 20)));
    assert!(problems(&subject)[0].starts_with("fusion-too-large"));
    assert_eq!(events(&subject), "  1 // \n  2 * Always\n");
}

#[test]
fn a_damaged_event_keeps_its_line_and_costs_no_other() {
    let mut bytes = fusion::project("frame A\n events\n  if always\n  if start-of-frame\n   do next-frame", Text::Wide);
    let first_condition = position(&bytes, b"Evts") + 8 + 14;
    bytes[first_condition] = 200;
    let subject = open(&one_file("game.mfa", bytes));
    assert_eq!(events(&subject), "  1 * (this event is damaged)\n  2 * Start of Frame\n        Next frame\n");
    assert!(problems(&subject)[0].contains("event 1 could not be read"));
}

#[test]
fn a_cut_project_shows_the_frames_before_the_cut() {
    let mut bytes = fusion::project(SOURCE, Text::Wide);
    bytes.truncate(position(&bytes, &wide("Fizzle")));
    let subject = open(&one_file("game.mfa", bytes.clone()));
    assert_eq!(states(&subject)[..3], ["Title | 4", "Lighthouse | 25 | damaged", "Frame 3 | 0 | damaged"]);
    let refused = refusal(&one_file("game.mfa", &bytes[..position(&bytes, b"APMS") + 6]));
    assert!(
        refused.starts_with("game.mfa, byte ") && refused.contains("the sound bank could not be read"),
        "{refused}"
    );
}

#[test]
fn a_size_past_the_limit_is_refused_before_anything_is_unpacked() {
    let mut bytes = fusion::compiled(SOURCE, Build { mode: Mode::Packed, ..Build::default() });
    let claimed = position(&bytes, &[0x3D, 0x33, 1, 0]) + 8;
    bytes[claimed..claimed + 4].copy_from_slice(&u32::MAX.to_le_bytes());
    let subject = open(&one_file("game.ccn", bytes));
    assert!(problems(&subject)[0].starts_with("fusion-too-large: in \"Title\", the events would take"));
    assert_eq!(states(&subject)[1], "Lighthouse | 42");
}

#[test]
fn nesting_has_no_limit_but_indenting_does() {
    let groups: String = (0..200).map(|depth| format!("{}group G\n", " ".repeat(2 + depth))).collect();
    let answer = ask(&project(&format!("frame A\n events\n{groups}")), Query::new("events").with("sheet", 0));
    let lines = &listing(&answer).lines;
    assert_eq!((lines.len(), lines.iter().map(|line| line.depth).max()), (200, Some(64)));
}

fn samples() -> Vec<Vec<u8>> {
    let plain = Build { mode: Mode::Plain, ..Build::default() };
    let html5 = fusion::compiled(SOURCE, Build { platform: Platform::Html5, ..plain });
    vec![
        fusion::project(SOURCE, Text::Wide),
        fusion::project(SOURCE, Text::Narrow(encoding_rs::WINDOWS_1252)),
        fusion::compiled(SOURCE, plain),
        fusion::compiled(SOURCE, Build { number: 296, is_plus: true, ..plain }),
        fusion::executable(&fusion::pack(&fusion::compiled(SOURCE, Build::default()))),
        fusion::android(&html5, false),
        fusion::html5("game", &html5, 1 << 20).remove(1).1,
        fusion::bare_actions(&["start-loop \"a\"; Max(1, 2.5)", "play Bell", "-3:7 16=1,2"], Text::Wide),
    ]
}

/// Asks for everything. Gives whether the file was taken for whole.
fn exercise(files: &FileSet) -> bool {
    let Some(Ok(subject)) = try_open(files) else { return false };
    let overview = subject.overview();
    let views = overview.views.iter().filter(|view| view.name != "reference").map(|view| Query::new(&view.name));
    let flows = subject.items().into_iter().map(|item| Query::new("flow").with("sheet", &item.key));
    for query in views.chain(flows).chain([Query::new("references").with("of", "Keeper")]) {
        subject.answer(&query, &Others::default()).unwrap();
    }
    for line in &listing(&ask(&subject, Query::new("events"))).lines {
        assert!(!line.text().contains(['\r', '\n']));
        subject.inspect(&Query::new("events"), &line.key);
    }
    subject.check();
    overview.problems.is_empty()
}

#[test]
fn a_cut_file_is_never_taken_for_whole() {
    // The last bytes of these hold nothing that is read, and bare records can end after any one.
    for bytes in &samples()[..5] {
        for length in (0..bytes.len() - 8).step_by(bytes.len() / 40) {
            assert!(!exercise(&one_file("game", &bytes[..length])), "cut at {length} of {}", bytes.len());
        }
    }
}

#[test]
fn no_damage_causes_a_panic() {
    let samples = samples();
    let byte = prop_oneof![any::<u8>(), Just(0), Just(0xFF), Just(0x80), 0..80_u8];
    let damage = (0..samples.len(), prop::collection::vec((any::<Index>(), byte), 1..24));
    let config = Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    proptest!(config, |((sample, changes) in damage)| {
        let mut bytes = samples[sample].clone();
        changes.iter().for_each(|(at, value)| *at.get_mut(&mut bytes) = *value);
        exercise(&one_file("game", bytes));
    });
}

#[test]
fn any_record_with_any_parameters_is_worded() {
    let parameter = (0..75, prop::collection::vec(prop_oneof![any::<u8>(), 0..8_u8, Just(255)], 1..48));
    let record = (prop_oneof![-7..0, 2..10, Just(32)], -90..120, prop::collection::vec(parameter, 0..4));
    let config = Config { cases: 1500, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() };
    proptest!(config, |((object_type, id, parameters) in record)| {
        let spelt = |bytes: &[u8]| bytes.iter().map(|byte| format!(" {byte}")).collect::<String>();
        let parameters: String = parameters.iter().map(|(code, bytes)| format!("{code}=bytes{};", spelt(bytes))).collect();
        let opening = if id < 0 { "if" } else { "if always\n   do" };
        let source = format!("frame A\n events\n  {opening} {object_type}:{id} {parameters}");
        prop_assert!(exercise(&one_file("game.mfa", fusion::project(&source, Text::Wide))));
    });
}
