//! Finds the characters in a drop.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use actionscope_model::{
    Candidate, Diagnostic, Discovery, Engine, File, FileSet, Location, Result, Subject, decode_text, lines, path,
};

use crate::{
    Fighter,
    format::{Manifest, ancestors, character_info, sff::is_sff, strip_word},
};

/// How much of a file is read to tell what it is.
const SNIFF_BYTES: u64 = 256 << 10;
/// Files with other extensions are read only when a DEF names them.
const TEXT_EXTENSIONS: [&str; 7] = ["cns", "zss", "cmd", "air", "st", "const", "txt"];

pub struct Mugen;

impl Engine for Mugen {
    fn id(&self) -> &'static str {
        "mugen"
    }

    fn title(&self) -> &'static str {
        "M.U.G.E.N / Ikemen GO"
    }

    fn accepts(&self) -> &'static str {
        "a character's folder or its .def, or loose .cns, .zss, .cmd, .air and .sff files"
    }

    fn discover(&self, files: &FileSet) -> Discovery {
        let mut discovery = Discovery::default();
        let (mut folders, mut def_texts, mut other_def) = (HashSet::new(), String::new(), None);
        for def in files.dropped().iter().filter(|file| file.has_extension("def")) {
            let text = match head(def) {
                Ok(text) => text,
                Err(error) => {
                    folders.insert(def.folder());
                    discovery.problems.push(error.into());
                    continue;
                }
            };
            let Some(info) = character_info(&text) else {
                other_def = other_def.or(Some(def));
                continue;
            };
            folders.insert(def.folder());
            def_texts += &text;
            let name = if info.display_name.is_empty() { path::stem(def.path()).into() } else { info.display_name };
            let (path, files, def) = (def.path().to_string(), files.clone(), def.clone());
            discovery.candidates.push(candidate(name, path, move || Manifest::read(&files, &def)));
        }
        discovery.candidates.extend(loose_candidates(files, &folders, &def_texts));
        if let (Some(def), true) = (other_def, discovery.candidates.is_empty()) {
            let message = "this DEF is not a character's: its [Files] section names no states or animations";
            discovery.problems.push(Diagnostic::warning("not-a-character", message).at(Location::file(def.path())));
        }
        discovery
    }
}

fn head(file: &File) -> Result<String> {
    Ok(decode_text(&file.read_head(SNIFF_BYTES)?).into_owned())
}

fn candidate(name: String, path: String, manifest: impl Fn() -> Result<Manifest> + Send + Sync + 'static) -> Candidate {
    Candidate { name, path, open: Box::new(move || Ok(Arc::new(Fighter::new(manifest()?)) as Arc<dyn Subject>)) }
}

/// What a file holds, going by its contents.
#[derive(Clone, Copy, Default, PartialEq)]
struct Contents {
    states: bool,
    constants: bool,
    commands: bool,
    animations: bool,
    sprites: bool,
}

impl Contents {
    fn of(file: &File) -> Self {
        let mut contents = Self { sprites: file.has_extension("sff") && is_sff(file), ..Self::default() };
        if TEXT_EXTENSIONS.iter().any(|extension| file.has_extension(extension)) {
            let text = head(file).unwrap_or_default();
            for header in lines(&text).filter_map(|line| line.trim_start().strip_prefix('[')) {
                let is = |word| strip_word(header, word).is_some();
                contents.states |= is("statedef") || (is("function") && file.has_extension("zss"));
                contents.constants |= is("velocity]") || is("movement]");
                contents.commands |= is("command]");
                contents.animations |= is("begin action");
            }
        }
        contents
    }
}

/// Subjects made of files that no DEF accounts for.
fn loose_candidates(files: &FileSet, character_folders: &HashSet<&str>, def_texts: &str) -> Vec<Candidate> {
    let def_texts = std::cell::LazyCell::new(|| def_texts.to_lowercase());
    // Beside characters, the rest is mostly a game's stages and screens, so only states make a subject there.
    let is_loose = |file: &&File| {
        character_folders.is_empty()
            || (["cns", "zss"].iter().any(|extension| file.has_extension(extension))
                && !ancestors(file.folder()).any(|folder| character_folders.contains(folder) || is_game_folder(folder))
                && !def_texts.contains(&file.name().to_lowercase()))
    };
    let found = files.dropped().iter().filter(is_loose).map(|file| (file, Contents::of(file)));
    let found: Vec<_> = found.filter(|(_, contents)| *contents != Contents::default()).collect();
    type GroupKey = fn(&File) -> (&str, &str);
    let groupings: [GroupKey; 3] =
        [|_| ("", ""), |file| (file.folder(), ""), |file| (file.folder(), path::stem(file.path()))];
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    // The widest grouping in which no subject has two files that rival each other.
    for key in groupings {
        groups.clear();
        found.iter().for_each(|&(file, contents)| groups.entry(key(file)).or_default().push((file, contents)));
        if groups.values().all(|group| is_one_character(group)) {
            break;
        }
    }
    groups.values().map(|group| loose_candidate(files, group)).collect()
}

fn is_game_folder(folder: &str) -> bool {
    ["data", "stages", "external"].iter().any(|name| path::name(folder).eq_ignore_ascii_case(name))
}

fn is_one_character(group: &[(&File, Contents)]) -> bool {
    let at_most_one = |has: fn(&Contents) -> bool| group.iter().filter(|(_, contents)| has(contents)).count() <= 1;
    at_most_one(|file| file.sprites) && at_most_one(|file| file.animations) && at_most_one(|file| file.constants)
}

fn loose_candidate(files: &FileSet, group: &[(&File, Contents)]) -> Candidate {
    let with = |has: fn(&Contents) -> bool| {
        group.iter().filter(|(_, contents)| has(contents)).map(|(file, _)| (*file).clone()).collect::<Vec<_>>()
    };
    let mut manifest = Manifest {
        constants: with(|file| file.constants),
        states: with(|file| file.states),
        commands: with(|file| file.commands),
        animations: with(|file| file.animations),
        sprites: with(|file| file.sprites).pop(),
        ..Manifest::default()
    };
    let is_common = |file: &File| strip_word(file.name(), "common1.").is_some();
    if let (Some(index), 2..) = (manifest.states.iter().position(is_common), manifest.states.len()) {
        manifest.common_states = Some(manifest.states.remove(index));
    }
    if let Some(sprites) = &manifest.sprites {
        let is_palette = |file: &&File| file.has_extension("act") && file.path().starts_with(sprites.folder());
        manifest.palettes = (1..u16::MAX).zip(files.dropped().iter().filter(is_palette).cloned()).collect();
    }
    // With no DEF to say, the syntax tells the dialect.
    let is_ikemen = manifest.states.iter().any(|file| file.has_extension("zss"));
    (manifest.info.mugen_version, manifest.info.ikemen_version) = ((1, 0), (is_ikemen.into(), 0));
    let main = manifest.constants.first().or(manifest.states.first()).unwrap_or(group[0].0).path().to_string();
    manifest.info.name = path::stem(&main).into();
    manifest.info.display_name = path::stem(&main).into();
    candidate(path::stem(&main).into(), main, move || Ok(manifest.clone()))
}
