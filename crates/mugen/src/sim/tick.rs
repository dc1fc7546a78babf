//! The order of one tick.

use super::{
    ATTACKER, Actor, DEFENDER, Event, Flags, Keys, MoveType, Physics, Run, Stance, World,
    actor::{Phase, Requests},
    camera::Framing,
};
use crate::format::{Dialect, STATE_PLUS_ONE};

impl World {
    pub fn step(&mut self) {
        self.run_tick(None, |run| run.whole_tick());
    }

    /// The same, and adds what happened and why to `events`. It is much slower.
    pub fn step_observed(&mut self, events: &mut Vec<Event>) {
        self.run_tick(Some(events), |run| run.whole_tick());
    }

    /// The first half of a tick: everyone acts and moves. [`World::finish_step`] must follow.
    pub fn begin_step(&mut self) {
        self.run_tick(None, |run| run.act_and_move());
    }

    /// The second half: hits are tested, and animations advance.
    pub fn finish_step(&mut self) {
        self.run_tick(None, |run| run.collide_and_advance());
    }

    pub(crate) fn run_tick(&mut self, events: Option<&mut Vec<Event>>, part: impl FnOnce(&mut Run)) {
        if !self.halted {
            let programs = self.programs.clone();
            part(&mut Run::new(self, &programs, events));
        }
    }

    fn sort_run_order(&mut self) {
        order_by_rank(&self.actors, &mut self.order, |actor| {
            match (actor.flags.has(Flags::RUN_FIRST), actor.flags.has(Flags::RUN_LAST)) {
                (true, false) => 0,
                (false, true) => 6,
                _ if actor.state.move_type == MoveType::Attacking => 1,
                _ => 2 + 2 * u8::from(!actor.is_root()) + u8::from(actor.is_being_hit()),
            }
        });
    }

    /// Takes out the helpers that were destroyed during this tick.
    pub(crate) fn remove_destroyed(&mut self) {
        while let Some(index) = self.actors.iter().rposition(|actor| actor.destroyed) {
            self.leave_attackers(index);
            let gone = self.actors.remove(index);
            self.actors.iter_mut().for_each(|actor| actor.received.forget(gone.id));
            self.order.retain(|&other| other != index);
            self.order.iter_mut().filter(|other| **other > index).for_each(|other| *other -= 1);
        }
    }
}

/// Fills `order` with the actors' indices, the lowest rank first and otherwise as they were made.
pub(super) fn order_by_rank(actors: &[Actor], order: &mut Vec<usize>, rank: impl Fn(&Actor) -> u8) {
    const INDEX_BITS: u32 = 24;
    order.clear();
    order.extend(actors.iter().enumerate().map(|(index, actor)| usize::from(rank(actor)) << INDEX_BITS | index));
    order.sort_unstable();
    order.iter_mut().for_each(|ranked| *ranked &= (1 << INDEX_BITS) - 1);
}

