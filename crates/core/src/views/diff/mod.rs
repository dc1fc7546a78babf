//! Two versions of a subject, compared by the tables that its engine names.

mod changes;
mod notes;
mod pairing;

use std::collections::{HashMap, VecDeque};

use actionscope_model::{
    Answer, Comparison, Diagnostic, OptionKind, Others, Query, Result, Shape, Subject, Table, View, ViewOption,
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
    let mut sections = Vec::new();
    let [old_subject, new_subject] = [&*old.opened()?.subject, &*new.opened()?.subject];
    let comparisons = by_title(old_subject.comparisons(), new_subject.comparisons());
    if comparisons.is_empty() {
        return Ok(answer.with_headline("These files hold nothing that can be compared."));
    }
    for [before, after] in comparisons {
        let Some(comparison) = after.as_ref().or(before.as_ref()) else { continue };
        match (table(old_subject, before.as_ref()), table(new_subject, after.as_ref())) {
            (Ok(before), Ok(after)) => sections.push(Section::new(comparison, &before, &after)),
            (Err(error), _) | (_, Err(error)) => {
                let message = format!("{} could not be compared: {error}", comparison.title);
                answer.notes.push(Diagnostic::warning("not-compared", message));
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

/// The old and the new comparison of each title. A title that is repeated pairs in order.
fn by_title(old: Vec<Comparison>, new: Vec<Comparison>) -> Vec<[Option<Comparison>; 2]> {
    let mut positions: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (position, comparison) in new.iter().enumerate() {
        positions.entry(comparison.title.clone()).or_default().push_back(position);
    }
    let mut pairs: Vec<_> = new.into_iter().map(|comparison| [None, Some(comparison)]).collect();
    for comparison in old {
        match positions.get_mut(&comparison.title).and_then(VecDeque::pop_front) {
            Some(position) => pairs[position][0] = Some(comparison),
            None => pairs.push([Some(comparison), None]),
        }
    }
    pairs
}

/// A version that lacks the comparison has no rows.
fn table(subject: &dyn Subject, comparison: Option<&Comparison>) -> Result<Table> {
    let Some(comparison) = comparison else { return Ok(Table::default()) };
    let mut panels = subject.answer(&comparison.query, &Others::default())?.panels.into_iter();
    Ok(panels
        .find_map(|panel| if let Shape::Table(table) = panel.shape { Some(table) } else { None })
        .unwrap_or_default())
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
