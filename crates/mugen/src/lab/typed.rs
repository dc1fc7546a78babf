//! Input as players write it, such as `5X 236X`, turned into keys for the character's own commands to read.

use actionscope_model::{Error, Result};

use super::{repertoire::is_footwork, script::blows_on};
use crate::{
    Loaded,
    frame_data::MAX_TICKS,
    sim::{ATTACKER, DEFENDER, Keys, Press, World},
};

const MAX_WORDS: usize = 40;
const MAX_WORD_LENGTH: usize = 40;
/// How long an input without a tick waits for its chance.
const MAX_WAIT: usize = 240;
/// `[4]` is held for the character's longest charge, within these bounds.
const HOLD_TICKS: (i32, i32) = (30, 180);

/// One input, such as `236X@20`.
pub struct Word {
    pub text: String,
    /// The keys of each tick. The buttons are on the last.
    frames: Vec<Keys>,
    /// The tick of its last frame, and the one until which that is held.
    ticks: Option<(i32, i32)>,
}

impl Word {
    pub fn is_airborne(&self) -> bool {
        self.text.starts_with("j.")
    }

    fn presses(&self, first: i32) -> impl Iterator<Item = Press> {
        let end = first + self.frames.len() as i32 - 1;
        self.frames.iter().zip(first..).map(move |(&keys, tick)| {
            let held_until = self.ticks.filter(|_| tick == end).map_or(tick, |(_, last)| last.max(tick));
            Press { keys, first: tick, last: held_until }
        })
    }
}

pub fn read(loaded: &Loaded, text: &str) -> Result<Vec<Word>> {
    let keys = loaded.character.commands.iter().flat_map(|command| &command.steps).flat_map(|step| &step.keys);
    let hold = keys.map(|key| key.charge.saturating_add(1)).max().unwrap_or(0).clamp(HOLD_TICKS.0, HOLD_TICKS.1);
    let words: Vec<&str> = text.split([' ', ',', '>', '~']).filter(|word| !word.is_empty()).collect();
    if words.len() > MAX_WORDS {
        return Err(Error::usage(format!("an input may have at most {MAX_WORDS} parts")));
    }
    let wrong = |word| Error::usage(format!("`{word}` is not an input, such as 5X, 236X, [4]6Y, X+Y, j.A or 2B@20"));
    words.into_iter().map(|word| read_word(word, hold as usize).ok_or_else(|| wrong(word))).collect()
}

fn read_word(word: &str, hold: usize) -> Option<Word> {
    let (text, when) = word.split_once('@').map_or((word, None), |(text, when)| (text, Some(when)));
    let tick = |text: &str| text.parse().ok().filter(|tick| (1..=MAX_TICKS).contains(tick));
    let ticks = match when.map(|when| when.split_once('-').unwrap_or((when, when))) {
        Some((first, last)) => Some((tick(first)?, tick(last)?)),
        None => None,
    };
    let lower = text.to_ascii_lowercase().replace("start", "s");
    let symbols = lower.strip_prefix('j').map_or(lower.as_str(), |rest| rest.trim_start_matches('.'));
    let frames = frames(symbols, hold).filter(|frames| !frames.is_empty() && word.len() <= MAX_WORD_LENGTH)?;
    let prefix = if symbols.len() < lower.len() { "j." } else { "" };
    Some(Word { text: format!("{prefix}{}", symbols.to_ascii_uppercase()), frames, ticks })
}

/// Each direction takes a tick, and the buttons one more.
fn frames(symbols: &str, hold: usize) -> Option<Vec<Keys>> {
    let (mut frames, mut direction, mut buttons) = (Vec::new(), Keys::default(), None::<Keys>);
    let (mut length, mut button_length) = (1, 1);
    for symbol in symbols.chars().filter(|symbol| *symbol != '+') {
        match symbol {
            '[' => length = hold,
            ']' => length = 1,
            '1'..='9' if buttons.is_none() => {
                let next = Keys::from_symbol(symbol)?;
                if next == direction && !frames.is_empty() {
                    frames.push(Keys::default());
                }
                direction = next;
                frames.extend(std::iter::repeat_n(next, length));
            }
            'a'..='z' => {
                buttons = Some(buttons.unwrap_or_default().with(Keys::from_symbol(symbol)?));
                button_length = button_length.max(length);
            }
            _ => return None,
        }
    }
    if let Some(buttons) = buttons {
        frames.pop_if(|last| *last == Keys::default());
        frames.extend(std::iter::repeat_n(direction.with(buttons), button_length));
    }
    Some(frames)
}

