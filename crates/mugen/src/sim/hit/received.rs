//! What an actor knows of the hits that it has taken, and how they wear off.

use crate::{
    compile::Constant,
    format::{HitAttr, HitFlags},
    sim::{Actor, Flags, MoveType, Protection, World},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stun {
    /// Its attack was reversed, and it stays a target until it is hit and recovers.
    Reversed,
    #[default]
    Free,
    Stunned,
    Falling,
}

/// What each new hit replaces. Speeds run along the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastHit {
    /// The HitDef's `id`, or -1 out of stun.
    pub id: i32,
    /// The attacker's player id.
    pub by: i32,
    pub guarded: bool,
    pub shake_time: i32,
    /// Stun is over when it is negative.
    pub hit_time: i32,
    pub attr: HitAttr,
    pub(crate) side: Option<usize>,
    pub(crate) projectile: Option<i32>,
    pub(crate) guard_flags: HitFlags,
    pub(crate) priority: i32,
    pub(crate) slide_time: i32,
    pub(crate) ctrl_time: i32,
    /// The type that applied, then those for the ground and the air.
    pub(crate) kind: i32,
    pub(crate) kinds: [i32; 2],
    /// The animation type that applied, then those for the ground, the air and a fall.
    pub(crate) reaction: i32,
    pub(crate) reactions: [i32; 3],
    pub(crate) velocity: [f32; 2],
    /// Those written for the ground, the air, lying, guarding and guarding in the air.
    pub(crate) velocities: [[f32; 2]; 5],
    pub(crate) knockout_boost: [f32; 2],
    pub(crate) acceleration: [f32; 2],
    pub(crate) bounce_x: Option<f32>,
    pub(crate) bounce_y: f32,
    pub(crate) fall_damage: i32,
    pub(crate) fall_kills: bool,
    pub(crate) fall_recover: bool,
    pub(crate) fall_recover_time: i32,
    /// Time, amplitude, frequency and phase. Authors pass data to their custom states in them.
    pub(crate) fall_shake: [f32; 4],
    pub(crate) down_recover: bool,
    pub(crate) facing: i32,
    pub(crate) friction: [Option<f32>; 2],
    pub(crate) attackers_states: bool,
    pub(crate) forces_stand: bool,
    pub(crate) forces_crouch: bool,
    pub(crate) keeps_state: bool,
}

