//! A move's figures as a row of the table.

use actionscope_model::{Cell, Column, Link, Origin, Query, Row, Value, cells};

use super::{MAX_TICKS, Measurement, Ticks, caveat_note};
use crate::{
    Loaded,
    analysis::StateGroup,
    format::{HitAttr, HitFlags},
    sim::World,
};

/// The runs of active ticks that are spelt out. The rest become an ellipsis.
const MAX_RUNS_SHOWN: usize = 6;

struct Figure {
    name: &'static str,
    label: &'static str,
    numeric: bool,
    shown: bool,
    help: &'static str,
    read: fn(&Measurement) -> Cell,
}

const fn number(name: &'static str, label: &'static str, help: &'static str, read: fn(&Measurement) -> Cell) -> Figure {
    Figure { name, label, numeric: true, shown: true, help, read }
}

impl Figure {
    const fn worded(self) -> Self {
        Self { numeric: false, ..self }
    }

    const fn hidden(self) -> Self {
        Self { shown: false, ..self }
    }
}

const FIGURES: [Figure; 18] = [
    number("damage", "Damage", "The life that the defender loses at point-blank range.", damage),
    number("chip", "Chip", "The life that a guarding defender loses.", |m| m.guard.as_ref().map(|g| g.damage).into())
        .hidden(),
    number("guard", "Guard", "How it must be guarded on the ground.", guard).worded(),
    number("startup", "Startup", "The first tick on which it, a helper or a projectile can hit.", startup),
    number("active", "Active", "The ticks on which the character's own attack can hit, with gaps in brackets.", active),
    number("recovery", "Recovery", "The ticks without control after the last active one.", |m| m.recovery().into()),
    number("total", "Total", "The ticks until control returns, on a whiff.", total),
    number("on_hit", "On hit", "The ticks by which the attacker can act first. KD is a knockdown.", on_hit),
    number("on_guard", "On guard", "The same when it is guarded.", |m| signed(m.on_guard(), "")),
    number("invulnerable", "Invulnerable", "The ticks on which some attacks cannot hit it.", invulnerable)
        .worded()
        .hidden(),
    number("knockdown", "Knockdown", "The defender ends up lying down.", |m| m.hit.knocked_down.into())
        .worded()
        .hidden(),
    number("contact", "Contact", "The first tick on which it touches the defender.", |m| {
        m.hit.contacts.first().map(|c| c.0).into()
    })
    .hidden(),
    number("hits", "Hits", "How many times it hits.", |m| m.hit.contacts.len().into()).hidden(),
    number("freeze", "Freeze", "The ticks for which its Pause or SuperPause holds the defender.", |m| {
        m.whiff.frozen.count_before(i32::MAX).into()
    })
    .hidden(),
    number("reversal", "Reversal", "The ticks on which its ReversalDef can catch an attack.", |m| {
        ranges(&m.whiff.reversing)
    })
    .hidden(),
    number("power_cost", "Power cost", "The power that it spends.", |m| m.whiff.power[0].into()).hidden(),
    number("power_gain", "Power gain", "The power gained while it runs and hits.", |m| m.hit.power[1].into()).hidden(),
    number("power_gain_whiff", "Power on whiff", "The power gained when it misses.", |m| m.whiff.power[1].into())
        .hidden(),
];

pub fn columns() -> Vec<Column> {
    let figures = FIGURES.iter().map(|figure| Column {
        numeric: figure.numeric,
        hidden: !figure.shown,
        ..Column::text(figure.name, figure.label).with_help(figure.help)
    });
    let first = [
        Column::number("state", "State"),
        Column::text("name", "Name").with_help("From the author's comments and labels."),
        Column::text("input", "Input").with_help("In numpad notation: 2 is down and 6 is forward."),
    ];
    let last = [
        Column::text("kind", "Kind").hidden(),
        Column::text("caveats", "Caveats").with_help("Chance, and what the simulator did not model.").hidden(),
    ];
    first.into_iter().chain(figures).chain(last).collect()
}

/// `world` is any world of the two characters.
pub fn row(loaded: &Loaded, world: &World, number: i32, measurement: &Measurement) -> Row {
    let character = &loaded.character;
    let gaps = measurement.caveats.iter().map(|caveat| caveat_note(world, caveat));
    let gaps: Vec<String> =
        gaps.map(|note| format!("{} ({})", note.message, note.location.unwrap_or_default().short())).collect();
    let chance = measurement.random.map(|site| format!("It draws random numbers ({}).", world.locate(site).short()));
    let name = Some(loaded.state_name(number).to_owned()).filter(|name| !name.is_empty());
    let mut cells = cells![number, name, loaded.state_input(number)];
    cells.extend(FIGURES.iter().map(|figure| {
        let cell = (figure.read)(measurement);
        let other = measurement.reruns.iter().map(figure.read).find(|other| other.value != cell.value);
        match other.zip(chance.as_ref()) {
            Some((other, chance)) => {
                let other = Some(other.text()).filter(|text| !text.is_empty()).unwrap_or("none".into());
                cell.with_origin(Origin::Unsure).with_note(format!("{chance} Another run gave {other}."))
            }
            None if !gaps.is_empty() && cell.value != Value::Null => {
                cell.with_origin(Origin::Unsure).with_note(gaps.join(" "))
            }
            None => cell.with_origin(Origin::Simulated),
        }
    }));
    let state = character.states.get(&number);
    let caveats = chance.into_iter().chain(gaps).reduce(|all, next| format!("{all} {next}"));
    cells.extend(cells![state.map(|state| StateGroup::of(character, state, loaded.entries()).title()), caveats]);
    let row = Row::new(number, cells).of_item(number).with_link(Link::to(Query::new("sim").with("state", number)));
    Row { source: state.map(|state| character.location(state.at)), ..row }
}

