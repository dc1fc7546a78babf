//! Projects (.mfa).

use super::{
    bytes::{Bytes, Text},
    events::{Events, Layout},
    source::{Game, Node, number},
};

const FLAG_NAMES_CHUNK: u8 = 0x39;
const STANDARD_ANIMATIONS: usize = 12;

/// Wide text makes a project of Fusion 2.5, and narrow text one of Multimedia Fusion 2.
pub fn project(source: &str, text: Text) -> Vec<u8> {
    let root = Node::parse(source);
    let game = Game::new(&root);
    let mut out = Bytes::new(text);
    preamble(&mut out, &root);
    variables(&mut out, &root.all("value"), "0");
    variables(&mut out, &root.all("string"), "\"\"");
    let global = root.children_of("global-events");
    out.sized(&if global.is_empty() { Vec::new() } else { block(&game, global, None, text) });
    out.zeros(12).count(root.all("extension").len());
    for (handle, extension) in root.all("extension").into_iter().enumerate() {
        out.count(handle).string(&format!("{}.mfx", extension.name())).string(extension.value());
        out.long(0).string("").zeros(if text.is_wide() { 4 } else { 0 });
    }

    let frames = root.all("frame");
    let table = out.count(frames.len()).data.len();
    out.zeros(4 * (frames.len() + 1));
    for position in 0..=frames.len() {
        out.patch(table + 4 * position, &(out.data.len() as u32).to_le_bytes());
        match frames.get(position) {
            Some(node) => frame(&mut out, &game, node),
            None => out.data.push(0),
        }
    }
    out.data
}

/// The header, the empty banks and the settings.
fn preamble(out: &mut Bytes, root: &Node<'_>) {
    match out.text {
        Text::Wide => out.raw(b"MFU2").shorts(&[6, 0]).long(3).long(295).long(0x409),
        Text::Narrow(_) => out.raw(b"MMF2").shorts(&[4, 0]).long(2).long(257),
    };
    let name = root.text_of("application");
    out.string(name).blank_strings(2).count(0);
    for (tag, size) in [(b"ATNF", 4), (b"APMS", 4), (b"ASUM", 4), (b"AGMI", 12), (b"AGMI", 12)] {
        out.raw(tag).zeros(size);
    }
    out.string(name).string(root.text_of("author")).blank_strings(4);
    out.zeros(20).blank_strings(2).zeros(16).blank_strings(4).zeros(4);
    // No binary files, controls or menu.
    out.zeros(20);
}

fn variables(out: &mut Bytes, nodes: &[&Node<'_>], blank: &str) {
    out.count(nodes.len());
    for node in nodes {
        let value = if node.value().is_empty() { blank } else { node.value() };
        match value.strip_prefix('"') {
            Some(text) => out.string(node.name()).long(2).string(text.trim_end_matches('"')),
            None => out.string(node.name()).long(0).long(number(value)),
        };
    }
}

fn frame(out: &mut Bytes, game: &Game<'_>, node: &Node<'_>) {
    out.long(game.frame_handle(node.rest).unwrap_or_default()).string(node.rest);
    out.long(640).long(480).zeros(12).blank_strings(2).zeros(20);
    out.count(1).string("Layer 1").zeros(12).zeros(2);
    out.count(node.all("object").len());
    node.all("object").into_iter().for_each(|it| object(out, game, it));
    let events = block(game, node.children_of("events"), Some(node), out.text);
    // No folders or instances.
    out.zeros(8).raw(&events).zeros(1);
}

/// Its values come from the first frame that declares it, and its behaviours from this one.
fn object(out: &mut Bytes, game: &Game<'_>, declaration: &Node<'_>) {
    let object = game.object(declaration.name());
    let node = object.node;
    out.long(object.object_type).long(object.handle).string(object.name).zeros(20).long(1).long(0);
    let mut flags = Bytes::new(out.text);
    variables(&mut flags, &node.all("flag"), "0");
    out.raw(&[FLAG_NAMES_CHUNK]).sized(&flags.data).zeros(1).zeros(12);

    variables(out.shorts(&game.qualifiers(object, 9)), &node.all("value"), "0");
    variables(out, &node.all("string"), "\"\"");
    out.count(0).count(declaration.all("behaviour").len());
    for behaviour in declaration.all("behaviour") {
        let events = block(game, &behaviour.children, None, out.text);
        out.string(behaviour.rest).sized(&events);
    }
    out.zeros(2);
    match object.object_type {
        2 => {
            let names =
                std::iter::repeat_n("", STANDARD_ANIMATIONS).chain(node.all("animation").into_iter().map(Node::name));
            let out = out.raw(&[1]).count(names.clone().count());
            names.fold(out, |out, name| out.string(name).count(0))
        }
        3 => out.zeros(24).count(1).string(node.text_of("paragraph")).long(0),
        7 => out.zeros(52),
        _ => out.zeros(1).long(-1).blank_strings(2).long(0).string("").count(0),
    };
}

/// A frame's block knows its own objects by handle. Global events and behaviours know all of them by name.
fn block(game: &Game<'_>, nodes: &[Node<'_>], frame: Option<&Node<'_>>, text: Text) -> Vec<u8> {
    let mut events = Events::write(game, &[nodes], Layout::Project, text);
    let mut out = Bytes::new(text);
    let [comments_tag, objects_tag] = if frame.is_some() {
        out.shorts(&[1030, 0]).raw(b"Evts").sized(&events.out.data);
        [b"Rems", b"EvOb"]
    } else {
        out.raw(b"KLBEDAEH").shorts(&[1030, 0]).long(0).raw(b"STVE").sized(&events.out.short(0).data);
        [b"SMER", b"SJBO"]
    };
    out.raw(comments_tag).count(events.comments.len());
    for (id, comment) in events.comments.iter().enumerate() {
        out.count(id).string(comment);
    }
    out.raw(objects_tag).count(game.objects.len());
    for &object in &game.objects {
        let is_here = frame.is_some_and(|frame| frame.position("object", object.name).is_some());
        let (kind, name) = match object.qualifier() {
            Some(_) => (3, format!("Group.{}", object.name)),
            None => (if is_here { 1 } else { 2 }, object.name.to_owned()),
        };
        out.long(events.object_info(object)).shorts(&[kind, object.object_type]);
        out.string(&name).string(object.node.value()).short(0);
        match object.qualifier() {
            Some(number) => out.short(number),
            None if is_here => out.long(object.handle).long(-1),
            None => out.raw(b"OIC0"),
        };
    }
    out.raw(b"!DNE");
    out.data
}
