//! What can be set about an export.

use std::ops::RangeInclusive;

use actionscope_draw::{StageStyle, Theme};
use actionscope_model::{Choice, Error, OptionKind, Options, Query, Result, ViewOption};

use crate::{
    Format,
    wiki::{PRESETS, Preset},
};

const ALL_COLUMNS: &str = "all-columns";
const STABLE: &str = "stable";
pub(crate) const PANEL: &str = "panel";
pub(crate) const PRESET: &str = "preset";
const TEMPLATE: &str = "template";
const FIELDS: &str = "fields";
const STARTUP_COUNTS: &str = "startup-counts";
const THEME: &str = "theme";
const WIDTH: &str = "width";
const SCALE: &str = "scale";
const AT_TICK: &str = "at-tick";
const HIDE: &str = "hide";
const SLOW_MOTION: &str = "slow-motion";

pub(crate) const WIKI_PAGE: &[&str] =
    &[PRESET, TEMPLATE, FIELDS, STARTUP_COUNTS, ALL_COLUMNS, THEME, HIDE, SLOW_MOTION];

/// Each choice's value, label and meaning. The first is the default.
type Choices<T> = [(&'static str, &'static str, T); 2];
const THEMES: Choices<Theme> = [("light", "Light", Theme::Light), ("dark", "Dark", Theme::Dark)];
const STARTUPS: Choices<bool> =
    [("first-active", "The first active tick too", false), ("before-active", "Only the ticks before it", true)];

pub(crate) const DEFAULT_WIDTH: f32 = 760.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub(crate) all_columns: bool,
    pub(crate) stable: bool,
    pub(crate) panel: Option<String>,
    pub(crate) preset: Option<&'static Preset>,
    pub(crate) template: Option<String>,
    /// A column's name and its field's. With no field, the column is left out.
    pub(crate) fields: Vec<(String, String)>,
    pub(crate) startup_before_active: bool,
    pub(crate) theme: Theme,
    pub(crate) width: Option<f32>,
    pub(crate) scale: Option<f32>,
    pub(crate) at_tick: Option<i32>,
    pub(crate) stage: StageStyle,
    pub(crate) slow_motion: Option<f32>,
}

impl Settings {
    /// Ignores names that no format declares, so a view's options can be in the same map.
    pub fn from_options(options: &Options) -> Result<Self> {
        let given = Query { view: String::new(), options: options.clone() };
        let presets: Vec<_> = PRESETS.iter().map(|preset| (preset.name, preset.title, preset)).collect();
        Ok(Self {
            all_columns: given.flag(ALL_COLUMNS),
            stable: given.flag(STABLE),
            panel: given.text(PANEL).map(str::to_owned),
            preset: chosen(&given, PRESET, &presets)?,
            template: given.text(TEMPLATE).map(|name| wiki_name(TEMPLATE, name)).transpose()?,
            fields: list(&given, FIELDS).map(field).collect::<Result<_>>()?,
            startup_before_active: chosen(&given, STARTUP_COUNTS, &STARTUPS)?.unwrap_or_default(),
            theme: chosen(&given, THEME, &THEMES)?.unwrap_or_default(),
            width: within(&given, WIDTH, 200.0..=8000.0)?,
            scale: within(&given, SCALE, 0.25..=8.0)?,
            at_tick: given.number(AT_TICK)?,
            stage: stage_style(&given)?,
            slow_motion: within(&given, SLOW_MOTION, 1.0..=60.0)?,
        })
    }
}

fn list<'a>(given: &'a Query, name: &str) -> impl Iterator<Item = &'a str> {
    given.text(name).unwrap_or_default().split(',').map(str::trim).filter(|item| !item.is_empty())
}

fn chosen<T: Copy>(given: &Query, name: &str, choices: &[(&str, &str, T)]) -> Result<Option<T>> {
    let Some(value) = given.text(name) else { return Ok(None) };
    let found = choices.iter().find(|(listed, ..)| listed.eq_ignore_ascii_case(value));
    let values: Vec<_> = choices.iter().map(|(value, ..)| *value).collect();
    let refusal = || Error::usage(format!("`{name}` cannot be `{value}`; use {}", values.join(", ")));
    found.map(|(.., meaning)| Some(*meaning)).ok_or_else(refusal)
}

fn within(given: &Query, name: &str, range: RangeInclusive<f32>) -> Result<Option<f32>> {
    match given.number(name)? {
        Some(number) if !range.contains(&number) => {
            Err(Error::usage(format!("`{name}` must be from {} to {}", range.start(), range.end())))
        }
        number => Ok(number),
    }
}

