//! Resolves the names in an expression and folds its constants.

use super::{Constant, Name, Node, Operand, Probe, Program, Redirect, Value};
use crate::{
    format::{
        Dialect, HitFlags,
        expression::{self, BinaryOp, Call, Expr, Interval, Pattern, SyntaxError},
    },
    sim::{
        Bank,
        triggers::{self, Trigger},
    },
};

/// Compiles one state or function.
pub struct Compiler<'a> {
    pub program: &'a Program,
    /// ZSS's `&&` and `||` stop early, and give an operand and not 0 or 1.
    pub(super) zss: bool,
    pub(super) locals: Vec<Name>,
    pub(super) statements: u32,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        Self { program, zss: false, locals: Vec::new(), statements: 0 }
    }

    pub(super) fn local(&mut self, name: &str) -> usize {
        let name = Name::of(name);
        self.locals.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.locals.push(name);
            self.locals.len() - 1
        })
    }

    pub fn list(&self, text: &str) -> Vec<Node> {
        let list = expression::parse_list(text);
        let mut nodes: Vec<Node> = list.items.iter().map(|item| self.value(&item.expr)).collect();
        nodes.extend(list.error.filter(|_| list.items.is_empty()).map(unreadable));
        nodes
    }

    /// An expression of which only the truth matters.
    pub(super) fn condition(&self, parsed: Result<Expr, SyntaxError>) -> Node {
        parsed.map_or_else(unreadable, |expr| self.truth(&expr))
    }

    fn truth(&self, expr: &Expr) -> Node {
        match expr {
            Expr::Binary(BinaryOp::And, left, right) if self.zss => {
                Node::all(vec![self.truth(left), self.truth(right)])
            }
            Expr::Binary(BinaryOp::Or, left, right) if self.zss => Node::any(vec![self.truth(left), self.truth(right)]),
            _ => self.value(expr),
        }
    }

    pub fn value(&self, expr: &Expr) -> Node {
        match expr {
            Expr::Int(number) => Node::Number(Value::Int(*number)),
            Expr::Float(number) => Node::Number((*number).into()),
            Expr::String(text) | Expr::Word(text) => unmodelled("the word", text),
            Expr::Local(name) => match self.locals.iter().position(|known| *known == Name::of(name)) {
                Some(slot) => Node::Local(slot),
                None => unmodelled("the undefined local", name),
            },
            Expr::Call(call) => self.call(call),
            Expr::Is { trigger, negated, value } => self.is(trigger, *negated, value),
            Expr::Redirect { to, inner } => self.redirect(to, self.value(inner)),
            Expr::Assign { target, value } => self.assignment(target, self.value(value)),
            Expr::Unary(operator, operand) => Node::unary(*operator, self.value(operand)),
            Expr::Binary(operator, left, right) => self.binary(*operator, left, right),
            Expr::Interval(interval) => self.interval(interval),
        }
    }

    fn binary(&self, operator: BinaryOp, left: &Expr, right: &Expr) -> Node {
        if let (Some(element), Expr::Int(number)) = (old_style_element(left), right)
            && let Some(test) = Node::range_test(operator, *number, |low, high| Node::ElementTime(element, low, high))
        {
            return test;
        }
        let (left, right) = (self.value(left), self.value(right));
        match operator {
            BinaryOp::Power if self.program.dialect == Dialect::WinMugen => {
                Node::function(|[base, exponent, _]| base.winmugen_power(exponent), vec![left, right])
            }
            BinaryOp::And if self.zss => choose([left, right, Node::FALSE]),
            BinaryOp::Or if self.zss => Node::OrElse(Box::new([left, right])),
            _ => Node::binary(operator, left, right),
        }
    }

    fn interval(&self, interval: &Interval) -> Node {
        let parts = [&interval.value, &interval.low, &interval.high].map(|part| self.value(part));
        let comparisons = [
            if interval.includes_low { BinaryOp::GreaterOrEqual } else { BinaryOp::Greater },
            if interval.includes_high { BinaryOp::LessOrEqual } else { BinaryOp::Less },
        ];
        let inside = match parts {
            [Node::Number(value), Node::Number(low), Node::Number(high)] => {
                Node::Number(value.within([low, high], comparisons))
            }
            [Node::Probe(probe), Node::Number(Value::Int(low)), Node::Number(Value::Int(high))] => Node::Between(
                probe,
                low.saturating_add((!interval.includes_low).into()),
                high.saturating_sub((!interval.includes_high).into()),
            ),
            parts => Node::Interval(Box::new(parts), comparisons),
        };
        if interval.negated { inside.negated() } else { inside }
    }

    /// A trigger's name is followed by its word arguments, as in `pos x` and `gethitvar damage`.
    fn resolve(&self, call: &Call) -> (Option<Trigger>, Vec<Node>) {
        let mut name = Name::of(call.name);
        let mut arguments = Vec::new();
        for argument in &call.arguments {
            match argument {
                Expr::Word(words) => name = words.split_whitespace().fold(name, |name, word| name.and(" ").and(word)),
                _ => arguments.push(self.value(argument)),
            }
        }
        (triggers::find(name), arguments)
    }

    fn call(&self, call: &Call) -> Node {
        if let [Expr::Word(word) | Expr::String(word)] = call.arguments.as_slice()
            && let Some(node) = self.named(call.name, word)
        {
            return node;
        }
        let (trigger, arguments) = self.resolve(call);
        match (trigger, arguments.as_slice()) {
            (Some(Trigger::Fixed(value)), _) => Node::Number(value),
            (Some(Trigger::Probe(Probe::IsHelper)), [id]) if let Some(Value::Int(id @ 0..)) = id.number() => {
                Node::Between(Probe::HelperId, id, id)
            }
            (Some(Trigger::Probe(Probe::IsHelper)), [_, ..]) => Node::ReadWith(triggers::is_helper, arguments.into()),
            (Some(Trigger::Probe(probe)), _) => Node::Probe(probe),
            (Some(Trigger::Read(read)), _) => Node::Read(read),
            (Some(Trigger::ReadWith(read)), _) => Node::ReadWith(read, arguments.into()),
            (Some(Trigger::Variable(bank)), [index]) => match (bank, index.number()) {
                (Bank::Var, Some(Value::Int(index @ 0..60))) => Node::Probe(Probe::Var(index as u8)),
                _ => Node::Variable(bank, Box::new(index.clone())),
            },
            (Some(Trigger::Function(function)), _) => Node::function(function, arguments),
            (Some(Trigger::Random), [low, high]) => Node::Random(Box::new([low.clone(), high.clone()])),
            (Some(Trigger::Random), _) => Node::Random(Box::new([Node::FALSE, Node::Number(Value::Int(999))])),
            (Some(Trigger::Cond), _) => arguments.try_into().map_or_else(|_| unknown(call), choose),
            (Some(Trigger::OfP2(name)), _) => of_p2(self.call(&Call { name, arguments: Vec::new() })),
            _ => unknown(call),
        }
    }

    /// The triggers whose argument is a name of the author's choosing.
    fn named(&self, trigger: &str, word: &str) -> Option<Node> {
        const MAP: Name = Name::of("map");
        const CONST: Name = Name::of("const");
        const IS_ASSERTED: Name = Name::of("isasserted");
        const INPUT_TIME: Name = Name::of("inputtime");
        Some(match Name::of(trigger) {
            // Letter case tells the direction B from the button b.
            INPUT_TIME => {
                Node::ReadWith(triggers::input_time, [Node::Number((word.chars().next()? as i32).into())].into())
            }
            MAP => Node::Map(Name::of(word)),
            CONST => match Constant::named(word) {
                Some(constant) => Node::Constant(constant),
                None => self.other_constant(word.to_ascii_lowercase()),
            },
            IS_ASSERTED => Node::Is(triggers::is_asserted, Box::new(operand(&Pattern::Word(word)))),
            _ => return None,
        })
    }

    /// One that nothing defines is 0, but the names of states and actions are defined by a file of the game's.
    fn other_constant(&self, name: String) -> Node {
        match self.program.other_constant(&name) {
            None if name.starts_with("state") || name.starts_with("anim") => unmodelled("the game's constant", &name),
            value => Node::OtherConstant(value.unwrap_or_default(), name.into()),
        }
    }

    fn is(&self, call: &Call, negated: bool, pattern: &Pattern) -> Node {
        let operand = operand(pattern);
        let test = match (self.resolve(call).0, pattern) {
            (Some(Trigger::Command), Pattern::String(name)) => {
                self.program.commands.index(name).map_or(Node::FALSE, Node::Command)
            }
            (Some(Trigger::Probe(probe)), _) => Node::Between(probe, operand.letter.into(), operand.letter.into()),
            (Some(Trigger::Is(test)), _) => Node::Is(test, Box::new(operand)),
            (Some(Trigger::FixedName(name)), _) => Node::Number((name.map(Name::of) == Some(operand.name)).into()),
            (Some(Trigger::OfP2(name)), _) => {
                return of_p2(self.is(&Call { name, arguments: Vec::new() }, negated, pattern));
            }
            _ => unknown(call),
        };
        if negated { test.negated() } else { test }
    }

    fn redirect(&self, to: &Call, inner: Node) -> Node {
        match triggers::redirection(to.name) {
            // Undefined and 0 differ only in an interval, and folding drops most computer-player code.
            Some(_) if inner.number() == Some(Value::Int(0)) => inner,
            Some(find) => Node::Redirect(Box::new(Redirect { find, arguments: self.resolve(to).1.into(), inner })),
            None => unmodelled("the redirection", to.name),
        }
    }

    fn assignment(&self, target: &Call, value: Node) -> Node {
        match self.call(target) {
            Node::Map(name) => Node::SetMap(name, Box::new(value)),
            Node::Variable(bank, index) => Node::SetVariable(bank, Box::new([*index, value])),
            Node::Probe(Probe::Var(index)) => {
                Node::SetVariable(Bank::Var, Box::new([Node::Number(Value::Int(index.into())), value]))
            }
            _ => unmodelled("assignment to", target.name),
        }
    }
}

