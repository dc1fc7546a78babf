use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use actionscope_examples::fusion::{
    Build, Mode, Platform, SOURCE, Text, android, bare_actions, compiled, executable, html5, pack, project,
};
use actionscope_model::{File, FileSet, Origin, Query, Source};
use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use crate::support::{actions, ask, events, one_file, open, position, problems, refusal, rows, try_open, wide};

fn plain(platform: Platform) -> Build {
    Build { platform, mode: Mode::Plain, ..Build::default() }
}

fn built(build: Build) -> String {
    let subject = open(&one_file("game.ccn", compiled(SOURCE, build)));
    assert_eq!(problems(&subject), [""; 0], "{build:?}");
    events(&subject)
}

#[test]
fn a_build_keeps_its_objects_frames_and_groups() {
    insta::assert_snapshot!(built(Build::default()));
}

#[test]
fn every_build_number_mode_and_layout_reads_alike() {
    let expected = built(Build::default());
    for number in [257, 284, 285, 286, 295] {
        for mode in [Mode::Plain, Mode::Packed, Mode::Encrypted, Mode::PackedAndEncrypted] {
            for (text, is_plus) in [(Text::Wide, false), (Text::Wide, true), (Text::Narrow(WINDOWS_1252), false)] {
                let build = Build { number, mode, text, is_plus, ..Build::default() };
                assert_eq!(built(build), expected, "{build:?}");
            }
        }
    }
}

#[test]
fn every_wrapper_reads_as_what_it_holds() {
    let expected = built(Build::default());
    let (windows, mobile) = (compiled(SOURCE, Build::default()), compiled(SOURCE, plain(Platform::Android)));
    let drops = [
        one_file("game.exe", executable(&pack(&windows))),
        one_file("game.exe", executable(&windows)),
        one_file("game.dat", pack(&windows)),
        FileSet::from_memory([("Game.exe", executable(b"")), ("GAME.DAT", pack(&windows))]),
        one_file("game.apk", android(&mobile, true)),
        one_file("game.apk", android(&mobile, false)),
        FileSet::from_memory(html5("resources/game", &compiled(SOURCE, plain(Platform::Html5)), 500)),
        FileSet::from_memory(html5(
            "game",
            &compiled(SOURCE, Build { number: 296, ..plain(Platform::Html5) }),
            1 << 20,
        )),
    ];
    for files in drops {
        assert_eq!(events(&open(&files)), expected, "{:?}", files.dropped());
    }
}

#[test]
fn a_project_reads_alike_from_both_editors_and_under_any_name() {
    let expected = events(&open(&one_file("game.mfa", project(SOURCE, Text::Wide))));
    assert_eq!(events(&open(&one_file("game.001", project(SOURCE, Text::Narrow(WINDOWS_1252))))), expected);
    assert_eq!(events(&open(&one_file("tmp/git-blob-a1b2c3", project(SOURCE, Text::Wide)))), expected);
}

#[test]
fn eight_bit_text_is_read_in_its_own_code_page() {
    let names = [
        (WINDOWS_1252, "Écran de démarrage", "Où est passé le trésor ?"),
        (WINDOWS_1251, "Главное меню", "Нажмите любую клавишу"),
        (SHIFT_JIS, "タイトル画面", "ボタンを押してください"),
    ];
    for (encoding, frame, message) in names {
        let source = format!("application {frame}\nframe {frame}\n events\n  if always\n   do -1:20 45=\"{message}\"");
        let text = Text::Narrow(encoding);
        for bytes in [project(&source, text), compiled(&source, Build { text, ..Build::default() })] {
            let subject = open(&one_file("game", bytes));
            assert_eq!(rows(&subject, Query::new("sheets"), &["name"]), [frame]);
            assert_eq!(actions(&subject), [format!("Send \"{message}\" to clipboard")]);
        }
    }
}

#[test]
fn a_wrong_key_is_reported() {
    let mut bytes = compiled(SOURCE, Build::default());
    // Another id makes the chunk of the application's name unknown.
    bytes[16] = 0x99;
    let problems = problems(&open(&one_file("game.ccn", bytes)));
    assert!(
        problems.iter().all(|problem| problem.starts_with("fusion-wrong-key")) && problems.len() > 4,
        "{problems:?}"
    );
}

#[test]
fn windows_build_296_is_listed_and_marked_unverified() {
    let subject = open(&one_file("game.ccn", compiled(SOURCE, Build { number: 296, ..Build::default() })));
    assert_eq!(actions(&subject), actions(&open(&one_file("game.ccn", compiled(SOURCE, Build::default())))));
    assert!(problems(&subject)[0].starts_with("fusion-unverified-build"));
    let answer = ask(&subject, Query::new("actions"));
    let table = answer.table().unwrap();
    assert_eq!(table.cell(&table.rows[0], "text").unwrap().origin, Origin::Unsure);
}

