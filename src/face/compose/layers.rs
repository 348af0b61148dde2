//! Ends one layer and starts the next, so that each is a whole SVG document.

use std::sync::Arc;

use indexmap::IndexSet;
use resvg::tiny_skia::Transform;
use roxmltree::Node;

use super::composer::Composer;
use crate::diag::{Code, Diagnostic};
use crate::face::fragment::SvgFragment;
use crate::face::geometry::transform_bits;
use crate::face::layers::{Layer, LayerContent};
use crate::face::markup::{Markup, ShownArt};
use crate::face::raster::RasterArt;
use crate::face::state::DrawState;
use crate::memo::Digest;
use crate::units::Mm;

/// A bitmap that prints at a lower resolution than this is warned of.
const LEAST_DPI: f32 = 150.0;
/// The resolution that the warning recommends.
const GOOD_DPI: f32 = 300.0;
const MM_PER_INCH: f32 = Mm::INCH.0 as f32;

impl<'a> Composer<'a> {
    /// Writes the start tag of a `<g>`, and keeps it for the layers that start inside the group.
    pub(super) fn open_group(&mut self, tag: Markup<'a>) {
        self.body.append(&tag);
        self.open_groups.push(tag);
    }

    pub(super) fn close_group(&mut self) {
        self.open_groups.pop();
        self.body.svg += "</g>";
    }

    /// Ends the current layer, if it may end here. A layer that draws nothing is dropped.
    pub fn end_layer(&mut self) {
        if !self.can_end_layer() {
            return;
        }
        let body = std::mem::take(&mut self.body);
        if self.has_paint {
            // This is read first, because art in the definitions that are written next would set it.
            let is_photo = self.is_photo;
            let document = self.document_around(&body);
            self.output.has_blend |= document.has_blend;
            self.add_svg_layer(&document, is_photo);
        }
        self.has_paint = false;
        self.is_photo = false;
        for tag in &self.open_groups {
            self.body.append(tag);
        }
    }

    fn add_svg_layer(&mut self, document: &Markup<'a>, is_photo: bool) {
        let transform = if self.request.is_art() {
            Transform::identity()
        } else {
            // usvg moves the corner of the viewBox to the origin, and this moves it back.
            self.root_state.transform.pre_translate(self.view.x(), self.view.y())
        };
        let digest = self.layer_digest(document, transform);
        let parse = || {
            let art = document.art.iter().map(|shown| Arc::clone(&shown.art)).collect();
            let fonts = self.renderer.fonts.database();
            SvgFragment::new(document.svg.clone(), art, document.has_blend, fonts, transform)
                .map(Arc::new)
        };
        let fragment = match self.renderer.fragments.get(digest, parse) {
            Ok(fragment) => fragment,
            Err(error) => return self.report(error, 0),
        };
        if !self.request.is_art() {
            if !self.admit_effort(&fragment) {
                return;
            }
            self.check_resolution(&fragment, &document.art);
        }
        let bounds = fragment.bounds;
        let content = LayerContent::Svg(fragment);
        self.output.layers.push(Layer { digest, bounds, is_photo, content });
    }

    /// A digest of all that decides the pixels of an SVG layer. Its art is covered by its markup,
    /// which names each art file by a digest.
    fn layer_digest(&self, document: &Markup, transform: Transform) -> Digest {
        let digest = Digest::of(&(&document.svg, transform_bits(transform)));
        if !document.has_text {
            return digest;
        }
        // usvg may take a character from any font at all, so text depends on every one of them.
        let fonts = &self.renderer.fonts;
        Digest::of(&(digest, fonts.digest, fonts.installed_digest))
    }

    /// The whole document of a layer: its body, and every definition that the body leads to.
    fn document_around(&mut self, body: &Markup<'a>) -> Markup<'a> {
        let mut document = Markup::plain(self.root_tags.start.clone());
        document.append(body);
        document.svg += &"</g>".repeat(self.open_groups.len());
        if !body.links.is_empty() {
            self.append_definitions(&body.links, &mut document);
        }
        document.svg += self.root_tags.end;
        document
    }

    /// Appends the definitions with these ids, and those that they link to in their turn.
    fn append_definitions(&mut self, ids: &[&'a str], document: &mut Markup<'a>) {
        let mut ids: IndexSet<&str> = ids.iter().copied().collect();
        // Definitions inherit from the root element, so they stand in its group.
        ids.extend(&self.root_group.links);
        document.append(&self.root_group);
        document.svg += "<defs>";
        let mut written = 0;
        while let Some(&id) = ids.get_index(written) {
            let definition = self.definition(id);
            ids.extend(&definition.links);
            document.append(&definition);
            written += 1;
        }
        document.svg += "</defs></g>";
    }

    /// The markup of the element with this id. It is written in `body`, which must be empty.
    fn definition(&mut self, id: &'a str) -> Markup<'a> {
        if let Some(definition) = self.definitions.get(id) {
            return definition.clone();
        }
        let Some(&node) = self.nodes_by_id.get(id) else { return Markup::default() };
        let mut state = self.state_outside(node);
        state.is_on_piece = false;
        self.in_one_layer(|composer| composer.draw_node(node, &state, Some(id)));
        let definition = std::mem::take(&mut self.body);
        self.definitions.insert(id, definition.clone());
        definition
    }

    /// What a node inherits from the elements around it in the document.
    fn state_outside(&self, node: Node<'a, 'a>) -> DrawState<'a> {
        let ancestors: Vec<Node> = node.ancestors().skip(1).filter(Node::is_element).collect();
        let mut state = self.root_state;
        for ancestor in ancestors.into_iter().rev() {
            state = state.inside(&self.resolve(ancestor));
        }
        state
    }

    /// Warns of the bitmaps in a layer that have too few pixels for their printed size.
    fn check_resolution(&mut self, fragment: &SvgFragment, shown_art: &[ShownArt]) {
        for (raster, to_piece) in &fragment.bitmaps {
            let holds_raster = |shown: &&ShownArt| {
                shown.art.rasters().iter().any(|inner| inner.digest == raster.digest)
            };
            if let Some(warning) = low_resolution(raster, *to_piece)
                && let Some(shown) = shown_art.iter().find(holds_raster)
            {
                self.report_about(shown.name, warning, shown.offset);
            }
        }
    }
}

/// A warning, if a bitmap will look blurred. `to_piece` maps its pixels to millimetres.
fn low_resolution(raster: &RasterArt, to_piece: Transform) -> Option<Diagnostic> {
    let pixel_width = to_piece.sx.hypot(to_piece.ky);
    let pixel_height = to_piece.kx.hypot(to_piece.sy);
    let dpi = MM_PER_INCH / pixel_width.max(pixel_height);
    (dpi.round() < LEAST_DPI).then(|| {
        let width = (raster.width as f32 * pixel_width / MM_PER_INCH * GOOD_DPI).round();
        let height = (raster.height as f32 * pixel_height / MM_PER_INCH * GOOD_DPI).round();
        let name = raster.name();
        let message =
            format!("`{name}` prints at {dpi:.0} dpi, under {LEAST_DPI}, and will look blurred");
        Diagnostic::new(Code::LowResolution, message)
            .hint(format!("use a picture of about {width} × {height} pixels, or show it smaller"))
    })
}
