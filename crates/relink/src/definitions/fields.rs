//! The keys of an action record.

use super::Names;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Integer,
    Number,
    Flag,
    Text,
    Motion,
    /// An action id, or -1.
    Target,
    Bits(Names),
    Control,
    Effects,
}

pub struct Definition {
    pub field: Field,
    /// The key without its number and its last underscore.
    pub stem: &'static str,
    /// How many numbered keys share the stem. A lone key counts 1.
    pub count: usize,
    pub kind: Type,
    pub column: &'static str,
    pub section: &'static str,
    pub help: &'static str,
}

const STRADDLE_BITS: Names = &[
    (0, "follows X and Y branches"),
    (1, "usual on skills"),
    (2, "usual on charged attacks"),
    (3, "usual on perfect attacks"),
    (4, "usual on finishers"),
    (5, "usual on air and dash moves"),
];

const AI_BITS: Names = &[
    (0, "closes distance"),
    (1, "evades"),
    (2, "buffs"),
    (3, "debuffs"),
    (4, "heals the party"),
    (5, "damages"),
    (7, "controls crowds"),
    (8, "heals self"),
    (9, "cleanses"),
    (10, "revives"),
    (11, "parries"),
];

/// The public documentation's spellings, each with the game's own.
const ALIASES: [(&str, Field); 2] =
    [("autoHomingType", Field::HomingType), ("autoHomingOffsetDistance", Field::HomingOffset)];

