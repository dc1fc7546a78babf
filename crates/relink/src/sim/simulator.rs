//! The frame loop, and what an action does by itself. On each frame its events come first, then hits, then inputs.

use actionscope_model::{Decision, Location, Verdict};

use super::{
    Run, Scenario, Visit,
    charges::Stock,
    run::{Buff, Hit},
};
use crate::{
    Frame,
    character::{Action, Branch, Character, Choices, Edge, MAX_FRAME, Timed, Window},
    definitions::{fields::Field, flags, tracks},
};

/// More than this means that actions lead to each other without end.
const MAX_VISITS: usize = 500;
const MAX_STEPS: usize = 20_000_000;
const MAX_EVENTS: usize = 20_000;

/// The action to go to, and why.
pub(super) type Change<'a> = (Action<'a>, String);

/// The state of the action that is playing.
#[derive(Default)]
pub(super) struct Playing<'a> {
    /// By [`Branch::index`].
    pub windows: [Vec<Window<'a>>; 7],
    pub follow_ups_from: Frame,
    /// The press that a just window has stored.
    pub stored: Option<usize>,
    spends_at: Option<Frame>,
    next_flag: usize,
    armed: usize,
    has_hit: bool,
}

pub(super) struct Simulator<'a, 's> {
    pub character: &'a Character,
    pub scenario: &'s Scenario,
    pub run: Run<'a>,
    pub frame: Frame,
    pub playing: Option<Playing<'a>>,
    /// The presses that have been made and not yet used or dropped.
    pub waiting: Vec<usize>,
    /// The presses that are down.
    pub down: Vec<usize>,
    pub next_skill: usize,
    last_visit: usize,
}

pub fn simulate<'a>(character: &'a Character, scenario: &Scenario) -> Run<'a> {
    simulate_until(character, scenario, MAX_VISITS)
}

/// Stops on the first frame of action number `last_visit`, counted from 1.
pub(super) fn simulate_until<'a>(character: &'a Character, scenario: &Scenario, last_visit: usize) -> Run<'a> {
    let run = Run { verdicts: vec![Decision::default(); scenario.presses.len()], ..Run::default() };
    let mut simulator = Simulator {
        character,
        scenario,
        run,
        frame: 0,
        playing: None,
        waiting: Vec::new(),
        down: Vec::new(),
        next_skill: 0,
        last_visit: last_visit.min(MAX_VISITS),
    };
    simulator.play();
    simulator.run
}

