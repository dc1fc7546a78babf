//! Problems as a compiler prints them.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    sync::Mutex,
};

use actionscope_core::counted;
use actionscope_export::printable;
use actionscope_model::{Catalog, Diagnostic, Error, Severity};

/// One or two lines, such as `hero.cns:12: error[missing-state]: ...`.
pub fn compiler_style(problem: &Diagnostic) -> String {
    let place = problem.location.as_ref().map(|location| format!("{location}: ")).unwrap_or_default();
    let first = format!("{place}{}[{}]: {}", problem.severity.name(), problem.code, problem.message);
    let fix = problem.fix.as_ref().map(|fix| format!("  fix: {}\n", printable(fix))).unwrap_or_default();
    format!("{}\n{fix}", printable(&first))
}

/// A problem that is met twice, in reading and again in answering, is said once.
pub fn problem(problem: &Diagnostic) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

    let text = compiler_style(problem);
    if SAID.lock().is_ok_and(|mut said| said.insert(text.clone())) {
        say(&text);
    }
}

/// Errors in full, and a count of the warnings.
pub fn reading<'a>(problems: impl IntoIterator<Item = &'a Diagnostic>) {
    let mut warnings = 0;
    for found in problems {
        match found.severity {
            Severity::Error => problem(found),
            Severity::Warning => warnings += 1,
            Severity::Note => {}
        }
    }
    if warnings > 0 {
        say(&format!("{} while reading; see `actionscope check`\n", counted(warnings, "warning")));
    }
}

/// Says why a drop has no subject, and returns the last of those problems, which sums them up.
pub fn nothing_found(catalog: &Catalog) -> Error {
    let Some((last, causes)) = catalog.problems.split_last() else { return Error::usage("give a PATH") };
    causes.iter().for_each(problem);
    last.clone().into()
}

fn say(text: &str) {
    // With standard error closed, there is nowhere left to complain.
    let _ = io::stderr().write_all(text.as_bytes());
}
