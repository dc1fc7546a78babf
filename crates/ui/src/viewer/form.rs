//! Forms built from declared options: a view's scenario, or an export's settings.

use actionscope_draw::Markup;
use actionscope_model::{Choice, OptionKind, Options, ViewOption};
use leptos::{
    html::{Input, Select},
    prelude::*,
};

use super::Viewer;
use crate::{
    dom::{keyed, list, live, nothing, text, word},
    icon::button,
    tasks::{effect, memo},
};

/// Reads and writes option values by name. A blank value is one that is not given.
#[derive(Clone, Copy)]
pub struct Values {
    pub get: Callback<String, String>,
    pub set: Callback<(String, String)>,
}

impl Values {
    pub fn of(options: RwSignal<Options>) -> Self {
        Self {
            get: Callback::new(move |name: String| options.read().get(&name).cloned().unwrap_or_default()),
            set: Callback::new(move |(name, value)| set_option(&mut options.write(), name, value)),
        }
    }
}

pub fn set_option(options: &mut Options, name: String, value: String) {
    if value.is_empty() {
        options.remove(&name);
    } else {
        options.insert(name, value);
    }
}

/// The options of the current view. The outline chooses the selection, so that one is left out.
pub fn view_options(viewer: Viewer) -> AnyView {
    let expanded = RwSignal::new(false);
    let values = Values {
        get: Callback::new(move |name: String| viewer.route.read().options.get(&name).cloned().unwrap_or_default()),
        set: Callback::new(move |(name, value): (String, String)| viewer.set_option(&name, value)),
    };
    let declared = move || {
        let (view, overview) = (viewer.view()?, viewer.overview()?);
        let own = view.options.into_iter().filter(|option| option.name != overview.outline.option);
        Some(own.map(|option| with_other_subjects(viewer, option)).collect::<Vec<_>>())
    };
    keyed(declared, move |options| {
        let Some(options) = options.filter(|options| !options.is_empty()) else { return nothing() };
        let names: Vec<String> = options.iter().map(|option| option.name.clone()).collect();
        let is_given = move |name: &String| !values.get.run(name.clone()).is_empty();
        let is_changed = memo({
            let names = names.clone();
            move || names.iter().any(is_given)
        });
        let reset = Callback::new(move |()| names.iter().for_each(|name| viewer.set_option(name, String::new())));
        let more = options.iter().any(|option| option.advanced).then(|| {
            view! {
                <button type="button" class="quiet" aria-expanded=move || word(expanded.get())
                    on:click=move |_| expanded.set(!expanded.get_untracked())>
                    {move || if expanded.get() { "Fewer options" } else { "More options" }}
                </button>
            }
        });
        view! {
            <div class="options" class:expanded=move || expanded.get() role="group" aria-label="Options">
                {list(options.into_iter().map(|option| field(option, values)))}
                {more}
                {live(move || if is_changed.get() { button("quiet", "Reset", move || reset.run(())) } else { nothing() })}
            </div>
        }
        .into_any()
    })
}

fn with_other_subjects(viewer: Viewer, mut option: ViewOption) -> ViewOption {
    if let (OptionKind::Subject(choices), Some(catalog)) = (&mut option.kind, viewer.catalog.get()) {
        let current = catalog.subjects.iter().find(|entry| viewer.subject.read().as_ref() == Some(&entry.id));
        let peers =
            catalog.subjects.iter().filter(|entry| current.is_some_and(|current| current.engine == entry.engine));
        choices.extend(peers.map(|entry| Choice::new(&entry.id, &entry.id)));
    }
    option
}

pub fn field(option: ViewOption, values: Values) -> AnyView {
    let ViewOption { name, label, help, kind, default, advanced } = option;
    let name = StoredValue::new(name);
    let value = memo(move || values.get.run(name.get_value()));
    let set = move |value: String| values.set.run((name.get_value(), value));
    let on_input = move |event| set(event_target_value(&event));
    let is_flag = kind == OptionKind::Flag;
    let control = match kind {
        OptionKind::Flag => {
            let on_change = move |event| set(if event_target_checked(&event) { "true" } else { "" }.to_owned());
            let is_on = move || !matches!(value.read().as_str(), "" | "false" | "0");
            view! { <input type="checkbox" prop:checked=is_on on:change=on_change /> }.into_any()
        }
        OptionKind::Choice(choices) | OptionKind::Subject(choices) => {
            let (select, choices) = (NodeRef::<Select>::new(), choice_list(choices, &default));
            effect(move || select.get().iter().for_each(|select| select.set_inner_html(&choices)));
            effect(move || {
                let Some(select) = select.get() else { return };
                select.set_value(&value.read());
                select.set_selected_index(select.selected_index().max(0));
            });
            view! { <select node_ref=select on:change=on_input></select> }.into_any()
        }
        OptionKind::Text | OptionKind::Number => {
            let input_type = if kind == OptionKind::Number { "number" } else { "text" };
            let input = NodeRef::<Input>::new();
            // Writing back what was just typed would move the caret, and would wipe a lone minus sign.
            effect(move || {
                let value = value.get();
                input.get().filter(|input| input.value() != value).inspect(|input| input.set_value(&value));
            });
            view! { <input node_ref=input type=input_type step="any" placeholder=default spellcheck="false" on:input=on_input /> }
                .into_any()
        }
    };
    view! {
        <label class="option" class:flag=is_flag class:advanced=move || advanced && value.read().is_empty() title=help>
            {text("option-label", label)} {control}
        </label>
    }
    .into_any()
}

/// The default comes first, and choosing it leaves the option not given.
fn choice_list(mut choices: Vec<Choice>, default: &str) -> String {
    let listed = choices.iter().position(|choice| choice.value == default || choice.label == default);
    let first = match listed {
        Some(index) => choices.remove(index).label,
        None if default.is_empty() => "Choose…".to_owned(),
        None => default.to_owned(),
    };
    let mut markup = Markup::default();
    for choice in [Choice::new("", first)].iter().chain(&choices) {
        markup.raw("<option").attribute("value", &choice.value).raw(">").text(&choice.label).raw("</option>");
    }
    markup.into()
}
