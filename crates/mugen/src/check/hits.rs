//! HitDefs that cannot hit, or cannot be guarded by accident.

use actionscope_model::Diagnostic;

use super::Checker;
use crate::{
    analysis::{Site, WrittenHit, possible_numbers, sites, state_letter},
    format::{
        Action, DefaultContext, Frame, HitAttr, HitFlags, Slot, Span, State,
        expression::{BinaryOp, Expr, parse},
    },
    views::{action_link, timed_frames},
};

/// Parameters that do nothing unless the attack can be guarded.
const GUARD_SLOTS: [Slot; 4] = [Slot::GuardVelocityX, Slot::GuardHitTime, Slot::GuardCtrlTime, Slot::GuardPauseTime];

impl<'a> Checker<'a> {
    pub(super) fn hits(&mut self, state: &'a State) {
        let character = self.character;
        let context = DefaultContext::of(character);
        let mut hits = sites(character, state, &["hitdef", "projectile"]);
        hits.retain(|site| self.runs_unguarded(site));
        if hits.is_empty() {
            return;
        }
        let only_action = self.only_action(state).map(|action| (action, self.loops(state, action)));
        let keeps_movetype = sites(character, state, &["statetypeset"]).is_empty();
        for (index, site) in hits.iter().enumerate() {
            let hit = WrittenHit::read(character, site, &context);
            // A Projectile with no attribute is a common way to show an effect, and a blank one ends a HitDef.
            let is_hitdef = character.sources.is(site.controller.name, "hitdef");
            if !hit.values.attr(Slot::Attr).has(HitAttr::CLASSES) {
                if is_hitdef && !hit.values.is_written(Slot::Attr) && hit.values.is_written(Slot::Damage) {
                    let finding =
                        Diagnostic::warning("hitdef-never-hits", "this HitDef has no `attr`, so it cannot hit");
                    self.report(site.statement.at, finding.with_fix("Add one, such as `attr = S, NA`."));
                }
                continue;
            }
            if index == 0 {
                self.guard_flag(state, site, &hit);
            }
            if !is_hitdef || state.number < 0 {
                continue;
            }
            if keeps_movetype && matches!(state_letter(character, state, "movetype"), None | Some('I')) {
                let finding =
                    Diagnostic::warning("hitdef-never-hits", "this HitDef cannot hit, as its state's movetype is I");
                self.report(site.statement.at, finding.with_fix("Set `movetype = A` in the Statedef."));
            } else if let Some((action, loops)) = only_action {
                self.attack_boxes(site, action, loops);
            }
        }
    }

    /// A later hit, or one in a follow-up, is meant for a defender who can no longer guard.
    fn guard_flag(&mut self, state: &State, site: &Site, hit: &WrittenHit) {
        let values = &hit.values;
        let opens_a_move = self.loaded.entries().get(&state.number).is_some_and(|entry| entry.after.is_none());
        let expects_guard =
            values.get(Slot::GuardDamage) > 0.0 || GUARD_SLOTS.iter().any(|&slot| values.is_written(slot));
        let is_grab = values.attr(Slot::Attr).has(HitAttr::THROW)
            || values.flags(Slot::HitFlag).has(HitFlags::ONLY_IN_STUN | HitFlags::NOT_IN_STUN)
            || !values.flags(Slot::HitFlag).has(HitFlags::MID | HitFlags::AIR)
            || (values.is_written(Slot::P1StateNo) && !expects_guard);
        let does_damage = hit.cell(&[Slot::Damage]).value != 0.into();
        if opens_a_move && does_damage && !is_grab && !values.is_written(Slot::GuardFlag) {
            let finding = Diagnostic::warning("unblockable", "this attack cannot be guarded, as it has no `guardflag`");
            self.report(
                site.statement.at,
                finding.with_fix("Add `guardflag = MA`, or a blank `guardflag =` if that is meant."),
            );
        }
    }

