//! Where each function goes, and how the other parts reach it.
//!
//! Parts share the core's memory, tables and globals, and call each other through the table of functions. Until a part is
//! loaded, the slots of its entries hold stubs that load it and call again. Its own element segments then replace them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use wasmparser::{FunctionBody, Operator};

use super::{
    module::{Module, all},
    order,
    owners::{Owner, Owners},
    parts::{CORE, Part, UNUSED},
};

pub struct Layout<'a> {
    pub module: &'a Module<'a>,
    pub owners: &'a Owners<'a>,
    by_function: Vec<Owner>,
    /// Each slot with its function: the module's own, then one for each other function that another part calls.
    pub slots: Vec<(u32, u32)>,
    pub slot_by_function: BTreeMap<u32, u32>,
}

impl<'a> Layout<'a> {
    pub fn new(module: &'a Module<'a>, owners: &'a Owners<'a>) -> Result<Self> {
        let mut by_function: Vec<_> =
            module.functions.iter().map(|function| owners.of_function(function.name)).collect();
        by_function[..module.imports.len()].fill(Owner { part: CORE, is_entry: false });
        let mut called_from_afar = BTreeSet::new();
        for (caller, function) in module.functions.iter().enumerate() {
            for callee in function.body.as_ref().map(callees).transpose()?.unwrap_or_default() {
                let (from, to) = (by_function[caller].part, &mut by_function[callee as usize]);
                if from != to.part && ![from, to.part].contains(&UNUSED) {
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
        Ok(Self { module, owners, by_function, slots, slot_by_function })
    }

    pub fn part_of(&self, function: u32) -> Part {
        self.by_function[function as usize].part
    }

    /// In the order to write them in.
    pub fn functions_of(&self, part: Part) -> Vec<u32> {
        let functions = (0..).zip(&self.module.functions).filter(|(index, _)| self.part_of(*index) == part);
        let (indices, bodies): (Vec<u32>, Vec<&[u8]>) =
            functions.filter_map(|(index, function)| Some((index, function.body.as_ref()?.as_bytes()))).unzip();
        order::by_likeness(&bodies).into_iter().map(|place| indices[place]).collect()
    }

    /// The functions that the core has a stub for.
    pub fn stubbed(&self) -> Vec<u32> {
        let needs_stub = |owner: Owner| owner.is_entry && ![CORE, UNUSED].contains(&owner.part);
        self.slot_by_function
            .keys()
            .copied()
            .filter(|&function| needs_stub(self.by_function[function as usize]))
            .collect()
    }
}

fn callees(body: &FunctionBody) -> Result<Vec<u32>> {
    let callee = |operator| if let Operator::Call { function_index } = operator { Some(function_index) } else { None };
    Ok(all(body.get_operators_reader()?)?.into_iter().filter_map(callee).collect())
}
