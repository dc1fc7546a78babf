//! A whole character's wiki page, with its pictures, as a zip.

use std::{
    collections::BTreeSet,
    io::{Cursor, Write},
};

use actionscope_model::{Answer, Error, Library, Origin, Overview, Query, Result, Row, Shape, Table, View, ViewOption};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::template::{self, Template};
use crate::{
    Format, Settings, failed, formats_for,
    markup::{self, Markup, Wikitext},
    settings, text,
};

/// The view that lists a character's moves, and the view that shows one of them.
const VIEWS: [[&str; 2]; 2] = [["moves", "sim"], ["actions", "timeline"]];
/// A view that has this flag leaves the defender out of the picture.
const ALONE: &str = "whiff";
const MAX_NAME: usize = 60;
/// A stage is drawn at the size at which it is shown, as most wikis would shrink an animation to a still.
const STAGE_WIDTH: f32 = 520.0;

pub fn has_wiki_page(overview: &Overview) -> bool {
    views(overview).is_some()
}

/// With no preset, template or fields given, the page has plain tables, which work on any wiki.
pub fn wiki_page_options() -> Vec<ViewOption> {
    let mut options = settings::named(settings::WIKI_PAGE);
    for preset in options.iter_mut().filter(|option| option.name == settings::PRESET) {
        preset.default.clear();
        preset.help += " With none, the page has plain tables.";
    }
    options
}

/// One move's pictures.
pub struct Pictures(Result<Vec<(Role, Vec<u8>)>>);

/// Draws each query's pictures, and gives them in the same order. That is nearly all the work, and threads may share it.
pub type Spread = fn(&[Query], &(dyn Fn(&Query) -> Pictures + Sync)) -> Vec<Pictures>;

pub const IN_TURN: Spread = |queries, draw| queries.iter().map(draw).collect();

/// Gives a zip of `NAME.wiki` and an `images` folder.
pub fn wiki_page(
    library: &(dyn Library + Sync),
    subject: &str,
    settings: &Settings,
    spread: Spread,
) -> Result<Vec<u8>> {
    let overview = library.overview(subject)?;
    let [list, single] = views(&overview).ok_or_else(|| Error::usage("only a character has a wiki page"))?;
    let subjects = library.catalog().subjects;
    let entry = subjects.iter().find(|entry| entry.id == subject).or(subjects.first());
    let character = entry.map_or("", |entry| &entry.name);
    let answer = library.answer(subject, &Query::new(&list.name))?;
    let table = template::with_startup_convention(answer.table().unwrap_or(&Table::default()), settings);
    let is_templated = settings.preset.is_some() || settings.template.is_some() || !settings.fields.is_empty();
    let template = is_templated.then(|| Template::new(&table, settings)).transpose()?;

    let facts = Answer { summary: overview.facts.clone(), ..Answer::default() };
    let mut blocks = vec![markup::write(&Wikitext, &facts, settings), Wikitext.heading(2, "Overview")];
    blocks.push(markup::table(&Wikitext, &table, settings));
    // The engine's notes state its own convention.
    let convention = settings
        .startup_before_active
        .then(|| "Startup is reduced by 1 on this page, to leave out the first active tick.".into());
    blocks.push(markup::bullets(&Wikitext, answer.notes.iter().map(text::note).chain(convention)));
    blocks.push(Wikitext.heading(2, &Wikitext.escape(&list.title)));

    let mut archive = Archive { zip: ZipWriter::new(Cursor::new(Vec::new())), stems: BTreeSet::new() };
    let keys = || table.rows.iter().map(|row| row.item.as_ref().unwrap_or(&row.key));
    let query = |key| {
        let query = Query::new(&single.name).with(&overview.outline.option, key);
        if single.option(ALONE).is_some() { query.with(ALONE, true) } else { query }
    };
    let draw = |query: &Query| Pictures(library.answer(subject, query).and_then(|shown| pictures(shown, settings)));
    let drawn = spread(&keys().map(query).collect::<Vec<_>>(), &draw);
    for ((row, key), Pictures(pictures)) in table.rows.iter().zip(keys()).zip(drawn) {
        let item = overview.outline.items.iter().find(|item| item.key == *key);
        blocks.push(Wikitext.heading(3, &Wikitext.escape(item.map_or(key, |item| &item.label))));
        let pictures = match pictures {
            Ok(pictures) => archive.add_pictures(&format!("{} {}", file_name(character), file_name(key)), pictures)?,
            Err(error) => {
                blocks.push(markup::paragraph(&Wikitext, &format!("No picture: {error}")));
                Vec::new()
            }
        };
        blocks.push(match &template {
            Some(template) => templated_move(template, &table, row, character, &pictures),
            None => plain_move(&table, row, &pictures, settings),
        });
    }
    archive.add(&format!("{}.wiki", file_name(character)), markup::join(blocks).as_bytes())?;
    Ok(archive.zip.finish().map_err(failed)?.into_inner())
}

