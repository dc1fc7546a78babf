//! CAction and CCnd, the records of actions and conditions.

use std::ops::Range;

use binrw::BinRead;

use super::{Layout, Parameters, parse};

/// The object types that the code tells apart.
pub mod owner {
    pub const OPERATOR: i16 = 0;
    pub const SPECIAL: i16 = -1;
    pub const PLAYER: i16 = -7;
}

/// The bits of a record's flags, read as one little-endian word.
pub const FLAG_NAMES: [&str; 14] = [
    "repeat",
    "done",
    "default",
    "done before fade-in",
    "not done at start",
    "always",
    "bad",
    "bad object",
    "negated",
    "negatable",
    "monitorable",
    "to delete",
    "new sound",
    "no interdependence",
];
const NEGATED: u16 = 0x0100;

#[derive(BinRead)]
struct Header {
    size: u16,
    object_type: i16,
    id: i16,
    object_info: u16,
    object_info_list: u16,
    flags: u16,
    parameter_count: u8,
    default_type: u8,
}

#[derive(BinRead)]
struct CompactHeader {
    size: u16,
    object_type: i16,
    id: i16,
    #[br(if(names_an_object(object_type)))]
    object_info: u16,
    flags: u8,
    parameter_count: u8,
}

impl From<CompactHeader> for Header {
    fn from(CompactHeader { size, object_type, id, object_info, flags, parameter_count }: CompactHeader) -> Self {
        let flags = flags.into();
        Self { size, object_type, id, object_info, object_info_list: 0, flags, parameter_count, default_type: 0 }
    }
}

/// Whether records and tokens of this type say which object or player they mean.
pub fn names_an_object(object_type: i16) -> bool {
    object_type >= 0 || object_type == owner::PLAYER
}

#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub is_condition: bool,
    pub layout: Layout,
    /// Where it starts in its list.
    pub offset: usize,
    pub bytes: &'a [u8],
    pub header_size: usize,
    pub object_type: i16,
    pub id: i16,
    pub object_info: u16,
    pub object_info_list: u16,
    pub flags: u16,
    pub parameter_count: u8,
    pub default_type: u8,
}

impl<'a> Record<'a> {
    pub fn parameters(&self) -> Parameters<'a> {
        Parameters::new(self)
    }

    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.bytes.len()
    }

    pub fn is_negated(&self) -> bool {
        self.is_condition && self.flags & NEGATED != 0
    }

    pub fn is_or(&self) -> bool {
        self.object_type == owner::SPECIAL && matches!(self.id, -25 | -24)
    }

    /// The editor shows no placeholder, nor the markers that a build adds for child events.
    pub fn is_listed(&self) -> bool {
        self.layout == Layout::Bare || self.object_type != owner::SPECIAL || !matches!(self.id, -43 | 0 | 1 | 43)
    }

    /// Whether its parameters all lie within it.
    pub fn is_sound(&self) -> bool {
        self.parameters().count() >= usize::from(self.parameter_count)
    }

    /// The meaning of the compact layout's flag bits is not known.
    pub fn flag_names(&self) -> Vec<&'static str> {
        let flags = if self.layout == Layout::Compact { 0 } else { self.flags };
        (0..FLAG_NAMES.len()).filter(|bit| flags >> bit & 1 != 0).map(|bit| FLAG_NAMES[bit]).collect()
    }
}

pub struct Records<'a> {
    /// The list, up to the end of the event.
    bytes: &'a [u8],
    offset: usize,
    layout: Layout,
    conditions: u8,
    actions: u8,
}

impl<'a> Records<'a> {
    pub(super) fn new(bytes: &'a [u8], offset: usize, layout: Layout, conditions: u8, actions: u8) -> Self {
        Self { bytes, offset, layout, conditions, actions }
    }

    /// Whether every record was read, and they filled the event.
    pub(super) fn is_spent(&self) -> bool {
        self.conditions == 0 && self.actions == 0 && self.offset == self.bytes.len()
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        let is_condition = self.conditions > 0;
        let left = if is_condition { &mut self.conditions } else { &mut self.actions };
        let remaining = left.checked_sub(1)?;
        let rest = self.bytes.get(self.offset..)?;
        let (header, header_size): (Header, usize) = if self.layout == Layout::Compact {
            let header: CompactHeader = parse(rest)?;
            let size = if names_an_object(header.object_type) { 10 } else { 8 };
            (header.into(), size)
        } else {
            (parse(rest)?, if is_condition { 16 } else { 14 })
        };
        let bytes = rest.get(..usize::from(header.size)).filter(|bytes| bytes.len() >= header_size)?;
        let offset = self.offset;
        (*left, self.offset) = (remaining, offset + bytes.len());
        Some(Record {
            is_condition,
            layout: self.layout,
            offset,
            bytes,
            header_size,
            object_type: header.object_type,
            id: header.id,
            object_info: header.object_info,
            object_info_list: header.object_info_list,
            flags: header.flags,
            parameter_count: header.parameter_count,
            default_type: header.default_type,
        })
    }
}
