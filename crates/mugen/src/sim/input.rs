//! Keys, and the commands that they complete.

use rustc_hash::FxHashMap;

use crate::format::{Character, Dialect, Key, KeyUse, Step};

const BUTTONS: &str = "abcxyzsdwm";
const KEY_COUNT: usize = 4 + BUTTONS.len();

/// Commands with more steps than this never complete. Authors use such commands to detect the computer player.
const MAX_STEPS: usize = u64::BITS as usize;

/// The keys that are down, with directions relative to the way that the player faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u16);

impl Keys {
    pub const UP: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const BACK: Self = Self(4);
    pub const FORWARD: Self = Self(8);
    const DIRECTIONS: u16 = 15;

    /// A digit in numpad notation, or one of the buttons `abcxyzsdwm`.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let Some(digit @ 1..) = symbol.to_digit(10) else {
            return BUTTONS.find(symbol).map(|place| Self(16 << place));
        };
        let (row, column) = ((digit as usize - 1) / 3, (digit as usize - 1) % 3);
        Some(Self([Self::DOWN.0, 0, Self::UP.0][row] | [Self::BACK.0, 0, Self::FORWARD.0][column]))
    }

    /// As states name keys: a button, or one of the directions `UDBFLR`.
    pub(crate) fn from_letter(letter: char, facing_right: bool) -> Option<Self> {
        Self::from_symbol(match (letter, facing_right) {
            ('U', _) => '8',
            ('D', _) => '2',
            ('F', _) | ('R', true) | ('L', false) => '6',
            ('B' | 'L' | 'R', _) => '4',
            (button, _) => button,
        })
    }

    pub fn of(key: Key) -> Self {
        let symbol = match key {
            Key::Direction(digit) => char::from(b'0'.wrapping_add(digit)),
            Key::Button(button) => button,
        };
        Self::from_symbol(symbol).unwrap_or_default()
    }

    pub fn with(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub fn has(self, all: Self) -> bool {
        self.0 & all.0 == all.0
    }

    fn direction(self) -> u16 {
        self.0 & Self::DIRECTIONS
    }

    fn satisfies(self, key: &KeyUse) -> bool {
        let wanted = Self::of(key.key);
        match key.key {
            Key::Direction(_) if !key.four_way || wanted.0 == 0 => self.direction() == wanted.0,
            _ => self.has(wanted),
        }
    }
}

struct Pattern {
    name: u32,
    steps: Vec<Step>,
    time: i32,
    buffer_time: i32,
}

/// A character's commands. Several may share a name.
#[derive(Default)]
pub struct CommandList {
    indices: FxHashMap<Box<str>, u32>,
    patterns: Vec<Pattern>,
    /// One of them can begin with no key down, as `/N` does.
    starts_without_keys: bool,
}

impl CommandList {
    pub(crate) fn of(character: &Character) -> Self {
        let mut list = Self::default();
        for command in &character.commands {
            let next = list.indices.len() as u32;
            let name = *list.indices.entry(character.text(command.name).into()).or_insert(next);
            let mut steps = with_releases(&command.steps);
            let mut buffer_time = command.buffer_time.max(1);
            if character.dialect != Dialect::Ikemen {
                for step in steps.iter_mut().filter(|step| !step.any && step.keys.iter().any(|key| key.held)) {
                    step.keys.iter_mut().for_each(|key| key.held = true);
                }
                if steps.iter().flat_map(|step| &step.keys).all(|key| key.held) {
                    buffer_time = 1;
                }
            }
            if (1..=MAX_STEPS).contains(&steps.len()) && steps.iter().all(|step| !step.keys.is_empty()) {
                list.starts_without_keys |= steps[0].keys.iter().all(|key| History::default().matches(key));
                list.patterns.push(Pattern { name, steps, time: command.time, buffer_time });
            }
        }
        list
    }

    /// Letter case matters.
    pub fn index(&self, name: &str) -> Option<u32> {
        self.indices.get(name).copied()
    }
}

/// `F, F` means `F, >~F, >F`.
fn with_releases(steps: &[Step]) -> Vec<Step> {
    let mut expanded: Vec<Step> = Vec::with_capacity(steps.len());
    for (index, step) in steps.iter().enumerate() {
        let repeats = index > 0 && steps[index - 1].keys == step.keys;
        match step.keys.as_slice() {
            [key @ KeyUse { key: Key::Direction(_), .. }] if repeats => {
                let between = KeyUse { released: !key.released, held: false, charge: 0, ..*key };
                expanded.push(Step { keys: vec![between], strict: true, any: false });
                expanded.push(Step { strict: true, ..step.clone() });
            }
            _ => expanded.push(step.clone()),
        }
    }
    expanded
}

/// One player's keys over time.
#[derive(Clone, Copy, Debug, Default)]
struct History {
    now: Keys,
    before: Keys,
    /// For each key: the ticks for which it has been down, or minus those for which it has been up.
    ages: [i32; KEY_COUNT],
    ages_before: [i32; KEY_COUNT],
}

impl History {
    fn press(&mut self, keys: Keys) {
        (self.before, self.now, self.ages_before) = (self.now, keys, self.ages);
        for (place, age) in self.ages.iter_mut().enumerate() {
            let down = keys.0 >> place & 1 != 0;
            *age = if down { (*age).max(0).saturating_add(1) } else { (*age).min(0).saturating_sub(1) };
        }
    }

    fn matches(&self, key: &KeyUse) -> bool {
        let (now, before) = (self.now.satisfies(key), self.before.satisfies(key));
        let turned = matches!(key.key, Key::Direction(_)) && self.now.direction() != self.before.direction();
        let happened = match (key.released, key.held) {
            (false, true) => now,
            (false, false) => now && (!before || turned),
            (true, true) => !now,
            (true, false) => before && !now,
        };
        happened && (key.charge <= 1 || self.charge(key) >= key.charge)
    }

