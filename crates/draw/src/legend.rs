//! The sign that goes with each colour, and the strip that explains both.

use actionscope_model::{BoxKind, Tone};

use crate::{Drawing, Ink, Label, Path, Rect, Stroke, text};

const SWATCH: f32 = 12.0;
const ROW: f32 = 20.0;

#[derive(Clone, Debug, PartialEq)]
pub struct LegendEntry {
    pub swatch: Swatch,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    Tone(Tone),
    Box(BoxKind),
    /// A dashed edge.
    Dashes,
}

pub(crate) fn of_tones(legend: &[(Tone, String)]) -> Vec<LegendEntry> {
    legend.iter().map(|(tone, label)| LegendEntry { swatch: Swatch::Tone(*tone), label: label.clone() }).collect()
}

/// Lines from one point to another, in a square from -1 to 1.
fn sign_lines(tone: Tone) -> &'static [[i8; 4]] {
    match tone {
        Tone::Neutral => &[],
        Tone::Muted => &[[-1, 1, 1, 1]],
        Tone::Accent => &[[-1, -1, 1, -1], [1, -1, 1, 1], [1, 1, -1, 1], [-1, 1, -1, -1]],
        Tone::Startup => &[[-1, -1, 1, 0], [1, 0, -1, 1]],
        Tone::Active => &[[0, -1, 1, 0], [1, 0, 0, 1], [0, 1, -1, 0], [-1, 0, 0, -1]],
        Tone::Recovery => &[[1, -1, -1, 0], [-1, 0, 1, 1]],
        Tone::Stun => &[[-1, 1, 1, -1]],
        Tone::Pause => &[[-1, -1, -1, 1], [1, -1, 1, 1]],
        Tone::Invulnerable => &[[-1, -1, 1, -1], [-1, 1, 1, 1]],
        Tone::Window => &[[-1, 1, 0, -1], [0, -1, 1, 1]],
        Tone::Good => &[[-1, 0, 1, 0], [0, -1, 0, 1]],
        Tone::Bad => &[[-1, -1, 1, 1], [-1, 1, 1, -1]],
    }
}

impl Drawing {
    /// What the legend says of a tone, or nothing.
    pub(crate) fn meaning(&self, tone: Tone) -> String {
        let entry = self.legend.iter().find(|entry| entry.swatch == Swatch::Tone(tone));
        entry.map(|entry| entry.label.clone()).unwrap_or_default()
    }

    /// Tells a tone apart for those who cannot see its colour.
    pub(crate) fn sign(&mut self, tone: Tone, [x, y]: [f32; 2], radius: f32, ink: Ink) {
        let mut path = Path::default();
        for line in sign_lines(tone) {
            let [x1, y1, x2, y2] = line.map(|offset| f32::from(offset) * radius);
            path.add_line([x + x1, y + y1], [x + x2, y + y2]);
        }
        self.stroke(path, Stroke { width: 1.2, ..Stroke::thin(ink.solid()) });
    }

    pub(crate) fn swatch(&mut self, swatch: Swatch, [x, y]: [f32; 2]) {
        let square = Rect::sized(x, y, 0.0, 0.0).grown(SWATCH / 2.0, SWATCH / 2.0);
        match swatch {
            Swatch::Tone(tone) => {
                self.fill(Path::rounded(square, 2.0), Ink::Tone(tone).solid());
                self.sign(tone, [x, y], 2.5, Ink::Background);
            }
            Swatch::Box(kind) => self.stage_box(kind, square.grown(0.5, 0.5)),
            Swatch::Dashes => {
                let dashes = Stroke { paint: Ink::Muted.solid(), width: 1.4, dash: 3.0 };
                self.stroke(Path::line([x - 7.5, y], [x + 7.5, y]), dashes);
            }
        }
    }

    /// The legend as a drawing of its own, wrapped to `width`. Its height is 0 when there is nothing to explain.
    pub fn legend_strip(&self, width: f32) -> Drawing {
        let mut strip = Drawing::default();
        let mut x = f32::INFINITY;
        for entry in &self.legend {
            let label = text::fit(&entry.label, text::SMALL, width - SWATCH - 8.0);
            let length = SWATCH + 8.0 + text::width(&label, text::SMALL);
            if x + length > width || strip.height == 0.0 {
                x = 0.0;
                strip.height += ROW;
            }
            let middle = strip.height - ROW / 2.0;
            strip.swatch(entry.swatch, [x + 2.0 + SWATCH / 2.0, middle]);
            strip.text(Label::new(&label, [x + SWATCH + 8.0, middle], text::SMALL, Ink::Muted));
            strip.width = strip.width.max(x + length + 4.0);
            x += length + 12.0;
        }
        strip
    }
}
