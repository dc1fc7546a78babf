//! An animated GIF, in which each frame holds only what changed.

use actionscope_draw::Drawing;
use actionscope_model::{Error, Result};
use rustc_hash::FxHashMap;

use super::Canvas;
use crate::{Format, Settings, failed};

/// In hundredths of a second. Browsers stretch anything shorter to a tenth, so this is the nearest to 60 ticks a second
/// that still shows every tick.
const MIN_DELAY: f32 = 2.0;
const TICK: f32 = 100.0 / 60.0;
const PAUSE_AT_END: u16 = 50;
const MAX_TOTAL_PIXELS: u64 = 2_000_000_000;
const TRANSPARENT: u8 = 0;

type Color = [u8; 3];

pub(crate) fn gif(frames: impl ExactSizeIterator<Item = Drawing>, settings: &Settings) -> Result<Vec<u8>> {
    let count = frames.len();
    let mut frames = frames.peekable();
    let first = frames.peek().ok_or_else(|| failed("it has no frames"))?;
    let mut canvas = Canvas::new(first, super::scale(first, Format::Gif, settings)?, settings.theme);
    if canvas.pixels.len() as u64 * count as u64 > MAX_TOTAL_PIXELS {
        return Err(Error::usage(format!("{count} ticks are too many at this size; use fewer, or a smaller `width`")));
    }
    let mut encoder = gif::Encoder::new(Vec::new(), canvas.width as u16, canvas.height as u16, &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;

    let tick = (TICK * settings.slow_motion.unwrap_or(1.0)).max(MIN_DELAY);
    // Rounding each frame's start, and not its length, keeps the error from adding up.
    let start = |index: usize| (index as f32 * tick).round();
    let mut previous = Vec::new();
    for (index, drawing) in frames.enumerate() {
        canvas.paint(&drawing);
        let delay = (start(index + 1) - start(index)) as u16 + if index + 1 == count { PAUSE_AT_END } else { 0 };
        encoder.write_frame(&gif::Frame { delay, ..changes(&canvas, &previous) }).map_err(failed)?;
        previous.clone_from(&canvas.pixels);
    }
    encoder.into_inner().map_err(failed)
}

fn changes(canvas: &Canvas, previous: &[Color]) -> gif::Frame<'static> {
    let runs = changed_runs(canvas, previous);
    let mut counts = FxHashMap::<Color, u32>::default();
    let [mut left, mut top, mut right, mut bottom] = [canvas.width - 1, canvas.height - 1, 0, 0];
    for run in &runs {
        *counts.entry(run.color).or_default() += run.length as u32;
        [left, top, right, bottom] = [left.min(run.x), top.min(run.y), right.max(run.x + run.length - 1), run.y];
    }
    let (width, height) = (right.saturating_sub(left) + 1, bottom.saturating_sub(top) + 1);
    let (palette, indices) = palette(counts);
    let mut buffer = vec![TRANSPARENT; width * height];
    for run in runs {
        buffer[(run.y - top) * width + run.x - left..][..run.length].fill(indices[&run.color]);
    }
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        palette: Some(palette.into_flattened()),
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

/// Pixels side by side that have changed to one colour.
struct Run {
    x: usize,
    y: usize,
    length: usize,
    color: Color,
}

fn changed_runs(canvas: &Canvas, previous: &[Color]) -> Vec<Run> {
    /// This many pixels are compared at once.
    const STRETCH: usize = 32;
    let mut runs: Vec<Run> = Vec::new();
    for (y, row) in canvas.pixels.chunks(canvas.width).enumerate() {
        for (start, stretch) in (0..).step_by(STRETCH).zip(row.chunks(STRETCH)) {
            let before = previous.get(y * canvas.width + start..).and_then(|rest| rest.get(..stretch.len()));
            if before == Some(stretch) {
                continue;
            }
            let has_changed = |&(x, color): &(usize, &Color)| before.is_none_or(|before| before[x - start] != *color);
            for (x, &color) in (start..).zip(stretch).filter(has_changed) {
                match runs.last_mut() {
                    Some(run) if (run.color, run.x + run.length, run.y) == (color, x, y) => run.length += 1,
                    _ => runs.push(Run { x, y, length: 1, color }),
                }
            }
        }
    }
    runs
}

/// Up to 255 colours after the transparent one, and the index of the nearest for each colour counted.
///
/// Each next entry is the colour that is worst served so far, by its distance and its count. Flat areas and a sprite's
/// own colours thus stay exact, and need no dithering.
fn palette(counts: FxHashMap<Color, u32>) -> (Vec<Color>, FxHashMap<Color, u8>) {
    let mut colors: Vec<_> = counts.into_iter().map(|(color, count)| (color, count, u32::MAX, TRANSPARENT)).collect();
    let mut palette = vec![[0; 3]];
    for index in 1..=u8::MAX {
        let errors = colors.iter().map(|&(color, count, distance, _)| (u64::from(count) * u64::from(distance), color));
        let Some((1.., entry)) = errors.max() else { break };
        palette.push(entry);
        for (color, _, nearest_distance, nearest) in &mut colors {
            let distance = color.iter().zip(entry).map(|(&one, other)| u32::from(one.abs_diff(other)).pow(2)).sum();
            if distance < *nearest_distance {
                (*nearest_distance, *nearest) = (distance, index);
            }
        }
    }
    (palette, colors.into_iter().map(|(color, _, _, nearest)| (color, nearest)).collect())
}
