//! The form of each statement: its type, its triggers and its parameters.

use std::collections::HashMap;

use actionscope_model::Diagnostic;

use super::{
    Checker, nearest,
    schema::{Schema, Syntax},
    suggestion,
    vocabulary::{IKEMEN_CONTROLLERS, SPECIAL_FLAGS},
};
use crate::format::{
    Controller, HitKind, Parameter, Span, State, Statement, StatementKind, expression::split_prefix, quoted,
    strip_word, walk,
};

/// The parameters of which the engine reads the first letter, with the letters that it takes.
const STATEDEF_LETTERS: [(&str, &str); 3] = [("type", "SCALU"), ("movetype", "IAHU"), ("physics", "SCANU")];

impl<'a> Checker<'a> {
    pub(super) fn statedef(&mut self, state: &'a State) {
        self.parameters("Statedef", Some(Schema::STATEDEF), &state.parameters);
        for (name, letters) in STATEDEF_LETTERS {
            let Some(parameter) = self.character.sources.find(&state.parameters, name) else { continue };
            let text = self.character.text(parameter.value);
            if !text.starts_with(|letter: char| letters.contains(letter.to_ascii_uppercase())) {
                let finding = Diagnostic::error("bad-value", format!("{} is not a {name}", quoted(text)));
                self.report(parameter.value, finding.with_fix(format!("Write one of the letters {letters}.")));
            }
        }
    }

