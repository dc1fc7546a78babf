//! Decides which part each function and each byte of data belongs to.
//!
//! A part starts from its entries, and takes all that can only be reached through them. A function that is in the wrong
//! part costs a download and nothing else, as a call loads what it needs.

use std::ops::Range;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::{module::Segment, references::References};

struct Definition {
    name: &'static str,
    /// Loads first, and holds what the two share.
    parent: Option<&'static str>,
    /// How the paths of the entries begin.
    entries: &'static [&'static str],
}

const fn part(name: &'static str, entries: &'static [&'static str]) -> Definition {
    Definition { name, parent: None, entries }
}

const PARTS: [Definition; 12] = [
    part("mugen", &["actionscope_mugen::engine::candidate"]),
    Definition { parent: Some("mugen"), ..part("mugen-lab", &["actionscope_mugen::lab::"]) },
    Definition { parent: Some("mugen"), ..part("mugen-check", &["actionscope_mugen::check::"]) },
    part("relink", &["actionscope_relink::discover::candidate::{closure"]),
    part("fusion", &["actionscope_fusion::discover::candidate::{closure", "actionscope_fusion::views::definitions::"]),
    part(
        "encodings",
        &[
            "encoding_rs::variant::VariantDecoder>::decode_to",
            "encoding_rs::variant::decode_to",
            "chardetng::EncodingDetector>::feed",
        ],
    ),
    part("zip", &["actionscope_core::archive::zip::list", "zip::read::zip_archive::ZipArchive"]),
    part("7z", &["actionscope_core::archive::seven_zip::list"]),
    part("rar", &["actionscope_core::archive::rar::list"]),
    part("png", &["png::"]),
    part(
        "export",
        &[
            "actionscope_export::export",
            "actionscope_export::wiki::page::wiki_page",
            "actionscope_session::bundle::make::make_bundle",
        ],
    ),
    part("examples", &["actionscope_examples::"]),
];

/// The number that the loader knows a part by. The core is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part(pub u8);

pub const CORE: Part = Part(0);

pub fn all() -> impl Iterator<Item = Part> {
    (1..=PARTS.len() as u8).map(Part)
}

impl Part {
    pub fn name(self) -> &'static str {
        self.definition().map_or("core", |definition| definition.name)
    }

    /// Itself, then each part that is loaded before it, down to the core.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |part| {
            let parent = part.definition()?.parent;
            Some(all().find(|other| Some(other.name()) == parent).unwrap_or(CORE))
        })
    }

    fn definition(self) -> Option<&'static Definition> {
        PARTS.get(usize::from(self.0).checked_sub(1)?)
    }

    /// The last part to load of those that both need.
    fn shared_with(self, other: Self) -> Self {
        self.lineage().find(|part| other.lineage().any(|other| other == *part)).unwrap_or(CORE)
    }
}

/// What is not listed is in the core.
#[derive(Default)]
pub struct Owners<'a> {
    /// By mangled name.
    pub functions: FxHashMap<&'a str, Owner>,
    data: Vec<(Range<u32>, Part)>,
}

#[derive(Clone, Copy, Default)]
pub struct Owner {
    pub part: Part,
    /// It can be called while its part is not loaded.
    pub is_entry: bool,
}

impl<'a> Owners<'a> {
    pub fn of(references: &References<'a>) -> Result<Self> {
        let symbols = &references.symbols;
        let entered = entries(references)?;
        let mut parts: Vec<Option<Part>> = vec![None; symbols.len()];
        let mut reached: Vec<_> = references.exported.iter().map(|&symbol| (symbol, CORE)).collect();
        while let Some((symbol, from)) = reached.pop() {
            let part = entered[symbol].unwrap_or_else(|| parts[symbol].map_or(from, |part| part.shared_with(from)));
            if parts[symbol].replace(part) != Some(part) {
                reached.extend(symbols[symbol].refers_to.iter().map(|&next| (next, part)));
            }
        }
        let mut owners = Self::default();
        for ((symbol, part), entered) in symbols.iter().zip(parts).zip(entered) {
            let part = part.unwrap_or(CORE);
            match symbol.function_name {
                Some(name) => {
                    let earlier = owners.functions.insert(name, Owner { part, is_entry: entered.is_some() });
                    ensure!(earlier.is_none_or(|earlier| earlier.part == part), "two functions are named {name}");
                }
                None => owners.data.push((symbol.addresses.clone(), part)),
            }
        }
        Ok(owners)
    }

    /// The part of each byte. Strings that end alike overlap, and padding goes with what is before it.
    pub fn of_bytes(&self, segment: &Segment) -> Vec<Part> {
        let addresses = segment.address..segment.address + segment.bytes.len() as u32;
        let mut parts: Vec<Option<Part>> = vec![None; addresses.len()];
        for (owned, owner) in self.data.iter().filter(|(owned, _)| addresses.contains(&owned.start)) {
            for part in parts.iter_mut().skip((owned.start - addresses.start) as usize).take(owned.len()) {
                *part = Some(part.map_or(*owner, |part| part.shared_with(*owner)));
            }
        }
        let mut before = CORE;
        let settled = |(part, byte): (Option<Part>, &u8)| {
            before = part.unwrap_or(if *byte == 0 { before } else { CORE });
            before
        };
        parts.into_iter().zip(segment.bytes).map(settled).collect()
    }
}

/// For each symbol, the part that it is an entry of.
fn entries(references: &References) -> Result<Vec<Option<Part>>> {
    let paths: Vec<String> =
        references.symbols.iter().map(|symbol| path(symbol.function_name.unwrap_or_default())).collect();
    let mut entered = vec![None; paths.len()];
    for (part, definition) in all().zip(&PARTS) {
        for beginning in definition.entries {
            let matching = paths.iter().zip(&mut entered).filter(|(path, _)| path.starts_with(beginning));
            let count = matching.map(|(_, entered)| *entered = Some(part)).count();
            ensure!(count > 0, "no function is `{beginning}`: it has been renamed, or needs #[inline(never)]");
        }
    }
    Ok(entered)
}

/// A method's path begins with its type.
fn path(mangled: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(mangled)).trim_start_matches('<').to_owned()
}
