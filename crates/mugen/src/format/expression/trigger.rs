//! The triggers that have a syntax of their own.
//!
//! The old-style ones become ordinary comparisons: `AnimElem = 3, >= 1` is `animelem(3) >= 1`, `TimeMod = 4, 1` is
//! `time % 4 = 1`, and `ProjHit7 = 1` is `projhittime(7) = 0`.

use super::{
    BinaryOp, Call, Expr, Pattern, UnaryOp,
    lexer::Token,
    parser::{Parsed, Parser},
};
use crate::format::HitAttr;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    Redirection,
    /// A word follows without brackets, as in `pos x`.
    Suffixed,
    /// The arguments whose bits are set are words.
    Words(u8),
    /// It can only be compared with a word.
    Enumeration,
    Attribute,
    HitByAttr,
    AnimElem,
    TimeMod,
    /// The trigger that it is short for, and the length of its name before the id.
    Projectile(&'static str, usize),
}

const PROJECTILE_EVENTS: [(&str, &str); 3] =
    [("projhit", "projhittime"), ("projcontact", "projcontacttime"), ("projguarded", "projguardedtime")];

fn form(name: &str) -> Form {
    let mut buffer = [0; 24];
    let Some(lower) = buffer.get_mut(..name.len()) else { return Form::Plain };
    lower.copy_from_slice(name.as_bytes());
    lower.make_ascii_lowercase();
    match &*lower {
        b"root" | b"parent" | b"helper" | b"target" | b"partner" | b"enemy" | b"enemynear" | b"playerid" | b"p2"
        | b"stateowner" | b"player" | b"playerindex" | b"helperindex" => Form::Redirection,
        b"pos" | b"vel" | b"screenpos" | b"camerapos" | b"hitvel" | b"p2dist" | b"p2bodydist" | b"rootdist"
        | b"parentdist" | b"localcoord" | b"scale" | b"offset" | b"alpha" | b"drawpal" => Form::Suffixed,
        b"const" | b"gethitvar" | b"map" | b"stagevar" | b"hitdefvar" | b"helpervar" | b"bgmvar" | b"gameoption"
        | b"isasserted" | b"inputtime" | b"movehitvar" | b"envshakevar" | b"fightscreenvar" | b"fightscreenstate"
        | b"gamevar" | b"motifstate" | b"motifvar" | b"palfxvar" | b"animelemvar" | b"spritevar" | b"stageconst"
        | b"debugmode" | b"zoomvar" | b"analog" => Form::Words(0b1),
        b"soundvar" => Form::Words(0b10),
        b"explodvar" | b"projvar" | b"stagebgvar" | b"projclsnoverlap" => Form::Words(0b100),
        b"clsnvar" | b"clsnoverlap" => Form::Words(0b101),
        b"statetype" | b"p2statetype" | b"prevstatetype" | b"movetype" | b"p2movetype" | b"prevmovetype"
        | b"physics" | b"teammode" => Form::Enumeration,
        b"hitdefattr" | b"reversaldefattr" => Form::Attribute,
        b"hitbyattr" => Form::HitByAttr,
        b"animelem" => Form::AnimElem,
        b"timemod" => Form::TimeMod,
        lower => {
            let is_event =
                |event: &str| lower.strip_prefix(event.as_bytes()).is_some_and(|id| id.iter().all(u8::is_ascii_digit));
            let event = PROJECTILE_EVENTS.iter().find(|(event, _)| is_event(event));
            event.map_or(Form::Plain, |(event, timer)| Form::Projectile(timer, event.len()))
        }
    }
}

/// What a call is compared with, when that is not a number or a string.
fn compared_form(call: &Call) -> Form {
    let is = |word: &str, name| word.eq_ignore_ascii_case(name);
    match (form(call.name), call.arguments.last()) {
        (Form::Words(_), Some(Expr::Word(word))) if !is(call.name, "map") && !is(call.name, "const") => {
            if is(word, "attr") {
                Form::Attribute
            } else if is(word, "hitflag") || is(word, "guardflag") {
                Form::Enumeration
            } else {
                Form::Plain
            }
        }
        (form, _) => form,
    }
}

fn call_of<'a>(name: &'static str, argument: i32) -> Expr<'a> {
    Expr::Call(Call { name, arguments: vec![Expr::Int(argument)] })
}

