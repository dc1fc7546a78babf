//! Sprites that actions show but the sprite file lacks.

use actionscope_model::Diagnostic;

use super::Checker;
use crate::{format::Frame, views::action_link};

impl Checker<'_> {
    pub(super) fn sprites(&mut self) {
        let sff = match self.loaded.sprites() {
            Ok(sprites) => &sprites.sff,
            Err(error) => return self.findings.extend(self.character.sprite_file.is_some().then(|| error.into())),
        };
        if let Some(problem) = &sff.problem {
            return self.findings.push(problem.clone());
        }
        let exists = |frame: &&Frame| sff.find(frame.group, frame.number).is_some();
        for action in self.character.animations.actions.values() {
            // A negative number is the usual way to show nothing.
            let mut drawn =
                action.frames.iter().filter(|frame| frame.group >= 0 && frame.number >= 0 && frame.ticks != 0);
            let shows_something = drawn.clone().any(|frame| exists(&frame));
            let Some(frame) = drawn.find(|frame| !exists(frame)) else { continue };
            // An action with no sprite at all is often meant to be invisible.
            let new = if shows_something { Diagnostic::warning } else { Diagnostic::note };
            let finding = new("missing-sprite", format!("there is no sprite {},{}", frame.group, frame.number));
            let fix = "Correct the numbers, add the sprite, or write -1 as the group to show nothing.";
            self.report_once(frame.at, finding.with_fix(fix).with_link(action_link(action.number)));
        }
    }
}
