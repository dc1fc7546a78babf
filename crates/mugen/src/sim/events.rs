//! What a run reports, besides where everyone is.

use std::sync::Arc;

use actionscope_model::{Check, Location};

use super::Outcome;
use crate::format::{HitAttr, HitFlags, Span};

/// A place in the files of one side's character. [`World::locate`](super::World::locate) gives its file and line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub side: usize,
    pub span: Span,
}

/// Who attacks or is attacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party {
    pub side: usize,
    /// The player id of the actor, or of a projectile's owner.
    pub id: i32,
    pub kind: PartyKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartyKind {
    Root,
    /// With its helper id.
    Helper(i32),
    /// With its `ProjID`.
    Projectile(i32),
}

/// An attack that connected. These are always recorded, for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub attacker: Party,
    pub defender: Party,
    /// `Reversed` means that the attacker's ReversalDef caught the defender's attack.
    pub outcome: Outcome,
    /// False for a reversal, and for a hit of type `None`.
    pub stuns: bool,
    /// A HitOverride took it.
    pub overridden: bool,
    /// The life that it will take.
    pub damage: i32,
    pub attr: HitAttr,
    pub guard_flags: HitFlags,
    /// The header of the HitDef, ReversalDef or Projectile.
    pub at: Site,
}

/// A reason to doubt a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caveat {
    pub kind: CaveatKind,
    /// A phrase, such as `the trigger SoundVar`.
    pub what: Arc<str>,
    pub at: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaveatKind {
    NotModelled,
    /// A loop or a crowd of helpers was cut short.
    Limit,
}

/// What [`World::step_observed`](super::World::step_observed) adds to its list.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `at` is the controller that asked for it. The engine's own changes have none.
    StateChanged { actor: Party, from: i32, to: i32, at: Option<Site> },
    /// A HitDef, ReversalDef or Projectile controller ran.
    Armed { actor: Party, at: Site },
    /// One did not run. There is a check for each trigger line, or one for `persistent`.
    Withheld { actor: Party, at: Site, checks: Vec<Check> },
    /// An attack was tested against a defender: the 14 checks, then those that follow them.
    Attempt { attacker: Party, defender: Party, source: Location, checks: Vec<Check>, outcome: Option<Outcome> },
}
