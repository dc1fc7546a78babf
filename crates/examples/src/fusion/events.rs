//! Events, from the lines of a description.

use super::{
    bytes::{Bytes, Text},
    source::{Game, Node, Object, number, split},
    vocabulary::RECORDS,
};

const HAS_CHILDREN: i32 = 0x0040;
const IN_GROUP: i32 = 0x2000;
const IS_CHILD: i32 = 0x8000;
const ALWAYS: i32 = 0x0020;
const NEGATED: i32 = 0x0100;
const SPECIAL: i32 = -1;
/// In a project, an object info is a key into the sheet's table and not a handle. This keeps the two apart.
const FIRST_KEY: i32 = 7;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Project,
    /// Builds before 284.
    Short,
    Long,
    /// Windows builds from 296.
    Compact,
}

pub struct Events<'a> {
    pub game: &'a Game<'a>,
    pub out: Bytes,
    layout: Layout,
    pub count: usize,
    pub comments: Vec<String>,
    /// The title and offset of each group. Its position here is its id.
    groups: Vec<(String, usize)>,
    /// The title and offset of each parameter that refers to a group.
    pub group_references: Vec<(String, usize)>,
}

/// CAction records with nothing around them, one for each line, written as after `do`.
pub fn bare_actions(lines: &[&str], text: Text) -> Vec<u8> {
    let root = Node::default();
    let game = Game::new(&root);
    let mut events = Events::write(&game, &[], Layout::Project, text);
    lines.iter().for_each(|line| events.record(line));
    events.out.data
}

