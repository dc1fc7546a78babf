mod sample;

use actionscope_model::{Library, Query, Result};
use actionscope_session::{Bundle, BundlePlan, MAX_BUNDLE_BYTES, make_bundle};
use serde_json::{Value, json};

use sample::Sample;

/// Users have such files on their wikis. Never change this one.
const VERSION_1: &str = include_str!("../../version-1.json");
const VIEWS: [&str; 4] = ["moves", "sim", "flow", "events"];

fn read(text: &str) -> Result<Bundle> {
    Bundle::read(text, |text| serde_json::from_str::<Value>(text).map_err(|error| error.to_string()), |json| json)
}

fn plan(views: &[&str], items: &[&str]) -> BundlePlan {
    let owned = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
    BundlePlan { views: owned(views), items: owned(items), ..BundlePlan::default() }
}

fn made(folder: &'static str, plan: &BundlePlan) -> String {
    String::from_utf8(make_bundle(&Sample(folder), "Hero", plan).unwrap()).unwrap()
}

fn assert_holds_the_sample(text: &str) {
    let (bundle, expected) = (read(text).unwrap(), Sample(""));
    assert_eq!(bundle.catalog(), expected.catalog());
    assert_eq!(bundle.overview(""), expected.overview(""));
    for query in VIEWS.into_iter().flat_map(|view| [200, 210].map(|state| Query::new(view).with("state", state))) {
        assert_eq!(bundle.answer("", &query), expected.answer("", &query));
    }
}

fn refusal(text: &str) -> String {
    read(text).unwrap_err().message.clone()
}

fn with_panels(shapes: Vec<Value>) -> String {
    let panels: Vec<Value> = shapes.into_iter().map(|shape| json!({"title": "", "shape": shape})).collect();
    let answers = json!([{"view": "a", "answer": {"panels": panels}}]);
    json!({"format": "actionscope-bundle", "version": 1, "subject": {}, "overview": {}, "answers": answers}).to_string()
}

#[test]
fn version_1_opens_whole() {
    assert!(Bundle::is_in(VERSION_1));
    assert_holds_the_sample(VERSION_1);
}

#[test]
fn a_bundle_holds_everything_but_its_authors_folders() {
    for folder in ["/home/kim/chars/hero", "C:/Users/kim/hero.zip/hero", "../kim/chars", "kim", "x"] {
        assert_holds_the_sample(&made(folder, &plan(&VIEWS, &["all"])));
    }
}

#[test]
fn links_lead_only_to_what_it_holds() {
    let has_links = |views: &[&str], items: &[&str]| made("", &plan(views, items)).contains(r#""link""#);
    assert!(has_links(&["moves", "sim"], &["210"]));
    assert!(!has_links(&["moves", "sim"], &["200"]));
    assert!(!has_links(&["moves"], &[]));
}

#[test]
fn a_group_selects_its_items() {
    assert_holds_the_sample(&made("", &plan(&VIEWS, &["normals"])));
}

#[test]
fn the_outlines_option_selects_too() {
    let plan =
        BundlePlan { options: [("state".into(), "210, 999".into())].into_iter().collect(), ..plan(&["sim"], &[]) };
    let bundle = read(&made("", &plan)).unwrap();
    let labels: Vec<String> = bundle.overview("").unwrap().outline.items.into_iter().map(|item| item.label).collect();
    assert_eq!(labels, ["210 Kick", "999"]);
    assert_eq!(bundle.answer("", &Query::new("sim").with("state", 999)).unwrap().headline, "State 999 hits");
    let missing = bundle.answer("", &Query::new("sim").with("state", 200)).unwrap_err();
    assert_eq!(missing.message, "this bundle holds no `sim` view of state 200");
}

#[test]
fn an_option_or_a_selection_that_no_view_takes_is_refused() {
    assert!(make_bundle(&Sample(""), "Hero", &plan(&["moves"], &["200"])).unwrap_err().is_usage());
    let plan = BundlePlan { options: [("gaurd".into(), "true".into())].into_iter().collect(), ..plan(&["sim"], &[]) };
    assert!(make_bundle(&Sample(""), "Hero", &plan).unwrap_err().is_usage());
}

#[test]
fn a_later_version_and_a_cut_file_say_so() {
    let later = r#"{"format": "actionscope-bundle", "version": 2, "answers": "anything"}"#;
    assert_eq!(refusal(later), "this bundle has version 2, and this release reads version 1");
    assert!(Bundle::is_in(&VERSION_1[..200]));
    assert!(refusal(&VERSION_1[..200]).starts_with("this bundle is damaged"));
}

#[test]
fn what_would_hold_up_a_page_is_refused() {
    let many = |value: Value, count: usize| Value::Array(vec![value; count]);
    let long = "x".repeat(100_000);
    let huge_png = "iVBORw0KGgoAAAANSUhEUgAAdTAAAHUwCAYAAAA=";
    let heavy = [
        json!({"table": {"columns": many(json!({}), 1000)}}),
        json!({"listing": {"lines": [{"segments": many(json!({}), 60_000)}]}}),
        json!({"timeline": {"end": 7000, "lanes": many(json!({"meter": true}), 100)}}),
        json!({"timeline": {"unit": long, "markers": many(json!({}), 1000)}}),
        json!({"graph": {"nodes": [{"label": long}], "edges": many(json!({}), 1000)}}),
        json!({"stage": {"scenes": [{"actors": many(json!({}), 1000)}]}}),
        json!({"trace": {"decisions": [{"checks": many(json!({}), 20_000)}]}}),
    ];
    let mut texts: Vec<String> = heavy.into_iter().map(|shape| with_panels(vec![shape])).collect();
    texts.push(with_panels(vec![json!({"table": {}}); 17]));
    texts.push(format!(r#"{{"a": "\"]]]]", "b": {}"#, "[".repeat(32)));
    texts.push(format!("[{}0]", "0,".repeat(1_000_000)));
    texts.push(" ".repeat(MAX_BUNDLE_BYTES + 1));
    for text in texts {
        assert!(refusal(&text).contains("past the limit"), "{}", &text[..50]);
    }
    assert!(refusal(&with_panels(vec![json!({"stage": {"images": [{"png": huge_png}]}})])).contains("at most"));
}
