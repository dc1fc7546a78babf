//! Plays presses and holds against a character's actions, frame by frame.

mod charges;
mod inputs;
mod routes;
mod run;
mod scenario;
mod simulator;
mod verdicts;

pub use routes::{Reach, Route, Search};
pub use run::{Run, Tally, Visit};
pub use scenario::{Press, Scenario, parse_presses, parse_skills};
pub use simulator::simulate;

/// What nobody has documented, and what is done about it here.
pub const ASSUMED_RULES: [&str; 4] = [
    "Assumed for inputs: a window's end frame is outside it. A just window wins over a plain one, and a plain one \
     over a hold. A press with no branch does nothing. A branch starts its action on the same frame.",
    "Assumed for hits: armed hits add up, last until the action ends, and land one a frame, on the first live hitbox \
     in the file. There is no hit-stop, and the target is always in range.",
    "Assumed for time: flags and hitboxes follow the speed track, where the later of two overlapping entries counts. \
     Cooldowns and charge times are in seconds. LayerFlag is ignored.",
    "Assumed for skills: one without Flag1:7 spends its charge as it starts. Charges return one after another, after \
     the shortest delay. straddleFlagBit_, isCheckComboCutAbility_ and bit 30 act on plain presses alone.",
];
