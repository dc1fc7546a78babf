use serde::{Deserialize, Serialize};

use crate::{Cell, Link, Location, Value, is_default, sort_by};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// The order of a ranked table, which appended rows keep to.
    pub ranking: Option<Sort>,
    /// What to say when there are no rows.
    pub empty: String,
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), ..Self::default() }
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub fn cell<'a>(&self, row: &'a Row, column: &str) -> Option<&'a Cell> {
        row.cells.get(self.column(column)?)
    }

    pub fn append(&mut self, part: Table) {
        self.rows.extend(part.rows);
        if let Some(ranking) = self.ranking {
            sort_by(&mut self.rows, |left, right| ranking.compare(left, right));
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sort {
    pub column: usize,
    pub descending: bool,
}

impl Sort {
    /// Empty cells come last in either direction.
    pub fn compare(self, left: &Row, right: &Row) -> std::cmp::Ordering {
        let [left, right] =
            [left, right].map(|row| row.cells.get(self.column).map_or(&Value::Null, |cell| &cell.value));
        let order = left.order(right);
        if self.descending && *left != Value::Null && *right != Value::Null { order.reverse() } else { order }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Column {
    /// The key in JSON, in snake case.
    pub name: String,
    pub label: String,
    pub help: String,
    /// Its cells align to the right.
    #[serde(skip_serializing_if = "is_default")]
    pub numeric: bool,
    /// It is in the inspector, JSON and CSV, but not in tables meant for reading.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
}

impl Column {
    pub fn text(name: &str, label: &str) -> Self {
        Self { name: name.into(), label: label.into(), ..Self::default() }
    }

    pub fn number(name: &str, label: &str) -> Self {
        Self { numeric: true, ..Self::text(name, label) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    pub key: String,
    /// One for each column.
    pub cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Location>,
    /// Where Enter or a double click leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Box<Link>>,
}

impl Row {
    pub fn new(key: impl ToString, cells: Vec<Cell>) -> Self {
        Self { key: key.to_string(), cells, ..Self::default() }
    }

    pub fn of_item(self, item: impl ToString) -> Self {
        Self { item: Some(item.to_string()), ..self }
    }

    pub fn at(self, source: Location) -> Self {
        Self { source: Some(source), ..self }
    }

    pub fn with_link(self, link: Link) -> Self {
        Self { link: Some(Box::new(link)), ..self }
    }
}

/// A row's cells, from anything that converts to one.
#[macro_export]
macro_rules! cells {
    ($($value:expr),* $(,)?) => {
        vec![$($crate::Cell::from($value)),*]
    };
}
