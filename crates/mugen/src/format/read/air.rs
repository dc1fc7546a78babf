//! The actions of an AIR file.

use std::collections::btree_map::Entry;

use actionscope_model::Diagnostic;

use super::{
    CodeLine, Reader, code_lines, leading_integer, leading_integers, leading_number, quoted, split_at_byte, strip_word,
};
use crate::format::{Action, Animations, Boxes, Clsn, Frame};

/// How many `Copy Action` lines may lead to one another.
const MAX_COPY_CHAIN: usize = 8;
/// The most boxes that a header may announce and not list. The engine fills those in as empty ones.
const MAX_UNLISTED_BOXES: u32 = 32;

/// The most boxes under one header.
const MAX_BOXES: u32 = 1000;
/// The most frames that a file's actions may take from one another, in all.
const MAX_COPIED_FRAMES: usize = 1_000_000;

/// The action being read.
#[derive(Default)]
struct Draft {
    action: Action,
    frames: Vec<Frame>,
    /// Where a `Loopstart` with no frame after it yet would resume.
    pending_loop: Option<usize>,
    /// For attack and hurt boxes: those of the next frame, and those of any frame that has none.
    next: [Option<Boxes>; 2],
    defaults: [Boxes; 2],
    copy_of: Option<i32>,
}

struct AirReader<'a, 'r> {
    reader: &'r mut Reader<'a>,
    animations: &'r mut Animations,
    draft: Option<Draft>,
    /// The line of the last box header, and the boxes that it still expects.
    expected: (u32, Boxes),
    /// Actions with no frames, which take those of the next action that has some.
    empty: Vec<i32>,
    copies: Vec<(i32, i32)>,
}

/// Adds a file's actions. Those already there stay.
pub fn read(reader: &mut Reader, animations: &mut Animations) {
    let text = reader.text;
    let (draft, expected, empty, copies) = Default::default();
    let mut air = AirReader { reader, animations, draft, expected, empty, copies };
    for line in code_lines(text) {
        if air.box_line(line) {
            continue;
        }
        air.finish_boxes();
        if line.code.starts_with('[') {
            air.finish_action();
            air.draft = action_number(line).map(|number| {
                let action = Action { number, at: air.reader.span(line.number, line.whole), ..Action::default() };
                Draft { action, ..Draft::default() }
            });
        } else {
            air.line(line);
        }
    }
    air.finish_boxes();
    air.finish_action();
    air.resolve_copies();
}

fn action_number(line: CodeLine) -> Option<i32> {
    let rest = strip_word(line.header()?, "begin")?;
    strip_word(rest.trim_start(), "action").map(leading_integer)
}

