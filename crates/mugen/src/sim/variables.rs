//! An actor's numbered variables and named maps.

use rustc_hash::FxHashMap;

use crate::compile::{Name, Value};

/// M.U.G.E.N's limit. Ikemen allows any index.
const USUAL_INDICES: usize = 60;

/// The most variables beyond the usual ones, that an actor keeps.
const MAX_EXTRA_ENTRIES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bank {
    Var,
    FloatVar,
    SystemVar,
    SystemFloatVar,
}

impl Bank {
    fn holds_floats(self) -> bool {
        matches!(self, Self::FloatVar | Self::SystemFloatVar)
    }
}

#[derive(Clone, Debug)]
pub struct Variables {
    /// Floats are kept as their bits.
    usual: [[i32; USUAL_INDICES]; 4],
    others: FxHashMap<(Bank, i32), i32>,
    /// A bit for each `var` that stays at 0.
    held: u64,
    pub(crate) maps: FxHashMap<Name, f32>,
}

impl Default for Variables {
    fn default() -> Self {
        Self { usual: [[0; USUAL_INDICES]; 4], held: 0, others: FxHashMap::default(), maps: FxHashMap::default() }
    }
}

impl super::Actor {
    pub(crate) fn reset_maps(&mut self) {
        self.variables.maps = self.program.first_maps.iter().copied().collect();
    }
}

impl Variables {
    #[inline]
    pub(crate) fn var(&self, index: u8) -> i32 {
        self.usual[Bank::Var as usize][usize::from(index)]
    }

    #[inline]
    pub fn get(&self, bank: Bank, index: i32) -> Value {
        let Ok(place) = usize::try_from(index) else { return Value::Undefined };
        let bits = self.usual[bank as usize].get(place).or_else(|| self.others.get(&(bank, index))).map_or(0, |b| *b);
        if bank.holds_floats() { f32::from_bits(bits.cast_unsigned()).into() } else { bits.into() }
    }

    /// Gives the value as stored.
    pub fn set(&mut self, bank: Bank, index: i32, value: Value) -> Value {
        let Ok(place) = usize::try_from(index) else { return Value::Undefined };
        let bits = if bank.holds_floats() { value.float().to_bits().cast_signed() } else { value.int() };
        match self.usual[bank as usize].get_mut(place) {
            Some(_) if bank == Bank::Var && self.held >> place & 1 != 0 => {}
            Some(stored) => *stored = bits,
            None if bits == 0 => drop(self.others.remove(&(bank, index))),
            None if self.others.len() < MAX_EXTRA_ENTRIES => drop(self.others.insert((bank, index), bits)),
            None => {}
        }
        self.get(bank, index)
    }

    /// From now on, one of M.U.G.E.N's 60 variables is 0 whatever it is set to.
    pub(crate) fn hold_at_zero(&mut self, index: u8) {
        self.set(Bank::Var, index.into(), 0.into());
        self.held |= 1 << index;
    }

    /// The first variable that is held at 0.
    pub fn held_at_zero(&self) -> Option<u32> {
        (self.held != 0).then(|| self.held.trailing_zeros())
    }

    pub fn map(&self, name: Name) -> f32 {
        self.maps.get(&name).copied().unwrap_or_default()
    }

    pub fn set_map(&mut self, name: Name, value: f32) {
        self.maps.insert(name, value);
    }
}
