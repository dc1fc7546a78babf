//! Reads a character's text files in the engine's order.

use std::collections::{HashMap, btree_map::Entry};

use actionscope_model::{Diagnostic, File, FileSet, Result, Severity};

use super::{
    BUILT_IN_STATES, Character, Dialect, Manifest, Provenance, State,
    read::{Reader, air, cmd, cns, ini, zss},
    state_label,
};

/// The folder in which built-in files appear to lie.
pub const BUILT_IN_FOLDER: &str = "built-in";

impl Character {
    /// Reads the character that a DEF describes, by the DEF's dialect unless another is given.
    pub fn load(files: &FileSet, def: &File, dialect: Option<Dialect>) -> Result<Self> {
        Ok(Self::read(&Manifest::read(files, def)?, dialect))
    }

    pub fn read(manifest: &Manifest, dialect: Option<Dialect>) -> Self {
        let mut character = Self {
            info: manifest.info.clone(),
            dialect: dialect.unwrap_or(manifest.info.dialect()),
            sprite_file: manifest.sprites.clone(),
            palette_files: manifest.palettes.clone(),
            problems: manifest.problems.clone(),
            remarks: manifest.remarks.clone(),
            ..Self::default()
        };
        character.open_all(&manifest.def);
        character.read_definitions(manifest);
        character.read_all_states(manifest);
        // A section that could not be read leaves views incomplete, so it is not left to `check`.
        character.problems.extend(character.remarks.extract_if(.., |remark| remark.severity == Severity::Error));
        character
    }

    /// The index of each file that can be read, once each.
    fn open_all<'a>(&mut self, files: impl IntoIterator<Item = &'a File>) -> Vec<u32> {
        let mut opened = Vec::new();
        for file in files {
            match self.sources.add(file) {
                Ok(index) if opened.contains(&index) => {}
                Ok(index) => opened.push(index),
                Err(error) if self.problems.contains(&error) => {}
                Err(error) => self.problems.push(error.into()),
            }
        }
        opened
    }

    fn read_definitions(&mut self, manifest: &Manifest) {
        for file in self.open_all(manifest.constants.iter().chain(&manifest.def)) {
            ini::read_constants(&Reader::new(&self.sources, file, &mut self.remarks), &mut self.constants);
        }
        let mut settings = cmd::Settings::default();
        for file in self.open_all(&manifest.commands) {
            cmd::read(&mut Reader::new(&self.sources, file, &mut self.remarks), &mut settings, &mut self.commands);
        }
        for file in self.open_all(&manifest.animations) {
            air::read(&mut Reader::new(&self.sources, file, &mut self.remarks), &mut self.animations);
        }
    }

    fn read_all_states(&mut self, manifest: &Manifest) {
        let own = self.open_all(&manifest.states);
        own.iter().for_each(|&file| self.read_states(file, Provenance::Own));
        let common = self.open_all(manifest.common_states.iter().chain(&manifest.common_functions));
        common.iter().filter(|file| !own.contains(file)).for_each(|&file| self.read_states(file, Provenance::Common));
        if manifest.common_states.is_none() {
            let as_file =
                |(name, text): &(&str, &str)| File::new(&format!("{BUILT_IN_FOLDER}/{name}"), text.as_bytes().to_vec());
            let built_in = self.open_all(&BUILT_IN_STATES.iter().map(as_file).collect::<Vec<_>>());
            built_in.iter().for_each(|&file| self.read_states(file, Provenance::BuiltIn));
        }
    }

    fn read_states(&mut self, file: u32, provenance: Provenance) {
        let is_zss = self.sources.files[file as usize].file.has_extension("zss");
        let mut reader = Reader::new(&self.sources, file, &mut self.remarks);
        let sections = match is_zss {
            true => zss::read(&mut reader, &self.constants, provenance),
            false => {
                zss::Sections { states: cns::read(&mut reader, &self.constants, provenance), functions: Vec::new() }
            }
        };
        for function in sections.functions {
            self.functions.entry(self.sources.text(function.name).to_lowercase()).or_insert(function);
        }
        let adds_to_negative_states = is_zss || self.dialect == Dialect::Ikemen;
        let mut first_in_file = HashMap::new();
        for state in sections.states {
            let first = *first_in_file.entry(state.number).or_insert(state.at);
            match self.states.entry(state.number) {
                Entry::Vacant(entry) => drop(entry.insert(state)),
                Entry::Occupied(mut earlier) if first == state.at && state.number < 0 && adds_to_negative_states => {
                    earlier.get_mut().body.extend(state.body);
                }
                Entry::Occupied(earlier) if earlier.get().provenance == provenance => {
                    let winner = earlier.get().at;
                    self.remark_on_repeat(&state, winner);
                }
                Entry::Occupied(_) => {}
            }
        }
    }

    fn remark_on_repeat(&mut self, state: &State, winner: super::Span) {
        let (number, winner) = (state_label(state.number), self.location(winner).short());
        let remark =
            Diagnostic::warning("repeated-state", format!("state {number} is already defined at {winner}, which wins"));
        self.remarks.push(remark.at(self.location(state.at)).with_fix("Renumber or remove one of them."));
    }
}
