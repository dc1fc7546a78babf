//! Takes out what a published bundle should not hold. It works on the JSON, which reaches every field of every shape.

use std::collections::BTreeSet;

use actionscope_model::{Query, SubjectEntry, path};
use serde_json::{Map, Value};

/// Keeps the links that lead to one of the `prepared` answers. Fields that are null go too.
pub(super) fn drop_dead_links(json: &mut Value, prepared: &[Query], outline_option: &str) {
    for_each_object(json, &mut |fields| {
        if let Some(link) = fields.get_mut("link")
            && keep_link(link, prepared, outline_option).is_none()
        {
            link.take();
        }
        fields.retain(|_, value| !value.is_null());
    });
}

fn keep_link(link: &mut Value, prepared: &[Query], outline_option: &str) -> Option<()> {
    let query = link.get_mut("query")?;
    let view = query.get("view")?.as_str()?.to_owned();
    let options = query.get_mut("options")?.as_object_mut()?;
    prepared.iter().find(|query| {
        let agrees = |(name, value): (&String, &Value)| match query.options.get(name) {
            Some(given) => value == given,
            None => name == outline_option,
        };
        query.view == view && options.iter().all(agrees)
    })?;
    options.retain(|name, _| name == outline_option);
    Some(())
}

/// Leaves only the names of files, in places and in sentences alike.
pub(super) fn drop_folders(json: &mut Value, subjects: &[SubjectEntry]) {
    let mut paths: BTreeSet<String> = subjects.iter().map(|entry| entry.path.clone()).collect();
    for_each_object(json, &mut |fields| {
        if let Some(Value::String(file)) = fields.get_mut("file") {
            let name = path::name(file).to_owned();
            paths.insert(std::mem::replace(file, name));
        }
    });
    let prefixes = paths.iter().flat_map(|path| path.match_indices('/').map(|(slash, _)| &path[..=slash]));
    // One short name, such as `x/`, could as well be a division, so it goes only as a part of a whole path.
    let folders: BTreeSet<&str> = prefixes.filter(|folder| folder.matches('/').count() > 1).collect();
    let shallow_files = paths.iter().filter(|path| path.matches('/').count() == 1);
    // In reverse order, each folder comes before those that it is in.
    let replacements: Vec<(&str, &str)> = (folders.into_iter().rev().map(|folder| (folder, "")))
        .chain(shallow_files.map(|file| (file.as_str(), path::name(file))))
        .collect();
    for_each_object(json, &mut |fields| {
        fields.iter_mut().filter(|(name, _)| *name != "png").for_each(|(_, value)| replace_in(value, &replacements));
    });
}

fn replace_in(value: &mut Value, replacements: &[(&str, &str)]) {
    match value {
        Value::String(text) if text.contains('/') => {
            for (found, replacement) in replacements {
                if text.contains(found) {
                    *text = text.replace(found, replacement);
                }
            }
        }
        Value::Array(values) => values.iter_mut().for_each(|value| replace_in(value, replacements)),
        _ => {}
    }
}

fn for_each_object(json: &mut Value, visit: &mut dyn FnMut(&mut Map<String, Value>)) {
    match json {
        Value::Array(values) => values.iter_mut().for_each(|value| for_each_object(value, visit)),
        Value::Object(fields) => {
            visit(fields);
            fields.values_mut().for_each(|value| for_each_object(value, visit));
        }
        _ => {}
    }
}
