//! The actions of an AIR file.

use std::{collections::BTreeMap, sync::Arc};

use super::Span;

#[derive(Clone, Debug, Default)]
pub struct Animations {
    /// An action with no frames of its own, or with `Copy Action`, already holds the frames that it stands for.
    pub actions: BTreeMap<i32, Action>,
    pub(super) boxes: Vec<Clsn>,
}

impl Animations {
    pub fn boxes(&self, boxes: Boxes) -> &[Clsn] {
        self.boxes.get(boxes.start as usize..boxes.end as usize).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Action {
    pub number: i32,
    /// The header's line.
    pub at: Span,
    pub frames: Arc<[Frame]>,
    /// The index of the frame at which looping resumes.
    pub loop_start: usize,
}

impl Action {
    /// The sum of the frames' ticks, or -1 if the last frame holds for ever.
    pub fn ticks(&self) -> i32 {
        if self.frames.last().is_some_and(|frame| frame.ticks == -1) {
            return -1;
        }
        // The engine starts counting again at an endless frame that is not the last.
        self.frames
            .iter()
            .fold(0, |sum: i32, frame| if frame.ticks == -1 { -1 } else { sum.saturating_add(frame.ticks) })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub at: Span,
    pub group: i32,
    pub number: i32,
    /// The sprite's offset from the axis, as written: a flip does not change it.
    pub x: i32,
    pub y: i32,
    /// -1 holds for ever.
    pub ticks: i32,
    pub flip_x: bool,
    pub flip_y: bool,
    pub scale_x: f32,
    pub scale_y: f32,
    /// Degrees, anticlockwise.
    pub angle: f32,
    /// Clsn1.
    pub attack: Boxes,
    /// Clsn2.
    pub hurt: Boxes,
}

/// A run of boxes, which [`Animations::boxes`] gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Boxes {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Boxes {
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A collision box, measured from the axis when facing right, with y negative upward. Its corners are sorted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clsn {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    /// Its line in the frame's file.
    pub line: u32,
}
