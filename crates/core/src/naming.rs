//! Ids for subjects, and finding a subject by what a user calls it.

use std::collections::{HashMap, HashSet};

use actionscope_model::{Error, Result, SubjectEntry, path, sort_by_key};

/// The most names that one message lists.
const LISTED_NAMES: usize = 12;

/// An id for each entry: its name, and among namesakes the part of its path that tells them apart.
pub(crate) fn unique_ids(entries: &[&SubjectEntry], mut taken: HashSet<String>) -> Vec<String> {
    let names: Vec<String> = entries.iter().map(|entry| slug(&entry.name)).collect();
    let mut part_counts: HashMap<(&str, &str), usize> = HashMap::new();
    let mut name_counts: HashMap<&str, usize> = HashMap::new();
    for (entry, name) in entries.iter().zip(&names) {
        *name_counts.entry(name).or_default() += 1;
        for part in entry.path.split('/').collect::<HashSet<_>>() {
            *part_counts.entry((name, part)).or_default() += 1;
        }
    }
    // The order in which a browser hands files over must not decide who gets a number.
    let mut order: Vec<usize> = (0..entries.len()).collect();
    sort_by_key(&mut order, |&index| &entries[index].path);
    let (mut ids, mut repeats) = (vec![String::new(); entries.len()], HashMap::new());
    for index in order {
        let name = names[index].as_str();
        let rarest_part = entries[index].path.rsplit('/').min_by_key(|part| part_counts.get(&(name, *part)));
        let wanted = match rarest_part {
            Some(part) if name_counts[name] > 1 || taken.contains(name) => qualified(name, part),
            _ => name.into(),
        };
        let repeat = repeats.entry(wanted.clone()).or_insert(1_usize);
        ids[index].clone_from(&wanted);
        while !taken.insert(ids[index].clone()) {
            *repeat += 1;
            ids[index] = format!("{wanted}-{repeat}");
        }
    }
    ids
}

fn qualified(name: &str, path_part: &str) -> String {
    let extension = path_part.rsplit_once('.').filter(|(_, extension)| extension.starts_with(char::is_alphabetic));
    let part = slug(extension.map_or(path_part, |(stem, _)| stem));
    if part.starts_with(name) { part } else { format!("{name}-{part}") }
}

fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "subject".into() } else { words.join("-") }
}

/// The position of the one entry that `wanted` means: by id, path, name, file name or folder name, in any letter case.
pub fn position(entries: &[&SubjectEntry], wanted: &str) -> Result<usize> {
    let spellings: [fn(&SubjectEntry) -> &str; 6] = [
        |entry| &entry.id,
        |entry| &entry.path,
        |entry| &entry.name,
        |entry| path::name(&entry.path),
        |entry| path::stem(&entry.path),
        |entry| path::name(path::folder(&entry.path)),
    ];
    let folded = wanted.trim().replace('\\', "/").to_lowercase();
    for spelling in spellings {
        let matches: Vec<usize> =
            (0..entries.len()).filter(|&index| spelling(entries[index]).to_lowercase() == folded).collect();
        match matches[..] {
            [] => {}
            [index] => return Ok(index),
            _ => {
                let ids = listed(matches.iter().map(|&index| entries[index].id.as_str()));
                return Err(Error::usage(format!("`{wanted}` could mean any of: {ids}")));
            }
        }
    }
    let ids = listed(entries.iter().map(|entry| entry.id.as_str()));
    Err(Error::usage(format!("no subject is named `{wanted}`; there are: {ids}")))
}

/// Names for a message, cut short when there are many.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match names.len() {
        0 => "none".into(),
        count if count <= LISTED_NAMES * 2 => names.join(", "),
        count => format!("{} and {} more", names[..LISTED_NAMES].join(", "), count - LISTED_NAMES),
    }
}

/// A count and its noun, such as "1 error" or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(subjects: &[(&str, &str)]) -> Vec<SubjectEntry> {
        let entry = |&(name, path): &(&str, &str)| SubjectEntry {
            name: name.into(),
            path: path.into(),
            ..SubjectEntry::default()
        };
        let entries: Vec<SubjectEntry> = subjects.iter().map(entry).collect();
        let ids = unique_ids(&entries.iter().collect::<Vec<_>>(), HashSet::new());
        entries.into_iter().zip(ids).map(|(entry, id)| SubjectEntry { id, ..entry }).collect()
    }

    #[test]
    fn namesakes_are_told_apart_by_their_paths() {
        let found = entries(&[("Hero", "v1/hero/a.def"), ("Hero", "v2/hero/a.def"), ("霊夢 EX", "r.def"), ("?", "")]);
        let ids: Vec<&str> = found.iter().map(|entry| entry.id.as_str()).collect();
        assert_eq!(ids, ["hero-v1", "hero-v2", "霊夢-ex", "subject"]);
    }

    #[test]
    fn subjects_alike_in_everything_are_numbered() {
        let found = entries(&[("a", "a"), ("a", "a"), ("a 2", "b")]);
        assert_eq!(found.iter().map(|entry| entry.id.as_str()).collect::<HashSet<_>>().len(), 3);
    }

    #[test]
    fn a_name_must_be_unambiguous() {
        let found = entries(&[("Hero", "v1/a.def"), ("Hero", "v2/a.def"), ("Old Rival", "boss.def")]);
        let found: Vec<&SubjectEntry> = found.iter().collect();
        assert_eq!(position(&found, "OLD RIVAL"), Ok(2));
        assert_eq!(position(&found, "Boss"), Ok(2));
        assert_eq!(position(&found, r"V2\a.def"), Ok(1));
        assert_eq!(position(&found, "hero").unwrap_err().message, "`hero` could mean any of: hero-v1, hero-v2");
    }
}
