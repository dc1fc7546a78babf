//! Two versions of a subject, compared by the tables that its engine names.

mod changes;
mod notes;
mod pairing;

use actionscope_model::{
    Answer, Comparison, Diagnostic, OptionKind, Others, Panel, Query, Result, Severity, Shape, Subject, Table, View,
    ViewOption,
};

use self::changes::{Kind, Section};
use super::DIFF_VIEW;
use crate::{counted, slot::Slot};

pub(crate) const OLD_OPTION: &str = "old";
const TABLE_OPTION: &str = "table";

pub(super) fn view() -> View {
    let old = OptionKind::Subject(Vec::new());
    View::new(DIFF_VIEW, "Compare", "What changed since an earlier version, as patch notes.")
        .with(ViewOption::new(OLD_OPTION, "Earlier version", old, "The version to compare this one with."))
        .with(ViewOption::new(TABLE_OPTION, "As a table", OptionKind::Flag, "One row for each changed value."))
        .secondary()
}

pub(crate) fn answer(old: Option<&Slot>, new: &Slot, query: &Query) -> Result<Answer> {
    let Some(old) = old else {
        return Ok(Answer::default().with_headline("Open both versions together, then choose the earlier one."));
    };
    let mut answer = Answer::default();
    let [old_parts, new_parts] = [parts(&*old.opened()?.subject), parts(&*new.opened()?.subject)];
    if old_parts.is_empty() && new_parts.is_empty() {
        return Ok(answer.with_headline("These files hold nothing that can be compared."));
    }
    for version in [old, new] {
        if version.opened()?.overview.problems.iter().any(|problem| problem.severity == Severity::Error) {
            let message = format!("{} was read with errors, which may account for some changes.", version.entry.path);
            answer.notes.push(Diagnostic::warning("read-in-part", message));
        }
    }
    let (mut sections, no_rows) = (Vec::new(), Table::default());
    for [before, after] in paired(&old_parts, &new_parts) {
        let Some(Part { comparison, .. }) = after.or(before) else { continue };
        let title = match before.map(|before| &before.comparison.title) {
            Some(old_title) if *old_title != comparison.title => format!("{} (was {old_title})", comparison.title),
            _ => comparison.title.clone(),
        };
        match [before, after].map(|part| part.map_or(Ok(&no_rows), |part| part.table.as_ref())) {
            [Ok(before), Ok(after)] => sections.push(Section::new(title, comparison, before, after)),
            [Err(error), _] | [_, Err(error)] => {
                answer
                    .notes
                    .push(Diagnostic::warning("not-compared", format!("{title} could not be compared: {error}")));
            }
        }
    }
    if sections.iter().any(Section::has_unsure) {
        let message = "A value marked ? depends on chance or on something that is not modelled.";
        answer.notes.push(Diagnostic::note("unsure", message));
    }
    let shape: Shape =
        if query.flag(TABLE_OPTION) { notes::table(&sections).into() } else { notes::listing(&sections).into() };
    Ok(answer.with_headline(headline(old, new, &sections)).with_panel("", shape))
}

/// One version's side of a comparison.
struct Part {
    comparison: Comparison,
    table: Result<Table>,
}

fn parts(subject: &dyn Subject) -> Vec<Part> {
    let first_table = |answer: Answer| {
        let table = |panel: Panel| if let Shape::Table(table) = panel.shape { Some(table) } else { None };
        answer.panels.into_iter().find_map(table).unwrap_or_default()
    };
    let part = |comparison: Comparison| Part {
        table: subject.answer(&comparison.query, &Others::default()).map(first_table),
        comparison,
    };
    subject.comparisons().into_iter().map(part).collect()
}

/// Parts pair by title. A sheet that was renamed pairs by its contents.
fn paired<'a>(old: &'a [Part], new: &'a [Part]) -> Vec<[Option<&'a Part>; 2]> {
    let titles = |parts: &[Part]| parts.iter().map(|part| part.comparison.title.clone()).collect::<Vec<_>>();
    let contents = |parts: &[Part]| {
        let content = |Part { comparison, table }: &Part| match table {
            Ok(table) if comparison.identity.is_empty() => changes::keys(table, &comparison.columns).concat(),
            _ => String::new(),
        };
        parts.iter().map(content).collect::<Vec<_>>()
    };
    let origins = pairing::by_name_or_likeness([&titles(old), &titles(new)], [&contents(old), &contents(new)]);
    let kept = new.iter().zip(&origins).map(|(part, origin)| [origin.map(|origin| &old[origin.row]), Some(part)]);
    kept.chain(pairing::unpaired(&origins, old.len()).map(|row| [Some(&old[row]), None])).collect()
}

fn headline(old: &Slot, new: &Slot, sections: &[Section]) -> String {
    let (old, new) = (&old.entry, &new.entry);
    let [old, new] = if old.name == new.name { [&old.path, &new.path] } else { [&old.name, &new.name] };
    let changes = || sections.iter().flat_map(|section| &section.changes);
    let count = |kind: Kind| {
        let count = changes().filter(|change| change.kind == kind).count();
        (count > 0).then(|| format!("{count} {}", kind.name()))
    };
    let counts: Vec<String> =
        [Kind::Edited, Kind::Added, Kind::Removed, Kind::Moved].into_iter().filter_map(count).collect();
    match changes().count() {
        0 => format!("No changes from {old} to {new}"),
        total => format!("{} from {old} to {new}: {}", counted(total, "change"), counts.join(", ")),
    }
}
