//! The lanes that a script's tracks make, for the timeline and the simulator alike.

use std::collections::BTreeMap;

use actionscope_model::{Diagnostic, Lane, Span, Timeline, Tone};

use super::wording;
use crate::{
    Frame,
    character::{Branch, Character, Entry, OPEN_END, Script, Step, Timed},
    definitions::{self, flags::Flag},
};

/// More than this could not be read on a page.
const MAX_SPANS: usize = 20_000;

const LEGEND: [(Tone, &str); 11] = [
    (Tone::Startup, "Action or motion"),
    (Tone::Active, "Hitbox or armed hit"),
    (Tone::Window, "Branch window"),
    (Tone::Recovery, "Cancel"),
    (Tone::Invulnerable, "Protection"),
    (Tone::Accent, "Skill, effect or FSM"),
    (Tone::Pause, "Speed or cooldown"),
    (Tone::Neutral, "Other flag"),
    (Tone::Muted, "Undocumented or cosmetic"),
    (Tone::Good, "Input taken"),
    (Tone::Bad, "Input refused"),
];

/// The order of the lanes, from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    Input,
    Action,
    Motion,
    Speed,
    Hitbox,
    Hit,
    /// By the rank of its tone, then by number.
    Flag(usize, Flag),
    Result,
    Weapon,
    Cosmetic,
}

pub struct Lanes<'a> {
    character: &'a Character,
    lanes: BTreeMap<(Band, String), Vec<Span>>,
    spans: usize,
}

/// Where a script lies on the timeline. It may be left before its own end.
#[derive(Clone, Copy)]
pub struct Placement {
    pub start: Frame,
    pub end: Frame,
}

impl<'a> Lanes<'a> {
    pub fn new(character: &'a Character) -> Self {
        Self { character, lanes: BTreeMap::new(), spans: 0 }
    }

    pub fn lane(&mut self, band: Band, label: impl Into<String>) -> &mut Vec<Span> {
        self.lanes.entry((band, label.into())).or_default()
    }

    pub fn add_motions(&mut self, script: &Script) {
        for (index, step) in script.steps.iter().enumerate() {
            let variant = step.motion.filter(|motion| motion.variant > 0).map(|motion| format!(" v{}", motion.variant));
            let note = match step.motion.map(|motion| motion.frames) {
                Some(Some(frames)) => format!("{frames} frames as authored."),
                Some(None) => "Its length is a guess, as its .mot file is missing.".into(),
                None => "None of its files was dropped.".into(),
            };
            let label = format!("{}{} {}", step.id, variant.unwrap_or_default(), step.role).trim_end().to_owned();
            let link = step
                .motion
                .filter(|_| script.action.is_some())
                .map(|motion| wording::motion_link(self.character, motion));
            let (key, start, end) = (format!("step {index}"), step.start, step.end);
            self.lane(Band::Motion, "Motion").push(Span {
                key,
                start,
                end,
                label,
                tone: Tone::Startup,
                note,
                source: None,
                link,
            });
        }
    }

    /// Adds speeds, hitboxes and the flags that `is_shown` lets through.
    pub fn add_tracks(&mut self, script: &Script, at: Placement, is_shown: &dyn Fn(Flag) -> bool) {
        for step in &script.steps {
            for timed in
                step.motion.iter().flat_map(|motion| &motion.speeds).filter_map(|entry| script.place(step, entry))
            {
                let label = format!("×{}", timed.entry.rate.unwrap_or(1.0));
                self.add(
                    (Band::Speed, "Speed".into()),
                    timed,
                    at,
                    (label, Tone::Pause, "The motion plays at this speed."),
                );
            }
        }
        for &timed in &script.hitboxes {
            self.add(
                (Band::Hitbox, "Hitboxes".into()),
                timed,
                at,
                (rate_label(timed), Tone::Active, "It hits only if Flag0:5 has armed a hit."),
            );
        }
        for &timed in &script.flags {
            for flag in definitions::set_bits(timed.entry.bits).map(Flag).filter(|&flag| is_shown(flag)) {
                let rank = LEGEND.iter().position(|(tone, _)| *tone == flag.tone()).unwrap_or_default();
                self.add(
                    (Band::Flag(rank, flag), flag.label()),
                    timed,
                    at,
                    (targets(script, flag), flag.tone(), flag.help()),
                );
            }
        }
    }

