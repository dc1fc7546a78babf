//! The `moves` view.

use actionscope_model::{Answer, Comparison, Diagnostic, OptionKind, Others, Query, Result, Table, View, ViewOption};

use super::{
    Measurement, ai_option, caveat_note, columns, defender, defender_option, length_option, mute_ai, row, setup_notes,
};
use crate::{
    Fighter, Loaded,
    sim::{DEFENDER, Scenario},
    views::{Needs, ViewDefinition, dialect_option},
};

pub const VIEW: ViewDefinition =
    ViewDefinition { split, ..ViewDefinition::new("moves", Needs::Moves, describe, answer) };

const MOVES_PER_PART: usize = 8;
/// The page shows nothing until the first part is done, and that one also runs the start of the round.
const MOVES_IN_FIRST_PART: usize = 2;

fn describe(fighter: &Fighter) -> View {
    let option = |name, label, help| ViewOption::new(name, label, OptionKind::Number, help).advanced();
    View::new("moves", "Frame data", "Every move, run at point-blank range on a whiff, on hit and on guard.")
        .with(defender_option())
        .with(option("state", "States", "The states to run, such as 200,210.").defaulting_to("every move"))
        .with(
            option("height", "Height", "How far above the ground each move starts.").defaulting_to("50 for air moves"),
        )
        .with(option("gap", "Gap", "The room between the two, beyond touching.").defaulting_to(0))
        .with(ai_option())
        .with(dialect_option(fighter))
}

pub fn comparison() -> Comparison {
    let columns =
        "input damage chip guard startup active recovery total on_hit on_guard invulnerable knockdown power_cost";
    Comparison {
        title: "Frame data".into(),
        query: Query::new("moves"),
        identity: vec!["state"],
        label: vec!["state", "name"],
        columns: columns.split(' ').collect(),
    }
}

fn chosen_states(loaded: &Loaded, query: &Query) -> Result<Vec<i32>> {
    match query.numbers("state")? {
        Some(states) => states.into_iter().map(|number| loaded.require_state(number)).collect(),
        None => Ok(loaded.moves()),
    }
}

fn split(fighter: &Fighter, query: &Query, _: &Others) -> Vec<Query> {
    let states = fighter.loaded(query).and_then(|loaded| chosen_states(&loaded, query)).unwrap_or_default();
    let part =
        |states: &[i32]| query.clone().with("state", states.iter().map(i32::to_string).collect::<Vec<_>>().join(","));
    if states.len() <= MOVES_PER_PART {
        return Vec::new();
    }
    let (first, rest) = states.split_at(MOVES_IN_FIRST_PART);
    [first].into_iter().chain(rest.chunks(MOVES_PER_PART)).map(part).collect()
}

fn answer(fighter: &Fighter, query: &Query, others: &Others) -> Result<Answer> {
    let loaded = fighter.loaded(query)?;
    let (height, gap) = (length_option(query, "height")?, length_option(query, "gap")?.unwrap_or_default());
    let states = chosen_states(&loaded, query)?;
    let defender = defender(&loaded, query, others);
    let mut world = loaded.warmed_up(&defender, mute_ai(query));
    let mut table =
        Table { empty: "No state looks like a move. Name some under States.".into(), ..Table::new(columns()) };
    let mut notes = setup_notes(&world);
    // Some computer players idle until they are attacked.
    world.muted[DEFENDER] |= mute_ai(query).is_none();
    for state in states {
        let heights = [height.unwrap_or_else(|| loaded.start_height(state)), 0.0];
        let measurement = Measurement::of(&world, &Scenario { heights, gap, ..Scenario::of_state(state) });
        table.rows.push(row(&loaded, &world, state, &measurement));
        for note in measurement.caveats.iter().map(|caveat| caveat_note(&world, caveat)) {
            if !notes.iter().any(|known| known.message == note.message) {
                notes.push(note);
            }
        }
    }
    let (dialect, name) = (loaded.character.dialect.title(), &defender.character.info.name);
    let method =
        "These are Ikemen GO's results. Startup counts the first active tick, and every count includes super freezes.";
    notes.insert(0, Diagnostic::note("method", method));
    Ok(Answer { notes, ..Answer::of(table) }
        .with_headline(format!("Frame data against {name}, by the rules for {dialect} characters.")))
}
