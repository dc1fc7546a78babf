//! The input that starts each state, from the ChangeState controllers that test commands.

use std::collections::{BTreeMap, HashMap};

use actionscope_model::sort;

use super::{Notation, Site, comment_above, header_label, is_humanly_possible, possible_numbers, sites};
use crate::format::{
    Character, Provenance, Span,
    expression::{BinaryOp, Expr, Pattern, UnaryOp, parse},
    strip_word,
};

/// How many ways to meet one condition are followed.
const MAX_WAYS: usize = 8;
/// How many inputs are shown for one state.
const MAX_INPUTS: usize = 2;
/// A longer chain of follow-ups is written with its start left off.
const MAX_CHAIN_BYTES: usize = 40;
/// How many trigger groups of one controller are read.
const MAX_GROUPS: u32 = 16;

/// How the player starts a state.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// In numpad notation, the simplest first.
    pub inputs: Vec<String>,
    /// The names of the commands that it tests.
    pub commands: Vec<String>,
    /// What the author calls the controller that leads to it.
    pub label: Option<String>,
    /// The state that it follows, when state -1 does not lead to it.
    pub after: Option<i32>,
}

/// One way to meet a condition.
#[derive(Clone, Debug, Default, PartialEq)]
struct Way<'a> {
    commands: Vec<&'a str>,
    /// The letter of the state type that it needs.
    stance: Option<u8>,
}

struct InputReader<'a> {
    character: &'a Character,
    /// The first usable command of each name.
    notations: HashMap<&'a str, Notation>,
}

/// An entry for each state that state -1 leads to, or that a command leads to from one of those.
pub fn entries(character: &Character) -> BTreeMap<i32, Entry> {
    let mut reader = InputReader { character, notations: HashMap::new() };
    for command in character.commands.iter().filter(|command| is_humanly_possible(command)) {
        reader.notations.entry(character.text(command.name)).or_insert_with(|| Notation::of(command));
    }
    let mut entries = BTreeMap::new();
    let mut pending = std::collections::VecDeque::from([-1]);
    while let Some(from) = pending.pop_front() {
        let Some(state) = character.states.get(&from).filter(|state| state.provenance == Provenance::Own) else {
            continue;
        };
        for site in sites(character, state, &["changestate"]) {
            pending.extend(reader.add(&site, from, &mut entries));
        }
    }
    entries
}

impl<'a> InputReader<'a> {
    /// Gives the states that had no entry before.
    fn add(&self, site: &Site, from: i32, entries: &mut BTreeMap<i32, Entry>) -> Vec<i32> {
        let after = (from != -1).then_some(from);
        let mut targets = possible_numbers(self.character, &site.controller.parameters, "value");
        // Low numbers are the engine's own movement, to which moves return.
        targets.retain(|target| {
            after.is_none() || (*target >= 200 && entries.get(target).is_none_or(|entry| entry.after == after))
        });
        let ways = if targets.is_empty() { Vec::new() } else { self.ways_into(site) };
        if ways.is_empty() && after.is_some() {
            return Vec::new();
        }
        let before = after.and_then(|from| entries.get(&from)?.inputs.first().cloned());
        let added = targets.iter().copied().filter(|target| !entries.contains_key(target)).collect();
        for target in targets {
            let entry = entries.entry(target).or_insert_with(|| Entry { after, ..Entry::default() });
            if entry.label.is_none() || (entry.inputs.is_empty() && !ways.is_empty()) {
                let at = site.statement.at;
                let label = header_label(self.character, at).or_else(|| comment_above(self.character, at));
                entry.label = label.map(str::to_owned).or(entry.label.take());
            }
            for way in &ways {
                let input = self.input(way, before.as_deref());
                if entry.inputs.len() < MAX_INPUTS && !input.is_empty() && !entry.inputs.contains(&input) {
                    entry.inputs.push(input);
                }
                entry.commands.extend(way.commands.iter().map(|name| (*name).to_owned()));
            }
            sort(&mut entry.commands);
            entry.commands.dedup();
        }
        added
    }

    fn input(&self, way: &Way, before: Option<&str>) -> String {
        let notations = way.commands.iter().filter_map(|name| self.notations.get(name));
        let notation = notations.fold(Notation::default(), Notation::and);
        match (before, way.stance) {
            _ if notation.is_empty() => String::new(),
            (Some(before), _) if before.len() > MAX_CHAIN_BYTES => format!("…~{}", notation.text("")),
            (Some(before), _) => format!("{before}~{}", notation.text("")),
            (None, Some(b'A')) => format!("j.{}", notation.text("")),
            (None, Some(b'C')) => notation.text("2"),
            (None, _) => notation.text("5"),
        }
    }

