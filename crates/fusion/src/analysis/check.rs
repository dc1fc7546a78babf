//! Mistakes that the editor lets through. Each check keeps quiet when the file cannot prove it.

use actionscope_model::{Diagnostic, Severity};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Index, Use};
use crate::{
    application::{Application, Format, ObjectId, Sheet, SheetKind},
    events::{Layout, Role},
    keys::Place,
    wording::{Access, Kind, Mention, Which, variable},
};

const SUB_APPLICATION: i16 = 9;

pub fn check(application: &Application, index: &Index) -> Vec<Diagnostic> {
    // What is missing from a fragment or a damaged file may be in the rest.
    let is_doubtful = |sheet: &Sheet| sheet.events.layout == Layout::Compact && !sheet.events.events.is_empty();
    let is_partial = application.format == Format::BareActions
        || application.sheets.iter().any(is_doubtful)
        || application.problems.iter().any(|problem| problem.severity == Severity::Error);
    if is_partial {
        return Vec::new();
    }
    let mut checker = Checker { application, index, findings: Vec::new(), by_message: FxHashMap::default() };
    checker.unhandled_loops();
    checker.deleted_frames();
    checker.dormant_groups();
    if application.format == Format::Project {
        checker.unwritten_variables();
    }
    let with_count = |(mut finding, repeats): (Diagnostic, usize)| {
        if repeats > 0 {
            finding.message += &format!(" (and in {repeats} more {})", if repeats == 1 { "place" } else { "places" });
        }
        finding
    };
    checker.findings.into_iter().map(with_count).collect()
}

struct Checker<'a> {
    application: &'a Application,
    index: &'a Index,
    /// Frames are often copies of one another, so a finding is made once and its repeats are counted.
    findings: Vec<(Diagnostic, usize)>,
    by_message: FxHashMap<String, usize>,
}

