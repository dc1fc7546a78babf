//! The tables of game version 2.0 that give each character's damage cap as a curve over attack rate.

use std::io::Cursor;

use actionscope_model::{Diagnostic, File, Location, sort_by};
use binrw::BinRead;

const HEADER_BYTES: u64 = 8;
const ROW_BYTES: u64 = 12;
const MAX_FILE_BYTES: u64 = 4 << 20;
const HASH_SEED: u32 = 20_180_211;

#[derive(BinRead)]
#[br(little)]
struct Row {
    character: u32,
    rate: f32,
    cap: f32,
}

#[derive(Clone, Debug)]
pub struct Point {
    pub rate: f32,
    pub cap: f32,
    pub source: Location,
}

/// One character's points, by rising rate.
#[derive(Debug, Default)]
pub struct Curve {
    pub points: Vec<Point>,
    pub problem: Option<Diagnostic>,
}

impl Curve {
    /// `character` is the key in upper case, such as `PL1000`.
    pub fn read(file: &File, character: &str) -> Self {
        let bytes = match file.read_head(MAX_FILE_BYTES) {
            Ok(bytes) => bytes,
            Err(error) => return Self { points: Vec::new(), problem: Some(error.into()) },
        };
        let hash = twox_hash::XxHash32::oneshot(HASH_SEED, character.as_bytes());
        let mut cursor = Cursor::new(&bytes);
        let count = u64::read_le(&mut cursor).unwrap_or(1);
        let mut curve = Self::default();
        for index in 0..count {
            let start = HEADER_BYTES + index * ROW_BYTES;
            let source = || Location::bytes(file.path(), start..start + ROW_BYTES);
            let Ok(row) = Row::read(&mut cursor) else {
                let message = format!("the table claims {count} rows, but only {index} can be read");
                curve.problem =
                    Some(Diagnostic::error("file-cut", message).at(source()).with_fix("Extract the file again."));
                break;
            };
            if row.character == hash && row.rate.is_finite() && row.cap.is_finite() {
                curve.points.push(Point { rate: row.rate, cap: row.cap, source: source() });
            }
        }
        sort_by(&mut curve.points, |left, right| left.rate.total_cmp(&right.rate));
        curve
    }

    /// Linear between points, and level beyond the ends.
    pub fn cap_at(&self, rate: f64) -> Option<f64> {
        let next = self.points.partition_point(|point| point.rate < rate as f32);
        let (below, above) = (self.points.get(next.saturating_sub(1))?, self.points.get(next).or(self.points.last())?);
        let width = f64::from(above.rate) - f64::from(below.rate);
        let share = if width > 0.0 { (rate - f64::from(below.rate)) / width } else { 0.0 };
        Some((f64::from(below.cap) * (1.0 - share) + f64::from(above.cap) * share).round())
    }
}
