//! A buffer of little-endian fields.

use std::{fmt::Debug, io::Write};

use encoding_rs::Encoding;
use flate2::{Compression, write::ZlibEncoder};

/// How a file stores its text: as UTF-16 like Fusion 2.5, or in a code page like Multimedia Fusion 2.
#[derive(Clone, Copy, Debug)]
pub enum Text {
    Wide,
    Narrow(&'static dyn CodePage),
}

/// Only tests write narrow text. Behind a trait object, the encoders stay out of the page.
pub trait CodePage: Debug + Sync {
    fn encoded(&'static self, text: &str) -> Vec<u8>;
}

impl CodePage for Encoding {
    fn encoded(&'static self, text: &str) -> Vec<u8> {
        self.encode(text).0.into_owned()
    }
}

impl Text {
    pub(super) fn is_wide(self) -> bool {
        matches!(self, Self::Wide)
    }

    pub(super) fn unit(self) -> usize {
        if self.is_wide() { 2 } else { 1 }
    }

    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Wide => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Narrow(code_page) => code_page.encoded(text),
        }
    }
}

pub struct Bytes {
    pub data: Vec<u8>,
    pub text: Text,
}

impl Bytes {
    pub fn new(text: Text) -> Self {
        Self { data: Vec::new(), text }
    }

    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.data.extend_from_slice(bytes);
        self
    }

    pub fn zeros(&mut self, count: usize) -> &mut Self {
        self.data.resize(self.data.len() + count, 0);
        self
    }

    pub fn short(&mut self, value: i32) -> &mut Self {
        self.raw(&value.to_le_bytes()[..2])
    }

    pub fn shorts(&mut self, values: &[i32]) -> &mut Self {
        values.iter().fold(self, |bytes, &value| bytes.short(value))
    }

    pub fn long(&mut self, value: i32) -> &mut Self {
        self.raw(&value.to_le_bytes())
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.long(count as i32)
    }

    pub fn sized(&mut self, bytes: &[u8]) -> &mut Self {
        self.count(bytes.len()).raw(bytes)
    }

    /// The plain size, the packed size and a zlib stream.
    pub fn packed(&mut self, plain: &[u8]) -> &mut Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        let packed = encoder.write_all(plain).and_then(|()| encoder.finish()).expect("memory takes any write");
        self.count(plain.len()).sized(&packed)
    }

    /// A project's string, with its length in front.
    pub fn string(&mut self, text: &str) -> &mut Self {
        let encoded = self.text.encode(text);
        let wide_bit = if self.text.is_wide() { i32::MIN } else { 0 };
        self.long((encoded.len() / self.text.unit()) as i32 | wide_bit).raw(&encoded)
    }

    pub fn blank_strings(&mut self, count: usize) -> &mut Self {
        (0..count).fold(self, |bytes, _| bytes.string(""))
    }

    pub fn terminated(&mut self, text: &str) -> &mut Self {
        self.raw(&self.text.encode(&format!("{text}\0")))
    }

    pub fn padded(&mut self, text: &str, units: usize) -> &mut Self {
        let end = self.data.len() + units * self.text.unit();
        self.terminated(text).data.resize(end, 0);
        self
    }

    pub fn patch(&mut self, offset: usize, bytes: &[u8]) {
        self.data[offset..offset + bytes.len()].copy_from_slice(bytes);
    }

    /// Fills in the 16-bit size at `start` of what has been written since. Events store theirs negative.
    pub fn patch_size(&mut self, start: usize, sign: i32) {
        self.patch(start, &((self.data.len() - start) as i32 * sign).to_le_bytes()[..2]);
    }
}
