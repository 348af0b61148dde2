//! Puts laid-out text into layers: as glyphs where its paint is flat, or else as SVG outlines.

use std::sync::Arc;

use resvg::tiny_skia::{PathBuilder, Rect};
use svgtypes::Color;

use super::content::TextContent;
use super::outlines::{self, Decoration, TextOutline};
use super::pictures::TextPicture;
use super::set::{SetText, TextPart, add_moved};
use super::shadow::{ShadowCaster, shadow_casters};
use crate::face::compose::Composer;
use crate::face::css::{Element, Property};
use crate::face::layers::{Layer, LayerContent};
use crate::face::lettering::{Lettering, TextInk};
use crate::face::state::DrawState;
use crate::text::{GlyphRun, TextStyle, path_data};

/// What a path that stands for text must not inherit. A font's outlines may overlap, which the
/// even-odd rule would show as holes, and text takes no markers.
const AS_TEXT: [Property; 6] = [
    ("fill-rule", "nonzero"),
    ("clip-rule", "nonzero"),
    ("marker-start", "none"),
    ("marker-mid", "none"),
    ("marker-end", "none"),
    ("visibility", "visible"),
];

/// The parts of a text that are written as SVG, from the bottom up.
#[derive(Default)]
struct TextDrawing<'c, 'a> {
    /// The bounds that SVG gives the text. Text in a box has none.
    cells: Option<Rect>,
    shadows: Vec<ShadowCaster<'c, 'a>>,
    paths: Vec<TextOutline<'a>>,
    pictures: Vec<TextPicture>,
}

impl<'a> Composer<'a> {
    /// Draws laid-out text, whose spans were shaped in `styles`. Returns its ink on the piece.
    pub(super) fn draw_set_text(
        &mut self,
        element: &Element<'a>,
        content: &TextContent<'a>,
        styles: &[TextStyle],
        mut text: SetText,
        id: Option<&str>,
    ) -> TextInk {
        // Gradients and filters are fitted to the ink of a text in a box, since SVG has no such text.
        let cells = if content.is_boxed { None } else { outlines::cell_bounds(styles, &text) };
        text.retain(|span| content.spans[span].state.is_visible);
        let lines = |kinds| outlines::decorations(kinds, content, styles, &text);
        let mut paths = lines(&[Decoration::Underline, Decoration::Overline]);
        let lines_through = lines(&[Decoration::LineThrough]);
        let text = text.with_upright_glyphs_turned();
        let pictures = self.text_pictures(content, &text, element.offset());
        if content.state().is_in_clip {
            self.write_clip_outline(element, &text, &pictures, id);
            return TextInk::default();
        }

        let shadows = shadow_casters(content, &text, &pictures);
        let mut drawing = TextDrawing { cells, shadows, paths: Vec::new(), pictures };
        let can_be_glyphs = !self.is_drawn_as_one(element)
            && text.parts.len() == 1
            && text.runs().all(|(run, _)| has_flat_paint(&content.spans[run.style].state));
        if !can_be_glyphs {
            paths.extend(outlines::letters(content, &text));
            paths.extend(lines_through);
            drawing.paths = paths;
            self.write_drawing(element, content, &drawing, id);
            return self.note_words(content, text);
        }
        let below =
            TextDrawing { shadows: std::mem::take(&mut drawing.shadows), ..Default::default() };
        let ink = self.note_words(content, text);
        self.write_drawing(element, content, &below, id);
        self.add_glyph_layer(&ink.letterings[0]);
        self.write_drawing(element, content, &drawing, id);
        ink
    }

    /// Whether a text, or a group around it, is composited as a whole.
    fn is_drawn_as_one(&self, text: &Element) -> bool {
        !self.can_end_layer() || text.is_isolated()
    }

    /// Writes a layer with the text element's properties, unless there is nothing to draw.
    fn write_drawing(
        &mut self,
        element: &Element<'a>,
        content: &TextContent<'a>,
        drawing: &TextDrawing<'_, 'a>,
        id: Option<&str>,
    ) {
        self.end_layer();
        // Even hidden text counts towards the bounds that a filter or a mask is fitted to.
        let bounds = drawing.cells.filter(|_| self.is_drawn_as_one(element));
        let TextDrawing { shadows, paths, pictures, .. } = drawing;
        if bounds.is_none() && shadows.is_empty() && paths.is_empty() && pictures.is_empty() {
            return;
        }
        self.in_group(element, id, |composer| {
            if let Some(bounds) = bounds {
                composer.write_unpainted(bounds);
            }
            for caster in shadows {
                composer.write_shadows(caster);
            }
            for path in paths {
                composer.write_painted(path, drawing.cells);
            }
            for picture in pictures {
                composer.write_picture(picture, content, element.offset());
            }
        });
        self.end_layer();
    }

