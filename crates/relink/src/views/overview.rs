//! A character's tabs and outline. No track is read for them.

use actionscope_model::{Fact, Item, Outline, Overview, View, sort_by_key};

use super::{Needs, VIEWS, options, wording};
use crate::{
    character::{Action, Character},
    names::Model,
};

pub fn overview(character: &Character) -> Overview {
    let has_actions = !character.actions.is_empty();
    let motions = character.store.motion_ids().count();
    let is_served = |needs| match needs {
        Needs::Actions => has_actions,
        Needs::Parameters => has_actions || character.parameters.is_some(),
        Needs::Motions => has_actions || motions > 0,
        Needs::Nothing => true,
    };
    let describe = |definition: &super::Definition| {
        let view =
            (definition.declare)(View::new(definition.name, definition.title, definition.description), character);
        // With no actions there are few tabs, so every view that has something to show gets one.
        let secondary = if has_actions { view.secondary } else { !is_served(definition.needs) };
        View { secondary, ..view }
    };
    let mut views: Vec<View> = VIEWS.iter().map(describe).collect();
    sort_by_key(&mut views, |view| view.secondary);
    let facts = [
        (character.model != Model::UNKNOWN).then(|| Fact::new("model", "Model", character.model.to_string())),
        character.version().map(|version| Fact::new("game_version", "Game version", version.name())),
        has_actions.then(|| Fact::new("actions", "Actions", character.actions.len())),
        (motions > 0).then(|| Fact::new("motions", "Motions", motions)),
    ];
    let (title, option) = if has_actions { ("Actions", options::ACTION) } else { ("Motions", options::MOTION) };
    let outline = Outline { title: title.into(), option: option.into(), items: Vec::new() };
    Overview { facts: facts.into_iter().flatten().collect(), views, outline, problems: character.problems() }
}

pub fn items(character: &Character) -> Vec<Item> {
    if character.actions.is_empty() { motion_items(character) } else { action_items(character) }
}

fn action_items(character: &Character) -> Vec<Item> {
    let mut actions: Vec<Action> = character.actions.distinct().collect();
    sort_by_key(&mut actions, |action| action.is_skill());
    let item = |action: Action| Item {
        key: action.key(),
        label: Some(character.name_of(action)).filter(|name| !name.is_empty()).unwrap_or_else(|| "Unnamed".into()),
        badge: action.key(),
        group: if action.is_skill() { "Skills" } else { "Attacks and moves" }.into(),
    };
    actions.into_iter().map(item).collect()
}

fn motion_items(character: &Character) -> Vec<Item> {
    let item = |(model, id): (Model, _)| Item {
        key: wording::motion_key(character, model, id),
        label: format!("Motion {id}"),
        badge: Some(character.store.variants(model, id).count())
            .filter(|&count| count > 1)
            .map(|count| format!("{count} variants"))
            .unwrap_or_default(),
        group: wording::model_name(character, model),
    };
    character.store.motion_ids().map(item).collect()
}
