//! The pixels inside a rectangular trim, as seen from one of its corners.

use resvg::tiny_skia::IntRect;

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
pub enum Side {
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
    side: Side,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];
}

impl Spot {
    pub fn new(along: usize, inward: usize) -> Spot {
        Spot { along, inward }
    }
}

impl TrimView<'_> {
    pub fn new(canvas: &mut Canvas, trim: IntRect, side: Side) -> TrimView<'_> {
        TrimView { canvas, trim, side }
    }

    /// The length of the side, in pixels.
    pub fn length(&self) -> usize {
        match self.side {
            Side::Top | Side::Bottom => self.trim.width() as usize,
            Side::Right | Side::Left => self.trim.height() as usize,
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
            Side::Top => (along, inward),
            Side::Right => (last_x - inward, along),
            Side::Bottom => (last_x - along, last_y - inward),
            Side::Left => (inward, last_y - along),
        };
        self.canvas.index_of(x, y)
    }

    pub fn alpha(&self, spot: Spot) -> u8 {
        self.index(spot).map_or(0, |index| self.canvas.pixmap.pixels()[index].alpha())
    }

    /// Gives one pixel the colour of another, if that makes it more opaque.
    pub fn fill_from(&mut self, gap: Spot, source: Spot) {
        if self.alpha(source) > self.alpha(gap)
            && let Some((gap, source)) = self.index(gap).zip(self.index(source))
        {
            let pixels = self.canvas.pixmap.pixels_mut();
            pixels[gap] = pixels[source];
        }
    }
}
