//! The parameters of a record.

use std::ops::Range;

use binrw::BinRead;

use super::{Layout, Record, owner, parse};
use crate::codec::Codec;

const HEADER_SIZE: usize = 4;

/// What a parameter's data holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Object,
    Time,
    TimeComparison,
    Edges,
    Sample,
    Position,
    Create,
    Launch,
    Animation,
    Key,
    MouseButton,
    Click,
    Joystick,
    Zone,
    Color,
    Frame,
    Directions,
    Paragraph,
    PasteMode,
    ProgramFlags,
    Program,
    Platform,
    Player,
    Movement,
    InkEffect,
    GlobalValue,
    GlobalString,
    AlterableValue,
    AlterableString,
    Comment,
    Group,
    GroupReference,
    Text,
    MergedTests,
    Expression,
    Comparison,
    ComputedGlobalValue,
    ComputedGlobalString,
    ComputedAlterableValue,
    ComputedAlterableString,
    Short,
    Integer,
    Float,
    ExtensionData,
    /// Room for the runtime, with nothing to show.
    Scratch,
    Unknown,
}

impl Content {
    /// The content that a code stands for, and its name.
    pub fn of(code: i16) -> (Self, &'static str) {
        match code {
            1 => (Self::Object, "object"),
            2 | 13 => (Self::Time, "time"),
            3 => (Self::Edges, "play area edges"),
            4 | 11 | 51 => (Self::Short, "number"),
            5 | 56 => (Self::Integer, "integer"),
            6 | 35 => (Self::Sample, "sample"),
            7 | 36 => (Self::Sample, "music"),
            9 | 21 => (Self::Create, "object to create"),
            10 => (Self::Animation, "animation"),
            12 => (Self::Player, "player"),
            14 => (Self::Key, "key"),
            15 | 22 | 27 | 28 | 54 => (Self::Expression, "expression"),
            16 => (Self::Position, "position"),
            17 => (Self::Joystick, "joystick"),
            18 => (Self::Launch, "object to launch"),
            19 | 72 => (Self::Zone, "zone"),
            23 | 46 => (Self::Comparison, "comparison"),
            24 => (Self::Color, "color"),
            25 | 70 => (Self::Scratch, "scratch space"),
            26 => (Self::Frame, "frame"),
            29 => (Self::Directions, "directions"),
            31 => (Self::Paragraph, "paragraph"),
            32 => (Self::Click, "click"),
            33 => (Self::Program, "program"),
            34 | 49 => (Self::GlobalValue, "global value"),
            37 => (Self::Comment, "comment"),
            38 => (Self::Group, "group"),
            39 => (Self::GroupReference, "group reference"),
            40 | 41 | 63 | 64 => (Self::Text, "text"),
            42 => (Self::TimeComparison, "time comparison"),
            43 => (Self::PasteMode, "paste mode"),
            44 => (Self::MouseButton, "mouse button"),
            45 => (Self::Expression, "string expression"),
            47 => (Self::InkEffect, "ink effect"),
            48 => (Self::Integer, "menu item"),
            50 => (Self::AlterableValue, "alterable value"),
            52 => (Self::ComputedGlobalValue, "global value by number"),
            53 => (Self::ComputedAlterableValue, "alterable value by number"),
            55 => (Self::ExtensionData, "extension's own data"),
            57 => (Self::Movement, "movement"),
            58 => (Self::GlobalString, "global string"),
            59 => (Self::ComputedGlobalString, "global string by number"),
            60 => (Self::ProgramFlags, "program flags"),
            61 => (Self::AlterableString, "alterable string"),
            62 => (Self::ComputedAlterableString, "alterable string by number"),
            67 => (Self::Platform, "platform"),
            68 => (Self::MergedTests, "merged tests"),
            69 => (Self::Scratch, "objects passed to child events"),
            _ => (Self::Unknown, "unknown"),
        }
    }

    pub fn has_tokens(self) -> bool {
        use Content::*;
        matches!(
            self,
            Expression
                | Comparison
                | ComputedGlobalValue
                | ComputedGlobalString
                | ComputedAlterableValue
                | ComputedAlterableString
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    /// `None` for the bare operands of the compact layout.
    pub code: Option<i16>,
    pub content: Content,
    /// Where it starts in its list.
    pub offset: usize,
    pub data: &'a [u8],
}

impl Parameter<'_> {
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.data.len() + if self.code.is_some() { HEADER_SIZE } else { 0 }
    }
}

