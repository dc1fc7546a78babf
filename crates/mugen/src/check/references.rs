//! States and actions that are named by number but do not exist.

use actionscope_model::Diagnostic;

use super::Checker;
use crate::{
    analysis::{Site, is_standard_state, possible_numbers, sites, state_letter, state_parameters},
    format::{Parameter, State, Trigger},
};

/// The controllers that show one of the character's own actions, each with the parameter that names it.
const ACTION_REFERENCES: [(&str, &str); 9] = [
    ("changeanim", "value"),
    ("changeanim2", "value"),
    ("changestate", "anim"),
    ("explod", "anim"),
    ("modifyexplod", "anim"),
    ("projectile", "projanim"),
    ("projectile", "projhitanim"),
    ("projectile", "projremanim"),
    ("projectile", "projcancelanim"),
];

impl Checker<'_> {
    pub(super) fn references(&mut self, state: &State) {
        if !self.is_complete {
            return;
        }
        let character = self.character;
        // An opponent who runs this state brings its own actions, and its own states to return to.
        let may_be_borrowed = matches!(state_letter(character, state, "movetype"), Some('H' | 'U'));
        if !may_be_borrowed {
            self.action_reference(&state.parameters, "anim");
        }
        for site in sites(character, state, &[]).iter().filter(|site| self.runs_unguarded(site)).collect::<Vec<_>>() {
            let (controller, parameters) = (site.controller, &site.controller.parameters);
            let is = |name| character.sources.is(controller.name, name);
            for name in state_parameters(character, controller) {
                let is_opponents = (is("selfstate") && may_be_borrowed)
                    || (name == "p2stateno" && possible_numbers(character, parameters, "p2getp1state") == [0]);
                if !is_opponents {
                    self.state_reference(parameters, name);
                }
            }
            for (_, name) in ACTION_REFERENCES.into_iter().filter(|(controller, _)| is(controller)) {
                if !may_be_borrowed || is("changeanim2") {
                    self.action_reference(parameters, name);
                }
            }
        }
    }

    /// It is not switched off with `trigger1 = 0`, and does not first ask whether something exists.
    pub(super) fn runs_unguarded(&self, site: &Site) -> bool {
        let (character, controller) = (self.character, site.controller);
        let is_off = |group| controller.group(group).any(|condition| character.text(condition) == "0");
        let is_switched_off = controller.triggers.is_some()
            && (is_off(Trigger::ALL) || (1..=controller.live_groups().min(64)).all(is_off));
        let triggers = controller.triggers.iter().flatten().map(|trigger| trigger.condition);
        let values = controller.parameters.iter().map(|parameter| parameter.value);
        let mut texts = triggers
            .chain(values)
            .chain(site.enclosing.iter().copied())
            .map(|span| character.text(span).to_ascii_lowercase());
        !is_switched_off && !texts.any(|text| text.contains("animexist") || text.contains("statenoexist"))
    }

    fn state_reference(&mut self, parameters: &[Parameter], name: &str) {
        let Some(parameter) = self.character.sources.find(parameters, name) else { return };
        for number in possible_numbers(self.character, parameters, name) {
            if number >= 0 && !self.character.states.contains_key(&number) && !is_standard_state(number) {
                let finding = Diagnostic::warning("missing-state", format!("there is no state {number}"));
                self.report_once(parameter.value, finding.with_fix("Correct the number, or add the Statedef."));
            }
        }
    }

    fn action_reference(&mut self, parameters: &[Parameter], name: &str) {
        let Some(parameter) = self.character.sources.find(parameters, name) else { return };
        for number in possible_numbers(self.character, parameters, name) {
            if number >= 0 && !self.character.animations.actions.contains_key(&number) {
                let finding = Diagnostic::warning("missing-action", format!("there is no action {number}"));
                self.report_once(
                    parameter.value,
                    finding.with_fix("Correct the number, or add the action to the AIR file."),
                );
            }
        }
    }
}
