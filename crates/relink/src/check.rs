//! Mistakes in a moveset. A file that was not dropped is no mistake: a mod holds only what it changes.

use actionscope_model::{Diagnostic, Link, Query};
use rustc_hash::FxHashSet;

use crate::{
    character::{Action, Character, Entry, Motion, NodeId, Opening},
    definitions::{
        controls::Behaviour,
        effects::Effect,
        fields::{FIELDS, Field, Type},
    },
    format::{Kind, Node},
    names::{MotionId, Role},
};

pub fn check(character: &Character) -> Vec<Diagnostic> {
    let mut checker = Checker { character, findings: Vec::new(), unarmed: FxHashSet::default() };
    let has_all_motions = has_all_motions(character);
    for action in character.actions.iter() {
        let first = checker.findings.len();
        checker.record(action);
        if !action.is_repeat() {
            checker.branches(action);
            checker.cap(action);
            checker.hitboxes(action);
            if has_all_motions {
                checker.motions(action);
            }
        }
        let link = Link::to(Query::new("timeline").with("action", action.id()));
        checker.findings[first..].iter_mut().for_each(|finding| finding.link = Some(link.clone()));
    }
    character.store.every_motion().for_each(|motion| checker.tracks(motion));
    let others = character.store.sources().iter().enumerate().filter(|(_, source)| source.role == Role::Other);
    checker.findings.extend(others.filter_map(|(file, _)| character.store.document(file).problem.clone()));
    let known = character.problems();
    checker.findings.retain(|finding| !known.contains(finding));
    checker.findings.dedup();
    checker.findings
}

/// Whether the drop looks like the character's whole folder, where a motion that is absent is really missing.
fn has_all_motions(character: &Character) -> bool {
    let named: FxHashSet<MotionId> = character.actions.iter().flat_map(Action::motions).map(|(_, id)| id).collect();
    let is_named_animation = |role| matches!(role, Role::Animation(id) if named.contains(&id));
    let animations = character
        .store
        .sources()
        .iter()
        .filter(|source| source.model == character.model && is_named_animation(source.role));
    2 * animations.count() > named.len()
}

struct Checker<'a> {
    character: &'a Character,
    findings: Vec<Diagnostic>,
    /// The hitboxes already reported, as actions share motions.
    unarmed: FxHashSet<(usize, u32)>,
}

