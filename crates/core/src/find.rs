//! Searches a subject's outline, tables, listings and text files.

use actionscope_model::{
    Found, Link, Location, Others, Overview, Query, Shape, SubjectEntry, Table, lines, sort_by_key,
};
use memchr::memmem::Finder;

use crate::{excerpt::shortened, slot::Opened, views::source};

const MAX_SHOWN_CHARS: usize = 160;
/// What is kept of a long line before the first word that matches.
const CHARS_BEFORE_MATCH: usize = 40;

pub struct Match {
    rank: Rank,
    found: Found,
}

/// The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_inside_word: bool,
    kind: Kind,
    fit: Fit,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Outline,
    Subject,
    View,
    Text,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    WholeWords,
    Phrase,
    Scattered,
}

/// Equal matches keep their order.
pub fn best_matches(mut matches: Vec<Match>, limit: usize) -> Vec<Found> {
    sort_by_key(&mut matches, |found| found.rank);
    matches.into_iter().take(limit).map(|found| found.found).collect()
}

pub(crate) fn search(entry: &SubjectEntry, opened: &Opened, text: &str, limit: usize) -> Vec<Match> {
    let Some(pattern) = Pattern::new(text) else { return Vec::new() };
    let index = opened.index.get_or_init(|| Index::new(opened));
    let mut hits: Vec<(Rank, usize, usize)> = Vec::new();
    for (at, document) in index.0.iter().enumerate() {
        hits.extend(document.hits(&pattern).map(|(rank, line)| (rank, at, line)));
    }
    sort_by_key(&mut hits, |&(rank, ..)| rank);
    let found =
        |&(rank, at, line): &(Rank, usize, usize)| Match { rank, found: index.0[at].found(entry, line, &pattern) };
    hits.iter().take(limit).map(found).chain(search_name(entry, text)).collect()
}

/// It leads to the subject itself, so its link names no view.
pub(crate) fn search_name(entry: &SubjectEntry, text: &str) -> Option<Match> {
    let rank = Pattern::new(text)?.rank(Kind::Subject, &entry.name.to_lowercase())?;
    let (subject, text, place) = (entry.id.clone(), entry.name.clone(), entry.path.clone());
    Some(Match { rank, found: Found { subject, text, place, link: Link::default() } })
}

/// Words that must all appear in a line, in lower case.
struct Pattern {
    phrase: String,
}

impl Pattern {
    fn new(text: &str) -> Option<Self> {
        let phrase = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        (!phrase.is_empty()).then_some(Self { phrase })
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.phrase.split(' ')
    }

    fn rank(&self, kind: Kind, line: &str) -> Option<Rank> {
        if !self.words().all(|word| line.contains(word)) {
            return None;
        }
        let starts_word = |at: usize| !line[..at].ends_with(char::is_alphanumeric);
        let ends_word = |at: usize| !line[at..].starts_with(char::is_alphanumeric);
        let is_whole_words = |(at, phrase): (usize, &str)| starts_word(at) && ends_word(at + phrase.len());
        let fit = if line == self.phrase {
            Fit::Whole
        } else if line.match_indices(&self.phrase).any(is_whole_words) {
            Fit::WholeWords
        } else if line.contains(&self.phrase) {
            Fit::Phrase
        } else {
            Fit::Scattered
        };
        let is_inside_word = !self.words().all(|word| line.match_indices(word).any(|(at, _)| starts_word(at)));
        Some(Rank { is_inside_word, kind, fit })
    }
}

pub(crate) struct Index(Vec<Document>);

impl Index {
    fn new(opened: &Opened) -> Self {
        let mut documents = vec![outline(&opened.overview_with_items())];
        for query in opened.subject.searches() {
            let Ok(answer) = opened.subject.answer(&query, &Others::default()) else { continue };
            let mut document = Document::new(Kind::View, view_title(&opened.overview, &query), query);
            answer.panels.iter().for_each(|panel| document.add_shape(&panel.shape));
            documents.push(document);
        }
        for file in &opened.text_files {
            let (Ok(text), Some(link)) = (file.read_text(), source::link(opened, &Location::file(file.path()))) else {
                continue;
            };
            let mut document = Document::new(Kind::Text, file.name().into(), link.query);
            lines(&text).for_each(|line| document.add(line));
            documents.push(document);
        }
        Self(documents)
    }
}

/// The view's title, and the outline item that the query is about.
fn view_title(overview: &Overview, query: &Query) -> String {
    let title = overview.view(&query.view).map_or(&query.view, |view| &view.title);
    let key = query.text(&overview.outline.option);
    match overview.outline.items.iter().find(|item| Some(item.key.as_str()) == key) {
        Some(item) => format!("{title}: {}", item.label),
        None => title.clone(),
    }
}

