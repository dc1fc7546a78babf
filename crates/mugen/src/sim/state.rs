//! The state that an actor is in.

use crate::format::HitAttr;

macro_rules! lettered {
    ($(#[$doc:meta])* $name:ident { $first:ident = $first_letter:literal $(, $variant:ident = $letter:literal)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[repr(u8)]
        pub enum $name {
            #[default]
            $first = $first_letter,
            $($variant = $letter),+
        }

        impl $name {
            pub fn from_letter(letter: u8) -> Option<Self> {
                [Self::$first, $(Self::$variant),+].into_iter().find(|known| *known as u8 == letter)
            }

            pub fn letter(self) -> char {
                char::from(self as u8)
            }
        }
    };
}

lettered!(
    /// The state type.
    Stance { Standing = b'S', Crouching = b'C', Airborne = b'A', Lying = b'L' }
);
lettered!(MoveType { Idle = b'I', Attacking = b'A', BeingHit = b'H' });
lettered!(Physics { None = b'N', Standing = b'S', Crouching = b'C', Airborne = b'A' });

impl Stance {
    /// Its bit in an attribute. Lying has none.
    pub fn attr(self) -> u16 {
        match self {
            Self::Standing => HitAttr::STAND,
            Self::Crouching => HitAttr::CROUCH,
            Self::Airborne => HitAttr::AIR,
            Self::Lying => 0,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct StateRun {
    pub number: i32,
    pub previous: i32,
    pub time: i32,
    /// The side whose files hold the state. It is the opponent's in a custom state.
    pub owner: usize,
    pub stance: Stance,
    pub move_type: MoveType,
    pub physics: Physics,
    pub(crate) previous_stance: Stance,
    pub(crate) previous_move_type: MoveType,
    /// A hit has already recorded the previous move type.
    pub(crate) keeps_previous_move_type: bool,
    /// `None` if the state does not exist.
    pub(crate) index: Option<usize>,
    /// Its header has yet to run.
    pub(crate) entering: bool,
    /// The `persistent` counters that are running, by the statement's ordinal.
    pub(crate) counters: Vec<(u32, i32)>,
    /// The statement that changed state during this hit pause. M.U.G.E.N skips its place until the pause ends.
    pub(crate) changed_in_pause: Option<u32>,
}

impl StateRun {
    pub(crate) fn set_stance(&mut self, stance: Stance) {
        self.previous_stance = std::mem::replace(&mut self.stance, stance);
    }

    pub(crate) fn set_move_type(&mut self, move_type: MoveType) {
        self.previous_move_type = std::mem::replace(&mut self.move_type, move_type);
    }

    pub fn is_guard(&self) -> bool {
        matches!(self.number, 120 | 130..=132 | 140 | 150..=155)
    }
}
