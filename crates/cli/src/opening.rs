//! Opens the paths on the command line, and picks the subject that is meant.

use std::{
    mem::ManuallyDrop,
    path::{Path, PathBuf},
};

use actionscope_core::{Workspace, chosen, listed};
use actionscope_model::{Catalog, Error, Library, OptionKind, Overview, Query, Result, SubjectEntry, View};

use crate::{
    disk::{Disk, drop_path},
    report,
};

pub struct Opening {
    pub disk: Disk,
    /// Freeing it takes a measurable share of a short run, and the process is about to end.
    pub workspace: ManuallyDrop<Workspace>,
    /// What the paths hold, without the subjects that options bring in.
    pub catalog: Catalog,
    pub paths: Vec<PathBuf>,
}

impl Opening {
    pub fn new(paths: Vec<PathBuf>) -> Result<Self> {
        let disk = Disk::default();
        let workspace = Workspace::open(disk.drop_of(&paths)?);
        Ok(Self { disk, catalog: workspace.catalog(), workspace: ManuallyDrop::new(workspace), paths })
    }

    /// The one that is named, or all. It is an error when there are none.
    pub fn subjects(&self, name: Option<&str>) -> Result<Vec<&SubjectEntry>> {
        if self.catalog.subjects.is_empty() {
            return Err(report::nothing_found(&self.catalog));
        }
        match name {
            Some(name) => Ok(vec![self.workspace.entry(name)?]),
            None => Ok(self.catalog.subjects.iter().collect()),
        }
    }

    /// The one that is named, or the only one that fits.
    pub fn subject(&self, name: Option<&str>, fits: impl Fn(&Overview) -> bool) -> Result<SubjectEntry> {
        let subjects = named_files_first(self.subjects(name)?, &self.paths);
        let mut fitting = Vec::new();
        // Reading every subject would be slow, and those of one engine have nearly the same views.
        for peers in subjects.chunk_by(|left, right| left.engine == right.engine) {
            let overview = peers.iter().find_map(|peer| self.workspace.overview_of(&peer.id).ok());
            if overview.is_some_and(&fits) {
                fitting.extend(peers);
            }
        }
        only(if fitting.is_empty() { &subjects } else { &fitting }, "choose one with --subject")
    }

    /// Opens `path` as a drop of its own, and gives the id of its subject of the same engine as `peer`.
    pub fn add(&mut self, path: &Path, peer: &SubjectEntry, name: Option<&str>) -> Result<String> {
        let paths = [path.to_owned()];
        let catalog = if self.paths == paths {
            self.catalog.clone()
        } else {
            let added = self.workspace.add(self.disk.drop_of(&paths)?);
            if added.subjects.is_empty() {
                return Err(report::nothing_found(&added));
            }
            report::reading(&added.problems);
            added
        };
        let subjects: Vec<&SubjectEntry> =
            catalog.subjects.iter().filter(|entry| entry.engine == peer.engine).collect();
        if subjects.is_empty() {
            return Err(Error::usage(format!("{} holds nothing of {}", path.display(), peer.engine_title)));
        }
        let subject = match name {
            Some(name) if subjects.len() > 1 => subjects[actionscope_core::position(&subjects, name)?].clone(),
            _ => {
                only(&named_files_first(subjects, &paths), &format!("name one of them in place of {}", path.display()))?
            }
        };
        if self.paths != paths {
            report::reading(&self.workspace.overview_of(&subject.id)?.problems);
        }
        Ok(subject.id)
    }

    /// Replaces each path among the query's subject options by the id of the subject there.
    pub fn resolve_subject_options(&mut self, subject: &SubjectEntry, view: &View, query: &mut Query) -> Result<()> {
        for option in &view.options {
            if let (OptionKind::Subject(built_in), Some(value)) = (&option.kind, query.options.get_mut(&option.name))
                && chosen(built_in, value).is_none()
                && (Path::new(value).exists() || self.workspace.entry(value).is_err() && looks_like_path(value))
            {
                *value = self.add(Path::new(value), subject, None)?;
            }
        }
        Ok(())
    }

    /// Says on standard error what could not be read.
    pub fn report_reading(&self, subject: &str) -> Result<()> {
        let overview = self.workspace.overview_of(subject);
        let own = overview.iter().flat_map(|overview| &overview.problems);
        report::reading(self.catalog.problems.iter().chain(own));
        overview.map(drop)
    }
}

fn looks_like_path(value: &str) -> bool {
    value.contains(['/', '\\', '.'])
}

/// The subjects whose own file was named, if there are any.
fn named_files_first<'a>(subjects: Vec<&'a SubjectEntry>, paths: &[PathBuf]) -> Vec<&'a SubjectEntry> {
    if subjects.len() == 1 {
        return subjects;
    }
    let named: Vec<String> = paths.iter().filter(|path| path.is_file()).map(|path| drop_path(path)).collect();
    let (first, rest): (Vec<_>, Vec<_>) = subjects.into_iter().partition(|entry| named.contains(&entry.path));
    if first.is_empty() { rest } else { first }
}

fn only(subjects: &[&SubjectEntry], advice: &str) -> Result<SubjectEntry> {
    match subjects {
        [subject] => Ok((*subject).clone()),
        _ => {
            let ids = listed(subjects.iter().map(|entry| entry.id.as_str()));
            Err(Error::usage(format!("there are {} subjects, so {advice}: {ids}", subjects.len())))
        }
    }
}
