use std::io::{Cursor, Write};

use actionscope_core::Workspace;
use actionscope_model::{FileSet, Library, Query};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::toy::{ids, open_set, rows};

const READABLE: [&str; 7] =
    ["info-zip.zip", "shift-jis.zip", "solid.7z", "ppmd.7z", "plain.rar", "solid.rar", "version-3.rar"];
const HERO: &[u8] = b"Hero\njab,4,-3\n";

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/archives/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn open(name: &str, bytes: Vec<u8>) -> Workspace {
    open_set(FileSet::from_memory([(name, bytes)]))
}

fn paths(workspace: &Workspace) -> Vec<String> {
    let mut paths: Vec<String> = workspace.catalog().subjects.into_iter().map(|subject| subject.path).collect();
    paths.sort();
    paths
}

fn first_problem(workspace: &Workspace) -> String {
    let problem = &workspace.catalog().problems[0];
    format!("{}: {problem}", problem.code)
}

#[test]
fn every_format_gives_the_same_files_whatever_its_name() {
    for name in READABLE {
        let workspace = open("download", fixture(name));
        assert_eq!(paths(&workspace), ["download/pack/hero.toy", "download/pack/rival/ライバル.toy"], "{name}");
        assert_eq!(workspace.catalog().problems, [], "{name}");
        assert_eq!(rows(&workspace.answer("rival", &Query::new("moves")).unwrap()), ["kick|6|2|1"], "{name}");
        assert_eq!(rows(&workspace.answer("hero", &Query::new("moves")).unwrap())[1], "sweep|9|-12|2", "{name}");
    }
}

#[test]
fn an_encrypted_archive_is_called_so() {
    for name in ["encrypted.zip", "encrypted.7z", "encrypted-names.7z", "encrypted.rar", "encrypted-names.rar"] {
        let problem = first_problem(&open(name, fixture(name)));
        assert!(problem.starts_with(&format!("archive-encrypted: {name}: the archive is encrypted")), "{problem}");
    }
}

#[test]
fn a_method_that_is_missing_is_named() {
    assert_eq!(
        first_problem(&open("a.7z", fixture("bzip2.7z"))),
        "archive-unsupported: a.7z: the archive uses something that is not supported (the method BZIP2)"
    );
}

#[test]
fn archives_nest_up_to_the_limit() {
    let wrapped =
        |times| (0..times).fold(zipped(&[("a.7z", &fixture("solid.7z"))]), |inner, _| zipped(&[("z.zip", &inner)]));
    assert_eq!(paths(&open("z.zip", wrapped(2)))[0], "z.zip/z.zip/z.zip/a.7z/pack/hero.toy");
    assert!(first_problem(&open("z.zip", wrapped(3))).ends_with("archives may be nested 4 deep"));
}

#[test]
fn what_macos_adds_is_ignored() {
    let litter = [("__MACOSX/a/hero.toy", HERO), ("a/._hero.toy", HERO), ("a/hero.toy", HERO)];
    assert_eq!(paths(&open("a.zip", zipped(&litter))), ["a.zip/a/hero.toy"]);
    assert_eq!(paths(&open_set(FileSet::from_memory(litter))), ["a/hero.toy"]);
}

#[test]
fn entries_stay_below_their_archive() {
    let archive = zipped(&[("../../a.toy", HERO), ("/b.toy", HERO), (r"C:\x\..\..\c.toy", HERO), (r"d\d.toy", HERO)]);
    assert_eq!(paths(&open("z.zip", archive)), ["z.zip/a.toy", "z.zip/b.toy", "z.zip/c.toy", "z.zip/d/d.toy"]);
}

#[test]
fn an_android_package_reaches_its_engine_whole() {
    assert_eq!(paths(&open("game.apk", zipped(&[("a.toy", HERO)]))), ["game.apk"]);
    assert_eq!(paths(&open("game.toy", zipped(&[("AndroidManifest.xml", b""), ("a.toy", HERO)]))), ["game.toy"]);
}

#[test]
fn a_cut_download_gives_the_files_before_the_cut() {
    let zip = zipped(&[("hero.toy", HERO), ("rival.toy", b"Rival\nkick,6,2\n")]);
    for bytes in [zip, fixture("plain.rar"), fixture("version-3.rar")] {
        let cut = bytes.windows(5).position(|window| window == b"rival").unwrap();
        let workspace = open("a", bytes[..cut].into());
        assert_eq!(ids(&workspace), ["hero"]);
        assert!(first_problem(&workspace).ends_with("could be recovered)"));
    }
}

/// A ZIP file whose directory claims this size for its one entry.
fn claiming(size: u32) -> Vec<u8> {
    let mut bytes = zipped(&[("a.toy", &HERO.repeat(9))]);
    let entry = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_bomb_is_refused_by_its_directory_alone() {
    let limit_of = |archive| first_problem(&open("a.zip", archive)).rsplit_once("may unpack to ").unwrap().1.to_owned();
    assert_eq!(limit_of(claiming(200 << 20)), "1 MB at most");
    let noise = |index: u64| (index.pow(3).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as u8;
    let (part, padding) = (claiming(200 << 20), Vec::from_iter((0..40_000).map(noise)));
    assert_eq!(limit_of(zipped(&[("1.zip", &part), ("2.zip", &part), ("padding", &padding)])), "256 MB at most");
}

#[test]
fn a_few_bytes_of_rar_cannot_keep_its_oldest_decoder_busy() {
    let archive = b"Rar!\x1a\x07G\x12\0R\xff\xfe\x8eRE~^\x07\0\0\0\0\0\0\0rG\x07\x1aP!\0R\xfe\xff~E\0\0\x07Ra!r=\xa5\0\0E\0\xc5\xc5(\xc5\xc5\xc5\xc5\xd30";
    assert!(first_problem(&open("a.rar", archive.to_vec())).starts_with("archive-unsupported"));
}

#[test]
fn an_entry_cannot_outgrow_its_stated_size() {
    let workspace = open("a.zip", claiming(12));
    assert!(workspace.overview("hero").is_err());
    assert!(first_problem(&workspace).starts_with("archive-damaged: a.zip: the archive is cut or damaged"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..ProptestConfig::default() })]

    #[test]
    fn damage_never_passes_for_other_contents(name in prop::sample::select(&READABLE[..]), at: Index, byte: u8, cut: bool) {
        let mut bytes = fixture(name);
        let at = at.index(bytes.len());
        if cut { bytes.truncate(at) } else { bytes[at] = byte }
        let workspace = open("a", bytes);
        prop_assert!(!ids(&workspace).is_empty() || !workspace.catalog().problems.is_empty());
        for answer in ids(&workspace).iter().flat_map(|id| workspace.answer(id, &Query::new("moves"))) {
            let rows = rows(&answer).join(" ");
            prop_assert!(["jab|4|-3|1 sweep|9|-12|2", "kick|6|2|1"].contains(&rows.as_str()), "{rows}");
        }
    }
}
