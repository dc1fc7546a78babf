//! A skill's stock of charges.

use super::run::Cooldown;
use crate::{
    Frame,
    character::{Action, Character, to_frames},
    definitions::fields::Field,
};

/// One skill's charges at one frame.
pub struct Stock<'a> {
    /// The action whose figures apply.
    pub skill: Action<'a>,
    pub left: i32,
    pub most: i32,
    /// When the next charge returns, and when the last one does.
    pub returns: Option<(Frame, Frame)>,
    frame: Frame,
}

impl<'a> Stock<'a> {
    /// A skill's follow-ups and other versions draw on the first action that has its tag and a cooldown.
    pub fn of(character: &'a Character, action: Action<'a>, spent: &[Cooldown], frame: Frame) -> Self {
        let tag = action.text(Field::AbilityTag);
        let owns_stock = |other: &Action| {
            other.text(Field::AbilityTag) == tag && other.number(Field::Cooldown).is_some_and(|time| time > 0.0)
        };
        let skill = tag.and_then(|_| character.actions.distinct().find(owns_stock)).unwrap_or(action);
        let most = if skill.is_single_use() { 1 } else { skill.integer(Field::Stocks).unwrap_or(1).max(1) };
        let out = spent
            .iter()
            .filter(|charge| charge.skill.id() == skill.id() && charge.ready.is_none_or(|ready| ready > frame));
        let mut returns = out.clone().filter_map(|charge| charge.ready);
        Self {
            skill,
            left: most - out.count() as i32,
            most,
            returns: returns.clone().next().zip(returns.next_back()),
            frame,
        }
    }

    /// Charges return one after another, and the shortest delay applies.
    pub fn spend(&self) -> Cooldown<'a> {
        let frames = |field| to_frames(self.skill.number(field).unwrap_or(0.0)).max(0);
        let from = self.returns.map_or(0, |(_, last)| last).max(self.frame + frames(Field::DelayMin));
        let ready = (!self.skill.is_single_use()).then(|| from.saturating_add(frames(Field::Cooldown)));
        Cooldown { skill: self.skill, spent: self.frame, ready }
    }
}
