//! Runs statements.

use std::sync::Arc;

use actionscope_model::{Check, Verdict};

use super::{Actor, CaveatKind, Event, MAX_REPEATS, MAX_STEPS, MoveType, Site, World};
use crate::compile::{Action, Block, Gate, Node, Program, Step, Value, Watch};

/// How deep ZSS functions may call each other.
const MAX_CALL_DEPTH: u32 = 16;

/// A tick that loops is observed no further than this.
const MAX_EVENTS_PER_TICK: u32 = 500;

/// One tick in progress.
pub struct Run<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) programs: &'a [Arc<Program>; 2],
    pub(crate) events: Option<&'a mut Vec<Event>>,
    pub(crate) cursor: Cursor,
    /// A controller has ended the state that it is in.
    pub(crate) stopped: bool,
    /// The state changes chained so far.
    pub(crate) chained: u32,
    reported: u32,
}

/// Whose statement is running.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    /// The actor that evaluates expressions.
    pub me: usize,
    /// The actor that a controller acts on, which differs under `RedirectID`.
    pub on: usize,
    pub site: Site,
    pub ordinal: u32,
    /// Where its locals start.
    pub base: usize,
    pub depth: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Next,
    Stop,
    Break,
    Continue,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        world: &'a mut World,
        programs: &'a [Arc<Program>; 2],
        events: Option<&'a mut Vec<Event>>,
    ) -> Self {
        Self { world, programs, events, cursor: Cursor::default(), stopped: false, chained: 0, reported: 0 }
    }

    /// The actor that the running controller acts on.
    pub(crate) fn actor(&mut self) -> &mut Actor {
        &mut self.world.actors[self.cursor.on]
    }

    pub(crate) fn report(&mut self, event: impl FnOnce(&World) -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event(self.world));
            self.reported += 1;
            self.events.take_if(|_| self.reported >= MAX_EVENTS_PER_TICK);
        }
    }

    pub(crate) fn note(&mut self, kind: CaveatKind, what: &str) {
        self.world.note(kind, what, self.cursor.site);
    }

    /// Runs something as an actor, in the files of `side` and with fresh locals.
    pub(crate) fn as_actor<T>(&mut self, me: usize, side: usize, locals: usize, run: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, base) = (self.cursor, self.world.locals.len());
        self.cursor = Cursor { me, on: me, site: Site { side, ..outer.site }, base, ..outer };
        self.world.locals.resize(base + locals, Value::Undefined);
        let result = run(self);
        self.world.locals.truncate(base);
        self.cursor = outer;
        result
    }

    /// The needs of a [`Gate`] that the running actor does not meet.
    fn lacking(&self) -> u16 {
        let actor = &self.world.actors[self.cursor.me];
        let lacks = |bit: u16, holds: bool| if holds { 0 } else { bit };
        lacks(Gate::OUT_OF_HIT_PAUSE, !actor.in_hit_pause())
            | lacks(Gate::SOME_COMMAND, self.world.pads[actor.side].has_commands())
            | lacks(Gate::CONTROL, actor.ctrl)
            | if actor.is_root() { Gate::HELPER } else { Gate::ROOT }
            | lacks(Gate::ATTACKING, actor.state.move_type == MoveType::Attacking)
            | lacks(Gate::BEING_HIT, actor.is_being_hit())
            | lacks(Gate::OUTSIDE_FIGHT, self.world.round_state != 2)
            | lacks(Gate::CONTACT, actor.dealt.time != 0)
    }

    pub(crate) fn block(&mut self, block: &Block) -> Flow {
        self.world.steps += block.steps.len() as u64 + 1;
        if self.world.steps > MAX_STEPS {
            self.world.halted = true;
            self.note(CaveatKind::Limit, "the states ran for more steps than the simulator allows");
            return Flow::Stop;
        }
        if self.events.is_some() {
            return self.observed_block(block);
        }
        let (me, mut lacking, mut next) = (self.cursor.me, self.lacking(), 0);
        while let Some(index) = block.next_admitted(next, |gate| gate.admits(&self.world.actors[me], lacking)) {
            next = index + 1;
            match self.step(&block.steps[index], lacking) {
                None => {}
                Some(Flow::Next) => lacking = self.lacking(),
                Some(flow) => return flow,
            }
        }
        Flow::Next
    }

    /// It tries every trigger, and tells why each attack is passed over.
    #[cold]
    fn observed_block(&mut self, block: &Block) -> Flow {
        for (gate, step) in block.gates.iter().zip(&block.steps) {
            let lacking = self.lacking();
            if gate.needs & lacking & Gate::OUT_OF_HIT_PAUSE != 0 {
                continue;
            }
            step.watch.iter().for_each(|watch| self.explain(step, watch));
            if let Some(flow) = self.step(step, lacking).filter(|flow| *flow != Flow::Next) {
                return flow;
            }
        }
        Flow::Next
    }

    /// `None` if it did not run, and so what the actor lacks is unchanged.
    #[inline]
    fn step(&mut self, step: &Step, lacking: u16) -> Option<Flow> {
        let in_hit_pause = lacking & Gate::OUT_OF_HIT_PAUSE != 0;
        if in_hit_pause && self.world.actors[self.cursor.me].state.changed_in_pause == Some(step.ordinal) {
            return None;
        }
        if step.period != 1 && !self.count_down(step.ordinal) {
            return None;
        }
        (self.cursor.site.span, self.cursor.ordinal) = (step.at, step.ordinal);
        if step.condition.as_ref().is_some_and(|condition| !self.test(condition, self.cursor.me)) {
            return step.otherwise.as_ref().map(|otherwise| self.block(otherwise));
        }
        let flow = self.act(&step.action);
        if step.period != 1 && flow == Flow::Next {
            self.world.actors[self.cursor.me].state.counters.push((step.ordinal, step.period));
        }
        Some(flow)
    }

    /// True once a statement's `persistent` counter has run out.
    fn count_down(&mut self, ordinal: u32) -> bool {
        let counters = &mut self.world.actors[self.cursor.me].state.counters;
        let Some(place) = counters.iter().position(|counter| counter.0 == ordinal) else { return true };
        counters[place].1 -= i32::from(counters[place].1 != i32::MAX);
        counters[place].1 <= 0 && counters.swap_remove(place).0 == ordinal
    }

    fn act(&mut self, action: &Action) -> Flow {
        let me = self.cursor.me;
        match action {
            Action::Effect { effect, redirect, assignments } => {
                assignments.iter().for_each(|node| _ = self.value(node, me));
                let id = redirect.as_ref().map(|id| self.value(id, me).int());
                if let Some(on) = id.map_or(Some(me), |id| self.world.index_of(id)) {
                    self.cursor.on = on;
                    effect(self);
                    self.cursor.on = me;
                }
                return if std::mem::take(&mut self.stopped) { Flow::Stop } else { Flow::Next };
            }
            Action::Block(body) => return self.block(body),
            Action::Switch(arms) => {
                return arms.iter().find(|(test, _)| self.test(test, me)).map_or(Flow::Next, |arm| self.block(&arm.1));
            }
            Action::While(condition, body) => return self.repeat(body, &mut |run| run.test(condition, me)),
            Action::For { local, range, body } => return self.count(*local, range, body),
            Action::Call { function, arguments, results } => return self.call(*function, arguments, results),
            Action::Let(assignments) => {
                for (local, node) in assignments {
                    let value = self.value(node, me);
                    local.iter().for_each(|local| self.world.locals[self.cursor.base + local] = value);
                }
            }
            Action::Break => return Flow::Break,
            Action::Continue => return Flow::Continue,
            Action::Nothing => {}
        }
        Flow::Next
    }

    fn repeat(&mut self, body: &Block, goes_on: &mut dyn FnMut(&mut Self) -> bool) -> Flow {
        for _ in 0..MAX_REPEATS {
            match goes_on(self).then(|| self.block(body)) {
                None | Some(Flow::Break) => return Flow::Next,
                Some(Flow::Stop) => return Flow::Stop,
                Some(Flow::Next | Flow::Continue) => {}
            }
        }
        self.note(CaveatKind::Limit, "a loop never ended, and was stopped");
        Flow::Next
    }

    fn count(&mut self, local: Option<usize>, range: &[Node; 3], body: &Block) -> Flow {
        let [first, last, stride] = range.each_ref().map(|node| self.value(node, self.cursor.me).int());
        let slot = local.map(|local| self.cursor.base + local);
        let mut previous: Option<i32> = None;
        self.repeat(body, &mut |run| {
            // The body may assign to the loop's variable.
            let reached = previous.map(|counted| slot.map_or(counted, |slot| run.world.locals[slot].int()));
            let next = reached.map_or(first, |reached| reached.wrapping_add(stride));
            let inside = stride == 0 || if stride > 0 { next <= last } else { next >= last };
            if let Some(slot) = slot.filter(|_| inside || previous.is_none()) {
                run.world.locals[slot] = next.into();
            }
            previous = Some(next);
            inside
        })
    }

    fn call(&mut self, function: usize, arguments: &[Node], results: &[usize]) -> Flow {
        if self.cursor.depth >= MAX_CALL_DEPTH {
            self.note(CaveatKind::Limit, "functions called each other too deeply, and were stopped");
            return Flow::Next;
        }
        let Cursor { me, site, base: outer, .. } = self.cursor;
        let function = self.programs[site.side].function(function);
        self.as_actor(me, site.side, function.locals, |run| {
            let base = std::mem::replace(&mut run.cursor.base, outer);
            for (slot, argument) in arguments.iter().enumerate().take(function.locals) {
                run.world.locals[base + slot] = run.value(argument, me);
            }
            (run.cursor.base, run.cursor.depth) = (base, run.cursor.depth + 1);
            if run.block(&function.body) == Flow::Stop {
                return Flow::Stop;
            }
            for (to, from) in results.iter().zip(&function.results) {
                run.world.locals[outer + to] = run.world.locals[base + from];
            }
            Flow::Next
        })
    }

    /// Reports why an attack is about to be passed over. It works on a copy, as triggers can assign.
    #[cold]
    fn explain(&mut self, step: &Step, watch: &Watch) {
        let (me, side) = (self.cursor.me, self.cursor.site.side);
        if self.events.is_none() {
            return;
        }
        let character = &self.programs[side].character;
        let mut copy = self.world.clone();
        let mut trial = Run { cursor: self.cursor, ..Run::new(&mut copy, self.programs, None) };
        let verdict = |holds| if holds { Verdict::Pass } else { Verdict::Fail };
        let mut checks: Vec<Check> = Vec::new();
        if step.period != 1 && !trial.count_down(step.ordinal) {
            let (label, values) = ("persistent".into(), "It has already run in this state.".into());
            checks.push(Check {
                label,
                values,
                verdict: Verdict::Fail,
                source: Some(character.location(step.at)),
                number: None,
            });
        } else if step.condition.as_ref().is_none_or(|condition| trial.test(condition, me)) {
            return;
        } else {
            trial.world.clone_from(self.world);
            checks.extend(watch.lines.iter().map(|(trigger, node)| Check {
                number: None,
                label: if trigger.group == 0 { "triggerall".into() } else { format!("trigger{}", trigger.group) },
                verdict: verdict(trial.test(node, me)),
                values: character.text(trigger.condition).into(),
                source: Some(character.location(trigger.condition)),
            }));
        }
        let at = Site { side, span: watch.attack };
        self.report(|world| Event::Withheld { actor: world.actors[me].party(), at, checks });
    }
}
