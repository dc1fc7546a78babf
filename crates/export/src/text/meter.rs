//! A timeline drawn in characters.

use actionscope_model::{Lane, Timeline, Tone, sort_by_key};

use super::{grid::Grid, lines};
use crate::tabulate::last;

const MAX_COLUMNS: i64 = 96;
/// Spans that overlap go on further strips, up to this many for a lane.
const MAX_STRIPS: usize = 6;
const COLUMNS_PER_NUMBER: usize = 10;

fn symbol(tone: Tone) -> char {
    match tone {
        Tone::Neutral => '=',
        Tone::Muted => '-',
        Tone::Accent => '#',
        Tone::Startup => 's',
        Tone::Active => 'A',
        Tone::Recovery => 'r',
        Tone::Stun => '~',
        Tone::Pause => 'p',
        Tone::Invulnerable => 'i',
        Tone::Window => 'w',
        Tone::Good => '+',
        Tone::Bad => 'x',
    }
}

/// Ends with a blank line, as the table of spans follows.
pub(super) fn write(timeline: &Timeline) -> String {
    let start = i64::from(timeline.start);
    let length = i64::from(timeline.end) - start;
    if length <= 0 || timeline.lanes.is_empty() {
        return String::new();
    }
    let step = (length + MAX_COLUMNS - 1) / MAX_COLUMNS;
    let count = ((length + step - 1) / step) as usize;
    let column = |unit: i64| ((unit - start).clamp(0, length) / step) as usize;
    let strips = |lane: &Lane| {
        let mut spans: Vec<_> = lane.spans.iter().filter(|span| last(span.start, span.end) >= timeline.start).collect();
        sort_by_key(&mut spans, |span| span.start);
        // Each with the unit at which it is free again.
        let mut strips = vec![(i32::MIN, vec!['.'; count])];
        for span in spans {
            let free =
                strips.iter().position(|(end, _)| *end <= span.start).unwrap_or(strips.len()).min(MAX_STRIPS - 1);
            strips.resize(strips.len().max(free + 1), (i32::MIN, vec!['.'; count]));
            let (end, cells) = &mut strips[free];
            let last = last(span.start, span.end);
            *end = last.saturating_add(1);
            let covered = cells.iter_mut().take(column(last.into()) + 1).skip(column(span.start.into()));
            covered.for_each(|cell| *cell = if span.end > span.start { symbol(span.tone) } else { '|' });
            // Two spans of one tone would read as one.
            let first = column(span.start.into());
            if let Some([before, own, _]) = first.checked_sub(1).and_then(|before| cells.get_mut(before..first + 2))
                && before == own
                && column(last.into()) > first
                && !lane.meter
            {
                *own = '/';
            }
        }
        strips.into_iter().map(|(_, cells)| String::from_iter(cells))
    };

    let mut grid = Grid::new(vec![false; 2]);
    let numbers = (0..count).step_by(COLUMNS_PER_NUMBER).map(|column| start + column as i64 * step);
    grid.push(&timeline.unit, "");
    grid.push(&numbers.map(|number| format!("{number:<COLUMNS_PER_NUMBER$}")).collect::<String>(), "");
    for lane in &timeline.lanes {
        for (index, strip) in strips(lane).enumerate() {
            grid.push(if index == 0 { &lane.label } else { "" }, "");
            grid.push(&strip, "");
        }
    }

    let mut legend: Vec<_> =
        timeline.legend.iter().map(|(tone, meaning)| format!("{} {meaning}", symbol(*tone))).collect();
    if step > 1 {
        legend.push(format!("({step} {}s to a character)", timeline.unit));
    }
    grid.write(false) + &lines((!legend.is_empty()).then(|| legend.join("   "))) + "\n"
}
