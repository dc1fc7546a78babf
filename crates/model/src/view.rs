//! How a subject describes itself. The page's tabs and forms and the command's options are built from this.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Fact, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overview {
    /// A few facts for the heading, such as the author and the dialect.
    pub facts: Vec<Fact>,
    /// In tab order. The first is shown on opening, so it should be quick.
    pub views: Vec<View>,
    pub outline: Outline,
    /// What went wrong while reading.
    pub problems: Vec<Diagnostic>,
}

impl Overview {
    pub fn view(&self, name: &str) -> Option<&View> {
        self.views.iter().find(|view| view.name == name)
    }
}

/// The subject's moves, actions or sheets. One of them is the selection, which all views share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outline {
    pub title: String,
    /// The option that names an item: `state`, `action` or `sheet`.
    pub option: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    /// The value of the outline's option.
    pub key: String,
    pub label: String,
    /// Short text at the right, such as a count.
    pub badge: String,
    /// The heading above a run of items.
    pub group: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub name: String,
    pub title: String,
    /// One sentence.
    pub description: String,
    pub options: Vec<ViewOption>,
    /// It shows one outline item, so the page passes it the selection. Other views only mark the selection's rows.
    pub follows_selection: bool,
    /// It sits in the page's "More" menu and not on a tab of its own.
    pub secondary: bool,
    /// It may take seconds, so the page starts it only when asked to.
    #[serde(skip_serializing_if = "is_default")]
    pub is_search: bool,
}

impl View {
    pub fn new(name: &str, title: &str, description: &str) -> Self {
        Self { name: name.into(), title: title.into(), description: description.into(), ..Self::default() }
    }

    pub fn with(mut self, option: ViewOption) -> Self {
        self.options.push(option);
        self
    }

    pub fn following_selection(self) -> Self {
        Self { follows_selection: true, ..self }
    }

    pub fn secondary(self) -> Self {
        Self { secondary: true, ..self }
    }

    pub fn option(&self, name: &str) -> Option<&ViewOption> {
        self.options.iter().find(|option| option.name == name)
    }
}

/// An option keeps its value when the user moves to another view that has one of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewOption {
    /// In kebab case, as in `--vs-state`.
    pub name: String,
    pub label: String,
    pub help: String,
    pub kind: OptionKind,
    /// What applies when it is not given, for display only.
    pub default: String,
    /// The page folds it away until asked.
    #[serde(skip_serializing_if = "is_default")]
    pub advanced: bool,
}

impl ViewOption {
    pub fn new(name: &str, label: &str, kind: OptionKind, help: &str) -> Self {
        Self { name: name.into(), label: label.into(), help: help.into(), kind, ..Self::default() }
    }

    pub fn defaulting_to(self, default: impl ToString) -> Self {
        Self { default: default.to_string(), ..self }
    }

    pub fn advanced(self) -> Self {
        Self { advanced: true, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OptionKind {
    #[default]
    Text,
    Flag,
    Number,
    Choice(Vec<Choice>),
    /// Another subject of the same engine, or one of these built-in values. On the command line it is a path.
    Subject(Vec<Choice>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl Into<String>) -> Self {
        Self { value: value.to_string(), label: label.into() }
    }
}
