//! The two characters of a query, and the options that the lab's views share.

use std::sync::Arc;

use actionscope_model::{
    Cell, Choice, Diagnostic, Error, Link, OptionKind, Origin, Others, Query, Result, Row, Table, View, ViewOption,
};

use super::{
    ai_switch,
    change::{self, Change},
};
use crate::{
    Fighter, Loaded,
    analysis::StateGroup,
    compile::{Name, Program},
    frame_data::{self, AIR_MOVE_HEIGHT, Measurement, length_option},
    sim::{ATTACKER, Bank, Caveat, DEFENDER, Physics, Scenario, Site, Stance, Variable, World},
    views::dialect_option,
};

const STANCES: [(&str, &str, Stance); 4] = [
    ("stand", "Standing", Stance::Standing),
    ("crouch", "Crouching", Stance::Crouching),
    ("air", "In the air", Stance::Airborne),
    ("down", "Lying down", Stance::Lying),
];

const JUMPING: i32 = 50;

const BANKS: [(&str, Bank); 4] =
    [("var", Bank::Var), ("fvar", Bank::FloatVar), ("sysvar", Bank::SystemVar), ("sysfvar", Bank::SystemFloatVar)];

/// The options that set the scene. A link to a replay passes them on.
const SCENE_OPTIONS: [&str; 11] =
    ["vs", "stance", "gap", "corner", "power", "height", "vars", "seed", "edit", "ai", "dialect"];

pub struct Bench<'a> {
    pub query: &'a Query,
    pub loaded: Arc<Loaded>,
    /// `None` is the built-in dummy.
    pub opponent: Option<Arc<Loaded>>,
    pub changes: Vec<Change>,
    pub warmed_up: World,
    setup_notes: Vec<Diagnostic>,
}

impl<'a> Bench<'a> {
    pub fn new(fighter: &Fighter, query: &'a Query, others: &Others) -> Result<Self> {
        let loaded = fighter.loaded(query)?;
        let mirror = || (query.text("vs") == Some("mirror")).then(|| loaded.clone());
        let opponent = others.get::<Fighter>("vs").map(|other| other.declared().clone()).or_else(mirror);
        let (defender, mute_ai) = (frame_data::defender(&loaded, query, others), frame_data::mute_ai(query));
        let changes = change::read(&loaded, query)?;
        let mut warmed_up = if changes.is_empty() {
            loaded.warmed_up(&defender, mute_ai)
        } else {
            let edits = changes.iter().map(|change| change.edit.clone()).collect();
            World::warmed_up([Program::edited(loaded.character.clone(), edits), defender], mute_ai)
        };
        let mut setup_notes = frame_data::setup_notes(&warmed_up);
        // A move that is only watched or measured runs as it does for the frame data.
        let is_played = !matches!(&*query.view, "sim" | "what-if")
            || ["input", "then", "vs-state"].iter().any(|name| query.text(name).is_some());
        for (side, player) in [(ATTACKER, Some(&loaded)), (DEFENDER, opponent.as_ref())] {
            let player = player.filter(|_| is_played && warmed_up.muted[side]);
            setup_notes.extend(player.and_then(|player| ai_switch::switch_off(player, &mut warmed_up, side)));
        }
        setup_notes.dedup();
        // Some computer players idle until they are attacked.
        warmed_up.muted[DEFENDER] |= mute_ai.is_none();
        Ok(Self { query, loaded, opponent, changes, warmed_up, setup_notes })
    }

    /// The selected state, or else the first attack.
    pub fn state(&self) -> Result<i32> {
        let none = || Error::usage("no state looks like a move, so name one with `state`");
        let character = &self.loaded.character;
        let group =
            |state: &i32| (*state < 200, StateGroup::of(character, &character.states[state], self.loaded.entries()));
        match self.query.number("state")? {
            Some(state) => self.loaded.require_state(state),
            None => self.loaded.moves().into_iter().min_by_key(group).ok_or_else(none),
        }
    }

    /// What [`with_scene`]'s options ask for.
    pub fn scenario(&self, state: Option<i32>) -> Result<Scenario> {
        let query = self.query;
        let stance = STANCES.iter().find(|stance| Some(stance.0) == query.text("stance"));
        let stance = stance.map_or(Stance::Standing, |stance| stance.2);
        let height = length_option(query, "height")?.or(state.map(|state| self.loaded.start_height(state)));
        Ok(Scenario {
            states: [state, None],
            heights: [height.unwrap_or_default(), if stance == Stance::Airborne { AIR_MOVE_HEIGHT } else { 0.0 }],
            stance,
            gap: length_option(query, "gap")?.unwrap_or_default(),
            corner: query.flag("corner"),
            power: query.number("power")?,
            variables: query.text("vars").map(variables).transpose()?.unwrap_or_default(),
            seed: query.number("seed")?.unwrap_or_default(),
            ..Scenario::default()
        })
    }

