//! The grid of pixels that a piece is drawn on.

use resvg::tiny_skia::{IntRect, Transform};

use crate::units::{Mm, Rect, Size};

/// Pixels to the millimetre, each way. The piece's trim is a whole number of pixels wide and high,
/// so its edges are sharp and every layer lies on the same grid.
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
    /// The grid nearest to `dpi` that fits a piece of this size exactly.
    pub fn new(piece: Size, dpi: u32) -> PixelGrid {
        let per_mm = |length: Mm| (length / Mm::INCH * f64::from(dpi)).round().max(1.0) / length.0;
        PixelGrid { across: per_mm(piece.width), down: per_mm(piece.height) }
    }

    /// The width and height of a piece's trim, in pixels.
    pub fn pixels(piece: Size, dpi: u32) -> (u32, u32) {
        let grid = PixelGrid::new(piece, dpi);
        let width = (piece.width.0 * grid.across).round() as u32;
        let height = (piece.height.0 * grid.down).round() as u32;
        (width, height)
    }

    /// The pixels that cover an area of the piece, or `None` if the area is empty.
    pub fn covering(self, area: Rect) -> Option<IntRect> {
        /// An edge this close to a pixel's boundary counts as on it.
        const ROUNDING: f64 = 1e-3;
        /// Keeps a stray shape's coordinates, and their differences, within an `i32`.
        const FARTHEST: f64 = 1e8;
        let start = |length: Mm, per_mm: f64| {
            (length.0 * per_mm + ROUNDING).floor().clamp(-FARTHEST, FARTHEST) as i32
        };
        let end = |length: Mm, per_mm: f64| {
            (length.0 * per_mm - ROUNDING).ceil().clamp(-FARTHEST, FARTHEST) as i32
        };
        IntRect::from_ltrb(
            start(area.x, self.across),
            start(area.y, self.down),
            end(area.right(), self.across),
            end(area.bottom(), self.down),
        )
    }

    /// The area of the piece that these pixels cover.
    pub fn area_of(self, pixels: IntRect) -> Rect {
        let length = |pixel: i32, per_mm: f64| Mm(f64::from(pixel) / per_mm);
        Rect::between(
            length(pixels.left(), self.across),
            length(pixels.top(), self.down),
            length(pixels.right(), self.across),
            length(pixels.bottom(), self.down),
        )
    }

    /// From millimetres on the piece to pixels of the grid.
    pub fn transform(self) -> Transform {
        Transform::from_scale(self.across as f32, self.down as f32)
    }

    /// From millimetres on the piece to the pixels of a bitmap that covers `area`.
    pub fn onto_bitmap(self, area: IntRect) -> Transform {
        self.transform().post_translate(-area.x() as f32, -area.y() as f32)
    }

    /// From the pixels of a bitmap that covers `area` to millimetres on the piece.
    pub fn onto_piece(self, area: IntRect) -> Option<Transform> {
        Some(self.transform().invert()?.pre_translate(area.x() as f32, area.y() as f32))
    }
}
