//! Mistakes that take analysis to find. An error is something that Ikemen GO refuses to load.

mod assets;
mod controllers;
mod expressions;
mod hits;
mod references;
mod schema;
mod vocabulary;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use actionscope_model::{Diagnostic, sort_by};

use crate::{
    Loaded,
    format::{Character, Manifest, Provenance, Span},
};

type FileAndMessage = (Option<Arc<str>>, String);

struct Checker<'a> {
    loaded: &'a Loaded,
    character: &'a Character,
    /// Every file of states, animations and commands was found, so what is not in them does not exist.
    is_complete: bool,
    command_names: HashSet<&'a str>,
    trigger_names: HashSet<&'static str>,
    /// The ZSS locals of the state or function in hand, in lower case.
    locals: HashSet<String>,
    findings: Vec<Diagnostic>,
    /// For findings that are reported once: the index of each, and how often it recurred.
    folded: HashMap<FileAndMessage, (usize, usize)>,
}

pub fn check(manifest: &Manifest, loaded: &Loaded) -> Vec<Diagnostic> {
    let character = &*loaded.character;
    let mut checker = Checker {
        loaded,
        character,
        is_complete: manifest.def.is_some() && !manifest.lacks_text,
        command_names: character.commands.iter().map(|command| character.text(command.name)).collect(),
        trigger_names: vocabulary::TRIGGERS.all().collect(),
        locals: HashSet::new(),
        findings: Vec::new(),
        folded: HashMap::new(),
    };
    character.remarks.iter().for_each(|remark| checker.fold(remark.clone()));
    for state in character.states.values().filter(|state| state.provenance != Provenance::BuiltIn) {
        checker.statedef(state);
        checker.statements(&state.body, &[]);
        if state.provenance == Provenance::Own {
            checker.references(state);
            checker.hits(state);
        }
    }
    for function in character.functions.values().filter(|function| function.provenance != Provenance::BuiltIn) {
        checker.statements(&function.body, &[&function.arguments[..], &function.results].concat());
    }
    checker.sprites();
    checker.finish()
}

impl Checker<'_> {
    /// Ikemen GO refuses in ZSS much that it lets pass in CNS.
    fn is_strict(&self, at: Span) -> bool {
        self.character.sources.files.get(at.file as usize).is_some_and(|source| source.file.has_extension("zss"))
    }

    fn report(&mut self, at: Span, finding: Diagnostic) {
        self.findings.push(finding.at(self.character.location(at)));
    }

    /// Reports a message at its first place in each file, and counts the others.
    fn report_once(&mut self, at: Span, finding: Diagnostic) {
        self.fold(finding.at(self.character.location(at)));
    }

    fn fold(&mut self, finding: Diagnostic) {
        let (next, file) = (self.findings.len(), finding.location.as_ref().map(|location| location.file.clone()));
        let (index, repeats) = self.folded.entry((file, finding.message.clone())).or_insert((next, 0));
        match self.findings.get_mut(*index) {
            None => self.findings.push(finding),
            Some(first) if first.location == finding.location => {}
            Some(first) => {
                *repeats += 1;
                first.location = first.location.take().min(finding.location);
            }
        }
    }

    fn finish(mut self) -> Vec<Diagnostic> {
        for (index, repeats) in self.folded.into_values().filter(|(_, repeats)| *repeats > 0) {
            self.findings[index].message += &format!(" (and {repeats} more in this file)");
        }
        sort_by(&mut self.findings, |left, right| left.location.cmp(&right.location));
        self.findings.dedup();
        self.findings
    }
}

/// The known name that a misspelt one is nearest to, if any is near.
fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_LETTERS: usize = 40;
    const MAX_KNOWN: usize = 500;
    let written = Some(written.to_lowercase()).filter(|written| written.len() <= MAX_LETTERS)?;
    let allowed = (written.len() / 4).min(2);
    let candidates = known.into_iter().take(MAX_KNOWN).filter(|name| name.len().abs_diff(written.len()) <= allowed);
    let (distance, name) = candidates.map(|name| (strsim::osa_distance(&written, &name.to_lowercase()), name)).min()?;
    (distance <= allowed).then_some(name)
}

/// A fix that offers the nearest name, or else says `otherwise`.
fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    nearest(written, known).map_or_else(|| otherwise.into(), |name| format!("Did you mean `{name}`?"))
}
