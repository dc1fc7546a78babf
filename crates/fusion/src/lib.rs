//! Reads the events of Clickteam Fusion projects and exports.
