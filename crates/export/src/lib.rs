//! Writes answers as text, data, wiki markup and pictures.
//!
//! The page and the command line both call [`export`], and build their forms from [`Format::options`].

mod csv;
mod format;
mod json;
mod marks;
mod markup;
mod mermaid;
mod picture;
mod pixels;
mod settings;
mod tabulate;
mod text;
mod wiki;

use std::fmt::Display;

use actionscope_model::{Answer, Diagnostic, Error, Result};

pub use actionscope_draw::printable;
pub use format::{Format, formats_for};
pub use settings::Settings;
pub use wiki::{IN_TURN, Pictures, Spread, has_wiki_page, wiki_page, wiki_page_options};

/// Gives a usage error for a format that is not among [`formats_for`] this answer.
pub fn export(answer: &Answer, format: Format, settings: &Settings) -> Result<Vec<u8>> {
    let panels = format.panels(answer, settings)?;
    Ok(match format {
        Format::Text => text::write(answer, settings).into_bytes(),
        Format::Json => json::write(answer)?,
        Format::Csv => csv::write(answer, &panels).into_bytes(),
        Format::Markdown => markup::write(&markup::Markdown, answer, settings).into_bytes(),
        Format::Wiki => markup::write(&markup::Wikitext, answer, settings).into_bytes(),
        Format::Template => wiki::templates(&panels, settings)?.into_bytes(),
        Format::Mermaid => mermaid::write(&panels).into_bytes(),
        Format::Svg => picture::still(answer, &panels, settings)?.to_svg_file(settings.theme).into_bytes(),
        Format::Png => pixels::png(&picture::still(answer, &panels, settings)?, settings)?,
        Format::Gif => pixels::gif(picture::frames(&panels, settings)?, settings)?,
    })
}

/// For an encoder's own errors.
fn failed(error: impl Display) -> Error {
    Diagnostic::error("export", format!("the export could not be written: {error}")).into()
}