    /// The defender has full power, for the moves that it answers with. An attacker in the air with no state is jumping.
    pub fn start(&self, scenario: &Scenario) -> World {
        let mut world = self.warmed_up.clone().arranged(scenario);
        world.actors[DEFENDER].power = world.defender().power_max;
        if scenario.states[ATTACKER].is_none() && scenario.heights[ATTACKER] > 0.0 {
            world.run_tick(None, |run| run.change_state(ATTACKER, JUMPING, ATTACKER, Some(true)));
            let state = &mut world.actors[ATTACKER].state;
            (state.stance, state.physics) = (Stance::Airborne, Physics::Airborne);
        }
        world
    }

    /// The `sim` query that plays a state in this scene.
    pub fn replay(&self, state: i32) -> Query {
        let given = SCENE_OPTIONS.iter().filter_map(|name| Some((name, self.query.text(name)?)));
        given.fold(Query::new("sim").with("state", state), |query, (name, value)| query.with(name, value))
    }

    /// To the same view and options, for another state.
    pub fn link_to(&self, state: i32) -> Link {
        Link::to(Query { view: self.query.view.clone(), ..self.replay(state).with("all", false) })
    }

    /// For a search, whose empty result would otherwise read as a fact about the moves.
    pub fn no_input_note(&self) -> Option<Diagnostic> {
        let world = self.start(&Scenario::default());
        let message = "No command was found that starts a move from standing, so this result is incomplete.";
        let fix = "If a game's shared files read the commands, add them. Otherwise, try a route as typed input in the simulator.";
        (ai_switch::playable_moves(&self.loaded, &world, ATTACKER) == 0)
            .then(|| Diagnostic::warning("no-commands", message).with_fix(fix))
    }

    /// What a reader should know of the set-up, and of what the simulator left out.
    pub fn notes(&self, doubts: &Doubts) -> Vec<Diagnostic> {
        let mut notes = self.setup_notes.clone();
        notes.extend(self.changes.iter().map(Change::note));
        let chance = "It draws random numbers, so another seed may go differently.";
        notes.extend(doubts.random.map(|site| Diagnostic::note("random", chance).at(self.warmed_up.locate(site))));
        for note in doubts.caveats.iter().map(|caveat| frame_data::caveat_note(&self.warmed_up, caveat)) {
            if !notes.iter().any(|known| known.message == note.message) {
                notes.push(note);
            }
        }
        notes
    }
}

/// Why the runs behind an answer may not be the whole truth.
#[derive(Default)]
pub struct Doubts {
    pub caveats: Vec<Caveat>,
    /// Where a random number was first drawn.
    pub random: Option<Site>,
}

impl Doubts {
    pub fn of(world: &World) -> Self {
        Self { caveats: world.caveats.clone(), random: world.first_random }
    }

    pub fn add(&mut self, more: Self) {
        let new: Vec<Caveat> = more.caveats.into_iter().filter(|caveat| !self.caveats.contains(caveat)).collect();
        self.caveats.extend(new);
        self.random = self.random.or(more.random);
    }

    /// Marks a figure as simulated, or as unsure if something was not modelled.
    pub fn mark(&self, cell: Cell) -> Cell {
        match self.caveats.first() {
            Some(caveat) => cell.with_origin(Origin::Unsure).with_note(format!("It may depend on {}.", caveat.what)),
            None => cell.with_origin(Origin::Simulated),
        }
    }
}

/// A move's row of the `moves` view.
pub struct Figures {
    pub table: Table,
    row: Row,
    pub measurement: Measurement,
}

impl Figures {
    pub fn of(loaded: &Loaded, warmed_up: &World, scenario: &Scenario) -> Self {
        let measurement = Measurement::of(warmed_up, scenario);
        let row = frame_data::row(loaded, warmed_up, scenario.states[0].unwrap_or_default(), &measurement);
        Self { table: Table::new(frame_data::columns()), row, measurement }
    }

    pub fn cell(&self, column: &str) -> Cell {
        self.table.cell(&self.row, column).cloned().unwrap_or_default()
    }
}

pub fn number_option(name: &str, label: &str, help: &str) -> ViewOption {
    ViewOption::new(name, label, OptionKind::Number, help)
}

pub fn flag_option(name: &str, label: &str, help: &str) -> ViewOption {
    ViewOption::new(name, label, OptionKind::Flag, help)
}

pub fn text_option(name: &str, label: &str, help: &str) -> ViewOption {
    ViewOption::new(name, label, OptionKind::Text, help)
}

