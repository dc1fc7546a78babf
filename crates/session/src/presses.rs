//! The presses and holds that a user places on a timeline, written as in `X@20,Y@45-70`.

use std::fmt;

use actionscope_model::sort_by_key;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Presses(Vec<Press>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Press {
    button: String,
    first: i32,
    last: i32,
}

impl Presses {
    /// Leaves out what it cannot read. The engine has already reported that.
    pub fn parse(text: &str) -> Self {
        let press = |entry: &str| {
            let (button, frames) = entry.split_once('@')?;
            let (first, last) = frames.split_once('-').unwrap_or((frames, frames));
            let button = button.trim().to_ascii_uppercase();
            Some(Press { button, first: first.trim().parse().ok()?, last: last.trim().parse().ok()? })
        };
        Self(text.split(',').filter_map(press).collect())
    }

    /// Holds `button` between two frames, in place of its presses there.
    pub fn place(&mut self, button: &str, from: i32, to: i32) {
        let (first, last) = (from.min(to), from.max(to));
        self.remove(button, first, last);
        self.0.push(Press { button: button.to_ascii_uppercase(), first, last });
        sort_by_key(&mut self.0, |press| press.first);
    }

    pub fn remove(&mut self, button: &str, first: i32, last: i32) {
        self.0.retain(|press| !press.button.eq_ignore_ascii_case(button) || press.last < first || press.first > last);
    }
}

impl fmt::Display for Presses {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Press { button, first, last }) in self.0.iter().enumerate() {
            write!(formatter, "{}{button}@{first}", if index == 0 { "" } else { "," })?;
            if last > first {
                write!(formatter, "-{last}")?;
            }
        }
        Ok(())
    }
}