macro_rules! fields {
    ($($section:literal { $($field:ident $stem:literal $count:literal $column:literal $kind:expr, $help:literal;)+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Field {
            $($($field),+),+
        }

        pub static FIELDS: &[Definition] = {
            use Type::*;
            &[$($(Definition {
                field: Field::$field, stem: $stem, count: $count, kind: $kind, column: $column, section: $section, help: $help,
            }),+),+]
        };
    };
}

fields! {
    "Action" {
        Id "id" 1 "id" Integer, "The number by which branches and other files refer to this action.";
        Name "actionName" 1 "name" Text, "The developers' own label. The game does not show it.";
        DerivedId "derivedId" 1 "derived_id" Integer, "When above 0, the action that this one is a version of.";
        Control "controlTypeHash" 1 "control_type" Control, "Decides which motion slots play, and in what order.";
        Motion "saveMotId" 12 "motions" Motion, "A motion, as four hexadecimal digits. Its tracks hold the windows and hitboxes.";
        Work "actionFreeWork" 28 "action_free_work" Number, "A number whose meaning depends on the control type.";
    }
    "Branches" {
        BranchX "branchXAtk" 1 "branch_x" Target, "Where X leads while Flag0:1 or Flag0:24 is on.";
        BranchY "branchYAtk" 1 "branch_y" Target, "Where Y leads while Flag0:1 or Flag0:6 is on.";
        BranchXJust "branchXAtk_Just" 1 "branch_x_just" Target, "Where Flag1:19 leads if X was pressed during Flag1:18.";
        BranchYJust "branchYAtk_Just" 1 "branch_y_just" Target, "Where Flag1:19 leads if Y was pressed during Flag1:18.";
        BranchXHold "branchXAtk_Hold" 1 "branch_x_hold" Target, "Where the action goes if X is down during Flag1:17.";
        BranchYHold "branchYAtk_Hold" 1 "branch_y_hold" Target, "Where the action goes if Y is down during Flag1:17.";
        BranchHit "branchAtkHit" 1 "branch_hit" Target, "Where Flag0:19 leads if the action has hit by then.";
        Straddle "straddleFlagBit" 1 "straddle_flags" Bits(STRADDLE_BITS), "Without bit 0, X and Y start the openers and not this action's branches.";
        ComboCut "isCheckComboCutAbility" 1 "combo_cut" Flag, "Holds back the X and Y branches until the skill's charge is spent.";
        KeepInput "isNoClearPrecedingInput" 1 "keeps_earlier_input" Flag, "Undocumented. Added in 2.0.";
        InputPriority "isChangeAttackInputPriority" 1 "changes_input_priority" Flag, "Undocumented. Added in 2.0.";
    }
    "Skill" {
        AbilityTag "abilityTag" 1 "ability_tag" Text, "The skill's key. Its name is in text.msg, under TXT_ and this key.";
        RelatedAbility "relatedAbilityType" 1 "related_ability" Integer, "The skill's number minus 1. Other actions have 16.";
        Cooldown "abilityChargeTime" 1 "cooldown" Number, "How long one charge takes to return, taken to be in seconds.";
        DelayMin "abilityChargeDelayMin" 1 "delay_min" Number, "The shortest wait before the cooldown starts to run.";
        DelayMax "abilityChargeDelayMax" 1 "delay_max" Number, "The longest wait before the cooldown starts to run.";
        Stocks "abilityStocks" 1 "stocks" Integer, "How many charges the skill can hold.";
        ChargeType "saveAbilityChargeType" 1 "charge_type" Integer, "1 for a skill that recharges, 2 for one that can be used once.";
        ActionType "saveActionType" 1 "action_type" Integer, "Affects when the charge is spent. Its values are undocumented.";
        Effects "supportEffectList" 1 "support_effects" Effects, "Buffs and other effects that Flag1:2 applies: a count, then a hash and six numbers for each.";
        TriggerOnHit "isTriggerAttackHit" 1 "effects_on_hit" Flag, "A hit whose AtkFlag has bit 29 also applies the support effects.";
    }
    "Damage" {
        CapIndex "damageLimitDataIndex" 1 "cap_index" Integer, "From 1.3, the index_ of this action's damage cap in the parameter file.";
        CapType "damageLimitType" 1 "cap_type" Integer, "Before 1.3, picks one of fourteen fixed caps.";
        BulletType "bulletType" 1 "bullet_type" Integer, "For some characters, tells the executable which FSM Flag1:4 starts.";
        BulletWork "bulletFreeWork" 4 "bullet_free_work" Integer, "Undocumented.";
    }
    "Targeting, AI and honors" {
        HomingType "autoHormingType" 1 "homing_type" Integer, "Thought to choose how the action follows its target.";
        HomingOffset "autoHormingOffsetDist" 1 "homing_offset" Number, "Thought to be the distance kept from the target.";
        Distance "dist" 1 "ai_distance" Number, "How far from the target the AI uses this action.";
        Category "actionCategory" 1 "ai_category" Bits(AI_BITS), "What the AI takes this skill to be good for.";
        Honors "usePoint" 1 "honors" Number, "Honors granted for using the action.";
        IndirectHonors "indirectDamagePoint" 1 "indirect_honors" Number, "Further honors, perhaps for buffing others.";
        IndirectMulti "isIndirectDamageAddMulti" 1 "indirect_multi" Flag, "Undocumented.";
    }
    "Undocumented" {
        Type "type" 1 "type" Integer, "Undocumented.";
        FreeWork "freeWork" 6 "free_work" Number, "Undocumented. Numbers 5 and 6 are 1 in the game's own files.";
        SupportType "supportTypeHash" 1 "support_type" Integer, "The game seems not to read it.";
        Icon "uiIconCategory" 1 "icon_category" Integer, "The game seems not to read it.";
    }
}

/// Where each field's keys start among all the known keys, and then their total.
const FIRST_SLOTS: [usize; FIELDS.len() + 1] = {
    let mut slots = [0; FIELDS.len() + 1];
    let mut index = 0;
    while index < FIELDS.len() {
        slots[index + 1] = slots[index] + FIELDS[index].count;
        index += 1;
    }
    slots
};

pub const SLOT_COUNT: usize = FIRST_SLOTS[FIELDS.len()];

impl Field {
    /// The field and its number, from 1, for a key in any letter case.
    pub fn of_key(key: &str) -> Option<(Self, usize)> {
        let numbered = key.trim_suffix('_');
        let stem = numbered.trim_end_matches(|character: char| character.is_ascii_digit());
        let mut spellings = FIELDS.iter().map(|definition| (definition.stem, definition.field)).chain(ALIASES);
        let (_, field) = spellings.find(|(known, _)| known.eq_ignore_ascii_case(stem))?;
        match (&numbered[stem.len()..], field.definition().count) {
            ("", 1) => Some((field, 1)),
            (_, 1) => None,
            (digits, count) => Some((field, digits.parse().ok().filter(|number| (1..=count).contains(number))?)),
        }
    }

    pub fn definition(self) -> &'static Definition {
        &FIELDS[self as usize]
    }

    /// The key as the game spells it.
    pub fn key(self, number: usize) -> String {
        let Definition { stem, count, .. } = self.definition();
        if *count == 1 { format!("{stem}_") } else { format!("{stem}{number:02}_") }
    }

    /// The position of a numbered key among all the known keys.
    pub fn slot(self, number: usize) -> Option<usize> {
        (1..=self.definition().count).contains(&number).then(|| FIRST_SLOTS[self as usize] + number - 1)
    }
}
