//! Lanes of spans under a ruler.

mod lane;

use std::ops::Range;

use actionscope_model::{Marker, Timeline};

use crate::{Anchor, Drawing, Ink, Item, Label, Path, Rect, Stroke, legend, text};

const RULER: f32 = 20.0;
const RIGHT_MARGIN: f32 = 10.0;
const MAX_LABEL_WIDTH: f32 = 190.0;
const MIN_METER_UNIT: f32 = 7.0;
const MIN_UNIT: f32 = 1.0;
const MAX_UNIT: f32 = 32.0;
/// Units shrink below their minimum to stay within this, which bounds the work for an absurd length.
const MAX_WIDTH: f32 = 30_000.0;
const MARKER_ROW: f32 = 16.0;
const MAX_MARKER_ROWS: usize = 4;

/// Where a timeline's units and lanes are in its drawing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    pub start: i32,
    /// The unit after the last.
    pub end: i32,
    /// The x of the first unit's left edge. Lane labels are to the left of it.
    pub left: f32,
    pub unit_width: f32,
    /// The top and bottom of each lane.
    pub lanes: Vec<Range<f32>>,
}

impl Axis {
    /// The left edge of a unit, kept within the timeline.
    pub fn x(&self, unit: i32) -> f32 {
        self.left + unit.min(self.end).max(self.start).abs_diff(self.start) as f32 * self.unit_width
    }

    /// The nearest unit of the timeline.
    pub fn unit_at(&self, x: f32) -> i32 {
        let unit = self.start.saturating_add_unsigned(((x - self.left) / self.unit_width) as u32);
        unit.min(self.end.saturating_sub(1)).max(self.start)
    }

    pub fn lane_at(&self, y: f32) -> Option<usize> {
        self.lanes.iter().position(|lane| lane.contains(&y))
    }

    /// From the top of the first lane to the bottom of the last.
    pub fn y_range(&self) -> Range<f32> {
        RULER..self.lanes.last().map_or(RULER, |lane| lane.end)
    }

    /// Frames one unit across all lanes.
    pub fn cursor(&self, unit: i32) -> Item {
        let lanes = self.y_range();
        let (left, right) = (self.x(unit) - 0.5, self.x(unit.saturating_add(1)) - 0.5);
        let frame = Rect { left, top: lanes.start + 1.5, right, bottom: lanes.end - 0.5 };
        Item::Stroke(Path::rect(frame), Stroke::thin(Ink::Text.solid()))
    }

    fn right(&self) -> f32 {
        self.x(self.end)
    }

    fn middle(&self, unit: i32) -> f32 {
        (self.x(unit) + self.x(unit.saturating_add(1))) / 2.0
    }
}

/// The drawing is wider than `width` when the units would otherwise be too narrow to read.
pub fn timeline(timeline: &Timeline, width: f32) -> (Drawing, Axis) {
    draw(timeline, fit(timeline, width, MIN_METER_UNIT))
}

/// For a picture, which cannot scroll: a long meter gives up its cells to fit `width`.
pub fn squeezed_timeline(timeline: &Timeline, width: f32) -> (Drawing, Axis) {
    draw(timeline, fit(timeline, width, MIN_UNIT))
}

fn draw(timeline: &Timeline, mut axis: Axis) -> (Drawing, Axis) {
    let mut lanes = Drawing { legend: legend::of_tones(&timeline.legend), ..Drawing::sized(0.0, RULER) };
    for index in 0..timeline.lanes.len() {
        let top = lanes.height;
        lane::draw(&mut lanes, timeline, index, &axis);
        axis.lanes.push(top..lanes.height);
    }
    let mut drawing =
        Drawing { legend: lanes.legend, ..Drawing::sized(axis.right() + RIGHT_MARGIN, lanes.height + 1.0) };
    ruler(&mut drawing, &timeline.unit, &axis);
    markers(&mut drawing, timeline, &axis);
    drawing.items.extend(lanes.items);
    (drawing, axis)
}

