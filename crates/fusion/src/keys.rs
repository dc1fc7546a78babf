//! The keys of lines and rows, and links to them.

use std::fmt;

use actionscope_model::{Link, Query};

use crate::{application::Application, events::Role};

/// The outline's option.
pub const SHEET: &str = "sheet";

/// One condition or action. Every view that shows it gives it the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub sheet: u32,
    pub event: u32,
    pub record: u32,
}

impl Place {
    pub fn new(sheet: usize, event: usize, record: usize) -> Self {
        Self { sheet: sheet as u32, event: event as u32, record: record as u32 }
    }

    /// Ignores a fourth part, which tells apart the lines or rows of one record.
    pub fn parse(key: &str) -> Option<Self> {
        let mut numbers = key.split(':').map(|number| number.parse().ok());
        Some(Self { sheet: numbers.next()??, event: numbers.next()??, record: numbers.next()?? })
    }

    pub fn link(self, application: &Application) -> Link {
        sheet_link(self.sheet as usize).focused(self.line(application))
    }

    /// Its line in `events`. A record that has none takes the first of its event, or of what it closes.
    pub fn line(self, application: &Application) -> Self {
        let list = &application.sheets[self.sheet as usize].events;
        let own = &list.events[self.event as usize];
        let closed = own.parent.filter(|_| matches!(own.role, Role::GroupEnd | Role::ChildrenEnd));
        let event = closed.unwrap_or(self.event);
        let records = (0..).zip(list.records(&list.events[event as usize]));
        let mut listed = records.filter(|(_, record)| record.is_listed()).map(|(position, _)| position).peekable();
        let first = listed.peek().copied().unwrap_or(0);
        let record = listed.find(|&position| closed.is_none() && position == self.record).unwrap_or(first);
        Self { event, record, ..self }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.sheet, self.event, self.record)
    }
}

pub fn sheet_link(sheet: usize) -> Link {
    Link::to(Query::new("events").with(SHEET, sheet))
}

pub fn references_link(symbol_key: &str) -> Link {
    Link::to(Query::new("references").with("of", symbol_key))
}
