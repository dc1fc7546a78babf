//! States and functions. CNS and ZSS give the same tree, with expressions left as text until they are needed.

use actionscope_model::sort;

use super::{Parameter, Span};

/// The number that stands for Ikemen's `[Statedef +1]`, which runs after the current state.
pub const STATE_PLUS_ONE: i32 = -10;

/// A state's number as its author writes it.
pub fn state_label(number: i32) -> String {
    if number == STATE_PLUS_ONE { "+1".into() } else { number.to_string() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Provenance {
    /// From the character's `st` or `cmd` files.
    Own,
    /// From its `stcommon` file or the game's `data` folder.
    Common,
    BuiltIn,
}

#[derive(Clone, Debug)]
pub struct State {
    pub number: i32,
    /// The header's line.
    pub at: Span,
    /// What follows the number on the header's line, a comment included.
    pub label: Span,
    pub provenance: Provenance,
    /// `type`, `anim` and the rest.
    pub parameters: Vec<Parameter>,
    /// A negative state that several files add to holds all of their statements, in load order.
    pub body: Vec<Statement>,
}

/// A ZSS `[Function name(arguments) results]`. Its body always runs during hit pause if its caller does.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Span,
    pub arguments: Vec<Span>,
    pub results: Vec<Span>,
    pub provenance: Provenance,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// A CNS controller's header without its brackets, or a ZSS statement's first word.
    pub at: Span,
    /// As written on this statement. In ZSS it also covers the statements inside it and its `else`.
    pub ignore_hit_pause: bool,
    /// As written, whatever the state's number.
    pub persistent: Option<i32>,
    pub kind: StatementKind,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Controller(Controller),
    /// Bare braces, as after `ignoreHitPause` or `else`.
    Block(Vec<Statement>),
    /// `otherwise` is an `If` or a `Block`.
    If {
        condition: Span,
        body: Vec<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    Switch {
        subject: Span,
        cases: Vec<Case>,
    },
    While {
        condition: Span,
        body: Vec<Statement>,
    },
    /// `for variable = from; to; step`. The last value is included, and the step is 1 unless given.
    For {
        variable: Option<Span>,
        from: Span,
        to: Span,
        step: Option<Span>,
        body: Vec<Statement>,
    },
    /// `let a, b = values;`, where `values` is a list. The name `_` discards its value.
    Let {
        names: Vec<Span>,
        values: Span,
    },
    /// `call function(arguments);` or `let results = call ...`, where `arguments` is a list.
    Call {
        function: Span,
        arguments: Span,
        results: Vec<Span>,
    },
    /// An assignment on its own, such as `map(x) := 1;`.
    Expression(Span),
    Break,
    Continue,
}

/// One arm of a `switch`. Arms do not fall through.
#[derive(Clone, Debug)]
pub struct Case {
    /// Each is the right side of an `=`; see `expression::parse_case`. The `default` arm has none, and comes last.
    pub values: Vec<Span>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Controller {
    /// Such as `HitDef`, in the author's letter case. It is empty if a CNS controller has no `type`.
    pub name: Span,
    /// In file order. `None` in ZSS, where a controller runs whenever it is reached.
    pub triggers: Option<Vec<Trigger>>,
    /// In file order and with repeats, but without the first `type`, `persistent` and `ignorehitpause`, or the triggers.
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// The N of `triggerN`, or [`Trigger::ALL`].
    pub group: u32,
    pub condition: Span,
}

impl Trigger {
    pub const ALL: u32 = 0;
}

impl Controller {
    /// The conditions of one group, in file order.
    pub fn group(&self, group: u32) -> impl Iterator<Item = Span> {
        let triggers = self.triggers.iter().flatten();
        triggers.filter(move |trigger| trigger.group == group).map(|trigger| trigger.condition)
    }

    /// Groups 1 to this are tried. A missing number ends the search.
    pub fn live_groups(&self) -> u32 {
        let mut groups: Vec<u32> = self.triggers.iter().flatten().map(|trigger| trigger.group).collect();
        sort(&mut groups);
        groups.into_iter().fold(0, |live, group| if group == live + 1 { group } else { live })
    }
}

/// Calls `visit` for each statement at any depth, in file order, with the statements that enclose it.
pub fn walk<'a>(body: &'a [Statement], visit: &mut dyn FnMut(&'a Statement, &[&'a Statement])) {
    walk_inside(body, &mut Vec::new(), visit);
}

fn walk_inside<'a>(
    body: &'a [Statement],
    enclosing: &mut Vec<&'a Statement>,
    visit: &mut dyn FnMut(&'a Statement, &[&'a Statement]),
) {
    for statement in body {
        let mut next = Some(statement);
        // An `else` is not inside its `if`, whose condition does not hold there.
        while let Some(statement) = next.take() {
            visit(statement, enclosing);
            enclosing.push(statement);
            match &statement.kind {
                StatementKind::If { body, otherwise, .. } => {
                    walk_inside(body, enclosing, visit);
                    next = otherwise.as_deref();
                }
                StatementKind::Block(body) | StatementKind::While { body, .. } | StatementKind::For { body, .. } => {
                    walk_inside(body, enclosing, visit);
                }
                StatementKind::Switch { cases, .. } => {
                    cases.iter().for_each(|case| walk_inside(&case.body, enclosing, visit));
                }
                _ => {}
            }
            enclosing.pop();
        }
    }
}

/// The controllers at any depth, in file order, each with its statement.
pub fn controllers(body: &[Statement]) -> Vec<(&Statement, &Controller)> {
    let mut found = Vec::new();
    walk(body, &mut |statement, _| {
        if let StatementKind::Controller(controller) = &statement.kind {
            found.push((statement, controller));
        }
    });
    found
}