    /// Adds effects, sounds and the like, and the weapons that move along.
    pub fn add_extras(&mut self, script: &Script, problems: &mut Vec<Diagnostic>) {
        let whole = Placement { start: 0, end: script.length };
        for (index, step) in script.steps.iter().enumerate() {
            if self.spans >= MAX_SPANS {
                return;
            }
            for (kind, file) in step.motion.iter().flat_map(|motion| motion.other_tracks()) {
                let entries = Entry::read_track(&self.character.store, file, problems);
                for timed in entries.iter().filter_map(|entry| script.place(step, entry)) {
                    self.add(
                        (Band::Cosmetic, format!("{} track", kind.0)),
                        timed,
                        whole,
                        (String::new(), Tone::Muted, "It has no bearing on the rules."),
                    );
                }
            }
            if step.motion.is_none_or(|motion| motion.model == self.character.model) {
                self.add_weapons(index, step, whole);
            }
        }
    }

    fn add_weapons(&mut self, index: usize, step: &Step, whole: Placement) {
        let character = self.character;
        for (number, weapon) in character.weapon_animations(step.id).enumerate() {
            self.spans += 1;
            self.lane(Band::Weapon, "Weapon animation").push(Span {
                key: wording::node_key(weapon.node, format_args!("{index}.{number}")),
                start: step.start,
                end: step.end,
                label: weapon.animation.clone(),
                tone: Tone::Accent,
                note: "The parameter file starts this animation of a spawned weapon, whose hits are not counted."
                    .into(),
                source: character.locate(weapon.node),
                link: None,
            });
            for motion in character
                .weapon_models(weapon)
                .into_iter()
                .filter_map(|(model, id)| character.store.motion(model, id, 0))
            {
                for &timed in &Script::of_motion(motion, false).hitboxes {
                    let style = (
                        rate_label(timed),
                        Tone::Active,
                        "Not counted. The weapon is taken to start with the character's motion.",
                    );
                    self.add(
                        (Band::Weapon, format!("{} hitboxes", motion.model)),
                        timed,
                        Placement { start: step.start, ..whole },
                        style,
                    );
                }
            }
        }
    }

    fn add(&mut self, lane: (Band, String), timed: Timed, at: Placement, (label, tone, help): (String, Tone, &str)) {
        let (entry, start) = (timed.entry, at.start + timed.start);
        if start > at.end || self.spans >= MAX_SPANS {
            return;
        }
        self.spans += 1;
        let authored = match entry.end {
            _ if entry.is_event => format!("once, at frame {}", entry.start),
            OPEN_END => format!("from frame {} to the motion's end", entry.start),
            _ => format!("on frames {}", wording::frames(&(entry.start..entry.end))),
        };
        self.lanes.entry(lane).or_default().push(Span {
            key: wording::node_key(entry.node, self.spans),
            start,
            end: if entry.is_event { start } else { at.end.min(at.start + timed.end) },
            label,
            tone,
            note: format!("{help} Authored {authored}."),
            source: self.character.locate(entry.node),
            link: None,
        });
    }

    pub fn into_timeline(self, end: Frame, notes: &mut Vec<Diagnostic>) -> Timeline {
        if self.spans >= MAX_SPANS {
            notes.push(Diagnostic::warning("step-limit", format!("Only the first {MAX_SPANS} spans are drawn.")));
        }
        let is_used = |tone: Tone| self.lanes.values().flatten().any(|span| span.tone == tone);
        let legend =
            LEGEND.into_iter().filter(|&(tone, _)| is_used(tone)).map(|(tone, text)| (tone, text.to_owned())).collect();
        let lanes = self.lanes.into_iter().map(|((_, label), spans)| Lane { label, meter: false, spans }).collect();
        Timeline { unit: "frame".into(), start: 0, end: end.max(1), lanes, legend, ..Timeline::default() }
    }
}

/// Where the action's branches lead while this flag is on.
fn targets(script: &Script, flag: Flag) -> String {
    let listening = Branch::all().into_iter().filter(|branch| branch.flags().contains(&flag));
    let edges = listening.filter_map(|branch| {
        let action = script.action.filter(|action| action.follows_branches() || !matches!(branch, Branch::Plain(_)))?;
        Some(format!("{} → {}", branch.label(), action.branch(branch)?.target))
    });
    wording::joined(edges, ", ")
}

fn rate_label(hitbox: Timed) -> String {
    hitbox.entry.rate.map(|rate| rate.to_string()).unwrap_or_default()
}
