//! Lays out timelines, graphs and stages, for the page and the exports alike.
