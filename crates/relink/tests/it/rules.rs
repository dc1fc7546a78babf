//! The simulator's rules, one by one.

use actionscope_examples::relink;
use actionscope_model::{Origin, Value};

use crate::support::*;

const ATTACK_UP: &str = "effects=1,2486528272,20,1,0,0,1,1";

/// Action 1 has these keys and tracks. Actions 2, 3, 100 and 200 only last.
fn one(keys: &str, tracks: &str) -> Opened {
    let motions = format!(r#"<Motion id="3000" frames="100">{tracks}</Motion><Motion id="3001" frames="50"/>"#);
    character(&[format!("1 3000 {keys}").trim(), "2 3001", "3 3001", "100 3001", "200 3001"], &motions)
}

const CHAIN: &str = r#"<Window flags="0:1" from="20" to="30"/>"#;

#[test]
fn a_window_holds_its_start_and_not_its_end() {
    let it = one("x=2 y=3", CHAIN);
    let paths = ["X@19", "X@20", "y@29", "X@30"].map(|input| it.path(&format!("action=1 input={input}")));
    assert_eq!(paths, ["1", "1 → 2", "1 → 3", "1"]);
    assert_eq!(
        it.verdicts("action=1 input=X@12,Y@31"),
        ["X at 12: too early, Flag0:1 opens at 20", "Y at 31: too late, Flag0:1 closed at 30"]
    );
}

#[test]
fn one_button_windows_refuse_the_other() {
    let it = one("x=2 y=3", r#"<Window flags="0:24" from="10" to="20"/><Window flags="0:6" from="40" to="50"/>"#);
    let paths = ["X@15", "Y@15", "X@45", "Y@45"].map(|input| it.path(&format!("action=1 input={input}")));
    assert_eq!(paths, ["1 → 2", "1", "1", "1 → 3"]);
}

#[test]
fn inputs_and_verdicts_count_from_the_first_action() {
    let it = one("x=1", CHAIN);
    assert_eq!(it.verdicts("action=1 input=X@25,X@30")[1], "X at 30: too early, Flag0:1 opens at 45");
    assert_eq!(it.lane("sim action=1 input=X@25,Y@45-70", "Y"), ["45..71"]);
    assert_eq!(it.lane("sim action=1 input=X@25", "Flag0:1"), ["20..25 X → 1", "45..55 X → 1"]);
    assert_eq!(it.timeline("sim").input.unwrap().buttons, ["X", "Y"]);
}

#[test]
fn a_just_press_waits_for_its_event_and_wins_over_a_plain_one() {
    let it =
        one("x=2 xj=3", &format!(r#"{CHAIN}<Window flags="1:18" from="24" to="26"/><Event flags="1:19" at="40"/>"#));
    assert_eq!(it.lane("sim action=1 input=X@24", "Action"), ["0..40 1", "40..90 3"]);
    assert_eq!(it.path("action=1 input=X@23"), "1 → 2");
    assert_eq!(it.path("action=1 input=Y@24"), "1");
}

#[test]
fn a_just_window_without_its_event_takes_no_press() {
    let it = one("xj=3", r#"<Window flags="1:18" from="24" to="26"/>"#);
    assert_eq!(it.verdicts("action=1 input=X@24"), ["X at 24: no Flag1:19 follows Flag1:18"]);
}

#[test]
fn a_hold_needs_a_window_and_not_an_event() {
    let it = one("yh=2", r#"<Window flags="1:17" from="20" to="30"/>"#);
    assert_eq!(it.lane("sim action=1 input=Y@5-20", "Action"), ["0..20 1", "20..70 2"]);
    assert_eq!(it.verdicts("action=1 input=Y@5-19"), ["Y held 5 to 19: let go too early, Flag1:17 opens at 20"]);
    assert_eq!(one("yh=2", r#"<Event flags="1:17" at="20" to="30"/>"#).path("action=1 input=Y@5-40"), "1");
}

#[test]
fn the_hit_branch_needs_an_earlier_hit() {
    let tracks = |at| {
        format!(r#"<Event flags="0:5"/><Hitbox from="10" to="15" AttackRate="1"/><Event flags="0:19" at="{at}"/>"#)
    };
    assert_eq!(one("hit=2", &tracks(30)).path("action=1"), "1 → 2");
    assert_eq!(one("hit=2", &tracks(5)).path("action=1"), "1");
    assert_eq!(
        one("hit=2", &tracks(30)).verdicts("action=1 miss"),
        ["Flag0:19 at 30: nothing has hit yet, so no branch to 2"]
    );
}

#[test]
fn each_arming_gives_one_hit_on_a_later_box() {
    let boxes = r#"<Hitbox from="10" to="15" AttackRate="2"/><Hitbox from="10" to="15" AttackRate="2"/>
        <Hitbox from="40" to="45" AttackRate="0.5"/><Hitbox from="60" to="65" AttackRate="9"/>"#;
    let it = one("", &format!(r#"<Event flags="0:5"/><Event flags="0:5" at="20"/>{boxes}"#));
    assert_eq!([it.fact("sim action=1", "hits"), it.fact("sim action=1", "rate")], ["2", "2.5"]);
    assert_eq!(it.fact("sim action=1 miss", "hits"), "0");
    let unarmed = one("", boxes).ask("sim action=1").fact("hits").cloned().unwrap();
    assert_eq!((unarmed.value, unarmed.origin), (Value::Int(0), Origin::Unsure));
}

#[test]
fn without_straddle_bit_0_a_press_starts_the_opener() {
    let it = one("x=2 y=3 straddleFlagBit_=2", CHAIN);
    assert_eq!(
        [it.path("action=1 input=X@25"), it.path("action=1 input=Y@25"), it.path("action=1 input=X@5")],
        ["1 → 100", "1 → 200", "1"]
    );
}

#[test]
fn combo_cut_holds_follow_ups_until_the_charge_is_spent() {
    let it = one("x=2 isCheckComboCutAbility_=true", &format!(r#"{CHAIN}<Event flags="1:7" at="25"/>"#));
    assert_eq!(
        it.verdicts("action=1 input=X@22")[0],
        "X at 22: isCheckComboCutAbility_ holds it back until Flag1:7 at 25"
    );
    assert_eq!(it.path("action=1 input=X@25"), "1 → 2");
    assert_eq!(it.rows("branches", "frames"), ["25–29"]);
}

#[test]
fn bit_30_of_either_word_closes_open_windows() {
    for closer in ["0:30", "1:30"] {
        let it =
            one("x=2", &format!(r#"{CHAIN}<Event flags="{closer}" at="24"/><Window flags="0:1" from="60" to="70"/>"#));
        assert_eq!(
            it.verdicts("action=1 input=X@26"),
            [format!("X at 26: too late, Flag{closer} closed Flag0:1 at 24")]
        );
        assert_eq!(it.rows("branches", "frames"), ["20–23, 60–69"]);
    }
}

#[test]
fn buffering_is_off_unless_asked_for() {
    let it = one("x=2", CHAIN);
    assert_eq!([it.path("action=1 input=X@15"), it.path("action=1 input=X@15 buffer=4")], ["1", "1"]);
    assert_eq!(
        it.verdicts("action=1 input=X@15 buffer=5"),
        ["X at 15: buffered until 20; Flag0:1 is open, so it goes to 2"]
    );
}

#[test]
fn speed_moves_windows_unless_authored_frames_are_asked_for() {
    let it = one("x=2", &format!(r#"{CHAIN}<Speed from="0" to="24" Speed="2"/>"#));
    assert_eq!(it.lane("timeline action=1", "Flag0:1"), ["10..18 X → 2"]);
    assert_eq!(it.lane("timeline action=1 authored", "Flag0:1"), ["20..30 X → 2"]);
    assert_eq!((it.fact("timeline action=1", "frames"), it.path("action=1 input=X@10")), ("88".into(), "1 → 2".into()));
    assert_eq!(it.rows("flags", "start end"), ["20|30"]);
}

#[test]
fn an_event_on_the_last_frame_of_a_fast_motion_still_fires() {
    let it = one(ATTACK_UP, r#"<Speed Speed="4"/><Event flags="1:2" at="99"/><Event flags="1:2" at="100"/>"#);
    assert_eq!(it.verdicts("action=1"), ["Flag1:2 at 24: Attack up (20%, 1 s)"]);
}

#[test]
fn a_press_after_the_action_starts_an_opener() {
    assert_eq!(one("", "").lane("sim action=1 input=Y@120", "Action"), ["0..100 1", "120..170 200"]);
}

#[test]
fn charges_run_out_and_return_one_after_another() {
    let keys = "abilityTag_=AB abilityStocks_=2 abilityChargeTime_=5 abilityChargeDelayMin_=1";
    let it = one(keys, r#"<Event flags="1:7" at="10"/><Window flags="0:13" from="40"/>"#);
    assert_eq!(
        it.verdicts("action=1 skills=1@20,1@40,1@200,1@370"),
        [
            "Flag1:7 at 10: spends a charge, leaving 1 of 2; it returns at 370",
            "Skill 1 at 20: too early, Flag0:13 opens at 40",
            "Skill 1 at 40: goes to 1 AB",
            "Flag1:7 at 50: spends a charge, leaving 0 of 2; it returns at 670",
            "Skill 1 at 200: no charge until 370",
            "Skill 1 at 370: goes to 1 AB",
            "Flag1:7 at 380: spends a charge, leaving 0 of 2; it returns at 970",
        ]
    );
}

#[test]
fn a_single_use_skill_does_not_return() {
    let it = one("abilityTag_=AB saveAbilityChargeType_=2 abilityChargeTime_=1", "");
    assert_eq!(it.verdicts("action=1 skills=1@900")[1], "Skill 1 at 900: it has had its one use");
}

#[test]
fn effects_apply_on_their_flag_and_last_their_time() {
    assert_eq!(
        one(ATTACK_UP, r#"<Event flags="1:2" at="30"/>"#).lane("sim action=1", "Effects"),
        ["30..90 Attack up (20%, 1 s)"]
    );
}

#[test]
fn effects_apply_on_a_hit_only_with_both_switches() {
    let applied = |switch, bits, options: &str| {
        let tracks = format!(r#"<Event flags="0:5"/><Hitbox from="10" to="15" AttackRate="1" AtkFlag="{bits}"/>"#);
        let it = one(&format!("{ATTACK_UP} isTriggerAttackHit_={switch}"), &tracks);
        it.verdicts(options).iter().any(|verdict| verdict.contains("Attack up"))
    };
    let bits = 1_u64 << 29 | 1 << 63;
    assert!(applied(true, bits, "action=1"));
    assert!(
        !applied(false, bits, "action=1") && !applied(true, 0, "action=1") && !applied(true, bits, "action=1 miss")
    );
}

#[test]
fn damage_from_elsewhere_is_never_zero() {
    let fsm = one("", r#"<Event flags="1:4" at="30"/>"#).ask("sim action=1").fact("hits").cloned().unwrap();
    assert_eq!((&fsm.value, fsm.origin, fsm.text()), (&Value::Null, Origin::Unsure, "not counted".into()));
    let mut ferry = relink::motion_files("pl0700", r#"<Motions><Motion id="3000" frames="9"/></Motions>"#);
    ferry.push(file("pl0700_action.msg", action_file(&["100 3000"])));
    let ferry = open(ferry);
    assert_eq!(
        [ferry.rows("combos", "hits rate"), ferry.rows("actions", "not_counted")],
        [["not counted|not counted"], ["pets"]]
    );
    assert_eq!(
        character(&["1 3000"], r#"<Motion id="3000"><Event flags="0:5"/></Motion>"#).fact("sim", "hits"),
        "not counted"
    );
}

#[test]
fn a_missing_target_or_track_is_named() {
    assert_eq!(
        one("x=9", CHAIN).verdicts("action=1 input=X@20"),
        ["X at 20: Flag0:1 is open, so it leads to 9, which is not in the action file"]
    );
    let bare = character(&["1 3000 x=1"], "");
    assert_eq!(
        bare.verdicts("input=X@5"),
        ["X at 5: no window is known without pl/pl1000/pl1000_3000_0_seq_edit_flags.bxm"]
    );
}

#[test]
fn an_endless_loop_stops_at_the_limit() {
    assert!(
        one("xh=1", r#"<Window flags="1:17"/>"#).notes("sim action=1 input=X@0-9").contains("stopped at its limit")
    );
}

#[test]
fn wrong_options_are_usage_errors() {
    let it = one("", "");
    for wrong in
        ["sim input=Z@1", "sim input=X@9-3", "sim input=X@99999", "sim input=X", "sim action=7", "timeline motion=zz"]
    {
        assert!(it.try_ask(wrong).unwrap_err().is_usage(), "{wrong}");
    }
}
