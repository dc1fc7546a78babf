//! The `sim` view: one scenario, played and explained.

use actionscope_model::{Answer, Cell, Diagnostic, Error, Fact, Link, Others, Query, Result, StageDrag, View};

use super::{
    bench::{
        Bench, Doubts, Figures, flag_option, in_sight_first, number_option, ranges, signed, text_option, with_scene,
    },
    headline,
    playback::{Plan, Playback},
    script::read_cues,
    typed,
};
use crate::{
    Fighter,
    frame_data::{AIR_MOVE_HEIGHT, MAX_TICKS, length_option},
    sim::{ATTACKER, DEFENDER, Guard, Outcome, Scenario, Stance},
    views::{Needs, ViewDefinition, chosen_palette, palette_option},
};

pub const SIM: ViewDefinition = ViewDefinition::new("sim", Needs::Moves, describe, answer);

fn describe(fighter: &Fighter) -> View {
    let input = "Keys in place of the selected state, such as 5X 236X. Each part is entered as soon as it will come \
        out, or on a given tick, as in 236X@20.";
    let then = "Moves to go on with, each as its state and tick, such as 210@13 1000@34. The character's own \
        triggers decide whether they start.";
    let view =
        View::new("sim", "Simulate", "Plays one move or input against a defender, and says why it hit or missed.")
            .following_selection()
            .with(number_option("state", "State", "The state that the attacker enters on tick 1."));
    let view = with_scene(view, fighter, &["vs", "gap", "corner"])
        .with(flag_option("guard", "Guard", "The defender guards: high or low as needed, unless a stance is chosen."))
        .with(text_option("input", "Input", input));
    let folded = [
        text_option("then", "Then", then),
        number_option("vs-state", "Defender's state", "A state that the defender enters, such as one of its attacks."),
        number_option("offset", "Offset", "The ticks by which the defender's state starts later. It can be negative.")
            .defaulting_to(0),
        number_option("vs-height", "Defender's height", "How far above the ground the defender starts."),
        flag_option("ally", "Same team", "The defender is on the attacker's team."),
        flag_option("recover", "Air recovery", "The defender recovers from a fall as soon as it can."),
        flag_option("whiff", "Whiff", "Nothing is hit, and the defender is left out of the picture."),
        palette_option(),
        number_option("ticks", "Ticks", "How long to run. By default, until both are free."),
        flag_option("log", "Log", "Adds a table of both players on every tick."),
    ];
    in_sight_first(folded.into_iter().fold(view, |view, option| view.with(option.advanced())))
}

fn ticks_option(query: &Query, name: &str, least: i32) -> Result<Option<i32>> {
    match query.number(name)? {
        Some(ticks) if !(least..=MAX_TICKS).contains(&ticks) => {
            Err(Error::usage(format!("`{name}` must be from {least} to {MAX_TICKS}")))
        }
        ticks => Ok(ticks),
    }
}

/// Adds what the defender does.
fn with_defence(bench: &Bench, mut scenario: Scenario) -> Result<Scenario> {
    let query = bench.query;
    scenario.guard = match (query.flag("guard"), query.text("stance")) {
        (false, _) => Guard::None,
        (true, None) => Guard::Auto,
        (true, Some(_)) => Guard::InStance,
    };
    (scenario.unhittable, scenario.allied) = (query.flag("whiff"), query.flag("ally"));
    if let Some(state) = query.number("vs-state")? {
        let defender = &bench.warmed_up.programs[DEFENDER].character;
        if state < 0 || !defender.states.contains_key(&state) {
            let hint = if bench.opponent.is_none() { "; choose a character as the defender" } else { "" };
            return Err(Error::usage(format!("{} has no state {state} that can be entered{hint}", defender.info.name)));
        }
        let height = bench.opponent.as_ref().map_or(0.0, |opponent| opponent.start_height(state));
        let offset = ticks_option(query, "offset", -MAX_TICKS)?.unwrap_or_default();
        (scenario.states[DEFENDER], scenario.delays) = (Some(state), [(-offset).max(0), offset.max(0)]);
        scenario.heights[DEFENDER] = scenario.heights[DEFENDER].max(height);
    }
    if let Some(height) = length_option(query, "vs-height")? {
        scenario.heights[DEFENDER] = height;
        scenario.stance = if height > 0.0 { Stance::Airborne } else { scenario.stance };
    }
    Ok(scenario)
}

fn plan(bench: &Bench, notes: &mut Vec<Diagnostic>) -> Result<Plan> {
    let (query, loaded) = (bench.query, &*bench.loaded);
    let words = typed::read(loaded, query.text("input").unwrap_or_default())?;
    let state = if words.is_empty() { Some(bench.state()?) } else { None };
    let mut scenario = with_defence(bench, bench.scenario(state)?)?;
    if let Some(first) = words.first() {
        if first.is_airborne() && query.text("height").is_none() {
            scenario.heights[ATTACKER] = AIR_MOVE_HEIGHT;
        }
        let (presses, idle) = typed::plan(loaded, &words, bench.start(&scenario));
        scenario.presses[ATTACKER] = presses;
        let replaced = "The input is played in place of the selected state.";
        notes.extend(query.text("state").map(|_| Diagnostic::note("state-replaced", replaced)));
        notes.extend(
            idle.iter().map(|word| Diagnostic::warning("idle-input", format!("{} starts no move.", word.text))),
        );
    }
    Ok(Plan {
        scenario,
        cues: read_cues(query.text("then").unwrap_or_default())?,
        recovers: query.flag("recover"),
        ticks: ticks_option(query, "ticks", 1)?,
        palette: chosen_palette(loaded, query)?,
        logs: query.flag("log"),
    })
}

