//! The order in which each control type plays its slots.

use crate::support::*;

const SLOTS: &str = "3001,3002,3003,3004,3005,3006,3007,3008,3009,300a";

/// Every motion lasts 10 frames.
fn controlled(keys: &str) -> Opened {
    let motions: String = (0x3001..0x3030).map(|id| format!(r#"<Motion id="{id:04x}" frames="10"/>"#)).collect();
    let variants = r#"<Motion id="3006" variant="2"><Event flags="0:4"/></Motion><Motion id="3006"><Event flags="0:4"/></Motion>
        <Motion id="3005" variant="1"><Event flags="0:4"/></Motion><Motion id="3005"><Event flags="0:4"/></Motion>"#;
    character(&[&format!("1 {SLOTS} {keys}"), "2 3001", "3 3001", "4 3001"], &(motions + variants))
}

fn played(keys: &str, options: &str) -> String {
    let steps = controlled(keys).lane(format!("timeline action=1 {options}").trim(), "Motion");
    let short = |step: &String| {
        step.split(' ').skip(1).filter(|word| word.starts_with(['3', 'v']) && word.len() > 1).collect::<String>()
    };
    steps.iter().map(short).collect::<Vec<_>>().join(" ")
}

#[test]
fn plain_types_play_only_their_own_slots() {
    assert_eq!(played("control=F39CFDF5", ""), "3001");
    assert_eq!(played("control=4582EE4A", ""), "3001 3002");
    assert_eq!(played("control=44DFF94D", ""), "3001 3002 3003");
    assert_eq!(played("control=4ABCF8AE", ""), "3001 3002 3003");
}

#[test]
fn an_unknown_type_plays_its_first_slot_and_says_so() {
    assert_eq!(played("control=12345678", ""), "3001");
    assert!(controlled("control=12345678").notes("timeline action=1").contains("\"12345678\" is not documented"));
}

#[test]
fn a_standing_charge_follows_the_hold() {
    let keys = "control=DF037954 w1=0.25";
    assert_eq!(played(keys, ""), "3001 3002 3002 3004 3003 3006");
    assert_eq!(played(keys, "hold=4"), "3001 3005");
    assert_eq!(played(keys, "hold=24"), "3001 3002 3002 3005");
    assert_eq!(played(keys, "hold=25"), "3001 3002 3002 3006");
    assert_eq!(controlled(keys).fact("timeline action=1 hold=4", "frames"), "14");
    assert_eq!(controlled(&format!("{keys} w10=1")).fact("timeline action=1 hold=4", "frames"), "20");
}

#[test]
fn stages_work_out_motion_ids_and_variants() {
    assert_eq!(played("control=DF037954 w1=0.1 w7=1 w12=2", ""), "3001 3002 3004 3004 3006 3003 3006v2");
    assert_eq!(played("control=85B80171 w1=0.1 w2=2", ""), "3001 3002 3002 3023");
    assert_eq!(played("control=85B80171 w1=0.1 w2=2", "hold=1"), "3001 3003");
    assert_eq!(played("control=643F288A w1=0.1", ""), "3001 3002 3003 3004 3005v1");
    assert_eq!(played("control=8A821683 w1=0.1", ""), "3001 3002 3004");
}

#[test]
fn a_hold_loop_ends_by_release_time_or_count() {
    assert_eq!(played("control=BCB2951A w1=0.5", "hold=900"), "3001 3002 3002 3002 3003");
    assert_eq!(played("control=BCB2951A w1=0.5", "hold=15"), "3001 3002 3003");
    assert_eq!(played("control=BCB2951A w1=9 w3=1 w4=2", ""), "3001 3002 3002 3003");
}

#[test]
fn a_charge_releases_into_other_actions() {
    let it = controlled("control=DF037954 w1=0.25 w3=1 w4=2 w18=1 w17=3");
    assert_eq!(
        it.rows("branches", "to kind frames key"),
        ["2|release|from 25|actionFreeWork04_", "3|early release|0–24|actionFreeWork17_"]
    );
    assert_eq!(
        [it.path("action=1 input=Y@0-24"), it.path("action=1 input=Y@0-23"), it.path("action=1")],
        ["1 → 2", "1 → 3", "1 → 3"]
    );
    assert!(controlled("control=DF037954 w4=2 w17=3").rows("branches", "to").is_empty());
}

#[test]
fn a_staged_cast_releases_by_stage() {
    let it = controlled("control=72E1B055 w1=2 w2=0.1 w3=0.1 w6=2 w7=3 w8=4 w9=2");
    assert_eq!(it.rows("branches", "to frames"), ["2|0–15", "3|16–31", "4|from 32"]);
    assert_eq!(
        ["Y@0-5", "Y@0-20", "Y@0-90"].map(|input| it.path(&format!("action=1 input={input}"))),
        ["1 → 2", "1 → 3", "1 → 4"]
    );
}

#[test]
fn a_gauge_picks_among_as_many_actions_as_it_counts() {
    let it = controlled("control=D6AD09A0 w1=2 w2=2 w3=3 w4=4");
    assert_eq!(it.rows("branches", "to kind"), ["2|gauge 0", "3|gauge 1"]);
    assert_eq!([it.path("action=1"), it.path("action=1 gauge=7")], ["1 → 2", "1 → 3"]);
}

#[test]
fn a_counter_succeeds_or_fails() {
    assert_eq!(
        [played("control=68A701F1 w1=0.25", ""), played("control=68A701F1 w1=0.25", "parry")],
        ["3001 3002 3002 3004", "3001 3003"]
    );
    let it = controlled("control=68A701F1 w1=0.25 w2=1 w3=2 w7=1 w8=3");
    assert_eq!([it.path("action=1 parry"), it.path("action=1")], ["1 → 2", "1 → 3"]);
    assert_eq!(it.rows("branches", "kind frames"), ["parry|10–24", "no parry|25"]);
}

#[test]
fn a_loop_too_large_to_lay_out_says_so() {
    let motion = format!(r#"<Motion id="3000" frames="2">{}</Motion>"#, r#"<Window flags="0:1 0:2 0:3"/>"#.repeat(20));
    let notes = character(&["1 -,3000 control=BCB2951A w1=500"], &motion).notes("timeline");
    assert!(notes.contains("later repeats are left out") && notes.contains("first 20000 spans"), "{notes}");
}
