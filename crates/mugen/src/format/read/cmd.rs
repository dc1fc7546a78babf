//! `[Command]`, `[Defaults]` and `[Remap]`.

use actionscope_model::Diagnostic;

use super::{
    Reader,
    ini::{Section, sections, unquoted},
    leading_integer, quoted,
};
use crate::format::{Command, Key, KeyUse, Step};

const BUTTONS: &str = "abcxyzsdwm";
const DIRECTIONS: [(&str, u8); 15] = [
    ("DB", 1),
    ("DL", 1),
    ("DF", 3),
    ("DR", 3),
    ("UB", 7),
    ("UL", 7),
    ("UF", 9),
    ("UR", 9),
    ("D", 2),
    ("B", 4),
    ("L", 4),
    ("N", 5),
    ("F", 6),
    ("R", 6),
    ("U", 8),
];

/// What the first `[Defaults]` and `[Remap]` say. They also apply to the files that follow.
#[derive(Default)]
pub struct Settings {
    times: Option<(i32, i32)>,
    remap: Option<Vec<(char, char)>>,
}

pub fn read(reader: &mut Reader, settings: &mut Settings, commands: &mut Vec<Command>) {
    const DEFAULT_TIMES: (i32, i32) = (15, 1);
    let sections = sections(reader.text, &["command", "defaults", "remap"]);
    let named = |name: &'static str| sections.iter().filter(move |section| section.name == name);
    if let (None, Some(defaults)) = (&settings.times, named("defaults").next()) {
        settings.times = Some(times(defaults, "command.", DEFAULT_TIMES));
    }
    if let (None, Some(remap)) = (&settings.remap, named("remap").next()) {
        let pairs = remap.entries.iter().filter_map(|entry| button(entry.key).zip(button(entry.value)));
        settings.remap = Some(pairs.take(BUTTONS.len()).collect());
    }
    for section in named("command") {
        let Some(name) = section.get("name") else {
            let remark = Diagnostic::warning("bad-command", "this command has no name, so nothing can use it");
            reader.remark(section.line, remark.with_fix("Add a line such as `name = \"QCF_x\"`."));
            continue;
        };
        let (line, keys) = section.get("command").map_or((name.line, &name.value[..0]), |keys| (keys.line, keys.value));
        let mut unknown = None;
        let written_steps = keys.split(',').filter(|step| !step.trim().is_empty());
        let steps = written_steps.map(|text| step(text, settings, &mut unknown)).collect();
        if let Some(key) = unknown {
            let remark = Diagnostic::warning("bad-command", format!("{} is not a key", quoted(key)));
            reader.remark(line, remark.with_fix("Directions are capitals (D, DF, F) and buttons are small (a, x, s)."));
        }
        let (time, buffer_time) = times(section, "", settings.times.unwrap_or(DEFAULT_TIMES));
        commands.push(Command {
            at: reader.span(section.line, section.header),
            name: reader.span(name.line, unquoted(name.value)),
            written: reader.span(line, keys),
            steps,
            time,
            buffer_time,
        });
    }
}

fn times(section: &Section, prefix: &str, defaults: (i32, i32)) -> (i32, i32) {
    let read = |key, default| section.value(&format!("{prefix}{key}")).map_or(default, leading_integer);
    (read("time", defaults.0), read("buffer.time", defaults.1).max(1))
}

fn button(text: &str) -> Option<char> {
    BUTTONS.chars().find(|button| text.eq_ignore_ascii_case(button.encode_utf8(&mut [0; 4])))
}

fn step<'a>(text: &'a str, settings: &Settings, unknown: &mut Option<&'a str>) -> Step {
    let mut step = Step { keys: Vec::new(), strict: text.contains('>'), any: text.contains('|') };
    for part in text.split(['+', '|']).map(str::trim) {
        let name = part.trim_start_matches(|letter: char| "~/$> \t".contains(letter) || letter.is_ascii_digit());
        let marks = &part[..part.len() - name.len()];
        let Some(key) = key(name, settings) else {
            *unknown = Some(part);
            continue;
        };
        step.keys.push(KeyUse {
            key,
            held: marks.contains('/'),
            released: marks.contains('~'),
            four_way: marks.contains('$') && matches!(key, Key::Direction(_)),
            charge: leading_integer(marks.trim_start_matches(|letter: char| !letter.is_ascii_digit())),
        });
    }
    step
}

fn key(name: &str, settings: &Settings) -> Option<Key> {
    if let Some(&(_, direction)) = DIRECTIONS.iter().find(|(letters, _)| name.starts_with(letters)) {
        return Some(Key::Direction(direction));
    }
    let written = name.chars().next().filter(|&letter| BUTTONS.contains(letter))?;
    let remapped = settings.remap.iter().flatten().find(|(from, _)| *from == written);
    Some(Key::Button(remapped.map_or(written, |&(_, to)| to)))
}