fn answer(fighter: &Fighter, query: &Query, others: &Others) -> Result<Answer> {
    let bench = Bench::new(fighter, query, others)?;
    let mut notes = Vec::new();
    let plan = plan(&bench, &mut notes)?;
    let playback = Playback::run(&bench, &plan);
    let scenario = &plan.scenario;
    let is_one_move =
        scenario.states[ATTACKER].is_some() && scenario.states[DEFENDER].is_none() && plan.cues.is_empty();
    let mut summary = if is_one_move { move_facts(&bench, &playback, scenario) } else { exchange_facts(&playback) };
    summary.extend(program_facts(&playback));
    notes.extend(bench.notes(&Doubts::of(&playback.world)));
    notes.extend(run_notes(&bench, &playback));
    let (moves, result) = (headline::moves(&bench.loaded, &playback, is_one_move), headline::result(&playback));

    let Playback { world, film, meter, why, log, ticks, .. } = playback;
    let ((trace, weight), mut stage) = (why.trace(&world, ticks), film.stage);
    stage.drag = (!scenario.unhittable).then(|| StageDrag { option: "gap".into(), value: scenario.gap });
    let cancels = |state| Link::to(Query { view: "cancels".into(), ..bench.replay(state) });
    let timeline = meter.timeline(ticks as usize, if scenario.unhittable { 1 } else { 2 }, &cancels);
    let headline = moves + &headline::sentence(result, &trace, weight, scenario.unhittable);
    let answer =
        Answer { headline, summary, notes, ..Answer::of(stage) }.with_panel("", timeline).with_panel("Why", trace);
    Ok(if plan.logs { answer.with_panel("Log", log) } else { answer })
}

/// A figure of this very run.
fn simulated(playback: &Playback, cell: impl Into<Cell>) -> Cell {
    Doubts::of(&playback.world).mark(cell.into())
}

/// The move's frame data at this distance. Only the damage is this run's.
fn move_facts(bench: &Bench, playback: &Playback, scenario: &Scenario) -> Vec<Fact> {
    let figures = Figures::of(&bench.loaded, &bench.warmed_up, scenario);
    let active = figures.cell("active");
    let active = active.shown_as(ranges(&figures.measurement.whiff.active.0).text());
    let measured = figures.cell("damage");
    let is_as_measured = measured.value == playback.record.damage.into();
    let damage = if is_as_measured { measured } else { simulated(playback, playback.record.damage) };
    let has_contact = !playback.record.contacts.is_empty();
    let fact = |name, label, cell: Cell| Fact::new(name, if cell.text().is_empty() { "" } else { label }, cell);
    vec![
        fact("startup", "Startup", figures.cell("startup")),
        fact("active", "Active", active),
        fact("total", "Total", figures.cell("total")),
        fact("damage", if has_contact { "Damage" } else { "" }, damage),
        fact("on_hit", "On hit", figures.cell("on_hit")),
        fact("on_guard", "On guard", figures.cell("on_guard")),
    ]
}

fn exchange_facts(playback: &Playback) -> Vec<Fact> {
    let (record, taken, advantage) = (&playback.record, playback.tally.damage_taken, playback.meter.advantage());
    let spent = playback.world.attacker().power_flow[0];
    let fact =
        |name, label, is_shown, cell| Fact::new(name, if is_shown { label } else { "" }, simulated(playback, cell));
    vec![
        fact("hits", "Hits", true, Cell::new(record.contacts.len())),
        fact("damage", "Damage", true, record.damage.into()),
        fact("damage_taken", "Damage taken", taken > 0, taken.into()),
        fact("power_cost", "Power spent", spent > 0, spent.into()),
        fact("advantage", "Advantage", advantage.is_some(), advantage.map(signed).unwrap_or_default()),
    ]
}

fn program_facts(playback: &Playback) -> [Fact; 11] {
    let (record, tally) = (&playback.record, &playback.tally);
    let mut contacts: Vec<i32> = record.contacts.iter().map(|(tick, _)| *tick).collect();
    contacts.dedup();
    let guarded = record.contacts.first().is_some_and(|(_, contact)| contact.outcome == Outcome::Guarded);
    [
        Fact::new("path", "", tally.path.clone()),
        Fact::new("p2_hit_at", "", contacts),
        Fact::new("guarded", "", guarded),
        Fact::new("dropped_at", "", tally.dropped_at),
        Fact::new("p1_hit_at", "", tally.attacker_hit_at.clone()),
        Fact::new("p1_reversed_at", "", tally.reversed_at[ATTACKER]),
        Fact::new("p2_reversed_at", "", tally.reversed_at[DEFENDER]),
        Fact::new("p1_ctrl", "", record.attacker_free),
        Fact::new("p2_ctrl", "", record.defender_free),
        Fact::new("p2_stun_end", "", record.stun_end),
        Fact::new("ticks", "", playback.ticks),
    ]
}

fn run_notes(bench: &Bench, playback: &Playback) -> Vec<Diagnostic> {
    let mut notes: Vec<Diagnostic> = bench.loaded.sprites().err().map(Diagnostic::from).into_iter().collect();
    let limits = [
        (playback.ticks >= MAX_TICKS, format!("Only the first {MAX_TICKS} ticks are run.")),
        (playback.why.is_full(), "The trace is cut off, as it has too many decisions.".into()),
        (playback.film.is_full(), "Some sprites are left out, as there are too many large ones.".into()),
    ];
    notes.extend(limits.into_iter().filter(|limit| limit.0).map(|limit| Diagnostic::note("cut-off", limit.1)));
    notes
}
