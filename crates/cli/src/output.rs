//! Where a result goes, and in which format.

use std::{
    fs,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use actionscope_core::listed;
use actionscope_export::{Format, Settings, export};
use actionscope_model::{Answer, Error, Options, Result, Severity};
use clap::ArgMatches;

use crate::{
    arguments::{self, EXPORT_OPTIONS},
    disk::{Disk, unwritable},
    report,
};

pub struct Output {
    pub format: Format,
    pub settings: Settings,
    file: Option<PathBuf>,
}

impl Output {
    pub fn new(matches: &ArgMatches) -> Result<Self> {
        let file = matches.get_one::<PathBuf>("output").cloned();
        let named = arguments::text(matches, "format").and_then(Format::from_name);
        let format = named.or_else(|| file.as_deref().and_then(format_of)).unwrap_or(Format::Text);
        let settings = settings(format, &arguments::given(matches, &EXPORT_OPTIONS))?;
        if !format.is_text() && file.is_none() && io::stdout().is_terminal() {
            return Err(Error::usage(format!("{} is not text, so name a file with -o", format.title())));
        }
        Ok(Self { format, settings, file })
    }

    pub fn answer(&self, answer: &Answer, disk: &Disk) -> Result<()> {
        // Text shows its notes, but other formats may have no room for them.
        let least = if self.format == Format::Text { Severity::Error } else { Severity::Warning };
        answer.notes.iter().filter(|note| note.severity <= least).for_each(report::problem);
        self.write(&export(answer, self.format, &self.settings)?, disk)
    }

    pub fn write(&self, bytes: &[u8], disk: &Disk) -> Result<()> {
        match &self.file {
            Some(file) => write_file(file, bytes, disk),
            None => print(bytes),
        }
    }
}

/// A setting that the format would ignore is refused, since its user expects it to do something.
fn settings(format: Format, given: &Options) -> Result<Settings> {
    let takes = |format: Format, name: &str| format.options().iter().any(|option| option.name == name);
    if let Some(name) = given.keys().find(|name| !takes(format, name)) {
        let formats = listed(Format::ALL.iter().filter(|&&format| takes(format, name)).map(|format| format.name()));
        return Err(Error::usage(format!(
            "--{name} does not apply to {}; choose a --format among: {formats}",
            format.name()
        )));
    }
    Settings::from_options(given)
}

pub fn write_file(file: &Path, bytes: &[u8], disk: &Disk) -> Result<()> {
    // A character's sprites may not have been asked for yet, and are no less an input.
    if disk.is_input(file) || file.is_file() && !is_named_like_output(file) && disk.is_beside_input(file) {
        let message = format!("{} is among the input files, which are never changed", file.display());
        return Err(Error::usage(message));
    }
    fs::write(file, bytes).map_err(|error| unwritable(file, &error))
}

fn is_named_like_output(file: &Path) -> bool {
    format_of(file).is_some() || file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn format_of(file: &Path) -> Option<Format> {
    let extension = file.extension()?;
    Format::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
}

pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(Path::new("the output"), &error)),
        _ => Ok(()),
    }
}
