//! The simulator's view: what a sequence of presses does, and why.

use actionscope_model::{
    Answer, Cell, Decision, Diagnostic, Fact, OptionKind, Origin, Query, Result, Span, Timeline, TimelineInput, Tone,
    Trace, Verdict, View, ViewOption, sort_by_key,
};

use super::{
    Definition, Needs,
    lanes::{Band, Lanes, Placement},
    options, wording,
};
use crate::{
    Frame,
    character::{Button, Character, to_frames},
    definitions::flags::{self, Flag},
    names::Role,
    sim::{self, Run, Scenario},
};

pub const SIM: Definition = Definition {
    name: "sim",
    title: "Simulator",
    description: "Plays presses and holds from an action, and gives each a verdict.",
    needs: Needs::Actions,
    declare,
    answer,
};

/// Room after the last action, in which a press starts an opener.
const SPARE_FRAMES: Frame = 20;

fn declare(view: View, _character: &Character) -> View {
    let input = "Presses such as X@20 and holds such as Y@45-70, in frames from the first action's start.";
    let skills = "Skills to use, each as an action and a frame, such as 1000@120.";
    let buffer = "How many frames a press that comes too early is kept. Nobody has measured the game's buffer.";
    let view = view
        .following_selection()
        .with(options::action_option("The action that starts on frame 0.").defaulting_to("the first opener"))
        .with(ViewOption::new("input", "Input", OptionKind::Text, input))
        .with(ViewOption::new("miss", "Attacks miss", OptionKind::Flag, "Nothing connects."))
        .with(ViewOption::new("buffer", "Input buffer", OptionKind::Number, buffer).defaulting_to(0))
        .with(ViewOption::new("skills", "Skills", OptionKind::Text, skills).advanced())
        .with(options::variant_option().advanced());
    options::with_choices(view)
}

fn answer(character: &Character, query: &Query) -> Result<Answer> {
    let Some(start) = options::action_or_first(character, query)? else {
        return Err(
            Diagnostic::error("missing-file", character.missing(Role::Actions, "the actions to play").message).into()
        );
    };
    let scenario = Scenario {
        start: start.id(),
        presses: sim::parse_presses(query.text("input").unwrap_or_default())?,
        skills: sim::parse_skills(query.text("skills").unwrap_or_default())?,
        miss: query.flag("miss"),
        buffer: options::frames(query, "buffer")?.unwrap_or(0),
        choices: options::choices(query)?,
    };
    let run = sim::simulate(character, &scenario);
    let mut tally = run.tally(character, run.visits.len());
    if scenario.miss {
        (tally.uncounted, tally.doubt) = (None, None);
    }
    let path = wording::joined(run.path(), " → ");
    let hits = match tally.uncounted {
        Some(_) if tally.hits == 0 => "its hits are not counted".into(),
        Some(_) => format!("{}, and more may go uncounted", wording::count(tally.hits, "hit")),
        None => wording::count(tally.hits, "hit"),
    };
    let failure = run.first_failure().map(|decision| format!(". {}", decision.title)).unwrap_or_default();
    let mut answer = Answer::default().with_headline(format!("{path}: {hits}{failure}"));
    answer.summary = vec![
        Fact::new("path", "Actions", Cell::new(run.path()).shown_as(path).with_origin(Origin::Simulated)),
        Fact::new("hits", "Hits", wording::damage_cell(&tally, tally.hits.into())),
        Fact::new("rate", "Attack rate", wording::damage_cell(&tally, wording::rounded(tally.rate))),
        Fact::new("frames", "Free at", wording::length_cell(tally.frames, tally.has_known_length)),
        Fact::new("total", "Ends at", wording::length_cell(run.end(), tally.has_known_length)),
    ];
    run.visits.iter().for_each(|visit| wording::add_script_notes(&mut answer, character, &visit.script));
    if run.is_cut {
        answer
            .notes
            .push(Diagnostic::warning("step-limit", format!("The run stopped at its limit, on frame {}.", run.end())));
    }
    answer.notes.extend(sim::ASSUMED_RULES.map(|rule| Diagnostic::note("assumed-rule", rule)));
    let timeline = timeline(character, &scenario, &run, &mut answer.notes);
    Ok(answer.with_panel("", timeline).with_panel("Verdicts", trace(&run)))
}

