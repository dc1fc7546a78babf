//! Finds the inputs that lead from one action to the next. Each candidate is played, so a route always works.

use std::collections::VecDeque;

use actionscope_model::{sort_by, sort_by_key};
use rustc_hash::FxHashMap;

use super::{Press, Run, Scenario, Tally, Visit, simulator::simulate_until};
use crate::{
    Frame,
    character::{Branch, Button, Character, Choices, EdgeKind, Opener},
};

const MAX_ROUTES: usize = 3000;
const MAX_ROUTE_ACTIONS: usize = 40;
const MAX_STEPS: usize = 40_000_000;
/// The frames tried for one branch.
const MAX_TRIES: usize = 8;

#[derive(Clone)]
pub struct Route {
    pub opener: Opener,
    pub scenario: Scenario,
    pub path: Vec<i32>,
    /// What the player does for each action, such as `just X`.
    pub moves: Vec<String>,
}

/// The shortest route to each action that has one.
pub struct Reach {
    pub routes: FxHashMap<i32, Route>,
    pub is_cut: bool,
}

pub struct Search<'a> {
    character: &'a Character,
    steps: usize,
    /// A limit stopped it.
    pub is_cut: bool,
}

impl Route {
    fn of(opener: Opener, choices: Choices, miss: bool) -> Self {
        let scenario = Scenario { start: opener.id, choices, miss, ..Scenario::default() };
        Self { opener, scenario, path: vec![opener.id], moves: vec![opener.label.into()] }
    }

    fn then(&self, scenario: Scenario, visit: &Visit) -> Self {
        let mut route = Self { scenario, ..self.clone() };
        route.path.push(visit.action.id());
        route.moves.push(visit.cause.clone());
        route
    }
}

impl<'a> Search<'a> {
    pub fn new(character: &'a Character) -> Self {
        Self { character, steps: 0, is_cut: false }
    }

    /// Every route that enters no action twice. With `partial`, also those that could go on.
    pub fn combos(&mut self, openers: &[Opener], choices: Choices, partial: bool) -> Vec<(Route, Tally)> {
        let mut combos = Vec::new();
        let mut pending: Vec<Route> = openers.iter().rev().map(|&opener| Route::of(opener, choices, false)).collect();
        while let Some(route) = pending.pop().filter(|_| !self.is_cut) {
            let mut longer: Vec<Route> = Vec::new();
            for (route, run) in self.ways(&route) {
                let mut next = self.successors(&route, &run);
                next.retain(|next| !route.path.contains(&next.path[route.path.len()]));
                self.is_cut |=
                    combos.len() + 1 >= MAX_ROUTES || (route.path.len() >= MAX_ROUTE_ACTIONS && !next.is_empty());
                let goes_on_by_itself = run.visits.len() > route.path.len();
                if next.is_empty() || self.is_cut || (partial && !goes_on_by_itself) {
                    let tally = run.tally(self.character, route.path.len());
                    combos.push((route, tally));
                }
                longer.extend(next);
            }
            pending.extend(longer.into_iter().rev());
        }
        combos
    }

    /// An action that the usual run cannot reach may still be reached on a miss, or in another variant.
    pub fn reach(mut self) -> Reach {
        let character = self.character;
        let mut variants: Vec<u8> =
            character.store.motion_ids().flat_map(|(model, id)| character.store.variants(model, id)).collect();
        sort_by(&mut variants, Ord::cmp);
        variants.dedup();
        let others = variants.into_iter().filter(|&variant| variant > 0).map(|variant| (variant, false));
        let mut routes = FxHashMap::default();
        for (variant, miss) in [(0, false), (0, true)].into_iter().chain(others) {
            if routes.len() < character.actions.len() {
                for (id, route) in self.shortest(Choices { variant, ..Choices::default() }, miss) {
                    routes.entry(id).or_insert(route);
                }
            }
        }
        Reach { routes, is_cut: self.is_cut }
    }

    fn shortest(&mut self, choices: Choices, miss: bool) -> FxHashMap<i32, Route> {
        let mut found = FxHashMap::default();
        let mut queue: VecDeque<Route> =
            self.character.openers().iter().map(|&opener| Route::of(opener, choices, miss)).collect();
        while let Some(route) = queue.pop_front() {
            let id = route.path[route.path.len() - 1];
            if found.contains_key(&id) {
                continue;
            }
            for (way, run) in self.ways(&route) {
                queue.extend(self.successors(&way, &run));
            }
            found.insert(id, route);
        }
        found
    }

