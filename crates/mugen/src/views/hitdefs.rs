//! Every HitDef and ReversalDef, with defaults resolved.

use actionscope_model::{
    Answer, Cell, Column, Comparison, Detail, Diagnostic, Field, OptionKind, Origin, Others, Query, Result, Row,
    Section, Table, Value, View, ViewOption, cells,
};

use super::{Needs, ViewDefinition, counted, dialect_option, state_link, state_links};
use crate::{
    Fighter, Loaded,
    analysis::{Site, WrittenHit, one_line, sites},
    format::{Character, DefaultContext, HIT_PARAMETERS, HitParameter, Slot, hit_parameter, state_label},
};

pub const VIEW: ViewDefinition =
    ViewDefinition { inspect, ..ViewDefinition::new("hitdefs", Needs::States, describe, answer) };

const KINDS: [&str; 3] = ["HitDef", "ReversalDef", "Projectile"];

/// The columns that come straight from slots: name, label, slots and whether it is shown.
const SLOT_COLUMNS: [(&str, &str, &[Slot], bool); 17] = [
    ("damage", "Damage", &[Slot::Damage], true),
    ("chip", "Chip", &[Slot::GuardDamage], false),
    ("hit_stun", "Hit stun", &[Slot::GroundHitTime], true),
    ("guard_stun", "Guard stun", &[Slot::GuardHitTime], true),
    ("guard_control", "Guard control", &[Slot::GuardCtrlTime], false),
    ("air_stun", "Air stun", &[Slot::AirHitTime], false),
    ("pause", "Pause", &[Slot::PauseTime, Slot::ShakeTime], true),
    ("guard_pause", "Guard pause", &[Slot::GuardPauseTime, Slot::GuardShakeTime], false),
    ("fall", "Fall", &[Slot::Fall], true),
    ("hitflag", "Hit flags", &[Slot::HitFlag], false),
    ("guardflag", "Guard flags", &[Slot::GuardFlag], false),
    ("priority", "Priority", &[Slot::PriorityLevel, Slot::PriorityType], false),
    ("ground_velocity", "Ground knockback", &[Slot::GroundVelocityX, Slot::GroundVelocityY], false),
    ("air_velocity", "Air knockback", &[Slot::AirVelocityX, Slot::AirVelocityY], false),
    ("power_gain", "Power gain", &[Slot::GetPower], false),
    ("id", "Id", &[Slot::Id], false),
    ("p2stateno", "Defender's state", &[Slot::P2StateNo], false),
];

fn describe(fighter: &Fighter) -> View {
    View::new("hitdefs", "HitDefs", "Every HitDef and ReversalDef as written, with the engine's defaults filled in.")
        .with(ViewOption::new("projectiles", "Projectiles", OptionKind::Flag, "List Projectile controllers too."))
        .with(dialect_option(fighter))
}

pub fn comparison() -> Comparison {
    Comparison {
        title: "HitDefs".into(),
        query: Query::new("hitdefs").with("projectiles", true),
        identity: vec!["state", "index"],
        label: vec!["title"],
        columns: ["attr", "guard"]
            .into_iter()
            .chain(SLOT_COLUMNS.map(|column| column.0))
            .filter(|name| *name != "guardflag")
            .collect(),
    }
}

fn columns() -> impl Iterator<Item = Column> {
    let first = [
        Column::number("state", "State"),
        Column::text("name", "Name").with_help("From the author's comments and labels."),
        Column::text("title", "Title").with_help("The state, and which of its hits this is.").hidden(),
        Column::number("index", "Hit").with_help("Its place among the state's hits, from 1.").hidden(),
        Column::text("kind", "Kind").hidden(),
        Column::text("when", "When").with_help("The triggers that start it."),
        Column::text("attr", "Attr").with_help("Its stance and class. For a ReversalDef, those that it catches."),
        Column::text("guard", "Guard")
            .with_help("Mid is guarded either way, High only standing and Low only crouching."),
    ];
    first.into_iter().chain(SLOT_COLUMNS.into_iter().map(|(name, label, slots, shown)| {
        let parameter = slots[0].definition().0;
        let help = format!("{}: {}", parameter.name, parameter.help);
        Column { hidden: !shown, ..Column::number(name, label).with_help(help) }
    }))
}

fn kind(character: &Character, site: &Site) -> &'static str {
    KINDS.into_iter().find(|kind| character.sources.is(site.controller.name, kind)).unwrap_or_default()
}

fn answer(fighter: &Fighter, query: &Query, _: &Others) -> Result<Answer> {
    let loaded = fighter.loaded(query)?;
    let character = &*loaded.character;
    let context = DefaultContext::of(character);
    let mut table = Table { empty: "No state has a HitDef or a ReversalDef.".into(), ..Table::new(columns()) };
    let (mut state_count, mut left_out) = (0, 0);
    for state in character.states.values() {
        let (sites, rows_before) = (sites(character, state, &KINDS), table.rows.len());
        let name = if sites.is_empty() { "" } else { loaded.state_name(state.number) };
        for (site, index) in sites.iter().zip(1_usize..) {
            let kind = kind(character, site);
            if kind == "Projectile" && !query.flag("projectiles") {
                left_out += 1;
                continue;
            }
            let hit = WrittenHit::read(character, site, &context);
            let place = if sites.len() > 1 { format!(", hit {index}") } else { String::new() };
            let title = format!("{} {name}", state_label(state.number)).trim_end().to_owned() + &place;
            let [attr, guard] = attr_and_guard(&hit, kind);
            let mut cells =
                cells![state.number, name.to_owned(), title, index, kind, site.when(character), attr, guard];
            cells.extend(SLOT_COLUMNS.iter().map(|(_, _, slots, _)| hit.cell(slots)));
            let row = Row::new(format!("{}:{index}", state.number), cells).of_item(state.number);
            table.rows.push(
                row.at(character.location(site.statement.at)).with_link(super::source_link(&loaded, site.statement.at)),
            );
        }
        state_count += usize::from(table.rows.len() > rows_before);
    }
    let (hits, states) = (counted(table.rows.len(), "hit"), counted(state_count, "state"));
    let mut answer =
        Answer::of(table).with_headline(format!("{hits} in {states}, by {} rules.", character.dialect.title()));
    if left_out > 0 {
        let message = format!("The Projectiles option adds {}.", counted(left_out, "Projectile controller"));
        answer.notes.push(Diagnostic::note("projectiles-left-out", message));
    }
    Ok(answer)
}

