//! Decides which part each function and each byte of data belongs to.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    module::Segment,
    parts::{CORE, Part, UNUSED},
    references::{References, Symbol},
};

/// What is not listed is in the core.
#[derive(Default)]
pub struct Owners<'a> {
    /// By mangled name.
    functions: FxHashMap<&'a str, Owner>,
    data: Vec<(Range<u32>, Part)>,
}

#[derive(Clone, Copy)]
pub struct Owner {
    pub part: Part,
    /// It can be called while its part is not loaded.
    pub is_entry: bool,
}

impl<'a> Owners<'a> {
    /// Each symbol goes to the last part that is sure to be loaded whenever something refers to it.
    pub fn of(references: &References<'a>, parts: &[Part]) -> Self {
        let symbols = &references.symbols;
        let entered: Vec<_> = symbols.iter().map(|symbol| part_entered(symbol, references, parts)).collect();
        let mut owners: Vec<Option<Part>> = vec![None; symbols.len()];
        let mut reached: Vec<_> = references.exported.iter().map(|&symbol| (symbol, CORE)).collect();
        while let Some((symbol, from)) = reached.pop() {
            let part = entered[symbol].unwrap_or_else(|| owners[symbol].map_or(from, |part| part.shared_with(from)));
            if owners[symbol].replace(part) != Some(part) {
                reached.extend(symbols[symbol].refers_to.iter().map(|&next| (next, part)));
            }
        }
        let (mut functions, mut data) = (FxHashMap::default(), Vec::new());
        for ((symbol, owner), entered) in symbols.iter().zip(owners).zip(entered) {
            let part = owner.unwrap_or(CORE);
            match symbol.function_name {
                Some(name) => drop(functions.insert(name, Owner { part, is_entry: entered.is_some() })),
                None => data.push((symbol.addresses.clone(), part)),
            }
        }
        Self { functions, data }
    }

    pub fn of_function(&self, name: &str) -> Owner {
        self.functions.get(name).copied().unwrap_or(Owner { part: CORE, is_entry: false })
    }

    /// The part of each byte. Strings that end alike overlap, and padding goes with what is before it.
    pub fn of_bytes(&self, segment: &Segment) -> Vec<Part> {
        let addresses = segment.address..segment.address + segment.bytes.len() as u32;
        let mut parts: Vec<Option<Part>> = vec![None; addresses.len()];
        for (owned, owner) in self.data.iter().filter(|(owned, _)| addresses.contains(&owned.start)) {
            for part in parts.iter_mut().skip((owned.start - addresses.start) as usize).take(owned.len()) {
                *part = Some(part.map_or(*owner, |part| part.shared_with(owner)));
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

fn part_entered(symbol: &Symbol, references: &References, parts: &[Part]) -> Option<Part> {
    let Some(mangled) = symbol.function_name else {
        return (parts.contains(&UNUSED) && is_panic_location(symbol, references)).then_some(UNUSED);
    };
    let demangled = format!("{:#}", rustc_demangle::demangle(mangled));
    // A method's path begins with its type.
    let path = demangled.trim_start_matches('<');
    parts.iter().copied().find(|part| part.has_entry(path))
}

/// A source file's name and its length, a line and a column.
fn is_panic_location(symbol: &Symbol, references: &References) -> bool {
    let names_source = |file: usize| references.symbols[file].bytes.ends_with(b".rs\0");
    symbol.bytes.len() == 16 && matches!(symbol.refers_to[..], [file] if names_source(file))
}

#[cfg(test)]
mod tests {
    use super::{super::parts::ENGINE, *};

    /// The first function is exported. Each has a name and the symbols that it refers to, and a blank name is a byte.
    fn owners(symbols: &[(&'static str, &[usize])]) -> Owners<'static> {
        let symbol = |(address, (name, refers_to)): (u32, &(&'static str, &[usize]))| Symbol {
            function_name: Some(*name).filter(|name| !name.is_empty()),
            addresses: address..address + 1,
            refers_to: refers_to.to_vec(),
            ..Symbol::default()
        };
        Owners::of(&References { symbols: (0..).zip(symbols).map(symbol).collect(), exported: vec![0] }, &ENGINE)
    }

    #[test]
    fn what_two_parts_share_goes_to_a_part_that_both_load() {
        let owners = owners(&[
            ("serve", &[1, 2]),
            ("actionscope_mugen::engine::candidate", &[3, 4, 5]),
            ("png::decode", &[5, 8]),
            ("actionscope_mugen::lab::watch::answer", &[4, 6]),
            ("step", &[7]),
            ("allocate", &[8]),
            ("", &[]),
            ("", &[]),
            ("", &[]),
        ]);
        assert_eq!(
            ["step", "allocate", "unknown"].map(|name| owners.of_function(name).part.name),
            ["mugen", "core", "core"]
        );
        let bytes = owners.of_bytes(&Segment { address: 6, bytes: &[1, 1, 1, 1], file_offset: 0 });
        assert_eq!(bytes.iter().map(|part| part.name).collect::<Vec<_>>(), ["mugen-lab", "mugen", "core", "core"]);
    }
}
