//! Any BXM, XML, MessagePack or JSON file of the character, as the tree that it holds.

use actionscope_model::{Answer, Cell, Error, OptionKind, Query, Result, Row, Table, Value, ViewOption, cells};

use super::{
    Definition, Needs,
    wording::{self, number_column, text_column},
};
use crate::{
    character::{Character, NodeId},
    format::{Kind, Node},
    names::Role,
};

pub const TREE: Definition = Definition {
    name: "tree",
    title: "Tree",
    description: "Everything in one BXM, XML, MessagePack or JSON file, as it is stored.",
    needs: Needs::Nothing,
    declare: |view, _| {
        view.secondary().with(
            ViewOption::new("name", "File", OptionKind::Text, "Any part of the file's name.")
                .defaulting_to("the first"),
        )
    },
    answer: tree,
};

fn tree(character: &Character, query: &Query) -> Result<Answer> {
    let wanted = query.text("name").unwrap_or_default().to_lowercase();
    let mut sources = character.store.sources().iter();
    let file = sources.position(|source| {
        !matches!(source.role, Role::Animation(_)) && source.file.name().to_lowercase().contains(&wanted)
    });
    let columns = [
        number_column("depth", "Depth", "How many nodes it is inside.").hidden(),
        text_column("name", "Name", "The element's name or the value's key."),
        text_column("text", "Text", "The element's text, or the value."),
        text_column("attributes", "Attributes", "An element's attributes, in order."),
    ];
    let mut table = wording::table(columns, "There is no tree to show.");
    let Some(file) = file else {
        return if wanted.is_empty() {
            Ok(Answer::of(table))
        } else {
            Err(Error::usage(format!("no file has `{wanted}` in its name")))
        };
    };
    let document = character.store.document(file);
    if let Some(root) = document.root() {
        add(&mut table, file, root, 0);
    }
    let headline =
        format!("{}: {}", character.store.sources()[file].file.name(), wording::count(table.rows.len(), "node"));
    Ok(Answer { notes: document.problem.iter().cloned().collect(), ..Answer::of(table).with_headline(headline) })
}

fn add(table: &mut Table, file: usize, node: Node, depth: usize) {
    let is_attribute = |child: &Node| node.kind() == Kind::Element && child.kind() == Kind::Scalar;
    let attributes = || node.children().filter(is_attribute);
    let pairs: Vec<Value> =
        attributes().map(|pair| vec![pair.key().to_owned(), pair.text().to_owned()].into()).collect();
    let written = wording::joined(attributes().map(|pair| format!("{}=\"{}\"", pair.key(), pair.text())), " ");
    let name = Cell::new(node.key().to_owned()).shown_as(format!("{}{}", "· ".repeat(depth), node.key()));
    let cells = cells![depth, name, node.text().to_owned(), Cell::new(pairs).shown_as(written)];
    table.rows.push(Row::new(wording::node_key(NodeId { file, index: node.index }, ""), cells).at(node.location()));
    node.children().filter(|child| !is_attribute(child)).for_each(|child| add(table, file, child, depth + 1));
}
