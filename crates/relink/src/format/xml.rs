//! XML, as the converters write it and as people then edit it.

use std::borrow::Cow;

use xmlparser::{ElementEnd, Reference, StrSpan, Stream, Token, Tokenizer};

use super::{
    Kind,
    builder::{Builder, Fault, Span},
};

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), Fault> {
    let body = text.trim_start();
    let mut reader = Reader { builder, names: Vec::new(), in_tag: false, position: text.len() - body.len() };
    let outcome = reader.read(body);
    if reader.in_tag {
        // Half of an entry's attributes would read as a different entry.
        reader.builder.discard();
    }
    outcome
}

struct Reader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    /// The open elements.
    names: Vec<&'a str>,
    in_tag: bool,
    position: usize,
}

impl<'a> Reader<'a, '_> {
    fn read(&mut self, body: &'a str) -> Result<(), Fault> {
        let base = self.position;
        for token in Tokenizer::from(body) {
            let token = token.map_err(|error| {
                let row = error.pos().row.saturating_sub(1) as usize;
                let line_start: usize = body.split_inclusive('\n').take(row).map(str::len).sum();
                Fault::damaged(self.position.max(base + line_start), format!("invalid XML: {error}"))
            })?;
            self.position = base + token.span().start();
            self.take(token)?;
        }
        match self.names.last() {
            Some(name) => Err(Fault::cut(base + body.len(), &format!("<{name}>"))),
            None => Ok(()),
        }
    }

    fn take(&mut self, token: Token<'a>) -> Result<(), Fault> {
        match token {
            Token::ElementStart { local, .. } => {
                let name = self.builder.keep(local.as_str());
                self.builder.open(Kind::Element, name, self.position)?;
                self.names.push(local.as_str());
                self.in_tag = true;
            }
            Token::Attribute { prefix, local, value, .. } if !is_namespace(prefix, local) => {
                let (key, value) = (self.builder.keep(&local), self.builder.keep(&unescape(&value)));
                self.builder.push(Kind::Scalar, key, value, Span::new(self.position, self.position))?;
            }
            Token::ElementEnd { end, .. } => self.end_tag(end)?,
            Token::Text { text } => self.set_text(&unescape(text.trim())),
            Token::Cdata { text, .. } => self.set_text(&text),
            _ => {}
        }
        Ok(())
    }

    fn end_tag(&mut self, end: ElementEnd) -> Result<(), Fault> {
        self.in_tag = false;
        if end == ElementEnd::Open {
            return Ok(());
        }
        let open = self.names.pop().unwrap_or_default();
        if let ElementEnd::Close(_, name) = end
            && name.as_str() != open
        {
            return Err(Fault::damaged(self.position, format!("invalid XML: </{name}> closes <{open}>")));
        }
        self.builder.close(self.position);
        Ok(())
    }

    fn set_text(&mut self, text: &str) {
        let span = self.builder.keep(text);
        if let Some(element) = self.builder.current().filter(|_| !text.is_empty()) {
            element.value = span;
        }
    }
}

fn is_namespace(prefix: StrSpan, local: StrSpan) -> bool {
    prefix == "xmlns" || local == "xmlns"
}

fn unescape(text: &str) -> Cow<'_, str> {
    let Some((before, rest)) = text.split_once('&') else { return text.into() };
    let mut plain = before.to_owned();
    for part in rest.split('&') {
        let part = format!("&{part}");
        let mut stream = Stream::from(part.as_str());
        match stream.try_consume_reference() {
            Some(Reference::Char(character)) => {
                plain.extend([character].into_iter().chain(part[stream.pos()..].chars()))
            }
            _ => plain.push_str(&part),
        }
    }
    plain.into()
}
