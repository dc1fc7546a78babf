//! Moves as template calls.

use actionscope_model::{Error, Origin, Panel, Result, Row, Shape, Table, Value};

use crate::{
    Settings,
    markup::{Markup, Wikitext},
};

const STARTUP: &str = "startup";
/// Fields that no column fills. A wiki page gives them, and they are otherwise left for the author.
pub(super) const CHARACTER: &str = "character";
pub(super) const IMAGES: &str = "images";
pub(super) const HITBOXES: &str = "hitboxes";

#[derive(Debug, PartialEq)]
pub(crate) struct Preset {
    pub name: &'static str,
    pub title: &'static str,
    template: &'static str,
}

pub(crate) static PRESETS: [Preset; 3] = [
    Preset { name: "dustloop", title: "Dustloop", template: "MoveData" },
    Preset { name: "supercombo", title: "SuperCombo", template: "FrameData" },
    Preset { name: "mizuumi", title: "Mizuumi", template: "MoveData" },
];

/// Each column, and its field in each preset. With no field, it is left out.
const FIELDS: [(&str, [&str; 3]); 16] = [
    ("state", ["", "moveId", "moveId"]),
    (CHARACTER, ["chara"; 3]),
    ("input", ["input"; 3]),
    ("name", ["name"; 3]),
    (IMAGES, ["images"; 3]),
    (HITBOXES, ["hitboxes"; 3]),
    ("damage", ["damage"; 3]),
    ("guard", ["guard"; 3]),
    ("cancel", ["cancel"; 3]),
    (STARTUP, ["startup"; 3]),
    ("active", ["active"; 3]),
    ("recovery", ["recovery"; 3]),
    ("total", ["", "total", "overall"]),
    ("on_hit", ["onHit", "hitAdv", "onHit"]),
    ("on_guard", ["onBlock", "blockAdv", "frameAdv"]),
    ("invulnerable", ["invuln", "invuln", "invul"]),
];

pub(crate) fn holds_moves(table: &Table) -> bool {
    [STARTUP, "active", "recovery"].iter().all(|column| table.column(column).is_some())
}

pub(super) fn is_field(column: &str) -> bool {
    FIELDS.iter().any(|(listed, _)| *listed == column)
}

pub(crate) fn templates(panels: &[&Panel], settings: &Settings) -> Result<String> {
    let mut calls = Vec::new();
    for panel in panels {
        if let Shape::Table(table) = &panel.shape
            && holds_moves(table)
        {
            let (template, table) = (Template::new(table, settings)?, with_startup_convention(table, settings));
            calls.extend(table.rows.iter().map(|row| template.call(&table, row, &[])));
        }
    }
    Ok(calls.join("\n"))
}

/// An engine's startup counts the first active tick.
pub(super) fn with_startup_convention(table: &Table, settings: &Settings) -> Table {
    let mut table = table.clone();
    let Some(column) = table.column(STARTUP).filter(|_| settings.startup_before_active) else { return table };
    table.columns[column].help = "The ticks before the first active one.".into();
    for cell in table.rows.iter_mut().filter_map(|row| row.cells.get_mut(column)) {
        if let Value::Int(startup @ 1..) = cell.value {
            let text = cell.text().replacen(&startup.to_string(), &(startup - 1).to_string(), 1);
            *cell = std::mem::take(cell).shown_as(text);
            cell.value = Value::Int(startup - 1);
        }
    }
    table
}

pub(super) struct Template<'a> {
    name: &'a str,
    /// Each column's name and its field's.
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Template<'a> {
    pub fn new(table: &Table, settings: &'a Settings) -> Result<Self> {
        let preset = PRESETS.iter().position(|preset| Some(preset) == settings.preset).unwrap_or(0);
        let mut fields: Vec<_> = FIELDS.iter().map(|(column, fields)| (*column, fields[preset])).collect();
        for (name, field) in &settings.fields {
            // Authors know the preset's field better than our column, so either names it.
            match fields.iter_mut().find(|(column, field)| column == name || field == name) {
                Some(listed) => listed.1 = field,
                None if table.column(name).is_some() => fields.push((name, field)),
                None => {
                    let columns: Vec<_> = table.columns.iter().map(|column| column.name.as_str()).collect();
                    return Err(Error::usage(format!("there is no column `{name}`; use {}", columns.join(", "))));
                }
            }
        }
        fields.retain(|(_, field)| !field.is_empty());
        Ok(Self { name: settings.template.as_deref().unwrap_or(PRESETS[preset].template), fields })
    }

    /// `extra` gives the fields that no column fills.
    pub fn call(&self, table: &Table, row: &Row, extra: &[(&str, &str)]) -> String {
        let mut out = format!("{{{{{}\n", self.name);
        for (column, field) in &self.fields {
            let text = match table.cell(row, column) {
                Some(cell) => cell.text() + if cell.origin == Origin::Unsure { "?" } else { "" },
                None => extra.iter().find(|(name, _)| name == column).map_or("", |(_, text)| *text).into(),
            };
            out += &format!("|{field}={}\n", Wikitext.line(&text));
        }
        out + "}}\n"
    }
}
