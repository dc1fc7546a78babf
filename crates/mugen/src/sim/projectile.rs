//! What the Projectile controller makes.

use super::{Attack, BoxKind, CAMERA_TRAVEL, Outcome, Party, PartyKind, Playhead, World};
use crate::{
    compile::SCREEN_WIDTH,
    format::{Frame, Slot},
};

/// The projectiles that each side may have, as in Ikemen GO.
pub const MAX_PROJECTILES: usize = 256;

/// Why a projectile is going away. Each has its animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Hit,
    Removed,
    Cancelled,
}

#[derive(Clone, Default)]
pub struct Projectile {
    /// Its `ProjID`.
    pub id: i32,
    pub side: usize,
    /// The player id of the actor that is credited with its hits.
    pub owner: i32,
    pub attack: Attack,
    /// `None` once it has nothing left to show.
    pub animation: Option<Playhead>,
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub facing: f32,
    pub scale: f32,
    /// `ProjScale`, which changes only its sprite.
    pub sprite_scale: [f32; 2],
    pub hits: i32,
    pub hit_pause: i32,
    pub ending: Option<Ending>,
    pub(crate) shown: usize,
    pub(crate) ended: bool,
    /// The action for each [`Ending`].
    pub(crate) ending_actions: [i32; 3],
    pub(crate) ending_velocity: [f32; 2],
    pub(crate) first_facing: f32,
    pub(crate) acceleration: [f32; 2],
    pub(crate) drag: [f32; 2],
    pub(crate) box_scale: [f32; 2],
    pub(crate) ends_on_hit: bool,
    pub(crate) time: i32,
    pub(crate) time_left: i32,
    /// The ticks between two of its hits, and how many of them are left.
    pub(crate) miss_time: i32,
    pub(crate) missing: i32,
    pub(crate) priority: i32,
    pub(crate) edge_bound: f32,
    pub(crate) stage_bound: f32,
    pub(crate) height_bounds: [f32; 2],
    pub(crate) move_time: [i32; 2],
    pub(crate) attack_factor: f32,
    pub(crate) touched: bool,
    /// It stays still for one tick after a hit pause.
    pub(crate) lagging: bool,
}

impl Projectile {
    /// The frame whose sprite shows and whose boxes count.
    pub fn frame(&self) -> Option<&Frame> {
        self.animation.as_ref()?.clip.frames.get(self.shown)
    }

    /// On a 320-wide screen.
    pub fn axis(&self) -> [f32; 2] {
        self.position.map(|along| along * self.scale)
    }

    pub fn party(&self) -> Party {
        Party { side: self.side, id: self.owner, kind: PartyKind::Projectile(self.id) }
    }

    fn is_paused(&self, freeze: Option<usize>) -> bool {
        freeze.is_some_and(|kind| !matches!(self.move_time[kind], -1 | 1..))
    }

    /// It always faces the way that it flies.
    pub(crate) fn face_its_way(&mut self) {
        if self.velocity[0] < 0.0 {
            self.facing = -self.facing;
            self.velocity[0] = -self.velocity[0];
            self.acceleration[0] = -self.acceleration[0];
        }
    }

    fn is_over(&self, screen: [f32; 2]) -> bool {
        let ([x, y], across, down) = (self.position, self.velocity[0] * self.facing, self.velocity[1]);
        let stage = (CAMERA_TRAVEL + SCREEN_WIDTH / 2.0) / self.scale + self.stage_bound;
        self.time_left == 0
            || self.time_left <= -2 && self.animation.as_ref().is_none_or(|animation| animation.finished)
            || x < screen[0] / self.scale - self.edge_bound
            || x > screen[1] / self.scale + self.edge_bound
            || across != 0.0 && x * across.signum() > stage
            || down < 0.0 && y < self.height_bounds[0]
            || down > 0.0 && y > self.height_bounds[1]
    }

    fn wind_down(&mut self, ending: Ending, world_clip: impl FnOnce(i32) -> Option<Playhead>) {
        if !std::mem::replace(&mut self.ended, true) {
            match self.ending_actions[ending as usize] {
                action if self.animation.as_ref().is_some_and(|animation| animation.action == action) => {}
                -1 | -2 => self.animation = None,
                action => self.animation = world_clip(action).or(self.animation.take()),
            }
            self.animation.iter_mut().for_each(Playhead::settle);
            self.velocity = [self.ending_velocity[0] * self.facing * self.first_facing, self.ending_velocity[1]];
            (self.acceleration, self.drag) = ([0.0; 2], [1.0; 2]);
        }
        self.animation.take_if(|animation| animation.clip.length <= 0 || animation.remaining() == 0);
    }

