//! One tree for MessagePack, JSON, BXM and XML. It keeps repeated keys in order and borrows its text from the file.

use std::sync::Arc;

use actionscope_model::{Diagnostic, File, Location, decode_text, lines};

use super::{
    builder::{Builder, Fault, Record, Span},
    bxm, json, msgpack, xml,
};

const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    MessagePack,
    Json,
    Bxm,
    Xml,
}

impl Form {
    /// Tells the form from a file's first bytes.
    pub fn of(head: &[u8]) -> Option<Self> {
        // Every file of a drop comes here, and guessing an encoding for each picture or sound would be slow.
        let is_padding = |byte: &&u8| byte.is_ascii_whitespace() || b"\0\xEF\xBB\xBF\xFE\xFF".contains(byte);
        let first = || head.iter().take(64).find(|byte| !is_padding(byte));
        Self::of_binary(head).or_else(|| Self::of_text(char::from(*first()?).encode_utf8(&mut [0; 2])))
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Json | Self::Xml)
    }

    fn of_binary(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'X', b'M', b'L', 0, ..] | [b'B', b'X', b'M', 0, ..] => Some(Self::Bxm),
            [0x80..=0x9f | 0xdc..=0xdf, ..] => Some(Self::MessagePack),
            _ => None,
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        match text.trim_start().chars().next()? {
            '<' => Some(Self::Xml),
            '{' | '[' => Some(Self::Json),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A value of any type, held as text, or an attribute.
    Scalar,
    Map,
    List,
    Element,
}

#[derive(Debug, Default)]
pub struct Document {
    pub path: Arc<str>,
    pub form: Option<Form>,
    /// Why not all of the file was read.
    pub problem: Option<Diagnostic>,
    bytes: Vec<u8>,
    records: Vec<Record>,
    /// Empty for a binary file.
    line_starts: Vec<u32>,
}

impl Document {
    /// Reads as much as can be read.
    pub fn read(file: &File) -> Self {
        let mut document = Self { path: file.path().clone(), ..Self::default() };
        if file.size() > MAX_FILE_BYTES {
            let message = format!("{} bytes is past the limit of {} MB", file.size(), MAX_FILE_BYTES >> 20);
            document.report(Fault::limit(0, message));
            return document;
        }
        match file.read_all() {
            Ok(bytes) => document.parse(bytes),
            Err(error) => document.problem = Some(error.into()),
        }
        document
    }

    pub fn root(&self) -> Option<Node<'_>> {
        self.node(0)
    }

    pub fn node(&self, index: u32) -> Option<Node<'_>> {
        Some(Node { document: self, record: self.records.get(index as usize)?, index })
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..).map_while(|index| self.node(index))
    }

    fn parse(&mut self, bytes: Vec<u8>) {
        self.form = Form::of_binary(&bytes);
        let text = if self.form.is_none() { decode_text(&bytes).into_owned() } else { String::new() };
        self.form = self.form.or_else(|| Form::of_text(&text));
        let is_text = self.form.is_some_and(Form::is_text);
        let mut builder = Builder::new(if is_text { text.as_bytes() } else { &bytes });
        self.line_starts = lines(&text).filter_map(|line| Some(builder.offset_of(line)? as u32)).collect();
        let outcome = match self.form {
            Some(Form::MessagePack) => msgpack::read(&bytes, &mut builder),
            Some(Form::Bxm) => bxm::read(&bytes, &mut builder),
            Some(Form::Json) => json::read(&text, &mut builder),
            Some(Form::Xml) => xml::read(&text, &mut builder),
            None if bytes.is_empty() => Err(Fault::damaged(0, "the file is empty")),
            None => {
                let start: String = text.trim_start().chars().take(12).flat_map(char::escape_debug).collect();
                Err(Fault::damaged(0, format!("this is not MessagePack, JSON, BXM or XML: it starts with `{start}`")))
            }
        };
        let (records, added) = builder.finish();
        self.records = records;
        self.bytes = if is_text { text.into_bytes() } else { bytes };
        self.bytes.extend(added);
        if let Err(fault) = outcome {
            self.report(fault);
        }
    }

    fn report(&mut self, fault: Fault) {
        let fix = match fault.code {
            "file-too-large" => "Check that this is the file that you meant.",
            _ if self.form.is_none() => "Remove what comes before the data, or extract the file again.",
            _ if self.line_starts.is_empty() => "Extract or convert the file again.",
            _ => "Correct the text at this line. What comes before it was read.",
        };
        let location = self.locate(Span::new(fault.at, fault.at + 1));
        self.problem = Some(Diagnostic::error(fault.code, fault.message).at(location).with_fix(fix));
    }

    fn locate(&self, place: Span) -> Location {
        if self.line_starts.is_empty() {
            return Location::bytes(&self.path, place.start.into()..place.end.into());
        }
        Location::line(&self.path, self.line_starts.partition_point(|&start| start <= place.start).max(1) as u32)
    }

    fn slice(&self, span: Span) -> &[u8] {
        self.bytes.get(span.range()).unwrap_or_default()
    }

    fn text(&self, span: Span) -> &str {
        str::from_utf8(self.slice(span)).unwrap_or("\u{fffd}")
    }
}

