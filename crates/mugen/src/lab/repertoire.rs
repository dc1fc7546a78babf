//! What a player can start on a tick, found by trying each input on a fork of the world.

use std::collections::{BTreeMap, BTreeSet};

use actionscope_model::sort;

use crate::{
    Loaded,
    analysis::{Entry, Notation, is_humanly_possible, sites},
    format::{Character, Command},
    sim::{Actor, Keys, Stance, World},
};

pub const JUMP: i32 = 40;
const NEUTRAL: u8 = 5;
const UP_FORWARD: u8 = 9;
/// A pool of inputs that starts something is cut into this many.
const POOL_CUTS: usize = 4;

/// A direction to hold, and commands to complete, on one tick.
pub struct Input {
    direction: u8,
    held: Keys,
    commands: Vec<String>,
    /// In numpad notation.
    pub text: String,
    /// The states whose ChangeState tests it.
    targets: Vec<i32>,
    /// Some trigger wants one of its commands to be false, so in a pool it could hide another input.
    is_shunned: bool,
}

impl Input {
    pub fn holds_down(&self) -> bool {
        self.direction <= 3
    }

    pub fn leads_to(&self, state: i32) -> bool {
        self.targets.contains(&state)
    }

    pub fn press(&self, world: &mut World, side: usize) {
        world.hold(side, self.held);
        for command in &self.commands {
            world.assert_command(side, command, 1);
        }
    }
}

/// A state that an input starts.
pub struct Start<'a> {
    pub state: i32,
    pub input: &'a Input,
    /// An earlier input starts the same state, as another strength of one move does.
    pub is_variant: bool,
    /// Between the halves of the tick on which it starts.
    pub world: World,
}

impl Start<'_> {
    /// The input as players write it. `before` is the player who enters it.
    pub fn notation(&self, before: &Actor) -> String {
        match before.state.stance {
            _ if self.state == JUMP => "jump".into(),
            Stance::Airborne => format!("j.{}", self.input.text.trim_start_matches('5')),
            _ => self.input.text.clone(),
        }
    }
}

pub struct Repertoire {
    /// Those with the same direction are together.
    inputs: Vec<Input>,
    crouching: BTreeSet<i32>,
}

impl Loaded {
    pub(super) fn repertoire(&self) -> &Repertoire {
        self.repertoire.get_or_init(|| Repertoire::of(self))
    }
}

impl Repertoire {
    fn of(loaded: &Loaded) -> Self {
        let character = &*loaded.character;
        let crouching: BTreeSet<i32> =
            loaded.entries().iter().filter(|(_, entry)| needs_crouch(entry)).map(|(state, _)| *state).collect();
        let mut ways = BTreeMap::from([((rank(UP_FORWARD, &[]), UP_FORWARD, 0, Vec::new()), vec![JUMP])]);
        for (state, entry) in loaded.entries() {
            for (direction, commands) in ways_into(character, entry) {
                ways.entry((rank(direction, &commands), direction, commands.len(), commands)).or_default().push(*state);
            }
        }
        let shunned = shunned_commands(loaded);
        let input = |((_, direction, _, commands), targets): ((u8, u8, usize, Vec<&str>), Vec<i32>)| Input {
            direction,
            held: Keys::from_symbol(char::from(b'0' + direction)).unwrap_or_default(),
            text: notation(character, direction, &commands),
            is_shunned: commands.iter().any(|name| shunned.contains(name)),
            commands: commands.into_iter().map(str::to_owned).collect(),
            targets,
        };
        Self { inputs: ways.into_iter().map(input).collect(), crouching }
    }

    /// Whether a player crouches in order to start this state.
    pub fn crouches_for(&self, state: i32) -> bool {
        self.crouching.contains(&state)
    }

    /// Each state that one of the `wanted` inputs starts on the next tick, with the first input that does, and then
    /// with each other command that is meant for it.
    pub fn starts(&self, world: &World, side: usize, wanted: &dyn Fn(&Input) -> bool) -> Vec<Start<'_>> {
        self.search(world, side, wanted, usize::MAX)
    }

    pub fn starts_any(&self, world: &World, side: usize) -> bool {
        !self.search(world, side, &|_| true, 1).is_empty()
    }

    fn search(&self, world: &World, side: usize, wanted: &dyn Fn(&Input) -> bool, most: usize) -> Vec<Start<'_>> {
        let mut untouched = world.clone();
        untouched.hold(side, Keys::default());
        untouched.begin_step();
        let state = &untouched.actors[side].state;
        let untouched = (state.number, state.time);
        let mut trial = Trial { repertoire: self, world, side, untouched, most, found: Vec::new() };
        let inputs: Vec<&Input> = self.inputs.iter().filter(|input| wanted(input)).collect();
        let may_pool =
            |one: &&Input, next: &&Input| one.direction == next.direction && !one.is_shunned && !next.is_shunned;
        inputs.chunk_by(may_pool).for_each(|pool| trial.test(pool));
        trial.found
    }
}

struct Trial<'a, 'w> {
    repertoire: &'a Repertoire,
    world: &'w World,
    side: usize,
    /// The state and its time, had nothing been pressed.
    untouched: (i32, i32),
    most: usize,
    found: Vec<Start<'a>>,
}

