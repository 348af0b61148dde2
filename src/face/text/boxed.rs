//! Lays out text in a box, where it wraps, and shrinks until it fits.

use resvg::tiny_skia::{Rect, Transform};

use super::content::{ROOT_SPAN, TextContent};
use super::frame::{TextArea, plain_frame};
use super::set::SetText;
use super::shrink::{box_overflow, least_scale, region_overflow};
use crate::diag::{Diagnostic, Fallible};
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::face::rendered::GroupFontSize;
use crate::face::state::DrawState;
use crate::text::{Align, ShapedText, TextFrame, VerticalAlign, fit, fit_in_region};

/// The name of missing art keeps one part in this many of the `<image>` clear on each side.
const NAME_MARGIN_PARTS: f32 = 20.0;

impl<'a> Composer<'a> {
    /// Fits text into its frame. Text that cannot fit is set all the same, and comes with an error.
    pub(super) fn fit_in_box(
        &mut self,
        element: &Element<'a>,
        content: &TextContent<'a>,
        shaped: &ShapedText,
        mut area: TextArea,
    ) -> (SetText, Option<Diagnostic>) {
        let font_size = content.main_font_size();
        let group = same_size_group(element, &area.frame);
        let size_cap = group.as_ref().and_then(|group| self.size_cap(group)).unwrap_or(font_size);
        area.frame.least_scale = least_scale(content);
        area.frame.most_scale = (size_cap / font_size).min(1.0);

        let (text, outcome) = self.set_in_area(element, content, shaped, area);
        if let (Some(group), Ok(scale)) = (group, &outcome) {
            self.output.fitted_sizes.push(GroupFontSize { group, font_size: font_size * scale });
        }
        (text, outcome.err())
    }

    /// Sets text at the largest scale that its frame allows and holds. Returns that scale too, or
    /// an error if there is none.
    pub(super) fn set_in_area(
        &mut self,
        element: &Element<'a>,
        content: &TextContent<'a>,
        shaped: &ShapedText,
        area: TextArea,
    ) -> (SetText, Fallible<f32>) {
        let TextArea { mut frame, region } = area;
        let state = content.state();
        let mut rotation = Transform::identity();
        if state.text.is_vertical() {
            rotation = Transform::from_rotate(90.0);
            frame = rotated_frame(frame, state);
        }
        apply_alignment(&mut frame, state);
        leave_room_for_stroke(&mut frame, content);
        frame.line_height = line_height(element, content);

        let fitted = if region.is_empty() {
            fit(shaped, &frame)
        } else {
            let into_frame = rotation.invert().unwrap_or_default();
            let region = region.adjusted(into_frame, stroke_reach(content));
            fit_in_region(shaped, &frame, &region)
        };
        let outcome = match fitted.overflow {
            Some(_) if !region.is_empty() => Err(region_overflow(content, fitted.scale)),
            Some(needed) => Err(box_overflow(content, fitted.scale, needed, frame.height)),
            None => Ok(fitted.scale),
        };
        (SetText::of(fitted.block, rotation), outcome)
    }

    /// The font size that the rest of the deck forces on a group of `data-same-size` boxes.
    pub fn size_cap(&self, group: &str) -> Option<f32> {
        self.request.size_caps.iter().find(|cap| cap.group == group).map(|cap| cap.font_size)
    }

    /// Prints the name of a missing art file where its `<image>` would have been.
    pub fn draw_missing_art_name(
        &mut self,
        image: &Element<'a>,
        state: &DrawState<'a>,
        name: &str,
    ) {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| state.coordinate_or_zero(image, name));
        let Some(area) = Rect::from_xywh(x, y, width, height) else { return };
        let Some(bounds) = area.inset(width / NAME_MARGIN_PARTS, height / NAME_MARGIN_PARTS) else {
            return;
        };
        let mut content = TextContent::new(state, true, self.request.languages.printed());
        content.push_text(ROOT_SPAN, name);
        let shaped = self.shape_and_check(&content, image);
        let frame =
            TextFrame { vertical: VerticalAlign::Middle, ..plain_frame(bounds, Align::Centre) };
        let (text, overflow) = self.fit_in_box(image, &content, &shaped[0], frame.into());
        let ink = self.draw_set_text(image, &content, &shaped[0].styles, text, None);
        match overflow {
            Some(error) => self.report_about(name, error, image.offset()),
            None => self.check_against_cut(image, &content, &ink),
        }
    }
}

/// The frame in which vertical text is laid out across, so that a quarter turn clockwise brings it
/// onto `frame`.
fn rotated_frame(frame: TextFrame, state: &DrawState) -> TextFrame {
    let stacks_upward = state.text.has_columns_from_left();
    TextFrame {
        x: frame.y,
        y: -frame.x - frame.width,
        width: frame.height,
        height: frame.width,
        stacks_upward,
        vertical: if stacks_upward { VerticalAlign::Bottom } else { VerticalAlign::Top },
        ..frame
    }
}

/// Applies `data-valign` and `data-justify`.
fn apply_alignment(frame: &mut TextFrame, state: &DrawState) {
    if frame.vertical != VerticalAlign::FromBaseline {
        match state.text.vertical_align {
            "middle" => frame.vertical = VerticalAlign::Middle,
            "bottom" => frame.vertical = VerticalAlign::Bottom,
            _ => {}
        }
    }
    if state.text.is_justified || state.text.align == "justify" {
        frame.align = Align::Justify;
    }
}

/// How far the widest stroke round any of the letters reaches.
pub(super) fn stroke_reach(content: &TextContent) -> f32 {
    content.spans.iter().map(|span| span.state.paint.stroke_reach()).fold(0.0, f32::max)
}

/// Shrinks a frame so that the stroke round the letters stays inside the box too.
fn leave_room_for_stroke(frame: &mut TextFrame, content: &TextContent) {
    let reach = stroke_reach(content);
    let vertical_reach = if frame.vertical == VerticalAlign::FromBaseline { 0.0 } else { reach };
    frame.x += reach;
    frame.y += vertical_reach;
    frame.width -= 2.0 * reach;
    frame.height -= 2.0 * vertical_reach;
}

/// The name of a box's `data-same-size` group. A box that gives no name is known by its position.
fn same_size_group(element: &Element, frame: &TextFrame) -> Option<String> {
    if !element.is_on("data-same-size") {
        return None;
    }
    match element.get("data-same-size") {
        Some("true") | None => Some(format!("{} {} {}", frame.x, frame.y, frame.width)),
        Some(name) => Some(name.to_owned()),
    }
}

/// The line height of a box. Inkscape writes 0 on a text whose spans each set their own, and then
/// that of the last span is used.
pub(super) fn line_height(element: &Element, content: &TextContent) -> f32 {
    match content.spans.last() {
        Some(span) if element.get("line-height") == Some("0") => span.state.line_height(),
        _ => content.state().line_height(),
    }
}
