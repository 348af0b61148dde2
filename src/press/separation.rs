//! A face as a press takes it: one opaque bitmap of four inks, with its text as shapes on top.

use std::sync::Arc;

use svgtypes::Color;

use super::black_text::{self, SeparatedImage};
use super::gamut::{ColourArea, ColourCensus};
use super::profile::{Inks, Press, only_black};
use crate::face::{Face, Layer, LayerContent, Lettering};
use crate::paint::{Flattener, PixelGrid, Rgb, rgb_of};
use crate::sheet::Placement;
use crate::units::Rect;

/// Text that is drawn as shapes, and so is sharp at any resolution.
pub struct PressText {
    pub lettering: Arc<Lettering>,
    /// The inks of each of its runs.
    pub inks: Vec<Inks>,
}

impl PressText {
    pub fn new(lettering: Arc<Lettering>, press: &Press) -> PressText {
        let colours: Vec<Rgb> = lettering.runs.iter().map(|(_, colour)| rgb_of(*colour)).collect();
        let mut inks = press.separate(&colours);
        for (inks, (run, colour)) in inks.iter_mut().zip(&lettering.runs) {
            if let Some(black) = black_text::black_of(run, *colour, lettering.transform) {
                *inks = only_black(black);
            }
        }
        PressText { lettering, inks }
    }
}

/// A face, divided into what must be a bitmap and the text that can lie on top of that.
pub struct SplitFace {
    /// The face without that text. Faces that differ only in it share a bitmap.
    pub base: Placement,
    pub texts: Vec<PressText>,
    /// The colours of that text, each with the area that it counts as.
    pub text_colours: Vec<ColourArea>,
}

/// The inks of a bitmap, row by row.
pub struct Plates {
    pub width: u32,
    pub height: u32,
    pub inks: Vec<Inks>,
    /// Where the bitmap lies on the piece.
    pub bounds: Rect,
    pub colours: ColourCensus,
}

fn layers_overlap(a: &Layer, b: &Layer) -> bool {
    a.bounds.zip(b.bounds).is_some_and(|(a, b)| a.overlaps(b))
}

impl SplitFace {
    /// Text is lifted if it is opaque, and if nothing that stays in the bitmap is drawn over it.
    pub fn of(placement: &Placement, press: &Press) -> SplitFace {
        let face = &placement.face;
        let at_edge = placement.layers_at_edge();
        let is_opaque = |(_, colour): &(_, Color)| colour.alpha == u8::MAX;
        let mut kept: Vec<Layer> = Vec::new();
        let mut lifted: Vec<Arc<Lettering>> = Vec::new();
        let mut text_colours = ColourCensus::default();
        for (index, layer) in face.layers.iter().enumerate().rev() {
            match &layer.content {
                LayerContent::Glyphs(lettering)
                    if index >= at_edge
                        && lettering.runs.iter().all(is_opaque)
                        && !kept.iter().any(|above| layers_overlap(layer, above)) =>
                {
                    text_colours.add_text(lettering);
                    lifted.push(Arc::clone(lettering));
                }
                _ => kept.push(layer.clone()),
            }
        }
        kept.reverse();
        let is_lifted =
            |words: &&Arc<Lettering>| lifted.iter().any(|text| Arc::ptr_eq(text, words));
        let words = face.words.iter().filter(|words| !is_lifted(words)).cloned().collect();
        let base = Arc::new(Face::new(face.size, face.shape.clone(), kept, words));
        SplitFace {
            base: Placement { face: base, clip: None, ..placement.clone() },
            texts: lifted.into_iter().rev().map(|text| PressText::new(text, press)).collect(),
            text_colours: text_colours.into_main_colours(),
        }
    }
}

impl Plates {
    /// Draws one of the flattener's placements, and separates it. `None` if it is too large to draw.
    pub fn of(
        placement: &Placement,
        flattener: &Flattener,
        dpi: u32,
        press: &Press,
    ) -> Option<Plates> {
        let image = flattener.draw(placement)?;
        let grid = PixelGrid::new(placement.face.size, dpi);
        let area = grid.covering(placement.window)?;
        let width = area.width() as usize;
        let mut inks = Vec::with_capacity(width * area.height() as usize);
        let mut colours = ColourCensus::default();
        let pixel_area = (grid.across * grid.down).recip();
        for (number, row) in image.rows_on_white().enumerate() {
            // Most of a card is flat colour, so each stretch of one colour is separated once.
            let stretches: Vec<&[Rgb]> = row.chunk_by(|a, b| a == b).collect();
            let firsts: Vec<Rgb> = stretches.iter().map(|stretch| stretch[0]).collect();
            for (stretch, separated) in stretches.iter().zip(press.separate(&firsts)) {
                inks.resize(inks.len() + stretch.len(), separated);
            }
            colours.add_row(&row, number, pixel_area);
        }
        let mut bitmap = SeparatedImage { image: &image, grid, area, inks: &mut inks };
        for lettering in &placement.face.words {
            bitmap.move_to_black_plate(lettering, press);
        }
        Some(Plates {
            width: area.width(),
            height: area.height(),
            inks,
            bounds: grid.area_of(area),
            colours,
        })
    }
}