fn outline(overview: &Overview) -> Document {
    let (outline, views) = (&overview.outline, &overview.views);
    let view = views.iter().find(|view| view.follows_selection).or(views.first());
    let mut document =
        Document::new(Kind::Outline, outline.title.clone(), Query::new(view.map_or("", |view| &view.name)));
    document.key_option = view.and_then(|view| view.option(&outline.option)).map(|option| option.name.clone());
    for item in &outline.items {
        let shows_key = [&item.label, &item.badge].iter().any(|text| text.contains(&item.key));
        let key = if shows_key { "" } else { &item.key };
        document.add_keyed(&format!("{} {} {key}", item.label, item.badge), &item.key);
    }
    document
}

/// Lines in one string, so that a search is one scan.
struct Document {
    kind: Kind,
    place: String,
    query: Query,
    /// The option that takes a line's key. Without one, the key is the link's focus.
    key_option: Option<String>,
    text: String,
    folded: String,
    /// Where each line ends in `text` and in `folded`, with its line break.
    ends: Vec<(usize, usize)>,
    /// None for a text file, whose keys are line numbers.
    keys: Vec<String>,
}

impl Document {
    fn new(kind: Kind, place: String, query: Query) -> Self {
        let (text, folded) = Default::default();
        Self { kind, place, query, key_option: None, text, folded, ends: Vec::new(), keys: Vec::new() }
    }

    fn add(&mut self, line: &str) {
        let start = self.text.len();
        for word in line.split_whitespace() {
            self.text.extend([if self.text.len() > start { " " } else { "" }, word]);
        }
        self.text.push('\n');
        self.folded += &self.text[start..].to_lowercase();
        self.ends.push((self.text.len(), self.folded.len()));
    }

    fn add_keyed(&mut self, line: &str, key: &str) {
        self.add(line);
        self.keys.push(key.into());
    }

    fn add_shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Listing(listing) => listing.lines.iter().for_each(|line| self.add_keyed(&line.text(), &line.key)),
            Shape::Table(Table { columns, rows, .. }) => {
                for row in rows {
                    let cells = row.cells.iter().zip(columns).filter(|(_, column)| !column.hidden);
                    let texts: Vec<_> = cells.map(|(cell, _)| cell.text()).filter(|text| !text.is_empty()).collect();
                    self.add_keyed(&texts.join(" · "), &row.key);
                }
            }
            _ => {}
        }
    }

    /// The line as written and in lower case.
    fn line(&self, index: usize) -> (&str, &str) {
        let (start, end) = (index.checked_sub(1).map_or((0, 0), |before| self.ends[before]), self.ends[index]);
        (&self.text[start.0..end.0 - 1], &self.folded[start.1..end.1 - 1])
    }

    fn hits<'a>(&'a self, pattern: &'a Pattern) -> impl Iterator<Item = (Rank, usize)> {
        let finder = Finder::new(pattern.words().max_by_key(|word| word.len()).unwrap_or_default());
        let mut from = 0;
        let candidates = std::iter::from_fn(move || {
            let at = from + finder.find(&self.folded.as_bytes()[from..])?;
            let line = self.ends.partition_point(|&(_, end)| end <= at);
            from = self.ends.get(line)?.1;
            Some(line)
        });
        candidates.filter_map(|line| Some((pattern.rank(self.kind, self.line(line).1)?, line)))
    }

    fn found(&self, entry: &SubjectEntry, line: usize, pattern: &Pattern) -> Found {
        let key = self.keys.get(line).cloned().unwrap_or_else(|| (line + 1).to_string());
        let place = if self.kind == Kind::Text { format!("{}:{key}", self.place) } else { self.place.clone() };
        let link = match &self.key_option {
            Some(option) => Link::to(self.query.clone().with(option, key)),
            None => Link::to(self.query.clone()).focused(key),
        };
        Found { subject: entry.id.clone(), text: around_match(self.line(line), pattern), place, link }
    }
}

fn around_match((text, folded): (&str, &str), pattern: &Pattern) -> String {
    let first_match = pattern.words().filter_map(|word| folded.find(word)).min().unwrap_or_default();
    let skipped = folded[..first_match].chars().count().saturating_sub(CHARS_BEFORE_MATCH);
    match text.char_indices().nth(skipped) {
        Some((start, _)) if skipped > 0 && text.chars().count() > MAX_SHOWN_CHARS => {
            format!("…{}", shortened(&text[start..], MAX_SHOWN_CHARS))
        }
        _ => shortened(text, MAX_SHOWN_CHARS),
    }
}
