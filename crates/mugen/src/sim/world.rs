//! Everything that changes during a fight.

use std::sync::Arc;

use actionscope_model::Location;

use super::{
    Actor, Camera, Caveat, CaveatKind, Contact, Explods, Flags, Keys, Pad, Party, PartyKind, Projectile, Scenario, Site,
};
use crate::{
    compile::{Program, Value},
    format::Dialect,
};

/// The helpers that each side may have, as in Ikemen GO.
pub const MAX_HELPERS: usize = 56;
/// The state changes that one actor may chain in a tick, and the turns of one loop, as in Ikemen GO.
pub const MAX_REPEATS: u32 = 2500;
/// The statements that one world may visit before it halts.
pub const MAX_STEPS: u64 = 50_000_000;

const MAX_CAVEATS: usize = 16;

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// Pause or SuperPause.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Freeze {
    pub time: i32,
    /// It starts on the next tick.
    pub requested: Option<i32>,
    pub side: usize,
    /// Commands are kept during this many of its last ticks.
    pub keeps_commands: i32,
}

pub(crate) const PAUSE: usize = 0;
pub(crate) const SUPER_PAUSE: usize = 1;

/// Cloning it forks the fight.
#[derive(Clone)]
pub struct World {
    pub programs: [Arc<Program>; 2],
    /// The attacker, the defender, then helpers in the order in which they were made.
    pub actors: Vec<Actor>,
    pub projectiles: Vec<Projectile>,
    pub camera: Camera,
    /// The last tick that ran. Tick 1 is the first of the scenario.
    pub tick: i32,
    /// `RoundState`: 2 while fighting, and 3 after a knockout.
    pub round_state: i32,
    /// The attacks that connected on the last tick.
    pub contacts: Vec<Contact>,
    /// What the scenario has needed so far that the simulator could not give.
    pub caveats: Vec<Caveat>,
    /// The first place at which the scenario drew a random number.
    pub first_random: Option<Site>,
    /// Whether the state changes that each side makes without a command are skipped.
    pub muted: [bool; 2],
    /// The step limit was reached, and stepping does nothing.
    pub halted: bool,
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) explods: Explods,
    pub(crate) pads: [Pad; 2],
    pub(crate) freezes: [Freeze; 2],
    pub(crate) flags: Flags,
    /// The state that each root is sent to on the next tick, after state -1.
    pub(crate) forced: [Option<i32>; 2],
    /// Indices into `actors`, in the order in which they run.
    pub(crate) order: Vec<usize>,
    pub(crate) sorted: Vec<usize>,
    pub(crate) locals: Vec<Value>,
    /// Ticks since the round was set up.
    pub(crate) clock: i32,
    pub(crate) fight_ticks: i32,
    pub(crate) last_id: i32,
    pub(crate) steps: u64,
    seed: i32,
}

impl World {
    pub(crate) fn new(programs: [Arc<Program>; 2], seed: u32) -> Self {
        let first_id = MAX_HELPERS as i32;
        let root = |side: usize| Actor::new(first_id + side as i32, side, programs[side].clone());
        let mut world = Self {
            actors: vec![root(ATTACKER), root(DEFENDER)],
            programs,
            projectiles: Vec::new(),
            camera: Camera::default(),
            tick: 0,
            round_state: 0,
            contacts: Vec::new(),
            caveats: Vec::new(),
            first_random: None,
            muted: [false; 2],
            halted: false,
            scenario: Arc::default(),
            explods: Explods::default(),
            pads: Default::default(),
            freezes: Default::default(),
            flags: Flags::default(),
            forced: [None; 2],
            order: vec![ATTACKER, DEFENDER],
            sorted: Vec::new(),
            locals: Vec::new(),
            clock: 0,
            fight_ticks: 0,
            last_id: first_id + 1,
            steps: 0,
            seed: 1,
        };
        world.reseed(seed);
        world
    }

    pub fn attacker(&self) -> &Actor {
        &self.actors[ATTACKER]
    }

    pub fn defender(&self) -> &Actor {
        &self.actors[DEFENDER]
    }

    /// By player id.
    pub fn actor(&self, id: i32) -> Option<&Actor> {
        self.index_of(id).map(|index| &self.actors[index])
    }

    pub(crate) fn actor_mut(&mut self, id: i32) -> Option<&mut Actor> {
        self.index_of(id).map(|index| &mut self.actors[index])
    }

