//! A quick test that rules out most statements without evaluating their triggers.

use super::{Node, Probe};
use crate::sim::Actor;

/// A run of integers, which may wrap round so as to leave out a run in the middle.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Band {
    first: i32,
    /// How many more there are.
    more: u32,
}

impl Band {
    const ANY: Self = Self { first: i32::MIN, more: u32::MAX };

    fn between(first: i32, last: i32) -> Self {
        Self { first, more: last.wrapping_sub(first).cast_unsigned() }
    }

    fn outside(low: i32, high: i32) -> Self {
        if low > high { Self::ANY } else { Self::between(high.wrapping_add(1), low.wrapping_sub(1)) }
    }

    fn has(self, value: i32) -> bool {
        value.wrapping_sub(self.first).cast_unsigned() <= self.more
    }

    fn narrower(self, other: Self) -> Self {
        if other.more < self.more { other } else { self }
    }

    /// One that has all of both.
    fn around(self, other: Self) -> Self {
        match [self, other].map(|band| band.first.checked_add_unsigned(band.more)) {
            _ if self == other => self,
            [Some(last), Some(other_last)] => Self::between(self.first.min(other.first), last.max(other_last)),
            _ => Self::ANY,
        }
    }
}

/// What a condition needs in order to be true. Passing it proves nothing.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub needs: u16,
    /// The `var` that the last band is for.
    variable: u8,
    /// For the state's number, its time, the action and that variable.
    bands: [Band; 4],
}

const VARIABLE: usize = 3;

impl Gate {
    pub const OUT_OF_HIT_PAUSE: u16 = 1;
    pub const SOME_COMMAND: u16 = 1 << 1;
    pub const CONTROL: u16 = 1 << 2;
    pub const HELPER: u16 = 1 << 3;
    pub const ROOT: u16 = 1 << 4;
    pub const ATTACKING: u16 = 1 << 5;
    pub const BEING_HIT: u16 = 1 << 6;
    pub const OUTSIDE_FIGHT: u16 = 1 << 7;
    pub const CONTACT: u16 = 1 << 8;

    pub const OPEN: Self = Self { needs: 0, variable: 0, bands: [Band::ANY; 4] };

    /// `lacking` has the needs that the actor does not meet.
    #[inline]
    pub fn admits(&self, actor: &Actor, lacking: u16) -> bool {
        let [state, time, action, variable] = self.bands;
        self.needs & lacking == 0
            && state.has(actor.state.number)
            && time.has(actor.state.time)
            && action.has(actor.animation.action)
            && variable.has(actor.variables.var(self.variable))
    }

    pub fn of(condition: &Node) -> Self {
        match *condition {
            Node::Probe(probe) => Self::of_probe(probe, Band::outside(0, 0)),
            Node::Between(probe, low, high) => Self::of_probe(probe, Band::between(low, high)),
            Node::Outside(probe, low, high) => Self::of_probe(probe, Band::outside(low, high)),
            Node::Command(_) => Self { needs: Self::SOME_COMMAND, ..Self::OPEN },
            Node::All(ref parts) => {
                parts.iter().take_while(|part| !part.assigns()).map(Self::of).fold(Self::OPEN, Self::both)
            }
            Node::Any(ref parts) => parts.iter().map(Self::of).reduce(Self::either).unwrap_or(Self::OPEN),
            _ => Self::OPEN,
        }
    }

    fn of_probe(probe: Probe, band: Band) -> Self {
        let mut gate = Self::OPEN;
        let only = |letter: u8| band == Band::between(letter.into(), letter.into());
        match probe {
            Probe::StateNo => gate.bands[0] = band,
            Probe::Time => gate.bands[1] = band,
            Probe::Anim => gate.bands[2] = band,
            Probe::Var(index) => (gate.variable, gate.bands[VARIABLE]) = (index, band),
            Probe::Ctrl if !band.has(0) => gate.needs = Self::CONTROL,
            Probe::IsHelper if !band.has(0) => gate.needs = Self::HELPER,
            Probe::IsHelper if !band.has(1) => gate.needs = Self::ROOT,
            Probe::HelperId if !band.has(-1) => gate.needs = Self::HELPER,
            Probe::MoveContact if !band.has(0) => gate.needs = Self::CONTACT,
            Probe::MoveType if only(b'A') => gate.needs = Self::ATTACKING,
            Probe::MoveType if only(b'H') => gate.needs = Self::BEING_HIT,
            Probe::RoundState if !band.has(2) => gate.needs = Self::OUTSIDE_FIGHT,
            _ => {}
        }
        gate
    }

    fn both(self, other: Self) -> Self {
        let mut bands: [Band; 4] = std::array::from_fn(|place| self.bands[place].narrower(other.bands[place]));
        // Most variables are 0 most of the time, so a band without 0 rules out more.
        let rank = |gate: &&Self| (gate.bands[VARIABLE].has(0), gate.bands[VARIABLE].more);
        let chosen = std::cmp::min_by_key(&self, &other, rank);
        bands[VARIABLE] = chosen.bands[VARIABLE];
        Self { needs: self.needs | other.needs, variable: chosen.variable, bands }
    }

    pub(super) fn either(self, other: Self) -> Self {
        let mut bands: [Band; 4] = std::array::from_fn(|place| self.bands[place].around(other.bands[place]));
        if self.variable != other.variable {
            bands[VARIABLE] = Band::ANY;
        }
        Self { needs: self.needs & other.needs, variable: self.variable, bands }
    }
}
