//! Patches as the compressed streams that a PDF holds.

use std::io;

use resvg::tiny_skia::Mask;
use serde::{Deserialize, Serialize};
use svgtypes::Color;

use super::art::Resampler;
use super::coding::{self, ArtCoding, CodedColours, CodedPatch};
use super::draw::{self, Progress};
use super::inset::Inset;
use super::plan::{PaintPlan, Patch, PatchKind};
use super::{canvas, encode};
use crate::cache;

/// zlib's level for a patch that one face shows.
const QUICK_LEVEL: u32 = 3;
/// zlib's level for a patch that recurs, which is worth more effort.
const THOROUGH_LEVEL: u32 = 6;

/// One patch, compressed.
#[derive(Serialize, Deserialize)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub colours: BitmapColours,
    /// A zlib stream of one byte for each pixel, or `None` if the bitmap is opaque.
    pub alpha: Option<Vec<u8>>,
    /// A painting to be laid over the bitmap, if the patch mixes one with text or shapes.
    pub inset: Option<Inset>,
}

/// The colours of a bitmap, apart from its alpha.
#[derive(Serialize, Deserialize)]
pub enum BitmapColours {
    /// A zlib stream of RGB rows, each of which starts with a PNG filter byte.
    Lossless(Vec<u8>),
    Jpeg(Vec<u8>),
    /// One colour throughout, and a zlib stream of one zero bit for each pixel.
    Flat([u8; 3], Vec<u8>),
}

/// A compressed bitmap for each patch of the plan.
pub fn bitmaps(
    plan: &PaintPlan,
    coding: ArtCoding,
    progress: &dyn Progress,
) -> io::Result<Vec<Bitmap>> {
    let mut resampler = Resampler::quick();
    for patch in &plan.patches {
        draw::announce(patch, &mut resampler);
    }
    draw::each_patch(plan, progress, |patch| {
        let draw = || bitmap(patch, &resampler, coding);
        if patch.is_slow() {
            cache::get_or_make(&("bitmap", patch.digest(), coding), draw)
        } else {
            draw()
        }
    })
}

fn bitmap(patch: &Patch, resampler: &Resampler, coding: ArtCoding) -> Option<Bitmap> {
    if let PatchKind::Tint(colour) = patch.kind {
        let coverage = canvas::coverage(patch.layers, colour, patch.grid, patch.area)?;
        return Some(from_coverage(coverage, colour, patch));
    }
    let drawn = draw::pixels(patch, resampler, coding::needs_key(patch, coding))?;
    Some(compressed(CodedPatch::of(patch, &drawn, coding), patch))
}

fn zlib_level(patch: &Patch) -> u32 {
    if patch.uses > 1 { THOROUGH_LEVEL } else { QUICK_LEVEL }
}

fn compressed(coded: CodedPatch, patch: &Patch) -> Bitmap {
    let width = patch.area.width();
    let height = patch.area.height();
    let level = zlib_level(patch);
    let (colours, inset) = match coded.colours {
        CodedColours::Jpeg(jpeg) => (BitmapColours::Jpeg(jpeg), None),
        CodedColours::Lossless(rgb, inset) => {
            let rows = encode::up_filtered(rgb.as_flattened(), width as usize * 3);
            (BitmapColours::Lossless(encode::deflate(&rows, level)), inset)
        }
    };
    let alpha = coded.alpha.map(|alpha| encode::deflate(&alpha, level));
    Bitmap { width, height, colours, alpha, inset }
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
        colours: BitmapColours::Flat(
            encode::rgb_of(colour),
            encode::deflate(&zero_bits, QUICK_LEVEL),
        ),
        alpha: Some(encode::deflate(coverage.data(), zlib_level(patch))),
        inset: None,
    }
}
