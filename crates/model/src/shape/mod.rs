//! The plain shapes that every view is made of.
//!
//! A `key` identifies a row, line, span or node within its answer, and is what `Subject::inspect` is given. An `item`
//! is the key of the outline item that it belongs to.

mod graph;
mod listing;
mod stage;
mod table;
mod timeline;
mod trace;

use serde::{Deserialize, Serialize};

pub use graph::*;
pub use listing::*;
pub use stage::*;
pub use table::*;
pub use timeline::*;
pub use trace::*;

macro_rules! shapes {
    ($($name:ident),+) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Shape {
            $($name($name)),+
        }

        $(impl From<$name> for Shape {
            fn from(shape: $name) -> Self {
                Self::$name(shape)
            }
        })+
    };
}

shapes!(Table, Timeline, Graph, Listing, Stage, Trace);

/// The role of a span, node or edge. Each has a colour, and a label or pattern as well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Neutral,
    /// Unnamed, inactive or of little interest.
    Muted,
    Accent,
    Startup,
    Active,
    Recovery,
    Stun,
    Pause,
    Invulnerable,
    /// A time in which an input is taken, such as a cancel window.
    Window,
    Good,
    Bad,
}

impl Tone {
    pub fn name(self) -> &'static str {
        match self {
            Self::Neutral => "neutral",
            Self::Muted => "muted",
            Self::Accent => "accent",
            Self::Startup => "startup",
            Self::Active => "active",
            Self::Recovery => "recovery",
            Self::Stun => "stun",
            Self::Pause => "pause",
            Self::Invulnerable => "invulnerable",
            Self::Window => "window",
            Self::Good => "good",
            Self::Bad => "bad",
        }
    }
}
