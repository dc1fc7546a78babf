//! The names of objects, variables, frames and groups.

use std::borrow::Cow;

use actionscope_model::Style;

use super::{Access, Kind, Mention, Which, Writer};
use crate::{
    application::{Application, Format, ObjectId, Sheet, Variable},
    definitions::letters,
    events::{Parameter, owner, parse},
};

/// What the file says of a global, or of one of an object's values, strings or flags.
pub fn variable(application: &Application, kind: Kind, object: Option<ObjectId>, index: u32) -> Option<&Variable> {
    let variables = match (kind, object.map(|id| application.object(id))) {
        (Kind::GlobalValue, _) => &application.global_values,
        (Kind::GlobalString, _) => &application.global_strings,
        (Kind::Value, Some(object)) => &object.values,
        (Kind::String, Some(object)) => &object.strings,
        (Kind::Flag, Some(object)) => &object.flags,
        _ => return None,
    };
    variables.get(index as usize)
}

pub fn variable_name(application: &Application, kind: Kind, object: Option<ObjectId>, index: u32) -> Cow<'_, str> {
    match variable(application, kind, object, index) {
        Some(variable) if !variable.name.is_empty() => variable.name.as_str().into(),
        _ if kind == Kind::Flag => format!("Flag {index}").into(),
        _ => format!("{} {}", variable_noun(kind), letters(index)).into(),
    }
}

pub(super) fn variable_noun(kind: Kind) -> &'static str {
    match kind {
        Kind::GlobalValue => "Global Value",
        Kind::GlobalString => "Global String",
        Kind::String => "Alterable String",
        Kind::Flag => "Flag",
        _ => "Alterable Value",
    }
}

/// The title of the group that starts at an event. Some builds keep only a number.
pub fn group_title(application: &Application, sheet: &Sheet, event: usize) -> String {
    let Some(group) = sheet.events.group(event) else { return "?".to_owned() };
    group.title(application.codec).unwrap_or_else(|| format!("#{}", group.id))
}

impl Writer<'_> {
    pub(super) fn object_id(&self, object_type: i16, object_info: u16) -> Option<ObjectId> {
        self.sheet.objects.get(&object_info).copied().filter(|_| object_type >= 0)
    }

    pub(super) fn object(&mut self, object_type: i16, object_info: u16, access: Access) {
        match self.object_id(object_type, object_info) {
            Some(id) => {
                let mention = Mention { object: Some(id), ..Mention::new(Kind::Object, access, Which::Named) };
                self.out.mention(&self.application.object(id).name, Style::Name, Some(mention));
            }
            None if object_type == owner::PLAYER => {
                self.out.show(format_args!("Player {}", u32::from(object_info) + 1), Style::Name);
            }
            None => self.out.show(format_args!("Object {object_info}"), Style::Name),
        }
    }

    pub(super) fn variable(&mut self, kind: Kind, object: Option<ObjectId>, index: u32, access: Access) {
        let name = variable_name(self.application, kind, object, index);
        // On its own, the name of a flag would read like that of a value.
        if kind == Kind::Flag && matches!(name, Cow::Borrowed(_)) {
            self.out.plain("flag ");
        }
        let object = object.filter(|_| !matches!(kind, Kind::GlobalValue | Kind::GlobalString));
        self.out.mention(
            &name,
            Style::Name,
            Some(Mention { object, ..Mention::new(kind, access, Which::Index(index)) }),
        );
    }

    /// Marks that something of this kind is meant, though the file does not say which.
    pub(super) fn computed(&mut self, kind: Kind, object: Option<ObjectId>, access: Access) {
        self.out.mention("", Style::Plain, Some(Mention { object, ..Mention::new(kind, access, Which::Computed) }));
    }

    pub(super) fn frame(&mut self, position: Option<usize>, access: Access) {
        let mention = |which| Some(Mention::new(Kind::Frame, access, which));
        match position.and_then(|position| Some((position, self.application.frames.get(position)?))) {
            Some((position, frame)) => {
                self.out.quoted(&frame.name, Style::Name, mention(Which::Index(position as u32)))
            }
            None => self.out.mention("(deleted)", Style::Muted, mention(Which::Missing)),
        }
    }

    /// Text that stands for a frame, such as "Next frame".
    pub(super) fn relative_frame(&mut self, relation: &str, text: &str) {
        let at = |position: usize| Which::Index(position as u32);
        let which = match (relation, self.sheet.frame) {
            ("end", _) => Which::End,
            ("first", _) if !self.application.frames.is_empty() => at(0),
            ("next", Some(frame)) if frame + 1 == self.application.frames.len() => Which::End,
            ("next", Some(frame)) => at(frame + 1),
            ("previous", Some(frame)) => at(frame.saturating_sub(1)),
            ("same", Some(frame)) => at(frame),
            _ => Which::Computed,
        };
        self.out.mention(text, Style::Plain, Some(Mention::new(Kind::Frame, Access::Starts, which)));
    }

    pub(super) fn group_reference(&mut self, parameter: &Parameter<'_>, access: Access) -> Option<()> {
        let list = &self.sheet.events;
        let (distance, id): (Option<i32>, u16) = match parameter.code {
            Some(_) => parse(parameter.data).map(|(distance, id)| (Some(distance), id))?,
            None => (None, parse(parameter.data)?),
        };
        // Windows builds repeat ids, and point at the group. Before build 284 they count from two bytes earlier.
        let pointed = distance.filter(|_| self.application.format == Format::Windows).and_then(|distance| {
            let target = parameter.offset.checked_add_signed(distance as isize)?;
            list.group_at(target).or_else(|| list.group_at(target.checked_sub(2)?))
        });
        let mention = |which| Some(Mention::new(Kind::Group, access, which));
        match pointed.or_else(|| list.group_with_id(id)) {
            Some(event) => {
                let title = group_title(self.application, self.sheet, event);
                self.out.quoted(&title, Style::Name, mention(Which::Index(event as u32)));
            }
            None => self.out.mention(&format!("#{id}"), Style::Number, mention(Which::Missing)),
        }
        Some(())
    }
}
