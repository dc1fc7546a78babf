//! One subject of a workspace, read when first needed.

use std::sync::{Arc, OnceLock};

use actionscope_model::{Candidate, Diagnostic, Engine, File, FileSet, Overview, Result, Subject, SubjectEntry};

use crate::{find::Index, views};

pub(crate) struct Slot {
    pub entry: SubjectEntry,
    /// The drop that it was found in.
    pub files: FileSet,
    open: Box<dyn Fn() -> Result<Arc<dyn Subject>> + Send + Sync>,
    opened: OnceLock<Result<Opened>>,
}

pub(crate) struct Opened {
    pub subject: Arc<dyn Subject>,
    /// The engine's overview, with the generic views added, and no items in its outline.
    pub overview: Overview,
    pub text_files: Vec<File>,
    pub problems: OnceLock<Vec<Diagnostic>>,
    pub index: OnceLock<Index>,
}

impl Slot {
    /// Its id is left for the workspace to give.
    pub fn new(engine: &dyn Engine, candidate: Candidate, files: &FileSet) -> Self {
        let entry = SubjectEntry {
            id: String::new(),
            name: candidate.name,
            path: candidate.path,
            engine: engine.id().into(),
            engine_title: engine.title().into(),
        };
        Self { entry, files: files.clone(), open: candidate.open, opened: OnceLock::new() }
    }

    pub fn opened(&self) -> Result<&Opened> {
        self.opened.get_or_init(|| self.read()).as_ref().map_err(Clone::clone)
    }

    pub fn is_opened(&self) -> bool {
        self.opened.get().is_some()
    }

    /// Uses the subject without keeping it, so that going through a whole game takes the memory of one character.
    pub fn visit<T>(&self, work: impl FnOnce(&Opened) -> T) -> Result<T> {
        Ok(if self.is_opened() { work(self.opened()?) } else { work(&self.read()?) })
    }

    fn read(&self) -> Result<Opened> {
        let subject = (self.open)()?;
        let (mut overview, text_files) = (subject.overview(), subject.text_files());
        if !self.is_reference() {
            overview.views.extend(views::declarations(&text_files));
        }
        Ok(Opened { subject, overview, text_files, problems: OnceLock::new(), index: OnceLock::new() })
    }

    /// It is an engine's own table of definitions, which has no file to check or compare.
    fn is_reference(&self) -> bool {
        self.files.dropped().is_empty()
    }
}

impl Opened {
    pub fn overview_with_items(&self) -> Overview {
        let mut overview = self.overview.clone();
        overview.outline.items = self.subject.items();
        overview
    }

    pub fn text_file(&self, path: &str) -> Option<&File> {
        self.text_files.iter().find(|file| **file.path() == *path)
    }
}
