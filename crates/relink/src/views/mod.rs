//! The views of a character, and what they share.

mod actions;
mod branches;
mod caps;
mod combos;
mod entries;
mod inspect;
mod lanes;
mod motions;
mod options;
mod overview;
mod sim;
mod skills;
mod timeline;
mod tree;
mod wording;

use actionscope_model::{
    Answer, Comparison, Detail, Diagnostic, Error, File, Item, Others, Overview, Query, Result, Subject, View,
};

use crate::character::Character;

/// What a character must have for a view to be listed.
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Actions,
    Parameters,
    Motions,
    Nothing,
}

struct Definition {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    /// Without this, it sits among the secondary views and says which file to add.
    needs: Needs,
    /// Adds its options, and says how the page treats it.
    declare: fn(View, &Character) -> View,
    answer: fn(&Character, &Query) -> Result<Answer>,
}

const VIEWS: [Definition; 14] = [
    actions::ACTIONS,
    timeline::TIMELINE,
    branches::BRANCHES,
    sim::SIM,
    combos::COMBOS,
    skills::SKILLS,
    caps::CAPS,
    entries::FLAGS,
    entries::ATTACKS,
    combos::REACH,
    motions::MOTIONS,
    motions::WEAPONS,
    actions::FIELDS,
    tree::TREE,
];

impl Subject for Character {
    fn items(&self) -> Vec<Item> {
        overview::items(self)
    }

    fn overview(&self) -> Overview {
        overview::overview(self)
    }

    fn answer(&self, query: &Query, _others: &Others) -> Result<Answer> {
        let view = VIEWS.iter().find(|view| view.name == query.view);
        (view.ok_or_else(|| Error::usage(format!("there is no view `{}`", query.view)))?.answer)(self, query)
    }

    fn inspect(&self, query: &Query, key: &str) -> Option<Detail> {
        inspect::inspect(self, query, key)
    }

    fn check(&self) -> Vec<Diagnostic> {
        crate::check::check(self)
    }

    fn comparisons(&self) -> Vec<Comparison> {
        let compare =
            |title: &str, view: &str, identity: &[&'static str], label: &[&'static str], columns: &[&'static str]| {
                Comparison {
                    title: title.into(),
                    query: Query::new(view),
                    identity: identity.into(),
                    label: label.into(),
                    columns: columns.into(),
                }
            };
        let motion = ["motion", "variant"];
        vec![
            compare("Actions", "actions", &["id"], &["id", "name"], &actions::compared_columns()),
            compare("Branches", "branches", &["from", "kind"], &["from", "kind"], &["to", "frames"]),
            compare(
                "Windows",
                "flags",
                &["motion", "variant", "flag", "nth"],
                &["motion", "flag", "name"],
                &["start", "end", "event"],
            ),
            compare(
                "Hitboxes",
                "attacks",
                &["motion", "variant", "nth"],
                &["motion", "nth"],
                &entries::compared_columns(),
            ),
            compare("Motions", "motions", &motion, &motion[..1], &["frames", "speed"]),
            compare("Damage caps", "caps", &["key"], &["key"], &["cap"]),
        ]
    }

    fn searches(&self) -> Vec<Query> {
        ["actions", "skills", "caps", "weapons"].map(Query::new).into()
    }

    fn text_files(&self) -> Vec<File> {
        let files = self.store.sources().iter().map(|source| &source.file);
        files.filter(|file| file.has_extension("json") || file.has_extension("xml")).cloned().collect()
    }
}
