//! One character as a subject.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use actionscope_model::{
    Answer, Comparison, Detail, Diagnostic, Error, Fact, File, Item, Others, Outline, Overview, Query, Result, Subject,
    sort,
};

use crate::{
    Sprites,
    analysis::{Entry, StateGroup, action_name, entries, possible_numbers, written_state_name},
    compile::Program,
    format::{Character, Dialect, Manifest, state_label},
    frame_data::WarmUp,
    views::{self, ViewDefinition},
};

pub struct Fighter {
    pub manifest: Manifest,
    /// The dialect decides how negative states merge, so each has its own reading.
    by_dialect: [OnceLock<Arc<Loaded>>; Dialect::ALL.len()],
}

/// A character read by one dialect, with what is worked out from it on demand.
pub struct Loaded {
    pub character: Arc<Character>,
    entries: OnceLock<BTreeMap<i32, Entry>>,
    sprites: OnceLock<Result<Sprites>>,
    program: OnceLock<Arc<Program>>,
    pub(crate) warm_up: WarmUp,
    pub(crate) repertoire: OnceLock<crate::lab::Repertoire>,
}

impl Loaded {
    pub fn new(character: Character) -> Self {
        Self {
            character: Arc::new(character),
            entries: OnceLock::new(),
            sprites: OnceLock::new(),
            program: OnceLock::new(),
            warm_up: WarmUp::default(),
            repertoire: OnceLock::new(),
        }
    }

    /// Ready to simulate.
    pub fn program(&self) -> &Arc<Program> {
        self.program.get_or_init(|| Program::new(self.character.clone()))
    }

    /// The states that the player can start.
    pub fn entries(&self) -> &BTreeMap<i32, Entry> {
        self.entries.get_or_init(|| entries(&self.character))
    }

    /// From the author's comments and labels. It is empty if they give none.
    pub fn state_name(&self, number: i32) -> &str {
        let character = &*self.character;
        let Some(state) = character.states.get(&number) else { return "" };
        let of_action = || {
            let action =
                character.animations.actions.get(possible_numbers(character, &state.parameters, "anim").first()?);
            action_name(character, action?)
        };
        let of_entry = || self.entries().get(&number)?.label.as_deref();
        written_state_name(character, state).or_else(of_entry).or_else(of_action).unwrap_or_default()
    }

    /// In numpad notation, such as `236X`, with a second way after a slash.
    pub fn state_input(&self, number: i32) -> Option<String> {
        Some(self.entries().get(&number)?.inputs.join(" / ")).filter(|input| !input.is_empty())
    }

    /// Such as `200 Jab`.
    pub fn state_title(&self, number: i32) -> String {
        format!("{} {}", state_label(number), self.state_name(number)).trim_end().to_owned()
    }

    /// The first call reads the sprite file's directory. The error is fit to show as a note.
    pub fn sprites(&self) -> Result<&Sprites> {
        self.sprites.get_or_init(|| Sprites::open(&self.character)).as_ref().map_err(Error::clone)
    }

    fn items(&self) -> Vec<Item> {
        let character = &self.character;
        let mut states: Vec<_> = character
            .states
            .values()
            .map(|state| (StateGroup::of(character, state, self.entries()), state.number))
            .collect();
        sort(&mut states);
        let item = |(group, number): (StateGroup, i32)| Item {
            key: number.to_string(),
            label: self.state_title(number),
            badge: self.entries().get(&number).and_then(|entry| entry.inputs.first().cloned()).unwrap_or_default(),
            group: group.title().into(),
        };
        states.into_iter().map(item).collect()
    }
}

impl Fighter {
    pub fn new(manifest: Manifest) -> Self {
        Self { manifest, by_dialect: Default::default() }
    }

    /// By the dialect that its DEF declares.
    pub fn declared(&self) -> &Arc<Loaded> {
        self.in_dialect(self.manifest.info.dialect())
    }

