//! Prepared views in one JSON file, for widgets that need neither game files nor a decoder.
//!
//! Users keep these files, so every later release must open them. `docs/bundles.md` describes the format.

use actionscope_model::{
    Answer, Catalog, Diagnostic, Error, Library, Options, Outline, Overview, Query, Result, Shape, SubjectEntry, View,
    path,
};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "actionscope-bundle";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    format: String,
    version: u32,
    subject: SubjectEntry,
    overview: Overview,
    answers: Vec<Prepared>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Prepared {
    view: String,
    /// The outline item that it shows.
    item: Option<String>,
    answer: Answer,
}

/// The first fields of a bundle, which every version keeps.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct BundleHeader {
    format: String,
    version: u32,
}

impl BundleHeader {
    pub fn is_bundle(&self) -> bool {
        self.format == FORMAT
    }

    pub fn check_version(&self) -> Result<()> {
        if self.version == VERSION {
            return Ok(());
        }
        let message = format!("this bundle has version {}, and this release reads version {VERSION}", self.version);
        Err(Diagnostic::error("bundle-version", message).with_fix("Use a newer widget.js.").into())
    }
}

/// What goes into a bundle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BundlePlan {
    /// With none, the subject's first view.
    pub views: Vec<String>,
    /// The outline items to prepare, for views that show one at a time. With none, the first.
    pub items: Vec<String>,
    /// Each view is given those that it takes.
    pub options: Options,
}

impl Bundle {
    pub fn prepare(library: &dyn Library, subject: &str, plan: &BundlePlan) -> Result<Self> {
        let Overview { facts, views, outline, .. } = library.overview(subject)?;
        let views = planned_views(views, plan)?;
        let items = match plan.items.as_slice() {
            [] => outline.items.iter().take(1).map(|item| item.key.clone()).collect(),
            keys => keys.to_vec(),
        };
        let mut answers = Vec::new();
        for view in &views {
            let mut query = Query { view: view.name.clone(), options: plan.options.clone() };
            query.options.retain(|name, _| view.option(name).is_some() && *name != outline.option);
            let shown_items = if view.follows_selection { items.as_slice() } else { &[] };
            for item in shown_items.iter().map(Some).chain(shown_items.is_empty().then_some(None)) {
                let query = item.iter().fold(query.clone(), |query, key| query.with(&outline.option, key));
                let answer = without_interaction(library.answer(subject, &query)?);
                answers.push(Prepared { view: view.name.clone(), item: item.cloned(), answer });
            }
        }
        let entry = library.catalog().subjects.into_iter().find(|entry| entry.id == subject).unwrap_or_default();
        let views = views.into_iter().map(|mut view| {
            view.options.retain(|option| view.follows_selection && option.name == outline.option);
            View { secondary: false, ..view }
        });
        let views = views.collect();
        let items = outline.items.into_iter().filter(|item| items.contains(&item.key)).collect();
        Ok(Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            subject: SubjectEntry { id: entry.name.clone(), path: path::name(&entry.path).to_owned(), ..entry },
            overview: Overview { facts, views, outline: Outline { items, ..outline }, problems: Vec::new() },
            answers,
        })
    }

    /// Bundles are published, so the folders on their author's machine are left out.
    pub fn to_json(&self) -> Vec<u8> {
        let mut json = serde_json::to_value(self).unwrap_or_default();
        drop_folders(&mut json);
        json.to_string().into_bytes()
    }
}

impl Library for Bundle {
    fn catalog(&self) -> Catalog {
        Catalog { subjects: vec![self.subject.clone()], problems: Vec::new() }
    }

    fn overview(&self, _subject: &str) -> Result<Overview> {
        Ok(self.overview.clone())
    }

    fn answer(&self, _subject: &str, query: &Query) -> Result<Answer> {
        let item = query.text(&self.overview.outline.option);
        let fits = |prepared: &&Prepared| {
            prepared.view == query.view
                && (item.is_none() || prepared.item.is_none() || prepared.item.as_deref() == item)
        };
        let missing = || Error::usage(format!("this bundle holds no `{}` for {}", query.view, item.unwrap_or("it")));
        Ok(self.answers.iter().find(fits).ok_or_else(missing)?.answer.clone())
    }
}

fn planned_views(mut views: Vec<View>, plan: &BundlePlan) -> Result<Vec<View>> {
    let find = |name: &String| {
        views.iter().find(|view| view.name == *name).cloned().ok_or_else(|| {
            let names: Vec<&str> = views.iter().map(|view| view.name.as_str()).collect();
            Error::usage(format!("there is no view `{name}`; the views are {}", names.join(", ")))
        })
    };
    let mut planned = plan.views.iter().map(find).collect::<Result<Vec<View>>>()?;
    if planned.is_empty() {
        views.truncate(1);
        planned = views;
    }
    Ok(planned)
}

/// A bundle cannot run a changed scenario.
fn without_interaction(mut answer: Answer) -> Answer {
    for panel in &mut answer.panels {
        match &mut panel.shape {
            Shape::Timeline(timeline) => timeline.input = None,
            Shape::Stage(stage) => stage.drag = None,
            _ => {}
        }
    }
    answer
}

fn drop_folders(json: &mut serde_json::Value) {
    match json {
        serde_json::Value::Array(values) => values.iter_mut().for_each(drop_folders),
        serde_json::Value::Object(fields) => {
            if let Some(serde_json::Value::String(file)) = fields.get_mut("file") {
                *file = path::name(file).to_owned();
            }
            fields.values_mut().for_each(drop_folders);
        }
        _ => {}
    }
}
