//! The frame meter: a row for each player and a cell for each tick.

use actionscope_model::{Lane, Link, Location, Marker, Span, Timeline, Tone};

use super::script::{begins_move, blows_on, has_summons_out};
use crate::{
    Loaded,
    format::HitAttr,
    frame_data::protection,
    sim::{ATTACKER, BoxKind, Contact, DEFENDER, MoveType, Outcome, PartyKind, Stance, World},
};

/// More contacts than this are marked without a label.
const LABELLED_MARKERS: usize = 8;

const LEGEND: [(Tone, &str); 8] = [
    (Tone::Startup, "Startup"),
    (Tone::Active, "Active"),
    (Tone::Recovery, "Recovery"),
    (Tone::Neutral, "No control"),
    (Tone::Stun, "Stun"),
    (Tone::Pause, "Hit pause or freeze"),
    (Tone::Invulnerable, "Invulnerable"),
    (Tone::Window, "Cancel window"),
];

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Free,
    /// Without control, in a move that does not attack.
    Busy,
    Startup,
    Active,
    Recovery,
    HitStun,
    GuardStun,
    Down,
    HitPause,
    Frozen,
}

impl Phase {
    fn look(self) -> Option<(Tone, &'static str)> {
        Some(match self {
            Self::Free => return None,
            Self::Busy => (Tone::Neutral, "No control"),
            Self::Startup => (Tone::Startup, "Startup"),
            Self::Active => (Tone::Active, "Active"),
            Self::Recovery => (Tone::Recovery, "Recovery"),
            Self::HitStun => (Tone::Stun, "Hit stun"),
            Self::GuardStun => (Tone::Stun, "Guard stun"),
            Self::Down => (Tone::Stun, "Knocked down"),
            Self::HitPause => (Tone::Pause, "Hit pause"),
            Self::Frozen => (Tone::Pause, "Frozen by a Pause or SuperPause"),
        })
    }
}

/// One player on one tick.
struct Sample {
    phase: Phase,
    /// How many moves it has begun.
    moves: u32,
    source: Option<Location>,
    /// What can still hit it, and the controller that says so.
    protected: Option<(HitAttr, Option<Location>)>,
    has_summons_out: bool,
    /// The move that can be cancelled.
    cancellable: Option<i32>,
}

#[derive(Default)]
struct Track {
    samples: Vec<Sample>,
    /// The state that its move began with.
    current: Option<i32>,
    moves: u32,
    /// Its move has attacked, so what follows is recovery.
    has_attacked: bool,
}

pub struct Meter<'a> {
    characters: [Option<&'a Loaded>; 2],
    tracks: [Track; 2],
    markers: Vec<Marker>,
}

impl<'a> Meter<'a> {
    pub fn new(characters: [Option<&'a Loaded>; 2]) -> Self {
        Self { characters, tracks: Default::default(), markers: Vec::new() }
    }

    /// `can_cancel` is whether an input on this tick would have cut the attacker's move short.
    pub fn observe(&mut self, before: &World, world: &World, can_cancel: bool) {
        for side in [ATTACKER, DEFENDER] {
            self.tracks[side].observe(self.characters[side], [before, world], side, can_cancel && side == ATTACKER);
            if let Some(blow) = blows_on(world, side).last() {
                let (label, tone) = match blow.outcome {
                    Outcome::Guarded => ("Guarded", Tone::Neutral),
                    _ if side == ATTACKER => ("P1 is hit", Tone::Bad),
                    _ => ("Hit", Tone::Active),
                };
                self.markers.push(Marker { at: world.tick, label: label.into(), tone });
            }
        }
    }

    /// The ticks by which the attacker has control before the defender, after the last contact.
    pub fn advantage(&self) -> Option<i32> {
        let contact = usize::try_from(self.markers.last()?.at - 1).ok()?;
        let free = |side: usize| self.tracks[side].samples[contact..].iter().position(|tick| tick.phase == Phase::Free);
        Some(free(DEFENDER)? as i32 - free(ATTACKER)? as i32)
    }

    /// `cancels` leads to the cancels of a state.
    pub fn timeline(mut self, ticks: usize, sides: usize, cancels: &dyn Fn(i32) -> Link) -> Timeline {
        let lane = |side: usize| {
            let samples = &self.tracks[side].samples;
            let mut spans = spans(&samples[..ticks.min(samples.len())], cancels);
            spans.iter_mut().enumerate().for_each(|(index, span)| span.key = format!("{side}:{index}"));
            Lane { label: ["Attacker", "Defender"][side].into(), meter: true, spans }
        };
        let lanes: Vec<Lane> = (0..sides).map(lane).collect();
        let is_used = |tone: Tone| lanes.iter().flat_map(|lane| &lane.spans).any(|span| span.tone == tone);
        let legend =
            LEGEND.iter().filter(|(tone, _)| is_used(*tone)).map(|&(tone, text)| (tone, text.into())).collect();
        if self.markers.len() > LABELLED_MARKERS {
            self.markers.iter_mut().for_each(|marker| marker.label.clear());
        }
        let (start, end) = (1, ticks as i32 + 1);
        Timeline { unit: "tick".into(), start, end, lanes, markers: self.markers, legend, input: None }
    }
}

impl Track {
    /// Whether a move's first ticks were startup is known only once it attacks or ends.
    fn recast(&mut self, from: Phase, to: Phase) {
        let so_far = self.samples.iter_mut().rev().take_while(|sample| sample.moves == self.moves);
        so_far.filter(|sample| sample.phase == from).for_each(|sample| sample.phase = to);
    }

