//! One character: its files, joined.

mod actions;
mod branches;
mod motion;
mod openers;
mod openings;
mod parameters;
mod playback;
mod script;
mod shared;
mod store;

use std::sync::{Arc, OnceLock};

use actionscope_model::{Diagnostic, Location, Result};

pub use actions::{Action, Actions};
pub use branches::{Branch, Button, Edge, EdgeKind};
pub use motion::{Entry, MAX_FRAME, Motion, OPEN_END, to_frames};
pub use openers::Opener;
pub use openings::Opening;
pub use parameters::{Parameters, WeaponAnimation};
pub use playback::Choices;
pub use script::{Script, Step, Timed, Window};
pub use shared::Shared;
pub use store::{NodeId, Source, Store};

use crate::{
    definitions::{characters, fields::Field, tracks},
    format::curves::Curve,
    names::{Model, MotionId, Role},
    sim::{Reach, Search},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    Before13,
    From13,
    From20,
}

impl Version {
    pub fn name(self) -> &'static str {
        match self {
            Self::Before13 => "before 1.3",
            Self::From13 => "1.3",
            Self::From20 => "2.0",
        }
    }
}

pub struct Character {
    pub model: Model,
    pub store: Store,
    pub actions: Actions,
    pub parameters: Option<Parameters>,
    pub shared: Arc<Shared>,
    openers: OnceLock<Vec<Opener>>,
    curves: OnceLock<[Curve; 2]>,
    reach: OnceLock<Reach>,
}

impl Character {
    /// Reads the action and parameter files. Tracks are read when a view needs them.
    pub fn open(model: Model, sources: Vec<Source>, shared: Arc<Shared>) -> Result<Self> {
        let store = Store::new(sources);
        let actions =
            store.document_for(Role::Actions).map(|(_, document)| Actions::read(document.clone())).unwrap_or_default();
        let parameters = store.document_for(Role::Parameters).map(|(file, document)| Parameters::read(file, document));
        let character = Self {
            model,
            store,
            actions,
            parameters,
            shared,
            openers: OnceLock::new(),
            curves: OnceLock::new(),
            reach: OnceLock::new(),
        };
        character.nothing_to_show().map_or(Ok(character), |problem| Err(problem.into()))
    }

    /// The reason, if its only file gives nothing.
    fn nothing_to_show(&self) -> Option<Diagnostic> {
        let [source] = self.store.sources() else { return None };
        match source.role {
            Role::Actions if self.actions.is_empty() => self.problems().into_iter().next(),
            Role::Animation(_) => crate::format::mot::frame_count(&source.file).err().map(Into::into),
            _ => {
                let document = self.store.document(0);
                document.problem.clone().filter(|_| document.node(2).is_none())
            }
        }
    }

    /// What went wrong with the files that every view rests on.
    pub fn problems(&self) -> Vec<Diagnostic> {
        let main =
            [Role::Actions, Role::Parameters, Role::Info].into_iter().filter_map(|role| self.store.document_for(role));
        let mut problems: Vec<_> = main.filter_map(|(_, document)| document.problem.clone()).collect();
        problems.extend(self.actions.problems.iter().cloned());
        // A track on its own is the main file.
        if let [Source { role: Role::Track(..) | Role::Other, .. }] = self.store.sources() {
            problems.extend(self.store.document(0).problem.clone());
        }
        if !self.actions.is_empty() {
            problems.extend(self.shared.texts().and_then(|texts| texts.problem.clone()));
        }
        problems.extend(self.curves().iter().filter_map(|curve| curve.problem.clone()));
        problems
    }

    pub fn version(&self) -> Option<Version> {
        let of_actions = self.actions.iter().next().map(|action| match () {
            () if action.node(Field::DerivedId).is_some() || action.numbered(Field::Motion, 11).is_some() => {
                Version::From20
            }
            () if action.node(Field::CapIndex).is_some() => Version::From13,
            () => Version::Before13,
        });
        of_actions.max(self.parameters.as_ref().and_then(|parameters| parameters.version))
    }

    pub fn openers(&self) -> &[Opener] {
        self.openers.get_or_init(|| openers::find(self))
    }

    pub fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Search::new(self).reach())
    }

    /// The curves for ordinary hits and for Skybound Arts. Either may be empty.
    pub fn curves(&self) -> &[Curve; 2] {
        self.curves.get_or_init(|| {
            let key = self.model.as_str().to_ascii_uppercase();
            [Role::Curves, Role::ArtsCurves]
                .map(|role| self.shared.file(role).map(|file| Curve::read(file, &key)).unwrap_or_default())
        })
    }

    /// The cap that the 2.0 curves give a hitbox.
    pub fn curve_cap(&self, hitbox: &Entry) -> Option<f64> {
        let category = self.store.node(hitbox.node)?.get("AtkCategoryFlag").and_then(|node| node.bits()).unwrap_or(0);
        self.curves()[(category >> tracks::SBA_BIT & 1) as usize].cap_at(hitbox.rate?)
    }

    /// The skill's name in the game. Tags are sometimes wrong, so the skill's number is tried first.
    pub fn ability_name(&self, action: Action) -> Option<&str> {
        let base = action.base_id().and_then(|id| self.actions.get(id));
        let number = action.skill_number().or_else(|| base?.skill_number());
        let numbered = number.map(|number| format!("AB_{}_{number:02}", self.model.as_str().to_ascii_uppercase()));
        let tags =
            [numbered.as_deref(), base.and_then(|base| base.text(Field::AbilityTag)), action.text(Field::AbilityTag)];
        // Djeeta shares Gran's skills and their text.
        let name = |tag: &str| self.shared.text(tag).or_else(|| self.shared.text(&tag.replace("PL0100", "PL0000")));
        tags.into_iter().flatten().find_map(name)
    }

    /// The best name that the files give an action. It may be empty.
    pub fn name_of(&self, action: Action) -> String {
        match (self.ability_name(action), action.text(Field::Name)) {
            (Some(ability), Some(name)) if ability != name => format!("{ability} ({name})"),
            (ability, name) => ability.or(name).or(action.text(Field::AbilityTag)).unwrap_or_default().to_owned(),
        }
    }

    /// Its id and name.
    pub fn label(&self, action: Action) -> String {
        format!("{} {}", action.id(), self.name_of(action)).trim_end().to_owned()
    }

    /// What this character spawns that can deal damage of its own.
    pub fn spawns(&self) -> Option<&'static str> {
        characters::look_up(characters::SPAWNERS, self.model.as_str())
    }

    pub fn weapon_animations(&self, motion: MotionId) -> impl Iterator<Item = &WeaponAnimation> {
        let all = self.parameters.iter().flat_map(|parameters| &parameters.weapons);
        all.filter(move |weapon| weapon.trigger == Some(motion))
    }

    /// The dropped weapon models that may play an assigned animation.
    pub fn weapon_models(&self, weapon: &WeaponAnimation) -> Vec<(Model, MotionId)> {
        let Some(animation) = MotionId::parse(&weapon.animation) else { return Vec::new() };
        let fits = |model: &Model| *model != self.model && weapon.model.is_none_or(|named| named == *model);
        let models = self.store.models().filter(fits).map(|model| (model, animation));
        models.filter(|&(model, animation)| self.store.has_motion(model, animation)).collect()
    }

    pub fn locate(&self, node: NodeId) -> Option<Location> {
        self.store.node(node).map(|node| node.location())
    }

    /// Says which file would give `what`.
    pub fn missing(&self, role: Role, what: &str) -> Diagnostic {
        Diagnostic::note("missing-file", format!("Add {} for {what}.", role.game_path(self.model)))
    }
}
