//! The small forms that projects are made of.

use std::ops::{Deref, DerefMut, Range};

use actionscope_model::Result;

use crate::{application::Variable, codec::Codec, container::input::Input, limits};

const WIDE_BIT: u32 = 1 << 31;

pub struct Reader {
    input: Input,
    narrow: Codec,
    /// How many more bytes of events may be kept.
    pub event_budget: u64,
}

impl Deref for Reader {
    type Target = Input;

    fn deref(&self) -> &Input {
        &self.input
    }
}

impl DerefMut for Reader {
    fn deref_mut(&mut self) -> &mut Input {
        &mut self.input
    }
}

impl Reader {
    pub fn new(input: Input, narrow: Codec) -> Self {
        Self { input, narrow, event_budget: limits::EVENT_BYTES }
    }

    /// Runs `read` on `range` alone, then returns to where it was.
    pub fn within<T>(&mut self, range: Range<u64>, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.position, self.end, self.part);
        (self.position, self.end) = (range.start, range.end.min(self.end));
        let result = read(self);
        (self.position, self.end, self.part) = outer;
        result
    }

    /// Each string says whether it is wide, and one file can hold both forms.
    fn text_header(&mut self) -> Result<(Codec, u64)> {
        let header = self.u32()?;
        let codec = if header & WIDE_BIT != 0 { Codec::WIDE } else { self.narrow };
        Ok((codec, u64::from(header & !WIDE_BIT) * codec.unit() as u64))
    }

    pub fn text(&mut self) -> Result<String> {
        let (codec, length) = self.text_header()?;
        Ok(codec.terminated(self.take_at_most(length, limits::TEXT_BYTES)?))
    }

    pub fn name(&mut self) -> Result<String> {
        self.text().map(limits::clip_name)
    }

    pub fn skip_texts(&mut self, count: u32) -> Result<()> {
        for _ in 0..count {
            let (_, length) = self.text_header()?;
            self.skip(length)?;
        }
        Ok(())
    }

    pub fn variables(&mut self) -> Result<Vec<Variable>> {
        (0..self.count()?).map(|_| self.variable()).collect()
    }

    fn variable(&mut self) -> Result<Variable> {
        let name = self.name()?;
        let initial = match self.u32()? {
            0 => self.record::<i32>(4)?.to_string(),
            1 => self.record::<f64>(8)?.to_string(),
            2 => format!("\"{}\"", self.name()?),
            other => return Err(self.damaged(format_args!("a value has the unknown type {other}"))),
        };
        Ok(Variable { name, initial: if matches!(&*initial, "0" | "\"\"") { String::new() } else { initial } })
    }

    /// Steps over one of a list of small chunks, and gives its id and where its data lies.
    pub fn small_chunk(&mut self) -> Result<Option<(u8, Range<u64>)>> {
        let id = self.u8()?;
        if id == 0 { Ok(None) } else { Ok(Some((id, self.sized()?))) }
    }

    pub fn skip_transitions(&mut self) -> Result<()> {
        for _fade_in_and_out in 0..2 {
            if self.u8()? != 0 {
                self.skip_texts(2)?;
                self.skip(20)?;
                self.skip_array(1)?;
            }
        }
        Ok(())
    }
}
