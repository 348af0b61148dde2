//! Draws layers onto part of a piece's pixel grid.

use resvg::tiny_skia::{IntRect, Mask, Pixmap, Transform};
use svgtypes::Color;

use super::glyphs;
use super::resample::Resampler;
use crate::face::{Layer, LayerContent};
use crate::text::GlyphRun;
use crate::units::{Mm, Rect, Size};

/// Pixels to the millimetre. The piece's trim is a whole number of pixels each way, so its edges
/// are sharp and every layer lies on the same grid.
#[derive(Debug, Clone, Copy)]
pub struct PixelGrid {
    pub across: f64,
    pub down: f64,
}

/// `dpi`, or less if a side of this size would then have more than `most_pixels`.
pub fn dpi_within(size: Size, dpi: u32, most_pixels: u32) -> u32 {
    let inches = size.width.max(size.height) / Mm::INCH;
    dpi.min((f64::from(most_pixels) / inches) as u32).max(1)
}

impl PixelGrid {
    pub fn new(piece: Size, dpi: u32) -> PixelGrid {
        let per_mm = |length: Mm| (length / Mm::INCH * f64::from(dpi)).round().max(1.0) / length.0;
        PixelGrid { across: per_mm(piece.width), down: per_mm(piece.height) }
    }

    /// The width and height of a piece's trim.
    pub fn pixels(piece: Size, dpi: u32) -> (u32, u32) {
        let grid = PixelGrid::new(piece, dpi);
        ((piece.width.0 * grid.across).round() as u32, (piece.height.0 * grid.down).round() as u32)
    }

    /// The pixels that cover an area of the piece.
    pub fn covering(self, area: Rect) -> Option<IntRect> {
        const ROUNDING: f64 = 1e-3;
        const FAR: f64 = 1e8;
        let first = |length: Mm, per_mm: f64| {
            (length.0 * per_mm + ROUNDING).floor().clamp(-FAR, FAR) as i32
        };
        let last =
            |length: Mm, per_mm: f64| (length.0 * per_mm - ROUNDING).ceil().clamp(-FAR, FAR) as i32;
        IntRect::from_ltrb(
            first(area.x, self.across),
            first(area.y, self.down),
            last(area.right(), self.across),
            last(area.bottom(), self.down),
        )
    }

    pub fn area_of(self, pixels: IntRect) -> Rect {
        let at = |pixel: i32, per_mm: f64| Mm(f64::from(pixel) / per_mm);
        Rect::between(
            at(pixels.left(), self.across),
            at(pixels.top(), self.down),
            at(pixels.right(), self.across),
            at(pixels.bottom(), self.down),
        )
    }

    pub fn transform(self) -> Transform {
        Transform::from_scale(self.across as f32, self.down as f32)
    }

    /// From the pixels of `area` to millimetres on the piece.
    pub fn onto_piece(self, area: IntRect) -> Option<Transform> {
        Some(self.transform().invert()?.pre_translate(area.x() as f32, area.y() as f32))
    }
}

pub struct Canvas {
    pub grid: PixelGrid,
    pub area: IntRect,
    pub pixmap: Pixmap,
}

/// From millimetres on the piece to the pixels of `area`.
fn to_pixels(grid: PixelGrid, area: IntRect) -> Transform {
    grid.transform().post_translate(-area.x() as f32, -area.y() as f32)
}

/// How much of each pixel the layers' glyphs of one colour cover.
pub fn coverage(layers: &[Layer], colour: Color, grid: PixelGrid, area: IntRect) -> Option<Mask> {
    let mut mask = Mask::new(area.width(), area.height())?;
    for layer in layers {
        let LayerContent::Glyphs(lettering) = &layer.content else { continue };
        let runs = lettering.runs.iter().filter(|(_, own)| *own == colour);
        let transform = to_pixels(grid, area).pre_concat(lettering.transform);
        runs.for_each(|(run, _)| glyphs::cover(run, transform, &mut mask));
    }
    Some(mask)
}