fn fit(timeline: &Timeline, width: f32, min_meter_unit: f32) -> Axis {
    let labels = timeline.lanes.iter().map(|lane| &lane.label).chain([&timeline.unit]);
    let widest = labels.map(|label| text::width(label, text::BODY)).fold(0.0, f32::max);
    let left = widest.min(MAX_LABEL_WIDTH).min((width * 0.3).max(60.0)).ceil() + 12.0;
    let end = timeline.end.max(timeline.start.saturating_add(1));
    let count = end.abs_diff(timeline.start).max(1) as f32;
    let has_meter = timeline.lanes.iter().any(|lane| lane.meter);
    let share = ((width - left - RIGHT_MARGIN) / count).min(MAX_UNIT);
    let share = share.max(if has_meter { min_meter_unit } else { MIN_UNIT });
    // Whole pixels keep a meter's cells even.
    let unit_width = if has_meter && share >= lane::MIN_CELL { share.floor() } else { share };
    Axis { start: timeline.start, end, left, unit_width: unit_width.min(MAX_WIDTH / count), lanes: Vec::new() }
}

fn ruler(drawing: &mut Drawing, unit: &str, axis: &Axis) {
    let name = text::fit(unit, text::TINY, axis.left - 12.0);
    drawing.text(Label::new(&name, [0.0, RULER / 2.0 - 1.0], text::TINY, Ink::Muted));
    let room = text::width(&axis.end.to_string(), text::TINY).max(text::width(&axis.start.to_string(), text::TINY));
    let mut steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let step = steps.find(|&step| step != 2 && step as f32 * axis.unit_width >= room + 10.0).unwrap_or(i64::MAX / 2);
    let (start, end) = (i64::from(axis.start), i64::from(axis.end));
    let bottom = axis.y_range().end;
    let mut grid = Path::default();
    let mut next = start;
    while next < end {
        let unit = next as i32;
        next += step - next.rem_euclid(step);
        if (next - i64::from(unit)) as f32 * axis.unit_width < room + 4.0 {
            continue;
        }
        let label = Label::new(&unit.to_string(), [axis.middle(unit), RULER / 2.0 - 1.0], text::TINY, Ink::Muted);
        drawing.text(label.anchored(Anchor::Middle));
        let x = axis.x(unit).round() - 0.5;
        grid.add_line([x, RULER - 4.0], [x, bottom]);
    }
    drawing.stroke(grid, Stroke::thin(Ink::Line.faded(0.6)));
    let mut rules = Path::default();
    for y in axis.lanes.iter().map(|lane| lane.end).chain([RULER]) {
        rules.add_line([0.0, y + 0.5], [axis.right(), y + 0.5]);
    }
    drawing.stroke(rules, Stroke::thin(Ink::Line.solid()));
}

/// Their labels go under the lanes, in as many rows as keep them apart.
fn markers(drawing: &mut Drawing, timeline: &Timeline, axis: &Axis) {
    let top = drawing.height + 2.0;
    let shown: Vec<&Marker> =
        timeline.markers.iter().filter(|marker| (axis.start..=axis.end).contains(&marker.at)).collect();
    let labels: Vec<_> = shown.iter().map(|marker| text::fit(&marker.label, text::SMALL, 220.0)).collect();
    let extent = |(marker, label): (&&Marker, &String)| {
        let (x, length) = (axis.middle(marker.at), text::width(label, text::SMALL) + 12.0);
        if x + length > drawing.width && x > length { x - length..x + 6.0 } else { x - 6.0..x + length }
    };
    let extents: Vec<_> = shown.iter().zip(&labels).map(extent).collect();
    // Packing from the right lets a label pass under the later markers, and not through their lines.
    let mirrored: Vec<_> = extents.iter().map(|extent| -extent.end..-extent.start).collect();
    for (index, row) in lane::pack(&mirrored, MAX_MARKER_ROWS).into_iter().enumerate() {
        let (marker, first) = (shown[index], drawing.items.len());
        let (x, ink) = (axis.middle(marker.at), Ink::Tone(marker.tone));
        let y = top + (row.unwrap_or(0) as f32 + 0.5) * MARKER_ROW;
        drawing.stroke(Path::line([x, RULER], [x, y]), Stroke { dash: 2.0, ..Stroke::thin(ink.solid()) });
        drawing.fill(Path::rounded(Rect::sized(x - 3.0, y - 3.0, 6.0, 6.0), 3.0), ink.solid());
        if row.is_some() {
            let (offset, anchor) =
                if extents[index].start < x - 7.0 { (-7.0, Anchor::End) } else { (7.0, Anchor::Start) };
            drawing.text(Label::new(&labels[index], [x + offset, y], text::SMALL, Ink::Text).anchored(anchor));
        }
        drawing.group_from(first, &[&marker.label, &format!("{} {}", timeline.unit, marker.at)], None);
        drawing.height = drawing.height.max(y + MARKER_ROW / 2.0);
    }
}
