//! The `matchup` view.

use actionscope_model::{
    Answer, Cell, Choice, Column, Diagnostic, Link, OptionKind, Others, Query, Result, Row, Table, View, ViewOption,
    cells,
};

use super::{
    bench::{
        Bench, Doubts, chosen_states, every_move_option, in_sight_first, number_option, parts, short_name, signed,
        with_scene,
    },
    duel::{Clash, Duel, openers},
};
use crate::{
    Fighter, Loaded,
    views::{Needs, ViewDefinition, counted},
};

pub const MATCHUP: ViewDefinition =
    ViewDefinition { split, ..ViewDefinition::new("matchup", Needs::Moves, describe, answer) };

const MOVES_PER_PART: usize = 4;
const CLASHES: [(Clash, &str, &str); 4] = [
    (Clash::Wins, "wins", "You win"),
    (Clash::Trades, "trades", "Both hit"),
    (Clash::Loses, "loses", "You lose"),
    (Clash::Misses, "misses", "Both miss"),
];

fn describe(fighter: &Fighter) -> View {
    let mirror = Choice::new("mirror", "The same character");
    let opponent = ViewOption::new("vs", "Opponent", OptionKind::Subject(vec![mirror.clone()]), "Whose moves answer.");
    let view = View::new("matchup", "Matchup", "What punishes a move on guard, and who wins when two start together.")
        .following_selection()
        .with(number_option("state", "State", "The move, or several, such as 200,210.").defaulting_to("every move"))
        .with(opponent.defaulting_to(mirror.label))
        .with(every_move_option());
    let mut view = in_sight_first(with_scene(view, fighter, &["gap", "corner"]));
    view.options.retain(|option| option.name != "stance");
    view
}

fn split(fighter: &Fighter, query: &Query, _: &Others) -> Vec<Query> {
    parts(fighter, query, MOVES_PER_PART)
}

/// One of the opponent's moves against one of the character's.
struct Pairing {
    other: i32,
    /// The ticks that it takes to hit, and its damage.
    punish: Option<(i32, i32)>,
    clash: (Clash, Option<i32>),
}

struct Matchup<'a> {
    bench: &'a Bench<'a>,
    opponent: &'a Loaded,
    state: i32,
    duel: Duel,
    pairings: Vec<Pairing>,
}

fn answer(fighter: &Fighter, query: &Query, others: &Others) -> Result<Answer> {
    let query = query.clone().with("vs", query.text("vs").unwrap_or("mirror"));
    let bench = Bench::new(fighter, &query, others)?;
    let opponent = bench.opponent.as_deref().unwrap_or(&bench.loaded);
    let (states, is_single) = chosen_states(&bench.loaded, &query)?;
    let others = openers(&bench, opponent, &bench.scenario(None)?);
    let name = &opponent.character.info.display_name;
    let mut table = Table::new(if is_single { pairing_columns() } else { summary_columns() });
    table.empty = format!("{name} has no attack that an input starts on the ground.");
    let mut headline =
        format!("Every move against the {} that {name} can start.", counted(others.len(), "ground move"));
    let mut doubts = Doubts::default();
    for state in states {
        let mut duel = Duel::new(&bench, &bench.scenario(Some(state))?);
        let pairing = |&other: &i32| Pairing { other, punish: duel.punish(other), clash: duel.clash(other) };
        let pairings = others.iter().map(pairing).collect();
        let matchup = Matchup { pairings, bench: &bench, opponent, state, duel };
        if is_single {
            table.rows = matchup.pairings.iter().map(|pairing| matchup.pairing_row(pairing)).collect();
            headline = matchup.headline();
        } else {
            table.rows.push(matchup.summary_row());
        }
        doubts.add(matchup.duel.doubts);
    }
    let method = "The opponent has full power and starts its move on the first tick that it can, with no time lost to \
        a motion, a charge or crouching.";
    let notes = [Diagnostic::note("method", method)].into_iter().chain(bench.notes(&doubts)).collect();
    Ok(Answer { headline, notes, ..Answer::of(table) })
}

fn pairing_columns() -> Vec<Column> {
    vec![
        Column::text("vs_state", "Opponent's move"),
        Column::text("input", "Input"),
        Column::text("punishes", "Punishes on guard").with_help("After guarding, it hits before your move recovers."),
        Column::number("damage", "Punish damage"),
        Column::text("together", "Started together").with_help("How your move fares when both start on the same tick."),
        Column::number("tick", "On tick").with_help("The tick of the first hit when both start together."),
    ]
}