    fn declare<'s>(&mut self, names: impl IntoIterator<Item = &'s Span>) {
        self.locals.extend(names.into_iter().map(|name| self.character.text(*name).to_lowercase()));
    }

    pub(super) fn statements(&mut self, body: &'a [Statement], given_locals: &[Span]) {
        self.locals.clear();
        self.declare(given_locals);
        walk(body, &mut |statement, _| match &statement.kind {
            StatementKind::Controller(controller) => self.controller(statement.at, controller),
            StatementKind::If { condition, .. } | StatementKind::While { condition, .. } => self.condition(*condition),
            StatementKind::Expression(span) => self.condition(*span),
            StatementKind::Let { names, values } => {
                self.declare(names);
                self.values(*values);
            }
            StatementKind::For { variable, from, to, step, .. } => {
                self.declare(variable);
                [from, to].into_iter().chain(step).for_each(|span| self.condition(*span))
            }
            StatementKind::Switch { subject, cases } => {
                cases.iter().flat_map(|case| &case.values).for_each(|value| self.case(*subject, *value));
            }
            StatementKind::Call { function, arguments, results } => {
                self.declare(results);
                self.values(*arguments);
                self.function_call(*function);
            }
            StatementKind::Block(_) | StatementKind::Break | StatementKind::Continue => {}
        });
    }

    fn function_call(&mut self, at: Span) {
        let (name, functions) = (self.character.text(at), &self.character.functions);
        // Ikemen's own data folder defines functions whose names start so.
        if self.is_complete && !functions.contains_key(&name.to_lowercase()) && strip_word(name, "IkSys_").is_none() {
            let fix =
                suggestion(name, functions.keys().map(String::as_str), "Define it, or add the game's data folder.");
            self.report_once(
                at,
                Diagnostic::warning("missing-function", format!("there is no function {}", quoted(name))).with_fix(fix),
            );
        }
    }

    fn controller(&mut self, at: Span, controller: &'a Controller) {
        let name = self.character.text(controller.name);
        let schema = Schema::of(name);
        if name.is_empty() {
            let finding = Diagnostic::error("unknown-controller", "this controller has no `type`");
            return self.report(at, finding.with_fix("Add a `type` line, or remove the header."));
        }
        if schema.is_none() && !IKEMEN_CONTROLLERS.has(name) {
            let finding = Diagnostic::error("unknown-controller", format!("{} is not a controller", quoted(name)));
            let known = Schema::controllers().chain(IKEMEN_CONTROLLERS.all());
            self.report(controller.name, finding.with_fix(suggestion(name, known, "Correct its spelling.")));
        }
        if name.eq_ignore_ascii_case("assertspecial") {
            self.special_flags(controller);
        }
        self.triggers(at, controller);
        self.parameters(name, schema, &controller.parameters);
        for required in schema.into_iter().flat_map(Schema::required) {
            let value = self.character.sources.value(&controller.parameters, required);
            if value.is_none_or(|value| value.is_empty() && required != "reversal.attr") {
                let finding = Diagnostic::error("missing-parameter", format!("{name} needs a `{required}`"));
                self.report(at, finding.with_fix("Add it, or remove the controller."));
            }
        }
    }

    fn special_flags(&mut self, controller: &Controller) {
        for name in ["flag", "flag2", "flag3"] {
            let Some(parameter) = self.character.sources.find(&controller.parameters, name) else { continue };
            let flag = self.character.text(parameter.value);
            if !SPECIAL_FLAGS.has(flag) {
                let finding =
                    Diagnostic::error("bad-value", format!("{} is not a flag of AssertSpecial", quoted(flag)));
                self.report(
                    parameter.value,
                    finding.with_fix(suggestion(flag, SPECIAL_FLAGS.all(), "Remove the line.")),
                );
            }
        }
    }

    fn triggers(&mut self, at: Span, controller: &'a Controller) {
        let Some(triggers) = &controller.triggers else { return };
        let live = controller.live_groups();
        triggers.iter().filter(|trigger| trigger.group <= live).for_each(|trigger| self.condition(trigger.condition));
        if live == 0 {
            let finding = Diagnostic::error("dead-trigger", "this controller has no `trigger1`");
            self.report(at, finding.with_fix("Add `trigger1 = 1`, or number its triggers from 1."));
        } else if let Some(dead) =
            triggers.iter().filter(|trigger| trigger.group > live).min_by_key(|trigger| trigger.group)
        {
            let message = format!("trigger{} is never tried, as there is no trigger{}", dead.group, live + 1);
            let finding = Diagnostic::warning("dead-trigger", message).with_fix("Number the groups without a gap.");
            self.report(dead.condition, finding);
        }
    }

    fn parameters(&mut self, owner: &str, schema: Option<Schema>, parameters: &'a [Parameter]) {
        let mut first_of_name = HashMap::new();
        for parameter in parameters {
            let name = self.character.text(parameter.name);
            let first = *first_of_name.entry(name.to_ascii_lowercase()).or_insert(parameter);
            if first != parameter {
                self.repeated(first, parameter);
                continue;
            }
            let Some(schema) = schema else { continue };
            match schema.syntax(name) {
                Some(syntax) => self.value(parameter, syntax),
                None => self.unknown_parameter(owner, schema, parameter),
            }
        }
    }

    fn repeated(&mut self, first: &Parameter, again: &Parameter) {
        let plain =
            |parameter: &Parameter| self.character.text(parameter.value).replace([' ', '\t'], "").to_lowercase();
        // A repeat with the same value misleads nobody.
        let is_strict = self.is_strict(again.name);
        if is_strict || plain(first) != plain(again) {
            let name = quoted(self.character.text(again.name));
            let message = format!("{name} is already set on line {}, which wins", first.name.line);
            let new = if is_strict { Diagnostic::error } else { Diagnostic::warning };
            self.report(again.name, new("repeated-parameter", message).with_fix("Keep the one that you mean."));
        }
    }

    fn unknown_parameter(&mut self, owner: &str, schema: Schema, parameter: &Parameter) {
        let name = self.character.text(parameter.name).to_lowercase();
        let is_flag = ["persistent", "ignorehitpause", "type"].contains(&name.as_str()) && owner != "Statedef";
        if is_flag {
            // The first of these is not kept among the parameters, so this one repeats it.
            return;
        }
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_trigger = name.starts_with("trig") || nearest(stem, ["trigger", "triggerall"]).is_some();
        let message = format!("{} has no parameter {}", owner.to_lowercase(), quoted(&name));
        let (new, fix): (fn(_, _) -> _, String) = match nearest(&name, schema.names()) {
            _ if is_trigger && owner == "Statedef" => (Diagnostic::warning, "Add the missing [State] header.".into()),
            _ if is_trigger => (Diagnostic::warning, "Write `trigger1` or `triggerall`, with no space.".into()),
            Some(known) => (Diagnostic::warning, format!("Did you mean `{known}`?")),
            None => (Diagnostic::note, "Remove the line.".into()),
        };
        let new = if self.is_strict(parameter.name) { Diagnostic::error } else { new };
        self.report_once(parameter.name, new("ignored-parameter", message).with_fix(fix));
    }

    fn value(&mut self, parameter: &Parameter, syntax: Syntax) {
        let (at, text) = (parameter.value, self.character.text(parameter.value));
        match syntax {
            Syntax::Text => {}
            Syntax::Expressions => self.values(at),
            Syntax::Resource => self.expressions(at, split_prefix(text).1),
            Syntax::Hit(known) => match known.kind {
                HitKind::Int | HitKind::Float | HitKind::Flag => self.values(at),
                HitKind::Resource => self.value(parameter, Syntax::Resource),
                kind => {
                    let Some(error) = known.read(text).error else { return };
                    // The engine reads as much of an attribute as it can.
                    let new = if matches!(kind, HitKind::Attr | HitKind::Mask) {
                        Diagnostic::warning
                    } else {
                        Diagnostic::error
                    };
                    self.report(at, new("bad-value", format!("in `{}`, {}", known.name, error.0)).with_fix(known.help));
                }
            },
        }
    }
}
