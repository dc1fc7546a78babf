//! Controllers that set up attacks and protect from them.

use super::{Effect, Table, assign, effect};
use crate::{
    compile::{Node, Parameters},
    format::{Component, DefaultContext, Dialect, HitKind, HitValues, Slot, hit_parameter},
    sim::{Attack, Event, Protection, Run, hit::Redirection},
};

pub const TABLE: Table = &[
    ("hitdef", |p| set_attack(p, false)),
    ("reversaldef", |p| set_attack(p, true)),
    ("modifyhitdef", |p| modify_attack(p, false)),
    ("modifyreversaldef", |p| modify_attack(p, true)),
    ("movehitreset", |_| effect(|run| (run.actor().dealt.time, run.actor().dealt.countered) = (0, false))),
    ("attackdist", |p| {
        let distances = p.several::<2>(if p.text("width").is_some() { "width" } else { "value" });
        effect(move |run| {
            for (way, distance) in distances.iter().enumerate() {
                let distance = run.length(distance).map(|distance| distance.max(0.0));
                assign(&mut run.actor().attack.guard_distance[way], distance);
            }
        })
    }),
    ("hitby", |p| protect(p, false)),
    ("nothitby", |p| protect(p, true)),
    ("hitoverride", hit_override),
];

/// The HitDef parameters of a controller.
pub(super) struct HitPlan {
    fixed: Vec<(Slot, f64)>,
    computed: Vec<(Slot, HitKind, Node)>,
    context: DefaultContext,
}

impl HitPlan {
    pub fn compile(p: &Parameters, reversal: bool) -> Self {
        let mut plan = Self { fixed: Vec::new(), computed: Vec::new(), context: p.compiler.program.hit_defaults };
        let mut seen: Vec<&str> = Vec::new();
        for (name, _) in &p.written {
            let Some(parameter) = hit_parameter(name).filter(|known| !seen.contains(&known.name)) else { continue };
            seen.push(parameter.name);
            if parameter.slots.is_empty() || !reversal && parameter.name == "reversal.attr" {
                continue;
            }
            for (slot, component) in parameter.read(p.text(name).unwrap_or_default()).values {
                match component {
                    Component::Fixed(value) => plan.fixed.push((slot, value)),
                    Component::Computed(item) => {
                        plan.computed.push((slot, parameter.kind, p.compiler.value(&item.expr)))
                    }
                }
            }
        }
        plan
    }

    /// Sets the slots that are written, and leaves the rest.
    pub fn write(&self, run: &mut Run, values: &mut HitValues) {
        self.fixed.iter().for_each(|(slot, value)| values.set(*slot, *value));
        for (slot, kind, node) in &self.computed {
            values.set(*slot, kind.convert(run.value(node, run.cursor.me).wide()));
        }
    }

    pub fn evaluate(&self, run: &mut Run) -> HitValues {
        let mut values = HitValues::default();
        self.write(run, &mut values);
        values.resolve(&DefaultContext {
            dialect: run.dialect(),
            scale: f64::from(1.0 / run.actor().scale),
            ..self.context
        });
        values
    }
}

impl Attack {
    pub(super) fn load(&mut self, values: HitValues) {
        self.values = values;
        self.read_attributes();
        for (way, slot) in [Slot::GuardDistance, Slot::GuardDistanceBack].into_iter().enumerate() {
            assign(&mut self.guard_distance[way], Some(values.get(slot) as f32).filter(|distance| *distance >= 0.0));
        }
        if let side @ (1 | 2) = values.int(Slot::TeamSide) {
            self.team = side as usize - 1;
        }
    }
}

impl Run<'_> {
    pub(super) fn report_armed(&mut self) {
        let (index, at) = (self.cursor.on, self.cursor.site);
        self.report(|world| Event::Armed { actor: world.actors[index].party(), at });
    }
}

fn set_attack(p: &Parameters, reversal: bool) -> Effect {
    let plan = HitPlan::compile(p, reversal);
    effect(move |run| {
        run.actor().attack.clear();
        let (values, site, ikemen) = (plan.evaluate(run), run.cursor.site, run.dialect() == Dialect::Ikemen);
        let actor = run.actor();
        (actor.attack.at, actor.attack.team, actor.attack.state_owner) = (Some(site), actor.team, actor.state.owner);
        actor.attack.load(values);
        if ikemen && values.is_written(Slot::AirJuggle) {
            actor.juggle_cost = values.int(Slot::AirJuggle);
        }
        run.report_armed();
    })
}

fn modify_attack(p: &Parameters, reversal: bool) -> Effect {
    let plan = HitPlan::compile(p, reversal);
    effect(move |run| {
        let attack = &run.actor().attack;
        if attack.is_reversal() == reversal && (reversal || attack.is_live()) {
            let mut values = attack.values;
            plan.write(run, &mut values);
            run.actor().attack.load(values);
        }
    })
}

fn protect(p: &Parameters, excludes: bool) -> Effect {
    let [time, slot, player, id, stacks] = p.each(["time", "slot", "playerno", "playerid", "stack"]);
    let first = p.mask("value").or(p.mask("attr"));
    let second = first.is_none() && p.text("value2").is_some();
    let mask = first.or(p.mask("value2"));
    effect(move |run| {
        let slot = run.int(&slot).and_then(|slot| usize::try_from(slot).ok()).unwrap_or(second.into());
        let protection = Protection {
            time: run.int(&time).unwrap_or(1),
            mask,
            excludes,
            at: run.cursor.site,
            side: run.int(&player).and_then(|number| usize::try_from(number).ok()?.checked_sub(1)),
            id: run.int(&id).filter(|id| *id >= 0),
            stacks: run.flag(&stacks) == Some(true),
        };
        let slots = &mut run.actor().protections;
        slots[if slot < slots.len() { slot } else { 0 }] = protection;
    })
}

fn hit_override(p: &Parameters) -> Effect {
    let [slot, state, time] = p.each(["slot", "stateno", "time"]);
    let switches = p.each(["forceair", "forceguard", "keepstate"]);
    let (mask, guard_flags) = (p.mask("attr").unwrap_or_default(), [p.flags("guardflag"), p.flags("guardflag.not")]);
    effect(move |run| {
        let slot = run.int(&slot).and_then(|slot| usize::try_from(slot).ok()).unwrap_or_default();
        let (state, time) = (run.int(&state).unwrap_or(-1), run.int(&time).filter(|time| matches!(time, -1 | 1..)));
        let [forces_air, forces_guard, keeps_state] = switches.each_ref().map(|switch| run.flag(switch) == Some(true));
        let (time, at) = (time.unwrap_or(1), run.cursor.site);
        let slots = &mut run.actor().overrides;
        slots[if slot < slots.len() { slot } else { 0 }] =
            Redirection { time, mask, state, forces_air, forces_guard, keeps_state, guard_flags, at };
    })
}
