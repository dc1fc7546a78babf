//! Operators, intervals and lists.

use super::{
    BinaryOp, Expr, Interval, Item, List, SyntaxError, UnaryOp,
    lexer::{Lexer, Token},
};

/// How deep brackets, arguments and right-hand operands may nest.
pub const MAX_NESTING: u32 = 200;
/// How deep a tree may be. Each operator of a chain such as `a || b || c` adds one.
pub const MAX_DEPTH: u32 = 600;

pub(super) type Parsed<T> = Result<T, SyntaxError>;

/// Reads one whole expression. A trailing comma is ignored.
pub fn parse(text: &str) -> Parsed<Expr<'_>> {
    let mut parser = Parser::new(text);
    let expr = parser.expression()?;
    parser.lexer.eat(',');
    parser.finish().map(|()| expr)
}

/// Reads a parameter's values. A blank text gives none, and a trailing comma is ignored.
pub fn parse_list(text: &str) -> List<'_> {
    let mut parser = Parser::new(text);
    let mut items = Vec::new();
    let error = parser.list(&mut items).err();
    List { items, error, refused: parser.refused, doubtful: parser.doubtful }
}

/// Reads an arm of a ZSS `switch` as `subject = value`.
pub fn parse_case<'a>(subject: &'a str, value: &'a str) -> Parsed<Expr<'a>> {
    let subject = Parser::new(subject).case_subject()?;
    let mut parser = Parser::new(value);
    let expr = parser.case(subject)?;
    parser.finish().map(|()| expr)
}

pub(super) struct Parser<'a> {
    pub lexer: Lexer<'a>,
    pub refused: Option<&'static str>,
    pub doubtful: Option<&'static str>,
    nesting: u32,
    /// The depth of what has been read at the current level of nesting.
    depth: u32,
}

