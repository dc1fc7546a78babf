//! What the game's keys, bits and hashes mean. Each table is written once and drives reading, wording and checks.

pub mod characters;
pub mod controls;
pub mod effects;
pub mod fields;
pub mod flags;
pub mod tracks;

/// Names by number, for bits and enumerations.
pub type Names = &'static [(u32, &'static str)];

pub fn name_in(names: Names, number: u64) -> Option<&'static str> {
    names.iter().find(|(known, _)| u64::from(*known) == number).map(|(_, name)| *name)
}

pub fn set_bits(bits: u64) -> impl Iterator<Item = u8> {
    let remaining = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    remaining.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as u8)
}

/// Every set bit, by name where it has one.
pub fn bit_names(names: Names, bits: u64) -> String {
    let name = |bit: u8| name_in(names, bit.into()).map_or_else(|| format!("bit {bit}"), str::to_owned);
    set_bits(bits).map(name).collect::<Vec<_>>().join(", ")
}
