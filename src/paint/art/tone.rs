//! Tells continuous-tone art, such as a painting or a photograph, from pixel art, flat colour and
//! line art. JPEG suits the first kind, and would blur the edges of the others.

use std::collections::HashSet;

use image::RgbaImage;

use crate::face::{Layer, LayerContent, RasterArt};

/// Art with fewer pixels than this is an icon, which is small enough as it is.
const FEWEST_PIXELS: u64 = 128 * 128;
/// How many rows, evenly spaced, stand for the whole picture.
const SAMPLED_ROWS: usize = 48;
/// In continuous tone, at least this share of the pixels differ from the one to their left.
const LEAST_CHANGE: f64 = 0.35;
/// A picture with no more colours than this has a palette.
const PALETTE_COLOURS: usize = 256;
/// A grey picture has few colours whatever it shows. It is continuous if it has this many shades,
/// and most of its changes are gentle.
const FEWEST_GREYS: usize = 64;
/// The largest step between neighbouring shades that counts as gentle.
const GENTLE_STEP: u8 = 16;

fn is_large(art: &RasterArt) -> bool {
    u64::from(art.width) * u64::from(art.height) >= FEWEST_PIXELS
}

/// Whether a layer shows art that may turn out to be continuous-tone once it is decoded.
pub fn has_large_art(layer: &Layer) -> bool {
    match &layer.content {
        LayerContent::Svg(fragment) => fragment.bitmaps.iter().any(|(art, _)| is_large(art)),
        LayerContent::Glyphs(_) => false,
    }
}

/// Whether art is continuous-tone. A JPEG file counts whatever it shows, since it has lost its
/// edges already.
pub fn is_continuous(art: &RasterArt, picture: &RgbaImage) -> bool {
    art.is_photo() || (is_large(art) && changes_continuously(picture))
}

fn changes_continuously(picture: &RgbaImage) -> bool {
    let mut pairs = 0_usize;
    let mut changes = 0_usize;
    let mut gentle_changes = 0_usize;
    let mut colours = HashSet::new();

    let rows = picture.as_chunks::<4>().0.chunks(picture.width() as usize);
    let spacing = rows.len().div_ceil(SAMPLED_ROWS);
    for row in rows.skip(spacing / 2).step_by(spacing) {
        for (left, right) in row.iter().zip(&row[1..]) {
            // The colour of a clear pixel is not seen.
            if left[3] == 0 || right[3] == 0 {
                continue;
            }
            pairs += 1;
            let step =
                (0..3).map(|channel| left[channel].abs_diff(right[channel])).max().unwrap_or(0);
            changes += usize::from(step > 0);
            gentle_changes += usize::from((1..=GENTLE_STEP).contains(&step));
            if step > 0 && colours.len() <= PALETTE_COLOURS {
                colours.insert([right[0], right[1], right[2]]);
            }
        }
    }

    let is_grey = colours.iter().all(|[red, green, blue]| red == green && green == blue);
    let has_many_shades = if is_grey {
        colours.len() >= FEWEST_GREYS && gentle_changes * 2 > changes
    } else {
        colours.len() > PALETTE_COLOURS
    };
    has_many_shades && changes as f64 >= pairs as f64 * LEAST_CHANGE
}
