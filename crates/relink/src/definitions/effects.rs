//! Support effects: the buffs and other effects that an action applies.

/// A hash, its name, and the unit of each of its numbers. An empty unit is a number of unknown use.
type Definition = (u32, &'static str, &'static [&'static str]);

const SECONDS: &str = " s";
const TIMED: &[&str] = &[SECONDS];
const PERCENT_TIMED: &[&str] = &["%", SECONDS];
const AREA_TIMED: &[&str] = &[SECONDS, " m"];
const PERCENT_AREA_TIMED: &[&str] = &["%", SECONDS, " m"];
const EXTRA_DAMAGE: &[&str] = &[SECONDS, "% of damage", " frames later"];
const SHARE: &[&str] = &[" taken at most", " given at least"];

const EFFECTS: &[Definition] = &[
    (0x9435_6910, "Attack up", PERCENT_TIMED),
    (0x7EA3_642C, "Party attack up", PERCENT_TIMED),
    (0x0462_0443, "Defence up", PERCENT_TIMED),
    (0x7279_FD12, "Party defence up", PERCENT_TIMED),
    (0x24B0_8E48, "Critical rate up", PERCENT_TIMED),
    (0x72F6_1986, "Party critical rate up", PERCENT_TIMED),
    (0x4EFE_6CF8, "Strength", PERCENT_TIMED),
    (0xCAD3_0AAD, "Jammed", PERCENT_TIMED),
    (0xB9EE_55DF, "Area damage cut", PERCENT_AREA_TIMED),
    (0x8EBD_D513, "Enemy attack down", PERCENT_AREA_TIMED),
    (0xCC5C_EBB6, "Enemy defence down", PERCENT_AREA_TIMED),
    (0x0F00_F2F8, "Defence down on hit", PERCENT_TIMED),
    (0x0A71_753A, "Dispel on hit", &[" buffs"]),
    (0x8567_C7C4, "Invulnerable", TIMED),
    (0x5D24_2D2D, "Area invulnerable", AREA_TIMED),
    (0x2CB1_8EB5, "Mirror image", TIMED),
    (0x4630_AB3C, "Area mirror image", AREA_TIMED),
    (0xF0C7_62F9, "Stout heart", TIMED),
    (0x38E6_6DEF, "Stout heart, without its icon", &[]),
    (0xF690_C192, "Hostility", AREA_TIMED),
    (0xEC21_1E9C, "Substitute", AREA_TIMED),
    (0x9350_5ED4, "Party debuff immunity", TIMED),
    (0x385B_2937, "Cleanse", &["", " debuffs"]),
    (0xA65C_E935, "Heal", &["", "%"]),
    (0x173C_4A28, "Supplementary damage", EXTRA_DAMAGE),
    (0x5DAF_EB78, "Party drain", &["% of damage", SECONDS]),
    (0x994A_BA62, "Drain from the last hit", &["% of damage"]),
    (0xE289_3157, "Share the SBA gauge", SHARE),
    (0x15B7_ACB7, "Guts", &[]),
    (0x2C52_A4A2, "Redistribute (Djeeta)", SHARE),
    (0xEFF8_B87D, "Mystic Vortex (Io)", &[]),
    (0x1F52_CBDF, "Benediction 1 (Ferry)", &[]),
    (0x3E71_47CE, "Benediction 1 (Ferry)", &[]),
    (0x865B_9A65, "Benediction 2 (Ferry)", &[]),
    (0xA778_1674, "Benediction 2 (Ferry)", &[]),
    (0xF15C_AAF3, "Benediction 3 (Ferry)", &[]),
    (0xD07F_26E2, "Benediction 3 (Ferry)", &[]),
    (0x6F38_3F50, "Benediction 4 (Ferry)", &[]),
    (0x4E1B_B341, "Benediction 4 (Ferry)", &[]),
    (0xAA8D_483A, "Summon a pet (Ferry)", &[]),
    (0x3384_1980, "Summon every pet (Ferry)", &[]),
    (0xDAE7_BCB5, "Onslaught summon (Ferry)", &[]),
    (0x7935_180E, "Umlauf (Ferry)", &[SECONDS, " attack rate", " stun rate", " SBA rate"]),
    (0x71A4_DF4E, "Sic 'Em, GeeGee (Ferry)", &[]),
    (0xC831_3227, "Supplementary damage (Lancelot)", EXTRA_DAMAGE),
    (0x351D_334B, "Full heal and cleanse (Vane)", &[]),
    (0xA35A_1ACC, "Damage up by SBA gauge (Vane)", &["% at most"]),
    (0xE000_D366, "Attack and defence up (Siegfried)", PERCENT_TIMED),
    (0x70FA_1BE7, "Draconic Release (Siegfried)", PERCENT_TIMED),
    (0xB6B2_FA0D, "Valiant Stance (Charlotta)", PERCENT_TIMED),
    (0x9234_731A, "Trice Blade (Yodarha)", &["", SECONDS]),
    (0x7B2B_42FC, "Full Eternal Rage (Ghandagoza)", &[]),
    (0x2206_919A, "Add Eternal Rage (Ghandagoza)", &[" stacks"]),
    (0x05CA_5D48, "Thousand Flames (Zeta)", &[]),
    (0x8D70_C1B6, "Start the Melas gauge (Vaseraga)", &[]),
    (0xF858_EDED, "Lose health (Vaseraga)", &["%"]),
    (0x8D23_24D6, "Phantasmagoria (Cagliostro)", &["% attack and defence", "", "% critical rate", SECONDS]),
    (0x6B25_8477, "Ethereal Prison (Sandalphon)", &[]),
    (0x035A_E5D4, "Breath of Life (Sandalphon)", &[]),
    (0x7174_941D, "Fill the avatar gauge (Seofon)", &[]),
    (0xA800_61E9, "Fill the SBA gauge (Seofon)", &[]),
    (0x01AE_6CA0, "Deadshot (Tweyen)", &["", "", SECONDS, "% lock points"]),
];

/// One entry of `supportEffectList_`.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub hash: u32,
    pub numbers: [f64; 6],
}

impl Effect {
    /// The values that one effect takes up in the list.
    pub const VALUES: usize = 7;

    pub fn seconds(&self) -> Option<f64> {
        let (_, _, units) = self.definition()?;
        Some(self.numbers[units.iter().position(|&unit| unit == SECONDS)?])
    }

    pub fn name(&self) -> String {
        self.definition().map_or_else(|| format!("Effect {:08X}", self.hash), |(_, name, _)| (*name).to_owned())
    }

    /// Its name and numbers, such as `Attack up (20%, 15 s)`. A number without a unit shows when it is not the usual.
    pub fn describe(&self) -> String {
        let units = self.definition().map_or(&[][..], |(_, _, units)| units);
        let numbers = self.numbers.iter().enumerate().filter_map(|(index, &number)| {
            let usual = number == 0.0 || (index >= 4 && number == 1.0);
            match units.get(index).filter(|unit| !unit.is_empty()) {
                Some(unit) => Some(format!("{number}{unit}")),
                None => (!usual).then(|| format!("value {} = {number}", index + 1)),
            }
        });
        let numbers = numbers.collect::<Vec<_>>().join(", ");
        if numbers.is_empty() { self.name() } else { format!("{} ({numbers})", self.name()) }
    }

    fn definition(&self) -> Option<&'static Definition> {
        EFFECTS.iter().find(|(hash, ..)| *hash == self.hash)
    }
}
