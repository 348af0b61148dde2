//! The outlines of shapes, as curves that can be measured.

use kurbo::{Affine, BezPath, Shape};
use resvg::tiny_skia::{Rect, Transform};
use svgtypes::{PointsParser, SimplePathSegment, SimplifyingPathParser};

use super::css::Element;
use super::geometry::union;
use super::state::DrawState;
use crate::units::has_runaway_arc;

/// A transform as kurbo takes it.
pub fn affine(transform: Transform) -> Affine {
    let Transform { sx, ky, kx, sy, tx, ty } = transform;
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

pub fn transform_all(outlines: &mut [BezPath], transform: Affine) {
    for outline in outlines {
        outline.apply_affine(transform);
    }
}

/// The box round some outlines, unless there are none.
pub fn bounds(outlines: &[BezPath]) -> Option<Rect> {
    union(outlines.iter().filter_map(|outline| {
        let kurbo::Rect { x0, y0, x1, y1 } = outline.bounding_box();
        Rect::from_ltrb(x0 as f32, y0 as f32, x1 as f32, y1 as f32)
    }))
}

/// Whether an outline is an upright rectangle, which alone fills the box round it.
pub fn is_rectangle(outline: &BezPath) -> bool {
    const LEAST_FILLED_SHARE: f64 = 0.99999;
    outline.area().abs() >= outline.bounding_box().area() * LEAST_FILLED_SHARE
}

/// The outline of a shape, without its transform.
pub fn of_shape(shape: &Element, state: &DrawState) -> Option<BezPath> {
    of_path_data(&shape_data(shape, state)?)
}

/// The outline that path data draws, up to any mistake in it.
pub fn of_path_data(data: &str) -> Option<BezPath> {
    if has_runaway_arc(data) {
        return None;
    }
    let mut path = BezPath::new();
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        match segment {
            SimplePathSegment::MoveTo { x, y } => path.move_to((x, y)),
            SimplePathSegment::LineTo { x, y } => path.line_to((x, y)),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to((x1, y1), (x, y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.curve_to((x1, y1), (x2, y2), (x, y))
            }
            SimplePathSegment::ClosePath => path.close_path(),
        }
    }
    Some(path)
}

/// The outline of a shape as path data, which starts where SVG says that it does.
fn shape_data(shape: &Element, state: &DrawState) -> Option<String> {
    let given = |name| state.coordinate(shape, name);
    let at = |name| state.coordinate_or_zero(shape, name);
    let radii = || {
        let across = given("r").or(given("rx")).or(given("ry"))?;
        let down = given("r").or(given("ry")).unwrap_or(across);
        Some((across, down))
    };
    Some(match shape.name {
        "path" => shape.get("d")?.to_owned(),
        "line" => format!("M{} {}L{} {}", at("x1"), at("y1"), at("x2"), at("y2")),
        "polyline" | "polygon" => {
            let points = PointsParser::from(shape.get("points")?);
            let points: Vec<String> = points.map(|(x, y)| format!("{x} {y}")).collect();
            format!("M{}{}", points.join("L"), if shape.name == "polygon" { "Z" } else { "" })
        }
        "circle" | "ellipse" => {
            let (rx, ry) = radii()?;
            let half = |towards: f32| format!("a{rx} {ry} 0 0 1 {} 0", 2.0 * rx * towards);
            format!("M{} {}{}{}Z", at("cx") + rx, at("cy"), half(-1.0), half(1.0))
        }
        "rect" => {
            let width = given("width")?;
            let height = given("height")?;
            let (rx, ry) = radii().unwrap_or_default();
            let rx = rx.min(width / 2.0);
            let ry = ry.min(height / 2.0);
            let across = width - 2.0 * rx;
            let down = height - 2.0 * ry;
            let arc = format!("a{rx} {ry} 0 0 1");
            format!(
                "M{} {}h{across}{arc} {rx} {ry}v{down}{arc} -{rx} {ry}\
                 h-{across}{arc} -{rx} -{ry}v-{down}{arc} {rx} -{ry}Z",
                at("x") + rx,
                at("y")
            )
        }
        _ => return None,
    })
}
