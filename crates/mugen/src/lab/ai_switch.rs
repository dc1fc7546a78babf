//! Finds the variable with which a character hands itself to its own computer player, and then ignores the keys.

use actionscope_model::Diagnostic;

use crate::{
    Loaded,
    sim::{Bank, World},
};

/// The variables that M.U.G.E.N has.
const VARIABLES: u8 = 60;
/// Holding a variable at 0 must let at least this many more moves start.
const LEAST_GAIN: usize = 3;

/// How many attacks the keys can start on the next tick.
pub fn playable_moves(loaded: &Loaded, world: &World, side: usize) -> usize {
    loaded
        .repertoire()
        .starts(world, side, &|_| true)
        .iter()
        .filter(|start| start.state >= 200 && !start.is_variant)
        .count()
}

/// Holds at 0 the variable that gives the most moves back to the player, if there is one.
pub fn switch_off(loaded: &Loaded, world: &mut World, side: usize) -> Option<Diagnostic> {
    let is_set = |index: &u8| world.actors[side].variables.get(Bank::Var, (*index).into()).is_true();
    let moves_without = |index: u8| {
        let mut world = world.clone();
        world.actors[side].variables.hold_at_zero(index);
        (playable_moves(loaded, &world, side), index)
    };
    let needed = 2 * playable_moves(loaded, world, side) + LEAST_GAIN;
    let (_, index) = (0..VARIABLES).filter(is_set).map(moves_without).max().filter(|(moves, _)| *moves >= needed)?;
    world.actors[side].variables.hold_at_zero(index);
    let name = &loaded.character.info.name;
    let message = format!("{name} ignores the keys while var({index}) is set, so it is held at 0.");
    Some(Diagnostic::note("ai-switched-off", message))
}
