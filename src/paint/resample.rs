//! Scales bitmaps down to their printed size before resvg draws them, which would skip pixels
//! rather than average them. Art that recurs is scaled once.

use std::collections::HashMap;
use std::sync::Arc;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, imageops};
use resvg::usvg::{ImageKind, ImageRendering, Tree};

use super::canvas::PixelGrid;
use crate::face::{Content, Fragment, Layer, Raster};
use crate::memo::{Digest, Memo};

/// A bitmap, and the pixels across and down that it is wanted at.
type Wanted = (Digest, (u32, u32));

pub struct Resampler {
    uses: HashMap<Wanted, usize>,
    scaled: Memo<Wanted, Option<Arc<Vec<u8>>>>,
}

/// The pixels that each showing of a bitmap takes, and whether it is square to the grid.
fn showings(
    fragment: &Fragment,
    grid: PixelGrid,
) -> impl Iterator<Item = (&Arc<Raster>, (u32, u32), bool)> {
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
fn wanted(fragment: &Fragment, grid: PixelGrid, raster: &Raster) -> Wanted {
    let sizes = showings(fragment, grid)
        .filter(|(shown, ..)| shown.digest == raster.digest)
        .map(|(_, size, _)| size);
    let (width, height) =
        sizes.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).unwrap_or((u32::MAX, u32::MAX));
    (raster.digest, (width.min(raster.width), height.min(raster.height)))
}

fn scale(picture: DynamicImage, (width, height): (u32, u32)) -> DynamicImage {
    if !picture.color().has_alpha() {
        return DynamicImage::from(picture.into_rgb8()).resize_exact(
            width,
            height,
            imageops::FilterType::CatmullRom,
        );
    }
    // Unless it is weighted by alpha, the colour of clear pixels fringes the edges.
    let mut weighted = picture.into_rgba8();
    for [red, green, blue, alpha] in weighted.as_chunks_mut().0 {
        [red, green, blue]
            .into_iter()
            .for_each(|channel| *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8);
    }
    let mut scaled = DynamicImage::from(weighted)
        .resize_exact(width, height, imageops::FilterType::CatmullRom)
        .into_rgba8();
    for [red, green, blue, alpha] in scaled.as_chunks_mut().0 {
        [red, green, blue].into_iter().for_each(|channel| {
            *channel = (u16::from(*channel) * 255 / u16::from(*alpha).max(1)).min(255) as u8
        });
    }
    scaled.into()
}

/// usvg takes only encoded pictures.
fn as_png(raster: &Raster, size: (u32, u32)) -> Option<Arc<Vec<u8>>> {
    let picture = match raster.decode()? {
        picture if size != (raster.width, raster.height) => scale(picture, size),
        picture if picture.color().has_alpha() => picture.into_rgba8().into(),
        picture => picture.into_rgb8().into(),
    };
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
    pub fn new<'a>(layers: impl Iterator<Item = (&'a Layer, PixelGrid)>) -> Resampler {
        let mut uses = HashMap::new();
        for (layer, grid) in layers {
            let Content::Svg(fragment) = &layer.content else { continue };
            fragment.bitmaps.iter().for_each(|(raster, _)| {
                *uses.entry(wanted(fragment, grid, raster)).or_default() += 1
            });
        }
        Resampler { uses, scaled: Memo::default() }
    }

    pub fn tree(&self, fragment: &Fragment, grid: PixelGrid) -> Option<Tree> {
        let pixels = |raster: &Arc<Raster>| {
            let wanted = wanted(fragment, grid, raster);
            // Art that is shown once is not kept, so memory does not grow with a deck of photographs.
            let png = if self.uses.get(&wanted) > Some(&1) {
                self.scaled.get(wanted, || as_png(raster, wanted.1))
            } else {
                as_png(raster, wanted.1)
            };
            png.map(ImageKind::PNG)
        };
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
