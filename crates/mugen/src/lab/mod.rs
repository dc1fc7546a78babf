//! The views that experiment on the simulator: watching a move, trying a change, and searching for what follows.

mod bench;
mod change;
mod film;
mod mannequin;
mod meter;
mod playback;
mod repertoire;
mod script;
mod typed;
mod watch;
mod what_if;
mod why;

pub use change::offer_edits;
pub use repertoire::Repertoire;
pub use watch::SIM;
pub use what_if::WHAT_IF;
