//! Writes answers as text, data, wiki markup and pictures.
