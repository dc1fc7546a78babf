//! Replaces each archive in a drop by its entries, which are unpacked when first read.

mod cache;
mod entry;
mod rar;
mod seven_zip;
mod zip;

use std::{io, sync::Arc};

use actionscope_model::{Diagnostic, File, FileReader, FileSet, Location, decode_text, path};

use self::{
    cache::Cache,
    entry::{Archive, Entry, Listing},
};
use crate::counted;

/// An archive in an archive is at depth 2.
const MAX_DEPTH: usize = 4;
/// In one dropped archive, together with the archives in it.
const MAX_ENTRIES: usize = 250_000;
/// A dropped archive may unpack to the most that one of these allows: so many times its size, up to so many bytes.
/// Some decoders make up bytes past the end of their input, so even a tiny archive needs a ratio.
const UNPACKED_LIMITS: [(u64, u64); 3] = [(u64::MAX, 1 << 20), (8000, 256 << 20), (200, 32 << 30)];
/// What a decoder may take for its dictionary or model.
const MAX_DECODER_BYTES: u64 = 512 << 20;
/// In a larger drop, and inside an archive, a read is too dear to spend on files that are not named like archives.
const MAX_FILES_PROBED: usize = 64;

const EXTENSIONS: [&str; 3] = ["zip", "7z", "rar"];
/// ZIP files that an engine opens itself, or that are documents.
const KEPT_WHOLE: [&str; 8] = ["apk", "cc1", "docx", "jar", "ods", "odt", "pptx", "xlsx"];

type Lister = fn(&File) -> Result<Listing, Refusal>;

const FORMATS: [(&[u8], Lister); 4] = [
    (b"PK\x03\x04", zip::list),
    (b"PK\x05\x06", zip::list),
    (b"7z\xbc\xaf\x27\x1c", seven_zip::list),
    (b"Rar!\x1a\x07", rar::list),
];

/// Why an archive or one of its entries cannot be read.
#[derive(Clone, Debug, PartialEq)]
enum Refusal {
    Encrypted,
    Damaged(String),
    Unsupported(String),
    TooLarge(String),
}

impl Refusal {
    fn diagnostic(&self, file: &File) -> Diagnostic {
        let code = match self {
            Self::Encrypted => "archive-encrypted",
            Self::Damaged(_) => "archive-damaged",
            Self::Unsupported(_) => "archive-unsupported",
            Self::TooLarge(_) => "archive-too-large",
        };
        let fix = match self {
            Self::Encrypted => "Unpack it with its password, and open the folder.",
            Self::Damaged(_) => "Download it again. If it comes in several parts, unpack them and open the folder.",
            Self::Unsupported(_) | Self::TooLarge(_) => "If you trust it, unpack it and open the folder.",
        };
        Diagnostic::error(code, self.message()).at(Location::file(file.path())).with_fix(fix)
    }

    fn message(&self) -> String {
        match self {
            Self::Encrypted => "the archive is encrypted with a password".into(),
            Self::Damaged(cause) => format!("the archive is cut or damaged ({cause})"),
            Self::Unsupported(what) => format!("the archive uses something that is not supported ({what})"),
            Self::TooLarge(limit) => format!("the archive is past a limit: {limit}"),
        }
    }