impl Run<'_> {
    fn whole_tick(&mut self) {
        self.act_and_move();
        self.collide_and_advance();
    }

    fn each_actor(&mut self, act: fn(&mut Self, usize)) {
        // A helper made on the way joins the end of the order, and runs on this tick.
        let mut place = 0;
        while let Some(&index) = self.world.order.get(place) {
            act(self, index);
            place += 1;
        }
    }

    fn act_and_move(&mut self) {
        let world = &mut *self.world;
        world.tick = world.tick.saturating_add(1);
        world.contacts.clear();
        if let Some(kind) = world.freeze() {
            world.freezes[kind].time -= 1;
        }
        world.freezes.iter_mut().for_each(|freeze| freeze.time = freeze.requested.take().unwrap_or(freeze.time));
        world.flags = if world.is_frozen() { world.flags.only(Flags::TIMER_FREEZE) } else { Flags::default() };
        world.sort_run_order();
        world.read_keys(ATTACKER);
        world.read_keys(DEFENDER);
        world.apply_scenario();
        self.each_actor(|run, index| run.prepare(index, true));
        self.each_actor(Self::take_turn);
        self.each_actor(Self::check_knockout);
        self.world.remove_destroyed();
        self.each_actor(|run, index| run.world.settle(index));
        self.world.move_projectiles();
        self.each_actor(|run, index| run.world.mark_attack_out(index));
    }

    fn collide_and_advance(&mut self) {
        let world = &*self.world;
        let mut framing = Framing::default();
        world.order.iter().for_each(|index| world.frame(&world.actors[*index], &mut framing));
        self.collide();
        self.each_actor(Self::end_turn);
        let world = &mut *self.world;
        world.age_projectiles();
        if !world.flags.has(Flags::CAMERA_FREEZE) {
            world.camera.follow(framing);
        }
        let walls = world.camera.walls();
        for actor in &mut world.actors {
            actor.keep_inside(walls);
            actor.phase = Phase::Waiting;
        }
        world.age_explods();
        world.clock = world.clock.saturating_add(1);
        world.fight_ticks += i32::from(world.round_state == 2 && !world.is_frozen());
    }

    /// Timers run down, and what lasts for one tick is reset. A helper has no keys on the tick that makes it.
    pub(crate) fn prepare(&mut self, index: usize, has_keys: bool) {
        let freeze = self.world.freeze();
        let actor = &mut self.world.actors[index];
        actor.paused = freeze.is_some_and(|kind| actor.move_time[kind] == 0);
        actor.moved = false;
        actor.flags = actor.flags.without(Flags::RUN_FIRST.with(Flags::RUN_LAST));
        if !actor.paused {
            if has_keys {
                self.follow_keys(index);
            }
            let fighting = (1..4).contains(&self.world.round_state);
            self.world.actors[index].reset_for_tick(freeze, fighting);
            if std::mem::replace(&mut self.world.actors[index].box_stretch, [1.0; 2]) != [1.0; 2] {
                self.world.refresh_box_scale(index);
            }
        }
        let actor = &mut self.world.actors[index];
        actor.unhittable -= i32::from(actor.unhittable > 0);
        self.world.drop_recovered_targets(index);
    }

    fn take_turn(&mut self, index: usize) {
        if self.world.actors[index].destroyed {
            return;
        }
        self.run_states(index);
        let actor = &mut self.world.actors[index];
        if !actor.in_hit_pause() {
            actor.reset_size();
        }
        if !actor.paused {
            if !actor.in_hit_pause() {
                self.move_actor(index);
            }
            let actor = &mut self.world.actors[index];
            actor.ground_level = 0.0;
            if !actor.in_hit_pause() || actor.flags.has(Flags::ANIMATE_HIT_PAUSE) {
                actor.shown = actor.animation.element;
            }
            actor.suffer();
        }
        let walls = self.world.camera.walls();
        let actor = &mut self.world.actors[index];
        let gains = [std::mem::take(&mut actor.received.power), std::mem::take(&mut actor.dealt.power)];
        actor.keep_inside(walls);
        (actor.moved, actor.phase) = (!actor.paused && !actor.in_hit_pause(), Phase::Done);
        let (side, id, paused) = (actor.side, actor.id, actor.paused);
        gains.into_iter().for_each(|gain| self.world.actors[side].add_power(gain));
        for place in 0..if paused { 0 } else { self.world.actors[index].targets.len() } {
            let target = self.world.index_of(self.world.actors[index].targets[place]);
            if let Some(target) = target.filter(|target| self.world.actors[*target].binding.to == Some(id)) {
                self.world.follow_anchor(target);
            }
        }
    }

    fn run_states(&mut self, index: usize) {
        self.run_standing_state(index, -4);
        let paused = self.world.actors[index].paused;
        if !paused {
            for (number, key) in [(-3, 2), (-2, 1), (-1, 0)] {
                let actor = &self.world.actors[index];
                let enabled =
                    actor.helper.as_ref().is_none_or(|helper| helper.keys[key] || key > 0 && helper.is_player);
                if enabled && (number == -2 || !actor.in_custom_state()) {
                    self.run_standing_state(index, number);
                }
            }
            self.start_forced_state(index);
            self.run_header(index);
            self.world.actors[index].phase = Phase::Current;
            self.run_current_state(index);
        }
        let actor = &self.world.actors[index];
        let back = self.world.pads[actor.side].keys().has(Keys::BACK);
        let guarding = (back || actor.flags.has(Flags::AUTO_GUARD) || self.world.guards_by_itself(index))
            && self.world.can_guard(actor);
        let starts = back && !paused && actor.in_guard_distance && actor.has_control() && actor.reads_keys();
        let starts = starts && !actor.state.is_guard() && !actor.flags.has(Flags::NO_BUILT_IN_KEYS);
        self.world.actors[index].guarding = guarding;
        if guarding && starts {
            self.go_to(index, 120);
        }
        self.run_standing_state(index, STATE_PLUS_ONE);
        self.world.actors[index].phase = Phase::Current;
        if !paused && self.world.actors[index].state.entering {
            self.run_current_state(index);
        }
    }

    /// The state changes that the engine makes by itself, and physics.
    fn move_actor(&mut self, index: usize) {
        let actor = &self.world.actors[index];
        let rested = actor.state.time >= 1 && actor.received.lie_down_time <= 0;
        if actor.state.number == 5110 && rested && actor.alive && !actor.flags.has(Flags::NO_GET_UP) {
            self.go_to(index, 5120);
        }
        let actor = &self.world.actors[index];
        if actor.state.number == 140 && actor.state.time >= actor.animation.clip.length {
            let next = match actor.state.stance {
                Stance::Crouching => 11,
                Stance::Airborne => 51,
                _ => 0,
            };
            self.go_to(index, next);
        }
        self.world.apply_physics(index);
        let actor = &self.world.actors[index];
        let landed = actor.velocity[1] > 0.0 && actor.position[1] >= actor.ground_level;
        if actor.state.physics == Physics::Airborne && landed && actor.state.number != 105 {
            self.go_to(index, 52);
        }
        let actor = &mut self.world.actors[index];
        actor.turn_to.take().into_iter().for_each(|facing| actor.face(facing));
        actor.state.time = actor.state.time.saturating_add(1);
        actor.dealt.time = actor.dealt.time.saturating_add((actor.dealt.time > 0).into());
    }

    fn check_knockout(&mut self, index: usize) {
        let spared = self.world.flags.has(Flags::GLOBAL_NO_KO);
        let actor = &mut self.world.actors[index];
        actor.in_guard_distance = false;
        actor.received.was_falling = actor.received.falling;
        if !actor.paused {
            (actor.received.this_tick, actor.dealt.this_tick) = (false, false);
        }
        let spared = spared || actor.is_spared(actor.received.last.guarded);
        if actor.moved && actor.alive && actor.life <= 0 && !spared && !actor.destroyed {
            (actor.alive, actor.ctrl) = (false, false);
            if actor.is_root() {
                self.world.round_state = self.world.round_state.max(3);
                if !actor.state.entering && !actor.is_being_hit() {
                    actor.received.falling = true;
                    self.change_state(index, 5030, index, None);
                    self.world.actors[index].state.time = 1;
                }
            }
        }
    }

    /// The animation advances, binds run down, and whoever was struck reacts.
    fn end_turn(&mut self, index: usize) {
        let actor = &mut self.world.actors[index];
        if actor.moved || !actor.paused && (!actor.in_hit_pause() || actor.flags.has(Flags::ANIMATE_HIT_PAUSE)) {
            actor.shown = actor.animation.element;
            if !actor.flags.has(Flags::ANIM_FREEZE) {
                actor.animation.advance();
            }
        }
        if actor.binding.time > 0 {
            self.run_down_bind(index);
        }
        self.world.actors[index].record_contact();
        self.react_to_hit(index);
        let actor = &mut self.world.actors[index];
        if actor.paused {
            return;
        }
        actor.hit_pause -= i32::from(actor.hit_pause > 0);
        if actor.hit_pause == 0 && actor.state.changed_in_pause.take().is_some() {
            actor.state.counters.clear();
        }
        let received = &actor.received;
        let down = received.falls > 0 || actor.state.stance == Stance::Lying;
        let may_hurry = down && received.last.down_recover && !actor.flags.has(Flags::NO_FAST_RECOVER);
        if may_hurry && received.lie_down_time > 0 && self.world.pads[actor.side].any_just_pressed() {
            let most = received.lie_down_time.saturating_add(1) / 2;
            self.world.actors[index].received.lie_down_time -= self.world.random(1, most, self.cursor.site);
        }
    }

    fn run_down_bind(&mut self, index: usize) {
        let actor = &self.world.actors[index];
        let (side, held) = (actor.side, actor.is_held());
        match actor.binding.to.and_then(|id| self.world.actor(id)).filter(|anchor| !anchor.received.struck) {
            None if held => {
                self.change_state(index, 5050, side, None);
                self.world.actors[index].unbind();
            }
            Some(anchor) if held => self.world.actors[index].binding.time -= i32::from(!anchor.paused),
            _ if actor.paused => {}
            _ if actor.binding.time == 1 => self.world.actors[index].unbind(),
            _ => self.world.actors[index].binding.time -= 1,
        }
    }
}

impl Actor {
    fn reset_for_tick(&mut self, freeze: Option<usize>, fighting: bool) {
        if self.state.stance != Stance::Airborne {
            self.air_jumps = 0;
        }
        if !self.in_hit_pause() {
            let player = self.is_player();
            self.requests = Requests {
                stage_bound: true,
                screen_bound: player,
                moves_camera: [player; 2],
                pushes: player && fighting,
                push_team: 1,
                ..Requests::default()
            };
            self.received.struck = false;
            let timers = self.protections.iter_mut().map(|slot| &mut slot.time);
            let timers = timers.chain(self.overrides.iter_mut().map(|slot| &mut slot.time));
            timers.chain(freeze.map(|kind| &mut self.move_time[kind])).for_each(|time| *time -= i32::from(*time > 0));
        }
        self.flags = self.flags.without(Flags::ANIMATE_HIT_PAUSE);
        if !self.in_hit_pause() || self.program.dialect != Dialect::WinMugen {
            (self.flags, self.offset, self.drawn) = (Flags::default(), [0.0; 2], None);
        }
        self.box_edits.clear();
    }
}
