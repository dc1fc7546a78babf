//! Puts records into words.

mod expression;
mod names;
mod parameter;
mod sentence;
mod values;

use actionscope_model::Style;

pub use self::{names::*, sentence::*};
use crate::{
    application::{Application, ObjectId, Sheet},
    definitions::{self, Class, Piece, SLOT_TAGS, object_type_name},
    events::{Content, Parameter, Record, names_an_object},
};

/// Words the records of one sheet.
pub struct Writer<'a> {
    pub application: &'a Application,
    pub sheet: &'a Sheet,
    pub out: Sentence,
    /// The object of the record being worded, whose values and animations its parameters mean.
    owner: Option<ObjectId>,
}

/// What a template says of one parameter.
#[derive(Clone, Copy)]
struct Slot<'a> {
    tag: &'a str,
    kind: Option<Kind>,
    access: Access,
}

impl<'a> Slot<'a> {
    const PLAIN: Self = Self { tag: "", kind: None, access: Access::Reads };

    fn tagged(tag: &'a str) -> Self {
        let known = (!tag.is_empty()).then(|| SLOT_TAGS.iter().find(|(name, ..)| *name == tag)).flatten();
        known.map_or(Self { tag, ..Self::PLAIN }, |&(_, kind, access)| Self { tag, kind, access })
    }
}

impl<'a> Writer<'a> {
    pub fn new(application: &'a Application, sheet: &'a Sheet) -> Self {
        Self { application, sheet, out: Sentence::default(), owner: None }
    }

    pub fn record(&mut self, record: &Record<'_>) -> &Sentence {
        self.begin(record);
        if record.is_negated() {
            self.out.push("NOT ", Style::Keyword);
        }
        let used = match self.template(record) {
            Some(template) => self.fill(template, record),
            None => self.unknown(record),
        };
        self.other_parameters(record, used);
        &self.out
    }

    /// One parameter on its own.
    pub fn parameter_of(&mut self, record: &Record<'_>, parameter: &Parameter<'_>) -> &Sentence {
        self.begin(record);
        self.parameter(parameter, Slot::PLAIN);
        &self.out
    }

    /// The template that words a record, if any is known.
    pub fn template(&self, record: &Record<'_>) -> Option<&'a str> {
        let class = Class::of(record);
        match class.extension_number(record.object_type, record.id) {
            Some(number) => {
                let template = self.application.extension_of_type(self.type_of(record))?.template(class, number);
                // One that wants more parameters than there are describes another version of the extension.
                template.filter(|it| definitions::parameters_used(it) <= u32::from(record.parameter_count))
            }
            None => definitions::variant(record).or_else(|| Some(class.find(record.object_type, record.id)?.2)),
        }
    }

    /// In global events and behaviours, a record can keep a type number that its extension has since lost.
    pub fn type_of(&self, record: &Record<'_>) -> i16 {
        self.current_type(record.object_type, record.object_info)
    }

    fn current_type(&self, object_type: i16, object_info: u16) -> i16 {
        let object = self.object_id(object_type, object_info).map(|id| self.application.object(id));
        object.filter(|object| object.qualifier.is_none()).map_or(object_type, |object| object.object_type)
    }

    fn begin(&mut self, record: &Record<'_>) {
        self.out.clear();
        self.owner = self.object_id(record.object_type, record.object_info);
    }

    /// Gives a bit for each parameter that the template showed.
    fn fill(&mut self, template: &str, record: &Record<'_>) -> u64 {
        let mut used = 0;
        for piece in definitions::pieces(template) {
            match piece {
                Piece::Text(text) => self.out.push(text, if record.is_or() { Style::Keyword } else { Style::Plain }),
                Piece::Slot("o", tag) => self.owner(record, tag),
                Piece::Slot(head, tag) => match head.parse::<u32>() {
                    Ok(index) => {
                        used |= 1_u64.checked_shl(index).unwrap_or(0);
                        match record.parameters().nth(index as usize) {
                            Some(_) if tag == "hidden" => {}
                            Some(parameter) => self.parameter(&parameter, Slot::tagged(tag)),
                            None => self.out.push("?", Style::Muted),
                        }
                    }
                    Err(_) => self.relative_frame(head, tag),
                },
            }
        }
        used
    }

    fn owner(&mut self, record: &Record<'_>, tag: &str) {
        let usual = if record.is_condition { Access::Reads } else { Access::Writes };
        self.object(
            record.object_type,
            record.object_info,
            if tag.is_empty() { usual } else { Slot::tagged(tag).access },
        );
    }

    fn unknown(&mut self, record: &Record<'_>) -> u64 {
        if names_an_object(record.object_type) {
            self.owner(record, "");
        } else {
            self.out.plain(object_type_name(record.object_type));
        }
        self.out.plain(": ");
        let class = Class::of(record);
        match class.extension_number(record.object_type, record.id) {
            Some(number) => {
                self.extension(self.type_of(record));
                self.out.show(format_args!(" {} {number}", class.name()), Style::Plain);
            }
            None => {
                let (class, object_type, id) = (class.name(), record.object_type, record.id);
                self.out.show(format_args!("unknown {class} {object_type}:{id}"), Style::Plain);
            }
        }
        0
    }

    fn extension(&mut self, object_type: i16) {
        let name = self.application.extension_of_type(object_type).map(|extension| extension.name());
        self.out.plain(name.filter(|name| !name.is_empty()).unwrap_or("extension"));
    }

    /// Whatever the template left out goes in brackets, so that nothing stored is hidden.
    fn other_parameters(&mut self, record: &Record<'_>, used: u64) {
        let mut is_open = false;
        for (index, parameter) in (0..).zip(record.parameters()) {
            if used.checked_shr(index).unwrap_or(0) & 1 == 0 && parameter.content != Content::Scratch {
                self.out.plain(if is_open { ", " } else { " (" });
                self.parameter(&parameter, Slot::PLAIN);
                is_open = true;
            }
        }
        if is_open {
            self.out.plain(")");
        }
    }
}
