//! Refuses a layer that resvg could not draw in reasonable time or memory, at the line to blame.

use super::composer::Composer;
use crate::diag::Diagnostic;
use crate::face::effort::{CostKind, Culprit, PIXELS_PER_MM};
use crate::face::fragment::SvgFragment;
use crate::limits;

fn too_large(culprit: &Culprit) -> Diagnostic {
    let (what, hint) = if culprit.kind == CostKind::Pattern {
        (
            "one tile of this pattern",
            "if its width and height are lengths, add patternUnits=\"userSpaceOnUse\"",
        )
    } else {
        (
            "the region of this filter",
            "give the filter a smaller width and height, or put it on a smaller shape",
        )
    };
    let message = format!(
        "{what} is {:.0} megapixels at 300 dpi, more than {}",
        culprit.amount / 1e6,
        limits::DRAWN_PIXELS / 1_000_000
    );
    Diagnostic::limit(message).hint(hint)
}

fn too_slow(culprit: &Culprit) -> Diagnostic {
    let is_named = !culprit.id.is_empty();
    let (what, hint) = match culprit.kind {
        CostKind::Pattern if is_named => {
            ("this pattern", "make its tile smaller, or fill fewer shapes with it")
        }
        CostKind::Filter if is_named => {
            ("this filter", "lower its radius, numOctaves or order, or save the effect as a PNG")
        }
        _ => (
            "see-through, clipped or masked shapes",
            "use fewer of them, or `fill-opacity` in place of `opacity`",
        ),
    };
    Diagnostic::limit(format!("this face would take too long to draw, mostly for {what}"))
        .hint(hint)
}

impl Composer<'_> {
    /// Adds a layer's effort to the face's. Returns whether the layer may be drawn.
    pub(super) fn admit_effort(&mut self, fragment: &SvgFragment) -> bool {
        let effort = &fragment.effort;
        let piece_area = fragment.view.map_or(0.0, |view| view.width.0 * view.height.0) as f32;
        let piece_pixels = piece_area * PIXELS_PER_MM * PIXELS_PER_MM;
        let most_steps = limits::DRAWING_STEPS + limits::DRAWING_STEPS_PER_PIXEL * piece_pixels;

        let (error, culprit) = if effort.largest.amount > limits::DRAWN_PIXELS as f32 {
            (too_large(&effort.largest), &effort.largest)
        } else if self.drawing_steps + effort.steps > most_steps {
            (too_slow(&effort.slowest), &effort.slowest)
        } else {
            self.drawing_steps += effort.steps;
            return true;
        };
        let definition = self.nodes_by_id.get(culprit.id.as_str());
        self.report(error, definition.map_or(self.latest_offset, |node| node.range().start));
        false
    }
}
