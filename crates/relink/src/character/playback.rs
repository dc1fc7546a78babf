//! Turns an action into a script, as its control type would play it.

use actionscope_model::{sort_by, sort_by_key};

use super::{Action, Character, EdgeKind, MAX_FRAME, Motion, Script, Step, to_frames};
use crate::{Frame, definitions::controls::Behaviour, names::MotionId};

const MAX_STAGES: usize = 8;
/// A loop stops repeating its entries once the script holds this many.
const MAX_SCRIPT_SIZE: usize = 10_000;
/// The length given to a motion of which nothing was dropped.
const UNKNOWN_LENGTH: Frame = 60;

/// What the game decides at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub variant: u8,
    /// How many frames the button stays down. Without it, each phase of a full charge plays.
    pub held: Option<Frame>,
    pub gauge: usize,
    pub parried: bool,
    pub as_authored: bool,
}

impl Character {
    pub fn script<'a>(&'a self, action: Action<'a>, choices: Choices) -> Script<'a> {
        let script = Script { action: Some(action), as_authored: choices.as_authored, ..Script::default() };
        let mut player = Player { character: self, action, choices, script };
        player.play();
        sort_by_key(&mut player.script.flags, |timed| timed.start);
        player.script
    }

    /// Each way in which the action can play: by variant, by how long it is held, and by what a counter meets.
    pub fn alternatives(&self, action: Action) -> Vec<Choices> {
        let full = self.script(action, Choices::default());
        let variants = full.steps.iter().flat_map(|step| self.store.variants(self.model, step.id));
        let mut variants: Vec<u8> = variants.chain([0]).collect();
        sort_by(&mut variants, Ord::cmp);
        variants.dedup();
        let mut ways = vec![Choices { held: action.control().is_held().then_some(1), ..Choices::default() }];
        ways.extend(full.stages.iter().map(|&frames| Choices { held: Some(frames), ..Choices::default() }));
        if action.control().is_held() {
            ways.push(Choices::default());
        }
        if action.control().behaviour == Behaviour::Counter {
            ways.push(Choices { parried: true, ..Choices::default() });
        }
        variants.into_iter().flat_map(|variant| ways.iter().map(move |&way| Choices { variant, ..way })).collect()
    }
}

impl<'a> Script<'a> {
    /// A motion on its own.
    pub fn of_motion(motion: &'a Motion, as_authored: bool) -> Self {
        let mut script = Self { as_authored, ..Self::default() };
        script.append(motion.id, Some(motion), "", script.length_of(Some(motion)));
        sort_by_key(&mut script.flags, |timed| timed.start);
        script
    }

    fn length_of(&self, motion: Option<&Motion>) -> Frame {
        let length = |motion: &Motion| if self.as_authored { motion.length() } else { motion.played(motion.length()) };
        motion.map_or(UNKNOWN_LENGTH, length).max(1)
    }

    fn append(&mut self, id: MotionId, motion: Option<&'a Motion>, role: &'static str, frames: Frame) {
        let step = Step { id, role, start: self.length, end: (self.length + frames).min(MAX_FRAME), motion };
        if step.start >= step.end {
            return;
        }
        if let Some(motion) = motion {
            let [flags, hitboxes] = [&motion.flags, &motion.hitboxes]
                .map(|entries| entries.iter().filter_map(|entry| self.place(&step, entry)).collect::<Vec<_>>());
            self.flags.extend(flags);
            self.hitboxes.extend(hitboxes);
        }
        self.length = step.end;
        self.steps.push(step);
    }

    pub fn size(&self) -> usize {
        self.steps.len() + self.flags.len() + self.hitboxes.len()
    }
}

/// A motion slot, and what the control type adds to its id.
type Slot = (usize, usize);

struct Player<'a> {
    character: &'a Character,
    action: Action<'a>,
    choices: Choices,
    script: Script<'a>,
}

impl<'a> Player<'a> {
    fn play(&mut self) {
        match self.action.control().behaviour {
            Behaviour::InOrder | Behaviour::Travel | Behaviour::Undocumented => {
                (1..=self.action.control().slots.len()).for_each(|slot| self.once((slot, 0)));
            }
            Behaviour::StandingCharge => self.standing_charge(),
            Behaviour::MovingCharge => {
                let stage = self.simple_charge(self.action.count(2, MAX_STAGES).max(1));
                self.once((3, 0x10 * stage));
            }
            Behaviour::ChargedPlunge => {
                self.choices.variant = self.simple_charge(1) as u8;
                (3..=5).for_each(|slot| self.once((slot, 0)));
            }
            Behaviour::AirCharge => {
                let stage = self.simple_charge(1);
                self.once((3 + stage, 0));
            }
            Behaviour::HoldLoop => self.hold_loop(),
            Behaviour::GaugeDispatch => {
                let level = self.choices.gauge.min(self.action.count(1, 4).saturating_sub(1));
                self.exit(EdgeKind::Gauge(level));
            }
            Behaviour::Counter => self.counter(),
            Behaviour::StagedCast => self.staged_cast(),
        }
    }

