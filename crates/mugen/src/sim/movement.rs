//! Physics, binds, walls and pushing.

use super::{
    Actor, BoxKind, Flags, MoveType, Physics, STAGE_LIMIT, Stance, World, camera::Framing, world::SUPER_PAUSE,
};
use crate::{compile::Constant, format::Dialect};

/// What is left of M.U.G.E.N's corner push after each tick.
const CORNER_PUSH_FRICTION: f32 = 0.7;

impl Actor {
    pub(crate) fn friction(&self, physics: Physics) -> f32 {
        let (of_hit, own) = match physics {
            Physics::Crouching => (self.received.last.friction[1], Constant::CrouchFriction),
            _ => (self.received.last.friction[0], Constant::StandFriction),
        };
        of_hit.filter(|_| self.is_being_hit()).unwrap_or_else(|| self.constant(own))
    }

    fn moves_freely(&self, axis: usize) -> bool {
        self.binding.time == 0 || self.binding.offset[axis].is_none()
    }

    /// Left and right, in its own units.
    fn edges(&self) -> [f32; 2] {
        if self.facing > 0.0 { [self.edge[1], self.edge[0]] } else { self.edge }
    }

    pub(crate) fn keep_inside(&mut self, walls: [f32; 2]) {
        let mut x = self.position[0];
        if self.requests.screen_bound && !self.standby {
            let [left, right] = self.edges();
            x = x.min(walls[1] / self.scale - right).max(walls[0] / self.scale + left);
        }
        if self.requests.stage_bound {
            x = x.min(STAGE_LIMIT / self.scale).max(-STAGE_LIMIT / self.scale);
        }
        self.position[0] = x;
    }

    /// Where its anchor holds it, on a 320-wide screen.
    fn bound_place(&self, anchor: &Actor, axis: usize) -> Option<f32> {
        let direction = [anchor.facing, 1.0][axis];
        let offset = self.binding.offset[axis]? + self.binding.nudge[axis];
        Some(anchor.axis()[axis] + direction * offset * self.scale)
    }
}

impl World {
    /// From one actor's axis to another's, along the screen and in the units of `caller`.
    pub(crate) fn offset_to(&self, from: &Actor, to: &Actor, caller: &Actor) -> [f32; 2] {
        // M.U.G.E.N measures from where a bind is about to put it.
        let anchor = from.binding.to.filter(|_| self.dialect_of(from) != Dialect::Ikemen).and_then(|id| self.actor(id));
        [0, 1].map(|axis| {
            let start = anchor.and_then(|anchor| from.bound_place(anchor, axis)).unwrap_or(from.axis()[axis]);
            let offset = (to.axis()[axis] - start) / caller.scale;
            if offset.abs() < 0.0001 { 0.0 } else { offset }
        })
    }

    /// Forward and down, as `P2Dist` gives it.
    pub(crate) fn distance(&self, from: &Actor, to: &Actor, caller: &Actor) -> [f32; 2] {
        let [x, y] = self.offset_to(from, to, caller);
        let whole = self.dialect_of(from) == Dialect::WinMugen;
        [x * from.facing, y].map(|length| if whole { length.trunc() } else { length })
    }

    /// How far an attacker recoils from a cornered victim on this tick, and what share of the push is then left.
    fn corner_push(&self, actor: &Actor) -> (f32, f32) {
        if actor.dealt.corner_push == 0.0 || self.freezes[SUPER_PAUSE].time != 0 {
            return (0.0, 1.0);
        }
        let ikemen = self.dialect_of(actor) == Dialect::Ikemen;
        let walls = self.camera.walls();
        let mut left = 0.0;
        for victim in self.order.iter().rev().map(|index| &self.actors[*index]) {
            let last = &victim.received.last;
            if !victim.is_player() || !victim.is_being_hit() || last.by != actor.id || last.projectile.is_some() {
                continue;
            }
            if ikemen && last.shake_time > 0 {
                left = if left == 0.0 { 1.0 } else { left };
                continue;
            }
            let low = matches!(victim.state.stance, Stance::Crouching | Stance::Lying);
            let friction = victim.friction(if low { Physics::Crouching } else { Physics::Standing });
            left = if ikemen { friction } else { CORNER_PUSH_FRICTION };
            let next = (victim.position[0] + victim.velocity[0] * victim.facing) * victim.scale;
            if (next <= walls[0] || next >= walls[1]) && victim.requests.screen_bound {
                return (if actor.flags.has(Flags::NO_CORNER_PUSH) { 0.0 } else { actor.dealt.corner_push }, left);
            }
        }
        (0.0, left)
    }

