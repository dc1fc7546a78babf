//! From a file of any supported kind to an [`Application`].

pub mod bare;
mod compiled;
mod executable;
mod input;
mod project;
mod zipped;

use actionscope_model::{Diagnostic, Error, File, FileSet, Result, guess_encoding};

use self::input::Input;
pub use self::{compiled::too_old, executable::find_application, zipped::android_entry};
use crate::{
    application::{Application, SheetState},
    codec::Codec,
    events::{Content, Layout, Token, Tokens},
    keys,
};

/// How many of a file's first bytes [`Signature::of`] wants.
pub const HEAD_BYTES: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signature {
    Project,
    Compiled,
    Pack,
    Executable,
    Html5,
    Zip,
}

impl Signature {
    pub fn of(head: &[u8]) -> Option<Self> {
        // The word after the magic is a small version number, which tells these from text that starts alike.
        let has_magic = |magics: [&[u8; 4]; 2], high: u8| {
            magics.iter().any(|magic| head.starts_with(*magic)) && head.get(5).is_none_or(|&byte| byte == high)
        };
        match head {
            _ if has_magic([project::WIDE_MAGIC, project::NARROW_MAGIC], 0) => Some(Self::Project),
            _ if has_magic([compiled::WIDE_MAGIC, compiled::NARROW_MAGIC], 3) => Some(Self::Compiled),
            _ if head.starts_with(executable::PACK_MAGIC) => Some(Self::Pack),
            _ if zipped::is_html5(head) => Some(Self::Html5),
            [b'M', b'Z', ..] => Some(Self::Executable),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Container {
    Project,
    /// At this offset.
    Compiled(u64),
    Html5,
    Android,
    Bare,
}

impl Container {
    /// 8-bit text whose code page is not stated is read once to find its encoding, and again in that encoding.
    pub fn read(self, file: &File, files: &FileSet) -> Result<Application> {
        let mut application = self.read_as(file, files, Codec::WESTERN)?;
        if application.codec == Codec::WESTERN {
            let sample = narrow_text(&application);
            let guess = Codec(guess_encoding(&sample));
            if !sample.is_ascii() && guess != Codec::WESTERN {
                application = self.read_as(file, files, guess)?;
            }
        }
        if application
            .sheets
            .iter()
            .any(|sheet| sheet.events.layout == Layout::Compact && !sheet.events.bytes.is_empty())
        {
            let message = "Windows builds from 296 store events in a new layout, which is read here unverified: \
                           negation and other flags are not shown, and parameters may be wrong";
            let location = actionscope_model::Location::file(file.path());
            application.problems.push(Diagnostic::warning("fusion-unverified-build", message).at(location));
        }
        Ok(application)
    }

    fn read_as(self, file: &File, files: &FileSet, narrow: Codec) -> Result<Application> {
        match self {
            Self::Project => project::read(file, narrow),
            Self::Compiled(offset) => {
                let mut input = Input::plain(file);
                input.skip(offset)?;
                compiled::read(input, narrow)
            }
            Self::Html5 => {
                let (unpacked, missing) = zipped::html5(file, files)?;
                match (compiled::read(Input::unpacked(&unpacked), narrow), missing) {
                    (Ok(mut application), Some(missing)) => {
                        application.problems.insert(0, missing);
                        Ok(application)
                    }
                    (Err(_), Some(missing)) => Err(missing.into()),
                    (result, None) => result,
                }
            }
            Self::Android => compiled::read(Input::unpacked(&zipped::android(file)?), narrow),
            Self::Bare => bare::read(file, narrow),
        }
    }
}

/// The stored bytes of the names, comments and strings of an application that was read as Windows-1252.
fn narrow_text(application: &Application) -> Vec<u8> {
    let mut text = Vec::new();
    let mut add = |bytes: &[u8]| text.extend(bytes.iter().chain(b"\n"));
    let sheets = &application.sheets;
    let names = application.objects.iter().map(|object| &object.name).chain(sheets.iter().map(|sheet| &sheet.name));
    let globals = application.global_values.iter().chain(&application.global_strings).map(|global| &global.name);
    // The library's encoders, which cannot be had one at a time, would add 10 KB to the page.
    let characters: Vec<char> = Codec::WESTERN.decode(&Vec::from_iter(0..=u8::MAX)).chars().collect();
    let stored = |character| characters.iter().position(|&known| known == character).map(|byte| byte as u8);
    for name in names.chain(globals).chain(sheets.iter().flat_map(|sheet| sheet.comments.values())) {
        add(&name.chars().filter_map(stored).collect::<Vec<_>>());
    }
    for list in sheets.iter().map(|sheet| &sheet.events) {
        for parameter in list.events.iter().flat_map(|event| list.records(event)).flat_map(|it| it.parameters()) {
            if parameter.content == Content::Group {
                add(Codec::WESTERN.split(parameter.data.get(4..).unwrap_or_default()).0);
            } else if parameter.content.has_tokens() {
                let strings = Tokens::of(parameter.data).filter(|token| token.is_special(Token::STRING));
                strings.for_each(|token| add(Codec::WESTERN.split(token.payload).0));
            }
        }
    }
    text
}

/// Records what went wrong with a sheet: an error in its container, or else the first fault among its events.
fn report(application: &mut Application, index: usize, error: Option<Error>) {
    let sheet = &application.sheets[index];
    let mut problem = match (error, sheet.events.fault) {
        (Some(error), _) => Diagnostic::from(error),
        (None, Some(fault)) => {
            let extent = if fault.is_final { " and all after it" } else { "" };
            let message = format!("event {}{extent} could not be read: the sizes in it do not add up", fault.line);
            Diagnostic::error("fusion-damaged", message).at(application.location(sheet, fault.offset..fault.offset + 2))
        }
        (None, None) => return,
    };
    problem.message = format!("in \"{}\", {}", application.sheet_title(sheet), problem.message);
    application.problems.push(problem.with_link(keys::sheet_link(index)));
    application.sheets[index].state = SheetState::Damaged;
}