/// The element of `AnimElem = n`.
fn old_style_element(expr: &Expr) -> Option<i32> {
    match expr {
        Expr::Call(Call { name, arguments }) if name.eq_ignore_ascii_case("animelem") => match arguments.as_slice() {
            [Expr::Int(element)] => Some(*element),
            _ => None,
        },
        _ => None,
    }
}

fn choose([condition, then, otherwise]: [Node; 3]) -> Node {
    match condition.number() {
        Some(value) if value.is_true() => then,
        Some(_) => otherwise,
        None => Node::Choose(Box::new([condition, then, otherwise])),
    }
}

fn of_p2(inner: Node) -> Node {
    Node::Redirect(Box::new(Redirect { find: triggers::p2, arguments: Box::default(), inner }))
}

fn operand(pattern: &Pattern) -> Operand {
    match *pattern {
        Pattern::Attr(attr) => Operand { bits: attr.0, ..Operand::default() },
        Pattern::String(text) | Pattern::Word(text) => Operand {
            name: Name::of(text),
            letter: text.bytes().next().unwrap_or_default().to_ascii_uppercase(),
            bits: HitFlags::parse(text).0,
        },
    }
}

fn unknown(call: &Call) -> Node {
    match call.arguments.last() {
        Some(Expr::Word(word)) => unmodelled("the trigger", &format!("{}({word})", call.name)),
        _ => unmodelled("the trigger", call.name),
    }
}

fn unmodelled(kind: &str, name: &str) -> Node {
    Node::Unmodelled(format!("{kind} {name}").into())
}

fn unreadable(error: SyntaxError) -> Node {
    Node::Unmodelled(format!("an expression that cannot be read ({})", error.0).into())
}
