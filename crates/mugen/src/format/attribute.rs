//! Attack attributes such as `S, NA`, and the letters of `hitflag` and `guardflag`.

use std::fmt;

/// Two independent sets in one number: stances, and classes of attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HitAttr(pub u16);

const STANCE_LETTERS: [(char, u16); 3] = [('S', HitAttr::STAND), ('C', HitAttr::CROUCH), ('A', HitAttr::AIR)];
const CLASS_NAMES: [&str; 9] = ["NA", "NT", "NP", "SA", "ST", "SP", "HA", "HT", "HP"];

impl HitAttr {
    pub const STAND: u16 = 1;
    pub const CROUCH: u16 = 2;
    pub const AIR: u16 = 4;
    pub const STANCES: u16 = 0o7;
    pub const NORMAL: u16 = 0o70;
    pub const SPECIAL: u16 = 0o700;
    pub const HYPER: u16 = 0o7000;
    pub const ATTACK: u16 = 0o1110;
    pub const THROW: u16 = 0o2220;
    pub const PROJECTILE: u16 = 0o4440;
    pub const CLASSES: u16 = 0o7770;

    /// Reads a mask such as `SCA, NA, AT`, as far as it is valid. The second part is what ended it early.
    pub fn parse(text: &str) -> (Self, Option<&str>) {
        Self::read(text, |stances, stance| stances | stance)
    }

    /// Reads a HitDef's own `attr`, in which the last of several stances counts.
    pub fn parse_attack(text: &str) -> (Self, Option<&str>) {
        Self::read(text, |_, stance| stance)
    }

    fn read(text: &str, add_stance: fn(u16, u16) -> u16) -> (Self, Option<&str>) {
        let mut parts = text.split(',').map(str::trim);
        let stances = parts.next().unwrap_or_default();
        let mut bits = 0;
        for letter in stances.chars() {
            match Self::stance(letter) {
                Some(stance) => bits = add_stance(bits, stance),
                None => return (Self(bits), Some(stances)),
            }
        }
        for part in parts {
            // The engine reads two letters of a longer word, and nothing after it.
            let class = Self::class(part.get(..2).unwrap_or(part).trim_end());
            bits |= class.unwrap_or(0);
            if class.is_none() || part.len() > 2 {
                return (Self(bits), Some(part).filter(|part| !part.is_empty()));
            }
        }
        (Self(bits), None)
    }

    pub(super) fn stance(letter: char) -> Option<u16> {
        STANCE_LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|&(_, bit)| bit)
    }

    pub(super) fn class(word: &str) -> Option<u16> {
        let mut letters = word.bytes().map(|letter| letter.to_ascii_uppercase());
        let (strength, kind) = (letters.next()?, letters.next());
        let strengths = match (strength, kind) {
            (b'N', _) => Self::NORMAL,
            (b'S', _) => Self::SPECIAL,
            (b'H', _) | (b'A', None) => Self::HYPER,
            (b'A', _) => Self::CLASSES,
            _ => return None,
        };
        let kinds = match kind {
            None => Self::CLASSES,
            Some(b'A') => Self::ATTACK,
            Some(b'T') => Self::THROW,
            Some(b'P') => Self::PROJECTILE,
            _ => return None,
        };
        letters.next().is_none().then_some(strengths & kinds)
    }

    pub fn has(self, bits: u16) -> bool {
        self.0 & bits != 0
    }

    /// Whether the two share a stance and a class.
    pub fn matches(self, other: Self) -> bool {
        self.has(other.0 & Self::STANCES) && self.has(other.0 & Self::CLASSES)
    }

    /// Each set's complement: what a NotHitBy of this mask allows.
    pub fn complement(self) -> Self {
        Self(!self.0 & (Self::STANCES | Self::CLASSES))
    }
}

impl fmt::Display for HitAttr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        STANCE_LETTERS.iter().filter(|(_, bit)| self.has(*bit)).try_for_each(|(letter, _)| letter.fmt(formatter))?;
        let mut left = self.0;
        let all_strengths = [("AA", Self::ATTACK), ("AT", Self::THROW), ("AP", Self::PROJECTILE)];
        let single = CLASS_NAMES.into_iter().zip((3..).map(|shift| 1 << shift));
        for (name, bits) in all_strengths.into_iter().chain(single) {
            if left & bits == bits {
                left &= !bits;
                write!(formatter, ", {name}")?;
            }
        }
        Ok(())
    }
}

/// The letters of a `hitflag` or `guardflag`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HitFlags(pub u16);

impl HitFlags {
    pub const HIGH: u16 = 1;
    pub const LOW: u16 = 2;
    pub const MID: u16 = Self::HIGH | Self::LOW;
    pub const AIR: u16 = 4;
    pub const FALLING: u16 = 8;
    pub const DOWN: u16 = 16;
    /// Ikemen's `P`: it cancels projectiles.
    pub const PROJECTILE: u16 = 32;
    /// `+`
    pub const ONLY_IN_STUN: u16 = 64;
    /// `-`
    pub const NOT_IN_STUN: u16 = 128;

    const LETTERS: [(char, u16); 9] = [
        ('M', Self::MID),
        ('H', Self::HIGH),
        ('L', Self::LOW),
        ('A', Self::AIR),
        ('F', Self::FALLING),
        ('D', Self::DOWN),
        ('P', Self::PROJECTILE),
        ('+', Self::ONLY_IN_STUN),
        ('-', Self::NOT_IN_STUN),
    ];

    /// Other letters are ignored, as in the engine.
    pub fn parse(text: &str) -> Self {
        let written = |letter: char| text.contains([letter, letter.to_ascii_lowercase()]);
        Self(Self::LETTERS.iter().filter(|(letter, _)| written(*letter)).fold(0, |all, (_, bits)| all | bits))
    }

    pub fn has(self, bits: u16) -> bool {
        self.0 & bits != 0
    }

    /// How a `guardflag` must be guarded on the ground, in a word or two.
    pub fn guard_name(self) -> &'static str {
        match (self.has(Self::HIGH), self.has(Self::LOW), self.has(Self::AIR)) {
            (true, true, _) => "Mid",
            (true, false, _) => "High",
            (false, true, _) => "Low",
            (false, false, true) => "Air only",
            (false, false, false) => "Unblockable",
        }
    }
}

impl fmt::Display for HitFlags {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left = self.0;
        for (letter, bits) in Self::LETTERS {
            if left & bits == bits {
                left &= !bits;
                letter.fmt(formatter)?;
            }
        }
        Ok(())
    }
}
