//! An application as a subject.

use std::sync::OnceLock;

use actionscope_model::{
    Answer, Comparison, Detail, Diagnostic, Error, Fact, Item, Others, Outline, Overview, Query, Result, Subject,
};

use crate::{
    analysis::{self, Index},
    application::{Application, Format, SheetKind, SheetState},
    keys::SHEET,
    views,
};

pub struct Project {
    pub application: Application,
    index: OnceLock<Index>,
}

impl Project {
    pub fn new(application: Application) -> Self {
        Self { application, index: OnceLock::new() }
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.application))
    }

    /// The sheet that a query names, by its number in `sheets` or by its name.
    pub fn selected(&self, query: &Query) -> Result<Option<usize>> {
        let Some(wanted) = query.text(SHEET) else { return Ok(None) };
        let (application, lowercase) = (&self.application, wanted.to_lowercase());
        let is_named = |&index: &usize| {
            let sheet = &application.sheets[index];
            [&application.sheet_title(sheet), &sheet.name].iter().any(|name| name.trim().to_lowercase() == lowercase)
        };
        let numbered = wanted.parse().ok().filter(|&index| index < application.sheets.len());
        let found = numbered.or_else(|| application.reading_order().into_iter().find(is_named));
        found
            .map(Some)
            .ok_or_else(|| Error::usage(format!("there is no sheet `{wanted}`; the `sheets` view lists them")))
    }

    /// The selected sheet, or with none all of them in reading order.
    pub fn sheets(&self, query: &Query) -> Result<Vec<usize>> {
        Ok(self.selected(query)?.map_or_else(|| self.application.reading_order(), |sheet| vec![sheet]))
    }

    fn item(&self, index: usize) -> Item {
        let application = &self.application;
        let sheet = &application.sheets[index];
        let frame = sheet.frame.map(|frame| (frame + 1, &application.frames[frame].name));
        let (label, group) = match (sheet.kind, frame) {
            (SheetKind::Frame, Some((number, name))) => (format!("{number}. {name}"), "Frames".to_owned()),
            (SheetKind::Behaviour, Some((_, name))) => {
                (format!("{}: {}", sheet.owner, sheet.name), format!("Behaviours in {name}"))
            }
            _ => (sheet.name.clone(), "Application".to_owned()),
        };
        let badge = match sheet.state {
            SheetState::Whole => sheet.events.events.len().to_string(),
            SheetState::LeftOut => "left out".to_owned(),
            SheetState::Damaged => "damaged".to_owned(),
        };
        Item { key: index.to_string(), label, badge, group }
    }

    fn facts(&self) -> Vec<Fact> {
        let application = &self.application;
        let mut facts = Vec::new();
        for (name, label, text) in [("name", "Name", &application.name), ("author", "Author", &application.author)] {
            facts.extend((!text.is_empty()).then(|| Fact::new(name, label, text.clone())));
        }
        facts.push(Fact::new("format", "Format", application.format.title()));
        if application.format != Format::BareActions {
            facts.push(Fact::new("build", "Build", application.build & 0xFFFF));
            let events: usize = application.sheets.iter().map(|sheet| sheet.events.events.len()).sum();
            facts.push(Fact::new("events", "Events", events));
        }
        facts
    }
}

impl Subject for Project {
    fn overview(&self) -> Overview {
        Overview {
            facts: self.facts(),
            views: views::ALL.iter().map(|view| (view.describe)()).collect(),
            outline: Outline { title: "Sheets".into(), option: SHEET.into(), items: Vec::new() },
            problems: self.application.problems.clone(),
        }
    }

    fn items(&self) -> Vec<Item> {
        self.application.reading_order().into_iter().map(|index| self.item(index)).collect()
    }

    fn split(&self, query: &Query, _: &Others) -> Vec<Query> {
        views::split(&self.application, query)
    }

    fn answer(&self, query: &Query, _: &Others) -> Result<Answer> {
        let view = views::ALL.iter().find(|view| view.name == query.view);
        (view.ok_or_else(|| Error::usage(format!("there is no view `{}`", query.view)))?.answer)(self, query)
    }

    fn inspect(&self, query: &Query, key: &str) -> Option<Detail> {
        views::inspect(&self.application, &query.view, key)
    }

    fn check(&self) -> Vec<Diagnostic> {
        analysis::check(&self.application, self.index())
    }

    fn comparisons(&self) -> Vec<Comparison> {
        let application = &self.application;
        let globals = Comparison {
            title: "Globals".into(),
            query: Query::new("globals"),
            identity: vec!["kind", "name"],
            label: vec!["name"],
            columns: vec!["initial"],
        };
        let frames = Comparison {
            title: "Sheets".into(),
            query: Query::new("sheets"),
            identity: vec!["kind", "title"],
            label: vec!["title"],
            columns: vec!["state"],
        };
        let of_sheet = |index: usize| Comparison {
            title: format!("Events of {}", application.sheet_title(&application.sheets[index])),
            query: Query::new("lines").with(SHEET, index),
            identity: Vec::new(),
            label: vec!["line", "group"],
            columns: vec!["event"],
        };
        [frames, globals].into_iter().chain(application.reading_order().into_iter().map(of_sheet)).collect()
    }

    fn searches(&self) -> Vec<Query> {
        vec![Query::new("references"), Query::new("lines")]
    }
}
