//! The subjects of a drop, and the routing of queries to them.

use std::sync::Arc;

use actionscope_model::{
    Answer, Candidate, Catalog, Detail, Diagnostic, Engine, Error, Excerpt, FileSet, Found, Library, Location,
    OptionKind, Others, Overview, Query, Result, SubjectEntry, View,
};

use crate::{
    CHECK_VIEW, DIFF_VIEW, Match, SOURCE_VIEW, archive, best_matches, chosen, engines, excerpt, find, listed, naming,
    options, problems_answer,
    slot::{Opened, Slot},
    view_named,
    views::{self, diff, source},
};

/// In a larger drop, Find looks only at the names of the subjects that have not been read.
const MAX_SUBJECTS_SEARCHED: usize = 16;

/// Subjects are listed at once, and each is read when it is first asked about.
///
/// Wherever a subject is named, its id, name, path, file name or folder name will do, in any letter case, if only one
/// subject has it. A blank name means the first subject.
pub struct Workspace {
    engines: &'static [&'static dyn Engine],
    slots: Vec<Slot>,
    problems: Vec<Diagnostic>,
}

/// A query that has been checked, with all that answering it takes.
struct Request<'a> {
    slot: &'a Slot,
    opened: &'a Opened,
    query: Query,
    others: Others,
}

impl Workspace {
    /// With no files, the subjects are the engines' tables of definitions.
    pub fn open(files: FileSet) -> Self {
        Self::open_with(engines(), files)
    }

    /// Opens a drop with engines of the caller's choosing.
    pub fn open_with(engines: &'static [&'static dyn Engine], files: FileSet) -> Self {
        let mut workspace = Self { engines, slots: Vec::new(), problems: Vec::new() };
        workspace.add(files);
        workspace
    }

    /// Adds a drop of its own, whose subjects see none of the earlier files, and returns what it holds. Earlier
    /// subjects keep their ids, and can be compared with the new ones or set against them.
    pub fn add(&mut self, files: FileSet) -> Catalog {
        let (mut slots, problems) =
            if files.dropped().is_empty() { (self.references(&files), Vec::new()) } else { self.discover(&files) };
        let taken = self.slots.iter().map(|slot| slot.entry.id.clone()).collect();
        let ids = naming::unique_ids(&slots.iter().map(|slot| &slot.entry).collect::<Vec<_>>(), taken);
        for (slot, id) in slots.iter_mut().zip(ids) {
            slot.entry.id = id;
        }
        let added = Catalog { subjects: slots.iter().map(|slot| slot.entry.clone()).collect(), problems };
        self.slots.extend(slots);
        self.problems.extend(added.problems.iter().cloned());
        added
    }

    pub fn entry(&self, subject: &str) -> Result<&SubjectEntry> {
        Ok(&self.slot(subject)?.entry)
    }

    /// The overview without the outline's items, which [`Library::overview`] adds.
    pub fn overview_of(&self, subject: &str) -> Result<&Overview> {
        Ok(&self.slot(subject)?.opened()?.overview)
    }

    /// What went wrong while reading a subject and what analysis finds in it, the most severe first. A subject that
    /// had not been read is not kept.
    pub fn problems(&self, subject: &str) -> Result<Vec<Diagnostic>> {
        self.slot(subject)?.visit(|opened| views::problems(opened).to_vec())
    }

    /// The best matches in one subject. A subject that had not been read is not kept.
    pub fn search(&self, subject: &str, text: &str, limit: usize) -> Result<Vec<Match>> {
        let slot = self.slot(subject)?;
        slot.visit(|opened| find::search(&slot.entry, opened, text, limit))
    }

    fn references(&self, files: &FileSet) -> Vec<Slot> {
        let reference = |engine: &&dyn Engine| {
            let subject = engine.reference()?;
            let open = Box::new(move || Ok(Arc::clone(&subject)));
            let name = format!("{} reference", engine.title());
            Some(Slot::new(*engine, Candidate { name, path: engine.id().into(), open }, files))
        };
        self.engines.iter().filter_map(reference).collect()
    }

    fn discover(&self, dropped: &FileSet) -> (Vec<Slot>, Vec<Diagnostic>) {
        let unpacked = archive::unpack(dropped);
        let (files, mut slots, mut problems) = (unpacked.files.clone(), Vec::new(), Vec::new());
        for engine in self.engines {
            let discovery = engine.discover(&files);
            slots.extend(discovery.candidates.into_iter().map(|candidate| Slot::new(*engine, candidate, &files)));
            problems.extend(discovery.problems);
        }
        problems.splice(..0, unpacked.into_problems());
        if slots.is_empty() {
            problems.push(self.nothing_found(if files.dropped().is_empty() { dropped } else { &files }));
        }
        (slots, problems)
    }

    fn nothing_found(&self, files: &FileSet) -> Diagnostic {
        let names = listed(files.dropped().iter().map(|file| file.name()));
        let accepted: Vec<String> =
            self.engines.iter().map(|engine| format!("{}: {}", engine.title(), engine.accepts())).collect();
        Diagnostic::error("nothing-found", format!("found nothing to open in {names}")).with_fix(format!(
            "These are accepted, as files, folders, or .zip, .7z and .rar archives. {}.",
            accepted.join(". ")
        ))
    }

    fn slot(&self, subject: &str) -> Result<&Slot> {
        let Some(first) = self.slots.first() else {
            let cause = self.problems.last().cloned();
            return Err(cause.map_or_else(|| Error::usage("no files were given"), Error::from));
        };
        if subject.is_empty() {
            return Ok(first);
        }
        slot_among(self.slots.iter(), subject)
    }

    fn request(&self, subject: &str, query: &Query) -> Result<Request<'_>> {
        let slot = self.slot(subject)?;
        let opened = slot.opened()?;
        let view = view_named(&opened.overview, &query.view)?;
        let query = options::validated(view, query)?;
        let others = self.others(slot, view, &query)?;
        Ok(Request { slot, opened, query, others })
    }

    fn others(&self, slot: &Slot, view: &View, query: &Query) -> Result<Others> {
        let mut others = Others::default();
        for option in &view.options {
            if let (OptionKind::Subject(built_in), Some(name)) = (&option.kind, query.text(&option.name))
                && chosen(built_in, name).is_none()
            {
                others.0.push((option.name.clone(), slot_among(self.peers(slot), name)?.opened()?.subject.clone()));
            }
        }
        Ok(others)
    }

    /// The subjects of the same engine, itself included.
    fn peers<'a>(&'a self, slot: &'a Slot) -> impl Iterator<Item = &'a Slot> + Clone {
        self.slots.iter().filter(|peer| peer.entry.engine == slot.entry.engine)
    }

    /// The one that the query names, or else the only other subject of the same engine.
    fn old_version<'a>(&'a self, new: &'a Slot, query: &Query) -> Result<Option<&'a Slot>> {
        if let Some(name) = query.text(diff::OLD_OPTION) {
            return slot_among(self.peers(new), name).map(Some);
        }
        let mut others = self.peers(new).filter(|peer| peer.entry.id != new.entry.id);
        Ok(others.next().filter(|_| others.next().is_none()))
    }
}

