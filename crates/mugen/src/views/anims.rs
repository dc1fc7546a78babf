//! Every action of the AIR file.

use std::collections::BTreeMap;

use actionscope_model::{
    Answer, Cell, Column, Comparison, Detail, Field, Others, Query, Result, Row, Section, Table, View, cells,
};

use super::{Needs, ViewDefinition, action_link, counted, source_link};
use crate::{
    Fighter,
    analysis::{action_name, possible_numbers},
    format::{Action, Boxes, Character, Frame},
};

pub const VIEW: ViewDefinition =
    ViewDefinition { inspect, ..ViewDefinition::new("anims", Needs::Animations, describe, answer) };

fn describe(_: &Fighter) -> View {
    View::new("anims", "Animations", "Every action, with its length and its boxes.").secondary()
}

pub fn comparison() -> Comparison {
    Comparison {
        title: "Animations".into(),
        query: Query::new("anims"),
        identity: vec!["action"],
        label: vec!["action", "name"],
        columns: vec!["frames", "ticks", "attack_ticks", "reach", "clsn1", "clsn2"],
    }
}

fn columns() -> [Column; 10] {
    [
        Column::number("action", "Action"),
        Column::text("name", "Name").with_help("From the author's comments."),
        Column::number("frames", "Frames"),
        Column::number("ticks", "Ticks")
            .with_help("Its length. It is endless, or -1, if the last frame holds for ever."),
        Column::number("loop_start", "Loop start").with_help("The frame at which looping resumes, from 0.").hidden(),
        Column::text("attack_ticks", "Attack ticks").with_help("The ticks, from 1, that have an attack box."),
        Column::number("reach", "Reach").with_help("How far its attack boxes go in front of the axis, before scaling."),
        Column::number("clsn1", "Attack boxes").with_help("Clsn1 boxes, summed over its frames.").hidden(),
        Column::number("clsn2", "Hurt boxes").with_help("Clsn2 boxes, summed over its frames.").hidden(),
        Column::text("states", "States").with_help("The states whose header starts it."),
    ]
}

/// Each frame with its first tick, from 1, and the ticks for which it shows. An endless frame shows for one.
pub fn timed_frames(action: &Action) -> impl Iterator<Item = (&Frame, i32, i32)> {
    action.frames.iter().scan(1_i32, |tick, frame| {
        let (first, length) = (*tick, if frame.ticks < 0 { 1 } else { frame.ticks });
        *tick = first.saturating_add(length);
        Some((frame, first, length))
    })
}

fn attack_ticks(action: &Action) -> Cell {
    let mut ranges: Vec<Vec<i32>> = Vec::new();
    for (_, first, length) in timed_frames(action).filter(|(frame, _, length)| !frame.attack.is_empty() && *length > 0)
    {
        let last = first.saturating_add(length - 1);
        match ranges.last_mut() {
            Some(range) if range[1] == first - 1 => range[1] = last,
            _ => ranges.push(vec![first, last]),
        }
    }
    let text = |range: &Vec<i32>| {
        if range[0] == range[1] { range[0].to_string() } else { format!("{}-{}", range[0], range[1]) }
    };
    let shown = ranges.iter().map(text).collect::<Vec<_>>().join(", ");
    Cell::new(ranges).shown_as(shown)
}

fn row(character: &Character, action: &Action, states: Vec<i32>) -> Row {
    let sum = |boxes: fn(&Frame) -> Boxes| action.frames.iter().map(|frame| boxes(frame).len() as u64).sum::<u64>();
    let mut distinct: Vec<Boxes> = action.frames.iter().map(|frame| frame.attack).collect();
    distinct.dedup();
    let reach =
        distinct.into_iter().flat_map(|boxes| character.animations.boxes(boxes)).map(|clsn| clsn.right as i32).max();
    let ticks = Cell::new(action.ticks());
    let item = states.first().map(i32::to_string);
    let cells = cells![
        action.number,
        action_name(character, action).unwrap_or_default().to_owned(),
        action.frames.len(),
        if action.ticks() == -1 { ticks.shown_as("endless") } else { ticks },
        action.loop_start,
        attack_ticks(action),
        reach,
        sum(|frame| frame.attack),
        sum(|frame| frame.hurt),
        states,
    ];
    Row {
        item,
        ..Row::new(action.number, cells).at(character.location(action.at)).with_link(action_link(action.number))
    }
}

fn answer(fighter: &Fighter, _: &Query, _: &Others) -> Result<Answer> {
    let character = &*fighter.declared().character;
    let mut users: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
    for state in character.states.values() {
        for action in possible_numbers(character, &state.parameters, "anim") {
            users.entry(action).or_default().push(state.number);
        }
    }
    let actions = &character.animations.actions;
    let rows = actions.values().map(|action| row(character, action, users.remove(&action.number).unwrap_or_default()));
    let empty = "There are no actions. Add the character's AIR file.".into();
    let attacks = actions.values().filter(|action| action.frames.iter().any(|frame| !frame.attack.is_empty())).count();
    let headline = format!("{}, {attacks} of them with attack boxes.", counted(actions.len(), "action"));
    Ok(Answer::of(Table { rows: rows.collect(), empty, ..Table::new(columns()) }).with_headline(headline))
}

fn inspect(fighter: &Fighter, _: &Query, key: &str) -> Option<Detail> {
    let loaded = fighter.declared();
    let character = &*loaded.character;
    let action = character.animations.actions.get(&key.parse().ok()?)?;
    let telling = action.frames.iter().find(|frame| !frame.attack.is_empty()).or(action.frames.first());
    let picture = telling.and_then(|frame| loaded.sprites().ok()?.picture(frame.group, frame.number, None));
    let field = |(frame, element): (&Frame, usize)| {
        let ticks = usize::try_from(frame.ticks).map_or("endless".into(), |ticks| counted(ticks, "tick"));
        let attack = if frame.attack.is_empty() { "" } else { ", attack" };
        let text = format!("sprite {},{}, {ticks}{attack}", frame.group, frame.number);
        Field::new(element.to_string(), text).at(character.location(frame.at))
    };
    Some(Detail {
        title: format!("Action {}", action.number),
        subtitle: action_name(character, action).unwrap_or_default().into(),
        links: vec![("Play".into(), action_link(action.number)), ("Source".into(), source_link(loaded, action.at))],
        image: picture.map(|picture| picture.image),
        sections: vec![Section {
            title: "Elements".into(),
            fields: action.frames.iter().zip(1..).map(field).collect(),
        }],
        source: Some(character.location(action.at)),
        ..Detail::default()
    })
}
