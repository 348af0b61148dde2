//! Ends one layer and starts the next, so that each is a whole SVG document.

use std::sync::Arc;

use resvg::tiny_skia::Transform;

use super::composer::Composer;
use crate::diag::{Code, Diagnostic, Fallible};
use crate::face::fragment::SvgFragment;
use crate::face::geometry::transform_bits;
use crate::face::layers::{Layer, LayerContent};
use crate::face::markup::{OpenTag, ShownArt, SvgMarkup};
use crate::face::raster::RasterArt;
use crate::memo::Digest;
use crate::units::Mm;

/// A bitmap that prints at a lower resolution than this is warned of.
const LEAST_DPI: f32 = 150.0;
/// The resolution that the warning recommends.
const GOOD_DPI: f32 = 300.0;
const MM_PER_INCH: f32 = Mm::INCH.0 as f32;

impl<'a> Composer<'a> {
    /// Writes a start tag, and keeps it for the layers that start inside its element.
    pub(super) fn open(&mut self, start: SvgMarkup<'a>, end: &'static str) {
        self.body.append(&start);
        self.open_tags.push(OpenTag { start, end, without_effects: None });
    }

    /// Ends the element that was opened last.
    pub(super) fn close(&mut self) {
        if let Some(tag) = self.open_tags.pop() {
            self.body.svg += tag.end;
        }
    }

    /// Ends the current layer, if it may end here. A layer that draws nothing is dropped.
    pub fn end_layer(&mut self) {
        if !self.can_end_layer() {
            return;
        }
        let is_photo = std::mem::take(&mut self.is_photo);
        self.end_cover();
        let body = std::mem::take(&mut self.body);
        if self.painted > self.painted_in_earlier_layers {
            let document = self.document_around(&body);
            self.output.has_blend |= document.has_blend();
            self.add_svg_layer(&document, is_photo);
        }
        self.painted_in_earlier_layers = self.painted;
        for tag in &self.open_tags {
            self.body.append(&tag.start);
        }
        self.start_cover();
    }

    fn add_svg_layer(&mut self, document: &SvgMarkup<'a>, is_photo: bool) {
        let (digest, fragment) = match self.parsed(document) {
            Ok(parsed) => parsed,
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

    /// A whole document as usvg reads it, and a digest of all that decides its pixels. Its art is
    /// covered by its markup, which names each art file by a digest.
    pub(super) fn parsed(&self, document: &SvgMarkup) -> Fallible<(Digest, Arc<SvgFragment>)> {
        let transform = if self.request.is_art() {
            Transform::identity()
        } else {
            // usvg moves the corner of the viewBox to the origin, and this moves it back.
            self.root_state.transform.pre_translate(self.view.x(), self.view.y())
        };
        let digest = Digest::of(&(&document.svg, transform_bits(transform)));
        let parse = || {
            let art = document.art.iter().map(|shown| Arc::clone(&shown.art)).collect();
            SvgFragment::new(document.svg.clone(), art, document.has_blend(), transform)
                .map(Arc::new)
        };
        Ok((digest, self.renderer.fragments.get(digest, parse)?))
    }

    /// A whole document: a body whose open elements are the current ones, and every definition
    /// that it leads to.
    pub(super) fn document_around(&mut self, body: &SvgMarkup<'a>) -> SvgMarkup<'a> {
        let mut document = SvgMarkup::plain(self.root_tags.start.clone());
        document.append(body);
        document.svg.extend(self.open_tags.iter().rev().map(|tag| tag.end));
        if !body.links.is_empty() {
            self.append_definitions(&body.links, &mut document);
        }
        document.svg += self.root_tags.end;
        document
    }

    /// Warns of the bitmaps in a layer that have too few pixels for their printed size.
    fn check_resolution(&mut self, fragment: &SvgFragment, shown_art: &[ShownArt]) {
        for (raster, to_piece) in &fragment.bitmaps {
            let holds_raster = |shown: &&ShownArt| {
                shown.art.rasters().iter().any(|inner| inner.digest == raster.digest)
            };
            if let Some(warning) = low_resolution(raster, *to_piece)
                && let Some(shown) = shown_art.iter().find(holds_raster)
                && !shown.allowed.silences(&warning)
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
