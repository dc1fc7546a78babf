//! Decoded text, and spans into it. Loading copies no names or values.

use actionscope_model::{Diagnostic, File, Location, Result};

/// The largest text file that is read.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;

/// A piece of one text file. [`Sources`] gives its text and its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// An index into [`Sources::files`].
    pub file: u32,
    /// The line on which it starts, from 1.
    pub line: u32,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

#[derive(Debug)]
pub struct SourceFile {
    pub file: File,
    pub text: String,
}

/// A character's text files, in the order in which they were read.
#[derive(Debug, Default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
}

impl Sources {
    pub fn text(&self, span: Span) -> &str {
        let file = self.files.get(span.file as usize);
        file.and_then(|file| file.text.get(span.start as usize..span.end as usize)).unwrap_or_default()
    }

    /// The file's text up to a span.
    pub fn before(&self, span: Span) -> &str {
        self.text(Span { start: 0, end: span.start, ..span })
    }

    pub fn location(&self, span: Span) -> Location {
        let file = self.files.get(span.file as usize);
        file.map(|source| Location::line(source.file.path(), span.line)).unwrap_or_default()
    }

    /// Decodes a file, unless it has been already, and gives its index.
    pub fn add(&mut self, file: &File) -> Result<u32> {
        if let Some(index) = self.files.iter().position(|source| source.file.path() == file.path()) {
            return Ok(index as u32);
        }
        if file.size() > MAX_TEXT_BYTES {
            let message = format!("a text file may hold at most {} MB", MAX_TEXT_BYTES >> 20);
            return Err(Diagnostic::error("file-too-large", message).at(Location::file(file.path())).into());
        }
        self.files.push(SourceFile { file: file.clone(), text: file.read_text()? });
        Ok(self.files.len() as u32 - 1)
    }

    /// The first parameter of this name, in any letter case. The engine ignores later ones.
    pub fn find<'a>(&self, parameters: &'a [Parameter], name: &str) -> Option<&'a Parameter> {
        parameters.iter().find(|parameter| self.is(parameter.name, name))
    }

    /// The text of [`Sources::find`]'s value. It may be empty.
    pub fn value(&self, parameters: &[Parameter], name: &str) -> Option<&str> {
        self.find(parameters, name).map(|parameter| self.text(parameter.value))
    }

    /// Whether a span holds this word, in any letter case.
    pub fn is(&self, span: Span, word: &str) -> bool {
        (span.end - span.start) as usize == word.len() && self.text(span).eq_ignore_ascii_case(word)
    }
}

/// `name = value`, or `name: value` in ZSS. Both are trimmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// For VarSet and its kin it can be a whole `var(1)` or `map(name)`, which parses as an expression.
    pub name: Span,
    pub value: Span,
}
