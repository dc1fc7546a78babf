//! What the inspector says about an action, a track entry or any other node.

use actionscope_model::{self as model, Cell, Detail, Excerpt, Link, Query, Section, sort_by_key};

use super::{caps, combos, options, wording};
use crate::{
    character::{Action, Character, NodeId},
    definitions::{
        self,
        fields::{Field, Type},
        flags::Flag,
        tracks,
    },
    format::{Kind, Node},
    names::Role,
};

const MAX_FIELDS: usize = 500;
const MAX_EXCERPT_BYTES: usize = 8192;

/// A key is a node's, from [`wording::node_key`], or an action's, perhaps with more after a slash.
pub fn inspect(character: &Character, query: &Query, key: &str) -> Option<Detail> {
    if let Some(node) = key.strip_prefix('n') {
        let mut parts = node.split('.');
        return of_node(character, NodeId { file: parts.next()?.parse().ok()?, index: parts.next()?.parse().ok()? });
    }
    let key = key.split('/').next().filter(|_| query.view != "fields" || !key.contains('/'))?;
    character.actions.iter().find(|action| action.key() == key).map(|action| of_action(character, action))
}

fn of_action(character: &Character, action: Action) -> Detail {
    let record = action.record();
    let bytes = record.and_then(Node::packed_bytes).map(|bytes| &bytes[..bytes.len().min(MAX_EXCERPT_BYTES)]);
    let source = action.location();
    let offset = source.bytes.map_or(0, |(start, _)| start);
    let mut sections: Vec<Section> = vec![summary(character, action)];
    let mut nodes: Vec<_> = record
        .into_iter()
        .flat_map(Node::children)
        .take(MAX_FIELDS)
        .map(|node| (known_key(action, node), node))
        .collect();
    sort_by_key(&mut nodes, |(key, _)| key.and_then(|(field, number)| field.slot(number)).unwrap_or(usize::MAX));
    for (key, node) in nodes {
        let title = match key {
            Some((field, number)) if is_unused(action, node, field, number) => continue,
            Some((field, _)) => field.definition().section,
            None => "Unknown keys",
        };
        let mut field = action_field(character, action, node);
        let within = |&(_, end): &(u64, u64)| bytes.is_some_and(|bytes| end - offset <= bytes.len() as u64);
        field.bytes =
            node.location().bytes.filter(within).map(|(start, end)| ((start - offset) as u32, (end - offset) as u32));
        match sections.last_mut() {
            Some(section) if section.title == title => section.fields.push(field),
            _ => sections.push(Section { title: title.into(), fields: vec![field] }),
        }
    }
    let views = [("Timeline", "timeline"), ("Play", "sim"), ("Branches", "branches"), ("Every key", "fields")];
    let mut links: Vec<_> = views.map(|(label, view)| (label.to_owned(), options::link(view, action.id()))).into();
    let route = character.reach().routes.get(&action.id()).filter(|route| route.path.len() > 1);
    links.extend(route.map(|route| ("Play from the opener".to_owned(), combos::replay(route))));
    Detail {
        title: character.label(action),
        subtitle: combos::how_to_reach(character, action),
        links,
        image: None,
        sections,
        source: Some(source),
        excerpt: bytes.map(|bytes| Excerpt::Bytes { offset, bytes: bytes.to_vec(), caption: String::new() }),
    }
}

/// What the other files add to the record.
fn summary(character: &Character, action: Action) -> Section {
    let script = character.script(action, Default::default());
    let (cap, route) = caps::of_action(character, action);
    let cap = route.map(|route| model::Field::new("Damage cap", cap).with_help(format!("Route: {route}.")));
    let frames = model::Field::new("Frames", wording::length_cell(script.length, script.has_known_length()));
    let uncounted =
        script.uncounted(character, script.length).map(|why| model::Field::new("Not counted", format!("It {why}.")));
    let fields = [
        Some(frames.with_help("Its length with speed applied, and with a full charge if it has one.")),
        cap,
        uncounted,
    ];
    Section { title: "Joined".into(), fields: fields.into_iter().flatten().collect() }
}

