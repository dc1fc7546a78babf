//! One action, played with its boxes.

use std::collections::HashMap;

use actionscope_model::{
    Actor, Answer, BoxKind, Diagnostic, Error, Lane, OptionKind, Others, Query, Result, Scene, Span, Sprite, Stage,
    StageBox, Timeline, Tone, View, ViewOption,
};

use super::{Needs, ViewDefinition, anims::timed_frames, chosen_palette, counted, palette_option};
use crate::{
    Fighter, Loaded,
    analysis::{action_name, possible_numbers, sites},
    format::{Action, Character, Frame},
};

pub const VIEW: ViewDefinition = ViewDefinition::new("anim", Needs::Animations, describe, answer);

/// A longer action is cut off here.
const MAX_TICKS: i32 = 1200;

fn describe(_: &Fighter) -> View {
    View::new("anim", "Play animation", "One action as the AIR file gives it, with its sprites and boxes.")
        .with(ViewOption::new("state", "State", OptionKind::Number, "Play the action that this state starts."))
        .with(ViewOption::new("action", "Action", OptionKind::Number, "Play this action, whatever the state."))
        .with(palette_option())
        .following_selection()
        .secondary()
}

fn chosen_action<'a>(character: &'a Character, query: &Query) -> Result<Option<&'a Action>> {
    let actions = &character.animations.actions;
    if let Some(number) = query.number::<i32>("action")? {
        return actions.get(&number).map(Some).ok_or_else(|| Error::usage(format!("there is no action {number}")));
    }
    let Some(number) = query.number::<i32>("state")? else { return Ok(actions.values().next()) };
    let state = character.states.get(&number).ok_or_else(|| Error::usage(format!("there is no state {number}")))?;
    let mut numbers = possible_numbers(character, &state.parameters, "anim");
    for site in sites(character, state, &["changeanim"]) {
        numbers.extend(possible_numbers(character, &site.controller.parameters, "value"));
    }
    Ok(numbers.iter().find_map(|number| actions.get(number)))
}

fn answer(fighter: &Fighter, query: &Query, _: &Others) -> Result<Answer> {
    let loaded = fighter.declared();
    let character = &*loaded.character;
    let Some(action) = chosen_action(character, query)? else {
        return Ok(
            Answer::default().with_headline("No action is named here by number. Choose one with the `action` option.")
        );
    };
    let frames: Vec<_> = (timed_frames(action).zip(1..))
        .take_while(|((_, first, _), _)| *first <= MAX_TICKS)
        .map(|((frame, first, length), element)| (frame, element, first..first + length.min(MAX_TICKS + 1 - first)))
        .filter(|(_, _, ticks)| !ticks.is_empty())
        .collect();
    let name = action_name(character, action).map(|name| format!(" ({name})")).unwrap_or_default();
    let length =
        usize::try_from(action.ticks()).map_or("the last held for ever".into(), |ticks| counted(ticks, "tick"));
    let headline = format!("Action {}{name}: {}, {length}.", action.number, counted(action.frames.len(), "element"));
    let stage = stage(loaded, &frames, chosen_palette(loaded, query)?);
    let mut answer = Answer::of(stage).with_panel("", timeline(character, &frames)).with_headline(headline);
    answer.notes.extend(loaded.sprites().err().map(Diagnostic::from));
    if action.ticks() > MAX_TICKS {
        answer.notes.push(Diagnostic::note("cut-off", format!("Only the first {MAX_TICKS} ticks are shown.")));
    }
    Ok(answer)
}

/// A frame, its element number and its ticks.
type Shown<'a> = (&'a Frame, usize, std::ops::Range<i32>);

fn stage(loaded: &Loaded, frames: &[Shown], palette: Option<u16>) -> Stage {
    let character = &*loaded.character;
    let unit = 320.0 / character.info.local_coord.0;
    let [scale_x, scale_y] =
        ["size.xscale", "size.yscale"].map(|key| character.constants.get(key, 0).unwrap_or(1.0) as f32 * unit);
    let mut stage = Stage { start: 1, ..Stage::default() };
    let mut images = HashMap::new();
    for (frame, element, ticks) in frames {
        let picture = loaded.sprites().ok().and_then(|sprites| sprites.picture(frame.group, frame.number, palette));
        let mirror = |flipped| if flipped { -1.0 } else { 1.0 };
        let sprite = picture.map(|picture| Sprite {
            image: *images.entry(picture.index).or_insert_with(|| {
                stage.images.push(picture.image);
                stage.images.len() - 1
            }),
            x: frame.x as f32 * scale_x,
            y: frame.y as f32 * scale_y,
            axis_x: picture.axis_x,
            axis_y: picture.axis_y,
            scale_x: scale_x * frame.scale_x * mirror(frame.flip_x),
            scale_y: scale_y * frame.scale_y * mirror(frame.flip_y),
            angle: -frame.angle,
        });
        let boxes =
            [(BoxKind::Hurt, frame.hurt), (BoxKind::Attack, frame.attack)].into_iter().flat_map(|(kind, boxes)| {
                character.animations.boxes(boxes).iter().map(move |clsn| StageBox {
                    kind,
                    left: clsn.left * scale_x,
                    top: clsn.top * scale_y,
                    right: clsn.right * scale_x,
                    bottom: clsn.bottom * scale_y,
                })
            });
        let (label, status) = (
            character.info.display_name.clone(),
            format!("element {element}, sprite {},{}", frame.group, frame.number),
        );
        let scene = Scene {
            actors: vec![Actor { label, status, sprite, boxes: boxes.collect(), ..Actor::default() }],
            walls: Vec::new(),
        };
        stage.scenes.extend(std::iter::repeat_n(scene, ticks.len()));
    }
    stage
}

fn timeline(character: &Character, frames: &[Shown]) -> Timeline {
    let span = |(frame, element, ticks): &Shown| Span {
        key: element.to_string(),
        start: ticks.start,
        end: ticks.end,
        label: element.to_string(),
        tone: match (frame.attack.is_empty(), frame.hurt.is_empty()) {
            (false, _) => Tone::Active,
            (true, true) => Tone::Invulnerable,
            (true, false) => Tone::Neutral,
        },
        note: format!(
            "Sprite {},{}. Attack boxes: {}. Hurt boxes: {}.",
            frame.group,
            frame.number,
            frame.attack.len(),
            frame.hurt.len()
        ),
        source: Some(character.location(frame.at)),
        link: None,
    };
    let legend = [(Tone::Active, "Attack box"), (Tone::Neutral, "Hurt boxes only"), (Tone::Invulnerable, "No boxes")];
    Timeline {
        unit: "tick".into(),
        start: 1,
        end: frames.last().map_or(1, |(_, _, ticks)| ticks.end),
        lanes: vec![Lane { label: "Element".into(), meter: false, spans: frames.iter().map(span).collect() }],
        legend: legend.map(|(tone, label)| (tone, label.into())).into(),
        ..Timeline::default()
    }
}
