//! How a controller reads its parameters, once, when its state is compiled.

use std::cell::Cell;

use super::{Compiler, Name, Node};
use crate::format::{HitAttr, HitFlags, Parameter, Span, expression};

/// One component of a parameter, which may have been left out.
#[derive(Clone, Debug, Default)]
pub struct Argument(pub Option<Node>);

impl Argument {
    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

/// An action number, and whether its `F` prefix takes it from the game's shared effects.
#[derive(Clone, Debug, Default)]
pub struct ActionArgument {
    pub number: Argument,
    pub shared: bool,
}

pub struct Parameters<'a> {
    pub compiler: &'a Compiler<'a>,
    /// Names and values in file order, after any edit.
    pub written: Vec<(&'a str, &'a str)>,
    /// A bit for each of those that has been read. Any past the last bit count as read.
    read: Cell<u128>,
}

impl<'a> Parameters<'a> {
    pub(super) fn new(compiler: &'a Compiler<'a>, parameters: &[Parameter], at: Span) -> Self {
        let character = &compiler.program.character;
        let edits = compiler.program.edits.iter().filter(|edit| edit.controller == character.location(at));
        let edits = edits.map(|edit| (edit.parameter.as_str(), edit.value.as_str()));
        let own = parameters.iter().map(|parameter| (character.text(parameter.name), character.text(parameter.value)));
        Self { compiler, written: edits.chain(own).collect(), read: Cell::new(0) }
    }

    /// The first of that name, as the engine takes it.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        let place = self.written.iter().position(|(written, _)| written.eq_ignore_ascii_case(name))?;
        self.read.set(self.read.get() | 1_u128.unbounded_shl(place as u32));
        Some(self.written[place].1)
    }

    pub fn several<const N: usize>(&self, name: &str) -> [Argument; N] {
        let mut nodes = self.text(name).map(|text| self.compiler.list(text)).unwrap_or_default().into_iter();
        std::array::from_fn(|_| Argument(nodes.next()))
    }

    pub fn one(&self, name: &str) -> Argument {
        let [first] = self.several(name);
        first
    }

    pub fn each<const N: usize>(&self, names: [&str; N]) -> [Argument; N] {
        names.map(|name| self.one(name))
    }

    pub fn action(&self, name: &str) -> ActionArgument {
        let (prefix, number) = expression::split_prefix(self.text(name).unwrap_or_default());
        let shared = prefix.is_some_and(|prefix| prefix.eq_ignore_ascii_case(&'f'));
        ActionArgument { number: Argument(self.compiler.list(number).into_iter().next()), shared }
    }

    /// The first letter of a word, in upper case, which is all that the engine reads of most.
    pub fn letter(&self, name: &str) -> Option<u8> {
        self.text(name)?.bytes().next().map(|letter| letter.to_ascii_uppercase())
    }

    pub fn quoted(&self, name: &str) -> Option<&'a str> {
        self.text(name).map(|text| text.trim_matches('"'))
    }

    pub fn name(&self, name: &str) -> Option<Name> {
        self.quoted(name).map(Name::of)
    }

    pub fn mask(&self, name: &str) -> Option<HitAttr> {
        self.text(name).map(|text| HitAttr::parse(text).0)
    }

    pub fn flags(&self, name: &str) -> Option<HitFlags> {
        self.text(name).map(HitFlags::parse)
    }

    /// The assignments hidden in parameters that were not read, because they only draw or sound.
    pub(super) fn assignments(&self) -> Option<Node> {
        let unread = self.written.iter().zip(0..u128::BITS).filter(|(_, place)| self.read.get() >> place & 1 == 0);
        let texts = unread.map(|((_, text), _)| expression::split_prefix(text).1);
        let nodes = texts.filter(|text| text.contains(":=")).flat_map(|text| self.compiler.list(text));
        nodes.filter(Node::assigns).reduce(|all, next| Node::Binary(expression::BinaryOp::Or, Box::new([all, next])))
    }
}
