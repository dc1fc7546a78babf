//! What differs between two tables, as data.

use actionscope_model::{Cell, Column, Comparison, Link, Location, Origin, Row, Table, Value};

use super::pairing;

pub(super) struct Section {
    pub title: String,
    pub changes: Vec<Change>,
    /// Its rows have no name that says what they are, so an added or removed one is quoted.
    pub quotes_rows: bool,
    pub names_columns: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Added,
    Removed,
    Moved,
    Edited,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Moved => "moved",
            Self::Edited => "edited",
        }
    }
}

pub(super) struct Change {
    pub kind: Kind,
    pub label: String,
    /// What a moved row was called in its old place.
    pub old_label: String,
    pub values: Vec<ValueChange>,
    /// These lead into the new version, so a removed row has neither.
    pub link: Option<Link>,
    pub source: Option<Location>,
}

pub(super) struct ValueChange {
    pub column: Column,
    pub old: Cell,
    pub new: Cell,
}

impl Section {
    pub fn new(title: String, comparison: &Comparison, old: &Table, new: &Table) -> Self {
        let versions = Versions { comparison, old, new };
        let origins = versions.pairing();
        let mut removed = pairing::unpaired(&origins, old.rows.len()).peekable();
        let mut changes = Vec::new();
        for (row, origin) in new.rows.iter().zip(origins) {
            // A removed row is told where it used to stand.
            let passed = origin.filter(|origin| !origin.has_moved).map_or(0, |origin| origin.row);
            while let Some(gone) = removed.next_if(|&gone| gone < passed) {
                changes.push(versions.change(Kind::Removed, Some(&old.rows[gone]), None));
            }
            let kind = origin.map_or(Kind::Added, |origin| if origin.has_moved { Kind::Moved } else { Kind::Edited });
            let change = versions.change(kind, origin.map(|origin| &old.rows[origin.row]), Some(row));
            if kind != Kind::Edited || !change.values.is_empty() {
                changes.push(change);
            }
        }
        changes.extend(removed.map(|gone| versions.change(Kind::Removed, Some(&old.rows[gone]), None)));
        Self {
            title,
            changes,
            names_columns: comparison.columns.len() > 1,
            quotes_rows: comparison.identity.is_empty(),
        }
    }

    pub fn has_unsure(&self) -> bool {
        let edits = self.changes.iter().filter(|change| change.kind == Kind::Edited);
        edits
            .flat_map(|change| &change.values)
            .any(|value| [value.old.origin, value.new.origin].contains(&Origin::Unsure))
    }
}

struct Versions<'a> {
    comparison: &'a Comparison,
    old: &'a Table,
    new: &'a Table,
}

impl Versions<'_> {
    fn pairing(&self) -> pairing::Pairing {
        let Comparison { identity, columns, .. } = self.comparison;
        let [old, new] = [self.old, self.new].map(|table| keys(table, columns));
        if identity.is_empty() {
            return pairing::by_content(&old, &new);
        }
        pairing::by_identity([&keys(self.old, identity), &keys(self.new, identity)], [&old, &new])
    }

    fn change(&self, kind: Kind, old: Option<&Row>, new: Option<&Row>) -> Change {
        let old_label = old.map(|row| self.label(self.old, row)).unwrap_or_default();
        Change {
            kind,
            label: new.map_or_else(|| old_label.clone(), |row| self.label(self.new, row)),
            old_label,
            values: self.values(old, new),
            link: new.map(|row| match &row.link {
                Some(link) => (**link).clone(),
                None => Link::to(self.comparison.query.clone()).focused(&row.key),
            }),
            source: new.and_then(|row| row.source.clone()),
        }
    }

    /// A bare number says too little, so it comes with its column's name.
    fn label(&self, table: &Table, row: &Row) -> String {
        let part = |name: &&str| {
            let (column, cell) = (&table.columns[table.column(name)?], table.cell(row, name)?);
            let text = cell.text();
            let is_number = text.parse::<i64>().is_ok();
            (!text.is_empty()).then(|| if is_number { format!("{} {text}", column.label) } else { text.into() })
        };
        let mut parts: Vec<String> = self.comparison.label.iter().filter_map(part).collect();
        if parts.is_empty() {
            parts = self.comparison.identity.iter().filter_map(part).collect();
        }
        if parts.is_empty() { row.key.clone() } else { parts.join(", ") }
    }

    fn values(&self, old: Option<&Row>, new: Option<&Row>) -> Vec<ValueChange> {
        let blank = Cell::default();
        let value = |name: &&str| {
            let column = [self.new, self.old].into_iter().find_map(|table| table.columns.get(table.column(name)?))?;
            let old = old.and_then(|row| self.old.cell(row, name)).unwrap_or(&blank);
            let new = new.and_then(|row| self.new.cell(row, name)).unwrap_or(&blank);
            (!same(&old.value, &new.value)).then(|| ValueChange {
                column: column.clone(),
                old: old.clone(),
                new: new.clone(),
            })
        };
        self.comparison.columns.iter().filter_map(value).collect()
    }
}

/// By meaning: 5 is 5.0, and a number that is not one equals itself.
fn same(old: &Value, new: &Value) -> bool {
    old == new || old.to_string() == new.to_string()
}

/// For each row, the values of these columns as one text.
pub(super) fn keys(table: &Table, columns: &[&str]) -> Vec<String> {
    let positions: Vec<Option<usize>> = columns.iter().map(|name| table.column(name)).collect();
    let key = |row: &Row| {
        let cells = positions.iter().map(|position| position.and_then(|position| row.cells.get(position)));
        cells.map(|cell| cell.map(|cell| cell.value.to_string()).unwrap_or_default() + "\0").collect()
    };
    table.rows.iter().map(key).collect()
}
