//! Where an animation has got to.

use std::sync::Arc;

use crate::format::{Action, Animations, Frame};

/// An action with its times worked out.
#[derive(Debug, Default)]
pub struct Clip {
    pub frames: Arc<[Frame]>,
    /// The tick at which each element begins.
    starts: Vec<i32>,
    loop_start: usize,
    /// -1 if the last element holds for ever.
    pub length: i32,
    loop_length: i32,
    /// Whether any element has an attack box.
    pub attacks: bool,
}

impl Clip {
    pub(crate) fn of(animations: &Animations, action: &Action) -> Self {
        let ticks = action.frames.iter().map(|frame| frame.ticks);
        let starts = ticks.clone().scan(0, |sum: &mut i32, ticks| {
            let next = sum.saturating_add(ticks.max(0));
            Some(std::mem::replace(sum, next))
        });
        let loop_start = action.loop_start.min(action.frames.len().saturating_sub(1));
        let loop_length = ticks.skip(loop_start).fold(0, |sum: i32, ticks| match ticks {
            -1 => -1,
            _ => sum.saturating_add(ticks),
        });
        Self {
            frames: action.frames.clone(),
            starts: starts.collect(),
            loop_start,
            length: action.ticks(),
            loop_length,
            attacks: action.frames.iter().any(|frame| !animations.boxes(frame.attack).is_empty()),
        }
    }

    fn holds_at(&self, element: usize) -> bool {
        element + 1 == self.frames.len() && self.frames[element].ticks == -1
    }

    /// The first element from this one on that takes any time.
    fn lasting_from(&self, element: usize) -> Option<usize> {
        (element..self.frames.len()).find(|&element| self.frames[element].ticks > 0 || self.holds_at(element))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Playhead {
    pub clip: Arc<Clip>,
    /// The action's number.
    pub action: i32,
    /// The side whose AIR file it is from.
    pub owner: usize,
    /// Counted from 0.
    pub element: usize,
    pub(crate) element_time: i32,
    time: i32,
    /// It has played through once.
    pub(crate) finished: bool,
}

impl Playhead {
    pub(crate) fn new(clip: Arc<Clip>, action: i32, owner: usize) -> Self {
        Self { clip, action, owner, element: 0, element_time: 0, time: 0, finished: false }
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.clip.frames.get(self.element)
    }

    /// `AnimTime`: it counts up to 0.
    pub fn remaining(&self) -> i32 {
        self.time.saturating_sub(self.clip.length)
    }

    /// `AnimElemTime`, with elements counted from 1.
    #[inline]
    pub fn time_since(&self, element: i32) -> Option<i32> {
        let start = self.clip.starts.get(usize::try_from(element).ok()?.checked_sub(1)?)?;
        Some(self.time.saturating_sub(*start))
    }

    /// `AnimElemNo`: the element, from 1, that shows this many ticks from now.
    pub fn element_at(&self, offset: i32) -> Option<usize> {
        let Clip { starts, frames, loop_start, .. } = &*self.clip;
        if offset < self.time.saturating_neg() {
            return None;
        }
        let (Some(last), Some(last_start)) = (frames.last(), starts.last()) else { return Some(0) };
        let within = i64::from(self.element_time) + i64::from(offset);
        if offset <= 0 && within >= 0 {
            return Some(self.element + 1);
        }
        let mut time = i64::from(starts[self.element]) + within;
        let (again, end) = (i64::from(starts[*loop_start]), i64::from(*last_start) + i64::from(last.ticks.max(0)));
        let wraps = if time >= end { last.ticks != -1 } else { time < again && self.element >= *loop_start };
        if wraps && (last.ticks == -1 || end == again) {
            return Some(frames.len());
        } else if wraps {
            time = again + (time - again).rem_euclid(end - again);
        }
        Some(starts.partition_point(|start| i64::from(*start) <= time).max(1))
    }

    /// Goes to an element counted from 1. One that does not exist means the first.
    pub(crate) fn seek(&mut self, element: i32, time: i32) {
        let index = usize::try_from(element).ok().and_then(|element| element.checked_sub(1));
        let found = index.and_then(|index| Some((index, self.clip.frames.get(index)?.ticks)));
        let fits = found.is_some_and(|(_, ticks)| time >= 0 && (ticks == -1 || time < ticks));
        self.element = found.map_or(0, |(index, _)| index);
        self.element_time = if fits { time } else { 0 };
        self.finished = false;
        self.settle();
        self.time = self.clip.starts.get(self.element).map_or(0, |start| start.saturating_add(self.element_time));
    }

    /// Loops if the time is up, and passes over elements that take no time.
    pub(crate) fn settle(&mut self) {
        let clip = &self.clip;
        if clip.length > 0 {
            if self.time >= clip.length {
                (self.element, self.element_time) = (clip.loop_start, 0);
            }
            self.element = clip.lasting_from(self.element).unwrap_or(clip.frames.len() - 1);
        }
    }

    pub(crate) fn advance(&mut self) {
        if self.clip.frames.is_empty() {
            self.finished = true;
            return;
        }
        self.settle();
        let ticks = |this: &Self| this.clip.frames[this.element].ticks;
        if ticks(self) > 0 || self.next_element() {
            self.element_time = self.element_time.saturating_add(1);
            if self.element_time >= ticks(self) {
                self.next_element();
            }
        }
        let length = self.clip.length;
        if length != -1 && self.time >= length {
            self.time = length.saturating_sub(self.clip.loop_length);
        }
        self.time = self.time.saturating_add(1);
        self.finished |= length != -1 && self.time >= length;
    }

    /// False if that meant going back to the start of the loop.
    fn next_element(&mut self) -> bool {
        if self.clip.holds_at(self.element) {
            return true;
        }
        let next = self.clip.lasting_from(self.element + 1);
        (self.element, self.element_time) = (next.unwrap_or(self.clip.loop_start), 0);
        next.is_some()
    }
}
