//! Extensions, and the wording of their actions, which no project or build stores.

use std::borrow::Cow;

use actionscope_model::{Diagnostic, File, FileSet, Location, Result, path};
use json_comments::StripComments;
use serde_json::Value;

use crate::{
    application::{Application, Format, extension_handle},
    definitions::Class,
    limits,
};

const DESCRIPTION_NAMES: [&str; 2] = ["DarkExt.json", "Ext.json"];

#[derive(Clone, Default)]
pub struct Extension {
    /// Its file's name without `.mfx`.
    pub stem: String,
    /// What the editor calls it. Only projects say.
    pub title: String,
    pub description: Option<Description>,
}

impl Extension {
    pub fn new(file_name: &str, title: String) -> Self {
        let has_suffix = path::has_extension(file_name, "mfx");
        Self { stem: if has_suffix { path::stem(file_name) } else { file_name }.to_owned(), title, description: None }
    }

    pub fn name(&self) -> &str {
        if self.title.is_empty() { &self.stem } else { &self.title }
    }

    /// The template of one of its own actions, conditions or expressions.
    pub fn template(&self, class: Class, number: usize) -> Option<&str> {
        let template = self.description.as_ref()?.templates[class as usize].get(number)?;
        Some(template.as_str()).filter(|template| !template.is_empty())
    }
}

/// What an extension's JSON file says.
#[derive(Clone)]
pub struct Description {
    name: String,
    /// For each [`Class`], by number.
    templates: [Vec<String>; 3],
}

impl Description {
    fn read(file: &File) -> Result<Self> {
        let fail = |line, message: String| {
            let location = Location { line, ..Location::file(file.path()) };
            Diagnostic::warning("fusion-bad-description", message).at(location)
        };
        if file.size() > limits::LOOSE_FILE_BYTES {
            return Err(fail(None, format!("this is past the limit of {} bytes", limits::LOOSE_FILE_BYTES)).into());
        }
        let mut json = Vec::new();
        std::io::copy(&mut StripComments::new(file.read_text()?.as_bytes()), &mut json)
            .map_err(|error| fail(None, format!("this extension's description is not JSON: {error}")))?;
        let root: Value = serde_json::from_slice(&json).map_err(|error| {
            fail(Some(error.line() as u32), format!("this extension's description is not JSON: {error}"))
        })?;
        // DarkEdif nests everything under a language. Edif does not.
        let languages = root.as_object().into_iter().flatten().filter(|(_, value)| value.get("About").is_some());
        let language = languages.min_by_key(|(name, _)| !name.contains("English")).map_or(&root, |(_, value)| value);
        let name = language["About"]["Name"].as_str();
        let name = name.ok_or_else(|| fail(None, "this extension's description has no About.Name".into()))?;
        let templates =
            [("Actions", Class::Action), ("Conditions", Class::Condition), ("Expressions", Class::Expression)].map(
                |(key, class)| language[key].as_array().into_iter().flatten().map(|it| template(it, class)).collect(),
            );
        Ok(Self { name: name.to_owned(), templates })
    }
}

/// Turns a title with `%0` and `%o` slots into a template.
fn template(entry: &Value, class: Class) -> String {
    let title = limits::clip_name(entry["Title"].as_str().unwrap_or_default().replace('{', "{{"));
    if title.is_empty() {
        return title;
    }
    if class == Class::Expression {
        let takes_arguments = entry["Parameters"].as_array().is_some_and(|parameters| !parameters.is_empty());
        return format!("{}{}", title.trim_end_matches(['(', ' ']), if takes_arguments { "(" } else { "" });
    }
    let mut template = String::from(if title.contains("%o") { "" } else { "{o}: " });
    let title = title.replace("%o :", "%o:");
    let mut pieces = title.split('%');
    template += pieces.next().unwrap_or_default();
    for piece in pieces {
        let digits = piece.bytes().take(2).take_while(u8::is_ascii_digit).count();
        template += &match piece.split_at(if piece.starts_with('o') { 1 } else { digits }) {
            ("", rest) => format!("%{rest}"),
            (slot, rest) => format!("{{{slot}}}{rest}"),
        };
    }
    template
}

/// Gives the application's extensions the names and descriptions that the drop holds.
pub fn describe(application: &mut Application, main: &File, files: &FileSet) {
    if application.format == Format::Html5 {
        name_from_runtime(application, main, files);
    }
    let is_description = |file: &&File| {
        file.name().eq_ignore_ascii_case(DESCRIPTION_NAMES[1])
            || file.has_extension("json") && simplified(file.name()).contains("darkext") && !is_minified(file)
    };
    let beside = DESCRIPTION_NAMES.iter().filter_map(|name| files.beside(main, name));
    let mut found: Vec<File> = beside.chain(files.dropped().iter().filter(is_description).cloned()).collect();
    found.sort_by(|left, right| left.path().cmp(right.path()));
    found.dedup_by(|left, right| left.path() == right.path());
    for file in &found {
        match Description::read(file) {
            Ok(description) => {
                if !attach(application, file, &description) && found.len() == 1 {
                    let message = format!("\"{}\" matches no extension of this application", description.name);
                    let note = Diagnostic::note("fusion-unused-description", message)
                        .with_fix("If it does use it, put this file in a folder named as the .mfx file is.");
                    application.problems.push(note.at(Location::file(file.path())));
                }
            }
            Err(error) => application.problems.push(error.into()),
        }
    }
}

/// The build of an extension leaves a copy that has lost its titles.
fn is_minified(file: &File) -> bool {
    simplified(file.name()).contains("postminify")
}

/// Matches by the extension's title or file name, by the description's folder, or by an object that was not renamed.
fn attach(application: &mut Application, file: &File, description: &Description) -> bool {
    let names = [simplified(&description.name), simplified(path::name(file.folder()))];
    let is_named = |name: &str| !simplified(name).is_empty() && names.contains(&simplified(name).into_owned().into());
    let listed = application.extensions.iter().filter(|(_, it)| is_named(&it.title) || is_named(&it.stem));
    let mut handles: Vec<u32> = listed.map(|(&handle, _)| handle).collect();
    if handles.is_empty() && application.format != Format::Project {
        let objects = application.objects.iter().filter(|object| simplified(&object.name) == names[0]);
        handles.extend(objects.filter_map(|object| extension_handle(object.object_type)).take(1));
    }
    for &handle in &handles {
        let extension = application.extensions.entry(handle).or_default();
        extension.title.clone_from(&description.name);
        extension.description = Some(description.clone());
    }
    !handles.is_empty()
}

fn simplified(name: &str) -> Cow<'static, str> {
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
            application.extensions.entry(handle).or_insert_with(|| Extension::new(class, String::new()));
        }
    }
}
