//! Text in a column or a row, which is shaped and measured before its box is known.

use resvg::tiny_skia::{Point, Rect, Transform};
use roxmltree::Node;

use super::boxed::{line_height, stroke_reach};
use super::content::TextContent;
use super::frame::{TextArea, parse_align, plain_frame};
use super::shapes::{listed_ids, within_limit};
use super::shrink::least_scale;
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::face::geometry::Extent;
use crate::face::state::DrawState;
use crate::text::{Align, Region, ShapedText, TextFrame, Wrap, height_in_region, measure};

/// A text that is ready to wrap to any width.
pub(in crate::face) struct FlowText<'a> {
    pub node: Node<'a, 'a>,
    content: TextContent<'a>,
    shaped: ShapedText,
    line_height: f32,
    /// How far the stroke round its letters reaches.
    stroke_reach: f32,
    /// The smallest factor that its size may be scaled by.
    pub least_scale: f32,
    /// The shapes that the text keeps clear of, in its outermost flow's coordinates.
    region: Region,
    /// The text's top left, in the same coordinates.
    origin: Point,
    /// The height that the text has been found to need, to keep clear of its shapes.
    pub least_height: f32,
}

impl FlowText<'_> {
    pub fn words(&self) -> &str {
        &self.content.words
    }

    /// The box that the text needs once it is wrapped to a width of `room`.
    pub fn size(&self, room: f32, scale: f32, wrap: Wrap) -> Extent {
        let rim = 2.0 * self.stroke_reach;
        let scale = scale.max(self.least_scale);
        let (width, height) = measure(&self.shaped, room - rim, self.line_height, scale, wrap);
        Extent { width: width + rim, height: self.least_height.max(height + rim) }
    }

    /// Notes that the text lies in this box. Returns the height that it needs there to keep clear of
    /// its shapes, if it has any.
    pub fn put_in(&mut self, bounds: Rect, scale: f32, wrap: Wrap) -> Option<f32> {
        self.origin = Point::from_xy(bounds.x(), bounds.y());
        if self.region.is_empty() {
            return None;
        }
        let reach = self.stroke_reach;
        let inner = Rect::from_ltrb(
            bounds.left() + reach,
            bounds.top() + reach,
            bounds.right() - reach,
            bounds.bottom() + reach,
        )?;
        let frame = TextFrame {
            line_height: self.line_height,
            most_scale: scale.max(self.least_scale),
            ..plain_frame(inner, Align::Start)
        };
        let region = self.region.adjusted(Transform::identity(), reach);
        Some(height_in_region(&self.shaped, &frame, &region, wrap) + 2.0 * reach)
    }
}

impl<'a> Composer<'a> {
    /// Whether a text takes its box from its flow. One that has a box, a path or an angle of its
    /// own keeps its shape.
    pub fn wraps_in_flow(&self, text: &Element, state: &DrawState) -> bool {
        let own_layouts = ["data-box", "shape-inside", "inline-size", "transform"];
        own_layouts.iter().all(|name| text.get(name).is_none())
            && listed_ids(text.get("data-shape")).is_empty()
            && !state.text.is_vertical()
            && !text.node.descendants().any(|node| node.has_tag_name("textPath"))
    }

    /// Reads and shapes a text, unless it has no words.
    pub fn flow_text(&mut self, text: &Element<'a>, state: &DrawState<'a>) -> Option<FlowText<'a>> {
        let content = self.gather_text(text, state, true);
        if content.words.trim().is_empty() {
            return None;
        }
        Some(FlowText {
            node: text.node,
            shaped: self.shape_and_check(&content, text).swap_remove(0),
            line_height: line_height(text, &content),
            stroke_reach: stroke_reach(&content),
            least_scale: least_scale(&content),
            region: Region::default(),
            origin: Point::zero(),
            least_height: 0.0,
            content,
        })
    }

    /// Finds the shapes that a text keeps clear of. `flow` is the outermost group that places it.
    pub fn find_avoided_shapes(&mut self, text: &mut FlowText<'a>, flow: Node<'a, 'a>) {
        let state = *text.content.state();
        let element = self.resolve(text.node, &state);
        let obstacles = self.avoided_shapes(&element, &state, flow);
        match within_limit(Region { obstacles, ..Region::default() }) {
            Ok(region) => text.region = region,
            Err(error) => self.report(error, element.offset_of("data-avoid")),
        }
    }

    /// Draws a text in a box of this size, whose top left is the origin of `state`.
    pub fn draw_flow_text(
        &mut self,
        element: &Element<'a>,
        mut text: FlowText<'a>,
        size: Extent,
        scale: f32,
        state: &DrawState<'a>,
    ) {
        let Some(bounds) = Rect::from_xywh(0.0, 0.0, size.width, size.height) else { return };
        for span in &mut text.content.spans {
            span.state.transform = state.transform;
            span.state.may_bleed |= state.may_bleed;
            self.allowed = self.allowed.and(span.state.allowed);
        }
        let mut frame = plain_frame(bounds, parse_align(state.text.anchor));
        frame.most_scale = scale.max(text.least_scale);
        frame.least_scale = frame.most_scale;
        let into_box = Transform::from_translate(-text.origin.x, -text.origin.y);
        let region = text.region.adjusted(into_box, 0.0);
        // What does not fit is reported for the flow as a whole.
        let (set_text, _) =
            self.set_in_area(element, &text.content, &text.shaped, TextArea { frame, region });
        self.draw_and_check(element, text.content, &text.shaped, set_text, None, None);
    }
}
