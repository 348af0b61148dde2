//! Lengths and plane geometry, in millimetres, with y pointing down the page.

mod parse;

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

pub use parse::{paper_name, paper_names, parse_paper, parse_piece_size, piece_size_names};

#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Mm(pub f64);

impl Mm {
    pub const ZERO: Mm = Mm(0.0);
    pub const INCH: Mm = Mm(25.4);
    pub const POINT: Mm = Mm(25.4 / 72.0);
    /// Lengths closer than this are equal, so that rounding never costs a row of cards.
    pub const SLACK: Mm = Mm(1e-6);

    pub fn min(self, other: Mm) -> Mm {
        Mm(self.0.min(other.0))
    }

    pub fn max(self, other: Mm) -> Mm {
        Mm(self.0.max(other.0))
    }

    pub fn abs(self) -> Mm {
        Mm(self.0.abs())
    }

    pub fn fits_in(self, room: Mm) -> bool {
        self <= room + Mm::SLACK
    }

    pub fn points(self) -> f64 {
        self / Mm::POINT
    }
}

/// A number for people: at most `decimals` places, and no trailing zeros.
pub fn rounded(number: f64, decimals: usize) -> String {
    let fixed = format!("{number:.decimals$}");
    let short = if fixed.contains('.') {
        fixed.trim_end_matches('0').trim_end_matches('.')
    } else {
        &fixed
    };
    if short == "-0" { "0" } else { short }.to_owned()
}

impl fmt::Display for Mm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} mm", rounded(self.0, 2))
    }
}

impl Add for Mm {
    type Output = Mm;
    fn add(self, other: Mm) -> Mm {
        Mm(self.0 + other.0)
    }
}

impl AddAssign for Mm {
    fn add_assign(&mut self, other: Mm) {
        self.0 += other.0;
    }
}

impl Sub for Mm {
    type Output = Mm;
    fn sub(self, other: Mm) -> Mm {
        Mm(self.0 - other.0)
    }
}

impl Neg for Mm {
    type Output = Mm;
    fn neg(self) -> Mm {
        Mm(-self.0)
    }
}

impl Mul<f64> for Mm {
    type Output = Mm;
    fn mul(self, factor: f64) -> Mm {
        Mm(self.0 * factor)
    }
}

impl Div<f64> for Mm {
    type Output = Mm;
    fn div(self, divisor: f64) -> Mm {
        Mm(self.0 / divisor)
    }
}

impl Div for Mm {
    type Output = f64;
    fn div(self, other: Mm) -> f64 {
        self.0 / other.0
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: Mm,
    pub y: Mm,
}

impl Point {
    pub const fn new(x: Mm, y: Mm) -> Point {
        Point { x, y }
    }

