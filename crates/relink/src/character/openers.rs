//! The actions that start from standing still. The action file does not say which they are.

use rustc_hash::FxHashSet;

use super::{Button, Character};
use crate::{definitions::fields::Field, names::Role};

#[derive(Clone, Copy, Debug)]
pub struct Opener {
    pub id: i32,
    pub label: &'static str,
    pub button: Option<Button>,
    pub in_air: bool,
    /// The character's own file did not name it.
    pub is_guess: bool,
}

/// The key in the character's file, the label, the button, whether it is in the air, and the id that is usual.
type Definition = (&'static str, &'static str, Option<Button>, bool, Option<i32>);

const OPENERS: [Definition; 10] = [
    ("normalFirstAttackActionId_", "X", Some(Button::X), false, Some(100)),
    ("specialFirstAttackActionId_", "Y", Some(Button::Y), false, Some(200)),
    ("airNormalFirstAttackActionId_", "air X", Some(Button::X), true, Some(300)),
    ("airSpecialFirstAttackActionId_", "air Y", Some(Button::Y), true, Some(410)),
    ("", "launcher", None, false, Some(400)),
    ("guardActionId_", "guard", None, false, None),
    ("leftAbilityActionId_", "skill", None, false, None),
    ("upAbilityActionId_", "skill", None, false, None),
    ("rightAbilityActionId_", "skill", None, false, None),
    ("bottomAbilityActionId_", "skill", None, false, None),
];

pub(super) fn find(character: &Character) -> Vec<Opener> {
    let actions = &character.actions;
    let info = character.store.document_for(Role::Info).map(|(_, document)| document);
    let mut openers = Vec::new();
    for (key, label, button, in_air, usual) in OPENERS {
        let written = info.filter(|_| !key.is_empty()).and_then(|info| info.nodes().find(|node| node.is(key)));
        let id = written.map_or(usual, |node| node.integer().and_then(|id| id.try_into().ok()));
        if let Some(id) = id.filter(|&id| actions.get(id).is_some()) {
            openers.push(Opener { id, label, button, in_air, is_guess: written.is_none() });
        }
    }
    let has_attacks = openers.iter().any(|opener| opener.button.is_some());
    let mut entered: FxHashSet<i32> = openers.iter().map(|opener| opener.id).collect();
    entered.extend(
        actions
            .iter()
            .flat_map(|action| action.edges().into_iter().map(|edge| edge.target).filter(move |&id| id != action.id())),
    );
    for action in actions.distinct().filter(|action| !entered.contains(&action.id())) {
        let is_skill = action.text(Field::AbilityTag).is_some();
        if is_skill || (!has_attacks && !action.edges().is_empty()) {
            let label = if is_skill { "skill" } else { "start" };
            openers.push(Opener { id: action.id(), label, button: None, in_air: false, is_guess: !is_skill });
        }
    }
    openers
}

impl Character {
    pub fn opener(&self, button: Button, in_air: bool) -> Option<&Opener> {
        self.openers().iter().find(|opener| opener.button == Some(button) && opener.in_air == in_air)
    }
}