/// The presses for all the words, and those of them that never started anything.
pub fn plan<'a>(loaded: &Loaded, words: &'a [Word], mut world: World) -> (Vec<Press>, Vec<&'a Word>) {
    let (mut presses, mut idle) = (Vec::new(), Vec::new());
    for word in words {
        let (first, settled) = match word.ticks {
            Some((tick, _)) => ((tick + 1 - word.frames.len() as i32).max(1), tick),
            None => first_chance(loaded, word, &world, &presses).unwrap_or_else(|| {
                idle.push(word);
                (world.tick + 2, world.tick + 1 + word.frames.len() as i32)
            }),
        };
        presses.extend(word.presses(first));
        while world.tick < settled.min(MAX_TICKS) && !world.halted {
            step(&mut world, &presses);
        }
    }
    (presses, idle)
}

fn step(world: &mut World, presses: &[Press]) {
    let down = presses.iter().filter(|press| (press.first..=press.last).contains(&(world.tick + 1)));
    world.hold(ATTACKER, down.fold(Keys::default(), |all, press| all.with(press.keys)));
    world.step();
}

/// The first tick from which the word starts its move, once the move before it has hit, and the tick on which it does.
fn first_chance(loaded: &Loaded, word: &Word, from: &World, earlier: &[Press]) -> Option<(i32, i32)> {
    let is_its_input = |input: &String| {
        let last = input.rsplit(['~', ',']).next().unwrap_or_default();
        last.trim_start_matches('5') == word.text.trim_start_matches('5')
    };
    let named = loaded.entries().iter().filter(|(_, entry)| entry.inputs.iter().any(is_its_input));
    let named: Vec<i32> = named.map(|(state, _)| *state).collect();
    let (mut untouched, mut states, mut contact) = (from.clone(), Vec::new(), None);
    let mut is_busy = !from.attacker().ctrl;
    for _ in 0..MAX_WAIT + word.frames.len() {
        step(&mut untouched, earlier);
        let attacker = untouched.attacker();
        states.push((attacker.state.number, attacker.state.time));
        contact = contact.or((is_busy && blows_on(&untouched, DEFENDER).next().is_some()).then_some(untouched.tick));
        is_busy &= !attacker.ctrl;
    }
    let search = |is_meant: &dyn Fn(i32) -> bool| {
        let mut world = from.clone();
        for _ in 0..MAX_WAIT {
            let (first, mut trial) = (world.tick + 1, world.clone());
            let last = world.tick + word.frames.len() as i32;
            let presses: Vec<Press> = earlier.iter().copied().chain(word.presses(first)).collect();
            // A command is kept through a hit pause, and some characters act on it a tick late.
            let mut patience = if contact.is_none_or(|contact| last > contact) { word.frames.len() + 1 } else { 0 };
            while let Some(untouched) = states.get((trial.tick - from.tick) as usize).filter(|_| patience > 0) {
                patience -= usize::from(trial.tick < last || !trial.attacker().in_hit_pause());
                step(&mut trial, &presses);
                let state = &trial.attacker().state;
                let is_new = state.time <= 1 && (state.number, state.time) != *untouched;
                if is_new && is_meant(state.number) {
                    return Some((first, trial.tick.max(last)));
                }
                patience *= usize::from(!trial.halted);
            }
            step(&mut world, earlier);
        }
        None
    };
    let is_direction = word.text.bytes().all(|symbol| !symbol.is_ascii_uppercase());
    let by_name = (!named.is_empty()).then(|| search(&|state| named.contains(&state))).flatten();
    by_name.or_else(|| search(&|state| is_direction || !is_footwork(state)))
}