    pub(crate) fn apply_physics(&mut self, index: usize) {
        let (recoil, recoil_left) = self.corner_push(&self.actors[index]);
        let actor = &mut self.actors[index];
        let lifted = std::mem::take(&mut actor.received.lifted_from_ground);
        let motion = [actor.velocity[0] * actor.facing, actor.velocity[1]];
        for (axis, lift) in [Constant::DownHitX, Constant::DownHitY].into_iter().enumerate() {
            if actor.moves_freely(axis) {
                actor.position[axis] += if lifted { actor.length(lift) } else { 0.0 };
                actor.position[axis] += if actor.requests.frozen { 0.0 } else { motion[axis] };
                actor.position[axis] += if axis == 0 { recoil } else { 0.0 };
            }
        }
        let pixel = 1.0 / actor.scale;
        let stopping = |speed: f32| if speed.abs() < pixel { 0.0 } else { speed };
        match actor.state.physics {
            Physics::Standing => actor.velocity[0] = stopping(actor.velocity[0] * actor.friction(Physics::Standing)),
            Physics::Crouching => actor.velocity[0] *= actor.friction(Physics::Crouching),
            Physics::Airborne => actor.velocity[1] += actor.length(Constant::Gravity),
            Physics::None => {}
        }
        actor.dealt.corner_push = stopping(actor.dealt.corner_push * recoil_left);
        actor.binding.nudge = [0.0; 2];
    }

    pub(crate) fn bind_to(&mut self, index: usize, anchor: usize, time: i32, offset: [Option<f32>; 2]) {
        if self.actors[anchor].binding.to == Some(self.actors[index].id) {
            self.actors[anchor].unbind();
        }
        let anchor = self.actors[anchor].id;
        let actor = &mut self.actors[index];
        (actor.binding.to, actor.binding.time, actor.binding.offset) = (Some(anchor), time, offset);
        if time == 0 {
            actor.unbind();
        }
    }

    /// Puts a bound actor where its anchor holds it.
    pub(crate) fn follow_anchor(&mut self, index: usize) {
        let Some(id) = self.actors[index].binding.to else { return };
        let anchor = self.index_of(id).filter(|_| self.actors[index].binding.time != 0);
        let Some([actor, anchor]) = anchor.and_then(|anchor| self.actors.get_disjoint_mut([index, anchor]).ok()) else {
            return self.actors[index].unbind();
        };
        let carried = [actor.facing * anchor.facing * anchor.velocity[0], anchor.velocity[1]];
        for (axis, speed) in carried.into_iter().enumerate() {
            let Some(place) = actor.bound_place(anchor, axis) else { continue };
            actor.position[axis] = place / actor.scale;
            actor.received.snap[axis] = 0.0;
            if anchor.targets.contains(&actor.id) {
                actor.velocity[axis] = speed;
            }
        }
        if let Some(way) = actor.binding.facing {
            actor.face(anchor.facing * way);
        }
    }

