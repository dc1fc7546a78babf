//! The views of a character. Each is a [`ViewDefinition`] with a line in [`ALL`].

mod anim;
mod anims;
mod commands;
mod constants;
mod hitdefs;
mod sprites;
mod states;

use actionscope_model::{
    Answer, Choice, Comparison, Detail, Error, Link, OptionKind, Others, Query, Result, View, ViewOption,
};

pub use anims::timed_frames;

use crate::{
    Fighter, Loaded,
    format::{Dialect, Manifest, Span},
};

/// In tab order.
pub const ALL: &[ViewDefinition] = &[
    crate::frame_data::VIEW,
    crate::lab::SIM,
    crate::lab::CANCELS,
    crate::lab::COMBOS,
    hitdefs::VIEW,
    crate::lab::MATCHUP,
    crate::lab::WHAT_IF,
    states::VIEW,
    anims::VIEW,
    anim::VIEW,
    sprites::VIEW,
    commands::VIEW,
    constants::VIEW,
];

/// The functions are those of [`actionscope_model::Subject`].
pub struct ViewDefinition {
    pub name: &'static str,
    pub needs: Needs,
    pub describe: fn(&Fighter) -> View,
    pub answer: fn(&Fighter, &Query, &Others) -> Result<Answer>,
    pub split: fn(&Fighter, &Query, &Others) -> Vec<Query>,
    pub inspect: fn(&Fighter, &Query, &str) -> Option<Detail>,
}

impl ViewDefinition {
    pub const fn new(
        name: &'static str,
        needs: Needs,
        describe: fn(&Fighter) -> View,
        answer: fn(&Fighter, &Query, &Others) -> Result<Answer>,
    ) -> Self {
        Self { name, needs, describe, answer, split: |_, _, _| Vec::new(), inspect: |_, _, _| None }
    }
}

/// The files without which a view is not offered, when there is no DEF to name what is missing.
#[derive(Clone, Copy, Debug)]
pub enum Needs {
    States,
    /// States and animations.
    Moves,
    Animations,
    Sprites,
    Commands,
    Constants,
}

impl Needs {
    pub fn is_in(self, manifest: &Manifest) -> bool {
        match self {
            Self::States => !manifest.states.is_empty(),
            Self::Moves => Self::States.is_in(manifest) && Self::Animations.is_in(manifest),
            Self::Animations => !manifest.animations.is_empty(),
            Self::Sprites => manifest.sprites.is_some(),
            Self::Commands => !manifest.commands.is_empty(),
            Self::Constants => !manifest.constants.is_empty(),
        }
    }
}

pub fn comparisons() -> Vec<Comparison> {
    vec![
        crate::frame_data::comparison(),
        hitdefs::comparison(),
        states::comparison(),
        anims::comparison(),
        commands::comparison(),
        constants::comparison(),
    ]
}

/// The option that [`Fighter::loaded`] reads.
pub fn dialect_option(fighter: &Fighter) -> ViewOption {
    let choices = Dialect::ALL.map(|dialect| Choice::new(dialect.id(), dialect.title())).into();
    ViewOption::new("dialect", "Dialect", OptionKind::Choice(choices), "Whose rules apply. The DEF decides by default.")
        .defaulting_to(fighter.manifest.info.dialect().title())
        .advanced()
}

/// The option that [`chosen_palette`] reads.
pub fn palette_option() -> ViewOption {
    ViewOption::new("palette", "Palette", OptionKind::Number, "The number of the palette that sprites are drawn in.")
        .defaulting_to(1)
}

/// A palette that the character lacks is an error that lists those it has.
pub fn chosen_palette(loaded: &Loaded, query: &Query) -> Result<Option<u16>> {
    let Some(number) = query.number::<u16>("palette")? else { return Ok(None) };
    let known = loaded.sprites().map(|sprites| sprites.palettes()).unwrap_or_default();
    if known.is_empty() || known.contains(&number) {
        return Ok(Some(number));
    }
    Err(Error::usage(format!(
        "there is no palette {number}; the palettes are {}",
        actionscope_model::Value::from(known)
    )))
}

/// To a state's row in the `states` view.
pub fn state_link(number: i32) -> Link {
    Link::to(Query::new("states")).focused(number)
}

/// To an action, playing.
pub fn action_link(number: i32) -> Link {
    Link::to(Query::new("anim").with("action", number))
}

/// To a line in the `source` view.
pub fn source_link(loaded: &Loaded, span: Span) -> Link {
    Link::to(Query::new("source").with("file", loaded.character.location(span).file)).focused(span.line)
}

/// The buttons that an inspector offers for a state.
pub fn state_links(fighter: &Fighter, loaded: &Loaded, number: i32, source: Span) -> Vec<(String, Link)> {
    let can_run = number >= 0 && Needs::Moves.is_in(&fighter.manifest);
    let views = [("sim", "Simulate"), ("anim", "Animation")].into_iter().filter(|_| can_run);
    let mut links: Vec<_> =
        views.map(|(view, label)| (label.into(), Link::to(Query::new(view).with("state", number)))).collect();
    links.push(("Source".into(), source_link(loaded, source)));
    links
}

/// Such as "1 state" or "2 states".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
