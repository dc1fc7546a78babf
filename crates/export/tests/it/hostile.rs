//! Names from users' files stay text. Where a parser for the format is at hand, it is the judge.

use actionscope_export::{Format, printable};
use actionscope_model::Answer;
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::{bytes, samples, written};

const PIECES: &[&str] = &[
    "<script>",
    "</pre>",
    "<b>",
    "&amp;",
    "{{",
    "}}",
    "[[",
    "]]",
    "[a](b)",
    "|",
    "||",
    "!!",
    "''",
    "~~~~",
    "__TOC__",
    "*",
    "_",
    "`",
    "```",
    "#",
    "=",
    "==",
    "+",
    "-",
    "----",
    "@",
    ";",
    ":",
    ",",
    "\"",
    "\\",
    "$",
    "1.",
    "1",
    " ",
    "a",
    "\n",
    "\r",
    "\t",
    "\0",
    "\u{1b}[2J",
    "\u{9b}",
    "\u{202e}",
    "\u{ffff}",
    "https://a.example",
    "ISBN ",
    "-{",
    "＝",
    "波",
    "]]>",
    "-->",
    "direction TB",
];

fn name() -> impl Strategy<Value = String> {
    prop_oneof![4 => vec(select(PIECES), 1..6).prop_map(|pieces| pieces.concat()), 1 => "(?s).{1,12}"]
        .prop_filter("a blank name is left out", |name| !name.trim().is_empty())
}

fn everything(name: &str) -> Answer {
    let mut answer =
        samples::simulation(name).with_panel(name, samples::graph(name)).with_panel(name, samples::listing(name));
    answer.panels.extend(samples::moves(name).panels);
    answer
}

/// The elements that a reader would see, without their text.
fn markdown_structure(markdown: &str) -> Vec<String> {
    let is_text = |event: &Event| matches!(event, Event::Text(_)) || *event == Event::InlineHtml("<!---->".into());
    Parser::new_ext(markdown, Options::all())
        .filter(|event| !is_text(event))
        .map(|event| format!("{event:?}"))
        .collect()
}

/// How often each piece of wiki markup occurs outside `pre`.
fn wiki_structure(wikitext: &str) -> Vec<usize> {
    let outside = match (wikitext.split_once("<pre>"), wikitext.split_once("</pre>")) {
        (Some((before, _)), Some((_, after))) => format!("\n{before}{after}"),
        _ => format!("\n{wikitext}"),
    };
    let markup = [
        "<", "{", "}", "[", "|", "!!", "''", "~~", "__", "://", "ISBN ", "\n", "\n*", "\n#", "\n:", "\n;", "\n=",
        "\n--", "\n ",
    ];
    markup.map(|piece| outside.matches(piece).count()).into()
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_control_character_is_written(name in name()) {
        for format in [Format::Text, Format::Csv, Format::Markdown, Format::Wiki, Format::Template, Format::Mermaid, Format::Svg] {
            let [plain, hostile] = ["Jab", &name].map(|name| written(&everything(name), format, &[]).replace(char::is_alphanumeric, ""));
            let controls = |text: &str| text.matches(|found: char| found.is_control() && found != '\n' || found == '\u{202e}').count();
            prop_assert_eq!(controls(&hostile), controls(&plain));
        }
    }

    #[test]
    fn json_gives_the_name_back(name in name()) {
        let rows: serde_json::Value = serde_json::from_slice(&bytes(&samples::moves(&name), Format::Json, &[]).unwrap()).unwrap();
        prop_assert_eq!(rows[0]["name"].as_str(), Some(name.as_str()));
    }

    #[test]
    fn csv_has_no_formula_whichever_the_separator(name in name()) {
        let file = bytes(&samples::moves(&name), Format::Csv, &[]).unwrap();
        let first = csv::Reader::from_reader(&file[..]).records().next().unwrap().unwrap();
        prop_assert_eq!(first[1].replace('\'', ""), printable(&name).replace('\'', ""));
        for separator in *b",;" {
            for record in csv::ReaderBuilder::new().delimiter(separator).flexible(true).from_reader(&file[..]).records() {
                for field in record.unwrap().iter().map(str::trim).filter(|field| field.starts_with(['=', '+', '-', '@'])) {
                    prop_assert!(field.len() == 1 || field.parse::<f64>().is_ok(), "{field}");
                }
            }
        }
    }

    #[test]
    fn markdown_keeps_its_structure_and_the_name(name in name()) {
        let [plain, hostile] = ["Jab", &name].map(|name| written(&everything(name), Format::Markdown, &[]));
        prop_assert_eq!(markdown_structure(&hostile), markdown_structure(&plain));
        let headline = Parser::new(&hostile).skip(1).take_while(|event| *event != Event::End(Tag::Paragraph.to_end()));
        let shown: String = headline.filter_map(|event| if let Event::Text(text) = event { Some(text.to_string()) } else { None }).collect();
        prop_assert_eq!(shown, printable(name.trim()));
    }

    #[test]
    fn wikitext_keeps_its_structure(name in name()) {
        for format in [Format::Wiki, Format::Template] {
            let [plain, hostile] = ["Jab", &name].map(|name| written(&everything(name), format, &[]));
            prop_assert_eq!(wiki_structure(&hostile), wiki_structure(&plain));
        }
    }

    #[test]
    fn mermaid_keeps_its_structure(name in name()) {
        let [plain, hostile] = ["Jab", &name].map(|name| written(&everything(name), Format::Mermaid, &[]));
        prop_assert_eq!(hostile.split('"').step_by(2).collect::<Vec<_>>(), plain.split('"').step_by(2).collect::<Vec<_>>());
        prop_assert!(!hostile.contains(['<', '&', '`', '%', '$', '\\']) && !hostile.contains("direction "));
    }

    #[test]
    fn svg_holds_the_name_as_text(name in name()) {
        let svg = written(&everything(&name), Format::Svg, &[]);
        let document = roxmltree::Document::parse(&svg).unwrap();
        prop_assert!(document.descendants().all(|node| ["", "svg", "g", "title", "path", "text", "image"].contains(&node.tag_name().name())));
        prop_assert!(document.descendants().any(|node| node.text() == Some(&printable(&name))));
    }
}
