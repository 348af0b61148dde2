//! Takes a text element through its steps: reading, shaping, layout, drawing and checks.

use resvg::tiny_skia::Rect;

use super::content::TextContent;
use super::set::SetText;
use super::{outlines, plain, shrink};
use crate::diag::Diagnostic;
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::face::geometry::union;
use crate::face::lettering::FaceText;
use crate::face::state::DrawState;
use crate::text::{ShapedText, VerticalAlign};

/// A text element that has been laid out.
struct LaidOutText<'a> {
    content: TextContent<'a>,
    /// The first of its chunks, which has the styles of them all.
    shaped: ShapedText,
    text: SetText,
    overflow: Option<Diagnostic>,
    /// Its box, if it has one of a fixed height.
    frame_bounds: Option<Rect>,
}

impl<'a> Composer<'a> {
    /// Draws a `<text>`, or Inkscape's `<flowRoot>`.
    pub fn draw_text(&mut self, element: &Element<'a>, state: &DrawState<'a>, id: Option<&str>) {
        let Some(laid_out) = self.lay_out_text(element, state) else { return };
        let LaidOutText { content, shaped, text, overflow, .. } = laid_out;
        self.draw_and_check(element, content, &shaped, text, overflow, id);
    }

    /// The box of a text, or else the bounds of its lines, unless it has no words.
    pub fn text_bounds(&mut self, element: &Element<'a>, state: &DrawState<'a>) -> Option<Rect> {
        let LaidOutText { shaped, text, frame_bounds, .. } = self.lay_out_text(element, state)?;
        frame_bounds.or_else(|| {
            let icons = text.parts.iter().flat_map(|part| {
                part.block.icons.iter().filter_map(|icon| icon.bounds.transform(part.transform))
            });
            union(icons.chain(outlines::cell_bounds(&shaped.styles, &text)))
        })
    }

    fn lay_out_text(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Option<LaidOutText<'a>> {
        let area = match self.text_area(element, state) {
            Ok(area) => area,
            Err(error) => {
                self.report(error, element.offset_of("data-box"));
                return None;
            }
        };
        let frame = area.as_ref().map(|area| area.frame);
        let content = self.gather_text(element, state, frame.is_some());
        if content.words.trim().is_empty() {
            return None;
        }
        let mut chunks = self.shape_and_check(&content, element);
        let (text, overflow) = match area {
            Some(area) => self.fit_in_box(element, &content, &chunks[0], area),
            None => {
                // Text that is meant to run off keeps its size.
                let least_scale = if state.may_bleed { 1.0 } else { shrink::least_scale(&content) };
                let (text, overflow) = plain::lay_out(&content, &chunks, least_scale);
                (text, overflow.map(|overflow| shrink::path_overflow(&content, &overflow)))
            }
        };
        let frame_bounds = frame
            .filter(|frame| frame.vertical != VerticalAlign::FromBaseline)
            .and_then(|frame| Rect::from_xywh(frame.x, frame.y, frame.width, frame.height));
        Some(LaidOutText { content, shaped: chunks.swap_remove(0), text, overflow, frame_bounds })
    }

    /// Draws laid-out text, and reports its overflow or else what it does at the cut.
    pub(super) fn draw_and_check(
        &mut self,
        element: &Element<'a>,
        content: TextContent<'a>,
        shaped: &ShapedText,
        text: SetText,
        overflow: Option<Diagnostic>,
        id: Option<&str>,
    ) {
        let state = *content.state();
        self.draw_apart(&state, |composer| {
            let ink = composer.draw_set_text(element, &content, &shaped.styles, text, id);
            match overflow {
                Some(diagnostic) => {
                    composer.report_about(&content.words, diagnostic, element.offset())
                }
                None => composer.check_against_cut(element, &content, &ink),
            }
            if state.is_on_piece && !state.may_bleed {
                let letterings = ink.letterings.clone();
                composer.output.texts.push(FaceText {
                    words: content.words.clone(),
                    letterings,
                    allowed: composer.allowed,
                });
            }
            composer.watch_for_cover(ink, content.words, &state, element.offset());
        });
    }
}
