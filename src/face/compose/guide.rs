//! Shapes with `data-line`, which are lines to cut and to fold along.

use kurbo::PathEl;
use svgtypes::Color;

use super::composer::Composer;
use super::request::Trim;
use crate::diag::{Code, Diagnostic};
use crate::face::css::{Element, is_svg};
use crate::face::destination::Destination;
use crate::face::guide_line::GuideLine;
use crate::face::line_style::LineStyle;
use crate::face::state::DrawState;
use crate::face::{markup, outline};
use crate::units::{Mm, Point, Shape};

impl<'a> Composer<'a> {
    /// Draws a shape as a line in the kit's style, whatever its own paint. Only faces for paper
    /// show such lines, but all record them.
    pub(super) fn draw_guide(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        style: LineStyle,
        id: Option<&str>,
    ) {
        let lines = lines_on_piece(element, state, style);
        let is_on_trim =
            self.request.trim.is_some_and(|trim| lines.iter().all(|line| follows(line, trim)));
        if !is_on_trim && state.is_visible {
            self.output.guide_lines.extend(lines);
            self.check_for_machine(element, state);
        }
        if self.renderer.destination == Destination::Paper {
            self.write_guide(element, state, style, is_on_trim, id);
        }
    }

    /// Writes a shape as a layer of its own: a line, over a white casing unless it lies on the trim.
    fn write_guide(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        style: LineStyle,
        is_on_trim: bool,
        id: Option<&str>,
    ) {
        let is_paint = |name: &str| {
            name.starts_with("stroke") || name.starts_with("fill") || name == "opacity"
        };
        let in_user_units = |length: Mm| length.0 as f32 / state.mm_per_unit();
        let dashes = match style.dashes() {
            Some([dash, gap]) => format!("{} {}", in_user_units(dash), in_user_units(gap)),
            None => "none".to_owned(),
        };

        self.end_layer();
        // Along the piece's own edge, a casing would be left as a white rim.
        let casing = (!is_on_trim).then_some((Color::white(), LineStyle::CASING_WIDTH, None));
        let line = (LineStyle::COLOUR, LineStyle::WIDTH, id);
        for (colour, width, id) in casing.into_iter().chain([line]) {
            let paint = [("fill", "none"), ("stroke-opacity", "1")];
            let properties = element.properties_except(is_paint).chain(paint);
            self.body.start_tag(element.name, properties, id);
            self.body.attribute("stroke", markup::hex(colour));
            self.body.attribute("stroke-width", in_user_units(width));
            self.body.attribute("stroke-dasharray", &dashes);
            self.body.svg += "/>";
        }
        self.mark_painted();
        self.end_layer();
    }

    /// Warns of a line that a die or a blade would not follow as it is drawn on paper.
    fn check_for_machine(&mut self, element: &Element<'a>, state: &DrawState<'a>) {
        if !matches!(self.renderer.destination, Destination::Press | Destination::Cutter) {
            return;
        }
        let is_clipped = |node| {
            let outer = self.resolve(node, state);
            let has = |name| outer.get(name).is_some_and(|value| value != "none");
            has("clip-path") || has("mask")
        };
        let (message, hint) = if !state.is_on_piece {
            ("a `data-line` in a picture or a pattern is not cut", "move it into the template")
        } else if element.node.ancestors().filter(is_svg).any(is_clipped) {
            ("a machine cuts all of this `data-line`, whatever its clip", "move it out of the clip")
        } else {
            return;
        };
        self.report(Diagnostic::new(Code::IgnoredSvg, message).hint(hint), element.offset());
    }
}

/// Where the lines of a shape run on the piece.
fn lines_on_piece(element: &Element, state: &DrawState, style: LineStyle) -> Vec<GuideLine> {
    const TOLERANCE_MM: f64 = 0.01;
    /// No line on a piece reaches this far, and one that did would take long to follow.
    const FARTHEST_MM: f64 = 1e5;
    let mut lines: Vec<GuideLine> = Vec::new();
    let Some(mut curves) = outline::of_shape(element, state) else { return lines };
    curves.apply_affine(outline::affine(state.transform));
    if state.is_on_piece && curves.control_box().size().max_side() < FARTHEST_MM {
        kurbo::flatten(curves, TOLERANCE_MM, |step| match (step, lines.last_mut()) {
            (PathEl::MoveTo(to), _) => {
                lines.push(GuideLine { style, points: vec![Point::mm(to.x, to.y)] })
            }
            (PathEl::LineTo(to), Some(line)) => line.points.push(Point::mm(to.x, to.y)),
            (PathEl::ClosePath, Some(line)) => line.points.push(line.points[0]),
            _ => {}
        });
    }
    lines
}

/// Whether a line only repeats the piece's own outline, with or without its rounded corners.
fn follows(line: &GuideLine, trim: Trim) -> bool {
    const NEAR: Mm = Mm(0.3);
    let middles = line.points.windows(2).map(|ends| ends[0].towards(ends[1], 0.5));
    let points = line.points.iter().copied().chain(middles);
    let lies_on =
        |shape: &Shape| points.clone().all(|point| shape.depth(trim.size, point).abs() < NEAR);
    lies_on(trim.shape) || (matches!(trim.shape, Shape::Rounded(_)) && lies_on(&Shape::Square))
}
