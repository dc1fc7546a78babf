//! A tab for each main view, and for the current one.

use actionscope_model::{Severity, View};
use leptos::prelude::*;

use super::Viewer;
use crate::dom::{count, list, live, text};

pub fn tabs(viewer: Viewer) -> AnyView {
    let current = Memo::new(move |_| viewer.view().map(|view| view.name));
    let tab = move |view: &View, errors: usize| {
        let name = view.name.clone();
        let is_current = current.read().as_ref() == Some(&name);
        view! {
            <button type="button" class="tab" aria-current=is_current.then_some("page") title=view.description.clone()
                on:click=move |_| viewer.set_view(&name)>
                {view.title.clone()} {text("error-count", if errors > 0 { count(errors) } else { String::new() })}
            </button>
        }
        .into_any()
    };
    let all = live(move || {
        let overview = viewer.overview().unwrap_or_default();
        let errors = overview.problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        let shown = overview.views.iter().filter(|view| !view.secondary || current.read().as_ref() == Some(&view.name));
        list(shown.map(|view| tab(view, if view.name == "check" { errors } else { 0 })))
    });
    view! { <div class="tabs" role="group" aria-label="Views">{all}</div> }.into_any()
}
