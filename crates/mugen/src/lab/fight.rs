//! A combo in progress, and the ways to go on with it.

use std::{cell::Cell, rc::Rc};

use super::{
    repertoire::{Input, Repertoire, Start},
    script::{self, Cue, blows_on, has_escaped, has_summons_out},
};
use crate::sim::{ATTACKER, DEFENDER, MoveType, PartyKind, Site, Stance, World};

/// The longest that a move is given to hit, and a hit to be followed up.
const MAX_WAIT: i32 = 240;
/// The longest that the last move of a combo is followed.
const MAX_ENDING: i32 = 600;
/// Once in control, the attacker tries a juggle again after this many ticks.
const JUGGLE_STRIDE: i32 = 4;
/// A link is tried on this many of the first ticks of control, as standing up or crouching takes one.
const LINK_TICKS: i32 = 2;
/// About how many ticks it costs to find that no input starts anything, and to find one that does.
const PROBING_COST: (u64, u64) = (6, 2);
const LYING_DOWN: i32 = 5110;

#[derive(Clone)]
pub struct Fight {
    pub world: World,
    /// The moves after the first.
    pub cues: Vec<Cue>,
    /// Their inputs.
    pub inputs: Vec<Rc<str>>,
    /// The ticks that this fight and all its forks have run.
    pub work: Rc<Cell<u64>>,
    pub hits: u32,
    /// The hits when the latest move began.
    hits_before: u32,
    first_life: i32,
}

/// How a combo ends if nothing more is pressed.
#[derive(Clone, Copy)]
pub struct Ending {
    pub damage: i32,
    pub hits: u32,
    pub power: i32,
    pub knocks_down: bool,
    pub knocks_out: bool,
    /// No hit comes after the defender has escaped.
    pub is_true: bool,
}

/// A move that can start just now.
pub struct Chance<'a> {
    pub fight: &'a Fight,
    pub start: Start<'a>,
}

/// The helpers and projectiles that were already attacking when a move began, whose hits are not its own.
struct Leftovers(Vec<i32>, Vec<Site>);

impl Leftovers {
    fn of(world: &World) -> Self {
        let helpers = world.actors[2..].iter().filter(|helper| helper.state.move_type == MoveType::Attacking);
        let shots = world.projectiles.iter().filter(|shot| shot.hits > 0).filter_map(|shot| shot.attack.at);
        Self(helpers.map(|helper| helper.id).collect(), shots.collect())
    }

    fn has_new_hit(&self, world: &World) -> bool {
        blows_on(world, DEFENDER).any(|blow| match blow.attacker.kind {
            PartyKind::Root => true,
            PartyKind::Helper(_) => !self.0.contains(&blow.attacker.id),
            PartyKind::Projectile(_) => !self.1.contains(&blow.at),
        })
    }
}

impl Fight {
    pub fn new(world: World) -> Self {
        Self {
            first_life: world.defender().life,
            world,
            cues: Vec::new(),
            inputs: Vec::new(),
            work: Rc::default(),
            hits: 0,
            hits_before: 0,
        }
    }

    /// Runs the scenario's own move up to its first hit.
    pub fn opened(mut self) -> Option<Self> {
        self.world.begin_step();
        self.land(&Leftovers(Vec::new(), Vec::new()))
    }

    /// The second half of a tick.
    fn finish(&mut self) {
        self.world.finish_step();
        self.work.update(|work| work + 1);
        self.hits += blows_on(&self.world, DEFENDER).count() as u32;
        script::relax(&mut self.world, true);
    }

    fn is_broken(&self) -> bool {
        self.hits > 0 && has_escaped(&self.world) || !self.world.defender().alive || self.world.halted
    }

    /// False if the combo is over.
    pub fn step(&mut self) -> bool {
        self.world.begin_step();
        let goes_on = !self.is_broken();
        self.finish();
        goes_on
    }

    /// From between the halves of a move's first tick to the end of the tick of its first hit.
    fn land(mut self, leftovers: &Leftovers) -> Option<Self> {
        let first_new_id = self.world.last_id;
        for _ in 0..MAX_WAIT {
            if self.is_broken() {
                return None;
            }
            self.finish();
            let world = &self.world;
            if leftovers.has_new_hit(world) {
                return Some(self);
            }
            let has_sent =
                || has_summons_out(world, ATTACKER) || world.actors.iter().any(|actor| actor.id > first_new_id);
            if world.attacker().ctrl && !has_sent() {
                return None;
            }
            self.world.begin_step();
        }
        None
    }