impl<'a> Parser<'a> {
    /// Reads what follows a name.
    pub(super) fn trigger(&mut self, name: &'a str) -> Parsed<Expr<'a>> {
        match form(name) {
            Form::AnimElem => {
                let element = self.old_style_number()?;
                self.old_style_test(call_of("animelem", element))
            }
            Form::TimeMod => {
                let divisor = Expr::Int(self.old_style_number()?);
                let time = Expr::Call(Call { name: "time", arguments: Vec::new() });
                self.old_style_test(BinaryOp::Remainder.of(time, divisor))
            }
            Form::Projectile(timer, length) => self.projectile_event(timer, name[length..].parse().unwrap_or(0)),
            Form::HitByAttr => {
                self.expect('(')?;
                let value = Pattern::Attr(self.attribute()?);
                self.expect(')')?;
                Ok(Expr::Is { trigger: Call { name, arguments: Vec::new() }, negated: false, value })
            }
            Form::Redirection => {
                let to = self.call(name, Form::Redirection)?;
                self.expect(',')?;
                if matches!(self.lexer.token, Token::Symbol('!' | '~' | '(')) {
                    self.refused = Some("a redirection must be followed directly by a trigger");
                }
                Ok(Expr::Redirect { to, inner: Box::new(self.lone_value()?) })
            }
            form => {
                let call = self.call(name, form)?;
                self.after_call(call, form)
            }
        }
    }

    fn call(&mut self, name: &'a str, form: Form) -> Parsed<Call<'a>> {
        let mut arguments = Vec::new();
        if form == Form::Suffixed {
            let Token::Name(word) = self.lexer.token else { return self.expected(&format!("the axis of `{name}`")) };
            self.lexer.advance();
            arguments.push(Expr::Word(word));
        } else if self.lexer.eat('(') {
            let mut words = if let Form::Words(words) = form { words } else { 0 };
            loop {
                arguments.push(if words & 1 == 1 { self.word()? } else { self.expression()? });
                words >>= 1;
                if !self.lexer.eat(',') {
                    break;
                }
            }
            self.expect(')')?;
        }
        Ok(Call { name, arguments })
    }

    fn word(&mut self) -> Parsed<Expr<'a>> {
        let start = self.lexer.start;
        while matches!(self.lexer.token, Token::Name(_) | Token::Number(_)) {
            self.lexer.advance();
        }
        match self.lexer.since(start) {
            "" => self.expected("a name"),
            word => Ok(Expr::Word(word)),
        }
    }

    fn after_call(&mut self, call: Call<'a>, form: Form) -> Parsed<Expr<'a>> {
        let compared = if matches!(form, Form::Words(_)) { compared_form(&call) } else { form };
        let needs_pattern = matches!(compared, Form::Enumeration | Form::Attribute);
        match self.lexer.token {
            Token::Assign => {
                self.lexer.advance();
                let value = Box::new(self.operand(BinaryOp::BitAnd.precedence())?);
                Ok(Expr::Assign { target: call, value })
            }
            Token::Operator(operator @ (BinaryOp::Equal | BinaryOp::NotEqual))
                if needs_pattern || matches!(self.lexer.peek(), Token::String(_)) =>
            {
                self.lexer.advance();
                let value = self.pattern(compared)?;
                Ok(Expr::Is { trigger: call, negated: operator == BinaryOp::NotEqual, value })
            }
            _ if form == Form::Attribute => {
                self.doubtful = Some("it has no `=`, so it is never true");
                if matches!(self.lexer.token, Token::Name(_)) {
                    self.attribute()?;
                }
                Ok(Expr::Int(0))
            }
            // The subject of a `switch` ends before its comparison.
            Token::End => Ok(Expr::Call(call)),
            _ if form == Form::Enumeration || call.is("command") => {
                let negated = self.old_style_equals()?;
                Ok(Expr::Is { trigger: call, negated, value: self.pattern(form)? })
            }
            _ => Ok(Expr::Call(call)),
        }
    }

    fn pattern(&mut self, form: Form) -> Parsed<Pattern<'a>> {
        match self.lexer.token {
            _ if form == Form::Attribute => self.attribute().map(Pattern::Attr),
            Token::String(string) => {
                self.lexer.advance();
                Ok(Pattern::String(string))
            }
            Token::Name(_) => {
                let start = self.lexer.start;
                self.lexer.advance();
                // A hitflag may end in a sign, which then has no operand after it.
                let is_sign = matches!(self.lexer.token, Token::Operator(BinaryOp::Add | BinaryOp::Subtract));
                if is_sign && matches!(self.lexer.peek(), Token::End | Token::Operator(_) | Token::Symbol(')' | ',')) {
                    self.lexer.advance();
                }
                Ok(Pattern::Word(self.lexer.since(start)))
            }
            _ => self.expected("a name"),
        }
    }

    /// Reads `SC, NA, SA`, and leaves a comma that no class follows.
    fn attribute(&mut self) -> Parsed<HitAttr> {
        let mut bits = 0;
        if let Token::Name(stances) = self.lexer.token {
            let Some(stances) = stances.chars().try_fold(0, |all, letter| Some(all | HitAttr::stance(letter)?)) else {
                return self.expected("S, C or A");
            };
            bits = stances;
            self.lexer.advance();
        }
        while self.lexer.token == Token::Symbol(',')
            && let Token::Name(word) = self.lexer.peek()
            && let Some(class) = HitAttr::class(word)
        {
            bits |= class;
            self.lexer.advance();
            self.lexer.advance();
        }
        Ok(HitAttr(bits))
    }

    /// Skips to the next operator that ends in `=`, as the engine does, and says whether that is `!=`.
    fn old_style_equals(&mut self) -> Parsed<bool> {
        let mut ahead = self.lexer;
        while !matches!(ahead.token, Token::Operator(_)) || !ahead.written().ends_with('=') {
            if ahead.advance() == Token::End {
                return self.expected("`=`");
            }
        }
        if self.lexer.token != Token::Operator(BinaryOp::Equal) {
            self.doubtful = Some("a trigger that takes only `=` has something else, which the engine ignores");
        }
        self.lexer = ahead;
        Ok(self.lexer.advance() == Token::Operator(BinaryOp::NotEqual))
    }

    /// Reads the `= 3` of `AnimElem = 3`.
    fn old_style_number(&mut self) -> Parsed<i32> {
        self.old_style_equals()?;
        if let Token::Number(_) = self.lexer.token
            && let Some(number) = self.whole_number()
        {
            return Ok(number);
        }
        self.expected("a whole number")
    }

    fn whole_number(&mut self) -> Option<i32> {
        let mut ahead = self.lexer;
        let negative = ahead.token == Token::Operator(BinaryOp::Subtract);
        if negative {
            ahead.advance();
        }
        let Token::Number(digits) = ahead.advance() else { return None };
        let number = digits.parse::<f64>().ok().filter(|number| number.fract() == 0.0)? as i32;
        self.lexer = ahead;
        Some(if negative { -number } else { number })
    }

    /// Reads the `, >= 0` of `AnimElem = 3, >= 0`. Without it, the test is `= 0`.
    fn old_style_test(&mut self, value: Expr<'a>) -> Parsed<Expr<'a>> {
        let before = self.lexer;
        let has_comma = self.lexer.eat(',');
        let operator = match self.lexer.token {
            Token::Operator(operator) if matches!(operator.precedence(), 7 | 8) => Some(operator),
            _ => None,
        };
        if operator.is_some() {
            self.lexer.advance();
        }
        let comparison = operator.unwrap_or(BinaryOp::Equal);
        if has_comma || operator.is_some() {
            if matches!(self.lexer.token, Token::Symbol('[' | '(')) {
                return self.right_side(value, comparison);
            }
            if let Some(number) = self.whole_number() {
                return Ok(comparison.of(value, Expr::Int(number)));
            }
            if operator.is_some() {
                self.refused = Some("the second part of this trigger must be a whole number");
                return Ok(comparison.of(value, self.lone_value()?));
            }
        }
        // The comma, if any, separates arguments.
        self.lexer = before;
        Ok(BinaryOp::Equal.of(value, Expr::Int(0)))
    }

    fn projectile_event(&mut self, timer: &'static str, id: i32) -> Parsed<Expr<'a>> {
        let wanted = self.old_style_number()? != 0;
        let has_test = self.lexer.token == Token::Symbol(',');
        let mut test = self.old_style_test(call_of(timer, id))?;
        if has_test {
            test = BinaryOp::And.of(BinaryOp::GreaterOrEqual.of(call_of(timer, id), Expr::Int(0)), test);
        }
        Ok(if wanted { test } else { Expr::Unary(UnaryOp::Not, Box::new(test)) })
    }

    /// Reads the subject of a `switch`, in which a trigger such as `statetype` stands without its comparison.
    pub(super) fn case_subject(&mut self) -> Parsed<Expr<'a>> {
        match self.lexer.token {
            Token::Name(name) if self.lexer.peek() == Token::End && !name.starts_with('$') => {
                Ok(Expr::Call(Call { name, arguments: Vec::new() }))
            }
            _ => super::parse(self.lexer.text),
        }
    }

    pub(super) fn case(&mut self, subject: Expr<'a>) -> Parsed<Expr<'a>> {
        match subject {
            Expr::Redirect { to, inner } => Ok(Expr::Redirect { to, inner: Box::new(self.case(*inner)?) }),
            Expr::Call(call) => match compared_form(&call) {
                Form::AnimElem => {
                    let Some(element) = self.whole_number() else { return self.expected("a whole number") };
                    self.old_style_test(call_of("animelem", element))
                }
                form if matches!(form, Form::Enumeration | Form::Attribute)
                    || matches!(self.lexer.token, Token::String(_)) =>
                {
                    Ok(Expr::Is { trigger: call, negated: false, value: self.pattern(form)? })
                }
                _ => self.right_side(Expr::Call(call), BinaryOp::Equal),
            },
            subject => self.right_side(subject, BinaryOp::Equal),
        }
    }
}
