//! Answers what a plan asks for, and writes that as a bundle.

use actionscope_model::{Error, Item, Library, Options, Outline, Overview, Query, Result, SubjectEntry, View};
use serde::{Deserialize, Serialize};

use super::{Bundle, FORMAT, Prepared, VERSION, damaged, limits, tidy};

/// In place of a list of keys.
const ALL_ITEMS: &str = "all";

/// What goes into a bundle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BundlePlan {
    /// With none, the subject's first view.
    pub views: Vec<String>,
    /// The outline items to prepare, for views that show one at a time: keys, groups or `all`. With none, those that
    /// the outline's option lists, or else the first.
    pub items: Vec<String>,
    /// Each view is given those that it takes.
    pub options: Options,
}

/// `subject` is an id.
pub fn make_bundle(library: &dyn Library, subject: &str, plan: &BundlePlan) -> Result<Vec<u8>> {
    let Overview { facts, views, outline, .. } = library.overview(subject)?;
    let views = planned_views(&views, &outline, plan)?;
    let mut items = planned_items(&outline, &views, plan)?;
    let (mut answers, mut queries) = (Vec::new(), Vec::new());
    for view in &views {
        for (query, prepared) in prepare(library, subject, view, (&outline.option, &items), plan)? {
            queries.push(query);
            answers.push(prepared);
        }
    }
    items.retain(|item| answers.iter().any(|prepared| prepared.item.as_ref() == Some(&item.key)));
    let subjects = library.catalog().subjects;
    let entry = subjects.iter().find(|entry| entry.id == subject).cloned().unwrap_or_default();
    let bundle = Bundle {
        // An id can hold the name of a folder.
        subject: SubjectEntry { id: entry.name.clone(), path: String::new(), ..entry },
        overview: Overview { facts, views, outline: Outline { items, ..outline }, problems: Vec::new() },
        answers,
    };
    write(&bundle.checked()?, &queries, &subjects)
}

/// One view's answers: one for each of `items`, which `option` names, if it shows one at a time.
fn prepare(
    library: &dyn Library,
    subject: &str,
    view: &View,
    (option, items): (&str, &[Item]),
    plan: &BundlePlan,
) -> Result<Vec<(Query, Prepared)>> {
    let mut shared = Query { view: view.name.clone(), options: plan.options.clone() };
    shared.options.retain(|name| view.option(name).is_some());
    let answer = |item: Option<&Item>| -> Result<(Query, Prepared)> {
        let query = item.iter().fold(shared.clone(), |query, item| query.with(option, &item.key));
        let answer = library.answer(subject, &query)?;
        Ok((query, Prepared { view: view.name.clone(), item: item.map(|item| item.key.clone()), answer }))
    };
    if !view.follows_selection || items.is_empty() {
        return Ok(vec![answer(None)?]);
    }
    let mut answers: Vec<_> = items.iter().map(|item| answer(Some(item))).collect();
    // An outline lists things that some views do not take, such as a state that cannot be entered.
    if plan.items == [ALL_ITEMS] && answers.iter().any(Result::is_ok) {
        answers.retain(|answer| !answer.as_ref().is_err_and(Error::is_usage));
    }
    answers.into_iter().collect()
}

fn write(bundle: &Bundle, queries: &[Query], subjects: &[SubjectEntry]) -> Result<Vec<u8>> {
    // Going through text keeps single-precision numbers as short as they read.
    let mut json =
        serde_json::to_vec(bundle).and_then(|text| serde_json::from_slice(&text)).map_err(|error| damaged(&error))?;
    tidy::drop_dead_links(&mut json, queries, &bundle.overview.outline.option);
    tidy::drop_folders(&mut json, subjects);
    let text = json.to_string().replacen('{', &format!(r#"{{"format":{FORMAT},"version":{VERSION},"#), 1) + "\n";
    limits::check_json(text.as_bytes())?;
    Ok(text.into_bytes())
}

fn planned_views(views: &[View], outline: &Outline, plan: &BundlePlan) -> Result<Vec<View>> {
    let mut planned: Vec<View> = views.iter().take(plan.views.is_empty().into()).cloned().collect();
    for name in &plan.views {
        let view = views.iter().find(|view| view.name == *name).ok_or_else(|| {
            let names: Vec<&str> = views.iter().map(|view| view.name.as_str()).collect();
            Error::usage(format!("there is no view `{name}`; the views are: {}", names.join(", ")))
        })?;
        planned.extend((!planned.contains(view)).then(|| view.clone()));
    }
    if let Some(name) = plan.options.keys().find(|name| planned.iter().all(|view| view.option(name).is_none())) {
        return Err(Error::usage(format!("none of the bundle's views has the option `{name}`")));
    }
    for view in &mut planned {
        (view.secondary, view.is_search) = (false, false);
        // Where the outline lists motions, a view of one action cannot take its keys.
        view.follows_selection &= view.option(&outline.option).is_some();
    }
    Ok(planned)
}

fn planned_items(outline: &Outline, views: &[View], plan: &BundlePlan) -> Result<Vec<Item>> {
    if !plan.items.is_empty() && !views.iter().any(|view| view.follows_selection) {
        let message =
            format!("none of the bundle's views shows one {} at a time, so none can be selected", outline.option);
        return Err(Error::usage(message));
    }
    let named = |name: &str| {
        let is_named = |item: &&Item| name == ALL_ITEMS || item.key == name || item.group.eq_ignore_ascii_case(name);
        let listed: Vec<Item> = outline.items.iter().filter(is_named).cloned().collect();
        // A view may take a key that the outline does not list.
        if listed.is_empty() { vec![Item { key: name.into(), label: name.into(), ..Item::default() }] } else { listed }
    };
    Ok(match (plan.items.as_slice(), plan.options.get(&outline.option)) {
        ([], None) => outline.items.iter().take(1).cloned().collect(),
        ([], Some(keys)) => keys.split(',').flat_map(|key| named(key.trim())).collect(),
        (names, _) => names.iter().flat_map(|name| named(name)).collect(),
    })
}
