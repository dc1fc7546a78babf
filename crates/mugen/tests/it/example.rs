//! The example fighter, read whole.

use std::sync::Arc;

use actionscope_model::{File, FileSet, Others, Query, Source, Subject};

use crate::support::{open, rows};

fn maple(change: impl Fn(&str) -> Vec<u8>) -> Arc<dyn Subject> {
    let files = actionscope_examples::mugen::files().into_iter().map(|(path, bytes)| match str::from_utf8(&bytes) {
        Ok(text) => (path, change(text)),
        Err(_) => (path, bytes),
    });
    open(&FileSet::from_memory(files))
}

fn answer(subject: &Arc<dyn Subject>, view: &str) -> actionscope_model::Answer {
    subject.answer(&Query::new(view), &Others::default()).unwrap()
}

#[test]
fn she_is_clean_and_her_moves_come_first() {
    let maple = maple(|text| text.into());
    let overview = maple.overview();
    assert_eq!((overview.problems, maple.check()), (Vec::new(), Vec::new()));
    let first = &maple.items()[0];
    assert_eq!([&first.label, &first.badge, &first.group], ["200 Jab", "5X", "Normal attacks"]);
    assert_eq!(rows(&maple, &Query::new("hitdefs"), "state attr guard damage")[3], "400 | C, NA | Low | 20");
}

#[test]
fn every_comparison_names_columns_that_exist() {
    let maple = maple(|text| text.into());
    for comparison in maple.comparisons() {
        let names = [comparison.identity, comparison.label, comparison.columns].concat();
        assert!(!rows(&maple, &comparison.query, &names.join(" ")).is_empty(), "{}", comparison.title);
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = maple(|text| text.into());
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{}", text.replace('\n', " \t\n\t")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for saved in forms.map(maple) {
        assert_eq!((saved.overview(), saved.items()), (clean.overview(), clean.items()));
        for view in ["hitdefs", "states", "anims", "commands"] {
            assert_eq!(answer(&saved, view), answer(&clean, view), "{view}");
        }
    }
}

#[test]
fn frame_data_and_hitdefs_leave_the_sprite_file_unread() {
    struct Untouchable;

    impl Source for Untouchable {
        fn size(&self) -> u64 {
            1 << 30
        }

        fn read_at(&self, _: u64, _: &mut [u8]) -> std::io::Result<()> {
            panic!("the sprite file was read")
        }
    }

    let files = actionscope_examples::mugen::files().into_iter().map(|(path, bytes)| File::new(&path, bytes));
    let maple = open(&FileSet::new(files.chain([File::new("maple/maple.sff", Untouchable)])));
    assert!(maple.overview().problems.is_empty());
    for view in ["moves", "hitdefs"] {
        assert!(!answer(&maple, view).table().unwrap().rows.is_empty());
    }
}
