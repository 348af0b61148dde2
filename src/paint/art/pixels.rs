//! The pixels of raster art: as its file has them, and scaled to the size at which it prints.

use std::sync::{Arc, OnceLock};

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use resvg::tiny_skia::{IntSize, Pixmap};

use super::tone;
use crate::face::RasterArt;
use crate::paint::encode::is_opaque;
use crate::paint::reuse::Weighty;

/// Stands for continuous-tone art in a key drawing. No designer is likely to put it over art.
const KEY_COLOUR: [u8; 3] = [37, 201, 149];

/// Which pixels are drawn for a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum ArtVersion {
    /// The picture's real colours.
    True,
    /// Continuous-tone art is one flat colour, with its own alpha. Whatever edges are left in such
    /// a drawing belong to text, shapes or line art.
    Key,
}

/// A part of a picture, in its own pixels.
#[derive(Clone, Copy)]
pub struct SourceArea {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// A decoded picture, or a scaled part of one.
pub struct ArtPixels {
    /// Not premultiplied.
    pub image: RgbaImage,
    /// No pixel lets anything show through.
    pub is_opaque: bool,
    /// The picture is a painting or a photograph, and not pixel art, flat colour or line art.
    pub is_continuous: bool,
    png: OnceLock<Option<Arc<Vec<u8>>>>,
}

impl Weighty for ArtPixels {
    fn bytes(&self) -> usize {
        self.image.len()
    }
}

/// usvg takes only encoded pictures, and an uncompressed PNG is the quickest to write and read.
fn uncompressed_png(image: &RgbaImage) -> Option<Arc<Vec<u8>>> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Uncompressed, FilterType::NoFilter);
    image.write_with_encoder(encoder).ok()?;
    Some(Arc::new(png))
}

impl ArtPixels {
    /// Reads the art's file. `None` if it is damaged, or has changed since the game was compiled.
    pub fn decode(art: &RasterArt) -> Option<ArtPixels> {
        let image = art.decode()?;
        let is_opaque = art.is_photo() || is_opaque(&image);
        let is_continuous = tone::is_continuous(art, &image);
        Some(ArtPixels { image, is_opaque, is_continuous, png: OnceLock::new() })
    }

    /// The picture, or a part of it, at another size.
    pub fn scaled(&self, crop: Option<SourceArea>, width: u32, height: u32) -> Option<ArtPixels> {
        let image = &self.image;
        let source = ImageRef::new(image.width(), image.height(), image, PixelType::U8x4).ok()?;
        let mut scaled = Image::new(width, height, PixelType::U8x4);
        // Unless it is weighted by alpha, the colour of clear pixels fringes the edges.
        let mut options = ResizeOptions::new()
            .resize_alg(ResizeAlg::Convolution(fast_image_resize::FilterType::CatmullRom))
            .use_alpha(!self.is_opaque);
        if let Some(crop) = crop {
            options = options.crop(crop.left, crop.top, crop.width, crop.height);
        }
        Resizer::new().resize(&source, &mut scaled, &options).ok()?;
        let image = RgbaImage::from_raw(width, height, scaled.into_vec())?;
        Some(ArtPixels { image, png: OnceLock::new(), ..*self })
    }

    fn version(&self, version: ArtVersion) -> RgbaImage {
        let mut image = self.image.clone();
        if version == ArtVersion::Key && self.is_continuous {
            for pixel in image.as_chunks_mut::<4>().0 {
                pixel[..3].copy_from_slice(&KEY_COLOUR);
            }
        }
        image
    }

    /// The picture as usvg takes it.
    pub fn png(&self, version: ArtVersion) -> Option<Arc<Vec<u8>>> {
        if version == ArtVersion::Key && self.is_continuous {
            return uncompressed_png(&self.version(version));
        }
        self.png.get_or_init(|| uncompressed_png(&self.image)).clone()
    }

    /// The picture as a canvas takes it.
    pub fn pixmap(&self, version: ArtVersion) -> Option<Pixmap> {
        let mut image = self.version(version);
        if !self.is_opaque {
            for [red, green, blue, alpha] in image.as_chunks_mut().0 {
                for channel in [red, green, blue] {
                    *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
                }
            }
        }
        let size = IntSize::from_wh(image.width(), image.height())?;
        Pixmap::from_vec(image.into_raw(), size)
    }
}
