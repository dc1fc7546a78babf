//! Where a value or a problem comes from.

use std::{fmt, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

/// A file of the drop and a place in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Location {
    pub file: Arc<str>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The first byte and the one after the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<(u64, u64)>,
}

impl Location {
    pub fn file(file: &Arc<str>) -> Self {
        Self { file: file.clone(), line: None, bytes: None }
    }

    pub fn line(file: &Arc<str>, line: u32) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }

    pub fn bytes(file: &Arc<str>, range: Range<u64>) -> Self {
        // JavaScript numbers hold no more, and only a corrupt offset is larger.
        let held = |offset: u64| offset.min(crate::MAX_SAFE_INTEGER as u64);
        Self { bytes: Some((held(range.start), held(range.end))), ..Self::file(file) }
    }

    /// The same place with the file's name in place of its path.
    pub fn short(&self) -> String {
        Self { file: crate::path::name(&self.file).into(), ..*self }.to_string()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.bytes) {
            (Some(line), _) => write!(formatter, "{}:{line}", self.file),
            (None, Some((start, _))) => write!(formatter, "{}, byte {start}", self.file),
            (None, None) => formatter.write_str(&self.file),
        }
    }
}
