//! Another value for a HitDef's parameter, tried without touching the file.

use actionscope_model::{Detail, Diagnostic, Error, Link, Location, Query, Result, ViewOption};

use super::bench::text_option;
use crate::{
    Loaded,
    analysis::{one_line, sites},
    compile::Edit,
    format::{HitKind, hit_parameter},
};

const ATTACKS: [&str; 3] = ["hitdef", "reversaldef", "projectile"];

pub struct Change {
    pub state: i32,
    pub edit: Edit,
    /// The line as it stands, if the parameter is written.
    pub old_line: Option<String>,
    pub new_line: String,
    /// The parameter's line, or else the controller's header.
    pub at: Location,
}

impl Change {
    pub fn note(&self) -> Diagnostic {
        let message = format!("What if: state {} runs with `{}`. The file is not changed.", self.state, self.new_line);
        Diagnostic::note("what-if", message).at(self.at.clone())
    }
}

pub fn option() -> ViewOption {
    let help = "Other values for HitDef parameters, as STATE:HIT:NAME=VALUE, such as 200:1:damage=40. A semicolon \
        parts several.";
    text_option("edit", "What if", help)
}

pub fn read(loaded: &Loaded, query: &Query) -> Result<Vec<Change>> {
    let texts = query.text("edit").unwrap_or_default().split(';').map(str::trim);
    texts.filter(|text| !text.is_empty()).map(|text| read_one(loaded, text)).collect()
}

/// The state, the hit's place from 1, the parameter and its value. The place may be left out.
fn fields(text: &str) -> Option<(i32, usize, &str, &str)> {
    let (target, value) = text.split_once('=')?;
    let (hit, name) = target.rsplit_once(':')?;
    let (state, place) = hit.split_once(':').unwrap_or((hit, "1"));
    Some((state.trim().parse().ok()?, place.trim().parse().ok()?, name.trim(), value.trim()))
}

fn read_one(loaded: &Loaded, text: &str) -> Result<Change> {
    let character = &*loaded.character;
    let (state, place, name, value) =
        fields(text).ok_or_else(|| Error::usage(format!("`{text}` is not a change, such as 200:1:damage=40")))?;
    let hits = character.states.get(&state).map(|state| sites(character, state, &ATTACKS)).unwrap_or_default();
    let site = place.checked_sub(1).and_then(|index| hits.get(index));
    let site = site.ok_or_else(|| Error::usage(format!("state {state} has no hit {place}")))?;
    let known = hit_parameter(name).ok_or_else(|| Error::usage(format!("a HitDef has no parameter `{name}`")))?;
    // The inspector shows a flag as a word.
    let value = match (known.kind, value) {
        (HitKind::Flag, "yes") => "1",
        (HitKind::Flag, "no") => "0",
        _ => value,
    };
    if let Some(error) = known.read(value).error {
        return Err(Error::usage(format!("`{value}` is not a value for {}: {}", known.name, error.0)));
    }
    let written = character.sources.find(&site.controller.parameters, name);
    let name = written.map_or(known.name, |parameter| character.text(parameter.name));
    let is_zss = site.controller.triggers.is_none();
    let line = |value: &str| if is_zss { format!("{name}: {value};") } else { format!("{name} = {value}") };
    Ok(Change {
        state,
        edit: Edit { controller: character.location(site.statement.at), parameter: name.into(), value: value.into() },
        old_line: written.map(|parameter| line(&one_line(character.text(parameter.value)))),
        new_line: line(value),
        at: character.location(written.map_or(site.statement.at, |parameter| parameter.name)),
    })
}

/// Lets the user try another value for each parameter in the inspector of the `hitdefs` row with this key.
pub fn offer_edits(mut detail: Detail, key: &str) -> Detail {
    for field in detail.sections.iter_mut().flat_map(|section| &mut section.fields) {
        if hit_parameter(&field.name).is_some_and(|known| !known.slots.is_empty()) {
            let (link, prefix) = (Link::to(Query::new("what-if")), format!("{key}:{}=", field.name));
            field.edit = Some(actionscope_model::Edit { link, option: "edit".into(), prefix });
        }
    }
    detail
}
