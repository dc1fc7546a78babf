use serde::{Deserialize, Serialize};

use crate::{Link, Tone};

/// A directed graph. It may have cycles, and several edges between two nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// What each tone means here.
    pub legend: Vec<(Tone, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub key: String,
    pub label: String,
    /// A second, smaller line.
    pub caption: String,
    pub tone: Tone,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Link>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edge {
    /// Indices into the graph's nodes.
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub tone: Tone,
    /// Inferred and not stated.
    pub dashed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Link>,
}
