//! The scaled art of one layer, ready to be laid on a canvas or given to resvg.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::IntRect;
use resvg::usvg::{ImageHrefResolver, ImageKind, ImageRendering, Options, Tree};

use super::pixels::{ArtPixels, ArtVersion};
use super::scaling::PicturePart;
use crate::face::{RasterArt, SvgFragment};
use crate::memo::Digest;

/// A picture as resvg is given it.
pub struct TreeArt {
    pub pixels: Arc<ArtPixels>,
    /// Set if the pixels are only the part of the picture that one tile shows.
    pub part: Option<PicturePart>,
}

/// The art of one layer, scaled for one canvas.
pub enum LayerArt {
    /// The layer is this one picture, and it fills these pixels of the grid.
    Plain(Arc<ArtPixels>, IntRect),
    /// The layer is one picture, which lies off the canvas.
    Hidden,
    /// The pictures that resvg is to draw the layer with, by their digests.
    InTree(HashMap<Digest, TreeArt>, ImageRendering),
}

impl LayerArt {
    /// Whether any of the layer's pictures is a painting or a photograph.
    pub fn has_continuous_art(&self) -> bool {
        match self {
            LayerArt::Plain(pixels, _) => pixels.is_continuous,
            LayerArt::Hidden => false,
            LayerArt::InTree(pictures, _) => {
                pictures.values().any(|picture| picture.pixels.is_continuous)
            }
        }
    }

    /// The layer for resvg to draw, or `None` if it is not drawn by resvg.
    pub fn tree(&self, fragment: &SvgFragment, version: ArtVersion) -> Option<Tree> {
        let LayerArt::InTree(pictures, rendering) = self else { return None };
        let image = |art: &Arc<RasterArt>| match pictures.get(&art.digest) {
            Some(picture) => picture.image(version, *rendering),
            // Its place is unknown, as inside a filter, so it keeps its full size.
            None => ArtPixels::decode(art)?.png(version).map(ImageKind::PNG),
        };
        fragment.tree(&image, *rendering).ok()
    }
}

impl TreeArt {
    /// The width and height of the whole picture at this scale.
    pub fn whole_size(&self) -> (u32, u32) {
        match self.part {
            Some(part) => (part.whole_width, part.whole_height),
            None => self.pixels.image.dimensions(),
        }
    }

    /// The picture as usvg takes it. A part is given as a picture of the whole size that is clear
    /// elsewhere.
    fn image(&self, version: ArtVersion, rendering: ImageRendering) -> Option<ImageKind> {
        let png = ImageKind::PNG(self.pixels.png(version)?);
        let Some(PicturePart { whole_width, whole_height, bounds }) = self.part else {
            return Some(png);
        };
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{whole_width}\" height=\"{whole_height}\">\
 <image href=\"part\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"/></svg>",
            bounds.x(),
            bounds.y(),
            bounds.width(),
            bounds.height()
        );
        let image_href_resolver = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| Some(png.clone())),
        };
        let options =
            Options { image_href_resolver, image_rendering: rendering, ..Options::default() };
        Tree::from_str(&svg, &options).ok().map(ImageKind::SVG)
    }
}
