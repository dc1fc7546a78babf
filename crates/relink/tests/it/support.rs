//! Builds characters from inline sources, and reads answers as text.

use std::sync::Arc;

use actionscope_examples::{ExampleFile, relink};
use actionscope_model::{Answer, Engine, FileSet, Others, Query, Result, Shape, Subject, Timeline};
use actionscope_relink::Relink;

pub const ACTION_PATH: &str = "system/player/data/pl1000/pl1000_action.msg";
pub const PARAMETER_PATH: &str = "system/player/parameter/pl1000/pl1000_parameter.msg";

pub struct Opened(pub Arc<dyn Subject>);

/// Each action is `id motions key=value...`, such as `100 3000,3001 x=110`. `w3` is `actionFreeWork03_`.
pub fn action_json(actions: &[&str]) -> String {
    let pair = |word: &str| {
        let (key, value) = word.split_once('=').unwrap();
        let key = match key {
            "x" | "y" => format!("branch{}Atk_", key.to_uppercase()),
            "xj" | "yj" => format!("branch{}Atk_Just_", key[..1].to_uppercase()),
            "xh" | "yh" => format!("branch{}Atk_Hold_", key[..1].to_uppercase()),
            "hit" => "branchAtkHit_".into(),
            "control" => return format!(r#""controlTypeHash_": "{}""#, u32::from_str_radix(value, 16).unwrap()),
            "effects" => return format!(r#""supportEffectList_": {:?}"#, value.split(',').collect::<Vec<_>>()),
            _ => key.strip_prefix('w').map_or(key.into(), |number| format!("actionFreeWork{number:0>2}_")),
        };
        format!(r#""{key}": "{value}""#)
    };
    let record = |action: &&str| {
        let mut words = action.split(' ');
        let mut pairs = vec![format!(r#""id_": "{}""#, words.next().unwrap())];
        let motions = words.next().unwrap().split(',').zip(1..);
        pairs.extend(motions.map(|(motion, slot)| format!(r#""saveMotId{slot:02}_": "{motion}""#)));
        pairs.extend(words.map(pair));
        format!(r#""ActionInfo": {{{}}}"#, pairs.join(", "))
    };
    format!("{{{}}}", actions.iter().map(record).collect::<Vec<_>>().join(",\n"))
}

pub fn action_file(actions: &[&str]) -> Vec<u8> {
    relink::action_file(&action_json(actions)).to_msgpack()
}

pub fn files(actions: &[&str], motions: &str) -> Vec<ExampleFile> {
    let mut files = relink::motion_files("pl1000", &format!("<Motions>{motions}</Motions>"));
    files.push((ACTION_PATH.into(), action_file(actions)));
    files
}

pub fn file(path: &str, contents: impl Into<Vec<u8>>) -> ExampleFile {
    (path.into(), contents.into())
}

pub fn packed(path: &str, json: &str) -> ExampleFile {
    file(path, relink::Node::from_json(json).to_msgpack())
}

pub fn character(actions: &[&str], motions: &str) -> Opened {
    open(files(actions, motions))
}

pub fn open(files: impl IntoIterator<Item = ExampleFile>) -> Opened {
    try_open(files).unwrap()
}

pub fn try_open(files: impl IntoIterator<Item = ExampleFile>) -> Result<Opened> {
    let candidates = Relink.discover(&FileSet::from_memory(files)).candidates;
    assert_eq!(candidates.len(), 1);
    (candidates[0].open)().map(Opened)
}

/// Reads `view name=value flag`.
pub fn query(text: &str) -> Query {
    let mut words = text.split(' ');
    let view = Query::new(words.next().unwrap());
    words
        .map(|word| word.split_once('=').unwrap_or((word, "true")))
        .fold(view, |query, (name, value)| query.with(name, value))
}

impl Opened {
    pub fn try_ask(&self, text: &str) -> Result<Answer> {
        self.0.answer(&query(text), &Others::default())
    }

    pub fn ask(&self, text: &str) -> Answer {
        self.try_ask(text).unwrap()
    }

    /// Each row as the text of these columns, between bars.
    pub fn rows(&self, text: &str, columns: &str) -> Vec<String> {
        let answer = self.ask(text);
        let table = answer.table().unwrap();
        let line = |row| {
            columns.split(' ').map(|column| table.cell(row, column).unwrap().text()).collect::<Vec<_>>().join("|")
        };
        table.rows.iter().map(line).collect()
    }

    pub fn fact(&self, text: &str, name: &str) -> String {
        self.ask(text).fact(name).unwrap().text().into()
    }

    pub fn path(&self, options: &str) -> String {
        self.fact(format!("sim {options}").trim(), "path")
    }

    pub fn verdicts(&self, options: &str) -> Vec<String> {
        let panels = self.ask(format!("sim {options}").trim()).panels;
        let trace =
            panels.into_iter().find_map(|panel| if let Shape::Trace(trace) = panel.shape { Some(trace) } else { None });
        trace.unwrap().decisions.into_iter().map(|decision| decision.title).collect()
    }

    pub fn timeline(&self, text: &str) -> Timeline {
        let mut shapes = self.ask(text).panels.into_iter().map(|panel| panel.shape);
        shapes.find_map(|shape| if let Shape::Timeline(timeline) = shape { Some(timeline) } else { None }).unwrap()
    }

    /// The spans of the lane whose label starts with `label`.
    pub fn lane(&self, text: &str, label: &str) -> Vec<String> {
        let lane = self.timeline(text).lanes.into_iter().find(|lane| lane.label.starts_with(label)).unwrap();
        lane.spans.iter().map(|span| format!("{}..{} {}", span.start, span.end, span.label).trim().to_owned()).collect()
    }

    pub fn notes(&self, text: &str) -> String {
        self.ask(text).notes.iter().map(|note| format!("{note}\n")).collect()
    }

    pub fn findings(&self) -> Vec<String> {
        self.0.check().iter().map(|finding| format!("{}: {}", finding.code, finding.message)).collect()
    }

    /// Asks everything that a front end could, and checks what the page relies on.
    pub fn exercise(&self, inspected_rows: usize) {
        let overview = self.0.overview();
        let selections =
            self.0.items().into_iter().take(3).map(|item| format!(" {}={}", overview.outline.option, item.key));
        for selection in selections.chain([String::new()]) {
            for view in overview
                .views
                .iter()
                .filter(|view| selection.is_empty() || view.option(&overview.outline.option).is_some())
            {
                let text = format!("{}{selection}", view.name);
                let Ok(answer) = self.try_ask(&text) else {
                    assert!(view.name == "sim" && overview.outline.option == "motion", "{text}");
                    continue;
                };
                for panel in &answer.panels {
                    let mut keys = keys_of(&panel.shape);
                    keys.iter().take(inspected_rows).for_each(|key| drop(self.0.inspect(&query(&text), key)));
                    keys.sort();
                    assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{text} repeats a key");
                }
            }
        }
        self.0.check();
    }
}

fn keys_of(shape: &Shape) -> Vec<&str> {
    match shape {
        Shape::Table(table) => {
            assert!(table.rows.iter().all(|row| row.cells.len() == table.columns.len()));
            table.rows.iter().map(|row| row.key.as_str()).collect()
        }
        Shape::Timeline(timeline) => {
            let spans = timeline.lanes.iter().flat_map(|lane| &lane.spans);
            assert!(
                spans.clone().all(|span| 0 <= span.start && span.start <= span.end && span.end <= timeline.end),
                "{timeline:?}"
            );
            spans.map(|span| span.key.as_str()).collect()
        }
        _ => Vec::new(),
    }
}
