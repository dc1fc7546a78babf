//! The actions that are skills, with their charges and effects.

use actionscope_model::{Answer, Query, Result, Row, cells};

use super::{
    Definition, Needs, options,
    wording::{self, number_column, text_column},
};
use crate::{character::Character, definitions::fields::Field, names::Role};

pub const SKILLS: Definition = Definition {
    name: "skills",
    title: "Skills",
    description: "Each skill's name, cooldown, charges and support effects.",
    needs: Needs::Actions,
    declare: |view, _| view,
    answer: skills,
};

fn skills(character: &Character, _query: &Query) -> Result<Answer> {
    let help = |field: Field| field.definition().help;
    let columns = [
        number_column("id", "Id", help(Field::Id)),
        text_column("name", "Name", "Its name in the game, then the developers' label."),
        text_column("tag", "Tag", help(Field::AbilityTag)).hidden(),
        number_column("cooldown", "Cooldown", help(Field::Cooldown)),
        text_column("delay", "Delay", "The shortest and longest wait before the cooldown starts to run."),
        number_column("stocks", "Stocks", help(Field::Stocks)),
        text_column("single_use", "Single use", "It does not recharge."),
        text_column("effects", "Effects", help(Field::Effects)),
        text_column("effects_on_hit", "On hit", help(Field::TriggerOnHit)).hidden(),
    ];
    let mut table = wording::table(columns, wording::without_actions(character, "No action has an ability tag."));
    for action in character.actions.distinct().filter(|action| action.is_skill()) {
        let mut delays: Vec<f64> =
            [Field::DelayMin, Field::DelayMax].into_iter().filter_map(|field| action.number(field)).collect();
        delays.dedup();
        let cells = cells![
            action.id(),
            character.name_of(action),
            action.text(Field::AbilityTag).map(str::to_owned),
            action.number(Field::Cooldown).filter(|&time| time > 0.0).map(wording::number),
            wording::text_or_null(if delays == [0.0] { String::new() } else { wording::joined(delays, " to ") }),
            action.integer(Field::Stocks).filter(|&stocks| stocks > 0),
            action.is_single_use(),
            wording::text_or_null(wording::joined(action.effects().iter().map(|effect| effect.describe()), "; ")),
            action.flag(Field::TriggerOnHit),
        ];
        table.rows.push(
            Row::new(action.key(), cells)
                .of_item(action.id())
                .at(action.location())
                .with_link(options::link("sim", action.id())),
        );
    }
    let needs_names = !table.rows.is_empty() && character.shared.file(Role::Text).is_none();
    let headline = wording::count(table.rows.len(), "skill action");
    let mut answer = Answer::of(table).with_headline(headline);
    answer.notes.extend(needs_names.then(|| character.missing(Role::Text, "the skills' names")));
    Ok(answer)
}
