//! Lengths that depend on the font size.

use svgtypes::{Length, LengthUnit};

use crate::face::geometry::absolute_length;

/// A length in user units. A percentage is of `whole`.
pub fn resolved(length: Length, font_size: f32, whole: f32) -> f32 {
    if let Some(absolute) = absolute_length(length) {
        return absolute;
    }
    let unit = match length.unit {
        LengthUnit::Percent => whole / 100.0,
        LengthUnit::Ex => font_size / 2.0,
        _ => font_size,
    };
    unit * length.number as f32
}

/// Reads a length, in user units. A percentage is of `whole`.
pub fn parse_length(text: &str, font_size: f32, whole: f32) -> Option<f32> {
    let length = resolved(text.parse().ok()?, font_size, whole);
    length.is_finite().then_some(length)
}
