//! The 64 bits of a flags track's `Flag0` and `Flag1`.

use std::fmt;

use actionscope_model::Tone;

/// Bits 0 to 31 are `Flag0`, and 32 to 63 are `Flag1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flag(pub u8);

pub const WALK: Flag = Flag(0);
pub const CHAIN: Flag = Flag(1);
pub const ARM_HIT: Flag = Flag(5);
pub const Y_ONLY: Flag = Flag(6);
pub const SKILL: Flag = Flag(13);
pub const ON_HIT: Flag = Flag(19);
pub const X_ONLY: Flag = Flag(24);
pub const CLOSE: [Flag; 2] = [Flag(30), Flag(32 + 30)];
pub const APPLY_EFFECTS: Flag = Flag(32 + 2);
pub const START_FSM: Flag = Flag(32 + 4);
pub const SPEND_CHARGE: Flag = Flag(32 + 7);
pub const HOLD: Flag = Flag(32 + 17);
pub const JUST_WINDOW: Flag = Flag(32 + 18);
pub const JUST_FIRE: Flag = Flag(32 + 19);

const CLOSE_HELP: &str = "The X and Y windows that are open now close.";

#[rustfmt::skip]
const MEANINGS: &[(Flag, &str, Tone, &str)] = &[
    (WALK, "walk cancel", Tone::Recovery, "Moving the stick ends the action."),
    (CHAIN, "X or Y", Tone::Window, "X and Y take their branches, and an SBA may start."),
    (Flag(2), "dodge cancel", Tone::Recovery, "The player may dodge."),
    (Flag(3), "jump cancel", Tone::Recovery, "The player may jump out of the action."),
    (ARM_HIT, "arm a hit", Tone::Active, "Allows one hit, on a hitbox that is live from now on."),
    (Y_ONLY, "Y only", Tone::Window, "Y takes its branch; X does not."),
    (Flag(11), "invulnerable", Tone::Invulnerable, "Nothing hits the character."),
    (SKILL, "skill cancel", Tone::Recovery, "The player may use a skill."),
    (Flag(16), "gravity on", Tone::Neutral, "Gravity goes back to normal."),
    (Flag(17), "low gravity", Tone::Neutral, "The character hardly falls."),
    (ON_HIT, "on-hit branch", Tone::Window, "If the action has hit by now, it goes to branchAtkHit_."),
    (Flag(22), "draw weapon", Tone::Neutral, "The weapon comes out."),
    (X_ONLY, "X only", Tone::Window, "X takes its branch; Y does not."),
    (Flag(27), "armour", Tone::Invulnerable, "Hits do not stagger the character or knock them back."),
    (Flag(29), "turn", Tone::Neutral, "The character may face another way."),
    (CLOSE[0], "close follow-ups", Tone::Window, CLOSE_HELP),
    (Flag(32), "parry approach", Tone::Neutral, "A parry may carry the character towards the attacker."),
    (APPLY_EFFECTS, "apply effects", Tone::Accent, "The action's supportEffectList_ takes effect."),
    (Flag(32 + 3), "SBA ends", Tone::Accent, "The SBA is done, and a chain or a burst may follow."),
    (START_FSM, "start FSM", Tone::Accent, "Starts an FSM here, such as a projectile; its hits are not counted."),
    (SPEND_CHARGE, "spend charge", Tone::Accent, "One of the skill's charges is used up."),
    (HOLD, "hold", Tone::Window, "A button that is down takes its hold branch. It works only with Config 0."),
    (JUST_WINDOW, "just window", Tone::Window, "A press now is remembered as perfectly timed."),
    (JUST_FIRE, "just branch", Tone::Window, "A press remembered from Flag1:18 takes its just branch."),
    (Flag(32 + 20), "Vane's guard", Tone::Invulnerable, "Vane guards while he attacks."),
    (Flag(32 + 22), "guard cancel", Tone::Recovery, "The player may block."),
    (Flag(32 + 23), "parry", Tone::Invulnerable, "An attack that arrives now is parried."),
    (CLOSE[1], "close follow-ups", Tone::Window, CLOSE_HELP),
];

impl Flag {
    pub fn is_in(self, bits: u64) -> bool {
        bits >> self.0 & 1 == 1
    }

    pub fn name(self) -> Option<&'static str> {
        self.meaning().map(|meaning| meaning.1)
    }

    pub fn tone(self) -> Tone {
        self.meaning().map_or(Tone::Muted, |meaning| meaning.2)
    }

    pub fn help(self) -> &'static str {
        self.meaning().map_or("Nobody has documented this bit.", |meaning| meaning.3)
    }

    /// Its number and its name, if it has one.
    pub fn label(self) -> String {
        self.name().map_or_else(|| self.to_string(), |name| format!("{self} {name}"))
    }

    fn meaning(self) -> Option<&'static (Flag, &'static str, Tone, &'static str)> {
        MEANINGS.iter().find(|meaning| meaning.0 == self)
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Flag{}:{}", self.0 / 32, self.0 % 32)
    }
}
