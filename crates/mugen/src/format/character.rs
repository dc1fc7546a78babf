//! A character with all of its text read.

use std::collections::BTreeMap;

use actionscope_model::{Diagnostic, File, Location};

use super::{Animations, Command, Constants, Function, Sources, Span, State};

/// Whose rules a character is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    WinMugen,
    /// 1.0 and 1.1.
    #[default]
    Mugen,
    Ikemen,
}

impl Dialect {
    pub const ALL: [Self; 3] = [Self::WinMugen, Self::Mugen, Self::Ikemen];

    /// The value of the `dialect` option.
    pub fn id(self) -> &'static str {
        match self {
            Self::WinMugen => "winmugen",
            Self::Mugen => "mugen",
            Self::Ikemen => "ikemen",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::WinMugen => "WinMUGEN",
            Self::Mugen => "M.U.G.E.N 1.x",
            Self::Ikemen => "Ikemen GO",
        }
    }
}

/// The DEF's `[Info]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Info {
    pub name: String,
    pub display_name: String,
    pub author: String,
    /// Major and minor. It is `(0, 0)` when missing or a date.
    pub mugen_version: (u16, u16),
    pub ikemen_version: (u16, u16),
    /// Width and height.
    pub local_coord: (f32, f32),
}

impl Default for Info {
    fn default() -> Self {
        Self {
            name: String::new(),
            display_name: String::new(),
            author: String::new(),
            mugen_version: (0, 0),
            ikemen_version: (0, 0),
            local_coord: (320.0, 240.0),
        }
    }
}

impl Info {
    pub fn dialect(&self) -> Dialect {
        match (self.ikemen_version, self.mugen_version) {
            ((0, 0), (1, _)) => Dialect::Mugen,
            ((0, 0), _) => Dialect::WinMugen,
            _ => Dialect::Ikemen,
        }
    }
}

#[derive(Debug, Default)]
pub struct Character {
    pub info: Info,
    /// The DEF's, unless another was asked for.
    pub dialect: Dialect,
    pub sources: Sources,
    pub constants: Constants,
    /// The copy of each state that the engine uses, common states included.
    pub states: BTreeMap<i32, State>,
    /// By name in lower case.
    pub functions: BTreeMap<String, Function>,
    /// The character's own, then the game's common ones.
    pub commands: Vec<Command>,
    pub animations: Animations,
    /// The SFF, which is not read until a sprite is asked for.
    pub sprite_file: Option<File>,
    /// The ACT files that were found, by their number in the DEF.
    pub palette_files: Vec<(u16, File)>,
    /// Files that are missing or could not be read.
    pub problems: Vec<Diagnostic>,
    /// Lines that were skipped or read leniently, for `check`.
    pub remarks: Vec<Diagnostic>,
}

impl Character {
    pub fn text(&self, span: Span) -> &str {
        self.sources.text(span)
    }

    pub fn location(&self, span: Span) -> Location {
        self.sources.location(span)
    }
}
