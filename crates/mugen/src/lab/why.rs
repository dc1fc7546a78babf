//! Sorts what the simulator reports into decisions, and picks the one that explains the result.

use actionscope_model::{Check, Decision, Location, Trace, Verdict, sort_by_key};

use crate::{
    Loaded,
    format::Provenance,
    sim::{ATTACKER, BoxKind, Event, Outcome, Party, PartyKind, Placed, Site, World},
};

/// Later decisions are left out.
const MAX_DECISIONS: usize = 400;
const BOX_CHECK: Option<u8> = Some(10);

/// How well a decision explains the attacker's result. The least is the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Weight {
    RefusedCue,
    Landed,
    /// The boxes met, and something else stopped it.
    Stopped,
    /// The defender's attack landed.
    Beaten,
    /// With the distance between the boxes.
    OutOfReach(f32),
    NoBox,
    NeverFired,
    Aside,
}

struct Entry {
    decision: Decision,
    weight: Weight,
    /// Whose attack it tests.
    attacker: Option<Party>,
}

/// A HitDef whose triggers have not held so far.
struct Waiting {
    actor: Party,
    at: Site,
    since: i32,
    /// The tick with the fewest false triggers, and its checks.
    nearest: (i32, Vec<Check>),
}

pub struct Why<'a> {
    attacker: &'a Loaded,
    /// Attacks are not tested, as there is nobody to hit.
    whiffs: bool,
    first_new_id: i32,
    entries: Vec<Entry>,
    waiting: Vec<Waiting>,
    fired: Vec<Site>,
    /// The attacks that have connected and are still held.
    landed: Vec<(Party, Location)>,
    last_attempt: i32,
}

