//! Writes the core, or one part, of a module.
//!
//! All share the core's memory, tables and globals, and call each other through the table of functions. Until a part is
//! loaded, the slots of its entries hold stubs that load it and call again. Its own element segments then replace them.

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, ExportKind, ExportSection, Function,
    FunctionSection, GlobalSection, ImportSection, MemorySection, StartSection, TableSection, TableType, TypeSection,
    reencode::{self, Reencode, RoundtripReencoder},
};
use wasmparser::{FunctionBody, Operator};

use super::{
    module::{Module, all},
    order,
    parts::{CORE, Owner, Owners, Part},
};

/// The export of `crates/wasm` that has the worker load a part, unless it already has.
const REQUIRE_PART: &str = "requirePart";
/// Parts import from this, and the loader gives them the core's exports under it.
const CORE_MODULE: &str = "core";

pub struct Layout<'a> {
    module: &'a Module<'a>,
    owners: &'a Owners<'a>,
    /// For each function.
    parts: Vec<Owner>,
    /// Each slot with its function: the module's own, then one for each other function that is called from afar.
    slots: Vec<(u32, u32)>,
    slot_by_function: BTreeMap<u32, u32>,
}

impl<'a> Layout<'a> {
    pub fn new(module: &'a Module<'a>, owners: &'a Owners<'a>) -> Result<Self> {
        let owner = |name| owners.functions.get(name).copied().unwrap_or_default();
        let mut parts: Vec<Owner> = module.functions.iter().map(|function| owner(function.name)).collect();
        parts[..module.imports.len()].fill(Owner::default());
        let mut called_from_afar = BTreeSet::new();
        for (caller, function) in module.functions.iter().enumerate() {
            for callee in function.body.iter().map(callees).next().transpose()?.unwrap_or_default() {
                let (from, to) = (parts[caller].part, &mut parts[callee as usize]);
                if from != to.part {
                    called_from_afar.insert(callee);
                    to.is_entry |= from.lineage().all(|loaded| loaded != to.part);
                }
            }
        }
        let mut slots = module.slots.clone();
        let mut slot_by_function: BTreeMap<u32, u32> = slots.iter().map(|&(slot, function)| (function, slot)).collect();
        called_from_afar.retain(|function| !slot_by_function.contains_key(function));
        for (slot, function) in (module.tables[0].ty.initial as u32..).zip(called_from_afar) {
            slots.push((slot, function));
            slot_by_function.insert(function, slot);
        }
        Ok(Self { module, owners, parts, slots, slot_by_function })
    }

    pub fn core(&self, short_names: &FxHashMap<&str, String>) -> Result<Vec<u8>> {
        let module = self.module;
        let short = |name| short_names.get(name).map_or(name, String::as_str);
        let own = self.functions_of(CORE);
        let is_stubbed =
            |function: &u32| matches!(self.parts[*function as usize], Owner { part, is_entry: true } if part != CORE);
        let stubbed: Vec<u32> = self.slot_by_function.keys().copied().filter(is_stubbed).collect();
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
        for export in &module.exports {
            indices.parse_export(&mut exports, wasmparser::Export { name: short(export.name), ..*export })?;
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

    fn functions_of(&self, part: Part) -> Vec<u32> {
        let functions = (0..).zip(&self.module.functions).filter(|(index, _)| self.parts[*index as usize].part == part);
        let (indices, bodies): (Vec<u32>, Vec<&[u8]>) =
            functions.filter_map(|(index, function)| Some((index, function.body.as_ref()?.as_bytes()))).unzip();
        order::by_likeness(&bodies).into_iter().map(|place| indices[place]).collect()
    }

    fn types(&self) -> Result<TypeSection> {
        let mut types = TypeSection::new();
        RoundtripReencoder.parse_type_section(&mut types, self.module.types.clone().context("there are no types")?)?;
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

    fn code(&self, part: Part, functions: &[u32], indices: &mut Indices) -> Result<CodeSection> {
        let mut section = CodeSection::new();
        for body in functions.iter().filter_map(|&function| self.module.functions[function as usize].body.as_ref()) {
            let mut written = indices.new_function_with_parsed_locals(body)?;
            for operator in all(body.get_operators_reader()?)? {
                match operator {
                    Operator::Call { function_index } if self.parts[function_index as usize].part != part => {
                        self.call_from_afar(function_index, &mut written);
                    }
                    other => {
                        written.instruction(&indices.instruction(other)?);
                    }
                }
            }
            section.function(&written);
        }
        Ok(section)
    }

    fn call_from_afar(&self, function: u32, caller: &mut Function) {
        let (slot, signature) = (self.slot_by_function[&function], self.module.functions[function as usize].signature);
        caller.instructions().i32_const(slot.cast_signed()).call_indirect(0, signature);
    }

    fn stub(&self, function: u32, indices: &Indices) -> Result<Function> {
        let require = self.module.exports.iter().find(|export| export.name == REQUIRE_PART).context(REQUIRE_PART)?;
        let mut stub = Function::new([]);
        let needed: Vec<Part> = self.parts[function as usize].part.lineage().filter(|&part| part != CORE).collect();
        for part in needed.into_iter().rev() {
            stub.instructions().i32_const(part.0.into()).call(indices.0[&require.index]);
        }
        for parameter in 0..self.module.parameter_count(function)? {
            stub.instructions().local_get(parameter);
        }
        self.call_from_afar(function, &mut stub);
        stub.instructions().end();
        Ok(stub)
    }

    fn data(&self, part: Part) -> DataSection {
        let mut section = DataSection::new();
        for segment in &self.module.segments {
            let owners = self.owners.of_bytes(segment);
            let mut start = 0;
            for run in owners.chunk_by(PartialEq::eq) {
                if run[0] == part {
                    let address = ConstExpr::i32_const((segment.address + start as u32).cast_signed());
                    section.active(0, &address, segment.bytes[start..start + run.len()].iter().copied());
                }
                start += run.len();
            }
        }
        section
    }
}

fn shared_name(kind: ExportKind, index: u32) -> String {
    format!("{kind:?}{index}")
}

fn callees(body: &FunctionBody) -> Result<Vec<u32>> {
    let callee = |operator| if let Operator::Call { function_index } = operator { Some(function_index) } else { None };
    Ok(all(body.get_operators_reader()?)?.into_iter().filter_map(callee).collect())
}

/// The new index of each function that a module has, by its old one.
struct Indices(FxHashMap<u32, u32>);

impl Indices {
    fn of(functions: impl Iterator<Item = u32>) -> Self {
        Self(functions.zip(0..).collect())
    }
}

impl Reencode for Indices {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[&old])
    }
}
