//! The pixels inside a rectangular trim, as seen from one of its corners.

use resvg::tiny_skia::{ColorU8, IntRect, PremultipliedColorU8};

use crate::paint::canvas::Canvas;
use crate::units::Mm;

/// A pixel, by its distances from a corner: `along` one side, and `inward` from that side.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub along: usize,
    pub inward: usize,
}

/// One of the four sides of a rectangle.
#[derive(Clone, Copy)]
pub enum TrimSide {
    Top,
    Right,
    Bottom,
    Left,
}

/// A canvas turned so that one side of the trim is on top. The corner at which that side starts,
/// going clockwise, is the origin. So code for one side and one corner serves all four.
pub struct TrimView<'a> {
    canvas: &'a mut Canvas,
    trim: IntRect,
    side: TrimSide,
}

impl TrimSide {
    pub const ALL: [TrimSide; 4] =
        [TrimSide::Top, TrimSide::Right, TrimSide::Bottom, TrimSide::Left];
}

impl Spot {
    pub fn new(along: usize, inward: usize) -> Spot {
        Spot { along, inward }
    }
}

impl TrimView<'_> {
    pub fn new(canvas: &mut Canvas, trim: IntRect, side: TrimSide) -> TrimView<'_> {
        TrimView { canvas, trim, side }
    }

    /// The length of the side, in pixels.
    pub fn length(&self) -> usize {
        match self.side {
            TrimSide::Top | TrimSide::Bottom => self.trim.width() as usize,
            TrimSide::Right | TrimSide::Left => self.trim.height() as usize,
        }
    }

    /// A length in pixels.
    pub fn pixels(&self, length: Mm) -> f64 {
        length.0 * self.canvas.grid.across
    }

    /// A length in whole pixels, rounded up.
    pub fn whole_pixels(&self, length: Mm) -> usize {
        self.pixels(length).ceil() as usize
    }

    /// Where a spot is among the canvas's pixels, if it is on the canvas.
    fn index(&self, spot: Spot) -> Option<usize> {
        let along = spot.along as i32;
        let inward = spot.inward as i32;
        let last_x = self.trim.right() - 1;
        let last_y = self.trim.bottom() - 1;
        let (x, y) = match self.side {
            TrimSide::Top => (along, inward),
            TrimSide::Right => (last_x - inward, along),
            TrimSide::Bottom => (last_x - along, last_y - inward),
            TrimSide::Left => (inward, last_y - along),
        };
        self.canvas.index_of(x, y)
    }

    pub fn alpha(&self, spot: Spot) -> u8 {
        self.pixel(spot).alpha()
    }

    fn pixel(&self, spot: Spot) -> PremultipliedColorU8 {
        let pixels = self.canvas.pixmap.pixels();
        self.index(spot).map_or(PremultipliedColorU8::TRANSPARENT, |index| pixels[index])
    }

    /// The paint at the edge that a line of pixels crosses, from a gap to the fully painted pixel
    /// that it ends at. The colour is that of the outermost pixel with enough paint to tell it,
    /// since one further in may already hold what lies inside a thin border.
    pub fn edge_paint(&self, line: &[Spot]) -> Option<PremultipliedColorU8> {
        /// A pixel has enough paint if it has one part in this many of the full amount.
        const PARTS: u8 = 6;
        let outside = self.alpha(*line.first()?);
        let inside = self.alpha(*line.last()?);
        let enough = inside / PARTS;
        // Where the gap itself is tinted, that tint is not the edge's.
        let is_tinted = line.get(1).is_some_and(|next| self.alpha(*next) == outside);
        let least = if is_tinted { outside.saturating_add(enough).min(inside) } else { enough };
        let outermost = line.iter().find(|spot| self.alpha(**spot) >= least)?;
        let colour = self.pixel(*outermost).demultiply();
        Some(ColorU8::from_rgba(colour.red(), colour.green(), colour.blue(), inside).premultiply())
    }

    /// Adds paint to a pixel until it is as opaque as that paint.
    pub fn top_up(&mut self, gap: Spot, paint: PremultipliedColorU8) {
        if let Some(index) = self.index(gap) {
            let pixel = &mut self.canvas.pixmap.pixels_mut()[index];
            *pixel = topped_up(*pixel, paint);
        }
    }
}

/// Adds as much of `edge` to `drawn` as makes it equally opaque, so that any bleed which the
/// template draws itself stays as it is.
pub fn topped_up(drawn: PremultipliedColorU8, edge: PremultipliedColorU8) -> PremultipliedColorU8 {
    let lacking = u16::from(edge.alpha().saturating_sub(drawn.alpha()));
    let edge_alpha = u16::from(edge.alpha().max(1));
    let mix =
        |drawn: u8, edge: u8| drawn.saturating_add((u16::from(edge) * lacking / edge_alpha) as u8);
    PremultipliedColorU8::from_rgba(
        mix(drawn.red(), edge.red()),
        mix(drawn.green(), edge.green()),
        mix(drawn.blue(), edge.blue()),
        mix(drawn.alpha(), edge.alpha()),
    )
    .unwrap_or(drawn)
}
