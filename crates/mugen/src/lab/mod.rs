//! Views that run one scenario and explain it.

use actionscope_model::{Answer, Column, Fact, OptionKind, Others, Query, Result, Row, Table, View, ViewOption, cells};

use crate::{
    Fighter,
    frame_data::{self, MAX_TICKS, Record},
    sim::{ATTACKER, DEFENDER, Guard, Outcome, PartyKind, Scenario},
    views::{Needs, ViewDefinition, dialect_option},
};

pub const SIM: ViewDefinition = ViewDefinition::new("sim", Needs::Moves, describe, answer);

fn describe(fighter: &Fighter) -> View {
    let number = |name, label, help| ViewOption::new(name, label, OptionKind::Number, help);
    View::new("sim", "Simulate", "Runs one state against a defender.")
        .following_selection()
        .with(number("state", "State", "The state that the attacker enters on tick 1."))
        .with(frame_data::defender_option())
        .with(number("vs-state", "Defender's state", "The state that the defender enters on tick 1."))
        .with(ViewOption::new("guard", "Guard", OptionKind::Flag, "The defender guards."))
        .with(ViewOption::new("whiff", "Whiff", OptionKind::Flag, "Nothing can hit the defender."))
        .with(number("gap", "Gap", "The room between the two, beyond touching."))
        .with(number("height", "Height", "How far above the ground the attacker starts."))
        .with(number("ticks", "Ticks", "How long to run. By default, until both are free."))
        .with(frame_data::ai_option())
        .with(dialect_option(fighter))
}

fn answer(fighter: &Fighter, query: &Query, others: &Others) -> Result<Answer> {
    let loaded = fighter.loaded(query)?;
    let state = query.number("state")?.map(|state| loaded.require_state(state)).transpose()?;
    let state = state.or_else(|| loaded.moves().first().copied());
    let height = frame_data::length_option(query, "height")?.or(state.map(|state| loaded.start_height(state)));
    let scenario = Scenario {
        states: [state, query.number("vs-state")?],
        guard: if query.flag("guard") { Guard::Auto } else { Guard::None },
        unhittable: query.flag("whiff"),
        gap: frame_data::length_option(query, "gap")?.unwrap_or_default(),
        heights: [height.unwrap_or_default(), 0.0],
        ..Scenario::default()
    };
    let ticks = query.number::<i32>("ticks")?.map(|ticks| ticks.min(MAX_TICKS));
    let defender = frame_data::defender(&loaded, query, others);
    let mut world = loaded.warmed_up(&defender, frame_data::mute_ai(query)).arranged(&scenario);
    let mut record = Record::new(&world);
    let names =
        ["tick", "p1_state", "p1_time", "p1_anim", "p1_element", "p1_x", "p1_y", "p1_ctrl", "p1_pause", "p1_life"];
    let columns =
        names.iter().map(|name| name.to_string()).chain(names[1..].iter().map(|name| name.replace("p1", "p2")));
    let mut table = Table::new(columns.map(|name| Column::number(&name, &name)));
    let (mut attacker_hit_at, mut reversed_at) = (Vec::new(), [None; 2]);
    while ticks.map_or(!record.is_over(&world), |ticks| world.tick < ticks && !world.halted) {
        world.step();
        record.observe(&world);
        for contact in world.contacts.iter().filter(|contact| contact.defender.kind == PartyKind::Root) {
            let side = contact.defender.side;
            if contact.outcome == Outcome::Reversed {
                reversed_at[side] = reversed_at[side].or(Some(world.tick));
            } else if side == ATTACKER && contact.stuns {
                attacker_hit_at.push(world.tick);
            }
        }
        let mut cells = cells![world.tick];
        for actor in &world.actors[..2] {
            let ([x, y], state) = (actor.axis(), &actor.state);
            cells.extend(cells![state.number, state.time, actor.animation.action, actor.element(), x, y]);
            cells.extend(cells![actor.ctrl, actor.hit_pause, actor.life]);
        }
        table.rows.push(Row::new(world.tick, cells));
    }
    let mut defender_hit_at: Vec<i32> = record.contacts.iter().map(|(tick, _)| *tick).collect();
    defender_hit_at.dedup();
    attacker_hit_at.dedup();
    let guarded = record.contacts.first().is_some_and(|(_, contact)| contact.outcome == Outcome::Guarded);
    let summary = vec![
        Fact::new("p2_hit_at", "Contact", defender_hit_at),
        Fact::new("guarded", "Guarded", guarded),
        Fact::new("damage", "Damage", record.damage),
        Fact::new("p1_hit_at", "", attacker_hit_at),
        Fact::new("p1_reversed_at", "", reversed_at[ATTACKER]),
        Fact::new("p2_reversed_at", "", reversed_at[DEFENDER]),
        Fact::new("p1_ctrl", "Attacker free", record.attacker_free),
        Fact::new("p2_ctrl", "Defender free", record.defender_free),
        Fact::new("p2_stun_end", "", record.stun_end),
    ];
    let mut notes = frame_data::setup_notes(&world);
    notes.extend(world.caveats.iter().map(|caveat| frame_data::caveat_note(&world, caveat)));
    Ok(Answer { summary, notes, ..Answer::of(table) })
}
