//! Writes the core, or one part, of a module.

use anyhow::Result;
use rustc_hash::FxHashMap;
use wasm_encoder::{
    ConstExpr, DataSection, ElementSection, Elements, ExportKind, ExportSection, FunctionSection, GlobalSection,
    ImportSection, MemorySection, StartSection, TableSection, TableType, TypeSection,
    reencode::{Reencode, RoundtripReencoder},
};
use wasmparser::{Export, ExternalKind};

use super::{
    code::Indices,
    layout::Layout,
    parts::{CORE, Part, UNUSED},
};

/// Parts import from this, and the loader gives them the core's exports under it.
const CORE_MODULE: &str = "core";

impl Layout<'_> {
    pub fn core(&self, short_names: &FxHashMap<&str, String>) -> Result<Vec<u8>> {
        let module = self.module;
        let short = |name| short_names.get(name).map_or(name, String::as_str);
        let (own, stubbed) = (self.functions_of(CORE), self.stubbed());
        let defined = [own.as_slice(), &stubbed].concat();
        let mut indices = Indices::of((0..module.imports.len() as u32).chain(defined.iter().copied()));

        let mut imports = ImportSection::new();
        for import in &module.imports {
            imports.import(import.module, short(import.name), indices.entity_type(import.ty)?);
        }
        let (mut tables, mut memories, mut globals) = (TableSection::new(), MemorySection::new(), GlobalSection::new());
        for table in self.tables()? {
            tables.table(table);
        }
        memories.memory(indices.memory_type(module.memories[0])?);
        module.globals.iter().try_for_each(|global| indices.parse_global(&mut globals, global.clone()))?;
        let mut exports = ExportSection::new();
        for export in module.exports.iter().filter(|export| !self.is_unused(export)) {
            indices.parse_export(&mut exports, Export { name: short(export.name), ..*export })?;
        }
        if !stubbed.is_empty() {
            for (kind, count) in [(ExportKind::Table, tables.len()), (ExportKind::Global, globals.len())] {
                for index in 0..count {
                    exports.export(&shared_name(kind, index), kind, index);
                }
            }
        }
        let mut code = self.code(CORE, &own, &mut indices)?;
        for &function in &stubbed {
            code.function(&self.stub(function, &indices)?);
        }

        let mut output = wasm_encoder::Module::new();
        output.section(&self.types()?).section(&imports).section(&self.signatures(&defined));
        output.section(&tables).section(&memories).section(&globals).section(&exports);
        if let Some(start) = module.start {
            output.section(&StartSection { function_index: indices.0[&start] });
        }
        output.section(&self.elements(&indices)).section(&code).section(&self.data(CORE));
        Ok(output.finish())
    }

    pub fn part(&self, part: Part) -> Result<Vec<u8>> {
        let own = self.functions_of(part);
        let mut indices = Indices::of(own.iter().copied());
        let mut imports = ImportSection::new();
        imports.import(CORE_MODULE, "memory", indices.memory_type(self.module.memories[0])?);
        for (index, table) in (0..).zip(self.tables()?) {
            imports.import(CORE_MODULE, &shared_name(ExportKind::Table, index), table);
        }
        for (index, global) in (0..).zip(&self.module.globals) {
            imports.import(CORE_MODULE, &shared_name(ExportKind::Global, index), indices.global_type(global.ty)?);
        }
        let mut output = wasm_encoder::Module::new();
        output.section(&self.types()?).section(&imports).section(&self.signatures(&own));
        output
            .section(&self.elements(&indices))
            .section(&self.code(part, &own, &mut indices)?)
            .section(&self.data(part));
        Ok(output.finish())
    }

    fn is_unused(&self, export: &Export) -> bool {
        export.kind == ExternalKind::Func && self.part_of(export.index) == UNUSED
    }

    fn types(&self) -> Result<TypeSection> {
        let mut types = TypeSection::new();
        for signature in &self.module.signatures {
            types.ty().func_type(&signature.clone().try_into()?);
        }
        Ok(types)
    }

    fn signatures(&self, functions: &[u32]) -> FunctionSection {
        let mut section = FunctionSection::new();
        for &function in functions {
            section.function(self.module.functions[function as usize].signature);
        }
        section
    }

    fn tables(&self) -> Result<Vec<TableType>> {
        let tables = self.module.tables.iter().map(|table| RoundtripReencoder.table_type(table.ty));
        let mut tables = tables.collect::<Result<Vec<_>, _>>()?;
        tables[0].minimum += (self.slots.len() - self.module.slots.len()) as u64;
        tables[0].maximum = Some(tables[0].minimum);
        Ok(tables)
    }

    /// Fills the slots of the functions that have an index here.
    fn elements(&self, indices: &Indices) -> ElementSection {
        let filled: Vec<(u32, u32)> =
            self.slots.iter().filter_map(|(slot, function)| Some((*slot, *indices.0.get(function)?))).collect();
        let mut section = ElementSection::new();
        for run in filled.chunk_by(|(left, _), (right, _)| left + 1 == *right) {
            let functions = Elements::Functions(run.iter().map(|(_, function)| *function).collect());
            section.active(None, &ConstExpr::i32_const(run[0].0.cast_signed()), functions);
        }
        section
    }

    fn data(&self, part: Part) -> DataSection {
        // The core is loaded first, so it may write zeros where other parts' data will be. A few cost less than a gap.
        let widest_bridged = if part == CORE { 256 } else { 0 };
        let mut section = DataSection::new();
        for segment in &self.module.segments {
            let owners = self.owners.of_bytes(segment);
            let own: Vec<usize> = (0..owners.len()).filter(|&place| owners[place] == part).collect();
            for run in own.chunk_by(|left, right| right - left <= widest_bridged + 1) {
                let address = ConstExpr::i32_const((segment.address + run[0] as u32).cast_signed());
                let bytes = (run[0]..run[run.len() - 1] + 1)
                    .map(|place| if owners[place] == part { segment.bytes[place] } else { 0 });
                section.active(0, &address, bytes);
            }
        }
        section
    }
}

fn shared_name(kind: ExportKind, index: u32) -> String {
    format!("{kind:?}{index}")
}
