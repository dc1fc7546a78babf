//! One action, or one motion, over time.

use actionscope_model::{
    Answer, Diagnostic, Fact, Marker, OptionKind, Query, Result, Row, Table, Tone, ViewOption, cells,
};

use super::{
    Definition, Needs,
    lanes::{Lanes, Placement},
    options,
    wording::{self, number_column, text_column},
};
use crate::{
    character::{Action, Branch, Button, Character, Script},
    definitions::{controls::Behaviour, fields::Field},
    names::Role,
};

pub const TIMELINE: Definition = Definition {
    name: "timeline",
    title: "Timeline",
    description: "An action's motions in the order that they play, with their flags, hitboxes and speed.",
    needs: Needs::Motions,
    declare: |view, character| {
        let hold = ViewOption::new(
            "hold",
            "Held for",
            OptionKind::Number,
            "How many frames the button stays down, for an action that charges.",
        );
        options::with_choices(options::selecting(view, character).with(hold.defaulting_to("a full charge").advanced()))
    },
    answer: timeline,
};

fn timeline(character: &Character, query: &Query) -> Result<Answer> {
    let choices = options::choices(query)?;
    let motion =
        |(model, id)| Some(Script::of_motion(character.store.motion(model, id, choices.variant)?, choices.as_authored));
    let script = match (options::motion(character, query)?, options::action_or_first(character, query)?) {
        (Some(named), _) => motion(named),
        (None, Some(action)) => Some(character.script(action, choices)),
        (None, None) => character.store.motion_ids().next().and_then(motion),
    };
    let Some(script) = script else {
        return Ok(Answer::default()
            .with_headline("There is nothing to play")
            .with_note(character.missing(Role::Actions, "the actions")));
    };
    let mut answer = Answer::default().with_headline(headline(character, &script));
    let mut lanes = Lanes::new(character);
    lanes.add_motions(&script);
    lanes.add_tracks(&script, Placement { start: 0, end: script.length }, &|_| true);
    lanes.add_extras(&script, &mut answer.notes);
    let mut timeline = lanes.into_timeline(script.length, &mut answer.notes);
    let stages = script.stages.iter().enumerate();
    timeline.markers.extend(stages.map(|(index, &at)| Marker {
        at,
        label: format!("stage {}", index + 1),
        tone: Tone::Neutral,
    }));
    timeline.markers.extend(script.exit.map(|edge| Marker {
        at: script.length,
        label: format!("to {}", edge.target),
        tone: Tone::Window,
    }));
    answer.summary.push(Fact::new("frames", "Frames", wording::length_cell(script.length, script.has_known_length())));
    answer
        .summary
        .extend((!script.hitboxes.is_empty()).then(|| Fact::new("hitboxes", "Hitboxes", script.hitboxes.len())));
    answer = answer.with_panel("", timeline);
    wording::add_script_notes(&mut answer, character, &script);
    let Some(action) = script.action else { return Ok(answer) };
    answer.summary.push(Fact::new("control_type", "Control", wording::control_name(action)));
    let uncounted =
        script.uncounted(character, script.length).filter(|_| script.steps.iter().all(|step| step.motion.is_some()));
    answer.notes.extend(uncounted.map(|why| Diagnostic::note("not-counted", format!("This action {why}."))));
    Ok(answer.with_panel("Motion slots", slots(character, action, &script)))
}

fn headline(character: &Character, script: &Script) -> String {
    let name = match (script.action, script.steps.first().and_then(|step| step.motion)) {
        (Some(action), _) => character.label(action),
        (None, Some(motion)) if motion.variant > 0 => format!("Motion {}, variant {}", motion.id, motion.variant),
        (None, motion) => format!("Motion {}", wording::joined(motion.map(|motion| motion.id), "")),
    };
    let first_hitbox =
        script.hitboxes.iter().map(|hitbox| hitbox.start).min().map(|frame| format!("first hitbox at frame {frame}"));
    let [x, y] = Button::ALL
        .map(|button| script.windows(Branch::Plain(button)).first().map(|window| (window.time.start, window.flag)));
    let openings = if x == y { [("X and Y", x), ("", None)] } else { [("X", x), ("Y", y)] };
    let [x, y] = openings
        .map(|(buttons, opening)| opening.map(|(frame, flag)| format!("{buttons} from frame {frame} ({flag})")));
    let exit = script.exit.map(|edge| format!("{} goes to {}", edge.kind.label(), edge.target));
    let facts = [first_hitbox, x, y, exit];
    let facts = wording::joined(facts.into_iter().flatten(), ", ");
    if facts.is_empty() { name } else { format!("{name}: {facts}") }
}

fn slots(character: &Character, action: Action, script: &Script) -> Table {
    let columns = [
        number_column("slot", "Slot", "The number in saveMotIdNN_."),
        text_column("motion", "Motion", "The motion's id."),
        text_column("role", "Role", "What the control type uses the slot for."),
        number_column("authored", "Authored frames", "The motion's length in its .mot file."),
        text_column("played", "Plays on", "The frames of the timeline in which it plays."),
        text_column("variants", "Variants", "The versions of its tracks that were dropped."),
    ];
    let mut table = wording::table(columns, "This action has no motion of its own.");
    for (slot, id) in action.motions() {
        let role = action.control().slot_role(slot);
        let mut steps = script.steps.iter().filter(|step| Some(step.role) == role);
        let played =
            steps.clone().next().zip(steps.next_back()).map(|(first, last)| wording::frames(&(first.start..last.end)));
        let motion = character.store.motion(character.model, id, 0);
        let unused = if action.control().behaviour == Behaviour::Undocumented { "unknown" } else { "not played" };
        let variants: Vec<u8> = character.store.variants(character.model, id).collect();
        let cells = cells![
            slot,
            id.to_string(),
            role.unwrap_or(unused),
            motion.and_then(|motion| motion.frames),
            played,
            variants
        ];
        let link = motion.map(|motion| Box::new(wording::motion_link(character, motion)));
        table.rows.push(Row { link, ..Row::new(format!("slot {slot}"), cells).at(action.locate(Field::Motion, slot)) });
    }
    table
}
