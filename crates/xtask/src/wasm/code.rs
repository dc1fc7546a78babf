//! Writes the functions of one part.

use std::convert::Infallible;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use wasm_encoder::{
    CodeSection, Function, Instruction,
    reencode::{self, Reencode},
};
use wasmparser::Operator;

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
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[&old])
    }
}

impl Layout<'_> {
    pub fn code(&self, part: Part, functions: &[u32], indices: &mut Indices) -> Result<CodeSection> {
        let mut section = CodeSection::new();
        for body in functions.iter().filter_map(|&function| self.module.functions[function as usize].body.as_ref()) {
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
            section.function(&filled(indices.new_function_with_parsed_locals(body)?, instructions));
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
        let arguments = (0..self.module.parameter_count(function)?).map(Instruction::LocalGet);
        let call = self.call_from_afar(function);
        Ok(filled(Function::new([]), loads.chain(arguments).chain(call).chain([Instruction::End])))
    }

    fn call_from_afar(&self, function: u32) -> [Instruction<'static>; 2] {
        let (slot, type_index) = (self.slot_by_function[&function], self.module.functions[function as usize].signature);
        [Instruction::I32Const(slot.cast_signed()), Instruction::CallIndirect { type_index, table_index: 0 }]
    }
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
