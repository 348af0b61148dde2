//! Scales raster art to its printed size before it is drawn, since resvg would skip pixels rather
//! than average them. A picture is decoded once, and is held only until its last use.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::IntRect;
use resvg::usvg::ImageRendering;

use super::layer_art::{LayerArt, TreeArt};
use super::pixels::{ArtPixels, SourceArea};
use super::scaling::{
    PicturePart, Scaling, Showing, cut_scaling, plain_scaling, showings, whole_scalings,
};
use super::sole::PlainArt;
use crate::face::{Layer, LayerContent, RasterArt, SvgFragment};
use crate::memo::Digest;
use crate::paint::grid::PixelGrid;
use crate::paint::reuse::Reuse;

/// The most memory for decoded pictures that wait to be scaled again, to another size or crop.
const MOST_DECODED_BYTES: usize = 48 << 20;
/// The most memory for scaled pictures that wait for their next use. usvg's copy doubles it.
const MOST_SCALED_BYTES: usize = 64 << 20;

/// Supplies art at the size at which it prints, to the layers that were announced with `expect`.
pub struct Resampler {
    /// A layer that is one plain picture may bypass resvg, and a very large picture may be cut.
    takes_shortcut: bool,
    /// Each layer that is one plain picture, by its digest.
    plain: HashMap<Digest, Option<PlainArt>>,
    decoded: Reuse<Digest, ArtPixels>,
    scaled: Reuse<Scaling, ArtPixels>,
}

impl Resampler {
    /// For pixels that must be exactly those that resvg draws, such as a face's look.
    pub fn exact() -> Resampler {
        Resampler {
            takes_shortcut: false,
            plain: HashMap::new(),
            decoded: Reuse::new(MOST_DECODED_BYTES),
            scaled: Reuse::new(MOST_SCALED_BYTES),
        }
    }

    /// A plain picture bypasses resvg, and has its edges on whole pixels.
    pub fn quick() -> Resampler {
        Resampler { takes_shortcut: true, ..Resampler::exact() }
    }

    /// How each different picture of a layer is scaled for resvg.
    fn tree_scalings<'a>(
        &self,
        fragment: &'a SvgFragment,
        grid: PixelGrid,
        canvas: IntRect,
    ) -> Vec<(&'a RasterArt, Scaling, Option<PicturePart>)> {
        let mut scalings = Vec::new();
        for (art, whole) in whole_scalings(fragment, grid) {
            match cut_scaling(fragment, art, grid, canvas).filter(|_| self.takes_shortcut) {
                Some((scaling, part)) => scalings.push((art, scaling, Some(part))),
                None => scalings.push((art, whole, None)),
            }
        }
        scalings
    }

    fn expect_scaling(&mut self, scaling: Scaling) {
        if self.scaled.expect(scaling, 1) {
            self.decoded.expect(scaling.art, 1);
        }
    }

    /// Where a layer puts its picture, if that is to bypass resvg. The answer is kept for `art_of`.
    fn note_plain_art(&mut self, layer: &Layer, fragment: &SvgFragment) -> Option<PlainArt> {
        if !self.takes_shortcut || fragment.bitmaps.is_empty() {
            return None;
        }
        *self.plain.entry(layer.digest).or_insert_with(|| PlainArt::of(fragment))
    }

    /// Announces one later call of `art_of` for this layer and this canvas.
    pub fn expect(&mut self, layer: &Layer, grid: PixelGrid, canvas: IntRect) {
        let LayerContent::Svg(fragment) = &layer.content else { return };
        if let Some(plain) = self.note_plain_art(layer, fragment) {
            let (art, _) = &fragment.bitmaps[0];
            if let Some((scaling, _)) = plain_scaling(art, plain, grid, canvas) {
                self.expect_scaling(scaling);
            }
        } else {
            for (_, scaling, _) in self.tree_scalings(fragment, grid, canvas) {
                self.expect_scaling(scaling);
            }
        }
    }

    fn scale(&self, art: &RasterArt, scaling: Scaling) -> Option<Arc<ArtPixels>> {
        let decoded = || self.decoded.take(&art.digest, || ArtPixels::decode(art));
        let crop = scaling.crop.map(|bits| {
            let [left, top, width, height] = bits.map(f64::from_bits);
            SourceArea { left, top, width, height }
        });
        self.scaled.take(&scaling, || decoded()?.scaled(crop, scaling.width, scaling.height))
    }

    /// The printed size of each different picture of a layer, and a function that gives its pixels.
    pub fn whole_pictures<'a>(
        &'a self,
        fragment: &'a SvgFragment,
        grid: PixelGrid,
    ) -> impl Iterator<Item = (&'a RasterArt, (u32, u32), impl Fn() -> Option<Arc<ArtPixels>>)>
    {
        whole_scalings(fragment, grid).into_iter().map(move |(art, scaling)| {
            (art, (scaling.width, scaling.height), move || self.scale(art, scaling))
        })
    }

    /// A layer's art, scaled for a canvas. `None` if a picture cannot be decoded.
    pub fn art_of(
        &self,
        layer: &Layer,
        fragment: &SvgFragment,
        grid: PixelGrid,
        canvas: IntRect,
    ) -> Option<LayerArt> {
        if let Some(Some(plain)) = self.plain.get(&layer.digest) {
            let (art, _) = &fragment.bitmaps[0];
            return Some(match plain_scaling(art, *plain, grid, canvas) {
                Some((scaling, area)) => LayerArt::Plain(self.scale(art, scaling)?, area),
                None => LayerArt::Hidden,
            });
        }
        let mut pictures = HashMap::new();
        for (art, scaling, part) in self.tree_scalings(fragment, grid, canvas) {
            pictures.insert(art.digest, TreeArt { pixels: self.scale(art, scaling)?, part });
        }
        // Art that is already at its printed size needs only copying.
        let is_exact = |showing: Showing| {
            let size = pictures[&showing.art.digest].whole_size();
            showing.is_upright && size == (showing.width, showing.height)
        };
        let rendering = if !pictures.is_empty() && showings(fragment, grid).all(is_exact) {
            ImageRendering::OptimizeSpeed
        } else {
            ImageRendering::OptimizeQuality
        };
        Some(LayerArt::InTree(pictures, rendering))
    }
}
