//! The motions that were dropped, and the weapon animations that go with them.

use actionscope_model::{Answer, Diagnostic, Location, Query, Result, Row, cells};
use rustc_hash::FxHashMap;

use super::{
    Definition, Needs,
    wording::{self, number_column, text_column},
};
use crate::{
    character::Character,
    names::{Model, MotionId, Role},
};

pub const MOTIONS: Definition = Definition {
    name: "motions",
    title: "Motions",
    description: "Each motion that has files, with its length, its tracks and the actions that play it.",
    needs: Needs::Motions,
    declare: |view, _| view.secondary(),
    answer: motions,
};

pub const WEAPONS: Definition = Definition {
    name: "weapons",
    title: "Weapons",
    description: "The animations that the parameter file gives to spawned weapons.",
    needs: Needs::Parameters,
    declare: |view, _| view.secondary(),
    answer: weapons,
};

/// The actions that name each motion in a slot.
fn players(character: &Character) -> FxHashMap<MotionId, Vec<i32>> {
    let mut players: FxHashMap<MotionId, Vec<i32>> = FxHashMap::default();
    for action in character.actions.distinct() {
        action.motions().for_each(|(_, id)| players.entry(id).or_default().push(action.id()));
    }
    players.values_mut().for_each(Vec::dedup);
    players
}

fn motions(character: &Character, _query: &Query) -> Result<Answer> {
    let columns = [
        text_column("motion", "Motion", "The motion's id. A weapon's starts with its model."),
        number_column("variant", "Variant", "Which version of the motion's tracks it is."),
        number_column("frames", "Frames", "Its length in its .mot file."),
        number_column("played", "Played", "Its length once the speed track is applied."),
        text_column("speed", "Speed", "The entries of its speed track."),
        text_column("tracks", "Tracks", "The kinds of track that were dropped."),
        text_column("actions", "Actions", "The actions that name it in a slot."),
    ];
    let mut table = wording::table(
        columns,
        format!("Add the folder {}/{} for the motions.", character.model.folder(), character.model),
    );
    let (players, mut notes) = (players(character), Vec::new());
    for motion in character.store.every_motion() {
        let key = wording::motion_key(character, motion.model, motion.id);
        let speeds = motion
            .speeds
            .iter()
            .map(|entry| format!("×{} on {}", entry.rate.unwrap_or(1.0), wording::frames(&(entry.start..entry.end))));
        let cells = cells![
            key.clone(),
            motion.variant,
            motion.frames,
            motion.frames.map(|frames| motion.played(frames)),
            wording::text_or_null(wording::joined(speeds, ", ")),
            motion.tracks.iter().map(|(kind, _)| kind.0).collect::<Vec<_>>(),
            players.get(&motion.id).filter(|_| motion.model == character.model).cloned(),
        ];
        let source =
            motion.tracks.first().map(|&(_, file)| Location::file(character.store.sources()[file].file.path()));
        table.rows.push(Row {
            source,
            ..Row::new(format!("motion {key} {}", motion.variant), cells)
                .with_link(wording::motion_link(character, motion))
        });
        notes.extend(motion.problems.iter().cloned());
    }
    let headline = wording::count(character.store.motion_ids().count(), "motion");
    Ok(Answer { notes, ..Answer::of(table).with_headline(headline) })
}

fn weapons(character: &Character, _query: &Query) -> Result<Answer> {
    let columns = [
        text_column("motion", "With motion", "The character's motion that starts it."),
        text_column("actions", "Actions", "The actions that name that motion."),
        text_column("name", "Name", "The developers' label."),
        text_column("weapon", "Weapon", "The weapon's model, or its weaponType_ where the file gives no model."),
        text_column("animation", "Animation", "The motion that the weapon plays."),
        text_column("tracks", "Dropped", "The weapon models whose files for that motion were dropped."),
        text_column("list", "List", "The list of the parameter file that holds it.").hidden(),
    ];
    let empty = match character.parameters {
        Some(_) => "The parameter file assigns no weapon animations.".into(),
        None => character.missing(Role::Parameters, "the weapon animations").message,
    };
    let (mut table, players) = (wording::table(columns, empty), players(character));
    for (index, weapon) in character.parameters.iter().flat_map(|parameters| &parameters.weapons).enumerate() {
        let dropped = character.weapon_models(weapon);
        let actions = weapon.trigger.and_then(|id| players.get(&id));
        let name = |model: Model| wording::model_name(character, model);
        let cells = cells![
            weapon.trigger.map(|id| id.to_string()),
            actions.cloned(),
            wording::text_or_null(weapon.name.clone()),
            weapon.model.map(name).or(weapon.weapon_type.map(|kind| format!("type {kind}"))),
            weapon.animation.clone(),
            dropped.iter().map(|&(model, _)| name(model)).collect::<Vec<_>>(),
            weapon.list,
        ];
        let motion = dropped.first().and_then(|&(model, id)| character.store.motion(model, id, 0));
        table.rows.push(Row {
            item: actions.and_then(|actions| actions.first()).map(i32::to_string),
            source: character.locate(weapon.node),
            link: motion.map(|motion| Box::new(wording::motion_link(character, motion))),
            ..Row::new(wording::node_key(weapon.node, index), cells)
        });
    }
    let note = format!(
        "A weapon's hits are not counted. Its tracks are in the folders wp/wp{}90 and up.",
        &character.model.as_str()[2..4]
    );
    let note = (!table.rows.is_empty()).then(|| Diagnostic::note("not-counted", note));
    let headline = wording::count(table.rows.len(), "weapon animation");
    Ok(Answer { notes: note.into_iter().collect(), ..Answer::of(table).with_headline(headline) })
}
