//! A timeline drawn in characters.

use actionscope_model::{Lane, Timeline, Tone};

use super::{grid::Grid, lines};

const MAX_COLUMNS: i64 = 96;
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
    let strip = |lane: &Lane| {
        let mut cells = vec!['.'; count];
        for span in lane.spans.iter().filter(|span| span.end.max(span.start.saturating_add(1)) > timeline.start) {
            let last = crate::tabulate::last(span.start, span.end);
            let covered = cells.iter_mut().take(column(last.into()) + 1).skip(column(span.start.into()));
            covered.for_each(|cell| *cell = if span.end > span.start { symbol(span.tone) } else { '|' });
        }
        String::from_iter(cells)
    };

    let mut grid = Grid::new(vec![false; 2]);
    let numbers = (0..count).step_by(COLUMNS_PER_NUMBER).map(|column| start + column as i64 * step);
    grid.push(&timeline.unit, "");
    grid.push(&numbers.map(|number| format!("{number:<COLUMNS_PER_NUMBER$}")).collect::<String>(), "");
    for lane in &timeline.lanes {
        grid.push(&lane.label, "");
        grid.push(&strip(lane), "");
    }

    let mut legend: Vec<_> =
        timeline.legend.iter().map(|(tone, meaning)| format!("{} {meaning}", symbol(*tone))).collect();
    if step > 1 {
        legend.push(format!("({step} {}s to a character)", timeline.unit));
    }
    grid.write(false) + &lines((!legend.is_empty()).then(|| legend.join("   "))) + "\n"
}
