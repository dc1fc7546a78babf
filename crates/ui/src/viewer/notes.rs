//! Problems and notes.

use actionscope_model::{Diagnostic, Severity};
use leptos::prelude::*;

use super::{
    Viewer,
    cell::{link, place},
};
use crate::{
    client::{CANCELLED, FETCH_FAILED, WORKER_STOPPED},
    dom::{count, list, live, nothing, prose, text},
    icon::button,
    tasks::memo,
};

/// A longer list says how many it leaves out.
const SHOWN_NOTES: usize = 100;

pub fn note(viewer: Viewer, note: &Diagnostic) -> AnyView {
    view! {
        <div class=format!("note {}", note.severity.name())>
            {text("severity", note.severity.name())}
            <div>
                {prose("message", &note.message)} " "
                {prose("fix", note.fix.as_deref().unwrap_or_default())} " "
                {place(viewer, &note.message, note.location.as_ref())} " "
                {note.link.as_ref().filter(|to| viewer.can_follow(to)).map(|to| link(viewer, "Show".into(), to))}
            </div>
        </div>
    }
    .into_any()
}

pub fn note_list<'a>(viewer: Viewer, notes: impl IntoIterator<Item = &'a Diagnostic>) -> AnyView {
    let mut notes = notes.into_iter();
    let shown = list(notes.by_ref().take(SHOWN_NOTES).map(|entry| note(viewer, entry)));
    let rest = Some(notes.count()).filter(|&rest| rest > 0);
    list([shown, text("muted", rest.map(|rest| format!("and {} more", count(rest))).unwrap_or_default())])
}

/// Warnings are always in sight. Conventions and assumptions fold away under them when there are several.
pub fn answer_notes(viewer: Viewer) -> AnyView {
    let notes = memo(move || viewer.shown.get().map(|shown| shown.answer.notes.clone()).unwrap_or_default());
    live(move || {
        let notes = notes.read();
        let (plain, serious): (Vec<_>, Vec<_>) = notes.iter().partition(|note| note.severity == Severity::Note);
        let plain = match plain.as_slice() {
            [first, _, ..] => view! {
                <details>
                    <summary>{format!("{} notes: ", plain.len())} {prose("muted", &first.message)}</summary>
                    {note_list(viewer, plain.iter().copied())}
                </details>
            }
            .into_any(),
            _ => note_list(viewer, plain),
        };
        if notes.is_empty() {
            return nothing();
        }
        view! { <div class="notes" role="note" tabindex="0">{note_list(viewer, serious)} {plain}</div> }.into_any()
    })
}

pub fn failure(viewer: Viewer) -> AnyView {
    live(move || {
        let Some(error) = viewer.failure.get() else { return nothing() };
        let label = if error.code == CANCELLED { "Resume" } else { "Try again" };
        let can_retry = [CANCELLED, FETCH_FAILED, WORKER_STOPPED].contains(&error.code.as_ref());
        let retry = can_retry.then(|| button("button", label, move || viewer.retry()));
        view! { <div class="failure" role="alert">{note(viewer, &error)} {retry}</div> }.into_any()
    })
}

pub fn progress(viewer: Viewer) -> AnyView {
    let is_busy = memo(move || viewer.is_slow.get() && viewer.failure.read().is_none());
    let parts = move || {
        let shown = viewer.shown.get().filter(|shown| shown.parts_done < shown.parts)?;
        (viewer.target.read().as_ref() == Some(&shown.target)).then_some((shown.parts_done, shown.parts))
    };
    let label = move || match parts() {
        Some((done, all)) => format!("Computing… {}%", done * 100 / all),
        None if viewer.overview.read().is_none() => "Reading files…".to_owned(),
        None => "Computing…".to_owned(),
    };
    live(move || {
        if !is_busy.get() {
            return nothing();
        }
        view! {
            <div class="progress">
                <progress aria-label="Progress" max="100" value=move || parts().map(|(done, all)| (done * 100 / all).to_string())></progress>
                <span>{label}</span>
                {button("button", "Cancel", move || viewer.cancel())}
            </div>
        }
        .into_any()
    })
}
