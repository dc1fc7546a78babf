//! Runs one move three ways.

use super::{Record, Ticks};
use crate::sim::{Caveat, Guard, Scenario, Site, World};

/// A move that draws random numbers is run with a second seed, and with this many if the two differ.
const MAX_SEEDS: u32 = 5;

#[derive(Clone, Debug, Default)]
pub struct Measurement {
    pub whiff: Record,
    pub hit: Record,
    /// `None` if the move does not touch the defender, or is not guarded.
    pub guard: Option<Record>,
    pub caveats: Vec<Caveat>,
    /// A run reached the step limit.
    pub halted: bool,
    /// Where a random number was first drawn.
    pub random: Option<Site>,
    /// The same move with other seeds, if it drew random numbers. This one is the commonest result.
    pub reruns: Vec<Measurement>,
}

impl Measurement {
    /// `warmed_up` is from [`World::warmed_up`]. The scenario's guard and `unhittable` are replaced.
    pub fn of(warmed_up: &World, scenario: &Scenario) -> Self {
        let start = warmed_up.clone().arranged(&Scenario { guard: Guard::None, unhittable: true, ..scenario.clone() });
        let run = |seed: u32| {
            let mut world = start.clone();
            world.reseed(scenario.seed.wrapping_add(seed));
            Self::run(world)
        };
        let mut runs = vec![run(0)];
        if runs[0].random.is_some() && !runs[0].halted {
            runs.push(run(1));
            if runs[0].figures() != runs[1].figures() {
                runs.extend((2..MAX_SEEDS).map(run));
            }
        }
        let agreeing = |run: &Self| runs.iter().filter(|other| other.figures() == run.figures()).count();
        let commonest = (0..runs.len()).rev().max_by_key(|index| agreeing(&runs[*index])).unwrap_or_default();
        let mut measurement = runs.remove(commonest);
        measurement.random = measurement.random.or(runs.first().and_then(|other| other.random));
        Self { reruns: runs, ..measurement }
    }

    /// What two runs must share to count as the same.
    fn figures(&self) -> (&Ticks, [Option<i32>; 6]) {
        let (hit, contact) = (&self.hit, self.hit.contacts.first().map(|contact| contact.0));
        (
            &self.whiff.active,
            [self.startup(), self.total(), contact, Some(hit.damage), hit.advantage(), self.on_guard()],
        )
    }

    /// The three runs are the same up to the first contact, so they part only there.
    fn run(mut world: World) -> Self {
        let mut measurement = Self::default();
        let (mut whiff, mut hit) = (Record::new(&world), None);
        while !whiff.is_over(&world) {
            world.begin_step();
            if hit.is_none() && world.has_attack_out() {
                hit = measurement.branch(&world, &whiff, Guard::None);
                measurement.guard = hit.as_ref().and_then(|_| measurement.branch(&world, &whiff, Guard::Auto));
            }
            world.finish_step();
            whiff.observe(&world);
        }
        measurement.take_doubts(&world);
        Self { hit: hit.unwrap_or_else(|| whiff.clone()), whiff, ..measurement }
    }

    /// Lets the defender be hit from the middle of this tick on. `None` if nothing touches it, or a guard fails.
    fn branch(&mut self, world: &World, so_far: &Record, guard: Guard) -> Option<Record> {
        let mut world = world.clone();
        world.set_defence(guard, false);
        world.finish_step();
        let defender = world.defender().party();
        world.contacts.iter().find(|contact| contact.defender == defender)?;
        let mut record = so_far.clone();
        record.observe(&world);
        let goes_on = |record: &Record| guard == Guard::None || record.is_guarded();
        while goes_on(&record) && !record.is_over(&world) {
            world.step();
            record.observe(&world);
        }
        self.take_doubts(&world);
        Some(record).filter(goes_on)
    }

    fn take_doubts(&mut self, world: &World) {
        self.halted |= world.halted;
        self.random = self.random.or(world.first_random);
        for caveat in &world.caveats {
            if !self.caveats.iter().any(|known| known.what == caveat.what) {
                self.caveats.push(caveat.clone());
            }
        }
    }

    /// The first tick on which anything of the attacker's could hit, or else catch an attack.
    pub fn startup(&self) -> Option<i32> {
        let whiff = &self.whiff;
        [&whiff.active, &whiff.summoned].into_iter().filter_map(Ticks::first).min().or(whiff.reversing.first())
    }

    /// The ticks until control returns, on a whiff.
    pub fn total(&self) -> Option<i32> {
        self.whiff.attacker_free.map(|free| free - 1)
    }

    /// The ticks without control after the last active one, or after something was sent out.
    pub fn recovery(&self) -> Option<i32> {
        let (whiff, total) = (&self.whiff, self.total()?);
        let own = [&whiff.active, &whiff.reversing].into_iter().flat_map(|ticks| &ticks.0).map(|run| run.1).max();
        Some((total - own.or(whiff.summoned.first())?).max(0))
    }

    pub fn on_guard(&self) -> Option<i32> {
        self.guard.as_ref()?.advantage()
    }
}