    /// The action that a state shows from start to end, if no HitDef can outlive the state.
    fn only_action(&self, state: &'a State) -> Option<&'a Action> {
        let character = self.character;
        let [number] = possible_numbers(character, &state.parameters, "anim")[..] else { return None };
        let keeps_hitdef = |site: &Site| {
            let targets = possible_numbers(character, &site.controller.parameters, "value");
            let mut states = targets.iter().filter_map(|number| character.states.get(number));
            targets.is_empty()
                || states.any(|next| {
                    character.sources.value(&next.parameters, "hitdefpersist").is_some_and(|value| value != "0")
                })
        };
        let is_plain = sites(character, state, &["changeanim", "changeanim2", "overrideclsn"]).is_empty()
            && !sites(character, state, &["changestate"]).iter().any(keeps_hitdef);
        character.animations.actions.get(&number).filter(|_| is_plain)
    }

    /// Whether a state lasts past its action's end, and so shows the looping part again.
    fn loops(&self, state: &State, action: &Action) -> bool {
        let is_at_end = |exit: &Site| exit.when(self.character).replace(' ', "").eq_ignore_ascii_case("animtime=0");
        action.ticks() > 0 && !sites(self.character, state, &["changestate", "destroyself"]).iter().any(is_at_end)
    }

    fn attack_boxes(&mut self, site: &Site, action: &Action, loops: bool) {
        let earliest = self.earliest_tick(site, action);
        let is_live = |(index, (frame, first, length)): (usize, (&Frame, i32, i32))| {
            let shows_later = frame.ticks < 0
                || (loops && index >= action.loop_start)
                || Some(first.saturating_add(length)) > earliest;
            !frame.attack.is_empty() && shows_later
        };
        let number = action.number;
        let message = match earliest {
            None => format!("this HitDef waits for an element that action {number} does not have"),
            Some(_) if timed_frames(action).enumerate().any(is_live) => return,
            Some(_) if action.frames.iter().all(|frame| frame.attack.is_empty()) => {
                format!("this HitDef cannot hit, as action {number} has no attack box")
            }
            Some(tick) => format!("this HitDef starts on tick {tick}, after the last attack box of action {number}"),
        };
        let finding = Diagnostic::warning("hitdef-never-hits", message).with_link(action_link(number));
        self.report(site.statement.at, finding.with_fix("Add a Clsn1 box to that frame, or change the trigger."));
    }

    /// The first tick, from 1, on which a controller can run. `None` if it waits for an element that never comes.
    fn earliest_tick(&self, site: &Site, action: &Action) -> Option<i32> {
        let all = |conditions: &mut dyn Iterator<Item = Span>| {
            let mut ticks =
                conditions.map(|span| parse(self.character.text(span)).map_or(Some(1), |expr| earliest(&expr, action)));
            ticks.try_fold(1, |latest, tick| Some(latest.max(tick?)))
        };
        let common = all(&mut site.common_conditions())?;
        let groups = site.controller.live_groups();
        if groups == 0 || groups > 64 {
            return Some(common);
        }
        Some((1..=groups).filter_map(|group| all(&mut site.controller.group(group))).min()?.max(common))
    }
}

fn earliest(expr: &Expr, action: &Action) -> Option<i32> {
    let Expr::Binary(operator, left, right) = expr else { return Some(1) };
    match (operator, &**right) {
        (BinaryOp::And, _) => Some(earliest(left, action)?.max(earliest(right, action)?)),
        (BinaryOp::Or, _) => [left, right].into_iter().filter_map(|side| earliest(side, action)).min(),
        (BinaryOp::Equal | BinaryOp::GreaterOrEqual | BinaryOp::Greater, &Expr::Int(ticks)) => {
            let start = match left.as_call("animelem").or(left.as_call("animelemtime")).map(|call| &call.arguments[..])
            {
                Some(&[Expr::Int(element @ 1..)]) => match timed_frames(action).nth(element as usize - 1) {
                    Some((_, first, _)) => first,
                    None => return left.as_call("animelemtime").map(|_| 1),
                },
                _ if left.as_call("time").is_some() => 1,
                _ => return Some(1),
            };
            Some(start.saturating_add(ticks).max(1))
        }
        _ => Some(1),
    }
}
