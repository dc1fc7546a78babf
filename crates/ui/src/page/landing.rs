//! The empty page.

use leptos::prelude::*;

use super::{Page, intake};
use crate::{
    dom::{count, list, live, nothing, text},
    icon::{self, button, icon},
    viewer::notes,
};

struct Card {
    example: &'static str,
    title: &'static str,
    promise: &'static str,
    files: &'static str,
    /// A sketch of the engine's main view: the path and tone of each stroke.
    sketch: &'static [(&'static str, &'static str)],
}

const CARDS: [Card; 3] = [
    Card {
        example: "mugen",
        title: "M.U.G.E.N and Ikemen GO",
        promise: "Frame data for every move, hitboxes tick by tick, and why a hit lands or misses.",
        files: "A character's folder or archive",
        sketch: &[
            ("M0 14h38", "startup"),
            ("M40 14h28", "active"),
            ("M70 14h78", "recovery"),
            ("M0 34h38", "muted"),
            ("M40 34h148", "stun"),
        ],
    },
    Card {
        example: "relink",
        title: "Granblue Fantasy: Relink",
        promise: "Actions, flag windows and branches, joined into a moveset that you can play.",
        files: "A mod folder, or .msg, .json and .bxm files",
        sketch: &[
            ("M0 8h118", "neutral"),
            ("M30 24h28", "active"),
            ("M70 40h68", "window"),
            ("M120 8h78", "accent"),
            ("M150 24h18", "active"),
        ],
    },
    Card {
        example: "fusion",
        title: "Clickteam Fusion",
        promise: "Every event as a sentence, with references, flow and the bytes of each action.",
        files: "An .mfa project, or an .exe, .ccn, .apk or HTML5 export",
        sketch: &[
            ("M0 8h48", "accent"),
            ("M50 8h68", "muted"),
            ("M20 24h38", "good"),
            ("M60 24h108", "muted"),
            ("M20 40h58", "good"),
            ("M80 40h58", "muted"),
        ],
    },
];

pub fn examples() -> impl Iterator<Item = &'static str> {
    CARDS.iter().map(|card| card.example)
}

pub fn landing(page: Page) -> AnyView {
    let viewer = page.viewer;
    let problems = move || {
        let catalog = viewer.catalog.get().unwrap_or_default();
        if catalog.problems.is_empty() {
            return nothing();
        }
        view! { <div class="failure" role="alert"><div>{notes::note_list(viewer, &catalog.problems)}</div></div> }
            .into_any()
    };
    let listed = move || {
        page.listing.get().map(|files| format!("Listing the folder… {} files", count(files))).unwrap_or_default()
    };
    view! {
        <main class="landing">
            <h2>"See what every action does, when, and why it hits or branches."</h2>
            <div class="dropzone">
                {icon(icon::DOWNLOAD)}
                <p class="invitation">"Drop game files, a folder or an archive here"</p>
                <div class="buttons">{intake::picker_buttons("Choose files", "Choose a folder")}</div>
                <p class="muted">"Your files stay on this device. Nothing is uploaded, and nothing is changed."</p>
                {live(move || text("muted", listed()))}
                {notes::progress(viewer)}
            </div>
            {notes::failure(viewer)}
            {live(problems)}
            <h3>"Or open an example " <span class="muted">"All three are made up."</span></h3>
            <div class="cards">{list(CARDS.iter().map(|entry| card(page, entry)))}</div>
            <footer>
                {button("quiet", "Fusion action reference", move || page.open_example("reference"))}
                {offline_links(page)}
            </footer>
        </main>
    }
    .into_any()
}

fn card(page: Page, card: &'static Card) -> AnyView {
    let stroke = |&(path, tone): &(&'static str, &str)| {
        view! { <path d=path style:stroke=format!("var(--tone-{tone})") /> }.into_any()
    };
    view! {
        <button type="button" class="card" on:click=move |_| { page.close(); page.open_example(card.example) }>
            <svg class="sketch" viewBox="0 0 200 48" aria-hidden="true">{list(card.sketch.iter().map(stroke))}</svg>
            {text("card-title", card.title)}
            {text("card-promise", card.promise)}
            {text("muted", card.files)}
        </button>
    }
    .into_any()
}

/// Whoever has opened the page from disk has an offline copy already.
fn offline_links(page: Page) -> AnyView {
    if !page.is_hosted() {
        return nothing();
    }
    view! {
        <a href="demo.html">"Embed it in a wiki"</a>
        <span>
            "Keep a copy for offline use: "
            <a href="actionscope.html" download>"one file"</a> " or " <a href="actionscope-site.zip" download>"the zipped site"</a>
        </span>
    }
    .into_any()
}