    pub(crate) fn index_of(&self, id: i32) -> Option<usize> {
        self.actors.iter().position(|actor| actor.id == id)
    }

    pub(crate) fn parent_of(&self, actor: &Actor) -> Option<usize> {
        self.index_of(actor.helper.as_ref()?.parent)
    }

    /// The helpers of one side, with their indices.
    pub(crate) fn helpers(&self, side: usize) -> impl Iterator<Item = (usize, &Actor)> {
        self.actors.iter().enumerate().skip(2).filter(move |(_, actor)| actor.side == side && !actor.destroyed)
    }

    /// The nearest opponent, which may be a helper of type `player`.
    pub(crate) fn p2_of(&self, actor: &Actor) -> usize {
        const PENALTY_BEHIND: f32 = 30.0;
        let root = 1 - actor.side;
        let distance = |index: &usize| {
            let ahead = self.offset_to(actor, &self.actors[*index], actor)[0] * actor.facing;
            if ahead < 0.0 { PENALTY_BEHIND - ahead } else { ahead }
        };
        let players = self.helpers(root).filter(|(_, helper)| helper.is_player() && helper.state.number != 5150);
        players.fold(root, |near, (index, _)| if distance(&index) < distance(&near) { index } else { near })
    }

    /// The rules that apply to an actor just now: in a custom state, those of the state's owner.
    pub(crate) fn dialect_of(&self, actor: &Actor) -> Dialect {
        self.programs[if actor.phase == super::actor::Phase::Current { actor.state.owner } else { actor.side }].dialect
    }

    /// Which of Pause and SuperPause is running, if either is.
    pub(crate) fn freeze(&self) -> Option<usize> {
        [SUPER_PAUSE, PAUSE].into_iter().find(|&kind| self.freezes[kind].time > 0)
    }

    /// Whether a Pause or SuperPause is running.
    pub fn is_frozen(&self) -> bool {
        self.freeze().is_some()
    }

    pub fn locate(&self, site: Site) -> Location {
        self.programs[site.side].character.location(site.span)
    }

    /// The keys that a side held on the last tick.
    pub fn keys(&self, side: usize) -> Keys {
        self.pads[side].keys()
    }

    /// Holds keys from the next tick until this is called again, besides those of the scenario.
    pub fn hold(&mut self, side: usize, keys: Keys) {
        self.pads[side].held = keys;
    }

    /// Makes a command true for the next `ticks` ticks. False if the character has none of that name.
    pub fn assert_command(&mut self, side: usize, name: &str, ticks: i32) -> bool {
        let command = self.programs[side].commands.index(name);
        // Commands run down before states read them.
        let ticks = ticks.saturating_add((!self.actors[side].in_hit_pause()).into());
        command.map(|command| self.pads[side].activate(side, command, ticks)).is_some()
    }

    /// Sends a root to one of its states on the next tick, after state -1 and without control.
    pub fn force_state(&mut self, side: usize, state: i32) {
        self.forced[side] = Some(state);
    }

    pub fn reseed(&mut self, seed: u32) {
        // The first draws from a small seed would all be near 0.
        let spread = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9);
        self.seed = (spread % i32::MAX.cast_unsigned()).max(1).cast_signed();
    }

    /// A number between two bounds, both included, from the Park and Miller generator.
    pub(crate) fn random(&mut self, one: i32, other: i32, site: Site) -> i32 {
        const MODULUS: i64 = i32::MAX as i64;
        self.first_random.get_or_insert(site);
        self.seed = (i64::from(self.seed) * 16807 % MODULUS) as i32;
        // Before the fight every draw is the middle one, so that no rare intro decides how a character starts.
        let drawn = if self.round_state < 2 { MODULUS / 2 } else { self.seed.into() };
        let (low, high) = (i64::from(one.min(other)), i64::from(one.max(other)));
        (low + drawn * (high - low + 1) / MODULUS) as i32
    }

    pub(crate) fn note(&mut self, kind: CaveatKind, what: &str, at: Site) {
        if (self.caveats.len() < MAX_CAVEATS || self.halted) && !self.caveats.iter().any(|known| &*known.what == what) {
            self.caveats.push(Caveat { kind, what: what.into(), at });
        }
    }
}

impl Actor {
    pub fn party(&self) -> Party {
        let kind = self.helper.as_ref().map_or(PartyKind::Root, |helper| PartyKind::Helper(helper.id));
        Party { side: self.side, id: self.id, kind }
    }
}
