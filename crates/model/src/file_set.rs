//! The files of one drop.

use std::{collections::HashMap, sync::Arc};

use crate::{File, path};

/// Files that were not dropped but may be asked for by path: on the command line, those in a named file's folder.
pub trait Surroundings: Send + Sync {
    /// Finds a normalised path in any letter case. It must refuse paths outside the folders that it stands for.
    fn find(&self, path: &str) -> Option<File>;
}

/// A cheap handle to a drop. Paths match in any letter case, as on Windows.
#[derive(Clone, Default)]
pub struct FileSet {
    files: Arc<[File]>,
    by_lowercase_path: Arc<HashMap<String, usize>>,
    surroundings: Option<Arc<dyn Surroundings>>,
}

impl FileSet {
    /// Keeps the order given. A file replaces an earlier one with the same path.
    pub fn new(dropped: impl IntoIterator<Item = File>) -> Self {
        let mut files: Vec<File> = Vec::new();
        let mut by_lowercase_path = HashMap::new();
        for file in dropped {
            let index = *by_lowercase_path.entry(lowercase(file.path())).or_insert(files.len());
            match files.get_mut(index) {
                Some(earlier) => *earlier = file,
                None => files.push(file),
            }
        }
        Self { files: files.into(), by_lowercase_path: Arc::new(by_lowercase_path), surroundings: None }
    }

    pub fn from_memory<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        Self::new(files.into_iter().map(|(path, bytes)| File::new(path.as_ref(), bytes.into())))
    }

    pub fn with_surroundings(self, surroundings: Arc<dyn Surroundings>) -> Self {
        Self { surroundings: Some(surroundings), ..self }
    }

    /// Other files in the same surroundings.
    pub fn with_dropped(&self, dropped: Vec<File>) -> Self {
        Self { surroundings: self.surroundings.clone(), ..Self::new(dropped) }
    }

    /// What was dropped, in order. Subjects are looked for among these alone.
    pub fn dropped(&self) -> &[File] {
        &self.files
    }

    pub fn get(&self, path: &str) -> Option<File> {
        let path = path::normalize(path);
        match self.by_lowercase_path.get(&lowercase(&path)) {
            Some(&index) => Some(self.files[index].clone()),
            None => self.surroundings.as_ref()?.find(&path),
        }
    }

    /// The file that `from` refers to as `relative`.
    pub fn beside(&self, from: &File, relative: &str) -> Option<File> {
        self.get(&path::join(from.folder(), relative))
    }
}

fn lowercase(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_lowercase() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_files_in_any_case_and_keeps_the_later_copy() {
        let files = FileSet::from_memory([("A/a.def", "1"), ("A/States/B.cns", "old"), ("a/states/b.cns", "new")]);
        let found = files.beside(&files.dropped()[0], r"STATES\b.CNS").unwrap();
        assert_eq!(found.read_text().unwrap(), "new");
        assert_eq!(files.dropped().len(), 2);
    }
}
