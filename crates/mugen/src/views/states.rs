//! Every state, with its header and where it leads.

use actionscope_model::{
    Answer, Cell, Column, Comparison, Detail, Field, Origin, Others, Query, Result, Row, Section, Table, Value, View,
    cells, sort, sort_by_key,
};

use super::{Needs, ViewDefinition, action_link, counted, dialect_option, source_link, state_link, state_links};
use crate::{
    Fighter, Loaded,
    analysis::{Site, StateGroup, one_line, possible_numbers, sites, state_letter, state_parameters},
    format::{Character, Parameter, Provenance, State, Trigger, state_label},
};

pub const VIEW: ViewDefinition =
    ViewDefinition { inspect, ..ViewDefinition::new("states", Needs::States, describe, answer) };

/// The parameters of a Statedef, and what each means.
pub const STATEDEF_PARAMETERS: [(&str, &str); 13] = [
    ("type", "S standing, C crouching, A in the air, L lying, U unchanged."),
    ("movetype", "A attacking, I idle, H being hit, U unchanged."),
    ("physics", "S and C apply friction, A applies gravity and lands, N applies nothing, U is unchanged."),
    ("anim", "The action that starts with the state."),
    ("ctrl", "Whether the player has control."),
    ("velset", "The speed on entering."),
    ("poweradd", "Power gained on entering. A cost is negative."),
    ("juggle", "The juggle points that its attacks cost."),
    ("facep2", "Turn to face the opponent on entering."),
    ("hitdefpersist", "Keep the last state's HitDef."),
    ("movehitpersist", "Keep the last state's MoveContact, MoveHit and MoveGuarded."),
    ("hitcountpersist", "Keep the last state's hit count."),
    ("sprpriority", "The drawing order."),
];

/// The inspector lists this many controllers. The source has the rest.
const MAX_LISTED_CONTROLLERS: usize = 300;

fn describe(fighter: &Fighter) -> View {
    View::new("states", "States", "Every state that the engine would use, with its header and where it leads.")
        .with(dialect_option(fighter))
        .secondary()
}

pub fn comparison() -> Comparison {
    Comparison {
        title: "States".into(),
        query: Query::new("states"),
        identity: vec!["state"],
        label: vec!["state", "name"],
        columns: vec!["type", "movetype", "physics", "anim", "ctrl", "poweradd", "juggle", "controllers", "leads_to"],
    }
}

fn columns() -> Vec<Column> {
    let header = |name: &str, label: &str| {
        let help = STATEDEF_PARAMETERS.iter().find(|(known, _)| *known == name).map_or("", |(_, help)| help);
        Column::text(name, label).with_help(help)
    };
    vec![
        Column::number("state", "State"),
        Column::text("name", "Name").with_help("From the author's comments and labels."),
        Column::text("input", "Input").with_help("In numpad notation: 2 is down, 6 is forward and j. is in the air."),
        Column::text("group", "Group").hidden(),
        header("type", "Type"),
        header("movetype", "Move"),
        header("physics", "Physics").hidden(),
        header("anim", "Anim"),
        header("ctrl", "Control").hidden(),
        header("poweradd", "Power").hidden(),
        header("juggle", "Juggle").hidden(),
        Column::number("controllers", "Controllers").with_help("Those in the functions that it calls count too."),
        Column::number("hitdefs", "Hits").with_help("Its HitDef, ReversalDef and Projectile controllers."),
        Column::text("leads_to", "Leads to").with_help("The states that it starts by number, for itself or others."),
        Column::text("file", "File").hidden(),
    ]
}

/// A number as a number, and an expression as its text.
fn header_cell(character: &Character, state: &State, name: &str) -> Cell {
    let text = character.sources.value(&state.parameters, name).filter(|text| !text.is_empty());
    match text.map(|text| text.parse::<i32>().map_err(|_| text)) {
        Some(Ok(number)) if name == "anim" && character.animations.actions.contains_key(&number) => {
            Cell::new(number).with_link(action_link(number))
        }
        Some(Ok(number)) => number.into(),
        Some(Err(expression)) => one_line(expression).into(),
        None => Cell::default(),
    }
}

fn targets(character: &Character, site: &Site) -> Vec<i32> {
    let numbers = |name| possible_numbers(character, &site.controller.parameters, name);
    state_parameters(character, site.controller).flat_map(numbers).filter(|number| *number >= 0).collect()
}