impl AirReader<'_, '_> {
    /// Takes the line if it is a box that the last header expects. Its own digit and index mean nothing.
    fn box_line(&mut self, line: CodeLine) -> bool {
        let expected = &mut self.expected.1;
        let corners = strip_word(line.code, "clsn").and_then(|rest| split_at_byte(rest, b'='));
        let Some((_, corners)) = corners.filter(|_| !expected.is_empty()) else { return false };
        let Some(([x1, y1, x2, y2], _)) = leading_integers(corners) else { return false };
        let [left, top, right, bottom] = [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)].map(|edge| edge as f32);
        self.animations.boxes.push(Clsn { left, top, right, bottom, line: line.number });
        expected.start += 1;
        true
    }

    fn finish_boxes(&mut self) {
        let (line, expected) = std::mem::take(&mut self.expected);
        if expected.is_empty() {
            return;
        }
        let message = format!("this header counts {} more boxes than follow it", expected.len());
        self.reader.remark(line, Diagnostic::warning("box-count", message).with_fix("Correct the count."));
        let end = expected.end.min(expected.start + MAX_UNLISTED_BOXES);
        self.animations.boxes.resize(end as usize, Clsn { line, ..Clsn::default() });
        if let Some(draft) = &mut self.draft {
            let all = draft.next.iter_mut().flatten().chain(&mut draft.defaults);
            all.for_each(|boxes| boxes.end = boxes.end.min(end));
        }
    }

    fn line(&mut self, line: CodeLine) {
        let Some(draft) = self.draft.as_mut().filter(|draft| draft.copy_of.is_none()) else { return };
        if line.code.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') {
            let Some(frame) = frame(line.code) else {
                let message = format!("{} is not a frame, which needs five numbers", quoted(line.code));
                let remark = Diagnostic::warning("bad-frame", message).with_fix("Write group, number, x, y, ticks.");
                return self.reader.remark(line.number, remark);
            };
            let [attack, hurt] = [0, 1].map(|kind| draft.next[kind].take().unwrap_or(draft.defaults[kind]));
            draft.action.loop_start = draft.pending_loop.take().unwrap_or(draft.action.loop_start);
            draft.frames.push(Frame { at: self.reader.span(line.number, line.code), attack, hurt, ..frame });
        } else if let Some(rest) = strip_word(line.code, "clsn") {
            let kind = b"12".iter().position(|digit| rest.as_bytes().first() == Some(digit));
            match (kind, split_at_byte(rest, b':').map(|(_, count)| u32::try_from(leading_integer(count)))) {
                (Some(kind), Some(Ok(count))) => {
                    let start = self.animations.boxes.len() as u32;
                    let boxes = Boxes { start, end: start + count.min(MAX_BOXES) };
                    draft.next[kind] = Some(boxes);
                    if strip_word(&rest[1..], "default").is_some() {
                        draft.defaults[kind] = boxes;
                    }
                    self.expected = (line.number, boxes);
                }
                _ => {
                    let remark = Diagnostic::warning("box-count", "no header counts this box, so it is ignored");
                    self.reader.remark(line.number, remark.with_fix("Raise the count in the `Clsn` line above it."));
                }
            }
        } else if strip_word(line.code, "loopstart").is_some() {
            draft.pending_loop = Some(draft.frames.len());
        } else if let Some(number) = strip_word(line.code, "copy action") {
            draft.copy_of = number.trim().parse().ok();
        }
    }

    fn finish_action(&mut self) {
        let Some(Draft { mut action, frames, copy_of, .. }) = self.draft.take() else { return };
        action.frames = frames.into();
        let number = action.number;
        let actions = &mut self.animations.actions;
        match actions.entry(number) {
            Entry::Occupied(first) if first.get().at.file == action.at.file => {
                let message = format!("action {number} is already defined on line {}, which wins", first.get().at.line);
                let remark =
                    Diagnostic::warning("repeated-action", message).with_fix("Renumber or remove one of them.");
                self.reader.remark(action.at.line, remark);
            }
            Entry::Occupied(_) => {}
            Entry::Vacant(entry) => {
                let is_empty = entry.insert(action).frames.is_empty();
                match copy_of {
                    Some(source) => self.copies.push((number, source)),
                    None if is_empty => return self.empty.push(number),
                    None => {}
                }
            }
        }
        self.copies.extend(self.empty.drain(..).map(|empty| (empty, number)));
    }

    fn resolve_copies(&mut self) {
        let actions = &mut self.animations.actions;
        let mut copied = 0;
        for _ in 0..MAX_COPY_CHAIN {
            self.copies.retain(|(number, source)| {
                let source = actions.get(source).filter(|source| !source.frames.is_empty()).cloned();
                let Some((source, action)) = source.zip(actions.get_mut(number)) else { return true };
                copied = source.frames.len().saturating_add(copied);
                if copied <= MAX_COPIED_FRAMES {
                    (action.frames, action.loop_start) = (source.frames, source.loop_start);
                }
                false
            });
        }
        if copied > MAX_COPIED_FRAMES {
            let message =
                format!("actions copy more than the limit of {MAX_COPIED_FRAMES} frames, so some are left empty");
            self.reader.remark(1, Diagnostic::error("too-many-frames", message));
        }
    }
}

fn frame(code: &str) -> Option<Frame> {
    let ([group, number, x, y, ticks], rest) = leading_integers(code)?;
    let plain = Frame { group, number, x, y, ticks, scale_x: 1.0, scale_y: 1.0, ..Frame::default() };
    if rest.is_empty() {
        return Some(plain);
    }
    let mut fields = rest.split(',');
    let flip = fields.next().unwrap_or_default();
    let mut numbers = fields.skip(1).map(leading_number);
    let [scale_x, scale_y, angle] = [1.0, 1.0, 0.0].map(|default| numbers.next().flatten().unwrap_or(default) as f32);
    Some(Frame {
        flip_x: flip.contains(['H', 'h']),
        flip_y: flip.contains(['V', 'v']),
        scale_x,
        scale_y,
        angle,
        ..plain
    })
}
