//! The page: an empty state that takes files, then an outline, the views and an inspector.

mod address;
mod ahead;
mod dialog;
mod embed;
mod export;
mod find;
mod folders;
mod header;
mod intake;
mod keys;
mod landing;
mod rehearsal;
mod save;
mod sidebar;
mod workbench;

use leptos::prelude::*;

use crate::{
    client::{Client, Dropped, Host, warm_up},
    dom::keyed,
    tasks::effect,
    viewer::Viewer,
};

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Export,
    Embed,
    Find,
    Keys,
}

#[derive(Clone, Copy)]
struct Page {
    viewer: Viewer,
    host: StoredValue<Host, LocalStorage>,
    /// The engine whose example is open, or `reference`.
    example: RwSignal<Option<String>>,
    dialog: RwSignal<Option<Dialog>>,
    /// On a narrow screen, the outline slides over the view.
    is_sidebar_open: RwSignal<bool>,
    /// How many files of a dropped folder have been listed so far.
    listing: RwSignal<Option<usize>>,
    /// The subjects from before files were added, so that a new one can be shown.
    known_subjects: StoredValue<Vec<String>>,
}

pub fn start(host: Host) {
    #[cfg(debug_assertions)]
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    warm_up(&host);
    leptos::mount::mount_to_body(move || {
        let page = Page::new(host);
        address::keep_in_step(page);
        keys::listen(page);
        rehearsal::start(page);
        ahead::start(page);
        effect(move || page.show_new_subject());
        let has_subject = move || page.viewer.subject.read().is_some();
        view! {
            {header::header(page)}
            {keyed(has_subject, move |is_open| if is_open { workbench::workbench(page) } else { landing::landing(page) })}
            {intake::drop_target(page)}
            {dialog::current(page)}
        }
    });
}

impl Page {
    fn new(host: Host) -> Self {
        Self {
            viewer: Viewer::new(Default::default()),
            host: StoredValue::new_local(host),
            example: RwSignal::new(None),
            dialog: RwSignal::new(None),
            is_sidebar_open: RwSignal::new(false),
            listing: RwSignal::new(None),
            known_subjects: StoredValue::new(Vec::new()),
        }
    }

    fn is_hosted(self) -> bool {
        self.host.read_value().script_url().starts_with("http")
    }

    fn open_example(self, engine: &str) {
        let dropped = Dropped { files: Vec::new(), examples: vec![engine.to_owned()] };
        self.example.set(Some(engine.to_owned()));
        self.viewer.open(Some(Client::of_files(self.host.get_value(), dropped)));
    }

    fn close(self) {
        self.example.set(None);
        self.viewer.route.set(Default::default());
        self.viewer.tick.set(None);
        self.viewer.open(None);
    }

    fn show_new_subject(self) {
        let Some(catalog) = self.viewer.catalog.get() else { return };
        let known = std::mem::take(&mut *self.known_subjects.write_value());
        if let Some(added) = catalog.subjects.iter().find(|entry| !known.is_empty() && !known.contains(&entry.id)) {
            self.viewer.set_subject(added.id.clone());
        }
    }
}
