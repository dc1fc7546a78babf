//! States in CNS syntax. Lines are skipped where Ikemen GO skips them.

use actionscope_model::Diagnostic;

use super::{CodeLine, Reader, code_lines, leading_integer, quoted, state_number, strip_word, trim};
use crate::format::{Constants, Controller, Parameter, Provenance, Span, State, Statement, StatementKind, Trigger};

/// The highest trigger number that the engine takes.
const MAX_TRIGGER_GROUP: u32 = 65_536;

/// What the next `name = value` belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Outside any state.
    Outside,
    /// Under a header that the engine skips, after which the state goes on.
    Skipped,
    /// After a section that ended the state early, on this line.
    CutOff(u32),
    Statedef,
    Controller,
}

struct CnsReader<'a, 'r> {
    reader: &'r mut Reader<'a>,
    states: Vec<State>,
    place: Place,
    /// The lines of the current controller are gathered here, so that its own lists are allocated once.
    parameters: Vec<Parameter>,
    triggers: Vec<Trigger>,
    has_hit_pause_line: bool,
}

/// Every state in the file, repeats included.
pub fn read(reader: &mut Reader, constants: &Constants, provenance: Provenance) -> Vec<State> {
    let text = reader.text;
    let (states, parameters, triggers) = Default::default();
    let mut cns = CnsReader { reader, states, place: Place::Outside, parameters, triggers, has_hit_pause_line: false };
    for line in code_lines(text) {
        if line.code.starts_with('[') {
            cns.finish_section();
            cns.header(line, constants, provenance);
        } else if matches!(cns.place, Place::Statedef | Place::Controller) {
            cns.line(line);
        }
    }
    cns.finish_section();
    cns.states
}

fn after_keyword<'a>(header: &'a str, keyword: &str) -> Option<&'a str> {
    strip_word(header, keyword).filter(|rest| rest.starts_with(char::is_whitespace))
}

