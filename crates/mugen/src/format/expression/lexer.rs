//! Cuts an expression into tokens.

use super::BinaryOp;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    End,
    Number(&'a str),
    Name(&'a str),
    String(&'a str),
    Operator(BinaryOp),
    Assign,
    /// Punctuation, `!`, `~`, or a character that has no meaning.
    Symbol(char),
}

#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    pub text: &'a str,
    pub token: Token<'a>,
    /// Where the current token starts.
    pub start: usize,
    /// Where the token before it ended.
    pub previous_end: usize,
    end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexer = Self { text, token: Token::End, start: 0, previous_end: 0, end: 0 };
        lexer.advance();
        lexer
    }

    /// Moves on, and gives the token that was current.
    pub fn advance(&mut self) -> Token<'a> {
        let rest = skip_blanks(&self.text[self.end..]);
        let (token, length) = first_token(rest);
        self.previous_end = self.end;
        self.start = self.text.len() - rest.len();
        self.end = self.start + length;
        std::mem::replace(&mut self.token, token)
    }

    pub fn peek(mut self) -> Token<'a> {
        self.advance();
        self.token
    }

    pub fn eat(&mut self, symbol: char) -> bool {
        let found = self.token == Token::Symbol(symbol);
        if found {
            self.advance();
        }
        found
    }

    /// The current token as written.
    pub fn written(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// From `start` to the end of the last token passed.
    pub fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.previous_end).unwrap_or_default()
    }
}

/// Skips white space, and the `#` comments that a ZSS expression of several lines may hold.
pub fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        text = match text.as_bytes().first() {
            Some(b'#') => text.trim_start_matches(|letter| !matches!(letter, '\n' | '\r')),
            Some(0x80..) if text.starts_with(char::is_whitespace) => text.trim_start(),
            _ => return text,
        };
    }
}

/// The length of the name at the start of the text.
pub fn name_length(text: &str) -> usize {
    let in_name = |letter: char| match letter {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '.' | '$' | '@' | '\'' | '?' => true,
        _ => !letter.is_ascii() && !letter.is_whitespace(),
    };
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    text[plain..].find(|letter| !in_name(letter)).map_or(text.len(), |length| plain + length)
}

fn first_token(text: &str) -> (Token<'_>, usize) {
    use BinaryOp::*;
    let operator = |operator, length| (Token::Operator(operator), length);
    match text.as_bytes() {
        [] => (Token::End, 0),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let length = number_length(text.as_bytes());
            (Token::Number(&text[..length]), length)
        }
        [b'"', ..] => match text[1..].split_once('"') {
            Some((string, _)) => (Token::String(string), string.len() + 2),
            None => (Token::Symbol('"'), 1),
        },
        [b':', b'=', ..] => (Token::Assign, 2),
        [b'*', b'*', ..] => operator(Power, 2),
        [b'<', b'=', ..] => operator(LessOrEqual, 2),
        [b'>', b'=', ..] => operator(GreaterOrEqual, 2),
        [b'!', b'=', ..] => operator(NotEqual, 2),
        [b'&', b'&', ..] => operator(And, 2),
        [b'^', b'^', ..] => operator(Xor, 2),
        [b'|', b'|', ..] => operator(Or, 2),
        [b'*', ..] => operator(Multiply, 1),
        [b'/', ..] => operator(Divide, 1),
        [b'%', ..] => operator(Remainder, 1),
        [b'+', ..] => operator(Add, 1),
        [b'-', ..] => operator(Subtract, 1),
        [b'<', ..] => operator(Less, 1),
        [b'>', ..] => operator(Greater, 1),
        [b'=', ..] => operator(Equal, 1),
        [b'&', ..] => operator(BitAnd, 1),
        [b'^', ..] => operator(BitXor, 1),
        [b'|', ..] => operator(BitOr, 1),
        [first, ..] => match name_length(text) {
            0 => (Token::Symbol(char::from(*first)), 1),
            length => (Token::Name(&text[..length]), length),
        },
    }
}

/// The length of the digits, fraction and exponent at the start.
pub fn number_length(bytes: &[u8]) -> usize {
    let after_digits = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut length = after_digits(0);
    if bytes.get(length) == Some(&b'.') {
        length = after_digits(length + 1);
    }
    match bytes[length..] {
        [b'e' | b'E', b'0'..=b'9', ..] => after_digits(length + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => after_digits(length + 2),
        _ => length,
    }
}
