//! Extensions, and the wording of their actions, which no project or build stores.

mod description;

use std::sync::Arc;

use actionscope_model::{Diagnostic, File, FileSet, Location, path};

pub use self::description::Description;
use crate::{
    application::{Application, Format},
    definitions::Class,
    limits,
};

const DESCRIPTION_NAMES: [&str; 2] = ["DarkExt.json", "Ext.json"];

#[derive(Clone, Default)]
pub struct Extension {
    /// Its file's name without `.mfx`. Most HTML5 exports do not say.
    pub stem: String,
    /// What the editor calls it. Only projects say.
    pub title: String,
    /// As stored. Only builds say.
    pub identifier: Option<[u8; 4]>,
    description: Option<Arc<Description>>,
}

impl Extension {
    pub fn new(file_name: &str, title: String) -> Self {
        let stem = if path::has_extension(file_name, "mfx") { path::stem(file_name) } else { file_name };
        Self { stem: stem.to_owned(), title, ..Self::default() }
    }

    pub fn name(&self) -> &str {
        if self.title.is_empty() { &self.stem } else { &self.title }
    }

    /// The template of one of its own actions, conditions or expressions.
    pub fn template(&self, class: Class, number: usize) -> Option<&str> {
        let template = self.description.as_ref()?.templates[class as usize].get(number)?;
        Some(template.as_str()).filter(|template| !template.is_empty())
    }

    /// Kits differ in which way round they pack the four characters.
    fn has_identifier(&self, identifier: &str) -> bool {
        let is_it = |stored: [u8; 4]| identifier.bytes().eq(stored) || identifier.bytes().rev().eq(stored);
        self.identifier.is_some_and(is_it)
    }

    fn describe(&mut self, description: &Arc<Description>) {
        if self.title.is_empty() {
            self.title.clone_from(&description.title);
        }
        self.description = Some(description.clone());
    }
}

/// Gives the application's extensions the names and wording that are built in, or that the drop holds.
pub fn describe(application: &mut Application, main: &File, files: &FileSet) {
    if application.format == Format::Html5 {
        name_from_runtime(application, main, files);
    }
    for extension in application.extensions.values_mut() {
        if let Some((stem, description)) = Description::built_in_for(extension) {
            extension.stem = stem.into();
            extension.describe(&description.into());
        }
    }
    let found = description_files(main, files);
    for file in &found {
        match Description::read(file).map(Arc::new) {
            Ok(description) if !attach(application, file, &description) && found.len() == 1 => {
                let message = format!("\"{}\" matches no extension of this application", description.title);
                let note = Diagnostic::note("fusion-unused-description", message)
                    .with_fix("If it does use it, put this file in a folder named as the .mfx file is.");
                application.problems.push(note.at(Location::file(file.path())));
            }
            Ok(_) => {}
            Err(error) => application.problems.push(error.into()),
        }
    }
}

/// A second download is often renamed, as in `DarkExt (1).json`. The minified copy of a build has lost its titles.
fn description_files(main: &File, files: &FileSet) -> Vec<File> {
    let is_description = |file: &&File| {
        let name = simplified(file.name());
        name == "extjson" || name.contains("darkext") && !name.contains("postminify")
    };
    let dropped = files.dropped().iter().filter(|file| file.has_extension("json")).filter(is_description);
    let beside = DESCRIPTION_NAMES.iter().filter_map(|name| files.beside(main, name));
    let by_path: std::collections::BTreeMap<String, File> =
        beside.chain(dropped.cloned()).map(|file| (file.path().to_lowercase(), file)).collect();
    by_path.into_values().collect()
}

/// Matches by identifier or title, or else by the name of the description's folder.
fn attach(application: &mut Application, file: &File, description: &Arc<Description>) -> bool {
    let is_called = |extension: &Extension, name: &str| {
        let name = simplified(name);
        !name.is_empty() && [&extension.title, &extension.stem].iter().any(|own| simplified(own) == name)
    };
    let is_meant = |it: &Extension| it.has_identifier(&description.identifier) || is_called(it, &description.title);
    let is_any_meant = application.extensions.values().any(is_meant);
    let mut is_used = false;
    for extension in application.extensions.values_mut() {
        if is_meant(extension) || !is_any_meant && is_called(extension, path::name(file.folder())) {
            extension.describe(description);
            is_used = true;
        }
    }
    is_used
}

fn simplified(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Most HTML5 exports list their extensions only in their runtime, as `case 3: return new CRunkcini();`.
fn name_from_runtime(application: &mut Application, main: &File, files: &FileSet) {
    let runtime = ["../src/Runtime.js", "Runtime.js"].iter().find_map(|path| files.beside(main, path));
    let Some(Ok(text)) = runtime.filter(|file| file.size() <= limits::TEXT_BYTES).map(|file| file.read_text()) else {
        return;
    };
    let list = text.split("START_NEWEXT").nth(1).and_then(|rest| rest.split("INCLUDE_NEWEXT").next());
    for case in list.unwrap_or_default().split("case ").skip(1) {
        let entry = case.split_once(':').and_then(|(handle, rest)| {
            Some((handle.trim().parse().ok()?, rest.split_once("new CRun")?.1.split_once('(')?.0))
        });
        if let Some((handle, class)) = entry {
            let extension = application.extensions.entry(handle).or_default();
            if extension.stem.is_empty() {
                extension.stem = limits::clip_name(class.into());
            }
        }
    }
}
