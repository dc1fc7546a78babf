//! Prepares wasm modules for download: makes them smaller, and cuts the engines into parts that load when called.

mod code;
mod emit;
mod layout;
mod module;
mod order;
mod owners;
mod parts;
mod references;

use std::hash::BuildHasher;

use anyhow::Result;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::{layout::Layout, module::Module, owners::Owners, references::References};

/// What wasm-bindgen wrote: a module, and the script that instantiates it.
pub struct Bound<'a> {
    module: Module<'a>,
    glue: &'a str,
    short_names: FxHashMap<&'a str, String>,
}

impl<'a> Bound<'a> {
    pub fn new(wasm: &'a [u8], glue: &'a str) -> Result<Self> {
        // Longer names end in a hash, which does not compress, and which the glue repeats.
        const LONGEST_KEPT: usize = 20;
        let module = Module::parse(wasm)?;
        let imported = module.imports.iter().map(|import| import.name);
        let long =
            imported.chain(module.exports.iter().map(|export| export.name)).filter(|name| name.len() > LONGEST_KEPT);
        let short_names = long.enumerate().map(|(number, name)| (name, format!("${number}"))).collect();
        Ok(Self { module, glue, short_names })
    }

    /// It suits each form of the module below.
    pub fn glue(&self) -> String {
        let is_boundary = |character: char| !character.is_alphanumeric() && character != '_';
        let shortened = |text: &'a str| {
            let word = text.trim_end_matches(is_boundary);
            [self.short_names.get(word).map_or(word, String::as_str), &text[word.len()..]]
        };
        self.glue.split_inclusive(is_boundary).flat_map(shortened).collect()
    }

    pub fn whole(&self) -> Result<Vec<u8>> {
        Layout::new(&self.module, &Owners::default())?.core(&self.short_names)
    }

    /// `linked` is the module as it was before wasm-bindgen, with the linker's relocations.
    pub fn without_unused(&self, linked: &[u8]) -> Result<Vec<u8>> {
        Layout::new(&self.module, &Owners::of(&References::read(linked)?, &[parts::UNUSED]))?.core(&self.short_names)
    }

    /// The engines' core and then each part, with their file names.
    pub fn in_parts(&self, linked: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
        let owners = Owners::of(&References::read(linked)?, &parts::ENGINE);
        let layout = Layout::new(&self.module, &owners)?;
        let written = |part| if part == parts::CORE { layout.core(&self.short_names) } else { layout.part(part) };
        let modules = parts::ENGINE.into_iter().map(written).collect::<Result<Vec<_>>>()?;
        // A part would corrupt the core of another build, such as one that a tab has kept open since before an update.
        let build = FxBuildHasher.hash_one(&modules) as u32;
        Ok(parts::ENGINE.iter().map(|part| format!("{}-{build:08x}.wasm", part.name)).zip(modules).collect())
    }
}