/// Adds the options that set the scene. Those not named in `in_sight` are folded away.
pub fn with_scene(view: View, fighter: &Fighter, in_sight: &[&str]) -> View {
    let stances = OptionKind::Choice(STANCES.map(|(value, label, _)| Choice::new(value, label)).into());
    let options = [
        frame_data::defender_option(),
        ViewOption::new("stance", "Stance", stances, "The defender's. Once it is chosen, a guard keeps to it.")
            .defaulting_to("Automatic"),
        number_option("gap", "Distance", "The room between the two, beyond touching.").defaulting_to(0),
        flag_option("corner", "Corner", "The defender starts with its back to the wall."),
        number_option("power", "Power", "The attacker's power at the start. One bar is 1000.").defaulting_to("full"),
        number_option("height", "Height", "How far above the ground the attacker starts. An air move starts at 50."),
        text_option("vars", "Variables", "The attacker's, such as var(3)=1, fvar(0)=0.5, map(mode)=2."),
        number_option("seed", "Seed", "Another number gives other random numbers.").defaulting_to(0),
        change::option(),
        frame_data::ai_option(),
        dialect_option(fighter),
    ];
    options.into_iter().fold(view, |view, option| match view.option(&option.name) {
        Some(_) => view,
        None => view.with(ViewOption { advanced: !in_sight.contains(&option.name.as_str()), ..option }),
    })
}

/// Brings the options in sight to the front, so that unfolding the rest does not move them.
pub fn in_sight_first(mut view: View) -> View {
    let (folded, in_sight): (Vec<_>, Vec<_>) = view.options.into_iter().partition(|option| option.advanced);
    view.options = in_sight.into_iter().chain(folded).collect();
    view
}

fn variables(text: &str) -> Result<Vec<(Variable, f32)>> {
    let read = |setting: &str| {
        let (variable, value) = setting.split_once('=')?;
        let (bank, index) = variable.trim().strip_suffix(')')?.split_once('(')?;
        let (bank, index) = (bank.trim().to_ascii_lowercase(), index.trim());
        let variable = match BANKS.iter().find(|known| known.0 == bank) {
            Some((_, bank)) => Variable::Numbered(*bank, index.parse().ok().filter(|index| *index >= 0)?),
            None => (bank == "map").then(|| Variable::Map(Name::of(index)))?,
        };
        Some((variable, value.trim().parse::<f32>().ok().filter(|value| value.is_finite())?))
    };
    let wrong = |setting: &str| Error::usage(format!("`{setting}` does not set a variable, as var(3)=1 does"));
    let settings = text.split([',', ';']).map(str::trim).filter(|setting| !setting.is_empty());
    settings.map(|setting| read(setting).ok_or_else(|| wrong(setting))).collect()
}

/// Its input if it has one, or else its number.
pub fn short_name(loaded: &Loaded, state: i32) -> String {
    let input = loaded.entries().get(&state).and_then(|entry| entry.inputs.first());
    input.cloned().unwrap_or_else(|| state.to_string())
}

/// Such as `4-7, 10`.
pub fn ranges(runs: &[(i32, i32)]) -> Cell {
    let range = |&(first, last): &(i32, i32)| if first == last { first.to_string() } else { format!("{first}-{last}") };
    let text = runs.iter().map(range).collect::<Vec<_>>().join(", ");
    Cell::new(runs.iter().map(|&(first, last)| vec![first, last]).collect::<Vec<_>>()).shown_as(text)
}

pub fn signed(ticks: i32) -> Cell {
    Cell::new(ticks).shown_as(if ticks == 0 { "0".into() } else { format!("{ticks:+}") })
}

/// The flag that [`chosen_states`] reads.
pub fn every_move_option() -> ViewOption {
    flag_option("all", "Every move", "Lists every move, whichever is selected.")
}

/// The states of a view that takes one, a list or none, and whether it was just one.
pub fn chosen_states(loaded: &Loaded, query: &Query) -> Result<(Vec<i32>, bool)> {
    let Some(mut states) = query.numbers::<i32>("state")?.filter(|_| !query.flag("all")) else {
        return Ok((loaded.moves(), false));
    };
    let is_single = states.len() == 1;
    states.dedup();
    Ok((states.into_iter().map(|state| loaded.require_state(state)).collect::<Result<_>>()?, is_single))
}

/// One query for each run of the chosen states.
pub fn parts(fighter: &Fighter, query: &Query, size: usize) -> Vec<Query> {
    let (states, _) = fighter.loaded(query).and_then(|loaded| chosen_states(&loaded, query)).unwrap_or_default();
    // The last state is named twice, so that a part of one is not taken for a single move.
    let list = |states: &[i32]| states.iter().chain(states.last()).map(i32::to_string).collect::<Vec<_>>().join(",");
    let part = |states: &[i32]| query.clone().with("state", list(states)).with("all", false);
    if states.len() > size { states.chunks(size).map(part).collect() } else { Vec::new() }
}
