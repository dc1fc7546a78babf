//! Each target drops an example on a workspace, with one file replaced by the fuzzer's input, and asks what the page
//! would. Any answer and any error will do; a panic, a hang or a large allocation is a finding.

mod targets;

use std::{fs, path::Path};

use actionscope_core::Workspace;
use actionscope_model::{Answer, File, FileSet, Library, Overview, Query, Shape, View};

use crate::targets::Target;

/// How many outline items, and rows of each panel, are looked into.
const SAMPLED: usize = 2;
/// These run a simulator, which only the simulators' own targets have time for.
const SIMULATED_VIEWS: [&str; 7] = ["sim", "moves", "combos", "cancels", "matchup", "what-if", "diff"];

#[macro_export]
macro_rules! target {
    () => {
        static FUZZER: std::sync::LazyLock<$crate::Fuzzer> =
            std::sync::LazyLock::new(|| $crate::Fuzzer::new(env!("CARGO_BIN_NAME")));

        libfuzzer_sys::fuzz_target!(init: FUZZER.write_seeds(env!("CARGO_BIN_NAME")), |data: &[u8]| FUZZER.run(data));
    };
}

pub struct Fuzzer {
    target: Target,
    /// The files that stay as they are.
    others: Vec<File>,
}

impl Fuzzer {
    pub fn new(name: &str) -> Self {
        let target = targets::named(name);
        let others = target.others.iter().map(|(path, bytes)| File::new(path, bytes.clone())).collect();
        Self { target, others }
    }

    /// Puts the seeds where `cargo fuzz run` is about to look for them.
    pub fn write_seeds(&self, name: &str) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
        fs::create_dir_all(&folder).expect("the corpus folder can be made");
        for (number, seed) in self.target.seeds.iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed).expect("a seed can be written");
        }
    }

    pub fn run(&self, data: &[u8]) {
        let (scenario, contents) = if self.target.simulates { split_scenario(data) } else { (None, data) };
        let file = File::new(&self.target.path, (self.target.wrap)(contents));
        let workspace = Workspace::open(FileSet::new(self.others.iter().cloned().chain([file])));
        for subject in workspace.catalog().subjects.iter().take(SAMPLED) {
            let Ok(overview) = workspace.overview(&subject.id) else { continue };
            // One view for each input is ten times as fast as all. Most mutations keep the length, and so the view.
            let queries = scenario.clone().map_or_else(|| reading_queries(&overview), |query| vec![query]);
            let Some(query) = queries.get(data.len() % queries.len().max(1)) else { continue };
            let Ok(answer) = workspace.answer(&subject.id, query) else { continue };
            for key in keys(&answer) {
                workspace.inspect(&subject.id, query, key);
            }
        }
    }
}

/// The first line is a view and its options, as in `sim state=200 guard=true`.
fn split_scenario(data: &[u8]) -> (Option<Query>, &[u8]) {
    let (line, rest) = data.split_at(data.iter().position(|&byte| byte == b'\n').unwrap_or(data.len()));
    let line = String::from_utf8_lossy(line);
    let mut words = line.split(' ');
    let query = Query::new(words.next().unwrap_or_default());
    let query =
        words.filter_map(|word| word.split_once('=')).fold(query, |query, (name, value)| query.with(name, value));
    (Some(query), rest.get(1..).unwrap_or_default())
}

fn reading_queries(overview: &Overview) -> Vec<Query> {
    let outline = &overview.outline;
    let queries = |view: &View| -> Vec<Query> {
        let items = outline.items.iter().take(if view.follows_selection { SAMPLED } else { 0 });
        let selected = items.map(|item| Query::new(&view.name).with(&outline.option, &item.key));
        selected.chain([Query::new(&view.name)]).collect()
    };
    let views = overview.views.iter().filter(|view| !SIMULATED_VIEWS.contains(&view.name.as_str()));
    views.flat_map(queries).collect()
}

fn keys(answer: &Answer) -> Vec<&str> {
    let mut keys = Vec::new();
    for panel in &answer.panels {
        let all: Vec<&str> = match &panel.shape {
            Shape::Table(table) => table.rows.iter().map(|row| row.key.as_str()).collect(),
            Shape::Listing(listing) => listing.lines.iter().map(|line| line.key.as_str()).collect(),
            Shape::Graph(graph) => graph.nodes.iter().map(|node| node.key.as_str()).collect(),
            Shape::Timeline(timeline) => {
                timeline.lanes.iter().flat_map(|lane| &lane.spans).map(|span| span.key.as_str()).collect()
            }
            Shape::Stage(_) | Shape::Trace(_) => Vec::new(),
        };
        keys.extend(all.iter().step_by(all.len() / SAMPLED + 1).chain(all.last()));
    }
    keys
}