    pub fn moved(self, by: Point) -> Point {
        Point::new(self.x + by.x, self.y + by.y)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Size {
    pub width: Mm,
    pub height: Mm,
}

impl Size {
    pub const fn new(width: Mm, height: Mm) -> Size {
        Size { width, height }
    }

    pub const fn mm(width: f64, height: f64) -> Size {
        Size::new(Mm(width), Mm(height))
    }

    pub fn turned(self) -> Size {
        Size::new(self.height, self.width)
    }

    pub fn is_landscape(self) -> bool {
        self.width > self.height
    }

    pub fn portrait(self) -> Size {
        if self.is_landscape() { self.turned() } else { self }
    }

    pub fn landscape(self) -> Size {
        self.portrait().turned()
    }

    /// This size with `border` added on every side.
    pub fn grown(self, border: Mm) -> Size {
        Size::new(self.width + border * 2.0, self.height + border * 2.0)
    }

    pub fn fits_in(self, room: Size) -> bool {
        self.width.fits_in(room.width) && self.height.fits_in(room.height)
    }

    pub fn at(self, corner: Point) -> Rect {
        Rect { x: corner.x, y: corner.y, width: self.width, height: self.height }
    }

    pub fn around(self, centre: Point) -> Rect {
        self.at(Point::new(centre.x - self.width / 2.0, centre.y - self.height / 2.0))
    }

    pub fn at_origin(self) -> Rect {
        self.at(Point::default())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} × {}", rounded(self.width.0, 2), self.height)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub x: Mm,
    pub y: Mm,
    pub width: Mm,
    pub height: Mm,
}

impl Rect {
    pub fn between(left: Mm, top: Mm, right: Mm, bottom: Mm) -> Rect {
        Rect { x: left, y: top, width: right - left, height: bottom - top }
    }

    pub fn right(self) -> Mm {
        self.x + self.width
    }

    pub fn bottom(self) -> Mm {
        self.y + self.height
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [
            self.corner(),
            Point::new(right, self.y),
            Point::new(right, bottom),
            Point::new(self.x, bottom),
        ]
    }

    pub fn grown(self, border: Mm) -> Rect {
        self.size().grown(border).at(Point::new(self.x - border, self.y - border))
    }

    pub fn moved(self, by: Point) -> Rect {
        self.size().at(self.corner().moved(by))
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect::between(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }
}

/// The outline that a piece is cut to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Square,
    Circle,
    /// A hexagon with a point at the top.
    Hex,
    HexFlat,
}

impl Shape {
    pub fn name(self) -> &'static str {
        match self {
            Shape::Square => "square",
            Shape::Circle => "circle",
            Shape::Hex => "hex",
            Shape::HexFlat => "hex-flat",
        }
    }

    /// The bounds of a regular shape that measures `across` between its flats.
    pub fn bounds(self, across: Mm) -> Size {
        let across_points = across * (2.0 / 3f64.sqrt());
        match self {
            Shape::Square | Shape::Circle => Size::new(across, across),
            Shape::Hex => Size::new(across, across_points),
            Shape::HexFlat => Size::new(across_points, across),
        }
    }

    /// The corners, clockwise. A circle has enough of them to print round.
    pub fn outline(self, bounds: Rect) -> Vec<Point> {
        const CIRCLE_CORNERS: u32 = 120;
        let at = |(x, y): (f64, f64)| {
            Point::new(bounds.x + bounds.width * x, bounds.y + bounds.height * y)
        };
        match self {
            Shape::Square => bounds.corners().to_vec(),
            Shape::Hex => {
                [(0.5, 0.0), (1.0, 0.25), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75), (0.0, 0.25)]
                    .map(at)
                    .to_vec()
            }
            Shape::HexFlat => {
                [(0.25, 0.0), (0.75, 0.0), (1.0, 0.5), (0.75, 1.0), (0.25, 1.0), (0.0, 0.5)]
                    .map(at)
                    .to_vec()
            }
            Shape::Circle => (0..CIRCLE_CORNERS)
                .map(|step| {
                    (std::f64::consts::TAU * f64::from(step) / f64::from(CIRCLE_CORNERS)).sin_cos()
                })
                .map(|(sin, cos)| at((0.5 + cos / 2.0, 0.5 + sin / 2.0)))
                .collect(),
        }
    }

    /// How far inside the outline a point lies; negative when it is outside.
    pub fn depth(self, size: Size, point: Point) -> Mm {
        let (half_width, half_height) = (size.width.0 / 2.0, size.height.0 / 2.0);
        let (x, y) = ((point.x.0 - half_width).abs(), (point.y.0 - half_height).abs());
        let hexagon = |x: f64, y: f64, flat: f64, tip: f64| {
            let slope = (flat * (tip - y) - tip / 2.0 * x) / flat.hypot(tip / 2.0);
            (flat - x).min(slope)
        };
        Mm(match self {
            Shape::Square => (half_width - x).min(half_height - y),
            Shape::Circle => {
                (1.0 - (x / half_width).hypot(y / half_height)) * half_width.min(half_height)
            }
            Shape::Hex => hexagon(x, y, half_width, half_height),
            Shape::HexFlat => hexagon(y, x, half_height, half_width),
        })
    }
}
