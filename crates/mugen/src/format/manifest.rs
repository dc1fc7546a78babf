//! Which files make up a character, as its DEF says.

use std::collections::HashSet;

use actionscope_model::{Diagnostic, File, FileSet, Location, Result, Severity, path, sort_by_key};

use super::{
    Info, Sources,
    read::{
        ini::{Entry, Section, sections, unquoted},
        leading_number, quoted, strip_word,
    },
};

/// The files of one character, found but not yet read. Each list is in load order.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub info: Info,
    pub def: Option<File>,
    pub constants: Vec<File>,
    pub states: Vec<File>,
    pub commands: Vec<File>,
    /// `stcommon`. Without it, the built-in common states apply.
    pub common_states: Option<File>,
    /// The game's shared ZSS functions.
    pub common_functions: Option<File>,
    pub animations: Vec<File>,
    pub sprites: Option<File>,
    pub palettes: Vec<(u16, File)>,
    /// A file of states, commands or animations is missing.
    pub lacks_text: bool,
    /// Missing files that leave a view incomplete.
    pub problems: Vec<Diagnostic>,
    /// Missing files that do not.
    pub remarks: Vec<Diagnostic>,
}

/// The `[Info]` of a DEF, if it is a character's and not a stage's or a storyboard's.
pub fn character_info(def_text: &str) -> Option<Info> {
    let sections = sections(def_text, &["info", "files"]);
    let files = sections.iter().find(|section| section.name == "files")?;
    let is_character = files.entries.iter().any(|entry| {
        ["cmd", "cns", "anim"].iter().any(|key| entry.key.eq_ignore_ascii_case(key)) || numbered(entry, "st").is_some()
    });
    is_character.then(|| sections.iter().find(|section| section.name == "info").map(info).unwrap_or_default())
}

fn info(section: &Section) -> Info {
    let text = |key| section.value(key).map(|value| unquoted(value).trim().to_owned()).unwrap_or_default();
    let version = |key| {
        let text = text(key);
        let mut parts = text.split('.').map(|part| part.trim().parse());
        Some((parts.next()?.ok()?, parts.next().unwrap_or(Ok(0)).ok()?))
    };
    let mut local_coord = section.value("localcoord").unwrap_or_default().split(',').map(leading_number);
    let mut size =
        |default| local_coord.next().flatten().filter(|size| *size >= 1.0).map_or(default, |size| size as f32);
    Info {
        name: text("name"),
        display_name: Some(text("displayname")).filter(|name| !name.is_empty()).unwrap_or_else(|| text("name")),
        author: text("author"),
        mugen_version: version("mugenversion").unwrap_or_default(),
        ikemen_version: version("ikemenversion").unwrap_or_default(),
        local_coord: (size(320.0), size(240.0)),
    }
}

/// The digits after `prefix` in a key such as `st2`. They may be none.
fn numbered<'a>(entry: &Entry<'a>, prefix: &str) -> Option<&'a str> {
    strip_word(entry.key, prefix).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The entries such as `st`, `st0` and `st1`, in the engine's order, which is that of their keys as text.
fn numbered_entries<'a>(section: &Section<'a>, prefix: &str) -> Vec<(&'a str, Entry<'a>)> {
    let mut entries: Vec<_> =
        section.entries.iter().filter_map(|entry| Some((numbered(entry, prefix)?, *entry))).collect();
    sort_by_key(&mut entries, |(digits, _)| *digits);
    entries.dedup_by_key(|(digits, _)| *digits);
    entries
}

impl Manifest {
    pub fn read(files: &FileSet, def: &File) -> Result<Self> {
        let mut sources = Sources::default();
        sources.add(def)?;
        let text = &sources.files[0].text;
        let not_a_character = || {
            Diagnostic::error("not-a-character", "this DEF has no [Files] section that names states or animations")
                .at(Location::file(def.path()))
        };
        let info = character_info(text).ok_or_else(not_a_character)?;
        let section = sections(text, &["files"]).into_iter().next().ok_or_else(not_a_character)?;
        let mut manifest = Self { info, def: Some(def.clone()), ..Self::default() };
        manifest.find_files(&Finder::new(files, def), &section);
        Ok(manifest)
    }

