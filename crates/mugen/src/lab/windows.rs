//! Finds the ticks on which a move can be cancelled, by trying the inputs on each of them.

use std::collections::BTreeMap;

use actionscope_model::Location;

use super::{
    bench::{Bench, Doubts},
    repertoire::Input,
    script::blows_on,
};
use crate::sim::{ATTACKER, DEFENDER, Event, Guard, Outcome, Scenario, World};

/// A move is followed for this long.
const MAX_MOVE_TICKS: i32 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Hit,
    Guard,
    Whiff,
}

impl Case {
    pub const ALL: [Self; 3] = [Self::Hit, Self::Guard, Self::Whiff];

    pub fn name(self) -> &'static str {
        ["hit", "guard", "whiff"][self as usize]
    }
}

pub struct Cancel {
    /// For each [`Case`], runs of the move's own ticks, which leave hit pauses out.
    pub windows: [Vec<(i32, i32)>; 3],
    /// The first chance, with the scenario's tick.
    pub first: (Case, i32),
    pub input: String,
    /// The ChangeState.
    pub source: Option<Location>,
}

#[derive(Default)]
pub struct Windows {
    /// By the state that they lead to.
    pub cancels: BTreeMap<i32, Cancel>,
    pub touches: bool,
    pub doubts: Doubts,
}

impl Windows {
    /// With a `target`, only the cancels into it.
    pub fn of(bench: &Bench, scenario: &Scenario, target: Option<i32>) -> Self {
        let (mut windows, start) = (Self::default(), bench.start(scenario));
        for case in Case::ALL {
            let mut world = start.clone();
            world.set_defence(if case == Case::Guard { Guard::Auto } else { Guard::None }, case == Case::Whiff);
            if case != Case::Guard || windows.touches {
                windows.run(bench, world, case, target);
            }
        }
        windows
    }

    fn run(&mut self, bench: &Bench, mut world: World, case: Case, target: Option<i32>) {
        let wanted = |input: &Input| target.is_none_or(|target| input.leads_to(target));
        let (mut own_ticks, mut applies) = (0, case == Case::Whiff);
        let mut next = world.clone();
        next.step();
        while world.tick < MAX_MOVE_TICKS && !world.halted {
            own_ticks += i32::from(!world.attacker().in_hit_pause());
            world.clone_from(&next);
            next.step();
            if let Some(blow) = blows_on(&world, DEFENDER).last() {
                self.touches = true;
                applies = (blow.outcome == Outcome::Guarded) == (case == Case::Guard);
            }
            // What starts on the tick on which the move ends anyway is no cancel.
            if world.attacker().ctrl || next.attacker().ctrl || world.attacker().is_being_hit() {
                break;
            }
            let starts = if applies { bench.loaded.repertoire().starts(&world, ATTACKER, &wanted) } else { Vec::new() };
            for start in starts.into_iter().filter(|start| target.is_none_or(|target| start.state == target)) {
                let cancel = self.cancels.entry(start.state).or_insert_with(|| Cancel {
                    windows: Default::default(),
                    first: (case, world.tick + 1),
                    input: start.notation(world.attacker()),
                    source: controller(&world, start.input),
                });
                match cancel.windows[case as usize].last_mut().filter(|run| run.1 >= own_ticks) {
                    Some(run) => run.1 = own_ticks + 1,
                    None => cancel.windows[case as usize].push((own_ticks + 1, own_ticks + 1)),
                }
            }
        }
        self.doubts.add(Doubts::of(&world));
    }
}

/// The controller that answers an input on the next tick.
fn controller(world: &World, input: &Input) -> Option<Location> {
    let (mut world, mut events) = (world.clone(), Vec::new());
    input.press(&mut world, ATTACKER);
    world.step_observed(&mut events);
    events.iter().find_map(|event| match event {
        Event::StateChanged { actor, at, .. } if actor.id == world.attacker().id => at.map(|site| world.locate(site)),
        _ => None,
    })
}
