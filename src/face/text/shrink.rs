//! How far text may shrink, and what is said of text that still does not fit.

use svgtypes::{Length, LengthUnit};

use super::content::TextContent;
use super::on_path::PathOverflow;
use crate::diag::{Code, Diagnostic, Severity, counted};
use crate::face::geometry::absolute_length;
use crate::face::state::DrawState;
use crate::units::{Mm, rounded};

/// The default of `data-min-size`, in points as printed.
const LEAST_POINTS: f32 = 6.0;
/// No text shrinks below this share of its size. It matters in art and in definitions, where the
/// printed size is not known.
const LEAST_SCALE: f32 = 0.05;
const POINTS_PER_CSS_PIXEL: f32 = 0.75;

/// The smallest factor that a text's size may be scaled by.
pub(super) fn least_scale(content: &TextContent) -> f32 {
    let scale = least_font_size(content.state()) / content.main_font_size();
    LEAST_SCALE.max(scale.min(1.0))
}

/// The smallest font size that text may shrink to, in user units. A `data-min-size` in a unit of
/// paper is a size as printed.
fn least_font_size(state: &DrawState) -> f32 {
    let units_per_point =
        if state.is_on_piece { Mm::POINT.0 as f32 / state.mm_per_unit() } else { 0.0 };
    let Some(min_size) = state.text.min_size else { return LEAST_POINTS * units_per_point };
    let Ok(length) = min_size.parse::<Length>() else { return LEAST_POINTS * units_per_point };
    match length.unit {
        LengthUnit::Pt | LengthUnit::Mm | LengthUnit::Cm | LengthUnit::In => {
            absolute_length(length).unwrap_or(0.0) * POINTS_PER_CSS_PIXEL * units_per_point
        }
        _ => state.length(min_size, state.font.size).unwrap_or(0.0),
    }
}

/// A length in a text's user units, as it is printed.
fn printed(length: f32, content: &TextContent) -> Mm {
    Mm(f64::from(length * content.state().mm_per_unit()))
}

/// The size in points at which a text prints once it is scaled.
fn points(scale: f32, content: &TextContent) -> String {
    rounded(printed(content.main_font_size() * scale, content).points(), 1)
}

/// The error for text that does not fit its box even at `scale`. The heights are in user units,
/// and `needed_height` is infinite if the box is too narrow.
pub(super) fn box_overflow(
    content: &TextContent,
    scale: f32,
    needed_height: f32,
    box_height: f32,
) -> Diagnostic {
    let points = points(scale, content);
    let measure = if content.state().text.is_vertical() { "width" } else { "height" };
    let note = if needed_height.is_finite() {
        format!(
            "at {points} pt, its smallest, it needs {} of {measure}, and the box has {}",
            printed(needed_height, content),
            printed(box_height, content)
        )
    } else {
        format!("at {points} pt, its smallest, one letter is wider than the box")
    };
    Diagnostic::new(Code::TextOverflow, format!("\"{}\" does not fit its box", content.excerpt()))
        .note(note)
        .hint("shorten the text, enlarge the box, or lower its `data-min-size`")
}

/// The error for text that has no room in or between its shapes even at `scale`.
pub(super) fn region_overflow(content: &TextContent, scale: f32) -> Diagnostic {
    let message = format!("\"{}\" does not fit the room that its shapes leave", content.excerpt());
    Diagnostic::new(Code::TextOverflow, message)
        .note(format!("it was tried at {} pt, its smallest", points(scale, content)))
        .hint("shorten the text, give it more room, or lower its `data-min-size`")
}

/// What is said of text whose letters fall off its path. With `data-bleed` they are meant to, as in
/// a motto that is repeated until a border is full, and that is only a warning.
pub(super) fn path_overflow(content: &TextContent, overflow: &PathOverflow) -> Diagnostic {
    let message = format!("\"{}\" does not fit its path", content.excerpt());
    let diagnostic = Diagnostic::new(Code::TextOverflow, message);
    if content.state().may_bleed {
        return diagnostic
            .severity(Severity::Warning)
            .note(format!("{} would be lost", counted(overflow.lost_letters, "letter")))
            .hint(
                "to let it shrink, write data-allow=\"near-cut\" in place of `data-bleed`; \
                 if it is meant to run off, add data-allow=\"text-overflow\"",
            );
    }
    let note = format!(
        "at {} pt, its smallest, it is {} long, the path is {}, and {} would be lost",
        points(overflow.scale, content),
        printed(overflow.text_length, content),
        printed(overflow.path_length, content),
        counted(overflow.lost_letters, "letter")
    );
    let hint = if overflow.text_length > overflow.path_length {
        "shorten the text, lengthen the path, or lower the text's `data-min-size`"
    } else {
        "move it along the path; startOffset=\"50%\" with text-anchor=\"middle\" centres it"
    };
    diagnostic.note(note).hint(hint)
}
