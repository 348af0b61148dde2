//! The colour of CMYK inks, for a picture that has no profile to say.
//!
//! Real inks are far duller than the screen's cyan and magenta. This is a small model of an offset
//! press on coated paper: the colours of the solid inks and their overprints, mixed by coverage.

/// Red, green and blue in sRGB, from 0 to 255.
type Colour = [f32; 3];

const PAPER: Colour = [255.0, 255.0, 255.0];
const CYAN: Colour = [0.0, 174.0, 239.0];
const MAGENTA: Colour = [236.0, 0.0, 140.0];
const YELLOW: Colour = [255.0, 242.0, 0.0];
const BLACK: Colour = [35.0, 31.0, 32.0];
const CYAN_AND_MAGENTA: Colour = [46.0, 49.0, 146.0];
const CYAN_AND_YELLOW: Colour = [0.0, 166.0, 81.0];
const MAGENTA_AND_YELLOW: Colour = [237.0, 28.0, 36.0];
const ALL_THREE: Colour = [54.0, 54.0, 57.0];

/// The colour that is `share` of the way from one colour to another.
fn mixed(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// The opaque RGBA pixel for these amounts of cyan, magenta, yellow and black. 255 is full ink.
pub fn printed(inks: [u8; 4]) -> [u8; 4] {
    let [cyan, magenta, yellow, black] = inks.map(|ink| f32::from(ink) / 255.0);
    let without_yellow =
        mixed(mixed(PAPER, CYAN, cyan), mixed(MAGENTA, CYAN_AND_MAGENTA, cyan), magenta);
    let with_yellow = mixed(
        mixed(YELLOW, CYAN_AND_YELLOW, cyan),
        mixed(MAGENTA_AND_YELLOW, ALL_THREE, cyan),
        magenta,
    );
    let colour = mixed(without_yellow, with_yellow, yellow);

    // Black darkens whatever lies under it, as a filter would.
    let filter = mixed(PAPER, BLACK, black);
    let darkened = |channel: usize| (colour[channel] * filter[channel] / 255.0 + 0.5) as u8;
    [darkened(0), darkened(1), darkened(2), u8::MAX]
}
