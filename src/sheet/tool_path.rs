//! The lines that a die or a cutting machine follows.

use std::f64::consts::FRAC_PI_8;

use super::rotation::Rotation;
use crate::face::LineStyle;
use crate::units::{Mm, Point, Rect, Shape};

/// The course of one line. Curves are kept as such where a machine can follow them.
#[derive(Debug, Clone, PartialEq)]
pub enum Course {
    /// Straight lines from each point to the next. A closed one ends with its first point.
    Through(Vec<Point>),
    /// A rectangle, and the radius of its corners.
    Rounded(Rect, Mm),
    /// A centre and a radius.
    Circle(Point, Mm),
}

/// One line to cut or to score.
#[derive(Debug, Clone, PartialEq)]
pub struct ToolPath {
    pub operation: LineStyle,
    pub course: Course,
}

/// A corner of a line, and how the line bends from there to the next.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub point: Point,
    /// The tangent of a quarter of the angle by which it turns clockwise. A straight line has 0.
    pub bulge: f64,
}

impl Course {
    /// Straight lines through the corners and back to the first.
    pub fn closed(mut corners: Vec<Point>) -> Course {
        corners.extend(corners.first().copied());
        Course::Through(corners)
    }

    pub fn is_closed(&self) -> bool {
        match self {
            Course::Through(points) => points.len() > 2 && points.first() == points.last(),
            Course::Rounded(..) | Course::Circle(..) => true,
        }
    }

    /// The line's corners, clockwise if it has curves. A closed line does not repeat the first.
    pub fn vertices(&self) -> Vec<Vertex> {
        let straight = |point| Vertex { point, bulge: 0.0 };
        let quarter_turn = |point| Vertex { point, bulge: FRAC_PI_8.tan() };
        // From the centre of a quarter circle to its start. Quarter 0 starts at the left.
        let towards =
            |quarter: usize, radius| Point::polar(radius, (quarter + 2) as f64 * 4.0 * FRAC_PI_8);
        match self {
            Course::Through(points) => {
                let count = if self.is_closed() { points.len() - 1 } else { points.len() };
                points[..count].iter().copied().map(straight).collect()
            }
            Course::Circle(centre, radius) => {
                let start_of = |quarter| centre.moved(towards(quarter, *radius));
                (0..4).map(start_of).map(quarter_turn).collect()
            }
            Course::Rounded(bounds, radius) => {
                let mut vertices = Vec::new();
                for (quarter, centre) in bounds.grown(-*radius).corners().into_iter().enumerate() {
                    vertices.push(quarter_turn(centre.moved(towards(quarter, *radius))));
                    vertices.push(straight(centre.moved(towards(quarter + 1, *radius))));
                }
                vertices
            }
        }
    }

    /// Straight lines that follow the course closely.
    pub fn points(&self) -> Vec<Point> {
        let mut points = match self {
            Course::Through(points) => return points.clone(),
            Course::Rounded(bounds, radius) => Shape::Rounded(*radius).outline(*bounds),
            Course::Circle(centre, radius) => {
                Shape::Circle.outline(Rect::around_all([*centre]).grown(*radius))
            }
        };
        points.push(points[0]);
        points
    }
}

impl ToolPath {
    /// The path turned about the origin, and then moved by `offset`.
    pub fn placed(&self, turn: Rotation, offset: Point) -> ToolPath {
        let place = |point: Point| turn.turn_point(point).moved(offset);
        let course = match &self.course {
            Course::Through(points) => Course::Through(points.iter().copied().map(place).collect()),
            Course::Rounded(bounds, radius) => {
                Course::Rounded(Rect::around_all(bounds.corners().map(place)), *radius)
            }
            Course::Circle(centre, radius) => Course::Circle(place(*centre), *radius),
        };
        ToolPath { operation: self.operation, course }
    }
}