    fn observe(&mut self, loaded: Option<&Loaded>, [before, world]: [&World; 2], side: usize, can_cancel: bool) {
        let (earlier, actor) = (&before.actors[side], &world.actors[side]);
        let state = &actor.state;
        let cancellable = self.current.filter(|_| can_cancel);
        if begins_move(loaded, earlier, actor) {
            (self.current, self.moves, self.has_attacked) = (Some(state.number), self.moves + 1, false);
        }
        let is_summoned = |contact: &Contact| contact.attacker.side == side && contact.attacker.kind != PartyKind::Root;
        let summons = has_summons_out(world, side) || world.contacts.iter().any(is_summoned);
        let has_sent = summons && self.samples.last().is_none_or(|last| !last.has_summons_out) && !self.has_attacked;
        let is_stunned = actor.is_being_hit() || actor.received.struck || actor.in_custom_state();
        let phase = match () {
            () if actor.ctrl => Phase::Free,

            () if earlier.in_hit_pause() || earlier.is_being_hit() && earlier.received.last.shake_time > 0 => {
                Phase::HitPause
            }
            () if actor.paused => Phase::Frozen,
            () if is_stunned && actor.received.last.guarded => Phase::GuardStun,
            () if state.stance == Stance::Lying => Phase::Down,
            () if actor.attack.out || has_sent => Phase::Active,
            () if is_stunned => Phase::HitStun,
            () if self.has_attacked => Phase::Recovery,
            () if state.move_type == MoveType::Attacking => Phase::Startup,
            () => Phase::Busy,
        };
        match phase {
            Phase::Active => self.recast(Phase::Busy, Phase::Startup),
            Phase::Free if !self.has_attacked && !earlier.ctrl => self.recast(Phase::Startup, Phase::Busy),
            _ => {}
        }
        self.has_attacked |= phase == Phase::Active || is_stunned;
        let character = &world.programs[state.owner].character;
        let header = || character.states.get(&state.number).map(|state| character.location(state.at));
        let attack = actor.attack.at.filter(|_| phase == Phase::Active).map(|site| world.locate(site));
        let open_to = if world.boxes(actor, BoxKind::Hurt).is_empty() { HitAttr(0) } else { actor.vulnerable_to() };
        let shield = actor.protections.iter().find(|slot| slot.time != 0).map(|slot| world.locate(slot.at));
        self.samples.push(Sample {
            phase,
            moves: if is_stunned { 0 } else { self.moves },
            source: attack.or_else(header),
            protected: (open_to != HitAttr(0).complement() && !actor.ctrl).then_some((open_to, shield)),
            has_summons_out: summons,
            cancellable,
        });
    }
}

/// The cells, and then the bars that run under them.
fn spans(samples: &[Sample], cancels: &dyn Fn(i32) -> Link) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut add = |alike: &dyn Fn(&Sample, &Sample) -> bool, describe: &dyn Fn(&Sample) -> Option<Span>| {
        let mut end = 1;
        for run in samples.chunk_by(alike) {
            let start = end;
            end += run.len() as i32;
            spans.extend(describe(&run[0]).map(|span| Span { start, end, ..span }));
        }
    };
    let span = |tone, note: &str| Span { tone, note: format!("{note}."), ..Span::default() };
    add(&|one, next| one.phase == next.phase && (one.moves == next.moves || one.phase != Phase::Startup), &|sample| {
        let (tone, name) = sample.phase.look()?;
        Some(Span { source: sample.source.clone(), ..span(tone, name) })
    });
    add(&|one, next| one.protected == next.protected, &|sample| {
        let (open_to, source) = sample.protected.clone()?;
        Some(Span { source, ..span(Tone::Invulnerable, &format!("Invulnerable: {}", protection(open_to))) })
    });
    add(&|one, next| one.cancellable == next.cancellable, &|sample| {
        Some(Span { link: Some(cancels(sample.cancellable?)), ..span(Tone::Window, "An input cancels the move") })
    });
    add(&|one, next| one.has_summons_out == next.has_summons_out, &|sample| {
        sample.has_summons_out.then(|| span(Tone::Active, "A projectile or a helper can hit"))
    });
    spans
}
