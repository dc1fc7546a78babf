//! The sections of a module from rustc, in a form that can be looked things up in.

use anyhow::{Context, Result, bail};
use wasmparser::{
    ConstExpr, CustomSectionReader, DataKind, ElementItems, ElementKind, Export, FuncType, FunctionBody, Global,
    Import, KnownCustom, MemoryType, Name, Operator, Parser, Payload, Table, TypeRef,
};

#[derive(Default)]
pub struct Module<'a> {
    pub signatures: Vec<FuncType>,
    /// Only functions are imported, and they have the lowest indices.
    pub imports: Vec<Import<'a>>,
    pub functions: Vec<Function<'a>>,
    /// The first is for function pointers.
    pub tables: Vec<Table<'a>>,
    pub memories: Vec<MemoryType>,
    pub globals: Vec<Global<'a>>,
    pub exports: Vec<Export<'a>>,
    pub start: Option<u32>,
    /// Each filled slot of the first table, with its function.
    pub slots: Vec<(u32, u32)>,
    pub segments: Vec<Segment<'a>>,
    /// Where the contents of these sections begin in the file, which is what relocations count from.
    pub code_offset: u64,
    pub data_offset: u64,
    custom: Vec<CustomSectionReader<'a>>,
}

pub struct Function<'a> {
    pub signature: u32,
    /// The mangled symbol.
    pub name: &'a str,
    /// `None` for an import.
    pub body: Option<FunctionBody<'a>>,
}

pub struct Segment<'a> {
    pub address: u32,
    pub bytes: &'a [u8],
    pub file_offset: u64,
}

impl<'a> Module<'a> {
    pub fn parse(wasm: &'a [u8]) -> Result<Self> {
        let (mut module, mut bodies) = (Self::default(), 0);
        let declared = |signature| Function { signature, name: "", body: None };
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::TypeSection(types) => module.signatures = all(types.into_iter_err_on_gc_types())?,
                Payload::ImportSection(imports) => {
                    module.imports = imports.into_imports().collect::<Result<_, _>>()?;
                    for import in &module.imports {
                        let TypeRef::Func(signature) = import.ty else { bail!("`{}` is no function", import.name) };
                        module.functions.push(declared(signature));
                    }
                }
                Payload::FunctionSection(signatures) => {
                    module.functions.extend(all(signatures)?.into_iter().map(declared))
                }
                Payload::TableSection(tables) => module.tables = all(tables)?,
                Payload::MemorySection(memories) => module.memories = all(memories)?,
                Payload::GlobalSection(globals) => module.globals = all(globals)?,
                Payload::ExportSection(exports) => module.exports = all(exports)?,
                Payload::StartSection { func, .. } => module.start = Some(func),
                Payload::ElementSection(elements) => {
                    for element in all(elements)? {
                        let (
                            ElementKind::Active { table_index: None | Some(0), offset_expr },
                            ElementItems::Functions(items),
                        ) = (element.kind, element.items)
                        else {
                            bail!("an element segment does not fill the table of functions")
                        };
                        module.slots.extend((constant(&offset_expr)?..).zip(all(items)?));
                    }
                }
                Payload::CodeSectionStart { unchecked_range, .. } => module.code_offset = unchecked_range.start,
                Payload::CodeSectionEntry(body) => {
                    module.functions[module.imports.len() + bodies].body = Some(body);
                    bodies += 1;
                }
                Payload::DataSection(segments) => {
                    module.data_offset = segments.range().start;
                    for segment in all(segments)? {
                        let DataKind::Active { offset_expr, .. } = segment.kind else {
                            bail!("a data segment is passive")
                        };
                        let file_offset = segment.range.end - segment.data.len() as u64;
                        module.segments.push(Segment {
                            address: constant(&offset_expr)?,
                            bytes: segment.data,
                            file_offset,
                        });
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Name(names) => all(names)?.into_iter().try_for_each(|names| module.name(names))?,
                    _ => module.custom.push(section),
                },
                Payload::Version { .. } | Payload::DataCountSection { .. } | Payload::End(_) => {}
                other => bail!("the module has an unexpected section: {other:?}"),
            }
        }
        Ok(module)
    }

    pub fn parameter_count(&self, function: u32) -> u32 {
        self.signatures[self.functions[function as usize].signature as usize].params().len() as u32
    }

    pub fn custom_section(&self, name: &str) -> Option<KnownCustom<'a>> {
        self.custom.iter().find(|section| section.name() == name).map(CustomSectionReader::as_known)
    }

    fn name(&mut self, names: Name<'a>) -> Result<()> {
        if let Name::Function(names) = names {
            for naming in all(names)? {
                self.functions.get_mut(naming.index as usize).context("a name has no function")?.name = naming.name;
            }
        }
        Ok(())
    }
}

pub fn all<T>(items: impl IntoIterator<Item = wasmparser::Result<T>>) -> Result<Vec<T>> {
    Ok(items.into_iter().collect::<Result<_, _>>()?)
}

fn constant(expression: &ConstExpr) -> Result<u32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value.cast_unsigned()),
        other => bail!("an offset is not a constant: {other:?}"),
    }
}
