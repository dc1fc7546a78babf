//! Browsers compile each wasm function when it is first called, which would make the first drop several times slower
//! than the next. So the examples are opened in a workbench that nobody sees, while the user looks for their files.
//!
//! A hosted page would have to download everything for that, so it takes only the engine that was last used. On a first
//! visit it takes the first view of the first engine, which is the slowest to start.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ShadowRootInit, ShadowRootMode};

use super::{Page, header::storage, landing, workbench::workbench};
use crate::tasks::effect;

const LAST_ENGINE_KEY: &str = "actionscope-last-engine";
/// The page is painted and the worker started first.
const DELAY_MS: u32 = 200;

pub fn start(page: Page) {
    let last_used = storage().and_then(|storage| storage.get_item(LAST_ENGINE_KEY).ok()?);
    let mut engines: Vec<_> = landing::examples().collect();
    let likeliest = engines.iter().position(|&engine| last_used.as_deref() == Some(engine));
    engines.swap(0, likeliest.unwrap_or_default());
    engines.truncate(if page.is_hosted() { 1 } else { engines.len() });
    let visits_tabs = likeliest.is_some() || !page.is_hosted();
    page.viewer.tasks.spawn(async move {
        TimeoutFuture::new(DELAY_MS).await;
        for engine in engines {
            rehearse(page, engine, visits_tabs).await;
        }
    });
    effect(move || {
        let catalog = page.viewer.catalog.get().unwrap_or_default();
        if let Some((storage, first)) = storage().zip(catalog.subjects.first()) {
            drop(storage.set_item(LAST_ENGINE_KEY, &first.engine));
        }
    });
}

/// It stops once anything is opened.
async fn rehearse(page: Page, engine: &str, visits_tabs: bool) -> Option<()> {
    let is_wanted = move || page.viewer.client.read_untracked().is_none();
    is_wanted().then_some(())?;
    let owner = Owner::new();
    let stand_in = owner.with(|| Page::new(page.host.get_value()));
    let backstage = Backstage::new()?;
    let _mounted = leptos::mount::mount_to(backstage.floor.clone(), move || workbench(stand_in));
    let viewer = stand_in.viewer;
    stand_in.open_example(engine);
    viewer.rested(&is_wanted).await?;
    let overview = untrack(|| viewer.overview())?;
    viewer.select_item(&overview.outline.items.first()?.key);
    viewer.rested(&is_wanted).await?;
    for view in overview.views.iter().filter(|view| visits_tabs && !view.secondary) {
        viewer.set_view(&view.name);
        viewer.rested(&is_wanted).await?;
    }
    Some(())
}

/// A place that is laid out as the page is, which loads its fonts, but that is never painted, focused or searched.
struct Backstage {
    host: Element,
    floor: HtmlElement,
}

impl Backstage {
    fn new() -> Option<Self> {
        let [host, floor] = ["div"; 2].map(|name| document().create_element(name).ok());
        let (host, floor) = (host?, floor?);
        host.toggle_attribute("inert").ok()?;
        // The host is hidden even before the copy of a linked stylesheet has loaded.
        [&host, &floor].iter().for_each(|element| element.set_class_name("backstage"));
        let root = host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Closed)).ok()?;
        let styles = document().query_selector("head style, link[rel=stylesheet]").ok()??;
        root.append_with_node_2(&styles.clone_node_with_deep(true).ok()?, &floor).ok()?;
        document().body()?.append_child(&host).ok()?;
        Some(Self { host, floor: floor.unchecked_into() })
    }
}

impl Drop for Backstage {
    fn drop(&mut self) {
        self.host.remove();
    }
}
