//! Points, sizes and rectangles, in millimetres, with y pointing down the page.

use std::fmt;

use super::length::{Mm, rounded};

/// A position, or the offset from one position to another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: Mm,
    pub y: Mm,
}

impl Point {
    pub const fn new(x: Mm, y: Mm) -> Point {
        Point { x, y }
    }

    /// A point from plain numbers of millimetres.
    pub const fn mm(x: f64, y: f64) -> Point {
        Point::new(Mm(x), Mm(y))
    }

    /// The offset of this length in a direction, which is in radians clockwise from the right.
    pub fn polar(length: Mm, angle: f64) -> Point {
        Point::new(length * angle.cos(), length * angle.sin())
    }

    pub fn moved(self, by: Point) -> Point {
        Point::new(self.x + by.x, self.y + by.y)
    }

    /// The offset that leads from `other` to this point.
    pub fn minus(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }

    /// The length of an offset.
    pub fn length(self) -> Mm {
        Mm(self.x.0.hypot(self.y.0))
    }

    /// The direction of an offset, in radians clockwise from the right.
    pub fn angle(self) -> f64 {
        self.y.0.atan2(self.x.0)
    }

    /// The point that is `share` of the way from this one to another.
    pub fn towards(self, to: Point, share: f64) -> Point {
        Point::new(self.x + (to.x - self.x) * share, self.y + (to.y - self.y) * share)
    }
}

/// A width and a height.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Size {
    pub width: Mm,
    pub height: Mm,
}

impl Size {
    pub const fn new(width: Mm, height: Mm) -> Size {
        Size { width, height }
    }

    /// A size from plain numbers of millimetres.
    pub const fn mm(width: f64, height: f64) -> Size {
        Size::new(Mm(width), Mm(height))
    }

    /// This size after a quarter turn.
    pub fn turned(self) -> Size {
        Size::new(self.height, self.width)
    }

    pub fn is_landscape(self) -> bool {
        self.width > self.height
    }

    /// This size, turned if need be so that its longer side is upright.
    pub fn portrait(self) -> Size {
        if self.is_landscape() { self.turned() } else { self }
    }

    /// This size, turned if need be so that its longer side is level.
    pub fn landscape(self) -> Size {
        self.portrait().turned()
    }

    /// This size with `border` added on every side.
    pub fn grown(self, border: Mm) -> Size {
        Size::new(self.width + border * 2.0, self.height + border * 2.0)
    }

    /// This size, enlarged or reduced.
    pub fn scaled(self, factor: f64) -> Size {
        Size::new(self.width * factor, self.height * factor)
    }

    /// The smallest size in which both fit without being turned.
    pub fn covering(self, other: Size) -> Size {
        Size::new(self.width.max(other.width), self.height.max(other.height))
    }

    /// Whether this fits in `room` without being turned.
    pub fn fits_in(self, room: Size) -> bool {
        self.width.fits_in(room.width) && self.height.fits_in(room.height)
    }

    /// The rectangle of this size that has its top left at `corner`.
    pub fn at(self, corner: Point) -> Rect {
        Rect { x: corner.x, y: corner.y, width: self.width, height: self.height }
    }

    /// The rectangle of this size that has its middle at `centre`.
    pub fn around(self, centre: Point) -> Rect {
        self.at(Point::new(centre.x - self.width / 2.0, centre.y - self.height / 2.0))
    }

    /// The rectangle of this size that has its top left at zero.
    pub fn at_origin(self) -> Rect {
        self.at(Point::default())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} × {}", rounded(self.width.0, Mm::SHOWN_DECIMALS), self.height)
    }
}

/// An upright rectangle, whose top left corner is at `x` and `y`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub x: Mm,
    pub y: Mm,
    pub width: Mm,
    pub height: Mm,
}

impl Rect {
    /// The rectangle that has these edges.
    pub fn between(left: Mm, top: Mm, right: Mm, bottom: Mm) -> Rect {
        Rect { x: left, y: top, width: right - left, height: bottom - top }
    }

    /// The smallest rectangle that holds the points. With none, it is empty and at the origin.
    pub fn around_all(points: impl IntoIterator<Item = Point>) -> Rect {
        let dots = points.into_iter().map(|point| Size::default().at(point));
        dots.reduce(Rect::union).unwrap_or_default()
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

    /// The top left corner.
    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// The four corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let right = self.right();
        let bottom = self.bottom();
        [
            self.corner(),
            Point::new(right, self.y),
            Point::new(right, bottom),
            Point::new(self.x, bottom),
        ]
    }

    /// This rectangle with `border` added on every side.
    pub fn grown(self, border: Mm) -> Rect {
        self.size().grown(border).at(Point::new(self.x - border, self.y - border))
    }

    pub fn moved(self, by: Point) -> Rect {
        self.size().at(self.corner().moved(by))
    }

    /// Whether two rectangles share some area. Edges that only touch do not count.
    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        Rect::between(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }
}