impl<'a> CnsReader<'a, '_> {
    fn header(&mut self, line: CodeLine<'a>, constants: &Constants, provenance: Provenance) {
        let in_state = matches!(self.place, Place::Skipped | Place::Statedef | Place::Controller);
        let Some(header) = line.header() else {
            if strip_word(&line.code[1..], "state").is_some() {
                let message = "this header does not end in `]`, so Ikemen GO skips it and the lines under it";
                let remark = Diagnostic::warning("unclosed-header", message);
                self.reader.remark(line.number, remark.with_fix("End the line with `]`, before any `;`."));
            }
            self.place = if in_state { Place::Skipped } else { self.place };
            return;
        };
        if let Some(number) = after_keyword(header, "statedef") {
            self.statedef(line, number, constants, provenance);
        } else if after_keyword(header, "state").is_none() {
            self.place = if in_state { Place::CutOff(line.number) } else { self.place };
        } else if let (true, Some(state)) = (in_state, self.states.last_mut()) {
            let controller = Controller { name: Span::default(), triggers: None, parameters: Vec::new() };
            let (at, kind) = (self.reader.span(line.number, header), StatementKind::Controller(controller));
            state.body.push(Statement { at, ignore_hit_pause: false, persistent: None, kind });
            (self.place, self.has_hit_pause_line) = (Place::Controller, false);
        } else if let Place::CutOff(cut) = self.place {
            let message = "this is not a `[State ...]` header, so Ikemen GO skips the rest of the state's controllers";
            let remark = Diagnostic::warning("state-cut-off", message);
            self.reader
                .remark(cut, remark.with_fix("Start it with `[State` and a space, or move it out of the state."));
            self.place = Place::Outside;
        }
    }

    fn statedef(&mut self, line: CodeLine<'a>, number: &'a str, constants: &Constants, provenance: Provenance) {
        match state_number(number, constants) {
            Ok((number, rest)) => {
                let label = &line.whole[self.reader.offset(rest) - self.reader.offset(line.whole)..];
                let [at, label] = [line.code, label].map(|part| self.reader.span(line.number, part));
                self.states.push(State { number, at, label, provenance, parameters: Vec::new(), body: Vec::new() });
                self.place = Place::Statedef;
            }
            Err(error) => {
                self.reader.remark(line.number, error.into());
                self.place = Place::Outside;
            }
        }
    }

    fn line(&mut self, line: CodeLine<'a>) {
        let Some((name, value)) = split_parameter(line.code) else {
            // Rules and decorations cannot be mistaken for code.
            if line.code.starts_with(|letter: char| letter.is_ascii_alphanumeric() || "(&".contains(letter)) {
                let message = format!("{} is not `name = value`, so it is ignored", quoted(line.code));
                let fix = "Add the `=`, join it to the line above, or start it with `;` if it is a comment.";
                self.reader.remark(line.number, Diagnostic::warning("ignored-line", message).with_fix(fix));
            }
            return;
        };
        let parameter =
            Parameter { name: self.reader.span(line.number, name), value: self.reader.span(line.number, value) };
        let statement = self.states.last_mut().and_then(|state| state.body.last_mut());
        let Some(statement) = statement.filter(|_| self.place == Place::Controller) else {
            return self.parameters.push(parameter);
        };
        if let Some(group) = strip_word(name, "trigger").and_then(trigger_group) {
            self.triggers.push(Trigger { group, condition: parameter.value });
        } else if let StatementKind::Controller(controller) = &mut statement.kind
            && controller.name.line == 0
            && name.eq_ignore_ascii_case("type")
        {
            controller.name = parameter.value;
        } else if statement.persistent.is_none() && name.eq_ignore_ascii_case("persistent") {
            statement.persistent = Some(leading_integer(value));
        } else if !self.has_hit_pause_line && name.eq_ignore_ascii_case("ignorehitpause") {
            (statement.ignore_hit_pause, self.has_hit_pause_line) = (leading_integer(value) != 0, true);
        } else {
            self.parameters.push(parameter);
        }
    }

    fn finish_section(&mut self) {
        let Some(state) = self.states.last_mut() else { return };
        match (self.place, state.body.last_mut().map(|statement| &mut statement.kind)) {
            (Place::Statedef, _) => state.parameters = self.parameters.clone(),
            (Place::Controller, Some(StatementKind::Controller(controller))) => {
                controller.parameters = self.parameters.clone();
                controller.triggers = Some(self.triggers.clone());
            }
            _ => {}
        }
        self.parameters.clear();
        self.triggers.clear();
    }
}

fn trigger_group(suffix: &str) -> Option<u32> {
    match suffix.parse() {
        Ok(group @ 1..=MAX_TRIGGER_GROUP) => Some(group),
        _ => suffix.eq_ignore_ascii_case("all").then_some(Trigger::ALL),
    }
}

/// Splits at the first `=` outside brackets. The name ends at its first blank, unless it is such as `var (1)`.
fn split_parameter(code: &str) -> Option<(&str, &str)> {
    // Nearly every line is a plain word, then `=`.
    let length = code.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'.').count();
    if let (1.., Some(value)) = (length, code[length..].trim_ascii_start().strip_prefix('=')) {
        return Some((&code[..length], trim(value)));
    }
    let (mut open, mut first_blank, mut call_end) = (0_u32, None, None);
    for (index, byte) in code.bytes().enumerate() {
        match byte {
            b'(' => open += 1,
            b')' if open > 0 => {
                open -= 1;
                call_end = call_end.or((open == 0).then_some(index + 1));
            }
            b' ' | b'\t' => first_blank = first_blank.or(Some(index)),
            b'=' if open == 0 => {
                let name = trim(&code[..call_end.or(first_blank).unwrap_or(index)]);
                return (!name.is_empty()).then_some((name, trim(&code[index + 1..])));
            }
            _ => {}
        }
    }
    None
}
