//! Patches as the compressed streams that a PDF holds.

use std::io;

use resvg::tiny_skia::{Mask, Pixmap};
use svgtypes::Color;

use super::draw::{self, Progress};
use super::plan::{PaintPlan, Patch, PatchKind};
use super::resample::Resampler;
use super::{canvas, encode};

/// zlib's level for a patch that one face shows.
const QUICK_LEVEL: u32 = 3;
/// zlib's level for a patch that recurs, which is worth more effort.
const THOROUGH_LEVEL: u32 = 6;

/// One patch, compressed.
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub colours: BitmapColours,
    /// A zlib stream of one byte for each pixel, or `None` if the bitmap is opaque.
    pub alpha: Option<Vec<u8>>,
}

/// The colours of a bitmap, apart from its alpha.
pub enum BitmapColours {
    /// A zlib stream of RGB rows, each of which starts with a PNG filter byte.
    Lossless(Vec<u8>),
    Jpeg(Vec<u8>),
    /// One colour throughout, and a zlib stream of one zero bit for each pixel.
    Flat(Color, Vec<u8>),
}

/// A compressed bitmap for each patch of the plan.
pub fn bitmaps(plan: &PaintPlan, progress: &dyn Progress) -> io::Result<Vec<Bitmap>> {
    draw::each_patch(plan, progress, bitmap)
}

fn bitmap(patch: &Patch, resampler: &Resampler) -> Option<Bitmap> {
    if let PatchKind::Tint(colour) = patch.kind {
        let coverage = canvas::coverage(patch.layers, colour, patch.grid, patch.area)?;
        return Some(from_coverage(coverage, colour, patch));
    }
    Some(from_pixels(&draw::pixels(patch, resampler)?, patch))
}

fn zlib_level(patch: &Patch) -> u32 {
    if patch.uses > 1 { THOROUGH_LEVEL } else { QUICK_LEVEL }
}

/// PNG's "up" filter: each byte less the one above it.
fn up_filtered(rgb: &[u8], row_length: usize) -> Vec<u8> {
    const UP_FILTER: u8 = 2;
    let blank_row = vec![0; row_length];
    let mut row_above = blank_row.as_slice();
    let mut filtered = Vec::with_capacity(rgb.len() + rgb.len() / row_length);
    for row in rgb.chunks(row_length) {
        filtered.push(UP_FILTER);
        filtered.extend(row.iter().zip(row_above).map(|(byte, above)| byte.wrapping_sub(*above)));
        row_above = row;
    }
    filtered
}

fn from_pixels(pixmap: &Pixmap, patch: &Patch) -> Bitmap {
    let width = pixmap.width();
    let height = pixmap.height();
    let is_opaque =
        patch.kind == PatchKind::Base || pixmap.pixels().iter().all(|pixel| pixel.is_opaque());
    let rgb = if is_opaque { encode::on_white(pixmap) } else { encode::plain_colours(pixmap) };
    let rgb = rgb.as_flattened();

    let colours = if patch.is_photo()
        && let Some(jpeg) = encode::jpeg(rgb, width, height)
    {
        BitmapColours::Jpeg(jpeg)
    } else {
        let rows = up_filtered(rgb, width as usize * 3);
        BitmapColours::Lossless(encode::deflate(&rows, zlib_level(patch)))
    };
    let alpha = (!is_opaque).then(|| {
        let alpha: Vec<u8> = pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect();
        encode::deflate(&alpha, zlib_level(patch))
    });
    Bitmap { width, height, colours, alpha }
}

fn from_coverage(mut coverage: Mask, colour: Color, patch: &Patch) -> Bitmap {
    let width = coverage.width();
    let height = coverage.height();
    if colour.alpha < u8::MAX {
        for covered in coverage.data_mut() {
            *covered = (u16::from(*covered) * u16::from(colour.alpha) / 255) as u8;
        }
    }
    // One pixel would do for the colour, but some printers take a mask at its picture's resolution.
    let zero_bits = vec![0; width.div_ceil(8) as usize * height as usize];
    Bitmap {
        width,
        height,
        colours: BitmapColours::Flat(colour, encode::deflate(&zero_bits, QUICK_LEVEL)),
        alpha: Some(encode::deflate(coverage.data(), zlib_level(patch))),
    }
}
