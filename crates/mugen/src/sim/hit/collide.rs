//! Tests every attack against every actor, in the engine's order.

use super::{
    checks::{Attempt, Contest},
    strike::Strike,
};
use crate::{
    format::{HitAttr, HitFlags, Slot},
    sim::{Actor, BoxKind, Event, MoveType, Run, World, tick::order_by_rank},
};

impl World {
    pub(crate) fn mark_attack_out(&mut self, index: usize) {
        let actor = &self.actors[index];
        let holds = actor.attack.armed && (actor.attack.is_live() || actor.attack.is_reversal());
        self.actors[index].attack.out = holds && self.any_boxes(actor, BoxKind::Attack, &|boxes| !boxes.is_empty());
    }

    /// Between the halves of a tick: whether anything could hit anyone on it.
    pub fn has_attack_out(&self) -> bool {
        !self.projectiles.is_empty() || self.actors.iter().any(|actor| actor.attack.out)
    }

    /// A helper may use the juggle points of its parent or its root.
    pub(super) fn juggle_sharer(&self, actor: &Actor) -> Option<usize> {
        match actor.helper.as_ref()?.inherits_juggle {
            1 => self.parent_of(actor),
            2 => Some(actor.side),
            _ => None,
        }
    }

    fn warn_of_actor(&mut self, attacker: usize, defender: usize) {
        let (from, to) = (&self.actors[attacker], &self.actors[defender]);
        let near = from.state.move_type == MoveType::Attacking && {
            let ahead = self.offset_to(from, to, from)[0] * from.facing;
            ahead < from.attack.guard_distance[0] && ahead > -from.attack.guard_distance[1]
        };
        let shared = self.juggle_sharer(from).and_then(|sharer| to.received.juggle_points(self.actors[sharer].id));
        let (id, to) = (from.id, &mut self.actors[defender]);
        to.in_guard_distance |= near;
        shared.into_iter().for_each(|points| to.received.held_by(id, points));
    }
}