    fn standing_charge(&mut self) {
        let has_stages = self.action.work(7) != 0.0;
        let stages = if has_stages { self.action.count(12, MAX_STAGES).max(1) } else { 1 };
        if self.action.work(10) == 0.0 {
            self.once_while_held((1, 0))
        } else {
            self.once((1, 0))
        }
        for stage in 0..stages {
            if !self.charge((2, 2 * stage), self.seconds(1)) {
                break;
            }
            self.once_while_held((4, 2 * stage));
        }
        self.until_released((3, 0));
        let stage = self.script.stages.len();
        if (stage == 0 && self.exit(EdgeKind::TapRelease)) || self.exit(EdgeKind::Release) {
            return;
        }
        if has_stages {
            self.choices.variant = stage as u8;
        }
        self.once((if stage == 0 { 5 } else { 6 }, 0));
    }

    /// Plays slot 1, then slot 2 while the button is down. Gives the stage reached.
    fn simple_charge(&mut self, stages: usize) -> usize {
        self.once((1, 0));
        let reached = (0..stages).take_while(|_| self.charge((2, 0), self.seconds(1))).count();
        if self.choices.held.is_some() {
            self.until_released((2, 0));
        }
        reached
    }

    fn hold_loop(&mut self) {
        self.once((1, 0));
        let repeats = self.action.count(4, 1000) as Frame;
        let longest = if self.action.work(3) == 0.0 { self.seconds(1) } else { repeats * self.length((2, 0)) };
        self.charge((2, 0), longest.min(MAX_FRAME));
        self.once((3, 0));
    }

    fn counter(&mut self) {
        self.once((1, 0));
        let (kind, slot) = if self.choices.parried { (EdgeKind::Parried, 3) } else { (EdgeKind::NotParried, 4) };
        if !self.choices.parried {
            self.repeat((2, 0), self.seconds(1));
        }
        if !self.exit(kind) {
            self.once((slot, 0));
        }
    }

    fn staged_cast(&mut self) {
        self.once((1, 0));
        for stage in 1..=self.action.count(1, 4) {
            if !self.charge((2 * stage, 0), self.seconds(1 + stage)) {
                break;
            }
            self.once_while_held((2 * stage + 1, 0));
        }
        self.until_released((10, 0));
        (0..=self.script.stages.len()).rev().any(|stage| self.exit(EdgeKind::Stage(stage)));
    }

    /// Ends the action in another, if it has such an edge.
    fn exit(&mut self, kind: EdgeKind) -> bool {
        self.script.exit = self.action.hidden_edges().into_iter().find(|edge| edge.kind == kind);
        self.script.exit.is_some()
    }

    fn seconds(&self, work: usize) -> Frame {
        to_frames(self.action.work(work)).max(0)
    }

    /// The frames until the button is let go, which are negative afterwards.
    fn still_held(&self) -> Frame {
        self.choices.held.map_or(MAX_FRAME, |held| held - self.script.length)
    }

    /// Repeats a motion for `frames` or until the release, and tells whether that completed a stage.
    fn charge(&mut self, slot: Slot, frames: Frame) -> bool {
        let held = self.still_held();
        self.repeat(slot, frames.min(held));
        if held >= frames {
            self.script.stages.push(self.script.length);
        }
        held >= frames
    }

    fn until_released(&mut self, slot: Slot) {
        if self.choices.held.is_some() { self.repeat(slot, self.still_held()) } else { self.once(slot) }
    }

    fn once(&mut self, slot: Slot) {
        self.repeat(slot, self.length(slot));
    }

    fn once_while_held(&mut self, slot: Slot) {
        self.repeat(slot, self.length(slot).min(self.still_held()));
    }

    /// An empty slot has no length.
    fn length(&self, slot: Slot) -> Frame {
        self.motion(slot).map_or(0, |(_, motion)| self.script.length_of(motion))
    }

    fn repeat(&mut self, slot: Slot, frames: Frame) {
        let end = (self.script.length + frames.max(0)).min(MAX_FRAME);
        if let Some((id, motion)) = self.motion(slot) {
            let (role, length) =
                (self.action.control().slot_role(slot.0).unwrap_or_default(), self.script.length_of(motion));
            let entries = motion.map_or(0, |motion| motion.flags.len() + motion.hitboxes.len());
            for _ in 0..=MAX_SCRIPT_SIZE.saturating_sub(self.script.size()) / (entries + 1) {
                if self.script.length >= end {
                    break;
                }
                self.script.append(id, motion, role, length.min(end - self.script.length));
            }
            self.script.is_cut |= self.script.length < end;
        }
        self.script.length = end;
    }

    fn motion(&self, (slot, added): Slot) -> Option<(MotionId, Option<&'a Motion>)> {
        let id = self.action.motion(slot)?.plus(added);
        Some((id, self.character.store.motion(self.character.model, id, self.choices.variant)))
    }
}
