use actionscope_model::{Answer, Library, Result};

use crate::{PanelView, Reply, Request, Shown, Target, describe::describe, graph::DrawnGraph, shown::KeptAnswer};

/// Enough for every tab of a subject and a few of the next.
const KEPT_ANSWERS: usize = 16;
const FOUND_LIMIT: usize = 60;

pub struct Session<L> {
    library: L,
    /// The most recently used is last.
    kept: Vec<KeptAnswer>,
}

impl<L: Library> Session<L> {
    pub fn new(library: L) -> Self {
        Self { library, kept: Vec::new() }
    }

    pub fn library(&self) -> &L {
        &self.library
    }

    pub fn library_mut(&mut self) -> &mut L {
        &mut self.library
    }

    pub fn handle(&mut self, request: Request) -> Result<Reply> {
        Ok(match request {
            Request::Catalog => Reply::Catalog(self.library.catalog()),
            Request::Overview { subject } => Reply::Overview(self.library.overview(&subject)?),
            Request::Show(target) => {
                let kept = self.advance(&target, 0)?;
                let shown = kept.shown();
                Reply::Shown(Shown { waiting: kept.waiting(), ..shown })
            }
            Request::Prepare(target) => {
                self.advance(&target, 0)?.lay_out();
                Reply::Done
            }
            Request::Advance { target, part } => Reply::Shown(self.advance(&target, part)?.shown()),
            Request::Window { panel, start, count } => {
                Reply::Window(self.existing(&panel.target).map(|kept| kept.window(&panel, start, count)))
            }
            Request::Locate { panel, wanted } => {
                Reply::Position(self.existing(&panel.target).and_then(|kept| kept.locate(&panel, &wanted)))
            }
            Request::Picture { panel, area, scale } => {
                Reply::Picture(self.graph(&panel).map(|graph| graph.picture(area, scale)))
            }
            Request::Pick { panel, part } => Reply::Picked(self.graph(&panel).and_then(|graph| graph.pick(&part))),
            Request::Inspect { target, key } => {
                let explained = self.library.inspect(&target.subject, &target.query, &key);
                let mut detail = explained.or_else(|| describe(self.existing(&target)?.answer(), &key));
                if let Some(detail) = detail.as_mut().filter(|detail| detail.excerpt.is_none()) {
                    detail.excerpt = detail.source.as_ref().and_then(|at| self.library.excerpt(&target.subject, at));
                }
                Reply::Detail(detail.map(Box::new))
            }
            Request::Excerpt { subject, location } => Reply::Excerpt(self.library.excerpt(&subject, &location)),
            Request::Find { subject, text } => Reply::Found(self.library.find(&subject, &text, FOUND_LIMIT)),
        })
    }

    pub fn accept_part(&mut self, target: &Target, part: usize, answer: Answer) -> Result<Shown> {
        let kept = self.keep(target)?;
        kept.accept(part, answer);
        Ok(kept.shown())
    }

    /// The whole answer, with any parts that remain computed now.
    pub fn complete(&mut self, target: &Target) -> Result<&Answer> {
        for (part, _) in self.keep(target)?.waiting() {
            self.advance(target, part)?;
        }
        Ok(self.keep(target)?.answer())
    }

    fn advance(&mut self, target: &Target, part: usize) -> Result<&mut KeptAnswer> {
        if let Some(query) = self.keep(target)?.waiting_query(part).cloned() {
            let answer = self.library.answer(&target.subject, &query)?;
            self.keep(target)?.accept(part, answer);
        }
        self.keep(target)
    }

    /// Rows are asked for only after `Show`, so a miss is a late request for a view that the user has left.
    fn existing(&mut self, target: &Target) -> Option<&mut KeptAnswer> {
        self.kept.iter_mut().find(|kept| kept.target() == target)
    }

    fn graph(&mut self, panel: &PanelView) -> Option<DrawnGraph<'_>> {
        self.existing(&panel.target)?.graph(panel.index)
    }

    fn keep(&mut self, target: &Target) -> Result<&mut KeptAnswer> {
        let kept = match self.kept.iter().position(|kept| kept.target() == target) {
            Some(index) => self.kept.remove(index),
            None => self.start(target)?,
        };
        // One answer a view, so that dragging a scenario does not push the other tabs out.
        let same_view = |other: &Target| other.subject == target.subject && other.query.view == target.query.view;
        self.kept.retain(|other| !same_view(other.target()));
        if self.kept.len() >= KEPT_ANSWERS {
            self.kept.remove(0);
        }
        Ok(self.kept.push_mut(kept))
    }

    fn start(&self, target: &Target) -> Result<KeptAnswer> {
        let parts = self.library.split(&target.subject, &target.query);
        let answer =
            if parts.is_empty() { self.library.answer(&target.subject, &target.query)? } else { Answer::default() };
        Ok(KeptAnswer::new(target.clone(), answer, parts))
    }
}
