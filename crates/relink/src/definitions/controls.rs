//! Control types: how an action plays its motion slots.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Each slot that has a role, once.
    InOrder,
    /// The same, but the middle slot lasts as long as the target or the ground is away.
    Travel,
    StandingCharge,
    MovingCharge,
    ChargedPlunge,
    AirCharge,
    HoldLoop,
    GaugeDispatch,
    Counter,
    StagedCast,
    Undocumented,
}

#[derive(Debug)]
pub struct Control {
    pub hash: u32,
    pub name: &'static str,
    pub behaviour: Behaviour,
    /// The character is off the ground afterwards, so the air openers follow.
    pub airborne: bool,
    /// The role of each motion slot, from the first.
    pub slots: &'static [&'static str],
    /// The role of each `actionFreeWork` number that has a known one.
    pub work: super::Names,
}

impl Control {
    const fn new(hash: u32, name: &'static str, behaviour: Behaviour, slots: &'static [&'static str]) -> Self {
        Self { hash, name, behaviour, airborne: false, slots, work: &[] }
    }

    const fn in_air(self) -> Self {
        Self { airborne: true, ..self }
    }

    const fn with_work(self, work: super::Names) -> Self {
        Self { work, ..self }
    }

    /// An action without a control type is taken to have the usual one.
    pub fn of(hash: Option<u64>) -> &'static Self {
        hash.map_or(&CONTROLS[0], |hash| {
            CONTROLS.iter().find(|known| u64::from(known.hash) == hash).unwrap_or(&UNKNOWN)
        })
    }

    /// How long a button stays down decides what it plays.
    pub fn is_held(&self) -> bool {
        matches!(self.behaviour, StandingCharge | MovingCharge | ChargedPlunge | AirCharge | HoldLoop | StagedCast)
    }

    pub fn slot_role(&self, slot: usize) -> Option<&'static str> {
        self.slots.get(slot.checked_sub(1)?).copied()
    }
}

use Behaviour::*;

pub static UNKNOWN: Control = Control::new(0, "undocumented", Undocumented, &["first slot"]);

#[rustfmt::skip]
static CONTROLS: [Control; 16] = [
    Control::new(0xF39C_FDF5, "single", InOrder, &["main"]),
    Control::new(0x4582_EE4A, "two in order", InOrder, &["first", "second"]),
    Control::new(0x353F_D27E, "launcher", InOrder, &["main"]).in_air(),
    Control::new(0xBC35_AD81, "single, in the air", InOrder, &["main"]).in_air(),
    Control::new(0x957D_988C, "lunge", InOrder, &["first", "second", "third"]),
    Control::new(0x977B_3D2F, "guard", Undocumented, &["first slot"]),
    Control::new(0x44DF_F94D, "rush", Travel, &["start", "travel", "finish"]).with_work(&[
        (1, "Switches on the extra speed."), (2, "The speed of travel."), (3, "The longest time of travel."),
        (5, "How near the target the travel stops."),
    ]),
    Control::new(0x4ABC_F8AE, "plunge", Travel, &["start", "fall", "land"]).with_work(&[
        (1, "The start plays out before the character can land."), (3, "Switches on number 4."),
        (4, "The height at which the landing begins."),
    ]),
    Control::new(0xDF03_7954, "standing charge", StandingCharge,
        &["start", "charge", "hold at full", "reach full", "tap release", "charged release"]).with_work(&[
        (1, "The time to charge."), (3, "Switches on number 4."), (4, "The action that a release leads to."),
        (7, "Switches on number 12."), (10, "The start plays out before a release."), (12, "How many stages there are."),
        (17, "The action that an uncharged release leads to."), (18, "Switches on number 17."),
    ]),
    Control::new(0x85B8_0171, "moving charge", MovingCharge, &["start", "charge", "release", "walk", "walk", "walk"])
        .with_work(&[(1, "The time to charge each stage."), (2, "How many stages there are.")]),
    Control::new(0x643F_288A, "charged plunge", ChargedPlunge, &["start", "charge", "release", "fall", "land"])
        .with_work(&[(1, "The seconds to charge.")]),
    Control::new(0x8A82_1683, "air charge", AirCharge, &["start", "charge", "tap release", "charged release"])
        .in_air().with_work(&[(1, "Probably the time to charge.")]),
    Control::new(0xBCB2_951A, "hold loop", HoldLoop, &["start", "loop", "end"]).with_work(&[
        (1, "The most seconds that it can be held."), (2, "Shows the time left on screen."), (3, "Switches on number 4."),
        (4, "The most repeats, in place of number 1."),
    ]),
    Control::new(0xD6AD_09A0, "gauge choice", GaugeDispatch, &[]).with_work(&[
        (1, "How many actions there are to choose from."), (2, "The action at gauge level 0."),
        (3, "The action at gauge level 1."), (4, "The action at gauge level 2."), (5, "The action at gauge level 3."),
    ]),
    Control::new(0x68A7_01F1, "counter", Counter, &["start", "wait", "success", "failure"]).with_work(&[
        (1, "How long it waits for an attack."), (2, "Switches on number 3."), (3, "The action that a parry leads to."),
        (4, "How near the attacker the approach stops."), (7, "Switches on number 8."),
        (8, "The action that follows when no attack comes."),
    ]),
    Control::new(0x72E1_B055, "staged cast", StagedCast, &[
        "start", "charge 1", "reach 1", "charge 2", "reach 2", "charge 3", "reach 3", "charge 4", "reach 4", "hold at full",
    ]).with_work(&[
        (1, "The highest stage."), (2, "The time to charge stage 1."), (3, "The time to charge stage 2."),
        (4, "The time to charge stage 3."), (5, "The time to charge stage 4."), (6, "The action released at stage 0."),
        (7, "The action released at stage 1."), (8, "The action released at stage 2."), (9, "The action released at stage 3."),
        (10, "The action released at stage 4."), (13, "Switches off automatic aim."), (14, "The size of the aiming circle."),
    ]),
];

/// The community's guesses at the classes behind hashes whose behaviour is not documented.
pub const GUESSED_CLASSES: super::Names = &[
    (0x6C50_7ED8, "ExActAtkCharge"),
    (0xAB6F_341B, "ExActAtkRapid"),
    (0x40DD_4CF1, "ExActCountLoop"),
    (0x024A_7E51, "ExActTimeLoop"),
    (0x2D27_7B17, "ExActAtkComboHoldCharge"),
    (0x70B0_D7BC, "ExActChargeMagic"),
    (0x39B8_91B6, "ExActAbilityBuffer"),
    (0xD88A_DFF1, "ExActAbilityHealArea"),
    (0xABCB_B5FF, "ExActWarp"),
    (0x2D0A_D1CA, "ExActStick5Way"),
    (0xBB4C_142F, "ExActAtkRushBlendAnim"),
    (0x8B3E_61E4, "ExActAtkFall"),
    (0x2508_22E7, "ExActAtkFall"),
    (0x8955_1EA9, "ExActAtkSingle"),
    (0xE8E3_062A, "ExActAtkSingle"),
    (0x1CDB_3304, "ExActAtkSingle"),
    (0xE103_B6D1, "ExActAtkSingle"),
    (0x92FB_916F, "ExActAtkSingle"),
];
