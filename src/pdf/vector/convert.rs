//! Our transforms, colours and lines as krilla's.

use krilla::geom::{self, PathBuilder};
use krilla::num::NormalizedF32;
use krilla::paint::{Fill, Stroke, StrokeDash};
use resvg::tiny_skia::{self, PathSegment, Transform};
use svgtypes::Color;

use crate::sheet;
use crate::units::{Mm, Point};

pub fn transform(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> geom::Transform {
    geom::Transform::from_row(sx, ky, kx, sy, tx, ty)
}

pub fn fill(Color { red, green, blue, alpha }: Color) -> Fill {
    Fill {
        paint: krilla::color::rgb::Color::new(red, green, blue).into(),
        opacity: NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE),
        ..Fill::default()
    }
}

pub fn stroke(stroke: sheet::Stroke) -> Stroke {
    let dash = |dashes: [Mm; 2]| StrokeDash {
        array: dashes.map(|length| length.0 as f32).to_vec(),
        offset: 0.0,
    };
    Stroke {
        paint: fill(stroke.colour).paint,
        width: stroke.width.0 as f32,
        dash: stroke.dashes.map(dash),
        ..Stroke::default()
    }
}

/// Straight lines through the points.
pub fn polyline(points: &[Point], is_closed: bool) -> Option<geom::Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x.0 as f32, first.y.0 as f32);
    for point in rest {
        path.line_to(point.x.0 as f32, point.y.0 as f32);
    }
    if is_closed {
        path.close();
    }
    path.finish()
}

pub fn path(outline: &tiny_skia::Path) -> Option<geom::Path> {
    let mut path = PathBuilder::new();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(control, to) => path.quad_to(control.x, control.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => {
                path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y)
            }
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}
