//! Decimal constants. The editor and Windows store IEEE doubles, but exporters for HTML5 and most other runtimes
//! rewrite them as 32.32 fixed point.

use crate::application::Format;

const FIXED_POINT_ONE: f64 = (1_u64 << 32) as f64;
/// Read as a double, fixed point below 900 million falls outside this range, in which every typed constant lies.
const TYPED_RANGE: std::ops::Range<f64> = 1e-30..1e30;

pub fn stored_float(bits: u64, format: Format) -> f64 {
    let double = f64::from_bits(bits);
    match format {
        Format::Project | Format::Windows => double,
        Format::Android | Format::OtherBuild | Format::BareActions if TYPED_RANGE.contains(&double.abs()) => double,
        _ => shortest_decimal(bits.cast_signed() as f64 / FIXED_POINT_ONE),
    }
}

/// Fixed point cuts 1.2 to 1.19999999995. This gives back what the author typed.
fn shortest_decimal(value: f64) -> f64 {
    let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(10);
    let mut rounded = scales.map(|scale: f64| (value * scale).round() / scale);
    rounded.find(|rounded| (rounded - value).abs() * FIXED_POINT_ONE <= 1.0).unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_gives_the_constant_as_typed() {
        for typed in [0.0_f64, 0.5, 1.2, -0.97, 0.0001, 100.0, -123_456.789, 5e8] {
            let fixed = ((typed * FIXED_POINT_ONE) as i64).cast_unsigned();
            for format in [Format::Html5, Format::Android, Format::OtherBuild] {
                assert_eq!(stored_float(fixed, format), typed);
            }
            for format in [Format::Project, Format::Windows, Format::Android, Format::BareActions] {
                assert_eq!(stored_float(typed.to_bits(), format), typed);
            }
        }
    }
}