#[test]
fn windows_build_296_has_bare_operands() {
    let source = "frame A\n events\n  if always\n   do -1:31 99=bytes 0 0 0 0";
    let mut bytes = compiled(source, Build { number: 296, ..plain(Platform::Windows) });
    let count = position(&bytes, &[1, 8, 0, 99, 0]);
    bytes[count..count + 9].copy_from_slice(&[0, 2, 0, 0, 0, 50, 0, 0, 0]);
    assert_eq!(actions(&open(&one_file("game.ccn", bytes))), ["Add 50 to Global Value C"]);
}

#[test]
fn a_build_that_cut_its_group_titles_says_so() {
    let bytes = compiled("frame A\n events\n  if -1:-10 38=bytes 1 0 5 0 84 0", plain(Platform::Windows));
    let subject = open(&one_file("game.ccn", bytes));
    assert_eq!(events(&subject), "  1 Group \"#5\" (inactive at start)\n");
    assert_eq!(ask(&subject, Query::new("events")).notes[0].code, "group-titles-lost");
}

#[test]
fn multimedia_fusion_1_5_is_named_and_declined() {
    let mut old = compiled(SOURCE, Build { text: Text::Narrow(WINDOWS_1252), ..Build::default() });
    old[4] = 1;
    let drops = [
        one_file("old.ccn", old),
        one_file("old.exe", executable(b"\x2C\x22\0\0\0\0\0\0")),
        one_file("old.cca", b"anything"),
    ];
    drops.iter().for_each(|files| assert!(refusal(files).contains("Multimedia Fusion 1.5")));
}

#[test]
fn files_that_need_another_ask_for_it() {
    let mut parts = html5("game", &compiled(SOURCE, plain(Platform::Html5)), 1500);
    assert!(refusal(&FileSet::from_memory([parts[0].clone()])).contains("one piece of an HTML5 export"));
    assert!(refusal(&one_file("game.exe", executable(b""))).contains("holds no Fusion application"));
    parts.truncate(2);
    let subject = open(&FileSet::from_memory(parts));
    assert!(problems(&subject)[0].contains("game.cc2 is missing"));
    assert!(events(&subject).contains("Frame Title"));
}

/// A game whose image bank is all zeros and is not held anywhere.
struct Hollow {
    head: Vec<u8>,
    tail: Vec<u8>,
    size: u64,
    bytes_read: Arc<AtomicU64>,
}

impl Source for Hollow {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.bytes_read.fetch_add(buffer.len() as u64, Ordering::Relaxed);
        for (position, byte) in (offset..).zip(buffer) {
            let in_tail = position.checked_sub(self.size - self.tail.len() as u64);
            *byte = *in_tail.map_or(self.head.get(position as usize), |at| self.tail.get(at as usize)).unwrap_or(&0);
        }
        Ok(())
    }
}

#[test]
fn the_images_of_a_3_gb_game_are_never_read() {
    let absent_image_bytes = 3 << 30;
    let mut head = executable(&pack(&compiled(SOURCE, Build { absent_image_bytes, ..Build::default() })));
    let size = head.len() as u64 + u64::from(absent_image_bytes);
    let (tail, bytes_read) = (head.split_off(head.len() - 8), Arc::new(AtomicU64::new(0)));
    let subject =
        open(&FileSet::new([File::new("big.exe", Hollow { head, tail, size, bytes_read: bytes_read.clone() })]));
    assert_eq!((problems(&subject), events(&subject)), (Vec::new(), built(Build::default())));
    assert!(bytes_read.load(Ordering::Relaxed) < 200_000);
}

#[test]
fn bare_records_are_read_from_bytes_and_from_hex_in_any_form() {
    let lines = ["start-loop \"spawn\"; 3", "next-frame"];
    for text in [Text::Wide, Text::Narrow(WINDOWS_1252)] {
        let bytes = bare_actions(&lines, text);
        let hex = |form: fn(&u8) -> String, gap| bytes.iter().map(form).collect::<Vec<_>>().join(gap);
        let forms = [
            bytes.clone(),
            hex(|byte| format!("{byte:02X}"), " ").into_bytes(),
            hex(|byte| format!("{byte:02x}"), "").into_bytes(),
            hex(|byte| format!("0x{byte:X}"), ",\r\n").into_bytes(),
            hex(|byte| format!("\\x{byte:02x}"), "").into_bytes(),
            format!("\u{feff}{}\n", hex(|byte| format!("{byte:02X}"), "-")).into_bytes(),
            wide(&format!("\u{feff}{}", hex(|byte| format!("{byte:02X}"), " "))),
        ];
        for form in forms {
            assert_eq!(actions(&open(&one_file("pasted.txt", form))), ["Start loop \"spawn\" 3 times", "Next frame"]);
        }
    }
}

#[test]
fn unrelated_files_are_left_alone() {
    let others: [&[u8]; 8] = [
        b"",
        b"MMF2 is an old program",
        b"PAMELA",
        b"MZ",
        b"da39a3ee5e6b4b0d3255bfef95601890afd80709\n",
        b"1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        &[14, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        b"PK\x03\x04 and no more",
    ];
    others.iter().for_each(|bytes| assert!(try_open(&one_file("pasted.txt", *bytes)).is_none(), "{bytes:?}"));
    assert!(try_open(&FileSet::from_memory([("mugen.exe", executable(b"")), ("a.def", Vec::new())])).is_none());
}
