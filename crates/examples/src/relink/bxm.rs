//! Writes Platinum's binary XML.

use xmlparser::{ElementEnd, Token, Tokenizer};

const ABSENT: u16 = 0xFFFF;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub name: String,
    pub text: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Reads elements and attributes. Text and entities have no use in the sources.
    pub fn from_xml(xml: &str) -> Self {
        let mut open = vec![Self::default()];
        for token in Tokenizer::from(xml) {
            let last = open.len() - 1;
            match token.expect("the source is XML") {
                Token::ElementStart { local, .. } => open.push(Self::new(&local)),
                Token::Attribute { local, value, .. } => open[last].set(&local, value),
                Token::ElementEnd { end: ElementEnd::Close(..) | ElementEnd::Empty, .. } => {
                    let element = open.remove(last);
                    open[last - 1].children.push(element);
                }
                _ => {}
            }
        }
        open.remove(0).children.remove(0)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.attributes.push((name.into(), value.to_string()));
    }

    pub fn to_bxm(&self) -> Vec<u8> {
        let narrow = |number: usize| {
            u16::try_from(number).ok().filter(|&number| number != ABSENT).expect("the tree fits 16-bit fields")
        };
        let (mut pool, mut offsets) = (Vec::new(), Vec::new());
        let mut intern = |text: &str| {
            offsets.iter().find(|(known, _)| known == text).map(|&(_, offset)| offset).unwrap_or_else(|| {
                let offset = narrow(pool.len());
                pool.extend(text.bytes().chain([0]));
                offsets.push((text.to_owned(), offset));
                offset
            })
        };
        let (mut order, mut records, mut pairs) = (vec![self], Vec::new(), Vec::new());
        // Breadth first, as each element's children must be consecutive.
        while let Some(&element) = order.get(records.len()) {
            records.push([element.children.len(), order.len(), element.attributes.len(), pairs.len()].map(narrow));
            order.extend(&element.children);
            pairs.push([intern(&element.name), if element.text.is_empty() { ABSENT } else { intern(&element.text) }]);
            pairs.extend(element.attributes.iter().map(|(name, value)| [intern(name), intern(value)]));
        }
        let counts = [records.len(), pairs.len()].map(narrow).map(u16::to_be_bytes).concat();
        let tables: Vec<u8> =
            [records.concat(), pairs.concat()].concat().into_iter().flat_map(u16::to_be_bytes).collect();
        [b"XML\0\0\0\0\0", &counts[..], &(pool.len() as u32).to_be_bytes(), &tables, &pool].concat()
    }

    /// An element to a line, as the community's converters write it.
    pub fn to_xml(&self) -> String {
        let escape =
            |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
        let attributes: String =
            self.attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
        let children: String = self.children.iter().map(Self::to_xml).collect();
        match (escape(&self.text), self.children.is_empty()) {
            (text, true) if text.is_empty() => format!("<{}{attributes} />\n", self.name),
            (text, _) => format!("<{0}{attributes}>{text}\n{children}</{0}>\n", self.name),
        }
    }
}
