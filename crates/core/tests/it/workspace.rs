use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use actionscope_core::Workspace;
use actionscope_model::*;

use crate::toy::{Counted, ids, listing, open, open_set, rows};

const HERO: (&str, &str) = ("hero/hero.toy", "Hero\njab,4,-3\n");
const RIVAL: (&str, &str) = ("rival.toy", "Rival\nkick,6,2\n");

fn usage_error(workspace: &Workspace, query: &Query) -> String {
    let error = workspace.answer("hero", query).unwrap_err();
    assert!(error.is_usage(), "{error}");
    error.to_string()
}

#[test]
fn a_subject_is_read_once_and_only_when_asked_for() {
    let reads = Arc::new(AtomicUsize::new(0));
    let file = |number| File::new(&format!("{number}.toy"), Counted(HERO.1.into(), reads.clone()));
    let workspace = open_set(FileSet::new((0..500).map(file)));
    assert_eq!((ids(&workspace).len(), reads.load(Ordering::Relaxed)), (500, 0));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| workspace.answer("7.toy", &Query::new("moves")).unwrap());
        }
    });
    assert_eq!(reads.load(Ordering::Relaxed), 1);
}

#[test]
fn ids_do_not_depend_on_the_order_of_the_files() {
    let files = [("v 1/a.toy", "Hero\n"), ("v-1/a.toy", "Hero\n"), RIVAL];
    assert_eq!(ids(&open(&files)), ["hero-v-1", "hero-v-1-2", "rival"]);
    assert_eq!(ids(&open(&[files[2], files[1], files[0]])), ["rival", "hero-v-1-2", "hero-v-1"]);
}

#[test]
fn a_wrong_request_lists_what_is_valid() {
    let workspace = open(&[HERO, RIVAL]);
    let sim = |name, value| usage_error(&workspace, &Query::new("sim").with(name, value));
    assert_eq!(
        usage_error(&workspace, &Query::new("mvoes")),
        "there is no view `mvoes`; the views are: moves, sim, check, source, diff"
    );
    assert_eq!(sim("gpa", "1"), "the view `sim` has no option `gpa`; its options are: move, gap, stance, vs");
    assert_eq!(sim("gap", "NaN"), "`gap` cannot be `NaN`; it takes a number");
    assert_eq!(sim("stance", "lying"), "`stance` cannot be `lying`; it takes one of: stand, air");
    assert_eq!(sim("vs", "boss"), "no subject is named `boss`; there are: hero, rival");
}

#[test]
fn options_reach_the_engine_resolved() {
    let workspace = open(&[HERO, RIVAL]);
    let headline =
        |vs| workspace.answer("HERO", &Query::new("sim").with("vs", vs).with("stance", "UPRIGHT")).unwrap().headline;
    assert_eq!(headline("RIVAL"), "rival.toy stand");
    assert_eq!(headline("Dummy"), "nobody stand");
    assert_eq!(headline(" "), "nobody stand");
}

#[test]
fn a_further_drop_may_hold_the_same_paths() {
    let mut workspace = open(&[HERO]);
    let added = workspace.add(FileSet::from_memory([(HERO.0, "Hero\njab,5,-3\n")]));
    assert_eq!(rows(&workspace.answer("hero", &Query::new("moves")).unwrap()), ["jab|4|-3|1"]);
    assert_eq!(rows(&workspace.answer(&added.subjects[0].id, &Query::new("moves")).unwrap()), ["jab|5|-3|1"]);
}

#[test]
fn an_unknown_file_is_named_with_what_is_accepted() {
    let workspace = open(&[("holiday/photo.jpg", "...")]);
    let error = workspace.overview("").unwrap_err();
    assert_eq!(error.message, "found nothing to open in photo.jpg");
    assert!(error.fix.as_ref().unwrap().contains("Toy: a .toy file"));
    assert_eq!(workspace.catalog().problems, [error.into()]);
}

#[test]
fn no_files_give_the_reference_subjects() {
    let workspace = open(&[]);
    assert_eq!(ids(&workspace), ["toy-reference"]);
    assert!(workspace.overview("toy").unwrap().view("check").is_none());
}

#[test]
fn a_problem_leads_to_its_line() {
    let workspace = open(&[("a/a.toy", "Hero\r\nodd\rjab,0,1\n")]);
    let check = workspace.answer("hero", &Query::new("check")).unwrap();
    assert_eq!(check.headline, "1 error, 1 warning");
    assert_eq!(
        rows(&check),
        ["error|instant|a.toy:3|no startup|Give it some.", "warning|short|a.toy:2|too few fields|"]
    );

    let row = &check.table().unwrap().rows[0];
    let link = row.link.as_ref().unwrap();
    let source = workspace.answer("hero", &link.query).unwrap();
    let line = listing(&source).iter().find(|line| Some(&line.key) == link.focus.as_ref()).unwrap();
    assert_eq!(line.text(), "jab,0,1");

    let detail = workspace.inspect("hero", &Query::new("check"), &row.key).unwrap();
    let lines = ["Hero", "odd", "jab,0,1"].map(String::from).into();
    assert_eq!(detail.excerpt, Some(Excerpt::Text { first_line: 1, lines }));
}

#[test]
fn excerpts_stay_small_and_inside_the_file() {
    let long: String = (1..=100).map(|number| format!("{number}\n")).collect();
    let workspace = open(&[HERO, ("long.txt", &long)]);
    let (file, size) = ("long.txt".into(), long.len() as u64);
    let lines = (38..=62).map(|number| number.to_string()).collect();
    assert_eq!(workspace.excerpt("hero", &Location::line(&file, 50)), Some(Excerpt::Text { first_line: 38, lines }));
    assert_eq!(workspace.excerpt("hero", &Location::line(&file, u32::MAX)), None);

    let length = |range| match workspace.excerpt("hero", &Location::bytes(&file, range)) {
        Some(Excerpt::Bytes { bytes, .. }) => bytes.len(),
        _ => 0,
    };
    assert_eq!([2..6, 0..u64::MAX, size - 3..size + 9, size + 1..size + 2].map(length), [4, 256, 3, 0]);
}
