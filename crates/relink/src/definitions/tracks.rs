//! The attributes of track entries.

use super::Names;

/// The bit of `AtkFlag` that lets a hit apply the action's support effects.
pub const EFFECTS_ON_HIT_BIT: u32 = 29;
/// The bit of `AtkCategoryFlag` that marks a Skybound Art.
pub const SBA_BIT: u32 = 18;
/// The `category` of an ailment slot that is not in use.
pub const NO_AILMENT: u64 = 1_739_476_053;

#[derive(Clone, Copy)]
pub enum Reading {
    Plain,
    Seconds,
    /// Which of the two flag words it is.
    FlagWord(u8),
    Bits(Names),
    Named(Names),
}

const ATTACK_BITS: Names = &[
    (5, "no hit marker"),
    (6, "lands during an SBA"),
    (7, "link attack only"),
    (9, "counts in the SBA total"),
    (13, "SBA reaction without gauge gain"),
    (14, "SBA reaction"),
    (18, "unblockable"),
    (19, "hits the invulnerable"),
    (26, "no damage number"),
    (EFFECTS_ON_HIT_BIT, "applies support effects"),
    (33, "no perfect dodge"),
    (42, "AI jumps over it"),
    (44, "deals no damage"),
    (47, "AI does not dodge it"),
];

const CATEGORY_BITS: Names = &[
    (0, "normal"),
    (1, "charged"),
    (3, "ranged"),
    (5, "finisher"),
    (6, "throw"),
    (8, "perfect"),
    (16, "skill"),
    (17, "link attack"),
    (SBA_BIT, "SBA"),
];

const ELEMENTS: Names = &[(0, "none"), (1, "fire"), (2, "water"), (3, "earth"), (4, "wind"), (5, "light"), (6, "dark")];
const REACTIONS: Names =
    &[(0, "flinch"), (1, "knocked up and away"), (2, "knocked far"), (3, "launched"), (14, "none")];

pub const AILMENTS: Names = &[
    (0x5320_CE6F, "poison"),
    (0x10D2_5D5C, "burn"),
    (0x7087_3185, "slow"),
    (0xB6F4_9156, "dizzy"),
    (0x35AB_CF81, "glaciate"),
    (0xCE8A_F003, "frostbite"),
    (0x47BB_7C64, "sandtomb"),
    (0xB150_8E3D, "paralysis"),
    (0xF653_3F8E, "held under"),
    (0x9932_35CA, "darkflame"),
    (0x6237_5707, "bound"),
    (0x2963_5228, "skill sealed"),
    (0x37E7_BA96, "SBA sealed"),
    (0x61B1_700D, "blight"),
    (0xF678_74A6, "fear"),
    (0xF816_D1FD, "Arvess Fermare"),
    (0xC993_2485, "Ethereal Prison"),
    (0x4884_1219, "longer debuffs"),
    (0xD21E_ADD5, "attack down"),
    (0xE7C9_2715, "defence down"),
    (0xF70D_C616, "dispel"),
    (0xF493_ECEE, "drain"),
    (0x6680_BF9B, "maximum health down"),
];

#[rustfmt::skip]
const ATTRIBUTES: &[(&str, Reading, &str)] = {
    use Reading::*;
    &[
        ("SeqNum", Plain, "How many entries the track holds."),
        ("StartTime", Seconds, "When the entry begins, in seconds of the motion."),
        ("EndTime", Seconds, "When it ends. Frame 1000 stands for the end of the motion."),
        ("LayerFlag", Plain, "A mask of layers whose effect is undocumented. It is ignored here."),
        ("Config", Plain, "With bit 0 set, the flags fire once at the start. Otherwise they stay on until the end."),
        ("Flag0", FlagWord(0), "The first 32 flags."),
        ("Flag1", FlagWord(1), "The second 32 flags."),
        ("Speed", Plain, "How fast the motion plays during this entry."),
        ("AttackRate", Plain, "Multiplies the character's attack."),
        ("BreakRate", Plain, "Multiplies the stun dealt."),
        ("SpArtsRate", Plain, "Multiplies the SBA gauge gained."),
        ("AddAbilityGage", Plain, "Probably skill gauge gained."),
        ("HitStopSec", Seconds, "How long both sides freeze on contact."),
        ("AtkFlag", Bits(ATTACK_BITS), "Properties of the hit. The names come from FSM attacks, and are assumed to hold here."),
        ("AtkCategoryFlag", Bits(CATEGORY_BITS), "What kind of attack it counts as. The names come from FSM attacks."),
        ("Reaction", Named(REACTIONS), "What the target does when hit. The names come from FSM attacks."),
        ("ElementType", Named(ELEMENTS), "The hit's element."),
        ("No", Plain, "Probably groups the boxes of one strike."),
        ("Shape", Plain, "The hitbox's shape. 2 is a box."),
        ("PartsNo", Plain, "Probably the body part that it follows. Usually -1."),
        ("Offset", Plain, "Where it is: to the side, up and forward."),
        ("Rot", Plain, "Its rotation, in radians."),
        ("Size", Plain, "Its three extents, and a fourth number that is undocumented."),
        ("isSwept", Plain, "With 1, it also hits along its path between two frames."),
        ("hitEffectRotZ", Plain, "The angle of the hit effect."),
        ("knockBackRate", Plain, "Multiplies knockback."),
        ("damageMovementRate", Plain, "Multiplies how far the target is pushed."),
        ("damageMovementRateY", Plain, "Multiplies how far the target is lifted."),
        ("hitVibrationType", Plain, "The kind of controller rumble."),
        ("isGroundCheck", Plain, "With 1, it looks for the ground."),
        ("groundCheckStartHeightOffset", Plain, "The height from which it looks for the ground."),
        ("groundCheckEndHeightOffset", Plain, "The height down to which it looks for the ground."),
        ("index_", Plain, "The number that an action's damageLimitDataIndex_ refers to."),
        ("damageLimit_", Plain, "The most damage that one hit can deal, before bonuses."),
    ]
};

/// How to read an attribute, and what it means.
pub fn attribute(name: &str) -> (Reading, &'static str) {
    let known = ATTRIBUTES.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
    known.map_or((Reading::Plain, "Undocumented."), |&(_, reading, help)| (reading, help))
}
