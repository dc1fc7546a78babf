//! Combos, and the way to each action.

use crate::support::*;

const MOTIONS: &str = r#"
    <Motion id="3000" frames="60">
        <Event flags="0:5"/><Hitbox from="10" to="12" AttackRate="1.5"/><Window flags="0:1" from="20" to="40"/>
    </Motion>
    <Motion id="3001" frames="60">
        <Window flags="0:1" from="10" to="40"/><Window flags="1:18" from="10" to="15"/><Event flags="1:19" at="18"/>
    </Motion>
    <Motion id="3002" frames="60">
        <Event flags="0:5"/><Hitbox from="5" to="9" AttackRate="1"/><Event flags="0:19" at="10"/><Window flags="0:1" from="20"/>
    </Motion>
    <Motion id="3003" frames="60"><Event flags="0:4"/></Motion>
    <Motion id="3003" variant="1"><Window flags="0:1" from="7"/></Motion>"#;

#[test]
fn a_combo_has_its_fastest_inputs_and_totals_and_stops_at_a_cycle() {
    let it = character(&["100 3000 x=110", "110 3000 x=100"], MOTIONS);
    assert_eq!(it.rows("combos", "path input frames hits rate rate_per_second"), ["100 → 110|X@20|40|2|3|4.5"]);
    assert_eq!(it.rows("combos partial", "path"), ["100", "100 → 110"]);
    assert_eq!(it.rows("combos from=110", "path"), ["110 → 100"]);
}

#[test]
fn a_plain_press_waits_out_a_just_window() {
    let it = character(&["100 3001 x=1 xj=2", "1 3000", "2 3000"], MOTIONS);
    assert_eq!(it.rows("combos", "route input"), ["X, X|X@15", "X, just X|X@10"]);
}

#[test]
fn reach_tries_a_miss_and_other_variants_before_it_gives_up() {
    let it = character(&["100 3002 hit=1 x=2", "1 3003 y=3", "2 3003 xh=4", "3 3000", "4 3000", "5 3000"], MOTIONS);
    assert_eq!(
        it.rows("reach", "id route input conditions"),
        [
            "100|X||",
            "1|X, on hit||",
            "2|X, X|X@20|miss",
            "3|X, on hit, Y|Y@17|variant 1",
            "4|no known input||",
            "5|no known input||"
        ]
    );
    assert_eq!(it.ask("branches action=2").headline, "2. Reached from 100 by X, X (X@20; miss)");
    assert!(it.ask("branches action=4").headline.contains("it follows 2, but no open window"));
    assert!(it.ask("branches action=5").headline.contains("no branch leads to it"));
}

#[test]
fn the_character_file_replaces_the_guessed_openers() {
    let mut files = files(&["100 3000", "7 3000"], MOTIONS);
    assert!(open(files.clone()).notes("combos").contains("system/player/data/pl1000/pl1000.msg"));
    files.push(packed("pl1000.msg", r#"{"CharacterInfo": {"normalFirstAttackActionId_": "7"}}"#));
    assert_eq!(open(files).rows("combos", "path"), ["7"]);
}

#[test]
fn a_search_without_end_stops_and_says_so() {
    let actions: Vec<String> = (100..140).map(|id| format!("{id} 3000 x={} y={}", id + 1, id + 2)).collect();
    let it = character(&actions.iter().map(String::as_str).collect::<Vec<_>>(), MOTIONS);
    assert!(it.notes("combos").contains("stopped at its limit"));
    assert_eq!(it.ask("reach").headline, "Inputs reach 40 of 40 actions");
}