    fn decoder_too_large() -> Self {
        Self::TooLarge(format!("unpacking it would take more than {} MB of memory", MAX_DECODER_BYTES >> 20))
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// Whether the file is one that a workspace unpacks.
pub fn is_archive(file: &File) -> bool {
    lister(file).is_some()
}

fn lister(file: &File) -> Option<Lister> {
    if KEPT_WHOLE.iter().any(|extension| file.has_extension(extension)) {
        return None;
    }
    let head = file.read_head(8).ok()?;
    FORMATS.iter().find(|(signature, _)| head.starts_with(signature)).map(|&(_, lister)| lister)
}

pub(crate) struct Unpacked {
    /// The drop without archives, and without what macOS adds to folders.
    pub files: FileSet,
    problems: Vec<Diagnostic>,
    archives: Vec<(File, Arc<Archive>)>,
}

impl Unpacked {
    /// What went wrong in listing the archives, and in reading from them so far. An engine that is looking for its
    /// files passes over one that it cannot read, so nobody else would say.
    pub fn into_problems(self) -> Vec<Diagnostic> {
        let failures = self.archives.iter().filter_map(|(file, archive)| Some(archive.failure()?.diagnostic(file)));
        self.problems.into_iter().chain(failures).collect()
    }
}

pub(crate) fn unpack(dropped: &FileSet) -> Unpacked {
    let mut unpacking = Unpacking::default();
    let probe_all = dropped.dropped().len() <= MAX_FILES_PROBED;
    for file in dropped.dropped() {
        unpacking.add(file.clone(), 1, probe_all);
    }
    let Unpacking { files, problems, archives, .. } = unpacking;
    let is_unchanged = archives.is_empty() && files.len() == dropped.dropped().len();
    Unpacked { files: if is_unchanged { dropped.clone() } else { dropped.with_dropped(files) }, problems, archives }
}

#[derive(Default)]
struct Unpacking {
    files: Vec<File>,
    problems: Vec<Diagnostic>,
    archives: Vec<(File, Arc<Archive>)>,
    cache: Arc<Cache>,
    allowance: Allowance,
}

/// What is left for the dropped archive at hand and those in it.
#[derive(Default)]
struct Allowance {
    bytes: u64,
    entries: usize,
    limit: u64,
    is_spent: bool,
}

impl Allowance {
    fn spend(&mut self, entries: &[Entry]) -> Result<(), Refusal> {
        let bytes = entries.iter().fold(0, |sum, entry| entry.size.saturating_add(sum));
        let limit = match (self.bytes.checked_sub(bytes), self.entries.checked_sub(entries.len())) {
            (Some(bytes), Some(entries)) => {
                (self.bytes, self.entries) = (bytes, entries);
                return Ok(());
            }
            (None, _) => format!("one of this size may unpack to {} MB at most", self.limit >> 20),
            (_, None) => format!("it may hold {MAX_ENTRIES} files at most"),
        };
        self.is_spent = true;
        Err(Refusal::TooLarge(limit))
    }
}

impl Unpacking {
    fn add(&mut self, file: File, depth: usize, probe_any_name: bool) {
        if is_litter(file.path()) {
            return;
        }
        let is_probed = probe_any_name || EXTENSIONS.iter().any(|extension| file.has_extension(extension));
        if is_probed && depth > 1 && self.allowance.is_spent {
            return;
        }
        let Some(lister) = is_probed.then(|| lister(&file)).flatten() else { return self.files.push(file) };
        if depth == 1 {
            let bytes = UNPACKED_LIMITS
                .iter()
                .fold(0, |most, &(ratio, cap)| file.size().saturating_mul(ratio).min(cap).max(most));
            self.allowance = Allowance { bytes, entries: MAX_ENTRIES, is_spent: false, limit: bytes };
        }
        if let Err(refusal) = self.add_entries(&file, lister, depth) {
            self.problems.push(refusal.diagnostic(&file));
        }
    }

    fn add_entries(&mut self, file: &File, lister: Lister, depth: usize) -> Result<(), Refusal> {
        if depth > MAX_DEPTH {
            return Err(Refusal::TooLarge(format!("archives may be nested {MAX_DEPTH} deep")));
        }
        let listing = lister(file)?;
        if listing.entries.iter().any(|entry| entry.name == b"AndroidManifest.xml") {
            self.files.push(file.clone());
            return Ok(());
        }
        self.allowance.spend(&listing.entries)?;
        if listing.is_salvaged {
            let count = counted(listing.entries.iter().filter(|entry| entry.is_file).count(), "file");
            self.problems.push(Refusal::Damaged(format!("{count} could be recovered")).diagnostic(file));
        }
        self.problems.extend(refused_entries(file, &listing.entries));
        let names = entry_names(&listing.entries);
        let archive = Archive::new(listing, self.cache.clone());
        self.archives.push((file.clone(), archive.clone()));
        for (index, name) in names.iter().enumerate() {
            if let Some(source) = archive.source(index) {
                self.add(File::new(&path::join(file.path(), name), source), depth + 1, false);
            }
        }
        Ok(())
    }
}

/// One problem for all the entries that cannot be read.
fn refused_entries(file: &File, entries: &[Entry]) -> Option<Diagnostic> {
    let mut refusals = entries.iter().filter_map(|entry| entry.refusal.as_ref());
    let mut problem = refusals.next()?.diagnostic(file);
    problem.message += &format!(", so {} cannot be read", counted(refusals.count() + 1, "file"));
    Some(problem)
}

/// A read can be a call into the browser, so it should bring a good deal.
fn buffered(file: &File) -> io::BufReader<FileReader> {
    io::BufReader::with_capacity(64 << 10, file.reader())
}

fn is_litter(path: &str) -> bool {
    let name = path::name(path);
    name.starts_with("._") || name == ".DS_Store" || path.split('/').any(|part| part == "__MACOSX")
}

/// Each entry's path below its archive. Names in an old encoding are decoded together, as one says too little.
fn entry_names(entries: &[Entry]) -> Vec<String> {
    let mut legacy = Vec::new();
    for entry in entries.iter().filter(|entry| str::from_utf8(&entry.name).is_err()) {
        // The first byte keeps a name from passing for a byte order mark.
        legacy.push(b'/');
        legacy.extend(entry.name.iter().filter(|&&byte| byte != b'\n'));
        legacy.push(b'\n');
    }
    let legacy = decode_text(&legacy);
    let mut legacy = legacy.split('\n');
    let name = |entry: &Entry| confined(str::from_utf8(&entry.name).ok().or_else(|| legacy.next()).unwrap_or_default());
    entries.iter().map(name).collect()
}

/// The path without whatever would lead out of the archive.
fn confined(name: &str) -> String {
    let normal = path::normalize(name);
    let parts = normal.split('/').skip_while(|part| matches!(*part, "" | "..") || part.ends_with(':'));
    parts.collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_name_leaves_its_archive(parts in prop::collection::vec(0..7_usize, 0..12)) {
            let name: String = parts.into_iter().map(|part| ["..", ".", "/", "\\", "C:", "a", " "][part]).collect();
            let path = path::join("in/a.zip", &confined(&name));
            prop_assert!(format!("{path}/").starts_with("in/a.zip/"), "{path}");
        }
    }
}
