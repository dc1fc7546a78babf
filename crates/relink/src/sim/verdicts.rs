//! Why a press did or did not take a branch.

use actionscope_model::{Check, Verdict};

use super::{Press, simulator::Simulator};
use crate::{
    Frame,
    character::{Branch, Step, Window},
    definitions::{
        fields::Field,
        flags::{self, Flag},
    },
    names::{Role, TrackKind},
};

impl Simulator<'_, '_> {
    /// Words the failure of a press by the branch that it came nearest to.
    pub fn refuse(&mut self, index: usize) -> Option<()> {
        let press = self.scenario.presses[index];
        let (visit, playing) = self.current()?;
        let frame = self.local_frame();
        let distance = |branch: &Branch| {
            let gaps = playing.windows[branch.index()]
                .iter()
                .map(|window| (window.time.start - frame).max(frame - window.time.end + 1));
            gaps.min().unwrap_or(Frame::MAX)
        };
        let usable = branches(press).into_iter().filter(|&branch| self.has(branch));
        let nearest =
            usable.min_by_key(|branch| (matches!(branch, Branch::Hold(_)) != press.is_hold(), distance(branch)));
        let outcome = match nearest {
            Some(branch) => {
                self.timing(branch, press).err().unwrap_or_else(|| "another press is stored already".into())
            }
            None => format!("{} has no {} branch", visit.action.id(), press.button),
        };
        let source = nearest.map_or_else(|| visit.action.location(), |branch| visit.action.locate(branch.field(), 1));
        self.judge(index, Verdict::Fail, &outcome, Some(source));
        Some(())
    }

    /// A line for each of the button's three branches.
    pub fn checks(&self, press: Press) -> Vec<Check> {
        let Some((visit, _)) = self.current() else { return Vec::new() };
        let check = |branch: Branch| {
            let target = visit.action.branch(branch).map_or("none".into(), |edge| edge.target.to_string());
            let (verdict, values) = match self.has(branch).then(|| self.timing(branch, press)) {
                // A tap is no attempt at a hold.
                Some(Err(shut)) if matches!(branch, Branch::Hold(_)) && !press.is_hold() => (Verdict::Skip, shut),
                Some(Ok(open)) => (Verdict::Pass, open),
                Some(Err(shut)) => (Verdict::Fail, shut),
                None => (Verdict::Skip, String::new()),
            };
            let (label, source) =
                (format!("{} is {target}", branch.field().key(1)), visit.action.locate(branch.field(), 1));
            Check { number: None, label, verdict, values, source: Some(source) }
        };
        branches(press).map(check).into()
    }

    /// Whether the branch leads anywhere. Without bit 0 of `straddleFlagBit_`, a plain press leads to an opener.
    fn has(&self, branch: Branch) -> bool {
        let opens = |follows: bool| matches!(branch, Branch::Plain(_)) && !follows;
        self.current()
            .is_some_and(|(visit, _)| visit.action.branch(branch).is_some() || opens(visit.action.follows_branches()))
    }

    fn timing(&self, branch: Branch, press: Press) -> Result<String, String> {
        let (visit, playing) = self.current().ok_or_else(String::new)?;
        let windows = &playing.windows[branch.index()];
        match branch {
            Branch::Hold(_) => self.window_status(windows, flags::HOLD, press.release.max(self.frame + 1)),
            Branch::Just(_) if windows.is_empty() && visit.script.with_flag(flags::JUST_WINDOW).next().is_some() => {
                Err("no Flag1:19 follows Flag1:18".into())
            }
            Branch::Just(_) => self.window_status_at(press.at, windows, flags::JUST_WINDOW, press.at + 1),
            _ => {
                let open = self.window_status(windows, flags::CHAIN, self.frame + 1)?;
                let key = Field::ComboCut.key(1);
                match playing.follow_ups_from {
                    Frame::MAX => Err(format!("{key} holds it back, and no Flag1:7 spends a charge")),
                    from if from > self.local_frame() => {
                        Err(format!("{key} holds it back until Flag1:7 at {}", visit.start + from))
                    }
                    _ => Ok(open),
                }
            }
        }
    }

    /// Whether a window is open between now and `release`, and if not, what the nearest one does.
    pub fn window_status(&self, windows: &[Window], usual: Flag, release: Frame) -> Result<String, String> {
        self.window_status_at(self.frame, windows, usual, release)
    }

    fn window_status_at(&self, at: Frame, windows: &[Window], usual: Flag, release: Frame) -> Result<String, String> {
        let (visit, _) = self.current().ok_or_else(String::new)?;
        let bounds = |window: &Window| (visit.start + window.time.start, visit.start + window.time.end);
        let gap = |window: &&Window| (bounds(window).0 - release + 1).max(at - bounds(window).1 + 1);
        let Some(window) = windows.iter().min_by_key(gap) else {
            return Err(match visit.script.steps.first().filter(|_| !visit.script.steps.iter().any(Step::has_flags)) {
                Some(step) => format!(
                    "no window is known without {}",
                    Role::Track(step.id, 0, TrackKind::FLAGS).game_path(self.character.model)
                ),
                None => format!("{usual} never opens in {}", visit.action.id()),
            });
        };
        let ((start, end), flag) = (bounds(window), window.flag);
        match window.closed_by {
            _ if release <= start && usual == flags::HOLD => Err(format!("let go too early, {flag} opens at {start}")),
            _ if release <= start => Err(format!("too early, {flag} opens at {start}")),
            Some(closer) if at >= end => Err(format!("too late, {closer} closed {flag} at {end}")),
            None if at >= end => Err(format!("too late, {flag} closed at {end}")),
            _ => Ok(format!("{flag} is open on frames {start} to {}", end - 1)),
        }
    }
}

fn branches(press: Press) -> [Branch; 3] {
    [Branch::Just(press.button), Branch::Plain(press.button), Branch::Hold(press.button)]
}
