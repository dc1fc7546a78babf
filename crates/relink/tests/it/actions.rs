//! The action table, with what the other files add to it.

use actionscope_examples::relink;
use actionscope_model::{Excerpt, Value};

use crate::support::*;

const CAP_LIST: &str = r#""damageLimitDataList_": {"damageLimitDataList_": [
    {"Element": {"index_": "7", "damageLimit_": "999"}}, {"Element": {"index_": "1", "damageLimit_": "4999"}}]}"#;

fn parameters(pairs: &str) -> (String, Vec<u8>) {
    packed(PARAMETER_PATH, &format!(r#"{{"Pl1000Param": {{{pairs}}}}}"#))
}

fn sparse(actions: &[&str]) -> (String, Vec<u8>) {
    packed(ACTION_PATH, &action_json(actions))
}

fn version(it: &Opened) -> String {
    it.0.overview().facts.iter().find(|fact| fact.name == "game_version").unwrap().cell.text().into()
}

#[test]
fn fields_are_typed_and_named() {
    let keys = "1 34A0,-,0000 actionCategory_=4100 dist_=2.5 isTriggerAttackHit_=True control=44DFF94D w2=3 effects=1,7,1.5,0,0,0,1,1";
    assert_eq!(
        character(&[keys], "").rows(
            "actions",
            "motions ai_category ai_distance effects_on_hit control_type action_free_work support_effects"
        ),
        ["34a0, 0000|buffs, bit 12 (4100)|2.5|yes|rush|0, 3|Effect 00000007 (value 1 = 1.5)"]
    );
}

#[test]
fn both_spellings_and_unknown_keys_are_kept() {
    let it = open([sparse(&[
        "1 - autoHomingType_=2 autoHomingOffsetDistance_=3 novel_=9",
        "2 - autoHormingOffsetDist_=5 autoHormingType_=4",
    ])]);
    assert_eq!(it.rows("actions", "homing_type homing_offset unknown_keys"), ["2|3|novel_ = 9", "4|5|"]);
}

#[test]
fn zero_is_a_target_and_minus_one_is_not() {
    assert_eq!(character(&["1 - x=0 y=-1", "0 -"], "").rows("branches", "from to"), ["1|0"]);
}

#[test]
fn a_cap_is_found_by_its_index_and_not_its_position() {
    let it = open([
        sparse(&["1 - damageLimitDataIndex_=1", "2 - damageLimitDataIndex_=7", "3 - damageLimitDataIndex_=0"]),
        parameters(CAP_LIST),
    ]);
    assert_eq!(
        it.rows("actions", "damage_cap cap_route"),
        ["4999|index_ 1 of the parameter file", "999|index_ 7 of the parameter file", "|"]
    );
    assert_eq!(it.rows("caps", "index cap actions"), ["1|4999|1", "7|999|2"]);
    assert_eq!(version(&it), "1.3");
}

#[test]
fn a_fixed_cap_is_listed_but_not_guessed() {
    let it = open([sparse(&["1 - damageLimitType_=3"]), parameters(r#""damageLimitNormalAttack_": "9999""#)]);
    let answer = it.ask("actions");
    let table = answer.table().unwrap();
    assert_eq!(table.cell(&table.rows[0], "damage_cap").unwrap().value, Value::Null);
    assert_eq!(
        (it.rows("caps", "key cap"), version(&it)),
        (vec!["damageLimitNormalAttack_|9999".into()], "before 1.3".into())
    );
}

#[test]
fn version_2_shows_in_either_file() {
    assert_eq!(version(&open([sparse(&["1 - derivedId_=0"])])), "2.0");
    assert_eq!(version(&open([parameters(&format!(r#"{CAP_LIST}, "atkRateMin_": "0""#))])), "2.0");
}

#[test]
fn curves_interpolate_and_hold_their_ends() {
    let boxes = [("0.5", 0), ("1.5", 0), ("2", 0), ("9", 0), ("1", 1 << 18)];
    let boxes: String =
        boxes.map(|(rate, kind)| format!(r#"<Hitbox AttackRate="{rate}" AtkCategoryFlag="{kind}"/>"#)).concat();
    let mut files = files(&["1 3000"], &format!(r#"<Motion id="3000">{boxes}</Motion>"#));
    let table = relink::curve_table("pl1000", &[(2.0, 3000.0), (1.0, 1000.0)]);
    assert_eq!(table[8..12], 0xBDEF_7181_u32.to_le_bytes(), "the published hash of PL1000");
    files.extend([
        file("chara_damage_limit.tbl", table),
        file("chara_arts_damage_limit.tbl", relink::curve_table("pl1000", &[(1.0, 77.0)])),
    ]);
    assert_eq!(open(files).rows("attacks", "curve_cap"), ["1000", "2000", "3000", "3000", "77"]);
}

#[test]
fn a_skill_is_named_by_its_number_then_its_base_then_its_tag() {
    let text = |rows: &[(&str, &str)]| {
        let rows: Vec<_> = rows
            .iter()
            .map(|(key, text)| format!(r#"{{"column_": {{"id_hash_": "TXT_AB_{key}", "text_": "{text}"}}}}"#))
            .collect();
        format!(r#"{{"rows_": [{}]}}"#, rows.join(","))
    };
    let english = text(&[("PL0000_01", "A long description"), ("PL0000_01", "First"), ("PL0100_02", "Second")]);
    let actions = [
        "1 - abilityTag_=AB_PL0100_02 relatedAbilityType_=0",
        "2 - derivedId_=1",
        "3 - abilityTag_=AB_PL0100_02",
        "4 - abilityTag_=AB_X",
    ];
    let it = open([
        file("pl0100_action.msg", action_file(&actions)),
        packed("system/table/text/en/text.msg", &english),
        packed("system/table/text/fr/text.msg", &text(&[("PL0100_02", "Deux")])),
    ]);
    assert_eq!(it.rows("actions", "ability"), ["First", "First", "Second", "AB_X"]);
}

#[test]
fn a_view_names_the_file_that_it_lacks() {
    let it = character(&["1 3000 abilityTag_=AB"], "");
    assert!(
        it.notes("actions").contains(PARAMETER_PATH) && it.notes("skills").contains("system/table/text/en/text.msg")
    );
    assert!(it.notes("timeline").contains("pl/pl1000/pl1000_3000_0_seq_edit_flags.bxm"));
    assert!(open([parameters(CAP_LIST)]).ask("actions").table().unwrap().empty.contains(ACTION_PATH));
}

#[test]
fn weapon_animations_join_actions_to_weapon_tracks() {
    let lists = r#""attackRoseMotList_": [{"Element": {"actionName_": "Vine", "motionId_": "3000",
            "attackRosePartsMotList_": [{"Element": {"objId_": "200848", "animId_": "3100"}}]}}],
        "weaponSetDataList_": [{"Element": {"keyAnimationName_": "3001", "weaponType_": "2",
            "animationList_": [{"Element": {"animationName_": "3200"}}]}}]"#;
    let motions = r#"<Motion id="3000" frames="40"/><Motion model="wp1090" id="3100"><Hitbox from="5" to="9" AttackRate="2"/></Motion>"#;
    let it = open(files(&["1 3000", "2 3001"], motions).into_iter().chain([parameters(lists)]));
    assert_eq!(it.rows("weapons", "actions weapon animation tracks"), ["1|wp1090|3100|wp1090", "2|type 2|3200|"]);
    assert_eq!(it.lane("timeline action=1", "wp1090"), ["5..9 2"]);
    assert_eq!(it.fact("sim action=1", "hits"), "not counted");
}

#[test]
fn the_inspector_explains_each_key_with_its_bytes_or_line() {
    let field = |detail: &actionscope_model::Detail| {
        detail
            .sections
            .iter()
            .flat_map(|section| &section.fields)
            .find(|field| field.name == "branchXAtk_")
            .cloned()
            .unwrap()
    };
    let actions = ["1 -", "2 - x=1"];
    let detail = character(&actions, "").0.inspect(&query("actions"), "2").unwrap();
    assert!(
        detail
            .sections
            .iter()
            .flat_map(|section| &section.fields)
            .all(|field| !field.help.is_empty() || field.source.is_none())
    );
    let (Some(Excerpt::Bytes { bytes, .. }), Some((start, end))) = (&detail.excerpt, field(&detail).bytes) else {
        panic!("no bytes")
    };
    assert_eq!(&bytes[start as usize..end as usize], b"\xabbranchXAtk_\xa11");
    let detail = open([file("pl1000_action.json", action_json(&actions))]).0.inspect(&query("actions"), "2").unwrap();
    assert_eq!(field(&detail).source.unwrap().line, Some(2));
}
