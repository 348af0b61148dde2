//! Draws layers onto part of a piece's pixel grid.

use resvg::tiny_skia::{self, FillRule, IntRect, Mask, Paint, PathBuilder, Pixmap, Transform};
use svgtypes::Color;

use super::resample::Resampler;
use crate::face::{Content, Layer};
use crate::text::Run;
use crate::units::{Mm, Rect, Size};

/// Pixels to the millimetre. The piece's trim is a whole number of pixels each way, so its edges
/// are sharp and every layer lies on the same grid.
#[derive(Debug, Clone, Copy)]
pub struct PixelGrid {
    pub across: f64,
    pub down: f64,
}

impl PixelGrid {
    pub fn new(piece: Size, dpi: u32) -> PixelGrid {
        let per_mm = |length: Mm| (length / Mm::INCH * f64::from(dpi)).round().max(1.0) / length.0;
        PixelGrid { across: per_mm(piece.width), down: per_mm(piece.height) }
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
}

pub struct Canvas {
    pub grid: PixelGrid,
    pub area: IntRect,
    pub pixmap: Pixmap,
}

fn outline(run: &Run) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    run.add_to(&mut path);
    path.finish()
}

/// From millimetres on the piece to the pixels of `area`.
fn to_pixels(grid: PixelGrid, area: IntRect) -> Transform {
    grid.transform().post_translate(-area.x() as f32, -area.y() as f32)
}

/// How much of each pixel the layers' glyphs of one colour cover.
pub fn coverage(layers: &[Layer], colour: Color, grid: PixelGrid, area: IntRect) -> Option<Mask> {
    let mut mask = Mask::new(area.width(), area.height())?;
    for layer in layers {
        let Content::Glyphs(lettering) = &layer.content else { continue };
        let runs = lettering.runs.iter().filter(|(_, own)| *own == colour);
        for path in runs.filter_map(|(run, _)| outline(run)) {
            mask.fill_path(
                &path,
                FillRule::Winding,
                true,
                to_pixels(grid, area).pre_concat(lettering.transform),
            );
        }
    }
    Some(mask)
}

impl Canvas {
    pub fn new(grid: PixelGrid, area: IntRect) -> Option<Canvas> {
        Some(Canvas { grid, area, pixmap: Pixmap::new(area.width(), area.height())? })
    }

    pub fn draw(&mut self, layer: &Layer, resampler: &Resampler) {
        let to_pixels = to_pixels(self.grid, self.area);
        match &layer.content {
            Content::Svg(fragment) => {
                // The same document was parsed when the face was made.
                if let Some(tree) = resampler.tree(fragment, self.grid) {
                    resvg::render(
                        &tree,
                        to_pixels.pre_concat(fragment.transform),
                        &mut self.pixmap.as_mut(),
                    );
                }
            }
            Content::Glyphs(lettering) => {
                for (path, colour) in
                    lettering.runs.iter().filter_map(|(run, colour)| Some((outline(run)?, colour)))
                {
                    let mut paint = Paint::default();
                    paint.set_color_rgba8(colour.red, colour.green, colour.blue, colour.alpha);
                    self.pixmap.fill_path(
                        &path,
                        &paint,
                        FillRule::Winding,
                        to_pixels.pre_concat(lettering.transform),
                        None,
                    );
                }
            }
        }
    }
}
