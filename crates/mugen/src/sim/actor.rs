//! A player or a helper.

use std::sync::Arc;

use super::{Attack, Flags, MoveType, Playhead, Protection, Received, Stance, StateRun, Variables, hit::Redirection};
use crate::{
    compile::{Constant, Name, Program},
    format::{Frame, Span},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Helper {
    /// The `id` of its Helper controller.
    pub id: i32,
    /// The player id of its parent, which may be gone.
    pub parent: i32,
    /// Its Helper controller, in the files of the side that `at_owner` gives.
    pub at: Span,
    pub at_owner: usize,
    pub(crate) name: Name,
    pub(crate) is_player: bool,
    /// Which of states -1, -2 and -3 it runs.
    pub(crate) keys: [bool; 3],
    /// 1 shares its parent's juggle points and 2 its root's.
    pub(crate) inherits_juggle: i32,
    pub(crate) owns_projectiles: bool,
    pub(crate) own_box_scale: bool,
    /// Its boxes count as its parent's.
    pub(crate) is_proxy: bool,
    pub(crate) immortal: bool,
    pub(crate) preserved: bool,
    pub(crate) ko_velocity: bool,
}

/// What controllers ask for one tick at a time. A hit pause holds it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Requests {
    pub stage_bound: bool,
    pub screen_bound: bool,
    pub moves_camera: [bool; 2],
    pub pushes: bool,
    pub push_priority: i32,
    /// 1 pushes enemies, -1 friends and 0 both.
    pub push_team: i32,
    pub frozen: bool,
    pub width: bool,
    pub edge: bool,
    pub height: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Binding {
    /// The player id that it follows.
    pub to: Option<i32>,
    /// Negative is for ever.
    pub time: i32,
    /// An axis without one moves freely.
    pub offset: [Option<f32>; 2],
    /// What PosAdd and PosSet add during this tick.
    pub nudge: [f32; 2],
    /// It turns the same way as the anchor (1) or the other way (-1).
    pub facing: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Hit,
    Guarded,
    /// For a projectile: cancelled.
    Reversed,
}

/// What an actor knows of its own attacks.
#[derive(Clone, Debug, Default)]
pub struct Dealt {
    pub outcome: Outcome,
    /// `MoveContact`'s count. It is -1 on the tick of contact.
    pub time: i32,
    pub hits: i32,
    pub(crate) guards: i32,
    pub(crate) unique_hits: i32,
    pub(crate) countered: bool,
    pub(crate) this_tick: bool,
    pub(crate) overridden: bool,
    pub(crate) victim: Option<(i32, usize)>,
    pub(crate) power: i32,
    pub(crate) corner_push: f32,
    /// The last projectile contact: its outcome, its id and the ticks since.
    pub(crate) projectile: Option<(Outcome, i32, i32)>,
}

impl Dealt {
    pub fn ticks_since(&self, outcome: Outcome) -> i32 {
        if self.outcome == outcome { self.time.saturating_abs() } else { 0 }
    }

    pub fn ticks_since_contact(&self) -> i32 {
        if self.outcome == Outcome::Reversed { 0 } else { self.time.saturating_abs() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Defence {
    pub base: f32,
    pub custom: f32,
    /// M.U.G.E.N's DefenceMulSet applies only once the actor is being hit.
    pub custom_waits: bool,
    pub super_pause: f32,
    pub next_super_pause: f32,
    pub fall: f32,
    /// What damage is divided by on this tick.
    pub divisor: f64,
}

/// Which part of its tick an actor is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Waiting,
    /// In one of the states that run on every tick.
    Standing(i32),
    Current,
    Done,
}

/// Positions and speeds are in the units of the state's owner. `scale` converts them to a 320-wide screen.
#[derive(Clone)]
pub struct Actor {
    /// Its player id.
    pub id: i32,
    /// 0 for the attacker and its helpers, and 1 for the defender and its.
    pub side: usize,
    pub program: Arc<Program>,
    pub helper: Option<Helper>,
    pub state: StateRun,
    pub ctrl: bool,
    pub alive: bool,
    pub life: i32,
    pub life_max: i32,
    /// Helpers use their root's.
    pub power: i32,
    pub power_max: i32,
    /// All that it has spent and gained, before the gauge's limits.
    pub power_flow: [i32; 2],
    pub position: [f32; 2],
    /// Forward and down.
    pub velocity: [f32; 2],
    /// 1 is right and -1 left.
    pub facing: f32,
    pub scale: f32,
    pub animation: Playhead,
    pub flags: Flags,
    pub variables: Variables,
    pub attack: Attack,
    pub dealt: Dealt,
    pub received: Received,
    /// The player ids of those that it has hit and still holds.
    pub targets: Vec<i32>,
    /// The slots of HitBy and NotHitBy.
    pub protections: [Protection; 8],
    pub hit_pause: i32,
    /// The ticks for which nothing can hit it, as after a SuperPause or a throw.
    pub unhittable: i32,
    /// Pause or SuperPause holds it on this tick.
    pub paused: bool,
    /// It would guard if it were hit now.
    pub guarding: bool,
    pub sprite_priority: i32,
    /// What `Offset` adds to its sprite and boxes, on a 320-wide screen.
    pub offset: [f32; 2],
    /// The `AngleDraw` of this tick: degrees and scale.
    pub drawn: Option<(f32, [f32; 2])>,
    pub(crate) angle: f32,
    pub(crate) team: usize,
    pub(crate) phase: Phase,
    /// The element whose boxes count. The playhead may be a tick ahead of it.
    pub(crate) shown: usize,
    pub(crate) previous_action: i32,
    pub(crate) box_scale: [f32; 2],
    pub(crate) box_stretch: [f32; 2],
    pub(crate) box_edits: Vec<super::boxes::BoxEdit>,
    pub(crate) sizes: [f32; Constant::SIZES],
    /// Front and back.
    pub(crate) width: [f32; 2],
    pub(crate) edge: [f32; 2],
    /// Up and down.
    pub(crate) height: [f32; 2],
    pub(crate) requests: Requests,
    pub(crate) binding: Binding,
    pub(crate) overrides: [Redirection; 8],
    pub(crate) juggle_cost: i32,
    pub(crate) attack_base: f32,
    pub(crate) attack_factor: f32,
    pub(crate) defence: Defence,
    /// The ticks for which it may move in a Pause, and in a SuperPause.
    pub(crate) move_time: [i32; 2],
    /// It ran and moved on this tick, being in no pause of any kind.
    pub(crate) moved: bool,
    pub(crate) in_guard_distance: bool,
    pub(crate) air_jumps: i32,
    pub(crate) ground_level: f32,
    /// The way that a hit will turn it when it next moves.
    pub(crate) turn_to: Option<f32>,
    pub(crate) standby: bool,
    pub(crate) destroyed: bool,
    /// Its states have changed to each other without end.
    pub(crate) is_looping: bool,
}

impl Actor {
    pub(crate) fn new(id: i32, side: usize, program: Arc<Program>) -> Self {
        let count = |constant| program.constant(constant) as i32;
        let base = program.constant(Constant::Defence);
        let divisor = f64::from(base) / 100.0;
        let mut actor = Self {
            id,
            side,
            helper: None,
            state: StateRun { owner: side, ..StateRun::default() },
            ctrl: false,
            alive: true,
            life: count(Constant::Life).max(1),
            life_max: count(Constant::Life).max(1),
            power: 0,
            power_max: count(Constant::Power).max(0),
            power_flow: [0; 2],
            position: [0.0; 2],
            velocity: [0.0; 2],
            facing: 1.0,
            scale: program.scale,
            animation: Playhead::new(program.clip(0).cloned().unwrap_or_default(), 0, side),
            flags: Flags::default(),
            variables: Variables::default(),
            attack: Attack::default(),
            dealt: Dealt::default(),
            received: Received::new(program.scale),
            targets: Vec::new(),
            protections: Default::default(),
            hit_pause: 0,
            unhittable: 0,
            paused: false,
            guarding: false,
            sprite_priority: 0,
            offset: [0.0; 2],
            drawn: None,
            angle: 0.0,
            team: side,
            phase: Phase::Waiting,
            shown: 0,
            previous_action: 0,
            box_scale: [program.scale; 2],
            box_stretch: [1.0; 2],
            box_edits: Vec::new(),
            sizes: program.sizes(),
            width: [0.0; 2],
            edge: [0.0; 2],
            height: [0.0; 2],
            requests: Requests::default(),
            binding: Binding::default(),
            overrides: Default::default(),
            juggle_cost: 0,
            attack_base: program.constant(Constant::Attack),
            attack_factor: 1.0,
            defence: Defence {
                base,
                custom: 1.0,
                custom_waits: false,
                super_pause: 1.0,
                next_super_pause: 1.0,
                fall: 1.0,
                divisor,
            },
            move_time: [0; 2],
            moved: false,
            in_guard_distance: false,
            air_jumps: 0,
            ground_level: 0.0,
            turn_to: None,
            standby: false,
            destroyed: false,
            is_looping: false,
            program,
        };
        actor.reset_size();
        actor.clear_attack();
        actor.reset_maps();
        actor
    }

    pub fn is_root(&self) -> bool {
        self.helper.is_none()
    }

    /// A root, or a helper of type `player`.
    pub fn is_player(&self) -> bool {
        self.helper.as_ref().is_none_or(|helper| helper.is_player)
    }

    pub(crate) fn reads_keys(&self) -> bool {
        self.helper.as_ref().is_none_or(|helper| helper.keys[0])
    }

    pub(crate) fn owns_projectiles(&self) -> bool {
        self.helper.as_ref().is_none_or(|helper| helper.owns_projectiles)
    }

    pub fn has_control(&self) -> bool {
        self.ctrl && !self.standby
    }

    pub fn in_hit_pause(&self) -> bool {
        self.hit_pause > 0
    }

    pub fn in_custom_state(&self) -> bool {
        self.state.owner != self.side
    }

    pub fn is_being_hit(&self) -> bool {
        self.state.move_type == MoveType::BeingHit
    }

    /// The frame whose sprite shows and whose boxes count.
    pub fn frame(&self) -> Option<&Frame> {
        self.animation.clip.frames.get(self.shown)
    }

    /// The element of [`Actor::frame`], from 1.
    pub fn element(&self) -> usize {
        self.shown + 1
    }

    /// Its axis on a 320-wide screen, from the middle of the stage.
    pub fn axis(&self) -> [f32; 2] {
        self.position.map(|along| along * self.scale)
    }

    pub fn constant(&self, constant: Constant) -> f32 {
        self.sizes.get(constant as usize).copied().unwrap_or_else(|| self.program.constant(constant))
    }

    /// A length among its constants, in the units that it now uses.
    pub(crate) fn length(&self, constant: Constant) -> f32 {
        self.constant(constant) * (self.program.scale / self.scale)
    }

    pub(crate) fn base_width(&self) -> [f32; 2] {
        match self.state.stance {
            Stance::Airborne => [self.length(Constant::AirFront), self.length(Constant::AirBack)],
            _ => [self.length(Constant::GroundFront), self.length(Constant::GroundBack)],
        }
    }

    /// Gives up the widths and height that were not asked for on this tick.
    pub(crate) fn reset_size(&mut self) {
        if !self.requests.width {
            self.width = self.base_width();
        }
        if !self.requests.edge {
            self.edge = [0.0; 2];
        }
        if !self.requests.height {
            self.height = [self.length(Constant::Height), 0.0];
        }
    }

    /// Turning keeps its motion across the screen.
    pub(crate) fn face(&mut self, facing: f32) {
        if (self.facing < 0.0) != (facing < 0.0) {
            self.facing = -self.facing;
            self.velocity[0] = -self.velocity[0];
        }
    }

    pub(crate) fn unbind(&mut self) {
        self.binding = Binding { to: None, time: 0, facing: None, ..self.binding };
    }

    /// It is bound to someone who holds it as a target.
    pub(crate) fn is_held(&self) -> bool {
        self.binding.to.is_some_and(|anchor| self.received.juggle_points(anchor).is_some())
    }

    /// Converts everything to the units of another character, whose state it is entering.
    pub(crate) fn rescale(&mut self, scale: f32) {
        let ratio = self.scale / scale;
        let pairs = [&mut self.position, &mut self.velocity, &mut self.width, &mut self.edge, &mut self.height];
        let lengths = pairs.into_iter().flatten().chain(self.binding.offset.iter_mut().flatten());
        lengths.chain(self.received.lengths()).for_each(|length| *length *= ratio);
        self.scale = scale;
    }
}
