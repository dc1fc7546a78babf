//! The decisions in order. Those at the cursor are open and show their checks.

use actionscope_model::{Check, Decision, Verdict};
use leptos::prelude::*;

use super::with_shape;
use crate::{
    dom::{count, list, live, nothing, prose, text, word},
    tasks::memo,
    viewer::{Viewer, cell::place},
};

/// A longer trace shows this many, around the cursor.
const SHOWN_DECISIONS: usize = 60;

pub fn trace(viewer: Viewer, index: usize) -> AnyView {
    // Several decisions can share a tick. This is the one that was clicked.
    let chosen = RwSignal::new(None::<usize>);
    let open = memo(move || {
        let tick = viewer.cursor();
        with_shape!(viewer, index, Trace(trace) => {
            let covers = |at: &usize| trace.decisions.get(*at).is_some_and(|decision| (decision.start..decision.end.max(decision.start.saturating_add(1))).contains(&tick));
            let latest = || trace.decisions.iter().rposition(|decision| decision.start <= tick);
            chosen.get().into_iter().chain(trace.decisive).chain(0..trace.decisions.len()).find(covers).or_else(latest)
        })
    });
    let page = memo(move || open.get().unwrap_or_default() / SHOWN_DECISIONS * SHOWN_DECISIONS);
    live(move || {
        let rendered = with_shape!(viewer, index, Trace(trace) => {
            let shown = trace.decisions.iter().enumerate().skip(page.get()).take(SHOWN_DECISIONS);
            let rows = list(shown.map(|(at, entry)| decision(viewer, entry, &trace.unit, at, chosen, open)));
            let rest = trace.decisions.len().checked_sub(SHOWN_DECISIONS + 1).map(|_| {
                format!("{} decisions in all. Move the cursor to see the others.", count(trace.decisions.len()))
            });
            let empty = text("empty", if trace.decisions.is_empty() { "Nothing was decided." } else { "" });
            Some(view! { <div class="trace">{empty}{rows} {text("muted", rest.unwrap_or_default())}</div> }.into_any())
        });
        rendered.unwrap_or_else(nothing)
    })
}

fn decision(
    viewer: Viewer,
    decision: &Decision,
    unit: &str,
    at: usize,
    chosen: RwSignal<Option<usize>>,
    open: Memo<Option<usize>>,
) -> AnyView {
    let Decision { start, end, .. } = *decision;
    let when = if end > start.saturating_add(1) {
        format!("{unit}s {start}–{}", end - 1)
    } else {
        format!("{unit} {start}")
    };
    let is_open = memo(move || open.get() == Some(at));
    let choose = move |_| {
        chosen.set(Some(at));
        viewer.tick.set(Some(start));
    };
    let checks = decision.checks.clone();
    view! {
        <div class="decision" class:open=move || is_open.get()>
            <div class="decision-head">
                <button type="button" aria-expanded=move || word(is_open.get()) on:click=choose>
                    {text("when", when)} {verdict(decision.verdict)} {prose("title", &decision.title)}
                </button>
                {place(viewer, &decision.title, decision.source.as_ref())}
            </div>
            {live(move || if is_open.get() { list(checks.iter().map(|entry| check(viewer, entry))) } else { nothing() })}
        </div>
    }
    .into_any()
}

fn check(viewer: Viewer, check: &Check) -> AnyView {
    view! {
        <div class="check" class:failed={check.verdict == Verdict::Fail} class:skipped={check.verdict == Verdict::Skip}>
            <span class="check-number">{check.number.map(|number| number.to_string())}</span>
            {verdict(check.verdict)}
            <span class="check-label">{prose("words", &check.label)}</span>
            <span class="check-values">{prose("words", &check.values)} " " {place(viewer, &check.label, check.source.as_ref())}</span>
        </div>
    }
    .into_any()
}

fn verdict(verdict: Verdict) -> AnyView {
    let (class, label, mark) = match verdict {
        Verdict::Pass => ("verdict pass", "pass", "✓"),
        Verdict::Fail => ("verdict fail", "fail", "✕"),
        Verdict::Skip => ("verdict skip", "does not apply", "–"),
    };
    view! { <span class=class role="img" aria-label=label title=label>{mark}</span> }.into_any()
}
