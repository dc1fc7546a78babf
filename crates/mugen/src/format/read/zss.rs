//! States and functions in Ikemen's ZSS syntax. After a mistake, reading goes on at the next section.

use actionscope_model::{Diagnostic, Result, lines, sort_by_key};

use super::{Reader, leading_integer, quoted, state_number, strip_word};
use crate::format::{
    Case, Constants, Controller, Function, Parameter, Provenance, Span, State, Statement, StatementKind,
    expression::{name_length, skip_blanks},
};

/// How deep blocks may nest. Each `else if` counts as one level.
pub const MAX_BLOCK_DEPTH: u32 = 200;

/// How much of a header's line is searched for a comment.
const MAX_HEADER_BYTES: usize = 400;

#[derive(Default)]
pub struct Sections {
    pub states: Vec<State>,
    pub functions: Vec<Function>,
}

struct ZssReader<'a, 'r> {
    reader: &'r mut Reader<'a>,
    /// What is left, which always starts at a token.
    rest: &'a str,
    line_starts: Vec<usize>,
    depth: u32,
    provenance: Provenance,
}

pub fn read(reader: &mut Reader, constants: &Constants, provenance: Provenance) -> Sections {
    let line_starts = lines(reader.text).map(|line| reader.offset(line)).collect();
    let mut zss = ZssReader { rest: skip_blanks(reader.text), reader, line_starts, depth: 0, provenance };
    let mut sections = Sections::default();
    while !zss.rest.is_empty() {
        let start = zss.rest;
        if let Err(problem) = zss.section(constants, &mut sections) {
            zss.reader.remark(zss.line_of(zss.rest), problem.into());
            zss.recover(start);
        }
    }
    sections
}

fn starts_section(text: &str) -> bool {
    let name = text.strip_prefix('[').map(str::trim_start);
    name.is_some_and(|name| strip_word(name, "statedef").or(strip_word(name, "function")).is_some())
}

