//! Puts laid-out text into layers: as glyphs where its paint is flat, or else as SVG outlines.

use std::sync::Arc;

use indexmap::IndexMap;
use resvg::tiny_skia::{Path, PathBuilder, Rect, Transform};
use svgtypes::Color;

use super::content::TextContent;
use crate::face::compose::Composer;
use crate::face::css::{Element, Property};
use crate::face::layers::{Layer, LayerContent};
use crate::face::lettering::Lettering;
use crate::face::markup::{ShownArt, path_data};
use crate::face::state::DrawState;
use crate::text::{GlyphRun, PlacedIcon, TextBlock};

/// The thickness of a line under, through or over text, in ems.
const DECORATION_THICKNESS: f32 = 0.06;
/// How far below the baseline an underline starts, in ems.
const UNDERLINE_DROP: f32 = 0.09;

/// Some letters, or a line that decorates them, as an SVG path.
struct TextOutline<'a> {
    paint: Vec<Property<'a>>,
    path_data: String,
}

impl<'a> Composer<'a> {
    /// Draws laid-out text. `rotation` maps the block into the element's own coordinates: it is a
    /// quarter turn for vertical text, and otherwise the identity.
    pub(super) fn draw_block(
        &mut self,
        element: &Element<'a>,
        content: &TextContent<'a>,
        block: TextBlock,
        rotation: Transform,
        id: Option<&str>,
    ) {
        let TextBlock { mut runs, icons } = block;
        let state_of = |run: &GlyphRun| &content.spans[run.style].state;
        runs.retain(|run| state_of(run).is_visible);

        // A clip path can hold no group, and takes no notice of paint.
        if element.node.parent().is_some_and(|parent| parent.tag_name().name() == "clipPath") {
            for outline in outlines(content, &runs, rotation, |_| Vec::new()) {
                self.write_outline(&element.properties, &outline.path_data, id);
            }
            return;
        }

        let is_glyph_layer = self.can_end_layer()
            && !element.is_isolated()
            && runs.iter().all(|run| has_flat_paint(state_of(run)));
        let outlines = if is_glyph_layer {
            Vec::new()
        } else {
            outlines(content, &runs, rotation, |run| content.spans[run.style].paint.clone())
        };
        let lettering = Arc::new(lettering(content, runs, rotation));
        self.end_layer();
        if is_glyph_layer && !lettering.runs.is_empty() {
            self.add_glyph_layer(&lettering);
        }
        if content.state().is_on_piece {
            self.output.words.push(lettering);
        }

        if outlines.is_empty() && icons.is_empty() {
            return;
        }
        self.in_group(element, id, |composer| {
            for outline in &outlines {
                composer.write_outline(&outline.paint, &outline.path_data, None);
            }
            for icon in &icons {
                composer.write_icon(icon, content, rotation, element.offset());
            }
        });
        self.end_layer();
    }

    fn add_glyph_layer(&mut self, lettering: &Arc<Lettering>) {
        self.output.layers.push(Layer {
            digest: lettering.digest(),
            bounds: lettering.bounds(),
            is_photo: false,
            content: LayerContent::Glyphs(Arc::clone(lettering)),
        });
    }

    fn write_outline(&mut self, properties: &[Property<'a>], path_data: &str, id: Option<&str>) {
        // A font's outlines may overlap, which the even-odd rule would show as holes.
        let rules = [("fill-rule", "nonzero"), ("clip-rule", "nonzero")];
        let kept =
            properties.iter().filter(|(name, _)| !matches!(*name, "fill-rule" | "clip-rule" | "d"));
        self.body.start_tag("path", kept.copied().chain(rules), id);
        self.body.attribute("d", path_data);
        self.body.svg += "/>";
        self.has_paint = true;
    }

    /// Writes an icon of the text element at `offset` as an `<image>`.
    fn write_icon(
        &mut self,
        icon: &PlacedIcon,
        content: &TextContent,
        rotation: Transform,
        offset: usize,
    ) {
        let art = Arc::clone(&content.icons[icon.icon]);
        self.body.svg += "<image";
        self.body.attribute("href", art.href());
        self.body.rect_attributes(icon.bounds);
        if !rotation.is_identity() {
            self.body.attribute("transform", "rotate(90)");
        }
        self.body.svg += "/>";
        self.body.art.push(ShownArt { art, offset, name: "" });
        self.has_paint = true;
    }
}

/// Whether text is filled with one colour, and has no stroke and no decoration.
fn has_flat_paint(state: &DrawState) -> bool {
    state.flat_fill().is_some() && state.stroke_reach() == 0.0 && state.text_decoration == "none"
}

/// The runs with their colours. A run with any other fill is black here, and serves only to make
/// the text searchable.
fn lettering(content: &TextContent, runs: Vec<GlyphRun>, rotation: Transform) -> Lettering {
    let with_colour = |run: GlyphRun| {
        let colour = content.spans[run.style].state.flat_fill().unwrap_or(Color::black());
        (run, colour)
    };
    Lettering {
        transform: content.state().transform.pre_concat(rotation),
        runs: runs.into_iter().map(with_colour).collect(),
    }
}

/// The letters of some runs, and then their decorations. All the letters with the same paint are
/// one path, so that a gradient spans the whole text.
fn outlines<'a>(
    content: &TextContent<'a>,
    runs: &[GlyphRun],
    rotation: Transform,
    paint_of: impl Fn(&GlyphRun) -> Vec<Property<'a>>,
) -> Vec<TextOutline<'a>> {
    let mut letters_by_paint = IndexMap::<_, PathBuilder>::new();
    let mut lines = Vec::new();
    for run in runs {
        let paint = paint_of(run);
        for line in decorations(run, content.spans[run.style].state.text_decoration) {
            lines.push((paint.clone(), PathBuilder::from_rect(line)));
        }
        run.add_to(letters_by_paint.entry(paint).or_default());
    }
    let letters = letters_by_paint
        .into_iter()
        .filter_map(|(paint, builder)| Some((paint, builder.finish()?)));
    let outline = |(paint, path): (_, Path)| {
        Some(TextOutline { paint, path_data: path_data(&path.transform(rotation)?) })
    };
    letters.chain(lines).filter_map(outline).collect()
}

/// The lines under, through or over a run that a value of `text-decoration` asks for.
fn decorations(run: &GlyphRun, text_decoration: &str) -> Vec<Rect> {
    let (Some(first), Some(last)) = (run.glyphs.first(), run.glyphs.last()) else {
        return Vec::new();
    };
    let width = last.x + last.advance - first.x;
    let thickness = DECORATION_THICKNESS * run.size;
    // How far the top of each kind of line lies below the baseline, in ems.
    let drops = [
        ("underline", UNDERLINE_DROP),
        ("line-through", -run.font.metrics.x_height / 2.0 - DECORATION_THICKNESS / 2.0),
        ("overline", -run.font.metrics.ascent),
    ];
    drops
        .into_iter()
        .filter(|(name, _)| text_decoration.contains(name))
        .filter_map(|(_, drop)| {
            Rect::from_xywh(first.x, first.y + drop * run.size, width, thickness)
        })
        .collect()
}
