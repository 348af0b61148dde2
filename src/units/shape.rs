//! The outlines that pieces are cut to.

use std::f64::consts::TAU;

use super::geometry::{Point, Rect, Size};
use super::length::Mm;

/// The corners of each hexagon, clockwise, as fractions of its width and height.
const HEX_CORNERS: [(f64, f64); 6] =
    [(0.5, 0.0), (1.0, 0.25), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75), (0.0, 0.25)];
const FLAT_HEX_CORNERS: [(f64, f64); 6] =
    [(0.25, 0.0), (0.75, 0.0), (1.0, 0.5), (0.75, 1.0), (0.25, 1.0), (0.0, 0.5)];
/// A polygon with this many corners prints as a circle.
const CIRCLE_CORNERS: u32 = 120;

/// The outline that a piece is cut to. It stretches to fill the piece's size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Any rectangle.
    Square,
    Circle,
    /// A hexagon with a point at the top.
    Hex,
    /// A hexagon with a flat side at the top.
    HexFlat,
}

impl Shape {
    /// The shape's name in a game file.
    pub fn name(self) -> &'static str {
        match self {
            Shape::Square => "square",
            Shape::Circle => "circle",
            Shape::Hex => "hex",
            Shape::HexFlat => "hex-flat",
        }
    }

    /// The size of a regular shape that measures `across` between its flat sides.
    pub fn bounds(self, across: Mm) -> Size {
        let across_points = across * (2.0 / 3f64.sqrt());
        match self {
            Shape::Square | Shape::Circle => Size::new(across, across),
            Shape::Hex => Size::new(across, across_points),
            Shape::HexFlat => Size::new(across_points, across),
        }
    }

    /// The corners of the shape that fills `bounds`, clockwise. A circle is a fine polygon.
    pub fn outline(self, bounds: Rect) -> Vec<Point> {
        let in_bounds = |(x, y): (f64, f64)| {
            Point::new(bounds.x + bounds.width * x, bounds.y + bounds.height * y)
        };
        match self {
            Shape::Square => bounds.corners().to_vec(),
            Shape::Hex => HEX_CORNERS.map(in_bounds).to_vec(),
            Shape::HexFlat => FLAT_HEX_CORNERS.map(in_bounds).to_vec(),
            Shape::Circle => (0..CIRCLE_CORNERS).map(circle_corner).map(in_bounds).collect(),
        }
    }

    /// How far a point lies inside the outline of a piece of this size. It is negative outside.
    /// The point is measured from the piece's top left.
    pub fn depth(self, size: Size, point: Point) -> Mm {
        let half_width = size.width.0 / 2.0;
        let half_height = size.height.0 / 2.0;
        // Every shape is symmetrical, so only the distances from its centre matter.
        let x = (point.x.0 - half_width).abs();
        let y = (point.y.0 - half_height).abs();
        Mm(match self {
            Shape::Square => (half_width - x).min(half_height - y),
            Shape::Circle => {
                let fraction_of_radius = (x / half_width).hypot(y / half_height);
                (1.0 - fraction_of_radius) * half_width.min(half_height)
            }
            Shape::Hex => depth_in_hexagon(x, y, half_width, half_height),
            Shape::HexFlat => depth_in_hexagon(y, x, half_height, half_width),
        })
    }
}

/// One corner of the polygon that stands for a circle, as fractions of its width and height.
fn circle_corner(index: u32) -> (f64, f64) {
    let angle = TAU * f64::from(index) / f64::from(CIRCLE_CORNERS);
    let (sin, cos) = angle.sin_cos();
    (0.5 + cos / 2.0, 0.5 + sin / 2.0)
}

/// How far a point lies inside a hexagon that has a flat side at `x = to_flat` and a tip at
/// `y = to_tip`. All four are distances from its centre.
fn depth_in_hexagon(x: f64, y: f64, to_flat: f64, to_tip: f64) -> f64 {
    let sloping_side = to_flat.hypot(to_tip / 2.0);
    let inside_slope = (to_flat * (to_tip - y) - to_tip / 2.0 * x) / sloping_side;
    let inside_flat = to_flat - x;
    inside_flat.min(inside_slope)
}
