//! The folders of the files that were named on their own.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

use actionscope_model::{File, Surroundings, path};

use super::{Disk, locked, readable};

pub struct Neighbours {
    disk: Disk,
    /// Each folder's path in the drop and on disk.
    folders: Vec<(String, PathBuf)>,
    listings: Mutex<HashMap<PathBuf, Listing>>,
}

/// A folder's entries by their names in lower case.
type Listing = HashMap<String, Vec<Entry>>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    name: String,
    path: PathBuf,
    is_link: bool,
}

impl Neighbours {
    pub fn new(disk: Disk) -> Self {
        Self { disk, folders: Vec::new(), listings: Mutex::default() }
    }

    pub fn offer(&mut self, shown: &str, folder: &Path) {
        if self.folders.last().is_none_or(|(last, _)| last != shown) {
            self.folders.push((shown.into(), folder.into()));
        }
    }

    /// Each part must be listed in its folder, which rules out `..`, drive letters and device names.
    fn find_below(&self, shown_root: &str, root: &Path, wanted: &str) -> Option<File> {
        let mut parts = wanted.split('/');
        for root_part in shown_root.split('/').filter(|_| !shown_root.is_empty()) {
            parts.next().filter(|part| part.to_lowercase() == root_part.to_lowercase())?;
        }
        let (mut shown, mut found, mut has_link) = (shown_root.to_owned(), root.to_owned(), false);
        for part in parts {
            let entry = self.entry(found, part)?;
            (shown, found, has_link) = (path::join(&shown, &entry.name), entry.path, has_link || entry.is_link);
        }
        if has_link { self.disk.file_within(root, &found, &shown) } else { self.disk.file_at(found, &shown) }
    }

    fn entry(&self, folder: PathBuf, name: &str) -> Option<Entry> {
        let mut listings = locked(&self.listings);
        let alike = listings.entry(folder).or_insert_with_key(|folder| listing(folder)).get(&name.to_lowercase())?;
        alike.iter().find(|entry| entry.name == name).or(alike.iter().max()).cloned()
    }
}

fn listing(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = readable(&entry.file_name());
        let is_link = entry.file_type().map_or(true, |kind| kind.is_symlink());
        listing.entry(name.to_lowercase()).or_default().push(Entry { name, path: entry.path(), is_link });
    }
    listing
}

impl Surroundings for Neighbours {
    fn find(&self, path: &str) -> Option<File> {
        self.folders.iter().find_map(|(shown, folder)| self.find_below(shown, folder, path))
    }
}
