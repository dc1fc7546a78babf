//! Events as they are stored. A list is indexed once; records, parameters and tokens are then read in place.

mod expression;
mod float;
mod parameter;
mod record;

use std::ops::Range;

use binrw::BinRead;
use rustc_hash::FxHashMap;

pub use expression::*;
pub use float::*;
pub use parameter::*;
pub use record::*;

use crate::limits;

/// Reads a fixed-size record from the front of `bytes`.
pub fn parse<T: for<'a> BinRead<Args<'a> = ()>>(bytes: &[u8]) -> Option<T> {
    T::read_le(&mut std::io::Cursor::new(bytes)).ok()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Projects, and builds before 284.
    #[default]
    Editor,
    Runtime,
    /// Windows builds from 296, as NebulaFD reads them.
    Compact,
    /// Actions with no event around them. Each counts as one event.
    Bare,
}

impl Layout {
    fn header_size(self) -> usize {
        match self {
            Self::Editor => 14,
            Self::Runtime => 16,
            Self::Compact => 8,
            Self::Bare => 0,
        }
    }
}

#[derive(BinRead)]
struct EventHeader {
    #[br(map = |negative: u16| negative.wrapping_neg())]
    size: u16,
    conditions: u8,
    actions: u8,
    flags: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    Comment,
    GroupStart,
    GroupEnd,
    ChildrenEnd,
    /// Its size is sound but its records are not, so it keeps its line number and nothing else.
    Unreadable,
}

/// One line of the event editor.
#[derive(Clone, Debug)]
pub struct Event {
    start: u32,
    size: u16,
    pub conditions: u8,
    pub actions: u8,
    pub flags: u16,
    pub role: Role,
    pub depth: u16,
    /// It or something around it is disabled in the editor.
    pub never_runs: bool,
    /// The index of the innermost group or parent event around it.
    pub parent: Option<u32>,
    /// The index of the innermost group around it.
    pub group: Option<u32>,
}

impl Event {
    const HAS_CHILDREN: u16 = 0x0040;
    const INACTIVE: u16 = 0x4000;

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.size)
    }

    pub fn flag_names(&self) -> Vec<&'static str> {
        let names = [
            (Self::HAS_CHILDREN, "has children"),
            (0x0080, "break"),
            (0x2000, "in a group"),
            (Self::INACTIVE, "disabled"),
            (0x8000, "child"),
        ];
        names.into_iter().filter(|(bit, _)| self.flags & bit != 0).map(|(_, name)| name).collect()
    }

    pub fn is_inactive(&self) -> bool {
        self.flags & Self::INACTIVE != 0
    }
}

/// The first thing wrong with a list.
#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub line: usize,
    pub offset: usize,
    /// Nothing after it could be read.
    pub is_final: bool,
}

#[derive(Default)]
pub struct EventList {
    pub bytes: Vec<u8>,
    pub layout: Layout,
    pub events: Vec<Event>,
    pub fault: Option<Fault>,
    /// For events that lie plain in the file: where each run of them starts here, and where it starts there.
    pub runs: Vec<(usize, u64)>,
    group_by_id: FxHashMap<u16, usize>,
}

impl EventList {
    /// Takes the first of `layouts` that fits every byte, or else the one that reads the most events.
    pub fn new(bytes: Vec<u8>, layouts: &[Layout], runs: Vec<(usize, u64)>) -> Self {
        let mut list = Self { bytes, runs, ..Self::default() };
        let mut best = None;
        for &layout in layouts {
            let (events, fault) = index(&list.bytes, layout);
            let readable = Some(events.iter().filter(|event| event.role != Role::Unreadable).count());
            if fault.is_none() || readable > best {
                (best, list.layout, list.events, list.fault) = (readable, layout, events, fault);
            }
            if fault.is_none() {
                break;
            }
        }
        list.nest();
        list
    }

