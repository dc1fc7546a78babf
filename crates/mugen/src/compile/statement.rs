//! Compiles the bodies of states and functions.

use actionscope_model::sort_by_key;

use super::{Compiler, Gate, Node, Parameters};
use crate::{
    format::{Case, Controller, Span, Statement, StatementKind, Trigger, controllers, expression},
    sim::controllers::{self as effects, Effect},
};

/// The engine takes a CNS `persistent` above this as 1.
const MAX_PERSISTENT: i32 = 128;
const GATES_PER_RUN: usize = 16;

#[derive(Default)]
pub struct Block {
    /// One for each step, kept apart so that a scan stays in the cache.
    pub gates: Vec<Gate>,
    /// For each whole run of gates, one that admits all that they do.
    wide_gates: Vec<Gate>,
    pub steps: Vec<Step>,
}

impl Block {
    /// The first step from `start` on that its gate admits.
    #[inline]
    pub fn next_admitted(&self, mut start: usize, admits: impl Fn(&Gate) -> bool) -> Option<usize> {
        while start < self.gates.len() {
            let (run, end) = (start / GATES_PER_RUN, (start + 1).next_multiple_of(GATES_PER_RUN).min(self.gates.len()));
            let is_shut =
                start.is_multiple_of(GATES_PER_RUN) && self.wide_gates.get(run).is_some_and(|gate| !admits(gate));
            if !is_shut && let Some(skipped) = self.gates[start..end].iter().position(&admits) {
                return Some(start + skipped);
            }
            start = end;
        }
        None
    }
}

pub struct Step {
    pub at: Span,
    /// Its place among the state's statements, which identifies its `persistent` counter.
    pub ordinal: u32,
    /// The visits between two firings: 1 for every time, and `i32::MAX` for once.
    pub period: i32,
    pub condition: Option<Node>,
    pub action: Action,
    pub otherwise: Option<Block>,
    pub watch: Option<Box<Watch>>,
}

/// The conditions in front of an attack, line by line, to tell why it did not come out.
pub struct Watch {
    pub attack: Span,
    pub lines: Vec<(Trigger, Node)>,
}

pub enum Action {
    /// `redirect` is Ikemen's `RedirectID`. The assignments are those in parameters that the effect has no use for.
    Effect {
        effect: Effect,
        redirect: Option<Node>,
        assignments: Option<Node>,
    },
    Block(Block),
    Switch(Vec<(Node, Block)>),
    While(Node, Block),
    /// The range is first, last and step.
    For {
        local: Option<usize>,
        range: Box<[Node; 3]>,
        body: Block,
    },
    /// Each value goes to its local, if it has one.
    Let(Vec<(Option<usize>, Node)>),
    Call {
        function: usize,
        arguments: Vec<Node>,
        results: Vec<usize>,
    },
    Break,
    Continue,
    Nothing,
}

impl Action {
    fn evaluating(node: Node) -> Self {
        Self::Let(vec![(None, node)])
    }

    fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::Block(body) | Self::While(_, body) | Self::For { body, .. } => vec![body],
            Self::Switch(arms) => arms.iter().map(|(_, body)| body).collect(),
            _ => Vec::new(),
        }
    }
}

/// What a statement takes from those around it.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub in_hit_pause: bool,
    /// Negative states and functions have no `persistent` counters.
    pub counts: bool,
}

