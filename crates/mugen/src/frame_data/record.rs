//! What one run of a move shows.

use crate::{
    format::HitAttr,
    sim::{ATTACKER, BoxKind, Contact, DEFENDER, Outcome, PartyKind, Stance, World},
};

/// The most ticks that a move is followed for.
pub const MAX_TICKS: i32 = 900;
/// A run ends once the attacker has had control for this long, and the defender for the next.
const ATTACKER_REST: i32 = 60;
const DEFENDER_REST: i32 = 20;
/// A move counts as guarded if this many of its first contacts are.
const CONTACTS_JUDGED: usize = 12;

/// Runs of ticks, each with its first and last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ticks(pub Vec<(i32, i32)>);

impl Ticks {
    fn add(&mut self, tick: i32, holds: bool) {
        match self.0.last_mut() {
            _ if !holds => {}
            Some((_, last)) if *last == tick - 1 => *last = tick,
            _ => self.0.push((tick, tick)),
        }
    }

    pub fn first(&self) -> Option<i32> {
        self.0.first().map(|run| run.0)
    }

    /// How many of them come before this tick.
    pub fn count_before(&self, tick: i32) -> i32 {
        self.0.iter().map(|(first, last)| ((*last).min(tick - 1) - first + 1).max(0)).sum()
    }
}

/// Call [`Record::observe`] after each tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// When the attacker's own HitDef could hit.
    pub active: Ticks,
    /// The same for its helpers and projectiles.
    pub summoned: Ticks,
    pub reversing: Ticks,
    /// When a Pause or SuperPause held the defender.
    pub frozen: Ticks,
    /// Until the attacker has control: first tick, last tick, and what can still hit it.
    pub protected: Vec<(i32, i32, HitAttr)>,
    /// The hits and guards that the defender took, with their ticks.
    pub contacts: Vec<(i32, Contact)>,
    /// The first tick at whose end the attacker has control.
    pub attacker_free: Option<i32>,
    /// The same for the defender, after the last contact.
    pub defender_free: Option<i32>,
    /// The first tick after the last contact at whose end the defender's movetype is not H.
    pub stun_end: Option<i32>,
    pub knocked_down: bool,
    pub knockout: Option<i32>,
    /// The life that the defender lost.
    pub damage: i32,
    /// The power that the attacker spent and gained.
    pub power: [i32; 2],
    first_life: i32,
    defender_rest: i32,
}

impl Record {
    pub fn new(world: &World) -> Self {
        Self { first_life: world.defender().life, defender_rest: DEFENDER_REST, ..Self::default() }
    }

    pub fn observe(&mut self, world: &World) {
        self.observe_attacker(world);
        let (tick, defender) = (world.tick, world.defender());
        let on_defender =
            |contact: &&Contact| contact.defender.side == DEFENDER && contact.defender.kind == PartyKind::Root;
        let before = self.contacts.len();
        self.contacts
            .extend(world.contacts.iter().filter(on_defender).filter(|c| c.stuns).map(|contact| (tick, *contact)));
        if self.contacts.len() > before {
            (self.defender_free, self.stun_end) = (None, None);
        } else if before > 0 {
            self.defender_free = self.defender_free.or(defender.ctrl.then_some(tick));
            self.stun_end = self.stun_end.or((!defender.is_being_hit()).then_some(tick));
        }
        self.frozen.add(tick, defender.paused);
        self.knocked_down |= !self.contacts.is_empty() && defender.state.stance == Stance::Lying;
        self.damage = self.first_life.saturating_sub(defender.life);
        self.knockout = self.knockout.or((!defender.alive).then_some(tick));
        self.defender_rest = if defender.ctrl { self.defender_rest + 1 } else { 0 };
    }

    fn observe_attacker(&mut self, world: &World) {
        let (tick, attacker) = (world.tick, world.attacker());
        let reverses = attacker.attack.reverses.0 != 0;
        self.active.add(tick, attacker.attack.out && !reverses);
        self.reversing.add(tick, attacker.attack.out && reverses);
        let mut helpers = world.actors[2..].iter().filter(|helper| helper.side == ATTACKER);
        let mut shots = world.projectiles.iter().filter(|shot| shot.side == ATTACKER && shot.attack.is_live());
        let summoned = helpers.any(|helper| helper.attack.out && helper.attack.reverses.0 == 0)
            || shots.any(|shot| {
                (shot.hits > 0 || shot.hit_pause > 0) && !world.projectile_boxes(shot, BoxKind::Attack).is_empty()
            });
        self.summoned.add(tick, summoned);
        let just_hit = self.contacts.last().is_some_and(|(last, _)| *last == tick - 1);
        if self.attacker_free.is_none() || just_hit {
            self.power = attacker.power_flow;
        }
        self.attacker_free = self.attacker_free.or(attacker.ctrl.then_some(tick));
        let boxless = world.boxes(attacker, BoxKind::Hurt).is_empty();
        let open_to = if boxless { HitAttr(0) } else { attacker.vulnerable_to() };
        match self.protected.last_mut() {
            _ if self.attacker_free.is_some() || open_to == HitAttr(0).complement() => {}
            Some((_, last, attr)) if *last == tick - 1 && *attr == open_to => *last = tick,
            _ => self.protected.push((tick, tick, open_to)),
        }
    }

    pub fn is_over(&self, world: &World) -> bool {
        let rested = self.attacker_free.is_some_and(|free| world.tick >= free + ATTACKER_REST);
        world.halted
            || world.tick >= MAX_TICKS
            || self.knockout.is_some()
            || rested && self.defender_rest > DEFENDER_REST
    }

    /// Steps the world until the move is over.
    pub fn finish(mut self, world: &mut World) -> Self {
        while !self.is_over(world) {
            world.step();
            self.observe(world);
        }
        self
    }

    /// The ticks by which the attacker can act before the defender.
    pub fn advantage(&self) -> Option<i32> {
        Some(self.defender_free? - self.attacker_free?)
    }

    /// Whether the defender has guarded everything so far. Of several contacts on one tick, the last counts.
    pub fn is_guarded(&self) -> bool {
        let ticks = self.contacts.chunk_by(|one, next| one.0 == next.0).filter_map(<[_]>::last);
        ticks.take(CONTACTS_JUDGED).all(|(_, contact)| contact.outcome == Outcome::Guarded)
    }
}
