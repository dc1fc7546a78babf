//! Turns the paths on the command line into a drop.

mod neighbours;
mod source;

use std::{
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use actionscope_core::is_archive;
use actionscope_model::{Diagnostic, Error, File, FileSet, Result, decode_text, path};

use self::{neighbours::Neighbours, source::DiskFile};
use crate::report;

/// Hands out files, and remembers them so that no output replaces one.
#[derive(Clone, Default)]
pub struct Disk {
    inputs: Arc<Mutex<Vec<DiskFile>>>,
    offered_folders: Arc<Mutex<Vec<PathBuf>>>,
}

impl Disk {
    /// A folder brings everything below it. A file brings itself, and the offer of its folder.
    pub fn drop_of(&self, paths: &[PathBuf]) -> Result<FileSet> {
        let (mut files, mut neighbours) = (Vec::new(), Neighbours::new(self.clone()));
        for named in paths {
            let metadata = fs::metadata(named).map_err(|error| unreadable(named, &error))?;
            let shown = drop_path(named);
            if metadata.is_dir() {
                files.extend(self.files_below(named, shown)?);
            } else if metadata.is_file() {
                let file = self.file(&shown, named.clone(), metadata.len());
                // No path inside an archive may reach the files beside it.
                if !is_archive(&file) {
                    let folder = named.parent().filter(|folder| !folder.is_empty()).unwrap_or(Path::new("."));
                    neighbours.offer(file.folder(), folder);
                    locked(&self.offered_folders).push(folder.into());
                }
                files.push(file);
            } else {
                return Err(unreadable(named, &io::Error::other("it is neither a file nor a folder")));
            }
        }
        if let ([], [folder, ..]) = (&files[..], paths) {
            return Err(unreadable(folder, &io::Error::other("the folder holds no files")));
        }
        Ok(FileSet::new(files).with_surroundings(Arc::new(neighbours)))
    }

    /// Whether `output` is a file that was handed out, under any name.
    pub fn is_input(&self, output: &Path) -> bool {
        let Ok(metadata) = fs::metadata(output) else { return false };
        let inputs = locked(&self.inputs);
        let is_output = |input: &DiskFile| same_file::is_same_file(&input.path, output).unwrap_or(false);
        inputs.iter().filter(|input| input.size == metadata.len()).any(is_output)
    }

    /// Whether `output` is in the folder of a file that was named.
    pub fn is_beside_input(&self, output: &Path) -> bool {
        let Ok(output) = output.canonicalize() else { return false };
        let folders = locked(&self.offered_folders);
        folders.iter().filter_map(|folder| folder.canonicalize().ok()).any(|folder| output.starts_with(folder))
    }

    fn file(&self, shown: &str, path: PathBuf, size: u64) -> File {
        let source = DiskFile { path: path.into(), size };
        locked(&self.inputs).push(source.clone());
        File::new(shown, source)
    }

    /// Links to folders are not followed: they lead either outside, or to files that are listed anyway.
    fn files_below(&self, root: &Path, shown: String) -> Result<Vec<File>> {
        let (mut files, mut folders) = (Vec::new(), vec![(root.to_owned(), shown)]);
        while let Some((folder, shown)) = folders.pop() {
            let entries = match fs::read_dir(&folder) {
                Ok(entries) => entries,
                Err(error) if folder == root => return Err(unreadable(root, &error)),
                Err(error) => {
                    report::problem(&unreadable(&folder, &error));
                    continue;
                }
            };
            for entry in entries.flatten() {
                let (Ok(metadata), name) = (entry.metadata(), entry.file_name()) else { continue };
                let shown = path::join(&shown, &readable(&name));
                if metadata.is_dir() && name != ".git" {
                    folders.push((entry.path(), shown));
                } else if metadata.is_file() {
                    files.push(self.file(&shown, entry.path(), metadata.len()));
                } else if metadata.is_symlink() {
                    files.extend(self.file_within(root, &entry.path(), &shown));
                }
            }
        }
        files.sort_by(|left, right| left.path().cmp(right.path()));
        Ok(files)
    }

    /// The file at `path`, unless a link leads from there out of `root`.
    fn file_within(&self, root: &Path, path: &Path, shown: &str) -> Option<File> {
        let (root, path) = (root.canonicalize().ok()?, path.canonicalize().ok()?);
        path.starts_with(root).then(|| self.file_at(path, shown))?
    }

    fn file_at(&self, path: PathBuf, shown: &str) -> Option<File> {
        let metadata = path.metadata().ok()?;
        metadata.is_file().then(|| self.file(shown, path, metadata.len()))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A path as typed, so that an editor can follow the places in messages.
pub fn drop_path(named: &Path) -> String {
    path::normalize(&readable(named.as_os_str()))
}

/// Outside Windows, an unpacked archive can leave names in their old encoding.
fn readable(name: &OsStr) -> String {
    name.to_str().map_or_else(|| decode_text(name.as_encoded_bytes()).into_owned(), str::to_owned)
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Diagnostic::error("file-unreadable", format!("cannot read {}: {error}", path.display())).into()
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Diagnostic::error("file-unwritable", format!("cannot write {}: {error}", path.display())).into()
}