    /// Adds an actor to what the camera must show.
    pub(crate) fn frame(&self, actor: &Actor, framing: &mut Framing) {
        let [x, y] = actor.axis();
        if actor.requests.moves_camera[0] && !actor.standby {
            let moving = actor.moved && !actor.requests.frozen && actor.moves_freely(0);
            let mover = if moving { Some(actor) } else { actor.binding.to.and_then(|id| self.actor(id)) };
            let speed = mover.map_or(0.0, |mover| mover.velocity[0] * mover.scale * mover.facing);
            let [left, right] = actor.edges().map(|edge| edge * actor.scale);
            framing.left = framing.left.filter(|known| known.0 <= x - left).or(Some((x - left, speed)));
            framing.right = framing.right.filter(|known| known.0 >= x + right).or(Some((x + right, speed)));
        }
        if actor.requests.moves_camera[1] && !actor.standby {
            framing.highest = Some(framing.highest.map_or(y, |highest| highest.min(y)));
        }
    }

    /// How deep two actors stand in each other, if they should be pushed apart.
    fn crowding(&self, one: &Actor, other: &Actor) -> Option<f32> {
        let teams = [one.requests.push_team, other.requests.push_team];
        let exempt = if one.side == other.side { teams[0] > 0 && teams[1] > 0 } else { teams[0] < 0 || teams[1] < 0 };
        if exempt || !other.requests.pushes || one.standby || other.standby {
            return None;
        }
        let (a, b) = (self.boxes(one, BoxKind::Size).iter().next()?, self.boxes(other, BoxKind::Size).iter().next()?);
        let mut depth = a.right.min(b.right) - a.left.max(b.left);
        if depth == 0.0 && (a.left == a.right || b.left == b.right) {
            depth = ((a.right - a.left) + (b.right - b.left) - ((a.right + a.left) - (b.right + b.left)).abs()) / 2.0;
        }
        let level = a.bottom.min(b.bottom) >= a.top.max(b.top);
        let solid = || other.flags.has(Flags::SIZE_PUSH_ONLY) || self.touches(one, [BoxKind::Hurt; 2], other);
        (level && depth > 0.0 && solid()).then_some(depth)
    }

    /// 1 if the other belongs to the right of the first, and -1 if to its left.
    fn side_of(&self, one: &Actor, other: &Actor) -> f32 {
        let offset = self.offset_to(one, other, one)[0];
        let rank = |actor: &Actor| match actor.state.move_type {
            MoveType::BeingHit => 0,
            MoveType::Idle => 1,
            MoveType::Attacking => 2,
        };
        let outward = |actor: &Actor| if actor.position[0] >= 0.0 { 1.0 } else { -1.0 };
        let other_is_above = other.axis()[1] < one.axis()[1];
        match other.requests.push_priority.cmp(&one.requests.push_priority) {
            _ if offset != 0.0 => offset.signum(),
            std::cmp::Ordering::Greater => outward(other),
            std::cmp::Ordering::Less => -outward(one),
            _ if rank(other) > rank(one) || rank(other) == rank(one) && other_is_above => one.facing,
            _ => -other.facing,
        }
    }

    pub(crate) fn push_away_from(&mut self, index: usize) {
        if !self.actors[index].requests.pushes {
            return;
        }
        let walls = self.camera.walls();
        for place in 0..self.order.len() {
            let other = self.order[place];
            let Some(depth) = self.crowding(&self.actors[index], &self.actors[other]) else { continue };
            let side = self.side_of(&self.actors[index], &self.actors[other]);
            let Ok([one, other]) = self.actors.get_disjoint_mut([index, other]) else { continue };
            let weights = [one.constant(Constant::Weight), other.constant(Constant::Weight)];
            let share = match one.requests.push_priority.cmp(&other.requests.push_priority) {
                std::cmp::Ordering::Less => 1.0,
                std::cmp::Ordering::Greater => 0.0,
                std::cmp::Ordering::Equal => weights[1] / (weights[0] + weights[1]).max(1.0),
            };
            for (actor, share) in [(one, -side * share), (other, side * (1.0 - share))] {
                actor.position[0] += depth * share * actor.constant(Constant::PushFactor) / actor.scale;
                actor.keep_inside(walls);
            }
        }
    }
}
