//! Laid-out text as paths: its letters, the lines that decorate them, and the box round them.

use indexmap::IndexMap;
use resvg::tiny_skia::{Path, PathBuilder, Rect};

use super::content::{ROOT_SPAN, TextContent, TextSpan};
use super::set::{SetText, add_moved};
use crate::face::css::Property;
use crate::face::geometry::union;
use crate::face::state::Decorations;
use crate::text::{GlyphRun, TextStyle};

/// Some letters, or lines that decorate them, with the paint that their span sets.
pub struct TextOutline<'a> {
    pub paint: Vec<Property<'a>>,
    pub path: Path,
    /// The paint is a gradient or a pattern.
    pub has_paint_server: bool,
}

/// Gathers paths by their paint. All that have the same paint become one path.
#[derive(Default)]
struct Outlines<'a>(IndexMap<(Vec<Property<'a>>, bool), PathBuilder>);

impl<'a> Outlines<'a> {
    fn in_paint(&mut self, paint: Vec<Property<'a>>, has_paint_server: bool) -> &mut PathBuilder {
        self.0.entry((paint, has_paint_server)).or_default()
    }

    fn finish(self) -> Vec<TextOutline<'a>> {
        let outline = |((paint, has_paint_server), builder): (_, PathBuilder)| {
            Some(TextOutline { paint, path: builder.finish()?, has_paint_server })
        };
        self.0.into_iter().filter_map(outline).collect()
    }
}

/// The outlines of the letters.
pub(super) fn letters<'a>(content: &TextContent<'a>, text: &SetText) -> Vec<TextOutline<'a>> {
    let mut outlines = Outlines::default();
    for (run, transform) in text.runs() {
        let span = &content.spans[run.style];
        let builder = outlines.in_paint(span.paint.clone(), span.state.paint.has_paint_server());
        add_moved(builder, run.outline(), transform);
    }
    outlines.finish()
}

/// A line that `text-decoration` can draw.
#[derive(Clone, Copy)]
pub enum Decoration {
    Underline,
    Overline,
    LineThrough,
}

impl Decoration {
    fn is_among(self, decorations: Decorations) -> bool {
        match self {
            Decoration::Underline => decorations.underline,
            Decoration::Overline => decorations.overline,
            Decoration::LineThrough => decorations.line_through,
        }
    }

    /// The nearest span that itself asks for this line, from the span with this index outward.
    fn span_that_asks<'c, 'a>(
        self,
        mut index: usize,
        content: &'c TextContent<'a>,
    ) -> &'c TextSpan<'a> {
        while index != ROOT_SPAN && !self.is_among(content.spans[index].own_decorations) {
            index = content.spans[index].parent;
        }
        &content.spans[index]
    }

    /// The line along a run, which is set in this style.
    fn along(self, run: &GlyphRun, style: &TextStyle, is_vertical: bool) -> Option<Rect> {
        let metrics = &style.font().metrics;
        let height = match (self, is_vertical) {
            (Decoration::Underline, false) => metrics.underline,
            (Decoration::Underline, true) => metrics.line_bottom,
            (Decoration::Overline, _) => metrics.line_top,
            (Decoration::LineThrough, false) => metrics.strikeout,
            (Decoration::LineThrough, true) => metrics.central(),
        };
        let line = run.line;
        let middle = line.baseline - (style.rise + height * style.size) * line.scale;
        let thickness = metrics.rule_thickness * style.size * line.scale;
        Rect::from_xywh(line.left, middle - thickness / 2.0, line.right - line.left, thickness)
    }
}

/// The lines of these kinds. Each takes the paint of the span that asks for it.
pub(super) fn decorations<'a>(
    kinds: &[Decoration],
    content: &TextContent<'a>,
    styles: &[TextStyle],
    text: &SetText,
) -> Vec<TextOutline<'a>> {
    let is_vertical = content.state().text.is_vertical();
    let mut outlines = Outlines::default();
    for (run, transform) in text.runs() {
        let asked_for = content.spans[run.style].state.text.decorations;
        for kind in kinds.iter().filter(|kind| kind.is_among(asked_for)) {
            let span = kind.span_that_asks(run.style, content);
            let mut paint = span.paint.clone();
            if let Some(colour) = span.state.text.decoration_colour {
                paint.retain(|(name, _)| *name != "fill");
                paint.push(("fill", colour));
            }
            let line = kind.along(run, &styles[run.style], is_vertical).map(PathBuilder::from_rect);
            let builder = outlines.in_paint(paint, span.state.paint.has_paint_server());
            add_moved(builder, line, transform);
        }
    }
    outlines.finish()
}

/// The bounds that SVG gives a text, which gradients, masks and filters are fitted to. They hold
/// each letter's whole cell, from the top of the line to its bottom, and not just its ink.
pub(super) fn cell_bounds(styles: &[TextStyle], text: &SetText) -> Option<Rect> {
    union(text.runs().filter_map(|(run, transform)| {
        let line = run.line;
        let baseline = line.baseline - styles[run.style].rise * line.scale;
        let top = baseline - run.font.metrics.line_top * run.size;
        let bottom = baseline - run.font.metrics.line_bottom * run.size;
        Rect::from_ltrb(line.left, top, line.right, bottom)?.transform(transform)
    }))
}
