//! A guard on SVG path data.

use svgtypes::{PathParser, PathSegment};

/// Whether path data has an arc so vast that turning it into curves would exhaust the memory.
pub fn has_runaway_arc(data: &str) -> bool {
    const VAST: f64 = 1e15;
    if !data.contains(['a', 'A']) {
        return false;
    }
    // An arc grows to reach from the point before it, so any number can make it vast.
    let is_vast = |segment: PathSegment| match segment {
        PathSegment::EllipticalArc { rx, ry, x, y, .. } => {
            let flatness = (rx / ry).abs().max((ry / rx).abs());
            rx.abs().max(ry.abs()).max(x.hypot(y)) > VAST
                || (flatness.is_finite() && flatness > VAST)
        }
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::CurveTo { x, y, .. }
        | PathSegment::SmoothCurveTo { x, y, .. }
        | PathSegment::Quadratic { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. } => x.hypot(y) > VAST,
        PathSegment::HorizontalLineTo { x: to, .. } | PathSegment::VerticalLineTo { y: to, .. } => {
            to.abs() > VAST
        }
        PathSegment::ClosePath { .. } => false,
    };
    PathParser::from(data).map_while(Result::ok).any(is_vast)
}