    pub fn ending(&self) -> Ending {
        let (mut fight, mut hits, mut knocks_down) = (self.clone(), None, false);
        for _ in 0..MAX_ENDING {
            let before = fight.hits;
            hits = hits.or((!fight.step()).then_some(before));
            let world = &fight.world;
            knocks_down |= world.defender().received.falling || world.defender().state.stance == Stance::Lying;
            let is_done = world.attacker().ctrl && !has_summons_out(world, ATTACKER);
            let defender = world.defender();
            let is_at_rest = Leftovers::of(world).0.is_empty()
                && !defender.in_custom_state()
                && defender.received.damage == 0
                && !defender.received.struck
                && (defender.state.number == LYING_DOWN || !knocks_down && defender.state.stance != Stance::Airborne);
            if is_done && is_at_rest || hits.is_some_and(|hits| is_done || fight.hits > hits) || !defender.alive {
                break;
            }
        }
        let (attacker, defender) = (fight.world.attacker(), fight.world.defender());
        Ending {
            damage: self.first_life.saturating_sub(defender.life),
            hits: fight.hits,
            power: attacker.power_flow[0],
            knocks_down,
            knocks_out: !defender.alive,
            is_true: hits.is_none_or(|hits| hits == fight.hits),
        }
    }

    /// Offers each move that a `wanted` input can start before the defender escapes, until `take` gives false.
    pub fn chances(
        &self,
        repertoire: &Repertoire,
        wanted: &dyn Fn(&Input) -> bool,
        take: &mut dyn FnMut(Chance) -> bool,
    ) {
        let (mut standing, mut crouching, mut free) = (self.clone(), None::<Fight>, 0);
        for _ in 0..MAX_WAIT {
            let (attacker, defender) = (standing.world.attacker(), standing.world.defender());
            free = if attacker.ctrl { free + 1 } else { 0 };
            let is_juggled = matches!(defender.state.stance, Stance::Airborne | Stance::Lying);
            let is_moving = attacker.state.stance == Stance::Airborne || self.hits == self.hits_before;
            let is_due = free <= LINK_TICKS || (is_juggled || is_moving) && free % JUGGLE_STRIDE == 0;
            // The two ways to wait are the same until there is control.
            crouching = crouching.or_else(|| (free > 0).then(|| standing.clone()));
            let is_split = crouching.is_some();
            let lines = [(false, Some(&standing)), (true, crouching.as_ref())];
            for (crouches, fight) in
                lines.into_iter().filter_map(|(crouches, fight)| Some((crouches, fight.filter(|_| is_due)?)))
            {
                let starts = repertoire
                    .starts(&fight.world, ATTACKER, &|input| wanted(input) && (!crouches || input.holds_down()));
                self.work.update(|work| work + PROBING_COST.0 + PROBING_COST.1 * starts.len() as u64);
                let mut starts =
                    starts.into_iter().filter(|start| !is_split || repertoire.crouches_for(start.state) == crouches);
                if !starts.all(|start| take(Chance { fight, start })) {
                    return;
                }
            }
            if let Some(fight) = &mut crouching {
                script::wait(&mut fight.world, true);
            }
            if !standing.step() || crouching.as_mut().is_some_and(|fight| !fight.step()) {
                return;
            }
        }
    }
}

impl Chance<'_> {
    fn begun(self) -> Fight {
        let Chance { fight, start } = self;

        Fight {
            cues: [fight.cues.as_slice(), &[Cue::of(&start)]].concat(),
            inputs: [fight.inputs.as_slice(), &[start.notation(fight.world.attacker()).into()]].concat(),
            work: fight.work.clone(),
            hits: fight.hits,
            hits_before: fight.hits,
            first_life: fight.first_life,
            world: start.world,
        }
    }

    /// The fight at the move's first hit, if that comes before the defender escapes.
    pub fn landed(self) -> Option<Fight> {
        let leftovers = Leftovers::of(&self.fight.world);
        self.begun().land(&leftovers)
    }

    /// The fight after the first tick of a move that need not hit, such as a jump.
    pub fn entered(self) -> Option<Fight> {
        let mut fight = Some(self.begun()).filter(|fight| !fight.is_broken())?;
        fight.finish();
        Some(fight)
    }
}