fn attr_and_guard(hit: &WrittenHit, kind: &str) -> [Cell; 2] {
    if kind == "ReversalDef" {
        let attr = hit.cell(&[Slot::ReversalAttr]);
        let shown = if attr.text().is_empty() { "ends reversal".into() } else { format!("reverses {}", attr.text()) };
        return [attr.shown_as(shown), Cell::default()];
    }
    let origin = if hit.values.is_written(Slot::GuardFlag) { Origin::Written } else { Origin::Default };
    [hit.cell(&[Slot::Attr]), Cell::new(hit.values.flags(Slot::GuardFlag).guard_name()).with_origin(origin)]
}

fn inspect(fighter: &Fighter, query: &Query, key: &str) -> Option<Detail> {
    let loaded = fighter.loaded(query).ok()?;
    let character = &*loaded.character;
    let (number, index) = key.split_once(':')?;
    let state = character.states.get(&number.parse().ok()?)?;
    let site = sites(character, state, &KINDS).into_iter().nth(index.parse::<usize>().ok()?.checked_sub(1)?)?;
    let hit = WrittenHit::read(character, &site, &DefaultContext::of(character));
    let mut sections =
        vec![Section { title: "Triggers".into(), fields: super::states::trigger_fields(character, &site) }];
    sections.push(Section { title: "Written".into(), fields: Vec::new() });
    for group in HIT_PARAMETERS.chunk_by(|left, right| left.group == right.group) {
        let all = group.iter().flat_map(|known| fields(&loaded, &site, &hit, known));
        let (written, fields): (Vec<_>, Vec<_>) = all.partition(|field| field.source.is_some());
        sections[1].fields.extend(written);
        sections.push(Section { title: format!("Defaults: {}", group[0].group.to_lowercase()), fields });
    }
    let unknown =
        site.controller.parameters.iter().filter(|parameter| hit_parameter(character.text(parameter.name)).is_none());
    let fields = unknown.map(|parameter| super::states::parameter_field(character, parameter)).collect();
    sections.push(Section { title: "Other lines".into(), fields });
    sections.retain(|section| !section.fields.is_empty());
    let detail = Detail {
        title: format!("{} {index} of state {}", kind(character, &site), state_label(state.number)),
        subtitle: loaded.state_name(state.number).into(),
        links: state_links(fighter, &loaded, state.number, site.statement.at),
        sections,
        source: Some(character.location(site.statement.at)),
        ..Detail::default()
    };
    Some(crate::lab::offer_edits(detail, key))
}

fn fields(loaded: &Loaded, site: &Site, hit: &WrittenHit, known: &HitParameter) -> Vec<Field> {
    let character = &*loaded.character;
    let Some(&(first_slot, rule)) = known.slots.first() else {
        let is_this = |name| hit_parameter(character.text(name)).is_some_and(|other| std::ptr::eq(other, known));
        let written = site.controller.parameters.iter().filter(|parameter| is_this(parameter.name));
        return written
            .map(|parameter| super::states::parameter_field(character, parameter).with_help(known.help))
            .collect();
    };
    let mut cell = hit.cell(&known.slots.iter().map(|(slot, _)| *slot).collect::<Vec<_>>());
    if matches!(first_slot, Slot::P1StateNo | Slot::P2StateNo)
        && character.states.contains_key(&hit.values.int(first_slot))
    {
        cell =
            if hit.values.int(first_slot) > 0 { cell.with_link(state_link(hit.values.int(first_slot))) } else { cell };
    }
    let field = match (hit.parameter(known), rule.source(character.dialect)) {
        (Some(parameter), _) => {
            let written = one_line(character.text(parameter.value));
            if !cell.text().replace(' ', "").eq_ignore_ascii_case(&written.replace(' ', "")) {
                cell = cell.with_note(format!("Written as {written}"));
            }
            Field::new(known.name, cell).at(character.location(parameter.value))
        }
        _ if matches!(&cell.value, Value::Null) || cell.value == Value::List(Vec::new()) => return Vec::new(),
        (None, _) if first_slot == Slot::ReversalAttr => return Vec::new(),
        (None, _) if first_slot == Slot::GuardFlag => Field::new(known.name, cell.shown_as("none: unblockable")),
        (None, Some(source)) => {
            Field::new(known.name, cell.with_note(format!("It follows {}.", source.definition().0.name)))
        }
        (None, None) => Field::new(known.name, cell),
    };
    vec![field.with_help(known.help)]
}
