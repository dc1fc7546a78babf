//! Runs one scenario, and gathers its picture, meter, trace and figures.

use actionscope_model::{Column, Row, Table, cells};

use super::{
    bench::Bench,
    film::Film,
    meter::Meter,
    repertoire::JUMP,
    script::{self, Cue, begins_move, blows_on, has_escaped, has_summons_out},
    why::Why,
};
use crate::{
    frame_data::{MAX_TICKS, Record},
    sim::{ATTACKER, DEFENDER, Outcome, PartyKind, Scenario, Stance, World},
};

/// How long after both are free a late helper or projectile is still waited for.
const PATIENCE: i32 = 60;
/// The ticks that are shown after the last on which something happened.
const TAIL: i32 = 4;

pub struct Plan {
    pub scenario: Scenario,
    pub cues: Vec<Cue>,
    /// The defender recovers from a fall as soon as it can.
    pub recovers: bool,
    /// `None` runs until both are free.
    pub ticks: Option<i32>,
    pub palette: Option<u16>,
    pub logs: bool,
}

/// What happened, besides what [`Record`] keeps.
#[derive(Default)]
pub struct Tally {
    pub attacker_hit_at: Vec<i32>,
    pub reversed_at: [Option<i32>; 2],
    /// The first hit after the first that came once the defender was out of stun.
    pub dropped_at: Option<i32>,
    pub damage_taken: i32,
    /// The moves that the attacker began.
    pub path: Vec<i32>,
}

pub struct Playback<'a> {
    pub world: World,
    pub film: Film<'a>,
    pub meter: Meter<'a>,
    pub why: Why<'a>,
    pub record: Record,
    pub tally: Tally,
    pub log: Table,
    /// How many ticks are worth showing.
    pub ticks: i32,
}

impl<'a> Playback<'a> {
    pub fn run(bench: &'a Bench, plan: &Plan) -> Self {
        let (world, scenario) = (bench.start(&plan.scenario), &plan.scenario);
        let mut playback = Self {
            film: Film::new(bench, &world, plan.palette, !scenario.unhittable),
            meter: Meter::new([Some(&bench.loaded), bench.opponent.as_deref()]),
            why: Why::new(&bench.loaded, &world, scenario.unhittable),
            record: Record::new(&world),
            tally: Tally::default(),
            log: log_table(),
            ticks: 0,
            world,
        };
        let planned =
            scenario.presses[ATTACKER].iter().map(|press| press.last).chain(plan.cues.iter().map(|cue| cue.tick));
        let mut busy = planned.chain(scenario.delays.map(|delay| delay + 1)).max().unwrap_or(1);
        let (mut eventful, first_life) = (busy, playback.world.attacker().life);
        loop {
            let after_knockout = playback.record.knockout.map_or(MAX_TICKS, |tick| tick + PATIENCE);
            let last = plan.ticks.unwrap_or(after_knockout.min(busy + PATIENCE)).min(MAX_TICKS);
            if playback.world.tick >= last || playback.world.halted {
                break;
            }
            playback.step(bench, plan);
            let world = &playback.world;
            if !(world.attacker().ctrl && world.defender().ctrl) {
                busy = busy.max(world.tick);
            }
            let is_airborne = world.attacker().state.stance == Stance::Airborne;
            if is_airborne || [ATTACKER, DEFENDER].iter().any(|side| has_summons_out(world, *side)) {
                eventful = eventful.max(world.tick);
            }
        }
        playback.tally.damage_taken = first_life.saturating_sub(playback.world.attacker().life);
        playback.ticks = plan.ticks.unwrap_or(busy.max(eventful) + TAIL).min(playback.world.tick);
        playback.film.stage.scenes.truncate(playback.ticks as usize);
        playback.log.rows.truncate(playback.ticks as usize);
        playback
    }

    fn step(&mut self, bench: &Bench, plan: &Plan) {
        let (repertoire, mut before) = (bench.loaded.repertoire(), self.world.clone());
        let next = plan.cues.iter().find(|cue| cue.tick > before.tick);
        let refused = next.filter(|cue| !script::follow(repertoire, cue, &mut self.world));
        refused.into_iter().for_each(|cue| self.why.refuse(&before, cue.state));
        let cued = next.filter(|cue| refused.is_none() && cue.tick == before.tick + 1).map(|cue| cue.state);
        let mut events = Vec::new();
        if self.why.is_full() {
            self.world.step()
        } else {
            self.world.step_observed(&mut events)
        }
        let (world, attacker) = (&self.world, before.attacker());
        let is_committed =
            !attacker.ctrl && !attacker.is_being_hit() && !world.attacker().ctrl && !world.attacker().paused;
        self.meter.observe(&before, world, is_committed && repertoire.starts_any(&before, ATTACKER));
        self.film.observe(world);
        self.why.observe(world, events);
        self.tally.observe(bench, &before, world, cued);
        if !self.record.contacts.is_empty()
            && self.tally.dropped_at.is_none()
            && blows_on(world, DEFENDER).next().is_some()
        {
            before.begin_step();
            self.tally.dropped_at = has_escaped(&before).then_some(world.tick);
        }
        self.record.observe(world);
        self.log.rows.extend(plan.logs.then(|| log_row(world)));
        script::relax(&mut self.world, plan.recovers);
    }
}

impl Tally {
    fn observe(&mut self, bench: &Bench, before: &World, world: &World, cued: Option<i32>) {
        self.attacker_hit_at.extend(blows_on(world, ATTACKER).next().map(|_| world.tick));
        let reversals = world.contacts.iter().filter(|contact| contact.outcome == Outcome::Reversed);
        for contact in reversals.filter(|contact| contact.defender.kind == PartyKind::Root) {
            self.reversed_at[contact.defender.side].get_or_insert(world.tick);
        }
        let (attacker, scenario) = (world.attacker(), &world.scenario);
        let forced = scenario.states[ATTACKER].filter(|_| world.tick == scenario.delays[ATTACKER] + 1);
        let begins = begins_move(Some(&bench.loaded), before.attacker(), attacker) && !attacker.is_being_hit();
        let is_move = |state: &i32| begins && (*state == JUMP || *state >= 100) && !attacker.state.is_guard();
        // A move that hits on its first tick may already have been sent on by `p1stateno`.
        let is_sent_on = attacker.state.entering && attacker.moved;
        let state = if is_sent_on { attacker.state.previous } else { attacker.state.number };
        self.path.extend(forced.or(cued).or(Some(state).filter(is_move)));
    }
}

fn log_table() -> Table {
    let names = ["state", "time", "anim", "element", "x", "y", "ctrl", "pause", "life"];
    let columns = [1, 2].into_iter().flat_map(|player| {
        names.map(|name| Column::number(&format!("p{player}_{name}"), &format!("P{player} {name}")))
    });
    Table::new([Column::number("tick", "Tick")].into_iter().chain(columns))
}

fn log_row(world: &World) -> Row {
    let mut cells = cells![world.tick];
    for actor in &world.actors[..2] {
        let ([x, y], state) = (actor.axis(), &actor.state);
        cells.extend(cells![state.number, state.time, actor.animation.action, actor.element(), x, y]);
        cells.extend(cells![actor.ctrl, actor.hit_pause, actor.life]);
    }
    Row::new(world.tick, cells)
}
