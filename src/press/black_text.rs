//! Keeps small black and grey text on the black plate alone. In four inks, it would blur wherever
//! the plates are a hair out of register.

use resvg::tiny_skia::{IntRect, Transform};
use svgtypes::Color;

use super::profile::{BLACK_PLATE, Inks, Press, only_black};
use crate::face::Lettering;
use crate::paint::{FlatImage, PixelGrid, Rgb, glyph_coverage, rgb_of};
use crate::text::GlyphRun;
use crate::units::Mm;

/// Larger text is a shape like any other, and takes the deeper black of all four inks.
const LARGEST_SMALL_TEXT: Mm = Mm(Mm::POINT.0 * 24.01);
/// The channels of a grey differ by at most this. Dark inks are often a little blue or brown.
const MOST_TINT: u8 = 20;
/// A grey that is no lighter than this is meant as black.
const LIGHTEST_BLACK: u8 = 0x3a;

/// The black ink that stands for a colour, if it is a grey.
fn black_ink([red, green, blue]: Rgb) -> Option<u8> {
    let lightest = red.max(green).max(blue);
    let darkest = red.min(green).min(blue);
    // A pale colour shows its tint more than a dark one does.
    let most_tint = if lightest <= LIGHTEST_BLACK { MOST_TINT } else { MOST_TINT / 2 };
    let above_black = u32::from(lightest.midpoint(darkest).saturating_sub(LIGHTEST_BLACK));
    let paper = above_black * u32::from(u8::MAX) / u32::from(u8::MAX - LIGHTEST_BLACK);
    (lightest - darkest <= most_tint).then_some(u8::MAX - paper as u8)
}

/// The black ink of a run of text, if it is to have no other.
pub fn black_of(run: &GlyphRun, colour: Color, onto_piece: Transform) -> Option<u8> {
    let Transform { sx, ky, kx, sy, .. } = onto_piece;
    let size = Mm(f64::from(run.size * (sx * sy - kx * ky).abs().sqrt()));
    black_ink(rgb_of(colour)).filter(|_| size <= LARGEST_SMALL_TEXT)
}

/// The ground on which a pixel has this share of text, unless something else was drawn over it.
fn ground(pixel: Rgb, text: Rgb, share: f32) -> Option<Rgb> {
    /// Text is drawn to a quarter of a pixel, so a share may be wrong by this much of 255.
    const SLACK: f32 = 72.0;
    let mut ground = [0; 3];
    for channel in 0..3 {
        let from_ground = f32::from(pixel[channel]) - f32::from(text[channel]) * share;
        if !(-SLACK..=255.0 * (1.0 - share) + SLACK).contains(&from_ground) {
            return None;
        }
        ground[channel] = (from_ground / (1.0 - share).max(f32::EPSILON)) as u8;
    }
    Some(ground)
}

/// A face's bitmap, in colour and in inks.
pub struct SeparatedImage<'a> {
    pub image: &'a FlatImage,
    pub grid: PixelGrid,
    /// The pixels of the grid that the bitmap covers.
    pub area: IntRect,
    pub inks: &'a mut [Inks],
}

impl SeparatedImage<'_> {
    /// Moves the small black text of a lettering that is part of the bitmap onto the black plate.
    pub fn move_to_black_plate(&mut self, lettering: &Lettering, press: &Press) {
        for (run, colour) in lettering.runs.iter().filter(|(_, colour)| colour.alpha > 0) {
            if let Some(black) = black_of(run, *colour, lettering.transform) {
                let covered = glyph_coverage(run, lettering.transform, self.grid, self.area);
                self.move_run(&covered, rgb_of(*colour), black, press);
            }
        }
    }

    /// `covered` has the index of each pixel that the text touches, and how much of it.
    fn move_run(&mut self, covered: &[(usize, u8)], text: Rgb, black: u8, press: &Press) {
        let mut edges = Vec::new();
        let mut grounds = Vec::new();
        for &(index, coverage) in covered {
            let pixel = self.image.on_white_at(index);
            let share = f32::from(coverage) / 255.0;
            let Some(ground) = ground(pixel, text, share) else { continue };
            // A grey pixel is the inside of a letter, or its edge on white or grey.
            if let Some(ink) = black_ink(pixel) {
                self.inks[index] = only_black(ink);
            } else {
                edges.push((index, share));
                grounds.push(ground);
            }
        }
        for ((index, share), ground) in edges.into_iter().zip(press.separate(&grounds)) {
            let mixed = |plate: usize| {
                let text_ink = if plate == BLACK_PLATE { black } else { 0 };
                (f32::from(ground[plate]) * (1.0 - share) + f32::from(text_ink) * share) as u8
            };
            self.inks[index] = std::array::from_fn(mixed);
        }
    }
}
