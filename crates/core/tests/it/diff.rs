use actionscope_model::{Answer, Library, Query};

use crate::toy::{listing, open, rows};

fn compare(old: &str, new: &str, query: Query) -> Answer {
    open(&[("old.toy", old), ("new.toy", new)]).answer("new.toy", &query).unwrap()
}

fn notes(old: &str, new: &str) -> Vec<String> {
    let answer = compare(old, new, Query::new("diff").with("old", "old.toy"));
    let lines = listing(&answer).iter().map(|line| "  ".repeat(line.depth.into()) + &line.text());
    std::iter::once(answer.headline.clone()).chain(lines).collect()
}

#[test]
fn moves_read_as_patch_notes() {
    assert_eq!(
        notes("Hero\n5LP,4,-3\nsweep,9,-12\nthrow,3,x\nkick,6,2", "Hero\n5LP,5,-1\nthrow,3,0\nkick,6,2\nsuper,1,-30"),
        [
            "4 changes from old.toy to new.toy: 2 edited, 1 added, 1 removed",
            "Moves",
            "  5LP: startup 4 to 5, on guard -3 to -1",
            "  sweep: removed",
            "  throw: on guard none to 0",
            "  super: added",
        ]
    );
}

#[test]
fn order_and_line_ends_change_no_move() {
    assert_eq!(
        notes("Hero\na,1,2\nb,3,4\na,5,6", "Hero\r\na,5,6\r\nb,3,4\r\na,1,2\r\n"),
        ["No changes from old.toy to new.toy"]
    );
}

#[test]
fn events_are_added_removed_moved_and_edited() {
    assert_eq!(
        notes(
            "Script\nplay music\nstart\nwait\nset speed of ball to 5\nloop\nend\nquit game",
            "Script\nstart\nwait\nshow banner\nset speed of ball to 7\nloop\nend\nplay music"
        ),
        [
            "4 changes from old.toy to new.toy: 1 edited, 1 added, 1 removed, 1 moved",
            "Script",
            "  Event 3: added",
            "    show banner",
            "  Event 4: edited",
            "    was: set speed of ball to 5",
            "    now: set speed of ball to 7",
            "  Event 7: moved from Event 1",
            "  Event 7: removed",
            "    quit game",
        ]
    );
}

#[test]
fn a_renamed_sheet_is_known_by_its_events() {
    assert_eq!(
        notes("Script\nplay music\nstart the game", "Script 2\nplay music\nstart the game\nwait")[1..],
        ["Script 2 (was Script)", "  Event 3: added", "    wait"]
    );
}

#[test]
fn the_table_has_a_row_for_each_value_and_the_only_other_subject_is_the_default() {
    let answer = compare("Hero\n5LP,4,-3", "Hero\n5LP,5,-1", Query::new("diff").with("table", true));
    assert_eq!(rows(&answer), ["Moves|5LP|edited|Startup|4|5", "Moves|5LP|edited|On guard|-3|-1"]);
}

#[test]
fn one_version_alone_asks_for_the_other() {
    let answer = open(&[("a.toy", "Hero\n")]).answer("hero", &Query::new("diff")).unwrap();
    assert!(answer.headline.starts_with("Open both versions"));
}