fn timeline(character: &Character, scenario: &Scenario, run: &Run, notes: &mut Vec<Diagnostic>) -> Timeline {
    let end = scenario.presses.iter().map(|press| press.release).fold(run.end(), Frame::max) + SPARE_FRAMES;
    let mut lanes = Lanes::new(character);
    for button in Button::ALL {
        let presses =
            scenario.presses.iter().zip(&run.verdicts).enumerate().filter(|(_, (press, _))| press.button == button);
        lanes.lane(Band::Input, button.to_string()).extend(presses.map(|(index, (press, decision))| Span {
            source: decision.source.clone(),
            note: decision.title.clone(),
            ..span(
                format!("press {index}"),
                press.at..if press.is_hold() { press.release } else { press.at },
                String::new(),
                if decision.verdict == Verdict::Pass { Tone::Good } else { Tone::Bad },
            )
        }));
    }
    for (index, visit) in run.visits.iter().enumerate() {
        lanes.lane(Band::Action, "Action").push(Span {
            note: format!("Entered by: {}.", visit.cause),
            source: Some(visit.action.location()),
            link: Some(options::link("timeline", visit.action.id())),
            ..span(
                format!("{}/{index}", visit.action.id()),
                visit.start..visit.end,
                character.label(visit.action),
                Tone::Startup,
            )
        });
        let bears_on_rules = |flag: Flag| {
            matches!(flag.tone(), Tone::Window | Tone::Active | Tone::Accent)
                || (flag == flags::SKILL && !scenario.skills.is_empty())
        };
        lanes.add_tracks(&visit.script, Placement { start: visit.start, end: visit.end }, &bears_on_rules);
    }
    add_results(&mut lanes, character, run, end);
    let input = TimelineInput { option: "input".into(), buttons: Button::ALL.map(|button| button.to_string()).into() };
    Timeline { input: Some(input), ..lanes.into_timeline(end, notes) }
}

fn add_results(lanes: &mut Lanes, character: &Character, run: &Run, end: Frame) {
    for (index, hit) in run.hits.iter().enumerate() {
        let key = wording::node_key(hit.hitbox.node, format_args!("hit {index}"));
        let hit = Span {
            source: character.locate(hit.hitbox.node),
            ..span(key, hit.frame..hit.frame, (index + 1).to_string(), Tone::Active)
        };
        lanes.lane(Band::Hit, "Hits").push(hit);
    }
    for (index, buff) in run.buffs.iter().enumerate() {
        let until = buff.frame + buff.effect.seconds().map_or(0, to_frames).max(0);
        let note = if until > buff.frame { format!("It lasts until frame {until}.") } else { String::new() };
        let buff = span(format!("effect {index}"), buff.frame..until.min(end), buff.effect.describe(), Tone::Accent);
        lanes.lane(Band::Result, "Effects").push(Span { note, ..buff });
    }
    for (index, cooldown) in run.cooldowns.iter().enumerate() {
        let note = cooldown
            .ready
            .map_or("The charge does not return.".into(), |ready| format!("The charge returns on frame {ready}."));
        let frames = cooldown.spent..cooldown.ready.map_or(end, |ready| ready.min(end));
        let cooldown = span(format!("cooldown {index}"), frames, character.label(cooldown.skill), Tone::Pause);
        lanes.lane(Band::Result, "Cooldowns").push(Span { note, ..cooldown });
    }
}

fn span(key: String, frames: std::ops::Range<Frame>, label: String, tone: Tone) -> Span {
    Span { key, start: frames.start, end: frames.end, label, tone, ..Span::default() }
}

fn trace(run: &Run) -> Trace {
    // A press after a limit stopped the run has no verdict.
    let mut decisions: Vec<Decision> =
        run.events.iter().chain(&run.verdicts).filter(|decision| !decision.title.is_empty()).cloned().collect();
    sort_by_key(&mut decisions, |decision| decision.start);
    let failure = decisions.iter().position(|decision| decision.verdict == Verdict::Fail);
    let decisive = failure.or_else(|| decisions.iter().rposition(|decision| !decision.checks.is_empty()));
    Trace { unit: "frame".into(), decisions, decisive }
}
