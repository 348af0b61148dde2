//! Text in a column or a row, which is shaped and measured before its box is known.

use resvg::tiny_skia::Rect;
use roxmltree::Node;

use super::boxed::{line_height, stroke_reach};
use super::content::TextContent;
use super::frame::{parse_align, plain_frame};
use super::shrink::least_scale;
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::face::geometry::Extent;
use crate::face::state::DrawState;
use crate::text::{ShapedText, Wrap, measure};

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
}

impl FlowText<'_> {
    pub fn words(&self) -> &str {
        &self.content.words
    }

    /// The box that it needs once it is wrapped to a width of `room`.
    pub fn size(&self, room: f32, scale: f32, wrap: Wrap) -> Extent {
        let rim = 2.0 * self.stroke_reach;
        let scale = scale.max(self.least_scale);
        let (width, height) = measure(&self.shaped, room - rim, self.line_height, scale, wrap);
        Extent { width: width + rim, height: height + rim }
    }
}

impl<'a> Composer<'a> {
    /// Whether a text takes its box from its flow. One that has a box, a path or an angle of its
    /// own keeps its shape.
    pub fn wraps_in_flow(&self, text: &Element, state: &DrawState) -> bool {
        let own_layouts = ["data-box", "data-shape", "shape-inside", "inline-size", "transform"];
        own_layouts.iter().all(|name| text.get(name).is_none())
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
            content,
        })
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
        // What does not fit is reported for the flow as a whole.
        let (set_text, _) = self.set_in_frame(element, &text.content, &text.shaped, frame);
        self.draw_and_check(element, text.content, &text.shaped, set_text, None, None);
    }
}