fn scaled(channel: u8, by: u8) -> u8 {
    ((u16::from(channel) * u16::from(by) + 127) / 255) as u8
}

/// Both are weighted by their alpha.
fn blend(pixel: &mut [u8; 4], above: [u8; 4]) {
    *pixel = std::array::from_fn(|at| above[at].saturating_add(scaled(pixel[at], !above[3])));
}

/// Whether nothing of `row` would show through `above`.
fn can_replace(row: &[[u8; 4]], above: &[[u8; 4]]) -> bool {
    row.iter().zip(above).fold(true, |all, (own, above)| all & (own[3] == 0 || above[3] == u8::MAX))
}

impl Canvas {
    pub fn new(grid: PixelGrid, area: IntRect) -> Option<Canvas> {
        Some(Canvas { grid, area, pixmap: Pixmap::new(area.width(), area.height())? })
    }

    /// From millimetres on the piece to its pixels.
    pub fn transform(&self) -> Transform {
        to_pixels(self.grid, self.area)
    }

    /// Each row of its pixels within `area`, which must lie inside it.
    fn rows(&mut self, area: IntRect) -> impl Iterator<Item = &mut [[u8; 4]]> {
        let [left, top] =
            [area.x() - self.area.x(), area.y() - self.area.y()].map(|by| by as usize);
        let rows = self.pixmap.data_mut().as_chunks_mut().0.chunks_mut(self.area.width() as usize);
        rows.skip(top)
            .take(area.height() as usize)
            .map(move |row| &mut row[left..][..area.width() as usize])
    }

    /// Puts a plate that was drawn already over what is there.
    pub fn lay(&mut self, plate: &Pixmap, area: IntRect) {
        let rows = plate.data().as_chunks().0.chunks(area.width() as usize);
        for (row, above) in self.rows(area).zip(rows) {
            if can_replace(row, above) {
                row.copy_from_slice(above);
            } else {
                row.iter_mut().zip(above).for_each(|(pixel, above)| blend(pixel, *above));
            }
        }
    }

    /// Runs of one colour, from one layer.
    fn ink(
        &mut self,
        layer: &Layer,
        runs: &[(GlyphRun, Color)],
        transform: Transform,
    ) -> Option<()> {
        let area = self.grid.covering(layer.bounds?)?.intersect(&self.area)?;
        let mut mask = Mask::new(area.width(), area.height())?;
        let transform = to_pixels(self.grid, area).pre_concat(transform);
        runs.iter().for_each(|(run, _)| glyphs::cover(run, transform, &mut mask));
        let Color { red, green, blue, alpha } = runs.first()?.1;
        for (row, covered) in self.rows(area).zip(mask.data().chunks(area.width() as usize)) {
            for (pixel, covered) in row.iter_mut().zip(covered).filter(|(_, by)| **by > 0) {
                let alpha = scaled(alpha, *covered);
                blend(pixel, [red, green, blue, u8::MAX].map(|channel| scaled(channel, alpha)));
            }
        }
        Some(())
    }

    /// A layer's glyphs, in the colours that are wanted.
    pub fn write(&mut self, layer: &Layer, is_wanted: impl Fn(Color) -> bool) {
        let LayerContent::Glyphs(lettering) = &layer.content else { return };
        for runs in lettering.runs.chunk_by(|a, b| a.1 == b.1).filter(|runs| is_wanted(runs[0].1)) {
            self.ink(layer, runs, lettering.transform);
        }
    }

    pub fn draw(&mut self, layer: &Layer, resampler: &Resampler) {
        match &layer.content {
            LayerContent::Svg(fragment) => {
                // The same document was parsed when the face was made.
                if let Some(tree) = resampler.tree(fragment, self.grid) {
                    resvg::render(
                        &tree,
                        self.transform().pre_concat(fragment.transform),
                        &mut self.pixmap.as_mut(),
                    );
                }
            }
            LayerContent::Glyphs(_) => self.write(layer, |_| true),
        }
    }
}
