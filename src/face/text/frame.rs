//! Finds the box that a text wraps in: its `data-box`, or one of the three kinds that Inkscape
//! saves, which are `<flowRoot>`, `shape-inside` and `inline-size`.

use std::f32::consts::FRAC_1_SQRT_2;

use resvg::tiny_skia::{Path, PathBuilder, Point, Rect};
use roxmltree::Node;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::face::compose::Composer;
use crate::face::css::{Element, is_svg, linked_ids};
use crate::face::fault::QUOTED_CHARS;
use crate::face::geometry::{parse_box, parse_transform};
use crate::face::state::DrawState;
use crate::text::{Align, TextFrame, VerticalAlign};

/// The rectangle that text flows into, in place of a shape.
struct FlowArea {
    bounds: Rect,
    /// The shape is this very rectangle.
    is_exact: bool,
}

impl<'a> Composer<'a> {
    /// The box of a text element, if it has one.
    pub(super) fn text_frame(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Fallible<Option<TextFrame>> {
        if let Some(data_box) = element.node.attribute("data-box") {
            let bounds = parse_box(data_box).ok_or_else(|| {
                bad_box(format!("`data-box` cannot be \"{}\"", excerpt(data_box, QUOTED_CHARS)))
            })?;
            return Ok(Some(plain_frame(bounds, parse_align(state.text.anchor))));
        }
        if let Some(bounds) = self.bounds_of_shape(element, state)? {
            let follows_anchor = element.name == "flowRoot" && state.text.align == "start";
            let align = if follows_anchor { state.text.anchor } else { state.text.align };
            return Ok(Some(plain_frame(bounds, parse_align(align))));
        }
        Ok(inline_size_frame(element, state))
    }

    /// The rectangle of a text that flows into a shape, or `None` for any other text.
    fn bounds_of_shape(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Fallible<Option<Rect>> {
        let shape = if element.name == "flowRoot" {
            self.flow_region_shape(element.node)
        } else {
            // Inkscape leaves a broken link behind when a text is taken out of its frame.
            let Some(shape) = self.shape_inside(element) else { return Ok(None) };
            Some(shape)
        };
        let area = shape
            .and_then(|shape| flow_area(&self.resolve(shape, state), state))
            .ok_or_else(|| bad_box("the shape that this text flows into has no size"))?;
        if !area.is_exact || element.get("shape-subtract").is_some() {
            let message = "text flows into a rectangle here, not along this shape's outline";
            let warning =
                Diagnostic::new(Code::IgnoredSvg, message).hint("flow the text into a rectangle");
            self.report(warning, element.offset());
        }
        let padding = state.coordinate_or_zero(element, "shape-padding");
        match area.bounds.inset(padding, padding) {
            Some(bounds) => Ok(Some(bounds)),
            None => Err(bad_box("`shape-padding` leaves no room for the text")),
        }
    }

    /// The shape in the `<flowRegion>` of a `<flowRoot>`, or the shape that that one links to.
    fn flow_region_shape(&self, flow_root: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        let region = flow_root.children().find(|child| child.tag_name().name() == "flowRegion")?;
        let shape = region.children().find(is_svg)?;
        Some(self.target_of(shape).unwrap_or(shape))
    }

    fn shape_inside(&self, element: &Element) -> Option<Node<'a, 'a>> {
        let id = linked_ids("shape-inside", element.get("shape-inside")?).next()?;
        self.nodes_by_id.get(id).copied()
    }
}

/// A frame whose text starts at the top and keeps its size.
pub fn plain_frame(bounds: Rect, align: Align) -> TextFrame {
    TextFrame {
        x: bounds.x(),
        y: bounds.y(),
        width: bounds.width(),
        height: bounds.height(),
        align,
        vertical: VerticalAlign::Top,
        stacks_upward: false,
        line_height: 1.0,
        least_scale: 1.0,
        most_scale: 1.0,
    }
}

/// The frame of text with an `inline-size`, which has a width and a first baseline but no height.
fn inline_size_frame(element: &Element, state: &DrawState) -> Option<TextFrame> {
    let width = state.coordinate(element, "inline-size")?;
    if width <= 0.0 || state.text.is_vertical() {
        return None;
    }
    let left = state.coordinate_or_zero(element, "x") - state.text.anchor_shift(width);
    let baseline = state.coordinate_or_zero(element, "y");
    let first_line = Rect::from_xywh(left, baseline, width, 1.0)?;
    let frame = plain_frame(first_line, parse_align(state.text.anchor));
    Some(TextFrame { vertical: VerticalAlign::FromBaseline, ..frame })
}

/// Reads a value of `text-anchor` or of `text-align`.
pub fn parse_align(value: &str) -> Align {
    match value {
        "middle" | "center" => Align::Centre,
        "end" | "right" => Align::End,
        "justify" => Align::Justify,
        _ => Align::Start,
    }
}

fn bad_box(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadSvg, message)
        .hint("write data-box=\"x y width height\", with a width and a height above 0")
}

/// The rectangle that stands for a shape when text flows into it.
fn flow_area(shape: &Element, state: &DrawState) -> Option<FlowArea> {
    let area = match shape.name {
        "rect" => area_of_rect(shape, state)?,
        "circle" | "ellipse" => area_in_ellipse(shape, state)?,
        _ => area_around_path(shape)?,
    };
    let transform = shape.get("transform").and_then(parse_transform).unwrap_or_default();
    let bounds = area.bounds.transform(transform)?;
    Some(FlowArea { bounds, is_exact: area.is_exact && !transform.has_skew() })
}

fn area_of_rect(rect: &Element, state: &DrawState) -> Option<FlowArea> {
    let x = state.coordinate_or_zero(rect, "x");
    let y = state.coordinate_or_zero(rect, "y");
    let width = state.coordinate(rect, "width")?;
    let height = state.coordinate(rect, "height")?;
    Some(FlowArea { bounds: Rect::from_xywh(x, y, width, height)?, is_exact: true })
}

/// The largest rectangle inside a circle or an ellipse.
fn area_in_ellipse(ellipse: &Element, state: &DrawState) -> Option<FlowArea> {
    let radius = state.coordinate(ellipse, "r");
    let half_width = state.coordinate(ellipse, "rx").or(radius)? * FRAC_1_SQRT_2;
    let half_height = state.coordinate(ellipse, "ry").or(radius)? * FRAC_1_SQRT_2;
    let left = state.coordinate_or_zero(ellipse, "cx") - half_width;
    let top = state.coordinate_or_zero(ellipse, "cy") - half_height;
    let bounds = Rect::from_xywh(left, top, half_width * 2.0, half_height * 2.0)?;
    Some(FlowArea { bounds, is_exact: false })
}

/// The rectangle round the ends of a path's segments.
fn area_around_path(path: &Element) -> Option<FlowArea> {
    let polygon = segment_ends(path.get("d")?)?;
    let bounds = polygon.bounds();
    let is_corner = |point: &Point| {
        [bounds.left(), bounds.right()].contains(&point.x)
            && [bounds.top(), bounds.bottom()].contains(&point.y)
    };
    let is_exact = polygon.points().len() >= 4 && polygon.points().iter().all(is_corner);
    Some(FlowArea { bounds, is_exact })
}

/// Joins the end of each segment of some path data to the next with a straight line.
fn segment_ends(data: &str) -> Option<Path> {
    let mut polygon = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data).flatten() {
        let (SimplePathSegment::MoveTo { x, y }
        | SimplePathSegment::LineTo { x, y }
        | SimplePathSegment::CurveTo { x, y, .. }
        | SimplePathSegment::Quadratic { x, y, .. }) = segment
        else {
            continue;
        };
        if polygon.is_empty() {
            polygon.move_to(x as f32, y as f32);
        } else {
            polygon.line_to(x as f32, y as f32);
        }
    }
    polygon.finish()
}