impl BinaryOp {
    /// Higher binds tighter.
    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::Xor => 2,
            Self::And => 3,
            Self::BitOr => 4,
            Self::BitXor => 5,
            Self::BitAnd => 6,
            Self::Equal | Self::NotEqual => 7,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 8,
            Self::Add | Self::Subtract => 9,
            Self::Multiply | Self::Divide | Self::Remainder => 10,
            Self::Power => 11,
        }
    }

    pub(super) fn of<'a>(self, left: Expr<'a>, right: Expr<'a>) -> Expr<'a> {
        Expr::Binary(self, Box::new(left), Box::new(right))
    }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { lexer: Lexer::new(text), refused: None, doubtful: None, nesting: 0, depth: 0 }
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        Err(SyntaxError(match self.lexer.token {
            Token::End => format!("{what} is missing at the end"),
            _ => format!("{what} should stand where `{}` is", self.lexer.written().escape_debug()),
        }))
    }

    pub fn expect(&mut self, symbol: char) -> Parsed<()> {
        if self.lexer.eat(symbol) { Ok(()) } else { self.expected(&format!("`{symbol}`")) }
    }

    fn finish(&self) -> Parsed<()> {
        if self.lexer.token == Token::End { Ok(()) } else { self.expected("an operator") }
    }

    fn list(&mut self, items: &mut Vec<Item<'a>>) -> Parsed<()> {
        while self.lexer.token != Token::End {
            let start = self.lexer.start;
            let expr = self.expression()?;
            items.push(Item { expr, text: self.lexer.since(start) });
            if !self.lexer.eat(',') {
                break;
            }
        }
        self.finish()
    }

    pub fn expression(&mut self) -> Parsed<Expr<'a>> {
        self.operand(0)
    }

    /// Reads a value, and the operators after it that bind tighter than `precedence`.
    pub fn operand(&mut self, precedence: u8) -> Parsed<Expr<'a>> {
        if self.nesting >= MAX_NESTING {
            return Err(SyntaxError(format!("it nests past the limit of {MAX_NESTING} levels")));
        }
        let outer_depth = std::mem::take(&mut self.depth);
        self.nesting += 1;
        let mut value = self.value()?;
        // The engine takes `x!` as `!x`. After a prefix or a redirection, that is the caller's to read.
        while precedence != u8::MAX && self.depth < MAX_DEPTH && self.lexer.eat('!') {
            (value, self.depth) = (Expr::Unary(UnaryOp::Not, Box::new(value)), self.depth + 1);
        }
        let expr = self.operators(value, precedence)?;
        self.nesting -= 1;
        self.depth = outer_depth.max(self.depth + 1);
        Ok(expr)
    }

    /// Reads a value with no operator after it.
    pub fn lone_value(&mut self) -> Parsed<Expr<'a>> {
        self.operand(u8::MAX)
    }

    fn operators(&mut self, mut left: Expr<'a>, precedence: u8) -> Parsed<Expr<'a>> {
        while let Token::Operator(operator) = self.lexer.token
            && operator.precedence() > precedence
        {
            self.depth += 1;
            if self.depth > MAX_DEPTH {
                return Err(SyntaxError(format!("it chains operators past the limit of {MAX_DEPTH}")));
            }
            self.lexer.advance();
            left = self.right_side(left, operator)?;
        }
        Ok(left)
    }

    /// Reads what follows an operator: its right operand or, after `=` and `!=`, an interval.
    pub fn right_side(&mut self, left: Expr<'a>, operator: BinaryOp) -> Parsed<Expr<'a>> {
        let is_equality = matches!(operator, BinaryOp::Equal | BinaryOp::NotEqual);
        if !is_equality || !matches!(self.lexer.token, Token::Symbol('[' | '(')) {
            return Ok(operator.of(left, self.operand(operator.precedence())?));
        }
        let includes_low = self.lexer.advance() == Token::Symbol('[');
        let low = self.expression()?;
        if !includes_low && self.lexer.eat(')') {
            return Ok(operator.of(left, self.operators(low, operator.precedence())?));
        }
        self.expect(',')?;
        let high = self.expression()?;
        let includes_high = self.lexer.eat(']');
        if !includes_high && !self.lexer.eat(')') {
            return self.expected("`]` or `)`");
        }
        let negated = operator == BinaryOp::NotEqual;
        Ok(Expr::Interval(Box::new(Interval { value: left, negated, low, includes_low, high, includes_high })))
    }

    fn value(&mut self) -> Parsed<Expr<'a>> {
        let unary = match self.lexer.token {
            Token::Operator(BinaryOp::Subtract) => UnaryOp::Negate,
            Token::Symbol('!') => UnaryOp::Not,
            Token::Symbol('~') => UnaryOp::BitNot,
            _ => return self.primary(),
        };
        self.lexer.advance();
        if let (UnaryOp::Negate, Token::Number(digits)) = (unary, self.lexer.token) {
            self.lexer.advance();
            return Ok(number(digits, -1.0));
        }
        Ok(Expr::Unary(unary, Box::new(self.lone_value()?)))
    }

    fn primary(&mut self) -> Parsed<Expr<'a>> {
        match self.lexer.token {
            Token::Number(_) | Token::String(_) | Token::Name(_) | Token::Symbol('(') => {}
            // The language has no unary plus, but the engine lets one pass.
            Token::Operator(BinaryOp::Add) => {}
            _ => return self.expected("a value"),
        }
        match self.lexer.advance() {
            Token::Number(digits) => Ok(number(digits, 1.0)),
            Token::String(string) => Ok(Expr::String(string)),
            Token::Name(name) => {
                name.strip_prefix('$').map_or_else(|| self.trigger(name), |name| Ok(Expr::Local(name)))
            }
            Token::Operator(_) => self.lone_value(),
            _ => {
                let inner = self.expression()?;
                self.expect(')').map(|()| inner)
            }
        }
    }
}

/// A whole number that is out of range sticks at the limit, as in the engine.
fn number(digits: &str, sign: f64) -> Expr<'static> {
    if let Ok(whole) = digits.parse::<i32>() {
        return Expr::Int(whole * sign as i32);
    }
    let value = digits.parse::<f64>().unwrap_or_default() * sign;
    if digits.bytes().all(|byte| byte.is_ascii_digit()) { Expr::Int(value as i32) } else { Expr::Float(value as f32) }
}