impl<'a> Why<'a> {
    pub fn new(attacker: &'a Loaded, start: &World, whiffs: bool) -> Self {
        let (entries, waiting, fired, landed) = Default::default();
        Self { attacker, whiffs, first_new_id: start.last_id + 1, entries, waiting, fired, landed, last_attempt: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() >= MAX_DECISIONS
    }

    pub fn observe(&mut self, world: &World, events: Vec<Event>) {
        for event in events {
            match event {
                Event::StateChanged { actor, to, at, .. } => self.state_changed(world, actor, to, at),
                Event::Armed { actor, at } => self.armed(world, actor, at),
                Event::Withheld { actor, at, checks } => self.withheld(world, actor, at, checks),
                Event::Attempt { attacker, defender, source, checks, outcome } if !self.whiffs => {
                    let decision = Decision { checks, ..decision(world.tick, String::new(), Some(source)) };
                    self.attempted(world, [attacker, defender], decision, outcome);
                }
                Event::Attempt { .. } => {}
            }
        }
    }

    /// The move of a cue did not start on the tick after this one.
    pub fn refuse(&mut self, world: &World, state: i32) {
        let (wanted, current) = (self.attacker.state_title(state), world.attacker().state.number);
        let title = format!("No input starts {wanted} on tick {}, from state {current}.", world.tick + 1);
        self.add(Decision { verdict: Verdict::Fail, ..decision(world.tick + 1, title, None) }, Weight::RefusedCue);
    }

    fn add(&mut self, decision: Decision, weight: Weight) {
        self.entries.push(Entry { decision, weight, attacker: None });
    }

    fn state_changed(&mut self, world: &World, actor: Party, to: i32, at: Option<Site>) {
        let character = &self.attacker.character;
        let is_own = character.states.get(&to).is_some_and(|state| state.provenance == Provenance::Own && to >= 200);
        let is_listed = actor.side == ATTACKER && actor.kind == PartyKind::Root && !world.attacker().is_being_hit();
        if let Some(site) = at.filter(|_| is_own && is_listed) {
            let source = world.locate(site);
            self.add(
                decision(world.tick, format!("Enters {}.", self.attacker.state_title(to)), Some(source)),
                Weight::Aside,
            );
        }
    }

    fn armed(&mut self, world: &World, actor: Party, at: Site) {
        self.landed.retain(|(party, _)| party.id != actor.id);
        if !self.fired.contains(&at) {
            self.fired.push(at);
        }
        let Some(place) = self.waiting.iter().position(|waiting| waiting.at == at) else { return };
        let Waiting { actor, since, nearest: (_, checks), .. } = self.waiting.remove(place);
        let start = since.max(self.last_attempt + 1);
        if start < world.tick {
            let title = about(actor, &format!("Waits: {}", false_trigger(&checks)));
            self.add(
                Decision { end: world.tick, checks, ..decision(start, title, Some(world.locate(at))) },
                Weight::Aside,
            );
        }
    }

    fn withheld(&mut self, world: &World, actor: Party, at: Site, checks: Vec<Check>) {
        let is_in_play =
            if actor.kind == PartyKind::Root { !world.attacker().ctrl } else { actor.id >= self.first_new_id };
        if actor.side != ATTACKER || !is_in_play || self.fired.contains(&at) {
            return;
        }
        match self.waiting.iter_mut().find(|waiting| waiting.at == at) {
            Some(waiting) if failures(&checks) < failures(&waiting.nearest.1) => waiting.nearest = (world.tick, checks),
            Some(_) => {}
            None => self.waiting.push(Waiting { actor, at, since: world.tick, nearest: (world.tick, checks) }),
        }
    }

    fn attempted(&mut self, world: &World, parties: [Party; 2], mut decision: Decision, outcome: Option<Outcome>) {
        let [attacker, defender] = parties;
        let held = (attacker, decision.source.clone().unwrap_or_default());
        let is_spent = self.landed.contains(&held);
        let gap = distance(world, attacker, defender);
        let is_bystander = attacker.kind != PartyKind::Root && (gap.is_none() || is_spent);
        let failed = decision.checks.iter().find(|check| check.verdict == Verdict::Fail);
        let (verdict, weight, title) = match (outcome, failed) {
            (Some(outcome), _) => {
                self.landed.push(held);
                (Verdict::Pass, Weight::Landed, landing(world, parties, outcome, &decision.checks))
            }
            (None, None) => return,
            (None, Some(_)) if is_bystander => return,
            (None, Some(_)) if is_spent => (Verdict::Skip, Weight::Aside, "Has already connected".into()),
            (None, Some(failed)) => {
                let is_apart = decision.checks.iter().any(|c| c.number == BOX_CHECK && c.verdict == Verdict::Fail);
                let (verdict, weight) = match gap {
                    None => (Verdict::Skip, Weight::NoBox),
                    Some(gap) if is_apart => (Verdict::Fail, Weight::OutOfReach(gap)),
                    Some(_) => (Verdict::Fail, Weight::Stopped),
                };
                (verdict, weight, format!("Missed: {}", reason(failed)))
            }
        };
        (decision.verdict, decision.title) = (verdict, about(attacker, &title));
        self.last_attempt = world.tick;
        let weight = match weight {
            _ if attacker.side == ATTACKER => weight,
            Weight::Landed => Weight::Beaten,
            _ => Weight::Aside,
        };
        self.merge(Entry { decision, weight, attacker: Some(attacker) });
    }

    /// A test that goes as it did on the tick before is listed once. So is a flight, by its nearest tick.
    fn merge(&mut self, entry: Entry) {
        let Decision { start, end, .. } = entry.decision;
        let is_same_attack = |old: &&mut Entry| {
            old.attacker == entry.attacker && old.decision.source == entry.decision.source && old.decision.end >= start
        };
        let flies = entry.attacker.is_some_and(|party| party.kind != PartyKind::Root);
        let may_merge = entry.decision.verdict != Verdict::Pass;
        match self.entries.iter_mut().rev().find(is_same_attack).filter(|_| may_merge) {
            Some(old)
                if flies && matches!((old.weight, entry.weight), (Weight::OutOfReach(_), Weight::OutOfReach(_))) =>
            {
                if entry.weight < old.weight {
                    *old = Entry { decision: Decision { start: old.decision.start, ..entry.decision }, ..entry };
                }
                old.decision.end = end;
            }
            Some(old)
                if old.decision.title == entry.decision.title && is_alike(&old.decision, &entry.decision, flies) =>
            {
                old.decision.end = end;
            }
            _ => self.entries.push(entry),
        }
    }

    /// The trace up to a tick, and the weight of its decisive decision.
    pub fn trace(mut self, world: &World, ticks: i32) -> (Trace, Weight) {
        for Waiting { actor, at, nearest: (tick, checks), .. } in std::mem::take(&mut self.waiting) {
            let title =
                about(actor, &format!("The HitDef on line {} never ran: {}", at.span.line, false_trigger(&checks)));
            let decision = Decision { checks, verdict: Verdict::Fail, ..decision(tick, title, Some(world.locate(at))) };
            self.add(decision, Weight::NeverFired);
        }
        self.entries.retain(|entry| entry.decision.start <= ticks);
        let order = |entry: &Entry| (entry.decision.start, !entry.decision.checks.is_empty());
        sort_by_key(&mut self.entries, order);
        let (mut trace, mut best) = (Trace { unit: "tick".into(), ..Trace::default() }, Weight::Aside);
        for Entry { decision, weight, .. } in self.entries {
            if weight < best {
                (trace.decisive, best) = (Some(trace.decisions.len()), weight);
            }
            trace.decisions.push(Decision { end: decision.end.min(ticks + 1), ..decision });
        }
        (trace, best)
    }
}

fn decision(tick: i32, title: String, source: Option<Location>) -> Decision {
    Decision { start: tick, end: tick + 1, title, source, ..Decision::default() }
}

/// Once an attack is over or in flight, only its verdicts matter, and not each value.
fn is_alike(old: &Decision, new: &Decision, flies: bool) -> bool {
    let same = |(old, new): (&Check, &Check)| old.values == new.values;
    new.verdict == Verdict::Skip || flies || old.checks.iter().zip(&new.checks).all(same)
}

/// Ends a sentence, saying whose attack it is about unless it is the attacker's own.
fn about(party: Party, sentence: &str) -> String {
    let player = if party.side == ATTACKER { "" } else { "P2: " };
    match party.kind {
        PartyKind::Root => format!("{player}{sentence}."),
        PartyKind::Helper(id) => format!("{player}{sentence} (helper {id})."),
        PartyKind::Projectile(id) => format!("{player}{sentence} (projectile {id})."),
    }
}

fn reason(failed: &Check) -> String {
    match failed.number {
        None if failed.label == "Priority" => format!("priority {}", failed.values),
        Some(4) => format!("the HitDef is not active, as {}", failed.values),
        Some(8) => "this HitDef has already hit the defender".into(),
        Some(11) => format!("the juggle points do not suffice, as {}", failed.values),
        _ => failed.values.clone(),
    }
}

fn landing(world: &World, parties: [Party; 2], outcome: Outcome, checks: &[Check]) -> String {
    let contact = world.contacts.iter().find(|contact| [contact.attacker, contact.defender] == parties);
    let damage = contact.map(|contact| contact.damage).filter(|damage| *damage > 0);
    let amount = damage.map(|damage| format!(" for {damage}")).unwrap_or_default();
    let decided = |check: &&Check| match check.label.as_str() {
        "Priority" => check.verdict == Verdict::Pass,
        "Guard" => outcome == Outcome::Guarded || check.values.contains("cannot be guarded"),
        label => label == "HitOverride",
    };
    let because = checks.iter().rev().find(decided).map(|check| format!(": {}", reason(check))).unwrap_or_default();
    let verb = match (outcome, parties[1].kind) {
        (Outcome::Reversed, _) => "Reversed the attack",
        (_, PartyKind::Helper(_)) => "Hit a helper",
        (Outcome::Guarded, _) => "Guarded",
        (Outcome::Hit, _) => "Hit",
    };
    format!("{verb} on tick {}{amount}{because}", world.tick)
}

fn failures(checks: &[Check]) -> usize {
    checks.iter().filter(|check| check.verdict == Verdict::Fail).count()
}

fn false_trigger(checks: &[Check]) -> String {
    match checks.iter().find(|check| check.verdict == Verdict::Fail) {
        Some(check) if check.label == "persistent" => "persistent holds it back".into(),
        Some(check) => format!("{} `{}` is false", check.label, crate::analysis::one_line(&check.values)),
        None => "it has no trigger1".into(),
    }
}

/// How far an attack's boxes are from the defender's hurt boxes. `None` if it shows none.
fn distance(world: &World, attacker: Party, defender: Party) -> Option<f32> {
    let hurt = world.boxes(world.actor(defender.id)?, BoxKind::Hurt);
    let from = |attack: Placed| {
        let to_hurt = |a: crate::format::Clsn| {
            let gaps = hurt.iter().map(|b| {
                (b.left - a.right).max(a.left - b.right).max(0.0) + (b.top - a.bottom).max(a.top - b.bottom).max(0.0)
            });
            gaps.fold(f32::MAX, f32::min)
        };
        attack.iter().map(to_hurt).reduce(f32::min)
    };
    if let PartyKind::Projectile(_) = attacker.kind {
        let shots = world.projectiles.iter().filter(|shot| shot.party() == attacker);
        return shots.filter_map(|shot| from(world.projectile_boxes(shot, BoxKind::Attack))).reduce(f32::min);
    }
    from(world.boxes(world.actor(attacker.id)?, BoxKind::Attack))
}
