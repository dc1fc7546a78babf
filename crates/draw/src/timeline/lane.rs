//! One lane: a frame meter, or bars in as many rows as keep them apart.

use std::ops::Range;

use actionscope_model::{Span, Timeline, Tone};

use super::Axis;
use crate::{Anchor, Drawing, Ink, Label, Path, Rect, Stroke, Target, path::order_by, text};

const PADDING: f32 = 4.0;
const METER: f32 = 24.0;
const CAPTION: f32 = 13.0;
const BAR: f32 = 17.0;
const BAR_GAP: f32 = 2.0;
const SIGN_ROOM: f32 = 9.0;
const MAX_ROWS: usize = 24;
/// Narrower cells would be all gap.
pub(super) const MIN_CELL: f32 = 5.0;

/// Gives each extent the first row in which it overlaps no other, or none if `max_rows` are all taken.
pub(super) fn pack(extents: &[Range<f32>], max_rows: usize) -> Vec<Option<usize>> {
    let mut ends = vec![f32::NEG_INFINITY; max_rows];
    let mut rows = vec![None; extents.len()];
    for index in order_by(extents.iter().map(|extent| extent.start).collect()) {
        rows[index] = ends.iter().position(|end| *end <= extents[index].start);
        if let Some(row) = rows[index] {
            ends[row] = extents[index].end;
        }
    }
    rows
}

/// Draws under what is there, and makes the drawing taller.
pub(super) fn draw(drawing: &mut Drawing, timeline: &Timeline, lane_index: usize, axis: &Axis) {
    let lane = &timeline.lanes[lane_index];
    let visible = |span: &Span| span.start <= axis.end && (span.end > axis.start || span.start >= axis.start);
    let spans: Vec<_> = lane.spans.iter().enumerate().filter(|(_, span)| visible(span)).collect();
    let extents: Vec<_> = spans.iter().map(|(_, span)| extent(span, axis)).collect();
    let rows = rows(&spans, &extents, lane.meter);

    let top = drawing.height + PADDING;
    let track = Rect { left: axis.left, top, right: axis.right(), bottom: top + METER };
    let captioned =
        spans.iter().zip(&rows).any(|((_, span), row)| *row == 0 && !caption(drawing, span, axis).is_empty());
    let first_row = if lane.meter { METER + if captioned { CAPTION } else { 0.0 } } else { BAR };
    let row_bottom = |row: usize| top + first_row + row as f32 * (BAR + BAR_GAP);
    drawing.height = row_bottom(rows.iter().copied().max().unwrap_or(0)) + PADDING - 1.0;

    let name = text::fit(&lane.label, text::BODY, axis.left - 12.0);
    let first = drawing.items.len();
    drawing.text(Label::new(&name, [0.0, top + if lane.meter { METER } else { BAR } / 2.0], text::BODY, Ink::Text));
    drawing.group_from(first, &[&lane.label], None);
    if lane.meter {
        drawing.fill(cells(track, axis), Ink::Line.faded(0.55));
    }

    // From the right, so that each span knows how much room its label has.
    let mut limits = [axis.right() + super::RIGHT_MARGIN; MAX_ROWS + 1];
    for position in order_by(extents.iter().map(|extent| -extent.start).collect()) {
        let ((index, span), row) = (spans[position], rows[position]);
        let (left, right) = (extents[position].start, extents[position].end);
        let first = drawing.items.len();
        let meaning = drawing.meaning(span.tone);
        let rect = Rect { left, top: row_bottom(row) - BAR, right, bottom: row_bottom(row) };
        let outline = if span.end <= span.start {
            instant(drawing, span, rect, limits[row])
        } else if lane.meter && row == 0 {
            meter_span(drawing, span, Rect { left, right, ..track }, axis)
        } else {
            bar(drawing, span, rect, limits[row], &meaning)
        };
        limits[row] = left;
        let name = if span.label.is_empty() { &meaning } else { &span.label };
        let target = Target::Span { lane: lane_index, index };
        drawing.group_from(first, &[name, &when(span, &timeline.unit), &span.note], Some((target, outline)));
    }
}

/// In a meter, row 0 is the cells, and takes the spans that come first in the lane. The others become bars under it.
fn rows(spans: &[(usize, &Span)], extents: &[Range<f32>], meter: bool) -> Vec<usize> {
    let mut filled = f32::NEG_INFINITY;
    let mut in_cells = |position: usize| {
        let (span, extent) = (spans[position].1, &extents[position]);
        let fits = meter && span.end > span.start && extent.start >= filled;
        filled = if fits { extent.end } else { filled };
        fits
    };
    let bars: Vec<usize> = if meter {
        let by_start = order_by(extents.iter().map(|extent| extent.start).collect());
        by_start.into_iter().filter(|&position| !in_cells(position)).collect()
    } else {
        (0..spans.len()).collect()
    };
    let packed = pack(&bars.iter().map(|&position| extents[position].clone()).collect::<Vec<_>>(), MAX_ROWS);
    let mut rows = vec![0; spans.len()];
    for (position, row) in bars.into_iter().zip(packed) {
        rows[position] = row.unwrap_or(MAX_ROWS - 1) + usize::from(meter);
    }
    rows
}

/// An instant takes the room of its diamond and of the start of its label.
fn extent(span: &Span, axis: &Axis) -> Range<f32> {
    if span.end > span.start {
        return axis.x(span.start).round()..axis.x(span.end).round();
    }
    let x = axis.middle(span.start);
    x - 6.0..x + 6.0 + if span.label.is_empty() { 0.0 } else { text::width(&span.label, text::SMALL).min(70.0) + 4.0 }
}

