//! Routes from the openers: every combo, and the way to each action.

use actionscope_model::{Answer, Cell, Column, Diagnostic, Link, OptionKind, Query, Result, Row, ViewOption, cells};

use super::{
    Definition, Needs, options,
    wording::{self, number_column, text_column},
};
use crate::{
    character::{Action, Character, Opener},
    names::Role,
    sim::{Route, Search},
};

pub const COMBOS: Definition = Definition {
    name: "combos",
    title: "Combos",
    description: "Each route from an opener, with its fastest inputs, frames, hits and attack rate.",
    needs: Needs::Actions,
    declare: |view, _| {
        view.with(
            ViewOption::new("from", "Start at", OptionKind::Number, "An action to start from.").defaulting_to("all"),
        )
        .with(ViewOption::new(
            "partial",
            "Unfinished routes",
            OptionKind::Flag,
            "Also list the routes that could go on.",
        ))
        .with(options::variant_option())
    },
    answer: combos,
};

pub const REACH: Definition = Definition {
    name: "reach",
    title: "How to reach",
    description: "For each action, the inputs that reach it from an opener, or that none do.",
    needs: Needs::Actions,
    declare: |view, _| view.secondary(),
    answer: reach,
};

fn combos(character: &Character, query: &Query) -> Result<Answer> {
    let start =
        options::action(character, &Query::default().with(options::ACTION, query.text("from").unwrap_or_default()))?;
    let start =
        start.map(|action| [Opener { id: action.id(), label: "start", button: None, in_air: false, is_guess: false }]);
    let figures = [
        number_column(
            "frames",
            "Frames",
            "From the first frame until the last action has hit and can be left by walking or attacking.",
        ),
        number_column("hits", "Hits", "The hits that land when everything connects."),
        number_column("rate", "Rate", "The sum of their attack rates."),
        number_column("rate_per_second", "Rate/s", "That sum for each second of the route."),
    ];
    let empty = wording::without_actions(character, "No opener is known. Choose an action to start at.");
    let [route, path, input, conditions] = route_columns();
    let mut table = wording::table([route, path.hidden(), input, conditions].into_iter().chain(figures), empty);
    let mut search = Search::new(character);
    let found = search.combos(
        start.as_ref().map_or(character.openers(), |start| start),
        options::choices(query)?,
        query.flag("partial"),
    );
    let mut best: Option<(f64, &Route)> = None;
    for (index, (route, tally)) in found.iter().enumerate() {
        let per_second = tally.rate * 60.0 / f64::from(tally.frames.max(1));
        if route.path.len() > 1 && per_second > best.map_or(0.0, |(rate, _)| rate) {
            best = Some((per_second, route));
        }
        let mut cells = route_cells(character, route);
        cells.extend([
            wording::length_cell(tally.frames, tally.has_known_length),
            wording::damage_cell(tally, tally.hits.into()),
            wording::damage_cell(tally, wording::rounded(tally.rate)),
            wording::damage_cell(tally, wording::rounded((per_second * 100.0).round() / 100.0)),
        ]);
        let row = Row::new(format!("route {index}"), cells)
            .of_item(route.path[route.path.len() - 1])
            .with_link(replay(route));
        table.rows.push(Row { source: character.actions.get(route.opener.id).map(Action::location), ..row });
    }
    let best = best.map(|(rate, route)| {
        format!(". The best counted rate is {rate:.2} a second, by {}", wording::joined(&route.path, " → "))
    });
    let headline = wording::count(table.rows.len(), "route") + &best.unwrap_or_default();
    let mut answer = Answer { notes: notes(character, search.is_cut), ..Answer::of(table).with_headline(headline) };
    let rule = "Each branch is taken on its first possible frame, even where that cuts off a hit. The simulator's assumed rules apply.";
    answer.notes.push(Diagnostic::note("assumed-rule", rule));
    Ok(answer)
}

fn reach(character: &Character, _query: &Query) -> Result<Answer> {
    let columns = [number_column("id", "Id", "The action's id."), text_column("name", "Name", "Its name.")];
    let mut table = wording::table(columns.into_iter().chain(route_columns()), wording::without_actions(character, ""));
    let reach = character.reach();
    for action in character.actions.distinct() {
        let route = reach.routes.get(&action.id());
        let mut cells = cells![action.id(), character.name_of(action)];
        cells.extend(
            route.map_or_else(
                || vec![Cell::default().shown_as("no known input")],
                |route| route_cells(character, route),
            ),
        );
        cells.resize(table.columns.len(), Cell::default());
        let link = route.map(|route| Box::new(replay(route)));
        table.rows.push(Row { link, ..Row::new(action.key(), cells).of_item(action.id()).at(action.location()) });
    }
    let headline = format!("Inputs reach {} of {}", reach.routes.len(), wording::count(table.rows.len(), "action"));
    Ok(Answer { notes: notes(character, reach.is_cut), ..Answer::of(table).with_headline(headline) })
}

