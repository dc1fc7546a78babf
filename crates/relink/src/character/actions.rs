//! The records of an action file. Values stay in the file's bytes until they are asked for.

use std::sync::Arc;

use actionscope_model::{Diagnostic, Location};
use rustc_hash::FxHashMap;

use crate::{
    definitions::{
        controls::Control,
        effects::Effect,
        fields::{Field, SLOT_COUNT},
    },
    format::{Document, Kind, Node},
    names::MotionId,
};

/// The game's largest file has fewer than a hundred.
const MAX_ACTIONS: usize = 20_000;
const MAX_EFFECTS: usize = 64;
/// The root is never a field, so its index stands for a missing key.
const ABSENT: u32 = 0;

struct Record {
    id: i32,
    node: u32,
    /// An earlier record has the same id.
    is_repeat: bool,
    slots: [u32; SLOT_COUNT],
    /// Keys that are not known, and second copies of known ones.
    others: Vec<u32>,
}

#[derive(Default)]
pub struct Actions {
    document: Arc<Document>,
    records: Vec<Record>,
    by_id: FxHashMap<i32, usize>,
    pub problems: Vec<Diagnostic>,
}

/// The key at each position of the previous record, with its slot. Records share their order, so this nearly always
/// saves looking a key up.
type Layout<'a> = Vec<(&'a [u8], Option<usize>)>;

/// WebAssembly compares slices a byte at a time, which took a tenth of the time of reading a file.
fn is_same_key(left: &[u8], right: &[u8]) -> bool {
    let words = |key: &[u8]| key.last_chunk::<8>().copied();
    match (words(left), words(right)) {
        (Some(last), Some(other)) if left.len() == right.len() => {
            last == other
                && left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0).all(|(left, right)| left == right)
        }
        _ => left == right,
    }
}

impl Actions {
    pub fn read(document: Arc<Document>) -> Self {
        let mut actions = Self { document: document.clone(), ..Self::default() };
        if let Some(root) = document.root() {
            actions.collect(root, &mut Layout::new());
        }
        let file = Location::file(&document.path);
        if actions.records.len() > MAX_ACTIONS {
            actions.records.truncate(MAX_ACTIONS);
            actions.by_id.retain(|_, index| *index < MAX_ACTIONS);
            let message = format!("only the first {MAX_ACTIONS} actions are read, which is the limit");
            actions.problems.push(Diagnostic::error("file-too-large", message).at(file));
        } else if actions.is_empty() && document.problem.is_none() {
            let problem = Diagnostic::error("no-actions", "the file holds no ActionInfo record with an id_");
            actions.problems.push(problem.at(file).with_fix("Convert it with a tool that keeps repeated keys."));
        }
        actions
    }

    fn collect<'a>(&mut self, node: Node<'a>, layout: &mut Layout<'a>) {
        if node.kind() == Kind::Scalar || self.records.len() > MAX_ACTIONS {
            return;
        }
        let id = node.children().find(|child| child.is("id_") || child.is("id"));
        if let Some(id) = id.and_then(Node::integer).and_then(|id| i32::try_from(id).ok()) {
            self.add(id, node, layout);
        } else if id.is_some() || (node.is("ActionInfo") && node.kind() == Kind::Map) {
            let message = "this action is left out, as its id_ is missing or is not a whole number";
            self.problems
                .push(Diagnostic::error("bad-value", message).at(node.location()).with_fix("Give it a number."));
        } else {
            node.children().for_each(|child| self.collect(child, layout));
        }
    }

    fn add<'a>(&mut self, id: i32, node: Node<'a>, layout: &mut Layout<'a>) {
        let is_repeat = *self.by_id.entry(id).or_insert(self.records.len()) != self.records.len();
        let mut record = Record { id, node: node.index, is_repeat, slots: [ABSENT; SLOT_COUNT], others: Vec::new() };
        for (position, child) in node.children().enumerate() {
            if layout.get(position).is_none_or(|(key, _)| !is_same_key(key, child.key_bytes())) {
                layout.truncate(position);
                layout.push((
                    child.key_bytes(),
                    Field::of_key(child.key()).and_then(|(field, number)| field.slot(number)),
                ));
            }
            match layout[position].1.filter(|&slot| record.slots[slot] == ABSENT) {
                Some(slot) => record.slots[slot] = child.index,
                None => record.others.push(child.index),
            }
        }
        self.records.push(record);
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Action<'_>> {
        self.records.iter().map(|record| Action { document: &self.document, record })
    }

    /// Leaves out each record whose id an earlier one has.
    pub fn distinct(&self) -> impl Iterator<Item = Action<'_>> {
        self.iter().filter(|action| !action.is_repeat())
    }

    pub fn get(&self, id: i32) -> Option<Action<'_>> {
        Some(Action { document: &self.document, record: &self.records[*self.by_id.get(&id)?] })
    }
}

