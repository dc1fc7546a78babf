//! Puts each check into words, with the values that it compared.

use actionscope_model::{Check, Location, Verdict};

use super::{
    checks::{Attempt, Contest, Rule},
    meeting::{Meeting, Refusal},
};
use crate::{
    format::{Clsn, PRIORITY_TYPES, Slot, TEAMS, controllers},
    sim::{BoxKind, Placed, Site, World},
};

impl Rule {
    fn label(self) -> &'static str {
        match self {
            Self::MoveType => "The attacker's movetype is not I",
            Self::NoReversal => "The attacker holds no ReversalDef",
            Self::Hittable => "The defender can be hit at all",
            Self::Active => "The HitDef is active",
            Self::Team => "The defender is on an affected team",
            Self::ChainId => "chainID matches",
            Self::NoChainId => "nochainID does not match",
            Self::FirstTouch => "This HitDef has not hit the defender yet",
            Self::Depth => "The defender is within reach in z",
            Self::Boxes => "The boxes overlap",
            Self::Juggle => "Juggle points suffice",
            Self::HitFlag => "hitflag allows the defender",
            Self::Stance => "The attribute takes the attacker's stance",
            Self::HitBy => "HitBy and NotHitBy allow the attribute",
            Self::Reversible => "Reversal",
        }
    }

    fn parameter(self) -> &'static str {
        match self {
            Self::Team => "affectteam",
            Self::ChainId => "chainid",
            Self::NoChainId => "nochainid",
            Self::HitFlag => "hitflag",
            Self::Stance | Self::Active => "attr",
            Self::NoReversal | Self::Reversible => "reversal.attr",
            _ => "",
        }
    }
}

impl World {
    /// The line of one parameter of a controller, or else that of its header.
    pub fn locate_parameter(&self, site: Site, name: &str) -> Location {
        let character = &self.programs[site.side].character;
        let before = character.states.values().filter(|state| state.at.file == site.span.file && state.at <= site.span);
        let found = before.max_by_key(|state| state.at).and_then(|state| {
            let (_, controller) =
                controllers(&state.body).into_iter().find(|(statement, _)| statement.at == site.span)?;
            character.sources.find(&controller.parameters, name)
        });
        character.location(found.map_or(site.span, |parameter| parameter.name))
    }
}

