//! Input as players write it, such as `5X 236X`, turned into keys for the character's own commands to read.

use actionscope_model::{Error, Result};

use super::{repertoire::is_footwork, script::blows_on};
use crate::{
    Loaded,
    frame_data::MAX_TICKS,
    sim::{ATTACKER, DEFENDER, Keys, Press, Stance, World},
};

const MAX_WORDS: usize = 40;
const MAX_WORD_LENGTH: usize = 40;
const MAX_WORD_TICKS: usize = 400;
/// How long an input without a tick waits for its chance.
const MAX_WAIT: usize = 240;
/// How many timings are tried for a jump-in or a juggle.
const MAX_AIR_TRIES: u32 = 45;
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
    let lower = (text.len() <= MAX_WORD_LENGTH).then_some(text)?.to_ascii_lowercase().replace("start", "s");
    let symbols = lower.strip_prefix('j').map_or(lower.as_str(), |rest| rest.trim_start_matches('.'));
    let frames = frames(symbols, hold).filter(|frames| (1..=MAX_WORD_TICKS).contains(&frames.len()))?;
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
        if word.ticks.is_none() && world.tick >= MAX_TICKS {
            break;
        }
        let (first, settled) = match word.ticks {
            Some((tick, _)) => ((tick + 1 - word.frames.len() as i32).max(1), tick),
            None => Timing::new(word, &world, &presses).best(loaded).unwrap_or_else(|| {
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

/// Looks for the moment to enter a word that has no tick.
struct Timing<'a> {
    word: &'a Word,
    from: &'a World,
    earlier: &'a [Press],
    /// The attacker's state and its time on each coming tick, if the word is not entered.
    untouched: Vec<(i32, i32)>,
    /// The ticks on which the move in progress then hits.
    contacts: Vec<i32>,
    /// The tick on which that move then ends.
    free: i32,
}

impl<'a> Timing<'a> {
    fn new(word: &'a Word, from: &'a World, earlier: &'a [Press]) -> Self {
        let (mut world, mut untouched, mut contacts) = (from.clone(), Vec::new(), Vec::new());
        let mut free = from.attacker().ctrl.then_some(from.tick);
        for _ in 0..MAX_WAIT + word.frames.len() {
            step(&mut world, earlier);
            untouched.push((world.attacker().state.number, world.attacker().state.time));
            contacts.extend(blows_on(&world, DEFENDER).next().filter(|_| free.is_none()).map(|_| world.tick));
            free = free.or(world.attacker().ctrl.then_some(world.tick));
        }
        Self { word, from, earlier, untouched, contacts, free: free.unwrap_or(world.tick) }
    }

    /// The tick of the word's first key, and the one by which its move has started.
    fn best(&self, loaded: &Loaded) -> Option<(i32, i32)> {
        let text = &self.word.text;
        // A motion ends in a button, which alone may start another move sooner.
        let is_plain = !self.word.is_airborne() && text.bytes().filter(u8::is_ascii_digit).count() < 2;
        let is_its_input = |input: &String| !is_plain && input.rsplit(['~', ',']).next() == Some(text);
        let named = loaded.entries().iter().filter(|(_, entry)| entry.inputs.iter().any(is_its_input));
        let named: Vec<i32> = named.map(|(state, _)| *state).collect();
        let is_direction = !text.bytes().any(|symbol| symbol.is_ascii_uppercase());
        let after_hits = |is_meant: &dyn Fn(i32) -> bool| {
            let cancel = self.contacts.last().and_then(|last| self.search(*last, self.free, is_meant));
            cancel.or_else(|| self.search(self.contacts.first().copied().unwrap_or_default(), i32::MAX, is_meant))
        };
        let by_name = (!named.is_empty()).then(|| after_hits(&|state| named.contains(&state))).flatten();
        by_name.or_else(|| after_hits(&|state| is_direction || !is_footwork(state)))
    }

    /// The first timing whose last key comes between two ticks. With anyone in the air, it is the first that hits.
    fn search(&self, after: i32, until: i32, is_meant: &dyn Fn(i32) -> bool) -> Option<(i32, i32)> {
        let (mut world, mut earliest, mut tries) = (self.from.clone(), None, 0);
        for _ in 0..MAX_WAIT {
            let (first, last) = (world.tick + 1, world.tick + self.word.frames.len() as i32);
            let presses: Vec<Press> = self.earlier.iter().copied().chain(self.word.presses(first)).collect();
            let is_grounded = world.actors[..2].iter().all(|player| player.state.stance != Stance::Airborne);
            if last > until || tries >= MAX_AIR_TRIES || earliest.is_some() && is_grounded {
                break;
            }
            if let Some(started) = (last > after).then(|| self.attempt(&world, &presses, last, is_meant)).flatten() {
                let timing = (first, started.tick.max(last));
                if is_grounded || hits(started, &presses) {
                    return Some(timing);
                }
                (earliest, tries) = (earliest.or(Some(timing)), tries + 1);
            }
            step(&mut world, self.earlier);
        }
        earliest
    }

    /// The world on the tick on which the presses start a move.
    fn attempt(&self, world: &World, presses: &[Press], last: i32, is_meant: &dyn Fn(i32) -> bool) -> Option<World> {
        // A command is kept through a hit pause, and some characters act on it a tick late.
        let (mut world, mut patience) = (world.clone(), self.word.frames.len() + 1);
        for untouched in self.untouched.get((world.tick - self.from.tick) as usize..)? {
            patience = patience.checked_sub(usize::from(world.tick < last || !world.attacker().in_hit_pause()))?;
            step(&mut world, presses);
            let state = &world.attacker().state;
            if state.time <= 1 && (state.number, state.time) != *untouched && is_meant(state.number) {
                return Some(world);
            }
        }
        None
    }
}

/// Whether the move that has just started hits.
fn hits(mut world: World, presses: &[Press]) -> bool {
    for _ in 0..MAX_WAIT {
        if blows_on(&world, DEFENDER).next().is_some() || world.attacker().ctrl {
            break;
        }
        step(&mut world, presses);
    }
    blows_on(&world, DEFENDER).next().is_some()
}
