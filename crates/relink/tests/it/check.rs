//! Each finding, and its silence where a file is only absent.

use crate::support::*;

#[test]
fn branches_that_cannot_be_taken() {
    let motion = r#"<Motion id="3000" frames="50"><Window flags="0:6 1:18"/><Event flags="1:17"/></Motion>"#;
    assert_eq!(
        character(&["1 3000 x=1 y=9 xj=1 yh=1 hit=1"], motion).findings(),
        [
            "window-never-opens: the X branch of action 1 can never be taken: neither Flag0:1 nor Flag0:24 opens",
            "dangling-branch: the Y branch of action 1 leads to 9, which is not in the file",
            "window-never-opens: the just X branch of action 1 can never be taken: no Flag1:19 follows Flag1:18",
            "window-never-opens: the hold Y branch of action 1 can never be taken: Flag1:17 has Config 1, and needs Config 0",
            "window-never-opens: the on hit branch of action 1 can never be taken: Flag0:19 never fires",
        ]
    );
}

#[test]
fn a_hitbox_that_nothing_arms_is_reported_once() {
    let motion = r#"<Motion id="3000" frames="50"><Event flags="0:5" at="20"/><Hitbox from="5" to="9"/><Hitbox from="25" to="29"/></Motion>"#;
    assert_eq!(
        character(&["1 3000", "2 3000"], motion).findings(),
        ["hitbox-never-armed: no Flag0:5 arms the hitbox at frame 5 of action 1"]
    );
}

#[test]
fn missing_caps_and_motions() {
    let mut files = files(
        &["1 3000 damageLimitDataIndex_=4", "2 3001", "3 3002"],
        r#"<Motion id="3000" frames="5"/><Motion id="3001" frames="5"/>"#,
    );
    files.push(packed(PARAMETER_PATH, r#"{"Pl1000Param": {"caps": [{"index_": "1", "damageLimit_": "9"}]}}"#));
    assert_eq!(
        open(files).findings(),
        [
            "missing-cap: action 1 uses damage cap 4, which the parameter file does not have",
            "missing-motion: action 3 plays motion 3002, which has no files"
        ]
    );
}

#[test]
fn slips_in_an_edited_track() {
    let xml = "<SeqRoot>\n<FlagsTrack SeqNum=\"1\">\n<Seq StartTime=\"0,5\" EndTime=\"1\"/>\n<Seq StartTime=\"2\" EndTime=\"1\"/>\n</FlagsTrack></SeqRoot>";
    let findings = open([file("pl1000_3000_0_seq_edit_flags.xml", xml)]).0.check();
    let places: Vec<_> = findings
        .iter()
        .map(|finding| (finding.code.as_ref(), finding.location.as_ref().unwrap().line.unwrap()))
        .collect();
    assert_eq!(places, [("bad-value", 3), ("wrong-seqnum", 2), ("ends-before-start", 4)]);
    assert!(findings.iter().all(|finding| finding.fix.is_some()));
}

#[test]
fn slips_in_an_edited_record() {
    let json = action_json(&["1 - controlTypeHash_=F39CFDF5 effects=2,1,0,0,0,0,1,1", "1 - brunch_=1 dist_=1 dist_=2"]);
    let codes: Vec<_> =
        open([file("pl1000_action.json", json)]).0.check().into_iter().map(|finding| finding.code).collect();
    assert_eq!(codes, ["bad-value", "bad-value", "repeated-id", "unknown-key", "repeated-key"]);
}

#[test]
fn a_mod_with_only_some_files_is_not_at_fault() {
    let actions = ["1 3000 x=2 damageLimitDataIndex_=4", "2 3001 y=1", "3 3002 control=12345678 x=1", "4 3003 x=1"];
    let motions = r#"<Motion id="3000"><Hitbox from="5" to="9"/></Motion><Motion id="3002"><Event flags="0:4"/></Motion>
        <Motion id="3003"><Event flags="0:4"/></Motion><Motion id="3003" variant="1"><Window flags="0:1"/></Motion>"#;
    assert_eq!(character(&actions, motions).findings(), [""; 0]);
}