/// A second copy of a key counts as unknown.
fn known_key(action: Action, node: Node) -> Option<(Field, usize)> {
    Field::of_key(node.key())
        .filter(|&(field, number)| action.numbered(field, number).is_some_and(|first| first.index == node.index))
}

/// An empty slot or a zero in a long numbered run, which only the `fields` view lists.
fn is_unused(action: Action, node: Node, field: Field, number: usize) -> bool {
    match field {
        Field::Motion => node.is_blank(),
        Field::Work => {
            node.number() == Some(0.0) && definitions::name_in(action.control().work, number as u64).is_none()
        }
        _ => field.definition().count > 1 && node.number() == Some(0.0),
    }
}

pub fn action_field(character: &Character, action: Action, node: Node) -> model::Field {
    let field = |cell: Cell, help: &str| model::Field::new(node.key(), cell).with_help(help).at(node.location());
    let Some((known, number)) = known_key(action, node) else {
        return field(
            Cell::new(node.summary()),
            "No known version of the game has this key, or it is a second copy of one.",
        );
    };
    let (definition, control) = (known.definition(), action.control());
    let mut cell = wording::field_cell(action, node, definition.kind);
    let edge = action.edges().into_iter().find(|edge| edge.key == (known, number));
    if let Some(target) = edge.and_then(|edge| character.actions.get(edge.target)) {
        cell = cell.shown_as(character.label(target)).with_link(options::link("timeline", target.id()));
    } else if definition.kind == Type::Target && edge.is_none() && node.integer().is_some() {
        cell = cell.shown_as("none");
    }
    match known {
        Field::Work => field(cell, definitions::name_in(control.work, number as u64).unwrap_or(definition.help)),
        Field::Motion => {
            let role = control
                .slot_role(number)
                .map_or("No known role under this control type.".into(), |role| format!("Role: {role}."));
            let motion = action.motion(number).filter(|&id| character.store.has_motion(character.model, id));
            let cell = motion
                .into_iter()
                .fold(cell, |cell, id| cell.with_link(Link::to(Query::new("timeline").with(options::MOTION, id))));
            field(cell, &format!("{} {role}", definition.help))
        }
        Field::Control => field(cell, &format!("{} Written as {}.", definition.help, node.text())),
        _ => field(cell, definition.help),
    }
}

fn of_node(character: &Character, id: NodeId) -> Option<Detail> {
    let node = character.store.node(id)?;
    let source = &character.store.sources()[id.file];
    let field = |child: Node| {
        let cell = match child.kind() {
            Kind::Scalar => wording::attribute_cell(child),
            Kind::Element if child.key().starts_with("Ailment") => {
                return Some(model::Field::new(child.key(), wording::ailment(child)?).at(child.location()));
            }
            _ => Cell::new(wording::count(child.children().count(), "value")),
        };
        Some(model::Field::new(child.key(), cell).with_help(tracks::attribute(child.key()).1).at(child.location()))
    };
    let own = (node.kind() == Kind::Scalar).then_some(node);
    let fields = own.into_iter().chain(node.children()).take(MAX_FIELDS).filter_map(field).collect();
    let word = |name| node.get(name).and_then(Node::bits).unwrap_or(0) & 0xFFFF_FFFF;
    let flags = definitions::set_bits(word("Flag0") | word("Flag1") << 32).map(Flag);
    let flags = flags
        .map(|flag| model::Field::new(flag.to_string(), flag.name().unwrap_or("unnamed")).with_help(flag.help()))
        .collect();
    let sections = [Section { title: "Flags".into(), fields: flags }, Section { title: "As written".into(), fields }];
    let tree = Link::to(Query::new("tree").with("name", source.file.name())).focused(wording::node_key(id, ""));
    Some(Detail {
        title: match source.role {
            Role::Track(motion, _, kind) if node.is("Seq") => format!("Entry of motion {motion}'s {} track", kind.0),
            _ => node.key().to_owned(),
        },
        subtitle: source.file.name().to_owned(),
        links: vec![("Whole file".into(), tree)],
        sections: sections.into_iter().filter(|section| !section.fields.is_empty()).collect(),
        source: Some(node.location()),
        ..Detail::default()
    })
}
