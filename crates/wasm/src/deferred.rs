//! A drop whose files are handed to the worker only when they are read.
//!
//! Chromium asks the disk about each file that is sent to a worker, which takes ten seconds for a game folder. A worker
//! cannot wait for a file either. So a read of one that is missing fails, whatever came of it is thrown away, and the
//! request is made again once the file has come.

use std::{
    io,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use actionscope_core::Workspace;
use actionscope_model::{
    Answer, Catalog, Detail, Error, Excerpt, File, FileSet, Found, Library, Location, Overview, Query, Result, Source,
};
use rustc_hash::FxHashMap;
use wasm_bindgen::JsValue;

use crate::source;

/// So few files are all asked for at once.
const FEW_FILES: usize = 256;
/// A subject that wants one file soon wants those beside it, and each round opens the drop again.
const MAX_NEIGHBOURS: usize = 5000;

#[derive(Default)]
struct Slot {
    content: OnceLock<Box<dyn Source>>,
    is_wanted: AtomicBool,
}

struct Slots {
    slots: Vec<Slot>,
    /// Something was read that has yet to come.
    has_missed: AtomicBool,
}

struct DeferredSource(Arc<Slots>, usize);

impl DeferredSource {
    fn content(&self) -> Option<&dyn Source> {
        let Self(all, index) = self;
        let slot = &all.slots[*index];
        if slot.content.get().is_none() {
            slot.is_wanted.store(true, Relaxed);
            all.has_missed.store(true, Relaxed);
        }
        slot.content.get().map(Box::as_ref)
    }
}

impl Source for DeferredSource {
    fn size(&self) -> u64 {
        // An empty file would pass for read, and send the engines looking elsewhere.
        self.content().map_or(1, Source::size)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.content().ok_or(io::ErrorKind::WouldBlock)?.read_at(offset, buffer)
    }
}

pub struct DeferredDrop {
    slots: Arc<Slots>,
    /// By slot.
    named: Vec<File>,
    files: FileSet,
    workspace: OnceLock<Workspace>,
    /// Finding the subjects has had all the files that it needs.
    is_listed: OnceLock<()>,
}

impl DeferredDrop {
    pub fn new(paths: &[String], made_up: Vec<File>) -> Self {
        let slots =
            Arc::new(Slots { slots: paths.iter().map(|_| Slot::default()).collect(), has_missed: false.into() });
        let named: Vec<_> = paths
            .iter()
            .enumerate()
            .map(|(index, path)| File::new(path, DeferredSource(slots.clone(), index)))
            .collect();
        let files = FileSet::new(made_up.into_iter().chain(named.iter().cloned()));
        Self { slots, named, files, workspace: OnceLock::new(), is_listed: OnceLock::new() }
    }

    pub fn is_listed(&self) -> bool {
        self.is_listed.get().is_some()
    }

    pub fn receive(&self, indices: impl IntoIterator<Item = usize>, contents: Vec<JsValue>) {
        for (index, content) in indices.into_iter().zip(contents) {
            self.slots.slots[index].content.get_or_init(|| source::of(content));
        }
    }

    pub fn workspace(&self) -> &Workspace {
        self.workspace.get_or_init(|| {
            if self.named.len() <= FEW_FILES {
                (0..self.named.len()).for_each(|index| _ = DeferredSource(self.slots.clone(), index).content());
            }
            let workspace = Workspace::open(if self.has_missed() { FileSet::default() } else { self.files.clone() });
            if !self.has_missed() {
                self.is_listed.get_or_init(|| ());
            }
            workspace
        })
    }

    /// The files to ask for, if the last request missed any. What it read is then forgotten.
    pub fn take_wanted(&mut self) -> Option<Vec<u32>> {
        self.slots.has_missed.swap(false, Relaxed).then_some(())?;
        self.workspace.take();
        let slots = &self.slots.slots;
        let wanted: Vec<bool> = slots.iter().map(|slot| slot.is_wanted.swap(false, Relaxed)).collect();
        let mut folders: FxHashMap<&str, (usize, bool)> = FxHashMap::default();
        for (file, is_wanted) in self.named.iter().zip(&wanted).filter(|_| self.is_listed()) {
            let (count, has_wanted) = folders.entry(file.folder()).or_default();
            (*count, *has_wanted) = (*count + 1, *has_wanted || *is_wanted);
        }
        let is_neighbour = |index: usize| {
            folders
                .get(self.named[index].folder())
                .is_some_and(|&(count, has_wanted)| has_wanted && count <= MAX_NEIGHBOURS)
        };
        let is_due = |&index: &usize| slots[index].content.get().is_none() && (wanted[index] || is_neighbour(index));
        Some((0..slots.len()).filter(is_due).map(|index| index as u32).collect())
    }

    fn has_missed(&self) -> bool {
        self.slots.has_missed.load(Relaxed)
    }
}

/// A session keeps answers and their parts, so those two must not come from missing files.
impl Library for DeferredDrop {
    fn answer(&self, subject: &str, query: &Query) -> Result<Answer> {
        let answer = self.workspace().answer(subject, query);
        if self.has_missed() { Err(Error::usage("a file has yet to come")) } else { answer }
    }

    fn split(&self, subject: &str, query: &Query) -> Vec<Query> {
        let parts = self.workspace().split(subject, query);
        if self.has_missed() { Vec::new() } else { parts }
    }

    fn catalog(&self) -> Catalog {
        self.workspace().catalog()
    }

    fn overview(&self, subject: &str) -> Result<Overview> {
        self.workspace().overview(subject)
    }

    fn inspect(&self, subject: &str, query: &Query, key: &str) -> Option<Detail> {
        self.workspace().inspect(subject, query, key)
    }

    fn excerpt(&self, subject: &str, location: &Location) -> Option<Excerpt> {
        self.workspace().excerpt(subject, location)
    }

    fn find(&self, subject: &str, text: &str, limit: usize) -> Vec<Found> {
        self.workspace().find(subject, text, limit)
    }
}
