//! Ends one layer and starts the next, so that each is a whole SVG document.

use std::sync::Arc;

use indexmap::IndexSet;
use resvg::tiny_skia::Transform;

use super::Composer;
use crate::diag::{Code, Diagnostic};
use crate::face::css::Element;
use crate::face::markup::Markup;
use crate::face::{Layer, LayerContent, SvgFragment};
use crate::units::Mm;

const LEAST_DPI: f32 = 150.0;

impl<'a> Composer<'a> {
    /// Writes a `<g>` with the element's properties around whatever `inner` writes.
    pub(in crate::face) fn group(
        &mut self,
        element: &Element<'a>,
        id: Option<&str>,
        inner: impl FnOnce(&mut Self),
    ) {
        let outer = std::mem::take(&mut self.body);
        self.start(
            "g",
            element
                .properties
                .iter()
                .copied()
                .filter(|(name, _)| !matches!(*name, "href" | "x" | "y" | "dx" | "dy")),
            id,
        );
        self.body.svg.push('>');
        let tag = std::mem::replace(&mut self.body, outer);
        self.body.append(&tag);
        self.groups.push(tag);
        let isolation = usize::from(element.is_isolated());
        // A filter can paint with nothing inside it.
        self.has_paint |= element.get("filter").is_some();
        self.isolation += isolation;
        inner(self);
        self.isolation -= isolation;
        self.groups.pop();
        self.body.svg += "</g>";
    }

    fn definition(&mut self, id: &'a str) -> Markup<'a> {
        if let Some(known) = self.definitions.get(id) {
            return known.clone();
        }
        let Some(node) = self.ids.get(id).copied() else { return Markup::default() };
        let ancestors: Vec<_> =
            node.ancestors().skip(1).filter(|ancestor| ancestor.is_element()).collect();
        let mut state = ancestors.into_iter().rev().fold(self.root_state, |state, ancestor| {
            state.inside(&Element::new(ancestor, &self.sheet))
        });
        state.is_placed = false;
        self.isolation += 1;
        self.element(node, &state, Some(id));
        self.isolation -= 1;
        let written = std::mem::take(&mut self.body);
        self.definitions.insert(id, written.clone());
        written
    }

    /// The document of a layer: its body, and every definition that that leads to.
    fn document(&mut self, body: &Markup<'a>) -> Markup<'a> {
        let mut document = Markup { svg: self.frame.0.clone(), ..Markup::default() };
        document.append(body);
        document.svg += &"</g>".repeat(self.groups.len());
        let mut links: IndexSet<&str> = body.links.iter().copied().collect();
        if !links.is_empty() {
            // Definitions inherit from the root.
            let root = self.root_tag.clone();
            links.extend(&root.links);
            document.append(&root);
            document.svg += "<defs>";
            let mut done = 0;
            while let Some(id) = links.get_index(done).copied() {
                let definition = self.definition(id);
                links.extend(&definition.links);
                document.append(&definition);
                done += 1;
            }
            document.svg += "</defs></g>";
        }
        document.svg += self.frame.1;
        document
    }

    fn check_resolution(&mut self, fragment: &SvgFragment, document: &Markup) {
        for (raster, at) in &fragment.bitmaps {
            let (across, down) = (at.sx.hypot(at.ky), at.kx.hypot(at.sy));
            let dpi = Mm::INCH.0 as f32 / across.max(down);
            let shown_by = document
                .art
                .iter()
                .find(|(art, ..)| art.rasters().iter().any(|own| own.digest == raster.digest));
            if let Some((_, offset, name)) = shown_by.filter(|_| dpi.round() < LEAST_DPI) {
                let [width, height] =
                    [(raster.width, across), (raster.height, down)].map(|(pixels, span)| {
                        (pixels as f32 * span / Mm::INCH.0 as f32 * 300.0).round()
                    });
                let warning = Diagnostic::new(
                    Code::LowResolution,
                    format!(
                        "`{}` prints at {dpi:.0} dpi, under {LEAST_DPI}, and will look blurred",
                        raster.name()
                    ),
                );
                self.fault(
                    warning.hint(format!(
                        "use a picture of about {width} × {height} pixels, or show it smaller"
                    )),
                    *offset,
                    name,
                );
            }
        }
    }

    /// Ends the layer here, if it has anything to show and may be ended.
    pub(in crate::face) fn end_layer(&mut self) {
        if self.isolation > 0 {
            return;
        }
        let (body, is_photo) = (std::mem::take(&mut self.body), self.is_photo);
        if self.has_paint {
            let document = self.document(&body);
            let transform = match self.request.piece {
                Some(_) => {
                    self.root_state.transform.pre_translate(self.view_corner.0, self.view_corner.1)
                }
                None => Transform::identity(),
            };
            let digest = SvgFragment::digest(&document.svg, transform);
            let art = || document.art.iter().map(|(art, ..)| Arc::clone(art)).collect();
            let parse = || {
                SvgFragment::new(
                    document.svg.clone(),
                    art(),
                    self.renderer.fonts.database(),
                    transform,
                )
                .map(Arc::new)
            };
            match self.renderer.fragments.get(digest, parse) {
                Ok(fragment) => {
                    if self.request.piece.is_some() {
                        self.check_resolution(&fragment, &document);
                    }
                    self.out.layers.push(Layer {
                        digest,
                        bounds: fragment.bounds,
                        is_photo,
                        content: LayerContent::Svg(fragment),
                    });
                }
                Err(error) => self.fault(error, 0, ""),
            }
        }
        (self.has_paint, self.is_photo) = (false, false);
        self.groups.iter().for_each(|tag| self.body.append(tag));
    }
}
