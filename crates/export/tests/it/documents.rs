use actionscope_export::{Format, formats_for};
use actionscope_model::Answer;
use serde_json::{Value, json};

use crate::{bytes, samples, settings, written};

#[test]
fn json_of_a_table_is_its_rows_with_unsure_cells_named() {
    let rows: Value = serde_json::from_str(&written(&samples::moves("Jab"), Format::Json, &[])).unwrap();
    assert_eq!(
        rows[0],
        json!({"state": 200, "name": "Jab", "startup": 4, "active": [[4, 5], [10, 13]], "recovery": 5, "on_guard": 4})
    );
    assert_eq!(rows[1]["unsure"], json!({"startup": "It uses Random."}));
}

#[test]
fn json_of_a_simulation_is_an_object() {
    let object: Value = serde_json::from_str(&written(&samples::simulation("Jab"), Format::Json, &[])).unwrap();
    assert_eq!(object["summary"], json!({"hits": 0, "seed": 7}));
    assert_eq!(object["panels"][2]["trace"]["decisions"][0]["title"], "Missed");
}

#[test]
fn text_aligns_wide_characters_and_explains_its_marks() {
    let expected = "\
Name  Startup  Active  Recovery  On guard
----  -------  ------  --------  --------
Jab         4  2(4)4          5        +4
波動       9?                0*        -3
* Not in the file: the engine's default.
? Unsure: it depends on chance or on something not modelled.
? It uses Random.
";
    assert_eq!(written(&samples::moves("Jab"), Format::Text, &[]), expected);
}

#[test]
fn text_shows_timelines_and_traces() {
    let text = written(&samples::simulation("Jab"), Format::Text, &[]);
    assert!(text.contains("tick  1\nJab   ssAA..\n      i.....\n"), "{text}");
    assert!(text.contains("ticks 3-4: Missed\n  7  FAIL  Boxes overlap  Jab\n"), "{text}");
}

#[test]
fn stable_text_changes_one_line_for_one_change() {
    let [old, new] =
        ["Jab", "A far longer name"].map(|name| written(&samples::moves(name), Format::Text, &["stable=true"]));
    assert_eq!(old.lines().zip(new.lines()).filter(|(old, new)| old != new).count(), 1);
    assert_eq!(written(&Answer::of(samples::listing("Start")), Format::Text, &["stable=true"]), "Start\n  Start\n");
}

#[test]
fn csv_keeps_signed_numbers_and_disarms_formulas() {
    let expected = "\u{feff}state,name,startup,active,recovery,on_guard,unsure\r\n\
                    200,\"'=A1&\"\"x\"\"\",4,2(4)4,5,+4,\r\n1000,波動,9,,0,-3,startup\r\n";
    assert_eq!(written(&samples::moves("=A1&\"x\""), Format::Csv, &[]), expected);
}

#[test]
fn csv_takes_the_panel_asked_for() {
    let answer = samples::simulation("Jab");
    assert!(written(&answer, Format::Csv, &[]).starts_with("lane,"));
    for panel in ["panel=why", "panel=3", "panel=trace"] {
        assert!(written(&answer, Format::Csv, &[panel]).starts_with("first,last,check,"));
    }
    assert!(
        bytes(&answer, Format::Png, &["panel=trace"]).unwrap_err().message.ends_with("use 1 (stage), 2 (timeline)")
    );
}

#[test]
fn markdown_is_a_pipe_table() {
    let expected = "| Name | Startup | Active | Recovery | On guard |\n| --- | --: | --- | --: | --: |\n| a&#124;b | 4 | 2(4)4 | 5 | +4 |\n";
    assert!(written(&samples::moves("a|b"), Format::Markdown, &[]).starts_with(expected));
}

#[test]
fn mermaid_is_a_flowchart() {
    let expected = "flowchart LR\n  n0[\"a#34;b\"]\n  n1[\"Finisher\"]\n  n0 -->|\"a#34;b\"| n1\n  n1 -.-> n0\n";
    assert_eq!(written(&Answer::of(samples::graph("a\"b")), Format::Mermaid, &[]), expected);
}

#[test]
fn exactly_the_offered_formats_work() {
    for answer in
        [Answer::default(), samples::moves("Jab"), samples::simulation("Jab"), Answer::of(samples::graph("Jab"))]
    {
        for &format in Format::ALL {
            assert_eq!(Format::from_name(format.name()), Some(format));
            let result = bytes(&answer, format, &[]).map_err(|error| error.is_usage());
            assert_eq!(result.err(), (!formats_for(&answer).contains(&format)).then_some(true), "{format:?}");
        }
    }
}

#[test]
fn a_wrong_setting_is_a_usage_error() {
    for option in ["theme=blue", "scale=0", "width=NaN", "hide=all", "template=a|b", "fields=name=}}", "preset=none"] {
        assert!(settings(&[option]).unwrap_err().is_usage(), "{option}");
    }
}