    /// By the query's `dialect` option, if it has one.
    pub fn loaded(&self, query: &Query) -> Result<Arc<Loaded>> {
        let Some(id) = query.text("dialect") else { return Ok(self.declared().clone()) };
        let dialect = Dialect::ALL.into_iter().find(|dialect| dialect.id() == id);
        Ok(self.in_dialect(dialect.ok_or_else(|| Error::usage(format!("`{id}` is not a dialect")))?).clone())
    }

    fn in_dialect(&self, dialect: Dialect) -> &Arc<Loaded> {
        let read = || Arc::new(Loaded::new(Character::read(&self.manifest, Some(dialect))));
        self.by_dialect[dialect as usize].get_or_init(read)
    }

    fn views(&self) -> impl Iterator<Item = &'static ViewDefinition> {
        views::ALL.iter().filter(|view| self.manifest.def.is_some() || view.needs.is_in(&self.manifest))
    }

    fn view(&self, name: &str) -> Option<&'static ViewDefinition> {
        self.views().find(|view| view.name == name)
    }

    fn facts(&self) -> Vec<Fact> {
        let (info, mut facts) = (&self.manifest.info, Vec::new());
        if !info.author.is_empty() {
            facts.push(Fact::new("author", "Author", info.author.clone()));
        }
        let why = match (&self.manifest.def, info.dialect()) {
            (None, _) => "Assumed, as there is no DEF.",
            (_, Dialect::WinMugen) => "The DEF's mugenversion is missing or a date.",
            (_, Dialect::Mugen) => "From the DEF's mugenversion.",
            (_, Dialect::Ikemen) => "From the DEF's ikemenversion.",
        };
        facts.push(Fact::new(
            "dialect",
            "Dialect",
            actionscope_model::Cell::new(info.dialect().title()).with_note(why),
        ));
        let common = self.manifest.common_states.as_ref().map_or("built in", File::name);
        facts.push(Fact::new("common_states", "Common states", common.to_owned()));
        facts
    }

    /// What loose files lack.
    fn loose_problems(&self) -> Option<Diagnostic> {
        let manifest = &self.manifest;
        (manifest.def.is_none() && !manifest.states.is_empty() && manifest.animations.is_empty()).then(|| {
            Diagnostic::warning("missing-file", "there is no AIR file, so moves have no timing and no boxes")
                .with_fix("Add the character's AIR file, or open its whole folder.")
        })
    }
}

impl Subject for Fighter {
    fn overview(&self) -> Overview {
        let loaded = self.declared();
        Overview {
            facts: self.facts(),
            views: self.views().map(|view| (view.describe)(self)).collect(),
            outline: Outline { title: "States".into(), option: "state".into(), items: Vec::new() },
            problems: loaded.character.problems.iter().cloned().chain(self.loose_problems()).collect(),
        }
    }

    fn items(&self) -> Vec<Item> {
        self.declared().items()
    }

    fn answer(&self, query: &Query, others: &Others) -> Result<Answer> {
        let view = self.view(&query.view).ok_or_else(|| Error::usage(format!("there is no view `{}`", query.view)))?;
        (view.answer)(self, query, others)
    }

    fn split(&self, query: &Query, others: &Others) -> Vec<Query> {
        self.view(&query.view).map(|view| (view.split)(self, query, others)).unwrap_or_default()
    }

    fn inspect(&self, query: &Query, key: &str) -> Option<Detail> {
        (self.view(&query.view)?.inspect)(self, query, key)
    }

    fn check(&self) -> Vec<Diagnostic> {
        crate::check::check(&self.manifest, self.declared())
    }

    fn comparisons(&self) -> Vec<Comparison> {
        views::comparisons().into_iter().filter(|comparison| self.view(&comparison.query.view).is_some()).collect()
    }

    fn searches(&self) -> Vec<Query> {
        ["anims", "commands"].into_iter().filter(|name| self.view(name).is_some()).map(Query::new).collect()
    }

    fn text_files(&self) -> Vec<File> {
        self.declared().character.sources.files.iter().map(|source| source.file.clone()).collect()
    }
}
