//! Turns by right angles.

use resvg::tiny_skia::Transform;

use crate::units::{Point, Size};

/// A clockwise turn. The variants count quarter turns, from none to three.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rotation {
    None,
    Right,
    Half,
    Left,
}

impl Rotation {
    const ALL: [Rotation; 4] = [Rotation::None, Rotation::Right, Rotation::Half, Rotation::Left];

    /// This turn followed by `other`.
    pub fn plus(self, other: Rotation) -> Rotation {
        Rotation::ALL[(self as usize + other as usize) % Rotation::ALL.len()]
    }

    /// The turn that undoes this one.
    pub fn reversed(self) -> Rotation {
        match self {
            Rotation::Right => Rotation::Left,
            Rotation::Left => Rotation::Right,
            Rotation::None | Rotation::Half => self,
        }
    }

    /// This turn about the origin, as a matrix.
    pub fn transform(self) -> Transform {
        let (cos, sin) = match self {
            Rotation::None => (1.0, 0.0),
            Rotation::Right => (0.0, 1.0),
            Rotation::Half => (-1.0, 0.0),
            Rotation::Left => (0.0, -1.0),
        };
        Transform::from_row(cos, sin, -sin, cos, 0.0, 0.0)
    }

    /// The width and height that something of `size` has once it is turned.
    pub fn turn_size(self, size: Size) -> Size {
        match self {
            Rotation::None | Rotation::Half => size,
            Rotation::Right | Rotation::Left => size.turned(),
        }
    }

    /// Where `point` lies once it is turned about the origin.
    pub fn turn_point(self, point: Point) -> Point {
        match self {
            Rotation::None => point,
            Rotation::Right => Point::new(-point.y, point.x),
            Rotation::Half => Point::new(-point.x, -point.y),
            Rotation::Left => Point::new(point.y, -point.x),
        }
    }
}
