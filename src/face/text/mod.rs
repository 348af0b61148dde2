//! Text elements. All of their text is shaped and laid out here and none by usvg, so that every
//! letter is accounted for.
//!
//! `gather` reads an element into a `TextContent`, and `fonts` shapes it. `boxed` lays that out if
//! `frame` finds a box for it, and otherwise `plain` and `on_path` do. Each gives a `SetText`, which
//! `draw` puts into layers and `cut` checks against the piece's outline.

mod boxed;
mod content;
mod curve;
mod cut;
mod draw;
mod fonts;
mod frame;
mod gather;
mod letter_case;
mod on_path;
mod outlines;
mod pictures;
mod plain;
mod positions;
mod set;
mod shadow;
mod shrink;
mod spacing;

pub use fonts::missing_glyphs;

use super::compose::Composer;
use super::css::Element;
use super::state::DrawState;

impl<'a> Composer<'a> {
    /// Draws a `<text>`, or Inkscape's `<flowRoot>`.
    pub fn draw_text(&mut self, element: &Element<'a>, state: &DrawState<'a>, id: Option<&str>) {
        let frame = match self.text_frame(element, state) {
            Ok(frame) => frame,
            Err(error) => return self.report(error, element.offset_of("data-box")),
        };
        let content = self.gather_text(element, state, frame.is_some());
        if content.words.trim().is_empty() {
            return;
        }
        let shaped = self.shape_and_check(&content, element);
        let (text, overflow) = match frame {
            Some(frame) => self.fit_in_box(element, &content, &shaped[0], frame),
            None => {
                // Text that is meant to run off keeps its size.
                let least_scale = if state.may_bleed { 1.0 } else { shrink::least_scale(&content) };
                let (text, overflow) = plain::lay_out(&content, &shaped, least_scale);
                (text, overflow.map(|overflow| shrink::path_overflow(&content, &overflow)))
            }
        };
        self.draw_apart(state, |composer| {
            let ink = composer.draw_set_text(element, &content, &shaped[0].styles, text, id);
            match overflow {
                Some(diagnostic) => {
                    composer.report_about(&content.words, diagnostic, element.offset())
                }
                None => composer.check_against_cut(element, &content, &ink),
            }
            composer.watch_for_cover(ink, content.words, state, element.offset());
        });
    }
}