impl<'a> Simulator<'a, '_> {
    fn play(&mut self) {
        let scenario = self.scenario;
        let last_input = scenario.presses.last().map(|press| press.at).max(scenario.skills.last().map(|skill| skill.0));
        let mut change = self.character.actions.get(scenario.start).map(|action| (action, "start".to_owned()));
        let mut presses = scenario.presses.iter().enumerate().peekable();
        loop {
            self.down.retain(|&index| scenario.presses[index].is_down(self.frame));
            while let Some((index, _)) = presses.next_if(|(_, press)| press.at <= self.frame) {
                self.waiting.push(index);
                self.down.push(index);
            }
            while let Some((action, cause)) = change.take().or_else(|| self.step()) {
                if self.is_past_limits() {
                    break;
                }
                self.enter(action, cause);
            }
            self.waiting.retain(|&index| scenario.presses[index].at + scenario.buffer > self.frame);
            self.run.is_cut = self.is_past_limits();
            if self.run.is_cut || (self.playing.is_none() && last_input.is_none_or(|last| last <= self.frame)) {
                return self.leave();
            }
            self.frame += 1;
        }
    }

    fn is_past_limits(&self) -> bool {
        let Run { visits, steps, events, .. } = &self.run;
        self.frame >= MAX_FRAME || visits.len() >= self.last_visit || *steps >= MAX_STEPS || events.len() >= MAX_EVENTS
    }

    fn enter(&mut self, action: Action<'a>, cause: String) {
        self.leave();
        let release = self.down.iter().map(|&index| self.scenario.presses[index].release).max();
        let held = Some(release.map_or(0, |release| release - self.frame));
        let script = self.character.script(action, Choices { held, ..self.scenario.choices });
        // A follow-up without Flag1:7 goes on with the charge that its skill has spent.
        let is_paid = self.playing_skill_continues(action) && script.with_flag(flags::SPEND_CHARGE).next().is_none();
        self.playing = Some(Playing {
            windows: Branch::all().map(|branch| script.windows(branch)),
            follow_ups_from: script.follow_ups_from(),
            spends_at: script.spend_frame().filter(|_| !is_paid),
            ..Playing::default()
        });
        self.run.steps += 100 + 20 * script.size();
        self.run.visits.push(Visit { action, script, start: self.frame, end: self.frame, cause });
        if action.control().is_held() {
            self.begin_charging(action);
        }
    }

    fn playing_skill_continues(&self, next: Action) -> bool {
        let leads_there =
            |visit: &Visit| visit.action.is_skill() && visit.action.edges().iter().any(|edge| edge.target == next.id());
        self.run.visits.last().is_some_and(|visit| visit.end == self.frame && leads_there(visit))
    }

    fn leave(&mut self) {
        if let Some(visit) = self.playing.take().and(self.run.visits.last_mut()) {
            visit.end = self.frame;
        }
    }

    /// Plays the current frame of the current action, and gives the action that takes over on it.
    fn step(&mut self) -> Option<Change<'a>> {
        self.run.steps += 1 + self.down.len() + self.waiting.len();
        let Some((visit, _)) = self.current() else { return self.skill_request().or_else(|| self.press_while_idle()) };
        if self.local_frame() >= visit.script.length {
            let exit = visit.script.exit;
            self.spend_charge();
            let change = exit.and_then(|edge| self.follow(edge, &format!("{} at {}", edge.kind.label(), self.frame)));
            self.leave();
            return change.or_else(|| self.step());
        }
        self.run.steps += (visit.script.size() * (1 + self.waiting.len())) / 4;
        self.fire_flags();
        self.spend_charge();
        self.land_hit();
        self.just_branch()
            .or_else(|| self.hit_branch())
            .or_else(|| self.skill_request())
            .or_else(|| self.press_branch())
            .or_else(|| self.just_branch())
            .or_else(|| self.hold_branch())
    }

    pub fn current(&self) -> Option<(&Visit<'a>, &Playing<'a>)> {
        self.run.visits.last().zip(self.playing.as_ref())
    }

    pub fn local_frame(&self) -> Frame {
        self.frame - self.run.visits.last().map_or(0, |visit| visit.start)
    }

    pub fn open_window(&self, branch: Branch) -> Option<Window<'a>> {
        let frame = self.local_frame();
        self.playing.as_ref()?.windows[branch.index()].iter().find(|window| window.time.covers(frame)).copied()
    }

    fn fire_flags(&mut self) -> Option<()> {
        let frame = self.local_frame();
        loop {
            let playing = self.playing.as_mut()?;
            let timed =
                *self.run.visits.last()?.script.flags.get(playing.next_flag).filter(|timed| timed.start <= frame)?;
            playing.next_flag += 1;
            playing.armed += usize::from(flags::ARM_HIT.is_in(timed.entry.bits));
            if flags::APPLY_EFFECTS.is_in(timed.entry.bits) {
                self.apply_effects("Flag1:2", timed);
            }
            if flags::START_FSM.is_in(timed.entry.bits) {
                let title = format!("Flag1:4 at {}: starts an FSM here; its hits are not counted", self.frame);
                self.record(title, Verdict::Skip, self.character.locate(timed.entry.node));
            }
        }
    }

    fn apply_effects(&mut self, cause: &str, timed: Timed) -> Option<()> {
        for effect in self.current()?.0.action.effects() {
            let title = format!("{cause} at {}: {}", self.frame, effect.describe());
            self.record(title, Verdict::Skip, self.character.locate(timed.entry.node));
            self.run.buffs.push(Buff { frame: self.frame, effect });
        }
        Some(())
    }

    fn spend_charge(&mut self) -> Option<()> {
        let frame = self.local_frame();
        self.playing.as_mut()?.spends_at.take_if(|at| *at <= frame)?;
        let (visit, _) = self.current()?;
        let flag = visit.script.with_flag(flags::SPEND_CHARGE).next();
        let source = flag.and_then(|timed| self.character.locate(timed.entry.node));
        let cause = if flag.is_some() { "Flag1:7" } else { "A skill without Flag1:7" };
        let stock = Stock::of(self.character, visit.action, &self.run.cooldowns, self.frame);
        let outcome = if stock.left > 0 {
            let cooldown = stock.spend();
            let back =
                cooldown.ready.map_or("it can be used only once".into(), |ready| format!("it returns at {ready}"));
            self.run.cooldowns.push(cooldown);
            format!("spends a charge, leaving {} of {}; {back}", stock.left - 1, stock.most)
        } else {
            "has no charge left to spend".into()
        };
        self.record(format!("{cause} at {}: {outcome}", self.frame), Verdict::Skip, source);
        Some(())
    }

    fn land_hit(&mut self) -> Option<()> {
        let (visit, playing) = self.current().filter(|_| !self.scenario.miss)?;
        let frame = self.local_frame();
        let (action, hitbox) = (visit.action, *visit.script.hitboxes.iter().find(|hitbox| hitbox.covers(frame))?);
        if playing.armed == 0 {
            if hitbox.start == frame {
                let title = format!("Hitbox at {}: no hit, as no Flag0:5 has armed one for it", self.frame);
                self.record(title, Verdict::Skip, self.character.locate(hitbox.entry.node));
            }
            return None;
        }
        let playing = self.playing.as_mut()?;
        playing.armed -= 1;
        playing.has_hit = true;
        self.run.hits.push(Hit { frame: self.frame, visit: self.run.visits.len() - 1, hitbox: hitbox.entry });
        let rate = hitbox.entry.rate.map_or("no AttackRate".into(), |rate| format!("attack rate {rate}"));
        self.record(
            format!("Hit {} at {}: {rate}", self.run.hits.len(), self.frame),
            Verdict::Pass,
            self.character.locate(hitbox.entry.node),
        );
        if action.flag(Field::TriggerOnHit) && hitbox.entry.bits >> tracks::EFFECTS_ON_HIT_BIT & 1 == 1 {
            self.apply_effects("The hit", hitbox);
        }
        Some(())
    }

    fn hit_branch(&mut self) -> Option<Change<'a>> {
        let window = self.open_window(Branch::Hit)?;
        let (visit, playing) = self.current()?;
        let edge = visit.action.branch(Branch::Hit)?;
        if playing.has_hit {
            return self.follow(edge, &format!("Flag0:19 at {}, after a hit", self.frame));
        }
        if window.time.end == self.local_frame() + 1 {
            let title = format!("Flag0:19 at {}: nothing has hit yet, so no branch to {}", self.frame, edge.target);
            self.record(title, Verdict::Fail, self.character.locate(window.time.entry.node));
        }
        None
    }

    /// Takes an edge that needs no press.
    fn follow(&mut self, edge: Edge, cause: &str) -> Option<Change<'a>> {
        let source = self.current()?.0.action.locate(edge.key.0, edge.key.1);
        let (target, verdict, outcome) = self.resolve(edge.target);
        self.record(format!("{cause}: {outcome}"), verdict, Some(source));
        Some((target?, edge.kind.label()))
    }

    /// The action with this id, and how going there reads.
    pub fn resolve(&self, id: i32) -> (Option<Action<'a>>, Verdict, String) {
        match self.character.actions.get(id) {
            Some(action) => (Some(action), Verdict::Pass, format!("goes to {}", self.character.label(action))),
            None => (None, Verdict::Fail, format!("leads to {id}, which is not in the action file")),
        }
    }

    pub fn record(&mut self, title: String, verdict: Verdict, source: Option<Location>) {
        self.run.events.push(Decision {
            start: self.frame,
            end: self.frame + 1,
            title,
            verdict,
            checks: Vec::new(),
            source,
        });
    }
}