impl Compiler<'_> {
    pub(super) fn block(&mut self, body: &[Statement], setting: Setting) -> Block {
        let mut block = Block::default();
        for statement in body {
            let setting = Setting { in_hit_pause: setting.in_hit_pause || statement.ignore_hit_pause, ..setting };
            let Some(step) = self.step(statement, setting) else { continue };
            let skippable = step.otherwise.is_none() && matches!(step.period, 1 | i32::MAX);
            let mut gate = step.condition.as_ref().filter(|_| skippable).map_or(Gate::OPEN, Gate::of);
            let inner = step.action.blocks().into_iter().chain(&step.otherwise);
            if !setting.in_hit_pause && inner.flat_map(|block| &block.gates).all(waits_out_hit_pause) {
                gate.needs |= Gate::OUT_OF_HIT_PAUSE;
            }
            block.gates.push(gate);
            block.steps.push(step);
        }
        let runs = block.gates.as_chunks::<GATES_PER_RUN>().0.iter();
        block.wide_gates = runs.filter_map(|run| run.iter().copied().reduce(Gate::either)).collect();
        block
    }

    /// `None` for a statement that can make no difference.
    fn step(&mut self, statement: &Statement, setting: Setting) -> Option<Step> {
        self.zss = !matches!(&statement.kind, StatementKind::Controller(Controller { triggers: Some(_), .. }));
        let period = match statement.persistent.filter(|_| setting.counts) {
            Some(..=0) => i32::MAX,
            Some(period) if self.zss || period <= MAX_PERSISTENT => period,
            _ => 1,
        };
        let (at, ordinal) = (statement.at, self.statements);
        self.statements += 1;
        let mut step =
            Step { at, ordinal, period, condition: None, action: Action::Nothing, otherwise: None, watch: None };
        match &statement.kind {
            StatementKind::Controller(controller) => self.controller(&mut step, controller),
            StatementKind::If { condition, body, otherwise } => {
                let node = self.line(*condition);
                let attack = controllers(body).into_iter().find(|(_, controller)| self.is_attack(controller));
                let line = (Trigger { group: 1, condition: *condition }, node.clone());
                step.watch = attack.map(|(attack, _)| Box::new(Watch { attack: attack.at, lines: vec![line] }));
                step.condition = Some(node);
                step.action = Action::Block(self.block(body, setting));
                step.otherwise = otherwise.as_deref().map(|other| self.block(std::slice::from_ref(other), setting));
            }
            other => step.action = self.flow(other, setting),
        }
        let never = step.condition.as_ref().and_then(Node::number).is_some_and(|value| !value.is_true());
        let idle = matches!(step.action, Action::Nothing) && !step.condition.as_ref().is_some_and(Node::assigns);
        (!(never || idle) || step.otherwise.is_some() || step.watch.is_some()).then_some(step)
    }

    fn line(&self, condition: Span) -> Node {
        self.condition(expression::parse(self.program.character.text(condition)))
    }

    fn is_attack(&self, controller: &Controller) -> bool {
        let sources = &self.program.character.sources;
        ["hitdef", "reversaldef", "projectile"].iter().any(|name| sources.is(controller.name, name))
    }

    fn controller(&mut self, step: &mut Step, controller: &Controller) {
        let character = &self.program.character;
        let parameters = Parameters::new(self, &controller.parameters, step.at);
        step.action = match effects::compile(character.text(controller.name), &parameters) {
            Some(effect) => Action::Effect {
                effect,
                redirect: parameters.one("redirectid").0,
                assignments: parameters.assignments(),
            },
            None if character.sources.is(controller.name, "null") => Action::Nothing,
            None => parameters.assignments().map_or(Action::Nothing, Action::evaluating),
        };
        let Some(triggers) = &controller.triggers else { return };
        let assigns = |trigger: &Trigger| character.text(trigger.condition).contains(":=");
        if matches!(step.action, Action::Nothing) && !triggers.iter().any(assigns) {
            return;
        }
        let live = controller.live_groups();
        let lines = triggers.iter().filter(|trigger| trigger.group <= live);
        let mut lines: Vec<(Trigger, Node)> = lines.map(|&trigger| (trigger, self.line(trigger.condition))).collect();
        sort_by_key(&mut lines, |(trigger, _)| trigger.group);
        step.watch = self.is_attack(controller).then(|| Box::new(Watch { attack: step.at, lines: lines.clone() }));
        let mut groups: Vec<Vec<Node>> = vec![Vec::new(); live as usize + 1];
        for (trigger, node) in lines {
            groups[trigger.group as usize].push(node);
        }
        let mut required = groups.remove(Trigger::ALL as usize);
        required.push(Node::any(groups.into_iter().map(Node::all).collect()));
        step.condition = Some(Node::all(required)).filter(|node| !node.number().is_some_and(|value| value.is_true()));
    }

    fn flow(&mut self, kind: &StatementKind, setting: Setting) -> Action {
        let program = self.program;
        let text = |span: &Span| program.character.text(*span);
        match kind {
            StatementKind::Block(body) => Action::Block(self.block(body, setting)),
            StatementKind::Switch { subject, cases } => {
                Action::Switch(cases.iter().map(|case| self.arm(text(subject), case, setting)).collect())
            }
            StatementKind::While { condition, body } => Action::While(self.line(*condition), self.block(body, setting)),
            StatementKind::For { variable, from, to, step, body } => {
                let bound = |span: Option<&Span>| span.and_then(|span| self.list(text(span)).pop());
                let range = [Some(from), Some(to), step.as_ref()].map(|span| bound(span).unwrap_or(Node::TRUE));
                let local = variable.as_ref().map(|name| self.local(text(name)));
                Action::For { local, range: Box::new(range), body: self.block(body, setting) }
            }
            StatementKind::Let { names, values } => {
                // A value may name the local that it is assigned to.
                let locals: Vec<_> = names.iter().map(|name| Some(self.local(text(name)))).collect();
                Action::Let(locals.into_iter().zip(self.list(text(values))).collect())
            }
            StatementKind::Call { function, arguments, results } => match program.function_index(text(function)) {
                Some(function) => {
                    let results = results.iter().map(|name| self.local(text(name))).collect();
                    Action::Call { function, arguments: self.list(text(arguments)), results }
                }
                None => Action::evaluating(Node::Unmodelled(format!("the missing function {}", text(function)).into())),
            },
            StatementKind::Expression(span) => Action::evaluating(self.line(*span)),
            StatementKind::Break => Action::Break,
            StatementKind::Continue => Action::Continue,
            StatementKind::Controller(_) | StatementKind::If { .. } => Action::Nothing,
        }
    }

    fn arm(&mut self, subject: &str, case: &Case, setting: Setting) -> (Node, Block) {
        let text = |span: &Span| self.program.character.text(*span);
        let tests = case.values.iter().map(|value| self.condition(expression::parse_case(subject, text(value))));
        let test = if case.values.is_empty() { Node::TRUE } else { Node::any(tests.collect()) };
        (test, self.block(&case.body, setting))
    }
}

fn waits_out_hit_pause(gate: &Gate) -> bool {
    gate.needs & Gate::OUT_OF_HIT_PAUSE != 0
}