    /// The ways that need a command.
    fn ways_into(&self, site: &Site) -> Vec<Way<'a>> {
        let all = |start: Vec<Way<'a>>, conditions: &mut dyn Iterator<Item = Span>| {
            conditions.fold(start, |ways, condition| match self.ways_of(condition) {
                Some(more) => both(&ways, &more),
                None => ways,
            })
        };
        let mut conditions = site
            .controller
            .triggers
            .iter()
            .flatten()
            .map(|trigger| trigger.condition)
            .chain(site.enclosing.iter().copied());
        if !conditions.any(|condition| self.character.text(condition).contains('"')) {
            return Vec::new();
        }
        let common = all(vec![Way::default()], &mut site.common_conditions());
        let mut ways = match site.controller.triggers {
            None => common,
            Some(_) => {
                let groups = 1..=site.controller.live_groups().min(MAX_GROUPS);
                groups.flat_map(|group| all(common.clone(), &mut site.controller.group(group))).collect()
            }
        };
        // A cancel's group seldom repeats the stance that the first group states.
        let stance = ways.first().and_then(|way| way.stance);
        ways.retain(|way| !way.commands.is_empty());
        ways.iter_mut().for_each(|way| way.stance = way.stance.or(stance));
        ways
    }

    fn ways_of(&self, condition: Span) -> Option<Vec<Way<'a>>> {
        let text = self.character.text(condition);
        // Most conditions test neither, and need not be parsed.
        let is_telling = mentions(text, "command") || mentions(text, "statetype");
        Some(self.ways(&is_telling.then(|| parse(text).ok())??, false))
    }

    fn ways(&self, expr: &Expr<'a>, inverted: bool) -> Vec<Way<'a>> {
        match expr {
            Expr::Unary(UnaryOp::Not, inner) => self.ways(inner, !inverted),
            Expr::Binary(operator @ (BinaryOp::And | BinaryOp::Or | BinaryOp::Xor), left, right) => {
                let (left, right) = (self.ways(left, inverted), self.ways(right, inverted));
                if (*operator == BinaryOp::And) != inverted { both(&left, &right) } else { either(left, right) }
            }
            Expr::Is { trigger, negated, value } if *negated == inverted => match *value {
                Pattern::String(name) if trigger.is("command") => {
                    let way = Way { commands: vec![name], stance: None };
                    self.notations.contains_key(name).then_some(way).into_iter().collect()
                }
                Pattern::Word(word) if trigger.is("statetype") => {
                    vec![Way {
                        commands: Vec::new(),
                        stance: word.bytes().next().map(|letter| letter.to_ascii_uppercase()),
                    }]
                }
                _ => vec![Way::default()],
            },
            Expr::Redirect { to, inner }
                if to.is("helper") && matches!(**inner, Expr::Is { value: Pattern::String(_), .. }) =>
            {
                self.ways(inner, inverted)
            }
            _ => vec![Way::default()],
        }
    }
}

fn mentions(text: &str, word: &str) -> bool {
    let first = word.as_bytes()[0];
    memchr::memchr2_iter(first, first.to_ascii_uppercase(), text.as_bytes())
        .any(|at| strip_word(&text[at..], word).is_some())
}

fn both<'a>(left: &[Way<'a>], right: &[Way<'a>]) -> Vec<Way<'a>> {
    let join = |left: &Way<'a>, right: &Way<'a>| Way {
        commands: left.commands.iter().chain(&right.commands).copied().take(MAX_WAYS).collect(),
        stance: left.stance.or(right.stance),
    };
    left.iter().flat_map(|left| right.iter().map(move |right| join(left, right))).take(MAX_WAYS).collect()
}

fn either<'a>(mut left: Vec<Way<'a>>, right: Vec<Way<'a>>) -> Vec<Way<'a>> {
    for way in right {
        match left.iter_mut().find(|other| other.commands == way.commands) {
            // A move that starts from either stance shows none.
            Some(other) if other.stance.zip(way.stance).is_some_and(|(first, second)| first != second) => {
                other.stance = Some(b'S');
            }
            Some(other) => other.stance = other.stance.or(way.stance),
            None => left.push(way),
        }
    }
    left.truncate(MAX_WAYS);
    left
}
