//! Reads and simulates Granblue Fantasy: Relink movesets.
