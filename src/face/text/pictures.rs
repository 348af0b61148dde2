//! The icons and the colour glyphs in a text, which are drawn as art.

use std::sync::Arc;

use resvg::tiny_skia::{Rect, Transform};
use roxmltree::Node;
use svgtypes::Color;

use super::content::TextContent;
use super::set::SetText;
use crate::face::compose::Composer;
use crate::face::css::{Property, linked_ids};
use crate::face::fragment::{Art, ArtImage};
use crate::face::markup::ShownArt;
use crate::face::silhouette::Silhouette;
use crate::face::state::DrawState;
use crate::limits;
use crate::text::{matrix, path_data};

/// An icon or a colour glyph in its place.
pub(super) struct TextPicture {
    art: Arc<Art>,
    pub bounds: Rect,
    /// Maps `bounds` into the text element's coordinates.
    pub transform: Transform,
    /// The index of its span.
    pub span: usize,
    is_icon: bool,
}

impl TextPicture {
    /// The shapes that the picture paints, in the text element's coordinates. A bitmap has none.
    pub fn silhouettes(&self) -> Vec<Silhouette> {
        let ArtImage::Vector(fragment) = &self.art.image else { return Vec::new() };
        let size = self.art.size;
        let bounds = self.bounds;
        let into_bounds = Transform::from_translate(bounds.x(), bounds.y())
            .pre_scale(bounds.width() / size.width, bounds.height() / size.height);
        let transform = self.transform.pre_concat(into_bounds);
        fragment.silhouettes().iter().filter_map(|shape| shape.moved(transform)).collect()
    }
}

impl<'a> Composer<'a> {
    /// The pictures of the text element at `offset`.
    pub(super) fn text_pictures(
        &mut self,
        content: &TextContent,
        text: &SetText,
        offset: usize,
    ) -> Vec<TextPicture> {
        let mut pictures = Vec::new();
        for part in &text.parts {
            for icon in &part.block.icons {
                let (bounds, turn) = if icon.is_upright {
                    turned_left(icon.bounds)
                } else {
                    (icon.bounds, Transform::identity())
                };
                let art = Arc::clone(&content.icons[icon.icon]);
                let transform = part.transform.pre_concat(turn);
                pictures.push(TextPicture {
                    art,
                    bounds,
                    transform,
                    span: icon.style,
                    is_icon: true,
                });
            }
        }
        for (run, transform) in text.runs() {
            let paint = &content.spans[run.style].state.paint;
            for (glyph, bounds) in run.colour_glyphs() {
                let file = self.renderer.file_of_glyph(glyph);
                let colour = paint.flat_fill().unwrap_or(paint.current_colour);
                let colour = Color { alpha: u8::MAX, ..colour };
                let Some(art) = self.load_art(Ok(file), None, colour, "", offset) else { continue };
                pictures.push(TextPicture {
                    art,
                    bounds,
                    transform,
                    span: run.style,
                    is_icon: false,
                });
            }
        }
        pictures
    }

    /// The colour that an icon takes from the text around it.
    pub(super) fn icon_colour(&self, state: &DrawState<'a>) -> Color {
        let paint = &state.paint;
        if paint.fill() == "none" && paint.stroke_reach() > 0.0 {
            // It is as hollow as the letters. The least alpha keeps its shape for their stroke.
            return Color { alpha: 1, ..Color::white() };
        }
        paint.flat_fill().or_else(|| self.middle_colour(state)).unwrap_or(paint.current_colour)
    }

    /// The colour of the middle stop of the gradient that fills a text, if one does.
    fn middle_colour(&self, state: &DrawState<'a>) -> Option<Color> {
        let id = linked_ids("fill", state.paint.fill()).next()?;
        let gradient = self.nodes_by_id.get(id)?;
        // A gradient may take its stops from another.
        let chain = std::iter::successors(Some(*gradient), |node| self.target_of(*node));
        let stops_of = |node: Node<'a, 'a>| -> Vec<Node<'a, 'a>> {
            node.children().filter(|child| child.has_tag_name("stop")).collect()
        };
        let stops = chain.take(limits::NESTING).map(stops_of).find(|stops| !stops.is_empty())?;
        let middle_stop = self.resolve(stops[stops.len() / 2], state);
        middle_stop.get("stop-color")?.parse().ok()
    }

    /// Writes a picture as an `<image>`. An icon gets the stroke that the letters round it have.
    pub(super) fn write_picture(
        &mut self,
        picture: &TextPicture,
        content: &TextContent<'a>,
        offset: usize,
    ) {
        let span = &content.spans[picture.span];
        let paint = &span.state.paint;
        let is_stroked = picture.is_icon && paint.stroke_reach() > 0.0;
        let shapes = if is_stroked { picture.silhouettes() } else { Vec::new() };
        // On top, the stroke of an icon of several shapes would show where they overlap.
        let is_stroke_below =
            paint.is_stroke_below() || shapes.iter().any(|shape| shape.is_line) || shapes.len() > 1;
        if is_stroke_below {
            self.write_icon_stroke(&shapes, &span.paint);
        }
        self.body.svg += "<image";
        self.body.attribute("href", picture.art.href());
        self.body.rect_attributes(picture.bounds);
        if !picture.transform.is_identity() {
            self.body.attribute("transform", matrix(picture.transform));
        }
        if !picture.is_icon && paint.fill_opacity() < 1.0 {
            self.body.attribute("opacity", paint.fill_opacity());
        }
        if !content.state().is_visible {
            self.body.attribute("visibility", "visible");
        }
        self.body.svg += "/>";
        let art = Arc::clone(&picture.art);
        self.body.art.push(ShownArt { art, offset, name: "", allowed: self.allowed });
        self.mark_painted();
        if !is_stroke_below {
            self.write_icon_stroke(&shapes, &span.paint);
        }
    }

    fn write_icon_stroke(&mut self, shapes: &[Silhouette], paint: &[Property<'a>]) {
        if shapes.is_empty() {
            return;
        }
        // An icon has sharper corners than a letter, which a mitre would draw out into spikes.
        let overrides =
            [("fill", "none"), ("stroke-linejoin", "round"), ("stroke-linecap", "round")];
        let data: String = shapes.iter().map(|shape| path_data(&shape.path)).collect();
        self.write_outline(paint, &overrides, &data, None);
    }
}

/// Bounds, and a quarter turn to the left that brings them onto `area`.
fn turned_left(area: Rect) -> (Rect, Transform) {
    let bounds = Rect::from_xywh(0.0, 0.0, area.height(), area.width()).unwrap_or(area);
    (bounds, Transform::from_translate(area.left(), area.bottom()).pre_rotate(-90.0))
}
