//! The Embed dialog: makes a bundle, shows the widget with it, and gives the snippet.

use actionscope_model::{Choice, OptionKind, Options, Overview, ViewOption};
use actionscope_session::{BundlePlan, Route, WorkerRequest};
use leptos::prelude::*;
use web_sys::{Blob, Url};

use super::{
    Page,
    export::size,
    save::{blob, copy_button, download, file_stem, make_file},
};
use crate::{
    client::Client,
    dom::{encode_pairs, list, live, text},
    icon::button,
    tasks::{effect, memo, on_latest},
    viewer::{
        Viewer,
        form::{Values, field},
        notes,
    },
    widget::widget_view,
};

pub fn embed(page: Page) -> AnyView {
    let viewer = page.viewer;
    let Some((target, overview)) = viewer.shown_target().zip(viewer.overview()) else {
        return text("empty", "This view has nothing to embed.");
    };
    let selection = target.query.options.get(&overview.outline.option).cloned();
    let choices = RwSignal::new(Options::new());
    let declared = declared_choices(&overview, selection.as_deref());
    let plan = Memo::new({
        let (query, selection) = (target.query.clone(), selection.clone());
        move |_| {
            let group = choices.read().get("items").cloned();
            let grouped = overview
                .outline
                .items
                .iter()
                .filter(|item| group.as_ref().is_some_and(|group| *group == format!("group {}", item.group)));
            let items = if group.is_some() {
                grouped.map(|item| item.key.clone()).collect()
            } else {
                selection.iter().cloned().collect()
            };
            BundlePlan { views: vec![query.view.clone()], items, options: query.options.clone() }
        }
    });
    let preview = Viewer::new(Route::default());
    let bundle = RwSignal::new_local(None::<Blob>);
    let subject = target.subject.clone();
    on_latest(
        move || plan.get(),
        async move |plan| {
            bundle.set(None);
            preview.open(None);
            let made =
                make_file(viewer, WorkerRequest::Bundle { subject: subject.clone(), plan }, "application/json").await;
            bundle.set(made.clone().ok());
            match made {
                Ok(file) => match Client::of_bundle(&file).await.transpose() {
                    Ok(client) => preview.open(client),
                    Err(error) => preview.failure.set(Some(error)),
                },
                Err(error) => preview.failure.set(Some(error)),
            }
        },
    );
    let name =
        format!("{}.json", file_stem(&[&target.subject, &target.query.view, selection.as_deref().unwrap_or_default()]));
    let site = Url::new_with_base("./", &page.host.read_value().script_url())
        .map(|url| url.href())
        .ok()
        .filter(|site| site.starts_with("https"));
    let selected = memo(move || {
        let items = plan.get().items;
        selection.clone().filter(|key| items.len() > 1 && items.contains(key))
    });
    effect(move || preview.overview().and(selected.get()).iter().for_each(|key| preview.select_item(key)));
    let snippet = Memo::new({
        let name = name.clone();
        move |_| {
            let mut shown = vec![("view", target.query.view.as_str())];
            let selected = selected.get();
            shown.extend(selected.as_deref().map(|key| ("select", key)));
            let write = if choices.read().get("form").is_some() { iframe_snippet } else { element_snippet };
            write(site.as_deref().unwrap_or("actionscope/"), &name, &shown)
        }
    });
    let snippet_file = Signal::derive_local(move || blob(&snippet.get().into(), "text/plain").ok());
    view! {
        <div class="result">
            <div class="options expanded">{list(declared.into_iter().map(|option| field(option, Values::of(choices))))}</div>
            <div class="preview widget-preview">{widget_view(preview)} {notes::progress(viewer)}</div>
            <p class="muted">
                "Host the bundle beside your page, and Actionscope's site in the folder that the snippet names. "
                "The bundle holds this view as prepared, with the sprites that it shows, and none of your game files."
            </p>
            <pre class="snippet" tabindex="0" role="group" aria-label="Snippet">{move || snippet.get()}</pre>
            <fieldset class="buttons" disabled=move || bundle.read().is_none()>
                {live(move || text("muted", bundle.get().map(|file| size(&file)).unwrap_or_default()))}
                {copy_button("Copy the snippet", snippet_file)}
                {button("button primary", "Download the bundle", move || bundle.get().iter().for_each(|file| download(file, &name)))}
            </fieldset>
        </div>
    }
    .into_any()
}

fn declared_choices(overview: &Overview, selection: Option<&str>) -> Vec<ViewOption> {
    let forms = vec![Choice::new("element", "Custom element"), Choice::new("iframe", "Iframe")];
    let mut declared = vec![
        ViewOption::new("form", "Form", OptionKind::Choice(forms), "An iframe needs no script on your page.")
            .defaulting_to("element"),
    ];
    if selection.is_some() {
        let groups = overview.outline.items.chunk_by(|left, right| left.group == right.group).map(|items| {
            let title = if items[0].group.is_empty() { &overview.outline.title } else { &items[0].group };
            Choice::new(format!("group {}", items[0].group), format!("{title} ({})", items.len()))
        });
        let help = "Readers can switch between those that are included.";
        declared.push(
            ViewOption::new("items", "Include", OptionKind::Choice(groups.collect()), help)
                .defaulting_to("The selection"),
        );
    }
    declared
}

fn element_snippet(site: &str, bundle: &str, shown: &[(&str, &str)]) -> String {
    let attributes: String = shown.iter().map(|(name, value)| attribute(name, value)).collect();
    let (script, source) = (attribute("src", &format!("{site}widget.js")), attribute("src", bundle));
    format!("<script{script} defer></script>\n<action-scope{source}{attributes}></action-scope>")
}

fn iframe_snippet(site: &str, bundle: &str, shown: &[(&str, &str)]) -> String {
    // The frame resolves `src` from its own address.
    let source = if site.starts_with("https") { format!("https://YOUR-SITE/{bundle}") } else { format!("../{bundle}") };
    let hash = encode_pairs([("src", source.as_str())].iter().chain(shown).copied());
    let source = attribute("src", &format!("{site}embed.html#{hash}"));
    format!(r#"<iframe{source} title="Actionscope" width="100%" height="520" loading="lazy"></iframe>"#)
}

fn attribute(name: &str, value: &str) -> String {
    format!(r#" {name}="{}""#, value.replace('&', "&amp;").replace('"', "&quot;"))
}
