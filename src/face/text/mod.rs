//! Text elements. All of their text is shaped here, so that boxes and plain lines share fonts,
//! fallback and preflight.
//!
//! `gather` reads an element into a `TextContent`. `boxed` lays that out if `frame` finds a box for
//! it, and `plain` if not. `preflight` checks the result, and `draw` puts it into layers. The few
//! kinds of text that cannot be laid out here go to usvg, through `verbatim`.

mod boxed;
mod content;
mod draw;
mod frame;
mod gather;
mod plain;
mod preflight;
mod verbatim;

use resvg::tiny_skia::Transform;

pub use preflight::missing_glyphs;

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
        if let Some(frame) = frame {
            self.draw_boxed_text(element, &content, &shaped[0], frame, id);
        } else if content.needs_usvg {
            self.leave_text_to_usvg(element, &content, id);
        } else {
            let block = plain::lay_out(&content, &shaped);
            self.check_block_against_cut(element, &content, &block, Transform::identity());
            self.draw_block(element, &content, block, Transform::identity(), id);
        }
    }
}