impl<'a> Trial<'a, '_> {
    /// On most ticks nothing can start, which one fork with a whole pool pressed shows.
    fn test(&mut self, pool: &[&'a Input]) {
        if self.found.len() >= self.most {
            return;
        }
        let mut world = self.world.clone();
        pool.iter().for_each(|input| input.press(&mut world, self.side));
        world.begin_step();
        let run = &world.actors[self.side].state;
        if run.time > 1 || (run.number, run.time) == self.untouched || is_footwork(run.number) {
            return;
        }
        let &[input] = pool else {
            return pool.chunks(pool.len().div_ceil(POOL_CUTS)).for_each(|part| self.test(part));
        };
        let state = run.number;
        // Any command lets a computer player that is held back act again.
        let is_meant = !world.muted[self.side] || [state, run.previous].iter().any(|to| input.targets.contains(to));
        let mut earlier = self.found.iter().filter(|start| start.state == state).map(|start| start.input).peekable();
        let is_variant = earlier.peek().is_some();
        let adds_to = |other: &Input| {
            other.text != input.text && !other.commands.iter().all(|name| input.commands.contains(name))
        };
        let is_new = !is_variant || input.leads_to(state) && earlier.all(adds_to);
        if is_meant && is_new && (input.holds_down() || !self.repertoire.crouches_for(state)) {
            self.found.push(Start { state, input, is_variant, world });
        }
    }
}

/// Standing, crouching, walking and guarding, which a held direction brings about by itself.
pub fn is_footwork(state: i32) -> bool {
    matches!(state, 0 | 10..=12 | 20 | 120..=155)
}

/// A forward jump comes before other jumps, and then the simplest direction.
fn rank(direction: u8, commands: &[&str]) -> u8 {
    match direction {
        UP_FORWARD if commands.is_empty() => 0,
        NEUTRAL => 1,
        _ => 2 + direction % 2,
    }
}

fn needs_crouch(entry: &Entry) -> bool {
    entry
        .inputs
        .first()
        .is_some_and(|input| matches!(input.as_bytes(), [b'1'..=b'3', b'A'..=b'Z', ..]) && !input.contains('~'))
}

fn named<'a>(character: &'a Character, name: &str) -> Option<&'a Command> {
    character.commands.iter().find(|command| character.text(command.name) == name && is_humanly_possible(command))
}

fn notation(character: &Character, direction: u8, commands: &[&str]) -> String {
    let held = Notation { held: (direction != NEUTRAL).then_some(direction), ..Notation::default() };
    let commands = commands.iter().filter_map(|name| named(character, name));
    commands.fold(held, |all, command| all.and(&Notation::of(command))).text("5")
}

/// Each direction and set of commands that might meet an entry's triggers.
fn ways_into<'a>(character: &'a Character, entry: &Entry) -> Vec<(u8, Vec<&'a str>)> {
    let (mut directions, mut presses) = (vec![NEUTRAL], Vec::new());
    let mut all_held = Notation::default();
    for command in entry.commands.iter().filter_map(|name| named(character, name)) {
        let notation = Notation::of(command);
        all_held = all_held.and(&notation);
        directions.extend(notation.held);
        if notation.held.is_none() || !notation.buttons.is_empty() {
            presses.push(twins(character, command));
        }
    }
    directions.extend(all_held.held.into_iter().chain(needs_crouch(entry).then_some(2)));
    if presses.len() != 1 {
        let mut together = presses.concat();
        sort(&mut together);
        together.dedup();
        presses.push(together);
    }
    let ways = directions.iter().flat_map(|direction| presses.iter().map(|commands| (*direction, commands.clone())));
    ways.filter(|(direction, commands)| *direction != NEUTRAL || !commands.is_empty()).collect()
}

/// The names of all commands with the same keys. Characters take one without its twin as the mark of a computer player.
fn twins<'a>(character: &'a Character, command: &Command) -> Vec<&'a str> {
    let same = |other: &&Command| other.steps == command.steps && is_humanly_possible(other);
    let names: BTreeSet<_> = character.commands.iter().filter(same).map(|twin| character.text(twin.name)).collect();
    names.into_iter().collect()
}

/// The commands that a ChangeState tests as in `command != "x"`.
fn shunned_commands(loaded: &Loaded) -> BTreeSet<&str> {
    let (character, mut names) = (&*loaded.character, BTreeSet::new());
    let states = [-1].iter().chain(loaded.entries().keys()).filter_map(|state| character.states.get(state));
    for site in states.flat_map(|state| sites(character, state, &["changestate"])) {
        let triggers = site.controller.triggers.iter().flatten().map(|trigger| trigger.condition);
        for condition in triggers.chain(site.enclosing.iter().copied()) {
            let pieces: Vec<&str> = character.text(condition).split('"').collect();
            let is_negated = |[before, _]: &&[&str; 2]| before.trim_end().ends_with("!=") || before.contains("!(");
            names.extend(pieces.as_chunks().0.iter().filter(is_negated).map(|[_, name]| *name));
        }
    }
    names
}
