//! A HitDef as its text gives it.

use actionscope_model::{Cell, Origin, Value};

use super::{Site, one_line};
use crate::format::{
    Character, Component, DefaultContext, DefaultRule, HitKind, HitParameter, HitValues, PRIORITY_TYPES, Parameter,
    Slot, hit_parameter,
};

pub struct WrittenHit<'a> {
    /// With defaults resolved. A slot that is computed holds 0.
    pub values: HitValues,
    /// The first of each known parameter.
    pub written: Vec<(&'static HitParameter, &'a Parameter)>,
    computed: Vec<(Slot, &'a str)>,
    context: DefaultContext,
}

impl<'a> WrittenHit<'a> {
    pub fn read(character: &'a Character, site: &Site<'a>, context: &DefaultContext) -> Self {
        let (values, written, computed) = Default::default();
        let mut hit = Self { values, written, computed, context: *context };
        for parameter in &site.controller.parameters {
            let Some(known) = hit_parameter(character.text(parameter.name)) else { continue };
            if hit.parameter(known).is_some() {
                continue;
            }
            hit.written.push((known, parameter));
            if known.slots.is_empty() {
                continue;
            }
            for (slot, component) in known.read(character.text(parameter.value)).values {
                hit.values.set(slot, if let Component::Fixed(value) = component { value } else { 0.0 });
                if let Component::Computed(item) = component {
                    hit.computed.push((slot, item.text));
                }
            }
        }
        hit.values.resolve(context);
        hit
    }

    pub fn parameter(&self, known: &HitParameter) -> Option<&'a Parameter> {
        self.written.iter().find(|(other, _)| std::ptr::eq(*other, known)).map(|(_, parameter)| *parameter)
    }

    /// The expression that gives a slot its value, if it is computed or follows one that is.
    fn expression(&self, slot: Slot) -> Option<String> {
        if self.computed.is_empty() || self.values.is_written(slot) {
            return self.computed.iter().find(|(other, _)| *other == slot).map(|(_, text)| one_line(text));
        }
        let rule = slot.definition().1;
        let source = rule.source(self.context.dialect)?;
        let text = self.expression(source)?;
        Some(match rule {
            DefaultRule::Same(_) | DefaultRule::GuardHitTime => text,
            DefaultRule::Times(_, factor) => format!("({text}) * {factor}"),
            DefaultRule::IfNonZero(_) => format!("({text}) != 0"),
            DefaultRule::Power(side) => {
                format!("({text}) * {}", self.context.power_rate(side, self.values.attr(Slot::Attr)))
            }
            _ => format!("from {}", source.definition().0.name),
        })
    }

    fn value(&self, slot: Slot) -> Value {
        if let Some(expression) = self.expression(slot) {
            return expression.into();
        }
        let (values, word) =
            (&self.values, |words: &[&'static str]| words.get(self.values.int(slot) as usize).copied());
        match slot.definition().0.kind {
            _ if values.get(slot).is_nan() => Value::Null,
            HitKind::Attr | HitKind::Mask => values.attr(slot).to_string().into(),
            HitKind::Letters => values.flags(slot).to_string().into(),
            HitKind::Word(words) => word(words).into(),
            HitKind::Priority if slot == Slot::PriorityType => word(PRIORITY_TYPES).into(),
            HitKind::Flag => values.flag(slot).into(),
            HitKind::Float if values.get(slot).fract() != 0.0 => (values.get(slot) as f32).into(),
            _ => values.int(slot).into(),
        }
    }

    /// One slot as a single value, or several as a list. It is marked as a default if none of them is written.
    pub fn cell(&self, slots: &[Slot]) -> Cell {
        let value = match slots {
            [slot] => self.value(*slot),
            _ => {
                Value::List(slots.iter().map(|&slot| self.value(slot)).filter(|value| *value != Value::Null).collect())
            }
        };
        let is_written = slots.iter().any(|&slot| self.values.is_written(slot));
        Cell::new(value).with_origin(if is_written { Origin::Written } else { Origin::Default })
    }
}
