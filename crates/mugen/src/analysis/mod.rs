//! What can be learnt from a character's text without running it.

mod hits;
mod inputs;
mod names;
mod notation;
mod outline;

pub use hits::*;
pub use inputs::*;
pub use names::*;
pub use notation::*;
pub use outline::*;

use crate::format::{
    Character, Controller, Parameter, Span, State, Statement, StatementKind, Trigger, expression, walk,
};

/// A controller, with the ZSS conditions under which it is reached.
#[derive(Clone, Debug)]
pub struct Site<'a> {
    pub statement: &'a Statement,
    pub controller: &'a Controller,
    pub enclosing: Vec<Span>,
}

impl Site<'_> {
    /// The conditions that hold whichever trigger group fires.
    pub fn common_conditions(&self) -> impl Iterator<Item = Span> {
        self.enclosing.iter().copied().chain(self.controller.group(Trigger::ALL))
    }

    /// Its conditions as one line, such as `AnimElem = 3 or (Time = 9 and MoveContact)`.
    pub fn when(&self, character: &Character) -> String {
        /// More alternatives than this make a line that nobody reads.
        const MAX_GROUPS: u32 = 12;
        let text = |span| one_line(character.text(span));
        let count = self.controller.live_groups();
        let mut groups: Vec<String> = (1..=count.min(MAX_GROUPS))
            .map(|group| match self.controller.group(group).map(text).collect::<Vec<_>>() {
                lines if lines.len() > 1 && count > 1 => format!("({})", lines.join(" and ")),
                lines => lines.join(" and "),
            })
            .collect();
        groups.extend((count > MAX_GROUPS).then(|| "…".into()));
        let mut parts: Vec<String> = self.common_conditions().map(text).collect();
        match (count, parts.is_empty()) {
            (0, _) if self.controller.triggers.is_some() => return "never".into(),
            (0, true) => return "always".into(),
            (0, false) => {}
            (2.., false) => parts.push(format!("({})", groups.join(" or "))),
            _ => parts.push(groups.join(" or ")),
        }
        parts.join(" and ")
    }
}

/// Joins the lines of a ZSS expression, without its comments.
pub fn one_line(text: &str) -> String {
    if !text.contains(['\n', '\r']) {
        return text.to_owned();
    }
    let code = actionscope_model::lines(text).map(|line| line.split('#').next().unwrap_or_default().trim());
    code.filter(|code| !code.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A state's controllers that have one of these names, or all of them if none is given. Those in the functions that it
/// calls come last.
pub fn sites<'a>(character: &'a Character, state: &'a State, names: &[&str]) -> Vec<Site<'a>> {
    let conditions = |enclosing: &[&Statement]| {
        let condition = |statement: &&Statement| match statement.kind {
            StatementKind::If { condition, .. } => Some(condition),
            _ => None,
        };
        enclosing.iter().filter_map(condition).collect::<Vec<_>>()
    };
    let (mut found, mut called) = (Vec::new(), std::collections::HashSet::new());
    let mut bodies = vec![(state.body.as_slice(), Vec::new())];
    while let Some((body, at_call)) = bodies.pop() {
        walk(body, &mut |statement, enclosing| match &statement.kind {
            StatementKind::Controller(controller)
                if names.is_empty() || names.iter().any(|name| character.sources.is(controller.name, name)) =>
            {
                found.push(Site {
                    statement,
                    controller,
                    enclosing: [at_call.clone(), conditions(enclosing)].concat(),
                });
            }
            StatementKind::Call { function, .. } => {
                let function = character.functions.get(&character.text(*function).to_lowercase());
                if let Some(function) = function.filter(|function| called.insert(function.name)) {
                    bodies.push((&function.body, conditions(enclosing)));
                }
            }
            _ => {}
        });
    }
    found
}

/// Each whole number that a parameter can be, where that can be told from its text.
pub fn possible_numbers(character: &Character, parameters: &[Parameter], name: &str) -> Vec<i32> {
    let Some(text) = character.sources.value(parameters, name) else { return Vec::new() };
    if let Ok(number) = text.parse() {
        return vec![number];
    }
    let outcomes = expression::parse(text).ok().and_then(|expr| expr.outcomes());
    outcomes.unwrap_or_default().into_iter().map(|number| number as i32).collect()
}

/// The first letter of a Statedef's `type`, `movetype` or `physics`, in upper case.
pub fn state_letter(character: &Character, state: &State, name: &str) -> Option<char> {
    character.sources.value(&state.parameters, name)?.chars().next().map(|letter| letter.to_ascii_uppercase())
}

/// The controllers that start a state, each with the parameter that names it.
pub const STATE_REFERENCES: [(&str, &str); 12] = [
    ("changestate", "value"),
    ("selfstate", "value"),
    ("targetstate", "value"),
    ("helper", "stateno"),
    ("hitoverride", "stateno"),
    ("hitdef", "p1stateno"),
    ("hitdef", "p2stateno"),
    ("reversaldef", "p1stateno"),
    ("reversaldef", "p2stateno"),
    ("projectile", "p1stateno"),
    ("projectile", "p2stateno"),
    ("tagin", "stateno"),
];

/// The parameters of a controller that name a state.
pub fn state_parameters(character: &Character, controller: &Controller) -> impl Iterator<Item = &'static str> {
    let references = STATE_REFERENCES.into_iter();
    references.filter(|(name, _)| character.sources.is(controller.name, name)).map(|(_, parameter)| parameter)
}
