//! The simulator, on small characters written inline.

mod frame_data;
mod hits;
mod language;
mod properties;

use std::sync::Arc;

use actionscope_mugen::{
    compile::Program,
    format::{Character, Dialect},
    frame_data::Record,
    sim::{ATTACKER, Bank, Contact, DEFENDER, Outcome, Scenario, World},
};

use crate::support::drop_with;

/// Action 1 reaches the opponent's body, 2 only the opponent's reach, and 3 ends behind an opponent who is not pushed.
const ANIMATIONS: &str = "
[Begin Action 0]
Clsn2Default: 1
Clsn2[0] = -16, -80, 16, 0
0, 0, 0, 0, -1
[Begin Action 1]
Clsn2Default: 1
Clsn2[0] = -16, -80, 16, 0
Clsn1Default: 1
Clsn1[0] = 0, -60, 40, -40
0, 0, 0, 0, -1
[Begin Action 2]
Clsn2Default: 1
Clsn2[0] = -16, -80, 16, 0
Clsn1Default: 1
Clsn1[0] = 0, -60, 10, -40
0, 0, 0, 0, -1
[Begin Action 3]
Clsn2Default: 1
Clsn2[0] = -16, -80, 16, 0
Clsn1Default: 1
Clsn1[0] = 30, -60, 50, -40
0, 0, 0, 0, -1
[Begin Action 4]
0, 0, 0, 0, 2
0, 1, 0, 0, 0
Loopstart
0, 2, 0, 0, 3
0, 3, 0, 0, 1
";

const COMMANDS: &str = "
[Command]
name = \"fireball\"
command = ~D, DF, F, x
time = 15
[Command]
name = \"dash\"
command = F, F
time = 10
[Command]
name = \"charge\"
command = ~20$B, F, y
time = 10
[Command]
name = \"holddown\"
command = /$D
time = 1
";

/// Text that starts with `[Statedef` is CNS, and that with `[StateDef` is ZSS.
fn program_in(dialect: Dialect, states: &str) -> Arc<Program> {
    let name = if states.trim_start().starts_with("[Statedef") { "a.cns" } else { "a.zss" };
    let files = drop_with(&[(name, states), ("a.air", ANIMATIONS), ("a.cmd", COMMANDS)]);
    let character = Character::load(&files, &files.dropped()[0], Some(dialect)).unwrap();
    Program::new(Arc::new(character))
}

fn start(states: &str, scenario: &Scenario) -> World {
    let program = program_in(Dialect::Mugen, states);
    World::start([program.clone(), program], scenario)
}

/// A ZSS attack that runs `body` on its first tick, and gives control back on tick 21.
fn attack(number: i32, action: i32, body: &str) -> String {
    format!(
        "[StateDef {number}; movetype: A; anim: {action};]\nif time = 0 {{\n{body}\n}}\n\
         if time = 20 {{ changeState{{value: 0; ctrl: 1}} }}\n"
    )
}

fn both(attacker: i32, defender: i32) -> Scenario {
    Scenario { states: [Some(attacker), Some(defender)], ..Scenario::default() }
}

fn record(mut world: World) -> Record {
    Record::new(&world).finish(&mut world)
}

/// Every contact of the first 40 ticks, with its tick.
fn contacts(mut world: World) -> Vec<(i32, Contact)> {
    let mut contacts = Vec::new();
    while world.tick < 40 {
        world.step();
        contacts.extend(world.contacts.iter().map(|contact| (world.tick, *contact)));
    }
    contacts
}

/// Who was touched, when and how.
fn outcomes(world: World) -> Vec<(i32, usize, Outcome)> {
    contacts(world).into_iter().map(|(tick, contact)| (tick, contact.defender.side, contact.outcome)).collect()
}

fn after(ticks: i32, mut world: World) -> World {
    (0..ticks).for_each(|_| world.step());
    world
}

fn var(world: &World, index: i32) -> i32 {
    world.attacker().variables.get(Bank::Var, index).int()
}