    fn find_files(&mut self, finder: &Finder, section: &Section) {
        let find = |entry: Option<Entry>, loss: &str, problems: &mut Vec<Diagnostic>| {
            let entry = entry.filter(|entry| !unquoted(entry.value).is_empty())?;
            let name = unquoted(entry.value);
            let found = finder.find(name).or_else(|| finder.find(&format!("{name}.zss")));
            let (code, state) = match &found {
                Some(file) if file.size() == 0 => ("empty-file", "is empty"),
                // Games supply common1.cns, so a character is complete without it.
                None if strip_word(name, "common1.cns").is_none() => ("missing-file", "was not found"),
                _ => return found,
            };
            let problem = Diagnostic::warning(code, format!("{} {state}, so {loss}", quoted(name)));
            let fix = match found.is_none() && !name.is_ascii() {
                true => {
                    "If the file is there, the encoding of its name was guessed wrong: save the DEF as UTF-8, or rename the file."
                }
                false => "Add the file, or open the character's whole folder.",
            };
            problems.push(problem.at(Location::line(finder.def.path(), entry.line)).with_fix(fix));
            None
        };
        let problems = &mut self.problems;
        self.constants.extend(find(section.get("cns"), "default sizes and speeds apply", problems));
        for (_, entry) in numbered_entries(section, "st") {
            self.states.extend(find(Some(entry), "its states are missing", problems));
        }
        self.commands.extend(find(section.get("cmd"), "there are no commands", problems));
        self.states.extend(self.commands.clone());
        self.animations.extend(find(section.get("anim"), "there are no animations or boxes", problems));
        // No engine loads a character without these, and every table would be partial.
        problems
            .iter_mut()
            .filter(|problem| problem.code == "missing-file")
            .for_each(|problem| problem.severity = Severity::Error);
        self.common_states = find(section.get("stcommon"), "the built-in common states apply", problems);
        self.lacks_text = !problems.is_empty();
        self.sprites = find(section.get("sprite"), "no sprites are drawn", problems);
        for (digits, entry) in numbered_entries(section, "pal") {
            let file = find(Some(entry), "that palette cannot be chosen", &mut self.remarks);
            self.palettes.extend(digits.parse().ok().zip(file));
        }
        sort_by_key(&mut self.palettes, |(number, _)| *number);
        if let [first, rest @ ..] = &mut self.remarks[..] {
            first.message += &if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
            self.remarks.truncate(1);
        }
        self.constants.extend(finder.find_shared("common.const"));
        self.commands.extend(finder.find_shared("common.cmd"));
        self.animations.extend(finder.find_shared("common.air"));
        self.common_functions = finder.in_game_data("functions.zss");
    }

    /// Every file that it names.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        let lists = [&self.constants, &self.states, &self.commands, &self.animations].into_iter().flatten();
        let singles = [&self.def, &self.common_states, &self.common_functions, &self.sprites].into_iter().flatten();
        lists.chain(singles).chain(self.palettes.iter().map(|(_, file)| file))
    }
}

/// A folder and those above it, nearest first.
pub fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| (!folder.is_empty()).then(|| path::folder(folder)))
}

/// Looks for a file where the engine would, and then where a drop may have put it.
struct Finder<'a> {
    files: &'a FileSet,
    def: &'a File,
    /// The folders of DEF files, whose contents belong to those.
    claimed: HashSet<&'a str>,
}

impl<'a> Finder<'a> {
    fn new(files: &'a FileSet, def: &'a File) -> Self {
        let defs = files.dropped().iter().chain([def]).filter(|file| file.has_extension("def"));
        Self { files, def, claimed: defs.map(File::folder).collect() }
    }

    fn find(&self, written: &str) -> Option<File> {
        let written = path::normalize(written);
        let name = path::name(&written);
        let from_game_root =
            || ancestors(self.def.folder()).find_map(|root| self.files.get(&path::join(root, &written)));
        (self.files.beside(self.def, &written))
            .or_else(|| self.in_game_data(&written))
            .or_else(|| written.contains('/').then(from_game_root).flatten())
            // A file picker gives files without their subfolders.
            .or_else(|| self.files.beside(self.def, name))
            .or_else(|| self.stray(name))
    }

    /// A file that the game adds to every character.
    fn find_shared(&self, name: &str) -> Option<File> {
        self.in_game_data(name).or_else(|| self.stray(name)).or_else(|| {
            // In a flat pick, the game's files sit beside the DEF.
            self.def.folder().is_empty().then(|| self.files.get(name)).flatten()
        })
    }

    fn in_game_data(&self, relative: &str) -> Option<File> {
        let relative = format!("data/{relative}");
        ancestors(self.def.folder()).skip(1).find_map(|root| self.files.get(&path::join(root, &relative)))
    }

    /// A dropped file of this name that lies in a `data` folder or in no character's, as one added later does.
    fn stray(&self, name: &str) -> Option<File> {
        let is_free = |file: &File| {
            path::name(file.folder()).eq_ignore_ascii_case("data")
                || !ancestors(file.folder()).any(|folder| self.claimed.contains(folder))
        };
        self.files.dropped().iter().rev().find(|file| file.name().eq_ignore_ascii_case(name) && is_free(file)).cloned()
    }
}
