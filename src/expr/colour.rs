//! The arithmetic behind the `lighten`, `darken` and `ink` filters.

use svgtypes::Color;

/// The value of a channel at its brightest.
const FULL: f64 = 255.0;

fn channels(colour: Color) -> [f64; 3] {
    [colour.red, colour.green, colour.blue].map(f64::from)
}

/// Moves a colour by `fraction` of the way to `target`, and writes it in hex. It keeps its alpha.
pub fn mixed(colour: Color, target: Color, fraction: f64) -> String {
    let from = channels(colour);
    let to = channels(target);
    let [red, green, blue] = std::array::from_fn(|channel| {
        (from[channel] + (to[channel] - from[channel]) * fraction).round() as u8
    });
    let opaque = format!("#{red:02x}{green:02x}{blue:02x}");
    if colour.alpha == u8::MAX { opaque } else { format!("{opaque}{:02x}", colour.alpha) }
}

/// The linear light of an sRGB channel, by the standard's formula. Both run from 0 to 1.
pub fn linear_light(channel: f64) -> f64 {
    if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
}

/// The relative luminance that WCAG defines, of a colour printed on white paper.
fn luminance(colour: Color) -> f64 {
    let opacity = f64::from(colour.alpha) / FULL;
    let [red, green, blue] =
        channels(colour).map(|channel| linear_light(channel / FULL * opacity + 1.0 - opacity));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The logarithm of WCAG's contrast ratio between two colours.
pub fn contrast(ink: Color, background: Color) -> f64 {
    /// What WCAG adds to both luminances for the light of the room.
    const FLARE: f64 = 0.05;
    let ratio = (luminance(ink) + FLARE) / (luminance(background) + FLARE);
    ratio.ln().abs()
}