impl LastHit {
    pub(crate) fn none(scale: f32) -> Self {
        Self {
            id: -1,
            by: -1,
            hit_time: -1,
            acceleration: [0.0, 0.35 / scale],
            bounce_y: -4.5 / scale,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Received {
    pub last: LastHit,
    pub stun: Stun,
    /// It was hit or guarded on this tick.
    pub struck: bool,
    pub falling: bool,
    /// The hits of the combo that it is in.
    pub combo_hits: i32,
    pub combo_damage: i32,
    /// The life that it will lose when it next runs.
    pub(crate) damage: i32,
    /// What the hits of this tick would take on hit and on guard.
    pub(crate) written_damage: [i32; 2],
    pub(crate) power: i32,
    pub(crate) kills: bool,
    pub(crate) hits: i32,
    pub(crate) guards: i32,
    pub(crate) falls: i32,
    pub(crate) fall_time: i32,
    pub(crate) was_falling: bool,
    pub(crate) lie_down_time: i32,
    pub(crate) lifted_from_ground: bool,
    pub(crate) this_tick: bool,
    /// How far `snap` will move it.
    pub(crate) snap: [f32; 2],
    /// The player ids that hold it as a target, latest last, each with the juggle points that it has left.
    pub(crate) holders: Vec<(i32, i32)>,
    pub(crate) override_slot: Option<usize>,
    pub(crate) override_keeps_state: bool,
}

impl Received {
    pub(crate) fn new(scale: f32) -> Self {
        Self { last: LastHit::none(scale), ..Self::default() }
    }

    pub fn juggle_points(&self, holder: i32) -> Option<i32> {
        self.holders.iter().find(|known| known.0 == holder).map(|known| known.1)
    }

    pub(crate) fn forget(&mut self, holder: i32) {
        self.holders.retain(|known| known.0 != holder);
    }

    /// Makes a holder the latest. `points` are what it starts with if it is new.
    pub(crate) fn held_by(&mut self, holder: i32, points: i32) {
        let points = self.juggle_points(holder).unwrap_or(points);
        self.forget(holder);
        self.holders.push((holder, points));
    }

    pub(crate) fn lengths(&mut self) -> impl Iterator<Item = &mut f32> {
        let last = &mut self.last;
        last.velocity.iter_mut().chain(&mut last.acceleration).chain(&mut last.bounce_x).chain([&mut last.bounce_y])
    }
}

impl Actor {
    pub(crate) fn juggle_budget(&self) -> i32 {
        self.constant(Constant::AirJuggle) as i32
    }

    /// Whether its own flags keep it from being knocked out.
    pub(crate) fn is_spared(&self, guarded: bool) -> bool {
        self.flags.has(Flags::NO_KO) || guarded && self.flags.has(Flags::NO_GUARD_KO)
    }

    /// The life that a blow takes. `factor` is the attacker's strength, or `None` to ignore defence too.
    pub(crate) fn damage_from(&self, amount: i32, factor: Option<f32>, kills: bool, capped: bool) -> i32 {
        if amount == 0 || factor == Some(0.0) {
            return 0;
        }
        let life = f64::from(self.life);
        let mut damage = f64::from(amount) * factor.map_or(1.0, |factor| f64::from(factor) / self.defence.divisor);
        if damage > 0.0 {
            damage = damage.max(1.0);
        }
        if capped {
            damage = damage.min(life);
        }
        if !kills && damage >= life && (self.life > 0 || !self.program.is_ikemen()) {
            damage = life - 1.0;
        }
        damage.round() as i32
    }

    pub(crate) fn add_life(&mut self, amount: i32, kills: bool, absolute: bool) {
        if amount == 0 {
            return;
        }
        let amount = f64::from(amount) / if absolute { 1.0 } else { self.defence.divisor };
        let amount = (if amount < 0.0 { amount.min(-1.0) } else { amount }).round() as i32;
        let least = i32::from(!kills && (self.life > 0 || !self.program.is_ikemen()));
        let lost = amount.saturating_neg().clamp(0, self.life.max(0));
        self.received.combo_damage = self.received.combo_damage.saturating_add(lost);
        self.set_life(self.life.saturating_add(amount).max(least));
    }

    pub(crate) fn set_life(&mut self, life: i32) {
        let immortal = self.helper.is_some_and(|helper| helper.immortal && !helper.is_player);
        self.life = life.min(self.life_max).max(immortal.into());
    }

    pub(crate) fn add_power(&mut self, amount: i32) {
        let flow = &mut self.power_flow[usize::from(amount > 0)];
        *flow = flow.saturating_add(amount.saturating_abs());
        self.power = self.power.saturating_add(amount).min(self.power_max).max(0);
    }

    /// Pending damage is taken, and stun runs down.
    pub(crate) fn suffer(&mut self) {
        let damage = std::mem::take(&mut self.received.damage);
        let kept_state = std::mem::take(&mut self.received.last.keeps_state) && self.received.override_slot.is_none();
        if self.is_being_hit() || kept_state {
            self.add_life(damage.saturating_neg(), true, true);
        }
        self.received.written_damage = [0; 2];
        self.dealt.projectile.iter_mut().for_each(|(_, _, ticks)| *ticks = ticks.saturating_add(1));
        if self.in_hit_pause() {
            return;
        }
        if !self.is_being_hit() {
            self.recover();
        }
        let received = &mut self.received;
        if received.last.guarded {
            (received.combo_hits, received.combo_damage) = (0, 0);
        }
        received.fall_time = received.fall_time.saturating_add(received.falling.into());
        received.last.shake_time -= i32::from(received.last.shake_time > 0);
        received.last.hit_time -= i32::from(received.last.shake_time <= 0 && received.last.hit_time >= 0);
        received.lie_down_time -= i32::from(received.lie_down_time > 0 && self.state.number == 5110);
        if self.state.move_type != MoveType::Attacking && self.program.is_ikemen() {
            self.juggle_cost = 0;
        }
    }

    fn recover(&mut self) {
        let received = &mut self.received;
        received.stun = received.stun.min(Stun::Free);
        (received.last.shake_time, received.last.id) = (0, received.last.id.clamp(-1, 0));
        received.last.fall_shake[0] = 0.0;
        (received.falling, received.falls, received.guards) = (false, 0, 0);
        (received.combo_hits, received.combo_damage) = (0, 0);
        received.lie_down_time = self.program.constant(Constant::LieDownTime) as i32;
        (self.defence.super_pause, self.defence.next_super_pause, self.defence.fall) = (1.0, 1.0, 1.0);
    }

    /// Each landing raises its defence, and each after the first shortens its time on the ground.
    fn count_fall(&mut self) {
        const SAFE_TICKS: i32 = 180;
        if !self.flags.has(Flags::NO_FALL_DEFENCE_UP) {
            self.defence.fall *= (self.constant(Constant::FallDefenceUp) + 100.0) / 100.0;
        }
        let received = &mut self.received;
        received.falls += i32::from(!self.flags.has(Flags::NO_FALL_COUNT));
        if received.falls > 1 && self.state.number == 5100 {
            received.lie_down_time = received.lie_down_time.min(received.lie_down_time / 2);
            if received.lie_down_time <= 10 {
                self.protections[0] = Protection { time: SAFE_TICKS, mask: Some(HitAttr(0)), ..Protection::default() };
            }
        }
    }
}

impl World {
    /// Brings an actor up to date once everyone has run, ready for hits to be tested.
    pub(crate) fn settle(&mut self, index: usize) {
        if !self.actors[index].paused && !self.actors[index].is_held() {
            self.follow_anchor(index);
        }
        let frozen = self.is_frozen();
        let actor = &mut self.actors[index];
        if actor.moved {
            actor.guarding |= actor.state.is_guard();
            actor.animation.settle();
        }
        if actor.is_being_hit() {
            if actor.moved {
                let snap = std::mem::take(&mut actor.received.snap);
                actor.position = [actor.position[0] + snap[0], actor.position[1] + snap[1]];
            }
            if !frozen {
                actor.move_time = [0; 2];
            }
            actor.received.stun = if actor.received.falling { Stun::Falling } else { Stun::Stunned };
            if actor.moved && matches!(actor.state.number, 5070 | 5100) && actor.state.time == 1 {
                actor.count_fall();
            }
        }
        actor.attack.armed = actor.state.move_type != MoveType::Idle || actor.attack.is_reversal();
        actor.attack.clashed = false;
        (actor.received.override_slot, actor.received.override_keeps_state) = (None, false);
        let being_hit = actor.is_being_hit();
        let defence = &mut actor.defence;
        defence.super_pause *= std::mem::replace(&mut defence.next_super_pause, 1.0);
        let custom = if defence.custom_waits && !being_hit { 1.0 } else { defence.custom };
        defence.divisor = f64::from(defence.base * custom * defence.super_pause * defence.fall / 100.0);
        if !being_hit || actor.state.number == 5150 {
            self.leave_attackers(index);
        }
    }

    /// It stops being anyone's target, except that a ReversalDef keeps hold.
    pub(crate) fn leave_attackers(&mut self, index: usize) {
        let actor = &mut self.actors[index];
        if actor.received.holders.is_empty() || actor.received.stun == Stun::Reversed {
            return;
        }
        if actor.is_held() {
            actor.unbind();
        }
        let id = actor.id;
        while let Some((holder, _)) = self.actors[index].received.holders.pop() {
            if let Some(holder) = self.actor_mut(holder).filter(|holder| holder.attack.reverses.0 == 0) {
                holder.targets.retain(|target| *target != id);
            }
        }
    }

    pub(crate) fn drop_recovered_targets(&mut self, index: usize) {
        if self.actors[index].targets.is_empty() || self.actors[index].attack.reverses.0 != 0 {
            return;
        }
        let mut targets = std::mem::take(&mut self.actors[index].targets);
        targets.retain(|id| {
            let Some(target) = self.actor_mut(*id) else { return true };
            let held = target.is_being_hit() || target.state.entering;
            if !held && target.received.last.kind != 0 {
                target.received.last.id = -1;
            }
            held
        });
        self.actors[index].targets = targets;
    }

    /// Lets go of the targets that `keeps` rejects.
    pub(crate) fn drop_targets(&mut self, index: usize, keeps: &mut dyn FnMut(&Actor) -> bool) {
        let (holder, mut targets) = (self.actors[index].id, std::mem::take(&mut self.actors[index].targets));
        targets.retain(|id| {
            let Some(target) = self.actor_mut(*id) else { return false };
            let kept = keeps(target);
            if !kept {
                if target.is_held() {
                    target.unbind();
                }
                target.received.forget(holder);
            }
            kept
        });
        self.actors[index].targets = targets;
    }
}
