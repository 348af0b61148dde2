//! A line that a template draws to be cut or folded along.

use super::line_style::LineStyle;
use crate::units::Point;

/// One unbroken line of a shape with `data-line`.
#[derive(Clone)]
pub struct GuideLine {
    pub style: LineStyle,
    /// In millimetres on the piece. A closed line ends with its first point.
    pub points: Vec<Point>,
}
