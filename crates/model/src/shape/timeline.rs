use serde::{Deserialize, Serialize};

use crate::{Link, Location, Tone};

/// Lanes of spans over ticks or frames.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timeline {
    /// `tick` or `frame`.
    pub unit: String,
    pub start: i32,
    /// The unit after the last.
    pub end: i32,
    pub lanes: Vec<Lane>,
    /// Moments that cross all lanes, such as a hit.
    pub markers: Vec<Marker>,
    /// What each tone means here.
    pub legend: Vec<(Tone, String)>,
    pub input: Option<TimelineInput>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lane {
    pub label: String,
    /// Drawn as a frame meter: a cell for each unit, with each span's length at its end.
    pub meter: bool,
    /// They may overlap.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Span {
    pub key: String,
    pub start: i32,
    /// The unit after the last. It equals `start` for an instant.
    pub end: i32,
    pub label: String,
    pub tone: Tone,
    /// A sentence for the tooltip and the inspector.
    pub note: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Link>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marker {
    pub at: i32,
    pub label: String,
    pub tone: Tone,
}

/// Lets the user place presses and holds, or play them from the keyboard. The page writes them to `option`, as in
/// `X@20,Y@45-70`, and asks again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimelineInput {
    pub option: String,
    /// Each is the label of the lane that shows its presses, and its key on the keyboard.
    pub buttons: Vec<String>,
}
