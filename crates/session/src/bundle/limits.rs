//! Anyone who can edit a wiki can write a bundle, and it is drawn on the reader's own thread. These limits keep it
//! from holding up the page around it.

use actionscope_model::{Answer, Diagnostic, Graph, Image, Result, Scene, Shape, Stage, Timeline, Tone, sort};

use super::Bundle;

pub const MAX_BUNDLE_BYTES: usize = 16 << 20;
const MAX_VALUES: usize = 1_000_000;
const MAX_DEPTH: usize = 32;
const MAX_PANELS: usize = 16;
/// Elements on screen at one time.
const MAX_PARTS: usize = 50_000;
const MAX_ACTORS: usize = 500;
const MAX_IMAGE_PIXELS: u64 = 4096 * 4096;

const ROWS_IN_SIGHT: usize = 100;
/// A meter that is longer is drawn without cells.
const MAX_METER_CELLS: usize = 7500;
/// Text that is written out again for each part counts as one more part for each time that it is this long.
const BYTES_IN_PART: usize = 200;

/// Runs before the parser, whose work grows with the values and whose stack grows with their depth.
pub(super) fn check_json(json: &[u8]) -> Result<()> {
    within(json.len(), MAX_BUNDLE_BYTES, "bytes")?;
    let (mut values, mut depth, mut deepest) = (0, 0_usize, 0);
    let (mut in_string, mut bytes) = (false, json.iter());
    while let Some(byte) = bytes.next() {
        match (in_string, byte) {
            (true, b'\\') => drop(bytes.next()),
            (_, b'"') => in_string = !in_string,
            (false, b'{' | b'[') => (values, depth, deepest) = (values + 1, depth + 1, deepest.max(depth + 1)),
            (false, b'}' | b']') => depth = depth.saturating_sub(1),
            (false, b',') => values += 1,
            _ => {}
        }
    }
    within(deepest, MAX_DEPTH, "levels of nesting").and(within(values, MAX_VALUES, "values"))
}

pub(super) fn check_drawing(bundle: &Bundle) -> Result<()> {
    let overview = &bundle.overview;
    let options: usize = overview.views.iter().map(|view| view.options.len()).sum();
    let frame = overview.facts.len() + overview.views.len() + options + overview.outline.items.len();
    bundle.answers.iter().try_for_each(|prepared| check_answer(&prepared.answer, frame))
}

fn check_answer(answer: &Answer, frame_parts: usize) -> Result<()> {
    within(answer.panels.len(), MAX_PANELS, "panels in one view")?;
    let mut parts = frame_parts + answer.summary.len();
    for panel in &answer.panels {
        if let Shape::Stage(stage) = &panel.shape {
            within(most(stage.scenes.iter().map(|scene| scene.actors.len())), MAX_ACTORS, "actors in one scene")?;
            if stage.images.iter().any(|image| pixels(image).is_none_or(|pixels| pixels > MAX_IMAGE_PIXELS)) {
                return Err(super::damaged(&format!(
                    "an image is not a PNG file of at most {MAX_IMAGE_PIXELS} pixels"
                )));
            }
        }
        parts = parts.saturating_add(shape_parts(&panel.shape));
    }
    within(parts, MAX_PARTS, "things to draw in one view")
}

fn shape_parts(shape: &Shape) -> usize {
    match shape {
        Shape::Table(table) => table.columns.len() * ROWS_IN_SIGHT,
        Shape::Listing(listing) => {
            let mut segments: Vec<usize> = listing.lines.iter().map(|line| line.segments.len()).collect();
            sort(&mut segments);
            segments.iter().rev().take(ROWS_IN_SIGHT).sum()
        }
        Shape::Timeline(timeline) => timeline_parts(timeline),
        Shape::Graph(graph) => graph_parts(graph),
        Shape::Stage(stage) => stage_parts(stage),
        Shape::Trace(trace) => {
            let checks = most(trace.decisions.iter().map(|decision| decision.checks.len()));
            checks * 4 + repeated(ROWS_IN_SIGHT, trace.unit.len())
        }
    }
}

fn timeline_parts(timeline: &Timeline) -> usize {
    let cells = (timeline.end.abs_diff(timeline.start) as usize).min(MAX_METER_CELLS);
    // A meter's cells are one path, so several cost as much as one element.
    let meters = timeline.lanes.iter().filter(|lane| lane.meter).count().saturating_mul(cells / 4);
    let spans: usize = timeline.lanes.iter().map(|lane| lane.spans.len() + 1).sum();
    let drawn = spans + timeline.markers.len() + timeline.legend.len();
    repeated(drawn, timeline.unit.len() + legend_bytes(&timeline.legend)).saturating_add(meters)
}

fn graph_parts(graph: &Graph) -> usize {
    let longest_label = most(graph.nodes.iter().map(|node| node.label.len()));
    repeated(graph.nodes.len() + graph.edges.len() + graph.legend.len(), longest_label + legend_bytes(&graph.legend))
}

fn stage_parts(stage: &Stage) -> usize {
    // An image is written out for each actor that shows it, but the browser only copies that text.
    let image_parts: Vec<usize> = stage.images.iter().map(|image| image.data_url().len() / BYTES_IN_PART).collect();
    let scene_parts = |scene: &Scene| {
        let sprites = scene.actors.iter().filter_map(|actor| image_parts.get(actor.sprite?.image));
        scene.walls.len() + scene.actors.iter().map(|actor| actor.boxes.len()).sum::<usize>() + sprites.sum::<usize>()
    };
    stage.images.len() * 4 + most(stage.scenes.iter().map(scene_parts))
}

/// From the file's own header, which is what the browser goes by.
fn pixels(image: &Image) -> Option<u64> {
    let png = image.png()?;
    let (width, rest) = png.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")?.split_first_chunk()?;
    Some(u64::from(u32::from_be_bytes(*width)) * u64::from(u32::from_be_bytes(*rest.first_chunk()?)))
}

fn legend_bytes(legend: &[(Tone, String)]) -> usize {
    legend.iter().map(|(_, meaning)| meaning.len() + 1).sum()
}

fn repeated(parts: usize, text_bytes: usize) -> usize {
    parts.saturating_mul(1 + text_bytes / BYTES_IN_PART)
}

fn most(counts: impl Iterator<Item = usize>) -> usize {
    counts.max().unwrap_or(0)
}

fn within(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let message = format!("this bundle is past the limit of {limit} {what}");
    Err(Diagnostic::error("bundle-too-large", message).with_fix("Put fewer views or items into each bundle.").into())
}
