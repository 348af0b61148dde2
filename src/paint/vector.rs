//! Patches as a vector PDF or an SVG export takes them.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use resvg::tiny_skia::Transform;
use resvg::usvg::{ImageKind, ImageRendering, Tree};

use super::art::{ArtPixels, ArtVersion, Resampler};
use super::coding::{self, ArtCoding, CodedColours, CodedPatch};
use super::draw::{self, Progress};
use super::embedded::EmbeddedPicture;
use super::encode;
use super::plan::{PaintPlan, Patch, PatchKind};
use crate::cache;
use crate::face::{LayerContent, Lettering, RasterArt, SvgFragment};
use crate::game::Quality;
use crate::memo::{Digest, Memo};

/// What a vector file draws for one patch.
pub enum VectorPatch {
    /// Shapes and pictures, with the transform from their units to millimetres on the piece.
    Tree(Box<Tree>, Transform),
    Text(Arc<Lettering>),
}

/// The width and height of a picture, in pixels.
type PixelSize = (u32, u32);

struct VectorPainter {
    coding: ArtCoding,
    resampler: Resampler,
    /// Each picture that the file holds, by its digest and its printed size.
    pictures: Memo<(Digest, PixelSize), Option<ImageKind>>,
}

/// A vector patch for each patch of a plan that was made in `PaintMode::Vector`.
pub fn vector_patches(
    plan: &PaintPlan,
    coding: ArtCoding,
    progress: &dyn Progress,
) -> io::Result<Vec<VectorPatch>> {
    let mut resampler = Resampler::quick();
    // Art that stays art is scaled once and held in `pictures`, so the resampler need not keep it.
    for patch in plan.patches.iter().filter(|patch| patch.kind != PatchKind::Shapes) {
        draw::announce(patch, &mut resampler);
    }
    let painter = VectorPainter { coding, resampler, pictures: Memo::default() };
    draw::each_patch(plan, progress, |patch| painter.patch(patch))
}

/// A JPEG file goes in untouched, unless it is far finer than it prints or a lower quality is asked for.
fn untouched_jpeg(
    art: &RasterArt,
    (width, height): PixelSize,
    coding: ArtCoding,
) -> Option<Vec<u8>> {
    const SPARE_DETAIL: u32 = 2;
    let is_modest = art.width <= width * SPARE_DETAIL && art.height <= height * SPARE_DETAIL;
    let wants_smaller = matches!(coding, ArtCoding::Jpeg(quality) if quality < Quality::FINE);
    if is_modest && !wants_smaller { art.plain_jpeg() } else { None }
}

fn embedded_art(art: &RasterArt, pixels: &ArtPixels, coding: ArtCoding) -> Option<EmbeddedPicture> {
    let pixmap = pixels.pixmap(ArtVersion::True)?;
    let quality = match coding {
        ArtCoding::Jpeg(quality) if pixels.is_continuous => Some(quality),
        ArtCoding::AsSourced if art.is_photo() => Some(Quality::FINE),
        ArtCoding::Jpeg(_) | ArtCoding::AsSourced | ArtCoding::Lossless => None,
    };
    let (width, height) = pixels.image.dimensions();
    let Some(quality) = quality else {
        return Some(EmbeddedPicture::Png(encode::plain_png(&pixels.image, width, height)?));
    };
    let rgb =
        if pixels.is_opaque { encode::on_white(&pixmap) } else { encode::plain_colours(&pixmap) };
    let jpeg = encode::jpeg(rgb.as_flattened(), width, height, quality)?;
    let alpha = (!pixels.is_opaque).then(|| coding::alpha_of(&pixmap));
    let coded = CodedPatch { colours: CodedColours::Jpeg(jpeg), alpha };
    EmbeddedPicture::of(coded, width, height)
}

impl VectorPainter {
    fn patch(&self, patch: &Patch) -> Option<VectorPatch> {
        if patch.kind != PatchKind::Shapes {
            return self.rasterised(patch);
        }
        Some(match &patch.layers.first()?.content {
            LayerContent::Glyphs(lettering) => VectorPatch::Text(Arc::clone(lettering)),
            LayerContent::Svg(fragment) => {
                VectorPatch::Tree(Box::new(self.tree(fragment, patch)?), fragment.transform)
            }
        })
    }

    /// One picture as the file holds it. `pixels` gives it at its printed size.
    fn picture(
        &self,
        art: &RasterArt,
        size: PixelSize,
        pixels: impl FnOnce() -> Option<Arc<ArtPixels>>,
    ) -> Option<ImageKind> {
        self.pictures.get((art.digest, size), || {
            if let Some(file) = untouched_jpeg(art, size, self.coding) {
                return Some(ImageKind::JPEG(Arc::new(file)));
            }
            let key = ("embedded art", art.digest, size, self.coding);
            let encode = || embedded_art(art, &*pixels()?, self.coding);
            cache::get_or_make(&key, encode)?.into_image(size)
        })
    }

    /// A layer that stays shapes, with its art at the printed size.
    fn tree(&self, fragment: &SvgFragment, patch: &Patch) -> Option<Tree> {
        let mut pictures = HashMap::new();
        for (art, size, pixels) in self.resampler.whole_pictures(fragment, patch.grid) {
            pictures.insert(art.digest, self.picture(art, size, pixels)?);
        }
        let picture = |art: &Arc<RasterArt>| {
            // Art whose place is unknown keeps its full size.
            let whole = || ArtPixels::decode(art).map(Arc::new);
            let known = pictures.get(&art.digest).cloned();
            known.or_else(|| self.picture(art, (art.width, art.height), whole))
        };
        fragment.tree(&picture, ImageRendering::default()).ok()
    }

    /// A patch that has to be a bitmap, as a tree that shows that bitmap and nothing else.
    fn rasterised(&self, patch: &Patch) -> Option<VectorPatch> {
        let width = patch.area.width();
        let height = patch.area.height();
        let draw = || {
            let drawn =
                draw::pixels(patch, &self.resampler, coding::needs_key(patch, self.coding))?;
            if self.coding == ArtCoding::AsSourced {
                return encode::png(&drawn.pixmap, patch.is_on_white(), None)
                    .map(EmbeddedPicture::Png);
            }
            EmbeddedPicture::of(CodedPatch::of(patch, &drawn, self.coding), width, height)
        };
        let picture = if patch.is_slow() {
            cache::get_or_make(&("embedded patch", patch.digest(), self.coding), draw)
        } else {
            draw()
        };
        let tree = picture?.into_tree((width, height))?;
        Some(VectorPatch::Tree(Box::new(tree), patch.grid.onto_piece(patch.area)?))
    }
}
