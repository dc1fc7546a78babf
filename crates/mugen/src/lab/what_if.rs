//! The `what-if` view: frame data before and after a change to a HitDef.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use actionscope_model::{
    Answer, Cell, Column, Line, LineKind, Link, Listing, Others, Query, Result, Row, Segment, Style, Table, View, cells,
};

use super::{
    bench::{Bench, Doubts, Figures, in_sight_first, signed, with_scene},
    change::Change,
};
use crate::{
    Fighter, Loaded,
    analysis::{possible_numbers, sites, state_parameters},
    format::Provenance,
    views::{Needs, ViewDefinition},
};

pub const WHAT_IF: ViewDefinition = ViewDefinition::new("what-if", Needs::Moves, describe, answer);

/// How many of the moves that lead to a changed state are run.
const MAX_MOVES: usize = 6;
/// These are listed even when they stay the same.
const MAIN_FIGURES: [&str; 8] = ["damage", "guard", "startup", "active", "recovery", "total", "on_hit", "on_guard"];

fn describe(fighter: &Fighter) -> View {
    let view = View::new("what-if", "What if", "Frame data with another value in a HitDef, beside the present one.");
    in_sight_first(with_scene(view.secondary(), fighter, &["edit", "vs"]))
}

fn answer(fighter: &Fighter, query: &Query, others: &Others) -> Result<Answer> {
    let bench = Bench::new(fighter, query, others)?;
    if bench.changes.is_empty() {
        let advice = "Select a row under HitDefs and edit a parameter in the inspector, or type a change such as \
            200:1:damage=40.";
        return Ok(Answer::default().with_headline(advice));
    }
    let loaded = &*bench.loaded;
    let unchanged = Bench::new(fighter, &query.clone().with("edit", ""), others)?.warmed_up;
    let mut table = Table::new([
        Column::number("state", "State").hidden(),
        Column::text("move", "Move").with_help("Follow it to watch the move with the change."),
        Column::text("figure", "Figure"),
        Column::number("old", "As written"),
        Column::number("new", "With the change"),
        Column::number("change", "Difference"),
    ]);
    let (mut differences, mut doubts) = (Vec::new(), Doubts::default());
    for (place, state) in moves_using(loaded, &bench.changes).into_iter().enumerate() {
        let scenario = bench.scenario(Some(state))?;
        let [old, new] = [&unchanged, &bench.warmed_up].map(|world| Figures::of(loaded, world, &scenario));
        let replay = Link::to(bench.replay(state));
        for column in old.table.columns.iter().filter(|column| column.name != "caveats") {
            let (old, new) = (old.cell(&column.name), new.cell(&column.name));
            let differs = old.text() != new.text();
            if differs && place == 0 {
                differences.push(format!("{} {} to {}", column.label.to_lowercase(), worded(&old), worded(&new)));
            }
            if differs || MAIN_FIGURES.contains(&column.name.as_str()) {
                let title = Cell::new(loaded.state_title(state)).with_link(replay.clone());
                let change = if differs { difference(&old, &new) } else { Cell::default() };
                let cells = cells![state, title, column.label.clone(), old, new, change];
                table.rows.push(Row::new(format!("{state}:{}", column.name), cells).with_link(replay.clone()));
            }
        }
        doubts.add(Doubts { caveats: new.measurement.caveats, random: new.measurement.random });
    }
    let lines = bench.changes.iter().map(|change| change.new_line.as_str()).collect::<Vec<_>>().join(" and ");
    let result = if differences.is_empty() { "the frame data stays the same".into() } else { differences.join(", ") };
    let answer = Answer { notes: bench.notes(&doubts), ..Answer::default() };
    Ok(answer
        .with_headline(format!("With {lines}: {result}."))
        .with_panel("Frame data", table)
        .with_panel("To copy", listing(&bench.changes)))
}

fn worded(cell: &Cell) -> String {
    Some(cell.text()).filter(|text| !text.is_empty()).map_or("none".into(), Into::into)
}

fn difference(old: &Cell, new: &Cell) -> Cell {
    let numbers = old.value.as_number().zip(new.value.as_number());
    numbers.map_or("changed".into(), |(old, new)| signed((new - old) as i32))
}

fn listing(changes: &[Change]) -> Listing {
    let lines = changes.iter().enumerate().flat_map(|(index, change)| {
        let line = |name: &str, kind, text: String, style| Line {
            key: format!("{name}:{index}"),
            kind,
            segments: vec![Segment::new(text, style)],
            source: Some(change.at.clone()),
            ..Line::default()
        };
        let place = match &change.old_line {
            Some(old) => format!("At {}, in place of {old}", change.at.short()),
            None => format!("Add to the controller at {}", change.at.short()),
        };
        [
            line("place", LineKind::Comment, place, Style::Muted),
            line("new", LineKind::Plain, change.new_line.clone(), Style::Plain),
        ]
    });
    Listing { lines: lines.collect(), monospace: true }
}

/// The changed states, or for a helper's or a follow-up state, the nearest moves that lead to it.
fn moves_using(loaded: &Loaded, changes: &[Change]) -> Vec<i32> {
    let (character, moves) = (&*loaded.character, loaded.moves());
    let mut callers: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
    for state in character.states.values().filter(|state| state.number >= 200 && state.provenance == Provenance::Own) {
        for site in sites(character, state, &[]) {
            let names = state_parameters(character, site.controller);
            let targets = names.flat_map(|name| possible_numbers(character, &site.controller.parameters, name));
            targets.for_each(|target| callers.entry(target).or_default().push(state.number));
        }
    }
    let mut pending: VecDeque<i32> = changes.iter().map(|change| change.state).collect();
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(state) = pending.pop_front().filter(|_| found.len() < MAX_MOVES) {
        match callers.get(&state) {
            _ if !seen.insert(state) || state < 0 => {}
            Some(callers) if !moves.contains(&state) => pending.extend(callers),
            _ => found.push(state),
        }
    }
    found
}
