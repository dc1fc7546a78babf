//! Who fights, which moves there are, and where each starts.

use std::sync::{Arc, Mutex, PoisonError};

use actionscope_model::{Choice, Diagnostic, Error, OptionKind, Others, Query, Result, ViewOption};

use crate::{
    Fighter, Loaded,
    analysis::{StateGroup, possible_numbers, sites, state_letter},
    compile::Program,
    sim::{self, Caveat, CaveatKind, World},
};

/// How far above the ground an air move starts, on a 320-wide screen.
pub const AIR_MOVE_HEIGHT: f32 = 50.0;

const HELD_STATES: [i32; 2] = [20, 100];

/// The last start of a round that a character ran, which every scenario with that defender shares.
#[derive(Default)]
pub struct WarmUp(Mutex<Option<(Option<bool>, World)>>);

impl Loaded {
    /// See [`World::warmed_up`].
    pub fn warmed_up(&self, defender: &Arc<Program>, mute_ai: Option<bool>) -> World {
        let mut last = self.warm_up.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(muted, world)| *muted != mute_ai || !Arc::ptr_eq(&world.programs[sim::DEFENDER], defender));
        let run = || (mute_ai, World::warmed_up([self.program().clone(), defender.clone()], mute_ai));
        last.get_or_insert_with(run).1.clone()
    }

    /// The states that count as moves, in order of number.
    pub fn moves(&self) -> Vec<i32> {
        let character = &*self.character;
        let helpers = character.states.values().flat_map(|state| sites(character, state, &["helper"]));
        let helper_states: std::collections::BTreeSet<i32> =
            helpers.flat_map(|site| possible_numbers(character, &site.controller.parameters, "stateno")).collect();
        let moves = character.states.values().filter(|state| {
            // A character may define walking and running itself. They last as long as the key is held.
            StateGroup::of(character, state, self.entries()) <= StateGroup::OtherCommand
                && !HELD_STATES.contains(&state.number)
                && (self.entries().contains_key(&state.number) || !helper_states.contains(&state.number))
        });
        moves.map(|state| state.number).collect()
    }

    /// A move that is done while jumping starts in the air.
    pub fn start_height(&self, number: i32) -> f32 {
        let character = &self.character;
        let airborne =
            character.states.get(&number).and_then(|state| state_letter(character, state, "type")) == Some('A');
        let from_jump = || self.state_input(number).is_some_and(|input| input.starts_with("j."));
        if airborne && ((600..700).contains(&number) || from_jump()) { AIR_MOVE_HEIGHT } else { 0.0 }
    }

    /// A usage error unless the character has this state, and it can be entered.
    pub fn require_state(&self, number: i32) -> Result<i32> {
        match self.character.states.contains_key(&number) && number >= 0 {
            true => Ok(number),
            false => {
                Err(Error::usage(format!("{} has no state {number} that can be entered", self.character.info.name)))
            }
        }
    }
}

/// The option that [`defender`] reads.
pub fn defender_option() -> ViewOption {
    let choices = vec![Choice::new("dummy", "Built-in dummy"), Choice::new("mirror", "The same character")];
    ViewOption::new("vs", "Defender", OptionKind::Subject(choices), "Who is attacked.").defaulting_to("Built-in dummy")
}

pub fn defender(attacker: &Loaded, query: &Query, others: &Others) -> Arc<Program> {
    match others.get::<Fighter>("vs") {
        Some(other) => other.declared().program().clone(),
        None if query.text("vs") == Some("mirror") => attacker.program().clone(),
        None => sim::dummy(),
    }
}

/// The option that [`mute_ai`] reads.
pub fn ai_option() -> ViewOption {
    let choices = [("auto", "Hold back if it attacks"), ("off", "Hold back"), ("on", "Let it play")];
    let help =
        "Some characters switch on a computer player of their own. Holding it back stops the moves that it starts.";
    ViewOption::new(
        "ai",
        "Own AI",
        OptionKind::Choice(choices.map(|(value, label)| Choice::new(value, label)).into()),
        help,
    )
    .defaulting_to(choices[0].1)
    .advanced()
}

pub fn mute_ai(query: &Query) -> Option<bool> {
    query.text("ai").filter(|choice| *choice != "auto").map(|choice| choice == "off")
}

/// A length on a 320-wide screen, which must be within the stage.
pub fn length_option(query: &Query, name: &str) -> Result<Option<f32>> {
    match query.number::<f32>(name)? {
        Some(length) if length.is_nan() || length.abs() > sim::STAGE_LIMIT => {
            Err(Error::usage(format!("`{name}` can be at most {}", sim::STAGE_LIMIT)))
        }
        length => Ok(length),
    }
}

/// What a reader should know about how the round was set up.
pub fn setup_notes(world: &World) -> Vec<Diagnostic> {
    let note = |(root, muted): (&sim::Actor, bool)| {
        let pin = root.variables.held_at_zero().map(|index| format!("var({index}) is kept at 0"));
        let how: Vec<String> =
            pin.into_iter().chain(muted.then(|| "it starts no move without a command".into())).collect();
        let message =
            format!("{}'s own computer player is held back: {}.", root.program.character.info.name, how.join(", and "));
        (!how.is_empty()).then(|| Diagnostic::note("ai-held-back", message))
    };
    world.actors.iter().zip(world.muted).filter_map(note).collect()
}

/// A sentence, with the place.
pub fn caveat_note(world: &World, caveat: &Caveat) -> Diagnostic {
    match caveat.kind {
        CaveatKind::NotModelled => Diagnostic::warning("not-modelled", format!("Not modelled: {}.", caveat.what)),
        CaveatKind::Limit => Diagnostic::warning("simulation-limit", format!("Cut short: {}.", caveat.what)),
    }
    .at(world.locate(caveat.at))
}
