//! Which action leads to which, and when.

use actionscope_model::{self as model, Answer, Cell, Diagnostic, Graph, Query, Result, Row, Tone, Value, cells};
use rustc_hash::FxHashMap;

use super::{
    Definition, Needs, combos, options,
    wording::{self, number_column, text_column},
};
use crate::{
    character::{Action, Branch, Character, Edge, EdgeKind, Opening},
    definitions::fields::Field,
};

pub const BRANCHES: Definition = Definition {
    name: "branches",
    title: "Branches",
    description: "Every branch, with the frames in which it can be taken, and the edges that control types add.",
    needs: Needs::Actions,
    declare: |view, _| {
        view.following_selection().with(options::action_option("An action to mark, with the inputs that reach it."))
    },
    answer: branches,
};

const LEGEND: [(Tone, &str); 7] = [
    (Tone::Accent, "Selected"),
    (Tone::Good, "Opener"),
    (Tone::Window, "Press or hold"),
    (Tone::Invulnerable, "Just timing"),
    (Tone::Active, "On hit"),
    (Tone::Pause, "Control type"),
    (Tone::Bad, "Missing, or never open"),
];

fn branches(character: &Character, query: &Query) -> Result<Answer> {
    let selected = options::action(character, query)?;
    let columns = [
        number_column("from", "From", "The action that has the branch."),
        text_column("from_name", "From name", "That action's name."),
        text_column("kind", "Input", "What takes the branch."),
        number_column("to", "To", "The action that it leads to."),
        text_column("to_name", "To name", "That action's name."),
        text_column(
            "frames",
            "Frames",
            "The first and last frames of the action in which it can be taken, with speed applied.",
        ),
        text_column("key", "Key", "The key that holds the target.").hidden(),
        text_column("remark", "Remark", "What the frames depend on, or why there are none."),
    ];
    let mut table = wording::table(columns, wording::without_actions(character, "No action has a branch."));
    let openers = character.openers().iter().rev().map(|opener| (opener.id, opener.label)).collect();
    let mut drawing = Drawing {
        character,
        openers,
        selected: selected.map(Action::id),
        graph: Graph::default(),
        places: FxHashMap::default(),
    };
    let mut lacks_tracks = false;
    for action in character.actions.distinct() {
        for (edge, opening) in character.openings(action) {
            lacks_tracks |= opening == Opening::Unknown;
            drawing.add(action, edge, &opening);
            table.rows.push(row(character, action, edge, opening));
        }
    }
    let headline = match selected {
        Some(action) => {
            drawing.node(action.id());
            format!("{}. {}", character.label(action), combos::how_to_reach(character, action))
        }
        None => format!(
            "{} between {}",
            wording::count(table.rows.len(), "branch"),
            wording::count(drawing.graph.nodes.len(), "action")
        ),
    };
    let mut answer = Answer::default().with_headline(headline).with_panel("", drawing.finish()).with_panel("", table);
    if lacks_tracks {
        let note = format!(
            "Add the flags tracks in {}/{} for the frames that are not known.",
            character.model.folder(),
            character.model
        );
        answer.notes.push(Diagnostic::note("missing-file", note));
    }
    Ok(answer)
}

