//! A symbol is one thing that events mention, by the name that its author knows it by.

use std::borrow::Cow;

use crate::{
    application::Application,
    wording::{Kind, Mention, Which, group_title, variable_name},
};

#[derive(Clone, Debug)]
pub struct Symbol {
    pub kind: Kind,
    pub name: String,
    /// Such as `loop:spawn`. Groups and frames can share a name, so theirs end in `@` and a place.
    pub key: String,
}

impl Symbol {
    /// `text` is the mention's own. `None` when it names nothing in particular.
    pub fn of(application: &Application, sheet: usize, mention: &Mention, text: &str) -> Option<Self> {
        let Mention { kind, which, object, .. } = *mention;
        let owner = object.map(|id| application.object(id).name.as_str());
        let mut place = String::new();
        let name: Cow<'_, str> = match (kind, which) {
            (_, Which::Computed | Which::Missing | Which::End) => return None,
            (_, Which::Named) => owner.unwrap_or(text).into(),
            (Kind::Frame, Which::Index(frame)) => {
                place = format!("@{}", frame + 1);
                application.frames.get(frame as usize)?.name.as_str().into()
            }
            (Kind::Group, Which::Index(event)) => {
                place = format!("@{sheet}:{}", event + 1);
                group_title(application, &application.sheets[sheet], event as usize).into()
            }
            (_, Which::Index(index)) => {
                let name = variable_name(application, kind, object, index);
                owner.map_or(name.clone(), |owner| format!("{owner}.{name}").into())
            }
        };
        let spelling = if kind.is_routine() { name.to_lowercase().into() } else { Cow::from(&*name) };
        let key = [kind.names().0, ":", &spelling, &place].concat();
        Some(Self { kind, key, name: name.into_owned() })
    }

    /// Whether someone who typed `text` could mean it: by its name, with or without its kind or its object.
    pub fn answers_to(&self, text: &str) -> bool {
        let (text, name) = (text.to_lowercase(), self.name.to_lowercase());
        let text = text.strip_prefix(self.kind.names().0).and_then(|rest| rest.strip_prefix(':')).unwrap_or(&text);
        let is_owned = matches!(self.kind, Kind::Value | Kind::String | Kind::Flag);
        name.trim() == text || is_owned && name.strip_suffix(text).is_some_and(|owner| owner.ends_with('.'))
    }
}
