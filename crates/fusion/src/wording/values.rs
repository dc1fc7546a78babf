//! Words the parameters that are plain values.

use actionscope_model::Style;

use super::Writer;
use crate::{
    definitions::{CLICK_BUTTONS, COMPASS, EDGES, INK_EFFECTS, JOYSTICK, PASTE_MODES, PLATFORMS, key_name},
    events::{Content, Parameter, parse, stored_float},
};

const PROGRAM_PATH_UNITS: usize = 260;
const RAW_BYTES_SHOWN: usize = 32;

impl Writer<'_> {
    pub(super) fn value(&mut self, parameter: &Parameter<'_>) -> Option<()> {
        let data = parameter.data;
        let short = || parse::<u16>(data);
        match parameter.content {
            Content::Time => self.time(parse(data)?),
            Content::TimeComparison => {
                let (time, _, operator): (i32, i32, i16) = parse(data)?;
                self.operator(operator.into());
                self.time(time);
            }
            Content::Edges if short()? & 15 == 15 => self.out.plain("any side"),
            Content::Edges => self.bits(short()?, &EDGES, " or "),
            Content::Joystick => self.bits(short()?, &JOYSTICK, " + "),
            Content::ProgramFlags if short()? == 0 => {}
            Content::ProgramFlags => self.bits(short()?, &["wait", "hide"], ","),
            Content::Program => self.program(short()?, &data[2..]),
            Content::Key => self.out.quoted(&key_name(short()?), Style::String, None),
            Content::MouseButton => self.out.plain(&key_name(short()?)),
            Content::Click => {
                let [button, double]: [u8; 2] = parse(data)?;
                self.out.plain(if double == 0 { "clicks with " } else { "double-clicks with " });
                self.choice(button.into(), &CLICK_BUTTONS);
                self.out.plain(" button");
            }
            Content::Zone => {
                let [left, top, right, bottom]: [i16; 4] = parse(data)?;
                self.point(left, top);
                self.out.plain(" to ");
                self.point(right, bottom);
            }
            Content::Color => {
                let [red, green, blue]: [u8; 3] = parse(data)?;
                self.out.number(format_args!("RGB({red},{green},{blue})"));
            }
            Content::Directions => self.directions(parse(data)?),
            Content::PasteMode => self.choice(short()?, &PASTE_MODES),
            Content::Platform => self.choice(short()?, &PLATFORMS),
            Content::InkEffect => {
                let (effect, amount): (u16, u16) = parse(data)?;
                self.choice(effect, &INK_EFFECTS);
                if effect == 1 {
                    self.out.number(format_args!(" ({amount})"));
                }
            }
            Content::Player => self.out.show(format_args!("Player {}", u32::from(short()?) + 1), Style::Name),
            Content::Movement => match (short()?, self.application.codec.terminated(&data[2..])) {
                (number, name) if name.is_empty() => self.out.number(format_args!("#{}", u32::from(number) + 1)),
                (_, name) => self.out.quoted(&name, Style::Name, None),
            },
            Content::Text => self.out.quoted(&self.application.codec.terminated(data), Style::String, None),
            Content::Short => self.out.number(short()?),
            Content::Integer => self.out.number(parse::<i32>(data)?),
            Content::Float => self.float(parse(data)?),
            Content::ExtensionData => self.extension_data(data)?,
            _ => return None,
        }
        Some(())
    }

    pub(super) fn raw(&mut self, parameter: &Parameter<'_>) {
        let code = parameter.code.map_or_else(|| "operands".to_owned(), |code| format!("code {code}"));
        self.hex(&code, parameter.data);
    }

    fn hex(&mut self, label: &str, data: &[u8]) {
        self.out.show(format_args!("<{label}:"), Style::Muted);
        data.iter().take(RAW_BYTES_SHOWN).for_each(|byte| self.out.show(format_args!(" {byte:02X}"), Style::Muted));
        if data.len() > RAW_BYTES_SHOWN {
            self.out.show(format_args!(" … {} bytes", data.len()), Style::Muted);
        }
        self.out.push(">", Style::Muted);
    }

    /// Only the extension knows what it means. Its own header says how much of it is in use.
    fn extension_data(&mut self, data: &[u8]) -> Option<()> {
        let data = data.get(6..data.len().min(parse::<u16>(data)?.into()))?;
        self.hex("data", &data[..data.iter().rposition(|&byte| byte != 0).map_or(data.len().min(1), |last| last + 1)]);
        Some(())
    }

    pub(super) fn point(&mut self, x: i16, y: i16) {
        self.out.number(format_args!("({x},{y})"));
    }

    /// A whole float keeps its point, because Fusion divides it differently from an integer.
    pub(super) fn float(&mut self, bits: u64) {
        let value = stored_float(bits, self.application.format);
        self.out.number(format_args!("{value:?}"));
    }

    pub(super) fn directions(&mut self, bits: u32) {
        if matches!(bits, 0 | u32::MAX) {
            return self.out.plain(if bits == 0 { "none" } else { "any of the 32" });
        }
        let (mut rest, mut gap) = (bits, if bits.count_ones() > 1 { "any of " } else { "" });
        while rest != 0 {
            let first = rest.trailing_zeros();
            let last = first + (rest >> first).trailing_ones() - 1;
            rest &= u32::MAX.checked_shl(last + 1).unwrap_or(0);
            self.out.plain(std::mem::replace(&mut gap, ", "));
            self.out.number(first);
            if last > first {
                self.out.number(format_args!("-{last}"));
            } else if first % 4 == 0 {
                self.out.show(format_args!(" ({})", COMPASS[first as usize / 4]), Style::Plain);
            }
        }
    }

    fn time(&mut self, milliseconds: i32) {
        let (minutes, seconds) = (milliseconds / 60_000, f64::from(milliseconds % 60_000) / 1000.0);
        match (minutes, seconds == 0.0) {
            (0, _) => self.out.number(format_args!("{seconds} s")),
            (_, true) => self.out.number(format_args!("{minutes} min")),
            (_, false) => self.out.number(format_args!("{minutes} min {seconds} s")),
        }
    }

    fn program(&mut self, flags: u16, texts: &[u8]) {
        let codec = self.application.codec;
        let (path, command_line) = texts.split_at(texts.len().min(PROGRAM_PATH_UNITS * codec.unit()));
        self.out.quoted(&codec.terminated(path), Style::String, None);
        self.out.plain(" ");
        self.out.quoted(&codec.terminated(command_line), Style::String, None);
        if flags & 3 != 0 {
            self.out.plain(" (");
            self.bits(flags, &["wait", "hide"], ",");
            self.out.plain(")");
        }
    }

    fn choice(&mut self, index: u16, names: &[&str]) {
        match names.get(usize::from(index)) {
            Some(name) => self.out.plain(name),
            None => self.out.number(index),
        }
    }

    fn bits(&mut self, bits: u16, names: &[&str], gap: &str) {
        let set: Vec<&str> = (0..names.len()).filter(|bit| bits >> bit & 1 != 0).map(|bit| names[bit]).collect();
        if set.is_empty() { self.out.plain("nothing") } else { self.out.plain(&set.join(gap)) }
    }
}
