//! Prepares wasm modules for download: makes them smaller, and cuts the engines into parts that load when called.

mod emit;
mod module;
mod order;
mod parts;
mod references;

use std::hash::{BuildHasher, Hash};

use anyhow::Result;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::{
    emit::Layout,
    module::Module,
    parts::{CORE, Owners},
    references::References,
};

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
        let names =
            module.imports.iter().map(|import| import.name).chain(module.exports.iter().map(|export| export.name));
        let long = names.filter(|name| name.len() > LONGEST_KEPT);
        let short_names = long.enumerate().map(|(number, name)| (name, format!("${number}"))).collect();
        Ok(Self { module, glue, short_names })
    }

    /// It suits the whole module and the core alike.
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

    /// The core and then each part, with their file names.
    /// `linked` is the module as it was before wasm-bindgen, with the linker's relocations.
    pub fn pieces(&self, linked: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
        let owners = Owners::of(&References::read(linked)?)?;
        let layout = Layout::new(&self.module, &owners)?;
        let mut files = vec![(CORE.name(), layout.core(&self.short_names)?)];
        for part in parts::all() {
            files.push((part.name(), layout.part(part)?));
        }
        // A part would corrupt the core of another build, such as one that a tab has kept open since before an update.
        let build = fingerprint(&files);
        Ok(files.into_iter().map(|(name, wasm)| (format!("{name}-{build}.wasm"), wasm)).collect())
    }
}

fn fingerprint(content: impl Hash) -> String {
    format!("{:08x}", FxBuildHasher.hash_one(content) as u32)
}
