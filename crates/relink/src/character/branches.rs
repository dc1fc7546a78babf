//! The ways in which one action leads to another.

use std::fmt;

use super::Action;
use crate::definitions::{
    controls::Behaviour,
    fields::Field,
    flags::{self, Flag},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    X,
    Y,
}

impl Button {
    pub const ALL: [Self; 2] = [Self::X, Self::Y];
}

impl fmt::Display for Button {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::X { "X" } else { "Y" })
    }
}

/// One of the seven `branch` keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    Plain(Button),
    Just(Button),
    Hold(Button),
    Hit,
}

const BRANCHES: [(Branch, Field, &str, &str); 7] = [
    (Branch::Plain(Button::X), Field::BranchX, "x", "X"),
    (Branch::Plain(Button::Y), Field::BranchY, "y", "Y"),
    (Branch::Just(Button::X), Field::BranchXJust, "x_just", "just X"),
    (Branch::Just(Button::Y), Field::BranchYJust, "y_just", "just Y"),
    (Branch::Hold(Button::X), Field::BranchXHold, "x_hold", "hold X"),
    (Branch::Hold(Button::Y), Field::BranchYHold, "y_hold", "hold Y"),
    (Branch::Hit, Field::BranchHit, "hit", "on hit"),
];

impl Branch {
    pub fn all() -> [Self; 7] {
        BRANCHES.map(|(branch, ..)| branch)
    }

    pub fn index(self) -> usize {
        match self {
            Self::Plain(button) => button as usize,
            Self::Just(button) => 2 + button as usize,
            Self::Hold(button) => 4 + button as usize,
            Self::Hit => 6,
        }
    }

    /// The flags during which it listens.
    pub fn flags(self) -> &'static [Flag] {
        match self {
            Self::Plain(Button::X) => &[flags::CHAIN, flags::X_ONLY],
            Self::Plain(Button::Y) => &[flags::CHAIN, flags::Y_ONLY],
            Self::Just(_) => &[flags::JUST_WINDOW],
            Self::Hold(_) => &[flags::HOLD],
            Self::Hit => &[flags::ON_HIT],
        }
    }

    pub fn field(self) -> Field {
        BRANCHES[self.index()].1
    }

    pub fn label(self) -> &'static str {
        BRANCHES[self.index()].3
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    Branch(Branch),
    /// The rest are action ids that a control type keeps in `actionFreeWork`.
    Release,
    TapRelease,
    Stage(usize),
    Gauge(usize),
    Parried,
    NotParried,
}

impl EdgeKind {
    /// The name in JSON.
    pub fn name(self) -> String {
        match self {
            Self::Branch(branch) => BRANCHES[branch.index()].2.into(),
            _ => self.label().replace(' ', "_"),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Branch(branch) => branch.label().into(),
            Self::Release => "release".into(),
            Self::TapRelease => "early release".into(),
            Self::Stage(stage) => format!("release stage {stage}"),
            Self::Gauge(level) => format!("gauge {level}"),
            Self::Parried => "parry".into(),
            Self::NotParried => "no parry".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub kind: EdgeKind,
    pub target: i32,
    /// The key that holds the target, and its number.
    pub key: (Field, usize),
}

impl Action<'_> {
    /// Only a negative id means none: 0 is an action like any other.
    pub fn branch(self, branch: Branch) -> Option<Edge> {
        let target = self.integer(branch.field()).filter(|&id| id >= 0)?;
        Some(Edge { kind: EdgeKind::Branch(branch), target, key: (branch.field(), 1) })
    }

    pub fn edges(self) -> Vec<Edge> {
        Branch::all().into_iter().filter_map(|branch| self.branch(branch)).chain(self.hidden_edges()).collect()
    }

    /// The edges that its control type reads from `actionFreeWork`.
    pub fn hidden_edges(self) -> Vec<Edge> {
        let switched = |edges: [(EdgeKind, usize, usize); 2]| {
            edges
                .into_iter()
                .filter(|&(_, switch, _)| self.work(switch) != 0.0)
                .map(|(kind, _, number)| (kind, number))
                .collect()
        };
        let numbers: Vec<(EdgeKind, usize)> = match self.control().behaviour {
            Behaviour::StandingCharge => switched([(EdgeKind::Release, 3, 4), (EdgeKind::TapRelease, 18, 17)]),
            Behaviour::Counter => switched([(EdgeKind::Parried, 2, 3), (EdgeKind::NotParried, 7, 8)]),
            Behaviour::GaugeDispatch => {
                (0..self.count(1, 4)).map(|level| (EdgeKind::Gauge(level), 2 + level)).collect()
            }
            // These have no switch, so an unused number is 0.
            Behaviour::StagedCast => {
                let stages = (0..=self.count(1, 4)).filter(|stage| self.work(6 + stage) != 0.0);
                stages.map(|stage| (EdgeKind::Stage(stage), 6 + stage)).collect()
            }
            _ => Vec::new(),
        };
        let edge = |(kind, number)| Edge { kind, target: self.work(number) as i32, key: (Field::Work, number) };
        numbers.into_iter().map(edge).filter(|edge| edge.target >= 0).collect()
    }

    /// An `actionFreeWork` number that counts something.
    pub fn count(self, number: usize, most: usize) -> usize {
        (self.work(number) as usize).min(most)
    }
}
