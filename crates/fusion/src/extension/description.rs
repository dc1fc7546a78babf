//! The wording of one extension, from its JSON file or from the built-in table.

use actionscope_model::{Diagnostic, File, Location, Result};
use json_comments::StripComments;
use serde_json::Value;

use super::Extension;
use crate::{definitions::Class, limits};

const BUILT_IN: &str = include_str!("../definitions/extensions.txt");
const CLASSES: [(&str, Class); 3] =
    [("Actions", Class::Action), ("Conditions", Class::Condition), ("Expressions", Class::Expression)];

#[derive(Clone, Default)]
pub struct Description {
    pub title: String,
    /// Four characters, which every object of the extension carries in a build.
    pub identifier: String,
    /// For each [`Class`], by number. Empty where there is none.
    pub templates: [Vec<String>; 3],
}

impl Description {
    pub fn read(file: &File) -> Result<Self> {
        let fail = |line, cause: &dyn std::fmt::Display| {
            let message = format!("this description of an extension is not used: {cause}");
            Diagnostic::warning("fusion-bad-description", message).at(Location { line, ..Location::file(file.path()) })
        };
        if file.size() > limits::LOOSE_FILE_BYTES {
            return Err(fail(None, &format_args!("it is past the limit of {} bytes", limits::LOOSE_FILE_BYTES)).into());
        }
        let text = actionscope_model::lines(&file.read_text()?).collect::<Vec<_>>().join("\n");
        let mut json = Vec::new();
        std::io::copy(&mut StripComments::new(text.as_bytes()), &mut json).map_err(|error| fail(None, &error))?;
        let root: Value = serde_json::from_slice(&json).map_err(|error| fail(Some(error.line() as u32), &error))?;
        // DarkEdif nests everything under a language. Edif does not.
        let languages = root.as_object().into_iter().flatten().filter(|(_, value)| value.get("About").is_some());
        let language = languages.min_by_key(|(name, _)| !name.contains("English")).map_or(&root, |(_, value)| value);
        let title = language["About"]["Name"].as_str().ok_or_else(|| fail(None, &"it has no About.Name"))?;
        let identifier = root["Identifier"].as_str().or(language["About"]["Identifier"].as_str()).unwrap_or_default();
        let templates = CLASSES.map(|(key, class)| {
            language[key].as_array().into_iter().flatten().map(|entry| json_template(entry, class)).collect()
        });
        Ok(Self { title: limits::clip_name(title.into()), identifier: identifier.into(), templates })
    }

    /// The built-in descriptions whose file name or identifier is `wanted`, each with that file name.
    pub fn built_in(wanted: &dyn Fn(&str, &str) -> bool) -> impl Iterator<Item = (&'static str, Self)> {
        BUILT_IN.split("\n[").skip(1).filter_map(|section| {
            let (head, lines) = section.split_once(']')?;
            let mut names = head.split('|').map(str::trim);
            let (stem, title, identifier) = (names.next()?, names.next()?, names.next()?);
            wanted(stem, identifier).then(|| {
                let mut description = Self { title: title.into(), identifier: identifier.into(), ..Self::default() };
                lines.lines().for_each(|line| description.add(line).unwrap_or_default());
                (stem, description)
            })
        })
    }

    pub fn built_in_for(extension: &Extension) -> Option<(&'static str, Self)> {
        let is_it = |stem: &str, identifier: &str| match extension.stem.as_str() {
            "" => extension.has_identifier(identifier),
            own => own.eq_ignore_ascii_case(stem),
        };
        Self::built_in(&is_it).next()
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let mut words = line.splitn(3, ' ');
        let (class, number, title) = (words.next()?, words.next()?.parse::<usize>().ok()?, words.next()?);
        let (_, class) = CLASSES.into_iter().find(|(_, known)| known.name() == class)?;
        let templates = &mut self.templates[class as usize];
        templates.resize(number, String::new());
        templates.push(if class == Class::Expression { title.into() } else { template(title) });
        Some(())
    }
}

fn json_template(entry: &Value, class: Class) -> String {
    let title = limits::clip_name(entry["Title"].as_str().unwrap_or_default().into());
    let takes_arguments = entry["Parameters"].as_array().is_some_and(|parameters| !parameters.is_empty());
    match class {
        _ if title.is_empty() => title,
        Class::Expression => {
            format!("{}{}", title.trim_end_matches(['(', ' ']), if takes_arguments { "(" } else { "" })
        }
        _ => template(&title),
    }
}

/// Turns a title with `%0` and `%o` slots into a template.
fn template(title: &str) -> String {
    let mut template = String::from(if title.contains("%o") { "" } else { "{o}: " });
    let title = title.replace('{', "{{").replace("%o :", "%o:");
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
