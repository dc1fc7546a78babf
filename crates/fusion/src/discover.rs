//! Finding the applications in a drop.

use std::sync::Arc;

use actionscope_model::{Candidate, Diagnostic, Discovery, File, FileSet, Location, Result, Subject, path};

use crate::{
    container::{self, Container, HEAD_BYTES, Signature, bare},
    extension,
    project::Project,
};

/// In a drop of more files than this, only those named like Fusion's are looked into.
const FEW_FILES: usize = 256;
const EXTENSIONS: [&str; 13] =
    ["mfa", "001", "002", "003", "ccn", "ccj", "cci", "dat", "exe", "apk", "cc1", "cch", "cca"];
/// Never looked into, since the first byte of a file in a solid archive can be costly.
const MEDIA: [&str; 9] = ["sff", "snd", "png", "jpg", "gif", "bmp", "ogg", "wav", "mp3"];

pub fn discover(files: &FileSet) -> Discovery {
    let mut discovery = Discovery::default();
    let is_few = files.dropped().len() <= FEW_FILES;
    let mut seen = rustc_hash::FxHashSet::default();
    let is_among = |file: &File, extensions: &[&str]| extensions.iter().any(|it| file.has_extension(it));
    let is_likely = |file: &&File| is_among(file, &EXTENSIONS) || is_few && !is_among(file, &MEDIA);
    for file in files.dropped().iter().filter(is_likely) {
        match recognise(file, files) {
            Ok(Some((file, container))) if seen.insert(file.path().to_lowercase()) => {
                discovery.candidates.push(candidate(file, container, files.clone()));
            }
            Ok(_) => {}
            Err(error) => discovery.problems.push(error.into()),
        }
    }
    discovery
}

fn candidate(file: File, container: Container, files: FileSet) -> Candidate {
    let (name, path) = (file.name().to_owned(), file.path().to_string());
    let open = move || {
        let mut application = container.read(&file, &files)?;
        extension::describe(&mut application, &file, &files);
        Ok(Arc::new(Project::new(application)) as Arc<dyn Subject>)
    };
    Candidate { name, path, open: Box::new(open) }
}

/// The file that holds the events, which for an index or a bare runtime is one beside it.
fn recognise(file: &File, files: &FileSet) -> Result<Option<(File, Container)>> {
    // A file that cannot be read may be any engine's, so it is not this one's to report.
    let Ok(head) = file.read_head(HEAD_BYTES) else { return Ok(None) };
    let container = match Signature::of(&head) {
        Some(Signature::Project) => Container::Project,
        Some(Signature::Compiled) => Container::Compiled(0),
        Some(Signature::Html5) => Container::Html5,
        Some(Signature::Zip) if container::android_entry(file).is_some() => Container::Android,
        Some(signature @ (Signature::Pack | Signature::Executable)) => {
            match container::find_application(file, signature)? {
                Some(offset) => Container::Compiled(offset),
                None => return companion(file, files),
            }
        }
        _ if bare::recognises(file, &head) => Container::Bare,
        _ if file.has_extension("cca") => return Err(container::too_old(Location::file(file.path()))),
        _ => return companion(file, files),
    };
    Ok(Some((file.clone(), container)))
}

/// Follows a file that is named like Fusion's but holds no events itself, or explains why it is of no use.
fn companion(file: &File, files: &FileSet) -> Result<Option<(File, Container)>> {
    let is_part = ["cch", "cc2", "cc3", "cc4"].iter().any(|extension| file.has_extension(extension));
    let (extension, message, fix) = if is_part {
        ("cc1", "this is only one piece of an HTML5 export", "Drop it together with the .cc1 file and any other parts.")
    } else if file.has_extension("exe") {
        let fix = "If a .dat file of the same name came with it, drop that.";
        ("dat", "this program holds no Fusion application", fix)
    } else if file.has_extension("apk") {
        ("", "no Fusion application was found in this package", "If the file is cut, download it again.")
    } else if ["mfa", "ccn", "cc1"].iter().any(|extension| file.has_extension(extension)) {
        ("", "this does not start as a Fusion file does", "If it is a Git LFS pointer, fetch the real file.")
    } else {
        return Ok(None);
    };
    let beside = files.beside(file, &format!("{}.{extension}", path::stem(file.path())));
    match beside.filter(|_| !extension.is_empty()) {
        Some(beside) => recognise(&beside, files),
        // Among other files, a program is probably just some other program.
        None if extension == "dat" && files.dropped().len() > 1 => Ok(None),
        None => {
            Err(Diagnostic::error("fusion-no-events", message).with_fix(fix).at(Location::file(file.path())).into())
        }
    }
}
