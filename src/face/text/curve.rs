//! The path that a `<textPath>` follows, measured along its length.

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, PathEl, PathSeg};
use resvg::tiny_skia::Transform;

use crate::face::outline::affine;

/// Lengths are found to within this share of a path's size.
const ACCURACY: f64 = 1e-5;
/// A path is closed if its ends are nearer than one part in this many of its length.
const CLOSING_GAP_PARTS: f64 = 1000.0;

/// A path that text can follow.
pub struct Curve {
    /// Each segment, with the distance along the path at which it starts.
    segments: Vec<(f64, PathSeg)>,
    pub length: f32,
    /// The curve is one loop, so text may run on past its start.
    pub is_closed: bool,
    accuracy: f64,
}

impl Curve {
    /// The curve along an outline, unless that has no length.
    pub fn new(outline: BezPath, transform: Transform, is_reversed: bool) -> Option<Curve> {
        let mut path = affine(transform) * outline;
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
        let (_, first) = segments.first()?;
        let (_, last) = segments.last()?;
        let gap = first.start().distance(last.end());
        let starts = path.elements().iter().filter(|step| matches!(step, PathEl::MoveTo(_)));
        let is_closed = starts.count() == 1 && gap < length / CLOSING_GAP_PARTS;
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
