//! Writes answers as text, data, wiki markup and pictures.
//!
//! The page and the command line both call [`export`], and build their forms from [`Format::options`].

mod format;
mod json;
mod marks;
mod settings;
mod tabulate;
mod text;

use actionscope_model::{Answer, Result};

pub use actionscope_draw::printable;
pub use format::{Format, formats_for};
pub use settings::Settings;

pub fn export(answer: &Answer, format: Format, settings: &Settings) -> Result<Vec<u8>> {
    match format {
        Format::Text => Ok(text::write(answer, settings).into_bytes()),
        Format::Json => json::write(answer),
    }
}
