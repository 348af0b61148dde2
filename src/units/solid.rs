//! The regular solids that dice are made as.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use super::geometry::{Point, Rect, Size};
use super::length::Mm;
use super::polygon::{Contour, Polygon};
use super::shape::Shape;

/// The form of a die.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Solid {
    Tetrahedron,
    Cube,
    Octahedron,
    Dodecahedron,
    Icosahedron,
}

impl Solid {
    pub const ALL: [Solid; 5] = [
        Solid::Tetrahedron,
        Solid::Cube,
        Solid::Octahedron,
        Solid::Dodecahedron,
        Solid::Icosahedron,
    ];

    pub fn face_count(self) -> usize {
        match self {
            Solid::Tetrahedron => 4,
            Solid::Cube => 6,
            Solid::Octahedron => 8,
            Solid::Dodecahedron => 12,
            Solid::Icosahedron => 20,
        }
    }

    /// How many edges each face has.
    pub fn face_edges(self) -> usize {
        match self {
            Solid::Tetrahedron | Solid::Octahedron | Solid::Icosahedron => 3,
            Solid::Cube => 4,
            Solid::Dodecahedron => 5,
        }
    }

    /// How tall the die is when it lies on a face.
    pub fn height(self, edge: Mm) -> Mm {
        edge * match self {
            Solid::Tetrahedron | Solid::Octahedron => 0.817,
            Solid::Cube => 1.0,
            Solid::Dodecahedron => 2.228,
            Solid::Icosahedron => 1.512,
        }
    }

    /// The side of a square that the die can lie in.
    pub fn breadth(self, edge: Mm) -> Mm {
        edge * match self {
            Solid::Tetrahedron | Solid::Cube => 1.0,
            Solid::Octahedron => 1.155,
            Solid::Dodecahedron => 2.753,
            Solid::Icosahedron => 1.869,
        }
    }

    /// The corners of an upright face, from its centre. They run clockwise from the top, or from
    /// the top left of a square.
    pub fn corners(self, edge: Mm) -> Contour {
        let count = self.face_edges() as f64;
        let radius = edge / (2.0 * (PI / count).sin());
        let first = if self == Solid::Cube { -0.75 * PI } else { -FRAC_PI_2 };
        let corner = |index: usize| Point::polar(radius, first + TAU * index as f64 / count);
        (0..self.face_edges()).map(corner).collect()
    }

    /// The box round an upright face, from its centre.
    pub fn face_bounds(self, edge: Mm) -> Rect {
        match self {
            Solid::Cube => Size::new(edge, edge).around(Point::default()),
            _ => Rect::around_all(self.corners(edge)),
        }
    }

    /// The outline of one face, from the top left of `face_bounds`.
    pub fn face_shape(self, edge: Mm) -> Shape {
        let name = match self {
            Solid::Cube => return Shape::Square,
            Solid::Dodecahedron => "pentagon",
            _ => "triangle",
        };
        let top_left = self.face_bounds(edge).corner();
        let corners = self.corners(edge).into_iter().map(|corner| corner.minus(top_left));
        Shape::Polygon(Arc::new(Polygon::new(name, vec![corners.collect()])))
    }
}
