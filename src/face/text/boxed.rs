//! Lays out text in a box, where it wraps, and shrinks until it fits.

use resvg::tiny_skia::{Rect, Transform};
use svgtypes::{Length, LengthUnit};

use super::content::{ROOT_SPAN, TextContent};
use super::frame::plain_frame;
use crate::diag::{Code, Diagnostic};
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::face::geometry::absolute_length;
use crate::face::rendered::GroupFontSize;
use crate::face::state::DrawState;
use crate::text::{Align, ShapedText, TextFrame, VerticalAlign, fit};
use crate::units::{Mm, rounded};

/// The default of `data-min-size`, in points as printed.
const LEAST_POINTS: f32 = 6.0;
/// No text shrinks below this share of its size. It matters in art and in definitions, where the
/// printed size is not known.
const LEAST_SCALE: f32 = 0.05;
const POINTS_PER_CSS_PIXEL: f32 = 0.75;
/// The name of missing art keeps one part in this many of the `<image>` clear on each side.
const NAME_MARGIN_PARTS: f32 = 20.0;

impl<'a> Composer<'a> {
    /// Fits text into its frame and draws it. Text that cannot fit is reported, and drawn anyway.
    pub(super) fn draw_boxed_text(
        &mut self,
        element: &Element<'a>,
        content: &TextContent<'a>,
        shaped: &ShapedText,
        mut frame: TextFrame,
        id: Option<&str>,
    ) {
        let state = content.state();
        let mut rotation = Transform::identity();
        if state.is_vertical() {
            rotation = Transform::from_rotate(90.0);
            frame = rotated_frame(frame, state);
        }
        apply_alignment(&mut frame, state);
        leave_room_for_stroke(&mut frame, content);

        let font_size = content.main_font_size();
        let group = same_size_group(element, &frame);
        let size_cap = group.as_ref().and_then(|group| self.size_cap(group)).unwrap_or(font_size);
        frame.line_height = line_height(element, content);
        frame.least_scale = LEAST_SCALE.max((least_font_size(state) / font_size).min(1.0));
        frame.most_scale = (size_cap / font_size).min(1.0);

        let fitted = fit(shaped, &frame);
        let font_size = font_size * fitted.scale;
        if let Some(needed_height) = fitted.overflow {
            let error = overflow(content, font_size, needed_height, frame.height);
            self.report_about(&content.words, error, element.offset());
        } else {
            if let Some(group) = group {
                self.output.fitted_sizes.push(GroupFontSize { group, font_size });
            }
            self.check_block_against_cut(element, content, &fitted.block, rotation);
        }
        self.draw_block(element, content, fitted.block, rotation, id);
    }

    /// The font size that the rest of the deck forces on a group of `data-same-size` boxes.
    fn size_cap(&self, group: &str) -> Option<f32> {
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
        let mut content = TextContent::new(state, true);
        content.push_text(ROOT_SPAN, name);
        let shaped = self.shape_and_check(&content, image);
        let frame =
            TextFrame { vertical: VerticalAlign::Middle, ..plain_frame(bounds, Align::Centre) };
        self.draw_boxed_text(image, &content, &shaped[0], frame, None);
    }
}

/// The frame in which vertical text is laid out across, so that a quarter turn clockwise brings it
/// onto `frame`.
fn rotated_frame(frame: TextFrame, state: &DrawState) -> TextFrame {
    let stacks_upward = state.writing_mode == "vertical-lr";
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
        match state.vertical_align {
            "middle" => frame.vertical = VerticalAlign::Middle,
            "bottom" => frame.vertical = VerticalAlign::Bottom,
            _ => {}
        }
    }
    if state.is_justified || state.text_align == "justify" {
        frame.align = Align::Justify;
    }
}

/// Shrinks a frame so that the stroke round the letters stays inside the box too.
fn leave_room_for_stroke(frame: &mut TextFrame, content: &TextContent) {
    let reach = content.spans.iter().map(|span| span.state.stroke_reach()).fold(0.0, f32::max);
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
fn line_height(element: &Element, content: &TextContent) -> f32 {
    match content.spans.last() {
        Some(span) if element.get("line-height") == Some("0") => span.state.line_height(),
        _ => content.state().line_height(),
    }
}

/// The smallest font size that a box may shrink to, in user units. A `data-min-size` in a unit of
/// paper is a size as printed.
fn least_font_size(state: &DrawState) -> f32 {
    let units_per_point =
        if state.is_on_piece { Mm::POINT.0 as f32 / state.mm_per_unit() } else { 0.0 };
    let Some(min_size) = state.min_size else { return LEAST_POINTS * units_per_point };
    let Ok(length) = min_size.parse::<Length>() else { return LEAST_POINTS * units_per_point };
    match length.unit {
        LengthUnit::Pt | LengthUnit::Mm | LengthUnit::Cm | LengthUnit::In => {
            absolute_length(length).unwrap_or(0.0) * POINTS_PER_CSS_PIXEL * units_per_point
        }
        _ => state.font_relative_length(min_size).unwrap_or(0.0),
    }
}

/// The error for text that does not fit even at `font_size`. The lengths are in user units, and
/// `needed_height` is infinite if the box is too narrow.
fn overflow(
    content: &TextContent,
    font_size: f32,
    needed_height: f32,
    box_height: f32,
) -> Diagnostic {
    let printed = |length: f32| Mm(f64::from(length * content.state().mm_per_unit()));
    let points = rounded(printed(font_size).points(), 1);
    let note = if needed_height.is_finite() {
        format!(
            "at {points} pt, its smallest, it needs {} of height, and the box has {}",
            printed(needed_height),
            printed(box_height)
        )
    } else {
        format!("at {points} pt, its smallest, one letter is wider than the box")
    };
    Diagnostic::new(Code::TextOverflow, format!("\"{}\" does not fit its box", content.excerpt()))
        .note(note)
        .hint("shorten the text, enlarge the box, or lower its `data-min-size`")
}
