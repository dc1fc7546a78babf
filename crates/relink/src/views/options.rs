//! The options that several views take.

use actionscope_model::{Error, Link, OptionKind, Query, Result, View, ViewOption};

use crate::{
    character::{Action, Character, Choices, MAX_FRAME},
    names::{self, Model, MotionId},
};

pub const ACTION: &str = "action";
pub const MOTION: &str = "motion";

pub fn action_option(help: &str) -> ViewOption {
    ViewOption::new(ACTION, "Action", OptionKind::Number, help)
}

/// Lets a view show one action or one motion. Where there are actions, a motion is picked by a link.
pub fn selecting(view: View, character: &Character) -> View {
    let motion = ViewOption::new(
        MOTION,
        "Motion",
        OptionKind::Text,
        "One motion, such as 3400, or a weapon's, such as wp1890_3000.",
    );
    let action = action_option("The action's id.");
    let (action, motion) =
        if character.actions.is_empty() { (action.advanced(), motion) } else { (action, motion.advanced()) };
    view.following_selection().with(action).with(motion).with(variant_option())
}

pub fn variant_option() -> ViewOption {
    let help = "Which version of each motion's tracks to use. The game picks one by charge stage or gauge.";
    ViewOption::new("variant", "Variant", OptionKind::Number, help).defaulting_to(0)
}

/// What the game decides at run time, besides the variant.
pub fn with_choices(view: View) -> View {
    let gauge = ViewOption::new(
        "gauge",
        "Gauge level",
        OptionKind::Number,
        "The level, from 0, for actions that pick another by a gauge.",
    );
    view.with(gauge.defaulting_to(0).advanced())
        .with(
            ViewOption::new(
                "parry",
                "Counters parry",
                OptionKind::Flag,
                "A counter is attacked as soon as it is ready.",
            )
            .advanced(),
        )
        .with(
            ViewOption::new(
                "authored",
                "Ignore speed",
                OptionKind::Flag,
                "Count frames as authored, without the speed tracks.",
            )
            .advanced(),
        )
}

pub fn choices(query: &Query) -> Result<Choices> {
    Ok(Choices {
        variant: query.number("variant")?.unwrap_or(0),
        held: frames(query, "hold")?,
        gauge: query.number::<u8>("gauge")?.unwrap_or(0).into(),
        parried: query.flag("parry"),
        as_authored: query.flag("authored"),
    })
}

pub fn frames(query: &Query, name: &str) -> Result<Option<i32>> {
    Ok(query.number::<u32>(name)?.map(|frames| frames.min(MAX_FRAME as u32) as i32))
}

pub fn action<'a>(character: &'a Character, query: &Query) -> Result<Option<Action<'a>>> {
    let find = |id| {
        character
            .actions
            .get(id)
            .ok_or_else(|| Error::usage(format!("there is no action {id}; the `actions` view lists them")))
    };
    query.number(ACTION)?.map(find).transpose()
}

/// The action that was asked for, or else the first opener, or else the first in the file.
pub fn action_or_first<'a>(character: &'a Character, query: &Query) -> Result<Option<Action<'a>>> {
    let opener = || character.actions.get(character.openers().first()?.id);
    Ok(action(character, query)?.or_else(opener).or_else(|| character.actions.iter().next()))
}

pub fn motion(character: &Character, query: &Query) -> Result<Option<(Model, MotionId)>> {
    let find = |text: &str| {
        let named = names::motion_of(text)
            .map(|(model, id, _)| (model, id))
            .or_else(|| Some((character.model, MotionId::parse(text)?)));
        let dropped = named.filter(|&(model, id)| character.store.has_motion(model, id));
        dropped.ok_or_else(|| {
            Error::usage(format!("no file of motion `{text}` was dropped; the `motions` view lists those that were"))
        })
    };
    query.text(MOTION).map(find).transpose()
}

/// A link to a view of one action.
pub fn link(view: &str, id: i32) -> Link {
    Link::to(Query::new(view).with(ACTION, id))
}