fn row(character: &Character, action: Action, edge: Edge, opening: Opening) -> Row {
    let target = character.actions.get(edge.target);
    let (frames, remark) = match opening {
        Opening::Open { frames, choices } => {
            let conditions = [
                (choices.variant > 0).then(|| format!("in variant {}", choices.variant)),
                choices.held.map(|held| {
                    if held > 1 { format!("after a charge of {held} frames") } else { "without a charge".into() }
                }),
                choices.parried.then(|| "after a parry".into()),
            ];
            let conditions = conditions.into_iter().flatten().filter(|_| matches!(edge.kind, EdgeKind::Branch(_)));
            let pairs: Vec<_> = frames.iter().map(|range| vec![range.start, range.end - 1]).collect();
            (
                Cell::new(pairs).shown_as(wording::joined(frames.iter().map(wording::frames), ", ")),
                wording::joined(conditions, ", "),
            )
        }
        Opening::From(frame) => {
            (Cell::new(vec![vec![Some(frame), None]]).shown_as(format!("from {frame}")), String::new())
        }
        Opening::Never(why) => (Cell::new(Vec::<Value>::new()).shown_as("never"), why),
        Opening::Unknown => {
            (Cell::default(), "its tracks were not dropped, or its control type is undocumented".into())
        }
    };
    let key = edge.key.0.key(edge.key.1);
    let remark = match edge.key.0 {
        _ if target.is_none() => format!("there is no action {}", edge.target),
        Field::Work if remark.is_empty() => format!("hidden in {key}"),
        _ => remark,
    };
    let cells = cells![
        action.id(),
        character.name_of(action),
        Cell::new(edge.kind.name()).shown_as(edge.kind.label()),
        target.map_or(Cell::new(edge.target), |_| Cell::new(edge.target)
            .with_link(options::link("branches", edge.target))),
        target.map(|target| character.name_of(target)),
        frames,
        key,
        wording::text_or_null(remark),
    ];
    let row = Row::new(format!("{} {}", action.id(), edge.kind.name()), cells).of_item(action.id());
    row.at(action.locate(edge.key.0, edge.key.1)).with_link(options::link("timeline", action.id()))
}

struct Drawing<'a> {
    character: &'a Character,
    selected: Option<i32>,
    /// The label of each opener.
    openers: FxHashMap<i32, &'static str>,
    graph: Graph,
    places: FxHashMap<i32, usize>,
}

impl Drawing<'_> {
    fn add(&mut self, action: Action, edge: Edge, opening: &Opening) {
        let tone = match edge.kind {
            _ if matches!(opening, Opening::Never(_)) => Tone::Bad,
            EdgeKind::Branch(Branch::Plain(_) | Branch::Hold(_)) => Tone::Window,
            EdgeKind::Branch(Branch::Just(_)) => Tone::Invulnerable,
            EdgeKind::Branch(Branch::Hit) => Tone::Active,
            _ => Tone::Pause,
        };
        let label = match opening {
            Opening::Open { frames, .. } => {
                format!("{} {}", edge.kind.label(), wording::joined(frames.first().map(wording::frames), ""))
            }
            Opening::From(frame) => format!("{} from {frame}", edge.kind.label()),
            _ => edge.kind.label(),
        };
        let (from, to) = (self.node(action.id()), self.node(edge.target));
        let link = Some(options::link("timeline", action.id()));
        self.graph.edges.push(model::Edge { from, to, label, tone, dashed: edge.key.0 == Field::Work, link });
    }

    fn node(&mut self, id: i32) -> usize {
        *self.places.entry(id).or_insert_with(|| {
            let action = self.character.actions.get(id);
            let opener = self.openers.get(&id);
            let tone = match (action, opener) {
                (None, _) => Tone::Bad,
                _ if self.selected == Some(id) => Tone::Accent,
                (_, Some(_)) => Tone::Good,
                _ => Tone::Neutral,
            };
            self.graph.nodes.push(model::Node {
                key: id.to_string(),
                label: opener.map_or_else(|| id.to_string(), |opener| format!("{id} ({opener})")),
                caption: action.map_or("not in the file".into(), |action| self.character.name_of(action)),
                tone,
                link: action.map(|_| options::link("branches", id)),
            });
            self.graph.nodes.len() - 1
        })
    }

    fn finish(mut self) -> Graph {
        let Graph { nodes, edges, legend } = &mut self.graph;
        let is_used = |tone| nodes.iter().any(|node| node.tone == tone) || edges.iter().any(|edge| edge.tone == tone);
        legend
            .extend(LEGEND.into_iter().filter(|&(tone, _)| is_used(tone)).map(|(tone, text)| (tone, text.to_owned())));
        self.graph
    }
}