fn views(overview: &Overview) -> Option<[&View; 2]> {
    VIEWS.iter().find_map(|[list, single]| Some([overview.view(list)?, overview.view(single)?]))
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Animation,
    Hitboxes,
    Timeline,
}

impl Role {
    /// How its file's name ends.
    fn ending(self) -> &'static str {
        match self {
            Self::Animation => ".gif",
            Self::Hitboxes => "_hitbox.png",
            Self::Timeline => "_timeline.png",
        }
    }
}

fn pictures(mut answer: Answer, settings: &Settings) -> Result<Vec<(Role, Vec<u8>)>> {
    // The section's heading says what the pictures show.
    answer.headline.clear();
    answer.panels.iter_mut().for_each(|panel| panel.title.clear());
    let has_stage = formats_for(&answer).contains(&Format::Gif);
    let has_timeline = answer.panels.iter().any(|panel| matches!(panel.shape, Shape::Timeline(_)));
    let picture = |role: Role| {
        let (panel, width) = if role == Role::Timeline { ("timeline", None) } else { ("stage", Some(STAGE_WIDTH)) };
        let settings = Settings { panel: Some(panel.into()), at_tick: None, scale: None, width, ..settings.clone() };
        Ok((role, crate::export(&answer, if role == Role::Animation { Format::Gif } else { Format::Png }, &settings)?))
    };
    let roles = [(Role::Animation, has_stage), (Role::Hitboxes, has_stage), (Role::Timeline, has_timeline)];
    roles.into_iter().filter(|(_, present)| *present).map(|(role, _)| picture(role)).collect()
}

fn named(pictures: &[(Role, String)], role: Role) -> Option<&str> {
    pictures.iter().find(|(found, _)| *found == role).map(|(_, name)| name.as_str())
}

fn timeline_link(pictures: &[(Role, String)]) -> String {
    named(pictures, Role::Timeline).map(|name| format!("[[File:{name}|784x600px|alt=Timeline]]\n")).unwrap_or_default()
}

fn templated_move(
    template: &Template,
    table: &Table,
    row: &Row,
    character: &str,
    pictures: &[(Role, String)],
) -> String {
    let [animation, hitboxes] = [Role::Animation, Role::Hitboxes].map(|role| named(pictures, role).unwrap_or_default());
    let extra = [(template::CHARACTER, character), (template::IMAGES, animation), (template::HITBOXES, hitboxes)];
    template.call(table, row, &extra) + &timeline_link(pictures)
}

fn plain_move(table: &Table, row: &Row, pictures: &[(Role, String)], settings: &Settings) -> String {
    let mut own = Table { rows: vec![row.clone()], ..Table::new(table.columns.clone()) };
    // One move has room for the fields that wikis list, and no need of empty ones.
    for (column, cell) in own.columns.iter_mut().zip(&row.cells) {
        let is_empty = cell.text().is_empty() && cell.origin != Origin::Unsure;
        column.hidden = is_empty || column.hidden && !template::is_field(&column.name);
    }
    let link = |(role, layout)| Some(format!("[[File:{}|top|{layout}]]\n", named(pictures, role)?));
    let links = [(Role::Animation, "alt=Animation"), (Role::Hitboxes, "544x340px|alt=Hitboxes")]
        .into_iter()
        .filter_map(link)
        .collect();
    markup::join(vec![markup::table(&Wikitext, &own, settings), links, timeline_link(pictures)])
}

/// Letters, digits and minus signs, which are safe in a zip, on any disk and in a wiki's titles.
fn file_name(text: &str) -> String {
    let words =
        text.split(|character: char| !character.is_alphanumeric() && character != '-').filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("_");
    name.truncate(name.floor_char_boundary(MAX_NAME));
    if name.is_empty() { "Unnamed".into() } else { name.trim_end_matches('_').into() }
}

struct Archive {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    /// In lower case, as Windows compares names.
    stems: BTreeSet<String>,
}

impl Archive {
    fn add(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        // The pictures are compressed already.
        let options = SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
        self.zip.start_file(path, options).map_err(failed)?;
        self.zip.write_all(bytes).map_err(failed)
    }

    /// Returns their file names.
    fn add_pictures(&mut self, title: &str, pictures: Vec<(Role, Vec<u8>)>) -> Result<Vec<(Role, String)>> {
        let mut stem = title.replace(' ', "_");
        while !self.stems.insert(stem.to_lowercase()) {
            stem += &format!("_{}", self.stems.len());
        }
        let add = |(role, bytes): (Role, Vec<u8>)| {
            let name = stem.clone() + role.ending();
            self.add(&format!("images/{name}"), &bytes).map(|()| (role, name))
        };
        pictures.into_iter().map(add).collect()
    }
}