/// One sentence on the inputs that reach an action.
pub fn how_to_reach(character: &Character, action: Action) -> String {
    match character.reach().routes.get(&action.id()) {
        Some(Route { path, opener, .. }) if path.len() == 1 => {
            format!("{} opener: {}", if opener.is_guess { "Probably an" } else { "An" }, opener.label)
        }
        Some(route) => {
            let input = [route.scenario.input(), conditions(route)];
            let input = wording::joined(input.iter().filter(|part| !part.is_empty()), "; ");
            let input = if input.is_empty() { input } else { format!(" ({input})") };
            format!("Reached from {} by {}{input}", route.opener.id, route.moves.join(", "))
        }
        None if character.reach().is_cut => "The search for a route stopped at its limit".into(),
        None => {
            let leads_here = |other: &Action| other.edges().iter().any(|edge| edge.target == action.id());
            match wording::joined(character.actions.distinct().filter(leads_here).map(Action::id).take(8), ", ") {
                none if none.is_empty() => "No input reaches it: it is no opener, and no branch leads to it".into(),
                sources => format!(
                    "No known input reaches it: it follows {sources}, but no open window leads there from an opener"
                ),
            }
        }
    }
}

fn route_columns() -> [Column; 4] {
    [
        text_column("route", "Route", "What the player does, starting with the opener."),
        text_column("path", "Actions", "The actions that play, in order."),
        text_column("input", "Fastest input", "The presses and holds, as the simulator takes them."),
        text_column("conditions", "Conditions", "What else must hold.").hidden(),
    ]
}

fn route_cells(character: &Character, route: &Route) -> Vec<Cell> {
    let skill = character.actions.get(route.opener.id).and_then(|action| character.ability_name(action));
    let moves = route.moves.join(", ");
    let moves = skill.map_or(moves.clone(), |name| moves.replacen(route.opener.label, name, 1));
    cells![
        if route.opener.is_guess { wording::unsure(moves, "The opener is a guess.") } else { moves.into() },
        Cell::new(route.path.clone()).shown_as(wording::joined(&route.path, " → ")),
        wording::text_or_null(route.scenario.input()),
        wording::text_or_null(conditions(route)),
    ]
}

/// The simulator's options that a route needs, besides its action and input.
fn settings(route: &Route) -> impl Iterator<Item = (&'static str, String)> {
    let (choices, on) = (route.scenario.choices, || "true".to_owned());
    let settings = [
        (choices.variant > 0).then(|| ("variant", choices.variant.to_string())),
        (choices.gauge > 0).then(|| ("gauge", choices.gauge.to_string())),
        choices.parried.then(|| ("parry", on())),
        route.scenario.miss.then(|| ("miss", on())),
    ];
    settings.into_iter().flatten()
}

fn conditions(route: &Route) -> String {
    wording::joined(
        settings(route).map(|(name, value)| if value == "true" { name.into() } else { format!("{name} {value}") }),
        ", ",
    )
}

/// Opens the route in the simulator.
pub fn replay(route: &Route) -> Link {
    let query = Query::new("sim").with(options::ACTION, route.opener.id).with("input", route.scenario.input());
    Link::to(settings(route).fold(query, |query, (name, value)| query.with(name, value)))
}

fn notes(character: &Character, is_cut: bool) -> Vec<Diagnostic> {
    let has_actions = !character.actions.is_empty();
    let folder = format!(
        "Add the folder {}/{} for the windows. Without them no branch can be taken.",
        character.model.folder(),
        character.model
    );
    let notes = [
        (has_actions && character.store.document_for(Role::Info).is_none())
            .then(|| character.missing(Role::Info, "the openers, which are guesses until then")),
        (has_actions && character.store.models().next().is_none()).then(|| Diagnostic::note("missing-file", folder)),
        is_cut.then(|| {
            Diagnostic::warning("search-limit", "The search stopped at its limit, so some routes are not listed.")
        }),
    ];
    notes.into_iter().flatten().collect()
}
