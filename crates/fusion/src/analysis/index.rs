//! Every mention in an application.

use rustc_hash::FxHashMap;

use super::Symbol;
use crate::{
    application::Application,
    events::Role,
    keys::Place,
    wording::{Access, Kind, Mention, Which, Writer},
};

#[derive(Clone, Copy)]
pub struct Use {
    pub place: Place,
    pub mention: Mention,
    /// An index into the symbols.
    pub symbol: Option<u32>,
}

/// In reading order. The first line of a group counts as handling it.
#[derive(Default)]
pub struct Index {
    pub symbols: Vec<Symbol>,
    pub uses: Vec<Use>,
}

#[derive(Default)]
struct Builder {
    index: Index,
    by_key: FxHashMap<String, u32>,
    /// Saves spelling out the key of a variable or an object at each mention.
    by_mention: FxHashMap<Mention, Option<u32>>,
}

impl Index {
    pub fn new(application: &Application) -> Self {
        Self::of_sheets(application, &application.reading_order())
    }

    pub fn of_sheets(application: &Application, sheets: &[usize]) -> Self {
        let mut builder = Builder::default();
        sheets.iter().for_each(|&sheet| builder.add_sheet(application, sheet));
        builder.index
    }

    pub fn symbol(&self, usage: &Use) -> Option<&Symbol> {
        self.symbols.get(usage.symbol? as usize)
    }
}

pub fn group_mention(event: usize) -> Mention {
    Mention::new(Kind::Group, Access::Handles, Which::Index(event as u32))
}

impl Builder {
    fn add_sheet(&mut self, application: &Application, sheet: usize) {
        let list = &application.sheets[sheet].events;
        let mut writer = Writer::new(application, &application.sheets[sheet]);
        for (line, event) in list.events.iter().enumerate() {
            match event.role {
                Role::GroupStart => self.add(application, Place::new(sheet, line, 0), group_mention(line), ""),
                Role::Ordinary => {
                    for (position, record) in list.records(event).enumerate() {
                        for (text, _, mention) in writer.record(&record).spans() {
                            if let Some(mention) = mention {
                                self.add(application, Place::new(sheet, line, position), mention, text);
                            }
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, application: &Application, place: Place, mention: Mention, text: &str) {
        let Self { index, by_key, by_mention } = self;
        let mut intern = || {
            let symbol = Symbol::of(application, place.sheet as usize, &mention, text)?;
            Some(*by_key.entry(symbol.key.clone()).or_insert_with(|| {
                index.symbols.push(symbol);
                index.symbols.len() as u32 - 1
            }))
        };
        let depends_on_place = mention.kind.is_routine() || matches!(mention.kind, Kind::Sample | Kind::Group);
        let symbol = if depends_on_place { intern() } else { *by_mention.entry(mention).or_insert_with(intern) };
        index.uses.push(Use { place, mention, symbol });
    }
}
