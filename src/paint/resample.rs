//! Scales raster art down to its printed size before resvg draws it, since resvg would skip pixels
//! rather than average them. Art that recurs is scaled once.

use std::collections::HashMap;
use std::sync::Arc;

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};
use resvg::usvg::{ImageKind, ImageRendering, Tree};

use super::encode;
use super::grid::PixelGrid;
use super::plan::PaintPlan;
use crate::face::{LayerContent, RasterArt, SvgFragment};
use crate::memo::{Digest, Memo};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PixelSize {
    width: u32,
    height: u32,
}

/// One file of art at one size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ScaledArt {
    art: Digest,
    size: PixelSize,
}

/// One place where a layer shows raster art.
struct Showing<'a> {
    art: &'a RasterArt,
    /// The pixels of the grid that the whole picture takes.
    size: PixelSize,
    /// It is neither turned nor slanted, so its pixels can lie on those of the grid.
    is_upright: bool,
}

/// Supplies usvg with art at the size at which it prints.
pub struct Resampler {
    /// How many times the plan shows each picture.
    uses: HashMap<ScaledArt, usize>,
    pngs: Memo<ScaledArt, Option<Arc<Vec<u8>>>>,
    jpegs: Memo<ScaledArt, Option<Arc<Vec<u8>>>>,
}

fn showings(fragment: &SvgFragment, grid: PixelGrid) -> impl Iterator<Item = Showing<'_>> {
    fragment.bitmaps.iter().map(move |(art, onto_piece)| {
        let onto_grid = grid.transform().pre_concat(*onto_piece);
        let scaled = |pixels: u32, scale: f32| (pixels as f32 * scale).round().max(1.0) as u32;
        let size = PixelSize {
            width: scaled(art.width, onto_grid.sx.hypot(onto_grid.ky)),
            height: scaled(art.height, onto_grid.kx.hypot(onto_grid.sy)),
        };
        Showing { art, size, is_upright: !onto_grid.has_skew() }
    })
}

/// The size to scale art to: that of its largest showing in the layer, and never above its own.
fn wanted(fragment: &SvgFragment, grid: PixelGrid, art: &RasterArt) -> ScaledArt {
    let full = PixelSize { width: art.width, height: art.height };
    let largest = showings(fragment, grid)
        .filter(|showing| showing.art.digest == art.digest)
        .map(|showing| showing.size)
        .reduce(|a, b| PixelSize { width: a.width.max(b.width), height: a.height.max(b.height) })
        .unwrap_or(full);
    let size =
        PixelSize { width: largest.width.min(full.width), height: largest.height.min(full.height) };
    ScaledArt { art: art.digest, size }
}

fn scale(art: &RasterArt, PixelSize { width, height }: PixelSize) -> Option<RgbaImage> {
    let decoded = art.decode()?;
    let has_alpha = decoded.color().has_alpha();
    let picture = decoded.into_rgba8();
    if picture.dimensions() == (width, height) {
        return Some(picture);
    }
    let source =
        ImageRef::new(picture.width(), picture.height(), &picture, PixelType::U8x4).ok()?;
    let mut scaled = Image::new(width, height, PixelType::U8x4);
    // Unless it is weighted by alpha, the colour of clear pixels fringes the edges.
    let options = ResizeOptions::new()
        .resize_alg(ResizeAlg::Convolution(fast_image_resize::FilterType::CatmullRom))
        .use_alpha(has_alpha);
    Resizer::new().resize(&source, &mut scaled, &options).ok()?;
    RgbaImage::from_raw(width, height, scaled.into_vec())
}

/// usvg takes only encoded pictures, and an uncompressed PNG is the quickest to write and read.
fn scaled_png(art: &RasterArt, size: PixelSize) -> Option<Arc<Vec<u8>>> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Uncompressed, FilterType::NoFilter);
    scale(art, size)?.write_with_encoder(encoder).ok()?;
    Some(Arc::new(png))
}

/// The art's own file, unless that is far finer than it prints.
fn scaled_jpeg(art: &RasterArt, size: PixelSize) -> Option<Arc<Vec<u8>>> {
    const SPARE_DETAIL: u32 = 2;
    if let Some(file) = art.plain_jpeg()
        && art.width <= size.width * SPARE_DETAIL
        && art.height <= size.height * SPARE_DETAIL
    {
        return Some(Arc::new(file.to_vec()));
    }
    let rgb = DynamicImage::from(scale(art, size)?).into_rgb8();
    encode::jpeg(&rgb, size.width, size.height).map(Arc::new)
}

impl Resampler {
    pub fn new(plan: &PaintPlan) -> Resampler {
        let mut uses = HashMap::new();
        for patch in &plan.patches {
            for layer in patch.layers {
                let LayerContent::Svg(fragment) = &layer.content else { continue };
                for (art, _) in &fragment.bitmaps {
                    *uses.entry(wanted(fragment, patch.grid, art)).or_default() += 1;
                }
            }
        }
        Resampler { uses, pngs: Memo::default(), jpegs: Memo::default() }
    }

    /// Art that is shown once is not kept, so memory does not grow with a deck of photographs.
    fn png(&self, art: &RasterArt, wanted: ScaledArt) -> Option<ImageKind> {
        let recurs = self.uses.get(&wanted).is_some_and(|uses| *uses > 1);
        let png = if recurs {
            self.pngs.get(wanted, || scaled_png(art, wanted.size))
        } else {
            scaled_png(art, wanted.size)
        };
        png.map(ImageKind::PNG)
    }

    /// A layer's tree, for resvg to draw on this grid.
    pub fn tree(&self, fragment: &SvgFragment, grid: PixelGrid) -> Option<Tree> {
        // Art that is already at its printed size needs only copying.
        let is_exact = |showing: Showing| {
            showing.is_upright && wanted(fragment, grid, showing.art).size == showing.size
        };
        let rendering = if !fragment.bitmaps.is_empty() && showings(fragment, grid).all(is_exact) {
            ImageRendering::OptimizeSpeed
        } else {
            ImageRendering::OptimizeQuality
        };
        let pixels = |art: &Arc<RasterArt>| self.png(art, wanted(fragment, grid, art));
        fragment.tree(&pixels, rendering).ok()
    }

    /// A layer's tree, for a vector file to hold. Its photographs are JPEG.
    pub fn tree_to_embed(&self, fragment: &SvgFragment, grid: PixelGrid) -> Option<Tree> {
        let pixels = |art: &Arc<RasterArt>| {
            let wanted = wanted(fragment, grid, art);
            if art.is_photo() {
                self.jpegs.get(wanted, || scaled_jpeg(art, wanted.size)).map(ImageKind::JPEG)
            } else {
                self.png(art, wanted)
            }
        };
        fragment.tree(&pixels, ImageRendering::default()).ok()
    }
}
