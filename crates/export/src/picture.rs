//! Arranges an answer's stages, timelines and graphs into one picture, or into the frames of an animation.

use actionscope_draw::{Axis, Camera, Drawing, StageStyle, sheet, squeezed_timeline};
use actionscope_model::{Answer, BoxKind, Error, Panel, Result, Scene, Shape, Stage, Timeline, Tone};

use crate::{Settings, settings::DEFAULT_WIDTH};

/// A stage is no taller than this share of the width asked for.
const STAGE_HEIGHT: f32 = 0.6;
/// An animation's meters get this much for each tick, and for their labels, if the width asked for allows it.
const METER_CELL: f32 = 10.0;
const METER_LABELS: f32 = 100.0;

/// `panels` are those of the answer's to draw.
pub(crate) fn still(answer: &Answer, panels: &[&Panel], settings: &Settings) -> Result<Drawing> {
    let all = Vec::from_iter(&answer.panels);
    let tick = shown_tick(&all, settings)?.filter(|_| first_stage(panels).is_some());
    let flat = |panel: &&Panel| match &panel.shape {
        Shape::Timeline(timeline) => Some(with_cursor(&squeezed_timeline(timeline, width(settings)), tick)),
        Shape::Graph(graph) => Some(actionscope_draw::graph(graph)),
        _ => None,
    };
    let drawings: Vec<_> = panels.iter().map(flat).collect();
    let widest = drawings.iter().flatten().map(|drawing| drawing.width).fold(0.0, f32::max);
    let part = |(panel, drawing): (&&Panel, Option<Drawing>)| match &panel.shape {
        Shape::Stage(stage) => {
            let scene = scene_of(stage, tick?);
            let camera = Camera::on(stage, stage.scenes.get(scene..=scene)?);
            Some(Shot::new(stage, camera, settings).widened(widest).at(scene))
        }
        _ => Some((panel.title.clone(), drawing?)),
    };
    Ok(sheet(&answer.headline, panels.iter().zip(drawings).filter_map(part).collect()))
}

/// A frame for each tick of the first stage, with the first timeline's frame meters under it. All have one size.
pub(crate) fn frames<'a>(
    panels: &[&'a Panel],
    settings: &Settings,
) -> Result<impl ExactSizeIterator<Item = Drawing> + use<'a>> {
    let stage = first_stage(panels).ok_or_else(|| Error::usage("there is no stage to animate"))?;
    let shot = Shot::new(stage, Camera::over(stage), settings);
    let meters = first_timeline(panels).map(meters).filter(|meters| !meters.lanes.is_empty());
    let wanted = (stage.scenes.len() as f32 * METER_CELL + METER_LABELS).min(width(settings)).max(shot.width());
    let meters = meters.map(|meters| squeezed_timeline(&meters, wanted));
    let shot = shot.widened(meters.as_ref().map_or(0.0, |(drawing, _)| drawing.width));
    Ok((0..stage.scenes.len()).map(move |scene| {
        let meters = meters.iter().map(|meters| (String::new(), with_cursor(meters, Some(tick_of(stage, scene)))));
        sheet("", [shot.at(scene)].into_iter().chain(meters).collect())
    }))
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

fn first_timeline<'a>(panels: &[&'a Panel]) -> Option<&'a Timeline> {
    panels.iter().find_map(|panel| if let Shape::Timeline(timeline) = &panel.shape { Some(timeline) } else { None })
}

fn tick_of(stage: &Stage, scene: usize) -> i32 {
    stage.start.saturating_add_unsigned(scene as u32)
}

fn scene_of(stage: &Stage, tick: i32) -> usize {
    usize::try_from(i64::from(tick) - i64::from(stage.start)).unwrap_or(stage.scenes.len())
}

/// The tick that a still shows, if it has a stage.
fn shown_tick(panels: &[&Panel], settings: &Settings) -> Result<Option<i32>> {
    let Some(stage) = first_stage(panels) else { return Ok(None) };
    let (first, last) = (stage.start, tick_of(stage, stage.scenes.len() - 1));
    let attacks = |scene: &Scene| {
        let mut boxes = scene.actors.iter().flat_map(|actor| &actor.boxes);
        boxes.any(|found| matches!(found.kind, BoxKind::Attack | BoxKind::Reversal))
    };
    // A helper may carry an attack box that hits nothing, so a meter knows better when a move is active.
    let spans = first_timeline(panels).into_iter().flat_map(|timeline| &timeline.lanes).flat_map(|lane| &lane.spans);
    let mut active = spans.filter(|span| span.tone == Tone::Active).map(|span| span.start);
    match settings.at_tick.or_else(|| active.find(|tick| (first..=last).contains(tick))) {
        Some(tick) if (first..=last).contains(&tick) => Ok(Some(tick)),
        Some(tick) => Err(Error::usage(format!("there is no tick {tick}; the stage runs from {first} to {last}"))),
        None => Ok(Some(tick_of(stage, stage.scenes.iter().position(attacks).unwrap_or(0)))),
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
    fn new(stage: &'a Stage, camera: Camera, settings: &Settings) -> Self {
        let fitted = (width(settings) / camera.view.width()).min(width(settings) * STAGE_HEIGHT / camera.view.height());
        // A whole scale keeps a sprite's pixels square.
        let scale = if fitted >= 1.0 { fitted.floor() } else { fitted };
        Self { stage, camera, style: StageStyle { scale, ..settings.stage } }
    }

    fn width(&self) -> f32 {
        self.camera.view.width() * self.style.scale
    }

    /// Shows more to each side, to line up with the drawings around it.
    fn widened(mut self, width: f32) -> Self {
        let view = &mut self.camera.view;
        let added = (width / self.style.scale - view.width()).max(0.0);
        view.right += added - (added / 2.0).floor();
        view.left -= (added / 2.0).floor();
        self
    }

    /// With its caption.
    fn at(&self, scene: usize) -> (String, Drawing) {
        (format!("Tick {}", tick_of(self.stage, scene)), self.camera.draw(self.stage, scene, &self.style))
    }
}
