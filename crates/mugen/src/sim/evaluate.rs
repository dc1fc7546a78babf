//! Evaluates expressions.

use super::{Actor, CaveatKind, Run, World};
use crate::{
    compile::{Argument, Arguments, Node, Packed, Probe, Redirect, Value},
    format::expression::{BinaryOp, UnaryOp},
};

/// What a trigger reads.
pub struct Scope<'a> {
    pub world: &'a World,
    /// After any redirection.
    pub actor: &'a Actor,
    /// Whose expression it is. Lengths are given in its units.
    pub caller: &'a Actor,
}

impl Scope<'_> {
    /// One of the actor's lengths.
    pub(crate) fn length(&self, length: f32) -> Value {
        (length * (self.actor.scale / self.caller.scale)).into()
    }

    /// A length on a 320-wide screen.
    pub(crate) fn on_screen(&self, length: f32) -> Value {
        (length / self.caller.scale).into()
    }
}

impl Run<'_> {
    fn scope(&self, subject: usize) -> Scope<'_> {
        Scope { world: self.world, actor: &self.world.actors[subject], caller: &self.world.actors[self.cursor.me] }
    }

    #[inline(always)]
    fn probe(&self, probe: Probe, subject: usize) -> i32 {
        let actor = &self.world.actors[subject];
        match probe {
            Probe::Time => actor.state.time,
            Probe::StateNo => actor.state.number,
            Probe::PrevStateNo => actor.state.previous,
            Probe::Anim => actor.animation.action,
            Probe::AnimTime => actor.animation.remaining(),
            Probe::Ctrl => actor.has_control().into(),
            Probe::Stance => actor.state.stance as i32,
            Probe::MoveType => actor.state.move_type as i32,
            Probe::RoundState => self.world.round_state,
            Probe::IsHelper => actor.helper.is_some().into(),
            Probe::HelperId => actor.helper.as_ref().map_or(-1, |helper| helper.id),
            Probe::MoveContact => actor.dealt.ticks_since_contact(),
            Probe::Var(index) => actor.variables.var(index),
        }
    }

    /// Whether an expression is true, where `subject` is the actor that its triggers read.
    #[inline(always)]
    pub(crate) fn test(&mut self, node: &Node, subject: usize) -> bool {
        match *node {
            Node::Between(probe, low, high) => (low..=high).contains(&self.probe(probe, subject)),
            Node::Outside(probe, low, high) => !(low..=high).contains(&self.probe(probe, subject)),
            _ => self.test_compound(node, subject),
        }
    }

    fn test_compound(&mut self, node: &Node, subject: usize) -> bool {
        match node {
            Node::All(parts) | Node::Any(parts) => {
                let decisive = matches!(node, Node::Any(_));
                for part in parts {
                    if self.test(part, subject) == decisive {
                        return decisive;
                    }
                }
                !decisive
            }
            Node::Unary(UnaryOp::Not, inner) => !self.test(inner, subject),
            Node::Probe(probe) => self.probe(*probe, subject) != 0,
            Node::ElementTime(element, low, high) => {
                self.world.actors[subject].animation.time_since(*element).is_some_and(|t| (*low..=*high).contains(&t))
            }
            Node::Command(command) => {
                let actor = &self.world.actors[subject];
                actor.reads_keys() && self.world.pads[actor.side].is_active(self.cursor.site.side, *command)
            }
            Node::Redirect(redirect) => self.test_redirected(redirect, subject),
            Node::Binary(operator, pair) => self.binary(*operator, pair, subject).unpacked().is_true(),
            _ => self.compute(node, subject).unpacked().is_true(),
        }
    }

    #[inline(always)]
    pub(crate) fn value(&mut self, node: &Node, subject: usize) -> Value {
        match *node {
            Node::Number(value) => value,
            Node::Probe(Probe::Var(index)) => self.world.actors[subject].variables.var(index).into(),
            Node::Binary(operator, ref pair) => self.binary(operator, pair, subject).unpacked(),
            _ => self.compute(node, subject).unpacked(),
        }
    }

    /// Arguments are evaluated without the redirection of their trigger.
    #[inline(always)]
    fn arguments(&mut self, nodes: &[Node]) -> Arguments {
        let mut values = [Value::Undefined; 3];
        for (value, node) in values.iter_mut().zip(nodes) {
            *value = self.value(node, self.cursor.me);
        }
        values
    }

    #[inline(always)]
    fn find(&mut self, redirect: &Redirect, subject: usize) -> Option<usize> {
        let arguments = self.arguments(&redirect.arguments);
        (redirect.find)(&self.scope(subject), arguments)
    }

    #[inline(never)]
    fn test_redirected(&mut self, redirect: &Redirect, subject: usize) -> bool {
        self.find(redirect, subject).is_some_and(|found| self.test(&redirect.inner, found))
    }

    #[inline(never)]
    fn binary(&mut self, operator: BinaryOp, [left, right]: &[Node; 2], subject: usize) -> Packed {
        let left = self.value(left, subject);
        left.binary_inlined(operator, self.value(right, subject)).packed()
    }

    fn compute(&mut self, node: &Node, subject: usize) -> Packed {
        let me = self.cursor.me;
        let value: Value = match node {
            Node::Number(value) => *value,
            Node::Probe(probe) => self.probe(*probe, subject).into(),
            Node::Between(..)
            | Node::Outside(..)
            | Node::ElementTime(..)
            | Node::Command(_)
            | Node::All(_)
            | Node::Any(_) => self.test(node, subject).into(),
            Node::Constant(constant) => {
                let Scope { actor, caller, .. } = self.scope(subject);
                constant.value(actor.constant(*constant), actor.program.scale / caller.scale)
            }
            Node::OtherConstant(value, _) if self.world.actors[subject].side == self.cursor.site.side => {
                (*value).into()
            }
            Node::OtherConstant(_, name) => {
                self.world.actors[subject].program.other_constant(name).unwrap_or(0.0).into()
            }
            Node::Variable(bank, index) => {
                let index = self.value(index, me).int();
                self.world.actors[subject].variables.get(*bank, index)
            }
            Node::Map(name) => self.world.actors[subject].variables.map(*name).into(),
            Node::Local(local) => self.world.locals.get(self.cursor.base + local).copied().into(),
            Node::Read(read) => read(&self.scope(subject)),
            Node::ReadWith(read, nodes) => {
                let arguments = self.arguments(nodes);
                read(&self.scope(subject), arguments)
            }
            Node::Is(test, operand) => test(&self.scope(subject), **operand).into(),
            Node::Function(function, nodes) => function(self.arguments(nodes)),
            Node::Random(bounds) => {
                let [low, high, _] = self.arguments(&**bounds);
                self.world.random(low.int(), high.int(), self.cursor.site).into()
            }
            Node::Redirect(redirect) => {
                self.find(redirect, subject).map(|found| self.value(&redirect.inner, found)).into()
            }
            Node::SetVariable(bank, parts) => {
                let [index, value, _] = self.arguments(&**parts);
                self.world.actors[subject].variables.set(*bank, index.int(), value)
            }
            Node::SetMap(name, value) => {
                let value = self.value(value, me).float();
                self.world.actors[subject].variables.set_map(*name, value);
                value.into()
            }
            Node::Unary(operator, operand) => self.value(operand, subject).unary(*operator),
            Node::Binary(operator, pair) => self.binary(*operator, pair, subject).unpacked(),
            Node::Interval(parts, comparisons) => {
                let value = self.value(&parts[0], subject);
                value.within([self.value(&parts[1], subject), self.value(&parts[2], subject)], *comparisons)
            }
            Node::Choose(parts) => {
                // A redirected Cond runs wholly as the other actor, which authors use to write its variables.
                self.cursor.me = subject;
                let branch = if self.test(&parts[0], subject) { &parts[1] } else { &parts[2] };
                let value = self.value(branch, subject);
                self.cursor.me = me;
                value
            }
            Node::OrElse(pair) => Some(self.value(&pair[0], subject))
                .filter(|v| v.is_true())
                .unwrap_or_else(|| self.value(&pair[1], subject)),
            Node::Unmodelled(what) => {
                self.note(CaveatKind::NotModelled, what);
                Value::Int(0)
            }
        };
        value.packed()
    }

    pub(crate) fn get(&mut self, argument: &Argument) -> Option<Value> {
        argument.0.as_ref().map(|node| self.value(node, self.cursor.me))
    }

    pub(crate) fn int(&mut self, argument: &Argument) -> Option<i32> {
        self.get(argument).map(Value::int)
    }

    pub(crate) fn float(&mut self, argument: &Argument) -> Option<f32> {
        self.get(argument).map(Value::float)
    }

    pub(crate) fn flag(&mut self, argument: &Argument) -> Option<bool> {
        self.get(argument).map(Value::is_true)
    }

    /// In the units of the actor that the controller acts on.
    pub(crate) fn length(&mut self, argument: &Argument) -> Option<f32> {
        let ratio = self.world.actors[self.cursor.me].scale / self.world.actors[self.cursor.on].scale;
        self.float(argument).map(|length| length * ratio)
    }

    /// Those left out are 0.
    pub(crate) fn lengths(&mut self, [x, y]: &[Argument; 2]) -> [f32; 2] {
        [self.length(x).unwrap_or_default(), self.length(y).unwrap_or_default()]
    }
}
