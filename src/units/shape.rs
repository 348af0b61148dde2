//! The outlines that pieces are cut to.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::geometry::{Point, Rect, Size};
use super::length::Mm;
use super::polygon::{self, Contour, Polygon};

/// The corners of each hexagon, clockwise, as fractions of its width and height.
const HEX_CORNERS: [(f64, f64); 6] =
    [(0.5, 0.0), (1.0, 0.25), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75), (0.0, 0.25)];
const FLAT_HEX_CORNERS: [(f64, f64); 6] =
    [(0.25, 0.0), (0.75, 0.0), (1.0, 0.5), (0.75, 1.0), (0.25, 1.0), (0.0, 0.5)];
/// A polygon with this many corners prints as a circle.
const CIRCLE_CORNERS: u32 = 120;

/// The outline that a piece is cut to. All but a polygon stretch to fill the piece's size.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// Any rectangle.
    Square,
    /// A rectangle whose corners have this radius.
    Rounded(Mm),
    Circle,
    /// A hexagon with a point at the top.
    Hex,
    /// A hexagon with a flat side at the top.
    HexFlat,
    Polygon(Arc<Polygon>),
}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
        self.corner_radius().0.to_bits().hash(state);
    }
}

impl Shape {
    /// The shape's name, as templates see it.
    pub fn name(&self) -> &'static str {
        match self {
            Shape::Square | Shape::Rounded(_) => "square",
            Shape::Circle => "circle",
            Shape::Hex => "hex",
            Shape::HexFlat => "hex-flat",
            Shape::Polygon(polygon) => polygon.name,
        }
    }

    /// Equal for shapes that print alike at one size. Print records store digests of it.
    pub fn identity(&self) -> String {
        match self {
            Shape::Polygon(polygon) => polygon.digest.to_string(),
            _ => self.name().to_owned(),
        }
    }

    /// Whether straight cuts free the piece. Its corners may be rounded afterwards.
    pub fn is_rectangle(&self) -> bool {
        matches!(self, Shape::Square | Shape::Rounded(_))
    }

    pub fn corner_radius(&self) -> Mm {
        match self {
            Shape::Rounded(radius) => *radius,
            _ => Mm::ZERO,
        }
    }

    /// The size of a regular shape that measures `across` between its flat sides.
    pub fn bounds(&self, across: Mm) -> Size {
        let across_points = across * (2.0 / 3f64.sqrt());
        match self {
            Shape::Hex => Size::new(across, across_points),
            Shape::HexFlat => Size::new(across_points, across),
            _ => Size::new(across, across),
        }
    }

    /// The shape as it is seen from behind a piece of this size.
    pub fn mirrored(&self, size: Size) -> Shape {
        match self {
            Shape::Polygon(polygon) => Shape::Polygon(Arc::new(polygon.mirrored(size.width))),
            symmetrical => symmetrical.clone(),
        }
    }

    /// The outer corners of the shape in `bounds`, clockwise. A curve is a fine polygon.
    pub fn outline(&self, bounds: Rect) -> Contour {
        let in_bounds = |(x, y): (f64, f64)| {
            Point::new(bounds.x + bounds.width * x, bounds.y + bounds.height * y)
        };
        match self {
            Shape::Square | Shape::Rounded(Mm::ZERO) => bounds.corners().to_vec(),
            Shape::Rounded(radius) => rounded_corners(bounds, *radius),
            Shape::Hex => HEX_CORNERS.map(in_bounds).to_vec(),
            Shape::HexFlat => FLAT_HEX_CORNERS.map(in_bounds).to_vec(),
            Shape::Circle => (0..CIRCLE_CORNERS).map(circle_corner).map(in_bounds).collect(),
            Shape::Polygon(polygon) => {
                polygon.contours[0].iter().map(|point| point.moved(bounds.corner())).collect()
            }
        }
    }

    /// The lines along which a piece of this size is cut, from its top left: the outside, and then
    /// any holes.
    pub fn cuts(&self, size: Size) -> Vec<Contour> {
        match self {
            Shape::Polygon(polygon) => polygon.contours.clone(),
            _ => vec![self.outline(size.at_origin())],
        }
    }

    /// The lines that lie `distance` outside the cuts, or inside them if it is negative.
    pub fn offset_cuts(&self, size: Size, distance: Mm) -> Vec<Contour> {
        match self {
            _ if distance == Mm::ZERO => self.cuts(size),
            Shape::Square => vec![self.outline(size.at_origin().grown(distance))],
            _ => polygon::offset(&self.cuts(size), distance),
        }
    }

    /// A large upright box that keeps `clearance` inside the outline of a piece of this size.
    pub fn room(&self, size: Size, clearance: Mm) -> Rect {
        /// How much of its width and height a box inside a circle or a hexagon may take.
        const ROUND_SHARE: f64 = 0.7;
        let clear = size.at_origin().grown(-clearance);
        let middle = clear.size().scaled(ROUND_SHARE).around(clear.centre());
        match self {
            Shape::Square => clear,
            Shape::Rounded(radius) => {
                clear.grown(-(*radius - clearance).max(Mm::ZERO) * (1.0 - ROUND_SHARE))
            }
            Shape::Circle | Shape::Hex | Shape::HexFlat => middle,
            Shape::Polygon(polygon) => {
                let narrow_room = || polygon.room(size, Mm::ZERO);
                polygon.room(size, clearance).or_else(narrow_room).unwrap_or(middle)
            }
        }
    }

    /// The points of a straight line among which its least depth is to be found. In a shape with no
    /// notch and no hole, that is at one of its ends, of which this gives the far one.
    pub fn probes(&self, from: Point, to: Point) -> impl Iterator<Item = Point> {
        const STEP: Mm = Mm(0.5);
        const MOST_STEPS: usize = 400;
        let steps = match self {
            Shape::Polygon(_) => ((to.minus(from).length() / STEP) as usize).clamp(1, MOST_STEPS),
            _ => 1,
        };
        (1..steps).map(move |step| from.towards(to, step as f64 / steps as f64)).chain([to])
    }

    /// How far a point lies inside the outline of a piece of this size. It is negative outside.
    /// The point is measured from the piece's top left.
    pub fn depth(&self, size: Size, point: Point) -> Mm {
        let half_width = size.width.0 / 2.0;
        let half_height = size.height.0 / 2.0;
        // In a symmetrical shape, only the distances from the centre matter.
        let x = (point.x.0 - half_width).abs();
        let y = (point.y.0 - half_height).abs();
        Mm(match self {
            Shape::Square => (half_width - x).min(half_height - y),
            Shape::Rounded(Mm(radius)) => {
                let past_x = x - (half_width - radius);
                let past_y = y - (half_height - radius);
                let is_in_corner = past_x > 0.0 && past_y > 0.0;
                radius - if is_in_corner { past_x.hypot(past_y) } else { past_x.max(past_y) }
            }
            Shape::Polygon(polygon) => polygon.depth(point).0,
            Shape::Circle => {
                let fraction_of_radius = (x / half_width).hypot(y / half_height);
                (1.0 - fraction_of_radius) * half_width.min(half_height)
            }
            Shape::Hex => depth_in_hexagon(x, y, half_width, half_height),
            Shape::HexFlat => depth_in_hexagon(y, x, half_height, half_width),
        })
    }
}

/// A rectangle with rounded corners, clockwise from the top left one.
fn rounded_corners(bounds: Rect, radius: Mm) -> Contour {
    const STEPS: u32 = 12;
    let mut points = Vec::new();
    for (centre, quarter) in bounds.grown(-radius).corners().into_iter().zip(0..) {
        for step in 0..=STEPS {
            let quarters = f64::from(quarter) + f64::from(step) / f64::from(STEPS);
            points.push(centre.moved(Point::polar(radius, PI + quarters * FRAC_PI_2)));
        }
    }
    points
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
