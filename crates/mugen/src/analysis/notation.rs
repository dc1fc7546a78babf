//! Commands in numpad notation: 2 is down, 6 is forward, and 236X is a quarter circle and the X button.

use crate::format::{Command, Key, Step};

/// A hold at least this long is a charge, written as in `[4]6X`.
const CHARGE_TICKS: i32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// A direction that is only held, as in `/$D`.
    pub held: Option<u8>,
    /// The steps before the last buttons.
    pub motion: String,
    pub buttons: Vec<String>,
}

impl Notation {
    pub fn of(command: &Command) -> Self {
        let mut notation = Self::default();
        for step in &command.steps {
            notation.push(step, command.steps.len() == 1);
        }
        notation
    }

    fn push(&mut self, step: &Step, is_alone: bool) {
        if !self.buttons.is_empty() {
            self.motion += &(std::mem::take(&mut self.buttons).join("+") + ",");
        }
        for key in step.keys.iter().take(if step.any { 1 } else { usize::MAX }) {
            match key.key {
                Key::Direction(direction) if is_alone && key.held => self.hold(direction),
                Key::Direction(direction) if key.charge >= CHARGE_TICKS => self.motion += &format!("[{direction}]"),
                Key::Direction(direction) => self.motion += &direction.to_string(),
                Key::Button(button) => {
                    let name = if button == 's' { "Start".into() } else { button.to_ascii_uppercase().to_string() };
                    self.buttons.push(if key.held { format!("[{name}]") } else { name });
                }
            }
        }
    }

    /// Down and forward together make 3.
    fn hold(&mut self, direction: u8) {
        let offset = |direction: u8| (i32::from(direction - 1) % 3 - 1, i32::from(direction - 1) / 3 - 1);
        let (old, new) = (offset(self.held.unwrap_or(5)), offset(direction));
        self.held = Some((5 + (old.0 + new.0).signum() + 3 * (old.1 + new.1).signum()) as u8);
    }

    /// Both at once.
    pub fn and(mut self, other: &Self) -> Self {
        other.held.into_iter().for_each(|direction| self.hold(direction));
        if other.motion.len() > self.motion.len() {
            self.motion.clone_from(&other.motion);
        }
        for button in &other.buttons {
            if !self.buttons.contains(button) {
                self.buttons.push(button.clone());
            }
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// `neutral` stands before buttons that have no direction.
    pub fn text(&self, neutral: &str) -> String {
        let direction = match self.held {
            _ if !self.motion.is_empty() => self.motion.clone(),
            Some(direction) if self.buttons.is_empty() => format!("[{direction}]"),
            Some(direction) => direction.to_string(),
            None if self.buttons == ["Start"] || self.buttons.is_empty() => String::new(),
            None => neutral.into(),
        };
        direction + &self.buttons.join("+")
    }
}

/// Whether a person could enter it. Authors detect the computer player with commands that nobody can.
pub fn is_humanly_possible(command: &Command) -> bool {
    let steps = command.steps.len() as i32;
    steps > 0 && command.time > 0 && (steps <= 2 || command.time >= steps) && steps <= 16
}
