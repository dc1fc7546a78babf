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
    let changed = |index: usize| Some(canvas.pixels[index]).filter(|pixel| previous.get(index) != Some(pixel));
    let mut counts = FxHashMap::<Color, u32>::default();
    let [mut left, mut top, mut right, mut bottom] = [canvas.width - 1, canvas.height - 1, 0, 0];
    for y in 0..canvas.height {
        let row = y * canvas.width..(y + 1) * canvas.width;
        if previous.get(row.clone()) == Some(&canvas.pixels[row.clone()]) {
            continue;
        }
        for (x, color) in row.enumerate().filter_map(|(x, index)| Some((x, changed(index)?))) {
            *counts.entry(color).or_default() += 1;
            [left, top, right, bottom] = [left.min(x), top.min(y), right.max(x), y];
        }
    }
    let (right, bottom) = (right.max(left), bottom.max(top));
    let (palette, indices) = palette(counts);
    let area = (top..=bottom).flat_map(|y| y * canvas.width + left..=y * canvas.width + right);
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        palette: Some(palette.into_flattened()),
        buffer: area.map(|index| changed(index).map_or(TRANSPARENT, |color| indices[&color])).collect(),
        ..gif::Frame::default()
    }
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