impl<'a> Checker<'a> {
    fn uses(&self, wanted: impl Fn(&Mention) -> bool) -> Vec<&'a Use> {
        self.index.uses.iter().filter(|usage| wanted(&usage.mention)).collect()
    }

    fn sheet_of(&self, usage: &Use) -> &'a Sheet {
        &self.application.sheets[usage.place.sheet as usize]
    }

    /// `None` for what can run in any frame. A global object's behaviours are stored in only one of its frames.
    fn frame_of(&self, usage: &Use) -> Option<usize> {
        Some(self.sheet_of(usage)).filter(|sheet| sheet.kind == SheetKind::Frame)?.frame
    }

    /// Like [`Checker::uses`], without the lines that are disabled in the editor.
    fn live_uses(&self, wanted: impl Fn(&Mention) -> bool) -> Vec<&'a Use> {
        let mut uses = self.uses(wanted);
        uses.retain(|usage| !self.sheet_of(usage).events.events[usage.place.event as usize].never_runs);
        uses
    }

    fn name_of(&self, usage: &Use) -> &'a str {
        self.index.symbol(usage).map_or("", |symbol| &symbol.name)
    }

    fn report(&mut self, place: Place, finding: Diagnostic, fix: &str) {
        let position = *self.by_message.entry(finding.message.clone()).or_insert(self.findings.len());
        if let Some((_, repeats)) = self.findings.get_mut(position).filter(|_| finding.code != "missing-frame") {
            *repeats += 1;
            return;
        }
        let sheet = &self.application.sheets[place.sheet as usize];
        let record = sheet.events.records(&sheet.events.events[place.event as usize]).nth(place.record as usize);
        // Only the header, since the rest of a group's record holds its password.
        let header = record.map_or(0..0, |record| record.offset..record.offset + record.header_size);
        let location = self.application.location(sheet, header);
        let title = self.application.sheet_title(sheet);
        let message = format!("in \"{title}\", line {}, {}", place.event + 1, finding.message);
        let finding =
            Diagnostic { message, ..finding }.at(location).with_fix(fix).with_link(place.link(self.application));
        self.findings.push((finding, 0));
    }

    /// A loop is handled within its frame, where global events count too. A computed name could be any.
    fn unhandled_loops(&mut self) {
        let handlers = self.uses(|it| it.kind.is_routine() && it.access == Access::Handles);
        let in_frame: FxHashSet<_> =
            handlers.iter().map(|it| (it.mention.kind, it.symbol, self.frame_of(it))).collect();
        let anywhere: FxHashSet<_> = in_frame.iter().map(|&(kind, symbol, _)| (kind, symbol)).collect();
        let mut reported = FxHashSet::default();
        for start in
            self.live_uses(|it| it.kind.is_routine() && it.access == Access::Starts && it.which == Which::Named)
        {
            let (kind, frame) = (start.mention.kind, self.frame_of(start));
            let is_handled = [start.symbol, None].into_iter().any(|symbol| match frame {
                Some(_) => [frame, None].iter().any(|&frame| in_frame.contains(&(kind, symbol, frame))),
                None => anywhere.contains(&(kind, symbol)),
            });
            if !is_handled && !self.name_of(start).is_empty() && reported.insert((start.symbol, frame)) {
                let message =
                    format!("no event handles the {} \"{}\" that starts here", kind.title(), self.name_of(start));
                let fix = "Check the spelling of its name, add the event that handles it, or remove this action.";
                self.report(start.place, Diagnostic::warning("unhandled-loop", message), fix);
            }
        }
    }

    fn deleted_frames(&mut self) {
        for jump in self.live_uses(|it| it.kind == Kind::Frame && it.which == Which::Missing) {
            let finding = Diagnostic::warning("missing-frame", "this jumps to a frame that does not exist");
            self.report(jump.place, finding, "Edit the action and choose a frame, or remove it.");
        }
    }

    /// Switching a group off is also how authors set events aside, so that alone is only a note.
    fn dormant_groups(&mut self) {
        let uses = self.uses(|it| it.kind == Kind::Group);
        let symbols = |wanted: &[Access]| -> FxHashSet<_> {
            uses.iter().filter(|it| wanted.contains(&it.mention.access)).map(|it| it.symbol).collect()
        };
        let (activated, expected) = (symbols(&[Access::Starts]), symbols(&[Access::Stops, Access::Reads]));
        let mut dormant = FxHashSet::default();
        for start in self.live_uses(|it| it.kind == Kind::Group && it.access == Access::Handles) {
            let Place { sheet, event, .. } = start.place;
            let list = &self.application.sheets[sheet as usize].events;
            let is_off = list.group(event as usize).is_some_and(|group| group.starts_inactive);
            let is_buried = list.events[event as usize].group.is_some_and(|outer| dormant.contains(&(sheet, outer)));
            if !(is_buried || is_off && !activated.contains(&start.symbol)) {
                continue;
            }
            dormant.insert((sheet, event));
            let inside =
                list.events[event as usize + 1..].iter().take_while(|it| it.parent.is_some_and(|p| p >= event));
            if !is_buried && { inside }.any(|it| it.role == Role::Ordinary) {
                let severity = if expected.contains(&start.symbol) { Severity::Warning } else { Severity::Note };
                let message = format!("the group \"{}\" starts inactive and is never activated", self.name_of(start));
                let fix = "Activate it from an event, or make it active when the frame starts.";
                self.report(start.place, Diagnostic::new(severity, "group-never-activated", message), fix);
            }
        }
    }

    /// Only a project's initial values are read, so only projects can be checked.
    fn unwritten_variables(&mut self) {
        let application = self.application;
        let is_variable = |kind| matches!(kind, Kind::GlobalValue | Kind::GlobalString | Kind::Value | Kind::String);
        let mut written = FxHashSet::default();
        let holders = Holders::new(application);
        for Use { mention, .. } in self.uses(|it| is_variable(it.kind) && it.access == Access::Writes) {
            written.insert((mention.kind, holders.own(mention.object), mention.which));
        }
        let has_sub_application = application.objects.iter().any(|object| object.object_type == SUB_APPLICATION);
        let mut reported = FxHashSet::default();
        for read in self.live_uses(|it| is_variable(it.kind) && it.access == Access::Reads) {
            let Mention { kind, which: which @ Which::Index(number), object, .. } = read.mention else { continue };
            let is_global = matches!(kind, Kind::GlobalValue | Kind::GlobalString);
            // A qualifier's members start with values of their own, and a sub-application can share globals.
            let is_knowable = match object {
                Some(id) => application.object(id).qualifier.is_none(),
                None => is_global && !has_sub_application,
            };
            let is_constant = variable(application, kind, object, number).is_some_and(|it| !it.initial.is_empty());
            // A behaviour is a part made for reuse, whose values are its settings.
            let is_setting = self.sheet_of(read).kind == SheetKind::Behaviour;
            if !is_knowable || is_constant || is_setting || !reported.insert(read.symbol) {
                continue;
            }
            let is_written = |holder| [which, Which::Computed].iter().any(|&it| written.contains(&(kind, holder, it)));
            if !holders.all(object).any(is_written) {
                let start = if matches!(kind, Kind::GlobalValue | Kind::Value) { "0" } else { "empty" };
                let message = format!("{} is read, but it starts {start} and no event writes it", self.name_of(read));
                let fix = "Set it in an event or give it an initial value, unless an extension writes it.";
                self.report(read.place, Diagnostic::note("value-never-written", message), fix);
            }
        }
    }
}

/// A name or a qualifier through which an object's values can be written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder<'a> {
    Application,
    Name(&'a str),
    Qualifier(u16),
}

/// The qualifiers of each name, in any frame.
struct Holders<'a>(&'a Application, FxHashMap<&'a str, FxHashSet<u16>>);

impl<'a> Holders<'a> {
    fn new(application: &'a Application) -> Self {
        let mut qualifiers: FxHashMap<&str, FxHashSet<u16>> = FxHashMap::default();
        for object in &application.objects {
            qualifiers.entry(&object.name).or_default().extend(&object.qualifiers);
        }
        Self(application, qualifiers)
    }

    fn own(&self, object: Option<ObjectId>) -> Holder<'a> {
        let object = object.map(|id| self.0.object(id));
        object.map_or(Holder::Application, |it| it.qualifier.map_or(Holder::Name(&it.name), Holder::Qualifier))
    }

    fn all(&self, object: Option<ObjectId>) -> impl Iterator<Item = Holder<'a>> {
        let qualifiers = object.and_then(|id| self.1.get(self.0.object(id).name.as_str()));
        std::iter::once(self.own(object)).chain(qualifiers.into_iter().flatten().copied().map(Holder::Qualifier))
    }
}