#[derive(BinRead)]
struct Header {
    size: u16,
    code: i16,
}

#[derive(Clone)]
pub struct Parameters<'a> {
    rest: &'a [u8],
    offset: usize,
    left: u8,
    operands: &'static [(Content, usize)],
}

impl<'a> Parameters<'a> {
    pub(super) fn new(record: &Record<'a>) -> Self {
        let rest = &record.bytes[record.header_size..];
        let has_operands = record.layout == Layout::Compact && record.parameter_count == 0 && !rest.is_empty();
        let operands = if has_operands { bare_operands(record, rest.len()) } else { &[] };
        Self { rest, offset: record.offset + record.header_size, left: record.parameter_count, operands }
    }

    fn take(&mut self, size: usize) -> Option<&'a [u8]> {
        let taken = self.rest.split_off(..size)?;
        self.offset += size;
        Some(taken)
    }
}

impl<'a> Iterator for Parameters<'a> {
    type Item = Parameter<'a>;

    fn next(&mut self) -> Option<Parameter<'a>> {
        let offset = self.offset;
        if let Some(&(content, size)) = self.operands.split_off_first() {
            return Some(Parameter { code: None, content, offset, data: self.take(size.min(self.rest.len()))? });
        }
        self.left = self.left.checked_sub(1)?;
        let Header { size, code } = parse(self.rest)?;
        let data = self.take(size.into())?.get(HEADER_SIZE..)?;
        Some(Parameter { code: Some(code), content: Content::of(code).0, offset, data })
    }
}

/// What follows a compact record that counts no parameters, with the size of each part.
fn bare_operands(record: &Record<'_>, size: usize) -> &'static [(Content, usize)] {
    match (record.object_type, record.id, size) {
        (owner::SPECIAL, 27..=38, 8) => &[(Content::GlobalValue, 4), (Content::Integer, 4)],
        (owner::SPECIAL, 27..=38, 12) => &[(Content::GlobalValue, 4), (Content::Float, 8)],
        (0.., 31..=33, 8) => &[(Content::AlterableValue, 4), (Content::Integer, 4)],
        (0.., 31..=33, 12) => &[(Content::AlterableValue, 4), (Content::Float, 8)],
        (owner::SPECIAL, 6 | 7, 2) => &[(Content::GroupReference, 2)],
        (0.., 63, 2) | (-3, 32, 2) => &[(Content::Short, 2)],
        _ => &[(Content::Unknown, usize::MAX)],
    }
}

/// The parameter of a group's first line. Its password and checksum are never read.
pub struct Group<'a> {
    pub id: u16,
    pub starts_inactive: bool,
    title: &'a [u8],
}

impl<'a> Group<'a> {
    const TITLE_UNITS: usize = 80;

    pub fn read(data: &'a [u8]) -> Option<Self> {
        let (flags, id): (u16, u16) = parse(data)?;
        Some(Self { id, starts_inactive: flags & 1 != 0, title: &data[4..] })
    }

    /// `None` when the build cut it, which leaves a first letter with no terminator.
    pub fn title(&self, codec: Codec) -> Option<String> {
        let title = &self.title[..self.title.len().min(Self::TITLE_UNITS * codec.unit())];
        (title.len() > 2).then(|| codec.terminated(title))
    }
}

#[derive(BinRead)]
pub struct Position {
    /// The object that it is measured from, or `0xFFFF`.
    pub parent: u16,
    pub flags: u16,
    pub x: i16,
    pub y: i16,
    #[br(pad_before = 4)]
    pub directions: u32,
    #[br(pad_before = 4, try)]
    pub layer: Option<i16>,
}

#[derive(BinRead)]
pub struct Creation {
    #[br(pad_size_to = 24)]
    pub position: Position,
    pub object: u16,
    #[br(pad_before = 4, try)]
    pub speed: Option<u16>,
}

/// Several tests of one object that the build folded into one condition.
#[derive(BinRead)]
pub struct MergedTests {
    /// Four bits for each test: in use, of a global value, against a float.
    pub control: u32,
    pub flag_mask: u32,
    pub flag_values: u32,
}

#[derive(BinRead)]
pub struct MergedTest {
    pub index: u32,
    pub operator: i32,
    pub value: [u8; 8],
}