impl Checker<'_> {
    fn warn(&mut self, code: &'static str, place: Option<Node>, message: String, fix: &str) {
        self.findings.push(Diagnostic {
            location: place.map(Node::location),
            ..Diagnostic::warning(code, message).with_fix(fix)
        });
    }

    fn record(&mut self, action: Action) {
        let id = action.id();
        if action.is_repeat() {
            let message = format!("an earlier action has id {id} too, and is the one used here");
            self.warn("repeated-id", action.node(Field::Id), message, "Give one of them another id.");
        }
        for definition in FIELDS {
            for (_, node) in action.family(definition.field) {
                if let Some(expected) = expectation(definition.kind, node) {
                    let message = format!("{} of action {id} is `{}`", node.key(), node.summary());
                    self.warn("bad-value", Some(node), message, &format!("Write {expected}."));
                }
            }
        }
        for node in action.unknown_keys().filter(|node| !node.is("abilityHash_")) {
            let finding = match Field::of_key(node.key()) {
                Some(_) => Diagnostic::warning(
                    "repeated-key",
                    format!("action {id} has {} twice; the first is used here", node.key()),
                )
                .with_fix("Remove one."),
                None => Diagnostic::note("unknown-key", format!("action {id} has the unknown key {}", node.key()))
                    .with_fix("Check its spelling."),
            };
            self.findings.push(finding.at(node.location()));
        }
    }

    fn branches(&mut self, action: Action) {
        for (edge, opening) in self.character.openings(action) {
            let place = action.numbered(edge.key.0, edge.key.1);
            let branch = format!("the {} branch of action {}", edge.kind.label(), action.id());
            if self.character.actions.get(edge.target).is_none() {
                let message = format!("{branch} leads to {}, which is not in the file", edge.target);
                self.warn("dangling-branch", place, message, "Point it at an action that exists, or write -1.");
            } else if let Opening::Never(why) = opening {
                let message = format!("{branch} can never be taken: {why}");
                self.warn("window-never-opens", place, message, "Let the window open, or remove the branch.");
            }
        }
    }

    fn cap(&mut self, action: Action) -> Option<()> {
        let caps = &self.character.parameters.as_ref().filter(|parameters| !parameters.caps.is_empty())?.caps;
        let index = action.integer(Field::CapIndex).filter(|&index| index > 0 && !caps.contains_key(&index.into()))?;
        let message = format!("action {} uses damage cap {index}, which the parameter file does not have", action.id());
        self.warn(
            "missing-cap",
            action.node(Field::CapIndex),
            message,
            "Add an entry with that index_, or use one that exists.",
        );
        Some(())
    }

    fn motions(&mut self, action: Action) {
        let Character { store, model, .. } = self.character;
        for (slot, id) in action
            .motions()
            .filter(|&(slot, id)| action.control().slot_role(slot).is_some() && !store.has_motion(*model, id))
        {
            let message = format!("action {} plays motion {id}, which has no files", action.id());
            let fix = format!("Add {}, or correct the id.", Role::Animation(id).game_path(*model));
            self.warn("missing-motion", action.numbered(Field::Motion, slot), message, &fix);
        }
    }

    /// A hitbox is reported only if no way of playing the action arms it.
    fn hitboxes(&mut self, action: Action) {
        if action.control().behaviour == Behaviour::Undocumented {
            return;
        }
        let identity = |node: NodeId| (node.file, node.index);
        let (mut armed, mut unarmed) = (FxHashSet::default(), Vec::new());
        for (_, script) in self.character.scripts(action) {
            let own: FxHashSet<_> = script
                .unarmed_hitboxes()
                .filter(|_| script.has_flags())
                .map(|hitbox| identity(hitbox.entry.node))
                .collect();
            for hitbox in &script.hitboxes {
                let key = identity(hitbox.entry.node);
                if own.contains(&key) { unarmed.push(hitbox.entry) } else { armed.extend([key]) }
            }
        }
        for hitbox in unarmed {
            if !armed.contains(&identity(hitbox.node)) && self.unarmed.insert(identity(hitbox.node)) {
                let message = format!("no Flag0:5 arms the hitbox at frame {} of action {}", hitbox.start, action.id());
                self.warn(
                    "hitbox-never-armed",
                    self.character.store.node(hitbox.node),
                    message,
                    "Add a Flag0:5 event at or before its start.",
                );
            }
        }
    }

    fn tracks(&mut self, motion: &Motion) {
        let store = &self.character.store;
        self.findings.extend(motion.problems.iter().cloned());
        for (_, file) in motion.other_tracks() {
            Entry::read_track(store, file, &mut self.findings);
        }
        let whole =
            motion.tracks.iter().map(|&(_, file)| store.document(file)).filter(|document| document.problem.is_none());
        for track in whole.filter_map(|document| document.root()).flat_map(Node::elements) {
            let entries = track.elements().count();
            if let Some(claim) = track.get("SeqNum").filter(|claim| claim.integer() != Some(entries as i64)) {
                let message = format!("SeqNum is {}, but the number of entries is {entries}", claim.text());
                self.warn("wrong-seqnum", Some(claim), message, &format!("Write SeqNum=\"{entries}\"."));
            }
        }
        for entry in motion
            .flags
            .iter()
            .chain(&motion.hitboxes)
            .chain(&motion.speeds)
            .filter(|entry| !entry.is_event && entry.end < entry.start)
        {
            let message = format!("this entry ends at frame {}, before it starts at frame {}", entry.end, entry.start);
            self.warn("ends-before-start", store.node(entry.node), message, "Move its EndTime after its StartTime.");
        }
    }
}

/// What the value should be, if it is not.
fn expectation(kind: Type, node: Node) -> Option<&'static str> {
    let (is_right, expected) = match kind {
        Type::Text => (true, ""),
        Type::Integer | Type::Target => (node.integer().is_some(), "a whole number"),
        Type::Number => (node.number().is_some(), "a number, with a point before any fraction"),
        Type::Flag => (node.flag().is_some(), "true or false"),
        Type::Motion => (MotionId::parse(node.text()).is_some(), "four hexadecimal digits, or - for none"),
        Type::Bits(_) | Type::Control => (node.bits().is_some(), "it in decimal; the game does not read hexadecimal"),
        Type::Effects => {
            let mut values = node.descendants().filter(|value| value.kind() == Kind::Scalar);
            let claimed = values.next().map_or(Some(0), Node::integer);
            (
                claimed.and_then(|count| count.checked_mul(Effect::VALUES as i64)) == Some(values.count() as i64),
                "a count, then seven values for each effect",
            )
        }
    };
    (!is_right && !node.is_blank()).then_some(expected)
}
