//! Reads and simulates M.U.G.E.N and Ikemen GO characters.

pub mod format;
