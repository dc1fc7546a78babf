use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

/// Sprites and boxes for each tick. X grows to the right and y downward, and the ground is at y = 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stage {
    /// The tick of the first scene.
    pub start: i32,
    pub scenes: Vec<Scene>,
    pub images: Vec<Image>,
    pub drag: Option<StageDrag>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    /// From back to front.
    pub actors: Vec<Actor>,
    /// The x of each wall that is in force.
    pub walls: Vec<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Actor {
    pub label: String,
    /// What it is doing on this tick, in a few words.
    pub status: String,
    /// Its axis.
    pub x: f32,
    pub y: f32,
    pub sprite: Option<Sprite>,
    pub boxes: Vec<StageBox>,
}

/// An image, with its point (`axis_x`, `axis_y`) placed at (`x`, `y`), then scaled and turned about that point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sprite {
    /// An index into the stage's images.
    pub image: usize,
    pub x: f32,
    pub y: f32,
    pub axis_x: f32,
    pub axis_y: f32,
    /// A negative scale mirrors.
    pub scale_x: f32,
    pub scale_y: f32,
    /// Degrees, clockwise.
    pub angle: f32,
}

/// In stage coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageBox {
    pub kind: BoxKind,
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoxKind {
    Attack,
    Hurt,
    /// A hurt box that some or all attacks pass through.
    Invulnerable,
    Reversal,
    Push,
}

/// Dragging sideways adds the distance moved to `value`, writes that to `option`, and asks again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StageDrag {
    pub option: String,
    pub value: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// A PNG file in base64, as SVG, the page and bundles all need it.
    png: Arc<str>,
}

impl Image {
    pub fn from_png(width: u32, height: u32, png: &[u8]) -> Self {
        Self { width, height, png: BASE64_STANDARD.encode(png).into() }
    }

    /// `None` if a bundle held something that is not base64.
    pub fn png(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.png.as_bytes()).ok()
    }

    /// A bundle can put any text here, so markup must escape it like other text.
    pub fn data_url(&self) -> String {
        format!("data:image/png;base64,{}", self.png)
    }
}
