//! Words an expression. A function's token holds its opening bracket, and a token of its own closes it.

use actionscope_model::Style;

use super::{Access, Kind, Mention, Sentence, Which, Writer, variable};
use crate::{
    definitions::Class,
    events::{Token, Tokens, names_an_object, owner, parse},
};

const ALTERABLE_VALUE: i16 = 16;
const ALTERABLE_STRING: i16 = 19;
const FLAG: i16 = 13;
const VALUE_BY_NUMBER: i16 = 30;
const STRING_BY_NUMBER: i16 = 31;

impl<'a> Writer<'a> {
    pub(super) fn expression(&mut self, data: &[u8]) {
        let mut tokens = Tokens::of(data);
        let mut unopened = None;
        let (mut expects_value, mut names_a_loop) = (true, false);
        while let Some(token) = tokens.next() {
            let opens = self.known_to_open(&token).unwrap_or_else(|| match tokens.clone().next() {
                // `Call(-1)` and `Call - 1` are stored alike but for the closing bracket.
                Some(next) if next.is_minus() => {
                    let unopened = unopened.get_or_insert_with(|| self.unopened_brackets(data));
                    *unopened -= 1;
                    *unopened >= 0
                }
                next => next.is_some_and(|next| !next.follows_a_value()),
            });
            if names_a_loop && token.is_special(Token::STRING) && Self::closes_next(&tokens) {
                self.string(&token, Some(Mention::new(Kind::Loop, Access::Reads, Which::Named)));
            } else if self.variable_by_number(&token, &mut tokens).is_some() {
                expects_value = false;
                continue;
            } else if self.token(&token, opens, expects_value).is_none() {
                self.out.push("?", Style::Muted);
            }
            expects_value = opens || token.object_type == owner::OPERATOR || token.is_special(Token::COMMA);
            names_a_loop = token.is_special(Token::LOOP_INDEX);
        }
        if !tokens.is_at_end() {
            self.out.push(" <the rest is damaged>", Style::Muted);
        }
    }

    pub fn token_alone(&mut self, token: &Token<'_>) -> &Sentence {
        self.out.clear();
        self.token(token, self.known_to_open(token).unwrap_or(false), false);
        &self.out
    }

    pub(super) fn string(&mut self, token: &Token<'_>, mention: Option<Mention>) {
        let mut text = self.application.codec.terminated(token.payload);
        if text.contains('"') {
            text = text.replace('"', "\"\"");
        }
        self.out.quoted(&text, Style::String, mention);
    }

    fn closes_next(tokens: &Tokens<'_>) -> bool {
        tokens.clone().next().is_some_and(|next| next.is_special(Token::CLOSE))
    }

    /// Words `Flag("Hero", 2)` and its like so that the number leads to the variable, and steps over its tokens.
    fn variable_by_number(&mut self, token: &Token<'_>, tokens: &mut Tokens<'_>) -> Option<()> {
        let kind = match (token.object_type, token.number) {
            (1.., FLAG) => Kind::Flag,
            (1.., VALUE_BY_NUMBER) => Kind::Value,
            (1.., STRING_BY_NUMBER) => Kind::String,
            _ => return None,
        };
        let mut rest = tokens.clone();
        let index = u32::try_from(rest.next()?.integer()?).ok()?;
        rest.next().filter(|next| next.is_special(Token::CLOSE))?;
        let object = self.object_id(token.object_type, token.object_info()?);
        self.function(token, true)?;
        let mention = Some(Mention { object, ..Mention::new(kind, Access::Reads, Which::Index(index)) });
        match variable(self.application, kind, object, index).filter(|it| kind == Kind::Flag && !it.name.is_empty()) {
            Some(flag) => self.out.mention(&flag.name, Style::Name, mention),
            None => self.out.mention(&index.to_string(), Style::Number, mention),
        }
        self.out.plain(")");
        *tokens = rest;
        Some(())
    }

