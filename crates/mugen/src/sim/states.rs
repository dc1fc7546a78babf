//! Changing states and animations.

use super::{
    Actor, CaveatKind, Event, Flags, MAX_REPEATS, MoveType, Playhead, Run, Stance, World, actor::Phase, run::Flow,
};
use crate::{
    compile::{Constant, STANDING_STATES},
    format::Dialect,
};

/// The action that shows nothing.
const BLANK_ACTION: i32 = -2;
/// An endless chain usually comes back on every tick. This stops a short cycle where [`MAX_REPEATS`] would.
const CHAIN_WHILE_LOOPING: u32 = 100;

impl World {
    /// An action that does not exist changes nothing.
    pub(crate) fn change_animation(&mut self, index: usize, action: i32, owner: usize) {
        let action = if action < 0 && action != BLANK_ACTION { 0 } else { action };
        match self.programs[owner].clip(action) {
            _ if action == BLANK_ACTION => self.play(index, Playhead::new(Default::default(), action, owner)),
            Some(clip) => self.play(index, Playhead::new(clip.clone(), action, owner)),
            None => {}
        }
    }

    pub(crate) fn play(&mut self, index: usize, animation: Playhead) {
        let actor = &mut self.actors[index];
        actor.previous_action = std::mem::replace(&mut actor.animation, animation).action;
        actor.shown = 0;
        self.refresh_box_scale(index);
    }

    /// Boxes are scaled as the character whose animation it is, and not as the helper that plays it.
    pub(crate) fn base_box_scale(&self, actor: &Actor) -> [f32; 2] {
        let own = actor.animation.owner == actor.side && actor.helper.is_some_and(|helper| helper.own_box_scale);
        let sized = if own { actor } else { &self.actors[actor.animation.owner] };
        [sized.constant(Constant::ScaleX), sized.constant(Constant::ScaleY)]
    }

    pub(crate) fn refresh_box_scale(&mut self, index: usize) {
        let actor = &self.actors[index];
        let (base, scale) = (self.base_box_scale(actor), self.programs[actor.animation.owner].scale);
        self.actors[index].box_scale = [0, 1].map(|axis| base[axis] * actor.box_stretch[axis] * scale);
    }

    pub(crate) fn has_back_to_p2(&self, actor: &Actor) -> bool {
        let p2 = &self.actors[self.p2_of(actor)];
        !p2.flags.has(Flags::NO_TURN_TARGET) && self.distance(actor, p2, actor)[0] < 0.0
    }

    pub(crate) fn turn_to_p2(&mut self, index: usize) {
        let actor = &self.actors[index];
        if !actor.is_root() || actor.flags.has(Flags::NO_AUTO_TURN) || !self.has_back_to_p2(actor) {
            return;
        }
        let (side, facing) = (actor.side, actor.facing);
        match (actor.state.stance, actor.animation.action) {
            (Stance::Standing, action) if action != 5 => self.change_animation(index, 5, side),
            (Stance::Crouching, action) if action != 6 => self.change_animation(index, 6, side),
            _ => {}
        }
        self.actors[index].face(-facing);
    }
}

