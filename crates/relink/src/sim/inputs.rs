//! What presses, holds and skill requests do.

use actionscope_model::{Decision, Location, Verdict};

use super::{
    Press,
    charges::Stock,
    simulator::{Change, Simulator},
};
use crate::{
    character::{Action, Branch, Window},
    definitions::flags,
};

impl<'a> Simulator<'a, '_> {
    /// A hold that begins with a charging action charges it, and is no press within it.
    pub fn begin_charging(&mut self, action: Action<'a>) {
        let is_new_hold = |press: &Press| press.at == self.frame && press.is_hold();
        if let Some(position) = self.waiting.iter().position(|&index| is_new_hold(&self.scenario.presses[index])) {
            let index = self.waiting.remove(position);
            let outcome = format!("charges {} until {}", action.id(), self.scenario.presses[index].release);
            self.judge(index, Verdict::Pass, &outcome, Some(action.location()));
        }
    }

    pub fn press_while_idle(&mut self) -> Option<Change<'a>> {
        while !self.waiting.is_empty() {
            let index = self.waiting.remove(0);
            if let Some(change) = self.start_opener(index, "no action is playing", false) {
                return Some(change);
            }
        }
        None
    }

    pub fn press_branch(&mut self) -> Option<Change<'a>> {
        for index in self.waiting.clone() {
            let Press { button, at, .. } = self.scenario.presses[index];
            let (visit, playing) = self.current()?;
            let (action, plain) = (visit.action, Branch::Plain(button));
            let just = action.branch(Branch::Just(button)).and(self.open_window(Branch::Just(button)));
            let open = self.open_window(plain).filter(|_| self.local_frame() >= playing.follow_ups_from);
            // A press that was only kept for later is not perfectly timed.
            let change = match (just.filter(|_| at == self.frame && playing.stored.is_none()), open) {
                (Some(window), _) => {
                    self.judge(
                        index,
                        Verdict::Skip,
                        "stored by Flag1:18, but the action is left before Flag1:19",
                        self.source(window),
                    );
                    self.playing.as_mut()?.stored = Some(index);
                    None
                }
                (_, Some(_)) if !action.follows_branches() => {
                    self.start_opener(index, "bit 0 of straddleFlagBit_ is clear", action.control().airborne)
                }
                (_, Some(window)) if action.branch(plain).is_some() => {
                    self.take(index, plain, &format!("{} is open", window.flag), window)
                }
                _ => {
                    if at == self.frame {
                        self.refuse(index);
                    }
                    continue;
                }
            };
            self.waiting.retain(|&other| other != index);
            if change.is_some() {
                return change;
            }
        }
        None
    }

    pub fn just_branch(&mut self) -> Option<Change<'a>> {
        let (visit, playing) = self.current()?;
        let (index, frame) = (playing.stored?, self.local_frame());
        let fire = visit.script.windows_of(&[flags::JUST_FIRE]).into_iter().find(|fire| fire.time.covers(frame))?;
        self.playing.as_mut()?.stored = None;
        let reason = format!("perfect timing; Flag1:19 fires at {}", self.frame);
        self.take(index, Branch::Just(self.scenario.presses[index].button), &reason, fire)
    }

    pub fn hold_branch(&mut self) -> Option<Change<'a>> {
        let action = self.current()?.0.action;
        let (index, branch, window) = self.down.iter().find_map(|&index| {
            let branch = Branch::Hold(self.scenario.presses[index].button);
            action.branch(branch).and(self.open_window(branch)).map(|window| (index, branch, window))
        })?;
        self.waiting.retain(|&other| other != index);
        self.take(index, branch, &format!("down during Flag1:17 at {}", self.frame), window)
    }

    pub fn skill_request(&mut self) -> Option<Change<'a>> {
        while let Some(&(_, id)) = self.scenario.skills.get(self.next_skill).filter(|(frame, _)| *frame <= self.frame) {
            self.next_skill += 1;
            let (action, verdict, outcome) = self.resolve(id);
            let obstacle = action.and_then(|action| self.skill_obstacle(action));
            let title = format!("Skill {id} at {}: {}", self.frame, obstacle.as_ref().unwrap_or(&outcome));
            self.record(title, if obstacle.is_some() { Verdict::Fail } else { verdict }, action.map(Action::location));
            if let (Some(action), None) = (action, obstacle) {
                return Some((action, "skill".into()));
            }
        }
        None
    }

    fn skill_obstacle(&self, action: Action<'a>) -> Option<String> {
        let stock = Stock::of(self.character, action, &self.run.cooldowns, self.frame);
        if stock.left <= 0 {
            return Some(
                stock.returns.map_or("it has had its one use".into(), |(next, _)| format!("no charge until {next}")),
            );
        }
        let windows = self.current()?.0.script.windows_of(&[flags::SKILL]);
        self.window_status(&windows, flags::SKILL, self.frame + 1).err()
    }

    fn start_opener(&mut self, index: usize, reason: &str, in_air: bool) -> Option<Change<'a>> {
        let button = self.scenario.presses[index].button;
        let Some(opener) = self.character.opener(button, in_air).or(self.character.opener(button, false)) else {
            self.judge(index, Verdict::Fail, &format!("{reason}, and the opener for {button} is not known"), None);
            return None;
        };
        let (action, verdict, outcome) = self.resolve(opener.id);
        let kind = if opener.is_guess { "the usual opener" } else { "the opener" };
        self.judge(index, verdict, &format!("{reason}, so it {outcome}, {kind}"), action.map(Action::location));
        Some((action?, format!("{button} opener")))
    }

    fn take(&mut self, index: usize, branch: Branch, reason: &str, window: Window) -> Option<Change<'a>> {
        let (action, verdict, outcome) = self.resolve(self.current()?.0.action.branch(branch)?.target);
        let press = self.scenario.presses[index];
        let outcome = match branch {
            Branch::Plain(_) if press.at < self.frame => {
                format!("buffered until {}; {reason}, so it {outcome}", self.frame)
            }
            _ => format!("{reason}, so it {outcome}"),
        };
        if self.run.verdicts[index].verdict == Verdict::Pass {
            // The press has done something already, and is now held into a later action.
            self.record(format!("{} still {outcome}", press.button), verdict, self.source(window));
        } else {
            self.judge(index, verdict, &outcome, self.source(window));
        }
        Some((action?, branch.label().into()))
    }

    fn source(&self, window: Window) -> Option<Location> {
        self.character.locate(window.time.entry.node)
    }

    /// Gives a press its verdict, in place of any that it had.
    pub fn judge(&mut self, index: usize, verdict: Verdict, outcome: &str, source: Option<Location>) {
        let press = self.scenario.presses[index];
        let title = match press.is_hold() {
            true => format!("{} held {} to {}: {outcome}", press.button, press.at, press.release - 1),
            false => format!("{} at {}: {outcome}", press.button, press.at),
        };
        let checks = self.checks(press);
        self.run.verdicts[index] = Decision { start: press.at, end: press.release, title, verdict, checks, source };
    }
}