    fn token_name(&self, token: &Token<'_>) -> Option<&'a str> {
        match Class::Expression.extension_number(token.object_type, token.number) {
            Some(number) => {
                let object_type = self.current_type(token.object_type, token.object_info()?);
                self.application.extension_of_type(object_type)?.template(Class::Expression, number)
            }
            None => Some(Class::Expression.find(token.object_type, token.number)?.2),
        }
    }

    fn known_to_open(&self, token: &Token<'_>) -> Option<bool> {
        use Token as T;
        match (token.object_type, token.number) {
            (owner::SPECIAL, T::OPEN) => Some(true),
            (owner::SPECIAL, ..=T::INTEGER | T::STRING | T::FLOAT | T::GLOBAL_VALUE | T::GLOBAL_STRING) => Some(false),
            (owner::OPERATOR, _) => Some(false),
            _ => self.token_name(token).map(|name| name.ends_with('(')),
        }
    }

    /// How many more brackets close than are seen to open.
    fn unopened_brackets(&self, data: &[u8]) -> i32 {
        let (mut tokens, mut balance) = (Tokens::of(data), 0);
        while let Some(token) = tokens.next() {
            let has_argument = || tokens.clone().next().is_some_and(|next| !next.follows_a_value());
            balance += i32::from(token.is_special(Token::CLOSE));
            balance -= i32::from(self.known_to_open(&token).unwrap_or_else(has_argument));
        }
        balance
    }

    fn token(&mut self, token: &Token<'_>, opens: bool, expects_value: bool) -> Option<()> {
        match (token.object_type, token.number) {
            (owner::SPECIAL, Token::COMMA) => self.out.plain(", "),
            (owner::SPECIAL, Token::CLOSE) => self.out.plain(")"),
            (owner::SPECIAL, Token::OPEN) => self.out.plain("("),
            (owner::SPECIAL, Token::INTEGER) => self.out.number(token.integer()?),
            (owner::SPECIAL, Token::FLOAT) => self.float(parse(token.payload)?),
            (owner::SPECIAL, Token::STRING) => self.string(token, None),
            (owner::SPECIAL, Token::GLOBAL_VALUE) => {
                self.variable(Kind::GlobalValue, None, token.index()?, Access::Reads)
            }
            (owner::SPECIAL, Token::GLOBAL_STRING) => {
                self.variable(Kind::GlobalString, None, token.index()?, Access::Reads);
            }
            (owner::OPERATOR, _) if expects_value && token.is_minus() => self.out.plain("-"),
            (owner::OPERATOR, number) => {
                self.out.plain(" ");
                match self.token_name(token) {
                    Some(name) => self.out.push(name, if name.len() > 1 { Style::Keyword } else { Style::Plain }),
                    None => self.out.show(format_args!("operator{number}"), Style::Muted),
                }
                self.out.plain(" ");
            }
            (1.., number @ (ALTERABLE_VALUE | ALTERABLE_STRING)) => {
                let kind = if number == ALTERABLE_VALUE { Kind::Value } else { Kind::String };
                let object = self.object_id(token.object_type, token.object_info()?);
                self.variable(kind, object, token.index()?, Access::Reads);
                self.arguments(token, false)?;
            }
            _ => self.function(token, opens)?,
        }
        Some(())
    }

    fn function(&mut self, token: &Token<'_>, opens: bool) -> Option<()> {
        let own_number = Class::Expression.extension_number(token.object_type, token.number);
        match (self.token_name(token), own_number) {
            (Some(name), _) => self.out.plain(name.trim_suffix('(')),
            (None, Some(number)) => self.out.show(format_args!("Expression{number}"), Style::Plain),
            (None, None) => {
                self.out.show(format_args!("Unknown[{}:{}]", token.object_type, token.number), Style::Plain)
            }
        }
        self.arguments(token, opens)
    }

    /// The object comes first among the arguments, in quotes.
    fn arguments(&mut self, token: &Token<'_>, opens: bool) -> Option<()> {
        if names_an_object(token.object_type) {
            self.out.plain("(\"");
            self.object(token.object_type, token.object_info()?, Access::Reads);
            self.out.plain(if opens { "\", " } else { "\")" });
        } else if opens {
            self.out.plain("(");
        }
        Some(())
    }
}
