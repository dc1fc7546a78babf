//! The messages between a front end and a session. Both ends always come from one build, so this is not versioned.

use actionscope_model::{
    Answer, Catalog, Detail, Excerpt, Found, Line, Link, Location, Options, Overview, Query, Row, Sort, ViewOption,
};
use serde::{Deserialize, Serialize};

/// One view of one subject.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub subject: String,
    pub query: Query,
}

/// What any session answers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Catalog,
    Overview {
        subject: String,
    },
    /// Answers the target or, if it can be split, its first part, and lists the parts that remain.
    Show(Target),
    /// Does the work of `Show` ahead of need.
    Prepare(Target),
    /// Computes one of those parts.
    Advance {
        target: Target,
        part: usize,
    },
    Window {
        panel: PanelView,
        start: usize,
        count: usize,
    },
    /// The position of a row or line.
    Locate {
        panel: PanelView,
        wanted: Wanted,
    },
    /// The SVG elements of a graph that are in an area: left, top, right and bottom.
    Picture {
        panel: PanelView,
        area: [f32; 4],
        scale: f32,
    },
    Pick {
        panel: PanelView,
        part: GraphPart,
    },
    Inspect {
        target: Target,
        key: String,
    },
    Excerpt {
        subject: String,
        location: Location,
    },
    Find {
        subject: String,
        text: String,
    },
}

/// What the worker answers. Files and other workers' parts travel beside the message, as they are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WorkerRequest {
    Open {
        paths: Vec<String>,
        examples: Vec<String>,
    },
    /// Hands over the contents of the files at these places among the paths.
    Receive(Vec<u32>),
    Close,
    Session(Request),
    /// Computes a part for another worker.
    ComputePart(Target),
    /// Takes a part that another worker computed.
    AcceptPart {
        target: Target,
        part: usize,
    },
    Formats(Target),
    Export {
        target: Target,
        format: String,
        settings: Options,
    },
    Bundle {
        subject: String,
        plan: crate::BundlePlan,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    Catalog(Catalog),
    Overview(Overview),
    Shown(Shown),
    /// `None` if the answer is no longer kept.
    Window(Option<Window>),
    Position(Option<Position>),
    Picture(Option<Vec<String>>),
    Picked(Option<Picked>),
    Detail(Option<Box<Detail>>),
    Excerpt(Option<Excerpt>),
    Found(Vec<Found>),
    /// Ask again once the files at these places have been handed over.
    Wants(Vec<u32>),
    /// The result, if there is one, travels beside the message.
    Done,
}

/// An answer without the rows of its tables, the lines of its listings, and the nodes and edges of its graphs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub target: Target,
    pub answer: Answer,
    /// One for each panel.
    pub extents: Vec<Extent>,
    /// For each panel, the first screenful of rows as they stand, which saves asking for them.
    pub first_windows: Vec<Window>,
    pub parts: usize,
    /// The parts that nobody has computed yet. Only `Show` lists them.
    pub waiting: Vec<(usize, Query)>,
    pub parts_done: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    /// Or lines, or nodes.
    pub rows: usize,
    /// In characters, one for each column of a table.
    pub widths: Vec<u16>,
    /// A graph's width and height.
    pub size: [f32; 2],
    pub has_dashed_edges: bool,
}

/// A panel as the user has arranged it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PanelView {
    pub target: Target,
    pub index: usize,
    pub arrangement: Arrangement,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    /// Words that must all occur, in any letter case.
    pub filter: String,
    pub sort: Option<Sort>,
    /// Hidden columns are shown, and so are searched too.
    pub all_columns: bool,
    /// Every heading is folded, except those in `toggled`.
    pub all_folded: bool,
    /// Indices of the headings that differ from the rest.
    pub toggled: Vec<u32>,
}

impl Arrangement {
    pub fn is_folded(&self, line: u32) -> bool {
        self.all_folded != self.toggled.contains(&line)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    Key(String),
    Item(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Position {
    At {
        position: usize,
        key: String,
    },
    /// It exists, but is filtered out or folded away.
    Hidden,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GraphPart {
    Node(usize),
    Edge(usize),
    /// The node with this key.
    Key(String),
}

/// A node or an edge. An edge has only its index and its link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picked {
    pub index: usize,
    pub key: String,
    pub link: Option<Link>,
    /// Left, top, right and bottom.
    pub bounds: [f32; 4],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub start: usize,
    /// How many rows the arrangement keeps.
    pub total: usize,
    pub entries: Vec<Entry>,
}

impl Window {
    pub fn entry(&self, position: usize) -> Option<&Entry> {
        self.entries.get(position.checked_sub(self.start)?)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// Without the cells after the last one that is shown.
    Row(Row),
    /// With its index in the whole listing.
    Line(u32, Line),
}

impl Entry {
    pub fn key(&self) -> &str {
        match self {
            Self::Row(row) => &row.key,
            Self::Line(_, line) => &line.key,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExportFormat {
    pub name: String,
    pub title: String,
    pub extension: String,
    pub media_type: String,
    pub is_text: bool,
    pub options: Vec<ViewOption>,
}