    /// Makes the text searchable if it is on the piece, and returns its ink.
    fn note_words(&mut self, content: &TextContent, text: SetText) -> TextInk {
        let mut ink = TextInk::default();
        for part in text.parts {
            let to_piece = content.state().transform.pre_concat(part.transform);
            ink.icons.extend(part.block.icons.iter().map(|icon| (icon.bounds, to_piece)));
            ink.letterings.push(lettering(content, part));
        }
        if !content.state().is_on_piece {
            return ink;
        }
        if text.straightened.is_empty() {
            self.output.words.extend(ink.letterings.iter().cloned());
        }
        for part in text.straightened {
            self.output.words.push(lettering(content, part));
        }
        ink
    }

    fn add_glyph_layer(&mut self, lettering: &Arc<Lettering>) {
        if !lettering.runs.is_empty() {
            self.output.layers.push(Layer {
                digest: lettering.digest(),
                bounds: lettering.bounds(),
                is_photo: false,
                content: LayerContent::Glyphs(Arc::clone(lettering)),
            });
        }
    }

    /// A clip path can hold no group, and takes no notice of paint.
    fn write_clip_outline(
        &mut self,
        element: &Element<'a>,
        text: &SetText,
        pictures: &[TextPicture],
        id: Option<&str>,
    ) {
        let mut letters = PathBuilder::new();
        for (run, transform) in text.runs() {
            add_moved(&mut letters, run.outline(), transform);
        }
        for shape in pictures.iter().flat_map(TextPicture::silhouettes) {
            letters.push_path(&shape.path);
        }
        if let Some(letters) = letters.finish() {
            self.write_outline(&element.properties, &[], &path_data(&letters), id);
        }
    }

    /// Writes an outline. A gradient or a pattern is fitted to `cells` and not to the outline, by
    /// being the paint of a `<use>` that shows both.
    fn write_painted(&mut self, outline: &TextOutline<'a>, cells: Option<Rect>) {
        let data = path_data(&outline.path);
        let Some(cells) = cells.filter(|_| outline.has_paint_server) else {
            return self.write_outline(&outline.paint, &[], &data, None);
        };
        self.through_use(&outline.paint, None, |composer, id| {
            composer.body.svg += &format!("<g id=\"{id}\">");
            composer.write_unpainted(cells);
            let paint = [("fill", "context-fill"), ("stroke", "context-stroke")];
            composer.write_outline(&[], &paint, &data, None);
            composer.body.end_tag("g");
        });
    }

    /// Writes a rectangle that draws nothing, but counts towards the bounds of its group.
    fn write_unpainted(&mut self, bounds: Rect) {
        self.body.svg += "<rect fill=\"none\" stroke=\"none\"";
        self.body.rect_attributes(bounds);
        self.body.svg += "/>";
    }

    /// Writes a `<path>` with these properties. Those in `overrides` win.
    pub(super) fn write_outline(
        &mut self,
        properties: &[Property<'a>],
        overrides: &[Property<'a>],
        data: &str,
        id: Option<&str>,
    ) {
        let mut all: Vec<Property> = Vec::new();
        for &(name, value) in overrides.iter().chain(&AS_TEXT).chain(properties) {
            if name != "d" && all.iter().all(|(taken, _)| *taken != name) {
                all.push((name, value));
            }
        }
        self.body.start_tag("path", all, id);
        self.body.attribute("d", data);
        self.body.svg += "/>";
        self.mark_painted();
    }
}

/// Whether text is filled with one colour, and has no stroke and no decoration.
fn has_flat_paint(state: &DrawState) -> bool {
    state.paint.flat_fill().is_some()
        && state.paint.stroke_reach() == 0.0
        && state.text.decorations.is_none()
}

/// The runs with their colours. A run with any other fill is black here, and serves only to make
/// the text searchable.
fn lettering(content: &TextContent, part: TextPart) -> Arc<Lettering> {
    let with_colour = |run: GlyphRun| {
        let colour = content.spans[run.style].state.paint.flat_fill().unwrap_or(Color::black());
        (run, colour)
    };
    Arc::new(Lettering {
        transform: content.state().transform.pre_concat(part.transform),
        runs: part.block.runs.into_iter().map(with_colour).collect(),
    })
}
