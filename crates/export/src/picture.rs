//! Arranges an answer's stages, timelines and graphs into one picture, or into the frames of an animation.

use actionscope_draw::{Axis, Camera, Drawing, StageStyle, sheet};
use actionscope_model::{BoxKind, Error, Panel, Result, Scene, Shape, Stage, Timeline};

use crate::{Settings, settings::DEFAULT_WIDTH};

/// A stage is no taller than this share of the width asked for.
const STAGE_HEIGHT: f32 = 0.6;

pub(crate) fn still(headline: &str, panels: &[&Panel], settings: &Settings) -> Result<Drawing> {
    let tick = first_stage(panels).map(|stage| shown_tick(stage, settings)).transpose()?;
    let mut parts = Vec::new();
    for panel in panels {
        let drawing = match &panel.shape {
            Shape::Stage(stage) if !stage.scenes.is_empty() => {
                parts.push(Shot::of(stage, settings).at(tick.unwrap_or(stage.start)));
                continue;
            }
            Shape::Timeline(timeline) => with_cursor(&actionscope_draw::timeline(timeline, width(settings)), tick),
            Shape::Graph(graph) => actionscope_draw::graph(graph),
            _ => continue,
        };
        parts.push((panel.title.clone(), drawing));
    }
    Ok(sheet(headline, parts))
}

/// A frame for each tick of the first stage, with the first timeline's frame meters under it. All have one size.
pub(crate) fn frames<'a>(
    panels: &[&'a Panel],
    settings: &Settings,
) -> impl ExactSizeIterator<Item = Drawing> + use<'a> {
    let shot = first_stage(panels).map(|stage| Shot::of(stage, settings));
    let meters = panels.iter().find_map(|panel| match &panel.shape {
        Shape::Timeline(timeline) => Some(meters(timeline)).filter(|meters| !meters.lanes.is_empty()),
        _ => None,
    });
    let meters = meters.zip(shot.as_ref()).map(|(meters, shot)| actionscope_draw::timeline(&meters, shot.width()));
    (0..shot.as_ref().map_or(0, |shot| shot.stage.scenes.len())).map(move |index| {
        let Some(shot) = &shot else { return Drawing::default() };
        let tick = tick_of(shot.stage, index);
        let meters = meters.iter().map(|meters| (String::new(), with_cursor(meters, Some(tick))));
        sheet("", [shot.at(tick)].into_iter().chain(meters).collect())
    })
}

fn width(settings: &Settings) -> f32 {
    settings.width.unwrap_or(DEFAULT_WIDTH)
}

fn first_stage<'a>(panels: &[&'a Panel]) -> Option<&'a Stage> {
    panels.iter().find_map(|panel| match &panel.shape {
        Shape::Stage(stage) if !stage.scenes.is_empty() => Some(stage),
        _ => None,
    })
}

fn tick_of(stage: &Stage, scene: usize) -> i32 {
    stage.start.saturating_add_unsigned(scene as u32)
}

fn shown_tick(stage: &Stage, settings: &Settings) -> Result<i32> {
    let (first, last) = (stage.start, tick_of(stage, stage.scenes.len() - 1));
    let attacks = |scene: &Scene| {
        let mut boxes = scene.actors.iter().flat_map(|actor| &actor.boxes);
        boxes.any(|found| matches!(found.kind, BoxKind::Attack | BoxKind::Reversal))
    };
    match settings.at_tick {
        Some(tick) if (first..=last).contains(&tick) => Ok(tick),
        Some(tick) => Err(Error::usage(format!("there is no tick {tick}; the stage runs from {first} to {last}"))),
        None => Ok(tick_of(stage, stage.scenes.iter().position(attacks).unwrap_or(0))),
    }
}

fn meters(timeline: &Timeline) -> Timeline {
    let mut meters = timeline.clone();
    meters.lanes.retain(|lane| lane.meter);
    meters.legend.retain(|(tone, _)| meters.lanes.iter().flat_map(|lane| &lane.spans).any(|span| span.tone == *tone));
    meters
}

fn with_cursor((drawing, axis): &(Drawing, Axis), tick: Option<i32>) -> Drawing {
    let mut drawing = drawing.clone();
    drawing.items.extend(tick.filter(|tick| (axis.start..axis.end).contains(tick)).map(|tick| axis.cursor(tick)));
    drawing
}

struct Shot<'a> {
    stage: &'a Stage,
    camera: Camera,
    style: StageStyle,
}

impl<'a> Shot<'a> {
    fn of(stage: &'a Stage, settings: &Settings) -> Self {
        let camera = Camera::over(stage);
        let fitted = (width(settings) / camera.view.width()).min(width(settings) * STAGE_HEIGHT / camera.view.height());
        // A whole scale keeps a sprite's pixels square.
        let scale = if fitted >= 1.0 { fitted.floor() } else { fitted };
        Self { stage, camera, style: StageStyle { scale, ..settings.stage } }
    }

    fn width(&self) -> f32 {
        self.camera.view.width() * self.style.scale
    }

    /// With its caption.
    fn at(&self, tick: i32) -> (String, Drawing) {
        let scene = usize::try_from(i64::from(tick) - i64::from(self.stage.start)).unwrap_or(usize::MAX);
        (format!("Tick {tick}"), self.camera.draw(self.stage, scene, &self.style))
    }
}