impl<'a> ZssReader<'a, '_> {
    fn line_of(&self, part: &str) -> u32 {
        let offset = self.reader.offset(part);
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    fn span(&self, part: &str) -> Span {
        self.reader.span(self.line_of(part), part)
    }

    fn recover(&mut self, section_start: &'a str) {
        let text = self.reader.text;
        let later_lines = self.line_starts.iter().skip(self.line_of(section_start) as usize);
        let mut starts = later_lines.map(|&start| text[start..].trim_start_matches([' ', '\t']));
        self.rest = starts.find(|line| starts_section(line)).unwrap_or(&text[text.len()..]);
        self.depth = 0;
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        let found = match self.rest.split_whitespace().next() {
            Some(token) => format!("should stand where {} is", quoted(token)),
            None => "is missing at the end of the file".into(),
        };
        let problem =
            Diagnostic::error("zss-syntax", format!("{what} {found}, so the rest of this section is skipped"));
        Err(problem.with_fix("Look for a missing `;` or brace here or just above.").into())
    }

    fn skip(&mut self, length: usize) {
        self.rest = skip_blanks(&self.rest[length..]);
    }

    fn eat(&mut self, symbol: char) -> bool {
        let found = self.rest.starts_with(symbol);
        if found {
            self.skip(1);
        }
        found
    }

    fn expect(&mut self, symbol: char) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { self.expected(&format!("`{symbol}`")) }
    }

    fn word(&self) -> &'a str {
        &self.rest[..name_length(self.rest)]
    }

    #[inline]
    fn is_at_word(&self, word: &str) -> bool {
        strip_word(self.rest, word).is_some_and(|after| name_length(after) == 0)
    }

    #[inline]
    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.is_at_word(word);
        if found {
            self.skip(word.len());
        }
        found
    }

    fn name(&mut self) -> Result<Span> {
        let word = self.word();
        if word.is_empty() {
            return self.expected("a name");
        }
        self.skip(word.len());
        Ok(self.span(word))
    }

    /// Reads `a, b` and the symbol that ends the list.
    fn names(&mut self, end: char) -> Result<Vec<Span>> {
        let mut names = Vec::new();
        while !self.eat(end) {
            if !names.is_empty() {
                self.expect(',')?;
            }
            names.push(self.name()?);
        }
        Ok(names)
    }

    /// Reads up to the next `;`, `:` or brace, or to a bracket that closes what the text did not open.
    fn sentence(&mut self) -> &'a str {
        let (text, bytes) = (self.rest, self.rest.as_bytes());
        let (mut index, mut end, mut open) = (0, 0, 0_u32);
        while let Some(&byte) = bytes.get(index) {
            match byte {
                b';' | b'{' | b'}' => break,
                b':' if bytes.get(index + 1) != Some(&b'=') => break,
                b')' | b']' if open == 0 => break,
                b'[' if starts_section(&text[index..]) => break,
                b')' | b']' => open -= 1,
                b'(' | b'[' => open += 1,
                b'"' => index += text[index + 1..].find(['"', '\n', '\r']).map_or(0, |length| length + 1),
                b'#' => {
                    index = text.len() - skip_blanks(&text[index..]).len();
                    continue;
                }
                _ => {}
            }
            index += 1;
            if !byte.is_ascii_whitespace() {
                end = index;
            }
        }
        self.rest = &text[index..];
        &text[..end]
    }

    /// Reads a sentence and the symbol after it.
    fn sentence_before(&mut self, symbol: char) -> Result<Span> {
        let sentence = self.sentence();
        self.expect(symbol).map(|()| self.span(sentence))
    }

    /// Reads `key: value; ...` and the symbol that ends it.
    fn parameters(&mut self, end: char) -> Result<Vec<Parameter>> {
        let mut parameters = Vec::new();
        loop {
            while self.eat(';') {}
            if self.eat(end) {
                return Ok(parameters);
            }
            let name = self.sentence_before(':')?;
            let value = self.sentence();
            parameters.push(Parameter { name, value: self.span(value) });
        }
    }

    fn section(&mut self, constants: &Constants, sections: &mut Sections) -> Result<()> {
        let (header, provenance) = (self.rest, self.provenance);
        self.expect('[')?;
        let body = if self.eat_word("statedef") {
            let (number, _) = state_number(self.sentence(), constants)?;
            let first_line = lines(&header[..header.floor_char_boundary(MAX_HEADER_BYTES)]).next().unwrap_or(header);
            let label = self.span(&first_line[first_line.find('#').unwrap_or(first_line.len())..]);
            let (at, parameters) = (self.span(first_line), self.parameters(']')?);
            &mut sections.states.push_mut(State { number, at, label, provenance, parameters, body: Vec::new() }).body
        } else if self.eat_word("function") {
            let name = self.name()?;
            self.expect('(')?;
            let (arguments, results) = (self.names(')')?, self.names(']')?);
            &mut sections.functions.push_mut(Function { name, arguments, results, provenance, body: Vec::new() }).body
        } else {
            return self.expected("`Statedef` or `Function`");
        };
        while !self.rest.is_empty() && !self.rest.starts_with('[') {
            body.push(self.statement()?);
        }
        Ok(())
    }

    /// Reads statements up to a closing brace or the next arm of a `switch`.
    fn statements(&mut self) -> Result<Vec<Statement>> {
        let mut body = Vec::new();
        while !self.rest.starts_with('}') && !["case", "default"].iter().any(|arm| self.is_at_word(arm)) {
            if self.rest.is_empty() || self.rest.starts_with('[') {
                return self.expected("`}`");
            }
            body.push(self.statement()?);
        }
        // Most blocks hold one statement, and a vector starts with room for four.
        body.shrink_to_fit();
        Ok(body)
    }

    /// Reads the inside of braces, and the closing one.
    fn block(&mut self) -> Result<Vec<Statement>> {
        let body = self.statements()?;
        self.expect('}').map(|()| body)
    }

    fn statement(&mut self) -> Result<Statement> {
        if self.depth >= MAX_BLOCK_DEPTH {
            return Err(
                Diagnostic::error("zss-syntax", format!("blocks nest past the limit of {MAX_BLOCK_DEPTH}")).into()
            );
        }
        let at = self.span(self.word());
        let (mut ignore_hit_pause, mut persistent) = (false, None);
        loop {
            if self.eat_word("ignorehitpause") {
                ignore_hit_pause = true;
            } else if self.eat_word("persistent") {
                self.expect('(')?;
                persistent = Some(leading_integer(self.sentence()));
                self.expect(')')?;
            } else {
                break;
            }
        }
        self.depth += 1;
        let kind = self.compound()?;
        self.depth -= 1;
        Ok(Statement { at, ignore_hit_pause, persistent, kind })
    }

    fn compound(&mut self) -> Result<StatementKind> {
        if self.eat('{') {
            self.block().map(StatementKind::Block)
        } else if self.eat_word("if") {
            let (condition, body) = (self.sentence_before('{')?, self.block()?);
            let otherwise = if self.eat_word("else") { Some(Box::new(self.statement()?)) } else { None };
            Ok(StatementKind::If { condition, body, otherwise })
        } else if self.eat_word("while") {
            Ok(StatementKind::While { condition: self.sentence_before('{')?, body: self.block()? })
        } else if self.eat_word("for") {
            self.for_loop()
        } else if self.eat_word("switch") {
            self.switch()
        } else {
            self.simple()
        }
    }

    fn for_loop(&mut self) -> Result<StatementKind> {
        let is_named = !self.word().is_empty() && skip_blanks(&self.rest[self.word().len()..]).starts_with('=');
        let variable = if is_named { self.names('=')?.pop() } else { None };
        let from = self.sentence_before(';')?;
        let to = self.sentence();
        self.eat(';');
        let step = Some(self.sentence_before('{')?).filter(|step| !step.is_empty());
        Ok(StatementKind::For { variable, from, to: self.span(to), step, body: self.block()? })
    }

    fn switch(&mut self) -> Result<StatementKind> {
        let subject = self.sentence_before('{')?;
        let mut cases: Vec<Case> = Vec::new();
        while !self.eat('}') {
            let mut values = Vec::new();
            if self.eat_word("case") {
                while values.is_empty() || self.eat(';') {
                    let value = self.sentence();
                    values.push(self.span(value));
                }
            } else if !self.eat_word("default") {
                return self.expected("`case` or `default`");
            }
            self.expect(':')?;
            cases.push(Case { values, body: self.statements()? });
        }
        sort_by_key(&mut cases, |case| case.values.is_empty());
        Ok(StatementKind::Switch { subject, cases })
    }

    fn simple(&mut self) -> Result<StatementKind> {
        let word = self.word();
        if self.eat_word("let") {
            let names = self.names('=')?;
            if self.eat_word("call") {
                return self.call(names);
            }
            Ok(StatementKind::Let { names, values: self.sentence_before(';')? })
        } else if self.eat_word("call") {
            self.call(Vec::new())
        } else if self.eat_word("break") {
            self.expect(';').map(|()| StatementKind::Break)
        } else if self.eat_word("continue") {
            self.expect(';').map(|()| StatementKind::Continue)
        } else if !word.is_empty() && skip_blanks(&self.rest[word.len()..]).starts_with('{') {
            let name = self.name()?;
            self.expect('{')?;
            Ok(StatementKind::Controller(Controller { name, triggers: None, parameters: self.parameters('}')? }))
        } else if self.eat(';') {
            Ok(StatementKind::Block(Vec::new()))
        } else {
            self.sentence_before(';').map(StatementKind::Expression)
        }
    }

    fn call(&mut self, results: Vec<Span>) -> Result<StatementKind> {
        let function = self.name()?;
        self.expect('(')?;
        let arguments = self.sentence_before(')')?;
        self.expect(';').map(|()| StatementKind::Call { function, arguments, results })
    }
}
