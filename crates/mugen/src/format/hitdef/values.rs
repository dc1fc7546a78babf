//! The numbers of one HitDef, and the rules that fill in those not written.

use super::{HIT_PARAMETERS, Slot};
use crate::format::{Character, Dialect, HitAttr, HitFlags};

/// What a slot holds when its parameter is not written. A rule reads only slots that come earlier in the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DefaultRule {
    Is(f64),
    /// It has no value, and reads as NaN: the engine leaves that thing as it is.
    Unset,
    /// A distance in 320-wide units.
    Scaled(f64),
    Same(Slot),
    Times(Slot, f64),
    /// 1 if that slot is not 0.
    IfNonZero(Slot),
    /// 1 if that slot is written.
    IfWritten(Slot),
    /// `ground.slidetime`, or `ground.hittime` in the Ikemen dialect.
    GuardHitTime,
    FallAnimType,
    CornerPush,
    /// 1 for a throw.
    HitOnce,
    /// A share of the damage: 0 for the attacker's, 1 for the defender's.
    Power(usize),
    /// The attacker's pause and one more, for a throw or (for the second part) a reversal.
    Unhittable {
        after_reversal: bool,
    },
    /// Clsn1 for a reversal, else Clsn2.
    ClsnCheck,
}

/// What defaults depend on besides the HitDef itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DefaultContext {
    pub dialect: Dialect,
    /// The character's units in one 320-wide unit.
    pub scale: f64,
    /// Power for each point of damage: for the attacker and the defender, from an ordinary attack and from a hyper.
    pub power_rates: [[f32; 2]; 2],
}

impl DefaultContext {
    pub fn power_rate(&self, side: usize, attr: HitAttr) -> f32 {
        self.power_rates[side][usize::from(attr.has(HitAttr::HYPER))]
    }

    pub fn of(character: &Character) -> Self {
        let rate = |name: &str, default: f64| {
            character.constants.get(&format!("constants.{name}.lifetopowermul"), 0).unwrap_or(default) as f32
        };
        Self {
            dialect: character.dialect,
            scale: f64::from(character.info.local_coord.0) / 320.0,
            power_rates: [
                [rate("default.attack", 0.7), rate("super.attack", 0.0)],
                [rate("default.gethit", 0.6), rate("super.gethit", 0.6)],
            ],
        }
    }
}

impl DefaultRule {
    /// The slot from which the value is worked out, if there is one.
    pub fn source(self, dialect: Dialect) -> Option<Slot> {
        let by_dialect = |mugen, ikemen| Some(if dialect == Dialect::Ikemen { ikemen } else { mugen });
        match self {
            Self::Same(slot) | Self::Times(slot, _) | Self::IfNonZero(slot) => Some(slot),
            Self::GuardHitTime => by_dialect(Slot::GroundSlideTime, Slot::GroundHitTime),
            Self::CornerPush => by_dialect(Slot::GuardVelocityX, Slot::GroundVelocityX),
            Self::FallAnimType => Some(Slot::AirAnimType),
            Self::Power(_) => Some(Slot::Damage),
            _ => None,
        }
    }

    fn apply(self, values: &HitValues, context: &DefaultContext) -> f64 {
        const BACK: f64 = 3.0;
        let source = self.source(context.dialect).map_or(0.0, |slot| values.get(slot));
        let attr = values.attr(Slot::Attr);
        let is_reversal = values.get(Slot::ReversalAttr) != 0.0;
        // The engine works in single precision.
        let times = |factor: f32| f64::from(source as f32 * factor);
        match self {
            Self::Is(value) => value,
            Self::Unset => f64::NAN,
            Self::Scaled(value) => value * context.scale,
            Self::Same(_) | Self::GuardHitTime => source,
            Self::Times(_, factor) => times(factor as f32),
            Self::IfNonZero(_) => f64::from(source != 0.0),
            Self::IfWritten(slot) => f64::from(values.is_written(slot)),
            Self::FallAnimType => source.max(BACK),
            Self::CornerPush if attr.has(HitAttr::AIR) => 0.0,
            Self::CornerPush => times(if context.dialect == Dialect::Ikemen { 1.0 } else { 1.3 }),
            Self::HitOnce => f64::from(attr.has(HitAttr::THROW)),
            Self::Power(side) => times(context.power_rate(side, attr)),
            Self::Unhittable { after_reversal } if attr.has(HitAttr::THROW) || (after_reversal && is_reversal) => {
                values.get(Slot::PauseTime) + 1.0
            }
            Self::Unhittable { .. } => -1.0,
            Self::ClsnCheck if is_reversal => 1.0,
            Self::ClsnCheck => 2.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitValues {
    values: [f64; Slot::COUNT],
    written: u128,
}

const _: () = assert!(Slot::COUNT <= u128::BITS as usize);

impl Default for HitValues {
    fn default() -> Self {
        Self { values: [0.0; Slot::COUNT], written: 0 }
    }
}

impl HitValues {
    pub fn set(&mut self, slot: Slot, value: f64) {
        self.values[slot as usize] = value;
        self.written |= 1 << slot as u32;
    }

    /// Fills in every slot that was not set.
    pub fn resolve(&mut self, context: &DefaultContext) {
        for parameter in HIT_PARAMETERS {
            for &(slot, rule) in parameter.slots {
                if !self.is_written(slot) {
                    let value = rule.apply(self, context);
                    self.values[slot as usize] = if value.is_nan() { value } else { parameter.kind.convert(value) };
                }
            }
        }
    }

    pub fn is_written(&self, slot: Slot) -> bool {
        self.written >> slot as u32 & 1 == 1
    }

    pub fn get(&self, slot: Slot) -> f64 {
        self.values[slot as usize]
    }

    pub fn int(&self, slot: Slot) -> i32 {
        self.get(slot) as i32
    }

    pub fn flag(&self, slot: Slot) -> bool {
        self.get(slot) != 0.0
    }

    pub fn attr(&self, slot: Slot) -> HitAttr {
        HitAttr(self.get(slot) as u16)
    }

    pub fn flags(&self, slot: Slot) -> HitFlags {
        HitFlags(self.get(slot) as u16)
    }
}
