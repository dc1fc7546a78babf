//! Writes the functions of one part.

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_encoder::{
    CodeSection, Function, Instruction, ValType,
    reencode::{self, Reencode},
};
use wasmparser::{FunctionBody, Operator};

use super::{
    layout::Layout,
    module::all,
    parts::{self, CORE, Part, UNUSED},
};

/// The export of `crates/wasm` that has the worker load a part, unless it already has.
const REQUIRE_PART: &str = "requirePart";

/// The new index of each function that a part has, by its old one.
pub struct Indices(pub FxHashMap<u32, u32>);

impl Indices {
    pub fn of(functions: impl Iterator<Item = u32>) -> Self {
        Self(functions.zip(0..).collect())
    }
}

impl Reencode for Indices {
    type Error = !;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[&old])
    }
}

impl Layout<'_> {
    pub fn code(&self, part: Part, functions: &[u32], indices: &mut Indices) -> Result<CodeSection> {
        let mut section = CodeSection::new();
        for &function in functions {
            let body = self.module.functions[function as usize].body.as_ref().context("an import has no code")?;
            let mut instructions = Vec::new();
            for operator in all(body.get_operators_reader()?)? {
                match operator {
                    Operator::Call { function_index } if self.part_of(function_index) == UNUSED => {
                        trap(&mut instructions)
                    }
                    Operator::Unreachable => trap(&mut instructions),
                    Operator::Call { function_index } if self.part_of(function_index) != part => {
                        instructions.extend(self.call_from_afar(function_index));
                    }
                    other => instructions.push(indices.instruction(other)?),
                }
            }
            let locals = renumber_locals(body, self.module.parameter_count(function), &mut instructions)?;
            section.function(&filled(Function::new_with_locals_types(locals), instructions));
        }
        Ok(section)
    }

    /// Loads the function's part, and calls it.
    pub fn stub(&self, function: u32, indices: &Indices) -> Result<Function> {
        let require = self.module.exports.iter().find(|export| export.name == REQUIRE_PART).context(REQUIRE_PART)?;
        let is_needed = |part: Part| part != CORE && self.part_of(function).lineage().any(|needed| needed == part);
        let needed = (0..).zip(parts::ENGINE).filter(|(_, part)| is_needed(part));
        let loads = needed
            .flat_map(|(number, _)| [Instruction::I32Const(number), Instruction::Call(indices.0[&require.index])]);
        let arguments = (0..self.module.parameter_count(function)).map(Instruction::LocalGet);
        let call = self.call_from_afar(function);
        Ok(filled(Function::new([]), loads.chain(arguments).chain(call).chain([Instruction::End])))
    }

    fn call_from_afar(&self, function: u32) -> [Instruction<'static>; 2] {
        let (slot, type_index) = (self.slot_by_function[&function], self.module.functions[function as usize].signature);
        [Instruction::I32Const(slot.cast_signed()), Instruction::CallIndirect { type_index, table_index: 0 }]
    }
}

/// Numbers the locals of each type in the order of their first use, which makes like code more alike.
fn renumber_locals(body: &FunctionBody, parameters: u32, instructions: &mut [Instruction]) -> Result<Vec<ValType>> {
    let mut types = Vec::new();
    for (count, kind) in all(body.get_locals_reader()?)? {
        types.extend(std::iter::repeat_n(ValType::try_from(kind)?, count as usize));
    }
    let mut uses: Vec<&mut u32> = instructions
        .iter_mut()
        .filter_map(|instruction| match instruction {
            Instruction::LocalGet(local) | Instruction::LocalSet(local) | Instruction::LocalTee(local) => Some(local),
            _ => None,
        })
        .filter(|local| **local >= parameters)
        .collect();
    let mut seen = FxHashSet::default();
    let mut order: Vec<u32> = uses.iter().map(|local| **local).filter(|local| seen.insert(*local)).collect();
    let type_of = |local: &u32| types[(local - parameters) as usize];
    order.sort_by_key(type_of);
    let numbers: FxHashMap<u32, u32> = order.iter().copied().zip(parameters..).collect();
    uses.iter_mut().for_each(|local| **local = numbers[*local]);
    Ok(order.iter().map(type_of).collect())
}

/// What only put arguments on the stack goes too.
fn trap(instructions: &mut Vec<Instruction>) {
    use Instruction::{I32Add, I32Const, LocalGet, Unreachable};
    while instructions.pop_if(|last| matches!(last, I32Const(_) | I32Add | LocalGet(_) | Unreachable)).is_some() {}
    instructions.push(Unreachable);
}

fn filled<'a>(mut function: Function, instructions: impl IntoIterator<Item = Instruction<'a>>) -> Function {
    for instruction in instructions {
        function.instruction(&instruction);
    }
    function
}