fn signed(advantage: Option<i32>, prefix: &str) -> Cell {
    advantage.map_or_else(Cell::default, |ticks| {
        Cell::new(ticks).shown_as(if ticks == 0 { format!("{prefix}0") } else { format!("{prefix}{ticks:+}") })
    })
}

fn on_hit(measurement: &Measurement) -> Cell {
    let hit = &measurement.hit;
    match hit.knockout {
        Some(tick) => Cell::default().shown_as("KO").with_note(format!("It knocks the defender out on tick {tick}.")),
        None => signed(hit.advantage(), if hit.knocked_down { "KD " } else { "" }),
    }
}

fn damage(measurement: &Measurement) -> Cell {
    let cell = Cell::new(measurement.hit.damage);
    if measurement.hit.damage == 0 && measurement.hit.contacts.is_empty() { cell.shown_as("") } else { cell }
}

fn total(measurement: &Measurement) -> Cell {
    let endless = || Cell::default().with_note(format!("Control does not return within {MAX_TICKS} ticks."));
    measurement.total().map_or_else(endless, Cell::new)
}

fn startup(measurement: &Measurement) -> Cell {
    let Some(tick) = measurement.startup() else { return Cell::default() };
    match measurement.whiff.frozen.count_before(tick) {
        0 => tick.into(),
        frozen => Cell::new(tick).with_note(format!("The defender is frozen for {frozen} of these ticks.")),
    }
}

/// Each hit that lands counts, as one low in a string makes the whole a low.
fn guard(measurement: &Measurement) -> Cell {
    let mut names: Vec<&str> = Vec::new();
    for (_, contact) in &measurement.hit.contacts {
        let is_throw = contact.attr.has(HitAttr::THROW) && !contact.guard_flags.has(HitFlags::MID);
        let name = if is_throw { "Throw" } else { contact.guard_flags.guard_name() };
        let unavoidable = names.first().is_some_and(|first| matches!(*first, "Throw" | "Unblockable"));
        if !names.contains(&name) && !unavoidable {
            names.push(name);
        }
    }
    (!names.is_empty()).then(|| names.join(", ")).into()
}

fn pairs(ticks: &Ticks) -> Cell {
    Cell::new(ticks.0.iter().map(|(first, last)| vec![*first, *last]).collect::<Vec<_>>())
}

fn range(first: i32, last: i32) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

fn ranges(ticks: &Ticks) -> Cell {
    pairs(ticks).shown_as(ticks.0.iter().map(|(first, last)| range(*first, *last)).collect::<Vec<_>>().join(", "))
}

/// Such as `2(4)4`.
fn active(measurement: &Measurement) -> Cell {
    let (ticks, mut text, mut end) = (&measurement.whiff.active, String::new(), None);
    for (first, last) in ticks.0.iter().take(MAX_RUNS_SHOWN) {
        text.extend(end.replace(*last).map(|end| format!("({})", first - end - 1)));
        text += &(last - first + 1).to_string();
    }
    text.extend((ticks.0.len() > MAX_RUNS_SHOWN).then_some("…"));
    let cell = pairs(ticks).shown_as(text);
    match (ticks.first(), measurement.whiff.summoned.first()) {
        (None, Some(_)) => cell.shown_as("Projectile").with_note("It attacks only through a helper or a projectile."),
        (None, None) if measurement.whiff.reversing.first().is_some() => {
            let note = format!("Its ReversalDef is out on ticks {}.", ranges(&measurement.whiff.reversing).text());
            cell.shown_as("Counter").with_note(note)
        }
        (None, None) => cell,
        (Some(_), _) => cell.with_note(format!("Ticks {}.", ranges(ticks).text())),
    }
}

fn invulnerable(measurement: &Measurement) -> Cell {
    let parts = measurement.whiff.protected.iter().take(MAX_RUNS_SHOWN);
    let parts = parts.map(|(first, last, open_to)| format!("{} {}", range(*first, *last), protection(*open_to)));
    parts.reduce(|all, next| format!("{all}, {next}")).into()
}

/// What cannot hit an actor that is open to this.
pub fn protection(open_to: HitAttr) -> String {
    if !open_to.has(HitAttr::STANCES) || !open_to.has(HitAttr::CLASSES) {
        return "full".into();
    }
    let kinds = [
        (HitAttr::STAND, "standing"),
        (HitAttr::CROUCH, "crouching"),
        (HitAttr::AIR, "air"),
        (HitAttr::ATTACK, "strike"),
        (HitAttr::THROW, "throw"),
        (HitAttr::PROJECTILE, "projectile"),
    ];
    let whole = kinds.iter().filter(|(bits, _)| !open_to.has(*bits));
    let rest = HitAttr(whole.clone().fold(open_to.complement().0, |left, (bits, _)| left & !bits));
    let rest = (rest.0 != 0).then(|| rest.to_string().trim_start_matches(", ").replace(", ", "/"));
    whole.map(|(_, name)| (*name).to_owned()).chain(rest).collect::<Vec<_>>().join("/")
}
