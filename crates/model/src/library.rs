//! Everything that a front end can ask of a drop. Game files and prepared bundles both answer it.

use serde::{Deserialize, Serialize};

use crate::{Answer, Detail, Diagnostic, Excerpt, Link, Location, Overview, Query, Result};

pub trait Library {
    fn catalog(&self) -> Catalog;

    fn overview(&self, subject: &str) -> Result<Overview>;

    fn answer(&self, subject: &str, query: &Query) -> Result<Answer>;

    /// See [`Subject::split`](crate::Subject::split).
    fn split(&self, _subject: &str, _query: &Query) -> Vec<Query> {
        Vec::new()
    }

    /// See [`Subject::inspect`](crate::Subject::inspect).
    fn inspect(&self, _subject: &str, _query: &Query, _key: &str) -> Option<Detail> {
        None
    }

    /// The text or bytes around a place.
    fn excerpt(&self, _subject: &str, _location: &Location) -> Option<Excerpt> {
        None
    }

    /// The best matches across the drop, those in `subject` first.
    fn find(&self, _subject: &str, _text: &str, _limit: usize) -> Vec<Found> {
        Vec::new()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Catalog {
    pub subjects: Vec<SubjectEntry>,
    /// Problems with the drop as a whole. When it holds no subject, one of them says what is accepted.
    pub problems: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SubjectEntry {
    /// Unique in the drop, and the same whenever the same files are dropped, so that links can hold it.
    pub id: String,
    pub name: String,
    pub path: String,
    pub engine: String,
    pub engine_title: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Found {
    pub subject: String,
    pub text: String,
    /// Where it was found, such as "Moves" or "hero.cns:120".
    pub place: String,
    pub link: Link,
}
