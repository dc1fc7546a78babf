//! The syntax of expressions, and the names in them.

use actionscope_model::Diagnostic;

use super::{Checker, suggestion, vocabulary::TRIGGERS};
use crate::format::{
    Span,
    expression::{Expr, List, Pattern, SyntaxError, parse_case, parse_list},
    quoted,
};

/// The commands that Ikemen GO gives every character.
const COMMON_COMMANDS: &str =
    "recovery TagShiftBack TagShiftFwd holdfwd holdback holdup holddown x y z a b c start d w m menu";

impl Checker<'_> {
    /// Exactly one expression.
    pub(super) fn condition(&mut self, at: Span) {
        let text = self.character.text(at);
        let mut list = parse_list(text);
        if list.error.is_none() && (list.items.len() != 1 || text.ends_with(',')) {
            let cause = if text.is_empty() { "it is empty" } else { "a comma stands outside any brackets" };
            list.error = Some(SyntaxError(cause.into()));
        }
        self.list(at, text, list);
    }

    /// Any number of expressions.
    pub(super) fn values(&mut self, at: Span) {
        self.expressions(at, self.character.text(at));
    }

    pub(super) fn expressions(&mut self, at: Span, text: &str) {
        if text.ends_with(',') {
            let finding = Diagnostic::note("trailing-comma", "no value follows the last comma");
            self.report_once(at, finding.with_fix("Add the value, or remove the comma."));
        }
        self.list(at, text, parse_list(text));
    }

    pub(super) fn case(&mut self, subject: Span, value: Span) {
        let text = self.character.text(value);
        match parse_case(self.character.text(subject), text) {
            Ok(expr) => self.names(value, &expr),
            Err(error) => self.unreadable(value, text, &error),
        }
    }

    fn unreadable(&mut self, at: Span, text: &str, error: &SyntaxError) {
        let finding = Diagnostic::error("bad-expression", format!("{} cannot be read: {}", quoted(text), error.0));
        self.report(at, finding.with_fix("Check its brackets, commas and operators."));
    }

    fn list(&mut self, at: Span, text: &str, list: List) {
        if let Some(error) = &list.error {
            return self.unreadable(at, text, error);
        }
        if let Some(cause) = list.refused {
            let finding = Diagnostic::error("bad-expression", format!("Ikemen GO refuses {}: {cause}", quoted(text)));
            self.report(at, finding.with_fix("Rewrite it, as in `!(parent, var(1))` or `AnimElemTime(2) >= var(1)`."));
        }
        if let Some(cause) = list.doubtful {
            let finding = Diagnostic::warning("doubtful-expression", format!("in {}, {cause}", quoted(text)));
            self.report(
                at,
                finding.with_fix("Write `=` directly after it, as in `ProjHit200 = 1`. For a range, use AnimElemTime."),
            );
        }
        list.items.iter().for_each(|item| self.names(at, &item.expr));
    }

    fn names(&mut self, at: Span, expr: &Expr) {
        expr.visit(&mut |expr| match expr {
            Expr::Is { trigger, value: Pattern::String(name), .. } if trigger.is("command") => self.command(at, name),
            // A velocity of `n` means no change.
            Expr::Call(call) | Expr::Is { trigger: call, .. } if !call.is("n") => self.trigger(at, call.name),
            Expr::Local(name) if !self.locals.contains(&name.to_lowercase()) => {
                let finding = Diagnostic::error("unknown-local", format!("{} is never given a value", quoted(name)));
                self.report_once(at, finding.with_fix("Set it with `let` in the same state or function."));
            }
            _ => {}
        });
    }

    fn trigger(&mut self, at: Span, name: &str) {
        if !self.trigger_names.contains(name.to_ascii_lowercase().as_str()) {
            let finding = Diagnostic::error("unknown-trigger", format!("{} is not a trigger", quoted(name)));
            self.report_once(at, finding.with_fix(suggestion(name, TRIGGERS.all(), "Correct its spelling.")));
        }
    }

    fn command(&mut self, at: Span, name: &str) {
        if !self.is_complete
            || self.command_names.contains(name)
            || COMMON_COMMANDS.split(' ').any(|common| common == name)
        {
            return;
        }
        let otherwise = "Add a [Command] of that name, or open the game's data folder too if its common.cmd has one.";
        let fix = suggestion(
            name,
            self.character.commands.iter().map(|command| self.character.text(command.name)),
            otherwise,
        );
        self.report_once(
            at,
            Diagnostic::error("missing-command", format!("there is no command {}", quoted(name))).with_fix(fix),
        );
    }
}
