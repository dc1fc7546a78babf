//! Opens a drop, finds its subjects and routes queries to their engines.
