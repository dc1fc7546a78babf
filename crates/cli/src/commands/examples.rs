//! `examples`: the made-up files, to try the other commands on.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use actionscope_core::counted;
use actionscope_export::printable;
use actionscope_model::Result;
use clap::ArgMatches;

use crate::{arguments, disk::unwritable, output};

pub fn examples(matches: &ArgMatches) -> Result<()> {
    let root = &arguments::paths(matches, "DIR")[0];
    for example in actionscope_examples::ALL {
        let (folder, files) = (root.join(example.engine), (example.files)());
        let mut kept = 0;
        for (name, bytes) in &files {
            let path = folder.join(name);
            let is_new = write_new(&path, bytes).map_err(|error| unwritable(&path, &error))?;
            kept += usize::from(!is_new);
        }
        let written = counted(files.len() - kept, "file");
        let kept = if kept > 0 { format!(", and left {kept} that were already there") } else { String::new() };
        output::print(format!("{}: wrote {written}{kept}\n", printable(&folder.to_string_lossy())).as_bytes())?;
    }
    Ok(())
}

/// Leaves a file that is already there, and says whether it wrote one.
fn write_new(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    match fs::File::create_new(path) {
        Ok(mut file) => file.write_all(bytes).map(|()| true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
