//! Where the user is. The URL's hash holds this, so its names must keep their meaning in every release.

use actionscope_model::{Link, Options, Overview, Query, View};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// Empty for the first subject.
    pub subject: String,
    /// Empty for the first view.
    pub view: String,
    /// The options of every view, and the selection under the outline's option.
    pub options: Options,
    /// The key of the selected row, line, span or node.
    pub focus: Option<String>,
    /// The options that a link set. They belong to the item that it led to, and go when another is selected.
    pub linked: Vec<String>,
}

impl Route {
    pub fn from_pairs(mut pairs: Options) -> Self {
        Self {
            subject: pairs.remove("subject").unwrap_or_default(),
            view: pairs.remove("view").unwrap_or_default(),
            focus: pairs.remove("focus"),
            options: pairs,
            linked: Vec::new(),
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        let place = [("subject", self.subject.as_str()), ("view", self.view.as_str())];
        let options = self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let focus = self.focus.as_deref().map(|key| ("focus", key));
        place.into_iter().filter(|(_, value)| !value.is_empty()).chain(options).chain(focus)
    }

    pub fn view_in<'a>(&self, overview: &'a Overview) -> Option<&'a View> {
        overview.view(&self.view).or(overview.views.first())
    }

    /// A view that shows one item starts with the first. A blank selection asks for all of them.
    pub fn selection<'a>(&'a self, overview: &'a Overview) -> Option<&'a str> {
        match self.options.get(&overview.outline.option) {
            Some(key) => Some(key.as_str()).filter(|key| !key.is_empty()),
            None if self.view_in(overview)?.follows_selection => Some(&overview.outline.items.first()?.key),
            None => None,
        }
    }

    /// The current view, with those options that it takes.
    pub fn query(&self, overview: &Overview) -> Option<Query> {
        let view = self.view_in(overview)?;
        let value = |name: &String| {
            if *name == overview.outline.option {
                self.selection(overview).filter(|_| view.follows_selection)
            } else {
                self.options.get(name).map(String::as_str).filter(|value| !value.is_empty())
            }
        };
        let given = view.options.iter().filter_map(|option| Some((&option.name, value(&option.name)?)));
        Some(given.fold(Query::new(&view.name), |query, (name, value)| query.with(name, value)))
    }

    /// A view that follows the selection shows the first item by default. That item stays selected in the next.
    pub fn switch_to(&mut self, view: &str, overview: &Overview) {
        let selection = self.selection(overview).map(str::to_owned);
        self.options.extend(selection.map(|key| (overview.outline.option.clone(), key)));
        view.clone_into(&mut self.view);
        self.focus = None;
    }

    /// Options that both views take carry over. Those left from an earlier visit to the new view do not.
    pub fn follow(&mut self, link: &Link, overview: &Overview) {
        if let (Some(from), Some(to)) = (self.view_in(overview), overview.view(&link.query.view)) {
            let is_stale = |name: &String| to.option(name).is_some() && from.option(name).is_none();
            self.options.retain(|name| *name == overview.outline.option || !is_stale(name));
        }
        self.drop_linked_options();
        self.linked = link.query.options.keys().filter(|name| **name != overview.outline.option).cloned().collect();
        self.linked.retain(|name| self.options.get(name) != link.query.options.get(name));
        self.view.clone_from(&link.query.view);
        self.options.extend(link.query.options.clone());
        self.focus.clone_from(&link.focus);
    }

    /// A blank key selects nothing.
    pub fn select(&mut self, key: &str, overview: &Overview) {
        if self.view_in(overview).is_some_and(|view| view.follows_selection) {
            self.drop_linked_options();
        }
        self.options.insert(overview.outline.option.clone(), key.to_owned());
        self.focus = None;
    }

    fn drop_linked_options(&mut self) {
        let linked = std::mem::take(&mut self.linked);
        self.options.retain(|name| !linked.contains(name));
    }
}
