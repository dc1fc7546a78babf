//! Asking for a view. The page, the command line, JavaScript and the widget all use these names.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Options, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    pub view: String,
    pub options: Options,
}

impl Query {
    pub fn new(view: impl Into<String>) -> Self {
        Self { view: view.into(), options: Options::new() }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.options.insert(name.to_owned(), value.to_string());
        self
    }

    /// A blank value counts as not given.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.options.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.text(name).is_some_and(|value| !matches!(value, "false" | "0"))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.text(name).map(|value| parse_number(name, value)).transpose()
    }

    /// A list such as `200,210`.
    pub fn numbers<T: FromStr>(&self, name: &str) -> Result<Option<Vec<T>>> {
        self.text(name).map(|list| list.split(',').map(|value| parse_number(name, value.trim())).collect()).transpose()
    }
}

fn parse_number<T: FromStr>(name: &str, value: &str) -> Result<T> {
    value.parse().map_err(|_| Error::usage(format!("`{value}` is not a number that `{name}` can take")))
}

/// Where a click leads, within the same subject.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    pub query: Query,
    /// The key of the row or line to scroll to and select.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<String>,
}

impl Link {
    pub fn to(query: Query) -> Self {
        Self { query, focus: None }
    }

    pub fn focused(self, key: impl ToString) -> Self {
        Self { focus: Some(key.to_string()), ..self }
    }
}
