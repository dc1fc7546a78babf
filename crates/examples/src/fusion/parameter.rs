//! Parameters, from the arguments of a line.

use super::{
    bytes::Bytes,
    events::Events,
    source::{Node, Object, lookup, number, split},
    vocabulary::{COMPARISONS, KEYS},
};

const DELETED_FRAME: i32 = 999;

/// The index of a declared value, string or flag. A number stands for one that is not declared.
pub fn variable(holder: Option<&Node<'_>>, word: &str, name: &str) -> i32 {
    holder.and_then(|holder| holder.position(word, name)).unwrap_or_else(|| number(name))
}

impl Events<'_> {
    pub fn parameter(&mut self, code: i32, text: &str, owner: Option<Object<'_>>) {
        let start = self.out.data.len();
        self.out.shorts(&[0, code]);
        match text.strip_prefix("bytes ") {
            Some(bytes) => self.out.data.extend(bytes.split(' ').map(|byte| number(byte) as u8)),
            None => self.parameter_data(code, text, owner.map(|owner| owner.node)),
        }
        self.out.patch_size(start, 1);
    }

    fn parameter_data(&mut self, code: i32, text: &str, owner: Option<&Node<'_>>) {
        let root = Some(self.game.root);
        match code {
            1 => {
                let object = self.game.object(text);
                let object_info = self.object_info(object);
                self.out.shorts(&[0, object_info, object.object_type])
            }
            2 => self.out.long(number(text.trim_end_matches("ms"))).long(0),
            6 | 35 => self.out.shorts(&[0, 0]).padded(text, 64),
            9 => {
                let (name, position) = split(text, " at ");
                let object_info = self.object_info(self.game.object(name));
                self.position(position);
                self.out.shorts(&[0, object_info]).long(0)
            }
            14 => self.out.short(lookup(&KEYS, text)),
            15 | 22 | 27 | 45 | 52 | 53 => {
                let flag = owner.and_then(|owner| owner.position("flag", text)).map(|flag| flag.to_string());
                self.expression(0, flag.as_deref().unwrap_or(text))
            }
            16 => self.position(text),
            23 | 46 => {
                let (operator, value) = split(text, " ");
                let operator = COMPARISONS.iter().position(|known| *known == operator);
                self.expression(operator.unwrap_or_else(|| panic!("`{text}` compares nothing")) as i32, value)
            }
            26 => self.out.short(self.game.frame_handle(text).unwrap_or(DELETED_FRAME)),
            39 => {
                self.group_references.push((text.to_owned(), self.out.data.len() - 4));
                self.out.zeros(6)
            }
            49 => self.out.short(variable(root, "value", text)),
            50 => self.out.short(variable(owner, "value", text)),
            58 => self.out.short(variable(root, "string", text)),
            61 => self.out.short(variable(owner, "string", text)),
            _ => self.out.short(number(text)),
        };
    }

    /// `x,y` or `x,y from Object`.
    fn position(&mut self, text: &str) -> &mut Bytes {
        let (point, parent) = split(text, " from ");
        let (x, y) = split(point, ",");
        let parent = self.game.find(parent).map_or([-1, 0], |it| [self.object_info(it), it.object_type]);
        self.out.shorts(&[parent[0], 8, number(x), number(y), 0, 0]).long(0).shorts(&[parent[1], 0, 0])
    }
}
