//! Colours by role.

use actionscope_model::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Background,
    Panel,
    Text,
    Muted,
    Line,
    Tone(Tone),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

impl Ink {
    /// The CSS custom property that holds it in the page, without the dashes.
    pub fn variable(self) -> String {
        match self {
            Self::Background => "bg".into(),
            Self::Panel => "panel".into(),
            Self::Text => "text".into(),
            Self::Muted => "muted".into(),
            Self::Line => "line".into(),
            Self::Tone(tone) => format!("tone-{}", tone.name()),
        }
    }

    /// As `0xRRGGBB`. A test keeps the tones in `www/drawing.css` the same as these.
    pub fn color(self, theme: Theme) -> u32 {
        let (light, dark) = match self {
            Self::Background => (0xffffff, 0x16181d),
            Self::Panel => (0xf5f6f8, 0x1e2128),
            Self::Text => (0x1c2028, 0xe4e7ec),
            Self::Muted => (0x606978, 0x9aa3b2),
            Self::Line => (0xd9dde3, 0x343945),
            Self::Tone(Tone::Neutral) => (0x66738a, 0x93a0b6),
            Self::Tone(Tone::Muted) => (0x9aa2af, 0x6b7482),
            Self::Tone(Tone::Accent) => (0x4f5bd5, 0x8f9bff),
            Self::Tone(Tone::Startup) => (0x0c9672, 0x2fcfa2),
            Self::Tone(Tone::Active) => (0xd62f5c, 0xff5f87),
            Self::Tone(Tone::Recovery) => (0x1c74d1, 0x55a7f7),
            Self::Tone(Tone::Stun) => (0xb88400, 0xf2d13d),
            Self::Tone(Tone::Pause) => (0x8a63c9, 0xb79af0),
            Self::Tone(Tone::Invulnerable) => (0x148ea1, 0xb5e6ee),
            Self::Tone(Tone::Window) => (0xd4650f, 0xfb9d4b),
            Self::Tone(Tone::Good) => (0x2a8f3c, 0x63cf75),
            Self::Tone(Tone::Bad) => (0xcf3526, 0xff7566),
        };
        if theme == Theme::Dark { dark } else { light }
    }

    pub(crate) fn faded(self, opacity: f32) -> Paint {
        Paint { ink: self, opacity }
    }

    pub(crate) fn solid(self) -> Paint {
        self.faded(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f32,
}
