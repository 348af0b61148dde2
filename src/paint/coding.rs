//! Decides what of a drawn patch is stored as JPEG.

use resvg::tiny_skia::Pixmap;

use super::art::is_sole_art;
use super::draw::DrawnPatch;
use super::encode::{self, Rgb};
use super::inset::{self, Inset};
use super::plan::Patch;
use crate::game::Quality;

/// How a file stores raster art.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ArtCoding {
    Lossless,
    /// Continuous-tone art is JPEG of this quality, whatever the format of its own file.
    Jpeg(u8),
    /// Only art that comes from a JPEG file, and is a layer of its own, is JPEG.
    AsSourced,
}

impl From<Quality> for ArtCoding {
    fn from(quality: Quality) -> ArtCoding {
        match quality {
            Quality::Jpeg(quality) => ArtCoding::Jpeg(quality),
            Quality::Lossless => ArtCoding::Lossless,
        }
    }
}

/// The colours of a patch, apart from its alpha.
pub enum CodedColours {
    Jpeg(Vec<u8>),
    /// Still to be compressed. Any painting in them has been moved into the inset.
    Lossless(Vec<Rgb>, Option<Inset>),
}

/// A patch's pixels, divided for storing.
pub struct CodedPatch {
    pub colours: CodedColours,
    /// A byte for each pixel, or `None` if the patch is opaque.
    pub alpha: Option<Vec<u8>>,
}

/// The quality at which the whole patch is JPEG, if it is all one painting.
fn whole_quality(patch: &Patch, drawn: &DrawnPatch, coding: ArtCoding) -> Option<u8> {
    match coding {
        ArtCoding::Lossless => None,
        ArtCoding::AsSourced => patch.is_photo().then_some(Quality::FINE),
        ArtCoding::Jpeg(quality) => {
            (drawn.has_continuous_art && is_one_picture(patch)).then_some(quality)
        }
    }
}

fn is_one_picture(patch: &Patch) -> bool {
    patch.is_photo() || matches!(patch.layers, [only] if is_sole_art(only))
}

/// Whether `CodedPatch::of` will look for a painting among other things, and so needs a key drawing.
pub fn needs_key(patch: &Patch, coding: ArtCoding) -> bool {
    matches!(coding, ArtCoding::Jpeg(_)) && patch.has_large_art() && !is_one_picture(patch)
}

/// The alpha of each pixel, row by row.
pub fn alpha_of(pixmap: &Pixmap) -> Vec<u8> {
    pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect()
}

impl CodedPatch {
    /// Divides a drawn patch into its colours and its alpha, with any painting as `coding` asks.
    pub fn of(patch: &Patch, drawn: &DrawnPatch, coding: ArtCoding) -> CodedPatch {
        let pixmap = &drawn.pixmap;
        let is_opaque = patch.is_on_white() || encode::is_opaque(pixmap.data());
        let alpha = (!is_opaque).then(|| alpha_of(pixmap));
        let mut rgb =
            if is_opaque { encode::on_white(pixmap) } else { encode::plain_colours(pixmap) };

        if let Some(quality) = whole_quality(patch, drawn, coding)
            && let Some(jpeg) =
                encode::jpeg(rgb.as_flattened(), pixmap.width(), pixmap.height(), quality)
        {
            return CodedPatch { colours: CodedColours::Jpeg(jpeg), alpha };
        }
        let inset = match (coding, &drawn.key) {
            (ArtCoding::Jpeg(quality), Some(key)) => {
                inset::extract(&mut rgb, pixmap, key, is_opaque, quality)
            }
            _ => None,
        };
        CodedPatch { colours: CodedColours::Lossless(rgb, inset), alpha }
    }
}