#[derive(Clone, Copy)]
pub struct Action<'a> {
    document: &'a Document,
    record: &'a Record,
}

impl<'a> Action<'a> {
    pub fn id(self) -> i32 {
        self.record.id
    }

    pub fn is_repeat(self) -> bool {
        self.record.is_repeat
    }

    /// Unique among the file's records.
    pub fn key(self) -> String {
        if self.is_repeat() { format!("{}~{}", self.id(), self.record.node) } else { self.id().to_string() }
    }

    pub fn record(self) -> Option<Node<'a>> {
        self.document.node(self.record.node)
    }

    pub fn location(self) -> Location {
        self.record().map(Node::location).unwrap_or_default()
    }

    /// Where a key is, or else the record.
    pub fn locate(self, field: Field, number: usize) -> Location {
        self.numbered(field, number).map_or_else(|| self.location(), Node::location)
    }

    pub fn node(self, field: Field) -> Option<Node<'a>> {
        self.numbered(field, 1)
    }

    pub fn numbered(self, field: Field, number: usize) -> Option<Node<'a>> {
        self.document.node(Some(self.record.slots[field.slot(number)?]).filter(|&index| index != ABSENT)?)
    }

    /// Each key of a numbered field that the record has.
    pub fn family(self, field: Field) -> impl Iterator<Item = (usize, Node<'a>)> {
        (1..=field.definition().count).filter_map(move |number| Some((number, self.numbered(field, number)?)))
    }

    pub fn unknown_keys(self) -> impl Iterator<Item = Node<'a>> {
        self.record.others.iter().filter_map(|&index| self.document.node(index))
    }

    /// Empty text counts as none.
    pub fn text(self, field: Field) -> Option<&'a str> {
        self.node(field).map(Node::text).filter(|text| !text.is_empty())
    }

    pub fn integer(self, field: Field) -> Option<i32> {
        self.node(field)?.integer()?.try_into().ok()
    }

    pub fn number(self, field: Field) -> Option<f64> {
        self.node(field)?.number()
    }

    pub fn flag(self, field: Field) -> bool {
        self.node(field).and_then(Node::flag).unwrap_or(false)
    }

    /// An `actionFreeWork` number, or 0.
    pub fn work(self, number: usize) -> f64 {
        self.numbered(Field::Work, number).and_then(Node::number).unwrap_or(0.0)
    }

    pub fn motion(self, slot: usize) -> Option<MotionId> {
        MotionId::parse(self.numbered(Field::Motion, slot)?.text())
    }

    /// Each filled slot with its motion.
    pub fn motions(self) -> impl Iterator<Item = (usize, MotionId)> {
        self.family(Field::Motion)
            .filter(|(_, node)| !node.is_blank())
            .filter_map(|(slot, node)| Some((slot, MotionId::parse(node.text())?)))
    }

    pub fn control(self) -> &'static Control {
        Control::of(self.node(Field::Control).map(|node| node.bits().unwrap_or(0)))
    }

    pub fn follows_branches(self) -> bool {
        self.node(Field::Straddle).and_then(Node::bits).is_none_or(|bits| bits & 1 == 1)
    }

    /// The action that this one is a version of.
    pub fn base_id(self) -> Option<i32> {
        self.integer(Field::DerivedId).filter(|&id| id > 0)
    }

    /// Its place in the character's list of skills, from 1.
    pub fn skill_number(self) -> Option<i32> {
        self.integer(Field::RelatedAbility).filter(|number| (0..16).contains(number)).map(|number| number + 1)
    }

    pub fn is_skill(self) -> bool {
        self.text(Field::AbilityTag).is_some() || self.skill_number().is_some()
    }

    pub fn is_single_use(self) -> bool {
        self.integer(Field::ChargeType) == Some(2)
    }

    /// As many as the list both claims and holds.
    pub fn effects(self) -> Vec<Effect> {
        let mut values = self
            .node(Field::Effects)
            .into_iter()
            .flat_map(Node::descendants)
            .filter(|node| node.kind() == Kind::Scalar);
        let count = values.next().and_then(Node::integer).unwrap_or(0).clamp(0, MAX_EFFECTS as i64);
        let effect = |_| {
            let mut effect = Effect { hash: values.next()?.bits().unwrap_or(0) as u32, numbers: [0.0; 6] };
            for number in &mut effect.numbers {
                *number = values.next()?.number().unwrap_or(0.0);
            }
            Some(effect)
        };
        (0..count).map_while(effect).collect()
    }
}
