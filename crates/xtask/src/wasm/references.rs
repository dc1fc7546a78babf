//! Which functions and data refer to which, from the relocations that the linker keeps with `--emit-relocs`.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;
use wasmparser::{ExternalKind, KnownCustom, Linking, RelocationType, SymbolFlags, SymbolInfo};

use super::module::{Function, Module, all};

pub struct References<'a> {
    /// The functions by their index, then the data.
    pub symbols: Vec<Symbol<'a>>,
    /// What JavaScript can call.
    pub exported: Vec<usize>,
}

#[derive(Default)]
pub struct Symbol<'a> {
    pub function_name: Option<&'a str>,
    /// Of data.
    pub addresses: Range<u32>,
    pub bytes: &'a [u8],
    pub refers_to: Vec<usize>,
    pub in_file: Range<u64>,
}

impl<'a> References<'a> {
    pub fn read(linked: &'a [u8]) -> Result<Self> {
        let module = Module::parse(linked)?;
        let function = |function: &Function<'a>| Symbol {
            function_name: Some(function.name),
            in_file: function.body.as_ref().map(|body| body.range()).unwrap_or_default(),
            ..Symbol::default()
        };
        let mut symbols: Vec<_> = module.functions.iter().map(function).collect();
        let mut by_linker_index = Vec::new();
        for info in symbol_table(&module)? {
            by_linker_index.push(match info {
                SymbolInfo::Func { index, .. } => Some(index as usize),
                // Zeroed data has no segment, and nor has a bare address such as `__heap_base`.
                SymbolInfo::Data { symbol: Some(data), flags, .. } if !flags.contains(SymbolFlags::ABSOLUTE) => {
                    module.segments.get(data.index as usize).map(|segment| {
                        let (address, offset) =
                            (segment.address + data.offset, segment.file_offset + u64::from(data.offset));
                        let (addresses, in_file) =
                            (address..address + data.size, offset..offset + u64::from(data.size));
                        let bytes = &segment.bytes[data.offset as usize..][..data.size as usize];
                        symbols.push(Symbol { addresses, bytes, in_file, ..Symbol::default() });
                        symbols.len() - 1
                    })
                }
                _ => None,
            });
        }

        let mut relocations = relocations(&module)?;
        relocations.sort_unstable();
        for symbol in &mut symbols {
            let first = relocations.partition_point(|(place, _)| *place < symbol.in_file.start);
            let within = relocations[first..].iter().take_while(|(place, _)| *place < symbol.in_file.end);
            symbol.refers_to = within.filter_map(|(_, target)| by_linker_index[*target as usize]).collect();
        }
        // Only its name tells a function after wasm-bindgen, so any that share one must stay together.
        let mut first_by_name = FxHashMap::default();
        for (index, function) in module.functions.iter().enumerate() {
            let first = *first_by_name.entry(function.name).or_insert(index);
            symbols[first].refers_to.push(index);
            symbols[index].refers_to.push(first);
        }
        let exported = module.exports.iter().filter(|export| export.kind == ExternalKind::Func);
        Ok(Self { symbols, exported: exported.map(|export| export.index as usize).collect() })
    }
}

fn symbol_table<'a>(module: &Module<'a>) -> Result<Vec<SymbolInfo<'a>>> {
    let Some(KnownCustom::Linking(linking)) = module.custom_section("linking") else {
        bail!("the module was linked without --emit-relocs")
    };
    let table = all(linking)?.into_iter().find_map(|part| match part {
        Linking::SymbolTable(table) => Some(table),
        _ => None,
    });
    all(table.context("the module has no symbol table")?)
}

/// Each place in the file that refers to a symbol, with the linker's index of that symbol.
fn relocations(module: &Module) -> Result<Vec<(u64, u32)>> {
    let mut found = Vec::new();
    for (name, start) in [("reloc.CODE", module.code_offset), ("reloc.DATA", module.data_offset)] {
        let Some(KnownCustom::Reloc(section)) = module.custom_section(name) else { bail!("the module has no {name}") };
        let of_symbols = all(section.entries())?.into_iter().filter(|entry| entry.ty != RelocationType::TypeIndexLeb);
        found.extend(of_symbols.map(|entry| (start + u64::from(entry.offset), entry.index)));
    }
    Ok(found)
}
