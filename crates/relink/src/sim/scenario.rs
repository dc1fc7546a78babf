//! What the player does.

use std::fmt;

use actionscope_model::{Error, Result, sort_by_key};

use crate::{
    Frame,
    character::{Button, Choices, MAX_FRAME},
};

const MAX_INPUTS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub button: Button,
    pub at: Frame,
    /// The first frame on which it is up again.
    pub release: Frame,
}

impl Press {
    pub fn tap(button: Button, at: Frame) -> Self {
        Self { button, at, release: at + 1 }
    }

    pub fn is_hold(&self) -> bool {
        self.release > self.at + 1
    }

    pub fn is_down(&self, frame: Frame) -> bool {
        (self.at..self.release).contains(&frame)
    }
}

impl fmt::Display for Press {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}@{}", self.button, self.at)?;
        if self.is_hold() { write!(formatter, "-{}", self.release - 1) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// The action that starts on frame 0.
    pub start: i32,
    /// By frame.
    pub presses: Vec<Press>,
    /// Each frame on which a skill is asked for, with its action. By frame.
    pub skills: Vec<(Frame, i32)>,
    pub miss: bool,
    /// How many frames a press that comes too early is kept.
    pub buffer: Frame,
    pub choices: Choices,
}

impl Scenario {
    /// The presses as the `input` option takes them.
    pub fn input(&self) -> String {
        self.presses.iter().map(Press::to_string).collect::<Vec<_>>().join(",")
    }
}

/// Reads `X@20,Y@45-70`. A hold includes its last frame.
pub fn parse_presses(text: &str) -> Result<Vec<Press>> {
    let mut presses = parse_list(text, "a press such as X@20 or a hold such as Y@45-70", |name, frames| {
        let button = Button::ALL.into_iter().find(|button| button.to_string().eq_ignore_ascii_case(name))?;
        let (first, last) = frames.split_once('-').unwrap_or((frames, frames));
        let (at, last) = (frame(first)?, frame(last)?);
        (at <= last).then_some(Press { button, at, release: last + 1 })
    })?;
    sort_by_key(&mut presses, |press| press.at);
    Ok(presses)
}

/// Reads `1000@120,1001@400`.
pub fn parse_skills(text: &str) -> Result<Vec<(Frame, i32)>> {
    let mut skills =
        parse_list(text, "an action and a frame, such as 1000@120", |id, at| Some((frame(at)?, id.parse().ok()?)))?;
    sort_by_key(&mut skills, |&(frame, _)| frame);
    Ok(skills)
}

fn frame(text: &str) -> Option<Frame> {
    text.parse().ok().filter(|frame| (0..MAX_FRAME).contains(frame))
}

fn parse_list<T>(text: &str, expected: &str, parse: impl Fn(&str, &str) -> Option<T>) -> Result<Vec<T>> {
    let items = text.split([',', ';', ' ']).filter(|item| !item.is_empty());
    if items.clone().count() > MAX_INPUTS {
        return Err(Error::usage(format!("more than {MAX_INPUTS} inputs is past the limit")));
    }
    let wrong = |item| Error::usage(format!("`{item}` is not {expected}, with frames from 0 to {}", MAX_FRAME - 1));
    items
        .map(|item| item.split_once('@').and_then(|(name, frames)| parse(name, frames)).ok_or_else(|| wrong(item)))
        .collect()
}
