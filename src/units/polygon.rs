//! Any outline with straight edges: a face of a die, or a shape from a designer's file.

use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};

use super::geometry::{Point, Rect, Size};
use super::length::{Mm, rounded};
use crate::memo::Digest;

/// The corners of one closed line. The outside of a shape runs clockwise, and a hole the other way.
pub type Contour = Vec<Point>;

/// An outline in millimetres, from the top left of its piece.
#[derive(Debug, PartialEq)]
pub struct Polygon {
    /// The shape's name, as templates see it.
    pub name: &'static str,
    /// The outside, and then any holes.
    pub contours: Vec<Contour>,
    /// Print records store this digest, so the way in which it is computed must not change.
    pub digest: Digest,
}

/// Each edge of a contour, by its two ends.
pub fn edges(contour: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    contour.iter().copied().zip(contour.iter().copied().cycle().skip(1))
}

/// Points as i_overlay takes them: each an `x` and a `y` in millimetres.
pub fn as_pairs(points: &[Point]) -> Vec<[f64; 2]> {
    points.iter().map(|point| [point.x.0, point.y.0]).collect()
}

/// The points that i_overlay gives, as ours.
pub fn from_pairs(pairs: &[[f64; 2]]) -> Vec<Point> {
    pairs.iter().map(|[x, y]| Point::mm(*x, *y)).collect()
}

/// The contours as the `d` of an SVG path.
pub fn path_data(contours: &[Contour]) -> String {
    const DECIMALS: usize = 3;
    let pair = |point: &Point| {
        format!("{} {}", rounded(point.x.0, DECIMALS), rounded(point.y.0, DECIMALS))
    };
    let closed_line = |contour: &Contour| {
        let points: Vec<String> = contour.iter().map(pair).collect();
        format!("M{}Z", points.join("L"))
    };
    contours.iter().map(closed_line).collect()
}

/// The contours of all that lies within `distance` of a shape. A negative distance shrinks it.
pub fn offset(contours: &[Contour], distance: Mm) -> Vec<Contour> {
    /// The angle that one edge of a rounded corner spans, in radians.
    const ARC_STEP: f64 = 0.2;
    let shape: Vec<_> = contours.iter().map(|contour| as_pairs(contour)).collect();
    let style = OutlineStyle::new(distance.0).line_join(LineJoin::Round(ARC_STEP));
    shape.outline(&style).iter().flatten().map(|pairs| from_pairs(pairs)).collect()
}

fn distance_to_edge(point: Point, from: Point, to: Point) -> Mm {
    let edge = to.minus(from);
    let reach = point.minus(from);
    let along = (reach.x.0 * edge.x.0 + reach.y.0 * edge.y.0) / edge.length().0.powi(2);
    point.minus(from.towards(to, along.clamp(0.0, 1.0))).length()
}

/// Whether an edge crosses the level line that runs right from a point.
fn passes_on_right(point: Point, from: Point, to: Point) -> bool {
    (from.y > point.y) != (to.y > point.y)
        && from.towards(to, (point.y - from.y) / (to.y - from.y)).x > point.x
}

impl Polygon {
    pub fn new(name: &'static str, contours: Vec<Contour>) -> Polygon {
        let digest = Digest::of_bytes(path_data(&contours).as_bytes());
        Polygon { name, contours, digest }
    }

    /// How far a point lies inside the outline. It is negative outside.
    pub fn depth(&self, point: Point) -> Mm {
        let mut nearest = Mm(f64::INFINITY);
        let mut is_inside = false;
        for (from, to) in self.contours.iter().flat_map(|contour| edges(contour)) {
            nearest = nearest.min(distance_to_edge(point, from, to));
            is_inside ^= passes_on_right(point, from, to);
        }
        if is_inside { nearest } else { -nearest }
    }

    /// The outline as it is seen from behind a piece of this width.
    pub fn mirrored(&self, width: Mm) -> Polygon {
        let mirror = |contour: &Contour| {
            contour.iter().rev().map(|point| Point::new(width - point.x, point.y)).collect()
        };
        Polygon::new(self.name, self.contours.iter().map(mirror).collect())
    }

    /// A large upright rectangle that keeps `clearance` inside the outline, found on a grid. It is
    /// the roomiest for a word or a picture, so a thin strip loses to a smaller block.
    pub fn room(&self, size: Size, clearance: Mm) -> Option<Rect> {
        const STEPS: usize = 48;
        let x = |column: usize| size.width * (column as f64 / STEPS as f64);
        let y = |row: usize| size.height * (row as f64 / STEPS as f64);
        let worth = |room: &Rect| room.width.0 * room.height.0 * room.width.min(room.height).0;
        // For each column, how many clear points lie one above the other and end in this row.
        let mut clear_runs = [0; STEPS + 1];
        let mut best: Option<Rect> = None;
        for row in 0..=STEPS {
            for (column, run) in clear_runs.iter_mut().enumerate() {
                let is_clear = self.depth(Point::new(x(column), y(row))) >= clearance;
                *run = if is_clear { *run + 1 } else { 0 };
            }
            for left in 0..STEPS {
                let mut run = clear_runs[left];
                for (right, next_run) in clear_runs.iter().enumerate().skip(left + 1) {
                    run = run.min(*next_run);
                    if run < 2 {
                        break;
                    }
                    let room = Rect::between(x(left), y(row + 1 - run), x(right), y(row));
                    if best.is_none_or(|best| worth(&room) > worth(&best)) {
                        best = Some(room);
                    }
                }
            }
        }
        best
    }
}