    /// The route with each choice that its last action offers: how long to charge, the gauge, or a parry.
    fn ways(&mut self, route: &Route) -> Vec<(Route, Run<'a>)> {
        let Some(run) = self.play(&route.scenario, &route.path) else { return Vec::new() };
        let visit = &run.visits[route.path.len() - 1];
        let mut others = Vec::new();
        if visit.action.control().is_held() {
            let stages = self.character.script(visit.action, Choices { held: None, ..route.scenario.choices }).stages;
            others.extend(
                stages.into_iter().filter(|&frames| frames > 1).map(|frames| charged(route, visit.start, frames)),
            );
        }
        for edge in visit.action.hidden_edges() {
            let mut other = route.clone();
            match edge.kind {
                EdgeKind::Gauge(level) => other.scenario.choices.gauge = level,
                EdgeKind::Parried => other.scenario.choices.parried = true,
                _ => {}
            }
            others.extend((other.scenario.choices != route.scenario.choices).then_some(other));
        }
        let others =
            others.into_iter().filter_map(|other| self.play(&other.scenario, &other.path).map(|run| (other, run)));
        [(route.clone(), run)].into_iter().chain(others).collect()
    }

    /// The routes that are one action longer.
    fn successors(&mut self, route: &Route, run: &Run<'a>) -> Vec<Route> {
        let depth = route.path.len();
        let visit = &run.visits[depth - 1];
        let mut longer = Vec::new();
        for branch in Branch::all() {
            let Some(edge) = visit.action.branch(branch) else { continue };
            let path = [&route.path[..], &[edge.target]].concat();
            let attempt = |press| {
                let mut scenario = route.scenario.clone();
                scenario.presses.push(press);
                sort_by_key(&mut scenario.presses, |press| press.at);
                let run = self.play(&scenario, &path).filter(|run| run.visits[depth].cause == branch.label())?;
                Some(route.then(scenario, &run.visits[depth]))
            };
            longer.extend(candidates(visit, branch).into_iter().take(MAX_TRIES).find_map(attempt));
        }
        longer.extend(run.visits.get(depth).map(|next| route.then(route.scenario.clone(), next)));
        longer
    }

    /// The run as far as the start of the action after `path`, if it starts with that path.
    fn play(&mut self, scenario: &Scenario, path: &[i32]) -> Option<Run<'a>> {
        self.is_cut |= self.steps > MAX_STEPS;
        let run = (!self.is_cut).then(|| simulate_until(self.character, scenario, path.len() + 1))?;
        self.steps += run.steps;
        run.path().starts_with(path).then_some(run)
    }
}

/// The route with the button kept down for `frames` from the start of its last action.
fn charged(route: &Route, start: Frame, frames: Frame) -> Route {
    let mut route = route.clone();
    let (presses, release) = (&mut route.scenario.presses, start + frames);
    match presses.iter_mut().rfind(|press| press.is_down(start)) {
        Some(press) => press.release = release,
        None => presses.push(Press { button: route.opener.button.unwrap_or(Button::Y), at: start, release }),
    }
    if let Some(last) = route.moves.last_mut() {
        last.push_str(&format!(" (charge {frames})"));
    }
    route
}

/// The presses worth trying for a branch, earliest first.
fn candidates(visit: &Visit, branch: Branch) -> Vec<Press> {
    let open = visit.script.open_frames(branch);
    let mut frames: Vec<Frame> = open.iter().map(|range| range.start.max(1)).collect();
    if let Branch::Plain(button) = branch {
        // A just window takes the presses that fall in it.
        frames.extend(visit.script.open_frames(Branch::Just(button)).iter().map(|range| range.end));
    }
    frames.retain(|frame| open.iter().any(|range| range.contains(frame)));
    sort_by(&mut frames, Ord::cmp);
    let frames = frames.into_iter().map(|frame| visit.start + frame);
    match branch {
        Branch::Plain(button) | Branch::Just(button) => frames.map(|frame| Press::tap(button, frame)).collect(),
        Branch::Hold(button) => frames
            .flat_map(|frame| [visit.start + 1, frame].map(|at| Press { button, at, release: frame + 1 }))
            .collect(),
        Branch::Hit => Vec::new(),
    }
}
