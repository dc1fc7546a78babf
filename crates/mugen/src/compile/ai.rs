//! Finds the variable that switches on a character's own computer player.

use std::collections::BTreeMap;

use actionscope_model::sort_by_key;

use super::{Compiler, Node, Probe, Program};
use crate::{analysis::sites, format::expression};

/// A variable that fewer ChangeStates need is something else.
const FEWEST_USES: usize = 3;

impl Program {
    /// The variables that ChangeStates in the negative states need in place of a command, the most needed first.
    pub(crate) fn ai_switches(&self) -> Vec<u8> {
        let (character, compiler) = (&*self.character, Compiler::new(self));
        let mut uses: BTreeMap<u8, usize> = BTreeMap::new();
        for site in character.states.range(..0).flat_map(|(_, state)| sites(character, state, &["changestate"])) {
            let lines = site.common_conditions().chain(site.controller.group(1));
            let condition =
                Node::all(lines.map(|line| compiler.condition(expression::parse(character.text(line)))).collect());
            let parts = if let Node::All(parts) = &condition { &**parts } else { std::slice::from_ref(&condition) };
            if !condition.reads_commands() {
                parts.iter().filter_map(needed_variable).for_each(|index| *uses.entry(index).or_default() += 1);
            }
        }
        let mut ranked: Vec<(u8, usize)> = uses.into_iter().filter(|(_, count)| *count >= FEWEST_USES).collect();
        sort_by_key(&mut ranked, |&(index, count)| std::cmp::Reverse((count, index)));
        ranked.into_iter().map(|(index, _)| index).collect()
    }
}

/// The variable that must not be 0 for this to hold.
fn needed_variable(condition: &Node) -> Option<u8> {
    match *condition {
        Node::Probe(Probe::Var(index))
        | Node::Between(Probe::Var(index), 1.., _)
        | Node::Outside(Probe::Var(index), ..=0, 0..) => Some(index),
        _ => None,
    }
}