fn row(loaded: &Loaded, state: &State) -> Row {
    let character = &*loaded.character;
    let letter = |name, default: &'static str| match state_letter(character, state, name) {
        _ if state.number < 0 => Cell::default(),
        Some(letter) => Cell::new(letter.to_string()),
        None => Cell::new(default).with_origin(Origin::Default),
    };
    let sites = sites(character, state, &[]);
    let is_hit = |site: &&Site| {
        ["hitdef", "reversaldef", "projectile"].iter().any(|name| character.sources.is(site.controller.name, name))
    };
    let mut leads_to: Vec<i32> = sites.iter().flat_map(|site| targets(character, site)).collect();
    sort(&mut leads_to);
    leads_to.dedup();
    let location = character.location(state.at);
    let mut cells = cells![
        Cell::new(state.number).shown_as(state_label(state.number)),
        loaded.state_name(state.number).to_owned(),
        loaded.state_input(state.number),
        StateGroup::of(character, state, loaded.entries()).title(),
        letter("type", "S"),
        letter("movetype", "I"),
        letter("physics", "N"),
    ];
    cells.extend(["anim", "ctrl", "poweradd", "juggle"].map(|name| header_cell(character, state, name)));
    let file = actionscope_model::path::name(&location.file).to_owned();
    cells.extend(cells![sites.len(), sites.iter().filter(is_hit).count(), leads_to, file]);
    Row::new(state.number, cells).of_item(state.number).at(location).with_link(source_link(loaded, state.at))
}

fn answer(fighter: &Fighter, query: &Query, _: &Others) -> Result<Answer> {
    let loaded = fighter.loaded(query)?;
    let mut states: Vec<&State> = loaded.character.states.values().collect();
    sort_by_key(&mut states, |state| (state.provenance != Provenance::Own, state.number < 0));
    let own = states.iter().filter(|state| state.provenance == Provenance::Own).count();
    let headline = format!("{} of its own, and {} common ones.", counted(own, "state"), states.len() - own);
    let rows = states.into_iter().map(|state| row(&loaded, state)).collect();
    Ok(Answer::of(Table { rows, empty: "No file has a Statedef.".into(), ..Table::new(columns()) })
        .with_headline(headline))
}

pub fn parameter_field(character: &Character, parameter: &Parameter) -> Field {
    Field::new(character.text(parameter.name), one_line(character.text(parameter.value)))
        .at(character.location(parameter.name))
}

pub fn trigger_fields(character: &Character, site: &Site) -> Vec<Field> {
    let field = |name: String, span| Field::new(name, one_line(character.text(span))).at(character.location(span));
    let mut fields: Vec<Field> = site.enclosing.iter().map(|&condition| field("if".into(), condition)).collect();
    let live = site.controller.live_groups();
    fields.extend(site.controller.triggers.iter().flatten().map(|trigger| {
        match trigger.group {
            Trigger::ALL => field("triggerall".into(), trigger.condition),
            group if group <= live => field(format!("trigger{group}"), trigger.condition),
            group => field(format!("trigger{group}"), trigger.condition)
                .with_help(format!("It is never tried, as there is no trigger{}.", live + 1)),
        }
    }));
    fields
}

fn controller_field(character: &Character, site: &Site) -> Field {
    let targets = targets(character, site);
    let name = format!("{} {}", character.text(site.controller.name), Value::from(targets.clone()));
    let mut cell = Cell::new(site.when(character));
    if let Some(&target) = targets.iter().find(|target| character.states.contains_key(target)) {
        cell = cell.with_link(state_link(target));
    }
    Field::new(name.trim_end(), cell).at(character.location(site.statement.at))
}

fn inspect(fighter: &Fighter, query: &Query, key: &str) -> Option<Detail> {
    let loaded = fighter.loaded(query).ok()?;
    let character = &*loaded.character;
    let state = character.states.get(&key.parse().ok()?)?;
    let input = loaded.state_input(state.number).map(|input| Field::new("input", input));
    let header = STATEDEF_PARAMETERS.iter().filter_map(|(name, help)| {
        let at = character.location(character.sources.find(&state.parameters, name)?.name);
        Some(Field::new(*name, header_cell(character, state, name)).with_help(*help).at(at))
    });
    let sites = sites(character, state, &[]);
    let mut controllers: Vec<_> =
        sites.iter().take(MAX_LISTED_CONTROLLERS).map(|site| controller_field(character, site)).collect();
    if sites.len() > MAX_LISTED_CONTROLLERS {
        controllers.push(Field::new("…", format!("{} more are in the source", sites.len() - MAX_LISTED_CONTROLLERS)));
    }
    let mut sections = vec![
        Section { title: "Statedef".into(), fields: input.into_iter().chain(header).collect() },
        Section { title: "Controllers, and when each runs".into(), fields: controllers },
    ];
    sections.retain(|section| !section.fields.is_empty());
    Some(Detail {
        title: format!("State {}", state_label(state.number)),
        subtitle: loaded.state_name(state.number).into(),
        links: state_links(fighter, &loaded, state.number, state.at),
        sections,
        source: Some(character.location(state.at)),
        ..Detail::default()
    })
}