fn summary_columns() -> Vec<Column> {
    let mut columns = vec![
        Column::text("state", "Move"),
        Column::number("on_guard", "On guard").with_help("The ticks by which you can act first when it is guarded."),
        Column::number("punishers", "Punished by").with_help("How many of the opponent's moves punish it on guard."),
        Column::text("fastest", "Fastest punish"),
        Column::text("strongest", "Strongest punish"),
    ];
    let help = "Against how many of the opponent's moves, when both start on the same tick.";
    columns.extend(CLASHES[..3].iter().map(|(_, name, label)| Column::number(name, label).with_help(help)));
    columns
}

impl Matchup<'_> {
    fn punishers(&self) -> impl Iterator<Item = (i32, (i32, i32))> {
        self.pairings.iter().filter_map(|pairing| Some((pairing.other, pairing.punish?)))
    }

    fn count(&self, clash: Clash) -> usize {
        self.pairings.iter().filter(|pairing| pairing.clash.0 == clash).count()
    }

    fn clash_link(&self, other: i32) -> Link {
        Link::to(self.bench.replay(self.state).with("vs-state", other))
    }

    fn punish_link(&self, other: i32) -> Link {
        let offset = self.duel.punish_offset().unwrap_or_default();
        Link::to(self.clash_link(other).query.with("guard", true).with("offset", offset))
    }

    fn headline(&self) -> String {
        let guard = match (self.duel.on_guard.map(signed), self.punishers().count()) {
            (None, 0) => "is not guarded from here".into(),
            (None, count) => format!("is punished on guard by {}", counted(count, "move")),
            (Some(advantage), 0) => format!("is {} on guard, and nothing punishes it", advantage.text()),
            (Some(advantage), count) => {
                format!("is {} on guard, and is punished by {}", advantage.text(), counted(count, "move"))
            }
        };
        let [wins, trades, losses] = [Clash::Wins, Clash::Trades, Clash::Loses].map(|clash| self.count(clash));
        let title = self.bench.loaded.state_title(self.state);
        format!("{title} {guard}. Started together, it beats {wins}, trades with {trades} and loses to {losses}.")
    }

    fn pairing_row(&self, pairing: &Pairing) -> Row {
        let Pairing { other, punish, clash: (clash, tick) } = *pairing;
        let title = Cell::new(other).shown_as(self.opponent.state_title(other));
        let punishes = match punish {
            Some(_) => Cell::new(true).shown_as("Punishes").with_link(self.punish_link(other)),
            None => Cell::new(false).shown_as(""),
        };
        let (_, name, label) = CLASHES.into_iter().find(|known| known.0 == clash).unwrap_or(CLASHES[3]);
        let together = Cell::new(name).shown_as(label).with_link(self.clash_link(other));
        let damage = punish.map(|(_, damage)| self.duel.doubts.mark(damage.into())).unwrap_or_default();
        let row = Row::new(other, cells![title, self.opponent.state_input(other), punishes, damage, together, tick]);
        let row = row.with_link(if punish.is_some() { self.punish_link(other) } else { self.clash_link(other) });
        let character = &self.opponent.character;
        Row { source: character.states.get(&other).map(|state| character.location(state.at)), ..row }
    }

    fn summary_row(&self) -> Row {
        let (loaded, state) = (&self.bench.loaded, self.state);
        let named = |best: Option<(i32, (i32, i32))>| {
            best.map_or_else(Cell::default, |(other, (startup, damage))| {
                let note =
                    format!("{}: it hits on its tick {startup}, for {damage}.", self.opponent.state_title(other));
                let text = format!("{} ({damage})", short_name(self.opponent, other));
                Cell::new(other).shown_as(text).with_note(note).with_link(self.punish_link(other))
            })
        };
        let fastest = named(self.punishers().min_by_key(|(_, (startup, damage))| (*startup, damage.saturating_neg())));
        let strongest =
            named(self.punishers().min_by_key(|(_, (startup, damage))| (damage.saturating_neg(), *startup)));
        let (title, on_guard) = (Cell::new(state).shown_as(loaded.state_title(state)), self.duel.on_guard.map(signed));
        let mut cells = cells![title, on_guard.unwrap_or_default(), self.punishers().count(), fastest, strongest];
        cells.extend(CLASHES[..3].iter().map(|(clash, ..)| Cell::new(self.count(*clash))));
        let row = Row::new(state, cells).of_item(state).with_link(self.bench.link_to(state));
        Row { source: loaded.character.states.get(&state).map(|state| loaded.character.location(state.at)), ..row }
    }
}
