//! Finds the area that a text wraps in: its `data-box`, the shapes that it fills, or Inkscape's
//! `inline-size`.

use resvg::tiny_skia::Rect;

use super::shapes::{FlowedInto, within_limit};
use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::face::fault::QUOTED_CHARS;
use crate::face::geometry::{parse_box, union};
use crate::face::state::DrawState;
use crate::text::{Align, Region, RegionShape, TextFrame, VerticalAlign};

/// A box for text, and the shapes that narrow it.
pub struct TextArea {
    pub frame: TextFrame,
    pub region: Region,
}

impl From<TextFrame> for TextArea {
    fn from(frame: TextFrame) -> TextArea {
        TextArea { frame, region: Region::default() }
    }
}

impl<'a> Composer<'a> {
    /// The area of a text element, if it has one.
    pub(super) fn text_area(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Fallible<Option<TextArea>> {
        let mut region = Region {
            containers: self.filled_shapes(element, state),
            obstacles: self.avoided_shapes(element, state, element.node),
            fills_every_gap: false,
        };
        let mut align = state.text.anchor;
        let bounds = if let Some(data_box) = element.node.attribute("data-box") {
            parse_box(data_box).ok_or_else(|| bad_box(data_box))?
        } else if !region.containers.is_empty() {
            bounds_of(&region.containers)?
        } else if let Some(flowed_into) = self.flowed_into(element, state) {
            if element.name != "flowRoot" || state.text.align != "start" {
                align = state.text.align;
            }
            region.fills_every_gap = region.obstacles.is_empty();
            region.obstacles.extend(self.subtracted_shapes(element, state));
            match flowed_into {
                FlowedInto::Rectangle(bounds) => bounds,
                FlowedInto::Shapes(shapes) => {
                    region.containers = shapes;
                    bounds_of(&region.containers)?
                }
            }
        } else {
            // What a group avoids is meant for those of its texts that wrap.
            if element.get("data-avoid").is_some() {
                self.refuse_shapes(element, &region, "give the text a `data-box`");
            }
            return Ok(inline_size_frame(element, state).map(TextArea::from));
        };
        region.narrow_to(bounds);
        if state.text.has_columns_from_left() {
            self.refuse_shapes(element, &region, "use writing-mode=\"vertical-rl\"");
            region = Region::default();
        }
        Ok(Some(TextArea {
            frame: plain_frame(bounds, parse_align(align)),
            region: within_limit(region)?,
        }))
    }

    /// Warns that a text cannot follow its shapes, if it has any.
    fn refuse_shapes(&mut self, text: &Element, region: &Region, cure: &str) {
        if !region.is_empty() {
            let message = "this text cannot follow the shapes that it names";
            self.report(Diagnostic::new(Code::IgnoredSvg, message).hint(cure), text.offset());
        }
    }
}

fn bounds_of(containers: &[RegionShape]) -> Fallible<Rect> {
    let bounds = union(containers.iter().filter_map(RegionShape::bounds));
    bounds.filter(|bounds| bounds.width() > 0.0 && bounds.height() > 0.0).ok_or_else(|| {
        Diagnostic::new(Code::BadSvg, "the shape that this text flows into has no size")
            .hint("give it a width and a height above 0")
    })
}

fn bad_box(data_box: &str) -> Diagnostic {
    let message = format!("`data-box` cannot be \"{}\"", excerpt(data_box, QUOTED_CHARS));
    Diagnostic::new(Code::BadSvg, message)
        .hint("write data-box=\"x y width height\", with a width and a height above 0")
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