impl Run<'_> {
    pub(crate) fn collide(&mut self) {
        let world = &mut *self.world;
        world.clash_projectiles();
        let mut sorted = std::mem::take(&mut world.sorted);
        order_by_rank(&world.actors, &mut sorted, |actor| {
            if actor.attack.is_reversal() { 0 } else { 2 - u8::from(actor.attack.is_live()) }
        });
        sorted.iter().for_each(|&index| world.push_away_from(index));
        sorted.iter().for_each(|&index| self.test_actors_against(index));
        self.world.sorted = sorted;
        if !self.world.projectiles.is_empty() {
            (0..self.world.order.len()).for_each(|place| self.test_projectiles_against(self.world.order[place]));
        }
    }

    fn test_actors_against(&mut self, defender: usize) {
        self.world.actors[defender].received.struck = false;
        for place in 0..self.world.order.len() {
            let attacker = self.world.order[place];
            let (actor, team) = (&self.world.actors[attacker], self.world.actors[defender].team);
            let (attack, observed) = (&actor.attack, self.events.is_some());
            if attacker == defender || actor.standby || !(attack.armed || observed) {
                continue;
            }
            let (threatens, holds) = (attack.armed && attack.affects(team), attack.at.is_some());
            if threatens {
                self.world.warn_of_actor(attacker, defender);
            }
            if holds && (threatens || observed) {
                self.attempt(attacker, None, defender);
            }
        }
    }

    fn test_projectiles_against(&mut self, defender: usize) {
        // Only one attack of the projectile class from each side can touch an actor on a tick.
        let mut touched = [false; 2];
        for index in 0..self.world.projectiles.len() {
            let (projectile, actor) = (&self.world.projectiles[index], &self.world.actors[defender]);
            let (attack, side) = (&projectile.attack, projectile.side);
            let Some(owner) = self.world.index_of(projectile.owner).filter(|owner| *owner != defender) else {
                continue;
            };
            if projectile.hits <= 0 || defender == side {
                continue;
            }
            let ahead = (actor.axis()[0] - projectile.axis()[0]) * projectile.facing / projectile.scale;
            let hostile = attack.affects(actor.team);
            let near =
                hostile && attack.is_live() && ahead < attack.guard_distance[0] && ahead > -attack.guard_distance[1];
            let limited = attack.attr.has(HitAttr::PROJECTILE);
            let busy = actor.state.entering && (actor.received.struck || actor.moved);
            self.world.actors[defender].in_guard_distance |= near;
            if !(hostile && self.parry(defender, index) || busy || limited && touched[side]) {
                touched[side] |= self.attempt(owner, Some(index), defender) && limited;
            }
        }
    }

    /// An attack whose `hitflag` has P cancels the projectiles that it touches.
    fn parry(&mut self, index: usize, projectile: usize) -> bool {
        let (actor, shot) = (&self.world.actors[index], &self.world.projectiles[projectile]);
        let attack = &actor.attack;
        let parries = attack.armed
            && attack.at.is_some()
            && attack.values.flags(Slot::HitFlag).has(HitFlags::PROJECTILE)
            && attack.affects(shot.attack.team)
            && self.world.touches_projectile(actor, [BoxKind::Attack, BoxKind::Hurt], shot);
        if parries {
            if let (state @ 0.., owner) = (attack.values.int(Slot::P1StateNo), attack.state_owner) {
                self.queue_state(index, state, owner);
                self.world.actors[index].ctrl = false;
            }
            self.world.cancel_projectile(projectile);
            self.world.actors[index].attack.touched = true;
        }
        parries
    }

    /// Whether the attack passed its checks. It may still be refused after that.
    fn attempt(&mut self, attacker: usize, projectile: Option<usize>, defender: usize) -> bool {
        let attempt = self.world.attempt(attacker, projectile, defender);
        let passes = attempt.passes_all();
        // A helper is of interest as a defender only when it is touched.
        let reported = self.events.is_some() && (passes || defender < 2 && defender != attempt.attacker.side);
        if !passes && !reported {
            return false;
        }
        let (contest, site) = (attempt.contest(), attempt.attack().at.unwrap_or_default());
        let settled = attempt.attack().clashed;
        let lands = match contest {
            Contest::Uncontested | Contest::Wins | Contest::Trades => true,
            Contest::Reversed | Contest::Outranked | Contest::Yields => false,
            Contest::Second => settled,
            Contest::Toss => settled || passes && self.world.random(0, 1, site) == 1,
        };
        self.world.actors[defender].attack.clashed |= passes && matches!(contest, Contest::Second | Contest::Toss);
        let attempt = self.world.attempt(attacker, projectile, defender);
        let meeting = (passes && lands).then(|| attempt.meet());
        if let Some(events) = self.events.as_mut().filter(|_| reported) {
            let mut checks = attempt.explain();
            checks.extend(passes.then(|| attempt.explain_contest(contest, lands)));
            checks.extend(meeting.iter().flat_map(|meeting| attempt.explain_meeting(meeting)));
            events.push(Event::Attempt {
                attacker: attempt.party(),
                defender: attempt.defender.party(),
                source: attempt.world.locate(site),
                checks,
                outcome: meeting.and_then(Result::ok).map(|meeting| meeting.outcome(attempt.attack())),
            });
        }
        if let Some(Ok(meeting)) = meeting {
            let strike = Strike::new(&attempt, meeting, [attacker, defender], projectile);
            self.strike(strike);
        }
        meeting.is_some()
    }
}

impl World {
    fn attempt(&self, attacker: usize, projectile: Option<usize>, defender: usize) -> Attempt<'_> {
        let projectile = projectile.map(|index| &self.projectiles[index]);
        Attempt { world: self, attacker: &self.actors[attacker], projectile, defender: &self.actors[defender] }
    }
}
