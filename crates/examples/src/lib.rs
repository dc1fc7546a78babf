//! Made-up game files, generated from the readable source in `www/examples`.
//!
//! The writers here also build the engines' test inputs, so this crate depends on no engine.

pub mod fusion;
pub mod mugen;
pub mod relink;

/// A path inside the drop, with `/` separators, and that file's contents.
pub type ExampleFile = (String, Vec<u8>);

/// A set of files that opens with one click.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// The id of the engine that reads it.
    pub engine: &'static str,
    pub files: fn() -> Vec<ExampleFile>,
}

pub const ALL: [Example; 3] = [
    Example { engine: "mugen", files: mugen::files },
    Example { engine: "relink", files: relink::files },
    Example { engine: "fusion", files: fusion::files },
];
