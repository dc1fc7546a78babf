//! The workspace, tried with a toy engine so that no real engine's wording is pinned here.

mod archives;
mod diff;
mod find;
mod toy;
mod workspace;
