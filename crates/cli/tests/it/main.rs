//! The built command, run on the examples.

mod commands;
mod folder;
mod forms;
mod options;
mod paths;