fn when(span: &Span, unit: &str) -> String {
    match i64::from(span.end) - i64::from(span.start) {
        ..=1 => format!("{unit} {}", span.start),
        length => format!("{unit}s {} to {} ({length})", span.start, span.end - 1),
    }
}

fn cells(rect: Rect, axis: &Axis) -> Path {
    if axis.unit_width < MIN_CELL {
        return Path::rect(Rect { right: (rect.right - 1.0).max(rect.left + 1.0), ..rect });
    }
    let cell = |index: u32| {
        let left = rect.left + index as f32 * axis.unit_width;
        Path::rect(Rect { left, right: left + axis.unit_width - 1.0, ..rect }).0
    };
    Path((0..(rect.width() / axis.unit_width).round() as u32).flat_map(cell).collect())
}

/// A label that the legend repeats, or of which only a stump would fit, is left to the tooltip.
fn caption(drawing: &Drawing, span: &Span, axis: &Axis) -> String {
    let room = axis.x(span.end) - axis.x(span.start) - 2.0;
    let is_readable = text::width(&span.label, text::TINY).min(60.0) <= room;
    let is_news = !span.label.eq_ignore_ascii_case(&drawing.meaning(span.tone));
    if is_readable && is_news { text::fit(&span.label, text::TINY, room) } else { String::new() }
}

fn meter_span(drawing: &mut Drawing, span: &Span, rect: Rect, axis: &Axis) -> Path {
    let paint = Ink::Tone(span.tone).solid();
    drawing.fill(cells(rect, axis), paint);
    let rect = Rect { right: rect.right - 1.0, ..rect };
    let cell = if axis.unit_width < MIN_CELL { rect.width().min(10.0) } else { axis.unit_width - 1.0 };
    if cell >= MIN_CELL - 1.0 {
        drawing.sign(span.tone, [rect.left + cell / 2.0, rect.top + 6.0], (cell * 0.3).min(2.5), Ink::Background);
    }
    let length = span.end.abs_diff(span.start).to_string();
    let needed = length.len() as f32 * 6.0;
    if needed <= rect.width() {
        // A number wider than a cell gets a plate, or the gaps would cut through it.
        let covered = ((needed + 1.0) / axis.unit_width).ceil() * axis.unit_width - 1.0;
        let plate = Rect { left: rect.right - covered, top: rect.bottom - 13.0, ..rect };
        if needed > cell && axis.unit_width >= MIN_CELL {
            drawing.fill_rect(plate, paint);
        }
        drawing.text(Label::new(&length, plate.center(), text::TINY, Ink::Background).anchored(Anchor::Middle).bold());
    }
    let caption = caption(drawing, span, axis);
    drawing.text(Label::new(&caption, [rect.left, rect.bottom + CAPTION / 2.0 + 1.0], text::TINY, Ink::Muted));
    Path::rect(rect)
}

/// The label goes inside, or after the bar if more of it fits before `limit`.
fn bar(drawing: &mut Drawing, span: &Span, rect: Rect, limit: f32, meaning: &str) -> Path {
    let ink = Ink::Tone(span.tone);
    let rect = Rect { right: (rect.right - 1.0).max(rect.left + 3.0), ..rect };
    let is_sliver = rect.width() < SIGN_ROOM;
    let outline = Path::rounded(rect.grown(-0.5, -0.5), 2.0);
    drawing.fill(outline.clone(), Ink::Background.solid());
    drawing.fill(outline.clone(), ink.faded(if is_sliver { 0.7 } else { 0.2 }));
    drawing.stroke(outline.clone(), Stroke::thin(ink.faded(0.85)));
    let middle = rect.center()[1];
    let (mut inside, mut after) = (rect.left + 5.0..rect.right - 3.0, rect.right + 4.0..limit - 3.0);
    if !meaning.is_empty() && span.tone != Tone::Neutral {
        if !is_sliver {
            drawing.sign(span.tone, [rect.left + (rect.width() / 2.0).min(7.5), middle], 2.5, ink);
            inside.start += SIGN_ROOM;
        } else if after.start + 5.0 <= after.end {
            drawing.sign(span.tone, [after.start + 2.5, middle], 2.5, ink);
            after.start += SIGN_ROOM;
        }
    }
    let room = |place: &Range<f32>| place.end - place.start;
    let is_inside = text::width(&wording(span), text::SMALL) <= room(&inside) || room(&inside) >= room(&after);
    label(drawing, span, if is_inside { inside } else { after }, middle);
    outline
}

fn instant(drawing: &mut Drawing, span: &Span, rect: Rect, limit: f32) -> Path {
    let [x, y] = [rect.left + 6.0, rect.center()[1]];
    let outline = Path::diamond([x, y], 6.5);
    drawing.fill(outline.clone(), Ink::Tone(span.tone).solid());
    drawing.sign(span.tone, [x, y], 2.0, Ink::Background);
    label(drawing, span, x + 9.0..limit, y);
    outline
}

/// A span with no label says when it is, as a picture in a wiki has no tooltip.
fn wording(span: &Span) -> String {
    match span.label.as_str() {
        "" if span.end > span.start.saturating_add(1) => format!("{}–{}", span.start, span.end - 1),
        "" => span.start.to_string(),
        label => label.to_owned(),
    }
}

fn label(drawing: &mut Drawing, span: &Span, place: Range<f32>, middle: f32) {
    let wording = wording(span);
    let fitted = text::fit(&wording, text::SMALL, place.end - place.start);
    // Part of a number would mislead.
    if !span.label.is_empty() || fitted == wording {
        let ink = if span.label.is_empty() { Ink::Muted } else { Ink::Text };
        drawing.text(Label::new(&fitted, [place.start, middle], text::SMALL, ink));
    }
}
