//! A quick test that rules out most statements without evaluating their triggers.

use super::{Node, Probe};

/// What is true of an actor just now.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub state: i32,
    pub time: i32,
    /// The bits that do not hold.
    pub lacking: u32,
}

/// What a condition needs in order to be true. Passing it proves nothing.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    states: (i32, i32),
    times: (i32, i32),
    pub needs: u32,
}

impl Gate {
    pub const OUT_OF_HIT_PAUSE: u32 = 1;
    pub const SOME_COMMAND: u32 = 1 << 1;
    pub const CONTROL: u32 = 1 << 2;
    pub const HELPER: u32 = 1 << 3;
    pub const ROOT: u32 = 1 << 4;
    pub const ATTACKING: u32 = 1 << 5;
    pub const BEING_HIT: u32 = 1 << 6;
    pub const OUTSIDE_FIGHT: u32 = 1 << 7;
    pub const CONTACT: u32 = 1 << 8;

    const ANY: (i32, i32) = (i32::MIN, i32::MAX);
    pub const OPEN: Self = Self { states: Self::ANY, times: Self::ANY, needs: 0 };

    #[inline]
    pub fn admits(&self, facts: Facts) -> bool {
        let inside = |(low, high): (i32, i32), value: i32| low <= value && value <= high;
        self.needs & facts.lacking == 0 && inside(self.states, facts.state) && inside(self.times, facts.time)
    }

    pub fn of(condition: &Node) -> Self {
        let needing = |needs| Self { needs, ..Self::OPEN };
        match *condition {
            Node::Between(Probe::StateNo, low, high) => Self { states: (low, high), ..Self::OPEN },
            Node::Between(Probe::Time, low, high) => Self { times: (low, high), ..Self::OPEN },
            Node::Command(_) => needing(Self::SOME_COMMAND),
            Node::Probe(Probe::Ctrl) | Node::Between(Probe::Ctrl, 1.., _) | Node::Outside(Probe::Ctrl, 0, 0) => {
                needing(Self::CONTROL)
            }
            Node::Probe(Probe::IsHelper) | Node::Between(Probe::HelperId, 0.., _) => needing(Self::HELPER),
            Node::Probe(Probe::MoveContact) | Node::Between(Probe::MoveContact, 1.., _) => needing(Self::CONTACT),
            Node::Between(Probe::IsHelper, _, ..=0) => needing(Self::ROOT),
            Node::Between(Probe::MoveType, letter, _) if letter == i32::from(b'A') => needing(Self::ATTACKING),
            Node::Between(Probe::MoveType, letter, _) if letter == i32::from(b'H') => needing(Self::BEING_HIT),
            Node::Between(Probe::RoundState, low, high) if low > 2 || high < 2 => needing(Self::OUTSIDE_FIGHT),
            Node::Outside(Probe::RoundState, ..=2, 2..) => needing(Self::OUTSIDE_FIGHT),
            Node::All(ref parts) => {
                parts.iter().take_while(|part| !part.assigns()).map(Self::of).fold(Self::OPEN, Self::both)
            }
            Node::Any(ref parts) => parts.iter().map(Self::of).reduce(Self::either).unwrap_or(Self::OPEN),
            _ => Self::OPEN,
        }
    }

    fn both(self, other: Self) -> Self {
        let shared = |a: (i32, i32), b: (i32, i32)| (a.0.max(b.0), a.1.min(b.1));
        let (states, times) = (shared(self.states, other.states), shared(self.times, other.times));
        Self { states, times, needs: self.needs | other.needs }
    }

    fn either(self, other: Self) -> Self {
        let hull = |a: (i32, i32), b: (i32, i32)| (a.0.min(b.0), a.1.max(b.1));
        let (states, times) = (hull(self.states, other.states), hull(self.times, other.times));
        Self { states, times, needs: self.needs & other.needs }
    }
}