    fn charge(&self, key: &KeyUse) -> i32 {
        let ages = if key.released { &self.ages_before } else { &self.ages };
        let exact = matches!(key.key, Key::Direction(_)) && !key.four_way;
        let counted = if exact { Keys::DIRECTIONS } else { Keys::of(key.key).0 };
        let ages = ages.iter().enumerate().filter(|(place, _)| counted >> place & 1 != 0);
        ages.map(|(_, age)| age.saturating_abs()).min().unwrap_or_default()
    }

    /// Whether a key that this step does not mention has just gone down or up.
    fn strays_from(&self, step: &Step) -> bool {
        let mentioned = step.keys.iter().fold(0, |all, key| all | Keys::of(key.key).0);
        (self.now.0 ^ self.before.0) & !mentioned != 0
    }
}

/// A button may be pressed on the very tick that completes the motion before it.
fn may_share_a_tick(step: &Step, next: &Step) -> bool {
    let is_direction = |key: &KeyUse| matches!(key.key, Key::Direction(_));
    let repeated = |key: &KeyUse| step.keys.iter().any(|earlier| earlier.key == key.key);
    let after_release = step.keys.iter().any(|key| key.released);
    step.keys.iter().all(is_direction)
        && !next.keys.iter().any(|key| key.held || repeated(key))
        && next.keys.iter().any(|key| !key.released && (after_release || !is_direction(key)))
}

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// A bit for each step that is the latest one done by some attempt.
    done: u64,
    elapsed: i32,
}

impl Progress {
    /// True when the command completes.
    fn advance(&mut self, pattern: &Pattern, history: &History) -> bool {
        let earlier = self.done;
        self.elapsed = if earlier == 0 { 0 } else { self.elapsed.saturating_add(1) };
        let mut just_done = false;
        for (index, step) in pattern.steps.iter().enumerate() {
            let previous = (1_u64 << index) >> 1;
            let chained = just_done && may_share_a_tick(&pattern.steps[index - 1], step);
            let mut ready = index == 0 || earlier & previous != 0 || chained;
            if ready && index > 0 && step.strict && history.strays_from(step) {
                self.done &= !previous;
                ready = false;
            }
            let matches = |key| history.matches(key);
            let was_just_done = just_done;
            just_done = ready && if step.any { step.keys.iter().any(matches) } else { step.keys.iter().all(matches) };
            if just_done {
                self.done = self.done & !(if was_just_done && !chained { 0 } else { previous }) | 1 << index;
                self.elapsed = if index == 0 { 0 } else { self.elapsed };
            }
        }
        if just_done || self.elapsed >= pattern.time {
            *self = Self::default();
        }
        just_done
    }
}

/// One player's keys, read with each side's commands: a custom state tests those of its owner.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    history: History,
    /// Empty until a key is first pressed.
    progress: [Vec<Progress>; 2],
    /// The commands that hold: the side whose list it is in, its index, and the ticks left.
    active: Vec<(usize, u32, i32)>,
    /// What the scenario holds from the next tick on.
    pub(crate) held: Keys,
    /// What AssertInput adds for the next tick.
    pub(crate) asserted: Keys,
}

impl Pad {
    pub fn keys(&self) -> Keys {
        self.history.now
    }

    pub(crate) fn just_pressed(&self, keys: Keys) -> bool {
        self.history.now.has(keys) && !self.history.before.has(keys)
    }

    pub(crate) fn any_just_pressed(&self) -> bool {
        self.history.now.0 & !self.history.before.0 != 0
    }

    /// `InputTime` for one key.
    pub(crate) fn age(&self, key: Keys) -> i32 {
        self.history.ages.get(key.0.trailing_zeros() as usize).copied().unwrap_or_default()
    }

    pub(crate) fn has_commands(&self) -> bool {
        !self.active.is_empty()
    }

    #[inline]
    pub(crate) fn is_active(&self, list: usize, command: u32) -> bool {
        self.active.iter().any(|active| (active.0, active.1) == (list, command))
    }

    pub(crate) fn activate(&mut self, list: usize, command: u32, ticks: i32) {
        match self.active.iter_mut().find(|active| (active.0, active.1) == (list, command)) {
            Some(active) => active.2 = active.2.max(ticks),
            None => self.active.push((list, command, ticks)),
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self { held: self.held, ..Self::default() };
    }

    /// While `extra` is given, commands do not run out, and new ones last that much longer.
    pub(crate) fn update(&mut self, keys: Keys, lists: [&CommandList; 2], extra: Option<i32>) {
        self.history.press(keys.with(self.held).with(std::mem::take(&mut self.asserted)));
        if extra.is_none() {
            self.active.retain_mut(|(_, _, ticks)| {
                *ticks -= 1;
                *ticks > 0
            });
        }
        let untouched = self.history.now == Keys::default() && self.progress.iter().all(Vec::is_empty);
        if untouched && !lists.iter().any(|list| list.starts_without_keys) {
            return;
        }
        for (side, list) in lists.into_iter().enumerate() {
            self.progress[side].resize(list.patterns.len(), Progress::default());
            for (index, pattern) in list.patterns.iter().enumerate() {
                if self.progress[side][index].advance(pattern, &self.history) {
                    self.activate(side, pattern.name, pattern.buffer_time.saturating_add(extra.unwrap_or(0)));
                }
            }
        }
        // With no key down and no command begun, ticks and forks are cheap again.
        if self.history.now == Keys::default() && self.progress.iter().flatten().all(|progress| progress.done == 0) {
            self.progress = Default::default();
        }
    }
}
