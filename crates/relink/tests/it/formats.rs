//! The forms that files take, whole and damaged.

use actionscope_examples::relink::{self, Element};

use crate::support::*;

const TRACK: &str = r#"<SeqRoot>
  <FlagsTrack SeqNum="2">
    <Seq StartTime="0" EndTime="1.98333" Config="0" Flag0="2147483650" Flag1="0" />
    <Seq StartTime="0.016667" EndTime="0.1" Config="32769" Flag0="0" Flag1="-2147483648" />
  </FlagsTrack>
</SeqRoot>"#;
const TRACK_ROWS: [&str; 3] = ["Flag0:1|0|119|no", "Flag0:31|0|119|no", "Flag1:31|1|6|yes"];
const TRACK_NAME: &str = "pl1000_3400_0_seq_edit_flags";

fn as_people_save_it(text: &str) -> [Vec<u8>; 6] {
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
    let [crlf, cr, marked] =
        [text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}{text}")].map(String::into_bytes);
    [text.into(), crlf, cr, marked, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

#[test]
fn a_track_reads_the_same_in_every_form() {
    let edited = format!("\n<?xml version=\"1.0\" encoding=\"utf-8\"?><!-- mine -->{}", TRACK.replace('"', "'"));
    let mut other_magic = Element::from_xml(TRACK).to_bxm();
    other_magic[..3].copy_from_slice(b"BXM");
    for bytes in
        as_people_save_it(TRACK).into_iter().chain([edited.into(), Element::from_xml(TRACK).to_bxm(), other_magic])
    {
        for name in [&format!("{TRACK_NAME}.bxm"), &format!("{}.BXM.XML", TRACK_NAME.to_uppercase()), "download"] {
            assert_eq!(open([file(name, bytes.clone())]).rows("flags", "flag start end event"), TRACK_ROWS, "{name}");
        }
    }
}

#[test]
fn an_action_file_reads_the_same_in_every_form() {
    let node = relink::action_file(&action_json(&["1 3400 x=2 actionName_=通常攻撃その一", "2 0010 dist_=1.5"]));
    let expected = open([file(ACTION_PATH, node.to_msgpack())]).rows("fields", "action key value");
    let bare = node
        .to_json()
        .replace(r#""-1""#, "-1")
        .replace(r#""1.5""#, "1.5")
        .replace(r#""false""#, "false")
        .replace(r#""3400""#, "3400");
    let escaped = node.to_json().replace('通', r"\u901a");
    for bytes in as_people_save_it(&node.to_json()).into_iter().chain([bare.into(), escaped.into(), node.to_msgpack()])
    {
        for name in ["PL1000_ACTION.JSON", "pl1000_action - Copy.json", "download"] {
            assert_eq!(open([file(name, bytes.clone())]).rows("fields", "action key value"), expected, "{name}");
        }
    }
}

#[test]
fn messagepack_headers_and_numbers_may_have_any_width() {
    let bytes = b"\x82\xaaActionInfo\xde\x00\x03\xd9\x03id_\xcd\x01\x00\xda\x00\x05dist_\xca\x3f\xc0\x00\x00\xabbranchXAtk_\xff\
        \xaaActionInfo\x82\xa3id_\x07\xb3isTriggerAttackHit_\xc3";
    assert_eq!(
        open([file(ACTION_PATH, *bytes)]).rows("actions", "id ai_distance branch_x effects_on_hit"),
        ["256|1.5||", "7|||yes"]
    );
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    for bytes in as_people_save_it(TRACK) {
        let answer = open([file("a.xml", bytes)]).ask("flags");
        assert_eq!(answer.table().unwrap().rows[2].source.as_ref().unwrap().line, Some(4));
    }
}

#[test]
fn any_bxm_shows_its_tree() {
    let mut root = Element::from_xml(r#"<Quest><Task Name="タスク" Note=""><Done/></Task></Quest>"#);
    root.children[0].children[0].text = "a < b & c".into();
    for bytes in [root.to_bxm(), root.to_xml().into()] {
        let it = open([file("quest.bxm.xml", bytes)]);
        assert_eq!(it.0.overview().views[0].name, "tree");
        assert_eq!(it.rows("tree", "depth text attributes"), ["0||", r#"1||Name="タスク" Note="""#, "2|a < b & c|"]);
    }
    assert_eq!(open([file("a.bxm", Element::new("Alone").to_bxm())]).rows("tree", "name"), ["Alone"]);
}

#[test]
fn bxm_offsets_are_unsigned_and_strings_may_be_shift_jis() {
    let mut root = Element::new("Root");
    root.set("long", "x".repeat(40_000));
    root.text = "##########".into();
    root.children.push(Element::new("Last"));
    let mut bytes = root.to_bxm();
    let text = bytes.iter().position(|&byte| byte == b'#').unwrap();
    bytes[text..text + 10].copy_from_slice(b"\x83\x5e\x83\x58\x83\x4e\x82\xc5\x82\xb7");
    assert_eq!(open([file("a.bxm", bytes)]).rows("tree", "name text"), ["Root|タスクです", "· Last|"]);
}

#[test]
fn a_cut_action_file_keeps_what_came_before() {
    let node = relink::action_file(&action_json(&["1 -", "2 -", "3 -"]));
    for mut bytes in [node.to_msgpack(), node.to_json().into()] {
        bytes.truncate(bytes.len() / 2);
        let it = open([file(ACTION_PATH, bytes)]);
        assert_eq!(it.rows("actions", "id"), ["1", "2"]);
        assert_eq!(it.0.overview().problems[0].code, "file-cut");
    }
}

#[test]
fn a_cut_track_keeps_its_whole_entries() {
    let it = open([file("a.xml", &TRACK[..TRACK.rfind("Flag1").unwrap()])]);
    assert_eq!(it.rows("flags", "flag start end event"), TRACK_ROWS[..2]);
    assert_eq!((it.0.overview().problems.len(), it.findings().len()), (1, 0));
    assert!(it.notes("flags").starts_with("a.xml:4: "), "{}", it.notes("flags"));
}

#[test]
fn a_file_with_nothing_to_show_is_an_error_that_names_it() {
    let error = |path: &str, bytes: &[u8]| try_open([file(path, bytes)]).err().unwrap().to_string();
    assert_eq!(error("pl1000_action.msg", b""), "pl1000_action.msg, byte 0: the file is empty");
    assert_eq!(
        error("pl1000_action.msg", b"\xdf\xff\xff\xff\xff"),
        "pl1000_action.msg, byte 5: the file ends inside a map or an array"
    );
    assert!(error("pl1000_action.json", b"{\n\"a\" 1}").starts_with("pl1000_action.json:2: invalid JSON"));
    assert!(error("pl1000_action.json", b"{}").ends_with("no ActionInfo record with an id_"));
    assert!(error("pl1000_3000.mot", b"RIFFxxxxxxxxxxxx").ends_with("does not start with `mot`"));
}

#[test]
fn nesting_and_sharing_past_the_limits_are_refused() {
    let code = |bytes: Vec<u8>| match try_open([file(ACTION_PATH, bytes)]) {
        Ok(it) => it.0.overview().problems[0].code.clone(),
        Err(error) => error.code.clone(),
    };
    let own_child = b"XML\0\0\0\0\0\0\x01\0\x01\0\0\0\x02\0\x01\0\0\0\0\0\0\0\0\xff\xffa\0".to_vec();
    for bytes in [vec![0x91; 100_000], vec![b'['; 100_000], "<a>".repeat(100_000).into(), own_child] {
        assert_eq!(code(bytes), "file-too-large");
    }
    let mut wide = Element { text: "x".repeat(60_000), ..Element::new("a") };
    wide.children = vec![wide.clone(); 1000];
    assert_eq!(code(wide.to_bxm()), "file-too-large");
}

#[test]
fn actions_are_read_up_to_the_limit_and_no_further() {
    for (count, problems) in [(20_000, 0), (20_001, 1)] {
        let records: Vec<_> = (0..count).map(|id| format!(r#""ActionInfo": {{"id_": {id}}}"#)).collect();
        let subject = open([file(ACTION_PATH, format!("{{{}}}", records.join(",")))]).0;
        assert_eq!((subject.items().len(), subject.overview().problems.len()), (20_000, problems));
    }
}