impl Attempt<'_> {
    pub(super) fn explain(&self) -> Vec<Check> {
        let rules = Rule::ALL.into_iter().filter(|rule| *rule != Rule::Reversible || self.attack().is_reversal());
        rules.map(|rule| self.explain_rule(rule)).collect()
    }

    fn parameter(&self, name: &str) -> Option<Location> {
        self.attack().at.map(|site| self.world.locate_parameter(site, name))
    }

    fn explain_rule(&self, rule: Rule) -> Check {
        let result = self.check(rule);
        let source = match rule {
            Rule::MoveType | Rule::Juggle if self.projectile.is_none() => self.state_header(),
            Rule::Boxes => self.attack_frame(),
            Rule::HitBy => {
                let protection = self.defender.protection_from(self.tested_attr(), Some(self.source()));
                protection.map(|slot| self.world.locate(slot.at)).or_else(|| self.parameter("attr"))
            }
            _ => self.parameter(rule.parameter()),
        };
        Check {
            number: (rule != Rule::Reversible).then_some(rule as u8),
            label: rule.label().into(),
            verdict: verdict(result),
            values: match result {
                Some(passed) => self.values(rule, passed),
                None if self.projectile.is_some() => "It does not apply to a projectile.".into(),
                None => "It does not apply to a ReversalDef.".into(),
            },
            source,
        }
    }

    fn state_header(&self) -> Option<Location> {
        let character = &self.world.programs[self.attacker.state.owner].character;
        character.states.get(&self.attacker.state.number).map(|state| character.location(state.at))
    }

    fn attack_frame(&self) -> Option<Location> {
        let (side, frame) = match self.projectile {
            Some(projectile) => (projectile.side, projectile.frame()),
            None => (self.attacker.animation.owner, self.attacker.frame()),
        };
        frame.map(|frame| self.world.locate(Site { side, span: frame.at }))
    }

    fn values(&self, rule: Rule, passed: bool) -> String {
        let (attack, defender) = (self.attack(), self.defender);
        let last_id = match defender.received.last.id {
            ..0 => "the defender is in no hit".to_owned(),
            id => format!("the defender's last hit had id {id}"),
        };
        match rule {
            Rule::MoveType => format!("movetype is {}", self.attacker.state.move_type.letter()),
            Rule::NoReversal => "it holds a HitDef".into(),
            Rule::Hittable if passed => "nothing makes the defender unhittable".into(),
            Rule::Hittable if defender.unhittable > 0 => {
                format!(
                    "a SuperPause, throw or reversal protects the defender until tick {}",
                    self.until(defender.unhittable)
                )
            }
            Rule::Hittable if defender.standby => "the defender is tagged out".into(),
            Rule::Hittable => "the scenario makes the defender unhittable".into(),
            Rule::Active if attack.spent => "it is spent, by hitonce or by a reversal".into(),
            Rule::Active if attack.is_reversal() => format!("reversal.attr is {}", attack.reverses),
            Rule::Active if !attack.is_live() => "attr names no class of attack".into(),
            Rule::Active if passed => format!("attr is {}", attack.attr),
            Rule::Active => "the projectile has no hits left, or is between two hits".into(),
            Rule::Team => {
                let teams = TEAMS.get(attack.values.int(Slot::AffectTeam) as usize).unwrap_or(&"");
                let side = if defender.team == attack.team { "a friend" } else { "an enemy" };
                format!("affectteam is {teams}, and the defender is {side}")
            }
            Rule::ChainId => match attack.values.int(Slot::ChainId) {
                ..0 => "no chainID is set".into(),
                wanted => format!("chainID is {wanted}, and {last_id}"),
            },
            Rule::NoChainId if passed => last_id,
            Rule::NoChainId => format!("{last_id}, which nochainID lists"),
            Rule::FirstTouch if passed => "it has not".into(),
            Rule::FirstTouch => "it already has".into(),
            Rule::Depth => "the stage has no depth".into(),
            Rule::Boxes => self.box_values(passed),
            Rule::Juggle => match self.juggle() {
                Some((cost, points)) => format!("it costs {cost}, and {points} are left"),
                None => "the defender is not being juggled, or NoJuggleCheck is set".into(),
            },
            Rule::HitFlag => {
                let stance = format!("in statetype {}", defender.state.stance.letter());
                let flags = attack.values.flags(Slot::HitFlag);
                format!("hitflag is {flags}, and the defender is {}", self.hit_flag_fault().unwrap_or(&stance))
            }
            Rule::Stance => format!("{} is tested as {}", attack.attr, self.tested_attr()),
            Rule::HitBy => self.protection_values(),
            Rule::Reversible if defender.attack.is_live() && defender.attack.armed => {
                format!("reversal.attr is {}, and the defender's attr is {}", attack.reverses, defender.attack.attr)
            }
            Rule::Reversible => "the defender has no live HitDef to catch".into(),
        }
    }

    fn until(&self, ticks: i32) -> i32 {
        self.world.tick.saturating_add(ticks - 1)
    }

    fn protection_values(&self) -> String {
        let attr = self.tested_attr();
        let Some(slot) = self.defender.protection_from(attr, Some(self.source())) else {
            return format!("nothing protects the defender from {attr}");
        };
        let name = if slot.excludes { "NotHitBy" } else { "HitBy" };
        let end = if slot.time > 0 { format!("until tick {}", self.until(slot.time)) } else { "for good".into() };
        format!("the defender's {name} (line {}) excludes {attr} {end}", slot.at.span.line)
    }

    fn box_values(&self, passed: bool) -> String {
        let Some(kind) = self.wanted_boxes() else { return "p2clsncheck is None".into() };
        let name = ["attack box", "hurt box", "size box"][kind as usize];
        let theirs = self.world.boxes(self.defender, kind);
        let mine: Placed = match self.projectile {
            Some(projectile) => self.world.projectile_boxes(projectile, BoxKind::Attack),
            None => self.world.boxes(self.attacker, BoxKind::Attack),
        };
        let gaps = |a: Clsn, b: Clsn| {
            [(b.left - a.right).max(a.left - b.right).max(0.0), (b.top - a.bottom).max(a.top - b.bottom).max(0.0)]
        };
        let pairs = mine.iter().flat_map(|a| theirs.iter().map(move |b| gaps(a, b)));
        let shown = |gap: f32| (gap * 10.0).ceil() / 10.0;
        match pairs.min_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1]))) {
            _ if passed => format!("an attack box touches the defender's {name}"),
            None if mine.is_empty() => "this frame has no attack box".into(),
            None => format!("the defender has no {name}"),
            Some([0.0, 0.0]) => "the defender lacks the boxes that p2clsnrequire asks for".into(),
            Some([x, 0.0]) => format!("the attack box is {} px from the defender's {name}", shown(x)),
            Some([0.0, y]) => format!("the attack box passes {} px over or under the defender's {name}", shown(y)),
            Some([x, y]) => format!(
                "the attack box is {} px across and {} px up or down from the defender's {name}",
                shown(x),
                shown(y)
            ),
        }
    }

    pub(super) fn explain_contest(&self, contest: Contest, lands: bool) -> Check {
        let priority = |values: &crate::format::HitValues| {
            let kind = PRIORITY_TYPES.get(values.int(Slot::PriorityType) as usize).unwrap_or(&"");
            format!("{}, {kind}", values.int(Slot::PriorityLevel))
        };
        let (mine, theirs) = (self.attack(), &self.defender.attack);
        let against =
            |result: &str| format!("{} against {}: {result}", priority(&mine.values), priority(&theirs.values));
        let values = match contest {
            Contest::Uncontested => "no attack of the defender's lands on this tick".into(),
            Contest::Wins if mine.is_reversal() => "a ReversalDef beats the HitDef that it catches".into(),
            Contest::Wins => against("it wins"),
            Contest::Trades => against("both land"),
            Contest::Outranked => against("it loses"),
            Contest::Yields => against("it misses on this tick"),
            Contest::Toss => against("one of the two throws lands, by chance"),
            Contest::Reversed => format!("the defender's ReversalDef catches {}", mine.attr),
            Contest::Second => "two ReversalDefs catch each other, and one lands".into(),
        };
        let (label, source) = match (contest, theirs.at) {
            (Contest::Reversed, Some(site)) => ("Reversal", Some(self.world.locate_parameter(site, "reversal.attr"))),
            _ => ("Priority", self.parameter("priority")),
        };
        let verdict = verdict((contest != Contest::Uncontested).then_some(lands));
        Check { number: None, label: label.into(), verdict, values, source }
    }

    pub(super) fn explain_meeting(&self, meeting: &Result<Meeting, Refusal>) -> Vec<Check> {
        let check = |label: &str, result, values: String, source| Check {
            number: None,
            label: label.into(),
            verdict: verdict(result),
            values,
            source,
        };
        let overriding = |slot: usize| Some(self.world.locate(self.defender.overrides[slot].at));
        let meeting = match meeting {
            Ok(meeting) => meeting,
            Err(Refusal::Clash(why)) => {
                return vec![check("States", Some(false), (*why).into(), self.parameter("p2stateno"))];
            }
            Err(Refusal::Override(slot)) => {
                let why = "the defender's HitOverride matches, and a HitDef that sets a state then misses";
                return vec![check("HitOverride", Some(false), why.into(), overriding(*slot))];
            }
        };
        let flags = self.attack().values.flags(Slot::GuardFlag);
        let flags = if flags.0 == 0 { "guardflag is empty".to_owned() } else { format!("guardflag is {flags}") };
        let guard = match (meeting.guarded, meeting.tries_to_guard) {
            (true, _) => format!("{flags}, and the defender guards in statetype {}", meeting.stance.letter()),
            (false, true) if meeting.guard_broken => "the chip damage would be fatal, so it hits".into(),
            (false, true) => format!("{flags}, which cannot be guarded in statetype {}", meeting.stance.letter()),
            (false, false) => "the defender is not guarding".into(),
        };
        let mut checks = vec![check("Guard", None, guard, self.parameter("guardflag"))];
        checks.extend(meeting.override_slot.map(|slot| {
            let values = format!("it sends the defender to state {}", self.defender.overrides[slot].state);
            check("HitOverride", None, values, overriding(slot))
        }));
        checks
    }
}

fn verdict(result: Option<bool>) -> Verdict {
    result.map_or(Verdict::Skip, |passed| if passed { Verdict::Pass } else { Verdict::Fail })
}
