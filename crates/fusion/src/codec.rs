//! How a file stores its text.

use encoding_rs::{Encoding, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Codec(pub &'static Encoding);

impl Codec {
    pub const WIDE: Self = Self(UTF_16LE);
    pub const WESTERN: Self = Self(WINDOWS_1252);

    /// The bytes in one code unit.
    pub fn unit(self) -> usize {
        if self == Self::WIDE { 2 } else { 1 }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        // This spares most applications the download of the code pages.
        if self == Self::WIDE {
            return String::from_utf16le_lossy(bytes);
        }
        self.0.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// Splits at the first terminator, which is dropped. Text with none runs to the end.
    pub fn split(self, bytes: &[u8]) -> (&[u8], &[u8]) {
        let unit = self.unit();
        let length = bytes.chunks_exact(unit).take_while(|unit| unit.iter().any(|&byte| byte != 0)).count() * unit;
        (&bytes[..length], bytes.get(length + unit..).unwrap_or_default())
    }

    pub fn terminated(self, bytes: &[u8]) -> String {
        self.decode(self.split(bytes).0)
    }
}
