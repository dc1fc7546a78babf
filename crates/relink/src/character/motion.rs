//! One variant of one motion: its length and the entries of its tracks, in frames as authored.

use actionscope_model::{Diagnostic, sort_by};

use super::{NodeId, Store};
use crate::{
    Frame,
    definitions::flags,
    format::{Node, mot},
    names::{Model, MotionId, TrackKind},
};

/// Ten minutes. No time in a track, an input or a run goes past it.
pub const MAX_FRAME: Frame = 36_000;
/// The end that tracks use for "until the motion ends".
pub const OPEN_END: Frame = 1000;
/// Real tracks have a few dozen.
const MAX_ENTRIES: usize = 2000;
/// Slower than this, a motion would never end.
const MIN_SPEED: f64 = 0.01;

/// Times are spelled with varying precision, so they are rounded and never cut.
pub fn to_frames(seconds: f64) -> Frame {
    ((seconds * 60.0).round() as Frame).clamp(-MAX_FRAME, MAX_FRAME)
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub start: Frame,
    /// The frame after the last.
    pub end: Frame,
    /// It happens once, at its start.
    pub is_event: bool,
    /// `Flag0` and `Flag1` together, or a hitbox's `AtkFlag`.
    pub bits: u64,
    /// A hitbox's `AttackRate`, or a speed entry's `Speed`.
    pub rate: Option<f64>,
    pub node: NodeId,
}

#[derive(Debug)]
pub struct Motion {
    pub model: Model,
    pub id: MotionId,
    pub variant: u8,
    /// From its animation, when that was dropped.
    pub frames: Option<Frame>,
    pub tracks: Vec<(TrackKind, usize)>,
    pub flags: Vec<Entry>,
    pub hitboxes: Vec<Entry>,
    pub speeds: Vec<Entry>,
    pub problems: Vec<Diagnostic>,
    /// Where the speed changes: the authored frame, the frames played by then, and the speed from there on.
    clock: Vec<(Frame, f64, f64)>,
}

impl Motion {
    pub(super) fn read(
        store: &Store,
        (model, id, variant): (Model, MotionId, u8),
        animation: Option<usize>,
        tracks: &[(TrackKind, usize)],
    ) -> Self {
        let mut problems = Vec::new();
        let frames = animation.map(|file| mot::frame_count(&store.sources()[file].file));
        let frames = frames.transpose().unwrap_or_else(|error| {
            problems.push(error.into());
            None
        });
        let [flags, hitboxes, speeds] = [TrackKind::FLAGS, TrackKind::ATTACK, TrackKind::SPEED].map(|wanted| {
            let track = tracks.iter().find(|(kind, _)| *kind == wanted);
            track.map_or_else(Vec::new, |&(_, file)| Entry::read_track(store, file, &mut problems))
        });
        let clock = clock(&speeds);
        Self { model, id, variant, frames, tracks: tracks.to_vec(), flags, hitboxes, speeds, problems, clock }
    }

    pub fn has_track(&self, kind: TrackKind) -> bool {
        self.tracks.iter().any(|(held, _)| *held == kind)
    }

    /// A mod often holds one track of a motion. If that arms a hit, the game's own files have the hitbox.
    pub fn lacks_attacks(&self) -> bool {
        let arms = || self.flags.iter().any(|entry| flags::ARM_HIT.is_in(entry.bits));
        self.frames.is_none() && !self.has_track(TrackKind::ATTACK) && arms()
    }

    /// The tracks that have no bearing on the rules, such as effects and sounds.
    pub fn other_tracks(&self) -> impl Iterator<Item = (TrackKind, usize)> {
        let ruling = [TrackKind::FLAGS, TrackKind::ATTACK, TrackKind::SPEED];
        self.tracks.iter().copied().filter(move |(kind, _)| !ruling.contains(kind))
    }

    /// Without its animation, a length that leaves room for every entry.
    pub fn length(&self) -> Frame {
        let reach =
            |entry: &Entry| if entry.end == OPEN_END { entry.start + 30 } else { entry.end.max(entry.start + 1) };
        self.frames.unwrap_or_else(|| {
            self.flags.iter().chain(&self.hitboxes).chain(&self.speeds).map(reach).fold(60, Frame::max)
        })
    }

    /// How many frames pass before the motion reaches an authored frame.
    pub fn played(&self, authored: Frame) -> Frame {
        let Some(&(from, elapsed, speed)) =
            self.clock[..self.clock.partition_point(|change| change.0 <= authored)].last()
        else {
            return authored;
        };
        // The margin keeps rounding error from costing a frame.
        ((elapsed + f64::from(authored - from) / speed - 1e-6).ceil() as Frame).min(MAX_FRAME)
    }
}

/// Where entries overlap, the later one in the file counts.
fn clock(speeds: &[Entry]) -> Vec<(Frame, f64, f64)> {
    let mut changes: Vec<Frame> = speeds.iter().flat_map(|entry| [entry.start.max(0), entry.end.max(0)]).collect();
    sort_by(&mut changes, Ord::cmp);
    changes.dedup();
    let mut last = (0, 0.0, 1.0);
    let change = |frame: Frame| {
        let entry = speeds.iter().rfind(|entry| (entry.start..entry.end).contains(&frame));
        let speed = entry.and_then(|entry| entry.rate).unwrap_or(1.0).max(MIN_SPEED);
        last = (frame, last.1 + f64::from(frame - last.0) / last.2, speed);
        last
    };
    changes.into_iter().map(change).collect()
}

impl Entry {
    pub fn read_track(store: &Store, file: usize, problems: &mut Vec<Diagnostic>) -> Vec<Self> {
        let document = store.document(file);
        problems.extend(document.problem.clone());
        let mut nodes = document.root().into_iter().flat_map(Node::elements).flat_map(Node::elements);
        let read = |node| Self::read(file, node).map_err(|problem| problems.push(*problem)).ok();
        let entries = nodes.by_ref().take(MAX_ENTRIES).filter_map(read).collect();
        if let Some(node) = nodes.next() {
            let message = format!("only the first {MAX_ENTRIES} entries of a track are read, which is the limit");
            problems.push(Diagnostic::error("file-too-large", message).at(node.location()));
        }
        entries
    }

    fn read(file: usize, node: Node) -> Result<Self, Box<Diagnostic>> {
        let start = attribute(node, "StartTime", Node::number)?.map_or(0, to_frames);
        let end = attribute(node, "EndTime", Node::number)?.map(to_frames);
        let bits = |name| attribute(node, name, Node::bits).map(Option::unwrap_or_default);
        Ok(Self {
            start,
            end: end.unwrap_or(start),
            is_event: bits("Config")? & 1 == 1 || end.is_none(),
            bits: bits("Flag0")? & 0xFFFF_FFFF | bits("Flag1")? << 32 | bits("AtkFlag")?,
            rate: attribute(node, "AttackRate", Node::number)?.or(attribute(node, "Speed", Node::number)?),
            node: NodeId { file, index: node.index },
        })
    }
}

fn attribute<'a, T>(
    entry: Node<'a>,
    name: &str,
    read: fn(Node<'a>) -> Option<T>,
) -> Result<Option<T>, Box<Diagnostic>> {
    let Some(node) = entry.get(name) else { return Ok(None) };
    read(node).map(Some).ok_or_else(|| {
        let message = format!("this entry is left out, as its {name} is `{}`, which is not a number", node.text());
        let fix = "Write it in decimal digits, with a point before any fraction.";
        Box::new(Diagnostic::error("bad-value", message).at(node.location()).with_fix(fix))
    })
}
