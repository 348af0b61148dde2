//! Scales bitmaps down to their printed size before resvg draws them, which would skip pixels
//! rather than average them. Art that recurs is scaled once.

use std::collections::HashMap;
use std::sync::Arc;

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};
use resvg::usvg::{ImageKind, ImageRendering, Tree};

use super::canvas::PixelGrid;
use super::{PaintPlan, encode};
use crate::face::{LayerContent, RasterArt, SvgFragment};
use crate::memo::{Digest, Memo};

/// A bitmap, and the pixels across and down that it is wanted at.
type Wanted = (Digest, (u32, u32));

pub struct Resampler {
    uses: HashMap<Wanted, usize>,
    scaled: Memo<Wanted, Option<Arc<Vec<u8>>>>,
    jpegs: Memo<Wanted, Option<Arc<Vec<u8>>>>,
}

/// The pixels that each showing of a bitmap takes, and whether it is square to the grid.
fn showings(
    fragment: &SvgFragment,
    grid: PixelGrid,
) -> impl Iterator<Item = (&Arc<RasterArt>, (u32, u32), bool)> {
    fragment.bitmaps.iter().map(move |(raster, to_mm)| {
        let at = grid.transform().pre_concat(*to_mm);
        let pixels = |own: u32, scale: f32| (own as f32 * scale).round().max(1.0) as u32;
        (
            raster,
            (pixels(raster.width, at.sx.hypot(at.ky)), pixels(raster.height, at.kx.hypot(at.sy))),
            !at.has_skew(),
        )
    })
}

/// The size to scale a bitmap to: that of its largest showing, and never above its own.
fn wanted(fragment: &SvgFragment, grid: PixelGrid, raster: &RasterArt) -> Wanted {
    let sizes = showings(fragment, grid)
        .filter(|(shown, ..)| shown.digest == raster.digest)
        .map(|(_, size, _)| size);
    let (width, height) =
        sizes.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).unwrap_or((u32::MAX, u32::MAX));
    (raster.digest, (width.min(raster.width), height.min(raster.height)))
}

fn scale(picture: DynamicImage, (width, height): (u32, u32)) -> Option<RgbaImage> {
    let (has_alpha, picture) = (picture.color().has_alpha(), picture.into_rgba8());
    if picture.dimensions() == (width, height) {
        return Some(picture);
    }
    let from = ImageRef::new(picture.width(), picture.height(), &picture, PixelType::U8x4).ok()?;
    let mut scaled = Image::new(width, height, PixelType::U8x4);
    // Unless it is weighted by alpha, the colour of clear pixels fringes the edges.
    let options = ResizeOptions::new()
        .resize_alg(ResizeAlg::Convolution(fast_image_resize::FilterType::CatmullRom))
        .use_alpha(has_alpha);
    Resizer::new().resize(&from, &mut scaled, &options).ok()?;
    RgbaImage::from_raw(width, height, scaled.into_vec())
}

/// usvg takes only encoded pictures.
fn as_png(raster: &RasterArt, size: (u32, u32)) -> Option<Arc<Vec<u8>>> {
    let picture = scale(raster.decode()?, size)?;
    let mut png = Vec::new();
    picture
        .write_with_encoder(PngEncoder::new_with_quality(
            &mut png,
            CompressionType::Uncompressed,
            FilterType::NoFilter,
        ))
        .ok()?;
    Some(Arc::new(png))
}

impl Resampler {
    pub fn new(plan: &PaintPlan) -> Resampler {
        let plates = plan.plates.iter();
        let layers = plates.flat_map(|plate| plate.layers.iter().map(|layer| (layer, plate.grid)));
        let mut uses = HashMap::new();
        for (layer, grid) in layers {
            let LayerContent::Svg(fragment) = &layer.content else { continue };
            fragment.bitmaps.iter().for_each(|(raster, _)| {
                *uses.entry(wanted(fragment, grid, raster)).or_default() += 1
            });
        }
        Resampler { uses, scaled: Memo::default(), jpegs: Memo::default() }
    }

    /// For a PDF to hold. A JPEG file goes in untouched unless it is far finer than it prints.
    pub fn tree_to_embed(&self, fragment: &SvgFragment, grid: PixelGrid) -> Option<Tree> {
        const SPARE_DETAIL: u32 = 2;
        let pixels = |raster: &Arc<RasterArt>| {
            let wanted @ (_, (width, height)) = wanted(fragment, grid, raster);
            if !raster.is_photo() {
                return self.png(raster, wanted);
            }
            let is_modest =
                raster.width <= width * SPARE_DETAIL && raster.height <= height * SPARE_DETAIL;
            let jpeg = || {
                if let Some(file) = raster.plain_jpeg().filter(|_| is_modest) {
                    return Some(Arc::new(file.to_vec()));
                }
                let rgb = DynamicImage::from(scale(raster.decode()?, (width, height))?).into_rgb8();
                encode::jpeg(&rgb, width, height).map(Arc::new)
            };
            self.jpegs.get(wanted, jpeg).map(ImageKind::JPEG)
        };
        fragment.tree(&pixels, ImageRendering::default()).ok()
    }

    /// Art that is shown once is not kept, so memory does not grow with a deck of photographs.
    fn png(&self, raster: &RasterArt, wanted: Wanted) -> Option<ImageKind> {
        let png = if self.uses.get(&wanted) > Some(&1) {
            self.scaled.get(wanted, || as_png(raster, wanted.1))
        } else {
            as_png(raster, wanted.1)
        };
        png.map(ImageKind::PNG)
    }

    pub fn tree(&self, fragment: &SvgFragment, grid: PixelGrid) -> Option<Tree> {
        let pixels = |raster: &Arc<RasterArt>| self.png(raster, wanted(fragment, grid, raster));
        // A bitmap that is already at its printed size needs only copying.
        let is_exact = !fragment.bitmaps.is_empty()
            && showings(fragment, grid).all(|(raster, size, is_square)| {
                is_square && wanted(fragment, grid, raster).1 == size
            });
        fragment
            .tree(
                &pixels,
                if is_exact {
                    ImageRendering::OptimizeSpeed
                } else {
                    ImageRendering::OptimizeQuality
                },
            )
            .ok()
    }
}
