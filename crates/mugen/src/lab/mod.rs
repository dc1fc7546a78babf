//! The views that experiment on the simulator: watching a move, trying a change, and searching for what follows.

mod ai_switch;
mod bench;
mod cancels;
mod change;
mod combos;
mod duel;
mod fight;
mod film;
mod headline;
mod mannequin;
mod matchup;
mod meter;
mod playback;
mod repertoire;
mod script;
mod search;
mod typed;
mod watch;
mod what_if;
mod why;
mod windows;

pub use cancels::CANCELS;
pub use change::offer_edits;
pub use combos::COMBOS;
pub use matchup::MATCHUP;
pub use repertoire::Repertoire;
pub use watch::SIM;
pub use what_if::WHAT_IF;
