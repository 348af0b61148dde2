//! Laid-out text into layers: glyph runs where the paint is flat, else outlines in SVG.

use std::sync::Arc;

use indexmap::IndexMap;
use resvg::tiny_skia::{PathBuilder, Rect, Transform};
use svgtypes::Color;

use super::content::Content;
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::face::markup::path_data;
use crate::face::{self, Layer, Lettering};
use crate::text::{GlyphRun, TextBlock};

/// The lines under, through or over a run.
fn decorations(run: &GlyphRun, decoration: &str) -> Vec<Rect> {
    const THICKNESS: f32 = 0.06;
    let Some((first, last)) = run.glyphs.first().zip(run.glyphs.last()) else { return Vec::new() };
    let drops = [
        ("underline", 0.09),
        ("line-through", -run.font.metrics.x_height / 2.0 - THICKNESS / 2.0),
        ("overline", -run.font.metrics.ascent),
    ];
    let line = |drop: f32| {
        Rect::from_xywh(
            first.x,
            first.y + drop * run.size,
            last.x + last.advance - first.x,
            THICKNESS * run.size,
        )
    };
    drops
        .into_iter()
        .filter(|(name, _)| decoration.contains(name))
        .filter_map(|(_, drop)| line(drop))
        .collect()
}

impl<'a> Composer<'a> {
    /// `turn` maps the block into the element's own coordinates.
    pub(super) fn finish_text(
        &mut self,
        element: &Element<'a>,
        content: &Content<'a>,
        block: TextBlock,
        turn: Option<Transform>,
        id: Option<&str>,
    ) {
        self.check_cut(
            element,
            content,
            content.spans[0].state.transform.pre_concat(turn.unwrap_or_default()),
            &block,
        );
        self.draw_text(element, content, block, turn, id);
    }

    /// One path for each kind of paint, so that a gradient spans the whole text.
    fn outlines(
        content: &Content<'a>,
        runs: &[GlyphRun],
        turn: Transform,
        is_one_path: bool,
    ) -> Vec<(Vec<(&'a str, &'a str)>, String)> {
        let mut paths = IndexMap::<_, PathBuilder>::new();
        let mut lines = Vec::new();
        for run in runs {
            let span = &content.spans[run.style];
            let paint = if is_one_path { Vec::new() } else { span.paint.clone() };
            lines.extend(
                decorations(run, span.state.decoration)
                    .into_iter()
                    .map(|line| (paint.clone(), PathBuilder::from_rect(line))),
            );
            run.add_to(paths.entry(paint).or_default());
        }
        let letters = paths.into_iter().filter_map(|(paint, path)| Some((paint, path.finish()?)));
        letters
            .chain(lines)
            .filter_map(|(paint, path)| Some((paint, path_data(&path.transform(turn)?))))
            .collect()
    }

    fn write_path(
        &mut self,
        properties: impl Iterator<Item = (&'a str, &'a str)>,
        data: &str,
        id: Option<&str>,
    ) {
        // A font's outlines may overlap, which the even-odd rule would show as holes.
        let rules = [("fill-rule", "nonzero"), ("clip-rule", "nonzero")];
        self.start(
            "path",
            properties
                .filter(|(name, _)| !matches!(*name, "fill-rule" | "clip-rule" | "d"))
                .chain(rules),
            id,
        );
        self.body.attribute("d", data);
        self.body.svg += "/>";
        self.has_paint = true;
    }

    pub(super) fn draw_text(
        &mut self,
        element: &Element<'a>,
        content: &Content<'a>,
        mut block: TextBlock,
        turn: Option<Transform>,
        id: Option<&str>,
    ) {
        let (state, turn) = (&content.spans[0].state, turn.unwrap_or_default());
        let state_of = |run: &GlyphRun| &content.spans[run.style].state;
        block.runs.retain(|run| state_of(run).is_visible);
        if element.node.parent().is_some_and(|parent| parent.tag_name().name() == "clipPath") {
            for (_, data) in Composer::outlines(content, &block.runs, turn, true) {
                self.write_path(element.properties.iter().copied(), &data, id);
            }
            return;
        }
        let is_flat = |run: &GlyphRun| {
            state_of(run).flat_fill().is_some()
                && state_of(run).stroke_reach() == 0.0
                && state_of(run).decoration == "none"
        };
        let is_own_layer =
            self.isolation == 0 && !element.is_isolated() && block.runs.iter().all(is_flat);
        let outlines = if is_own_layer {
            Vec::new()
        } else {
            Composer::outlines(content, &block.runs, turn, false)
        };
        let coloured = |run: GlyphRun| {
            let colour = state_of(&run).flat_fill().unwrap_or(Color::black());
            (run, colour)
        };
        let lettering = Arc::new(Lettering {
            transform: state.transform.pre_concat(turn),
            runs: block.runs.into_iter().map(coloured).collect(),
        });
        self.end_layer();
        if is_own_layer && !lettering.runs.is_empty() {
            self.out.layers.push(Layer {
                digest: lettering.digest(),
                bounds: lettering.bounds(),
                is_photo: false,
                content: face::LayerContent::Glyphs(Arc::clone(&lettering)),
            });
        }
        self.out.words.extend(state.is_placed.then_some(lettering));
        if outlines.is_empty() && block.icons.is_empty() {
            return;
        }
        self.group(element, id, |composer| {
            outlines.iter().for_each(|(paint, data)| composer.write_path(paint.iter().copied(), data, None));
            for placed in &block.icons {
                let (art, bounds) = (&content.icons[placed.icon], placed.bounds);
                let (x, y, width, height, href) = (bounds.x(), bounds.y(), bounds.width(), bounds.height(), art.href());
                let turn = if turn.is_identity() { "" } else { " transform=\"rotate(90)\"" };
                composer.body.svg += &format!("<image href=\"{href}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"{turn}/>");
                composer.body.art.push((Arc::clone(art), element.offset(), ""));
                composer.has_paint = true;
            }
        });
        self.end_layer();
    }
}
