//! Turns motions written in frames and flag numbers into the game's animations and tracks.

use super::{Element, number};
use crate::ExampleFile;

/// Each kind of track: the word in its file's name, its element, and the source elements that go into it.
const TRACKS: [(&str, &str, &[&str]); 4] = [
    ("flags", "FlagsTrack", &["Window", "Event"]),
    ("attack", "AttackTrack", &["Hitbox"]),
    ("speed", "SpeedTrack", &["Speed"]),
    ("effect", "EffectTrack", &["Effect"]),
];

/// The files of each `<Motion>` in `xml`. A motion has an animation if it gives its `frames`.
pub fn motion_files(owner: &str, xml: &str) -> Vec<ExampleFile> {
    let mut files = Vec::new();
    for motion in Element::from_xml(xml).children {
        let model = motion.get("model").unwrap_or(owner);
        let stem = format!("{}/{model}/{model}_{}", &model[..2], motion.get("id").unwrap_or_default());
        files.extend(motion.get("frames").map(|frames| (format!("{stem}.mot"), animation(number(frames) as i16))));
        for (kind, name, sources) in TRACKS {
            let mut track = Element::new(name);
            track
                .children
                .extend(motion.children.iter().filter(|child| sources.contains(&child.name.as_str())).map(entry));
            if !track.children.is_empty() {
                track.set("SeqNum", track.children.len());
                let root = Element { children: vec![track], ..Element::new("SeqRoot") };
                files.push((
                    format!("{stem}_{}_seq_edit_{kind}.bxm", motion.get("variant").unwrap_or("0")),
                    root.to_bxm(),
                ));
            }
        }
    }
    files
}

/// A `.mot` file that moves no bones.
pub fn animation(frames: i16) -> Vec<u8> {
    const VERSION: u32 = 0x2020_0619;
    const HEADER_BYTES: u32 = 44;
    [b"mot\0", &VERSION.to_le_bytes()[..], &[0; 2], &frames.to_le_bytes(), &HEADER_BYTES.to_le_bytes(), &[0; 28]]
        .concat()
}

fn entry(source: &Element) -> Element {
    let start = number(source.get("at").or(source.get("from")).unwrap_or("0"));
    let end = source.get("to").map_or(if source.name == "Event" { start + 1.0 } else { 1000.0 }, number);
    let mut entry = Element { children: source.children.clone(), ..Element::new("Seq") };
    entry.set("LayerFlag", u32::MAX);
    entry.set("StartTime", format!("{:.6}", start / 60.0));
    if source.name != "Effect" {
        entry.set("EndTime", format!("{:.6}", end / 60.0));
    }
    if let Some(flags) = source.get("flags") {
        entry.set("Config", u8::from(source.name == "Event"));
        for word in ["0", "1"] {
            let bits = flags.split(' ').filter_map(|flag| flag.strip_prefix(word)?.strip_prefix(':'));
            entry.set(&format!("Flag{word}"), bits.fold(0_u32, |sum, bit| sum | 1 << number(bit) as u32));
        }
    }
    let own = source.attributes.iter().filter(|(name, _)| !["at", "from", "to", "flags"].contains(&name.as_str()));
    entry.attributes.extend(own.cloned());
    entry
}
