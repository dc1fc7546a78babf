//! The description of a game, as a tree of indented lines.

use super::vocabulary::{OBJECT_TYPES, QUALIFIERS};

const FIRST_EXTENSION_TYPE: i32 = 32;

/// A line's first word, the rest of it, and the lines indented under it.
#[derive(Default)]
pub struct Node<'a> {
    pub word: &'a str,
    pub rest: &'a str,
    pub children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn parse(source: &'a str) -> Self {
        let is_content = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
        let mut lines = source.lines().filter(is_content).peekable();
        Self { children: Self::block(&mut lines, 0), ..Self::default() }
    }

    fn block(lines: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>, least_indent: usize) -> Vec<Self> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let mut nodes = Vec::new();
        while let Some(line) = lines.next_if(|line| indent(line) >= least_indent) {
            let (word, rest) = split(line, " ");
            nodes.push(Self { word, rest, children: Self::block(lines, indent(line) + 1) });
        }
        nodes
    }

    pub fn all(&self, word: &str) -> Vec<&Self> {
        self.children.iter().filter(|child| child.word == word).collect()
    }

    pub fn text_of(&self, word: &str) -> &'a str {
        self.all(word).first().map_or("", |child| child.rest)
    }

    pub fn children_of(&self, word: &str) -> &[Self] {
        self.all(word).first().map_or(&[], |child| &child.children)
    }

    /// The name in `Name = value`.
    pub fn name(&self) -> &'a str {
        split(self.rest, "=").0
    }

    pub fn value(&self) -> &'a str {
        split(self.rest, "=").1
    }

    pub fn position(&self, word: &str, name: &str) -> Option<i32> {
        self.all(word).iter().position(|child| child.name() == name).map(|position| position as i32)
    }
}

/// Both halves are trimmed, and the second is empty when there is no gap.
pub fn split<'a>(text: &'a str, gap: &str) -> (&'a str, &'a str) {
    let (first, second) = text.trim().split_once(gap).unwrap_or((text, ""));
    (first.trim(), second.trim())
}

pub fn number(text: &str) -> i32 {
    text.trim().parse().unwrap_or_else(|_| panic!("`{text}` is not a number"))
}

/// An object or a qualifier, as records refer to it.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub name: &'a str,
    /// With the top bit set for a qualifier.
    pub handle: i32,
    pub object_type: i32,
    /// For a qualifier, its first member.
    pub node: &'a Node<'a>,
}

impl Object<'_> {
    const QUALIFIER_BIT: i32 = 0x8000;

    pub fn qualifier(&self) -> Option<i32> {
        (self.handle >= Self::QUALIFIER_BIT).then_some(self.handle - Self::QUALIFIER_BIT)
    }
}

pub struct Game<'a> {
    pub root: &'a Node<'a>,
    /// An object that several frames declare is here once, as the first declares it.
    pub objects: Vec<Object<'a>>,
    /// Decimal constants are 32.32 fixed point, as exporters write them for runtimes other than Windows.
    pub has_fixed_point: bool,
}

impl<'a> Game<'a> {
    pub fn new(root: &'a Node<'a>) -> Self {
        let mut objects: Vec<Object<'a>> = Vec::new();
        for node in root.all("frame").into_iter().flat_map(|frame| frame.all("object")) {
            let extension = root.position("extension", node.value()).map(|handle| FIRST_EXTENSION_TYPE + handle);
            let object_type = extension.unwrap_or_else(|| lookup(&OBJECT_TYPES, node.value()));
            let own = (node.name(), objects.len() as i32);
            let qualifiers = node.all("qualifier").into_iter();
            let qualifiers = qualifiers.map(|it| (it.rest, Object::QUALIFIER_BIT + lookup(&QUALIFIERS, it.rest)));
            for (name, handle) in std::iter::once(own).chain(qualifiers) {
                if !objects.iter().any(|object| object.name == name) {
                    objects.push(Object { name, handle, object_type, node });
                }
            }
        }
        Self { root, objects, has_fixed_point: false }
    }

    /// The stored list of an object's qualifiers.
    pub fn qualifiers(&self, object: Object<'_>, slots: usize) -> Vec<i32> {
        let numbers = object.node.all("qualifier").into_iter().filter_map(|it| self.object(it.rest).qualifier());
        numbers.chain(std::iter::repeat(-1)).take(slots).collect()
    }

    pub fn find(&self, name: &str) -> Option<Object<'a>> {
        self.objects.iter().find(|object| object.name == name).copied()
    }

    pub fn object(&self, name: &str) -> Object<'a> {
        self.find(name).unwrap_or_else(|| panic!("no frame declares the object `{name}`"))
    }

    /// Handles count down, so that a reader which took one for a position would go wrong.
    pub fn frame_handle(&self, name: &str) -> Option<i32> {
        Some(self.root.all("frame").len() as i32 - 1 - self.root.position("frame", name)?)
    }
}

pub fn lookup(table: &[(&str, i32)], name: &str) -> i32 {
    table.iter().find(|(known, _)| *known == name).map_or_else(|| number(name), |(_, value)| *value)
}
