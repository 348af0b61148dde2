//! Checks that text will print: that there are fonts for it, and that it keeps clear of the cut.

use indexmap::IndexSet;
use resvg::tiny_skia::{self, Transform};

use super::content::TextContent;
use crate::diag::{Code, Diagnostic, listed, nearest};
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::text::{DEFAULT_FAMILY, FontBook, ShapedText, TextBlock};
use crate::units::{Mm, Point};

/// The most missing characters that one diagnostic lists.
const MOST_LISTED_CHARS: usize = 5;
/// Ink may pass a limit by this much, which allows for rounding.
const TOLERANCE: Mm = Mm(0.02);

impl<'a> Composer<'a> {
    /// Shapes each chunk of a text, and reports the fonts and characters that are missing.
    pub(super) fn shape_and_check(
        &mut self,
        content: &TextContent,
        element: &Element,
    ) -> Vec<ShapedText> {
        let fonts = &self.renderer.fonts;
        let styles: Vec<_> =
            content.spans.iter().map(|span| span.state.text_style(fonts)).collect();
        let missing_families: IndexSet<_> = content
            .inlines()
            .filter_map(|(span, _)| styles[*span].fonts.missing.as_ref())
            .collect();
        for family in missing_families {
            self.report_about(
                family,
                missing_font(family, fonts),
                element.offset_of("font-family"),
            );
        }

        let is_right_to_left = content.state().is_right_to_left;
        let shaped: Vec<ShapedText> = content
            .chunks
            .iter()
            .map(|chunk| ShapedText::new(&chunk.inlines, styles.clone(), is_right_to_left, fonts))
            .collect();
        let missing: IndexSet<char> =
            shaped.iter().flat_map(|text| &text.missing).copied().collect();
        if let Some(first) = missing.first() {
            self.report_about(&first.to_string(), missing_glyphs(&missing), element.offset());
        }
        shaped
    }

    /// Checks the ink of each glyph and icon against the cut. `rotation` maps the block into the
    /// element's own coordinates.
    pub(super) fn check_block_against_cut(
        &mut self,
        element: &Element,
        content: &TextContent,
        block: &TextBlock,
        rotation: Transform,
    ) {
        let Some(trim) = self.request.trim else { return };
        let to_piece = content.state().transform.pre_concat(rotation);
        let glyphs = block.runs.iter().flat_map(|run| run.ink_bounds());
        let icons = block.icons.iter().map(|icon| icon.bounds);
        let corners = glyphs.chain(icons).flat_map(|ink| corners_on_piece(ink, to_piece));
        let depths = corners.map(|corner| trim.shape.depth(trim.size, corner));
        self.check_depths(element, content, depths);
    }

    /// Warns of text near the cut. Text that crosses it is an error. `depths` are how far inside
    /// the cut the corners of the ink lie, and are negative outside it.
    pub(super) fn check_depths(
        &mut self,
        element: &Element,
        content: &TextContent,
        depths: impl Iterator<Item = Mm>,
    ) {
        let state = content.state();
        let is_visible = content.spans.iter().any(|span| span.state.is_visible);
        if !state.is_on_piece || state.may_bleed || !is_visible {
            return;
        }
        let mut least = Mm(f64::INFINITY);
        let mut most = Mm(f64::NEG_INFINITY);
        for depth in depths {
            least = least.min(depth);
            most = most.max(depth);
        }
        let safe_distance = self.renderer.destination.safe_distance();
        if least >= safe_distance - TOLERANCE {
            return;
        }
        let quoted = content.excerpt();
        let diagnostic = if most < Mm::ZERO {
            outside_piece(&quoted)
        } else if least < -TOLERANCE {
            crosses_cut(&quoted, -least)
        } else {
            near_cut(&quoted, least.max(Mm::ZERO), safe_distance)
        };
        self.report_about(&content.words, diagnostic, element.offset());
    }
}

fn corners_on_piece(ink: tiny_skia::Rect, to_piece: Transform) -> [Point; 4] {
    let mut corners = [
        tiny_skia::Point::from_xy(ink.left(), ink.top()),
        tiny_skia::Point::from_xy(ink.right(), ink.top()),
        tiny_skia::Point::from_xy(ink.left(), ink.bottom()),
        tiny_skia::Point::from_xy(ink.right(), ink.bottom()),
    ];
    to_piece.map_points(&mut corners);
    corners.map(|corner| Point::new(Mm(corner.x.into()), Mm(corner.y.into())))
}

fn outside_piece(quoted: &str) -> Diagnostic {
    let message = format!("\"{quoted}\" lies outside the piece, and does not print");
    Diagnostic::new(Code::IgnoredSvg, message).hint("move it onto the piece, or delete it")
}

fn crosses_cut(quoted: &str, overshoot: Mm) -> Diagnostic {
    Diagnostic::new(Code::TextOverflow, format!("\"{quoted}\" runs off the piece"))
        .note(format!("it reaches {overshoot} past the cut"))
        .hint(
            "shorten it, or give it a `data-box` so that it wraps and shrinks; \
             if it is meant to, add data-bleed=\"true\"",
        )
}

fn near_cut(quoted: &str, distance: Mm, safe_distance: Mm) -> Diagnostic {
    Diagnostic::new(Code::NearCut, format!("text lies within {safe_distance} of the cut"))
        .note(format!("\"{quoted}\" is {distance} from it"))
        .hint(
            "move it inward, since cuts stray; \
             if it is meant to be there, add data-bleed=\"true\"",
        )
}

fn missing_font(family: &str, fonts: &FontBook) -> Diagnostic {
    let hint = match nearest(family, fonts.family_names()) {
        Some(intended) => format!("did you mean `{intended}`?"),
        None => "put its TTF or OTF file in fonts/, or pass --system-fonts".to_owned(),
    };
    Diagnostic::new(Code::MissingFont, format!("there is no font `{family}`"))
        .note(format!("a built-in face stands in, {DEFAULT_FAMILY} unless the list names another"))
        .hint(hint)
}

/// The diagnostic for characters that no font has.
pub fn missing_glyphs(missing: &IndexSet<char>) -> Diagnostic {
    let names = missing.iter().map(|c| format!("`{c}` (U+{:04X})", u32::from(*c)));
    let message = format!("no font has {}", listed(names, MOST_LISTED_CHARS));
    Diagnostic::new(Code::MissingGlyph, message).hint(
        "put a TTF or OTF font that has it in fonts/ (Noto covers most scripts), \
         or pass --system-fonts",
    )
}
