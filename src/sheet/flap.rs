//! What the nets of boxes are drawn from: the corners of their panels, and flaps.

use crate::units::{Mm, Point, Rect};

pub fn top_left(rect: Rect) -> Point {
    rect.corner()
}

pub fn top_right(rect: Rect) -> Point {
    Point::new(rect.right(), rect.y)
}

pub fn bottom_right(rect: Rect) -> Point {
    Point::new(rect.right(), rect.bottom())
}

pub fn bottom_left(rect: Rect) -> Point {
    Point::new(rect.x, rect.bottom())
}

/// The corners of a tapered flap that stands out by `reach` from a level or upright edge. The edge
/// runs clockwise round the net, from `from` to `to`.
pub fn flap(from: Point, to: Point, reach: Mm) -> [Point; 4] {
    const TAPER_PER_REACH: f64 = 0.25;
    const MOST_TAPER_PER_LENGTH: f64 = 0.2;
    let length = (to.x - from.x).abs() + (to.y - from.y).abs();
    let direction_x = (to.x - from.x) / length;
    let direction_y = (to.y - from.y) / length;
    let taper = (reach * TAPER_PER_REACH).min(length * MOST_TAPER_PER_LENGTH);
    let outer_corner = |corner: Point, along_edge: Mm| {
        let x = reach * direction_y + along_edge * direction_x;
        let y = along_edge * direction_y - reach * direction_x;
        corner.moved(Point::new(x, y))
    };
    [from, outer_corner(from, taper), outer_corner(to, -taper), to]
}
