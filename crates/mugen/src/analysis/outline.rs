//! The states in groups, with the moves first.

use std::collections::BTreeMap;

use super::{Entry, possible_numbers, sites, state_letter};
use crate::format::{Character, HitAttr, Provenance, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StateGroup {
    Normal,
    Throw,
    Special,
    Super,
    OtherCommand,
    OtherAttack,
    Other,
    EveryTick,
    Common,
}

impl StateGroup {
    pub fn title(self) -> &'static str {
        match self {
            Self::Normal => "Normal attacks",
            Self::Throw => "Throws",
            Self::Special => "Special moves",
            Self::Super => "Super moves",
            Self::OtherCommand => "Other commands",
            Self::OtherAttack => "Follow-ups and helpers",
            Self::Other => "Other states",
            Self::EveryTick => "Every tick",
            Self::Common => "Common states",
        }
    }

    pub fn of(character: &Character, state: &State, entries: &BTreeMap<i32, Entry>) -> Self {
        if state.provenance != Provenance::Own {
            return Self::Common;
        }
        if state.number < 0 {
            return Self::EveryTick;
        }
        let is_attack = state_letter(character, state, "movetype") == Some('A');
        let is_entered = entries.contains_key(&state.number);
        // A normal that a variable selects is still known by its number.
        let is_normal = is_attack && (200..800).contains(&state.number);
        if !is_entered && !is_normal {
            return if is_attack { Self::OtherAttack } else { Self::Other };
        }
        let hits = sites(character, state, &["hitdef", "projectile"]);
        let attr = hits.iter().find_map(|site| character.sources.value(&site.controller.parameters, "attr"));
        let attr = attr.map(|text| HitAttr::parse_attack(text).0).unwrap_or_default();
        let cost = possible_numbers(character, &state.parameters, "poweradd").into_iter().min().unwrap_or(0);
        match state.number {
            _ if !is_entered && hits.is_empty() => Self::OtherAttack,
            ..1000 if !is_attack && hits.is_empty() => Self::OtherCommand,
            _ if attr.has(HitAttr::HYPER) || cost <= -1000 => Self::Super,
            _ if attr.has(HitAttr::THROW & HitAttr::NORMAL) => Self::Throw,
            ..1000 if !attr.has(HitAttr::SPECIAL) => Self::Normal,
            3000..5000 if !attr.has(HitAttr::SPECIAL | HitAttr::NORMAL) => Self::Super,
            5000.. if !is_attack && hits.is_empty() => Self::OtherCommand,
            _ => Self::Special,
        }
    }
}