    fn fly(&mut self) {
        self.position = [self.position[0] + self.velocity[0] * self.facing, self.position[1] + self.velocity[1]];
        self.velocity = [0, 1].map(|axis| (self.velocity[axis] + self.acceleration[axis]) * self.drag[axis]);
        self.face_its_way();
    }
}

impl World {
    pub(crate) fn move_projectiles(&mut self) {
        let (freeze, screen) = (self.freeze(), [self.camera.left(), self.camera.right()]);
        for projectile in &mut self.projectiles {
            if !projectile.is_paused(freeze) && projectile.hit_pause == 0 {
                if projectile.ending.is_none() && projectile.is_over(screen) {
                    projectile.ending = Some(Ending::Removed);
                }
                if let Some(ending) = projectile.ending {
                    let (side, program) = (projectile.side, &self.programs[projectile.side]);
                    projectile
                        .wind_down(ending, |action| Some(Playhead::new(program.clip(action)?.clone(), action, side)));
                }
                if !projectile.lagging {
                    projectile.fly();
                }
            }
            projectile.shown = projectile.animation.as_ref().map_or(0, |animation| animation.element);
        }
        self.projectiles.retain(|projectile| projectile.animation.is_some());
    }

    pub(crate) fn age_projectiles(&mut self) {
        let freeze = self.freeze();
        for projectile in &mut self.projectiles {
            if std::mem::take(&mut projectile.touched) {
                projectile.missing = projectile.miss_time.max(0);
                projectile.hits -= i32::from(projectile.hits >= 0);
                if projectile.hits <= 0 && projectile.ends_on_hit {
                    projectile.ending = Some(Ending::Hit);
                }
                projectile.attack.values.set(Slot::AirJuggle, 0.0);
            }
            if projectile.is_paused(freeze) {
                continue;
            }
            projectile.lagging = projectile.hit_pause > 0;
            if projectile.lagging {
                projectile.hit_pause -= 1;
            } else {
                projectile.time = projectile.time.saturating_add(1);
                let timers = [&mut projectile.time_left, &mut projectile.missing].into_iter();
                timers.chain(&mut projectile.move_time).for_each(|time| *time -= i32::from(*time > 0));
            }
            if projectile.hit_pause <= 0 && !projectile.is_paused(freeze) {
                projectile.animation.iter_mut().for_each(Playhead::advance);
            }
        }
    }

    pub(crate) fn cancel_projectile(&mut self, index: usize) {
        let projectile = &mut self.projectiles[index];
        projectile.ending = Some(Ending::Cancelled);
        let (owner, id) = (projectile.owner, projectile.id);
        self.actor_mut(owner).into_iter().for_each(|owner| owner.dealt.projectile = Some((Outcome::Reversed, id, 0)));
    }

    /// Projectiles whose hurt boxes meet wear each other down.
    pub(crate) fn clash_projectiles(&mut self) {
        for first in 0..self.projectiles.len() {
            for second in first + 1..self.projectiles.len() {
                let [one, other] = [first, second].map(|index| &self.projectiles[index]);
                let opposed = one.attack.affects(other.attack.team) || other.attack.affects(one.attack.team);
                let live = |projectile: &Projectile| projectile.ending.is_none() && projectile.hits >= 0;
                let boxes = |projectile| self.projectile_boxes(projectile, BoxKind::Hurt);
                if opposed && live(one) && live(other) && boxes(one).overlaps(&boxes(other)) {
                    self.wear_down(first, second);
                    self.wear_down(second, first);
                }
            }
        }
    }

    fn wear_down(&mut self, index: usize, by: usize) {
        let rival = self.projectiles[by].priority;
        let projectile = &mut self.projectiles[index];
        if projectile.priority > rival {
            projectile.priority -= 1;
        } else {
            projectile.hits -= 1;
        }
        projectile.hit_pause =
            if projectile.hits > 0 { projectile.attack.values.int(Slot::PauseTime).max(0) } else { 0 };
        if projectile.hits <= 0 {
            self.cancel_projectile(index);
        }
    }
}
