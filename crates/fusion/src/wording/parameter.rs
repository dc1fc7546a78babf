//! Words a parameter by its content. Those that name nothing are in `values`.

use actionscope_model::Style;

use super::{Access, Kind, Mention, Slot, Which, Writer, variable_noun};
use crate::{
    application::Format,
    definitions::{ANIMATIONS, OPERATORS},
    events::{Content, Creation, Group, MergedTest, MergedTests, Parameter, Position, Token, Tokens, parse},
};

/// Any type of object, for parameters whose own note of it is not needed.
const AN_OBJECT: i16 = 2;
const NO_PARENT: u16 = 0xFFFF;
const UNINTERRUPTIBLE: u16 = 1;
const PARAGRAPH_PREVIEW_CHARACTERS: usize = 40;

mod position_flag {
    pub const LOCATED: u16 = 1;
    pub const ACTION_POINT: u16 = 2;
    pub const ORIENTED: u16 = 4;
}

impl Writer<'_> {
    pub(super) fn parameter(&mut self, parameter: &Parameter<'_>, slot: Slot<'_>) {
        if self.known_parameter(parameter, slot).is_none() {
            self.raw(parameter);
        }
    }

    /// `None` when its code is unknown or its data too short.
    fn known_parameter(&mut self, parameter: &Parameter<'_>, slot: Slot<'_>) -> Option<()> {
        let (data, access) = (parameter.data, slot.access);
        let short = || parse::<u16>(data);
        match parameter.content {
            Content::Object => self.object(AN_OBJECT, parse::<(u16, u16)>(data)?.1, access),
            Content::Sample => self.sample(data, access)?,
            Content::Position => self.position(&parse(data)?),
            Content::Create => self.creation(&parse(data)?, access),
            Content::Launch => self.launch(&parse(data)?, access),
            Content::Animation => self.animation(short()?, &data[2..]),
            Content::Paragraph => self.paragraph(short()?),
            Content::Frame if self.application.format == Format::BareActions => {
                self.out.show(format_args!("with handle {}", short()?), Style::Plain);
            }
            Content::Frame => {
                self.frame(self.application.frame_by_handle.get(&short()?.into()).copied(), Access::Starts)
            }
            Content::GlobalValue => self.variable(Kind::GlobalValue, None, short()?.into(), access),
            Content::GlobalString => self.variable(Kind::GlobalString, None, short()?.into(), access),
            Content::AlterableValue => self.variable(Kind::Value, self.owner, short()?.into(), access),
            Content::AlterableString => self.variable(Kind::String, self.owner, short()?.into(), access),
            Content::ComputedGlobalValue => self.computed_variable(Kind::GlobalValue, data, access),
            Content::ComputedGlobalString => self.computed_variable(Kind::GlobalString, data, access),
            Content::ComputedAlterableValue => self.computed_variable(Kind::Value, data, access),
            Content::ComputedAlterableString => self.computed_variable(Kind::String, data, access),
            Content::GroupReference => self.group_reference(parameter, access)?,
            Content::Group => {
                let group = Group::read(data)?;
                self.out.quoted(&group.title(self.application.codec).unwrap_or_default(), Style::Name, None);
            }
            Content::MergedTests => self.merged_tests(data)?,
            Content::Comparison => {
                if slot.tag != "value" {
                    self.operator(short()?.into());
                }
                self.expression(data);
            }
            Content::Expression => self.expression_in(data, slot),
            Content::Short if slot.kind == Some(Kind::Flag) => {
                self.variable(Kind::Flag, self.owner, short()?.into(), access)
            }
            Content::Short if slot.kind.is_some() => {
                let mention = slot.kind.map(|kind| Mention::new(kind, access, Which::Named));
                self.out.mention(&format!("#{}", short()?), Style::Number, mention);
            }
            _ => self.value(parameter)?,
        }
        Some(())
    }

    /// A constant can name a flag, a loop or a frame.
    fn expression_in(&mut self, data: &[u8], slot: Slot<'_>) {
        let only = || Tokens::of(data).only();
        let integer = || u32::try_from(only()?.integer()?).ok();
        match slot.kind {
            Some(Kind::Flag) => self.computed_variable(Kind::Flag, data, slot.access),
            Some(kind) => match only().filter(|token| token.is_special(Token::STRING)) {
                Some(token) => self.string(&token, Some(Mention::new(kind, slot.access, Which::Named))),
                None => {
                    self.computed(kind, None, slot.access);
                    self.expression(data);
                }
            },
            None if slot.tag == "jump" => {
                self.expression(data);
                match integer().filter(|_| self.application.format != Format::BareActions) {
                    Some(number) => {
                        self.out.plain(" ");
                        self.frame((number as usize).checked_sub(1), Access::Starts);
                    }
                    None => self.computed(Kind::Frame, None, Access::Starts),
                }
            }
            None => {
                self.expression(data);
                if slot.tag == "time" {
                    self.out.plain(" ms");
                }
            }
        }
    }

    fn computed_variable(&mut self, kind: Kind, data: &[u8], access: Access) {
        let first = i32::from(matches!(kind, Kind::GlobalValue | Kind::GlobalString));
        let constant = Tokens::of(data).only().and_then(|token| token.integer()?.checked_sub(first));
        if let Some(index) = constant.and_then(|index| u32::try_from(index).ok()) {
            return self.variable(kind, self.owner, index, access);
        }
        self.computed(kind, self.owner, access);
        self.out.plain(variable_noun(kind));
        self.out.plain("(");
        self.expression(data);
        self.out.plain(")");
    }

    pub(super) fn operator(&mut self, operator: i32) {
        self.out.plain(usize::try_from(operator).ok().and_then(|index| OPERATORS.get(index)).unwrap_or(&"?"));
        self.out.plain(" ");
    }

    fn sample(&mut self, data: &[u8], access: Access) -> Option<()> {
        let (handle, flags): (u16, u16) = parse(data)?;
        let name = Some(self.application.codec.terminated(&data[4..])).filter(|name| !name.is_empty());
        let mention = Mention::new(Kind::Sample, access, Which::Named);
        self.out.quoted(&name.unwrap_or_else(|| format!("#{handle}")), Style::Name, Some(mention));
        if flags & UNINTERRUPTIBLE != 0 && access == Access::Starts {
            self.out.plain(" (uninterruptible)");
        }
        Some(())
    }

    fn position(&mut self, position: &Position) {
        self.point(position.x, position.y);
        if position.parent == NO_PARENT {
            if let Some(layer) = position.layer {
                self.out.plain(" layer ");
                self.out.number(i32::from(layer) + 1);
            }
            return;
        }
        self.out.plain(" from ");
        self.object(AN_OBJECT, position.parent, Access::Reads);
        let notes = [
            (position_flag::ACTION_POINT, " (action point)"),
            (position_flag::LOCATED, " (located)"),
            (position_flag::ORIENTED, " (oriented)"),
        ];
        notes.iter().filter(|(flag, _)| position.flags & flag != 0).for_each(|(_, note)| self.out.plain(note));
    }

    fn creation(&mut self, creation: &Creation, access: Access) {
        self.object(AN_OBJECT, creation.object, access);
        self.out.plain(" at ");
        self.position(&creation.position);
    }

    fn launch(&mut self, launch: &Creation, access: Access) {
        self.object(AN_OBJECT, launch.object, access);
        if let Some(speed) = launch.speed {
            self.out.plain(" at speed ");
            self.out.number(speed);
        }
        if launch.position.flags & position_flag::ORIENTED == 0 && launch.position.directions != 0 {
            self.out.plain(" in direction ");
            self.directions(launch.position.directions);
        }
    }

    /// The object's own list comes first, as the name in the parameter is cut short and not kept up to date.
    fn animation(&mut self, number: u16, stored_name: &[u8]) {
        let listed = self.owner.and_then(|id| self.application.object(id).animations.get(usize::from(number)));
        let stored = self.application.codec.terminated(stored_name);
        let names = [listed.map(String::as_str), ANIMATIONS.get(usize::from(number)).copied(), Some(&*stored)];
        match names.into_iter().flatten().find(|name| !name.is_empty()) {
            Some(name) => self.out.quoted(name, Style::Name, None),
            None => self.out.number(number),
        }
    }

    fn paragraph(&mut self, index: u16) {
        self.out.number(u32::from(index) + 1);
        if let Some(text) = self.owner.and_then(|id| self.application.object(id).paragraphs.get(usize::from(index))) {
            let preview: String = text.chars().take(PARAGRAPH_PREVIEW_CHARACTERS).collect();
            let ellipsis = if preview.len() < text.len() { "…" } else { "" };
            self.out.push(&format!(" (\"{preview}{ellipsis}\")"), Style::Muted);
        }
    }

    fn merged_tests(&mut self, data: &[u8]) -> Option<()> {
        let MergedTests { control, flag_mask, flag_values } = parse(data)?;
        let mut gap = "";
        for flag in (0..32).filter(|flag| flag_mask >> flag & 1 != 0) {
            self.out.plain(std::mem::replace(&mut gap, " and "));
            self.variable(Kind::Flag, self.owner, flag, Access::Reads);
            self.out.plain(if flag_values >> flag & 1 != 0 { " is on" } else { " is off" });
        }
        let controls = (0..4).map(|test| control >> (4 * test)).take_while(|bits| bits & 1 != 0);
        for (bits, test) in controls.zip(data[12..].chunks(16)) {
            let MergedTest { index, operator, value } = parse(test)?;
            self.out.plain(std::mem::replace(&mut gap, " and "));
            self.variable(
                if bits & 2 != 0 { Kind::GlobalValue } else { Kind::Value },
                self.owner,
                index,
                Access::Reads,
            );
            self.out.plain(" ");
            self.operator(operator);
            if bits & 4 != 0 { self.float(u64::from_le_bytes(value)) } else { self.out.number(parse::<i32>(&value)?) }
        }
        Some(())
    }
}
