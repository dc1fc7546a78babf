//! What is to be simulated, and how the round is brought to its first tick.

use std::sync::Arc;

use super::{ATTACKER, Bank, CAMERA_TRAVEL, DEFENDER, Keys, Physics, Run, Stance, World};
use crate::compile::{Name, Program, Value};

/// Time enough for a defender to crouch.
const CROUCHING_TICKS: i32 = 15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Guard {
    #[default]
    None,
    /// The engine's automatic guard, which picks high or low and holds no direction.
    Auto,
    /// It guards in its stance, so lows or overheads hit.
    InStance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Numbered(Bank, i32),
    Map(Name),
}

/// Keys that are down from one tick to another, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub keys: Keys,
    pub first: i32,
    pub last: i32,
}

/// Lengths are for a 320-wide screen. Arrays are for the attacker and the defender.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    /// The state that each is sent to, after state -1 has run and without control.
    pub states: [Option<i32>; 2],
    /// The ticks by which each enters that state after tick 1.
    pub delays: [i32; 2],
    /// How far above the ground each starts.
    pub heights: [f32; 2],
    /// The defender's. Crouching holds down, and airborne needs a height.
    pub stance: Stance,
    pub guard: Guard,
    /// Nothing can hit the defender, but it still pushes.
    pub unhittable: bool,
    /// The defender counts as a friend for `affectteam`.
    pub allied: bool,
    /// The room between the two, beyond touching.
    pub gap: f32,
    /// The defender starts with its back to the wall.
    pub corner: bool,
    /// The attacker's. `None` is full.
    pub power: Option<i32>,
    /// The attacker's. They are set before tick 1, and again as its state starts.
    pub variables: Vec<(Variable, f32)>,
    pub presses: [Vec<Press>; 2],
    /// Whether to hold back a character's own computer player. `None` does so if the character will not stand idle.
    pub mute_ai: Option<bool>,
    pub seed: u32,
}

impl Scenario {
    /// One move at point-blank range.
    pub fn of_state(state: i32) -> Self {
        Self { states: [Some(state), None], ..Self::default() }
    }

    pub(crate) fn keys(&self, side: usize, tick: i32) -> Keys {
        let down = self.presses[side].iter().filter(|press| (press.first..=press.last).contains(&tick));
        let resting = if side == DEFENDER && self.stance == Stance::Crouching { Keys::DOWN } else { Keys::default() };
        down.fold(resting, |all, press| all.with(press.keys))
    }
}

impl World {
    /// A world whose next tick is the scenario's first.
    pub fn start(programs: [Arc<Program>; 2], scenario: &Scenario) -> Self {
        Self::warmed_up(programs, scenario.mute_ai).arranged(scenario)
    }

    /// Puts the players of a warmed-up world in their places.
    pub fn arranged(mut self, scenario: &Scenario) -> Self {
        self.scenario = Arc::new(Scenario { stance: scenario.stance, guard: scenario.guard, ..Scenario::default() });
        if scenario.stance == Stance::Crouching {
            (0..CROUCHING_TICKS).for_each(|_| self.step());
        }
        let [attacker, defender] =
            [ATTACKER, DEFENDER].map(|side| self.actors[side].width[0] * self.actors[side].scale);
        let apart = attacker + defender + scenario.gap;
        self.camera.x = if scenario.corner { CAMERA_TRAVEL } else { 0.0 };
        let right = if scenario.corner { self.camera.walls()[1] } else { apart / 2.0 };
        let places = [[right - apart, 0.0 - scenario.heights[ATTACKER]], [right, 0.0 - scenario.heights[DEFENDER]]];
        let root = &mut self.actors[ATTACKER];
        root.power = scenario.power.unwrap_or(root.power_max).min(root.power_max).max(0);
        // One idle tick lets helpers and distances catch up.
        self.put(DEFENDER, places[DEFENDER]);
        self.put(ATTACKER, places[ATTACKER]);
        self.step();
        self.put(ATTACKER, places[ATTACKER]);
        self.pose_defender(scenario);
        self.scenario = Arc::new(scenario.clone());
        self.set_variables();
        self.reseed(scenario.seed);
        self.caveats.retain(|_| self.halted);
        self.contacts.clear();
        self.actors[ATTACKER].power_flow = [0; 2];
        (self.tick, self.first_random, self.steps) = (0, None, 0);
        self
    }

    fn pose_defender(&mut self, scenario: &Scenario) {
        if scenario.allied {
            for actor in self.actors.iter_mut().filter(|actor| actor.side == DEFENDER) {
                (actor.team, actor.attack.team) = (ATTACKER, ATTACKER);
            }
        }
        self.run_tick(None, |run| match scenario.stance {
            Stance::Airborne => {
                run.change_state(DEFENDER, 50, DEFENDER, Some(true));
                let state = &mut run.world.actors[DEFENDER].state;
                (state.stance, state.physics) = (Stance::Airborne, Physics::Airborne);
            }
            Stance::Lying => {
                run.world.change_animation(DEFENDER, 5110, DEFENDER);
                run.change_state(DEFENDER, 5110, DEFENDER, Some(false));
            }
            Stance::Standing | Stance::Crouching => {}
        });
    }

    fn set_variables(&mut self) {
        for (variable, value) in &self.scenario.variables {
            let variables = &mut self.actors[ATTACKER].variables;
            match *variable {
                Variable::Numbered(bank, index) => drop(variables.set(bank, index, Value::Float(*value))),
                Variable::Map(name) => variables.set_map(name, *value),
            }
        }
    }

    /// At the start of each tick.
    pub(crate) fn apply_scenario(&mut self) {
        for side in [ATTACKER, DEFENDER] {
            if self.tick - 1 == self.scenario.delays[side] {
                self.forced[side] = self.forced[side].or(self.scenario.states[side]);
            }
        }
    }

    pub(crate) fn guards_by_itself(&self, index: usize) -> bool {
        index == DEFENDER && self.scenario.guard != Guard::None
    }

    /// Changes how the defender meets attacks from now on. It may be called between the halves of a tick.
    pub fn set_defence(&mut self, guard: Guard, unhittable: bool) {
        let scenario = Arc::make_mut(&mut self.scenario);
        (scenario.guard, scenario.unhittable) = (guard, unhittable);
        if guard != Guard::None {
            self.actors[DEFENDER].guarding = self.can_guard(self.defender());
        }
    }
}

impl Run<'_> {
    pub(crate) fn start_forced_state(&mut self, index: usize) {
        let Some(state) = self.world.forced.get_mut(index).and_then(Option::take) else { return };
        if index == ATTACKER && self.world.tick - 1 == self.world.scenario.delays[ATTACKER] {
            self.world.set_variables();
        }
        self.change_state(index, state, index, Some(false));
    }
}
