//! An action laid out in time: the motions that it plays, with their entries on one axis of played frames.

use std::ops::Range;

use super::{Action, Branch, Character, Edge, Entry, Motion};
use crate::{
    Frame,
    definitions::{
        fields::Field,
        flags::{self, Flag},
    },
    names::{MotionId, TrackKind},
};

/// One playing of one motion.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub id: MotionId,
    pub role: &'static str,
    pub start: Frame,
    pub end: Frame,
    /// None of its files may have been dropped.
    pub motion: Option<&'a Motion>,
}

impl Step<'_> {
    pub fn has_flags(&self) -> bool {
        self.motion.is_some_and(|motion| motion.has_track(TrackKind::FLAGS))
    }
}

/// An entry where it falls in an action. An event lasts one frame.
#[derive(Clone, Copy)]
pub struct Timed<'a> {
    pub start: Frame,
    pub end: Frame,
    pub entry: &'a Entry,
}

impl Timed<'_> {
    pub fn covers(&self, frame: Frame) -> bool {
        (self.start..self.end).contains(&frame)
    }
}

/// Frames in which a branch listens, and the flag that opens them.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    pub flag: Flag,
    pub time: Timed<'a>,
    /// The flag that closes it before its own end.
    pub closed_by: Option<Flag>,
}

#[derive(Default)]
pub struct Script<'a> {
    pub action: Option<Action<'a>>,
    pub steps: Vec<Step<'a>>,
    /// By start.
    pub flags: Vec<Timed<'a>>,
    pub hitboxes: Vec<Timed<'a>>,
    pub length: Frame,
    /// How long the button must stay down to reach each stage that was reached.
    pub stages: Vec<Frame>,
    /// Where its control type goes when the last motion ends.
    pub exit: Option<Edge>,
    /// Speed tracks are ignored.
    pub as_authored: bool,
    /// A loop had too many entries, and its later repeats were left empty.
    pub is_cut: bool,
}

impl<'a> Script<'a> {
    /// Places an entry of a step's motion, cut to the step. One that the step never reaches gives nothing.
    pub fn place<'e>(&self, step: &Step, entry: &'e Entry) -> Option<Timed<'e>> {
        let motion = step.motion.filter(|_| !self.as_authored);
        let time = |authored: Frame| step.start + motion.map_or(authored, |motion| motion.played(authored)).max(0);
        let is_reached = step.motion.and_then(|motion| motion.frames).is_none_or(|frames| entry.start < frames);
        // A fast motion can pass its last authored frames within its last played one.
        let start = time(entry.start);
        let start = if is_reached && start == step.end && motion.is_some_and(|motion| time(motion.length()) == start) {
            start - 1
        } else {
            start
        };
        let end = if entry.is_event { start + 1 } else { time(entry.end).max(start + 1) };
        (start < step.end && (entry.is_event || entry.start <= entry.end)).then_some(Timed {
            start,
            end: end.min(step.end),
            entry,
        })
    }

    pub fn with_flag(&self, flag: Flag) -> impl Iterator<Item = Timed<'a>> {
        self.flags.iter().copied().filter(move |timed| flag.is_in(timed.entry.bits))
    }

    /// Where the tracks listen for a branch, by start.
    pub fn windows(&self, branch: Branch) -> Vec<Window<'a>> {
        let mut windows = self.windows_of(branch.flags());
        match branch {
            Branch::Plain(_) => {
                let closers = self.windows_of(&flags::CLOSE);
                for window in &mut windows {
                    let next = closers.get(closers.partition_point(|closer| closer.time.start <= window.time.start));
                    if let Some(closer) = next.filter(|closer| closer.time.start < window.time.end) {
                        (window.time.end, window.closed_by) = (closer.time.start, Some(closer.flag));
                    }
                }
            }
            Branch::Just(_) => {
                let last_chance = self.with_flag(flags::JUST_FIRE).map(|fire| fire.end).max().unwrap_or(0);
                windows.iter_mut().for_each(|window| window.time.end = window.time.end.min(last_chance));
                windows.retain(|window| window.time.start < window.time.end);
            }
            Branch::Hold(_) => windows.retain(|window| !window.time.entry.is_event),
            Branch::Hit => {}
        }
        windows
    }

    pub fn windows_of(&self, opening: &[Flag]) -> Vec<Window<'a>> {
        let window = |&time: &Timed<'a>| {
            Some(Window { flag: *opening.iter().find(|flag| flag.is_in(time.entry.bits))?, time, closed_by: None })
        };
        self.flags.iter().filter_map(window).collect()
    }

    /// When the skill's charge is spent. A skill without Flag1:7 is taken to spend it at once.
    pub fn spend_frame(&self) -> Option<Frame> {
        let flagged = self.with_flag(flags::SPEND_CHARGE).next().map(|timed| timed.start);
        flagged.or(self.action.is_some_and(Action::is_skill).then_some(0))
    }

    /// The first frame on which `isCheckComboCutAbility_` lets X and Y through.
    pub fn follow_ups_from(&self) -> Frame {
        if self.action.is_some_and(|action| action.flag(Field::ComboCut)) {
            self.spend_frame().unwrap_or(Frame::MAX)
        } else {
            0
        }
    }

    /// The frames in which a branch can be taken, under every rule.
    pub fn open_frames(&self, branch: Branch) -> Vec<Range<Frame>> {
        let from = match branch {
            Branch::Plain(_) if !self.action.is_none_or(Action::follows_branches) => Frame::MAX,
            Branch::Plain(_) => self.follow_ups_from(),
            _ => 0,
        };
        let mut ranges: Vec<Range<Frame>> = Vec::new();
        for range in self.windows(branch).iter().map(|window| window.time.start.max(from)..window.time.end) {
            match ranges.last_mut() {
                _ if range.is_empty() => {}
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => ranges.push(range),
            }
        }
        ranges
    }

    /// The hitboxes that end before any Flag0:5.
    pub fn unarmed_hitboxes(&self) -> impl Iterator<Item = &Timed<'a>> {
        let armed = self.with_flag(flags::ARM_HIT).next().map_or(Frame::MAX, |timed| timed.start);
        self.hitboxes.iter().filter(move |hitbox| hitbox.end <= armed)
    }

    /// Whether the drop has enough of its files to tell that a window is not there.
    pub fn has_flags(&self) -> bool {
        self.has_every_motion() && self.steps.iter().any(Step::has_flags)
    }

    /// Whether each motion has files, and they could be read.
    pub fn has_every_motion(&self) -> bool {
        self.steps.iter().all(|step| step.motion.is_some_and(|motion| motion.problems.is_empty()))
    }

    pub fn has_known_length(&self) -> bool {
        self.steps.iter().all(|step| step.motion.is_some_and(|motion| motion.frames.is_some()))
    }

    /// Why it may deal damage, up to frame `until`, that its own hitboxes do not account for.
    pub fn uncounted(&self, character: &Character, until: Frame) -> Option<String> {
        let mut steps = self.steps.iter().filter(|step| step.start <= until);
        if self.with_flag(flags::START_FSM).any(|timed| timed.start <= until) {
            Some("starts an FSM, whose hits are not counted".into())
        } else if steps.clone().any(|step| character.weapon_animations(step.id).next().is_some()) {
            Some("animates a spawned weapon, whose hits are not counted".into())
        } else if let Some(step) = steps.find(|step| step.motion.is_none_or(Motion::lacks_attacks)) {
            Some(format!("plays motion {}, whose attack track was not dropped, so its hits are not counted", step.id))
        } else {
            character.spawns().map(|spawned| format!("may deal damage through {spawned}, which is not counted"))
        }
    }
}