impl<'a> Events<'a> {
    pub fn write(game: &'a Game<'a>, nodes: &[&[Node<'_>]], layout: Layout, text: Text) -> Self {
        let (comments, groups, group_references) = Default::default();
        let mut events = Self { game, out: Bytes::new(text), layout, count: 0, comments, groups, group_references };
        nodes.iter().for_each(|nodes| events.block(nodes, 0));
        for (title, offset) in std::mem::take(&mut events.group_references) {
            let id = events.groups.iter().position(|(known, _)| *known == title);
            let id = id.unwrap_or_else(|| panic!("this sheet has no group `{title}`"));
            let distance = events.groups[id].1 as i32 - offset as i32;
            events.out.patch(offset + 4, &Bytes::new(text).long(distance).short(id as i32).data);
        }
        events
    }

    pub fn object_info(&self, object: Object<'_>) -> i32 {
        let position = self.game.objects.iter().position(|known| known.handle == object.handle).unwrap_or_default();
        if self.layout == Layout::Project { FIRST_KEY + position as i32 } else { object.handle }
    }

    fn block(&mut self, nodes: &[Node<'_>], flags: i32) {
        for run in nodes.chunk_by(|_, next| matches!(next.word, "and" | "or")) {
            match run[0].word {
                "if" => self.event(run, flags),
                "group" | "inactive-group" => self.group(&run[0], flags),
                "comment" if self.layout == Layout::Project => self.comment(&run[0], flags),
                "comment" | "do" => {}
                other => panic!("`{other}` cannot start an event"),
            }
        }
    }

    fn event(&mut self, conditions: &[Node<'_>], flags: i32) {
        let body = conditions.last().map_or(&[][..], |last| &last.children);
        let actions: Vec<_> = body.iter().filter(|node| node.word == "do").collect();
        let has_children = actions.len() < body.len();
        let ors = conditions.iter().filter(|node| node.word == "or").count();
        let own_flags = flags | if has_children { HAS_CHILDREN } else { 0 };
        let start = self.header(conditions.len() + ors, actions.len(), own_flags);
        for node in conditions.iter().chain(actions) {
            if node.word == "or" {
                self.record("-1:-25");
            }
            self.record(node.rest);
        }
        self.out.patch_size(start, -1);
        if has_children {
            self.block(body, flags | IS_CHILD);
            self.marker(-42, flags, None);
        }
    }

    fn group(&mut self, node: &Node<'_>, flags: i32) {
        let mut data = Bytes::new(self.out.text);
        data.short((node.word == "inactive-group").into()).short(self.groups.len() as i32);
        data.padded(node.rest, 80).padded("", 16).long(0);
        self.groups.push((node.rest.to_owned(), self.out.data.len()));
        self.marker(-10, flags, Some((38, data)));
        self.block(&node.children, flags | IN_GROUP);
        self.marker(-11, flags | IN_GROUP, None);
    }

    /// The lines indented under a comment continue it.
    fn comment(&mut self, node: &Node<'_>, flags: i32) {
        let mut data = Bytes::new(self.out.text);
        data.zeros(18).padded("Tahoma", 32).zeros(10).short(self.comments.len() as i32).padded("", 40);
        let more = node.children.iter().map(|line| format!("\r\n{} {}", line.word, line.rest));
        self.comments.push(more.fold(node.rest.to_owned(), |text, line| text + &line));
        self.marker(-9, flags, Some((37, data)));
    }

    /// A line of one condition and a filler action.
    fn marker(&mut self, id: i32, flags: i32, parameter: Option<(i32, Bytes)>) {
        let event = self.header(1, 1, flags);
        let condition = self.record_header([SPECIAL, id, 0, 0], parameter.iter().count());
        if let Some((code, data)) = parameter {
            self.out.short(data.data.len() as i32 + 4).short(code).raw(&data.data);
        }
        self.out.patch_size(condition, 1);
        self.record("-1:0");
        self.out.patch_size(event, -1);
    }

    fn header(&mut self, conditions: usize, actions: usize, flags: i32) -> usize {
        let start = self.out.data.len();
        let spare = match self.layout {
            Layout::Project | Layout::Short => 8,
            Layout::Long => 10,
            Layout::Compact => 2,
        };
        self.out.short(0).raw(&[conditions as u8, actions as u8]).short(flags).zeros(spare);
        self.count += 1;
        start
    }

    fn record_header(&mut self, [object_type, id, object_info, flags]: [i32; 4], parameters: usize) -> usize {
        let start = self.out.data.len();
        self.out.shorts(&[0, object_type, id]);
        if self.layout != Layout::Compact {
            self.out.shorts(&[object_info, 0, flags]).raw(&[parameters as u8, 0]).zeros(if id < 0 { 2 } else { 0 });
        } else if object_type >= 0 || object_type == -7 {
            self.out.short(object_info).raw(&[0, parameters as u8]);
        } else {
            self.out.raw(&[0, parameters as u8]);
        }
        start
    }

    /// `[not] [Object.]word argument; argument`. A number in place of the word takes `code=argument`.
    fn record(&mut self, line: &str) {
        let (negated, line) = line.strip_prefix("not ").map_or((0, line), |line| (NEGATED, line));
        let (head, arguments) = split(line, " ");
        let (owner, word) =
            head.split_once('.').map_or((None, head), |(name, word)| (Some(self.game.object(name)), word));
        let arguments = arguments.split(';').map(str::trim).filter(|argument| !argument.is_empty());
        let (object_type, id, parameters): (i32, i32, Vec<(i32, &str)>) = match RECORDS.iter().find(|it| it.0 == word) {
            Some(&(_, object_type, id, codes)) => (object_type, id, codes.iter().copied().zip(arguments).collect()),
            None => {
                let (object_type, id) = word.split_once(':').unwrap_or(("0", word));
                let coded = arguments.map(|argument| split(argument, "=")).map(|(code, text)| (number(code), text));
                (number(object_type), number(id), coded.collect())
            }
        };
        let (object_type, object_info) = owner.map_or((object_type, 0), |it| (it.object_type, self.object_info(it)));
        let flags = if id < 0 { ALWAYS | negated } else { 0 };
        let start = self.record_header([object_type, id, object_info, flags], parameters.len());
        parameters.into_iter().for_each(|(code, text)| self.parameter(code, text, owner));
        self.out.patch_size(start, 1);
    }
}
