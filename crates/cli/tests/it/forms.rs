//! Files as people save and send them must give the same answers as the clean ones.

use actionscope_examples::{
    ExampleFile, fusion, mugen,
    relink::{self, Element},
};
use serde_json::Value;

use crate::folder::{Folder, below, zipped};

const TEXT_EXTENSIONS: [&str; 6] = [".def", ".cns", ".cmd", ".air", ".json", ".xml"];
const FLAGS: &str = r#"<SeqRoot>
  <FlagsTrack SeqNum="1">
    <Seq LayerFlag="4294967295" StartTime="0.5" SeqFlag="0" EndTime="1" Flag0="2" Flag1="0" SysFlag="0" FreeArg="0 0 0 0" />
  </FlagsTrack>
</SeqRoot>
"#;

type Encoder = fn(&str) -> Vec<u8>;

const TEXT_FORMS: [(&str, Encoder); 6] = [
    ("a byte order mark", |text| format!("\u{feff}{text}").into()),
    ("UTF-16", |text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("big-endian UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("no last line end", |text| text.trim_end().into()),
];

/// Each example's files, and the views that between them read all of those files.
fn samples() -> [(Vec<ExampleFile>, &'static [&'static str]); 3] {
    let actions = relink::action_file(include_str!("../../../../www/examples/relink/actions.json"));
    let mut moveset = relink::files();
    moveset.retain(|(path, _)| !path.ends_with("_action.msg") && !path.ends_with("pl9900_3000_0_seq_edit_flags.bxm"));
    moveset.extend([
        ("wren/data/system/player/data/pl9900/pl9900_action.json".into(), actions.to_json().into()),
        ("wren/data/pl/pl9900/pl9900_3000_0_seq_edit_flags.xml".into(), Element::from_xml(FLAGS).to_xml().into()),
    ]);
    [
        (mugen::files(), &["hitdefs", "anims", "commands", "sprites"]),
        (moveset, &["actions", "branches"]),
        (fusion::files(), &["actions"]),
    ]
}

/// The views' rows, without the columns that hold a file's name.
fn answers(files: Vec<ExampleFile>, path: &str, views: &[&str]) -> Vec<Value> {
    let folder = Folder::with(files);
    let mut answers: Vec<Value> = views.iter().map(|view| folder.json(&format!("show {view} {path}"))).collect();
    for row in answers.iter_mut().flat_map(|rows| rows.as_array_mut().unwrap()) {
        row.as_object_mut().unwrap().retain(|column, _| !["file", "source"].contains(&column.as_str()));
    }
    assert!(answers.iter().all(|rows| rows[0].is_object()));
    answers
}

fn encoded(files: &[ExampleFile], encode: impl Fn(&str) -> Vec<u8>) -> Vec<ExampleFile> {
    let file = |(path, bytes): &ExampleFile| {
        let is_text = TEXT_EXTENSIONS.iter().any(|extension| path.ends_with(extension));
        (path.clone(), if is_text { encode(str::from_utf8(bytes).unwrap()) } else { bytes.clone() })
    };
    files.iter().map(file).collect()
}

fn renamed(files: &[ExampleFile], rename: impl Fn(&str) -> String) -> Vec<ExampleFile> {
    files.iter().map(|(path, bytes)| (rename(path), bytes.clone())).collect()
}

#[test]
fn any_encoding_and_line_end_reads_the_same() {
    for (files, views) in samples() {
        let clean = answers(files.clone(), ".", views);
        for (form, encode) in TEXT_FORMS {
            assert!(answers(encoded(&files, encode), ".", views) == clean, "{views:?} with {form}");
        }
    }
}

#[test]
fn any_packing_reads_the_same() {
    for (files, views) in samples() {
        let archive = |name: &str, files: &[ExampleFile]| vec![(name.to_owned(), zipped(files))];
        let litter = renamed(&files, |path| format!("__MACOSX/{}", path.replace('/', "/._")));
        let clean = answers(files.clone(), ".", views);
        for (form, files) in [
            ("capitals", renamed(&files, str::to_uppercase)),
            ("nested folders", below("My Downloads/新しいフォルダー (2)", files.clone())),
            ("a zip", archive("a.zip", &files)),
            ("a zip under another name", archive("download", &files)),
            ("a zip with backslashes", archive("a.zip", &renamed(&files, |path| path.replace('/', "\\")))),
            ("a zip from macOS", archive("a.zip", &[files.clone(), litter].concat())),
            ("a zip in a zip", archive("a.ZIP", &below("pack", archive("b.zip", &files)))),
        ] {
            assert!(answers(files, ".", views) == clean, "{views:?} in {form}");
        }
    }
}

#[test]
fn a_named_file_finds_shift_jis_paths_with_backslashes_in_any_case() {
    let files = renamed(&mugen::files(), |path| path.replace("specials.cns", "States/必殺技の表示.CNS"));
    let files = encoded(&files, |text| {
        let text = format!("; キャラクターの設定です\n{}", text.replace("specials.cns", r"STATES\必殺技の表示.cns"));
        encoding_rs::SHIFT_JIS.encode(&text).0.into()
    });
    assert!(answers(files, "maple/maple.def", &["hitdefs"]) == answers(mugen::files(), "maple", &["hitdefs"]));
}

#[test]
fn a_7z_or_rar_download_opens_unless_it_is_encrypted() {
    let archives = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/tests/archives");
    let holding = |name: &str| Folder::with([(name.to_owned(), std::fs::read(archives.join(name)).unwrap())]);
    for name in ["maple.7z", "maple-4.rar", "maple-5.rar"] {
        let outcome = holding(name).run(&format!("show moves {name} --state 200 --format json"));
        let rows: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert_eq!((&rows[0]["damage"], &rows[0]["total"]), (&25.into(), &13.into()), "{name}");
    }
    for name in ["encrypted.zip", "encrypted.7z", "encrypted-names.7z", "encrypted.rar", "encrypted-names.rar"] {
        holding(name).refuses(&format!("list {name}"), 1, "encrypted with a password");
    }
}

#[test]
fn a_name_whose_encoding_may_have_been_guessed_wrong_says_so() {
    let folder = Folder::with(renamed(&mugen::files(), |path| path.replace("specials", "技")));
    let def = String::from_utf8(folder.read("maple/maple.def")).unwrap().replace("specials", "技");
    folder.write("maple/maple.def", encoding_rs::GBK.encode(&def).0);
    let outcome = folder.run("check maple");
    assert!(
        outcome.stdout == "No problems\n" || outcome.stdout.contains("save the DEF as UTF-8"),
        "{}",
        outcome.stdout
    );
}
