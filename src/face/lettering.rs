//! Text that has been laid out on a face.

use std::sync::Arc;

use resvg::tiny_skia::{self, Point, Transform};
use svgtypes::Color;

use super::geometry::{bounds_on_piece, transform_bits, union};
use super::state::Allowed;
use crate::diag::Code;
use crate::memo::Digest;
use crate::text::GlyphRun;
use crate::units::{Mm, Rect};

/// Shaped text in flat colours.
#[derive(Clone)]
pub struct Lettering {
    /// Maps the units of the runs to millimetres on the piece.
    pub transform: Transform,
    pub runs: Vec<(GlyphRun, Color)>,
}

impl Lettering {
    /// Whether `run`, which is one of this text's runs, begins within `window` on the piece.
    pub fn starts_in(&self, run: &GlyphRun, window: Rect) -> bool {
        let Some(glyph) = run.glyphs.first() else { return false };
        let mut start = Point::from_xy(glyph.x, glyph.y);
        self.transform.map_point(&mut start);
        (window.x..=window.right()).contains(&Mm(start.x.into()))
            && (window.y..=window.bottom()).contains(&Mm(start.y.into()))
    }

    /// The area that the glyphs cover, in millimetres on the piece.
    pub(super) fn bounds(&self) -> Option<Rect> {
        let inks = self.runs.iter().flat_map(|(run, _)| run.ink_bounds());
        bounds_on_piece(union(inks)?, self.transform)
    }

    /// A digest of the fonts, glyphs, colours and positions.
    pub fn digest(&self) -> Digest {
        let runs: Vec<_> = self.runs.iter().map(|(run, colour)| hashable(run, *colour)).collect();
        Digest::of(&(transform_bits(self.transform), runs))
    }
}

/// One text element as it lies on a face, for judging whether it can be read.
#[derive(Clone)]
pub struct FaceText {
    pub words: String,
    /// Its letters where they are drawn. The colours hold only for flat paint.
    pub letterings: Vec<Arc<Lettering>>,
    pub(super) allowed: Allowed,
}

impl FaceText {
    /// Whether `data-allow` silences this code for the text.
    pub fn allows(&self, code: Code) -> bool {
        self.allowed.has(code)
    }
}

/// The letters and icons of one text element, on the piece.
#[derive(Default)]
pub(super) struct TextInk {
    pub letterings: Vec<Arc<Lettering>>,
    /// The bounds of each icon, and the transform that maps them to millimetres.
    pub icons: Vec<(tiny_skia::Rect, Transform)>,
}

impl TextInk {
    /// The box round each letter and icon, and the transform that maps it to millimetres.
    pub fn boxes(&self) -> impl Iterator<Item = (tiny_skia::Rect, Transform)> {
        let letters = self.letterings.iter().flat_map(|lettering| {
            let boxes = lettering.runs.iter().flat_map(|(run, _)| run.ink_bounds());
            boxes.map(|bounds| (bounds, lettering.transform))
        });
        letters.chain(self.icons.iter().copied())
    }

    /// The box round all the letters and icons, in millimetres on the piece.
    pub fn area(&self) -> Option<tiny_skia::Rect> {
        union(self.boxes().filter_map(|(bounds, to_piece)| bounds.transform(to_piece)))
    }
}

/// Everything that decides how a run looks, with its floats as bits so that it can be hashed.
fn hashable(run: &GlyphRun, colour: Color) -> impl std::hash::Hash {
    let glyphs: Vec<u32> = run
        .glyphs
        .iter()
        .flat_map(|glyph| [u32::from(glyph.id), glyph.x.to_bits(), glyph.y.to_bits()])
        .collect();
    let rgba = [colour.red, colour.green, colour.blue, colour.alpha];
    (run.font.digest, run.size.to_bits(), rgba, glyphs)
}