fn slot_among<'a>(slots: impl Iterator<Item = &'a Slot> + Clone, name: &str) -> Result<&'a Slot> {
    if let Some(slot) = slots.clone().find(|slot| slot.entry.id == name) {
        return Ok(slot);
    }
    let slots: Vec<&Slot> = slots.collect();
    Ok(slots[naming::position(&slots.iter().map(|slot| &slot.entry).collect::<Vec<_>>(), name)?])
}

impl Library for Workspace {
    fn catalog(&self) -> Catalog {
        Catalog {
            subjects: self.slots.iter().map(|slot| slot.entry.clone()).collect(),
            problems: self.problems.clone(),
        }
    }

    fn overview(&self, subject: &str) -> Result<Overview> {
        Ok(self.slot(subject)?.opened()?.overview_with_items())
    }

    fn answer(&self, subject: &str, query: &Query) -> Result<Answer> {
        let Request { slot, opened, query, others } = self.request(subject, query)?;
        match query.view.as_str() {
            CHECK_VIEW => Ok(problems_answer(views::problems(opened))),
            SOURCE_VIEW => source::answer(opened, &query),
            DIFF_VIEW => diff::answer(self.old_version(slot, &query)?, slot, &query),
            _ => opened.subject.answer(&query, &others),
        }
    }

    fn split(&self, subject: &str, query: &Query) -> Vec<Query> {
        match self.request(subject, query) {
            Ok(Request { opened, query, others, .. }) if !views::is_generic(&query) => {
                opened.subject.split(&query, &others)
            }
            _ => Vec::new(),
        }
    }

    fn inspect(&self, subject: &str, query: &Query, key: &str) -> Option<Detail> {
        let Request { opened, query, .. } = self.request(subject, query).ok()?;
        let mut detail = views::inspect(opened, &query, key)?;
        if detail.excerpt.is_none() {
            detail.excerpt = detail.source.as_ref().and_then(|source| self.excerpt(subject, source));
        }
        Some(detail)
    }

    fn excerpt(&self, subject: &str, location: &Location) -> Option<Excerpt> {
        let slot = self.slot(subject).ok()?;
        let own = slot.opened().ok().and_then(|opened| opened.text_file(&location.file).cloned());
        // A trace may point into the opponent, who can come from another drop.
        let dropped = || std::iter::once(slot).chain(&self.slots).find_map(|slot| slot.files.get(&location.file));
        excerpt::around(&own.or_else(dropped)?, location)
    }

    fn find(&self, subject: &str, text: &str, limit: usize) -> Vec<Found> {
        let current = self.slot(subject).ok();
        let is_current = |slot: &Slot| current.is_some_and(|current| current.entry.id == slot.entry.id);
        let search = |slot: &Slot| {
            let is_worth_reading = is_current(slot) || slot.is_opened() || self.slots.len() <= MAX_SUBJECTS_SEARCHED;
            match is_worth_reading.then(|| slot.opened()) {
                Some(Ok(opened)) => find::search(&slot.entry, opened, text, limit),
                _ => find::search_name(&slot.entry, text).into_iter().collect(),
            }
        };
        let mut found = best_matches(current.into_iter().flat_map(search).collect(), limit);
        let elsewhere = self.slots.iter().filter(|slot| !is_current(slot) && found.len() < limit).flat_map(search);
        found.extend(best_matches(elsewhere.collect(), limit - found.len()));
        found
    }
}
