//! The path that a `<textPath>` follows, measured along its length.

use kurbo::{Affine, BezPath, ParamCurve, ParamCurveArclen, PathEl, PathSeg};
use resvg::tiny_skia::Transform;
use svgtypes::{PointsParser, SimplePathSegment, SimplifyingPathParser};

use crate::face::css::{Element, has_runaway_arc};
use crate::face::state::DrawState;

/// Lengths are found to within this share of a path's size.
const ACCURACY: f64 = 1e-5;

/// A path that text can follow.
pub struct Curve {
    /// Each segment, with the distance along the path at which it starts.
    segments: Vec<(f64, PathSeg)>,
    pub length: f32,
    /// It is one loop, so text may run on past its start.
    pub is_closed: bool,
    accuracy: f64,
}

impl Curve {
    /// The curve that some path data draws, unless that has no length.
    pub fn new(data: &str, transform: Transform, is_reversed: bool) -> Option<Curve> {
        if has_runaway_arc(data) {
            return None;
        }
        let Transform { sx, ky, kx, sy, tx, ty } = transform;
        let mut path = Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from)) * parse_path(data);
        if is_reversed {
            path = path.reverse_subpaths();
        }
        let accuracy = path.control_box().size().max_side() * ACCURACY;
        if !accuracy.is_normal() {
            return None;
        }
        let mut segments = Vec::new();
        let mut length = 0.0;
        for segment in path.segments() {
            let segment_length = segment.arclen(accuracy);
            if segment_length > accuracy {
                segments.push((length, segment));
                length += segment_length;
            }
        }
        let gap = segments.first()?.1.start().distance(segments.last()?.1.end());
        let starts = path.elements().iter().filter(|step| matches!(step, PathEl::MoveTo(_)));
        let is_closed = starts.count() == 1 && gap < length / 1000.0;
        Some(Curve { segments, length: length as f32, is_closed, accuracy })
    }

    /// The coordinates whose origin lies at a distance along the curve, and whose x runs with it.
    pub fn frame_at(&self, distance: f32) -> Transform {
        /// The direction is taken between two points this far apart in the segment's parameter.
        const STEP: f64 = 1e-4;
        let distance =
            f64::from(if self.is_closed { distance.rem_euclid(self.length) } else { distance });
        let begun = self.segments.partition_point(|(start, _)| *start < distance);
        let (start, segment) = self.segments[begun.saturating_sub(1)];
        let at = segment.inv_arclen(distance - start, self.accuracy).clamp(0.0, 1.0);
        let point = segment.eval(at);
        let direction = segment.eval((at + STEP).min(1.0)) - segment.eval((at - STEP).max(0.0));
        Transform::from_translate(point.x as f32, point.y as f32)
            .pre_rotate(direction.atan2().to_degrees() as f32)
    }
}

fn parse_path(data: &str) -> BezPath {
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
    path
}

/// The outline of a shape as path data, which starts where SVG says that it does.
pub fn shape_data(shape: &Element, state: &DrawState) -> Option<String> {
    let given = |name| state.coordinate(shape, name);
    let at = |name| state.coordinate_or_zero(shape, name);
    let radii = || {
        let across = given("r").or(given("rx")).or(given("ry"))?;
        Some((across, given("r").or(given("ry")).unwrap_or(across)))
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
            let (width, height) = (given("width")?, given("height")?);
            let (rx, ry) = radii().unwrap_or_default();
            let (rx, ry) = (rx.min(width / 2.0), ry.min(height / 2.0));
            let (across, down) = (width - 2.0 * rx, height - 2.0 * ry);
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