impl Run<'_> {
    /// Points an actor at a state, whose header runs when the actor next does.
    pub(crate) fn queue_state(&mut self, index: usize, number: i32, owner: usize) {
        let (running, ordinal, site) = (self.cursor.me, self.cursor.ordinal, self.cursor.site);
        let by_controller = site.span.line > 0;
        let dialect = self.world.dialect_of(&self.world.actors[index]);
        let program = &self.programs[owner];
        let actor = &mut self.world.actors[index];
        if actor.scale != program.scale {
            actor.rescale(program.scale);
        }
        let keeps_counters = actor.in_hit_pause() && dialect != Dialect::Ikemen;
        let state = &mut actor.state;
        (state.previous, state.number, state.time) = (state.number, number.max(0), 0);
        (state.owner, state.index, state.entering) = (owner, program.state_index(state.number), true);
        state.changed_in_pause =
            keeps_counters.then_some(if by_controller && running == index { ordinal } else { u32::MAX });
        if !keeps_counters {
            state.counters.clear();
        }
        let (from, to) = (state.previous, state.number);
        let at = by_controller.then_some(site);
        self.report(|world| Event::StateChanged { actor: world.actors[index].party(), from, to, at });
    }

    /// Before it changes state, a M.U.G.E.N player with control turns to face its opponent.
    pub(crate) fn turn_before_change(&mut self, index: usize) {
        let actor = &self.world.actors[index];
        if actor.ctrl
            && matches!(actor.phase, Phase::Standing(_) | Phase::Current)
            && matches!(actor.state.stance, Stance::Standing | Stance::Crouching)
            && self.world.round_state <= 2
            && self.world.dialect_of(actor) != Dialect::Ikemen
            && !actor.flags.has(Flags::NO_FACE_P2)
        {
            self.world.turn_to_p2(index);
        }
    }

    /// A change that the engine makes, among the states of the same owner.
    pub(crate) fn go_to(&mut self, index: usize, number: i32) {
        self.change_state(index, number, self.world.actors[index].state.owner, None);
    }

    pub(crate) fn change_state(&mut self, index: usize, number: i32, owner: usize, ctrl: Option<bool>) {
        self.turn_before_change(index);
        self.enter_state(index, number, owner, ctrl);
    }

    /// A change made from the current state runs the new one at once, and so on down the chain.
    pub(crate) fn enter_state(&mut self, index: usize, number: i32, owner: usize, ctrl: Option<bool>) {
        let actor = &mut self.world.actors[index];
        actor.ctrl = ctrl.unwrap_or(actor.ctrl);
        let limit = if actor.is_looping { CHAIN_WHILE_LOOPING } else { MAX_REPEATS };
        if self.chained >= limit {
            actor.is_looping = true;
            return self.note(CaveatKind::Limit, "states changed to each other without end, and were stopped");
        }
        self.queue_state(index, number, owner);
        if self.chained > 0 || self.world.actors[index].phase != Phase::Current {
            return;
        }
        while self.world.actors[index].state.entering && self.chained < limit && !self.world.halted {
            self.chained += 1;
            if self.run_current_state(index) != Flow::Stop {
                break;
            }
        }
        self.chained = 0;
    }

    /// Applies the header of a state that was just entered, unless a hit pause holds it back.
    pub(crate) fn run_header(&mut self, index: usize) {
        let actor = &mut self.world.actors[index];
        if !actor.state.entering || actor.in_hit_pause() {
            return;
        }
        let (id, owner) = (actor.id, actor.state.owner);
        if let Some(state) = actor.state.index.map(|state| self.programs[owner].state(state)) {
            self.as_actor(index, owner, 0, |run| {
                run.cursor.site.span = state.at;
                state.header.apply(run);
            });
        } else if actor.state.move_type != MoveType::Attacking {
            actor.juggle_cost = 0;
        }
        self.world.explods.leave_state(id);
        self.world.actors[index].state.entering = false;
    }

    pub(crate) fn run_current_state(&mut self, index: usize) -> Flow {
        self.run_header(index);
        let state = &self.world.actors[index].state;
        self.run_state(index, state.owner, state.index)
    }

    /// Runs one of [`STANDING_STATES`].
    pub(crate) fn run_standing_state(&mut self, index: usize, number: i32) {
        let side = self.world.actors[index].side;
        self.world.actors[index].phase = Phase::Standing(number);
        let place = STANDING_STATES.iter().position(|known| *known == number);
        self.run_state(index, side, place.and_then(|place| self.programs[side].standing_state(place)));
    }

    fn run_state(&mut self, index: usize, owner: usize, state: Option<usize>) -> Flow {
        let Some(state) = state.map(|state| self.programs[owner].state(state)) else { return Flow::Next };
        self.as_actor(index, owner, state.locals, |run| run.block(&state.body))
    }
}