    /// Conditions, then actions.
    pub fn records<'a>(&'a self, event: &Event) -> Records<'a> {
        records(&self.bytes, self.layout, event)
    }

    /// The record that an event's first line shows.
    pub fn first_listed<'a>(&'a self, event: &Event) -> Option<Record<'a>> {
        self.records(event).find(Record::is_listed)
    }

    /// The parameter of a comment or group line.
    pub fn marker(&self, event: &Event) -> Option<Parameter<'_>> {
        self.records(event).next()?.parameters().next()
    }

    pub fn group(&self, index: usize) -> Option<Group<'_>> {
        let event = self.events.get(index).filter(|event| event.role == Role::GroupStart)?;
        Group::read(self.marker(event)?.data)
    }

    pub fn group_with_id(&self, id: u16) -> Option<usize> {
        self.group_by_id.get(&id).copied()
    }

    pub fn group_at(&self, offset: usize) -> Option<usize> {
        let index = self.events.binary_search_by_key(&offset, |event| event.start as usize).ok()?;
        (self.events[index].role == Role::GroupStart).then_some(index)
    }

    pub fn file_offset(&self, offset: usize) -> Option<u64> {
        let run = self.runs.partition_point(|&(start, _)| start <= offset).checked_sub(1)?;
        let (start, in_file) = self.runs[run];
        Some(in_file + (offset - start) as u64)
    }

    /// Builds of Fusion 2.5+ note each event's line in the project, before comments went and behaviours were merged.
    pub fn project_line(&self, event: &Event) -> Option<u16> {
        let line = parse::<[u16; 4]>(&self.bytes[event.range()])?[3];
        (self.layout == Layout::Runtime && line > 0).then_some(line)
    }

    pub fn condition_count(&self) -> usize {
        self.events.iter().map(|event| usize::from(event.conditions)).sum()
    }

    pub fn action_count(&self) -> usize {
        self.events.iter().map(|event| usize::from(event.actions)).sum()
    }

    fn nest(&mut self) {
        let mut open: Vec<u32> = Vec::new();
        let mut groups: Vec<u32> = Vec::new();
        for index in 0..self.events.len() {
            let is_in_disabled = open.last().is_some_and(|&parent| self.events[parent as usize].never_runs);
            let event = &mut self.events[index];
            event.never_runs = is_in_disabled || event.is_inactive();
            (event.parent, event.group) = (open.last().copied(), groups.last().copied());
            event.depth = open.len().min(limits::INDENT) as u16;
            match event.role {
                Role::GroupStart => {
                    open.push(index as u32);
                    groups.push(index as u32);
                }
                Role::GroupEnd => {
                    if let Some(group) = groups.pop() {
                        open.truncate(open.partition_point(|&start| start < group));
                    }
                }
                Role::ChildrenEnd if event.parent != event.group => drop(open.pop()),
                Role::Ordinary | Role::Unreadable if event.flags & Event::HAS_CHILDREN != 0 => open.push(index as u32),
                _ => {}
            }
            if let Some(id) = self.group(index).map(|group| group.id) {
                self.group_by_id.entry(id).or_insert(index);
            }
        }
    }
}

fn records<'a>(bytes: &'a [u8], layout: Layout, event: &Event) -> Records<'a> {
    let range = event.range();
    Records::new(&bytes[..range.end], range.start + layout.header_size(), layout, event.conditions, event.actions)
}

fn index(bytes: &[u8], layout: Layout) -> (Vec<Event>, Option<Fault>) {
    let (mut events, mut fault, mut start) = (Vec::new(), None, 0);
    // Global events and behaviours end with a size of zero.
    while !matches!(&bytes[start..], [] | [0, 0]) {
        let here = Fault { line: events.len() + 1, offset: start, is_final: true };
        let Some(mut event) = event_at(bytes, start, layout) else { return (events, Some(here)) };
        event.role = role(records(bytes, layout, &event));
        if event.role == Role::Unreadable {
            (event.conditions, event.actions) = (0, 0);
            fault.get_or_insert(Fault { is_final: false, ..here });
        }
        start = event.range().end;
        events.push(event);
    }
    (events, fault)
}

fn event_at(bytes: &[u8], start: usize, layout: Layout) -> Option<Event> {
    let rest = &bytes[start..];
    let EventHeader { size, conditions, actions, flags } = match layout {
        Layout::Bare => EventHeader { size: parse(rest)?, conditions: 0, actions: 1, flags: 0 },
        _ => parse(rest)?,
    };
    let fits = (layout.header_size().max(1)..=rest.len()).contains(&usize::from(size));
    let (start, role) = (start as u32, Role::Ordinary);
    fits.then_some(Event {
        start,
        size,
        conditions,
        actions,
        flags,
        role,
        depth: 0,
        never_runs: false,
        parent: None,
        group: None,
    })
}

fn role(mut records: Records<'_>) -> Role {
    let mut role = Role::Ordinary;
    for (position, record) in records.by_ref().enumerate() {
        if !record.is_sound() {
            return Role::Unreadable;
        }
        if position == 0 && record.is_condition && record.object_type == owner::SPECIAL {
            role = match record.id {
                -9 => Role::Comment,
                -10 => Role::GroupStart,
                -11 => Role::GroupEnd,
                -42 => Role::ChildrenEnd,
                _ => Role::Ordinary,
            };
        }
    }
    if records.is_spent() { role } else { Role::Unreadable }
}
