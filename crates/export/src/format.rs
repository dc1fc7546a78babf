//! The formats, and which answers each can hold.

use actionscope_model::{Answer, Error, Panel, Result, Shape, ViewOption};

use crate::{Settings, settings, wiki};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Wiki,
    /// A wiki template call for each move.
    Template,
    Mermaid,
    Svg,
    Png,
    Gif,
}

impl Format {
    pub const ALL: &'static [Self] = &[
        Self::Text,
        Self::Json,
        Self::Csv,
        Self::Markdown,
        Self::Wiki,
        Self::Template,
        Self::Mermaid,
        Self::Svg,
        Self::Png,
        Self::Gif,
    ];

    fn description(self) -> [&'static str; 4] {
        match self {
            Self::Text => ["text", "Plain text", "txt", "text/plain"],
            Self::Json => ["json", "JSON", "json", "application/json"],
            Self::Csv => ["csv", "CSV", "csv", "text/csv"],
            Self::Markdown => ["markdown", "Markdown", "md", "text/markdown"],
            Self::Wiki => ["wiki", "MediaWiki table", "wiki", "text/plain"],
            Self::Template => ["template", "Wiki move templates", "wiki", "text/plain"],
            Self::Mermaid => ["mermaid", "Mermaid", "mmd", "text/plain"],
            Self::Svg => ["svg", "SVG image", "svg", "image/svg+xml"],
            Self::Png => ["png", "PNG image", "png", "image/png"],
            Self::Gif => ["gif", "Animated GIF", "gif", "image/gif"],
        }
    }

    /// As in `--format json`.
    pub fn name(self) -> &'static str {
        self.description()[0]
    }

    pub fn title(self) -> &'static str {
        self.description()[1]
    }

    /// Without the dot.
    pub fn extension(self) -> &'static str {
        self.description()[2]
    }

    pub fn media_type(self) -> &'static str {
        self.description()[3]
    }

    /// The result is UTF-8, so it can be copied or printed.
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Png | Self::Gif)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The settings that this format reads. An option means the same in every format that has it.
    pub fn options(self) -> Vec<ViewOption> {
        settings::options(self)
    }

    fn shows(self, shape: &Shape) -> bool {
        match (self, shape) {
            (Self::Text | Self::Json | Self::Csv | Self::Markdown | Self::Wiki, _) => true,
            (Self::Template, Shape::Table(table)) => wiki::holds_moves(table),
            (Self::Mermaid | Self::Svg | Self::Png, Shape::Graph(_)) | (Self::Svg | Self::Png, Shape::Timeline(_)) => {
                true
            }
            (Self::Svg | Self::Png | Self::Gif, Shape::Stage(stage)) => !stage.scenes.is_empty(),
            _ => false,
        }
    }

    fn suits(self, answer: &Answer) -> bool {
        matches!(self, Self::Text | Self::Json | Self::Csv | Self::Markdown | Self::Wiki)
            || answer.panels.iter().any(|panel| self.shows(&panel.shape))
    }

    /// The panels to write from: all, or those that the `panel` setting names.
    pub(crate) fn panels<'a>(self, answer: &'a Answer, settings: &Settings) -> Result<Vec<&'a Panel>> {
        if !self.suits(answer) {
            let offered: Vec<_> = formats_for(answer).into_iter().map(Self::name).collect();
            return Err(Error::usage(format!("this view has no `{}` form; use {}", self.name(), offered.join(", "))));
        }
        let wanted =
            settings.panel.as_ref().filter(|_| self.options().iter().any(|option| option.name == settings::PANEL));
        let Some(wanted) = wanted else { return Ok(answer.panels.iter().collect()) };
        let names =
            |panel: &'a Panel, number: usize| [number.to_string(), kind(&panel.shape).into(), panel.title.clone()];
        let shown = answer.panels.iter().zip(1..).filter(|(panel, _)| self.shows(&panel.shape));
        let is_wanted = |&(panel, number): &(&'a Panel, usize)| {
            names(panel, number).iter().any(|name| name.eq_ignore_ascii_case(wanted))
        };
        let panels: Vec<_> = shown.clone().filter(is_wanted).map(|(panel, _)| panel).collect();
        if panels.is_empty() {
            let offered: Vec<_> = shown.map(|(panel, number)| format!("{number} ({})", kind(&panel.shape))).collect();
            return Err(Error::usage(format!(
                "no panel `{wanted}` can be written as {}; use {}",
                self.name(),
                offered.join(", ")
            )));
        }
        Ok(panels)
    }
}

/// The formats that have something to show for this answer.
pub fn formats_for(answer: &Answer) -> Vec<Format> {
    Format::ALL.iter().copied().filter(|format| format.suits(answer)).collect()
}

fn kind(shape: &Shape) -> &'static str {
    match shape {
        Shape::Table(_) => "table",
        Shape::Timeline(_) => "timeline",
        Shape::Graph(_) => "graph",
        Shape::Listing(_) => "listing",
        Shape::Stage(_) => "stage",
        Shape::Trace(_) => "trace",
    }
}