/// A value with its key, or an element with its name.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    record: &'a Record,
    pub index: u32,
}

impl<'a> Node<'a> {
    pub fn kind(self) -> Kind {
        self.record.kind
    }

    pub fn key(self) -> &'a str {
        self.document.text(self.record.key)
    }

    pub fn key_bytes(self) -> &'a [u8] {
        self.document.slice(self.record.key)
    }

    /// Whether this is its key, in any letter case.
    pub fn is(self, key: &str) -> bool {
        self.key_bytes().eq_ignore_ascii_case(key.as_bytes())
    }

    pub fn text(self) -> &'a str {
        self.document.text(self.record.value)
    }

    /// The game writes nothing or a dash for "none".
    pub fn is_blank(self) -> bool {
        self.kind() == Kind::Scalar && matches!(self.document.slice(self.record.value), [] | [b'-'])
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        self.small_integer().map(f64::from).or_else(|| self.parsed_number())
    }

    fn parsed_number(self) -> Option<f64> {
        self.text().trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Nearly every value in an action file is a short whole number.
    #[inline]
    fn small_integer(self) -> Option<i32> {
        let (sign, digits) = match self.document.slice(self.record.value) {
            [b'-', digits @ ..] => (-1, digits),
            digits => (1, digits),
        };
        let add = |number: i32, digit: &u8| digit.is_ascii_digit().then(|| number * 10 + i32::from(digit - b'0'));
        (1..=9).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?.map(|number| sign * number)
    }

    /// Takes `7` and `7.0` alike.
    pub fn integer(self) -> Option<i64> {
        self.number()
            .map(|number| (number, number as i64))
            .filter(|&(number, whole)| whole as f64 == number)
            .map(|(_, whole)| whole)
    }

    /// A bit field or a hash. Tools that print them signed give the same 32 bits.
    pub fn bits(self) -> Option<u64> {
        let small = self.small_integer().map(|number| number.cast_unsigned().into());
        small.or_else(|| self.text().trim().parse().ok()).or_else(|| match self.integer()? {
            number @ 0.. => Some(number as u64),
            number => Some(i32::try_from(number).map_or(number as u64, |narrow| u64::from(narrow as u32))),
        })
    }

    pub fn flag(self) -> Option<bool> {
        match self.document.slice(self.record.value).trim_ascii() {
            text if text.eq_ignore_ascii_case(b"true") => Some(true),
            text if text.eq_ignore_ascii_case(b"false") => Some(false),
            _ => self.integer().map(|number| number != 0),
        }
    }

    /// An element's attributes come before its child elements.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let within = move |index| if index < self.record.after { self.document.node(index) } else { None };
        std::iter::successors(within(self.index + 1), move |child| within(child.record.after))
    }

    pub fn elements(self) -> impl Iterator<Item = Node<'a>> {
        self.children().filter(|child| child.kind() == Kind::Element)
    }

    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (self.index + 1..self.record.after).filter_map(move |index| self.document.node(index))
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.children().find(|child| child.is(key))
    }

    /// All that it holds, on one line.
    pub fn summary(self) -> String {
        if self.kind() == Kind::Scalar {
            return self.text().to_owned();
        }
        let scalars = self.descendants().filter(|node| node.kind() == Kind::Scalar);
        scalars.map(Node::text).collect::<Vec<_>>().join(", ")
    }

    pub fn location(self) -> Location {
        self.document.locate(self.record.place)
    }

    /// Its own bytes, in the one form that keeps a node's bytes together.
    pub fn packed_bytes(self) -> Option<&'a [u8]> {
        (self.document.form == Some(Form::MessagePack)).then(|| self.document.slice(self.record.place))
    }
}