fn wiki_name(option: &str, name: &str) -> Result<String> {
    match name.chars().find(|&character| character.is_control() || "{}[]<>|=#~".contains(character)) {
        Some(character) => Err(Error::usage(format!("a name in `{option}` cannot hold {character:?}"))),
        None => Ok(name.trim().to_owned()),
    }
}

fn field(pair: &str) -> Result<(String, String)> {
    let (column, field) = pair.split_once('=').unwrap_or((pair, pair));
    Ok((column.trim().to_owned(), wiki_name(FIELDS, field)?))
}

fn stage_style(given: &Query) -> Result<StageStyle> {
    let mut style = StageStyle::default();
    for part in list(given, HIDE) {
        match part.to_ascii_lowercase().as_str() {
            "sprites" => style.sprites = false,
            "boxes" => style.boxes = false,
            "axes" => style.axes = false,
            _ => return Err(Error::usage(format!("`{HIDE}` cannot hold `{part}`; use sprites, boxes, axes"))),
        }
    }
    Ok(style)
}

pub(crate) fn options(format: Format) -> Vec<ViewOption> {
    let mut options = named(match format {
        Format::Text => &[ALL_COLUMNS, STABLE],
        Format::Json => &[],
        Format::Csv | Format::Mermaid => &[PANEL],
        Format::Markdown | Format::Wiki => &[ALL_COLUMNS],
        Format::Template => &[PRESET, TEMPLATE, FIELDS, STARTUP_COUNTS],
        Format::Svg => &[PANEL, THEME, WIDTH, AT_TICK, HIDE],
        Format::Png => &[PANEL, THEME, WIDTH, SCALE, AT_TICK, HIDE],
        Format::Gif => &[PANEL, THEME, WIDTH, SCALE, HIDE, SLOW_MOTION],
    });
    if let Some(scale) = options.iter_mut().find(|option| option.name == SCALE) {
        scale.default = default_scale(format).to_string();
    }
    options
}

/// A PNG is sharp on dense screens. A GIF has many frames to keep small.
pub(crate) fn default_scale(format: Format) -> f32 {
    if format == Format::Gif { 1.0 } else { 2.0 }
}

pub(crate) fn named(names: &[&str]) -> Vec<ViewOption> {
    use OptionKind::{Flag, Number, Text};

    fn choice<T>(choices: &Choices<T>) -> OptionKind {
        OptionKind::Choice(choices.iter().map(|(value, label, _)| Choice::new(value, *label)).collect())
    }
    let presets = OptionKind::Choice(PRESETS.iter().map(|preset| Choice::new(preset.name, preset.title)).collect());
    let mut all = vec![
        ViewOption::new(ALL_COLUMNS, "All columns", Flag, "Include the columns that tables hide."),
        ViewOption::new(
            STABLE,
            "For comparing",
            Flag,
            "Leave out alignment and line numbers, so that one change alters one line.",
        ),
        ViewOption::new(PRESET, "Wiki", presets, "Whose template and field names to start from.")
            .defaulting_to(PRESETS[0].name),
        ViewOption::new(TEMPLATE, "Template name", Text, "The template to call, such as MoveData-MyGame."),
        ViewOption::new(
            FIELDS,
            "Field names",
            Text,
            "Rename, add or drop fields, as in on_guard=blockAdv,total=overall,cancel=",
        ),
        ViewOption::new(
            STARTUP_COUNTS,
            "Startup counts",
            choice(&STARTUPS),
            "Whether a move first active on tick 4 has startup 4 or 3.",
        )
        .defaulting_to(STARTUPS[0].0),
        ViewOption::new(THEME, "Theme", choice(&THEMES), "The picture's colours.").defaulting_to(THEMES[0].0),
        ViewOption::new(
            PANEL,
            "Panel",
            Text,
            "Only this panel: its number, its title, or a kind such as stage or timeline.",
        )
        .advanced(),
        ViewOption::new(WIDTH, "Width", Number, "The width that timelines and stages aim for, in pixels.")
            .defaulting_to(DEFAULT_WIDTH)
            .advanced(),
        ViewOption::new(SCALE, "Scale", Number, "Multiplies the picture's size.").advanced(),
        ViewOption::new(AT_TICK, "Tick", Number, "The tick that a stage shows. By default, the first active one."),
        ViewOption::new(HIDE, "Hide", Text, "What to leave off a stage: any of sprites, boxes, axes.").advanced(),
        ViewOption::new(SLOW_MOTION, "Slow motion", Number, "How many times longer each tick is shown.")
            .defaulting_to(1),
    ];
    all.retain(|option| names.contains(&option.name.as_str()));
    all
}
