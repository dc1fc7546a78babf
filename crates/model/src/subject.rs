//! What an engine implements.

use std::{any::Any, sync::Arc};

use crate::{Answer, Detail, Diagnostic, File, FileSet, Item, Overview, Query, Result};

pub trait Engine: Sync {
    /// `mugen`, `relink` or `fusion`.
    fn id(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// What can be dropped, as a phrase for the message about unknown files.
    fn accepts(&self) -> &'static str;

    /// Finds subjects by content, reading as little as it can: a drop may hold 50,000 files.
    fn discover(&self, files: &FileSet) -> Discovery;

    /// A subject that needs no file, such as a table of definitions.
    fn reference(&self) -> Option<Arc<dyn Subject>> {
        None
    }
}

#[derive(Default)]
pub struct Discovery {
    pub candidates: Vec<Candidate>,
    /// Files that were recognised but are of no use, such as a version that is declined.
    pub problems: Vec<Diagnostic>,
}

/// A subject that is listed but not yet read.
pub struct Candidate {
    pub name: String,
    /// Its main file or folder.
    pub path: String,
    pub open: Box<dyn Fn() -> Result<Arc<dyn Subject>> + Send + Sync>,
}

/// One character or one application.
pub trait Subject: Any + Send + Sync {
    /// Its outline has no items yet.
    fn overview(&self) -> Overview;

    /// The items of the outline. Naming them takes work, which most commands can do without.
    fn items(&self) -> Vec<Item> {
        Vec::new()
    }

    /// The view is one of the overview's, and every option given is one that the view declares.
    fn answer(&self, query: &Query, others: &Others) -> Result<Answer>;

    /// Cuts a slow query into parts whose answers [`Answer::append`] joins. That gives progress, rows that appear as
    /// they are computed, and work for other cores. No parts means that it is answered whole.
    fn split(&self, _query: &Query, _others: &Others) -> Vec<Query> {
        Vec::new()
    }

    /// Explains the row, line, span or node with this key. Without it, the inspector shows the shape's own data.
    fn inspect(&self, _query: &Query, _key: &str) -> Option<Detail> {
        None
    }

    /// Mistakes that take analysis to find. The overview's problems are not repeated here.
    fn check(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The tables by which two versions are compared.
    fn comparisons(&self) -> Vec<Comparison> {
        Vec::new()
    }

    /// Quick queries whose rows and lines Find searches, besides the outline and the text files.
    fn searches(&self) -> Vec<Query> {
        Vec::new()
    }

    /// The text files that it was read from, built-in ones included, for the `source` view and Find.
    fn text_files(&self) -> Vec<File> {
        Vec::new()
    }
}

/// The subjects that a query's subject options name.
#[derive(Clone, Default)]
pub struct Others(pub Vec<(String, Arc<dyn Subject>)>);

impl Others {
    /// `None` when the option is not given, or holds one of its built-in values.
    pub fn get<T: Subject>(&self, option: &str) -> Option<&T> {
        let (_, subject) = self.0.iter().find(|(name, _)| name == option)?;
        (subject.as_ref() as &dyn Any).downcast_ref()
    }
}

/// How to compare the first table of one answer between two versions of a subject.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The heading in patch notes. It also pairs this comparison with the other version's.
    pub title: String,
    pub query: Query,
    /// The columns that identify a row in both versions. With none, rows are matched by content and order, and can
    /// have moved.
    pub identity: Vec<&'static str>,
    /// The columns that name a row to the reader.
    pub label: Vec<&'static str>,
    /// The columns whose changes matter.
    pub columns: Vec<&'static str>,
}
